#include "editor/widgets/pickers.h"

#include "core/base/spelling.h"
#include "editor/files/launch.h"
#include "editor/inspector/row.h"
#include "rowan/extend/formats.h"

enum {
    MOST_CHOICES = 300,
};

bool rw_picker_begin(rw_editor *editor) {
    if (rw_gui_is_appearing()) {
        editor->picker_search[0] = '\0';
        rw_gui_focus_next();
    }
    rw_gui_next_width(20 * rw_gui_em());
    bool is_entered = rw_gui_live_field("##Search", editor->picker_search,
                                        sizeof editor->picker_search, "Search");
    rw_gui_begin_child("choices", (rw_vec2){20 * rw_gui_em(), 18 * rw_gui_em()});
    return is_entered;
}

void rw_picker_end(void) {
    rw_gui_end_child();
    rw_gui_end_popup();
}

bool rw_picker_item(rw_editor *editor, const char *label, bool *takes_first) {
    if (!rw_matches_search(label, editor->picker_search) ||
        !(rw_gui_choice(label, false) || *takes_first))
        return false;
    *takes_first = false;
    rw_gui_close_popup();
    return true;
}

/* What a property takes that no format lists by its extensions. */
static const char *const untyped_properties[][2] = {{"mesh_renderer.mesh", ".glb"},
                                                    {"mesh_renderer.mesh", ".gltf"},
                                                    {"terrain.heights", ".png"},
                                                    {"terrain.paint", ".png"},
                                                    {"widget.font", ".fnt"}};

static bool suits(const rw_editor *editor, const rw_row *row, const char *path) {
    const rw_format *format = rw_format_of_property(editor->edited, row->owner, row->property.name);
    bool is_known = format && format->extensions;
    for (size_t i = 0; i < RW_COUNT(untyped_properties); i++) {
        bool is_it = strcmp(row->key, untyped_properties[i][0]) == 0;
        if (is_it && rw_ends_with(path, untyped_properties[i][1]))
            return true;
        is_known |= is_it;
    }
    return !is_known || (format && format == rw_format_of_file(editor->edited, path));
}

static const char *list_assets(rw_editor *editor, const rw_row *row) {
    bool takes_first = rw_picker_begin(editor);
    const char *chosen = rw_picker_item(editor, "(none)", &(bool){false}) ? "" : NULL;
    for (uint32_t i = 0, shown = 0; i < editor->assets.entries.count && shown < MOST_CHOICES; i++) {
        const rw_asset_entry *entry = &editor->assets.entries.items[i];
        if (entry->is_folder || !rw_matches_search(entry->path, editor->picker_search) ||
            !suits(editor, row, entry->path))
            continue;
        chosen = rw_picker_item(editor, entry->path, &takes_first) ? entry->path : chosen;
        shown++;
    }
    rw_picker_end();
    return chosen;
}

rw_value *rw_pick_asset(rw_editor *editor, const rw_row *row, const char *path, double width) {
    rw_gui_next_width(width - 2 * rw_gui_em());
    const char *chosen = rw_gui_field("##value", path ? path : "", path ? "none" : "—");
    rw_gui_tooltip(path && *path ? path : "Type a path, choose a file, or drag one here.");
    if (path && *path && rw_gui_is_hovered() && editor->input.double_clicked &&
        rw_is_code_file(editor, path))
        rw_launch_code_in_project(editor, path);
    if (rw_gui_is_dragging() && suits(editor, row, editor->dragged_file) &&
        rw_gui_drop_on(RW_DRAG_FILE, true) == RW_DROP_DONE)
        chosen = editor->dragged_file;
    rw_gui_same_line(0);
    if (rw_gui_button("…###Choose", 2 * rw_gui_em() - 5 * editor->scale))
        rw_gui_open_popup("files");
    const char *listed = rw_gui_begin_popup("files") ? list_assets(editor, row) : NULL;
    return listed || chosen ? rw_value_new_string(&editor->frame, listed ? listed : chosen) : NULL;
}

static bool list_nodes(rw_editor *editor, rw_node *chosen) {
    bool takes_first = rw_picker_begin(editor);
    bool has_chosen = rw_picker_item(editor, "(none)", &(bool){false});
    rw_node root = rw_world_root(editor->world);
    rw_node node = root;
    for (int shown = 0; shown < MOST_CHOICES &&
                        !rw_node_is_null(node = rw_node_next_within(editor->world, node, root));) {
        char path[256];
        if (!rw_matches_search(rw_node_name(editor->world, node), editor->picker_search))
            continue;
        bool is_whole = rw_node_path(editor->world, node, path, sizeof path) < sizeof path;
        rw_gui_begin_numbered_scope(shown++);
        if (rw_picker_item(editor, is_whole ? path : rw_node_name(editor->world, node),
                           &takes_first)) {
            *chosen = node;
            has_chosen = true;
        }
        rw_gui_end_scope();
    }
    rw_picker_end();
    return has_chosen;
}

rw_value *rw_pick_node(rw_editor *editor, rw_node node, bool is_mixed, double width) {
    const char *name =
        rw_node_is_valid(editor->world, node) ? rw_node_name(editor->world, node) : "(none)";
    rw_node chosen = {0};
    if (rw_gui_button(rw_editor_format(editor, "%s###value", is_mixed ? "—" : name), width))
        rw_gui_open_popup("nodes");
    rw_gui_tooltip("Choose a node, or drag one here.");
    bool has_chosen =
        rw_gui_drop_on(RW_DRAG_NODES, true) == RW_DROP_DONE && editor->dragged_nodes.count > 0;
    chosen = has_chosen ? editor->dragged_nodes.items[0] : chosen;
    has_chosen |= rw_gui_begin_popup("nodes") && list_nodes(editor, &chosen);
    return has_chosen ? rw_value_new_node(&editor->frame, chosen) : NULL;
}
