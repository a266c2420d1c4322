/* Makes actors from nodes. Any change to what an actor is made of makes its objects again; its
 * velocity and its touches are kept apart from them, and carry over. */
#include "base/hash.h"
#include "simulation/state.h"

static unsigned locked_axes(rw_list locks) {
    unsigned axes = 0;
    for (size_t axis = 0; axis < 3 && axis < locks.count; axis++)
        axes |= (unsigned)((const bool *)locks.items)[axis] << axis;
    return locks.count == 1 ? axes * 7 : axes;
}

uint8_t rw_body_locks(const rw_body *body) {
    return (uint8_t)(locked_axes(body->lock_position) | locked_axes(body->lock_rotation) << 3);
}

rw_seat *rw_seat_of(rw_simulation *simulation, rw_node node) {
    uint32_t count = simulation->seats.count;
    if (node.index >= count) {
        uint32_t wanted = simulation->world->ecs.entities.capacity;
        if (!rw_simulation_check(
                simulation, rw_array_reserve(simulation->allocator, &simulation->seats, wanted)))
            return NULL;
        memset(simulation->seats.items + count, 0, (node.index + 1 - count) * sizeof(rw_seat));
        simulation->seats.count = node.index + 1;
    }
    return &simulation->seats.items[node.index];
}

/* The list holds slots, since a slot's node may have changed by the time that it is read. */
void rw_actors_outdate(rw_simulation *simulation, rw_node node) {
    rw_seat *seat = rw_node_is_null(node) ? NULL : rw_seat_of(simulation, node);
    if (seat && !seat->is_outdated)
        seat->is_outdated = rw_simulation_check(
            simulation, rw_array_push(simulation->allocator, &simulation->outdated, node));
}

static bool has(const rw_simulation *simulation, uint32_t slot, rw_component component) {
    const rw_column *column =
        rw_archetype_column(rw_ecs_archetype_of(&simulation->world->ecs, slot), component);
    return column && !column->disabled;
}

static bool takes_part(const rw_world *world, uint32_t slot) {
    return !(world->links[slot].traits & RW_TRAITS_IDLE) &&
           !(world->links[slot].marks & RW_MARK_CONDEMNED);
}

/* The nearest node at or above `slot` that has a body; 0 if none has. */
static uint32_t body_over(const rw_simulation *simulation, uint32_t slot) {
    while (slot && !has(simulation, slot, simulation->body))
        slot = simulation->world->parents[slot];
    return slot;
}

void rw_actors_outdate_collider(rw_simulation *simulation, rw_node node) {
    const rw_seat *seat = rw_seat_of(simulation, node);
    if (seat)
        rw_actors_outdate(simulation, seat->owner);
    uint32_t body = body_over(simulation, node.index);
    rw_actors_outdate(simulation, body ? rw_world_node_at(simulation->world, body) : node);
}

uint64_t rw_collider_placement(const rw_world *world, rw_node collider, rw_node owner) {
    uint64_t hash = 0;
    for (uint32_t slot = collider.index; slot && slot != owner.index; slot = world->parents[slot])
        hash = rw_hash_bytes(hash, &world->transforms.locals[slot],
                             offsetof(rw_transform, scale) + sizeof(rw_vec3f));
    return hash;
}

void rw_limb_drop(rw_simulation *simulation, rw_limb *limb) {
    simulation->backend->remove(simulation->library, limb->object);
    simulation->sensor_count -= limb->is_sensor;
    limb->next = simulation->spare_limbs;
    simulation->spare_limbs = limb;
}

static void strip(rw_simulation *simulation, rw_actor *actor) {
    if (actor->main)
        rw_limb_drop(simulation, actor->main);
    for (rw_limb *limb = actor->sensors, *next; limb; limb = next) {
        next = limb->next;
        rw_limb_drop(simulation, limb);
    }
    rw_patches_drop(simulation, actor);
    actor->main = NULL;
    actor->sensors = NULL;
    if (actor->mover_index) {
        rw_actor *last = simulation->movers.items[--simulation->movers.count];
        simulation->movers.items[actor->mover_index - 1] = last;
        last->mover_index = actor->mover_index;
        actor->mover_index = 0;
    }
}

