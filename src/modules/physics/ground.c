/* From a node's height field or tile map to its shapes. Each chunk of a map is a shape, so that
 * changing a tile does not remake a level. Neither is solid on a body that physics moves. */
#include "modules/physics/state.h"
#include "rowan/extend/collision_chunks.h"
#include "rowan/extend/geometry.h"

/* By their chunks' numbers. NULL for an empty one. */
typedef struct rw_chunk_shapes {
    RW_ARRAY(rw_sim_shape *) shapes;
} rw_chunk_shapes;

static void remove_from(rw_simulation *simulation, rw_sim_shape **link) {
    while (*link) {
        rw_sim_shape *shape = *link;
        *link = shape->next_chunk;
        rw_shape_remove(simulation, shape);
    }
}

void rw_ground_remove(rw_simulation *simulation, uint32_t slot) {
    rw_sim_entry *entry = &simulation->entries.items[slot];
    remove_from(simulation, &entry->ground);
    if (entry->chunks)
        rw_array_free(simulation->allocator, &entry->chunks->shapes);
    rw_free(simulation->allocator, entry->chunks);
    entry->chunks = NULL;
}

static void update_field(rw_simulation *simulation, rw_shape_def *def) {
    const rw_height_field *field = rw_node_get(simulation->world, def->node, simulation->field);
    rw_transform placed = rw_geometry_field_placement(simulation->world, def->node);
    rw_vec3 size = {rw_scaled_size(field->size.x, placed.scale.x),
                    rw_scaled_size(field->height, placed.scale.y),
                    rw_scaled_size(field->size.y, placed.scale.z)};
    def->offset = (rw_pose){placed.position, placed.rotation};
    def->surface.friction = 0.5;
    def->solid = (rw_solid){.kind = RW_SOLID_HEIGHTS,
                            .half_extents = rw_vec3_times(size, 0.5),
                            .scale = size,
                            .heights = field->heights,
                            .columns = field->columns,
                            .rows = field->rows,
                            .version = field->version};
    rw_sim_shape **link = &simulation->entries.items[def->node.index].ground;
    *link = rw_shape_update(simulation, *link, def);
}

/* `link` is where its shape is, or belongs. Gives that for the next chunk. */
static rw_sim_shape **update_chunk(rw_simulation *simulation, rw_shape_def *def,
                                   const rw_chunk_list *list, uint32_t number,
                                   rw_sim_shape **link) {
    const rw_collision_chunk *chunk = &list->items[number];
    rw_sim_shape *shape = *link && (*link)->chunk == number ? *link : NULL;
    rw_sim_shape *rest = shape ? shape->next_chunk : *link;
    def->solid.pieces = chunk->pieces;
    def->solid.piece_count = chunk->count;
    def->solid.version = chunk->version;
    if (shape && chunk->count == 0)
        rw_shape_remove(simulation, shape);
    shape = chunk->count > 0 ? rw_shape_update(simulation, shape, def) : NULL;
    simulation->entries.items[def->node.index].chunks->shapes.items[number] = shape;
    *link = shape ? shape : rest;
    if (!shape)
        return link;
    shape->chunk = number;
    shape->next_chunk = rest;
    return &shape->next_chunk;
}

static bool make_index(rw_simulation *simulation, rw_sim_entry *entry, uint32_t count) {
    if (!entry->chunks)
        entry->chunks = rw_alloc_zeroed(simulation->allocator, sizeof *entry->chunks);
    if (!entry->chunks || !rw_array_reserve(simulation->allocator, &entry->chunks->shapes, count))
        return false;
    for (uint32_t i = entry->chunks->shapes.count; i < count; i++)
        entry->chunks->shapes.items[i] = NULL;
    entry->chunks->shapes.count = count;
    return true;
}

/* The shapes are in the order of their chunks, and an empty chunk has none. */
static void update_chunks(rw_simulation *simulation, rw_shape_def *def) {
    const rw_collision_chunks *work =
        rw_node_get(simulation->world, def->node, simulation->collision_chunks);
    rw_chunk_list list = work->chunks(work->user, def->node);
    def->surface = (rw_surface){work->friction, work->restitution, def->scale.y < 0 ? -1 : 1};
    def->solid = (rw_solid){.kind = RW_SOLID_CHUNK,
                            .half_extents = {RW_LARGEST_SOLID, RW_LARGEST_SOLID, RW_LARGEST_SOLID},
                            .scale = {work->scale.x * def->scale.x, work->scale.y * def->scale.y}};
    rw_sim_entry *entry = &simulation->entries.items[def->node.index];
    if (!rw_simulation_check(simulation, make_index(simulation, entry, list.count))) {
        rw_ground_remove(simulation, def->node.index);
        return;
    }
    rw_sim_shape **link = &entry->ground;
    def->solid.version = *link ? (*link)->def.solid.version : 0;
    if (!list.changed || !*link || !rw_shape_is_as(*link, def)) {
        for (uint32_t i = 0; i < list.count; i++)
            link = update_chunk(simulation, def, &list, i, link);
        remove_from(simulation, link);
        return;
    }
    rw_sim_shape *const *shapes = entry->chunks->shapes.items;
    for (uint32_t i = 0, passed = 0; i < list.changed_count; passed = list.changed[i++] + 1) {
        uint32_t before = list.changed[i];
        while (before > passed && !shapes[before - 1])
            before--;
        link = update_chunk(simulation, def, &list, list.changed[i],
                            before > passed ? &shapes[before - 1]->next_chunk : link);
    }
}

static bool describe(rw_simulation *simulation, uint32_t slot, rw_shape_def *def) {
    rw_node node = rw_tree_node_at(simulation->world, slot);
    rw_sim_body *body = rw_sim_body_of(simulation, node);
    bool is_flat = simulation->backend->is_flat;
    if (!rw_slot_takes_part(simulation, slot) ||
        !rw_slot_has(simulation, slot,
                     is_flat ? simulation->collision_chunks : simulation->field) ||
        (!body && rw_slot_has(simulation, slot, simulation->body)))
        return false;
    *def =
        (rw_shape_def){.node = node,
                       .owner = node,
                       .body = body && body->kind != RW_BODY_STATIC ? body : NULL,
                       .is_sensor = is_flat && rw_slot_has(simulation, slot, simulation->trigger),
                       .layer = rw_node_layer(simulation->world, node),
                       .offset.rotation.w = 1};
    if (!def->body)
        return rw_node_pose(simulation, node, &def->offset, &def->scale);
    def->scale = def->body->scale;
    return is_flat && (def->is_sensor || def->body->kind == RW_BODY_KINEMATIC);
}

void rw_ground_update(rw_simulation *simulation, uint32_t slot) {
    rw_shape_def def;
    if (!describe(simulation, slot, &def))
        rw_ground_remove(simulation, slot);
    else if (simulation->backend->is_flat)
        update_chunks(simulation, &def);
    else
        update_field(simulation, &def);
}
