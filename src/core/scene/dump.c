#include "core/scene/dump.h"

#include "core/scene/scripts.h"
#include "core/text/write.h"
#include "rowan/transform.h"

#include <inttypes.h>

typedef struct dumper {
    rw_library *library;
    rw_world *world;
    const rw_dump_options *options;
    rw_buffer *out;
    rw_arena arena;
} dumper;

static void write_text(rw_buffer *out, const char *before, const char *text) {
    rw_buffer_add_text(out, before);
    rw_json_string(out, text, strlen(text));
}

static void write_doubles(rw_buffer *out, const char *before, rw_vec3 vector) {
    double parts[] = {vector.x, vector.y, vector.z};
    rw_buffer_add_text(out, before);
    for (size_t i = 0; i < RW_COUNT(parts); i++) {
        rw_buffer_add_text(out, i ? ", " : "[");
        rw_json_double(out, parts[i] + 0.0);
    }
    rw_buffer_add_char(out, ']');
}

static void write_floats(rw_buffer *out, const char *before, const float *parts, size_t count) {
    rw_buffer_add_text(out, before);
    for (size_t i = 0; i < count; i++) {
        rw_buffer_add_text(out, i ? ", " : "[");
        rw_json_float(out, parts[i] + 0.0F);
    }
    rw_buffer_add_char(out, ']');
}

/* A node is shown as its id, or failing that its path. A dead one is null. */
static bool spell_nodes(dumper *dump, rw_value *value) {
    for (rw_value *member = rw_value_first(value); member; member = member->next) {
        if (!spell_nodes(dump, member))
            return false;
    }
    if (value->kind != RW_VALUE_NODE || !rw_world_has(dump->world, value->node))
        return true;
    const char *text = rw_node_id(dump->world, value->node);
    if (*text == '\0') {
        size_t size = rw_node_path(dump->world, value->node, NULL, 0) + 1;
        char *path = rw_arena_alloc(&dump->arena, size);
        if (!path)
            return false;
        rw_node_path(dump->world, value->node, path, size);
        text = path;
    }
    value->kind = RW_VALUE_STRING;
    value->text = text;
    value->count = (uint32_t)strlen(text);
    return true;
}

static rw_value *scripts_to_value(dumper *dump, rw_node node) {
    const rw_dump_options *options = dump->options;
    rw_value *list =
        rw_scripts_to_value(&dump->arena, rw_node_get(dump->world, node, dump->library->script));
    size_t index = 0;
    for (rw_value *entry = list ? list->first : NULL; entry && options->live_params;
         entry = entry->next)
        rw_value_put(entry, "params",
                     options->live_params(options->user, &dump->arena, node, index++));
    return list;
}

static rw_value *components_to_value(dumper *dump, rw_node node) {
    const rw_ecs *ecs = &dump->world->ecs;
    const rw_archetype *archetype = rw_ecs_archetype_of(ecs, node.index);
    rw_value *table = rw_value_new(&dump->arena, RW_VALUE_TABLE);
    for (uint32_t i = 0; i < archetype->column_count; i++) {
        const rw_column *column = &archetype->columns[i];
        const rw_schema *schema = ecs->schemas.items[column->component];
        if (schema->def.scope != RW_SCOPE_NODE)
            continue;
        rw_value *value = rw_component_to_value(&dump->arena, schema, node,
                                                rw_node_get(dump->world, node, column->component));
        if (column->disabled &&
            !rw_value_append(value, "enabled", rw_value_new_bool(&dump->arena, false)))
            return NULL;
        if (!rw_value_append(table, schema->def.key, value))
            return NULL;
    }
    const rw_scripts *scripts = rw_node_get(dump->world, node, dump->library->script);
    if (scripts && scripts->sources.count > 0 &&
        !rw_value_append(table, "script", scripts_to_value(dump, node)))
        return NULL;
    return table && spell_nodes(dump, table) ? table : NULL;
}

static void write_identity(dumper *dump, rw_node node, uint32_t parent_place) {
    rw_world *world = dump->world;
    rw_buffer *out = dump->out;
    if (*rw_node_id(world, node))
        write_text(out, "{\"id\": ", rw_node_id(world, node));
    else
        rw_buffer_add_text(out, "{\"id\": null");
    write_text(out, ", \"name\": ", rw_node_name(world, node));
    if (parent_place)
        rw_buffer_format(out, ", \"parent\": %u", parent_place - 1);
    else
        rw_buffer_add_text(out, ", \"parent\": null");
    rw_buffer_add_text(out,
                       rw_node_active(world, node) ? ", \"active\": true" : ", \"active\": false");
    if (world->links[node.index].own_traits & RW_TRAIT_WHEN_PAUSED)
        rw_buffer_add_text(out, ", \"when_paused\": true");
    write_text(out, ", \"layer\": ", rw_world_layer_name(world, rw_node_layer(world, node)));
    rw_buffer_add_text(out, ", \"tags\": [");
    uint32_t cursor = 0;
    const char *separator = "";
    for (const char *tag; (tag = rw_node_next_tag(world, node, &cursor)); separator = ", ")
        write_text(out, separator, tag);
    rw_buffer_add_char(out, ']');
}

static void write_node(dumper *dump, rw_node node, uint32_t parent_place) {
    rw_buffer *out = dump->out;
    write_identity(dump, node, parent_place);
    rw_transform local = rw_node_transform(dump->world, node);
    rw_quat turn = local.rotation;
    write_doubles(out, ", \"position\": ", local.position);
    write_floats(out, ", \"rotation\": ", (float[]){turn.x, turn.y, turn.z, turn.w}, 4);
    write_floats(out, ", \"scale\": ", (float[]){local.scale.x, local.scale.y, local.scale.z}, 3);
    write_doubles(out, ", \"world_position\": ", rw_node_world_position(dump->world, node));
    rw_buffer_add_text(out, ", \"components\": ");
    rw_value *components = components_to_value(dump, node);
    if (components)
        rw_json_value(out, components, (rw_json_options){0});
    out->failed |= !components;
    rw_buffer_add_char(out, '}');
    rw_arena_reset(&dump->arena);
}

void rw_dump_world(rw_library *library, const rw_dump_options *options, rw_buffer *out) {
    rw_world *world = library->world;
    dumper dump = {library, world, options, out, {.allocator = out->allocator}};
    /* By slot: the node's place in the list, from 1. */
    uint32_t *places = rw_alloc_zeroed(out->allocator, world->ecs.entities.top * sizeof *places);
    if (!places) {
        out->failed = true;
        return;
    }
    rw_world_propagate(world);
    write_text(out, "{\"scene\": ", options->scene);
    rw_buffer_format(out, ", \"frame\": %" PRIu64 ", \"nodes\": [", options->frame);
    uint32_t count = 0;
    for (uint32_t slot = world->links[RW_ROOT_SLOT].first; slot;
         slot = rw_tree_next(world, slot, RW_ROOT_SLOT)) {
        rw_buffer_add_text(out, count ? ",\n  " : "\n  ");
        places[slot] = ++count;
        write_node(&dump, rw_world_node_at(world, slot), places[world->parents[slot]]);
    }
    rw_buffer_add_text(out, "]}\n");
    rw_free(out->allocator, places);
    rw_arena_free(&dump.arena);
}
