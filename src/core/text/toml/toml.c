/* A TOML file, line by line: headers, and the records that they make. */
#include "core/text/toml/toml.h"

#include "core/text/records.h"

/* A `[[list]]` of records. Its last item stays open until the next begins or the file ends, because
 * a header anywhere below may add to it. */
typedef struct stream {
    const rw_value *list;
    rw_arena arena;
    rw_store store;
    rw_record record; /* has no value once it is delivered */
    struct stream *next;
} stream;

typedef struct document {
    rw_scanner *reader;
    rw_store *result_store;
    stream *streams;
    const char *comments; /* the start of this line, or of the comment lines directly above it */

    /* What the last header opened. */
    rw_value *table;
    rw_value *array; /* if `table` is an item of one */
    stream *stream;  /* if `table` is in a record */
} document;

static stream *find_stream(const document *file, const rw_value *list) {
    stream *found = file->streams;
    while (found && found->list != list)
        found = found->next;
    return found;
}

static bool add_stream(document *file, const rw_value *list, const char *key) {
    const rw_allocator *allocator = file->reader->source->allocator;
    stream *added = rw_alloc(allocator, sizeof *added);
    if (!added)
        return rw_fail_memory(file->reader);
    *added = (stream){.list = list,
                      .arena = {.allocator = allocator},
                      .store = {.arena = &added->arena},
                      .record = {.list = key},
                      .next = file->streams};
    file->streams = added;
    return true;
}

static void free_streams(document *file) {
    while (file->streams) {
        stream *freed = file->streams;
        file->streams = freed->next;
        rw_store_forget(&freed->store);
        rw_arena_free(&freed->arena);
        rw_free(file->reader->source->allocator, freed);
    }
}

static bool deliver(document *file, stream *open) {
    rw_record record = open->record;
    open->record = (rw_record){.list = record.list};
    return !record.value || rw_deliver_record(file->reader, &open->store, record);
}

static bool deliver_the_rest(document *file) {
    for (;;) {
        stream *earliest = NULL;
        for (stream *open = file->streams; open; open = open->next) {
            if (open->record.value && (!earliest || open->record.start < earliest->record.start))
                earliest = open;
        }
        if (!earliest)
            return true;
        if (!deliver(file, earliest))
            return false;
    }
}

static rw_value *enter_record(document *file, stream *open) {
    file->stream = open;
    file->reader->store = &open->store;
    return open->record.value;
}

static rw_value *begin_record(document *file, stream *open) {
    if (!deliver(file, open))
        return NULL;
    open->record.start = rw_offset(file->reader, file->comments);
    open->record.value = rw_store_value(&open->store, 0);
    return open->record.value ? enter_record(file, open) : rw_fail_memory(file->reader);
}

/* Headers */

typedef struct header {
    const char *start;
    uint32_t end;
    bool is_array;
    int count;
    rw_text keys[RW_MAX_VALUE_DEPTH];
} header;

static const char *read_header_keys(rw_scanner *reader, const char *at, header *line) {
    line->start = at;
    line->is_array = at[1] == '[';
    line->count = 0;
    at += line->is_array;
    do {
        if (line->count == RW_MAX_VALUE_DEPTH)
            return rw_fail_depth(reader, at);
        at = rw_toml_read_key(reader, rw_skip(at + 1, RW_CLASS_BLANK), &line->keys[line->count++]);
    } while (at && *at == '.');
    if (!at)
        return NULL;
    if (at[0] != ']' || (line->is_array && at[1] != ']')) {
        return rw_toml_fail_after_key(reader, at + (*at == ']'),
                                      line->is_array ? "']]' to close the header"
                                                     : "']' to close the header");
    }
    at += 1 + line->is_array;
    line->end = rw_offset(reader, at);
    return at;
}

static rw_value *define(const rw_scanner *reader, const header *line, rw_value *value,
                        rw_value_kind kind, rw_style style) {
    value->kind = (uint8_t)kind;
    value->style = (uint8_t)style;
    value->key_start = rw_offset(reader, line->start);
    value->start = value->key_start;
    value->end = line->end;
    return value;
}

static rw_value *add_member(rw_scanner *reader, const header *line, rw_value *table, rw_text key,
                            rw_value_kind kind, rw_style style) {
    rw_value *member = rw_store_add_member(reader->store, table, key, 0);
    return member ? define(reader, line, member, kind, style) : rw_fail_memory(reader);
}

static bool is_array_of_tables(const rw_value *value) {
    return value->kind == RW_VALUE_ARRAY && value->style == RW_STYLE_HEADER;
}

