/* Between actors and their nodes.
 *
 * From the end of a frame's ticks until the next frame begins, a moving body's node shows a pose
 * between its last two ticks. So late updates and drawing see the same, and need know nothing of
 * it. */
#include "base/hash.h"
#include "simulation/state.h"

/* Doubles tell millimetres apart well beyond this. */
static const double farthest = 1e12;

double rw_simulation_reach(const rw_simulation *simulation) {
    return simulation->backend->is_flat ? RW_LARGEST_SOLID : farthest;
}

bool rw_pose_equal(const rw_pose *first, const rw_pose *second) {
    return rw_vec3_equal(first->position, second->position) &&
           rw_quat_equal(first->rotation, second->rotation);
}

rw_vec3 rw_pose_point(const rw_pose *pose, rw_vec3 point) {
    return rw_vec3_add(pose->position, rw_quat_rotate(pose->rotation, point));
}

rw_vec3 rw_pose_inverse_point(const rw_pose *pose, rw_vec3 point) {
    return rw_quat_rotate(rw_quat_inverse(pose->rotation), rw_vec3_subtract(point, pose->position));
}

uint64_t rw_affine_mark(const rw_affine *affine) {
    return rw_hash_bytes(0, affine, offsetof(rw_affine, z_axis) + sizeof(rw_vec3f));
}

bool rw_node_pose(rw_simulation *simulation, rw_node node, rw_pose *pose, rw_vec3f *scale) {
    rw_transform placed = rw_node_world_transform(simulation->world, node);
    *pose = (rw_pose){placed.position, placed.rotation};
    *scale = placed.scale;
    double limit = rw_simulation_reach(simulation);
    if (rw_vec3_length(placed.position) <= limit &&
        rw_vec3_is_finite(rw_vec3_from_floats(placed.scale)))
        return true;
    rw_seat *seat = rw_seat_of(simulation, node);
    if (!seat || seat->lost_generation == node.generation)
        return false;
    seat->lost_generation = node.generation;
    rw_report(
        rw_engine_diagnostics(simulation->engine), RW_ERROR, (rw_location){0},
        "node '%s' is left out of physics: it is more than %g m from the origin, or too large",
        rw_node_name(simulation->world, node), limit);
    return false;
}

void rw_actor_note_node(rw_simulation *simulation, rw_actor *actor) {
    rw_world *world = simulation->world;
    actor->local = world->transforms.locals[actor->node.index];
    actor->parent_mark = rw_affine_mark(
        rw_transforms_current(world, &world->transforms, world->parents[actor->node.index]));
}

void rw_actor_place_sensors(rw_simulation *simulation, rw_actor *actor, bool is_jump) {
    for (const rw_limb *limb = actor->sensors; limb; limb = limb->next)
        simulation->backend->place(simulation->library, limb->object, &actor->pose);
    if (!actor->needs_sensing && (simulation->sensor_count > 0 || is_jump))
        actor->needs_sensing = rw_simulation_check(
            simulation, rw_array_push(simulation->allocator, &simulation->unsensed, actor->node));
}

void rw_actor_place(rw_simulation *simulation, rw_actor *actor, const rw_pose *pose) {
    actor->pose = *pose;
    actor->last_pose = *pose;
    actor->target = *pose;
    if (actor->main)
        simulation->backend->place(simulation->library, actor->main->object, pose);
    for (uint32_t i = 0; i < actor->patches.count; i++) {
        const rw_limb *limb = actor->patches.items[i].limb;
        if (limb)
            simulation->backend->place(simulation->library, limb->object, pose);
    }
    rw_actor_place_sensors(simulation, actor, true);
}

static bool is_plain(const rw_affine *affine) {
    return affine->x_axis.x == 1 && affine->y_axis.y == 1 && affine->z_axis.z == 1 &&
           affine->x_axis.y == 0 && affine->x_axis.z == 0 && affine->y_axis.x == 0 &&
           affine->y_axis.z == 0 && affine->z_axis.x == 0 && affine->z_axis.y == 0;
}

/* Siblings come one after another, and share what is known of their parent. */
typedef struct writer {
    rw_simulation *simulation;
    uint32_t parent;
    rw_vec3 origin;
    uint64_t mark;
    bool is_plain;
} writer;

