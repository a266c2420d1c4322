/* Follows a draft's instances into their prefabs, and refuses cycles and what passes a limit. */
#include "core/scene/draft.h"
#include "core/scene/folders.h"

static void report_chain(rw_prefab *prefab, const rw_prefab *inner, const rw_value *at,
                         const char *fault) {
    const rw_prefab *chain[RW_MAX_PREFAB_DEPTH + 3] = {inner};
    size_t length = 1;
    for (const rw_prefab *link = prefab; link && length < RW_COUNT(chain); link = link->wanted_by)
        chain[length++] = link;
    rw_buffer *text = &prefab->library->text;
    rw_buffer_clear(text);
    while (length-- > 0)
        rw_buffer_format(text, "%s%s", chain[length]->path, length ? " -> " : "");
    rw_author_report(&prefab->draft->author, RW_ERROR, at->start, "%s: %s", fault,
                     rw_buffer_text(text));
}

/* It is an error, but one that spares the file: the node stays, empty. */
static rw_status report_missing(rw_prefab *prefab, const rw_value *at, const char *name,
                                rw_status status) {
    rw_author *author = &prefab->draft->author;
    if (status == RW_NO_MEMORY)
        return status;
    char hint[RW_PATH_SIZE] = "";
    if (status == RW_NOT_FOUND &&
        rw_library_resolve(prefab->library, "prefabs", name, hint) != status)
        hint[0] = '\0';
    rw_source_report(author->source, prefab->library->is_for_editing ? RW_WARNING : RW_ERROR,
                     at->start, "node '%.200s': cannot open the prefab '%s': %s%s", author->subject,
                     name, rw_library_failure_text(status), hint);
    rw_author_is_first(author, name);
    prefab->file.is_outdated = true;
    return RW_OK;
}

static uint32_t levels_above(const rw_prefab *prefab) {
    uint32_t levels = 0;
    for (; prefab->wanted_by; prefab = prefab->wanted_by)
        levels++;
    return levels;
}

static rw_status read_instance(rw_prefab *prefab, rw_draft_node *node) {
    rw_author *author = &prefab->draft->author;
    const rw_value *named = rw_draft_prefab_key(node->record);
    const char *name;
    rw_status status = rw_read_asset(&author->reader, named, "prefab", &name);
    if (status != RW_OK || rw_map_find(&author->said, name))
        return status == RW_NO_MEMORY ? status : RW_OK;
    rw_prefab *inner = NULL;
    status = rw_library_entry(prefab->library, name, &inner);
    if (status != RW_OK)
        return report_missing(prefab, named, name, status);
    bool is_repeat =
        prefab->inner.count > 0 && prefab->inner.items[prefab->inner.count - 1] == inner->index;
    if (!is_repeat && !rw_array_push(prefab->arena.allocator, &prefab->inner, inner->index))
        return RW_NO_MEMORY;
    if (inner->state == RW_PREFAB_READING) {
        report_chain(prefab, inner, named, "prefab cycle");
        return RW_CYCLE;
    }
    if (levels_above(prefab) + 1 + inner->depth > RW_MAX_PREFAB_DEPTH) {
        report_chain(prefab, inner, named, "prefabs are nested more than 32 deep");
        return RW_LIMIT;
    }
    status = rw_draft_read(inner, prefab);
    if (status != RW_OK)
        return status == RW_INVALID ? RW_OK : status;
    node->prefab = inner;
    prefab->depth = inner->depth >= prefab->depth ? inner->depth + 1 : prefab->depth;
    prefab->expanded_count += inner->expanded_count - 1;
    if (prefab->expanded_count <= RW_MAX_NODES)
        return RW_OK;
    rw_author_report(author, RW_ERROR, named->start,
                     "with this prefab the file expands past the limit of 16 million nodes");
    return RW_LIMIT;
}

rw_status rw_draft_read_prefabs(rw_prefab *prefab) {
    rw_draft *draft = prefab->draft;
    uint32_t roots = 0;
    for (uint32_t i = 1; i < draft->nodes.count; i++)
        roots += !draft->nodes.items[i].parent && !draft->nodes.items[i].parent_index;
    prefab->own_count = draft->nodes.count;
    prefab->expanded_count = draft->nodes.count - (roots == 1);
    rw_library *library = prefab->library;
    rw_folders own = {.arena.allocator = library->texts.allocator};
    rw_folders *outer = library->folders;
    library->folders = outer ? outer : &own;
    rw_status status = RW_OK;
    for (uint32_t i = 1; i < draft->nodes.count && status == RW_OK; i++) {
        if (!draft->nodes.items[i].record)
            continue;
        draft->author.subject = rw_draft_subject(prefab, i);
        status = read_instance(prefab, &draft->nodes.items[i]);
        rw_arena_reset(draft->author.reader.scratch);
    }
    library->folders = outer;
    rw_folders_free(&own);
    draft->author.subject = NULL;
    return status;
}
