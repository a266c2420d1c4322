#include "core/ecs/convert.h"

#include "core/base/number.h"
#include "core/base/path.h"
#include "core/base/spelling.h"

#include <math.h>
#include <stdio.h>

/* What a message is about. The text is put together only when there is something to say. */
typedef struct topic {
    const char *key, *property;
} topic;

static rw_status refuse_list(const rw_reader *reader, const rw_value *at, topic about,
                             const char *format, va_list values) RW_PRINTF(4, 0);
static rw_status refuse(const rw_reader *reader, const rw_value *at, topic about,
                        const char *format, ...) RW_PRINTF(4, 5);

static rw_status refuse_list(const rw_reader *reader, const rw_value *at, topic about,
                             const char *format, va_list values) {
    char message[2 * RW_PROBLEM_SIZE];
    int length = snprintf(message, RW_PROBLEM_SIZE, "%.200s%s%.200s: ", about.key,
                          about.property ? "." : "", about.property ? about.property : "");
    vsnprintf(message + length, sizeof message - (size_t)length, format, values);
    reader->complain(reader->user, RW_ERROR, at, false, message);
    return RW_INVALID;
}

static rw_status refuse(const rw_reader *reader, const rw_value *at, topic about,
                        const char *format, ...) {
    va_list values;
    va_start(values, format);
    rw_status status = refuse_list(reader, at, about, format, values);
    va_end(values);
    return status;
}

rw_status rw_reader_refuse(const rw_reader *reader, const rw_value *at, const char *subject,
                           const char *format, ...) {
    va_list values;
    va_start(values, format);
    rw_status status = refuse_list(reader, at, (topic){subject, NULL}, format, values);
    va_end(values);
    return status;
}

static rw_status refuse_kind(const rw_reader *reader, const rw_value *value, topic about,
                             const char *wanted) {
    if (value->kind == RW_VALUE_STRING)
        return refuse(reader, value, about, "expected %s, not the text '%.60s'", wanted,
                      value->text);
    return refuse(reader, value, about, "expected %s, not %s", wanted, rw_value_kind_text(value));
}

static rw_status read_number(const rw_reader *reader, const rw_value *value, topic about,
                             double *number) {
    if (!rw_value_number(value, number))
        return refuse_kind(reader, value, about, "a number");
    if (isfinite(*number))
        return RW_OK;
    return refuse(reader, value, about, "must be a finite number, not %s",
                  isnan(*number) ? "nan" : "an infinity");
}

static rw_status refuse_count(const rw_reader *reader, const rw_value *value, topic about,
                              size_t least, size_t most) {
    char wanted[48];
    if (least == most)
        snprintf(wanted, sizeof wanted, "%zu numbers", most);
    else
        snprintf(wanted, sizeof wanted, "%zu or %zu numbers", least, most);
    if (value->kind != RW_VALUE_ARRAY)
        return refuse_kind(reader, value, about, wanted);
    return refuse(reader, value, about, "expected %s, not %u%s", wanted, value->count,
                  value->count > most ? "; a decimal takes a point, not a comma" : "");
}

static rw_status read_named_numbers(const rw_reader *reader, const rw_value *table, topic about,
                                    const char *letters, double *numbers, size_t most) {
    for (const rw_value *member = table->first; member; member = member->next) {
        const char *letter = member->key[0] ? memchr(letters, member->key[0], most) : NULL;
        if (!letter || member->key[1])
            return refuse(reader, member, about, "'%.60s' is not one of its parts", member->key);
        rw_status status = read_number(reader, member, about, &numbers[letter - letters]);
        if (status != RW_OK)
            return status;
    }
    return RW_OK;
}

static rw_status read_numbers(const rw_reader *reader, const rw_value *value, topic about,
                              const char *letters, double *numbers, size_t least, size_t most) {
    if (value->kind == RW_VALUE_TABLE && value->first)
        return read_named_numbers(reader, value, about, letters, numbers, most);
    if (value->kind != RW_VALUE_ARRAY || value->count < least || value->count > most)
        return refuse_count(reader, value, about, least, most);
    for (const rw_value *member = value->first; member && most-- > 0; member = member->next) {
        rw_status status = read_number(reader, member, about, numbers++);
        if (status != RW_OK)
            return status;
    }
    return RW_OK;
}

