/* Maps as files: cut short, scrambled, short of memory, and moved. */
#include "geometry/samples.h"
#include "modules/tilemap/map.h"
#include "rowan/extend/formats.h"
#include "support/doubles.h"

#include <stdio.h>
#include <string.h>

static const char in_xml[] =
    "<map orientation='isometric' width='2' height='1' tilewidth='4' tileheight='2'>\n"
    "<tileset firstgid='1' tilewidth='1' tileheight='1'><image source='a&amp;b.png' "
    "trans='ff00ff'/>\n"
    "<tile id='0'><animation><frame tileid='1' duration='9'/></animation><objectgroup>\n"
    "<object x='1'><polygon points='0,0 9,0 3,3 9,9 "
    "0,9'/></object></objectgroup></tile></tileset>\n"
    "<group><layer width='2' height='1'><data "
    "encoding='base64'>AQAAAAEAAAA=</data></layer></group>\n"
    "<objectgroup><object gid='1' y='3' rotation='20'><properties>\n"
    "<property name='f' type='file' value=\"art/x.txt\"/><property name='s' value='art/x.txt'/>\n"
    "</properties></object></objectgroup></map>";

static const char in_json[] =
    "{\"layers\": [{\"type\": \"tilelayer\", \"width\": 2, \"height\": 1, \"data\": [1, 2]},\n"
    "{\"type\": \"objectgroup\", \"objects\": [{\"type\": \"one_way\", \"name\": \"\\\"{\", "
    "\"polyline\":\n"
    "[{\"x\": 0, \"y\": 0}, {\"x\": 5, \"y\": 1}], \"properties\": [{\"name\": \"c\", \"type\": "
    "\"class\",\n"
    "\"value\": {\"a\": [1], \"b\": {\"c\": true}}}]}]}], \"width\": 2, \"height\": 1, "
    "\"tilewidth\": 4,\n"
    "\"tileheight\": 2, \"tilesets\": [{\"firstgid\": 1, \"tilewidth\": 1, \"tileheight\": 1,\n"
    "\"image\": \".\\/a&b.png\"}]}";

static stage game;

static void open_game(void) {
    stage_open(&game);
    stage_write(&game, "scenes/main.toml", "nodes = []");
    sample_write_grey("a&b.png", 2, 1, (const unsigned char *)"ab");
}

static void close_game(void) {
    stage_close(&game);
}

TestSuite(tilemap_files, .init = open_game, .fini = close_game);

static bool loads(const char *text, size_t length, int serial) {
    char name[32];
    snprintf(name, sizeof name, "%d.tmx", serial);
    FILE *file = fopen(name, "wb");
    cr_assert(file && fwrite(text, 1, length, file) == length && fclose(file) == 0);
    rw_buffer_clear(&game.output);
    bool is_loaded = rw_tiled_map_get(game.engine, name) != NULL;
    cr_expect(is_loaded || strstr(rw_buffer_text(&game.output), "error: "), "%s fails in silence",
              name);
    return is_loaded;
}

Test(tilemap_files, one_that_is_cut_short_anywhere_is_a_located_error) {
    stage_play(&game, 0);
    int serial = 0;
    for (const char *const *text = (const char *const[]){in_xml, in_json, NULL}; *text; text++) {
        cr_expect(loads(*text, strlen(*text), serial++), "%s", rw_buffer_text(&game.output));
        for (size_t length = 0; length < strlen(*text); length++) {
            cr_expect_not(loads(*text, length, serial++));
            cr_expect_null(strstr(rw_buffer_text(&game.output), ":0:"));
            expect_one_line(&game, "cannot read the map");
        }
    }
}

Test(tilemap_files, scrambled_numbers_and_names_never_crash) {
    static const char letters[] = "0123456789-e.,xy ";
    stage_play(&game, 0);
    uint64_t seed = 3;
    int loaded = 0;
    for (int round = 0; round < 1500; round++) {
        char text[sizeof in_xml + sizeof in_json];
        size_t length = (size_t)snprintf(text, sizeof text, "%s", round % 2 ? in_xml : in_json);
        for (int changes = 0; changes < 2;) {
            char *at = text + test_random(&seed, (uint32_t)length);
            if (strchr(letters, *at) || test_random(&seed, 40) == 0) {
                *at = letters[test_random(&seed, sizeof letters - 1)];
                changes++;
            }
        }
        loaded += loads(text, length, round);
    }
    cr_expect(loaded > 50 && loaded < 1450, "%d", loaded);
}

