/* Files, faults and attributes. */
#include "modules/tilemap/tiled/reading.h"

#include "core/base/number.h"
#include "core/base/path.h"
#include "rowan/extend/assets.h"
#include "rowan/extend/engine.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void rw_reading_free(rw_reading *reading) {
    for (uint32_t i = 0; i < reading->files.count; i++)
        rw_source_free(&reading->files.items[i]->source);
    rw_array_free(reading->allocator, &reading->files);
    rw_array_free(reading->allocator, &reading->layers);
    rw_array_free(reading->allocator, &reading->shards);
    rw_map_free(reading->allocator, &reading->file_indices);
    rw_map_free(reading->allocator, &reading->warnings);
    rw_arena_free(&reading->scratch);
}

static rw_tiled_file *file_of(const rw_element *element) {
    return element->document->user;
}

static void note_reported(rw_reading *reading) {
    reading->status = RW_INVALID;
    reading->job->is_reported = true;
}

void rw_reading_fail(rw_reading *reading, const rw_element *at, const char *format, ...) {
    if (reading->status != RW_OK)
        return;
    va_list values;
    va_start(values, format);
    rw_report_list(rw_engine_diagnostics(reading->job->engine), RW_ERROR,
                   rw_source_locate(&file_of(at)->source, at->offset), format, values);
    va_end(values);
    note_reported(reading);
}

void rw_reading_warn(rw_reading *reading, const rw_element *at, const char *format, ...) {
    char text[512];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    if (reading->status == RW_OK && rw_map_is_first(&reading->scratch, &reading->warnings, text) &&
        rw_reading_check(reading, !reading->scratch.failed))
        rw_source_report(&file_of(at)->source, RW_WARNING, at->offset, "%s", text);
}

bool rw_reading_spend(rw_reading *reading, uint64_t bytes) {
    const uint64_t most = (uint64_t)2 << 30;
    reading->spent += bytes;
    if (reading->spent > most && reading->status == RW_OK)
        reading->status = rw_asset_fail(
            reading->job, "with its templates and tilesets filled in, it is too large");
    return reading->status == RW_OK;
}

void *rw_reading_allocate(rw_reading *reading, size_t count, size_t size) {
    if (!rw_reading_spend(reading, count * size))
        return NULL;
    void *block = rw_arena_zeroed(reading->job->arena, count * size + 1);
    rw_reading_check(reading, block != NULL);
    return block;
}

const char *rw_reading_keep(rw_reading *reading, const char *text) {
    size_t length = text ? strlen(text) : 0;
    char *kept = length > 0 ? rw_reading_allocate(reading, length + 1, 1) : NULL;
    return kept ? memcpy(kept, text, length + 1) : "";
}

/* A path that cannot be tidied is left as it is, to fail when it is read. */
const char *rw_reading_path_beside(rw_reading *reading, const rw_element *naming,
                                   const char *reference) {
    const char *file = file_of(naming)->path;
    int folder_length = *reference == '/' ? 0 : (int)(rw_path_name(file) - file);
    const char *path = rw_arena_format(&reading->scratch, "%.*s%s", folder_length, file, reference);
    char clean[RW_PATH_SIZE];
    if (path && rw_path_clean(path, clean) == RW_OK)
        path = rw_arena_string(&reading->scratch, clean);
    rw_reading_check(reading, path != NULL);
    return path ? path : "";
}

const char *rw_reading_path(rw_reading *reading, const rw_element *naming) {
    return rw_reading_path_beside(reading, naming, rw_element_reference(naming)->value);
}

static rw_tiled_file *add_file(rw_reading *reading, const char *path) {
    rw_tiled_file *file = rw_arena_alloc(&reading->scratch, sizeof *file);
    if (file)
        *file = (rw_tiled_file){.path = path, .source.allocator = reading->allocator};
    bool is_kept =
        file && rw_array_reserve(reading->allocator, &reading->files, reading->files.count + 1) &&
        rw_map_put(reading->allocator, &reading->file_indices, path, strlen(path),
                   reading->files.count);
    rw_reading_check(reading, is_kept);
    if (!is_kept)
        return NULL;
    return reading->files.items[reading->files.count++] = file;
}

