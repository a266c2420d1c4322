#include "core/base/maths.h"
#include "core/base/number.h"
#include "engine/operations/operations.h"
#include "engine/state.h"
#include "rowan/transform.h"

static const rw_transform *local_of(const rw_call *call) {
    return &call->world->transforms.locals[rw_call_self(call).index];
}

static rw_status explain(rw_call *call, rw_status status) {
    if (status == RW_SINGULAR)
        return rw_call_fail(call, "a scale of zero has no inverse");
    return status == RW_INVALID
               ? rw_call_fail(call, "the result is too large to be a finite number")
               : status;
}

static rw_status position(rw_call *call) {
    call->result.vec3 = local_of(call)->position;
    return RW_OK;
}

/* The language has checked the node and the numbers, and this is the commonest call of all. */
static rw_status set_position(rw_call *call) {
    rw_transforms *transforms = &call->world->transforms;
    uint32_t slot = rw_call_self(call).index;
    const rw_vec3 *given = &call->arguments[1].vec3;
    rw_vec3 *position = &transforms->locals[slot].position;
    /* Part by part, as they were stored: a wider load would wait for the stores to land. */
    position->x = *(const volatile double *)&given->x;
    position->y = *(const volatile double *)&given->y;
    position->z = *(const volatile double *)&given->z;
    rw_transforms_touch(call->world, slot);
    return RW_OK;
}

static rw_status translate(rw_call *call) {
    rw_vec3 moved = rw_vec3_add(local_of(call)->position, call->arguments[1].vec3);
    rw_status status = rw_node_set_position(call->world, rw_call_self(call), moved);
    if (RW_UNLIKELY(call->engine->interpolation.nodes.count > 0) && status == RW_OK)
        rw_interpolation_note_translation(call->engine, rw_call_self(call),
                                          call->arguments[1].vec3);
    return explain(call, status);
}

static rw_status give_rotation(rw_call *call, rw_quat turn) {
    call->result.vec4 = (rw_vec4){turn.x, turn.y, turn.z, turn.w};
    return RW_OK;
}

static rw_status take_rotation(rw_call *call, rw_quat *turn) {
    if (rw_quat_normalize(call->arguments[1].vec4, turn))
        return RW_OK;
    return rw_call_fail(call, "this quaternion cannot be normalised; no turn is quat(0, 0, 0, 1)");
}

/* Normalising a rotation that is already there might change its last bits. */
static bool is_given(const rw_call *call, rw_quat turn) {
    rw_vec4 given = call->arguments[1].vec4;
    return given.x == turn.x && given.y == turn.y && given.z == turn.z && given.w == turn.w;
}

static rw_status rotation(rw_call *call) {
    return give_rotation(call, local_of(call)->rotation);
}

static rw_status set_rotation(rw_call *call) {
    if (is_given(call, local_of(call)->rotation))
        return RW_OK;
    rw_quat turn;
    rw_status status = take_rotation(call, &turn);
    return status == RW_OK ? rw_node_set_rotation(call->world, rw_call_self(call), turn) : status;
}

static rw_status rotate(rw_call *call) {
    rw_quat turn;
    rw_status status = take_rotation(call, &turn);
    if (status != RW_OK)
        return status;
    if (RW_UNLIKELY(call->engine->interpolation.nodes.count > 0))
        rw_interpolation_note_rotation(call->engine, rw_call_self(call), turn);
    return rw_node_set_rotation(call->world, rw_call_self(call),
                                rw_quat_multiply(turn, local_of(call)->rotation));
}

static rw_status rotation_euler(rw_call *call) {
    call->result.vec3 = rw_quat_to_euler(local_of(call)->rotation);
    return RW_OK;
}

static rw_status set_rotation_euler(rw_call *call) {
    return rw_node_set_rotation(call->world, rw_call_self(call),
                                rw_quat_from_euler(call->arguments[1].vec3));
}

static rw_status rotation_degrees(rw_call *call) {
    call->result.vec3 = rw_vec3_times(rw_quat_to_euler(local_of(call)->rotation), 1 / RW_DEGREE);
    return RW_OK;
}

static rw_status set_rotation_degrees(rw_call *call) {
    call->arguments[1].vec3 = rw_vec3_times(call->arguments[1].vec3, RW_DEGREE);
    return set_rotation_euler(call);
}

static rw_status give_scale(rw_call *call, rw_vec3f scale) {
    call->result.vec3 = rw_vec3_widen(scale);
    return RW_OK;
}

static rw_status scale(rw_call *call) {
    return give_scale(call, local_of(call)->scale);
}

static rw_status set_scale(rw_call *call) {
    rw_vec3f given = rw_vec3_to_floats(call->arguments[1].vec3);
    return explain(call, rw_node_set_scale(call->world, rw_call_self(call), given));
}

static rw_status global_position(rw_call *call) {
    call->result.vec3 = rw_node_world_position(call->world, rw_call_self(call));
    return RW_OK;
}

static rw_status set_global_position(rw_call *call) {
    return explain(
        call, rw_node_set_world_position(call->world, rw_call_self(call), call->arguments[1].vec3));
}

static rw_status teleport(rw_call *call) {
    return explain(call,
                   rw_node_teleport(call->world, rw_call_self(call), call->arguments[1].vec3));
}

static rw_status global_rotation(rw_call *call) {
    return give_rotation(call, rw_node_world_transform(call->world, rw_call_self(call)).rotation);
}

static rw_status set_global_rotation(rw_call *call) {
    if (is_given(call, rw_node_world_transform(call->world, rw_call_self(call)).rotation))
        return RW_OK;
    rw_quat turn;
    rw_status status = take_rotation(call, &turn);
    if (status != RW_OK)
        return status;
    return explain(call, rw_node_set_world_rotation(call->world, rw_call_self(call), turn));
}

