/* `Collider(kind: Character)` is two components in one value. */
#include "core/base/spelling.h"
#include "core/ecs/convert.h"

static bool is_kind_of(const rw_schema *schema, const rw_value *kind) {
    const char *const *option = schema && schema->shorthand ? schema->shorthand->options : NULL;
    for (; option && *option; option++) {
        if (rw_same_name(*option, kind->text))
            return true;
    }
    return false;
}

static rw_value *without_kind(const rw_reader *reader, const rw_schema *schema,
                              const rw_value *value, const rw_value *kind) {
    rw_value *own = rw_value_new(reader->scratch, RW_VALUE_TABLE);
    rw_value *usual = rw_value_new_string(reader->scratch, schema->kind_with_companion);
    bool fine = rw_value_append(own, schema->shorthand->name, usual);
    for (const rw_value *member = value == kind ? NULL : value->first; fine && member;
         member = member->next) {
        if (member != kind)
            fine = rw_value_append(own, member->key,
                                   rw_arena_copy(reader->scratch, member, sizeof *member));
    }
    return fine ? own : NULL;
}

rw_status rw_split_companion(const rw_reader *reader, const rw_schema *schema,
                             const rw_value *value, rw_split_value *split) {
    *split = (rw_split_value){.own = value};
    if (!schema->companion || !schema->shorthand)
        return RW_OK;
    const rw_value *kind = value->kind == RW_VALUE_TABLE
                               ? rw_value_get_loosely(value, schema->shorthand->name)
                               : value;
    rw_component companion =
        rw_component_find(rw_ecs_world(rw_world_ecs(reader->world)), schema->companion);
    if (!kind || kind->kind != RW_VALUE_STRING ||
        !is_kind_of(rw_ecs_schema(rw_world_ecs(reader->world), companion), kind))
        return RW_OK;
    *split = (rw_split_value){without_kind(reader, schema, value, kind), companion, kind};
    return split->own ? RW_OK : RW_NO_MEMORY;
}

void rw_schema_set_companion(rw_world *world, rw_component component, rw_component companion,
                             const char *own_kind) {
    rw_schema *schema = rw_ecs_schema(rw_world_ecs(world), component);
    schema->companion = rw_component_definition(world, companion)->key;
    schema->kind_with_companion = own_kind;
}
