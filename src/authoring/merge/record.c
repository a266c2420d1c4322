/* Merges one record. Its lines are merged first, which carries over comments and spelling. Then its
 * keys are, and the text is mended wherever it does not yet say what they do. */
#include "authoring/document/convert.h"
#include "authoring/merge/merge.h"

typedef struct record_merge {
    rw_merger *merger;
    rw_merged_node *node;
    const rw_summary *summaries;
    RW_ARRAY(rw_fact) wanted;
    rw_map labels; /* of those */
    rw_map frozen; /* holders that stay as we have them, with all that is in them */
} record_merge;

static const rw_fact *fact_on(const record_merge *job, int side, const char *label) {
    return rw_summary_find(&job->summaries[side], label);
}

static void want(record_merge *job, const rw_fact *fact) {
    rw_arena *arena = &job->merger->arena;
    if (fact && !fact->is_derived)
        arena->failed |=
            !rw_array_push(arena->allocator, &job->wanted, *fact) ||
            !rw_map_put(arena->allocator, &job->labels, fact->label, strlen(fact->label), 0);
}

static void note_conflict(record_merge *job, const rw_fact *fact, rw_value *edits) {
    static const char *const leads[] = {", the base was ", ": ours is ", ", theirs is "};
    static const int order[] = {RW_OURS, RW_THEIRS, RW_BASE};
    rw_buffer *message = &job->merger->message;
    rw_fact_write_label(fact, message);
    for (size_t i = 0; i < RW_COUNT(order); i++) {
        const rw_fact *own = fact_on(job, order[i], fact->label);
        rw_buffer_add_text(message, leads[order[i]]);
        if (own && strcmp(own->key, fact->key) != 0)
            rw_buffer_format(message, "%s ", own->key);
        if (own)
            rw_conflict_write_value(own->value, message);
        else
            rw_fact_write_value(NULL, message);
    }
    rw_merge_conflict(job->merger, job->node, RW_CONFLICT_OF_VALUE, edits);
}

static bool has_item(const rw_fact *fact, const rw_value *wanted) {
    const rw_value *item = fact ? fact->value->first : NULL;
    while (item && !rw_value_equal(item, wanted))
        item = item->next;
    return item != NULL;
}

/* Tags are a set, to which both sides may add. */
static bool merge_tags(record_merge *job, const rw_fact *facts[RW_SIDES], rw_fact merged) {
    rw_arena *arena = &job->merger->arena;
    for (int side = 0; side < RW_SIDES; side++) {
        if (strcmp(merged.key, "tags") != 0 ||
            (facts[side] && facts[side]->value->kind != RW_VALUE_ARRAY))
            return false;
    }
    rw_value *tags = rw_value_new(arena, RW_VALUE_ARRAY);
    for (const rw_value *tag = facts[RW_OURS] ? facts[RW_OURS]->value->first : NULL; tag;
         tag = tag->next) {
        if (has_item(facts[RW_THEIRS], tag) || !has_item(facts[RW_BASE], tag))
            rw_value_append(tags, NULL, rw_value_copy(arena, tag));
    }
    for (const rw_value *tag = facts[RW_THEIRS] ? facts[RW_THEIRS]->value->first : NULL; tag;
         tag = tag->next) {
        if (!has_item(facts[RW_OURS], tag) && !has_item(facts[RW_BASE], tag))
            rw_value_append(tags, NULL, rw_value_copy(arena, tag));
    }
    merged.value = tags;
    want(job, tags ? &merged : NULL);
    return true;
}

static bool is_frozen(const record_merge *job, const char *label) {
    bool found = rw_map_find(&job->frozen, label) != NULL;
    for (const char *dot = label; !found && (dot = strchr(dot, '.')); dot++)
        found = rw_map_get(&job->frozen, label, (size_t)(dot - label)) != NULL;
    return found;
}

