/* The one spelling of each key. */
#include "authoring/document/fields.h"
#include "core/base/spelling.h"

#include <ctype.h>

bool rw_same_target(const char *first, const char *second) {
    return first && second ? strcmp(first, second) == 0 : first == second;
}

bool rw_key_is_within(const char *key, const char *outer) {
    size_t length = strlen(outer);
    return strncmp(key, outer, length) == 0 && key[length] == '.';
}

bool rw_key_is_rotation(const char *key) {
    return strcmp(key, "rotation") == 0 || strcmp(key, "rotation_degrees") == 0 ||
           strcmp(key, "rotation_euler") == 0;
}

bool rw_is_transform_key(const char *key) {
    return strcmp(key, "position") == 0 || strcmp(key, "scale") == 0 || rw_key_is_rotation(key);
}

const char *rw_node_key(const char *name) {
    static const char *const spellings[][2] = {
        {"name", "name"},
        {"position", "position"},
        {"pos", "position"},
        {"translation", "position"},
        {"rotation", "rotation"},
        {"rot", "rotation"},
        {"rotation_degrees", "rotation_degrees"},
        {"rotation_euler", "rotation_euler"},
        {"scale", "scale"},
        {"tags", "tags"},
        {"layer", "layer"},
        {"active", "active"},
        {"when_paused", "when_paused"},
    };
    for (size_t i = 0; i < RW_COUNT(spellings); i++) {
        if (rw_same_name(name, spellings[i][0]))
            return spellings[i][1];
    }
    return NULL;
}

bool rw_is_script_schema(const rw_fields *fields, const rw_schema *schema) {
    return schema == rw_ecs_schema(&fields->library->world->ecs, fields->library->script);
}

const rw_schema *rw_fields_schema(const rw_fields *fields, const char *name) {
    const rw_world *world = fields->library->world;
    const rw_schema *schema = rw_ecs_schema(&world->ecs, rw_component_find(world, name));
    if (!schema || fields->subject == RW_SUBJECT_DATA)
        return NULL;
    rw_scope scope = fields->subject == RW_SUBJECT_NODE ? RW_SCOPE_NODE : RW_SCOPE_SCENE;
    return schema->def.scope == scope || rw_is_script_schema(fields, schema) ? schema : NULL;
}

const char *rw_snake_case(rw_arena *arena, const char *name) {
    char *result = rw_arena_alloc(arena, 2 * strlen(name) + 1);
    char *out = result;
    for (const char *at = name; result && *at; at++) {
        bool is_capital = *at >= 'A' && *at <= 'Z';
        if (is_capital && at > name && at[-1] >= 'a' && at[-1] <= 'z')
            *out++ = '_';
        *out++ = (char)(is_capital ? *at - 'A' + 'a' : *at);
    }
    if (result)
        *out = '\0';
    return result;
}

const char *rw_camel_case(rw_arena *arena, const char *name) {
    char *result = rw_arena_alloc(arena, strlen(name) + 1);
    char *out = result;
    for (const char *at = name; result && *at; at++) {
        bool starts_word = (at == name || at[-1] == '_') && *at >= 'a' && *at <= 'z';
        if (*at != '_' || !isalpha((unsigned char)at[1]))
            *out++ = (char)(starts_word ? *at - 'a' + 'A' : *at);
    }
    if (result)
        *out = '\0';
    return result;
}

const char *rw_key_join(rw_arena *arena, const char *outer, const char *name) {
    bool needs_quotes = name && (*name == '\0' || strpbrk(name, ".\"\\"));
    if (!name || (!outer && !needs_quotes))
        return name;
    size_t start = outer ? strlen(outer) + 1 : 0;
    char *key = rw_arena_alloc(arena, start + (needs_quotes ? 2 : 1) * strlen(name) + 3);
    if (!key)
        return NULL;
    char *out = outer ? stpcpy(stpcpy(key, outer), ".") : key;
    if (needs_quotes)
        *out++ = '"';
    for (; *name; name++) {
        if (*name == '"' || *name == '\\')
            *out++ = '\\';
        *out++ = *name;
    }
    stpcpy(out, needs_quotes ? "\"" : "");
    return key;
}

/* Copies one part to `out`, and gives what follows it; NULL if it is malformed. */
static const char *read_part(const char *at, char **out) {
    if (*at != '"') {
        size_t length = strcspn(at, ".");
        *out = mempcpy(*out, at, length);
        return length ? at + length : NULL;
    }
    for (at++; *at != '"'; at++) {
        at += at[0] == '\\' && at[1];
        if (*at == '\0')
            return NULL;
        *(*out)++ = *at;
    }
    return at + 1;
}

size_t rw_key_split(rw_arena *arena, const char *key, const char *parts[RW_MAX_KEY_PARTS]) {
    char *out = key ? rw_arena_alloc(arena, strlen(key) + 1) : NULL;
    for (size_t count = 0; out && count < RW_MAX_KEY_PARTS;) {
        parts[count++] = out;
        key = read_part(key, &out);
        if (!key || (*key != '.' && *key != '\0'))
            return 0;
        *out++ = '\0';
        if (*key++ == '\0')
            return count;
    }
    return 0;
}

static const char *tidy_property(const rw_schema *schema, const char *name) {
    const rw_property *property = rw_schema_property(schema, name);
    if (property)
        return property->name;
    return rw_same_name(name, "enabled") ? "enabled" : name;
}

const char *rw_key_tidy(const rw_fields *fields, const char *typed) {
    const char *all[RW_MAX_KEY_PARTS];
    size_t count = rw_key_split(fields->arena, typed, all);
    if (count == 0)
        return NULL;
    bool is_node = fields->subject == RW_SUBJECT_NODE;
    size_t first = is_node && count > 1 && rw_same_name(all[0], "transform") && rw_node_key(all[1]);
    const char **parts = all + first;
    const rw_schema *schema = rw_fields_schema(fields, parts[0]);
    if (schema && count > 1 && !rw_is_script_schema(fields, schema))
        parts[1] = tidy_property(schema, parts[1]);
    if (is_node && rw_node_key(parts[0]))
        parts[0] = rw_node_key(parts[0]);
    else
        parts[0] = schema ? schema->def.key : rw_snake_case(fields->arena, parts[0]);
    const char *key = NULL;
    for (size_t i = 0; i < count - first; i++)
        key = rw_key_join(fields->arena, key, parts[i]);
    return fields->arena->failed ? NULL : key;
}