static void load_file(rw_reading *reading, rw_tiled_file *file, const rw_element *naming,
                      const char *kind) {
    rw_asset_job part = {reading->job->assets, reading->job->engine, file->path,
                         .arena = &reading->scratch};
    rw_status status = rw_asset_read_text(&part, &file->source);
    if (status != RW_OK && naming && !part.is_reported)
        rw_source_report(&file_of(naming)->source, RW_ERROR, naming->offset,
                         "cannot load the %s '%s': %s", kind, file->path, part.problem);
    if (status != RW_OK && (naming || part.is_reported))
        note_reported(reading);
    else if (status != RW_OK)
        reading->status = rw_asset_fail(reading->job, "%s", part.problem);
    if (status != RW_OK)
        return;
    rw_tiled_document *document = &file->document;
    *document = (rw_tiled_document){&reading->scratch, file->source.text, file->source.length,
                                    .user = file};
    if (rw_tiled_document_parse(document)) {
        if (rw_element_is(document->root, kind))
            rw_warn_of_unknown(reading, document->root);
        return;
    }
    document->root = NULL;
    if (!rw_reading_check(reading, document->problem != NULL))
        return;
    rw_source_report(&file->source, RW_ERROR, document->problem_offset, "cannot read the %s: %s",
                     kind, document->problem);
    note_reported(reading);
}

static rw_tiled_file *file_at(rw_reading *reading, const char *path, const rw_element *naming,
                              const char *kind, bool *is_new) {
    const uint32_t *index = rw_map_find(&reading->file_indices, path);
    rw_tiled_file *file = index ? reading->files.items[*index] : add_file(reading, path);
    *is_new = file && !index;
    if (*is_new)
        load_file(reading, file, naming, kind);
    return file;
}

static const rw_image *image_named_by(rw_reading *reading, const rw_element *element) {
    rw_engine *engine = reading->job->engine;
    const char *path = rw_reading_path(reading, element);
    rw_assets_note_origin(rw_engine_assets(engine), path, &file_of(element)->source,
                          element->offset);
    return rw_image_get(rw_engine_assets(engine), path);
}

/* A map names templates, which name tilesets, and no chain of files is longer than that. */
static void open_named(rw_reading *reading, const rw_element *element, int files_left) {
    if (reading->status == RW_NO_MEMORY)
        return;
    bool is_naming = rw_element_reference(element) != NULL;
    bool is_tileset = rw_element_is(element, "tileset");
    if (is_naming && rw_element_is(element, "image")) {
        image_named_by(reading, element);
    } else if (is_naming && files_left > 0 && (is_tileset || rw_element_is(element, "object"))) {
        bool is_new;
        const rw_tiled_file *file = file_at(reading, rw_reading_path(reading, element), element,
                                            is_tileset ? "tileset" : "template", &is_new);
        if (is_new && file->document.root)
            open_named(reading, file->document.root, files_left - 1);
    }
    for (const rw_element *child = element->first; child; child = child->next)
        open_named(reading, child, files_left);
}

void rw_reading_open_all(rw_reading *reading, const rw_element *element) {
    open_named(reading, element, 2);
}

const rw_element *rw_reading_open(rw_reading *reading, const rw_element *naming, const char *kind) {
    const char *path = naming ? rw_reading_path(reading, naming) : reading->job->path;
    return rw_reading_open_path(reading, path, naming, kind);
}

const rw_element *rw_reading_open_path(rw_reading *reading, const char *path,
                                       const rw_element *naming, const char *kind) {
    const rw_tiled_file *file =
        reading->status == RW_OK ? file_at(reading, path, naming, kind, &(bool){false}) : NULL;
    if (!file || reading->status != RW_OK)
        return NULL;
    const rw_element *root = file->document.root;
    if (rw_element_is(root, kind))
        return root;
    rw_reading_fail(reading, naming ? naming : root, "'%s' is not a Tiled %s", path, kind);
    return NULL;
}

/* An attribute of a JSON object may stand many lines below its brace. */
static rw_element place_of(const rw_element *element, const rw_tiled_attribute *attribute) {
    rw_element place = *element;
    place.offset = attribute->start ? attribute->start : element->offset;
    return place;
}

