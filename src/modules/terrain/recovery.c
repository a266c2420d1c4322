/* Recovery: a one-shot repair that lifts buried nodes onto the terrain. It plans, then moves.
 *
 * A candidate is lifted as one thing with its subtree, by the bounds of them all. A body within it
 * can fall alone, so that is judged by itself, from where the candidate will have carried it. */
#include "core/base/maths.h"
#include "modules/terrain/state.h"
#include "modules/terrain/terrain.h"
#include "rowan/extend/bounds.h"
#include "rowan/extend/tree.h"
#include "rowan/physics.h"
#include "rowan/transform.h"

/* A body at rest sinks in a little, and that is not worth a move. */
static const double depth_tolerance = 1e-3;

/* Terrains whose distances differ by less than this are equally near. */
static const double distance_tolerance = 1e-6;

/* Candidates are numbered from 1, and 0 is none. */
typedef struct candidate {
    rw_node node;
    uint32_t carrier; /* the nearest candidate above it */
    rw_bounds bounds;
    rw_vec3 shift; /* how far the plan moves it, with what its carrier adds */
} candidate;

/* What a node passes on to its children. */
typedef struct standing {
    uint32_t owner;   /* the candidate whose bounds it adds to */
    uint32_t carrier; /* the nearest candidate at or above it */
    bool is_part;     /* of a candidate or a body, so that it cannot move alone */
    bool holds_terrain;
} standing;

typedef struct survey {
    rw_terrains *terrains;
    rw_world *world;
    rw_measurer measurer;
    rw_component body;
    standing *standings; /* by a node's index */
    RW_ARRAY(candidate) candidates;
} survey;

static rw_recovery_adapter adapter_of(const rw_terrains *terrains, rw_node node) {
    const rw_recovery_adapter *adapter = rw_node_get(terrains->world, node, terrains->binding);
    return adapter ? *adapter : (rw_recovery_adapter){0};
}

static rw_node next_node(const rw_world *world, rw_node node) {
    return rw_node_next_within(world, node, rw_world_root(world));
}

/* Terrain never moves, and so neither does anything above it. */
static void mark_terrains(survey *work) {
    const rw_world *world = work->world;
    for (rw_node node = rw_world_root(world); !rw_node_is_null(node);
         node = next_node(world, node)) {
        if (!rw_node_get(world, node, work->terrains->terrain))
            continue;
        for (rw_node above = node;
             !rw_node_is_null(above) && !work->standings[above.index].holds_terrain;
             above = rw_node_parent(world, above))
            work->standings[above.index].holds_terrain = true;
    }
}

/* A body's colliders may all be on its children. */
static bool is_candidate(const survey *work, rw_node node, bool has_body) {
    if (rw_node_get(work->world, node, work->terrains->binding))
        return rw_node_enabled(work->world, node, work->terrains->binding);
    return rw_node_is_authored(work->world, node) &&
           (has_body || rw_bounds_exist(&work->measurer, node));
}

static bool has_opted_out(const survey *work, rw_node node) {
    return rw_node_get(work->world, node, work->terrains->binding) &&
           !rw_node_enabled(work->world, node, work->terrains->binding);
}

/* False when memory runs out. */
static bool survey_node(survey *work, rw_node node) {
    standing *own = &work->standings[node.index];
    if (own->holds_terrain || !rw_node_takes_part(work->world, node))
        return true;
    *own = work->standings[rw_node_parent(work->world, node).index];
    own->holds_terrain = false;
    rw_recovery_adapter adapter = adapter_of(work->terrains, node);
    bool has_body = rw_node_enabled(work->world, node, work->body);
    bool is_free = !own->is_part || has_body || adapter.origin || adapter.bounds || adapter.move;
    if (is_free && is_candidate(work, node, has_body)) {
        candidate found = {.node = node, .carrier = own->carrier};
        if (!rw_array_push(work->terrains->allocator, &work->candidates, found))
            return false;
        uint32_t number = work->candidates.count;
        *own = (standing){.owner = number, .carrier = number, .is_part = true};
    } else if (has_body || has_opted_out(work, node)) {
        own->owner = 0;
        own->is_part |= has_body;
    }
    if (own->owner)
        rw_bounds_add_node(&work->candidates.items[own->owner - 1].bounds, &work->measurer, node);
    return true;
}

