/* Tiled's own maps against its own rasteriser, where they are installed. */
#include "geometry/samples.h"

#include <spawn.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#define EXAMPLES "/usr/share/doc/tiled/examples"
#define CORPUS SOURCE_FOLDER "/../shared/corpus/tiled/sticker-knight"

static void shell(const char *format, ...) RW_PRINTF(1, 2);

static void shell(const char *format, ...) {
    char command[2048];
    va_list values;
    va_start(values, format);
    vsnprintf(command, sizeof command, format, values);
    va_end(values);
    pid_t child;
    int status = 0;
    cr_assert_eq(
        posix_spawnp(&child, "sh", NULL, NULL, (char *[]){"sh", "-c", command, NULL}, environ), 0);
    cr_assert(waitpid(child, &status, 0) == child && status == 0, "%s", command);
}

static uint8_t *read_picture(const char *path, png_image *image) {
    *image = (png_image){.version = PNG_IMAGE_VERSION};
    cr_assert(png_image_begin_read_from_file(image, path));
    image->format = PNG_FORMAT_RGBA;
    uint8_t *pixels = malloc((size_t)image->width * image->height * 4);
    cr_assert(pixels && png_image_finish_read(image, NULL, pixels, 0, NULL));
    return pixels;
}

/* Tiled's picture is clear where Rowan's is black. */
static double share_that_differs(const uint8_t *wanted, const uint8_t *got, size_t count) {
    size_t different = 0;
    for (size_t i = 0; i < 4 * count; i += 4) {
        bool differs = false;
        for (size_t channel = i; channel < i + 3; channel++)
            differs |= abs(wanted[channel] * wanted[i + 3] / 255 - got[channel]) > 8;
        different += differs;
    }
    return (double)different / (double)count;
}

static void compare(stage *game, const char *map, double allowed) {
    png_image image;
    uint8_t *wanted = read_picture("wanted.png", &image);
    char text[512];
    snprintf(
        text, sizeof text,
        "lighting.background = '#000000'; nodes = [{tilemap = {map = '%s', pixels_per_unit = 1}},"
        "{position = [%g, %g, 1], camera = {kind = 'orthographic', size = %u}}]",
        map, image.width / 2.0, image.height / -2.0, image.height);
    sample_write_text("scenes/main.toml", text);
    snprintf(text, sizeof text, "run --headless --frames 0 --size %ux%u --screenshot got.png",
             image.width, image.height);
    cr_assert_eq(stage_run(game, text), 0, "%s", rw_buffer_text(&game->output));
    uint8_t *got = read_picture("got.png", &image);
    double share = share_that_differs(wanted, got, (size_t)image.width * image.height);
    cr_expect_leq(share, allowed, "%.3f%% of %s differs", 100 * share, map);
    cr_log_info("%.3f%% of %s differs", 100 * share, map);
    free(wanted);
    free(got);
}

/* The rasteriser cannot read templates, and outlines shapes as the editor does. So it is given a
 * copy that Tiled has exported with the templates filled in, and with those shapes hidden. */
static void expect_like_tiled(const char *folder, const char *map, bool also_as_json,
                              double allowed) {
    if (access(folder, R_OK) != 0 || access("/usr/bin/tmxrasterizer", X_OK) != 0)
        cr_skip_test("this needs tmxrasterizer and %s", folder);
    stage game;
    stage_open(&game);
    setenv("QT_QPA_PLATFORM", "offscreen", 1);
    setenv("HOME", game.folder, 1);
    setenv("XDG_RUNTIME_DIR", game.folder, 1);
    shell(
        "cp -r '%s/.' . && chmod -R u+w . && gunzip -rq . ; tiled --detach-templates --export-map "
        "tmx %s plain.tmx"
        " 2>/dev/null && sed -i '/gid=\\|visible=/!s/<object /<object visible=\"0\" /' plain.tmx &&"
        " tmxrasterizer --no-smoothing plain.tmx wanted.png 2>/dev/null",
        folder, map);
    compare(&game, map, allowed);
    if (also_as_json) {
        shell("tiled --embed-tilesets --export-map json %s other.json 2>/dev/null", map);
        compare(&game, "other.json", allowed);
    }
    stage_close(&game);
}

/* Where a limit is not 0, objects lie between pixels or are stretched, which the two round apart.
 */
#define LIKE_TILED(name, ...)                                                                      \
    Test(tilemap_like_tiled, name) {                                                               \
        expect_like_tiled(__VA_ARGS__);                                                            \
    }

LIKE_TILED(isometric, EXAMPLES, "isometric_grass_and_water.tmx", false, 0)
LIKE_TILED(outside, EXAMPLES, "orthogonal-outside.tmx", true, 0.005)
LIKE_TILED(walls, EXAMPLES, "perspective_walls.tmx", false, 0)
LIKE_TILED(sewers, EXAMPLES, "sewers.tmx", false, 0)
LIKE_TILED(island, EXAMPLES, "rpg/island.tmx", true, 0)
LIKE_TILED(templates, CORPUS, "map/sandbox2.tmx", false, 0.005)
LIKE_TILED(title, CORPUS, "ui/title.json", false, 0.01)
