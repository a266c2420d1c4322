#include "modules/render/coordinates.h"

#include "modules/render/cameras.h"
#include "rowan/extend/operations.h"
#include "rowan/input.h"

static rw_status current_view(const rw_call *call, rw_view *view) {
    return rw_game_view(call->user, rw_input_screen_size(call->engine), view);
}

static rw_status give_point_under(rw_call *call, rw_vec2 pixel) {
    rw_view view;
    rw_status status = current_view(call, &view);
    if (status != RW_OK)
        return status;
    call->gives_nil = !rw_view_point_on_plane(&view, pixel, &call->result.vec3);
    return RW_OK;
}

static rw_status screen_to_world(rw_call *call) {
    return give_point_under(call, call->arguments[0].vec2);
}

static rw_status mouse_to_world(rw_call *call) {
    return give_point_under(call, rw_input_mouse(call->engine).position);
}

static rw_status world_to_screen(rw_call *call) {
    rw_view view;
    rw_status status = current_view(call, &view);
    if (status == RW_OK)
        call->gives_nil = !rw_view_project(&view, call->arguments[0].vec3, &call->result.vec2);
    return status;
}

static rw_status screen_ray(rw_call *call) {
    rw_view view;
    rw_status status = current_view(call, &view);
    if (status != RW_OK)
        return status;
    rw_ray ray = rw_view_ray(&view, call->arguments[0].vec2);
    rw_value *table = rw_value_new(call->arena, RW_VALUE_TABLE);
    if (!rw_value_append(table, "origin", rw_value_new_vec3(call->arena, ray.origin)) ||
        !rw_value_append(table, "direction", rw_value_new_vec3(call->arena, ray.direction)))
        return RW_NO_MEMORY;
    call->result.value = table;
    return RW_OK;
}

static const rw_operation operations[] = {
    {.signature = "scene.screen_to_world(point: vec2) -> vec3?",
     .run = screen_to_world,
     .doc = "The place on the plane z = 0 that a pixel shows, or nil if its ray misses the plane. "
            "Pixels count from the top left."},
    {.signature = "scene.mouse_to_world() -> vec3?",
     .run = mouse_to_world,
     .doc = "The place on the plane z = 0 under the pointer, or nil if there is none."},
    {.signature = "scene.world_to_screen(position: vec3) -> vec2?",
     .run = world_to_screen,
     .doc = "The pixel that shows a position, which may be off the screen. Nil if the position is "
            "behind a perspective camera."},
    {.signature = "scene.screen_ray(point: vec2) -> table",
     .run = screen_ray,
     .doc = "The ray from the camera through a pixel: its `origin`, and its `direction`, of unit "
            "length."},
};

rw_status rw_coordinates_register(rw_engine *engine, rw_stage *stage) {
    return rw_engine_add_operations(engine, "Coordinates", operations, RW_COUNT(operations), stage);
}
