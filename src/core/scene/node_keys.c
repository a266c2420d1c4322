/* The keys of a node, in either native syntax. */
#include "core/base/maths.h"
#include "core/base/spelling.h"
#include "core/scene/author.h"
#include "core/scene/scripts.h"

typedef rw_status key_reader(rw_author *author, rw_template_node *node, const rw_value *value);

static rw_status read_name(rw_author *author, rw_template_node *node, const rw_value *value) {
    const char *name;
    rw_status status = rw_read_text(&author->reader, value, "name", &name);
    if (status != RW_OK)
        return status;
    return rw_template_set_text(rw_world_ecs(author->reader.world), &node->name, name)
               ? RW_OK
               : RW_NO_MEMORY;
}

/* Parts that are given by name, as in the override `position.x`, leave the others as they were. */
static rw_status read_position(rw_author *author, rw_template_node *node, const rw_value *value) {
    rw_vec3 start = value->kind == RW_VALUE_TABLE ? node->local.position : (rw_vec3){0, 0, 0};
    double xyz[3] = {start.x, start.y, start.z};
    rw_status status = rw_read_numbers(&author->reader, value, "position", xyz, 2, 3);
    if (status == RW_OK)
        node->local.position = (rw_vec3){xyz[0], xyz[1], xyz[2]};
    return status;
}

static rw_status read_rotation(rw_author *author, rw_template_node *node, const rw_value *value) {
    bool is_number = value->kind == RW_VALUE_INT || value->kind == RW_VALUE_FLOAT;
    if (is_number || (value->kind == RW_VALUE_ARRAY && value->count == 3))
        return rw_reader_refuse(&author->reader, value, "rotation",
                                "a quaternion has 4 numbers; angles go in rotation_degrees");
    double q[4] = {0, 0, 0, 1};
    rw_status status = rw_read_numbers(&author->reader, value, "rotation", q, 4, 4);
    if (status == RW_OK &&
        !rw_quat_normalize((rw_vec4){q[0], q[1], q[2], q[3]}, &node->local.rotation))
        return rw_reader_refuse(&author->reader, value, "rotation",
                                "this quaternion cannot be normalised; no turn is [0, 0, 0, 1]");
    return status;
}

/* One number is a turn about Z, as in a 2D game. */
static rw_status read_angles(rw_author *author, rw_template_node *node, const rw_value *value,
                             const char *key, double unit) {
    double xyz[3] = {0, 0, 0};
    if (!rw_value_number(value, &xyz[2])) {
        rw_status status = rw_read_numbers(&author->reader, value, key, xyz, 3, 3);
        if (status != RW_OK)
            return status;
    }
    if (!isfinite(xyz[2]))
        return rw_reader_refuse(&author->reader, value, key,
                                "must be a finite number, not nan or an infinity");
    node->local.rotation =
        rw_quat_from_euler(rw_vec3_times((rw_vec3){xyz[0], xyz[1], xyz[2]}, unit));
    return RW_OK;
}

static rw_status read_degrees(rw_author *author, rw_template_node *node, const rw_value *value) {
    return read_angles(author, node, value, "rotation_degrees", RW_DEGREE);
}

static rw_status read_euler(rw_author *author, rw_template_node *node, const rw_value *value) {
    return read_angles(author, node, value, "rotation_euler", 1);
}

static rw_status read_scale(rw_author *author, rw_template_node *node, const rw_value *value) {
    rw_vec3f start = value->kind == RW_VALUE_TABLE ? node->local.scale : (rw_vec3f){1, 1, 1};
    double xyz[3] = {start.x, start.y, start.z};
    if (rw_value_number(value, &xyz[0])) {
        xyz[1] = xyz[0];
        xyz[2] = xyz[0];
    } else {
        rw_status status = rw_read_numbers(&author->reader, value, "scale", xyz, 2, 3);
        if (status != RW_OK)
            return status;
    }
    rw_vec3f scale = rw_vec3_to_floats((rw_vec3){xyz[0], xyz[1], xyz[2]});
    if (!rw_vec3_is_finite(rw_vec3_from_floats(scale)))
        return rw_reader_refuse(&author->reader, value, "scale",
                                "must be a finite number below 1e38, not nan or an infinity");
    node->local.scale = scale;
    return RW_OK;
}

