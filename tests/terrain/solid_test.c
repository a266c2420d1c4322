#include "geometry/samples.h"

#include <math.h>

enum {
    SIDE = 129
};

static stage game;

static void begin(void) {
    unsigned char greys[SIDE][SIDE];
    for (int z = 0; z < SIDE; z++) {
        for (int x = 0; x < SIDE; x++)
            greys[z][x] = (unsigned char)(128 + 60 * sin(x / 9.0) * cos(z / 11.0));
    }
    stage_open(&game);
    sample_write_grey("hills.png", SIDE, SIDE, (const unsigned char *)greys);
}

static void end(void) {
    stage_close(&game);
}

TestSuite(solid_terrain, .init = begin, .fini = end);

Test(solid_terrain, small_fast_bodies_never_get_beneath_it) {
    expect_test_passes(
        &game, "[[nodes]]; terrain = {heights = 'hills.png', size = [40, 40]}",
        "math.randomseed(1); local all = {};"
        "for i = 1, 600 do;"
        "  all[i] = scene.spawn({name = 'Shot'});"
        "  all[i]:set_position(math.random() * 16 - 8, 12 + i / 50, math.random() * 16 - 8);"
        "  all[i]:add('body', {velocity = vec3(0, -100, 0)});"
        "  all[i]:add('collider', i % 2 == 0 and {kind = 'ball', radius = 0.05};"
        "    or {half_extents = vec3(0.05, 0.05, 0.05)});"
        "end;"
        "for _ = 1, 60 do;"
        "  wait(1 / 60);"
        "  for _, shot in ipairs(all) do;"
        "    local at = shot.pos;"
        "    assert(math.max(math.abs(at.x), math.abs(at.z)) > 19 or;"
        "      at.y > terrain.height(at.x, at.z) - 0.1);"
        "  end;"
        "end");
}

Test(solid_terrain, nothing_is_braked_by_a_flat_seam) {
    expect_test_passes(
        &game, "[[nodes]]; terrain = {heights = 'hills.png', size = [40, 40], height = 0.0001}",
        "for kind, y in pairs({cuboid = 0.5, ball = 0.5, capsule = 1}) do;"
        "  local slider = scene.spawn({name = 'Slider'});"
        "  slider:set_position(-15, y, 0);"
        "  slider:add('body', {velocity = vec3(6, 0, 0.3), lock_rotation = y == 1});"
        "  slider:add('collider', {kind = kind, friction = 0});"
        "  wait(2);"
        "  near(slider:get('body').velocity, vec3(6, 0, 0.3), 0.05);"
        "  slider:destroy();"
        "end");
}
