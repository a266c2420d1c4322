/* Which nodes a merge keeps, and where. Nothing that one side has worked on is dropped. */
#include "authoring/merge/merge.h"

static const char *const side_names[] = {"the base", "ours", "theirs"};

static const rw_listed_node *listed(const rw_merger *merger, const rw_merged_node *node, int side) {
    return &merger->versions[side].node_index.nodes[node->in[side]];
}

uint32_t rw_merge_parent_on(const rw_merger *merger, const rw_merged_node *node, int side) {
    return merger->node_of[side][listed(merger, node, side)->parent];
}

uint32_t rw_merge_parent(const rw_merger *merger, const rw_merged_node *node, const char **inside) {
    if (inside)
        *inside = listed(merger, node, node->parent_side)->inside;
    return rw_merge_parent_on(merger, node, node->parent_side);
}

static bool has_same_parent(const rw_merger *merger, const rw_merged_node *node, int one,
                            int other) {
    return node->in[one] && node->in[other] && !(one == RW_BASE && node->has_undecided_parent) &&
           rw_merge_parent_on(merger, node, one) == rw_merge_parent_on(merger, node, other) &&
           strcmp(listed(merger, node, one)->inside, listed(merger, node, other)->inside) == 0;
}

static void add_parent(rw_merger *merger, const rw_merged_node *node, int side,
                       const char *before) {
    rw_buffer_add_text(&merger->message, before);
    rw_version_path(&merger->versions[side], listed(merger, node, side)->parent, &merger->message);
    rw_buffer_add_text(&merger->message, listed(merger, node, side)->inside);
}

static void note_parent_conflict(rw_merger *merger, rw_merged_node *node, const char *consequence) {
    add_parent(merger, node, RW_OURS, "parent: ours is ");
    add_parent(merger, node, RW_THEIRS, ", theirs is ");
    rw_buffer_add_text(&merger->message, consequence);
    node->has_parent_conflict = true;
    rw_merge_conflict(merger, node, RW_CONFLICT_OF_PARENT,
                      rw_value_new(&merger->arena, RW_VALUE_ARRAY));
}

/* Whether both sides have changed one of the transform's keys, each in its own way. */
static bool disagree_on_transform(rw_merger *merger, const rw_merged_node *node) {
    static const char *const keys[] = {"position", "rotation", "scale"};
    merger->arena.failed |= rw_merge_read_summaries(merger, node) == RW_NO_MEMORY;
    for (size_t i = 0; i < RW_COUNT(keys); i++) {
        const rw_fact *facts[RW_SIDES];
        for (int side = 0; side < RW_SIDES; side++)
            facts[side] = rw_summary_find(&merger->summaries[side], keys[i]);
        if (!rw_same_fact(facts[RW_BASE], facts[RW_OURS]) &&
            !rw_same_fact(facts[RW_BASE], facts[RW_THEIRS]) &&
            !rw_same_fact(facts[RW_OURS], facts[RW_THEIRS]))
            return true;
    }
    return false;
}

/* A local transform means something only under its own parent, so a conflict about the one is a
 * conflict about the other too. */
static void choose_parent(rw_merger *merger, rw_merged_node *node) {
    node->parent_side = node->in[RW_OURS] ? RW_OURS : RW_THEIRS;
    if (!node->in[RW_OURS] || !node->in[RW_THEIRS] ||
        has_same_parent(merger, node, RW_OURS, RW_THEIRS))
        return;
    bool have_we_moved = !has_same_parent(merger, node, RW_BASE, RW_OURS);
    if ((have_we_moved && !has_same_parent(merger, node, RW_BASE, RW_THEIRS)) ||
        disagree_on_transform(merger, node))
        note_parent_conflict(merger, node, "");
    else if (!have_we_moved)
        node->parent_side = RW_THEIRS;
}

/* Lists in the message what a side has changed. An id that a tool has added does not count. */
static void list_changes(rw_merger *merger, const rw_merged_node *node, int side) {
    const rw_summary *summaries[] = {&merger->summaries[side], &merger->summaries[RW_BASE]};
    rw_buffer *message = &merger->message;
    for (int i = 0; i < 2; i++) {
        for (uint32_t j = 0; j < summaries[i]->facts.count; j++) {
            const rw_fact *fact = &summaries[i]->facts.items[j];
            const rw_fact *other = rw_summary_find(summaries[!i], fact->label);
            if ((i == 0 ? rw_same_fact(fact, other) : other != NULL) ||
                strcmp(fact->label, "id") == 0)
                continue;
            rw_buffer_add_text(message, message->length ? ", " : "");
            rw_fact_write_label(fact, message);
        }
    }
    if (!has_same_parent(merger, node, RW_BASE, side))
        rw_buffer_add_text(message, message->length ? ", parent" : "parent");
}

static int other_side(int side) {
    return side == RW_OURS ? RW_THEIRS : RW_OURS;
}

static void keep_deleted(rw_merger *merger, rw_merged_node *node) {
    node->is_kept = true;
    rw_buffer_add_text(&merger->message, "; it is kept");
    rw_merge_conflict(merger, node, RW_CONFLICT_OF_DELETION,
                      rw_value_new(&merger->arena, RW_VALUE_ARRAY));
}

