/* A scene in a scratch project, and pictures of it. */
#ifndef TESTS_RENDER_STUDIO_H
#define TESTS_RENDER_STUDIO_H

#include "geometry/samples.h"
#include "rowan/extend/memory.h"
#include "rowan/rowan.h"
#include "support/doubles.h"

#include <criterion/criterion.h>

/* Scenes are TOML, with `;` for the end of a line. */
#define NODE ";[[nodes]];"

/* With no sun, a surface shows its own colour if it faces up, and is never black. */
#define FLAT_LIGHT                                                                                 \
    "[lighting]; background = '#000000'; directional_intensity = 0;"                               \
    "ambient_color = '#ffffff'; ambient_intensity = 1;"
#define NO_LIGHT                                                                                   \
    "[lighting]; background = '#000000'; directional_intensity = 0; ambient_intensity = 0;"

/* Ten pixels to the metre, with the origin in the middle. From above, +Z is down the picture. */
#define FROM_FRONT NODE "name = 'Eye'; position = [0, 0, 20];" TEN_PIXELS
#define FROM_ABOVE                                                                                 \
    NODE "name = 'Eye'; position = [0, 20, 0]; rotation_degrees = [-90, 0, 0];" TEN_PIXELS
#define TEN_PIXELS "camera = {kind = 'orthographic', size = 12};"

#define FLOOR NODE "shape = {kind = 'plane', half_extents = [50, 0, 50]};"

enum {
    WIDTH = 160,
    HEIGHT = 120,
};

typedef struct pixel {
    uint8_t r, g, b;
} pixel;

typedef struct picture {
    pixel rows[HEIGHT][WIDTH];
} picture;

typedef struct studio {
    rw_engine *engine;
    rw_world *world;
    test_log log;
    test_memory memory;
    char folder[64];
    char shot_path[128];
    rw_engine_options options;
    double clock; /* the engine's, which only studio_wait moves */
} studio;

/* Makes the project's folder, for files that must be there before studio_start. */
void studio_prepare(studio *set);

/* Starts an engine with the plugins that make pictures alone, and a screen of WIDTH by HEIGHT. */
void studio_start(studio *set, const char *scene);

/* Only loads the scene, as an editor does. */
void studio_load(studio *set, const char *scene);

/* Prepares and starts. */
void studio_open(studio *set, const char *scene);

/* These files are in the project's folder `art`. */
void studio_write(const studio *set, const char *name, const void *bytes, size_t size);
void studio_write_text(const studio *set, const char *name, const char *text);

void studio_write_model(const studio *set, const char *name, const sample_model *model,
                        const char *members);

/* A letter for each texel, and `/` between rows: `r`, `g`, `b`, `y`, `w`, `k` for black, `h` for
 * half clear white, and `.` for wholly clear green. */
void studio_write_image(const studio *set, const char *name, const char *texels);

/* Runs frames of a sixtieth of a second. */
void studio_wait(studio *set, int frames);

/* A figure of `--stats`. */
int studio_counter(studio *set, const char *name);

/* Shoots, and gives the number that it took. */
int studio_draw_calls(studio *set);

/* Merges TOML properties, as in `{frame = 2}`, into a component of the named node. */
void studio_set(studio *set, const char *node, const char *component, const char *properties);
void studio_set_node(studio *set, rw_node node, const char *component, const char *properties);

/* The log is one error with these words. It is then forgotten. */
void studio_expect_error(studio *set, const char *words);

/* Checks that nothing is left allocated, and that the log is empty. */
void studio_close(studio *set);

picture studio_shoot(studio *set);

/* Starts, shoots and closes. */
picture studio_picture(studio *set, const char *scene);

/* Opens, shoots and closes. */
picture picture_of(const char *format, ...) RW_PRINTF(1, 2);

/* The 8-bit sRGB value of a linear one. */
int encoded(double linear);

/* What a plain surface mirrors of a light of intensity 1, by the exact formulas of the glTF
 * specification. Each vector is of unit length. */
double highlight(rw_vec3 normal, rw_vec3 to_eye, rw_vec3 to_light);

/* What is not black: the count of pixels, and their edges, with `right` and `bottom` just past. */
typedef struct outline {
    int area, left, top, right, bottom;
} outline;

outline outline_of(const picture *shot);

/* The number of pixels that differ by more than `tolerance` in some channel. */
int count_differences(const picture *first, const picture *second, int tolerance);

void check_pixel(int line, const picture *shot, int x, int y, const int wanted[3], int tolerance);
void check_outline(int line, const picture *shot, const int wanted[4], int tolerance);

#define expect_pixel(shot, x, y, r, g, b, tolerance)                                               \
    check_pixel(__LINE__, &(shot), x, y, (int[]){r, g, b}, tolerance)
#define expect_grey(shot, x, y, linear)                                                            \
    expect_pixel(shot, x, y, encoded(linear), encoded(linear), encoded(linear), 2)
#define expect_outline(shot, left, top, right, bottom, tolerance)                                  \
    check_outline(__LINE__, &(shot), (int[]){left, top, right, bottom}, tolerance)

#endif