/* Their whole component, as one table; or NULL if they have removed it. */
static const rw_value *gather_theirs(record_merge *job, const rw_fact *holder) {
    const rw_summary *summary = &job->summaries[RW_THEIRS];
    const rw_fact *own = rw_summary_find(summary, holder->label);
    rw_arena *arena = &job->merger->arena;
    rw_value *whole = own ? rw_value_new(arena, RW_VALUE_TABLE) : NULL;
    if (whole && own->value->kind == RW_VALUE_STRING)
        rw_value_put(whole, "source", rw_value_copy(arena, own->value));
    for (uint32_t i = 0; whole && i < summary->facts.count; i++) {
        const rw_fact *fact = &summary->facts.items[i];
        const char *parts[RW_MAX_KEY_PARTS];
        size_t count = rw_key_is_within(fact->label, holder->label)
                           ? rw_key_split(arena, fact->key + strlen(holder->key) + 1, parts)
                           : 0;
        rw_value *table = whole;
        for (size_t j = 0; table && j + 1 < count; j++) {
            if (!rw_value_get(table, parts[j]))
                rw_value_append(table, parts[j], rw_value_new(arena, RW_VALUE_TABLE));
            table = (rw_value *)rw_value_get(table, parts[j]);
        }
        if (count > 0 && table && table->kind == RW_VALUE_TABLE)
            rw_value_put(table, parts[count - 1], rw_value_copy(arena, fact->value));
    }
    return whole;
}

/* One side has removed a component, and the other has changed something in it. */
static void freeze_if_contested(record_merge *job, const rw_fact *holder) {
    bool is_ours = fact_on(job, RW_OURS, holder->label) != NULL;
    if (is_ours == (fact_on(job, RW_THEIRS, holder->label) != NULL) ||
        is_frozen(job, holder->label))
        return;
    const rw_summary *kept = &job->summaries[is_ours ? RW_OURS : RW_THEIRS];
    rw_arena *arena = &job->merger->arena;
    for (uint32_t i = 0; i < kept->facts.count; i++) {
        const rw_fact *fact = &kept->facts.items[i];
        if (!rw_key_is_within(fact->label, holder->label) ||
            rw_same_fact(fact, fact_on(job, RW_BASE, fact->label)))
            continue;
        rw_value *edits = rw_value_new(arena, RW_VALUE_ARRAY);
        rw_merge_add_edit(job->merger, edits, "", holder, gather_theirs(job, holder));
        note_conflict(job, fact, edits);
        arena->failed |=
            !rw_map_put(arena->allocator, &job->frozen, holder->label, strlen(holder->label), 0);
    }
}

/* Where both have given a node an id, ours will do. */
static void merge_fact(record_merge *job, const rw_fact *fact) {
    const rw_fact *facts[RW_SIDES];
    for (int side = 0; side < RW_SIDES; side++)
        facts[side] = fact_on(job, side, fact->label);
    if (is_frozen(job, fact->label) || rw_same_fact(facts[RW_BASE], facts[RW_THEIRS]) ||
        rw_same_fact(facts[RW_OURS], facts[RW_THEIRS])) {
        want(job, facts[RW_OURS]);
    } else if (rw_same_fact(facts[RW_BASE], facts[RW_OURS])) {
        /* A local transform means something only under its own parent. */
        bool goes_with_parent =
            job->node->has_parent_conflict && !fact->target && rw_is_transform_key(fact->key);
        want(job, facts[goes_with_parent ? RW_OURS : RW_THEIRS]);
    } else if (!merge_tags(job, facts, *fact)) {
        want(job, facts[RW_OURS]);
        if (!fact->is_derived && strcmp(fact->label, "id") != 0)
            note_conflict(job, fact, NULL);
    }
}

static void merge_facts(record_merge *job) {
    for (uint32_t i = 0; i < job->summaries[RW_BASE].facts.count; i++) {
        if (job->summaries[RW_BASE].facts.items[i].is_holder)
            freeze_if_contested(job, &job->summaries[RW_BASE].facts.items[i]);
    }
    for (int side = RW_OURS; side <= RW_THEIRS; side++) {
        for (uint32_t i = 0; i < job->summaries[side].facts.count; i++) {
            const rw_fact *fact = &job->summaries[side].facts.items[i];
            if (side == RW_OURS || !fact_on(job, RW_OURS, fact->label))
                merge_fact(job, fact);
        }
    }
}