static bool find_candidates(survey *work) {
    const rw_world *world = work->world;
    mark_terrains(work);
    for (rw_node node = rw_world_root(world); !rw_node_is_null(node);
         node = next_node(world, node)) {
        if (!survey_node(work, node))
            return false;
    }
    return true;
}

/* The lowest surface over or under `origin`; off every terrain, the nearest point of one. */
static rw_vec3 support_for(const rw_terrains *terrains, rw_vec3 origin) {
    rw_vec3 best = {0};
    double best_distance = INFINITY;
    for (uint32_t i = 0; i < terrains->surfaces.count; i++) {
        const rw_surface *surface = &terrains->surfaces.items[i];
        rw_vec3 point = rw_surface_nearest(surface, origin.x, origin.z);
        if (rw_surface_covers(surface, point, origin.x, origin.z))
            point = (rw_vec3){origin.x, point.y, origin.z};
        double distance = hypot(point.x - origin.x, point.z - origin.z);
        bool is_as_near = fabs(distance - best_distance) <= distance_tolerance;
        if (is_as_near ? point.y < best.y : distance < best_distance) {
            best = point;
            best_distance = distance;
        }
    }
    return best;
}

/* A node without bounds is a point. */
static double bottom_of(rw_world *world, const candidate *own, const rw_recovery_adapter *adapter,
                        rw_vec3 origin) {
    if (!adapter->bounds)
        return own->bounds.has_points ? own->bounds.low.y : origin.y;
    rw_vec3 low = origin;
    rw_vec3 high = origin;
    adapter->bounds(world, own->node, &low, &high, adapter->user);
    return low.y;
}

/* False when memory runs out. */
static bool plan_candidate(survey *work, candidate *own) {
    rw_terrains *terrains = work->terrains;
    rw_recovery_adapter adapter = adapter_of(terrains, own->node);
    rw_vec3 origin = adapter.origin ? adapter.origin(work->world, own->node, adapter.user)
                                    : rw_node_world_position(work->world, own->node);
    double clearance = origin.y - bottom_of(work->world, own, &adapter, origin);
    if (own->carrier)
        own->shift = work->candidates.items[own->carrier - 1].shift;
    rw_vec3 carried = rw_vec3_add(origin, own->shift);
    if (!rw_vec3_is_finite(carried) || !isfinite(clearance))
        return true;
    rw_vec3 target = support_for(terrains, carried);
    target.y += clearance;
    if (carried.y >= target.y - depth_tolerance)
        return true;
    own->shift = rw_vec3_subtract(target, origin);
    return rw_array_push(terrains->allocator, &terrains->planned_nodes, own->node) &&
           rw_array_push(terrains->allocator, &terrains->planned_positions, target);
}

static rw_status make_plan(rw_terrains *terrains) {
    rw_world *world = terrains->world;
    survey work = {.terrains = terrains,
                   .world = world,
                   .measurer = rw_measurer_of(terrains->engine),
                   .body = rw_engine_builtin(terrains->engine, RW_BUILTIN_BODY),
                   .standings = rw_alloc_zeroed(terrains->allocator,
                                                rw_tree_slot_count(world) * sizeof(standing))};
    rw_world_propagate(world);
    bool is_fine = work.standings && find_candidates(&work);
    for (uint32_t i = 0; is_fine && i < work.candidates.count; i++)
        is_fine = plan_candidate(&work, &work.candidates.items[i]);
    rw_free(terrains->allocator, work.standings);
    rw_array_free(terrains->allocator, &work.candidates);
    return is_fine ? RW_OK : RW_NO_MEMORY;
}

/* NULL without the plugin, and inside an adapter. */
static rw_terrains *idle_terrains(rw_engine *engine) {
    rw_terrains *terrains = rw_engine_plugin_state(engine, &rw_terrain_plugin);
    return terrains && !terrains->is_recovering ? terrains : NULL;
}

