/* Generated models and height maps, and a project to try them in. */
#ifndef TESTS_GEOMETRY_SAMPLES_H
#define TESTS_GEOMETRY_SAMPLES_H

#include "lua/stage.h"

#include <criterion/criterion.h>
#include <png.h>

typedef struct sample_bytes {
    unsigned char items[8192];
    size_t count;
} sample_bytes;

void sample_write(const char *path, const void *bytes, size_t size);

/* Writes text with a line break for each `;`, and `"` for each `'`. */
void sample_write_text(const char *path, const char *text);

/* Packed rows, as PNG holds them. A palette's entry N is the grey 255 - N. */
typedef struct sample_image {
    uint32_t width, height;
    int depth, color_type;
    bool is_interlaced;
    const unsigned char *rows;
} sample_image;

/* The file claims a gamma, which a reader of heights must ignore. */
sample_bytes sample_png(sample_image image);
void sample_write_grey(const char *path, uint32_t width, uint32_t height,
                       const unsigned char *rows);

/* A GLB file of this JSON, with `"` for each `'`, and this binary chunk. */
sample_bytes sample_glb(const char *json, const void *data, size_t size);

/* Accessors of floats, numbered in the order they are added. Start one zeroed. */
typedef struct sample_model {
    float numbers[512];
    size_t count;
    char accessors[4096];
} sample_model;

void sample_add_floats(sample_model *model, const char *type, const float *numbers, size_t count);

/* `type` is SCALAR, VEC2, VEC3, VEC4 or MAT4. */
#define sample_add(model, type, ...)                                                               \
    sample_add_floats(model, #type, (const float[]){__VA_ARGS__},                                  \
                      sizeof((const float[]){__VA_ARGS__}) / sizeof(float))

/* A GLB file of those, and of these other members of its JSON. */
sample_bytes sample_model_file(const sample_model *model, const char *members);

/* A roof with its ridge along Z: from -2 to 2 along X and Z, and from y = 1 at the eaves to 3. */
void sample_write_roof(const char *path);

/* What has been printed and reported is one line with these words. It is then forgotten. */
void expect_one_line(stage *game, const char *words);

/* Runs a scene with a gameplay test, which has `near(got, wanted, slack)`, and expects silence. */
void expect_test_passes(stage *game, const char *scene, const char *test);

#endif
