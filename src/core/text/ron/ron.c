/* A RON file: attributes, names, structs, tuples, lists and maps. */
#include "core/text/ron/ron.h"

#include "core/base/utf8.h"
#include "core/text/plain_number.h"
#include "core/text/records.h"

/* Keeps the choice between kinds of value a plain jump, which saves no registers. */
#define OUT_OF_LINE __attribute__((noinline))
#define IN_LINE inline __attribute__((always_inline))

static inline const char *read_value(rw_scanner *reader, const char *at, rw_value *value);

/* Gaps */

static size_t rare_space_size(const rw_scanner *reader, const char *at) {
    uint32_t code;
    size_t size = rw_utf8_decode(at, reader->end, &code);
    bool is_space = code == '\v' || code == '\f' || code == 0x85 || code == 0x200E ||
                    code == 0x200F || code == 0x2028 || code == 0x2029;
    return is_space ? size : 0;
}

static const char *skip_rare_gap(rw_scanner *reader, const char *at) {
    for (; rw_is(*at, RW_CLASS_RARE_GAP); at = rw_skip(at, RW_CLASS_SPACE)) {
        if (at[0] == '/' && at[1] == '/') {
            const char *newline = memchr(at, '\n', (size_t)(reader->end - at));
            at = newline ? newline : reader->end;
        } else if (at[0] == '/' && at[1] == '*') {
            const char *end = rw_skip_block_comment(at, reader->end);
            if (!end)
                return rw_fail(reader, at, "the comment opened on line %u is not closed",
                               rw_line_of(reader, at));
            at = end;
        } else if (rare_space_size(reader, at)) {
            at += rare_space_size(reader, at);
        } else {
            break;
        }
    }
    return at;
}

/* Indentation is much of a RON file, so it goes four spaces a step. */
static inline const char *skip_space(const char *at) {
    while (rw_is(*at, RW_CLASS_SPACE)) {
        at++;
        while (memcmp(at, "    ", 4) == 0)
            at += 4;
    }
    return at;
}

/* White space and comments. It passes a NULL on. Most gaps are one space, or nothing. */
static inline const char *skip_gap(rw_scanner *reader, const char *at) {
    if (RW_UNLIKELY(!at))
        return NULL;
    if (*at == ' ')
        at++;
    if (!RW_UNLIKELY(rw_is(*at, RW_CLASS_SPACE | RW_CLASS_RARE_GAP)))
        return at;
    at = skip_space(at);
    return RW_UNLIKELY(rw_is(*at, RW_CLASS_RARE_GAP)) ? skip_rare_gap(reader, at) : at;
}

/* From the end of a member to the next member or the closing bracket. It passes a NULL on. */
static inline const char *skip_separator(rw_scanner *reader, const char *at, const rw_value *member,
                                         char closing) {
    if (RW_UNLIKELY(!at))
        return NULL;
    if (*at != ',' && *at != closing)
        at = skip_gap(reader, at);
    if (!at || *at == closing)
        return at;
    return *at == ',' ? skip_gap(reader, at + 1) : rw_fail_separator(reader, member, at);
}

/* Steps out over the closing bracket. It passes a NULL on. */
static inline const char *leave(rw_scanner *reader, const char *at) {
    reader->depth--;
    return at ? at + 1 : NULL;
}

/* Names */

/* Letters beyond ASCII, and after each the characters of `others`. */
static const char *skip_foreign_name(const rw_scanner *reader, const char *at, rw_class others) {
    while (rw_is_foreign_letter(at, reader->end)) {
        for (at++; rw_utf8_is_continuation(*at);)
            at++;
        at = rw_skip(at, others);
    }
    return at;
}

/* Gives `at` itself where no name begins. */
static inline const char *scan_name(const rw_scanner *reader, const char *at, rw_text *name) {
    const char *start = at;
    const char *end = rw_is_digit(*at) ? at : rw_skip(at, RW_CLASS_WORD);
    if (RW_UNLIKELY(!rw_is_ascii(*end))) {
        end = skip_foreign_name(reader, end, RW_CLASS_WORD);
    } else if (RW_UNLIKELY(at[1] == '#') && at[0] == 'r' &&
               (rw_is(at[2], RW_CLASS_RAW_NAME) || rw_is_foreign_letter(at + 2, reader->end))) {
        start = at + 2;
        end = skip_foreign_name(reader, rw_skip(start, RW_CLASS_RAW_NAME), RW_CLASS_RAW_NAME);
    }
    *name = rw_text_between(start, end);
    return end;
}

