#include "render/studio.h"

#include "geometry/samples.h"
#include "modules/render/list/mesh.h"
#include "modules/terrain/state.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

#define WHITE "palette = ['#ffffff']"
#define SUN(...)                                                                                   \
    "[lighting]; background = '#000000'; ambient_intensity = 0; directional_intensity = 1;"        \
    "directional_color = '#ffffff'; directional_direction = [" #__VA_ARGS__ "];"

/* The scene's one terrain, on the node Ground, gets these heights. */
static picture picture_with(uint32_t width, uint32_t height, const unsigned char *rows,
                            const char *scene) {
    studio set;
    studio_open(&set, scene);
    char path[sizeof set.shot_path];
    snprintf(path, sizeof path, "%s/map.png", set.folder);
    sample_write_grey(path, width, height, rows);
    rw_node node = rw_world_find(set.world, "Ground");
    rw_component component = rw_component_find(set.world, "terrain");
    rw_terrain terrain = *(const rw_terrain *)rw_node_get(set.world, node, component);
    terrain.heights = "map.png";
    cr_assert_eq(rw_node_set(set.world, node, component, &terrain), RW_OK);
    picture shot = studio_shoot(&set);
    unlink(path);
    studio_close(&set);
    return shot;
}

Test(ground, it_follows_its_node_here_and_far_away) {
    const char *scene =
        FLAT_LIGHT NODE "name = 'Site'; position = [%g, 0, 0]" FROM_ABOVE "parent = 'Site'" NODE
                        "parent = 'Site'; position = [1, 0, 0];"
                        "rotation_degrees = [0, 90, 0]; scale = [2, 1, 1];"
                        "terrain = {size = [4, 6], palette = ['#4080c0', '#ffffff']}";
    picture here = picture_of(scene, 0.0);
    picture far = picture_of(scene, 1e7);
    expect_outline(here, 60, 20, 120, 100, 0);
    expect_pixel(here, 90, 60, 0x40, 0x80, 0xC0, 1);
    cr_expect_eq(count_differences(&here, &far, 0), 0);
}

Test(ground, each_terrain_has_its_own_palette_and_tint) {
    picture shot = picture_of(FLAT_LIGHT FROM_ABOVE NODE
                              "position = [-6, 0, 0]; terrain = {size = [3, 3]}" NODE
                              "position = [-2, 0, 0]; terrain = {size = [3, 3], palette = []}" NODE
                              "position = [2, 0, 0]; color = '#00ffff'; terrain = {size = [3, 3], "
                              "palette = ['#ffff00']}");
    expect_pixel(shot, 20, 60, 84, 133, 69, 1);
    expect_pixel(shot, 60, 60, 255, 255, 255, 0);
    expect_pixel(shot, 100, 60, 0, 255, 0, 0);
}

/* The slope is 3 in 4, so a sun from straight above gives 0.8. */
Test(ground, a_ramp_is_lit_by_its_slope_and_coloured_by_its_height) {
    picture shot = picture_with(
        1, 2, (const unsigned char[]){0, 255},
        SUN(0, -1, 0) FROM_ABOVE NODE
        "name = 'Ground';"
        "terrain = {size = [8, 8], height = 6, palette = ['#ff0000', '#00ff00', '#0000ff']}");
    expect_pixel(shot, 80, 29, encoded(0.8 * 0.7625), encoded(0.8 * 0.2375), 0, 2);
    expect_pixel(shot, 80, 90, 0, encoded(0.8 * 0.2375), encoded(0.8 * 0.7625), 2);
}

/* The ridge is 3 m high at x = -3, so its shadow ends at x = 0. */
Test(ground, it_casts_and_receives_shadows) {
    unsigned char ridge[25] = {[6] = 255};
    picture shot = picture_with(sizeof ridge, 1, ridge,
                                SUN(1, -1, 0) FROM_ABOVE NODE
                                "name = 'Ground'; terrain = {size = [12, 12], height = 3, " WHITE
                                "}" NODE "position = [2, 2, 3]; shape = 'ball'");
    expect_grey(shot, 75, 60, 0);
    expect_grey(shot, 85, 60, sqrt(0.5));
    expect_grey(shot, 120, 90, 0);
    expect_grey(shot, 120, 60, sqrt(0.5));
}

Test(ground, a_view_without_a_camera_frames_it) {
    picture shot = picture_of(FLAT_LIGHT NODE "position = [900, 0, 0]; terrain = {}");
    outline seen = outline_of(&shot);
    cr_expect(seen.left > 0 && seen.right < WIDTH && seen.right - seen.left > 120);
    cr_expect(seen.top > 0 && seen.bottom < HEIGHT);
}

/* From above, in perspective, the patches are at several levels of detail. */
Test(ground, patches_leave_no_gaps) {
    enum {
        COLUMNS = 500,
        ROWS = 300
    };
    static unsigned char waves[ROWS][COLUMNS];
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++)
            waves[row][column] = (row + column) % 6 < 3 ? 255 : 0;
    }
    picture shot = picture_with(
        COLUMNS, ROWS, waves[0],
        "[lighting]; background = '#ff0000'; directional_intensity = 0" NODE
        "position = [0, 60, 80]; rotation_degrees = [-55, 0, 0]; camera = {fov = 50}" NODE
        "name = 'Ground'; terrain = {size = [500, 300], height = 2, palette = ['#00ff00']}");
    int gaps = 0;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++)
            gaps += shot.rows[y][x].r > 0;
    }
    cr_expect_eq(gaps, 0);
}

static bool lies_on_the_rim(rw_vec3f from, rw_vec3f to) {
    return (from.x == to.x && (int)from.x % RW_PATCH_CELLS == 0) ||
           (from.z == to.z && (int)from.z % RW_PATCH_CELLS == 0);
}

Test(ground, a_patch_keeps_its_area_and_its_whole_rim_at_every_detail) {
    rw_allocator allocator = rw_default_allocator();
    for (int squares = 2; squares <= RW_PATCH_CELLS; squares *= 2) {
        rw_mesh mesh;
        rw_mesh_key key = {RW_MESH_PATCH, (uint16_t)squares, 0};
        cr_assert_eq(rw_mesh_generate(&allocator, key, &mesh), RW_OK);
        double area = 0;
        int rim_edges = 0;
        for (uint32_t i = 0; i < mesh.indices.count; i++) {
            rw_vec3f from = mesh.positions.items[mesh.indices.items[i]];
            rw_vec3f to = mesh.positions.items[mesh.indices.items[i / 3 * 3 + (i + 1) % 3]];
            area += (from.z * to.x - from.x * to.z) / 2;
            rim_edges += lies_on_the_rim(from, to);
        }
        cr_expect_eq(area, RW_PATCH_CELLS * RW_PATCH_CELLS);
        cr_expect_eq(rim_edges, 4 * RW_PATCH_CELLS);
        rw_mesh_free(&allocator, &mesh);
    }
}
