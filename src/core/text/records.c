#include "core/text/records.h"

const char *rw_record_key(const rw_scanner *reader, const rw_value *member) {
    if (!reader->options || !reader->options->record_lists || member->key_kind)
        return NULL;
    for (const char *const *key = reader->options->record_lists; *key; key++) {
        if (strlen(*key) == member->key_length && strcmp(*key, member->key) == 0)
            return *key;
    }
    return NULL;
}

bool rw_deliver_record(rw_scanner *reader, rw_store *store, rw_record record) {
    record.root = reader->root;
    record.arena = store->arena;
    reader->status = reader->options->on_record(reader->options->user, &record);
    rw_store_forget(store);
    rw_arena_reset(store->arena);
    return reader->status == RW_OK;
}

/* The next three look at gaps that the grammar has accepted, so they serve both syntaxes. */

static bool is_comment(const char *at) {
    return *at == '#' || *at == '/';
}

static const char *skip_comment(const char *at, const char *gap_end) {
    if (at[0] == '/' && at[1] == '*')
        return rw_skip_block_comment(at, gap_end);
    const char *newline = memchr(at, '\n', (size_t)(gap_end - at));
    return newline ? newline : gap_end;
}

/* The start of the line on which the gap ends, or of the comment lines directly above that.
 * NULL if the line began before the gap. */
static const char *first_whole_line(const char *at, const char *gap_end) {
    const char *first = at[-1] == '\n' ? at : NULL;
    bool has_comment = false;
    while (gap_end > at && gap_end[-1] == ' ')
        gap_end--;
    while (at < gap_end) {
        if (is_comment(at)) {
            at = skip_comment(at, gap_end);
            has_comment = true;
        } else if (*at++ == '\n') {
            if (!first || !has_comment)
                first = at;
            has_comment = false;
        }
    }
    return first;
}

/* Just after the gap's first line break outside a comment; NULL if it has none. */
static const char *end_of_line(const char *at, const char *gap_end) {
    while (at < gap_end) {
        if (is_comment(at))
            at = skip_comment(at, gap_end);
        else if (*at++ == '\n')
            return at;
    }
    return NULL;
}

/* Reads the item at `at` and the gap after it. `*unclaimed` is the end of the record before. */
static const char *read_record(rw_scanner *reader, const char *at, rw_list_grammar grammar,
                               const char **unclaimed) {
    const char *start = at;
    rw_value *value = rw_store_value(reader->store, rw_offset(reader, at));
    if (!value)
        return rw_fail_memory(reader);
    const char *end = grammar.read_value(reader, at, value);
    at = end ? grammar.skip_gap(reader, end) : NULL;
    if (at && *at == ',') {
        end = at + 1;
        at = grammar.skip_gap(reader, end);
    } else if (at && *at != ']') {
        return rw_fail_separator(reader, value, at);
    }
    if (!at)
        return NULL;

    const char *lines_start = first_whole_line(*unclaimed, start);
    const char *lines_end = end_of_line(end, at);
    bool has_own_lines = lines_start && lines_end;
    *unclaimed = has_own_lines ? lines_end : end;
    rw_record record = {.list = reader->record_key,
                        .value = value,
                        .start = rw_offset(reader, has_own_lines ? lines_start : start),
                        .end = rw_offset(reader, *unclaimed)};
    return rw_deliver_record(reader, reader->store, record) ? at : NULL;
}

const char *rw_read_records(rw_scanner *reader, const char *at, rw_list_grammar grammar) {
    if (!rw_enter(reader, at))
        return NULL;
    rw_store *result_store = reader->store;
    rw_arena arena = {.allocator = reader->source->allocator};
    rw_store store = {.arena = &arena};
    reader->store = &store;

    const char *unclaimed = at + 1;
    at = grammar.skip_gap(reader, unclaimed);
    while (at && *at != ']')
        at = read_record(reader, at, grammar, &unclaimed);

    reader->store = result_store;
    rw_store_forget(&store);
    rw_arena_free(&arena);
    reader->depth--;
    return at ? at + 1 : NULL;
}
