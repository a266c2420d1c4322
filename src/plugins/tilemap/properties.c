/* Custom properties, as the tables that scripts get. */
#include "base/spelling.h"
#include "base/value.h"
#include "plugins/tilemap/reading.h"

#include <float.h>
#include <string.h>

enum {
    MOST_PROPERTIES = 1024, /* of one thing */
};

static rw_value *read_color(rw_reading *reading, const rw_element *property) {
    rw_color color = rw_read_color(reading, property, "value");
    return rw_value_new_numbers(reading->job->arena, "color",
                                (double[]){color.r, color.g, color.b, color.a}, 4);
}

/* A string of several lines is the element's text. */
static rw_value *read_value(rw_reading *reading, const rw_element *property) {
    rw_arena *arena = reading->job->arena;
    if (rw_read_is(property, "type", "bool"))
        return rw_value_new_bool(arena, rw_read_flag(property, "value", false));
    if (rw_read_is(property, "type", "int") || rw_read_is(property, "type", "float") ||
        rw_read_is(property, "type", "object"))
        return rw_value_new_float(arena,
                                  rw_read_number(reading, property, "value", 0, -FLT_MAX, FLT_MAX));
    if (rw_read_is(property, "type", "color"))
        return read_color(reading, property);
    if (rw_read_is(property, "type", "class")) {
        const rw_value *members = rw_read_properties(reading, property, NULL);
        return members ? (rw_value *)members : rw_value_new(arena, RW_VALUE_TABLE);
    }
    const char *text = rw_element_reference(property) ? rw_reading_path(reading, property)
                                                      : rw_element_value(property, "value");
    text = text ? text : property->text;
    return rw_reading_spend(reading, strlen(text)) ? rw_value_new_string(arena, text) : NULL;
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

const rw_value *rw_read_properties(rw_reading *reading, const rw_element *element,
                                   const rw_value *inherited) {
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
        rw_reading_check(reading, rw_value_put(table, name, read_value(reading, each)));
    }
    return reading->status == RW_OK ? table : NULL;
}

/* Old versions of Tiled had only strings. */
bool rw_property_flag(const rw_value *properties, const char *name, bool otherwise) {
    const rw_value *value = rw_value_get_loosely(properties, name);
    if (value && value->kind == RW_VALUE_STRING)
        return rw_same_letters(value->text, "true");
    return value && value->kind == RW_VALUE_BOOL ? value->boolean : otherwise;
}
