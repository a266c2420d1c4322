#include "authoring/check/file_names.h"

#include "core/base/map.h"
#include "core/base/path.h"
#include "core/base/spelling.h"
#include "core/base/utf8.h"

#include <stdio.h>
#include <string.h>

/* cmake/libraries/musl/wctype.h gives it this name. The C library's goes by the user's locale. */
unsigned rw_musl_towupper(unsigned code);

bool rw_is_windows_device(const char *name, size_t length) {
    static const char *const devices[] = {"con", "prn", "aux", "nul", "conin$", "conout$", NULL};
    size_t stem = strcspn(name, ".") < length ? strcspn(name, ".") : length;
    while (stem > 0 && name[stem - 1] == ' ')
        stem--;
    char word[16];
    snprintf(word, sizeof word, "%.*s", (int)stem, name);
    bool is_numbered = (stem == 4 && word[3] >= '1' && word[3] <= '9') ||
                       (stem == 5 && word[3] == '\xC2' && strstr("¹²³", word + 3));
    word[3] = (char)(is_numbered ? '\0' : word[3]);
    if (is_numbered)
        return rw_same_letters(word, "com") || rw_same_letters(word, "lpt");
    return rw_is_among(word, devices, rw_same_letters);
}

static const char *fault_of(const char *name, size_t length) {
    for (size_t i = 0; i < length; i++) {
        if ((unsigned char)name[i] < ' ' || strchr(RW_WINDOWS_FORBIDS, name[i]))
            return "it has one of < > : \" \\ | ? * or a control character";
    }
    if (rw_utf8_valid_length(name, length) < length)
        return "it is not UTF-8";
    if (name[length - 1] == '.' || name[length - 1] == ' ')
        return "it ends with a dot or a space";
    return rw_is_windows_device(name, length) ? "that is a device's name" : NULL;
}

const char *rw_why_no_name_here(const char *path) {
    const char *fault = NULL;
#ifdef _WIN32
    for (size_t length; *path && !fault; path += length + (path[length] == '/')) {
        length = strcspn(path, "/");
        fault = fault_of(path, length);
    }
#else
    (void)path;
#endif
    return fault;
}

static const char *in_capitals(rw_arena *arena, const char *path, size_t length) {
    char capitals[2 * RW_PATH_SIZE];
    char *out = capitals;
    for (const char *at = path; at < path + length;) {
        uint32_t code = 0;
        size_t size = rw_utf8_decode(at, path + length, &code);
        if (size == 0)
            *out++ = *at++;
        else
            out = rw_utf8_encode(out, rw_musl_towupper(code));
        at += size;
    }
    return rw_arena_text(arena, capitals, (size_t)(out - capitals));
}

typedef struct name_checker {
    rw_diagnostics *diagnostics;
    rw_severity severity;
    rw_arena *arena;
    const char *root;
    rw_listing paths;
    rw_map seen;  /* each path, and each folder above one */
    rw_map first; /* by such a path in capitals, the first of `paths` that starts with it */
} name_checker;

/* The part of a path from `start` to `end`. False after a report. */
static bool check_part(name_checker *job, uint32_t index, size_t start, size_t end) {
    const char *path = job->paths.names[index];
    const uint32_t *was_fine = rw_map_get(&job->seen, path, end);
    if (was_fine)
        return *was_fine;
    char file[RW_PATH_SIZE];
    const char *own = rw_arena_text(job->arena, path, end);
    const char *capitals = in_capitals(job->arena, path, end);
    if (job->arena->failed || !rw_path_join(job->root, own, file))
        return false;
    const char *fault = fault_of(path + start, end - start);
    const uint32_t *twin = rw_map_get(&job->first, capitals, strlen(capitals));
    const char *twin_name = twin ? job->paths.names[*twin] + start : NULL;
    if (fault)
        rw_report(job->diagnostics, job->severity, (rw_location){.file = file},
                  "Windows cannot hold this name: %s", fault);
    else if (twin)
        rw_report(job->diagnostics, job->severity, (rw_location){.file = file},
                  "Windows cannot hold this beside '%.*s', which differs only in case",
                  (int)strcspn(twin_name, "/"), twin_name);
    const rw_allocator *allocator = job->arena->allocator;
    job->arena->failed |=
        !rw_map_put(allocator, &job->seen, path, end, !fault && !twin) ||
        (!twin && !rw_map_put(allocator, &job->first, capitals, strlen(capitals), index));
    return !fault && !twin;
}

void rw_check_file_names(rw_diagnostics *diagnostics, rw_severity severity, rw_arena *arena,
                         const char *root, rw_listing paths) {
    name_checker job = {diagnostics, severity, arena, root, .paths = paths};
    for (uint32_t i = 0; i < paths.count; i++) {
        const char *path = paths.names[i];
        for (size_t start = 0, end = 0; path[end] && end < RW_PATH_SIZE; start = end + 1) {
            end = start + strcspn(path + start, "/");
            if (end >= RW_PATH_SIZE || !check_part(&job, i, start, end))
                break;
        }
    }
    rw_map_free(arena->allocator, &job.seen);
    rw_map_free(arena->allocator, &job.first);
}