static rw_status enforce(record_merge *job, rw_summary *result) {
    rw_fields *fields = &result->excerpt.fields;
    bool has_changed = false;
    for (uint32_t i = 0; i < result->facts.count; i++) {
        const rw_fact *fact = &result->facts.items[i];
        if (!fact->is_derived && !rw_map_find(&job->labels, fact->label))
            has_changed |= rw_fields_unset(fields, fact->target, fact->key);
    }
    for (uint32_t i = 0; i < job->wanted.count; i++) {
        const rw_fact *fact = &job->wanted.items[i];
        if (rw_same_fact(fact, rw_summary_find(result, fact->label)))
            continue;
        has_changed = true;
        if (!rw_fields_set(fields, fact->target, fact->key, fact->value))
            note_conflict(job, fact, NULL);
    }
    return has_changed ? rw_excerpt_commit(&result->excerpt) : RW_OK;
}

static bool holds(rw_span text, rw_span part) {
    return memmem(text.start, rw_span_length(text), part.start, rw_span_length(part)) != NULL;
}

/* Their new comments that the lines have not carried over. */
static void find_lost_comments(rw_syntax syntax, const rw_span texts[RW_SIDES], rw_span result,
                               rw_buffer *out) {
    rw_span rest = texts[RW_THEIRS];
    for (rw_span comment; rw_next_comment(syntax, &rest, &comment);) {
        if (!holds(texts[RW_BASE], comment) && !holds(result, comment))
            rw_convert_comments(syntax, comment, syntax, out);
    }
}

static rw_piece *piece_on(rw_merger *merger, const rw_merged_node *node, int side, bool is_tail) {
    rw_version *version = &merger->versions[side];
    if (node != merger->nodes)
        return version->node_index.nodes[node->in[side]].record;
    return is_tail ? &version->document.tail : &version->document.head;
}

static void texts_of(rw_merger *merger, const rw_merged_node *node, bool is_tail,
                     rw_span texts[RW_SIDES]) {
    for (int side = 0; side < RW_SIDES; side++) {
        const rw_piece *piece = piece_on(merger, node, side, is_tail);
        texts[side] = piece ? piece->text : (rw_span){"", ""};
    }
}

static rw_status merge_text(rw_merger *merger, const rw_merged_node *node, bool is_tail) {
    rw_span texts[RW_SIDES];
    rw_buffer merged = {.allocator = merger->arena.allocator};
    texts_of(merger, node, is_tail, texts);
    rw_merge_lines(texts[RW_BASE], texts[RW_OURS], texts[RW_THEIRS], false, &merged);
    bool fine = !merged.failed && rw_document_set_text(&merger->versions[RW_OURS].document,
                                                       piece_on(merger, node, RW_OURS, is_tail),
                                                       rw_buffer_span(&merged));
    rw_buffer_free(&merged);
    return fine ? RW_OK : RW_NO_MEMORY;
}

/* The frames must still meet inside the list of nodes, and a record must still be alone. */
static bool is_well_cut(const rw_summary *result) {
    const rw_excerpt *excerpt = &result->excerpt;
    const rw_value *root = excerpt->editor.root;
    const rw_document *document = excerpt->document;
    if (excerpt->record)
        return root->count == 1;
    const rw_value *list = root->kind == RW_VALUE_ARRAY ? root : rw_value_get(root, "nodes");
    uint32_t cut = excerpt->editor.cuts.items[0];
    if (document->has_headers || !list)
        return !list &&
               (document->has_headers || (document->tail.text.start == document->tail.text.end &&
                                          document->record_count == 0));
    return list->start < cut && cut < list->end;
}

static rw_status merge_lines_if_they_parse(rw_merger *merger, const rw_merged_node *node,
                                           rw_summary *result) {
    rw_document *document = &merger->versions[RW_OURS].document;
    uint32_t before = document->log.count;
    rw_status status = merge_text(merger, node, false);
    if (status == RW_OK && !node->record)
        status = merge_text(merger, node, true);
    if (status == RW_OK)
        status = rw_summary_read(result, node->record);
    if (status == RW_NO_MEMORY || (status == RW_OK && is_well_cut(result)))
        return status;
    while (document->log.count > before)
        rw_document_toggle(document, &document->log.items[--document->log.count]);
    return rw_summary_read(result, node->record);
}

