#include "authoring/merge/conflicts.h"

#include "core/base/spelling.h"
#include "core/text/characters.h"
#include "core/text/write.h"

static bool needs_ron(const rw_value *value) {
    uint8_t style = value->style & RW_STYLE_MASK;
    bool needs = value->tag || value->kind == RW_VALUE_NULL || value->key_kind ||
                 style == RW_STYLE_IDENTIFIER || style == RW_STYLE_PARENTHESES;
    for (const rw_value *member = rw_value_first(value); member && !needs; member = member->next)
        needs = needs_ron(member);
    return needs;
}

static void put_on_one_line(rw_value *value) {
    value->style &= (uint8_t)~RW_STYLE_LINES;
    for (rw_value *member = rw_value_first(value); member; member = member->next)
        put_on_one_line(member);
}

void rw_conflict_write_value(const rw_value *value, rw_buffer *out) {
    if (!needs_ron(value)) {
        rw_toml_value(out, value);
        return;
    }
    rw_arena arena = {.allocator = out->allocator};
    rw_value *copy = rw_value_copy(&arena, value);
    if (copy) {
        put_on_one_line(copy);
        rw_ron_compact(out, copy);
    }
    out->failed |= !copy;
    rw_arena_free(&arena);
}

static rw_value *parse(rw_arena *arena, rw_syntax syntax, const char *text) {
    rw_value *root = NULL;
    rw_status status =
        text ? rw_parse_text(text, strlen(text), syntax, (rw_reporter){0}, arena, &root)
             : RW_NO_MEMORY;
    arena->failed |= status == RW_NO_MEMORY;
    return status == RW_OK && root->count == 1 ? root->first : NULL;
}

/* NULL unless the whole text is one value. */
static const rw_value *read_value(rw_arena *arena, const char *start, const char *end) {
    int length = (int)(end - start);
    const rw_value *value =
        parse(arena, RW_SYNTAX_TOML, rw_arena_format(arena, "value = %.*s", length, start));
    return value ? value
                 : parse(arena, RW_SYNTAX_RON, rw_arena_format(arena, "[%.*s]", length, start));
}

/* Reads one side's value up to `ending`, which a string in it may hold too. Gives what follows, or
 * NULL. Another kind of rotation is named before its value. */
static const char *read_side(rw_arena *arena, const char *at, const char *ending,
                             rw_conflict_edit *side) {
    size_t length = strcspn(at, " ");
    const char *word = rw_arena_text(arena, at, length);
    if (word && at[length] && rw_key_is_rotation(word)) {
        side->key = word;
        at += length + 1;
    }
    for (const char *end = at; (end = strstr(end, ending)); end++) {
        bool is_none = rw_has_prefix(at, "(none)");
        side->value = is_none ? NULL : read_value(arena, at, end);
        if (is_none || side->value)
            return end + strlen(ending);
    }
    return NULL;
}

/* The reverse of rw_fact_write_label. */
static rw_conflict_edit read_label(rw_arena *arena, const char *label) {
    static const char prefix[] = "override ";
    if (!rw_has_prefix(label, prefix))
        return (rw_conflict_edit){"", .key = label};
    const char *path = label + strlen(prefix);
    const char *key = path + strcspn(path, "\"");
    while (key > path && key[-1] != '/')
        key--;
    return (rw_conflict_edit){"", rw_arena_text(arena, path, (size_t)(key - path) - (key > path)),
                              .key = key};
}

static rw_conflict_edit *read_edits(rw_arena *arena, const rw_value *list) {
    rw_conflict_edit *first = NULL;
    rw_conflict_edit **end = &first;
    for (const rw_value *item = list->first; item && !arena->failed; item = item->next) {
        const rw_value *node =
            item->kind == RW_VALUE_ARRAY && item->count >= 2 ? item->first : NULL;
        if (!node || node->kind != RW_VALUE_STRING || node->next->kind != RW_VALUE_STRING)
            return NULL;
        rw_conflict_edit edit = read_label(arena, node->next->text);
        edit.node = node->text;
        edit.value = node->next->next;
        *end = rw_arena_copy(arena, &edit, sizeof edit);
        end = *end ? &(*end)->next : end;
    }
    return first;
}

static void take_edits_off(rw_arena *arena, char *text, rw_left_conflict *conflict) {
    for (char *at = text; !conflict->edits && (at = strstr(at, RW_CONFLICT_EDITS)); at++) {
        const rw_value *list = read_value(arena, at + strlen(RW_CONFLICT_EDITS), at + strlen(at));
        conflict->edits = list && list->kind == RW_VALUE_ARRAY ? read_edits(arena, list) : NULL;
        if (conflict->edits)
            *at = '\0';
    }
}

static void read_values(rw_arena *arena, rw_left_conflict *conflict) {
    static const char lead[] = ": ours is ";
    const char *at = strstr(conflict->text, lead);
    const char *label =
        at ? rw_arena_text(arena, conflict->text, (size_t)(at - conflict->text)) : NULL;
    if (!label)
        return;
    rw_conflict_edit theirs = read_label(arena, label);
    rw_conflict_edit ours = theirs;
    conflict->label = theirs.target ? strchr(label, ' ') + 1 : label;
    conflict->target = theirs.target;
    conflict->key = theirs.key;
    at = read_side(arena, at + strlen(lead), ", theirs is ", &ours);
    if (!at || !read_side(arena, at, ", the base was ", &theirs))
        return;
    conflict->kind = RW_CONFLICT_OF_VALUE;
    if (!conflict->edits)
        conflict->edits = rw_arena_copy(arena, &theirs, sizeof theirs);
}

