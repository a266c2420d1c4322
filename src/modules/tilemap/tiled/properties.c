/* Custom properties, as the tables that scripts get. */
#include "core/base/spelling.h"
#include "modules/tilemap/tiled/reading.h"
#include "rowan/extend/value.h"

#include <float.h>
#include <string.h>

enum {
    MOST_PROPERTIES = 1024, /* of one thing */
    DEEPEST_PROPERTY = 64,
};

static rw_value *read_color(rw_reading *reading, const rw_element *property) {
    rw_color color = rw_read_color(reading, property, "value");
    return rw_value_new_numbers(reading->job->arena, "color",
                                (double[]){color.r, color.g, color.b, color.a}, 4);
}

static bool is_used_as(const rw_element *type, const char *use) {
    for (const rw_element *each = type->first; each; each = each->next) {
        if (rw_element_is(each, "useAs") && rw_read_is(each, "value", use))
            return true;
    }
    return !rw_element_child(type, "useAs");
}

static const rw_element *find_class(const rw_reading *reading, const char *name, const char *use) {
    const rw_element *type = reading->project && name && *name ? reading->project->first : NULL;
    for (; type; type = type->next) {
        if (rw_element_is(type, "propertytype") && rw_read_is(type, "name", name) &&
            rw_read_is(type, "type", "class") && (!use || is_used_as(type, use)))
            return type;
    }
    return NULL;
}

/* A project file spells it with a capital. */
static const char *class_name_of(const rw_element *property) {
    const char *name = rw_element_value(property, "propertytype");
    return name ? name : rw_element_value(property, "propertyType");
}

/* What a class says of its member of that name, or NULL. */
static const rw_element *find_member(const rw_element *type, const char *name) {
    const rw_element *list = rw_element_child(type, "properties");
    const rw_element *member = list ? list->first : NULL;
    while (member && !rw_read_is(member, "name", name))
        member = member->next;
    return member;
}

static rw_value *read_value(rw_reading *reading, const rw_element *property,
                            const rw_element *declared, const rw_value *inherited);
static const rw_value *read_members(rw_reading *reading, const rw_element *element,
                                    const rw_element *type, const rw_value *inherited);

/* The members that it does not give are those that it inherits, or else the defaults of its class.
 */
static rw_value *read_instance(rw_reading *reading, const rw_element *property,
                               const rw_element *declared, const rw_value *inherited) {
    const char *name = class_name_of(property) ? class_name_of(property) : class_name_of(declared);
    const rw_element *type = find_class(reading, name, NULL);
    if (!inherited || inherited->kind != RW_VALUE_TABLE)
        inherited = read_members(reading, type, NULL, NULL);
    const rw_value *members = read_members(reading, property, type, inherited);
    rw_arena *arena = reading->job->arena;
    return members ? rw_arena_copy(arena, members, sizeof *members)
                   : rw_value_new(arena, RW_VALUE_TABLE);
}

static rw_value *read_list(rw_reading *reading, const rw_element *property) {
    rw_value *list = rw_value_new(reading->job->arena, RW_VALUE_ARRAY);
    for (const rw_element *each = property->first; each && rw_reading_spend(reading, sizeof *list);
         each = each->next) {
        if (rw_element_is(each, "item"))
            rw_reading_check(reading,
                             rw_value_append(list, NULL, read_value(reading, each, NULL, NULL)));
    }
    return list;
}

/* A string of several lines is the element's text. */
static rw_value *read_text(rw_reading *reading, const rw_element *property, bool is_file) {
    const char *text = rw_element_value(property, "value");
    if (is_file && text && *text)
        text = rw_reading_path_beside(reading, property, text);
    text = text ? text : property->text;
    return rw_reading_spend(reading, strlen(text)) ? rw_value_new_string(reading->job->arena, text)
                                                   : NULL;
}

/* In JSON, only its class tells a member's colour or file from other text. */
static const char *type_of(const rw_element *property, const rw_element *declared) {
    const char *type = rw_element_value(property, "type");
    if (!type && property->document->is_json &&
        (rw_read_is(declared, "type", "color") || rw_read_is(declared, "type", "file")))
        return rw_element_value(declared, "type");
    return type ? type : "string";
}

