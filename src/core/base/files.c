#include "core/base/files.h"

#include "core/base/path.h"
#include "platform/paths.h"
#include "platform/process.h"
#include "rowan/extend/sort.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

rw_status rw_file_read(const rw_files *files, const rw_allocator *allocator, const char *path,
                       char **bytes, size_t *size) {
    rw_file_info info;
    rw_status status = files->stat(files->user, path, &info);
    if (status != RW_OK)
        return status;
    if (info.kind != RW_FILE_REGULAR)
        return RW_INVALID;
    if (info.size > RW_MAX_FILE_SIZE)
        return RW_LIMIT;
    size_t length = (size_t)info.size;
    char *block = rw_alloc(allocator, length + RW_FILE_PADDING);
    if (!block)
        return RW_NO_MEMORY;
    status = files->read(files->user, path, block, &length);
    if (status != RW_OK) {
        rw_free(allocator, block);
        return status;
    }
    memset(block + length, 0, RW_FILE_PADDING);
    *bytes = block;
    *size = length;
    return RW_OK;
}

const char *rw_file_failure_text(rw_status status) {
    switch (status) {
    case RW_NOT_FOUND:
        return "no such file";
    case RW_INVALID:
        return "it is not a regular file";
    case RW_IO:
        return "it is not a regular file, or its disk has failed";
    case RW_LIMIT:
        return "it is past the limit of 1 GiB, or its path is too long";
    default:
        return rw_status_text(status);
    }
}

bool rw_file_is(const rw_files *files, const char *path, rw_file_kind kind) {
    rw_file_info info;
    return files->stat(files->user, path, &info) == RW_OK && info.kind == kind;
}

uint64_t rw_file_version(const rw_files *files, const char *root, const char *path) {
    char full[RW_PATH_SIZE];
    rw_file_info info;
    bool exists = rw_path_join(root, path, full) && files->stat(files->user, full, &info) == RW_OK;
    return exists ? info.version | 1 : 0;
}

rw_status rw_file_make_folders(const rw_files *files, char *path) {
    for (char *at = path + rw_path_root_length(path); *at; at++) {
        char separator = *at;
        if (!rw_is_path_separator(separator))
            continue;
        *at = '\0';
        rw_status status = RW_OK;
        if (!rw_file_is(files, path, RW_FILE_FOLDER))
            status = files->make_folder(files->user, path);
        *at = separator;
        if (status != RW_OK && status != RW_EXISTS)
            return status;
    }
    return RW_OK;
}

bool rw_file_absolute(const rw_files *files, const char *given, char absolute[RW_PATH_SIZE]) {
    char path[RW_PATH_SIZE];
    char folder[RW_PATH_SIZE];
    char real[RW_PATH_SIZE];
    if (snprintf(path, sizeof path, "%s%s", rw_path_is_absolute(given) ? "" : "./", given) >=
        RW_PATH_SIZE)
        return false;
    for (char *slash = path; (slash = strchr(slash, '\\'));)
        *slash = '/';
    for (size_t end = strlen(path); end > rw_path_root_length(path) && path[end - 1] == '/';)
        path[--end] = '\0';
    memcpy(folder, path, sizeof path);
    while (rw_path_to_parent(folder) && files->resolve(files->user, folder, real) != RW_OK)
        continue;
    char joined[RW_PATH_SIZE];
    const char *rest = path + strlen(folder);
    if (files->resolve(files->user, folder, real) != RW_OK ||
        !rw_path_join(real, rest + strspn(rest, "/"), joined))
        return false;
    int root = (int)rw_path_root_length(joined);
    return rw_path_clean(joined + root, real) == RW_OK &&
           snprintf(absolute, RW_PATH_SIZE, "%.*s%s", root, joined, real) < RW_PATH_SIZE;
}

rw_status rw_file_replace(const rw_files *files, const char *path, const void *bytes, size_t size) {
    if (*path == '\0' || rw_file_is(files, path, RW_FILE_FOLDER))
        return RW_INVALID;
    /* A rename would put a regular file in the place of /dev/null. */
    if (rw_file_is(files, path, RW_FILE_OTHER))
        return files->write(files->user, path, bytes, size);

    char target[RW_PATH_SIZE];
    if (files->resolve(files->user, path, target) != RW_OK && !rw_path_join("", path, target))
        return RW_LIMIT;
    char draft[RW_PATH_SIZE];
    if (snprintf(draft, sizeof draft, "%s.%ld.tmp", target, rw_process_own_id()) >= RW_PATH_SIZE)
        return RW_LIMIT;
    rw_status status = rw_file_make_folders(files, target);
    if (status != RW_OK)
        return status;
    status = files->write(files->user, draft, bytes, size);
    if (status == RW_OK)
        status = files->rename(files->user, draft, target);
    if (status != RW_OK)
        files->remove(files->user, draft);
    return status;
}

typedef struct name_collector {
    rw_arena *arena;
    RW_ARRAY(const char *) names;
} name_collector;

static rw_status collect_name(void *context, const char *name) {
    name_collector *collector = context;
    if (name[0] == '.')
        return RW_OK;
    const char *copy = rw_arena_string(collector->arena, name);
    if (!copy || !rw_array_push(collector->arena->allocator, &collector->names, copy))
        return RW_NO_MEMORY;
    return RW_OK;
}

rw_status rw_folder_list(const rw_files *files, rw_arena *arena, const char *folder,
                         rw_listing *listing) {
    name_collector collector = {.arena = arena};
    *listing = (rw_listing){0};
    rw_status status = files->list(files->user, folder, collect_name, &collector);
    uint32_t count = collector.names.count;
    if (status == RW_OK && count > 0) {
        rw_sort(collector.names.items, count, sizeof(const char *), rw_compare_texts);
        listing->names = rw_arena_copy(arena, collector.names.items, count * sizeof(const char *));
        listing->count = listing->names ? count : 0;
        status = listing->names ? RW_OK : RW_NO_MEMORY;
    }
    rw_array_free(arena->allocator, &collector.names);
    return status == RW_NOT_FOUND ? RW_OK : status;
}