static void read_text(rw_arena *arena, char *text, rw_left_conflict *conflict) {
    static const char lead[] = ", theirs is ";
    take_edits_off(arena, text, conflict);
    conflict->text = text;
    conflict->kind = RW_CONFLICT_UNREADABLE;
    conflict->label = conflict->key = "node";
    if (rw_ends_with(text, "; it is kept")) {
        conflict->kind = RW_CONFLICT_OF_DELETION;
        conflict->is_deleted_in_ours = rw_has_prefix(text, "deleted in ours,") ||
                                       rw_ends_with(text, "deleted in ours; it is kept");
    } else if (rw_has_prefix(text, "parent: ours is ") && strstr(text, lead)) {
        const char *path = strstr(text, lead) + strlen(lead);
        const char *end = strstr(path, ", which with our moves");
        conflict->kind = RW_CONFLICT_OF_PARENT;
        conflict->label = conflict->key = "parent";
        conflict->their_parent =
            rw_arena_text(arena, path, end ? (size_t)(end - path) : strlen(path));
    } else {
        read_values(arena, conflict);
    }
}

static bool begins_line(const rw_piece *piece, const char *at) {
    const char *start = rw_line_start(piece->text.start, at);
    const rw_piece *above = piece->previous;
    return rw_begins_line(piece->text.start, at) &&
           (start > piece->text.start || !above || above->text.start == above->text.end ||
            above->text.end[-1] == '\n');
}

/* A comment at the top of a file that has no keys of its own is read as part of the first record.
 */
static bool is_of_scene(const rw_document *document, const rw_left_conflict *conflict,
                        rw_arena *arena) {
    rw_fields scene = {document->library, arena, .subject = RW_SUBJECT_SCENE};
    const char *parts[RW_MAX_KEY_PARTS];
    if (conflict->index != 1 || conflict->target || !rw_key_split(arena, conflict->key, parts))
        return false;
    const rw_schema *schema = rw_fields_schema(&scene, parts[0]);
    return schema ? !rw_is_script_schema(&scene, schema) : strcmp(parts[0], "pool") == 0;
}

/* Where records share a line, the comment above one ends the line of what comes before it. */
static void find_subject(const rw_document *document, rw_left_conflict *conflict, rw_arena *arena) {
    rw_piece *piece = conflict->piece;
    bool is_of_next = piece->kind == RW_PIECE_NOTE || !begins_line(piece, conflict->comment.start);
    if (is_of_next && rw_next_record(piece)) {
        conflict->record = rw_next_record(piece);
        conflict->index++;
    } else if (piece->kind == RW_PIECE_RECORD) {
        conflict->record = piece;
    }
    if (!conflict->record || is_of_scene(document, conflict, arena)) {
        conflict->record = NULL;
        conflict->index = 0;
    }
}

rw_left_conflict *rw_conflicts_read(rw_document *document, rw_arena *arena) {
    static const char mark[] = " " RW_CONFLICT_MARK;
    rw_left_conflict *first = NULL;
    rw_left_conflict **end = &first;
    uint32_t index = 0;
    for (rw_piece *piece = &document->head; piece && !arena->failed; piece = piece->next) {
        index += piece->kind == RW_PIECE_RECORD;
        rw_span rest = piece->text;
        if (rest.start == rest.end || !memmem(rest.start, rw_span_length(rest), mark, strlen(mark)))
            continue;
        for (rw_span comment;
             !arena->failed && rw_next_comment(document->syntax, &rest, &comment);) {
            const char *start = comment.start + strlen(rw_comment_mark(document->syntax));
            if (!rw_has_prefix(start, mark))
                continue;
            start = rw_skip(start + strlen(mark), RW_CLASS_BLANK);
            const char *last = comment.end;
            while (last > start && rw_is(last[-1], RW_CLASS_SPACE))
                last--;
            char *text = rw_arena_text(arena, start, (size_t)(last - start));
            rw_left_conflict *conflict = rw_arena_zeroed(arena, sizeof *conflict);
            if (!text || !conflict)
                break;
            *conflict = (rw_left_conflict){.piece = piece, .comment = comment, .index = index};
            read_text(arena, text, conflict);
            find_subject(document, conflict, arena);
            *end = conflict;
            end = &conflict->next;
        }
    }
    return arena->failed ? NULL : first;
}

/* Gives the first conflict of another piece. */
static const rw_left_conflict *copy_without(const rw_left_conflict *conflict, rw_buffer *out) {
    const rw_piece *piece = conflict->piece;
    const char *done = piece->text.start;
    for (; conflict && conflict->piece == piece; conflict = conflict->next) {
        rw_span cut = conflict->comment;
        if (begins_line(piece, cut.start))
            cut.end += rw_line_break(cut.end);
        while (cut.start > done && rw_is(cut.start[-1], RW_CLASS_BLANK))
            cut.start--;
        rw_buffer_add(out, done, (size_t)(cut.start - done));
        done = cut.end < piece->text.end ? cut.end : piece->text.end;
    }
    rw_buffer_add(out, done, (size_t)(piece->text.end - done));
    return conflict;
}

rw_status rw_conflicts_erase(rw_document *document, const rw_left_conflict *conflicts) {
    bool had_head = document->head.text.start < document->head.text.end;
    rw_buffer text = {.allocator = document->arena.allocator};
    bool fine = true;
    while (conflicts && fine) {
        rw_piece *piece = conflicts->piece;
        rw_buffer_clear(&text);
        conflicts = copy_without(conflicts, &text);
        fine = !text.failed && rw_document_set_text(document, piece, rw_buffer_span(&text));
    }
    rw_buffer_free(&text);
    if (!fine)
        return RW_NO_MEMORY;
    return had_head && document->head.text.start == document->head.text.end
               ? rw_document_space_first(document)
               : RW_OK;
}