void rw_actor_remove(rw_simulation *simulation, rw_actor *actor) {
    strip(simulation, actor);
    simulation->seats.items[actor->node.index].actor = NULL;
    actor->next_spare = simulation->spare_actors;
    simulation->spare_actors = actor;
}

rw_limb *rw_limb_add(rw_simulation *simulation, rw_actor *actor, rw_object_def *def, int layer) {
    rw_limb *limb = simulation->spare_limbs ? simulation->spare_limbs
                                            : rw_alloc_zeroed(simulation->allocator, sizeof *limb);
    rw_simulation_check(simulation, limb != NULL);
    if (!limb)
        return NULL;
    simulation->spare_limbs = limb;
    def->pose = actor->pose;
    def->layer_bit = 1U << layer;
    def->collides_with = rw_engine_project(simulation->engine)->collides_with[layer];
    def->user = limb;
    rw_object *object = simulation->backend->add(simulation->library, def);
    if (!rw_simulation_check(simulation, object != NULL))
        return NULL;
    simulation->spare_limbs = limb->next;
    *limb = (rw_limb){.actor = actor,
                      .object = object,
                      .is_sensor = def->kind == RW_OBJECT_SENSOR,
                      .layer = layer,
                      .thinnest = INFINITY};
    for (size_t i = 0; i < def->solid_count; i++) {
        rw_vec3 half = def->solids[i].half_extents;
        limb->thinnest =
            fmin(limb->thinnest,
                 fmin(fmin(half.x, half.y), simulation->backend->is_flat ? INFINITY : half.z));
    }
    simulation->sensor_count += limb->is_sensor;
    return limb;
}

/* A trigger on a child keeps a layer of its own, unless that is Default. */
static void add_sensor(rw_simulation *simulation, rw_actor *actor, uint32_t slot,
                       const rw_solid *solids, size_t count) {
    const rw_links *links = simulation->world->links;
    int layer = links[slot].layer ? links[slot].layer : links[actor->node.index].layer;
    rw_object_def def = {.kind = RW_OBJECT_SENSOR, .solids = solids, .solid_count = count};
    rw_limb *limb = rw_limb_add(simulation, actor, &def, layer);
    if (limb) {
        limb->next = actor->sensors;
        actor->sensors = limb;
    }
}

static void add_solid(rw_simulation *simulation, const rw_solid *solid) {
    rw_simulation_check(simulation,
                        rw_array_push(simulation->allocator, &simulation->solids, *solid));
}

static void adopt_collider(rw_simulation *simulation, rw_actor *actor, uint32_t slot) {
    rw_node node = rw_world_node_at(simulation->world, slot);
    rw_seat *seat = rw_seat_of(simulation, node);
    if (!seat)
        return;
    rw_node former = seat->owner;
    seat->owner = actor->node;
    seat->placement = rw_collider_placement(simulation->world, node, actor->node);
    if (!rw_node_equal(former, actor->node) && rw_actor_of(simulation, former))
        rw_actors_outdate(simulation, former);
    rw_solid solid;
    if (!rw_solid_of_collider(simulation, node, &actor->pose, &solid))
        return;
    if (has(simulation, slot, simulation->trigger) ||
        has(simulation, actor->node.index, simulation->trigger))
        add_sensor(simulation, actor, slot, &solid, 1);
    else
        add_solid(simulation, &solid);
}

/* Calls `visit` for each collider that takes part at or below `top`, short of other bodies. */
static void visit_colliders(rw_simulation *simulation, uint32_t top, rw_actor *actor,
                            void (*visit)(rw_simulation *, rw_actor *, uint32_t slot)) {
    const rw_world *world = simulation->world;
    for (uint32_t slot = top; slot;) {
        bool is_apart =
            !takes_part(world, slot) || (slot != top && has(simulation, slot, simulation->body));
        if (!is_apart && has(simulation, slot, simulation->collider))
            visit(simulation, actor, slot);
        slot = is_apart ? rw_tree_skip(world, slot, top) : rw_tree_next(world, slot, top);
    }
}

