#include "render/studio.h"

#include "core/base/maths.h"
#include "engine/operations/table.h"

#include <string.h>

#define IN_PERSPECTIVE NODE "position = [1, 0, 6]; camera = {fov = 90};"

static rw_call call_scene(studio *set, rw_arena *arena, const char *name, rw_slot argument) {
    const rw_api_entry *entry;
    for (uint32_t i = 0; (entry = rw_api_entry_at(set->engine, i)); i++) {
        if (!strcmp(entry->owner, "scene") && !strcmp(entry->name, name))
            break;
    }
    cr_assert_not_null(entry, "%s", name);
    rw_call call = {.engine = set->engine,
                    .world = set->world,
                    .user = entry->user,
                    .arena = arena,
                    .given = 1,
                    .arguments = {argument}};
    cr_assert_eq(entry->row->run(&call), RW_OK);
    return call;
}

static void expect_vector(rw_vec3 got, rw_vec3 wanted) {
    cr_expect_lt(rw_vec3_length(rw_vec3_subtract(got, wanted)), 1e-4, "%g %g %g is not %g %g %g",
                 got.x, got.y, got.z, wanted.x, wanted.y, wanted.z);
}

static void expect_on_screen(studio *set, rw_vec3 position, double x, double y) {
    rw_call call = call_scene(set, NULL, "world_to_screen", (rw_slot){.vec3 = position});
    cr_assert_not(call.gives_nil);
    expect_vector((rw_vec3){call.result.vec2.x, call.result.vec2.y, 0}, (rw_vec3){x, y, 0});
}

static void expect_in_world(studio *set, double x, double y, rw_vec3 position) {
    rw_call call = call_scene(set, NULL, "screen_to_world", (rw_slot){.vec2 = {x, y}});
    cr_assert_not(call.gives_nil);
    expect_vector(call.result.vec3, position);
}

static rw_vec3 vector_in(const rw_value *table, const char *key) {
    const rw_value *vector = rw_value_get(table, key);
    cr_assert(vector && vector->count == 3);
    cr_expect_str_eq(vector->tag, "vec3");
    return (rw_vec3){vector->first->number, vector->first->next->number, vector->last->number};
}

static void expect_ray(studio *set, double x, double y, rw_vec3 origin, rw_vec3 direction) {
    rw_allocator allocator = rw_default_allocator();
    rw_arena arena = {.allocator = &allocator};
    rw_call call = call_scene(set, &arena, "screen_ray", (rw_slot){.vec2 = {x, y}});
    expect_vector(vector_in(call.result.value, "origin"), origin);
    expect_vector(vector_in(call.result.value, "direction"), direction);
    rw_arena_free(&arena);
}

Test(coordinates, orthographic) {
    studio set;
    studio_open(&set, FROM_FRONT);
    expect_on_screen(&set, (rw_vec3){4, 2, -9}, 120, 40);
    expect_in_world(&set, 20, 100, (rw_vec3){-6, -4, 0});
    expect_ray(&set, 20, 100, (rw_vec3){-6, -4, 20}, (rw_vec3){0, 0, -1});
    studio_close(&set);
}

Test(coordinates, perspective) {
    studio set;
    studio_open(&set, IN_PERSPECTIVE);
    expect_on_screen(&set, (rw_vec3){5, 2, -6}, 100, 50);
    expect_in_world(&set, 20, 100, (rw_vec3){-5, -4, 0});
    expect_ray(&set, 80, 0, (rw_vec3){1, 0, 6}, (rw_vec3){0, sqrt(0.5), -sqrt(0.5)});
    studio_close(&set);
}

Test(coordinates, follow_the_mouse_the_screen_and_a_camera_that_has_just_moved) {
    studio set;
    studio_open(&set, FROM_FRONT);
    rw_input_push(set.engine, (rw_input_event){.kind = RW_INPUT_RESIZE, .x = 400, .y = 240});
    rw_input_push(set.engine, (rw_input_event){.kind = RW_INPUT_MOUSE, .x = 300, .y = 20});
    rw_engine_frame(set.engine, 0);
    rw_node_set_position(set.world, rw_world_find(set.world, "Eye"), (rw_vec3){1e7 + 0.25, 0, 20});
    rw_call call = call_scene(&set, NULL, "mouse_to_world", (rw_slot){0});
    expect_vector(call.result.vec3, (rw_vec3){1e7 + 5.25, 5, 0});
    studio_close(&set);
}

Test(coordinates, what_has_no_answer_is_nil) {
    studio set;
    studio_open(&set, IN_PERSPECTIVE "rotation_degrees = [0, 180, 0]");
    cr_expect(call_scene(&set, NULL, "world_to_screen", (rw_slot){.vec3 = {0, 0, 0}}).gives_nil);
    cr_expect(call_scene(&set, NULL, "screen_to_world", (rw_slot){.vec2 = {80, 60}}).gives_nil);
    studio_close(&set);
    studio_open(&set, FROM_ABOVE);
    cr_expect(call_scene(&set, NULL, "screen_to_world", (rw_slot){.vec2 = {10, 10}}).gives_nil);
    studio_close(&set);
}

Test(coordinates, agree_with_the_picture_when_there_is_no_camera) {
    studio set;
    studio_open(&set,
                FLAT_LIGHT NODE "shape = {kind = 'plane', half_extents = [5, 0, 5]}" NODE
                                "position = [3, 0.01, -2]; shape = 'plane'; color = '#00ff00'");
    rw_call call = call_scene(&set, NULL, "world_to_screen", (rw_slot){.vec3 = {3, 0, -2}});
    picture shot = studio_shoot(&set);
    expect_pixel(shot, (int)call.result.vec2.x, (int)call.result.vec2.y, 0, 255, 0, 0);
    studio_close(&set);
}
