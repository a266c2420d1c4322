#include "editor/panels/asset_list.h"

#include "authoring/check/inventory.h"
#include "core/base/path.h"

enum {
    DEEPEST_FOLDER = 16, /* which also ends a loop of links */
    MOST_ENTRIES = 100000,
};

static void list_folder(rw_editor *editor, const char *folder, uint32_t depth) {
    rw_asset_browser *assets = &editor->assets;
    const rw_files *files = rw_engine_files(editor->edited);
    char full[RW_PATH_SIZE];
    rw_listing listing;
    if (!rw_path_join(rw_editor_root(editor), *folder ? folder : ".", full) ||
        rw_folder_list(files, &assets->arena, full, &listing) != RW_OK)
        return;
    for (uint32_t i = 0; i < listing.count && assets->entries.count < MOST_ENTRIES; i++) {
        rw_asset_entry entry = {
            rw_arena_format(&assets->arena, "%s%s%s", folder, *folder ? "/" : "", listing.names[i]),
            depth, false, false};
        if (!entry.path || !rw_path_join(rw_editor_root(editor), entry.path, full))
            continue;
        entry.is_folder = rw_file_is(files, full, RW_FILE_FOLDER);
        entry.is_scene =
            !entry.is_folder && rw_inventory_role(editor->edited, entry.path) == RW_ROLE_SCENE;
        if (rw_array_push(editor->allocator, &assets->entries, entry) && entry.is_folder &&
            depth < DEEPEST_FOLDER)
            list_folder(editor, entry.path, depth + 1);
    }
}

const rw_asset_entry *rw_asset_find(const rw_editor *editor, const char *path) {
    for (uint32_t i = 0; i < editor->assets.entries.count; i++) {
        if (strcmp(editor->assets.entries.items[i].path, path) == 0)
            return &editor->assets.entries.items[i];
    }
    return NULL;
}

static void deselect(rw_editor *editor, uint32_t index) {
    rw_asset_browser *assets = &editor->assets;
    rw_free(editor->allocator, assets->selected.items[index]);
    memmove(&assets->selected.items[index], &assets->selected.items[index + 1],
            (--assets->selected.count - index) * sizeof(char *));
}

void rw_assets_deselect(rw_editor *editor) {
    while (editor->assets.selected.count > 0)
        deselect(editor, editor->assets.selected.count - 1);
}

/* A large project is listed less often, so that this never takes more than a small share of the
 * time. */
void rw_assets_list(rw_editor *editor) {
    rw_asset_browser *assets = &editor->assets;
    double start = rw_editor_clock(editor);
    rw_arena_reset(&assets->arena);
    assets->entries.count = 0;
    list_folder(editor, "", 0);
    for (uint32_t i = assets->selected.count; i-- > 0;) {
        if (!rw_asset_find(editor, assets->selected.items[i]))
            deselect(editor, i);
    }
    while (*assets->folder && !rw_asset_find(editor, assets->folder))
        assets->folder[0] = rw_path_to_parent(assets->folder) ? assets->folder[0] : '\0';
    assets->next_listing = start + fmax(1, 50 * (rw_editor_clock(editor) - start));
}

void rw_assets_forget(rw_editor *editor) {
    rw_assets_deselect(editor);
    rw_array_free(editor->allocator, &editor->assets.selected);
    rw_array_free(editor->allocator, &editor->assets.entries);
    rw_arena_free(&editor->assets.arena);
}

static uint32_t place_in_selection(const rw_editor *editor, const char *path) {
    uint32_t index = 0;
    while (index < editor->assets.selected.count &&
           strcmp(editor->assets.selected.items[index], path) != 0)
        index++;
    return index;
}

bool rw_asset_is_selected(const rw_editor *editor, const char *path) {
    return place_in_selection(editor, path) < editor->assets.selected.count;
}

void rw_asset_select(rw_editor *editor, const char *path, bool keeps_others) {
    if (!keeps_others)
        rw_assets_deselect(editor);
    if (rw_asset_is_selected(editor, path)) {
        deselect(editor, place_in_selection(editor, path));
        return;
    }
    char *kept = rw_alloc(editor->allocator, strlen(path) + 1);
    if (kept && rw_array_push(editor->allocator, &editor->assets.selected, kept))
        memcpy(kept, path, strlen(path) + 1);
    else
        rw_free(editor->allocator, kept);
}