static rw_status weigh_deletion(rw_merger *merger, rw_merged_node *node, int side) {
    bool is_undecided = false;
    for (const rw_left_conflict *conflict = node->undecided; conflict; conflict = conflict->next)
        is_undecided |= conflict->kind == RW_CONFLICT_OF_DELETION;
    bool is_same_text = rw_same_span(rw_record_content(listed(merger, node, RW_BASE)->record),
                                     rw_record_content(listed(merger, node, side)->record));
    if ((is_same_text && !is_undecided && has_same_parent(merger, node, RW_BASE, side)) ||
        (merger->favours_ours && side == RW_THEIRS))
        return RW_OK;
    rw_status status = rw_merge_read_summaries(merger, node);
    if (status != RW_OK)
        return status;
    list_changes(merger, node, side);
    if (is_undecided && merger->message.length == 0)
        rw_buffer_add_text(&merger->message, "node");
    if (merger->message.length > 0) {
        rw_buffer_format(&merger->message, ": edited in %s, but the node is deleted in %s",
                         side_names[side], side_names[other_side(side)]);
        keep_deleted(merger, node);
    }
    return RW_OK;
}

static void keep_ancestors(rw_merger *merger, const rw_merged_node *child, int side) {
    for (rw_merged_node *parent;
         !(parent = &merger->nodes[rw_merge_parent_on(merger, child, side)])->is_kept;
         child = parent, side = parent->parent_side) {
        rw_buffer_format(&merger->message, "deleted in %s, but in %s it holds ",
                         side_names[other_side(side)], side_names[side]);
        rw_version_path(&merger->versions[side], child->in[side], &merger->message);
        keep_deleted(merger, parent);
    }
}

/* Where ours is favoured, nothing that they have put under a node brings it back. True if a node
 * has been dropped, which may have held others. */
static bool drop_orphans(rw_merger *merger) {
    bool has_dropped = false;
    for (rw_merged_node *node = merger->nodes + 1; node < merger->nodes + merger->count; node++) {
        if (!node->is_kept || node->parent_side != RW_THEIRS ||
            merger->nodes[rw_merge_parent(merger, node, NULL)].is_kept)
            continue;
        node->is_kept = node->in[RW_OURS] != 0;
        node->parent_side = node->is_kept ? RW_OURS : RW_THEIRS;
        has_dropped |= !node->is_kept;
    }
    return has_dropped;
}

/* A node that is kept against its deletion keeps what lay inside it, so that choosing the keeping
 * side loses nothing. */
static void keep_descendants(rw_merger *merger, uint32_t *visits) {
    memset(visits, 0, merger->count * sizeof *visits);
    rw_merged_node *nodes = merger->nodes;
    for (uint32_t i = 1; i < merger->count; i++) {
        uint32_t top =
            nodes[i].in[RW_OURS] || (nodes[i].in[RW_THEIRS] && !merger->favours_ours) ? i : 0;
        for (; !nodes[top].is_kept && !visits[top];
             top = rw_merge_parent(merger, &nodes[top], NULL))
            visits[top] = i;
        bool is_contested = nodes[top].is_kept && nodes[top].in[RW_BASE] &&
                            !(nodes[top].in[RW_OURS] && nodes[top].in[RW_THEIRS]);
        for (uint32_t at = i; is_contested && at != top;
             at = rw_merge_parent(merger, &nodes[at], NULL))
            nodes[at].is_kept = true;
    }
}

/* A node of the cycle that they have moved stays where we have it. False if there is none. */
static bool break_cycle(rw_merger *merger, uint32_t start) {
    uint32_t at = start;
    do {
        rw_merged_node *node = &merger->nodes[at];
        if (node->parent_side == RW_THEIRS && node->in[RW_OURS]) {
            node->parent_side = RW_OURS;
            note_parent_conflict(merger, node, ", which with our moves would make a cycle");
            return true;
        }
        at = rw_merge_parent(merger, node, NULL);
    } while (at != start);
    return false;
}

/* True if it has broken one, which may have made another. */
static bool break_cycles(rw_merger *merger, uint32_t *visits) {
    bool has_broken = false;
    memset(visits, 0, merger->count * sizeof *visits);
    for (uint32_t i = 1; i < merger->count; i++) {
        uint32_t at = merger->nodes[i].is_kept ? i : 0;
        for (; at && !visits[at]; at = rw_merge_parent(merger, &merger->nodes[at], NULL))
            visits[at] = i;
        has_broken |= at && visits[at] == i && break_cycle(merger, at);
    }
    return has_broken;
}

rw_status rw_merge_tree(rw_merger *merger) {
    uint32_t *visits = rw_arena_alloc(&merger->arena, merger->count * sizeof *visits);
    rw_status status = visits ? RW_OK : RW_NO_MEMORY;
    merger->nodes[0].is_kept = true;
    for (uint32_t i = 1; i < merger->count && status == RW_OK; i++) {
        rw_merged_node *node = &merger->nodes[i];
        node->is_kept = !node->in[RW_BASE] || (node->in[RW_OURS] && node->in[RW_THEIRS]);
        choose_parent(merger, node);
        if (!node->is_kept && (node->in[RW_OURS] || node->in[RW_THEIRS]))
            status = weigh_deletion(merger, node, node->in[RW_OURS] ? RW_OURS : RW_THEIRS);
    }
    for (bool may_have_cycles = status == RW_OK; may_have_cycles;) {
        while (merger->favours_ours && drop_orphans(merger))
            continue;
        for (const rw_merged_node *node = merger->nodes + 1; node < merger->nodes + merger->count;
             node++) {
            if (node->is_kept)
                keep_ancestors(merger, node, node->parent_side);
            if (node->has_parent_conflict && !merger->favours_ours)
                keep_ancestors(merger, node, RW_THEIRS);
        }
        may_have_cycles = break_cycles(merger, visits);
    }
    if (status == RW_OK)
        keep_descendants(merger, visits);
    return status;
}
