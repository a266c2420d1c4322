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

void rw_shelf_free(rw_shelf *shelf) {
    const rw_allocator *allocator = shelf->arena.allocator;
    for (uint32_t i = 0; i < shelf->files.count; i++) {
        rw_free(allocator, shelf->files.items[i]->now.bytes);
        rw_free(allocator, shelf->files.items[i]->saved.bytes);
    }
    rw_array_free(allocator, &shelf->files);
    rw_map_free(allocator, &shelf->indices);
    rw_arena_free(&shelf->arena);
}

rw_shelved *rw_shelf_find(const rw_shelf *shelf, const char *path) {
    const uint32_t *index = rw_map_get(&shelf->indices, path, strlen(path));
    return index ? shelf->files.items[*index] : NULL;
}

static rw_shelved *add_file(rw_shelf *shelf, const char *path) {
    const rw_allocator *allocator = shelf->arena.allocator;
    rw_shelved draft = {.path = rw_arena_string(&shelf->arena, path)};
    rw_shelved *file = rw_arena_copy(&shelf->arena, &draft, sizeof draft);
    bool added =
        draft.path && file && rw_array_push(allocator, &shelf->files, file) &&
        rw_map_put(allocator, &shelf->indices, draft.path, strlen(path), shelf->files.count - 1);
    return added ? file : NULL;
}

rw_status rw_shelf_read_disk(const rw_shelf *shelf, const char *path, rw_blob *blob) {
    char full[RW_PATH_SIZE];
    *blob = (rw_blob){0};
    if (!rw_path_join(shelf->root, path, full))
        return RW_LIMIT;
    rw_status status =
        rw_file_read(&shelf->disk, shelf->arena.allocator, full, &blob->bytes, &blob->size);
    return status == RW_NOT_FOUND ? RW_OK : status;
}

void rw_shelf_swap(rw_shelf *shelf, rw_shelved *file, rw_blob *other) {
    rw_blob old = file->now;
    file->now = *other;
    *other = old;
    file->version = ++shelf->versions;
    file->is_unsaved = file->attempt || !rw_blob_equal(file->now, file->saved);
}

void rw_shelf_set_saved(rw_shelf *shelf, rw_shelved *file, rw_blob saved) {
    rw_free(shelf->arena.allocator, file->saved.bytes);
    file->saved = saved;
    file->attempt = 0;
    file->is_unsaved = !rw_blob_equal(file->now, saved);
}

rw_status rw_shelf_take(rw_shelf *shelf, const char *path, rw_shelved **file) {
    const rw_allocator *allocator = shelf->arena.allocator;
    *file = rw_shelf_find(shelf, path);
    if (*file && (*file)->is_unsaved)
        return RW_OK;
    *file = *file ? *file : add_file(shelf, path);
    rw_blob saved;
    rw_blob now;
    rw_status status = *file ? rw_shelf_read_disk(shelf, path, &saved) : RW_NO_MEMORY;
    if (status != RW_OK)
        return status;
    if (!rw_blob_copy(allocator, saved.bytes, saved.size, &now)) {
        rw_free(allocator, saved.bytes);
        return RW_NO_MEMORY;
    }
    rw_shelf_swap(shelf, *file, &now);
    rw_free(allocator, now.bytes);
    rw_shelf_set_saved(shelf, *file, saved);
    return RW_OK;
}

/* The file layer */

/* The path from the root; false if it lies outside. */
static bool find_inside(const rw_shelf *shelf, const char *path, char inside[RW_PATH_SIZE]) {
    const char *rest = rw_path_within(path[0] == '/' ? shelf->real_root : shelf->root, path);
    if (!rest && strcmp(shelf->root, ".") == 0)
        rest = path;
    return rest && rw_path_clean(rest, inside) == RW_OK;
}

static const rw_shelved *find_unsaved(const rw_shelf *shelf, const char *path) {
    char inside[RW_PATH_SIZE];
    const rw_shelved *file = find_inside(shelf, path, inside) ? rw_shelf_find(shelf, inside) : NULL;
    return file && file->is_unsaved ? file : NULL;
}

/* What follows `folder` in the path of a new file; NULL if this is no such file. */
static const char *new_file_within(const rw_shelved *file, const char *folder) {
    if (!file->is_unsaved || !file->now.bytes || file->saved.bytes)
        return NULL;
    return *folder ? rw_path_within(folder, file->path) : file->path;
}

static bool is_new(const rw_shelf *shelf, const char *path, char inside[RW_PATH_SIZE]) {
    bool found = false;
    for (uint32_t i = 0; i < shelf->files.count && find_inside(shelf, path, inside) && !found; i++)
        found = new_file_within(shelf->files.items[i], inside) != NULL;
    return found;
}

