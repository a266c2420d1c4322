#include "modules/render/coordinates.h"

#include "rowan/extend/canvas.h"
#include "rowan/extend/operations.h"
#include "rowan/input.h"
#include "rowan/render.h"

rw_status rw_screen_to_world(rw_engine *engine, rw_vec2 pixel, rw_vec3 *position) {
    rw_view view;
    rw_status status = rw_drawing_screen_view(engine, &view);
    return status != RW_OK || rw_view_point_on_plane(&view, pixel, position) ? status
                                                                             : RW_NOT_FOUND;
}

rw_status rw_world_to_screen(rw_engine *engine, rw_vec3 position, rw_vec2 *pixel) {
    rw_view view;
    rw_status status = rw_drawing_screen_view(engine, &view);
    return status != RW_OK || rw_view_project(&view, position, pixel) ? status : RW_NOT_FOUND;
}

rw_status rw_screen_ray(rw_engine *engine, rw_vec2 pixel, rw_ray *ray) {
    rw_view view;
    rw_status status = rw_drawing_screen_view(engine, &view);
    if (status == RW_OK)
        *ray = rw_view_ray(&view, pixel);
    return status;
}

RW_GLUE(screen_to_world,
        rw_call_or_nil(call, rw_screen_to_world(call->engine, call->arguments[0].vec2,
                                                &call->result.vec3)))

static rw_status mouse_to_world(rw_call *call) {
    rw_vec2 pixel = rw_input_mouse(call->engine).position;
    return rw_call_or_nil(call, rw_screen_to_world(call->engine, pixel, &call->result.vec3));
}

RW_GLUE(world_to_screen,
        rw_call_or_nil(call, rw_world_to_screen(call->engine, call->arguments[0].vec3,
                                                &call->result.vec2)))

static rw_status screen_ray(rw_call *call) {
    rw_ray ray;
    rw_status status = rw_screen_ray(call->engine, call->arguments[0].vec2, &ray);
    if (status != RW_OK)
        return status;
    rw_value *table = rw_value_new(call->arena, RW_VALUE_TABLE);
    bool is_whole =
        rw_value_append(table, "origin", rw_value_new_vec3(call->arena, ray.origin)) &&
        rw_value_append(table, "direction", rw_value_new_vec3(call->arena, ray.direction));
    return rw_call_give(call, is_whole ? table : NULL);
}

static const rw_operation operations[] = {
    {"scene.screen_to_world(point: vec2) -> vec3?", screen_to_world, .c = "rw_screen_to_world",
     .doc = "The place on the plane z = 0 that a pixel shows, or nil if its ray misses the plane. "
            "Pixels count from the top left."},
    {"scene.mouse_to_world() -> vec3?", mouse_to_world, .c = "rw_screen_to_world",
     .doc = "The place on the plane z = 0 under the pointer, or nil if there is none."},
    {"scene.world_to_screen(position: vec3) -> vec2?", world_to_screen, .c = "rw_world_to_screen",
     .doc = "The pixel that shows a position, which may be off the screen. Nil if the position is "
            "behind a perspective camera."},
    {"scene.screen_ray(point: vec2) -> table", screen_ray, .c = "rw_screen_ray",
     .doc = "The ray from the camera through a pixel: its `origin`, and its `direction`, of unit "
            "length."},
};

rw_status rw_coordinates_register(rw_engine *engine) {
    return rw_api_add(engine, "Coordinates", operations, RW_COUNT(operations), NULL);
}
