#include "authoring/commands/fragment.h"

#include "rowan/extend/sort.h"
#include "rowan/transform.h"

#include <stdlib.h>

static int compare_nodes(const void *first, const void *second, void *session) {
    const rw_owner *owners = ((const rw_session *)session)->owners.items;
    uint64_t one = owners[((const rw_node *)first)->index].entry->piece->order;
    uint64_t other = owners[((const rw_node *)second)->index].entry->piece->order;
    return RW_COMPARE(one, other);
}

enum {
    CHOSEN = 1,
    BELOW_CHOSEN,
    CLEAR,
};

static uint32_t *mark_of(const rw_map *marks, const uint32_t *slot) {
    return rw_map_get(marks, slot, sizeof *slot);
}

/* Each ancestor is marked with the answer, so that a deep selection takes linear time. */
static bool lies_below_chosen(rw_session *session, rw_map *marks, uint32_t slot) {
    const uint32_t *parents = session->world->parents;
    const uint32_t *known = NULL;
    uint32_t end = slot;
    while (parents[end] && !(known = mark_of(marks, &parents[end])))
        end = parents[end];
    uint32_t answer = known && *known != CLEAR ? BELOW_CHOSEN : CLEAR;
    for (; slot != end; slot = parents[slot])
        session->scratch.failed |=
            !rw_map_put(session->allocator, marks, &parents[slot], sizeof slot, answer);
    return answer == BELOW_CHOSEN;
}

rw_status rw_find_tops(rw_session *session, rw_nodes nodes, const char *verb, rw_nodes *tops) {
    rw_node *found = rw_arena_alloc(&session->scratch, nodes.count * sizeof *found);
    rw_map marks = {0};
    rw_owner owner;
    rw_status status = found ? RW_OK : RW_NO_MEMORY;
    *tops = (rw_nodes){found, 0};
    for (uint32_t i = 0; i < nodes.count && status == RW_OK; i++) {
        status = rw_require_node(session, nodes.items[i], NULL, &owner);
        if (status == RW_OK && !rw_map_put(session->allocator, &marks, &nodes.items[i].index,
                                           sizeof(uint32_t), CHOSEN))
            status = RW_NO_MEMORY;
    }
    for (uint32_t i = 0; i < nodes.count && status == RW_OK; i++) {
        if (nodes.count > 1 && lies_below_chosen(session, &marks, nodes.items[i].index))
            continue;
        status = rw_require_node(session, nodes.items[i], verb, &owner);
        found[tops->count++] = nodes.items[i];
    }
    rw_map_free(session->allocator, &marks);
    if (status != RW_OK)
        return status;
    rw_sort_with(found, tops->count, sizeof *found, compare_nodes, session);
    uint32_t distinct = 0;
    for (uint32_t i = 0; i < tops->count; i++) {
        if (distinct == 0 || !rw_node_equal(found[i], found[distinct - 1]))
            found[distinct++] = found[i];
    }
    tops->count = distinct;
    return RW_OK;
}

static int compare_sources(const void *first, const void *second) {
    const rw_cut_source *one = first;
    const rw_cut_source *other = second;
    if (one->top != other->top)
        return one->top < other->top ? -1 : 1;
    return RW_COMPARE(one->piece->order, other->piece->order);
}

static rw_status find_sources(rw_fragment *fragment, rw_session *session) {
    for (uint32_t i = 0; i < fragment->tops.count; i++) {
        uint32_t top = fragment->tops.items[i].index;
        for (uint32_t slot = top; slot; slot = rw_tree_next(session->world, slot, top)) {
            rw_owner owner = session->owners.items[slot];
            if (!owner.member && !rw_array_push(session->allocator, &fragment->sources,
                                                (rw_cut_source){owner.entry->piece, i}))
                return RW_NO_MEMORY;
        }
    }
    rw_sort(fragment->sources.items, fragment->sources.count, sizeof(rw_cut_source),
            compare_sources);
    return RW_OK;
}