rw_status rw_read_numbers(const rw_reader *reader, const rw_value *value, const char *subject,
                          double *numbers, size_t least, size_t most) {
    return read_numbers(reader, value, (topic){subject, NULL}, "xyzw", numbers, least, most);
}

static rw_status read_text(const rw_reader *reader, const rw_value *value, topic about,
                           const char **text) {
    if (value->kind == RW_VALUE_INT) {
        char *digits = rw_arena_alloc(reader->scratch, RW_NUMBER_SIZE);
        if (!digits)
            return RW_NO_MEMORY;
        rw_format_integer(value->integer, digits);
        *text = digits;
        return RW_OK;
    }
    if (value->kind != RW_VALUE_STRING)
        return refuse_kind(reader, value, about, "a string");
    if (memchr(value->text, '\0', value->count))
        return refuse(reader, value, about, "a string cannot hold the character U+0000");
    *text = value->text;
    return RW_OK;
}

rw_status rw_read_text(const rw_reader *reader, const rw_value *value, const char *subject,
                       const char **text) {
    return read_text(reader, value, (topic){subject, NULL}, text);
}

static rw_status read_asset(const rw_reader *reader, const rw_value *value, topic about,
                            const char **path) {
    *path = "";
    if (value->kind == RW_VALUE_NULL)
        return RW_OK;
    rw_status status = read_text(reader, value, about, path);
    if (status != RW_OK)
        return status;
    /* "scripts\new.lua" is valid TOML, and holds a line break. */
    if (strpbrk(*path, "\b\f\n\r\t"))
        return refuse(reader, value, about,
                      "the path holds a control character; write / in the place of a backslash");
    char clean[RW_PATH_SIZE];
    status = rw_path_clean(*path, clean);
    if (status == RW_LIMIT)
        return refuse(reader, value, about, "the path is too long");
    if (status != RW_OK)
        return refuse(reader, value, about,
                      "'%.200s' leaves the project; a path starts at the project's root", *path);
    *path = rw_arena_string(reader->scratch, clean);
    if (!*path)
        return RW_NO_MEMORY;
    if (reader->note_asset && **path)
        reader->note_asset(reader->user, value, *path, about.key, about.property);
    return RW_OK;
}

rw_status rw_read_asset(const rw_reader *reader, const rw_value *value, const char *subject,
                        const char **path) {
    return read_asset(reader, value, (topic){subject, NULL}, path);
}

static rw_status read_bool(const rw_reader *reader, const rw_value *value, topic about,
                           bool *boolean) {
    if (value->kind != RW_VALUE_BOOL)
        return refuse_kind(reader, value, about, "true or false");
    *boolean = value->boolean;
    return RW_OK;
}

rw_status rw_read_bool(const rw_reader *reader, const rw_value *value, const char *subject,
                       bool *boolean) {
    return read_bool(reader, value, (topic){subject, NULL}, boolean);
}

static rw_status read_integer(const rw_reader *reader, const rw_value *value, topic about,
                              int64_t *integer) {
    if (value->kind == RW_VALUE_INT) {
        *integer = value->integer;
        return RW_OK;
    }
    double number = 0;
    rw_status status = read_number(reader, value, about, &number);
    if (status != RW_OK)
        return status;
    if (number != floor(number) || fabs(number) >= 0x1p63)
        return refuse(reader, value, about, "expected a whole number of at most 18 digits");
    *integer = (int64_t)number;
    return RW_OK;
}

static rw_status read_option(const rw_reader *reader, const rw_value *value, topic about,
                             const rw_property *property, const char *const *aliases,
                             int32_t *option) {
    const char *name = value->kind == RW_VALUE_STRING ? value->text : value->tag;
    if (!name)
        return refuse_kind(reader, value, about, "the name of an option");
    for (int32_t i = 0; property->options[i]; i++) {
        if (rw_same_name(name, property->options[i]) ||
            (aliases && aliases[i] && rw_same_name(name, aliases[i]))) {
            *option = i;
            return RW_OK;
        }
    }
    rw_speller speller = {.typed = name};
    char options[RW_PROBLEM_SIZE] = "";
    for (size_t i = 0; property->options[i]; i++) {
        size_t length = strlen(options);
        snprintf(options + length, sizeof options - length, "%s%s", i ? ", " : "",
                 property->options[i]);
        rw_speller_offer(&speller, property->options[i]);
    }
    return refuse(reader, value, about, "'%.60s' is not one of %s%s", name, options,
                  rw_speller_hint(&speller));
}

