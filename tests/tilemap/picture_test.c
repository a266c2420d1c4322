/* Pictures of small maps, a texel to a pixel, with the map's corner at the picture's. */
#include "engine/scenes.h"
#include "modules/tilemap/tilemap.h"
#include "render/studio.h"
#include "rowan/extend/canvas.h"
#include "rowan/rowan.h"

#include <stdio.h>
#include <string.h>

#define EYE                                                                                        \
    NODE "name = 'Eye'; position = [80, -60, 9]; camera = {kind = 'orthographic', size = 120};"
#define SCENE NO_LIGHT EYE NODE "name = 'Map'; tilemap = {map = 'art/map', pixels_per_unit = 1};"

/* Tile 1 has four colours, 2 is white, 3 is red, and 4 turns from 2 to 3 and back. */
#define TILES                                                                                      \
    "<tileset firstgid='1' tilewidth='2' tileheight='2' margin='1' spacing='1'>"                   \
    "<image source='tiles.png'/><tile id='3'><animation><frame tileid='1' duration='100'/>"        \
    "<frame tileid='2' duration='50'/></animation></tile></tileset>"
#define MAP(attributes) "<map tilewidth='2' tileheight='2' " attributes ">" TILES
#define CELLS(width, cells)                                                                        \
    "width='" #width "' height='1'><data encoding='csv'>" cells "</data></layer>"
