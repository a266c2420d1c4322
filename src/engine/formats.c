#include "rowan/extend/formats.h"

#include "core/base/path.h"
#include "core/base/spelling.h"
#include "engine/state.h"
#include "rowan/extend/images.h"

#include <stdio.h>

rw_status rw_engine_add_format(rw_engine *engine, const rw_format *format) {
    bool kept = rw_array_push(rw_engine_allocator(engine), &engine->formats, format);
    return kept ? RW_OK : RW_NO_MEMORY;
}

const rw_format *rw_format_of_property(const rw_engine *engine, const char *component,
                                       const char *property) {
    size_t length = strlen(component);
    for (uint32_t i = 0; i < engine->formats.count; i++) {
        const rw_format *format = engine->formats.items[i];
        for (const char *const *name = format->properties; name && *name; name++) {
            if (strncmp(*name, component, length) == 0 && (*name)[length] == '.' &&
                strcmp(*name + length + 1, property) == 0)
                return format;
        }
    }
    return NULL;
}

/* The longest extension wins, so that `.vfx.ron` is not taken for `.ron`. */
const rw_format *rw_format_of_file(const rw_engine *engine, const char *path) {
    const rw_format *best = NULL;
    size_t longest = 0;
    size_t length = strlen(path);
    for (uint32_t i = 0; i < engine->formats.count; i++) {
        const rw_format *format = engine->formats.items[i];
        for (const char *const *end = format->extensions; end && *end; end++) {
            size_t size = strlen(*end);
            if (size > longest && size <= length && rw_same_letters(path + length - size, *end)) {
                best = format;
                longest = size;
            }
        }
    }
    return best;
}

static const char *keep(rw_relinking *job, const char *text) {
    job->failed |= !text;
    return text;
}

/* Where a tidy path will be, or NULL if it stays. */
static const char *follow(rw_relinking *job, const char *path) {
    size_t length = strlen(job->from);
    if (strncmp(path, job->from, length) != 0 || !strchr("/#", path[length]))
        return NULL;
    return keep(job, rw_arena_format(job->arena, "%s%s", job->to, path + length));
}

const char *rw_relink_from_root(rw_relinking *job, const char *reference) {
    char clean[RW_PATH_SIZE];
    return rw_path_clean(reference, clean) == RW_OK ? follow(job, clean) : NULL;
}

static bool resolve_beside(const char *file, const char *reference, char target[RW_PATH_SIZE]) {
    char joined[RW_PATH_SIZE];
    int folder_length = (int)(rw_path_name(file) - file);
    return reference[0] != '/' &&
           snprintf(joined, sizeof joined, "%.*s%s", folder_length, file, reference) <
               RW_PATH_SIZE &&
           rw_path_clean(joined, target) == RW_OK;
}

static const char *path_between(rw_relinking *job, const char *file, const char *target) {
    size_t shared = 0;
    for (size_t i = 0; file[i] && file[i] == target[i]; i++) {
        if (file[i] == '/')
            shared = i + 1;
    }
    const char *path = target + shared;
    for (const char *at = file + shared; path && (at = strchr(at, '/')); at++)
        path = rw_arena_format(job->arena, "../%s", path);
    return keep(job, path ? rw_arena_string(job->arena, *path ? path : ".") : NULL);
}

const char *rw_relink_relative(rw_relinking *job, const char *reference) {
    char target[RW_PATH_SIZE];
    char unmended[RW_PATH_SIZE];
    if (!resolve_beside(job->path, reference, target))
        return NULL;
    const char *new_file = follow(job, job->path);
    const char *new_target = follow(job, target);
    new_file = new_file ? new_file : job->path;
    new_target = new_target ? new_target : target;
    if (resolve_beside(new_file, reference, unmended) && strcmp(unmended, new_target) == 0)
        return NULL;
    return path_between(job, new_file, new_target);
}

void rw_image_check(rw_engine *engine, const char *path) {
    rw_image_get(engine->assets, path);
}