static rw_status read_trait(rw_author *author, rw_template_node *node, const rw_value *value,
                            const char *key, uint8_t trait, bool set_by) {
    bool flag;
    rw_status status = rw_read_bool(&author->reader, value, key, &flag);
    if (status == RW_OK)
        node->own_traits = (uint8_t)((node->own_traits & ~trait) | (flag == set_by ? trait : 0));
    return status;
}

static rw_status read_active(rw_author *author, rw_template_node *node, const rw_value *value) {
    return read_trait(author, node, value, "active", RW_TRAIT_INACTIVE, false);
}

static rw_status read_when_paused(rw_author *author, rw_template_node *node,
                                  const rw_value *value) {
    return read_trait(author, node, value, "when_paused", RW_TRAIT_WHEN_PAUSED, true);
}

static rw_status read_layer(rw_author *author, rw_template_node *node, const rw_value *value) {
    const rw_world *world = author->library->world;
    const char *name = "";
    rw_status status = RW_OK;
    if (value->kind != RW_VALUE_NULL)
        status = rw_read_text(&author->reader, value, "layer", &name);
    int layer = *name ? rw_world_find_layer(world, name) : 0;
    node->layer = (uint8_t)(layer < 0 ? 0 : layer);
    if (status != RW_OK || layer >= 0)
        return status;
    rw_speller speller = {.typed = name};
    for (int i = 0; rw_world_layer_name(world, i); i++)
        rw_speller_offer(&speller, rw_world_layer_name(world, i));
    rw_author_report(author, RW_WARNING, value->start,
                     "the project has no layer '%.100s', so the node is on Default%s", name,
                     rw_speller_hint(&speller));
    return RW_OK;
}

/* A short list is searched, so that a spawn with tags stays off the heap. */
static rw_status is_repeat(rw_author *author, const char *const *tags, size_t index, rw_map *seen,
                           bool *repeat) {
    enum {
        SHORT_LIST = 16
    };
    const char *tag = tags[index];
    *repeat = *tag == '\0' || rw_map_find(seen, tag);
    for (size_t i = 0; i < index && i < SHORT_LIST; i++)
        *repeat |= strcmp(tags[i], tag) == 0;
    if (*repeat || index < SHORT_LIST)
        return RW_OK;
    return rw_map_put(author->arena->allocator, seen, tag, strlen(tag), 0) ? RW_OK : RW_NO_MEMORY;
}

static rw_status read_tags(rw_author *author, rw_template_node *node, const rw_value *value) {
    bool is_list =
        value->kind == RW_VALUE_ARRAY || (value->kind == RW_VALUE_TABLE && !value->first);
    size_t given = is_list ? value->count : 1;
    const char **tags = rw_arena_alloc(author->reader.scratch, given * sizeof *tags);
    rw_status status = tags ? RW_OK : RW_NO_MEMORY;
    rw_map seen = {0};
    size_t count = 0;
    for (const rw_value *tag = is_list ? value->first : value;
         tag && status == RW_OK && given-- > 0; tag = tag->next) {
        bool repeat = true;
        status = rw_read_text(&author->reader, tag, "tags", &tags[count]);
        if (status == RW_OK)
            status = is_repeat(author, tags, count, &seen, &repeat);
        count += !repeat;
    }
    rw_map_free(author->arena->allocator, &seen);
    if (status == RW_OK &&
        !rw_template_set_tags(rw_world_ecs(author->reader.world), node, (rw_list){tags, count}))
        return RW_NO_MEMORY;
    return status;
}

