#include "authoring/check/nodes.h"

#include "core/scene/draft.h"
#include "rowan/extend/assets.h"
#include "rowan/extend/engine.h"
#include "rowan/extend/node_checks.h"

typedef struct checking {
    rw_node_checker *checker;
    const rw_prefab *prefab;
} checking;

/* The file's own node that this is, or whose instance it is inside. Those inside instances follow
 * the file's own, in their order. */
static uint32_t own_node_of(const rw_prefab *prefab, uint32_t index) {
    const rw_draft_node *nodes = prefab->draft->nodes.items;
    if (index < prefab->own_count)
        return index;
    uint32_t own = prefab->own_count - 1;
    while (!nodes[own].record || nodes[own].first_inner > index)
        own--;
    return own;
}

static bool is_quote(char character) {
    return character == '"' || character == '\'';
}

/* Where the node's text has the culprit in quotes. If it does not, false and where it begins. */
static bool find_culprit(const rw_prefab *prefab, uint32_t own, const char *culprit, uint32_t *at) {
    const rw_draft *draft = prefab->draft;
    size_t start = draft->nodes.items[own].offset;
    size_t end =
        own + 1 < prefab->own_count ? draft->nodes.items[own + 1].offset : draft->source.length;
    size_t length = strlen(culprit);
    const char *text = draft->source.text;
    for (size_t i = start; i + length + 1 < end; i++) {
        *at = (uint32_t)i;
        if (is_quote(text[i]) && text[i + length + 1] == text[i] &&
            memcmp(text + i + 1, culprit, length) == 0)
            return true;
    }
    *at = (uint32_t)start;
    return false;
}

static bool was_told_for_another_file(rw_node_checker *checker, const char *message) {
    const uint32_t *first = rw_map_find(&checker->told, message);
    if (!first)
        rw_map_keep(checker->arena, &checker->told, message, checker->file_count);
    return first && *first != checker->file_count;
}

/* Node 0 is the file itself. */
static void report(const rw_checked_node *node, const char *culprit, const char *message) {
    const checking *work = node->user;
    const rw_prefab *prefab = work->prefab;
    uint32_t own = own_node_of(prefab, node->index);
    uint32_t offset;
    bool is_inherited =
        !find_culprit(prefab, own, culprit, &offset) && prefab->draft->nodes.items[own].record;
    if (was_told_for_another_file(work->checker, message) && is_inherited)
        return;
    if (node->index == 0)
        rw_source_report(&prefab->draft->source, RW_ERROR, offset, "%s", message);
    else
        rw_source_report(&prefab->draft->source, RW_ERROR, offset, "node '%.200s': %s",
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
        mark ? rw_arena_text(((checking *)node->user)->checker->arena, path, (size_t)(mark - path))
             : NULL;
    return file && rw_library_locate(library, file, full) == RW_OK;
}

void rw_check_nodes(rw_node_checker *checker, const rw_prefab *prefab) {
    checking work = {checker, prefab};
    rw_checked_node node = {checker->engine, &prefab->compiled, 0, report, has_file, &work};
    checker->file_count++;
    for (; node.index < node.file->count; node.index++)
        rw_node_checks_run(&node);
    rw_assets_collect(rw_engine_assets(checker->engine));
}
