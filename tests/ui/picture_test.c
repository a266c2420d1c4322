/* Pictures of widgets, and fonts as files. */
#include "core/base/embedded.h"
#include "engine/scenes.h"
#include "modules/ui/font.h"
#include "modules/ui/ui.h"
#include "render/studio.h"
#include "rowan/extend/engine.h"

#include <stdio.h>
#include <string.h>

extern const rw_embedded_file rw_default_font_files[];

#define WIDGET(properties) NODE "name = 'W'; widget = {" properties "};"

/* `A` is a block of 2 by 3 that stands on the baseline. `é` is 1 by 2, and hangs below it. */
#define FONT_TEXT                                                                                  \
    "info face=\"A B\" size=-4\r\ncommon lineHeight=6 base=4 pages=1\r\npage id=0 "                \
    "file=\"page.png\"\r\n"                                                                        \
    "chars count=2\r\nchar id=233 x=2 y=0 width=1 height=2 xoffset=0 yoffset=4 xadvance=2\r\n"     \
    "char id=65   x=0 y=0 width=2 height=3 xoffset=1 yoffset=1 xadvance=5 page=0\r\n"              \
    "kerning first=65 second=233 amount=-1\r\n"
#define FONT_XML                                                                                   \
    "<?xml version='1.0'?><font><info face=\"a > b\" size='4'/><common lineHeight=\"6\" "          \
    "base='4'/>"                                                                                   \
    "<pages><page id='0'\n file='page.png'/></pages><chars>"                                       \
    "<char id='233' x='2' y='0' width='1' height='2' xoffset='0' yoffset='4' xadvance='2'/>"       \
    "<char id='65' x='0' y='0' width='2' height='3' xoffset='1' yoffset='1' "                      \
    "xadvance='5'/></chars>"                                                                       \
    "<kerning first='65' second='233' amount='-1'/></font>"

static studio set;

static void prepare(void) {
    static const rw_plugin *const plugins[] = {&rw_ui_plugin, NULL};
    studio_prepare(&set);
    set.options.game_plugins = plugins;
    studio_write_image(&set, "page.png", "www/www/ww.");
    studio_write_text(&set, "text.fnt", FONT_TEXT);
}

static void finish(void) {
    studio_close(&set);
}

TestSuite(ui_picture, .init = prepare, .fini = finish);

static void send(rw_input_event event) {
    cr_assert_eq(rw_input_push(set.engine, event), RW_OK);
    studio_wait(&set, 1);
}

Test(ui_picture, widgets_cover_the_scene_and_their_parents) {
    studio_start(
        &set, NO_LIGHT FROM_FRONT NODE
        "color = '#0000ff'; shape2d = {half_extents = [9, 9], order = 99};" WIDGET(
            "kind = 'panel', width = 50, height = 30, border = 2, border_color = '#00ff00', clip = "
            "true") "color = '#ff0000';" NODE "parent = 'W'; color = '#ffffff';"
                    "widget = {x = 40, y = 10, width = 40, height = 5, opacity = 0.5}");
    picture shot = studio_shoot(&set);
    expect_pixel(shot, 15, 20, 0, 0, 255, 0);
    expect_pixel(shot, 17, 20, 0, 255, 0, 0);
    expect_pixel(shot, 18, 20, 255, 0, 0, 0);
    expect_pixel(shot, 60, 28, 255, 128, 128, 1);
    expect_pixel(shot, 66, 28, 0, 0, 255, 0);
}

Test(ui_picture, a_button_answers_the_pointer_and_shows_the_focus) {
    studio_start(&set,
                 NO_LIGHT WIDGET("kind = 'button', width = 40, height = 20") "color = '#808080'");
    picture resting = studio_shoot(&set);
    expect_outline(resting, 16, 16, 56, 36, 0);
    send((rw_input_event){RW_INPUT_MOUSE, 0, 20, 20});
    cr_expect_gt(studio_shoot(&set).rows[30][30].r, 138);
    send((rw_input_event){RW_INPUT_KEY, rw_key_find("mouse_left"), 1, 0});
    cr_expect_lt(studio_shoot(&set).rows[30][30].r, 118);
    studio_set(&set, "W", "widget", "{focused = true}");
    picture focused = studio_shoot(&set);
    expect_outline(focused, 14, 14, 58, 38, 0);
}