rw_status rw_author_apply_component(rw_author *author, rw_template_node *node,
                                    rw_component component, const rw_value *value) {
    rw_ecs *ecs = rw_world_ecs(author->reader.world);
    const rw_schema *schema = ecs->schemas.items[component];
    rw_split_value split;
    rw_status status = rw_split_companion(&author->reader, schema, value, &split);
    if (status == RW_OK && split.companion)
        status = rw_author_apply_component(author, node, split.companion, split.companion_kind);
    if (status != RW_OK)
        return status;
    rw_part *part = rw_template_edit_part(ecs, author->arena, node, component);
    if (!part)
        return RW_NO_MEMORY;
    bool enabled = !part->disabled;
    status = component == author->library->script
                 ? rw_scripts_read(author, value, false, part->data)
                 : rw_read_component(&author->reader, schema, split.own, part->data, &enabled);
    part->disabled = !enabled;
    return status;
}

static rw_status read_transform(rw_author *author, rw_template_node *node, const rw_value *value);
static rw_status read_components(rw_author *author, rw_template_node *node, const rw_value *value);

enum {
    TRANSFORM_KEYS = 8,
};

static const struct {
    const char *key;
    key_reader *read;
} node_keys[] = {
    /* The first TRANSFORM_KEYS may also stand inside `transform`. */
    {"position", read_position},
    {"rotation", read_rotation},
    {"scale", read_scale},
    {"pos", read_position},
    {"rot", read_rotation},
    {"translation", read_position},
    {"rotation_degrees", read_degrees},
    {"rotation_euler", read_euler},
    {"name", read_name},
    {"transform", read_transform},
    {"components", read_components},
    {"tags", read_tags},
    {"layer", read_layer},
    {"active", read_active},
    {"when_paused", read_when_paused},
};

static key_reader *find_exactly(const char *key, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (key[0] == node_keys[i].key[0] && strcmp(key, node_keys[i].key) == 0)
            return node_keys[i].read;
    }
    return NULL;
}

static key_reader *find_loosely(const char *key, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (rw_same_name(key, node_keys[i].key))
            return node_keys[i].read;
    }
    return NULL;
}

/* With a literal, this compiles to comparisons of words. A key of unknown length never matches. */
static inline bool has_key(const rw_value *member, const char *key) {
    return member->key_length == strlen(key) && memcmp(member->key, key, strlen(key)) == 0;
}

/* Nearly every node of a RON file has these three. */
static key_reader *find_transform_key(const rw_value *member) {
    if (has_key(member, "pos"))
        return read_position;
    if (has_key(member, "rot"))
        return read_rotation;
    return has_key(member, "scale") ? read_scale : find_loosely(member->key, TRANSFORM_KEYS);
}

/* And these two, which come late in the table. */
static key_reader *find_record_key(const rw_value *member) {
    if (has_key(member, "transform"))
        return read_transform;
    if (has_key(member, "components"))
        return read_components;
    return find_exactly(member->key, RW_COUNT(node_keys));
}

static rw_status read_transform(rw_author *author, rw_template_node *node, const rw_value *value) {
    if (value->kind == RW_VALUE_NULL)
        return RW_OK;
    if (value->kind != RW_VALUE_TABLE)
        return rw_reader_refuse(&author->reader, value, "transform",
                                "expected a table of pos, rot and scale, not %s",
                                rw_value_kind_text(value));
    rw_status worst = RW_OK;
    for (const rw_value *member = value->first; member; member = member->next) {
        if (rw_value_is_none(member))
            continue;
        key_reader *read = find_transform_key(member);
        if (read) {
            rw_author_goes_on(&worst, read(author, node, member));
            continue;
        }
        rw_speller speller = {.typed = member->key};
        for (size_t i = 0; i < TRANSFORM_KEYS; i++)
            rw_speller_offer(&speller, node_keys[i].key);
        rw_author_report(author, RW_WARNING, member->key_start, "a transform has no '%.100s'%s",
                         member->key, rw_speller_hint(&speller));
    }
    return worst;
}

