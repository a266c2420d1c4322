#include "core/base/maths.h"
#include "engine/operations/topics.h"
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

RW_GLUE_GIVING(position, vec3, local_of(call)->position)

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

RW_GLUE(translate,
        explain(call, rw_node_translate(call->world, rw_call_self(call), call->arguments[1].vec3)))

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

RW_GLUE(rotation, give_rotation(call, local_of(call)->rotation))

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
    return status == RW_OK ? rw_node_rotate(call->world, rw_call_self(call), turn) : status;
}

RW_GLUE_GIVING(rotation_euler, vec3, rw_quat_to_euler(local_of(call)->rotation))
RW_GLUE(set_rotation_euler, rw_node_set_rotation(call->world, rw_call_self(call),
                                                 rw_quat_from_euler(call->arguments[1].vec3)))
RW_GLUE_GIVING(rotation_degrees, vec3,
               rw_vec3_times(rw_quat_to_euler(local_of(call)->rotation), 1 / RW_DEGREE))

static rw_status set_rotation_degrees(rw_call *call) {
    call->arguments[1].vec3 = rw_vec3_times(call->arguments[1].vec3, RW_DEGREE);
    return set_rotation_euler(call);
}

RW_GLUE_GIVING(scale, vec3, rw_vec3_widen(local_of(call)->scale))

static rw_status set_scale(rw_call *call) {
    rw_vec3f given = rw_vec3_to_floats(call->arguments[1].vec3);
    return explain(call, rw_node_set_scale(call->world, rw_call_self(call), given));
}

RW_GLUE_GIVING(global_position, vec3, rw_node_world_position(call->world, rw_call_self(call)))
RW_GLUE(set_global_position,
        explain(call, rw_node_set_world_position(call->world, rw_call_self(call),
                                                 call->arguments[1].vec3)))
RW_GLUE(teleport,
        explain(call, rw_node_teleport(call->world, rw_call_self(call), call->arguments[1].vec3)))
RW_GLUE(global_rotation,
        give_rotation(call, rw_node_world_transform(call->world, rw_call_self(call)).rotation))

static rw_status set_global_rotation(rw_call *call) {
    if (is_given(call, rw_node_world_transform(call->world, rw_call_self(call)).rotation))
        return RW_OK;
    rw_quat turn;
    rw_status status = take_rotation(call, &turn);
    if (status != RW_OK)
        return status;
    return explain(call, rw_node_set_world_rotation(call->world, rw_call_self(call), turn));
}

RW_GLUE_GIVING(global_rotation_euler, vec3,
               rw_quat_to_euler(rw_node_world_transform(call->world, rw_call_self(call)).rotation))
RW_GLUE_GIVING(global_scale, vec3,
               rw_vec3_widen(rw_node_world_transform(call->world, rw_call_self(call)).scale))

static rw_status give_direction(rw_call *call, rw_vec3 axis) {
    call->result.vec3 = rw_node_direction(call->world, rw_call_self(call), axis);
    return RW_OK;
}

RW_GLUE(forward, give_direction(call, (rw_vec3){0, 0, -1}))
RW_GLUE(right, give_direction(call, (rw_vec3){1, 0, 0}))
RW_GLUE(up, give_direction(call, (rw_vec3){0, 1, 0}))
RW_GLUE_GIVING(to_global, vec3,
               rw_node_to_world(call->world, rw_call_self(call), call->arguments[1].vec3))
RW_GLUE(to_local, explain(call, rw_node_to_local(call->world, rw_call_self(call),
                                                 call->arguments[1].vec3, &call->result.vec3)))

static rw_status look_at(rw_call *call) {
    rw_vec3 top = rw_call_has(call, 2) ? call->arguments[2].vec3 : (rw_vec3){0, 1, 0};
    return explain(call,
                   rw_node_look_at(call->world, rw_call_self(call), call->arguments[1].vec3, top));
}