#define ROW(width, cells)                                                                          \
    MAP("width='" #width "' height='1'") "<layer " CELLS(width, cells) "</map>"

static studio set;

static void prepare(void) {
    static const rw_plugin *const plugins[] = {&rw_tilemap_plugin, NULL};
    studio_prepare(&set);
    set.options.game_plugins = plugins;
    studio_write_image(&set, "tiles.png",
                       "yyyyyyyyyyyyy/yrgywwyrrybby/ybyywwyrrybby/yyyyyyyyyyyyy");
    studio_write_image(&set, "tall.png", "gg/gg/bb/bw");
}

static void finish(void) {
    studio_close(&set);
}

TestSuite(tilemap_picture, .init = prepare, .fini = finish);

static void start(const char *map) {
    studio_write_text(&set, "map", map);
    studio_start(&set, SCENE);
}

static char letter_of(pixel color) {
    static const char letters[] = ".rgybmcw";
    bool is_plain = color.r % 255 == 0 && color.g % 255 == 0 && color.b % 255 == 0;
    return (char)(is_plain ? letters[color.r / 255 + color.g / 255 * 2 + color.b / 255 * 4] : '?');
}

/* The top left of the picture, in the letters of studio_write_image, with `.` for black. */
static void expect_corner(const char *wanted) {
    picture shot = studio_shoot(&set);
    char got[256] = "";
    for (int i = 0, x = 0, y = 0; wanted[i]; i++) {
        got[i] = (char)(wanted[i] == '/' ? '/' : letter_of(shot.rows[y][x]));
        x = wanted[i] == '/' ? 0 : x + 1;
        y += wanted[i] == '/';
    }
    cr_expect_str_eq(got, wanted, "got %s, not %s", got, wanted);
}

Test(tilemap_picture, all_eight_flips) {
    start(ROW(8, "1,2147483649,1073741825,3221225473,536870913,2684354561,1610612737,3758096385"));
    expect_corner("rggrbyybrbbrgyyg./byybrggrgyygrbbr./.................");
}

Test(tilemap_picture, every_encoding_gives_one_picture) {
    static const char *const layers[] = {
        "<data><tile gid='3'/><tile/><tile gid='2147483649'/></data>",
        "<data encoding='csv'>\n 3, 0,\r\n2147483649\n</data>",
        "<data encoding='base64'>\n  AwAAAAAAAAABAACA\n</data>",
        "<data encoding='base64' compression='zlib'>eJxjZoAARgaGBgAAtACF</data>",
        "<data encoding='base64' compression='gzip'>H4sIAAAAAAACA2NmgABGBoYGANrwT1kMAAAA</data>",
        "<data encoding='base64' compression='zstd'>KLUv/QRYYQAAAwAAAAAAAAABAACAib+2Uw==</data>"};
    start(ROW(1, "0"));
    for (size_t i = 0; i < RW_COUNT(layers); i++) {
        char text[1024];
        char name[16];
        snprintf(text, sizeof text,
                 MAP("width='3' height='1'") "<layer width='3' height='1'>%s</layer></map>",
                 layers[i]);
        snprintf(name, sizeof name, "%zu", i);
        studio_write_text(&set, name, text);
        snprintf(text, sizeof text, "{map = 'art/%zu'}", i);
        studio_set(&set, "Map", "tilemap", text);
        expect_corner("rr..gr./rr..yb.");
    }
}

Test(tilemap_picture, json_with_chunks_groups_and_a_collection) {
    studio_write_text(
        &set, "set.tsj",
        "{\"tilewidth\": 2, \"tileheight\": 4, \"tiles\": [{\"id\": 7, \"image\": \"tall.png\"},"
        "{\"id\": 9, \"image\": \"tall.png\", \"x\": 0, \"y\": 2, \"width\": 2, \"height\": 2}]}");
    start("\xEF\xBB\xBF{\"width\": 9, \"height\": 9, \"tilewidth\": 2, \"tileheight\": 2, "
          "\"infinite\": true,"
          "\"tilesets\": [{\"firstgid\": 1, \"source\": \"set.tsj\"}], \"layers\": [{\"type\": "
          "\"group\","
          "\"offsetx\": 2, \"layers\": [{\"type\": \"tilelayer\", \"chunks\": [{\"x\": -1, \"y\": "
          "1, \"width\": 3,"
          "\"height\": 1, \"data\": [8, 10, 536870920]}]}]}]}");
    expect_corner("gg......./gg......./bbbbggbb./bwbwggbw.");
}

Test(tilemap_picture, opacity_tint_and_the_nodes_colour_multiply) {
    start(MAP(
        "width='1' height='1'") "<group opacity='0.5' tintcolor='#ff80ff'><layer "
                                "opacity='0.5' " CELLS(1, "2") "</group><layer visible='0' " CELLS(
                                    1, "3") "</map>");
    studio_set(&set, "Map", "color", "[1, 1, 0]");
    picture shot = studio_shoot(&set);
    expect_pixel(shot, 1, 1, 64, 32, 0, 1);
}

/* The results are those of CSS's formulas, for 0.2, 0.4, 0.8 over 0.6, 0.2, 0.4. */
Test(tilemap_picture, each_blend_mode_passes_from_a_group_to_its_layers) {
    static const struct {
        const char *name;
        double color[3];
    } modes[] = {
        {"normal", {0.2, 0.4, 0.8}},           {"add", {0.8, 0.6, 1}},
        {"multiply", {0.12, 0.08, 0.32}},      {"screen", {0.68, 0.52, 0.88}},
        {"overlay", {0.36, 0.16, 0.64}},       {"darken", {0.2, 0.2, 0.4}},
        {"lighten", {0.6, 0.4, 0.8}},          {"color-dodge", {0.75, 0.333, 1}},
        {"color-burn", {0, 0, 0.25}},          {"hard-light", {0.24, 0.16, 0.76}},
        {"soft-light", {0.456, 0.168, 0.539}}, {"difference", {0.4, 0.2, 0.4}},
        {"exclusion", {0.56, 0.44, 0.56}},
    };
    char text[4096] = MAP("width='13' height='1'") "<layer tintcolor='#993366' " CELLS(
        13, "2,2,2,2,2,2,2,2,2,2,2,2,2");
    for (size_t i = 0; i < RW_COUNT(modes); i++)
        snprintf(
            text + strlen(text), sizeof text - strlen(text),
            "<group mode='%s' offsetx='%zu'><layer tintcolor='#3366cc' " CELLS(1, "2") "</group>%s",
            modes[i].name, 2 * i, i + 1 == RW_COUNT(modes) ? "</map>" : "");
    start(text);
    picture shot = studio_shoot(&set);
    for (size_t i = 0; i < RW_COUNT(modes); i++) {
        const double *color = modes[i].color;
        expect_pixel(shot, 2 * (int)i, 0, (int)(255 * color[0]), (int)(255 * color[1]),
                     (int)(255 * color[2]), 2);
    }
}

/* White over black, by difference: what is covered twice is black again. */
Test(tilemap_picture, tiles_that_overlap_blend_with_each_other) {
    start(MAP("width='4' height='1'") "<layer tintcolor='#000000' " CELLS(
        4, "2,2,2,2") "<objectgroup mode='difference'><object gid='2' y='2'/><object gid='2' x='1' "
                      "y='2'/>"
                      "<object gid='2' x='3' y='2'/></objectgroup>"
                      "<layer mode='difference' " CELLS(4, "0,0,2,2") "</map>");
    picture shot = studio_shoot(&set);
    static const int levels[] = {255, 0, 255, 255, 0, 255, 255, 255};
    for (int x = 0; x < (int)RW_COUNT(levels); x++)
        expect_pixel(shot, x, 0, levels[x], levels[x], levels[x], 1);
}

Test(tilemap_picture, an_objects_opacity_multiplies_that_of_its_layer) {
    start(MAP(
        "width='2' height='1'") "<objectgroup opacity='0.5'><object gid='2' y='2' opacity='0.5'/>"
                                "<object gid='2' x='2' y='2'/></objectgroup></map>");
    picture shot = studio_shoot(&set);
    expect_pixel(shot, 0, 0, 64, 64, 64, 1);
    expect_pixel(shot, 2, 0, 128, 128, 128, 1);
}

Test(tilemap_picture, animated_tiles_keep_game_time) {
    start(ROW(1, "4"));
    const struct {
        int frames;
        const char *corner;
    } steps[] = {{5, "ww"}, {1, "rr"}, {2, "rr"}, {1, "ww"}};
    for (size_t i = 0; i < RW_COUNT(steps); i++) {
        studio_wait(&set, steps[i].frames);
        expect_corner(steps[i].corner);
    }
}

Test(tilemap_picture, tile_objects_are_sized_turned_and_sorted) {
    start(MAP(
        "width='9' height='9'") "<objectgroup><object gid='1' x='0' y='3' width='4' height='2'/>"
                                "<object gid='2' x='0' y='2'/><object gid='1' x='5' y='0' "
                                "rotation='90'/>"
                                "<object gid='3' x='8' y='2' visible='0'/><object x='0' y='0' "
                                "width='9' height='9'/></objectgroup></map>");
    expect_corner("ww...br.../rrgg.yg.../bbyy......");
}

Test(tilemap_picture, isometric_cells_overlap_from_the_back) {
    start("<map orientation='isometric' width='2' height='2' tilewidth='2' tileheight='2'>" TILES
          "<layer width='2' height='2'><data encoding='csv'>2,3,3,1</data></layer></map>");
    expect_corner(".ww./rrrr/rrgr/.by.");
}

Test(tilemap_picture, an_image_layer_repeats_and_scrolls_at_its_own_pace) {
    start(MAP("width='1' height='1' parallaxoriginx='80'") "<imagelayer repeatx='1' "
                                                           "parallaxx='0.5' offsety='1'>"
                                                           "<image source='tall.png' "
                                                           "trans='00ff00'/></imagelayer></map>");
    expect_corner("..../..../..../bbbb/bwbw/....");
    rw_node_set_position(set.world, rw_world_find(set.world, "Eye"), (rw_vec3){82, -60, 9});
    expect_corner("..../..../..../bbbb/wbwb/....");
}

Test(tilemap_picture, a_layer_can_stand_before_a_sprite) {
    studio_write_text(&set, "map",
                      MAP("width='2' height='1'") "<layer width='2' height='1'><properties>"
                                                  "<property name='order' type='int' "
                                                  "value='2'/></properties><data "
                                                  "encoding='csv'>3,0</data></layer>"
                                                  "<layer " CELLS(2, "2,2") "</map>");
    studio_start(
        &set, SCENE NODE
        "position = [0, 0]; color = '#0000ff'; shape2d = {half_extents = [3, 3], order = 1}");
    expect_corner("rrbw.");
}

Test(tilemap_picture, no_seam_opens_at_an_odd_zoom) {
    char text[4096] =
        MAP("width='32' height='32'") "<layer width='32' height='32'><data encoding='csv'>2";
    size_t length = strlen(text);
    for (int i = 1; i < 32 * 32; i++)
        length += (size_t)snprintf(text + length, sizeof text - length, ",2");
    snprintf(text + length, sizeof text - length, "</data></layer></map>");
    studio_write_text(&set, "map", text);
    studio_start(&set, NO_LIGHT EYE NODE
                 "position = [-60.3, 60.7]; rotation_degrees = [0, 0, 7];"
                 "tilemap = {map = 'art/map', pixels_per_unit = 0.217, filter = 'linear'}");
    picture shot = studio_shoot(&set);
    picture white;
    memset(&white, 255, sizeof white);
    cr_expect_eq(count_differences(&shot, &white, 0), 0);
}

Test(tilemap_picture, a_damaged_map_is_a_placeholder) {
    start("<map>");
    studio_expect_error(&set, "it is cut short");
    picture shot = studio_shoot(&set);
    cr_expect_gt(outline_of(&shot).area, 128 * 120 / 3);
    cr_expect_eq(outline_of(&shot).right, 128);
}

/* With no camera the view frames it, too. */
Test(tilemap_picture, it_is_drawn_in_an_engine_that_never_started) {
    char path[128];
    snprintf(path, sizeof path, "%s/art/still.toml", set.folder);
    studio_write_text(&set, "map", ROW(1, "3"));
    studio_write_text(&set, "still.toml", "[[nodes]]\nposition = [500, 0]\ntilemap = 'map'");
    cr_assert_eq(rw_engine_create(path, &set.options, &set.engine), RW_OK);
    cr_assert_eq(rw_engine_open_scene(set.engine), RW_OK);
    picture shot = studio_shoot(&set);
    expect_pixel(shot, WIDTH / 2, HEIGHT / 2, 255, 0, 0, 0);
}

/* Walking the 2⁴⁴ cells between these two would never end. */
Test(tilemap_picture, only_tiles_in_view_cost_anything) {
    start(
        MAP("width='1' height='1' infinite='1'") "<layer><data encoding='csv'><chunk x='0' y='0' "
                                                 "width='1' height='1'>3"
                                                 "</chunk><chunk x='4194304' y='4194304' width='1' "
                                                 "height='1'>3</chunk></data></layer></map>");
    rw_canvas canvas = {0};
    const double sizes[] = {120, 1e8};
    for (uint32_t i = 0; i < RW_COUNT(sizes); i++) {
        rw_transform pose = rw_identity_transform();
        rw_view view = rw_view_orthographic(&pose, sizes[i], 0, 10, (rw_vec2){WIDTH, HEIGHT});
        cr_assert_eq(rw_canvas_paint(&canvas, set.engine, &view, false), RW_OK);
        cr_expect_eq(canvas.quads.count, i + 1);
    }
    rw_canvas_free(&canvas);
}