static rw_status global_rotation_euler(rw_call *call) {
    call->result.vec3 =
        rw_quat_to_euler(rw_node_world_transform(call->world, rw_call_self(call)).rotation);
    return RW_OK;
}

static rw_status global_scale(rw_call *call) {
    return give_scale(call, rw_node_world_transform(call->world, rw_call_self(call)).scale);
}

static rw_status give_direction(rw_call *call, rw_vec3 axis) {
    rw_affine affine = rw_node_world_affine(call->world, rw_call_self(call));
    rw_vec3 direction = rw_vec3_normalized(rw_affine_vector(&affine, axis));
    if (rw_vec3_length(direction) == 0)
        direction =
            rw_quat_rotate(rw_node_world_transform(call->world, rw_call_self(call)).rotation, axis);
    call->result.vec3 = rw_vec3_add(direction, (rw_vec3){0, 0, 0}); /* no negative zeros */
    return RW_OK;
}

static rw_status forward(rw_call *call) {
    return give_direction(call, (rw_vec3){0, 0, -1});
}

static rw_status right(rw_call *call) {
    return give_direction(call, (rw_vec3){1, 0, 0});
}

static rw_status up(rw_call *call) {
    return give_direction(call, (rw_vec3){0, 1, 0});
}

static rw_status to_global(rw_call *call) {
    rw_affine affine = rw_node_world_affine(call->world, rw_call_self(call));
    call->result.vec3 = rw_affine_point(&affine, call->arguments[1].vec3);
    return RW_OK;
}

static rw_status to_local(rw_call *call) {
    rw_affine affine = rw_node_world_affine(call->world, rw_call_self(call));
    bool has_inverse =
        rw_affine_inverse_point(&affine, call->arguments[1].vec3, &call->result.vec3);
    return explain(call, has_inverse ? RW_OK : RW_SINGULAR);
}

static rw_status look_at(rw_call *call) {
    rw_node node = rw_call_self(call);
    rw_vec3 direction =
        rw_vec3_subtract(call->arguments[1].vec3, rw_node_world_position(call->world, node));
    if (rw_vec3_length(direction) == 0)
        return RW_OK;
    rw_vec3 top = rw_call_has(call, 2) ? call->arguments[2].vec3 : (rw_vec3){0, 1, 0};
    return explain(call, rw_node_look_along(call->world, node, direction, top));
}

static const rw_operation rows[] = {
    {"Node.pos: vec3", position, "The position within the parent.", set_position},
    {.signature = "Node.transform: Transform",
     .doc = "A live view of the local transform. Writing a table sets the parts that it has."},
    {.signature = "Transform.pos: vec3", .doc = "As `Node.pos`."},
    {.signature = "Transform.rot: quat", .doc = "As `Node:rotation`."},
    {.signature = "Transform.scale: vec3", .doc = "As `Node:scale`."},
    {"Node:position() -> vec3", position, .doc = "The position within the parent."},
    {"Node:set_position(position: vec3)", set_position, .doc = "Within the parent."},
    {"Node:translate(by: vec3)", translate,
     .doc = "Adds to the position, along the parent's axes."},
    {"Node:rotation() -> quat", rotation, .doc = "Within the parent."},
    {"Node:set_rotation(rotation: quat)", set_rotation, .doc = "It is normalised."},
    {"Node:rotate(by: quat)", rotate, .doc = "Turns the node further, about the parent's axes."},
    {"Node:rotation_euler() -> vec3", rotation_euler, .doc = "In radians, meaning Rz * Ry * Rx."},
    {"Node:set_rotation_euler(radians: vec3)", set_rotation_euler, .doc = "In radians."},
    {"Node:rotation_degrees() -> vec3", rotation_degrees, .doc = "The same in degrees."},
    {"Node:set_rotation_degrees(degrees: vec3)", set_rotation_degrees, .doc = "In degrees."},
    {"Node:scale() -> vec3", scale, .doc = "Within the parent."},
    {"Node:set_scale(scale: vec3|number)", set_scale, .doc = "One number scales evenly."},
    {"Node:global_position() -> vec3", global_position, .doc = "In the world, and never stale."},
    {"Node:set_global_position(position: vec3)", set_global_position, .doc = "In the world."},
    {"Node:teleport(position: vec3)", teleport,
     .doc = "Sets the world position, as a jump that is never drawn in between."},
    {"Node:global_rotation() -> quat", global_rotation,
     .doc = "The closest fit, where there is shear."},
    {"Node:set_global_rotation(rotation: quat)", set_global_rotation, .doc = "In the world."},
    {"Node:global_rotation_euler() -> vec3", global_rotation_euler, .doc = "In radians."},
    {"Node:global_scale() -> vec3", global_scale, .doc = "The closest fit, where there is shear."},
    {"Node:forward() -> vec3", forward, .doc = "The node's -Z in the world, of length 1."},
    {"Node:right() -> vec3", right, .doc = "Its +X."},
    {"Node:up() -> vec3", up, .doc = "Its +Y."},
    {"Node:to_global(point: vec3) -> vec3", to_global,
     .doc = "From the node's space to the world."},
    {"Node:to_local(point: vec3) -> vec3", to_local, .doc = "From the world to the node's space."},
    {"Node:look_at(target: vec3|Node, up: vec3?)", look_at,
     .doc = "Points -Z at a place in the world, with +Y toward `up`."},
};

rw_status rw_operations_add_space(rw_engine *engine) {
    return rw_api_add(engine, "Space", rows, RW_COUNT(rows), NULL);
}
