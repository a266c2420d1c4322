#include "modules/physics/state.h"

#include "modules/physics/operations.h"
#include "modules/physics/simulation.h"
#include "rowan/extend/assets.h"
#include "rowan/extend/collision_chunks.h"
#include "rowan/extend/engine.h"
#include "rowan/extend/geometry.h"
#include "rowan/extend/interpolation.h"
#include "rowan/extend/schema.h"
#include "rowan/extend/tree.h"

bool rw_simulation_check(rw_simulation *simulation, bool is_fine) {
    if (!is_fine && !simulation->has_failed)
        rw_report(rw_engine_diagnostics(simulation->engine), RW_ERROR, (rw_location){0},
                  "out of memory for physics");
    simulation->has_failed |= !is_fine;
    return is_fine;
}

rw_vec3 rw_simulation_gravity(const rw_simulation *simulation) {
    rw_vec3 gravity = rw_engine_project(simulation->engine)->gravity;
    gravity.z = simulation->backend->is_flat ? 0 : gravity.z;
    return gravity;
}

rw_sim_entry *rw_sim_entry_at(rw_simulation *simulation, uint32_t slot) {
    uint32_t count = simulation->entries.count;
    if (slot >= count) {
        if (!rw_simulation_check(simulation, rw_array_reserve(simulation->allocator,
                                                              &simulation->entries, slot + 1)))
            return NULL;
        memset(simulation->entries.items + count, 0, (slot + 1 - count) * sizeof(rw_sim_entry));
        simulation->entries.count = slot + 1;
    }
    return &simulation->entries.items[slot];
}

rw_object *rw_simulation_add_object(rw_simulation *simulation, rw_object_kind kind,
                                    const rw_pose *pose, int layer) {
    const rw_backend *backend = simulation->backend;
    if (!simulation->library)
        simulation->library = backend->create(rw_simulation_gravity(simulation));
    rw_object *object = simulation->library ? backend->add(simulation->library, kind, pose,
                                                           rw_filter_of(simulation, layer))
                                            : NULL;
    rw_simulation_check(simulation, object != NULL);
    return object;
}

/* Both simulations hear of a trigger as they would of a new layer. */
static void on_trigger(rw_world *world, rw_node node, void *data, void *user) {
    (void)data, (void)user;
    rw_watches_tell(world, node, 0, RW_WATCH_LAYER);
}

static rw_status register_components(rw_simulation *simulation, const rw_simulation_def *def) {
    static const rw_component_def trigger = {
        .key = "trigger",
        .doc = "The node's collider, or every collider of the node's body, only reports what "
               "touches it: bodies and rays pass through.",
        .activate = on_trigger,
        .deactivate = on_trigger,
    };
    rw_component_def body = def->body;
    body.size = sizeof(rw_body);
    body.user = simulation;
    rw_component_def collider = def->collider;
    collider.size = sizeof(rw_collider);
    rw_engine *engine = simulation->engine;
    bool is_flat = def->backend->is_flat;
    rw_status status = rw_engine_register_builtin(
        engine, is_flat ? RW_BUILTIN_BODY2D : RW_BUILTIN_BODY, &body, &simulation->body);
    if (status == RW_OK)
        status = rw_engine_register_builtin(engine,
                                            is_flat ? RW_BUILTIN_COLLIDER2D : RW_BUILTIN_COLLIDER,
                                            &collider, &simulation->collider);
    simulation->trigger = rw_engine_builtin(engine, RW_BUILTIN_TRIGGER);
    if (status == RW_OK && !simulation->trigger)
        status =
            rw_engine_register_builtin(engine, RW_BUILTIN_TRIGGER, &trigger, &simulation->trigger);
    simulation->field =
        def->backend->is_flat ? 0 : rw_engine_builtin(simulation->engine, RW_BUILTIN_HEIGHT_FIELD);
    simulation->collision_chunks =
        def->backend->is_flat ? rw_engine_builtin(simulation->engine, RW_BUILTIN_COLLISION_CHUNKS)
                              : 0;
    return status;
}

static rw_status make_watches(rw_simulation *simulation) {
    const uint32_t change = RW_WATCH_VALUE | RW_WATCH_LOSS | RW_WATCH_LAYER | RW_WATCH_PARENT;
    rw_component ground =
        simulation->backend->is_flat ? simulation->collision_chunks : simulation->field;
    const struct {
        rw_component component;
        uint32_t events;
        rw_watch **watch;
    } wanted[] = {
        {simulation->body, change, &simulation->body_changes},
        {simulation->body, RW_WATCH_MOVEMENT, &simulation->body_moves},
        {simulation->body, RW_WATCH_TELEPORT | RW_WATCH_PARENT, &simulation->body_jumps},
        {simulation->collider, change, &simulation->collider_changes},
        {simulation->collider, RW_WATCH_MOVEMENT, &simulation->collider_moves},
        {simulation->collider, RW_WATCH_TELEPORT | RW_WATCH_PARENT, &simulation->collider_jumps},
        {ground, change, &simulation->ground_changes},
        {ground, RW_WATCH_MOVEMENT, &simulation->ground_moves},
    };
    rw_status status = RW_OK;
    for (size_t i = 0; i < RW_COUNT(wanted) && status == RW_OK; i++) {
        if (wanted[i].component)
            status = rw_watch_create(simulation->world, wanted[i].component, wanted[i].events,
                                     wanted[i].watch);
    }
    return status;
}

