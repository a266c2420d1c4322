#include "core/ecs/schema.h"

#include "core/base/number.h"
#include "core/base/spelling.h"

#include <math.h>
#include <stdio.h>

static const struct {
    const char *name;
    size_t size, doubles;
} types[RW_TYPE_COUNT] = {
    [RW_TYPE_FLOAT] = {"float", sizeof(double), 1},
    [RW_TYPE_INT] = {"int", sizeof(int64_t), 0},
    [RW_TYPE_BOOL] = {"bool", sizeof(bool), 0},
    [RW_TYPE_STRING] = {"string", sizeof(const char *), 0},
    [RW_TYPE_ENUM] = {"enum", sizeof(int32_t), 0},
    [RW_TYPE_VEC2] = {"vec2", sizeof(rw_vec2), 2},
    [RW_TYPE_VEC3] = {"vec3", sizeof(rw_vec3), 3},
    [RW_TYPE_VEC4] = {"vec4", sizeof(rw_vec4), 4},
    [RW_TYPE_COLOR] = {"color", sizeof(rw_color), 0},
    [RW_TYPE_ASSET] = {"asset", sizeof(const char *), 0},
    [RW_TYPE_NODE] = {"node", sizeof(rw_node), 0},
};

const char *rw_type_name(rw_type type) {
    return types[type].name;
}

size_t rw_type_size(rw_type type) {
    return types[type].size;
}

size_t rw_type_doubles(rw_type type) {
    return types[type].doubles;
}

const rw_property *rw_schema_property(const rw_schema *schema, const char *name) {
    const rw_property *properties = schema->def.properties;
    for (size_t i = 0; i < schema->def.property_count; i++) {
        if (properties[i].name[0] == name[0] && strcmp(properties[i].name, name) == 0)
            return &properties[i];
    }
    for (size_t i = 0; i < schema->def.property_count; i++) {
        if (rw_same_name(properties[i].name, name) ||
            (properties[i].alias && rw_same_name(properties[i].alias, name)))
            return &properties[i];
    }
    return NULL;
}

static bool refuse_number(const char *rule, double bound, double number,
                          char problem[RW_PROBLEM_SIZE]) {
    char bound_text[RW_NUMBER_SIZE];
    char number_text[RW_NUMBER_SIZE];
    rw_format_double(bound, bound_text);
    rw_format_double(number, number_text);
    snprintf(problem, RW_PROBLEM_SIZE, "must be %s %s, not %s", rule, bound_text, number_text);
    return false;
}

static bool allows_number(const rw_property *property, double number,
                          char problem[RW_PROBLEM_SIZE]) {
    if (!isfinite(number)) {
        snprintf(problem, RW_PROBLEM_SIZE, "must be a finite number, not %s",
                 isnan(number) ? "nan" : "an infinity");
        return false;
    }
    if ((property->flags & RW_PROPERTY_POSITIVE) && number <= 0)
        return refuse_number("above", 0, number, problem);
    if ((property->flags & RW_PROPERTY_MIN) && number < property->min)
        return refuse_number("at least", property->min, number, problem);
    if ((property->flags & RW_PROPERTY_MAX) && number > property->max)
        return refuse_number("at most", property->max, number, problem);
    return true;
}

static bool allows_option(const rw_property *property, int32_t option,
                          char problem[RW_PROBLEM_SIZE]) {
    for (int32_t i = 0; property->options[i]; i++) {
        if (i == option)
            return true;
    }
    snprintf(problem, RW_PROBLEM_SIZE, "must be one of its options");
    return false;
}

static bool allows_color(rw_color color, char problem[RW_PROBLEM_SIZE]) {
    static const rw_property channel = {.flags = RW_PROPERTY_MIN | RW_PROPERTY_MAX, .max = 1};
    float parts[] = {color.r, color.g, color.b, color.a};
    for (size_t i = 0; i < RW_COUNT(parts); i++) {
        if (!(parts[i] >= 0 && parts[i] <= 1))
            return allows_number(&channel, rw_widen_float(parts[i]), problem);
    }
    return true;
}

bool rw_property_allows(const rw_property *property, const void *item,
                        char problem[RW_PROBLEM_SIZE]) {
    switch (property->type) {
    case RW_TYPE_INT:
        return allows_number(property, (double)*(const int64_t *)item, problem);
    case RW_TYPE_ENUM:
        return allows_option(property, *(const int32_t *)item, problem);
    case RW_TYPE_COLOR:
        return allows_color(*(const rw_color *)item, problem);
    default:
        for (size_t i = 0; i < types[property->type].doubles; i++) {
            if (!allows_number(property, ((const double *)item)[i], problem))
                return false;
        }
        return true;
    }
}

const rw_property *rw_schema_find_fault(const rw_schema *schema, const void *data,
                                        char problem[RW_PROBLEM_SIZE]) {
    for (size_t i = 0; i < schema->def.property_count; i++) {
        const rw_property *property = &schema->def.properties[i];
        rw_list list = rw_property_items(property, data);
        if (list.count > 0 && !list.items) {
            snprintf(problem, RW_PROBLEM_SIZE, "has a count, but no items");
            return property;
        }
        for (size_t j = 0; j < list.count; j++) {
            const char *item = (const char *)list.items + j * types[property->type].size;
            if (!rw_property_allows(property, item, problem))
                return property;
        }
    }
    return NULL;
}