static inline bool is_name(rw_text name, const char *word) {
    return name.length == strlen(word) && memcmp(name.bytes, word, strlen(word)) == 0;
}

/* Containers. The reader has entered each, and `at` is at its first member. */

/* Flattened, so that the numbers of a tuple are read without a call. */
__attribute__((flatten)) static const char *read_items(rw_scanner *reader, const char *at,
                                                       rw_value *array, char closing) {
    array->kind = RW_VALUE_ARRAY;
    while (at && *at != closing) {
        rw_value *item = rw_store_add_item(reader->store, array, rw_offset(reader, at));
        if (!item)
            return rw_fail_memory(reader);
        at = skip_separator(reader, read_value(reader, at, item), item, closing);
    }
    return leave(reader, at);
}

/* From the end of a key to its value. */
static inline const char *skip_colon(rw_scanner *reader, const char *at) {
    if (RW_UNLIKELY(*at != ':')) {
        at = skip_gap(reader, at);
        if (!at)
            return NULL;
        if (*at != ':')
            return rw_fail_expected(reader, at, "':' after the key");
    }
    return skip_gap(reader, at + 1);
}

/* `name` is that of the first field, which begins at `entry` and ends at `at`. */
static const char *read_fields(rw_scanner *reader, const char *at, rw_value *table, rw_text name,
                               const char *entry) {
    table->kind = RW_VALUE_TABLE;
    for (;;) {
        at = skip_colon(reader, at);
        if (!at)
            return NULL;
        const rw_value *first = rw_store_find(reader->store, table, name);
        if (first)
            return rw_fail_repeated(reader, entry, first);
        rw_value *field = rw_store_add_member(reader->store, table, name, rw_offset(reader, entry));
        if (!field)
            return rw_fail_memory(reader);
        rw_expect_records(reader, table, field);
        entry = skip_separator(reader, read_value(reader, at, field), field, ')');
        if (!entry || *entry == ')')
            return leave(reader, entry);
        at = scan_name(reader, entry, &name);
        if (at == entry)
            return rw_fail_expected(reader, at, "a field's name or ')'");
    }
}

/* Enters the bracket at `at`, and gives the first thing inside. */
static inline const char *enter(rw_scanner *reader, const char *at) {
    return rw_enter(reader, at) ? skip_gap(reader, at + 1) : NULL;
}

OUT_OF_LINE static const char *read_parentheses(rw_scanner *reader, const char *at,
                                                rw_value *value) {
    value->style = RW_STYLE_PARENTHESES;
    at = enter(reader, at);
    if (!at)
        return NULL;
    if (*at == ')') {
        value->kind = value->tag ? RW_VALUE_TABLE : RW_VALUE_NULL;
        return leave(reader, at);
    }
    if (!rw_may_be_number(*at)) {
        rw_text name;
        const char *name_end = scan_name(reader, at, &name);
        const char *next = skip_gap(reader, name_end);
        if (!next)
            return NULL;
        if (*next == ':' && name_end > at)
            return read_fields(reader, next, value, name, at);
    }
    return read_items(reader, at, value, ')');
}

OUT_OF_LINE static const char *read_list(rw_scanner *reader, const char *at, rw_value *list) {
    list->kind = RW_VALUE_ARRAY;
    if (RW_UNLIKELY(list == reader->record_list))
        return rw_read_records(reader, at, (rw_list_grammar){skip_gap, read_value});
    at = enter(reader, at);
    return at ? read_items(reader, at, list, ']') : NULL;
}

/* Maps */

/* Equal numbers get equal text, however they were spelled. */
static bool spell_number_key(rw_scanner *reader, const rw_value *number, rw_text *key) {
    char text[RW_NUMBER_SIZE];
    size_t length = number->kind == RW_VALUE_INT ? rw_format_integer(number->integer, text)
                                                 : rw_ron_format_float(number->number, text);
    key->bytes = rw_arena_text(reader->store->arena, text, length);
    key->length = (uint32_t)length;
    key->kept = true;
    return key->bytes || rw_fail_memory(reader);
}

