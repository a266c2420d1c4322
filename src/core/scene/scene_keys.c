/* The keys of a scene itself: all but its nodes. */
#include "core/scene/draft.h"

#include <inttypes.h>

rw_status rw_check_scene_format(rw_author *author, const rw_value *root) {
    const rw_value *format = rw_value_get(root, "format");
    if (!format || rw_value_is_none(format) ||
        (format->kind == RW_VALUE_INT && format->integer == RW_SCENE_FORMAT))
        return RW_OK;
    if (format->kind == RW_VALUE_INT && format->integer > RW_SCENE_FORMAT)
        return rw_reader_refuse(&author->reader, format, "format",
                                "%" PRId64 " is newer than this Rowan, which reads format %d",
                                format->integer, RW_SCENE_FORMAT);
    return rw_reader_refuse(&author->reader, format, "format", "expected the number %d",
                            RW_SCENE_FORMAT);
}

static rw_status read_pool(rw_author *author, rw_prefab *prefab, const rw_value *value) {
    const rw_value *capacity =
        value->kind == RW_VALUE_TABLE ? rw_value_get(value, "capacity") : value;
    if (!capacity || capacity->kind != RW_VALUE_INT || capacity->integer < 0 ||
        capacity->integer > RW_MAX_NODES || (capacity != value && value->count > 1))
        return rw_reader_refuse(&author->reader, capacity ? capacity : value, "pool",
                                "expected { capacity = N }, with N from 0 to 16 million");
    prefab->pool.capacity = capacity->integer ? (uint32_t)capacity->integer : 1;
    return RW_OK;
}

static rw_status read_scene_name(rw_author *author, rw_prefab *prefab, const rw_value *value) {
    const char *name;
    rw_status status = rw_read_text(&author->reader, value, "name", &name);
    if (status != RW_OK || *name == '\0')
        return status;
    prefab->name = rw_arena_string(&prefab->arena, name);
    return prefab->name ? RW_OK : RW_NO_MEMORY;
}

static rw_status read_top_key(rw_author *author, rw_prefab *prefab, rw_template_node *top,
                              const rw_value *member) {
    static const char *const keys[] = {"format", "name", "nodes", "pool", "script", "lighting"};
    if (strcmp(member->key, "format") == 0 || rw_value_is_none(member))
        return RW_OK;
    if (strcmp(member->key, "name") == 0)
        return read_scene_name(author, prefab, member);
    if (strcmp(member->key, "pool") == 0)
        return read_pool(author, prefab, member);
    if (strcmp(member->key, "nodes") == 0) {
        if (member->kind == RW_VALUE_ARRAY && !member->first)
            return RW_OK;
        return rw_reader_refuse(&author->reader, member, "nodes",
                                "expected a list; in TOML each node starts with [[nodes]]");
    }
    rw_component component = rw_component_find(prefab->library->world, member->key);
    const rw_schema *schema = rw_ecs_schema(rw_world_ecs(author->reader.world), component);
    if (component == prefab->library->script || (schema && schema->def.scope == RW_SCOPE_SCENE))
        return rw_author_apply_component(author, top, component, member);
    if (author->imported) {
        rw_author_warn_of_unknown(author, member->key, member);
        return RW_OK;
    }
    rw_speller speller = {.typed = member->key};
    for (size_t i = 0; i < RW_COUNT(keys); i++) {
        if (strcmp(keys[i], member->key) != 0)
            rw_speller_offer(&speller, keys[i]);
    }
    rw_author_report(author, RW_WARNING, member->key_start, "unknown scene key '%.100s'%s%s",
                     member->key, rw_speller_hint(&speller),
                     schema ? "; a component belongs under a node" : "");
    return RW_OK;
}

rw_status rw_read_scene_keys(rw_author *author, rw_prefab *prefab, rw_template_node *top,
                             const rw_value *root) {
    rw_status worst = rw_check_scene_format(author, root);
    if (worst != RW_OK || root->kind != RW_VALUE_TABLE)
        return worst;
    for (const rw_value *member = root->first; member; member = member->next) {
        if (!rw_author_goes_on(&worst, read_top_key(author, prefab, top, member)))
            break;
    }
    return worst;
}
