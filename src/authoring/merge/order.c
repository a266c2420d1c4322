/* Puts what they have added or moved after what it follows in their file. */
#include "authoring/merge/merge.h"

/* For each merged node, whether this side has moved it in the file. NULL without memory. */
static bool *find_moved(rw_merger *merger, int side) {
    const rw_version *version = &merger->versions[side];
    uint32_t *numbers = rw_arena_alloc(&merger->arena, version->node_index.count * sizeof *numbers);
    bool *displaced = rw_arena_alloc(&merger->arena, version->node_index.count);
    bool *moved = rw_arena_alloc(&merger->arena, merger->count);
    if (merger->arena.failed)
        return NULL;
    uint32_t count = 0;
    for (uint32_t i = 1; i <= version->node_index.count; i++) {
        if (version->in_base[i])
            numbers[count++] = version->in_base[i];
    }
    if (!rw_find_displaced(merger->arena.allocator, numbers, count, displaced))
        return NULL;
    memset(moved, 0, merger->count);
    for (uint32_t i = 0; i < count; i++)
        moved[numbers[i]] = displaced[i];
    return moved;
}

typedef struct placer {
    rw_merger *merger;
    const bool *moved[RW_SIDES];
    rw_map notes[RW_SIDES];
    rw_piece *previous; /* what the next of their pieces follows */
    uint32_t our_index; /* of the last of our records at or before that */
} placer;

/* What we have added at the same place comes first. */
static void pass_our_additions(placer *job) {
    const rw_merger *merger = job->merger;
    const rw_node_index *ours = &merger->versions[RW_OURS].node_index;
    while (job->our_index < ours->count) {
        const rw_merged_node *next = &merger->nodes[merger->node_of[RW_OURS][job->our_index + 1]];
        if (next->in[RW_BASE] || next->in[RW_THEIRS])
            return;
        job->previous = next->record;
        job->our_index++;
    }
}

static rw_status place_record(placer *job, const rw_piece *theirs, uint32_t number) {
    rw_merged_node *node = &job->merger->nodes[number];
    rw_document *document = &job->merger->versions[RW_OURS].document;
    if (!node->is_kept || job->moved[RW_OURS][number])
        return RW_OK;
    rw_status status = RW_OK;
    if (!node->record || job->moved[RW_THEIRS][number]) {
        pass_our_additions(job);
        status = node->record
                     ? rw_document_move(document, node->record, job->previous)
                     : rw_document_insert(document, theirs->text, job->previous, &node->record);
    } else {
        job->our_index = node->in[RW_OURS];
    }
    job->previous = node->record;
    return status;
}

static bool has_note(const placer *job, int side, const rw_piece *note) {
    rw_span text = rw_record_content(note);
    return rw_map_get(&job->notes[side], text.start, rw_span_length(text)) != NULL;
}

static rw_status place_note(placer *job, const rw_piece *theirs) {
    if (has_note(job, RW_BASE, theirs) || has_note(job, RW_OURS, theirs))
        return RW_OK;
    pass_our_additions(job);
    return rw_document_insert_note(&job->merger->versions[RW_OURS].document, theirs->text,
                                   job->previous, &job->previous);
}

static bool index_notes(placer *job) {
    bool fine = true;
    for (int side = 0; side < RW_SIDES; side++) {
        for (const rw_piece *piece = &job->merger->versions[side].document.head; piece && fine;
             piece = piece->next) {
            rw_span text = rw_record_content(piece);
            fine = piece->kind != RW_PIECE_NOTE ||
                   rw_map_put(job->merger->arena.allocator, &job->notes[side], text.start,
                              rw_span_length(text), 0);
        }
    }
    return fine;
}

static rw_status drop_what_they_deleted(placer *job) {
    rw_merger *merger = job->merger;
    rw_document *document = &merger->versions[RW_OURS].document;
    bool fine = true;
    for (rw_piece *piece = document->head.next; piece && fine; piece = piece->next) {
        if (piece->kind == RW_PIECE_NOTE && has_note(job, RW_BASE, piece) &&
            !has_note(job, RW_THEIRS, piece))
            fine = rw_document_unlink(document, piece);
    }
    for (uint32_t i = 1; i < merger->count && fine; i++) {
        if (!merger->nodes[i].is_kept && merger->nodes[i].record)
            fine = rw_document_unlink(document, merger->nodes[i].record);
    }
    return fine ? RW_OK : RW_NO_MEMORY;
}

rw_status rw_merge_order(rw_merger *merger) {
    placer job = {.merger = merger, .previous = &merger->versions[RW_OURS].document.head};
    job.moved[RW_OURS] = find_moved(merger, RW_OURS);
    job.moved[RW_THEIRS] = find_moved(merger, RW_THEIRS);
    rw_status status =
        job.moved[RW_OURS] && job.moved[RW_THEIRS] && index_notes(&job) ? RW_OK : RW_NO_MEMORY;
    if (status == RW_OK)
        status = drop_what_they_deleted(&job);
    uint32_t index = 0;
    for (const rw_piece *piece = &merger->versions[RW_THEIRS].document.head;
         piece && status == RW_OK; piece = piece->next) {
        if (piece->kind == RW_PIECE_RECORD)
            status = place_record(&job, piece, merger->node_of[RW_THEIRS][++index]);
        else if (piece->kind == RW_PIECE_NOTE)
            status = place_note(&job, piece);
    }
    for (int side = 0; side < RW_SIDES; side++)
        rw_map_free(merger->arena.allocator, &job.notes[side]);
    return status;
}