static double read_within(rw_reading *reading, const rw_element *element, const char *name,
                          double otherwise, rw_vec2 range, bool is_whole) {
    const rw_tiled_attribute *attribute = rw_element_attribute(element, name);
    double number;
    if (!attribute && isnan(otherwise))
        rw_reading_fail(reading, element, "this %s has no '%s'", element->name, name);
    if (!attribute)
        return isnan(otherwise) ? range.x : otherwise;
    if (rw_parse_double(attribute->value, strlen(attribute->value), &number) && number >= range.x &&
        number <= range.y && (!is_whole || number == floor(number)))
        return number;
    rw_element place = place_of(element, attribute);
    rw_reading_fail(reading, &place, "'%s' must be a %snumber from %.0f to %.0f, not '%.40s'", name,
                    is_whole ? "whole " : "", range.x, range.y, attribute->value);
    return range.x;
}

double rw_read_number(rw_reading *reading, const rw_element *element, const char *name,
                      double otherwise, double low, double high) {
    return read_within(reading, element, name, otherwise, (rw_vec2){low, high}, false);
}

double rw_read_whole(rw_reading *reading, const rw_element *element, const char *name,
                     double otherwise, double low, double high) {
    return read_within(reading, element, name, otherwise, (rw_vec2){low, high}, true);
}

rw_vec2 rw_read_point(rw_reading *reading, const rw_element *element, const char *x,
                      const char *y) {
    double across = rw_read_number(reading, element, x, 0, -RW_FARTHEST_PIXEL, RW_FARTHEST_PIXEL);
    return (rw_vec2){across,
                     rw_read_number(reading, element, y, 0, -RW_FARTHEST_PIXEL, RW_FARTHEST_PIXEL)};
}

bool rw_read_is(const rw_element *element, const char *name, const char *value) {
    const char *given = rw_element_value(element, name);
    return given && strcmp(given, value) == 0;
}

bool rw_read_flag(const rw_element *element, const char *name, bool otherwise) {
    if (!rw_element_value(element, name))
        return otherwise;
    return rw_read_is(element, name, "1") || rw_read_is(element, name, "true");
}

/* Tiled puts the alpha first. */
rw_color rw_read_color(rw_reading *reading, const rw_element *element, const char *name) {
    const char *text = rw_element_value(element, name);
    const char *digits = text && *text ? text + (*text == '#') : "ffffff";
    size_t length = strspn(digits, "0123456789abcdefABCDEF");
    if (digits[length] || (length != 6 && length != 8))
        rw_reading_fail(reading, element, "'%s' must be #rrggbb or #aarrggbb, not '%.40s'", name,
                        text);
    unsigned long bits = strtoul(digits, NULL, 16) | (length == 6 ? 0xFF000000 : 0);
    return (rw_color){(float)(bits >> 16 & 255) / 255, (float)(bits >> 8 & 255) / 255,
                      (float)(bits & 255) / 255, (float)(bits >> 24 & 255) / 255};
}

static const rw_image *without_color(rw_reading *reading, const rw_image *image, rw_color color) {
    const uint8_t key[] = {(uint8_t)lroundf(color.r * 255), (uint8_t)lroundf(color.g * 255),
                           (uint8_t)lroundf(color.b * 255)};
    size_t count = (size_t)image->width * image->height;
    rw_image *keyed = rw_reading_allocate(reading, 1, sizeof *keyed);
    uint8_t *pixels = rw_reading_allocate(reading, count, 4);
    if (!keyed || !pixels)
        return image;
    for (size_t i = 0; i < count; i++) {
        if (memcmp(image->pixels + 4 * i, key, sizeof key) != 0)
            memcpy(pixels + 4 * i, image->pixels + 4 * i, 4);
    }
    *keyed = (rw_image){.pixels = pixels,
                        .width = image->width,
                        .height = image->height,
                        .has_shades = image->has_shades};
    rw_image_mark_changed(reading->job->assets, keyed);
    return keyed;
}

const rw_image *rw_read_image(rw_reading *reading, const rw_element *parent) {
    const rw_element *element = rw_element_child(parent, "image");
    if (rw_element_child(element, "data"))
        rw_reading_fail(reading, element, "an image must be a file of its own, and not embedded");
    if (!element || !rw_element_reference(element) || reading->status != RW_OK)
        return NULL;
    const rw_image *image = image_named_by(reading, element);
    if (!image || image->is_placeholder || !rw_element_value(element, "trans"))
        return image;
    return without_color(reading, image, rw_read_color(reading, element, "trans"));
}