static void measure(const rw_simulation *simulation, rw_actor *actor) {
    actor->reach_down = -INFINITY;
    for (uint32_t i = 0; i < simulation->solids.count; i++) {
        const rw_solid *solid = &simulation->solids.items[i];
        actor->reach_down =
            fmax(actor->reach_down, solid->half_extents.y - solid->offset.position.y);
    }
    actor->core =
        simulation->solids.count ? simulation->solids.items[0].offset.position : (rw_vec3){0, 0, 0};
}

static void add_main_limb(rw_simulation *simulation, rw_actor *actor) {
    static const rw_object_kind kinds[] = {[RW_BODY_DYNAMIC] = RW_OBJECT_DYNAMIC,
                                           [RW_BODY_KINEMATIC] = RW_OBJECT_STEERED,
                                           [RW_BODY_STATIC] = RW_OBJECT_FIXED,
                                           [RW_BODY_CHARACTER] = RW_OBJECT_WALKER};
    const rw_body *body = &actor->body;
    rw_object_def def = {.kind = kinds[body->kind],
                         .solids = simulation->solids.items,
                         .solid_count = simulation->solids.count,
                         .mass = body->mass,
                         .has_gravity = body->has_gravity};
    for (int axis = 0; axis < 3; axis++) {
        def.lock_position[axis] = actor->locks >> axis & 1;
        def.lock_rotation[axis] = actor->locks >> (3 + axis) & 1;
    }
    if (def.solid_count > 0 || def.kind == RW_OBJECT_DYNAMIC)
        actor->main =
            rw_limb_add(simulation, actor, &def, simulation->world->links[actor->node.index].layer);
    if (actor->main && def.kind == RW_OBJECT_DYNAMIC)
        simulation->backend->set_velocity(actor->main->object, &body->velocity);
}

static void enlist(rw_simulation *simulation, rw_actor *actor) {
    const uint32_t *parents = simulation->world->parents;
    actor->nesting = 0;
    if (actor->body.kind == RW_BODY_STATIC)
        return;
    for (uint32_t above = body_over(simulation, parents[actor->node.index]); above;
         above = body_over(simulation, parents[above]))
        actor->nesting++;
    if (actor->nesting > simulation->deepest_nesting)
        simulation->deepest_nesting = actor->nesting;
    if (rw_simulation_check(simulation,
                            rw_array_push(simulation->allocator, &simulation->movers, actor)))
        actor->mover_index = simulation->movers.count;
}

/* Only a body that physics does not move can have one. */
static void adopt_patchwork(rw_simulation *simulation, rw_actor *actor) {
    uint32_t slot = actor->node.index;
    simulation->solids.count = 0;
    if (has(simulation, slot, simulation->trigger)) {
        rw_patches_add_solids(simulation, actor);
        if (simulation->solids.count > 0)
            add_sensor(simulation, actor, slot, simulation->solids.items, simulation->solids.count);
    } else if (actor->body.kind == RW_BODY_STATIC) {
        rw_patches_mend(simulation, actor);
    } else if (actor->body.kind == RW_BODY_KINEMATIC) {
        rw_patches_add_solids(simulation, actor);
        return;
    }
    simulation->solids.count = 0;
}

static void equip(rw_simulation *simulation, rw_actor *actor, bool has_body) {
    uint32_t slot = actor->node.index;
    simulation->solids.count = 0;
    if (has(simulation, slot, simulation->patchwork))
        adopt_patchwork(simulation, actor);
    if (has_body)
        visit_colliders(simulation, slot, actor, adopt_collider);
    else if (has(simulation, slot, simulation->collider) && !body_over(simulation, slot))
        adopt_collider(simulation, actor, slot);
    if (has(simulation, slot, simulation->field) && actor->body.kind == RW_BODY_STATIC) {
        rw_solid solid;
        rw_solid_of_field(simulation, actor->node, &actor->pose, &solid);
        add_solid(simulation, &solid);
    }
    measure(simulation, actor);
    add_main_limb(simulation, actor);
    enlist(simulation, actor);
    rw_actor_place_sensors(simulation, actor, true);
}