static bool parse_hex_color(const char *text, double channels[4]) {
    static const char digits[] = "0123456789abcdef";
    size_t length = strlen(text);
    if (text[0] != '#' || (length != 7 && length != 9) ||
        strspn(text + 1, "0123456789abcdefABCDEF") != length - 1)
        return false;
    for (size_t i = 0; i < length / 2; i++) {
        ptrdiff_t high = strchr(digits, text[1 + 2 * i] | 0x20) - digits;
        ptrdiff_t low = strchr(digits, text[2 + 2 * i] | 0x20) - digits;
        channels[i] = (double)(high * 16 + low) / 255;
    }
    return true;
}

static rw_status read_color(const rw_reader *reader, const rw_value *value, topic about,
                            rw_color *color) {
    double channels[4] = {0, 0, 0, 1};
    if (value->kind == RW_VALUE_STRING) {
        if (!parse_hex_color(value->text, channels))
            return refuse_kind(reader, value, about, "a colour such as \"#ff8800\" or [1, 0.5, 0]");
    } else {
        const char *letters = rw_value_get(value, "x") ? "xyzw" : "rgba";
        rw_status status = read_numbers(reader, value, about, letters, channels, 3, 4);
        if (status != RW_OK)
            return status;
    }
    for (size_t i = 0; i < 4; i++) {
        if (channels[i] < 0 || channels[i] > 1)
            return refuse(reader, value, about, "the numbers of a colour run from 0 to 1");
    }
    *color =
        (rw_color){(float)channels[0], (float)channels[1], (float)channels[2], (float)channels[3]};
    return RW_OK;
}

/* One number stands for all, and a vec3 may leave out z. */
static rw_status read_vector(const rw_reader *reader, const rw_value *value, topic about,
                             double *numbers, size_t count) {
    if (value->kind != RW_VALUE_INT && value->kind != RW_VALUE_FLOAT)
        return read_numbers(reader, value, about, "xyzw", numbers, count == 3 ? 2 : count, count);
    rw_status status = read_number(reader, value, about, &numbers[0]);
    for (size_t i = 1; i < count; i++)
        numbers[i] = numbers[0];
    return status;
}

static rw_status read_node(const rw_reader *reader, const rw_value *value, topic about,
                           rw_node *node) {
    *node = value->kind == RW_VALUE_NODE ? value->node : (rw_node){0};
    bool is_empty = value->kind == RW_VALUE_STRING && value->text[0] == '\0';
    if (value->kind == RW_VALUE_NODE || value->kind == RW_VALUE_NULL || is_empty)
        return RW_OK;
    if (value->kind != RW_VALUE_STRING && value->kind != RW_VALUE_INT)
        return refuse_kind(reader, value, about, "a node");
    return reader->find_node(reader->user, value, node);
}

static rw_status read_unchecked(const rw_reader *reader, const rw_value *value, topic about,
                                const rw_property *property, const char *const *aliases,
                                void *item) {
    switch (property->type) {
    case RW_TYPE_FLOAT:
        return read_number(reader, value, about, item);
    case RW_TYPE_INT:
        return read_integer(reader, value, about, item);
    case RW_TYPE_BOOL:
        return read_bool(reader, value, about, item);
    case RW_TYPE_STRING:
        return read_text(reader, value, about, item);
    case RW_TYPE_ENUM:
        return read_option(reader, value, about, property, aliases, item);
    case RW_TYPE_COLOR:
        return read_color(reader, value, about, item);
    case RW_TYPE_ASSET:
        return read_asset(reader, value, about, item);
    case RW_TYPE_NODE:
        return read_node(reader, value, about, item);
    default:
        return read_vector(reader, value, about, item, rw_type_doubles(property->type));
    }
}

static rw_status read_item(const rw_reader *reader, const rw_value *value, topic about,
                           const rw_property *property, const char *const *aliases, void *item) {
    rw_status status = read_unchecked(reader, value, about, property, aliases, item);
    char problem[RW_PROBLEM_SIZE];
    if (status == RW_OK && !rw_property_allows(property, item, problem))
        return refuse(reader, value, about, "%s", problem);
    return status;
}

