#include "edit/check_nodes.h"

#include "base/path.h"
#include "runtime/assets.h"
#include "runtime/node_checks.h"
#include "runtime/services.h"
#include "scene/draft.h"

typedef struct checking {
    rw_arena *arena;
    const rw_built_file *file;
    rw_source source; /* of that file, read at its first fault */
    char full[RW_PATH_SIZE];
    rw_map told; /* messages, each with the index of the first file that had it */
    uint32_t file_index;
} checking;

/* Node 0 is the file itself. The nodes inside instances follow the file's own, in their order. */
rw_built_file rw_built_file_of(const rw_prefab *prefab, rw_arena *arena) {
    const rw_draft_node *nodes = prefab->draft->nodes.items;
    uint32_t *offsets = rw_arena_alloc(arena, prefab->compiled.count * sizeof *offsets);
    uint32_t end = prefab->compiled.count;
    for (uint32_t i = prefab->own_count; offsets && i-- > 0;) {
        offsets[i] = nodes[i].offset;
        for (; nodes[i].record && end > nodes[i].first_inner; end--)
            offsets[end - 1] = nodes[i].offset;
    }
    return (rw_built_file){prefab, offsets};
}

static bool is_quote(char character) {
    return character == '"' || character == '\'';
}

/* Where the node's own text has the culprit in quotes. False if it does not. */
static bool find_culprit(const checking *work, uint32_t index, const char *culprit, uint32_t *at) {
    const rw_built_file *file = work->file;
    size_t start = file->offsets[index];
    size_t end = work->source.length;
    for (uint32_t i = 1; i < file->prefab->own_count; i++)
        end = file->offsets[i] > start && file->offsets[i] < end ? file->offsets[i] : end;
    size_t length = strlen(culprit);
    const char *text = work->source.text;
    for (size_t i = start; i + length + 1 < end; i++) {
        *at = (uint32_t)i;
        if (is_quote(text[i]) && text[i + length + 1] == text[i] &&
            memcmp(text + i + 1, culprit, length) == 0)
            return true;
    }
    *at = (uint32_t)start;
    return false;
}

static bool was_told_for_another_file(checking *work, const char *message) {
    const uint32_t *first = rw_map_get(&work->told, message, strlen(message));
    const char *kept = first ? NULL : rw_arena_string(work->arena, message);
    work->arena->failed |= kept && !rw_map_put(work->arena->allocator, &work->told, kept,
                                               strlen(kept), work->file_index);
    return first && *first != work->file_index;
}

static void report(const rw_checked_node *node, const char *culprit, const char *message) {
    checking *work = node->user;
    const rw_prefab *prefab = work->file->prefab;
    if (!work->source.text && rw_path_join(prefab->library->root, prefab->path, work->full))
        rw_source_read(&work->source, rw_engine_files(node->engine), work->full);
    uint32_t offset;
    bool is_own = find_culprit(work, node->index, culprit, &offset);
    if (was_told_for_another_file(work, message) && !is_own && prefab->depth > 0)
        return;
    rw_location place = {.file = work->full};
    if (offset < work->source.length)
        place = rw_source_locate(&work->source, offset);
    rw_diagnostics *diagnostics = rw_engine_diagnostics(node->engine);
    if (node->index == 0)
        rw_report(diagnostics, RW_ERROR, place, "%s", message);
    else
        rw_report(diagnostics, RW_ERROR, place, "node '%.200s': %s",
                  rw_draft_subject(prefab, node->index), message);
}

static bool has_file(const rw_checked_node *node, const char *path) {
    const rw_library *library = rw_engine_library(node->engine);
    char full[RW_PATH_SIZE];
    if (!path || !*path)
        return false;
    if (rw_library_locate(library, path, full) == RW_OK)
        return true;
    const char *mark = strrchr(path, '#');
    const char *file =
        mark ? rw_arena_text(((checking *)node->user)->arena, path, (size_t)(mark - path)) : NULL;
    return file && rw_library_locate(library, file, full) == RW_OK;
}

void rw_check_nodes(rw_engine *engine, rw_arena *arena, const rw_built_file *files,
                    uint32_t count) {
    checking work = {.arena = arena};
    rw_diagnostics unheard = {0};
    for (; work.file_index < count; work.file_index++) {
        work.file = &files[work.file_index];
        work.source = (rw_source){arena->allocator, &unheard, .name = work.full};
        rw_checked_node node = {engine, &work.file->prefab->compiled, 0, report, has_file, &work};
        for (; node.index < node.file->count; node.index++)
            rw_node_checks_run(&node);
        rw_source_free(&work.source);
        rw_assets_collect(engine);
    }
    rw_map_free(arena->allocator, &work.told);
}