static const rw_operation rows[] = {
    {"Node.pos: vec3", position, "The position within the parent.", set_position,
     .c = "rw_node_transform"},
    {.signature = "Node.transform: Transform",
     .doc = "A live view of the local transform. Writing a table sets the parts that it has.",
     .c = "rw_node_transform"},
    {.signature = "Transform.pos: vec3", .doc = "As `Node.pos`.", .c = "rw_node_transform"},
    {.signature = "Transform.rot: quat", .doc = "As `Node:rotation`.", .c = "rw_node_transform"},
    {.signature = "Transform.scale: vec3", .doc = "As `Node:scale`.", .c = "rw_node_transform"},
    {"Node:position() -> vec3", position, .doc = "The position within the parent.",
     .c = "rw_node_transform"},
    {"Node:set_position(position: vec3)", set_position, .doc = "Within the parent.",
     .c = "rw_node_set_position"},
    {"Node:translate(by: vec3)", translate, .doc = "Adds to the position, along the parent's axes.",
     .c = "rw_node_translate"},
    {"Node:rotation() -> quat", rotation, .doc = "Within the parent.", .c = "rw_node_transform"},
    {"Node:set_rotation(rotation: quat)", set_rotation, .doc = "It is normalised.",
     .c = "rw_node_set_rotation"},
    {"Node:rotate(by: quat)", rotate, .doc = "Turns the node further, about the parent's axes.",
     .c = "rw_node_rotate"},
    {"Node:rotation_euler() -> vec3", rotation_euler, .doc = "In radians, meaning Rz * Ry * Rx.",
     .c = "rw_quat_to_euler"},
    {"Node:set_rotation_euler(radians: vec3)", set_rotation_euler, .doc = "In radians.",
     .c = "rw_quat_from_euler"},
    {"Node:rotation_degrees() -> vec3", rotation_degrees, .doc = "The same in degrees.",
     .c = "rw_quat_to_euler"},
    {"Node:set_rotation_degrees(degrees: vec3)", set_rotation_degrees, .doc = "In degrees.",
     .c = "rw_quat_from_euler"},
    {"Node:scale() -> vec3", scale, .doc = "Within the parent.", .c = "rw_node_transform"},
    {"Node:set_scale(scale: vec3|number)", set_scale, .doc = "One number scales evenly.",
     .c = "rw_node_set_scale"},
    {"Node:global_position() -> vec3", global_position, .doc = "In the world, and never stale.",
     .c = "rw_node_world_position"},
    {"Node:set_global_position(position: vec3)", set_global_position, .doc = "In the world.",
     .c = "rw_node_set_world_position"},
    {"Node:teleport(position: vec3)", teleport,
     .doc = "Sets the world position, as a jump that is never drawn in between.",
     .c = "rw_node_teleport"},
    {"Node:global_rotation() -> quat", global_rotation,
     .doc = "The closest fit, where there is shear.", .c = "rw_node_world_transform"},
    {"Node:set_global_rotation(rotation: quat)", set_global_rotation, .doc = "In the world.",
     .c = "rw_node_set_world_rotation"},
    {"Node:global_rotation_euler() -> vec3", global_rotation_euler, .doc = "In radians.",
     .c = "rw_quat_to_euler"},
    {"Node:global_scale() -> vec3", global_scale, .doc = "The closest fit, where there is shear.",
     .c = "rw_node_world_transform"},
    {"Node:forward() -> vec3", forward, .doc = "The node's -Z in the world, of length 1.",
     .c = "rw_node_direction"},
    {"Node:right() -> vec3", right, .doc = "Its +X.", .c = "rw_node_direction"},
    {"Node:up() -> vec3", up, .doc = "Its +Y.", .c = "rw_node_direction"},
    {"Node:to_global(point: vec3) -> vec3", to_global, .doc = "From the node's space to the world.",
     .c = "rw_node_to_world"},
    {"Node:to_local(point: vec3) -> vec3", to_local, .doc = "From the world to the node's space.",
     .c = "rw_node_to_local"},
    {"Node:look_at(target: vec3|Node, up: vec3?)", look_at,
     .doc = "Points -Z at a place in the world, with +Y toward `up`.", .c = "rw_node_look_at"},
};

const rw_topic rw_space_topic = {"Space", rows, RW_COUNT(rows)};
