/* One side may refer to a node by a name or an id that the other has changed, or has given to a
 * second node. */
#include "authoring/commands/naming.h"
#include "authoring/merge/merge.h"
#include "core/base/hash.h"

typedef struct mender {
    rw_merger *merger;
    rw_document *document;
    rw_node_index node_index; /* of the result */
    uint32_t *index_of;       /* in that, for each merged node */
    rw_excerpt excerpt;
    const rw_merged_node *node;    /* the one in hand */
    RW_ARRAY(uint32_t) unlabelled; /* those that have been promised an id */
} mender;

static bool finds(const mender *job, const char *text, uint32_t index) {
    return text && rw_node_index_find(&job->node_index, text, strlen(text)) == index;
}

/* An id that is made here follows from the node's text, so that a merge can be repeated. */
static const char *label_of(mender *job, uint32_t node) {
    uint32_t index = job->index_of[node];
    rw_listed_node *listed = &job->node_index.nodes[index];
    rw_arena *arena = &job->node_index.arena;
    if (finds(job, listed->id, index) || finds(job, listed->name, index))
        return finds(job, listed->id, index) ? listed->id : listed->name;
    uint64_t hash =
        rw_hash_bytes(index, listed->record->text.start, rw_span_length(listed->record->text));
    listed->id = rw_arena_format(arena, "node-%010llx", (unsigned long long)(hash >> 24));
    arena->failed |=
        !listed->id || !rw_array_push(arena->allocator, &job->unlabelled, index) ||
        !rw_map_put(arena->allocator, &job->node_index.ids, listed->id, strlen(listed->id), index);
    return listed->id;
}

static const char *follow(void *context, const char *text) {
    mender *job = context;
    const rw_merger *merger = job->merger;
    size_t length = strlen(text);
    uint32_t found = rw_node_index_find(&job->node_index, text, length);
    uint32_t lost = 0;
    for (int side = RW_THEIRS; side >= RW_OURS; side--) {
        uint32_t meant =
            merger->node_of[side]
                           [rw_node_index_find(&merger->versions[side].node_index, text, length)];
        if (!job->node->in[side] || !meant || !merger->nodes[meant].is_kept)
            continue;
        if (job->index_of[meant] == found)
            return NULL;
        lost = meant;
    }
    if (lost)
        return label_of(job, lost);
    /* A reference to nothing is a warning, but one to several would keep the scene from loading. */
    bool is_ambiguous = !found && rw_map_get(&job->node_index.names, text, length);
    return is_ambiguous ? rw_arena_format(&job->node_index.arena, "%s (deleted)", text) : NULL;
}

static void set_text(rw_fields *fields, const char *key, const char *text) {
    if (text)
        rw_fields_set(fields, NULL, key, rw_value_new_string(fields->arena, text));
}

static rw_status mend_node(mender *job, uint32_t number, bool labels_differ) {
    const rw_merged_node *node = &job->merger->nodes[number];
    const rw_listed_node *listed = &job->node_index.nodes[job->index_of[number]];
    const char *inside = "";
    uint32_t parent = number ? rw_merge_parent(job->merger, node, &inside) : 0;
    bool has_its_parent =
        listed->parent == job->index_of[parent] && strcmp(listed->inside, inside) == 0;
    if (has_its_parent && !labels_differ)
        return RW_OK;
    rw_status status = rw_excerpt_open(&job->excerpt, node->record);
    rw_fields *fields = &job->excerpt.fields;
    if (status != RW_OK)
        return status;
    job->node = node;
    rw_map_references(NULL, fields, follow, job);
    if (!has_its_parent && parent) {
        const char *label = label_of(job, parent);
        set_text(fields, "parent",
                 label ? rw_arena_format(fields->arena, "%s%s", label, inside) : NULL);
    } else if (!has_its_parent) {
        rw_fields_unset(fields, NULL, "parent");
    }
    return rw_excerpt_commit(&job->excerpt);
}

/* The edits that put a node where a side has it, other than those that are conflicts themselves. */
static rw_status add_placing(mender *job, rw_value *edits, const char *label,
                             const rw_merged_node *node, int side) {
    static const char *const keys[] = {"position", "rotation", "scale"};
    rw_merger *merger = job->merger;
    uint32_t parent = rw_merge_parent_on(merger, node, side);
    const char *inside = merger->versions[side].node_index.nodes[node->in[side]].inside;
    for (uint32_t steps = 0; !merger->nodes[parent].is_kept; inside = "")
        parent =
            ++steps < merger->count ? rw_merge_parent_on(merger, &merger->nodes[parent], side) : 0;
    const char *outer = parent ? label_of(job, parent) : NULL;
    const char *text = outer ? rw_arena_format(&merger->arena, "%s%s", outer, inside) : NULL;
    rw_merge_add_edit(merger, edits, label, &(rw_fact){.key = "parent"},
                      text ? rw_value_new_string(&merger->arena, text) : NULL);
    rw_status status = rw_merge_read_summaries(merger, node);
    rw_piece ours = {.text = node->our_text, .kind = RW_PIECE_RECORD};
    if (status == RW_OK && node->in[RW_OURS])
        status = rw_summary_read(&merger->summaries[RW_OURS], &ours);
    for (size_t i = 0; i < RW_COUNT(keys) && status == RW_OK; i++) {
        const rw_fact *facts[RW_SIDES];
        for (int each = 0; each < RW_SIDES; each++)
            facts[each] = rw_summary_find(&merger->summaries[each], keys[i]);
        if (rw_same_fact(facts[RW_BASE], facts[RW_OURS]) !=
            rw_same_fact(facts[RW_BASE], facts[RW_THEIRS]))
            rw_merge_add_edit(merger, edits, label,
                              facts[side] ? facts[side] : &(rw_fact){.key = keys[i]},
                              facts[side] ? facts[side]->value : NULL);
    }
    return status;
}