static bool is_scene_key(const rw_author *author, const char *key) {
    rw_component component = rw_component_find(author->library->world, key);
    const rw_schema *schema = rw_ecs_schema(rw_world_ecs(author->reader.world), component);
    return strcmp(key, "pool") == 0 || strcmp(key, "format") == 0 ||
           (schema && schema->def.scope == RW_SCOPE_SCENE);
}

void rw_author_warn_of_unknown(rw_author *author, const char *key, const rw_value *value) {
    if (author->imported) {
        if (rw_author_is_first(author, key))
            rw_author_report(author, RW_WARNING, value->key_start,
                             "'%.100s' has no counterpart in Rowan, and is kept as unknown data",
                             key);
        return;
    }
    static const char *const placing_keys[] = {"id", "parent", "prefab", "overrides", "script"};
    const rw_ecs *ecs = rw_world_ecs(author->reader.world);
    if (is_scene_key(author, key)) {
        rw_author_report(author, RW_WARNING, value->key_start,
                         "'%.100s' is a key of the scene, not of a node; it goes above the nodes",
                         key);
        return;
    }
    rw_speller speller = {.typed = key};
    for (uint32_t i = 1; i < ecs->schemas.count; i++) {
        if (ecs->schemas.items[i]->def.scope == RW_SCOPE_NODE)
            rw_speller_offer(&speller, ecs->schemas.items[i]->def.key);
    }
    for (size_t i = 0; i < RW_COUNT(node_keys); i++)
        rw_speller_offer(&speller, node_keys[i].key);
    for (size_t i = 0; i < RW_COUNT(placing_keys); i++)
        rw_speller_offer(&speller, placing_keys[i]);
    rw_author_report(author, RW_WARNING, value->key_start, "unknown component or key '%.100s'%s",
                     key, rw_speller_hint(&speller));
}

static rw_component node_component(const rw_author *author, const char *key) {
    rw_component component = rw_component_find(author->library->world, key);
    bool is_for_nodes =
        component == author->library->script ||
        (component &&
         rw_world_ecs(author->reader.world)->schemas.items[component]->def.scope == RW_SCOPE_NODE);
    return is_for_nodes ? component : 0;
}

static rw_status apply_other_key(rw_author *author, rw_template_node *node, const char *key,
                                 const rw_value *value) {
    rw_component component = node_component(author, key);
    if (component)
        return rw_author_apply_component(author, node, component, value);
    key_reader *read = find_loosely(key, RW_COUNT(node_keys));
    if (read)
        return read(author, node, value);
    rw_author_warn_of_unknown(author, key, value);
    return RW_OK;
}

rw_status rw_author_apply_key(rw_author *author, rw_template_node *node, const char *key,
                              const rw_value *value) {
    key_reader *read = find_exactly(key, RW_COUNT(node_keys));
    return read ? read(author, node, value) : apply_other_key(author, node, key, value);
}

/* What a list of components has held so far. */
typedef struct listing {
    rw_value *scripts; /* they are read together, at the end */
    uint64_t seen[RW_MAX_COMPONENTS / 64];
} listing;

static rw_status keep_script(rw_author *author, listing *list, const rw_value *value) {
    rw_arena *scratch = author->reader.scratch;
    if (!list->scripts)
        list->scripts = rw_value_new(scratch, RW_VALUE_ARRAY);
    bool is_list = value->kind == RW_VALUE_ARRAY;
    for (const rw_value *script = is_list ? value->first : value; script;
         script = is_list ? script->next : NULL) {
        if (!rw_value_append(list->scripts, NULL, rw_arena_copy(scratch, script, sizeof *script)))
            return RW_NO_MEMORY;
    }
    return list->scripts ? RW_OK : RW_NO_MEMORY;
}