static rw_value *read_value(rw_reading *reading, const rw_element *property,
                            const rw_element *declared, const rw_value *inherited) {
    rw_arena *arena = reading->job->arena;
    const char *type = type_of(property, declared);
    if (strcmp(type, "bool") == 0)
        return rw_value_new_bool(arena, rw_read_flag(property, "value", false));
    if (strcmp(type, "int") == 0 || strcmp(type, "float") == 0 || strcmp(type, "object") == 0)
        return rw_value_new_float(arena,
                                  rw_read_number(reading, property, "value", 0, -FLT_MAX, FLT_MAX));
    if (strcmp(type, "color") == 0)
        return read_color(reading, property);
    if (strcmp(type, "string") == 0 || strcmp(type, "file") == 0)
        return read_text(reading, property, *type == 'f');
    if (strcmp(type, "class") != 0 && strcmp(type, "list") != 0) {
        rw_reading_warn(reading, property, "a property of the unknown type '%.40s' is read as text",
                        type);
        return read_text(reading, property, false);
    }
    if (reading->property_depth == DEEPEST_PROPERTY) {
        rw_reading_fail(reading, property, "a class holds itself, or is nested more than %d deep",
                        DEEPEST_PROPERTY);
        return NULL;
    }
    reading->property_depth++;
    rw_value *value = *type == 'c' ? read_instance(reading, property, declared, inherited)
                                   : read_list(reading, property);
    reading->property_depth--;
    return value;
}

/* The members share their contents with the originals. */
static rw_value *copy_table(rw_arena *arena, const rw_value *table) {
    rw_value *copy = rw_value_new(arena, RW_VALUE_TABLE);
    for (const rw_value *member = table ? table->first : NULL; member; member = member->next) {
        if (!rw_value_append(copy, member->key, rw_arena_copy(arena, member, sizeof *member)))
            return NULL;
    }
    return copy;
}

static const rw_value *read_members(rw_reading *reading, const rw_element *element,
                                    const rw_element *type, const rw_value *inherited) {
    const rw_element *list = rw_element_child(element, "properties");
    if (!list)
        return inherited;
    uint64_t count = rw_element_count(list, "property");
    uint64_t total = count + (inherited ? inherited->count : 0);
    rw_reading_spend(reading, total * (sizeof(rw_value) + 4 * count));
    if (count > MOST_PROPERTIES)
        rw_reading_fail(reading, list, "there are more than %d properties here", MOST_PROPERTIES);
    rw_value *table = copy_table(reading->job->arena, inherited);
    for (const rw_element *each = list->first; each && rw_reading_check(reading, table != NULL);
         each = each->next) {
        if (!rw_element_is(each, "property"))
            continue;
        const char *name = rw_reading_keep(reading, rw_element_value(each, "name"));
        rw_value *value =
            read_value(reading, each, find_member(type, name), rw_value_get(table, name));
        rw_reading_check(reading, rw_value_put(table, name, value));
    }
    return reading->status == RW_OK ? table : NULL;
}

const rw_value *rw_read_properties(rw_reading *reading, const rw_element *element,
                                   const rw_value *inherited) {
    return read_members(reading, element, NULL, inherited);
}

const rw_value *rw_read_class(rw_reading *reading, const char *name, const char *use) {
    return read_members(reading, find_class(reading, name, use), NULL, NULL);
}

const rw_value *rw_read_classed_properties(rw_reading *reading, const rw_element *element,
                                           const char *use) {
    return rw_read_properties(reading, element,
                              rw_read_class(reading, rw_element_value(element, "class"), use));
}

const rw_value *rw_merge_properties(rw_reading *reading, const rw_value *under,
                                    const rw_value *over) {
    if (!under || !over)
        return under ? under : over;
    rw_arena *arena = reading->job->arena;
    uint64_t total = (uint64_t)under->count + over->count;
    if (!rw_reading_spend(reading, total * (sizeof(rw_value) + 4 * (uint64_t)over->count)))
        return NULL;
    rw_value *table = copy_table(arena, under);
    for (const rw_value *member = over->first; member && rw_reading_check(reading, table != NULL);
         member = member->next)
        rw_reading_check(reading, rw_value_put(table, member->key,
                                               rw_arena_copy(arena, member, sizeof *member)));
    return table;
}

/* Old versions of Tiled had only strings. */
bool rw_property_flag(const rw_value *properties, const char *name, bool otherwise) {
    const rw_value *value = rw_value_get_loosely(properties, name);
    if (value && value->kind == RW_VALUE_STRING)
        return rw_same_letters(value->text, "true");
    return value && value->kind == RW_VALUE_BOOL ? value->boolean : otherwise;
}
