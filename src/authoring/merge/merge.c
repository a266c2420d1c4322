/* Lines up the three versions of a merge, runs its steps, and writes its conflicts. */
#include "authoring/merge/merge.h"

#include "authoring/document/convert.h"
#include "core/text/characters.h"

void rw_merge_conflict(rw_merger *merger, rw_merged_node *node, rw_conflict_kind kind,
                       rw_value *edits) {
    rw_mask_controls(&merger->message, 0);
    rw_conflict conflict = {
        kind, rw_arena_text(&merger->arena, merger->message.bytes, merger->message.length), edits,
        NULL};
    rw_conflict **end = &node->conflicts;
    while (*end)
        end = &(*end)->next;
    *end = conflict.text && !merger->favours_ours
               ? rw_arena_copy(&merger->arena, &conflict, sizeof conflict)
               : NULL;
    merger->arena.failed |= merger->message.failed;
    rw_buffer_clear(&merger->message);
}

void rw_merge_add_edit(rw_merger *merger, rw_value *edits, const char *node, const rw_fact *fact,
                       const rw_value *value) {
    rw_arena *arena = &merger->arena;
    rw_buffer label = {.allocator = arena->allocator};
    rw_fact_write_label(fact, &label);
    rw_value *edit = rw_value_new(arena, RW_VALUE_ARRAY);
    arena->failed |=
        label.failed || !node || !rw_value_append(edit, NULL, rw_value_new_string(arena, node)) ||
        !rw_value_append(edit, NULL, rw_value_new_string(arena, rw_buffer_text(&label))) ||
        (value && !rw_value_append(edit, NULL, rw_value_copy(arena, value))) ||
        !rw_value_append(edits, NULL, edit);
    rw_buffer_free(&label);
}

/* The base gets a value that neither side has, so that they must agree with each other. */
static void blank_undecided(rw_summary *base, const rw_left_conflict *conflict) {
    static const rw_value undecided = {.kind = RW_VALUE_STRING, .text = "in conflict", .count = 11};
    for (; conflict; conflict = conflict->next) {
        if (conflict->kind != RW_CONFLICT_OF_VALUE)
            continue;
        const rw_conflict_edit *edit = conflict->edits;
        if (rw_key_is_within(conflict->key, edit->key))
            rw_summary_put(base, (rw_fact){.target = edit->target,
                                           .key = edit->key,
                                           .value = &undecided,
                                           .is_holder = true});
        rw_summary_put(
            base, (rw_fact){.target = conflict->target, .key = conflict->key, .value = &undecided});
    }
}

rw_status rw_merge_read_summaries(rw_merger *merger, const rw_merged_node *node) {
    rw_status status = RW_OK;
    for (int side = 0; side < RW_SIDES && status == RW_OK; side++) {
        rw_summary_clear(&merger->summaries[side]);
        if (node->in[side] || node == merger->nodes)
            status =
                rw_summary_read(&merger->summaries[side],
                                merger->versions[side].node_index.nodes[node->in[side]].record);
    }
    if (status == RW_OK)
        blank_undecided(&merger->summaries[RW_BASE], node->undecided);
    return status;
}

rw_status rw_merge_put_above(rw_merger *merger, rw_piece *record, const char *lines) {
    rw_document *document = &merger->versions[RW_OURS].document;
    rw_piece *piece = record ? record : &document->head;
    if (*lines == '\0')
        return RW_OK;
    const char *content = record ? rw_record_content(record).start : piece->text.start;
    rw_span indent = {rw_line_start(piece->text.start, content), content};
    rw_buffer text = {.allocator = merger->arena.allocator};
    rw_buffer_add(&text, piece->text.start, (size_t)(content - piece->text.start));
    rw_add_lines(&text, lines, document->newline, indent);
    rw_buffer_add(&text, indent.start, (size_t)(piece->text.end - indent.start));
    bool fine = !text.failed && rw_document_set_text(document, piece, rw_buffer_span(&text));
    rw_buffer_free(&text);
    return fine ? RW_OK : RW_NO_MEMORY;
}

/* Reading */

static rw_status rewrite(rw_document *document, rw_syntax syntax, bool converts,
                         const char *newline) {
    rw_buffer plain = {.allocator = document->arena.allocator};
    rw_buffer text = {.allocator = document->arena.allocator};
    rw_encoding encoding = document->encoding;
    rw_status status =
        converts ? rw_convert_document(document, (rw_conversion){syntax, false}, &plain) : RW_OK;
    if (!converts)
        rw_document_join(document, &plain);
    for (const char *at = rw_buffer_text(&plain); *at;
         at += rw_line_break(at) ? rw_line_break(at) : 1)
        rw_buffer_add(&text, rw_line_break(at) ? newline : at,
                      rw_line_break(at) ? strlen(newline) : 1);
    if (status == RW_OK)
        status = plain.failed || text.failed
                     ? RW_NO_MEMORY
                     : rw_document_read_text(document, syntax, rw_buffer_span(&text));
    document->encoding = encoding;
    document->newline = newline;
    rw_buffer_free(&plain);
    rw_buffer_free(&text);
    return status;
}

