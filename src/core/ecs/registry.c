/* Checks component definitions, keeps them, and finds them by name. */
#include "core/base/spelling.h"
#include "core/ecs/schema.h"

#include <math.h>
#include <stdio.h>

enum {
    LONGEST_KEY = 63,
    LONGEST_OPTION = 255,
};

/* Keys of a node or a scene that a component cannot take. */
static const char *const reserved_keys[] = {"id",
                                            "name",
                                            "parent",
                                            "position",
                                            "rotation",
                                            "rotation_degrees",
                                            "rotation_euler",
                                            "scale",
                                            "tags",
                                            "layer",
                                            "when_paused",
                                            "active",
                                            "transform",
                                            "components",
                                            "prefab",
                                            "nodes",
                                            "format",
                                            "overrides",
                                            "pool",
                                            "pos",
                                            "rot",
                                            "translation",
                                            NULL};

/* Writes the form in which equal names are equal bytes. 0 if the name is too long. */
static size_t fold_name(const char *name, char folded[LONGEST_KEY]) {
    size_t length = 0;
    for (; *name; name++) {
        if (*name == '_')
            continue;
        if (length == LONGEST_KEY)
            return 0;
        folded[length++] = (char)(*name >= 'A' && *name <= 'Z' ? *name - 'A' + 'a' : *name);
    }
    return length;
}

rw_component rw_component_find(const rw_world *world, const char *key) {
    char folded[LONGEST_KEY];
    size_t length = key ? fold_name(key, folded) : 0;
    const uint32_t *found = rw_map_get(&rw_world_ecs(world)->schema_names, folded, length);
    return found ? *found : 0;
}

const rw_component_def *rw_component_definition(const rw_world *world, rw_component component) {
    const rw_schema *schema = rw_ecs_schema(rw_world_ecs(world), component);
    return schema ? &schema->def : NULL;
}