Test(tilemap_files, a_template_cannot_blow_a_small_map_up) {
    rw_buffer text = {.allocator = &game.allocator};
    rw_buffer_format(&text, "<template><object><polygon points='0,0%*s1,1'/></object></template>",
                     1 << 20, "");
    stage_write(&game, "big.tx", rw_buffer_text(&text));
    rw_buffer_clear(&text);
    rw_buffer_add_text(&text,
                       "<map width='1' height='1' tilewidth='1' tileheight='1'><objectgroup>");
    for (int i = 0; i < 5000; i++)
        rw_buffer_add_text(&text, "<object template='big.tx'/>");
    rw_buffer_add_text(&text, "</objectgroup></map>");
    stage_play(&game, 0);
    cr_expect_not(loads(text.bytes, text.length, 0));
    expect_one_line(&game, "with its templates and tilesets filled in, it is too large");
    rw_buffer_free(&text);
}

Test(tilemap_files, each_allocation_may_fail) {
    stage_write(&game, "map.tmx", in_xml);
    stage_write(&game, "map.tmj", in_json);
    stage_write(&game, "scenes/main.toml",
                "nodes = [{tilemap = 'map.tmx'}, {tilemap = 'map.tmj'}]");
    test_memory memory = {0};
    game.options.world.allocator = test_allocator(&memory);
    int failures = 0;
    for (size_t later = 1;; later++) {
        memory = (test_memory){0};
        cr_assert_eq(rw_engine_create(".", &game.options, &game.engine), RW_OK);
        memory.fail_at = memory.calls + later;
        if (rw_engine_start(game.engine) == RW_OK)
            rw_engine_frame(game.engine, 1.0 / 60);
        failures += rw_engine_exit_status(game.engine);
        rw_engine_destroy(game.engine);
        game.engine = NULL;
        cr_assert_eq(memory.live, 0, "allocation %zu", later);
        if (memory.calls < memory.fail_at)
            break;
    }
    cr_expect_gt(failures, 20);
}

static void expect_relinked(const char *path, const char *text, const char *from, const char *to,
                            const char *old_part, const char *new_part) {
    rw_arena arena = {.allocator = &game.allocator};
    rw_buffer out = {.allocator = &game.allocator};
    rw_relinking job = {game.engine, from, to, path, text, strlen(text), &out, .arena = &arena};
    cr_assert_eq(rw_format_of_file(game.engine, path)->relink(&job), RW_OK);
    const char *place = old_part ? strstr(text, old_part) : NULL;
    const char *wanted = place ? rw_arena_format(&arena, "%.*s%s%s", (int)(place - text), text,
                                                 new_part, place + strlen(old_part))
                               : "";
    cr_expect_str_eq(rw_buffer_text(&out), wanted);
    rw_buffer_free(&out);
    rw_arena_free(&arena);
}

Test(tilemap_files, a_move_rewrites_references_and_nothing_else) {
    stage_play(&game, 0);
    expect_relinked("map.tmx", in_xml, "a&b.png", "art/it's <new>.png", "a&amp;b.png",
                    "art/it&#39;s &#60;new>.png");
    expect_relinked("map.tmx", in_xml, "art", "text", "art/x.txt", "text/x.txt");
    expect_relinked("map.tmj", in_json, "map.tmj", "maps/map.tmj", ".\\/a&b.png", "../a&b.png");
    expect_relinked("t/a.tx", "<template><tileset source='../s.tsx'/></template>", "s.tsx",
                    "t/s.tsx", "../s.tsx", "s.tsx");
    expect_relinked("map.tmx", in_xml, "other.png", "else.png", NULL, NULL);
    expect_relinked("data.json", "[\"a&b.png\"]", "a&b.png", "else.png", NULL, NULL);
}

static int listings_aside;

static rw_status count_listing(void *user, const char *folder,
                               rw_status (*visit)(void *context, const char *name), void *context) {
    listings_aside += strstr(folder, "aside") != NULL;
    return rw_default_files().list(user, folder, visit, context);
}

Test(tilemap_files, the_game_is_searched_once_for_a_project) {
    static const char map[] =
        "<map class='Cave' width='1' height='1' tilewidth='1' tileheight='1'/>";
    stage_write(&game, "aside/a.tiled-project", "{}");
    game.options.world.files.list = count_listing;
    stage_play(&game, 0);
    for (int serial = 0; serial < 3; serial++)
        cr_expect(loads(map, strlen(map), serial));
    cr_expect_eq(listings_aside, 1);
}