/* Follows a part of the header that is not its last. */
static rw_value *pass_through(document *file, const header *line, rw_value *table, rw_text key) {
    rw_scanner *reader = file->reader;
    rw_value *member = rw_store_find(reader->store, table, key);
    if (!member)
        return add_member(reader, line, table, key, RW_VALUE_TABLE, RW_STYLE_IMPLICIT);
    if (member->style == RW_STYLE_PLAIN)
        return rw_toml_fail_closed(reader, line->start, member);
    if (!is_array_of_tables(member))
        return member;
    if (!rw_enter(reader, line->start))
        return NULL;
    return member->last ? member->last : enter_record(file, find_stream(file, member));
}

static rw_value *open_table(rw_scanner *reader, const header *line, rw_value *table, rw_text key) {
    rw_value *member = rw_store_find(reader->store, table, key);
    if (!member)
        return add_member(reader, line, table, key, RW_VALUE_TABLE, RW_STYLE_HEADER);
    if (member->style != RW_STYLE_IMPLICIT)
        return rw_fail_repeated(reader, line->start, member);
    return define(reader, line, member, RW_VALUE_TABLE, RW_STYLE_HEADER);
}

static rw_value *open_array(document *file, const header *line, rw_value *table, rw_text key) {
    rw_scanner *reader = file->reader;
    rw_value *array = rw_store_find(reader->store, table, key);
    if (array)
        return is_array_of_tables(array) ? array : rw_fail_repeated(reader, line->start, array);
    array = add_member(reader, line, table, key, RW_VALUE_ARRAY, RW_STYLE_HEADER);
    const char *record_key = array && table == reader->root ? rw_record_key(reader, array) : NULL;
    return !record_key || add_stream(file, array, record_key) ? array : NULL;
}

static rw_value *open_item(document *file, const header *line, rw_value *table, rw_text key) {
    rw_scanner *reader = file->reader;
    file->array = open_array(file, line, table, key);
    if (!file->array || !rw_enter(reader, line->start))
        return NULL;
    stream *open = find_stream(file, file->array);
    rw_value *item =
        open ? begin_record(file, open) : rw_store_add_item(reader->store, file->array, 0);
    if (!item)
        return open ? NULL : rw_fail_memory(reader);
    return define(reader, line, item, RW_VALUE_TABLE, RW_STYLE_HEADER);
}

static rw_value *follow_header(document *file, const header *line) {
    rw_scanner *reader = file->reader;
    rw_value *table = reader->root;
    for (int i = 0; table && i < line->count; i++) {
        if (!rw_enter(reader, line->start))
            return NULL;
        if (i < line->count - 1)
            table = pass_through(file, line, table, line->keys[i]);
        else if (line->is_array)
            table = open_item(file, line, table, line->keys[i]);
        else
            table = open_table(reader, line, table, line->keys[i]);
    }
    return table;
}

static const char *read_header(document *file, const char *at) {
    rw_scanner *reader = file->reader;
    const stream *previous = file->stream;
    file->stream = NULL;
    file->array = NULL;
    reader->store = file->result_store;
    reader->depth = 0;
    reader->header_depth = 0;

    header line;
    at = read_header_keys(reader, at, &line);
    file->table = at ? follow_header(file, &line) : NULL;
    if (!file->table)
        return NULL;
    reader->header_depth = reader->depth;
    if (file->stream && file->stream != previous && file->table != file->stream->record.value)
        file->stream->record.scattered = true;
    return at;
}

/* Lines */

static inline const char *finish_line(rw_scanner *reader, const char *at) {
    if (*at == '\n')
        return at + 1;
    at = rw_skip(at, RW_CLASS_BLANK);
    if (*at == '#')
        at = rw_toml_skip_comment(reader, at);
    if (!at || at == reader->end)
        return at;
    if (!rw_line_break(at))
        return rw_fail_expected(reader, at, "the end of the line");
    return at + rw_line_break(at);
}

static const char *read_statement(document *file, const char *at) {
    rw_scanner *reader = file->reader;
    at = *at == '[' ? read_header(file, at) : rw_toml_read_pair(reader, at, file->table);
    at = at ? finish_line(reader, at) : NULL;
    if (!at)
        return NULL;
    if (file->array)
        file->array->end = file->table->end;
    if (file->stream && !file->stream->record.scattered)
        file->stream->record.end = rw_offset(reader, at);
    return at;
}

static const char *read_line(document *file, const char *at) {
    at = rw_skip(at, RW_CLASS_BLANK);
    if (*at == '#')
        return finish_line(file->reader, at);
    bool is_empty = rw_line_break(at) || at == file->reader->end;
    file->comments = is_empty ? at + rw_line_break(at) : read_statement(file, at);
    return file->comments;
}

const char *rw_read_toml(rw_scanner *reader) {
    reader->root->kind = RW_VALUE_TABLE;
    document file = {.reader = reader,
                     .result_store = reader->store,
                     .comments = reader->text,
                     .table = reader->root};
    const char *at = reader->text;
    while (at && at < reader->end)
        at = read_line(&file, at);
    if (at && !deliver_the_rest(&file))
        at = NULL;
    reader->store = file.result_store;
    free_streams(&file);
    return at;
}