static bool lies_within(const rw_merger *merger, uint32_t node, uint32_t top) {
    for (uint32_t steps = 0; node && node != top && steps < merger->count; steps++)
        node = rw_merge_parent(merger, &merger->nodes[node], NULL);
    return node == top;
}

/* Their parent comes with each of its ancestors that we have moved into the node. */
static rw_status describe_their_move(mender *job, uint32_t number, rw_value *edits) {
    const rw_merger *merger = job->merger;
    rw_status status = add_placing(job, edits, "", &merger->nodes[number], RW_THEIRS);
    uint32_t at = rw_merge_parent_on(merger, &merger->nodes[number], RW_THEIRS);
    for (uint32_t steps = 0;
         at && merger->nodes[at].is_kept && steps < merger->count && status == RW_OK; steps++) {
        const rw_merged_node *above = &merger->nodes[at];
        if (rw_merge_parent(merger, above, NULL) != rw_merge_parent_on(merger, above, RW_THEIRS)) {
            if (!lies_within(merger, at, number))
                break;
            status = add_placing(job, edits, label_of(job, at), above, RW_THEIRS);
        }
        at = rw_merge_parent_on(merger, above, RW_THEIRS);
    }
    return status;
}

static rw_value *edits_of(const rw_merged_node *node, rw_conflict_kind kind) {
    const rw_conflict *conflict = node->conflicts;
    while (conflict && conflict->kind != kind)
        conflict = conflict->next;
    return conflict ? conflict->edits : NULL;
}

/* A node that both sides have must outlive the choice to delete what one of them has moved it into.
 */
static rw_status describe_other_side(mender *job, uint32_t number) {
    const rw_merged_node *node = &job->merger->nodes[number];
    if (!node->in[RW_OURS] || !node->in[RW_THEIRS])
        return RW_OK;
    const rw_merged_node *parent = &job->merger->nodes[rw_merge_parent(job->merger, node, NULL)];
    rw_value *moves = edits_of(node, RW_CONFLICT_OF_PARENT);
    rw_value *rescues = edits_of(parent, RW_CONFLICT_OF_DELETION);
    rw_status status = moves ? describe_their_move(job, number, moves) : RW_OK;
    if (status == RW_OK && rescues)
        status = add_placing(job, rescues, label_of(job, number), node,
                             parent->in[RW_OURS] ? RW_THEIRS : RW_OURS);
    return status;
}

/* Whether some id or name of a side no longer finds its node. */
static bool labels_differ(const mender *job) {
    const rw_merger *merger = job->merger;
    for (int side = RW_OURS; side <= RW_THEIRS; side++) {
        const rw_node_index *node_index = &merger->versions[side].node_index;
        for (uint32_t i = 1; i <= node_index->count; i++) {
            const char *labels[] = {node_index->nodes[i].id, node_index->nodes[i].name};
            uint32_t index = job->index_of[merger->node_of[side][i]];
            for (size_t j = 0; index && j < RW_COUNT(labels); j++) {
                if (labels[j] &&
                    rw_node_index_find(node_index, labels[j], strlen(labels[j])) == i &&
                    !finds(job, labels[j], index))
                    return true;
            }
        }
    }
    return false;
}

static bool index_result(mender *job) {
    const rw_merger *merger = job->merger;
    rw_map indices = {0};
    job->index_of = rw_arena_alloc(&job->node_index.arena, merger->count * sizeof *job->index_of);
    bool fine = job->index_of != NULL;
    for (uint32_t i = 1; fine && i <= job->node_index.count; i++)
        fine = rw_map_put(job->node_index.arena.allocator, &indices,
                          &job->node_index.nodes[i].record, sizeof(void *), i);
    for (uint32_t i = 0; fine && i < merger->count; i++) {
        const uint32_t *index = rw_map_get(&indices, &merger->nodes[i].record, sizeof(void *));
        job->index_of[i] = index ? *index : 0;
    }
    rw_map_free(job->node_index.arena.allocator, &indices);
    return fine;
}

static rw_status give_id(mender *job, const rw_listed_node *listed) {
    rw_status status = rw_excerpt_open(&job->excerpt, listed->record);
    if (status != RW_OK)
        return status;
    set_text(&job->excerpt.fields, "id", listed->id);
    return rw_excerpt_commit(&job->excerpt);
}

rw_status rw_merge_references(rw_merger *merger) {
    mender job = {merger, .document = &merger->versions[RW_OURS].document};
    rw_excerpt_start(&job.excerpt, job.document);
    rw_status status = rw_node_index_read(&job.node_index, job.document);
    if (status == RW_OK && !index_result(&job))
        status = RW_NO_MEMORY;
    bool must_look = status == RW_OK && labels_differ(&job);
    for (uint32_t i = 1; i < merger->count && status == RW_OK; i++)
        status = merger->nodes[i].is_kept ? mend_node(&job, i, must_look) : RW_OK;
    for (uint32_t i = 1; i < merger->count && status == RW_OK; i++)
        status = describe_other_side(&job, i);
    for (uint32_t i = 0; i < job.unlabelled.count && status == RW_OK; i++)
        status = give_id(&job, &job.node_index.nodes[job.unlabelled.items[i]]);
    status = job.node_index.arena.failed ? RW_NO_MEMORY : status;
    rw_array_free(merger->arena.allocator, &job.unlabelled);
    rw_excerpt_free(&job.excerpt);
    rw_node_index_free(&job.node_index);
    return status;
}