static const char *read_map_key(rw_scanner *reader, const char *at, rw_text *key) {
    rw_value value = {0};
    bool was_within = reader->within_map_key;
    reader->within_map_key = true;
    const char *end = read_value(reader, at, &value);
    reader->within_map_key = was_within;
    if (!end)
        return NULL;
    if (value.kind == RW_VALUE_STRING) {
        *key = (rw_text){.bytes = value.text, .length = value.count, .kept = true};
        return end;
    }
    *key = rw_text_between(reader->text + value.start, reader->text + value.end);
    key->kind = value.kind;
    bool is_number = value.kind == RW_VALUE_INT || value.kind == RW_VALUE_FLOAT;
    return !is_number || spell_number_key(reader, &value, key) ? end : NULL;
}

/* Empties the member for a later value of the same key. */
RW_COLD static rw_value *reuse_member(rw_scanner *reader, rw_value *member, const char *entry) {
    rw_source_report(reader->source, RW_WARNING, rw_offset(reader, entry),
                     "the key '%.*s' is repeated, and replaces the value on line %u",
                     rw_shown_length(member->key, member->key + member->key_length), member->key,
                     rw_line_of(reader, reader->text + member->key_start));
    *member = (rw_value){.key = member->key,
                         .key_length = member->key_length,
                         .key_kind = member->key_kind,
                         .key_start = rw_offset(reader, entry),
                         .next = member->next};
    return member;
}

static rw_value *add_map_member(rw_scanner *reader, rw_value *map, rw_text key, const char *entry) {
    /* Of a key only the text is kept, so keys within it need not be copied again at each level. */
    if (reader->within_map_key)
        return rw_store_add_item(reader->store, map, rw_offset(reader, entry));
    rw_value *member = rw_store_find(reader->store, map, key);
    if (!member)
        member = rw_store_add_member(reader->store, map, key, rw_offset(reader, entry));
    else if (map == reader->root && rw_record_key(reader, member))
        return rw_fail_repeated(reader, entry, member); /* its records cannot be taken back */
    else
        member = reuse_member(reader, member, entry);
    if (member)
        rw_expect_records(reader, map, member);
    return member;
}

OUT_OF_LINE static const char *read_map(rw_scanner *reader, const char *at, rw_value *map) {
    map->kind = RW_VALUE_TABLE;
    map->style = RW_STYLE_MAP;
    at = enter(reader, at);
    if (!at)
        return NULL;
    while (at && *at != '}') {
        const char *entry = at;
        rw_text key;
        at = read_map_key(reader, at, &key);
        at = at ? skip_colon(reader, at) : NULL;
        if (!at)
            return NULL;
        rw_value *member = add_map_member(reader, map, key, entry);
        if (!member)
            return reader->status == RW_OK ? rw_fail_memory(reader) : NULL;
        at = skip_separator(reader, read_value(reader, at, member), member, '}');
    }
    return leave(reader, at);
}

/* Values */

static const char *read_some(rw_scanner *reader, const char *at, rw_value *value) {
    at = skip_gap(reader, at);
    if (at && *at != '(')
        return rw_fail_expected(reader, at, "'(' after Some");
    at = at ? enter(reader, at) : NULL;
    if (!at)
        return NULL;
    at = skip_separator(reader, read_value(reader, at, value), value, ')');
    if (at && *at != ')')
        return rw_fail_expected(reader, at, "')' after the one value of Some");
    value->style |= RW_STYLE_SOME;
    return leave(reader, at);
}

/* A bare name, or the name of a struct or a tuple. */
static IN_LINE const char *read_after_name(rw_scanner *reader, const char *end, rw_text name,
                                           rw_value *value) {
    const char *next = *end == '(' ? end : skip_gap(reader, end);
    if (!next)
        return NULL;
    if (*next != '(') {
        value->style = RW_STYLE_IDENTIFIER;
        return rw_set_string(reader, value, name, end);
    }
    value->tag = rw_store_text(reader->store, name);
    return value->tag ? read_parentheses(reader, next, value) : rw_fail_memory(reader);
}