Test(ui_picture, an_image_fits_a_frame_and_a_slice_keeps_its_rim) {
    studio_write_image(&set, "sheet.png", "bbbrgr/bbbgwg/bbbrgr");
    studio_start(
        &set, NO_LIGHT WIDGET("kind = 'image', texture = 'art/sheet.png', grid = [2, 1], frame = 1,"
                              " filter = 'nearest', height = 30"));
    picture shot = studio_shoot(&set);
    expect_outline(shot, 16, 16, 46, 46, 0);
    expect_pixel(shot, 25, 25, 255, 0, 0, 0);
    studio_set(&set, "W", "widget", "{slice = 1}");
    shot = studio_shoot(&set);
    expect_pixel(shot, 45, 45, 255, 0, 0, 0);
    expect_pixel(shot, 44, 45, 0, 255, 0, 0);
    expect_pixel(shot, 17, 17, 255, 255, 255, 0);
}

Test(ui_picture, a_small_frame_shows_the_mean_of_its_own_texels) {
    studio_write_image(&set, "sheet.png", "rrrrwwww/rrrrwkkw/rrrrwkkw/rrrrwwww");
    studio_start(&set, NO_LIGHT WIDGET("kind = 'image', texture = 'art/sheet.png', grid = [2, 1],"
                                       " frame = 1, width = 1, height = 1"));
    picture shot = studio_shoot(&set);
    expect_pixel(shot, 16, 16, 191, 191, 191, 1);
}

/* DejaVu's H reaches from 201 to 1339 of 2048 units and is 1493 high. Its advance is 1540, and a
 * line has 1901 above the baseline and 483 below. */
Test(ui_picture, a_glyph_lies_where_its_font_says) {
    studio_start(&set, NO_LIGHT WIDGET("text = 'H', font_size = 64, text_color = '#ff0000'"));
    picture shot = studio_shoot(&set);
    expect_outline(shot, 16 + 6, 16 + 59 - 47, 16 + 42, 16 + 59, 0);
    expect_pixel(shot, 25, 50, 255, 0, 0, 0);
    studio_set(&set, "W", "widget", "{kind = 'button', x = 0, y = 0, width = 160, height = 120}");
    studio_set(&set, "W", "color", "'#000000'");
    shot = studio_shoot(&set);
    expect_outline(shot, 56 + 6, 82 - 47, 56 + 42, 82, 0);
}

Test(ui_picture, text_is_right_after_the_atlas_has_started_afresh) {
    studio_start(&set, NO_LIGHT WIDGET("text = 'Hé', font_size = 40"));
    picture before = studio_shoot(&set);
    for (int size = 256; size > 180; size -= 2) {
        char properties[128];
        snprintf(properties, sizeof properties,
                 "{text = \"@\\nW\\nM\", font_size = %d, y = -200, x = 0}", size);
        studio_set(&set, "W", "widget", properties);
        rw_canvas canvas = {0};
        rw_view view = {.screen = {4000, 4000}};
        cr_assert_eq(rw_canvas_paint(&canvas, set.engine, &view, true), RW_OK);
        cr_expect_eq(canvas.screen_quads.count, 3, "at %d", size);
        rw_canvas_free(&canvas);
    }
    studio_set(&set, "W", "widget", "{text = 'Hé', font_size = 40, x = 16, y = 16}");
    picture after = studio_shoot(&set);
    cr_expect_eq(count_differences(&before, &after, 0), 0);
}

Test(ui_picture, a_bitmap_font_is_crisp_in_both_its_forms) {
    studio_write_text(&set, "xml.fnt", FONT_XML);
    studio_start(
        &set, NO_LIGHT WIDGET("text = 'Aé', font = 'art/text.fnt', font_size = 12, x = 0, y = 0"));
    for (int form = 0; form < 2; form++) {
        picture shot = studio_shoot(&set);
        expect_outline(shot, 3, 3, 15, 18, 0);
        cr_expect_eq(outline_of(&shot).area, 9 * (6 + 2));
        expect_pixel(shot, 12, 12, 255, 255, 255, 0);
        studio_set(&set, "W", "widget", "{font = 'art/xml.fnt'}");
    }
}

Test(ui_picture, what_a_font_lacks_comes_from_the_default_one) {
    studio_start(
        &set, NO_LIGHT WIDGET("text = 'H', font = 'art/text.fnt', font_size = 64, x = 0, y = 0"));
    picture shot = studio_shoot(&set);
    expect_outline(shot, 6, 64 - 47, 42, 64, 0);
}

Test(ui_picture, a_damaged_font_is_one_error_and_the_default_until_it_is_mended) {
    studio_write(&set, "own.ttf", rw_default_font_files[0].text, 100000);
    studio_start(&set, NO_LIGHT WIDGET("text = 'A', font = 'art/own.ttf', font_size = 12"));
    studio_expect_error(&set, "cannot load the font 'art/own.ttf': it is cut short");
    picture standing_in = studio_shoot(&set);
    studio_write(&set, "own.ttf", rw_default_font_files[0].text, rw_default_font_files[0].size);
    studio_wait(&set, 20);
    picture mended = studio_shoot(&set);
    cr_expect(outline_of(&mended).area > 20 && count_differences(&standing_in, &mended, 0) == 0);
    cr_expect_not_null(rw_font_get(set.engine, "art/own.ttf"));
    studio_write_text(&set, "own.ttf", FONT_TEXT);
    studio_wait(&set, 20);
    mended = studio_shoot(&set);
    cr_expect_eq(outline_of(&mended).area, 9 * 6);
}