static rw_status read_list(const rw_reader *reader, const rw_value *value, topic about,
                           const rw_property *property, const char *const *aliases, rw_list *list) {
    /* One switch serves as a list of one, as in `lock_rotation = true`. */
    if (property->type == RW_TYPE_BOOL && value->kind == RW_VALUE_BOOL) {
        *list = (rw_list){&value->boolean, 1};
        return RW_OK;
    }
    /* In Lua an empty table is an empty list. */
    if (value->kind != RW_VALUE_ARRAY && !(value->kind == RW_VALUE_TABLE && !value->first))
        return refuse_kind(reader, value, about, "a list");
    size_t size = rw_type_size(property->type);
    char *items = rw_arena_zeroed(reader->scratch, value->count * size);
    if (!items)
        return RW_NO_MEMORY;
    *list = (rw_list){items, value->count};
    const rw_value *member = value->first;
    for (size_t i = 0; member && i < list->count; i++, member = member->next) {
        rw_status status = read_item(reader, member, about, property, aliases, items + i * size);
        if (status != RW_OK)
            return status;
    }
    return RW_OK;
}

rw_status rw_read_property(const rw_reader *reader, const char *key, const rw_property *property,
                           const char *const *aliases, const rw_value *value, void *data) {
    topic about = {key, property->name};
    bool is_list = property->flags & RW_PROPERTY_LIST;
    size_t size = rw_property_size(property);
    char *field = (char *)data + property->offset;
    union {
        rw_vec4 largest;
        rw_list list;
    } read;
    memcpy(&read, field, size);
    rw_status status = is_list ? read_list(reader, value, about, property, aliases, &read.list)
                               : read_item(reader, value, about, property, aliases, &read);
    if (status != RW_OK)
        return status;
    if (is_list || rw_type_is_text(property->type)) {
        rw_property alone = {.type = property->type, .flags = property->flags};
        if (!rw_property_own(rw_world_ecs(reader->world), &alone, &read))
            return RW_NO_MEMORY;
        rw_property_release(rw_world_ecs(reader->world), property, data);
    }
    rw_property_mark(property, data, true);
    memcpy(field, &read, size);
    return RW_OK;
}

static rw_status read_members(const rw_reader *reader, const rw_schema *schema,
                              const rw_value *table, void *data, bool *enabled);

/* TOML has no nil, so there a number that cannot be negative takes -1. */
static bool means_unset(const rw_property *property, const rw_value *value) {
    double number;
    bool is_unsigned = (property->type == RW_TYPE_FLOAT || property->type == RW_TYPE_INT) &&
                       (property->flags & RW_PROPERTY_MIN) && property->min == 0;
    return property->given_offset &&
           (value->kind == RW_VALUE_NULL ||
            (is_unsigned && rw_value_number(value, &number) && number >= -1 && number < 0));
}

/* In `source: Capsule(r: 0.4)` the tag is the option, and the members are more properties. */
static rw_status read_member(const rw_reader *reader, const rw_schema *schema,
                             const rw_property *property, const rw_value *value, void *data,
                             bool *enabled) {
    if (means_unset(property, value)) {
        rw_property_unset(rw_world_ecs(reader->world), schema, property, data);
        return RW_OK;
    }
    const char *const *aliases = schema->option_aliases[property - schema->def.properties];
    rw_status status = rw_read_property(reader, schema->def.key, property, aliases, value, data);
    if (status != RW_OK || property->type != RW_TYPE_ENUM || !value->tag)
        return status;
    if (value->kind == RW_VALUE_TABLE)
        return read_members(reader, schema, value, data, enabled);
    return refuse(reader, value, (topic){schema->def.key, property->name},
                  "the values in %.60s(...) need names, as in %.60s(radius: 1)", value->tag,
                  value->tag);
}

static void warn_of_unknown(const rw_reader *reader, const rw_schema *schema,
                            const rw_value *member) {
    rw_speller speller = {.typed = member->key};
    rw_speller_offer(&speller, "enabled");
    for (size_t i = 0; i < schema->def.property_count; i++)
        rw_speller_offer(&speller, schema->def.properties[i].name);
    char message[RW_PROBLEM_SIZE];
    snprintf(message, sizeof message, "%s has no property '%.100s'%s", schema->def.key, member->key,
             rw_speller_hint(&speller));
    reader->complain(reader->user, RW_WARNING, member, true, message);
}