/* An interrupted save is for the session to finish, which may hold the lock already. */
static rw_status shelf_stat(void *user, const char *path, rw_file_info *info) {
    const rw_shelf *shelf = user;
    if (strcmp(rw_path_name(path), RW_JOURNAL) == 0)
        return RW_NOT_FOUND;
    const rw_shelved *file = find_unsaved(shelf, path);
    if (file) {
        *info = (rw_file_info){RW_FILE_REGULAR, file->now.size, rw_hash_word(0, file->version)};
        return file->now.bytes ? RW_OK : RW_NOT_FOUND;
    }
    char inside[RW_PATH_SIZE];
    rw_status status = shelf->disk.stat(shelf->disk.user, path, info);
    if (status != RW_NOT_FOUND || !is_new(shelf, path, inside))
        return status;
    *info = (rw_file_info){.kind = RW_FILE_FOLDER};
    return RW_OK;
}

static rw_status shelf_read(void *user, const char *path, void *bytes, size_t *size) {
    const rw_shelf *shelf = user;
    const rw_shelved *file = find_unsaved(shelf, path);
    if (!file)
        return shelf->disk.read(shelf->disk.user, path, bytes, size);
    if (!file->now.bytes)
        return RW_NOT_FOUND;
    *size = file->now.size < *size ? file->now.size : *size;
    memcpy(bytes, file->now.bytes, *size);
    return RW_OK;
}

static rw_status shelf_resolve(void *user, const char *path, char resolved[RW_PATH_SIZE]) {
    const rw_shelf *shelf = user;
    char inside[RW_PATH_SIZE];
    rw_status status = shelf->disk.resolve(shelf->disk.user, path, resolved);
    if (status != RW_NOT_FOUND || !is_new(shelf, path, inside))
        return status;
    return rw_path_join(shelf->real_root, inside, resolved) ? RW_OK : RW_LIMIT;
}

/* Whether a new file's first name within the folder has been visited already. */
static bool is_listed(const rw_shelf *shelf, uint32_t index, const char *full, const char *name) {
    char path[RW_PATH_SIZE];
    char inside[RW_PATH_SIZE];
    rw_file_info info;
    if (!rw_path_join(full, name, path) || shelf->disk.stat(shelf->disk.user, path, &info) == RW_OK)
        return true;
    bool is_earlier = false;
    for (uint32_t i = 0; i < index && find_inside(shelf, path, inside); i++)
        is_earlier |= new_file_within(shelf->files.items[i], inside) != NULL;
    return is_earlier;
}

static rw_status shelf_list(void *user, const char *folder,
                            rw_status (*visit)(void *context, const char *name), void *context) {
    const rw_shelf *shelf = user;
    char inside[RW_PATH_SIZE];
    rw_status status = shelf->disk.list(shelf->disk.user, folder, visit, context);
    if ((status != RW_OK && status != RW_NOT_FOUND) || !is_new(shelf, folder, inside))
        return status;
    status = RW_OK;
    for (uint32_t i = 0; i < shelf->files.count && status == RW_OK; i++) {
        const char *rest = new_file_within(shelf->files.items[i], inside);
        char name[RW_PATH_SIZE];
        if (!rest)
            continue;
        snprintf(name, sizeof name, "%.*s", (int)strcspn(rest, "/"), rest);
        status = is_listed(shelf, i, folder, name) ? RW_OK : visit(context, name);
    }
    return status;
}

static bool is_inside(const rw_shelf *shelf, const char *path) {
    char inside[RW_PATH_SIZE];
    return find_inside(shelf, path, inside);
}

static rw_status shelf_write(void *user, const char *path, const void *bytes, size_t size) {
    const rw_shelf *shelf = user;
    return is_inside(shelf, path) ? RW_DENIED
                                  : shelf->disk.write(shelf->disk.user, path, bytes, size);
}

static rw_status shelf_rename(void *user, const char *from, const char *to) {
    const rw_shelf *shelf = user;
    return is_inside(shelf, from) || is_inside(shelf, to)
               ? RW_DENIED
               : shelf->disk.rename(shelf->disk.user, from, to);
}

static rw_status shelf_remove(void *user, const char *path) {
    const rw_shelf *shelf = user;
    return is_inside(shelf, path) ? RW_DENIED : shelf->disk.remove(shelf->disk.user, path);
}

static rw_status shelf_make_folder(void *user, const char *path) {
    const rw_shelf *shelf = user;
    return is_inside(shelf, path) ? RW_DENIED : shelf->disk.make_folder(shelf->disk.user, path);
}

rw_files rw_shelf_files(rw_shelf *shelf) {
    return (rw_files){shelf_stat,        shelf_read, shelf_write,   shelf_rename, shelf_remove,
                      shelf_make_folder, shelf_list, shelf_resolve, shelf};
}