static bool is_identifier(const char *name) {
    static const char allowed[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    char folded[LONGEST_KEY];
    return name && !(name[0] >= '0' && name[0] <= '9') && name[strspn(name, allowed)] == '\0' &&
           fold_name(name, folded) > 0;
}

static const char bad_name[] =
    "a name takes up to 63 letters, digits and underscores, and does not start with a digit";

static const char *fault_of_key(rw_ecs *ecs, const char *key) {
    if (!is_identifier(key))
        return bad_name;
    if (rw_is_among(key, reserved_keys, rw_same_name))
        return "that name is a key of every node or scene";
    return rw_component_find(rw_ecs_world(ecs), key) ? "another component has that name" : NULL;
}

static const char *fault_of_component(rw_ecs *ecs, const rw_component_def *def) {
    const char *fault = fault_of_key(ecs, def->key);
    for (size_t i = 0; !fault && def->aliases && def->aliases[i]; i++)
        fault = fault_of_key(ecs, def->aliases[i]);
    if (fault)
        return fault;
    if (ecs->schemas.count >= RW_MAX_COMPONENTS)
        return "a world has at most 4095 kinds of component";
    if ((unsigned)def->scope > RW_SCOPE_PRIVATE)
        return "its scope is unknown";
    if (def->size > RW_MAX_COMPONENT_SIZE)
        return "a component holds at most 8192 bytes";
    return def->property_count > 0 && !def->properties ? "its properties are missing" : NULL;
}

static size_t field_alignment(const rw_property *property) {
    size_t size = rw_property_size(property);
    bool is_single = !(property->flags & RW_PROPERTY_LIST);
    if (is_single && (property->type == RW_TYPE_COLOR || property->type == RW_TYPE_NODE))
        return _Alignof(float);
    return size < _Alignof(double) ? size : _Alignof(double);
}

/* A name, and a second one that is the same where there is none. */
typedef struct name_pair {
    const char *first, *second;
} name_pair;

static bool share_a_name(name_pair one, name_pair other) {
    return rw_same_name(one.first, other.first) || rw_same_name(one.first, other.second) ||
           rw_same_name(one.second, other.first) || rw_same_name(one.second, other.second);
}

static name_pair names_of_property(const rw_property *property) {
    return (name_pair){property->name, property->alias ? property->alias : property->name};
}

/* The names live in `room`. */
static name_pair names_of_option(const char *option, char room[LONGEST_OPTION + 1]) {
    memcpy(room, option, strlen(option) + 1);
    char *bar = strchr(room, '|');
    if (bar)
        *bar = '\0';
    return (name_pair){room, bar ? bar + 1 : room};
}

static const char *fault_of_option(const char *const *options, size_t index) {
    static const char bad_option[] = "an option takes from 1 to 255 bytes";
    char room[LONGEST_OPTION + 1];
    char earlier_room[LONGEST_OPTION + 1];
    if (strlen(options[index]) > LONGEST_OPTION)
        return bad_option;
    name_pair names = names_of_option(options[index], room);
    if (!*names.first || !*names.second)
        return bad_option;
    for (size_t i = 0; i < index; i++) {
        if (share_a_name(names, names_of_option(options[i], earlier_room)))
            return "two of its options have the same name";
    }
    return NULL;
}

static const char *fault_of_options(const rw_property *property) {
    if (property->type != RW_TYPE_ENUM)
        return property->options ? "only an enum has options" : NULL;
    if (!property->options || !property->options[0])
        return "an enum needs at least one option";
    for (size_t i = 0; property->options[i]; i++) {
        if (i == 1024)
            return "an enum has at most 1024 options";
        const char *fault = fault_of_option(property->options, i);
        if (fault)
            return fault;
    }
    return NULL;
}

static const char *fault_against_earlier(const rw_property *property, const rw_property *earlier) {
    if (share_a_name(names_of_property(property), names_of_property(earlier)))
        return "another property has that name";
    if (property->flags & earlier->flags & RW_PROPERTY_SHORTHAND)
        return "another property is already the shorthand";
    bool apart = property->offset >= earlier->offset + rw_property_size(earlier) ||
                 earlier->offset >= property->offset + rw_property_size(property);
    return apart ? NULL : "its field overlaps another's";
}

static const char *fault_of_default(const rw_component_def *def, const rw_property *property,
                                    char problem[RW_PROBLEM_SIZE + 16]) {
    static const rw_component_room zeros;
    rw_list list = rw_property_items(property, def->defaults ? def->defaults : &zeros);
    if (list.count > 0 && !list.items)
        return "its default has a count but no items";
    for (size_t i = 0; i < list.count; i++) {
        char reason[RW_PROBLEM_SIZE];
        const char *item = (const char *)list.items + i * rw_type_size(property->type);
        if (!rw_property_allows(property, item, reason)) {
            snprintf(problem, RW_PROBLEM_SIZE + 16, "its default %s", reason);
            return problem;
        }
    }
    return NULL;
}

static const char *fault_of_property(const rw_component_def *def, size_t index,
                                     char problem[RW_PROBLEM_SIZE + 16]) {
    const rw_property *property = &def->properties[index];
    name_pair names = names_of_property(property);
    if (!is_identifier(names.first) || !is_identifier(names.second))
        return bad_name;
    if (share_a_name(names, (name_pair){"enabled", "enabled"}))
        return "every component already has 'enabled'";
    if ((unsigned)property->type >= RW_TYPE_COUNT)
        return "its type is unknown";
    if (property->offset > def->size || rw_property_size(property) > def->size - property->offset ||
        property->given_offset >= def->size)
        return "its field lies outside the struct";
    if (property->offset % field_alignment(property) || def->size % field_alignment(property))
        return "its field is not aligned";
    bool is_numeric = property->type == RW_TYPE_INT || rw_type_doubles(property->type) > 0;
    if (!is_numeric && property->flags & (RW_PROPERTY_MIN | RW_PROPERTY_MAX | RW_PROPERTY_POSITIVE))
        return "only numbers and vectors have a min or a max";
    if (isnan(property->min) || isnan(property->max))
        return "its min or its max is not a number";
    if ((property->flags & RW_PROPERTY_MIN) && (property->flags & RW_PROPERTY_MAX) &&
        property->min > property->max)
        return "its min is above its max";
    const char *fault = fault_of_options(property);
    for (size_t i = 0; !fault && i < index; i++)
        fault = fault_against_earlier(property, &def->properties[i]);
    return fault ? fault : fault_of_default(def, property, problem);
}

static bool is_well_formed(rw_ecs *ecs, const rw_component_def *def, const rw_location *where) {
    const char *key = def->key ? def->key : "";
    const char *fault = fault_of_component(ecs, def);
    if (fault) {
        rw_report(&ecs->diagnostics, RW_ERROR, where ? where[0] : (rw_location){0},
                  "component '%s': %s", key, fault);
        return false;
    }
    for (size_t i = 0; i < def->property_count; i++) {
        char problem[RW_PROBLEM_SIZE + 16];
        const char *name = def->properties[i].name;
        fault = fault_of_property(def, i, problem);
        if (fault) {
            rw_report(&ecs->diagnostics, RW_ERROR, where ? where[i + 1] : (rw_location){0},
                      "component '%s', property '%s': %s", key, name ? name : "", fault);
            return false;
        }
    }
    return true;
}

static bool keep_text(rw_arena *arena, const char **text) {
    if (*text)
        *text = rw_arena_string(arena, *text);
    else
        return true;
    return *text != NULL;
}

static bool keep_texts(rw_arena *arena, const char *const **texts, size_t *count) {
    *count = 0;
    if (!*texts)
        return true;
    while ((*texts)[*count])
        ++*count;
    const char **copy = rw_arena_copy(arena, *texts, (*count + 1) * sizeof *copy);
    for (size_t i = 0; copy && i < *count; i++) {
        if (!keep_text(arena, &copy[i]))
            return false;
    }
    *texts = copy;
    return copy != NULL;
}

static bool keep_property(rw_arena *arena, rw_property *property,
                          const char *const **option_aliases) {
    size_t count;
    if (!keep_text(arena, &property->name) || !keep_text(arena, &property->doc) ||
        !keep_text(arena, &property->alias) || !keep_text(arena, &property->kinds) ||
        !keep_texts(arena, &property->options, &count))
        return false;
    const char **aliases = rw_arena_alloc(arena, count * sizeof *aliases);
    for (size_t i = 0; aliases && i < count; i++) {
        char *bar = strchr(property->options[i], '|');
        aliases[i] = bar ? bar + 1 : NULL;
        if (bar)
            *bar = '\0';
    }
    *option_aliases = aliases;
    return aliases != NULL;
}

static bool keep_properties(rw_arena *arena, rw_schema *schema) {
    size_t count = schema->def.property_count;
    rw_property *properties =
        rw_arena_copy(arena, schema->def.properties, count * sizeof *properties);
    const char *const **option_aliases = rw_arena_alloc(arena, count * sizeof *option_aliases);
    if (!properties || !option_aliases)
        return false;
    for (size_t i = 0; i < count; i++) {
        rw_property *property = &properties[i];
        if (!keep_property(arena, property, &option_aliases[i]))
            return false;
        schema->has_references |=
            rw_type_is_text(property->type) || (property->flags & RW_PROPERTY_LIST);
        schema->has_optionals |= property->given_offset != 0;
        schema->has_nodes |= property->type == RW_TYPE_NODE;
        if (property->flags & RW_PROPERTY_SHORTHAND)
            schema->shorthand = property;
    }
    schema->def.properties = properties;
    schema->option_aliases = option_aliases;
    return true;
}

static rw_schema *keep_definition(rw_ecs *ecs, const rw_component_def *def) {
    rw_arena *arena = &ecs->definitions;
    rw_schema *schema = rw_arena_alloc(arena, sizeof *schema);
    void *defaults = rw_arena_alloc(arena, def->size);
    if (!schema || !defaults)
        return NULL;
    *schema = (rw_schema){.def = *def};
    schema->has_callbacks = def->attach || def->activate || def->deactivate || def->detach;
    if (def->defaults)
        memcpy(defaults, def->defaults, def->size);
    else
        memset(defaults, 0, def->size);
    schema->def.defaults = defaults;
    size_t alias_count;
    bool kept = keep_text(arena, &schema->def.key) && keep_text(arena, &schema->def.doc) &&
                keep_texts(arena, &schema->def.aliases, &alias_count) &&
                keep_properties(arena, schema) && rw_schema_own(ecs, schema, defaults);
    return kept ? schema : NULL;
}

static bool index_name(rw_ecs *ecs, const char *name, rw_component component) {
    char folded[LONGEST_KEY];
    size_t length = fold_name(name, folded);
    const char *key = rw_arena_copy(&ecs->definitions, folded, length);
    return key && rw_map_put(&ecs->allocator, &ecs->schema_names, key, length, component);
}

static bool index_names(rw_ecs *ecs, const rw_component_def *def, rw_component component) {
    bool indexed = index_name(ecs, def->key, component);
    for (size_t i = 0; indexed && def->aliases && def->aliases[i]; i++)
        indexed = index_name(ecs, def->aliases[i], component);
    return indexed;
}

/* The map cannot drop a key, so the key is left to stand for no component. */
static void unindex_names(rw_ecs *ecs, rw_component component) {
    for (uint32_t i = 0; i < ecs->schema_names.capacity; i++) {
        if (ecs->schema_names.entries[i].value == component)
            ecs->schema_names.entries[i].value = 0;
    }
}

rw_status rw_schema_register(rw_ecs *ecs, const rw_component_def *def, const rw_location *where,
                             rw_component *component) {
    if (!is_well_formed(ecs, def, where))
        return RW_INVALID;
    rw_component added = ecs->schemas.count;
    rw_schema *schema = keep_definition(ecs, def);
    if (!schema || !index_names(ecs, def, added) ||
        !rw_array_push(&ecs->allocator, &ecs->schemas, schema)) {
        unindex_names(ecs, added);
        return RW_NO_MEMORY;
    }
    if (component)
        *component = added;
    return RW_OK;
}

rw_status rw_component_register(rw_world *world, const rw_component_def *def,
                                rw_component *component) {
    return def ? rw_schema_register(rw_world_ecs(world), def, NULL, component) : RW_INVALID;
}