/* Unsets the property if it has that value. */
static rw_status unset_if_same(const rw_reader *reader, const rw_schema *schema,
                               const rw_property *property, const rw_value *value, void *data) {
    rw_component_room other;
    memcpy(&other, data, schema->def.size);
    rw_property_retain(property, &other);
    rw_status status = rw_read_property(reader, schema->def.key, property, NULL, value, &other);
    if (status == RW_OK && rw_property_is_same(property, data, &other))
        rw_property_unset(rw_world_ecs(reader->world), schema, property, data);
    rw_property_release(rw_world_ecs(reader->world), property, &other);
    return status;
}

/* A list of names; or the table of a copy, which has the values that were in effect. So a copy that
 * is written back gives only what was given before, and what has been changed in it. */
static rw_status read_unset(const rw_reader *reader, const rw_schema *schema, const rw_value *unset,
                            void *data) {
    topic about = {schema->def.key, "unset"};
    if (!rw_value_has_members(unset))
        return refuse_kind(reader, unset, about, "a list of its properties");
    bool is_list = unset->kind == RW_VALUE_ARRAY;
    rw_status status = RW_OK;
    for (const rw_value *member = unset->first; member && status == RW_OK; member = member->next) {
        const char *name = member->key;
        if (is_list && (status = read_text(reader, member, about, &name)) != RW_OK)
            break;
        const rw_property *property = rw_schema_property(schema, name);
        if (!property)
            status = refuse(reader, member, about, "there is no property '%.100s'", name);
        else if (is_list)
            rw_property_unset(rw_world_ecs(reader->world), schema, property, data);
        else
            status = unset_if_same(reader, schema, property, member, data);
    }
    return status;
}

static rw_status read_members(const rw_reader *reader, const rw_schema *schema,
                              const rw_value *table, void *data, bool *enabled) {
    rw_status result = RW_OK;
    const rw_value *unset = NULL;
    for (const rw_value *member = table->first; member; member = member->next) {
        const rw_property *property = rw_schema_property(schema, member->key);
        rw_status status = RW_OK;
        if (property)
            status = read_member(reader, schema, property, member, data, enabled);
        else if (rw_same_name(member->key, "enabled"))
            status = read_bool(reader, member, (topic){schema->def.key, "enabled"}, enabled);
        else if (rw_schema_is_unset_key(schema, member->key))
            unset = member;
        else
            warn_of_unknown(reader, schema, member);
        if (status == RW_NO_MEMORY)
            return status;
        if (status != RW_OK)
            result = status;
    }
    return unset && result == RW_OK ? read_unset(reader, schema, unset, data) : result;
}

static bool is_name_of(const rw_reader *reader, const rw_schema *schema, const char *name) {
    return rw_ecs_schema(rw_world_ecs(reader->world),
                         rw_component_find(rw_ecs_world(rw_world_ecs(reader->world)), name)) ==
           schema;
}

rw_status rw_read_component(const rw_reader *reader, const rw_schema *schema, const rw_value *value,
                            void *data, bool *enabled) {
    const rw_property *shorthand = schema->shorthand;
    if (value->kind == RW_VALUE_NULL)
        return RW_OK;
    bool takes_bool = shorthand && shorthand->type == RW_TYPE_BOOL;
    if (value->kind == RW_VALUE_BOOL && !takes_bool) {
        *enabled = value->boolean;
        return RW_OK;
    }
    /* `shape: Ball(radius: 1)` is a shorthand with a payload; `Shape(radius: 1)` is not. */
    bool names_option = value->tag && shorthand && shorthand->type == RW_TYPE_ENUM &&
                        !is_name_of(reader, schema, value->tag);
    if (value->kind == RW_VALUE_TABLE && !names_option)
        return read_members(reader, schema, value, data, enabled);
    if (!shorthand)
        return refuse_kind(reader, value, (topic){schema->def.key, NULL}, "a table of properties");
    return read_member(reader, schema, shorthand, value, data, enabled);
}
