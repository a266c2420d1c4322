/* Finds the file of a project that a path or a bare name means. */
#include "core/base/files.h"
#include "core/base/hash.h"
#include "core/base/path.h"
#include "core/scene/folders.h"
#include "core/scene/library.h"
#include "platform/paths.h"

#include <stdio.h>

rw_status rw_library_locate(const rw_library *library, const char *path, char full[RW_PATH_SIZE]) {
    const rw_files *files = &library->world->files;
    char clean[RW_PATH_SIZE];
    rw_status status = rw_path_clean(path, clean);
    if (status != RW_OK)
        return status;
    if (!rw_path_join(library->root, clean, full))
        return RW_LIMIT;
    char real[RW_PATH_SIZE];
    status = files->resolve(files->user, full, real);
    if (status != RW_OK)
        return status;
    const char *within = rw_path_within(library->real_root, real);
    if (!within)
        return RW_DENIED;
    /* A game that is made on Windows must find the same files on its Linux server. */
    return rw_is_other_spelling(within, clean) ? RW_NOT_FOUND : RW_OK;
}

bool rw_library_is_free(const rw_library *library, const char *path) {
    const rw_files *files = &library->world->files;
    char above[RW_PATH_SIZE];
    char full[RW_PATH_SIZE];
    rw_file_info info;
    snprintf(above, sizeof above, "%s", path);
    do {
        if (rw_library_locate(library, above, full) != RW_NOT_FOUND)
            return strcmp(above, path) != 0;
    } while (files->stat(files->user, full, &info) != RW_OK && rw_path_to_parent(above));
    return files->stat(files->user, full, &info) != RW_OK;
}

uint64_t rw_library_file_identity(const rw_library *library, const char *path) {
    const rw_files *files = &library->world->files;
    char full[RW_PATH_SIZE];
    char real[RW_PATH_SIZE];
    if (!rw_path_join(library->root, path, full) ||
        files->resolve(files->user, full, real) != RW_OK)
        return 0;
    return rw_hash_bytes(0, real, strlen(real)) | 1;
}

uint64_t rw_library_file_version(const rw_library *library, const char *path) {
    return rw_file_version(&library->world->files, library->root, path);
}

const char *rw_library_failure_text(rw_status status) {
    if (status == RW_DENIED)
        return "it lies outside the project, or may not be read";
    return rw_file_failure_text(status);
}

static bool is_file(const rw_library *library, const char *path, rw_status *status) {
    char full[RW_PATH_SIZE];
    *status = rw_library_locate(library, path, full);
    return *status == RW_OK && rw_file_is(&library->world->files, full, RW_FILE_REGULAR);
}

/* Spares a listing of the folder for each of its files that is named as it is spelled. */
static bool find_as_spelled(const rw_library *library, const char *wanted,
                            char path[RW_PATH_SIZE]) {
    static const char *const extensions[] = {".toml", ".prefab.ron", ".ron"};
    for (size_t i = 0; i < RW_COUNT(extensions); i++) {
        char file[RW_PATH_SIZE];
        rw_status status;
        if (snprintf(file, sizeof file, "%s%s", wanted, extensions[i]) < RW_PATH_SIZE &&
            is_file(library, file, &status)) {
            memcpy(path, file, strlen(file) + 1);
            return true;
        }
    }
    return false;
}

/* Looks in the folder of `wanted` for its last part. */
static rw_status search(rw_library *library, const char *wanted, char path[RW_PATH_SIZE]) {
    char folder[RW_PATH_SIZE];
    char full[RW_PATH_SIZE];
    snprintf(folder, sizeof folder, "%s", wanted);
    if (!rw_path_to_parent(folder) || rw_library_locate(library, folder, full) != RW_OK)
        return RW_NOT_FOUND;
    if (find_as_spelled(library, wanted, path))
        return RW_OK;
    rw_folders own = {.arena.allocator = library->texts.allocator};
    char found[RW_PATH_SIZE];
    rw_status status = rw_folders_search(library->folders ? library->folders : &own,
                                         &library->world->files, full, rw_path_name(wanted), found);
    rw_folders_free(&own);
    if (status == RW_OK && rw_path_join(folder, found, path))
        return is_file(library, path, &status) || status != RW_OK ? status : RW_INVALID;
    if (status == RW_NOT_FOUND && *found)
        memcpy(path, found, strlen(found) + 1);
    return status == RW_OK ? RW_NOT_FOUND : status;
}

rw_status rw_library_resolve(rw_library *library, const char *folder, const char *name,
                             char path[RW_PATH_SIZE]) {
    char clean[RW_PATH_SIZE];
    path[0] = '\0';
    rw_status status = rw_path_clean(name, clean);
    if (status != RW_OK)
        return status;
    bool has_extension = rw_path_is_toml_or_ron(clean);
    if ((has_extension || strchr(clean, '/')) && is_file(library, clean, &status)) {
        snprintf(path, RW_PATH_SIZE, "%s", clean);
        return RW_OK;
    }
    if (status == RW_DENIED)
        return status;
    status = search(library, clean, path);
    char within[RW_PATH_SIZE];
    if (status == RW_NOT_FOUND && rw_path_join(folder, clean, within))
        status = search(library, within, path);
    return status;
}