static rw_status start_document(rw_fragment *fragment, const rw_document *like, rw_cut cut) {
    const char *frame = cut == RW_CUT_TO_ORIGIN ? "Scene(nodes: [\n])\n" : "[\n]\n";
    if (like->syntax == RW_SYNTAX_TOML)
        frame = like->has_headers ? "" : "nodes = [\n]\n";
    rw_buffer text = {.allocator = like->arena.allocator};
    rw_add_lines(&text, frame, like->newline, (rw_span){0});
    rw_status status = text.failed ? RW_NO_MEMORY
                                   : rw_document_read_text(&fragment->document, like->syntax,
                                                           rw_buffer_span(&text));
    fragment->document.newline = like->newline;
    rw_buffer_free(&text);
    return status;
}

static rw_status uproot(rw_session *session, rw_excerpt *excerpt, rw_node node, rw_cut cut) {
    static const char *const keys[] = {"position", "rotation", "scale"};
    const char *targets[RW_COUNT(keys)];
    rw_fields *fields = &excerpt->fields;
    rw_transform local = rw_node_transform(session->world, node);
    rw_transform wanted =
        cut == RW_CUT_TO_ORIGIN ? local : rw_node_world_transform(session->world, node);
    for (size_t i = 0; i < RW_COUNT(keys); i++)
        rw_choose_target(session, node, fields, keys[i], &targets[i]);
    rw_fields_unset(fields, NULL, "parent");
    if (cut == RW_CUT_TO_ORIGIN && !rw_owner_of(session, node).entry->is_instance)
        rw_fields_unset(fields, NULL, "position");
    else if (cut == RW_CUT_TO_ORIGIN)
        wanted.position = (rw_vec3){0, 0, 0};
    rw_write_transform(
        fields, targets, &local, &wanted,
        rw_position_slack(session->world, rw_node_parent(session->world, node), local.position));
    return rw_excerpt_commit(excerpt);
}

/* Tables of the scene that lay within the record stay behind. */
static rw_status copy_record(rw_fragment *fragment, const rw_piece *source, rw_piece **copy) {
    rw_document *document = &fragment->document;
    rw_span text = source->text;
    while (document->record_count == 0 && (*text.start == '\r' || *text.start == '\n'))
        text.start++;
    rw_status status = rw_document_insert(document, text, NULL, copy);
    if (status != RW_OK || !source->has_guests)
        return status;
    (*copy)->has_guests = true;
    status = rw_document_evict_guests(document, *copy);
    return status == RW_OK && !rw_document_unlink(document, (*copy)->next) ? RW_NO_MEMORY : status;
}

rw_status rw_fragment_take(rw_fragment *fragment, rw_session *session, rw_nodes nodes, rw_cut cut) {
    *fragment =
        (rw_fragment){.document = {session->library, .arena.allocator = session->allocator}};
    rw_status status = rw_find_tops(session, nodes, "copied", &fragment->tops);
    if (status == RW_OK)
        status = find_sources(fragment, session);
    if (status == RW_OK)
        status = start_document(fragment, &session->document, cut);
    rw_excerpt excerpt;
    rw_excerpt_start(&excerpt, &fragment->document);
    for (uint32_t i = 0; i < fragment->sources.count && status == RW_OK; i++) {
        const rw_cut_source *source = &fragment->sources.items[i];
        rw_node top = fragment->tops.items[source->top];
        rw_piece *copy;
        status = copy_record(fragment, source->piece, &copy);
        if (status != RW_OK || cut == RW_CUT_AS_THEY_ARE ||
            !rw_node_equal(source->piece->entry->node, top))
            continue;
        status = rw_excerpt_open(&excerpt, copy);
        status = status == RW_OK ? uproot(session, &excerpt, top, cut) : status;
    }
    rw_excerpt_free(&excerpt);
    return status;
}

void rw_fragment_free(rw_fragment *fragment) {
    rw_array_free(fragment->document.arena.allocator, &fragment->sources);
    rw_document_free(&fragment->document);
}