static void sync(void *simulation) {
    rw_simulation_sync(simulation);
}

static void interpolate(void *simulation, double blend) {
    rw_nodes_interpolate(simulation, blend);
}

static void step(rw_engine *engine, double seconds, void *simulation) {
    (void)engine;
    rw_simulation_step(simulation, seconds);
}

static void clear_slot(rw_simulation *simulation, uint32_t slot) {
    rw_sim_entry *entry = &simulation->entries.items[slot];
    if (entry->body)
        rw_body_remove(simulation, entry->body);
    if (entry->collider)
        rw_shape_remove(simulation, entry->collider);
    entry->collider = NULL;
    rw_ground_remove(simulation, slot);
}

static void release(rw_engine *engine, double seconds, void *user) {
    rw_simulation *simulation = user;
    (void)seconds;
    rw_nodes dying = rw_engine_dying(engine);
    for (uint32_t i = 0; simulation->entries.count > 0 && i < dying.count; i++) {
        if (dying.items[i].index < simulation->entries.count)
            clear_slot(simulation, dying.items[i].index);
    }
    rw_touches_end_of_dying(simulation);
}

static rw_status add_systems(rw_simulation *simulation, const char *name) {
    rw_engine *engine = simulation->engine;
    rw_status status = rw_engine_add_system(
        engine, &(rw_system_def){name, RW_PHASE_PHYSICS, step, .user = simulation});
    if (status == RW_OK)
        status = rw_engine_add_system(
            engine, &(rw_system_def){name, RW_PHASE_RELEASE, release, .user = simulation});
    return status == RW_OK
               ? rw_interpolation_add_stepper(engine, (rw_stepper){sync, interpolate, simulation})
               : status;
}

/* A shape keeps its mesh or its heights until it is next brought up to date. */
static void list_held_assets(rw_assets *assets, void *user) {
    const rw_simulation *simulation = user;
    for (uint32_t slot = 0; slot < simulation->entries.count; slot++) {
        const rw_sim_entry *entry = &simulation->entries.items[slot];
        if (entry->collider)
            rw_asset_hold(assets, entry->collider->def.solid.vertices);
        if (entry->ground)
            rw_asset_hold(assets, entry->ground->def.solid.heights);
    }
}

rw_status rw_simulation_create(rw_engine *engine, const rw_simulation_def *def,
                               rw_simulation **simulation) {
    rw_simulation *made = rw_alloc_zeroed(rw_engine_allocator(engine), sizeof *made);
    *simulation = made;
    if (!made)
        return RW_NO_MEMORY;
    made->engine = engine;
    made->world = rw_engine_world(engine);
    made->allocator = rw_engine_allocator(engine);
    made->backend = def->backend;
    bool is_first = !rw_engine_builtin(engine, RW_BUILTIN_TRIGGER);
    rw_status status = register_components(made, def);
    if (status == RW_OK && def->kind_with_body)
        rw_schema_set_companion(made->world, made->collider, made->body, def->kind_with_body);
    if (status == RW_OK)
        status = make_watches(made);
    if (status == RW_OK)
        status = add_systems(made, def->name);
    if (status == RW_OK)
        status = rw_assets_add_user(rw_engine_assets(engine),
                                    &(rw_asset_user){list_held_assets, .user = made});
    return status == RW_OK ? rw_physics_add_operations(engine, def->backend->is_flat, is_first)
                           : status;
}

void rw_simulation_teardown(rw_engine *engine, void *state) {
    (void)engine;
    rw_simulation *simulation = *(rw_simulation **)state;
    if (!simulation)
        return;
    const rw_allocator *allocator = simulation->allocator;
    for (uint32_t slot = 0; slot < simulation->entries.count; slot++) {
        if (simulation->entries.items[slot].body)
            rw_body_remove(simulation, simulation->entries.items[slot].body);
    }
    for (uint32_t slot = 0; slot < simulation->entries.count; slot++)
        clear_slot(simulation, slot);
    if (simulation->library)
        simulation->backend->destroy(simulation->library);
    for (rw_sim_body *body = simulation->spare_bodies, *next; body; body = next) {
        next = body->next_spare;
        rw_free(allocator, body);
    }
    for (rw_sim_shape *shape = simulation->spare_shapes, *next; shape; shape = next) {
        next = shape->next;
        rw_free(allocator, shape);
    }
    rw_array_free(allocator, &simulation->entries);
    rw_array_free(allocator, &simulation->dirty);
    rw_array_free(allocator, &simulation->movers);
    rw_array_free(allocator, &simulation->sliding);
    rw_array_free(allocator, &simulation->unsensed);
    rw_array_free(allocator, &simulation->contacts);
    rw_array_free(allocator, &simulation->overlaps);
    rw_array_free(allocator, &simulation->touching);
    rw_array_free(allocator, &simulation->merged);
    rw_array_free(allocator, &simulation->keys);
    rw_array_free(allocator, &simulation->sorted_keys);
    rw_array_free(allocator, &simulation->links);
    rw_array_free(allocator, &simulation->trapped);
    rw_array_free(allocator, &simulation->known);
    rw_array_free(allocator, &simulation->newcomers);
    rw_array_free(allocator, &simulation->hits);
    rw_free(allocator, simulation);
}