static void warn_if_repeated(rw_author *author, listing *list, rw_component component,
                             const rw_value *item) {
    uint64_t bit = (uint64_t)1 << component % 64;
    if (list->seen[component / 64] & bit)
        rw_author_report(author, RW_WARNING, item->start,
                         "a node has one %s, so this is merged into the earlier one",
                         rw_world_ecs(author->reader.world)->schemas.items[component]->def.key);
    list->seen[component / 64] |= bit;
}

/* One of RON's `Light(intensity: 2)`, `Body(Dynamic)`, `Color(1, 0, 0)` and `Trigger`. */
static rw_status read_listed_component(rw_author *author, rw_template_node *node,
                                       const rw_value *item, listing *list) {
    const char *key = item->kind == RW_VALUE_STRING ? item->text : item->tag;
    if (!key)
        return rw_reader_refuse(&author->reader, item, "components",
                                "expected a component such as Light(intensity: 2), not %s",
                                rw_value_kind_text(item));
    rw_value value = item->kind == RW_VALUE_ARRAY && item->count == 1 ? *item->first : *item;
    value.key_start = item->start;
    if (item->kind == RW_VALUE_STRING)
        value.kind = RW_VALUE_NULL;
    rw_component component = node_component(author, key);
    if (!component)
        return apply_other_key(author, node, key, &value);
    if (component == author->library->script)
        return keep_script(author, list, &value);
    warn_if_repeated(author, list, component, item);
    return rw_author_apply_component(author, node, component, &value);
}

static rw_status read_components(rw_author *author, rw_template_node *node, const rw_value *value) {
    if (!rw_value_has_members(value))
        return rw_reader_refuse(&author->reader, value, "components", "expected a list, not %s",
                                rw_value_kind_text(value));
    rw_status worst = RW_OK;
    listing list;
    list.scripts = NULL;
    memset(list.seen, 0,
           (rw_world_ecs(author->reader.world)->schemas.count + 63) / 64 * sizeof list.seen[0]);
    for (const rw_value *item = value->first; item; item = item->next) {
        if (rw_value_is_none(item))
            continue;
        rw_status status = value->kind == RW_VALUE_TABLE
                               ? apply_other_key(author, node, item->key, item)
                               : read_listed_component(author, node, item, &list);
        if (!rw_author_goes_on(&worst, status))
            return worst;
    }
    if (list.scripts)
        rw_author_goes_on(
            &worst, rw_author_apply_component(author, node, author->library->script, list.scripts));
    return worst;
}

static bool places_the_node(const rw_value *record, const char *key) {
    switch (key[0]) {
    case 'i':
        return strcmp(key, "id") == 0;
    case 'p':
        return strcmp(key, "parent") == 0 || strcmp(key, "prefab") == 0;
    case 'o':
        return strcmp(key, "overrides") == 0;
    case 's':
        return record->tag && strcmp(key, "source") == 0 && rw_same_name(record->tag, "Prefab");
    default:
        return false;
    }
}

rw_status rw_author_apply_record(rw_author *author, rw_template_node *node,
                                 const rw_value *record) {
    rw_status worst = RW_OK;
    const rw_value *rotation = NULL;
    for (const rw_value *member = record->first; member; member = member->next) {
        if (places_the_node(record, member->key) || rw_value_is_none(member))
            continue;
        key_reader *read = find_record_key(member);
        if (read == read_rotation || read == read_degrees || read == read_euler) {
            if (rotation)
                rw_author_report(author, RW_WARNING, member->key_start, "'%s' replaces '%s'",
                                 member->key, rotation->key);
            rotation = member;
        }
        rw_status status =
            read ? read(author, node, member) : apply_other_key(author, node, member->key, member);
        if (!rw_author_goes_on(&worst, status))
            break;
    }
    return worst;
}
