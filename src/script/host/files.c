/* Script files: where they are, and what has been read of them. */
#include "core/base/path.h"
#include "core/scene/library.h"
#include "engine/profile/profile.h"
#include "script/host/host.h"

static void *report_memory(const rw_script_host *host, const char *path) {
    rw_report(rw_engine_diagnostics(host->engine), RW_ERROR, (rw_location){0},
              "out of memory for the script '%s'", path);
    return NULL;
}

static rw_script_file *add_file(rw_script_host *host, const char *path, bool is_anywhere) {
    char shown[RW_PATH_SIZE];
    bool is_joined =
        !is_anywhere && rw_path_join(rw_engine_project(host->engine)->root, path, shown);
    rw_script_file made = {.path = rw_arena_string(&host->arena, path),
                           .shown = rw_arena_string(&host->arena, is_joined ? shown : path),
                           .id = host->files.count,
                           .is_anywhere = is_anywhere};
    rw_script_file *file = rw_arena_copy(&host->arena, &made, sizeof made);
    if (!file || !made.path || !made.shown || !rw_array_push(host->allocator, &host->files, file))
        return report_memory(host, path);
    file->groups[false] = (rw_script_group){.file = file};
    file->groups[true] = (rw_script_group){.file = file, .is_on_root = true};
    return file;
}

rw_script_file *rw_host_file(rw_script_host *host, const char *path) {
    const uint32_t *id = rw_map_get(&host->file_ids, path, strlen(path));
    if (id)
        return host->files.items[*id];
    rw_script_file *file = add_file(host, path, false);
    if (file && !rw_map_put(host->allocator, &host->file_ids, file->path, strlen(path), file->id))
        return report_memory(host, path);
    return file;
}

rw_script_file *rw_host_test_file(rw_script_host *host, const char *path) {
    bool is_in_project =
        rw_host_version(host, &(rw_script_file){.path = path, .is_anywhere = true}, path) == 0 &&
        rw_host_version(host, NULL, path) != 0;
    rw_script_file *file = add_file(host, path, !is_in_project);
    if (file)
        file->is_test = true;
    host->language.is_idle = false;
    return file;
}

static rw_status locate(const rw_script_host *host, const rw_script_file *file, const char *path,
                        char full[RW_PATH_SIZE]) {
    if (file && file->is_anywhere && strcmp(path, file->path) == 0)
        return rw_path_join("", path, full) ? RW_OK : RW_LIMIT;
    return rw_library_locate(rw_engine_library(host->engine), path, full);
}

uint64_t rw_host_version(const rw_script_host *host, const rw_script_file *file, const char *path) {
    const rw_files *files = rw_engine_files(host->engine);
    char full[RW_PATH_SIZE];
    rw_file_info info;
    if (locate(host, file, path, full) != RW_OK || files->stat(files->user, full, &info) != RW_OK ||
        info.kind != RW_FILE_REGULAR)
        return 0;
    return info.version ? info.version : 1;
}

/* The path is interned for good, so that a reload adds none. */
static bool watch(rw_script_host *host, rw_script_file *file, const char *path) {
    uint64_t version = rw_host_version(host, file, path);
    rw_script_input input = {rw_intern_text(&host->world->ecs.strings, path), version, version};
    return input.path && rw_array_push(host->allocator, &file->inputs, input);
}

rw_status rw_host_read(rw_script_host *host, rw_script_file *file, const char *path,
                       rw_source *source) {
    char full[RW_PATH_SIZE];
    if (strcmp(path, file->path) == 0)
        file->inputs.count = 0;
    rw_status status = watch(host, file, path) ? locate(host, file, path, full) : RW_NO_MEMORY;
    return status == RW_OK ? rw_source_read(source, rw_engine_files(host->engine), full) : status;
}

void rw_host_add_user(rw_script_host *host, rw_script_file *file, rw_script_file *user) {
    if ((file->inputs.count == 0 && !watch(host, file, file->path)) ||
        !rw_array_push(host->allocator, &file->users, user))
        report_memory(host, file->path);
}

void rw_host_charge(rw_script_host *host, rw_script_file *file) {
    if (!file->account)
        file->account = rw_profile_script(host->engine, file->path);
    if (file->account)
        rw_profile_switch(host->engine, file->account);
}
