#include "authoring/session/unsaved.h"

#include "core/base/files.h"
#include "core/base/hash.h"
#include "core/base/path.h"
#include "core/base/transaction.h"

#include <stdio.h>

bool rw_blob_copy(const rw_allocator *allocator, const char *bytes, size_t size, rw_blob *blob) {
    *blob = (rw_blob){bytes ? rw_alloc(allocator, size + RW_FILE_PADDING) : NULL, size};
    if (blob->bytes)
        memset(mempcpy(blob->bytes, bytes, size), 0, RW_FILE_PADDING);
    return blob->bytes || !bytes;
}

rw_blob rw_blob_keep(rw_arena *arena, rw_blob blob) {
    return (rw_blob){blob.bytes ? rw_arena_text(arena, blob.bytes, blob.size) : NULL, blob.size};
}

bool rw_blob_equal(rw_blob first, rw_blob second) {
    if (!first.bytes || !second.bytes)
        return first.bytes == second.bytes;
    return first.size == second.size && memcmp(first.bytes, second.bytes, first.size) == 0;
}

uint64_t rw_blob_hash(rw_blob blob) {
    return blob.bytes ? rw_hash_bytes(0, blob.bytes, blob.size) | 2 : 1;
}

void rw_unsaved_free(rw_unsaved_files *unsaved) {
    const rw_allocator *allocator = unsaved->arena.allocator;
    for (uint32_t i = 0; i < unsaved->files.count; i++) {
        rw_free(allocator, unsaved->files.items[i]->now.bytes);
        rw_free(allocator, unsaved->files.items[i]->saved.bytes);
    }
    rw_array_free(allocator, &unsaved->files);
    rw_map_free(allocator, &unsaved->indices);
    rw_arena_free(&unsaved->arena);
}

/* NULL if it has never been opened. */
static rw_open_file *find_file(const rw_unsaved_files *unsaved, const char *path) {
    const uint32_t *index = rw_map_find(&unsaved->indices, path);
    return index ? unsaved->files.items[*index] : NULL;
}

static rw_open_file *add_file(rw_unsaved_files *unsaved, const char *path) {
    const rw_allocator *allocator = unsaved->arena.allocator;
    rw_open_file draft = {.path = rw_arena_string(&unsaved->arena, path)};
    rw_open_file *file = rw_arena_copy(&unsaved->arena, &draft, sizeof draft);
    bool added = draft.path && file && rw_array_push(allocator, &unsaved->files, file) &&
                 rw_map_put(allocator, &unsaved->indices, draft.path, strlen(path),
                            unsaved->files.count - 1);
    return added ? file : NULL;
}

rw_status rw_unsaved_read_disk(const rw_unsaved_files *unsaved, const char *path, rw_blob *blob) {
    char full[RW_PATH_SIZE];
    *blob = (rw_blob){0};
    if (!rw_path_join(unsaved->root, path, full))
        return RW_LIMIT;
    rw_status status =
        rw_file_read(&unsaved->disk, unsaved->arena.allocator, full, &blob->bytes, &blob->size);
    return status == RW_NOT_FOUND ? RW_OK : status;
}

void rw_unsaved_swap(rw_unsaved_files *unsaved, rw_open_file *file, rw_blob *other) {
    rw_blob old = file->now;
    file->now = *other;
    *other = old;
    file->version = ++unsaved->versions;
    file->is_unsaved = file->attempt || !rw_blob_equal(file->now, file->saved);
}

void rw_unsaved_set_saved(rw_unsaved_files *unsaved, rw_open_file *file, rw_blob saved) {
    rw_free(unsaved->arena.allocator, file->saved.bytes);
    file->saved = saved;
    file->attempt = 0;
    file->is_unsaved = !rw_blob_equal(file->now, saved);
}

rw_status rw_unsaved_open(rw_unsaved_files *unsaved, const char *path, rw_open_file **file) {
    const rw_allocator *allocator = unsaved->arena.allocator;
    *file = find_file(unsaved, path);
    if (*file && (*file)->is_unsaved)
        return RW_OK;
    *file = *file ? *file : add_file(unsaved, path);
    rw_blob saved;
    rw_blob now;
    rw_status status = *file ? rw_unsaved_read_disk(unsaved, path, &saved) : RW_NO_MEMORY;
    if (status != RW_OK)
        return status;
    if (!rw_blob_copy(allocator, saved.bytes, saved.size, &now)) {
        rw_free(allocator, saved.bytes);
        return RW_NO_MEMORY;
    }
    rw_unsaved_swap(unsaved, *file, &now);
    rw_free(allocator, now.bytes);
    rw_unsaved_set_saved(unsaved, *file, saved);
    return RW_OK;
}

/* The file layer */

/* The path from the root; false if it lies outside. */
static bool find_inside(const rw_unsaved_files *unsaved, const char *path,
                        char inside[RW_PATH_SIZE]) {
    const char *rest =
        rw_path_within(rw_path_is_absolute(path) ? unsaved->real_root : unsaved->root, path);
    if (!rest && strcmp(unsaved->root, ".") == 0)
        rest = path;
    return rest && rw_path_clean(rest, inside) == RW_OK;
}

static const rw_open_file *find_unsaved(const rw_unsaved_files *unsaved, const char *path) {
    char inside[RW_PATH_SIZE];
    const rw_open_file *file =
        find_inside(unsaved, path, inside) ? find_file(unsaved, inside) : NULL;
    return file && file->is_unsaved ? file : NULL;
}