static void show(writer *write, rw_actor *actor, const rw_pose *pose) {
    rw_world *world = write->simulation->world;
    uint32_t parent = world->parents[actor->node.index];
    if (parent != write->parent) {
        const rw_affine *above = rw_transforms_current(world, &world->transforms, parent);
        *write = (writer){write->simulation, parent, above->position, rw_affine_mark(above),
                          is_plain(above)};
    }
    /* A character is turned by its script alone. */
    bool turns = actor->body.kind != RW_BODY_CHARACTER;
    if (write->is_plain) {
        rw_node_set_position(world, actor->node, rw_vec3_subtract(pose->position, write->origin));
        if (turns)
            rw_node_set_rotation(world, actor->node, pose->rotation);
    } else {
        rw_node_set_world_position(world, actor->node, pose->position);
        if (turns)
            rw_node_set_world_rotation(world, actor->node, pose->rotation);
    }
    actor->local = world->transforms.locals[actor->node.index];
    actor->parent_mark = write->mark;
}

/* Outer bodies first, since a node is placed within its parent. */
static void visit_movers(rw_simulation *simulation, void (*visit)(writer *, rw_actor *, double),
                         double amount) {
    for (uint32_t nesting = 0; nesting <= simulation->deepest_nesting; nesting++) {
        writer write = {.simulation = simulation, .parent = UINT32_MAX};
        for (uint32_t i = 0; i < simulation->movers.count; i++) {
            if (simulation->movers.items[i]->nesting == nesting)
                visit(&write, simulation->movers.items[i], amount);
        }
    }
}

static void write_result(writer *write, rw_actor *actor, double amount) {
    (void)amount;
    rw_simulation *simulation = write->simulation;
    if (actor->body.kind != RW_BODY_KINEMATIC && (actor->has_moved || actor->nesting > 0))
        show(write, actor, &actor->pose);
    rw_body *body = (rw_body *)rw_node_get(simulation->world, actor->node, simulation->body);
    body->velocity = actor->body.velocity;
    body->is_grounded = actor->body.is_grounded;
}

void rw_poses_write(rw_simulation *simulation) {
    visit_movers(simulation, write_result, 1);
}

static rw_pose blend(const rw_pose *from, const rw_pose *to, double amount) {
    rw_quat a = from->rotation;
    rw_quat b = to->rotation;
    double rest = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 0 ? amount - 1 : 1 - amount;
    rw_pose pose = {rw_vec3_lerp(from->position, to->position, amount), b};
    rw_quat_normalize((rw_vec4){a.x * rest + b.x * amount, a.y * rest + b.y * amount,
                                a.z * rest + b.z * amount, a.w * rest + b.w * amount},
                      &pose.rotation);
    return pose;
}

static void show_between_ticks(writer *write, rw_actor *actor, double amount) {
    bool is_kinematic = actor->body.kind == RW_BODY_KINEMATIC;
    bool stands =
        rw_pose_equal(&actor->drawn_from, &actor->pose) && (is_kinematic || actor->nesting == 0);
    if (stands || actor->is_between_ticks ||
        (is_kinematic &&
         (actor->is_moved_by_frames || !rw_pose_equal(&actor->target, &actor->pose))))
        return;
    rw_pose pose = blend(&actor->drawn_from, &actor->pose, amount);
    actor->true_local = actor->local;
    actor->is_between_ticks = true;
    write->simulation->shows_between_ticks = true;
    show(write, actor, &pose);
}

void rw_poses_interpolate(rw_simulation *simulation) {
    const rw_time *time = rw_engine_time(simulation->engine);
    if (!time->paused)
        simulation->blend = time->dt == time->tick && time->unticked == 0
                                ? 1
                                : fmin(time->unticked / time->tick, 1);
    /* Where each frame is exactly one tick there is nothing between, and no reason to lag. */
    if (simulation->blend == 1)
        return;
    rw_simulation_sync(simulation);
    visit_movers(simulation, show_between_ticks, simulation->blend);
}

/* What a late update has changed stays as it is. */
void rw_actor_restore(rw_world *world, rw_actor *actor) {
    rw_transform now = world->transforms.locals[actor->node.index];
    rw_pose position = {now.position, actor->local.rotation};
    rw_pose rotation = {actor->local.position, now.rotation};
    rw_pose left = {actor->local.position, actor->local.rotation};
    if (rw_pose_equal(&position, &left))
        now.position = actor->true_local.position;
    if (rw_pose_equal(&rotation, &left))
        now.rotation = actor->true_local.rotation;
    rw_node_set_transform(world, actor->node, &now);
    actor->local = actor->true_local;
    actor->is_between_ticks = false;
}

void rw_poses_restore(rw_simulation *simulation) {
    for (uint32_t i = 0; simulation->shows_between_ticks && i < simulation->movers.count; i++) {
        if (simulation->movers.items[i]->is_between_ticks)
            rw_actor_restore(simulation->world, simulation->movers.items[i]);
    }
    simulation->shows_between_ticks = false;
}
