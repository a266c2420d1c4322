/* Reads Floptle's values, and writes native ones. */
#include "core/base/maths.h"
#include "core/scene/dialects/floptle_import.h"

#include <math.h>

const rw_value *rw_floptle_field(const rw_value *table, const char *key) {
    const rw_value *member = rw_value_get(table, key);
    return member && member->kind != RW_VALUE_NULL ? member : NULL;
}

bool rw_floptle_flag(const rw_value *table, const char *key, bool otherwise) {
    const rw_value *member = rw_floptle_field(table, key);
    return member && member->kind == RW_VALUE_BOOL ? member->boolean : otherwise;
}

double rw_floptle_number(const rw_value *table, const char *key, double otherwise) {
    rw_value_number(rw_floptle_field(table, key), &otherwise);
    return otherwise;
}

bool rw_floptle_is_named(const rw_value *value, const char *name) {
    if (!value)
        return false;
    const char *own = value->kind == RW_VALUE_STRING ? value->text : value->tag;
    return own && strcmp(own, name) == 0;
}

rw_value *rw_import_put(rw_import *import, rw_value *container, const char *key, rw_value *made) {
    if (!made || !container) {
        import->out_of_memory = true;
        return NULL;
    }
    made->key_start = import->at->key_start;
    made->start = import->at->start;
    rw_value_append(container, key, made);
    return made;
}

rw_value *rw_import_put_table(rw_import *import, rw_value *container, const char *key) {
    return rw_import_put(import, container, key, rw_value_new(import->arena, RW_VALUE_TABLE));
}

void rw_import_put_text(rw_import *import, rw_value *table, const char *key, const char *text) {
    rw_import_put(import, table, key, text ? rw_value_new_string(import->arena, text) : NULL);
}

void rw_import_put_number(rw_import *import, rw_value *table, const char *key, double value) {
    rw_import_put(import, table, key, rw_value_new_float(import->arena, value));
}

void rw_import_put_bool(rw_import *import, rw_value *table, const char *key, bool value) {
    rw_import_put(import, table, key, rw_value_new_bool(import->arena, value));
}

void rw_import_put_vector(rw_import *import, rw_value *table, const char *key, rw_vec3 vector) {
    double numbers[] = {vector.x, vector.y, vector.z};
    rw_import_put(import, table, key, rw_value_new_numbers(import->arena, NULL, numbers, 3));
}

void rw_import_pass_on(rw_import *import, rw_value *table, const char *key, const rw_value *value) {
    if (value && !rw_value_append(table, key, rw_arena_copy(import->arena, value, sizeof *value)))
        import->out_of_memory = true;
}

void rw_import_keep_unknown(rw_import *import, rw_value *table, const char *name,
                            const rw_value *value) {
    char *key = rw_arena_format(import->arena, "floptle_%s", name);
    import->out_of_memory |= !key;
    if (key && !rw_value_get(table, key))
        rw_import_pass_on(import, table, key, value);
}

static bool has_value(const rw_value *member, double wanted) {
    double number;
    if (member->kind == RW_VALUE_BOOL)
        return member->boolean == (wanted != 0);
    if (member->kind == RW_VALUE_STRING)
        return member->count == 0 && wanted == 0;
    return rw_value_number(member, &number) && number == wanted;
}

static bool is_known(const rw_value *member, const char *known) {
    for (; *known; known += strcspn(known, " "), known += *known == ' ') {
        size_t length = strcspn(known, " =");
        if (length == strlen(member->key) && strncmp(known, member->key, length) == 0)
            return known[length] != '=' || has_value(member, known[length + 1] - '0');
    }
    return false;
}

void rw_import_keep_others(rw_import *import, const char *prefix, const rw_value *table,
                           const char *known) {
    for (const rw_value *member = table && table->kind == RW_VALUE_TABLE ? table->first : NULL;
         member; member = member->next) {
        if (member->kind == RW_VALUE_NULL || is_known(member, known))
            continue;
        const char *name = rw_arena_format(import->arena, "%s_%s", prefix, member->key);
        import->out_of_memory |= !name;
        if (name)
            rw_import_keep_unknown(import, import->node, name, member);
    }
}

bool rw_floptle_vector(const rw_value *value, rw_vec3 *vector) {
    return value && value->kind == RW_VALUE_ARRAY && value->count == 3 &&
           rw_value_number(value->first, &vector->x) &&
           rw_value_number(value->first->next, &vector->y) &&
           rw_value_number(value->last, &vector->z);
}

void rw_import_put_color(rw_import *import, rw_value *table, const char *key, const rw_value *value,
                         double alpha) {
    rw_vec3 color;
    if (!rw_floptle_vector(value, &color)) {
        rw_import_pass_on(import, table, key, value);
        return;
    }
    double channels[] = {color.x, color.y, color.z, alpha};
    for (size_t i = 0; i < RW_COUNT(channels); i++)
        channels[i] = rw_clamp(channels[i], 0, 1);
    rw_import_put(import, table, key, rw_value_new_numbers(import->arena, NULL, channels, 4));
}

void rw_import_put_asset(rw_import *import, rw_value *table, const char *key,
                         const rw_value *path) {
    size_t length = strlen(import->project_folder);
    if (path && path->kind == RW_VALUE_STRING && length > 0 &&
        strncmp(path->text, import->project_folder, length) == 0 && path->text[length] == '/')
        rw_import_put_text(import, table, key, path->text + length + 1);
    else
        rw_import_pass_on(import, table, key, path);
}

void rw_import_put_tint(rw_import *import, rw_value *table, const rw_value *color, double alpha) {
    const rw_value *white = rw_value_new_numbers(import->arena, NULL, (double[]){1, 1, 1}, 3);
    import->out_of_memory |= !white;
    rw_import_put_color(import, table, "color", color ? color : white, alpha);
}