/* What follows `folder` in the path of a new file; NULL if this is no such file. */
static const char *new_file_within(const rw_open_file *file, const char *folder) {
    if (!file->is_unsaved || !file->now.bytes || file->saved.bytes)
        return NULL;
    return *folder ? rw_path_within(folder, file->path) : file->path;
}

static bool is_new(const rw_unsaved_files *unsaved, const char *path, char inside[RW_PATH_SIZE]) {
    bool found = false;
    for (uint32_t i = 0; i < unsaved->files.count && find_inside(unsaved, path, inside) && !found;
         i++)
        found = new_file_within(unsaved->files.items[i], inside) != NULL;
    return found;
}

/* An interrupted save is for the session to finish, which may hold the lock already. */
static rw_status layer_stat(void *user, const char *path, rw_file_info *info) {
    const rw_unsaved_files *unsaved = user;
    if (strcmp(rw_path_name(path), RW_JOURNAL) == 0)
        return RW_NOT_FOUND;
    const rw_open_file *file = find_unsaved(unsaved, path);
    if (file) {
        *info = (rw_file_info){RW_FILE_REGULAR, file->now.size, rw_hash_word(0, file->version)};
        return file->now.bytes ? RW_OK : RW_NOT_FOUND;
    }
    char inside[RW_PATH_SIZE];
    rw_status status = unsaved->disk.stat(unsaved->disk.user, path, info);
    if (status != RW_NOT_FOUND || !is_new(unsaved, path, inside))
        return status;
    *info = (rw_file_info){.kind = RW_FILE_FOLDER};
    return RW_OK;
}

static rw_status layer_read(void *user, const char *path, void *bytes, size_t *size) {
    const rw_unsaved_files *unsaved = user;
    const rw_open_file *file = find_unsaved(unsaved, path);
    if (!file)
        return unsaved->disk.read(unsaved->disk.user, path, bytes, size);
    if (!file->now.bytes)
        return RW_NOT_FOUND;
    *size = file->now.size < *size ? file->now.size : *size;
    memcpy(bytes, file->now.bytes, *size);
    return RW_OK;
}

static rw_status layer_resolve(void *user, const char *path, char resolved[RW_PATH_SIZE]) {
    const rw_unsaved_files *unsaved = user;
    char inside[RW_PATH_SIZE];
    rw_status status = unsaved->disk.resolve(unsaved->disk.user, path, resolved);
    if (status != RW_NOT_FOUND || !is_new(unsaved, path, inside))
        return status;
    return rw_path_join(unsaved->real_root, inside, resolved) ? RW_OK : RW_LIMIT;
}

/* Whether a new file's first name within the folder has been visited already. */
static bool is_listed(const rw_unsaved_files *unsaved, uint32_t index, const char *full,
                      const char *name) {
    char path[RW_PATH_SIZE];
    char inside[RW_PATH_SIZE];
    rw_file_info info;
    if (!rw_path_join(full, name, path) ||
        unsaved->disk.stat(unsaved->disk.user, path, &info) == RW_OK)
        return true;
    bool is_earlier = false;
    for (uint32_t i = 0; i < index && find_inside(unsaved, path, inside); i++)
        is_earlier |= new_file_within(unsaved->files.items[i], inside) != NULL;
    return is_earlier;
}

static rw_status layer_list(void *user, const char *folder,
                            rw_status (*visit)(void *context, const char *name), void *context) {
    const rw_unsaved_files *unsaved = user;
    char inside[RW_PATH_SIZE];
    rw_status status = unsaved->disk.list(unsaved->disk.user, folder, visit, context);
    if ((status != RW_OK && status != RW_NOT_FOUND) || !is_new(unsaved, folder, inside))
        return status;
    status = RW_OK;
    for (uint32_t i = 0; i < unsaved->files.count && status == RW_OK; i++) {
        const char *rest = new_file_within(unsaved->files.items[i], inside);
        char name[RW_PATH_SIZE];
        if (!rest)
            continue;
        snprintf(name, sizeof name, "%.*s", (int)strcspn(rest, "/"), rest);
        status = is_listed(unsaved, i, folder, name) ? RW_OK : visit(context, name);
    }
    return status;
}

static bool is_inside(const rw_unsaved_files *unsaved, const char *path) {
    char inside[RW_PATH_SIZE];
    return find_inside(unsaved, path, inside);
}

static rw_status layer_write(void *user, const char *path, const void *bytes, size_t size) {
    const rw_unsaved_files *unsaved = user;
    return is_inside(unsaved, path) ? RW_DENIED
                                    : unsaved->disk.write(unsaved->disk.user, path, bytes, size);
}

static rw_status layer_rename(void *user, const char *from, const char *to) {
    const rw_unsaved_files *unsaved = user;
    return is_inside(unsaved, from) || is_inside(unsaved, to)
               ? RW_DENIED
               : unsaved->disk.rename(unsaved->disk.user, from, to);
}

static rw_status layer_remove(void *user, const char *path) {
    const rw_unsaved_files *unsaved = user;
    return is_inside(unsaved, path) ? RW_DENIED : unsaved->disk.remove(unsaved->disk.user, path);
}

static rw_status layer_make_folder(void *user, const char *path) {
    const rw_unsaved_files *unsaved = user;
    return is_inside(unsaved, path) ? RW_DENIED
                                    : unsaved->disk.make_folder(unsaved->disk.user, path);
}

rw_files rw_unsaved_layer(rw_unsaved_files *unsaved) {
    return (rw_files){layer_stat,        layer_read, layer_write,   layer_rename, layer_remove,
                      layer_make_folder, layer_list, layer_resolve, unsaved};
}
