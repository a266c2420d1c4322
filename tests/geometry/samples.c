#include "geometry/samples.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void append(sample_bytes *file, const void *bytes, size_t size) {
    cr_assert_leq(size, sizeof file->items - file->count);
    memcpy(file->items + file->count, bytes, size);
    file->count += size;
}

static void replace_all(char *text, char from, char to) {
    for (char *at = strchr(text, from); at; at = strchr(at, from))
        *at = to;
}

void sample_write(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    cr_assert(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0, "%s", path);
}

void sample_write_text(const char *path, const char *text) {
    char *copy = strdup(text);
    cr_assert_not_null(copy);
    replace_all(copy, ';', '\n');
    replace_all(copy, '\'', '"');
    sample_write(path, copy, strlen(copy));
    free(copy);
}

static void take_png_bytes(png_structp png, png_bytep bytes, size_t size) {
    append(png_get_io_ptr(png), bytes, size);
}

static void set_falling_palette(png_structp png, png_infop info) {
    png_color palette[256];
    for (size_t i = 0; i < RW_COUNT(palette); i++)
        palette[i].red = palette[i].green = palette[i].blue = (png_byte)(255 - i);
    png_set_PLTE(png, info, palette, RW_COUNT(palette));
}

sample_bytes sample_png(sample_image image) {
    sample_bytes file = {.count = 0};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    cr_assert_not_null(info);
    png_set_write_fn(png, &file, take_png_bytes, NULL);
    png_set_IHDR(png, info, image.width, image.height, image.depth, image.color_type,
                 image.is_interlaced, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_gAMA(png, info, 1 / 2.2);
    if (image.color_type == PNG_COLOR_TYPE_PALETTE)
        set_falling_palette(png, info);
    png_write_info(png, info);
    for (int passes = png_set_interlace_handling(png); passes > 0; passes--) {
        for (size_t row = 0; row < image.height; row++)
            png_write_row(png, image.rows + row * png_get_rowbytes(png, info));
    }
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    return file;
}

void sample_write_grey(const char *path, uint32_t width, uint32_t height,
                       const unsigned char *rows) {
    sample_bytes file =
        sample_png((sample_image){width, height, 8, PNG_COLOR_TYPE_GRAY, false, rows});
    sample_write(path, file.items, file.count);
}

static void append_word(sample_bytes *file, size_t word) {
    append(file, &(uint32_t){(uint32_t)word}, sizeof(uint32_t));
}

sample_bytes sample_glb(const char *json, const void *data, size_t size) {
    char text[4096];
    size_t length = (size_t)snprintf(text, sizeof text, "%s   ", json) / 4 * 4;
    cr_assert(length < sizeof text && size % 4 == 0);
    replace_all(text, '\'', '"');
    sample_bytes file = {.count = 0};
    append(&file, "glTF", 4);
    append_word(&file, 2);
    append_word(&file, 28 + length + size);
    append_word(&file, length);
    append(&file, "JSON", 4);
    append(&file, text, length);
    append_word(&file, size);
    append(&file, "BIN", 4);
    append(&file, data, size);
    return file;
}

void sample_add_floats(sample_model *model, const char *type, const float *numbers, size_t count) {
    size_t width = *type == 'S' ? 1 : *type == 'M' ? 16 : (size_t)(type[3] - '0');
    size_t length = strlen(model->accessors);
    cr_assert(count % width == 0 && model->count + count <= RW_COUNT(model->numbers));
    snprintf(
        model->accessors + length, sizeof model->accessors - length,
        "%s{'bufferView': 0, 'byteOffset': %zu, 'componentType': 5126, 'type': '%s', 'count': %zu}",
        length ? ", " : "", model->count * sizeof(float), type, count / width);
    memcpy(model->numbers + model->count, numbers, count * sizeof(float));
    model->count += count;
}

sample_bytes sample_model_file(const sample_model *model, const char *members) {
    char json[8192];
    size_t size = model->count * sizeof(float);
    snprintf(json, sizeof json,
             "{'asset': {'version': '2.0'}, 'buffers': [{'byteLength': %zu}], 'bufferViews': "
             "[{'buffer': 0, 'byteLength': %zu}], 'accessors': [%s], %s}",
             size, size, model->accessors, members);
    return sample_glb(json, model->numbers, size);
}

void sample_write_roof(const char *path) {
    static const float strip[] = {-2, 1, -2, -2, 1, 2, 0, 3, -2, 0, 3, 2, 2, 1, -2, 2, 1, 2};
    sample_bytes file = sample_glb(
        "{'asset': {'version': '2.0'}, 'buffers': [{'byteLength': 72}],"
        "'bufferViews': [{'buffer': 0, 'byteLength': 72}],"
        "'accessors': [{'bufferView': 0, 'componentType': 5126, 'type': 'VEC3', 'count': 6}],"
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'mode': 5}]}],"
        "'nodes': [{'name': 'Roof', 'mesh': 0}]}",
        strip, sizeof strip);
    sample_write(path, file.items, file.count);
}

void expect_one_line(stage *game, const char *words) {
    const char *text = rw_buffer_text(&game->output);
    const char *end = strchr(text, '\n');
    cr_expect(end && !end[1] && strstr(text, words), "expected '%s' once, got: %s", words, text);
    rw_buffer_clear(&game->output);
}

void expect_test_passes(stage *game, const char *scene, const char *test) {
    static const char near[] =
        "local function near(got, wanted, slack) local gap = vec3(got - wanted):length() "
        "if not (gap <= (slack or 1e-4)) then "
        "error(tostring(got) .. ' is not ' .. tostring(wanted), 2) end end ";
    char *text = NULL;
    cr_assert_geq(asprintf(&text, "%s%s", near, test), 0);
    sample_write_text("test.lua", text);
    free(text);
    sample_write_text("scenes/main.toml", scene);
    int status = stage_run(game, "run --headless --strict --test test.lua --frames 9000");
    cr_expect(status == 0 && game->output.length == 0, "%s", rw_buffer_text(&game->output));
}