/* The end of the line of `text` that is `code` and no more; or NULL. */
static const char *end_of_twin(rw_span text, rw_span code) {
    size_t length = rw_span_length(code);
    for (const char *at = text.start;
         length > 0 && (at = memmem(at, (size_t)(text.end - at), code.start, length));
         at += length) {
        if (at > text.start && at[-1] == '\n' && at + length < text.end &&
            (at[length] == '\n' || at[length] == '\r'))
            return at + length;
    }
    return NULL;
}

static bool has_long_string(rw_span text) {
    return memmem(text.start, rw_span_length(text), "\"\"\"", 3) ||
           memmem(text.start, rw_span_length(text), "'''", 3);
}

/* A key of theirs that was set by its value gets back the comment that ended its line. Only where
 * no string can span lines is a line sure to be a key. */
static bool restore_line_ends(rw_merger *merger, const rw_merged_node *node) {
    rw_document *document = &merger->versions[RW_OURS].document;
    rw_span texts[RW_SIDES];
    texts_of(merger, node, false, texts);
    bool fine = true;
    if (!node->record || document->syntax != RW_SYNTAX_TOML || has_long_string(texts[RW_OURS]))
        return true;
    for (rw_span rest = texts[RW_THEIRS], comment;
         fine && rw_next_comment(RW_SYNTAX_TOML, &rest, &comment);) {
        rw_span ours = node->record->text;
        rw_span code = {rw_line_start(texts[RW_THEIRS].start, comment.start), comment.start};
        while (code.end > code.start && (code.end[-1] == ' ' || code.end[-1] == '\t'))
            code.end--;
        const char *end =
            holds(texts[RW_BASE], comment) || holds(ours, comment) ? NULL : end_of_twin(ours, code);
        if (!end)
            continue;
        rw_buffer text = {.allocator = merger->arena.allocator};
        rw_buffer_add(&text, ours.start, (size_t)(end - ours.start));
        rw_buffer_add(&text, code.end, (size_t)(comment.end - code.end));
        rw_buffer_add(&text, end, (size_t)(ours.end - end));
        fine = !text.failed && rw_document_set_text(document, node->record, rw_buffer_span(&text));
        rw_buffer_free(&text);
    }
    return fine;
}

static rw_status keep_comments(rw_merger *merger, const rw_merged_node *node) {
    if (!restore_line_ends(merger, node))
        return RW_NO_MEMORY;
    rw_buffer lost = {.allocator = merger->arena.allocator};
    for (int is_tail = 0; is_tail <= !node->record; is_tail++) {
        rw_span texts[RW_SIDES];
        texts_of(merger, node, is_tail, texts);
        find_lost_comments(merger->versions[RW_OURS].document.syntax, texts, texts[RW_OURS], &lost);
    }
    rw_status status = lost.failed
                           ? RW_NO_MEMORY
                           : rw_merge_put_above(merger, node->record, rw_buffer_text(&lost));
    rw_buffer_free(&lost);
    return status;
}

static bool has_same_text(rw_merger *merger, const rw_merged_node *node, int one, int other) {
    const rw_piece *first = piece_on(merger, node, one, false);
    const rw_piece *second = piece_on(merger, node, other, false);
    return node->record && first && second &&
           rw_same_span(rw_record_content(first), rw_record_content(second));
}

rw_status rw_merge_record(rw_merger *merger, rw_merged_node *node) {
    if (has_same_text(merger, node, RW_BASE, RW_THEIRS) ||
        has_same_text(merger, node, RW_OURS, RW_THEIRS))
        return RW_OK;
    rw_document *document = &merger->versions[RW_OURS].document;
    record_merge job = {merger, node, .summaries = merger->summaries};
    rw_summary result;
    rw_summary_start(&result, document);
    rw_status status = rw_merge_read_summaries(merger, node);
    if (status == RW_OK)
        status = rw_merge_script_sources(merger, node);
    if (status == RW_OK) {
        merge_facts(&job);
        status = merge_lines_if_they_parse(merger, node, &result);
    }
    if (status == RW_OK)
        status = enforce(&job, &result);
    if (status == RW_OK)
        status = keep_comments(merger, node);
    if (status == RW_OK && node->record)
        status = rw_document_punctuate(document, node->record);
    rw_summary_free(&result);
    rw_array_free(merger->arena.allocator, &job.wanted);
    rw_map_free(merger->arena.allocator, &job.labels);
    rw_map_free(merger->arena.allocator, &job.frozen);
    return status;
}
