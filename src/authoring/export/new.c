#include "authoring/export/new.h"

#include "authoring/export/project_file.h"
#include "core/base/embedded.h"
#include "core/base/files.h"
#include "core/base/path.h"
#include "platform/files.h"
#include "rowan/extend/diagnostics.h"
#include "script/lua/plugin.h"

#include <rowan_switches.h>
#include <string.h>

extern const rw_embedded_file rw_template_files[];

typedef struct maker {
    const rw_engine_options *options;
    const rw_files *files;
    const char *folder;
    rw_diagnostics diagnostics;
    rw_arena arena;
    RW_ARRAY(const char *) made; /* files and folders, in order */
} maker;

/* A link that leads nowhere counts, since a write would replace it. */
static bool is_taken(const char *path) {
    return rw_entry_at(path) != RW_ENTRY_NONE;
}

static bool succeeded(maker *job, const char *path, rw_status status) {
    if (status != RW_OK)
        rw_report(&job->diagnostics, RW_ERROR, (rw_location){.file = path}, "cannot make it: %s",
                  status == RW_EXISTS ? "something else is in its place" : rw_status_text(status));
    return status == RW_OK;
}

static bool locate(maker *job, const char *name, char path[RW_PATH_SIZE]) {
    return succeeded(job, job->folder, rw_path_join(job->folder, name, path) ? RW_OK : RW_LIMIT);
}

static bool holds_no_project(maker *job) {
    static const char *const signs[] = {"project.toml", "project.ron", "scenes", "prefabs"};
    for (size_t i = 0; i < RW_COUNT(signs); i++) {
        char path[RW_PATH_SIZE];
        if (!locate(job, signs[i], path))
            return false;
        if (is_taken(path)) {
            rw_report(&job->diagnostics, RW_ERROR, (rw_location){.file = job->folder},
                      "the folder already holds a project: it has '%s'", signs[i]);
            return false;
        }
    }
    return true;
}

/* Makes a file, or with no bytes a folder, and notes it for taking back. */
static bool make(maker *job, const char *path, const char *bytes, size_t size) {
    if (is_taken(path))
        return succeeded(job, path, RW_EXISTS);
    const char *kept = rw_arena_string(&job->arena, path);
    if (!kept || !rw_array_push(job->arena.allocator, &job->made, kept))
        return succeeded(job, path, RW_NO_MEMORY);
    return succeeded(job, path,
                     bytes ? job->files->write(job->files->user, path, bytes, size)
                           : job->files->make_folder(job->files->user, path));
}

/* The game runs without a file that is `optional`, so the user's own may stay in its place. */
static bool add_file(maker *job, const char *name, const char *bytes, size_t size, bool optional) {
    char path[RW_PATH_SIZE];
    if (!locate(job, name, path))
        return false;
    if (optional && is_taken(path)) {
        rw_report(&job->diagnostics, RW_WARNING, (rw_location){.file = path},
                  "this file is kept, and the template's is left out");
        return job->diagnostics.errors == 0;
    }
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (!rw_file_is(job->files, path, RW_FILE_FOLDER) && !make(job, path, NULL, 0))
            return false;
        *slash = '/';
    }
    return make(job, path, bytes, size);
}

static bool template_has(const char *template_name, const char *name) {
    for (const rw_embedded_file *file = rw_template_files; file->name; file++) {
        const char *path = rw_path_within(template_name, file->name);
        if (path && strcmp(path, name) == 0)
            return true;
    }
    return false;
}

bool rw_template_exists(const char *name) {
    return template_has(name, "project.toml");
}

/* A template may have its own version of a common file. */
static bool add_files(maker *job, const char *template_name) {
    bool fine = true;
    for (const rw_embedded_file *file = rw_template_files; fine && file->name; file++) {
        const char *name = rw_path_within(template_name, file->name);
        fine = !name || add_file(job, name, file->text, file->size, template_has("common", name));
    }
    for (const rw_embedded_file *file = rw_template_files; fine && file->name; file++) {
        const char *name = rw_path_within("common", file->name);
        fine = !name || template_has(template_name, name) ||
               add_file(job, name, file->text, file->size, true);
    }
    return fine;
}

static bool give_title(maker *job) {
    char real[RW_PATH_SIZE];
    char file[RW_PATH_SIZE];
    return locate(job, "project.toml", file) &&
           succeeded(job, job->folder, job->files->resolve(job->files->user, job->folder, real)) &&
           succeeded(job, file,
                     rw_project_file_set(&job->options->world, file, "title", rw_path_name(real)));
}

static bool add_stubs(maker *job) {
    rw_engine *engine;
    if (rw_engine_create(job->folder, job->options, &engine) != RW_OK)
        return false;
    rw_buffer stubs = {.allocator = job->arena.allocator};
#if ROWAN_WITH_LUA
    rw_lua_write_stubs(engine, &stubs);
#endif
    rw_engine_destroy(engine);
    bool fine = succeeded(job, job->folder, stubs.failed ? RW_NO_MEMORY : RW_OK) &&
                (!stubs.length || add_file(job, "rowan.d.lua", stubs.bytes, stubs.length, true));
    rw_buffer_free(&stubs);
    return fine;
}

bool rw_new_project(const char *folder, const char *template_name,
                    const rw_engine_options *options) {
    maker job = {options,
                 &options->world.files,
                 folder,
                 {options->world.reporter, .strict = options->world.strict},
                 .arena.allocator = &options->world.allocator};
    bool fine = holds_no_project(&job) && add_files(&job, template_name) && give_title(&job) &&
                add_stubs(&job);
    for (uint32_t i = job.made.count; !fine && i-- > 0;)
        job.files->remove(job.files->user, job.made.items[i]);
    rw_array_free(job.arena.allocator, &job.made);
    rw_arena_free(&job.arena);
    return fine;
}