static bool loads(const void *bytes, size_t size) {
    rw_arena arena = {.allocator = rw_engine_allocator(set.engine)};
    rw_asset_job job = {rw_engine_assets(set.engine), set.engine, "font", .arena = &arena};
    rw_font font = {0};
    bool is_loaded = rw_truetype_read(&job, bytes, size, &font) == RW_OK;
    for (uint32_t code = ' '; is_loaded && code < 127; code++)
        cr_assert_gt(rw_font_advance(&font, rw_font_glyph(&font, code)), 0);
    rw_arena_free(&arena);
    return is_loaded;
}

Test(ui_picture, damage_to_a_truetype_file_is_refused_or_harmless) {
    studio_start(&set, "");
    size_t size = rw_default_font_files[0].size;
    unsigned char *bytes = malloc(size);
    memcpy(bytes, rw_default_font_files[0].text, size);
    uint64_t seed = 5;
    int refused = 0;
    for (int round = 0; round < 120; round++) {
        size_t at = test_random(&seed, round % 2 ? 340 : (uint32_t)size);
        bytes[at] ^= 0x80;
        refused += !loads(bytes, size);
        bytes[at] ^= 0x80;
        cr_expect(at > size / 2 || !loads(bytes, at));
    }
    cr_expect_gt(refused, 60);
    free(bytes);
}

Test(ui_picture, faults_in_a_bitmap_font_have_lines) {
    const struct {
        const char *text, *words;
    } cases[] = {
        {"info size=4\ncommon lineHeight=x",
         ":2:1: error: cannot read the font: lineHeight is not a number"},
        {"common lineHeight=4\npage id=0 file=page.png\nchar id=65 x=0",
         ":3:1: error: cannot read the font: y is missing"},
        {"common lineHeight=4\nchar id=65 x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=1",
         "page is none of those above"},
        {"info size=4\ncommon lineHeight=4\nchars count=9\n", "it is cut short"},
        {"BMF\3", "it is in BMFont's binary form"},
        {"hello", "it is not a TrueType, OpenType or BMFont file"}};
    studio_start(&set, "");
    for (size_t i = 0; i < RW_COUNT(cases); i++) {
        char path[32];
        snprintf(path, sizeof path, "art/%zu.fnt", i);
        studio_write_text(&set, path + 4, cases[i].text);
        cr_expect_null(rw_font_get(set.engine, path));
        studio_expect_error(&set, cases[i].words);
    }
}

Test(ui_picture, a_move_rewrites_a_bitmap_fonts_pages) {
    studio_start(&set, "");
    const rw_allocator *allocator = rw_engine_allocator(set.engine);
    const char *const texts[] = {FONT_TEXT, FONT_XML};
    for (size_t i = 0; i < RW_COUNT(texts); i++) {
        rw_arena arena = {.allocator = allocator};
        rw_buffer out = {.allocator = allocator};
        rw_relinking job = {set.engine,  "art/page.png", "my pages/1.png",
                            "art/a.fnt", texts[i],       strlen(texts[i]),
                            &out,        .arena = &arena};
        cr_assert_eq(rw_format_of_file(set.engine, job.path)->relink(&job), RW_OK);
        const char *old = strstr(texts[i], "page.png");
        cr_expect_str_eq(rw_buffer_text(&out),
                         rw_arena_format(&arena, "%.*s../my pages/1.png%s", (int)(old - texts[i]),
                                         texts[i], old + 8));
        rw_buffer_free(&out);
        rw_arena_free(&arena);
    }
}

Test(ui_picture, it_is_drawn_in_an_engine_that_never_started) {
    char path[128];
    snprintf(path, sizeof path, "%s/art/still.toml", set.folder);
    studio_write_text(&set, "still.toml",
                      "lighting.background = '#000000'\n[[nodes]]\n"
                      "widget = {text = 'A', font = 'text.fnt', font_size = 4, anchor = 'center'}");
    cr_assert_eq(rw_engine_create(path, &set.options, &set.engine), RW_OK);
    cr_assert_eq(rw_engine_open_scene(set.engine), RW_OK);
    picture shot = studio_shoot(&set);
    expect_outline(shot, 79, 58, 81, 61, 0);
}