static rw_actor *new_actor(rw_simulation *simulation, rw_node node) {
    if (!simulation->library)
        simulation->library =
            simulation->backend->create(rw_engine_project(simulation->engine)->gravity);
    rw_actor *actor = simulation->spare_actors;
    if (actor)
        simulation->spare_actors = actor->next_spare;
    else if (simulation->library)
        actor = rw_alloc(simulation->allocator, sizeof *actor);
    rw_simulation_check(simulation, actor != NULL);
    if (!actor)
        return NULL;
    *actor = (rw_actor){.node = node, .body.kind = RW_BODY_STATIC};
    simulation->seats.items[node.index].actor = actor;
    return actor;
}

static void outdate_new_owner(rw_simulation *simulation, rw_actor *actor, uint32_t slot) {
    (void)actor;
    uint32_t body = body_over(simulation, slot);
    rw_actors_outdate(simulation, rw_world_node_at(simulation->world, body ? body : slot));
}

static void rebuild(rw_simulation *simulation, uint32_t slot) {
    rw_node node = rw_world_node_at(simulation->world, slot);
    rw_actor *actor = simulation->seats.items[slot].actor;
    if (actor && !rw_node_equal(actor->node, node)) {
        rw_actor_remove(simulation, actor);
        actor = NULL;
    }
    if (actor && actor->is_between_ticks)
        rw_actor_restore(simulation->world, actor);
    bool is_present = rw_world_has(simulation->world, node) && takes_part(simulation->world, slot);
    bool has_body = is_present && has(simulation, slot, simulation->body);
    if (actor && actor->has_body && is_present && !has_body)
        visit_colliders(simulation, slot, NULL, outdate_new_owner);
    bool stands_alone =
        is_present &&
        (has(simulation, slot, simulation->field) || has(simulation, slot, simulation->patchwork) ||
         (has(simulation, slot, simulation->collider) && !body_over(simulation, slot)));
    rw_pose pose;
    rw_vec3f scale;
    if ((!has_body && !stands_alone) || !rw_node_pose(simulation, node, &pose, &scale)) {
        if (actor)
            rw_actor_remove(simulation, actor);
        return;
    }
    actor = actor ? actor : new_actor(simulation, node);
    if (!actor)
        return;
    strip(simulation, actor);
    actor->has_body = has_body;
    actor->body = has_body ? rw_body_in_role(simulation, node) : (rw_body){.kind = RW_BODY_STATIC};
    actor->locks = rw_body_locks(&actor->body);
    actor->scale = scale;
    rw_actor_note_node(simulation, actor);
    actor->pose = pose;
    actor->last_pose = pose;
    actor->drawn_from = pose;
    actor->target = pose;
    equip(simulation, actor, has_body);
}

static void rebuild_if_outdated(rw_simulation *simulation, uint32_t slot) {
    if (!simulation->seats.items[slot].is_outdated)
        return;
    simulation->seats.items[slot].is_outdated = false;
    rebuild(simulation, slot);
}

/* A level's colliders come row by row, which would grow a broadphase's tree into a list. */
static void rebuild_statics_scattered(rw_simulation *simulation) {
    const uint64_t large_prime = 2654435761U;
    uint32_t count = simulation->outdated.count;
    for (uint32_t i = 0; i < count; i++) {
        rw_node node = simulation->outdated.items[i * large_prime % count];
        const rw_body *body = rw_node_get(simulation->world, node, simulation->body);
        if (!body || body->kind == RW_BODY_STATIC)
            rebuild_if_outdated(simulation, node.index);
    }
}

void rw_actors_rebuild(rw_simulation *simulation) {
    rebuild_statics_scattered(simulation);
    for (uint32_t i = 0; i < simulation->outdated.count; i++)
        rebuild_if_outdated(simulation, simulation->outdated.items[i].index);
    simulation->outdated.count = 0;
}
