#include "simulation/state.h"

#include "ecs/watch.h"
#include "runtime/api.h"
#include "runtime/geometry.h"
#include "runtime/patchwork.h"

bool rw_simulation_check(rw_simulation *simulation, bool is_fine) {
    if (!is_fine && !simulation->has_failed)
        rw_report(rw_engine_diagnostics(simulation->engine), RW_ERROR, (rw_location){0},
                  "out of memory for physics");
    simulation->has_failed |= !is_fine;
    return is_fine;
}

static void on_body_presence(rw_world *world, rw_node node, void *data, void *simulation) {
    (void)world, (void)data;
    rw_actors_outdate(simulation, node);
}

static void on_collider_gone(rw_world *world, rw_node node, void *data, void *user) {
    rw_simulation *simulation = user;
    (void)world, (void)data;
    if (node.index < simulation->seats.count)
        rw_actors_outdate(simulation, simulation->seats.items[node.index].owner);
}

/* Both simulations hear of a trigger as they would of a new layer. */
static void on_trigger(rw_world *world, rw_node node, void *data, void *user) {
    (void)data, (void)user;
    rw_watches_notify_node(&world->ecs, RW_WATCH_LAYER, node.index);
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
    body.activate = on_body_presence;
    body.deactivate = on_body_presence;
    body.user = simulation;
    rw_component_def collider = def->collider;
    collider.size = sizeof(rw_collider);
    collider.deactivate = on_collider_gone;
    collider.user = simulation;
    rw_status status = rw_component_register(simulation->world, &body, &simulation->body);
    if (status == RW_OK)
        status = rw_component_register(simulation->world, &collider, &simulation->collider);
    simulation->trigger = rw_component_find(simulation->world, trigger.key);
    if (status == RW_OK && !simulation->trigger)
        status = rw_component_register(simulation->world, &trigger, &simulation->trigger);
    simulation->field = def->backend->is_flat ? 0 : rw_geometry_height_field(simulation->engine);
    simulation->patchwork = def->backend->is_flat ? rw_patchwork_component(simulation->engine) : 0;
    return status;
}

static rw_status make_watches(rw_simulation *simulation) {
    const uint32_t place = RW_WATCH_LAYER | RW_WATCH_PARENT;
    const struct {
        rw_component component;
        uint32_t events;
        rw_watch **watch;
    } wanted[] = {
        {simulation->body, RW_WATCH_VALUE, &simulation->body_values},
        {simulation->body, place, &simulation->body_places},
        {simulation->body, RW_WATCH_MOVEMENT, &simulation->body_moves},
        {simulation->body, RW_WATCH_TELEPORT, &simulation->body_jumps},
        {simulation->collider, RW_WATCH_VALUE | place, &simulation->collider_changes},
        {simulation->collider, RW_WATCH_MOVEMENT, &simulation->collider_moves},
        {simulation->field, RW_WATCH_VALUE | RW_WATCH_MOVEMENT | RW_WATCH_LOSS | place,
         &simulation->field_changes},
        {simulation->patchwork, RW_WATCH_VALUE, &simulation->patch_changes},
        {simulation->patchwork, RW_WATCH_LOSS | place, &simulation->patch_places},
        {simulation->patchwork, RW_WATCH_MOVEMENT, &simulation->patch_moves},
    };
    rw_status status = RW_OK;
    for (size_t i = 0; i < RW_COUNT(wanted) && status == RW_OK; i++) {
        if (wanted[i].component)
            status = rw_watch_create(simulation->world, wanted[i].component, wanted[i].events,
                                     wanted[i].watch);
    }
    return status;
}

static void restore(rw_engine *engine, double seconds, void *simulation) {
    (void)engine, (void)seconds;
    rw_poses_restore(simulation);
}

/* What moved before this was moved once a frame, and is not drawn between ticks. */
static void begin_ticks(rw_engine *engine, double seconds, void *user) {
    rw_simulation *simulation = user;
    (void)engine, (void)seconds;
    rw_simulation_sync(simulation);
    simulation->is_in_ticks = true;
}

static void step(rw_engine *engine, double seconds, void *simulation) {
    (void)engine;
    rw_simulation_step(simulation, seconds);
}

static void end_ticks(rw_engine *engine, double seconds, void *user) {
    rw_simulation *simulation = user;
    (void)engine, (void)seconds;
    rw_poses_interpolate(simulation);
    simulation->is_in_ticks = false;
}

static void release(rw_engine *engine, double seconds, void *user) {
    rw_simulation *simulation = user;
    (void)seconds;
    if (!simulation->library)
        return;
    rw_nodes dying = rw_engine_dying(engine);
    for (uint32_t i = 0; i < dying.count; i++) {
        rw_actor *actor = rw_actor_of(simulation, dying.items[i]);
        if (actor)
            rw_actor_remove(simulation, actor);
    }
    rw_contacts_end_of_absent(simulation);
}

static rw_status add_systems(rw_simulation *simulation, const char *name) {
    static const rw_system_def systems[] = {
        {.phase = RW_PHASE_INPUT, .run = restore},
        {.phase = RW_PHASE_UPDATE, .run = begin_ticks, .when_paused = true},
        {.phase = RW_PHASE_PHYSICS, .run = step},
        {.phase = RW_PHASE_ANIMATION, .run = end_ticks, .when_paused = true},
        {.phase = RW_PHASE_RELEASE, .run = release},
    };
    rw_status status = RW_OK;
    for (size_t i = 0; i < RW_COUNT(systems) && status == RW_OK; i++) {
        rw_system_def system = systems[i];
        system.name = name;
        system.user = simulation;
        status = rw_engine_add_system(simulation->engine, &system);
    }
    return status;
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
    rw_status status = register_components(made, def);
    if (status == RW_OK && def->kind_with_body) {
        rw_schema *collider = rw_ecs_schema(&made->world->ecs, made->collider);
        collider->companion = rw_component_definition(made->world, made->body)->key;
        collider->kind_with_companion = def->kind_with_body;
    }
    if (status == RW_OK)
        status = make_watches(made);
    if (status == RW_OK)
        status = add_systems(made, def->name);
    if (status == RW_OK)
        status = rw_forces_register(made);
    return status == RW_OK ? rw_api_add(engine, "Physics", def->queries, def->query_count, made)
                           : status;
}

void rw_simulation_destroy(rw_simulation *simulation) {
    if (!simulation)
        return;
    const rw_allocator *allocator = simulation->allocator;
    for (uint32_t i = 0; i < simulation->seats.count; i++) {
        if (simulation->seats.items[i].actor)
            rw_actor_remove(simulation, simulation->seats.items[i].actor);
    }
    if (simulation->library)
        simulation->backend->destroy(simulation->library);
    for (rw_actor *actor = simulation->spare_actors, *next; actor; actor = next) {
        next = actor->next_spare;
        rw_free(allocator, actor);
    }
    for (rw_limb *limb = simulation->spare_limbs, *next; limb; limb = next) {
        next = limb->next;
        rw_free(allocator, limb);
    }
    rw_array_free(allocator, &simulation->seats);
    rw_array_free(allocator, &simulation->outdated);
    rw_array_free(allocator, &simulation->movers);
    rw_array_free(allocator, &simulation->unsensed);
    rw_array_free(allocator, &simulation->touching);
    rw_array_free(allocator, &simulation->found);
    rw_array_free(allocator, &simulation->merged);
    rw_array_free(allocator, &simulation->solids);
    rw_array_free(allocator, &simulation->hits);
    rw_free(allocator, simulation);
}