static bool are_written_alike(const rw_document *first, const rw_document *second) {
    return first->syntax == second->syntax && first->has_headers == second->has_headers;
}

/* The others take our syntax and our line ends, so that their text can go into ours. A conversion
 * to TOML has headers, so where that is needed ours must have them too. */
static rw_status write_alike(rw_merger *merger) {
    rw_document *ours = &merger->versions[RW_OURS].document;
    const rw_document *theirs = &merger->versions[RW_THEIRS].document;
    rw_status status = RW_OK;
    if (ours->syntax == RW_SYNTAX_TOML && !ours->has_headers && theirs->record_count > 0 &&
        !are_written_alike(ours, theirs))
        status = rewrite(ours, ours->syntax, true, ours->newline);
    for (int side = 0; side < RW_SIDES && status == RW_OK; side++) {
        rw_document *document = &merger->versions[side].document;
        bool converts = !are_written_alike(ours, document);
        if (converts || strcmp(document->newline, ours->newline) != 0)
            status = rewrite(document, ours->syntax, converts, ours->newline);
    }
    return status;
}

static rw_status read_versions(rw_merger *merger, rw_library *library,
                               rw_source *const sources[RW_SIDES]) {
    rw_status status = RW_OK;
    for (int side = 0; side < RW_SIDES && status == RW_OK; side++) {
        rw_document *document = &merger->versions[side].document;
        *document = (rw_document){library, .arena.allocator = merger->arena.allocator};
        status = rw_document_read(document, sources[side]);
        status = status == RW_OK && document->is_imported ? RW_DENIED : status;
    }
    if (status == RW_OK)
        status = write_alike(merger);
    for (int side = 0; side < RW_SIDES && status == RW_OK; side++) {
        rw_summary_start(&merger->summaries[side], &merger->versions[side].document);
        status = rw_version_index(&merger->versions[side]);
        if (status == RW_OK && side != RW_BASE)
            status = rw_version_match(&merger->versions[side], &merger->versions[RW_BASE]);
    }
    return status;
}

/* A node that both have added, as after a cherry-pick, has one id; or no id, and one text. */
static rw_span mark_of_addition(const rw_listed_node *node) {
    return node->id ? (rw_span){node->id, node->id + strlen(node->id)}
                    : rw_record_content(node->record);
}

static uint32_t number_addition(rw_merger *merger, rw_map *ours, int side,
                                const rw_listed_node *node) {
    rw_span mark = mark_of_addition(node);
    const uint32_t *twin =
        side == RW_THEIRS ? rw_map_get(ours, mark.start, rw_span_length(mark)) : NULL;
    if (twin && !merger->nodes[*twin].in[RW_THEIRS])
        return *twin;
    if (side == RW_OURS)
        merger->arena.failed |= !rw_map_put(merger->arena.allocator, ours, mark.start,
                                            rw_span_length(mark), merger->count);
    return merger->count++;
}

static bool line_up(rw_merger *merger) {
    size_t most = 1;
    for (int side = 0; side < RW_SIDES; side++) {
        size_t count = merger->versions[side].node_index.count;
        merger->node_of[side] = rw_arena_alloc(&merger->arena, (count + 1) * sizeof(uint32_t));
        most += count;
    }
    merger->nodes = rw_arena_zeroed(&merger->arena, most * sizeof *merger->nodes);
    if (merger->arena.failed)
        return false;
    merger->count = 1;
    rw_map additions = {0};
    for (int side = 0; side < RW_SIDES; side++) {
        const rw_version *version = &merger->versions[side];
        merger->node_of[side][0] = 0;
        for (uint32_t i = 1; i <= version->node_index.count; i++) {
            uint32_t node = side == RW_BASE ? 0 : version->in_base[i];
            node = node ? node
                        : number_addition(merger, &additions, side, &version->node_index.nodes[i]);
            merger->nodes[node].in[side] = i;
            if (side == RW_OURS) {
                merger->nodes[node].record = version->node_index.nodes[i].record;
                merger->nodes[node].our_text = version->node_index.nodes[i].record->text;
            }
            merger->node_of[side][i] = node;
        }
    }
    rw_map_free(merger->arena.allocator, &additions);
    return !merger->arena.failed;
}

/* Conflicts */

static void note_undecided(rw_merger *merger, rw_left_conflict *conflict) {
    const rw_node_index *base = &merger->versions[RW_BASE].node_index;
    rw_merged_node *node = &merger->nodes[merger->node_of[RW_BASE][conflict->index]];
    conflict->next = node->undecided;
    node->undecided = conflict;
    node->has_undecided_parent |= conflict->kind == RW_CONFLICT_OF_PARENT;
    for (const rw_conflict_edit *edit = conflict->edits; edit; edit = edit->next) {
        uint32_t moved = rw_node_index_find(base, edit->node, strlen(edit->node));
        merger->nodes[merger->node_of[RW_BASE][moved]].has_undecided_parent |= moved != 0;
    }
}

/* Where two branches have merged each other, git makes the base by merging their common ancestors.
 * That has our side of each conflict, which would pass for what both had agreed on. */