rw_status rw_terrain_plan_recovery(rw_engine *engine, rw_recovery_plan *plan) {
    rw_terrains *terrains = idle_terrains(engine);
    if (!terrains || !plan)
        return RW_INVALID;
    terrains->planned_nodes.count = 0;
    terrains->planned_positions.count = 0;
    terrains->is_recovering = true;
    rw_status status = rw_surfaces_gather(terrains);
    if (status == RW_OK && terrains->surfaces.count > 0)
        status = make_plan(terrains);
    terrains->is_recovering = false;
    uint32_t count = status == RW_OK ? terrains->planned_nodes.count : 0;
    *plan = (rw_recovery_plan){{terrains->planned_nodes.items, count},
                               terrains->planned_positions.items};
    return status;
}

/* What has fallen for long would hit the ground at that speed. */
static rw_status stop_falling(rw_world *world, rw_node node, rw_component component) {
    const rw_body *body = rw_node_get(world, node, component);
    if (!body || body->kind != RW_BODY_DYNAMIC || body->velocity.y >= 0)
        return RW_OK;
    rw_body stopped = *body;
    stopped.velocity.y = 0;
    return rw_node_set(world, node, component, &stopped);
}

/* The node keeps its place relative to an origin that an adapter gives. */
static rw_status teleport(rw_engine *engine, rw_node top, const rw_recovery_adapter *adapter,
                          rw_vec3 position) {
    rw_world *world = rw_engine_world(engine);
    if (adapter->origin) {
        rw_vec3 shift = rw_vec3_subtract(position, adapter->origin(world, top, adapter->user));
        position = rw_vec3_add(rw_node_world_position(world, top), shift);
    }
    rw_component body = rw_engine_builtin(engine, RW_BUILTIN_BODY);
    rw_status status = rw_node_teleport(world, top, position);
    for (rw_node node = top; status == RW_OK && !rw_node_is_null(node);
         node = rw_node_next_within(world, node, top))
        status = stop_falling(world, node, body);
    return status;
}

static rw_status move_node(const rw_terrains *terrains, rw_node node, rw_vec3 position) {
    rw_recovery_adapter adapter = adapter_of(terrains, node);
    if (adapter.move)
        return adapter.move(terrains->world, node, position, adapter.user);
    return teleport(terrains->engine, node, &adapter, position);
}

rw_status rw_terrain_carry_out(rw_engine *engine, const rw_recovery_plan *plan, rw_nodes *moved) {
    rw_terrains *terrains = idle_terrains(engine);
    if (!terrains || !plan)
        return RW_INVALID;
    if (!rw_array_reserve(terrains->allocator, &terrains->moved_nodes, plan->nodes.count))
        return RW_NO_MEMORY;
    terrains->moved_nodes.count = 0;
    terrains->is_recovering = true;
    for (uint32_t i = 0; i < plan->nodes.count; i++) {
        rw_node node = plan->nodes.items[i];
        if (move_node(terrains, node, plan->positions[i]) == RW_OK)
            terrains->moved_nodes.items[terrains->moved_nodes.count++] = node;
    }
    terrains->is_recovering = false;
    if (moved)
        *moved = (rw_nodes){terrains->moved_nodes.items, terrains->moved_nodes.count};
    return RW_OK;
}

rw_status rw_terrain_recover(rw_engine *engine, rw_nodes *moved) {
    rw_recovery_plan plan;
    rw_status status = rw_terrain_plan_recovery(engine, &plan);
    return status == RW_OK ? rw_terrain_carry_out(engine, &plan, moved) : status;
}

rw_status rw_terrain_bind(rw_engine *engine, rw_node node, const rw_recovery_adapter *adapter) {
    const rw_terrains *terrains = rw_engine_plugin_state(engine, &rw_terrain_plugin);
    if (!terrains)
        return RW_INVALID;
    rw_status status = rw_node_set(terrains->world, node, terrains->binding, adapter);
    return status == RW_OK ? rw_node_set_enabled(terrains->world, node, terrains->binding, true)
                           : status;
}
