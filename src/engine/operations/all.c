/* Adds each topic's rows, and those that each language provides in its own way. */
#include "engine/operations/topics.h"

#include "engine/state.h"

static const rw_operation event_rows[] = {
    {.signature = "events.emit(name: string, payload: any?)",
     .doc = "Queues an event for every subscriber and every `on_event`. They get it late in this "
            "frame, or in the next if events are being delivered.",
     .c = "rw_event_emit"},
    {.signature = "events.on(name: string, handler: function) -> Subscription",
     .doc = "Calls `handler(payload)` for each event of that name, until the script instance ends "
            "or is reloaded.",
     .c = "rw_event_subscribe"},
    {.signature = "Subscription:cancel()",
     .doc = "Ends the subscription.",
     .c = "rw_subscription_cancel"},
};

#define VECTOR_ROWS(type, length, normalized)                                                      \
    {.signature = type ":length() -> number", .doc = "The length.", .c = (length)},                \
        {.signature = type ":normalized() -> " type,                                               \
         .doc = "Of length 1; zero stays zero.",                                                   \
         .c = (normalized)},                                                                       \
    {                                                                                              \
        .signature = type ":dot(other: " type ") -> number", .doc = "The dot product.",            \
        .c = "rw_" type "_dot"                                                                     \
    }

static const rw_operation maths_rows[] = {
    {.signature = "vec2(x: number?, y: number?) -> vec2",
     .doc = "An immutable vector with `+ - * / ==`. One number is both parts; a vector or a table "
            "is converted."},
    {.signature = "vec2.x: number", .doc = "Likewise `y`."},
    {.signature = "vec2.y: number"},
    VECTOR_ROWS("vec2", "rw_vec2_length", "rw_vec2_normalized"),
    {.signature = "vec2:cross(other: vec2) -> number",
     .doc = "The z of the cross product.",
     .c = "rw_vec2_cross"},
    {.signature = "vec2:lerp(other: vec2, amount: number) -> vec2",
     .doc = "This at 0, and `other` at 1.",
     .c = "rw_vec2_lerp"},
    {.signature = "vec3(x: number?, y: number?, z: number?) -> vec3",
     .doc = "As `vec2`. Wherever a vec3 is wanted, three numbers, `{x=, y=, z=}`, `{1, 2, 3}` or "
            "a vec2 will do."},
    {.signature = "vec3.x: number", .doc = "Likewise `y` and `z`."},
    {.signature = "vec3.y: number"},
    {.signature = "vec3.z: number"},
    VECTOR_ROWS("vec3", "rw_vec3_length", "rw_vec3_normalized"),
    {.signature = "vec3:cross(other: vec3) -> vec3",
     .doc = "The cross product.",
     .c = "rw_vec3_cross"},
    {.signature = "vec3:lerp(other: vec3, amount: number) -> vec3",
     .doc = "This at 0, and `other` at 1.",
     .c = "rw_vec3_lerp"},
    {.signature = "quat(x: number?, y: number?, z: number?, w: number?) -> quat",
     .doc = "An immutable rotation; no turn without arguments. `a * b` is `b` and then `a`, and "
            "`a * v` turns a vector."},
    {.signature = "quat.from_euler(radians: vec3) -> quat",
     .doc = "Rz * Ry * Rx.",
     .c = "rw_quat_from_euler"},
    {.signature = "quat.from_axis_angle(axis: vec3, radians: number) -> quat",
     .doc = "A turn about an axis.",
     .c = "rw_quat_from_axis_angle"},
    {.signature = "quat.x: number", .doc = "Likewise `y`, `z` and `w`."},
    {.signature = "quat.y: number"},
    {.signature = "quat.z: number"},
    {.signature = "quat.w: number"},
    VECTOR_ROWS("quat", "rw_quat_dot", "rw_quat_normalize"),
    {.signature = "quat:inverse() -> quat", .doc = "The opposite turn.", .c = "rw_quat_inverse"},
    {.signature = "quat:lerp(other: quat, amount: number) -> quat",
     .doc = "Turns toward `other` the short way, at an even speed.",
     .c = "rw_quat_slerp"},
    {.signature = "distance(a: vec3|Node, b: vec3|Node) -> number",
     .doc = "A node stands for its world position.",
     .c = "rw_vec3_distance"},
};

rw_status rw_operations_add(rw_engine *engine) {
    const rw_topic events = {"Events", event_rows, RW_COUNT(event_rows)};
    const rw_topic maths = {"Maths", maths_rows, RW_COUNT(maths_rows)};
    const rw_topic topics[] = {
        rw_tree_topic,  rw_space_topic, rw_component_topic, rw_script_topic, rw_finding_topic,
        rw_scene_topic, rw_saves_topic, rw_time_topic,      rw_input_topic,  events,
        maths};
    rw_status status = RW_OK;
    for (size_t i = 0; i < RW_COUNT(topics) && status == RW_OK; i++)
        status = rw_api_add(engine, topics[i].heading, topics[i].rows, topics[i].count, NULL);
    return status;
}