static void find_undecided(rw_merger *merger) {
    rw_arena *arena = &merger->arena;
    rw_map left = {0};
    for (int side = RW_THEIRS; side >= RW_BASE; side--) {
        for (rw_left_conflict *
                 conflict = rw_conflicts_read(&merger->versions[side].document, arena),
                *next;
             conflict; conflict = next) {
            const char *key = rw_arena_format(
                arena, "%u %s", merger->node_of[side][conflict->index], conflict->text);
            next = conflict->next;
            if (key && side != RW_BASE)
                arena->failed |= !rw_map_put(arena->allocator, &left, key, strlen(key), 0);
            else if (key && !rw_map_find(&left, key))
                note_undecided(merger, conflict);
        }
    }
    rw_map_free(arena->allocator, &left);
}

static rw_status write_conflicts(rw_merger *merger, const rw_merged_node *node) {
    rw_buffer lines = {.allocator = merger->arena.allocator};
    for (const rw_conflict *conflict = node->conflicts; conflict; conflict = conflict->next) {
        rw_buffer_format(&lines, "%s " RW_CONFLICT_MARK " %s",
                         rw_comment_mark(merger->versions[RW_OURS].document.syntax),
                         conflict->text);
        if (conflict->edits && conflict->edits->first) {
            rw_buffer_add_text(&lines, RW_CONFLICT_EDITS);
            rw_conflict_write_value(conflict->edits, &lines);
        }
        rw_buffer_add_char(&lines, '\n');
    }
    rw_status status = lines.failed
                           ? RW_NO_MEMORY
                           : rw_merge_put_above(merger, node->record, rw_buffer_text(&lines));
    rw_buffer_free(&lines);
    return status;
}

static uint32_t report_conflicts(rw_merger *merger, rw_diagnostics *diagnostics, const char *name) {
    enum {
        MOST_LOCATED = 200 /* finding a line takes time */
    };
    uint32_t count = 0;
    for (const rw_merged_node *node = merger->nodes; node < merger->nodes + merger->count; node++) {
        if (!node->conflicts)
            continue;
        int side = node->in[RW_OURS] ? RW_OURS : RW_THEIRS;
        rw_location at = {.file = name, .line = !node->record};
        if (node->record && count < MOST_LOCATED)
            at.line = rw_document_line(&merger->versions[RW_OURS].document, node->record) +
                      (*node->record->text.start <= '\r');
        rw_buffer_clear(&merger->message);
        rw_version_path(&merger->versions[side], node->in[side], &merger->message);
        for (const rw_conflict *conflict = node->conflicts; conflict;
             conflict = conflict->next, count++)
            rw_report(diagnostics, RW_ERROR, at, "merge conflict at node '%s': %s",
                      rw_buffer_text(&merger->message), conflict->text);
    }
    return count;
}

static rw_status merge_all(rw_merger *merger) {
    rw_document *ours = &merger->versions[RW_OURS].document;
    bool had_head = ours->head.text.start < ours->head.text.end;
    if (!line_up(merger))
        return RW_NO_MEMORY;
    find_undecided(merger);
    rw_status status = rw_merge_tree(merger);
    for (uint32_t i = 0; i < merger->count && status == RW_OK; i++) {
        rw_merged_node *node = &merger->nodes[i];
        if (i == 0 || (node->in[RW_OURS] && node->in[RW_THEIRS]))
            status = rw_merge_record(merger, node);
    }
    if (status == RW_OK)
        status = rw_merge_order(merger);
    if (status == RW_OK)
        status = write_conflicts(merger, merger->nodes);
    if (status == RW_OK && had_head != (ours->head.text.start < ours->head.text.end))
        status = rw_document_space_first(ours);
    if (status == RW_OK)
        status = rw_merge_references(merger);
    for (uint32_t i = 1; i < merger->count && status == RW_OK; i++)
        status = write_conflicts(merger, &merger->nodes[i]);
    return status == RW_OK && merger->arena.failed ? RW_NO_MEMORY : status;
}

rw_status rw_merge(rw_library *library, rw_merge_sources sources, const char *name, rw_buffer *out,
                   uint32_t *conflicts) {
    rw_merger merger = {.arena.allocator = out->allocator,
                        .message.allocator = out->allocator,
                        .favours_ours = !conflicts};
    rw_status status = read_versions(&merger, library,
                                     (rw_source *[]){sources.base, sources.ours, sources.theirs});
    if (status == RW_OK)
        status = merge_all(&merger);
    if (status == RW_OK) {
        rw_document_encode(&merger.versions[RW_OURS].document, out);
        if (conflicts)
            *conflicts = report_conflicts(&merger, sources.ours->diagnostics, name);
    }
    for (int side = 0; side < RW_SIDES; side++) {
        rw_summary_free(&merger.summaries[side]);
        rw_version_free(&merger.versions[side]);
    }
    rw_buffer_free(&merger.message);
    rw_arena_free(&merger.arena);
    return status == RW_OK && out->failed ? RW_NO_MEMORY : status;
}