/* Lets through `'c'`, `r"`, `r#`, `b"`, `b'` and `br`, but not the likes of `red` and `blue`. */
static inline bool may_be_quoted(const char *at) {
    return *at == '\'' || ((*at == 'b' || *at == 'r') && (at[1] <= '\'' || at[1] == 'r'));
}

OUT_OF_LINE static const char *read_named(rw_scanner *reader, const char *at, rw_value *value) {
    if (RW_UNLIKELY(may_be_quoted(at)) && rw_ron_is_quoted(at))
        return rw_ron_read_quoted(reader, at, value);
    rw_text name;
    const char *end = scan_name(reader, at, &name);
    if (end == at) {
        bool is_number = rw_is(*at, RW_CLASS_RAW_NAME);
        return is_number ? rw_ron_read_number(reader, at, value)
                         : rw_fail_expected(reader, at, "a value");
    }
    if (name.bytes != at)
        return read_after_name(reader, end, name, value);
    if (is_name(name, "Some"))
        return read_some(reader, end, value);
    if (is_name(name, "None"))
        return end;
    if (is_name(name, "true") || is_name(name, "false")) {
        value->kind = RW_VALUE_BOOL;
        value->boolean = *at == 't';
        return end;
    }
    if ((*at == 'i' || *at == 'N') && name.length % 3 == 0 && rw_ron_is_keyword(at, name.length))
        return rw_ron_read_number(reader, at, value);
    return read_after_name(reader, end, name, value);
}

OUT_OF_LINE static const char *read_string(rw_scanner *reader, const char *at, rw_value *value) {
    const char *closing = rw_skip(at + 1, RW_CLASS_QUOTED);
    if (*closing != '"')
        return rw_ron_read_quoted(reader, at, value);
    return rw_set_string(reader, value, rw_text_between(at + 1, closing), closing + 1);
}

OUT_OF_LINE static const char *read_other_value(rw_scanner *reader, const char *at,
                                                rw_value *value) {
    if (*at == '(')
        return read_parentheses(reader, at, value);
    if (*at == '"')
        return read_string(reader, at, value);
    if (*at == '[')
        return read_list(reader, at, value);
    if (*at == '{')
        return read_map(reader, at, value);
    return read_named(reader, at, value);
}

static inline const char *read_value(rw_scanner *reader, const char *at, rw_value *value) {
    value->start = rw_offset(reader, at);
    const char *end = rw_may_be_number(*at) ? rw_read_plain_number(at, value) : NULL;
    if (!end)
        end = read_other_value(reader, at, value);
    if (end && !(value->style & RW_STYLE_SOME))
        value->end = rw_offset(reader, end);
    return end;
}

/* The file */

static const char *expect(rw_scanner *reader, const char *at, char wanted, const char *expected) {
    if (!at)
        return NULL;
    return *at == wanted ? skip_gap(reader, at + 1) : rw_fail_expected(reader, at, expected);
}

/* `#![enable(...)]` or `#![type = "..."]`. They speak of Rust's types, so none changes a value. */
static const char *skip_attribute(rw_scanner *reader, const char *at) {
    at = expect(reader, skip_gap(reader, at + 1), '!', "'![' after '#'; a comment begins with //");
    at = expect(reader, at, '[', "'[' after '#!'");
    if (!at)
        return NULL;
    rw_text name;
    const char *next = skip_gap(reader, scan_name(reader, at, &name));
    if (!next)
        return NULL;
    if (is_name(name, "type") || is_name(name, "schema"))
        next = expect(reader, next, '=', "'=' in the attribute");
    else if (!is_name(name, "enable") || *next != '(')
        return rw_fail_expected(reader, at, "'enable(...)', 'type' or 'schema' in the attribute");
    rw_value ignored = {0};
    at = next ? skip_gap(reader, read_value(reader, next, &ignored)) : NULL;
    return expect(reader, at, ']', "']' to close the attribute");
}

const char *rw_read_ron(rw_scanner *reader) {
    const char *at = skip_gap(reader, reader->text);
    while (at && *at == '#')
        at = skip_attribute(reader, at);
    if (!at)
        return NULL;
    reader->root->key_start = rw_offset(reader, at);
    reader->record_list = reader->options ? reader->root : NULL;
    at = skip_gap(reader, read_value(reader, at, reader->root));
    if (at && at != reader->end)
        return rw_fail_expected(reader, at, "the end of the file");
    return at;
}
