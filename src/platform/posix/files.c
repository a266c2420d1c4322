#include "platform/files.h"

#include "platform/errors.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static rw_status system_stat(void *user, const char *path, rw_file_info *info) {
    (void)user;
    struct stat found;
    if (stat(path, &found) != 0)
        return rw_last_file_failure();
    info->kind = S_ISDIR(found.st_mode) ? RW_FILE_FOLDER : RW_FILE_OTHER;
    if (S_ISREG(found.st_mode))
        info->kind = RW_FILE_REGULAR;
    info->size = (uint64_t)found.st_size;
    info->version = rw_version_of_marks(found.st_ino, info->size, (uint64_t)found.st_ctim.tv_sec,
                                        (uint64_t)found.st_ctim.tv_nsec);
    return RW_OK;
}

static rw_status system_read(void *user, const char *path, void *bytes, size_t *size) {
    (void)user;
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return rw_last_file_failure();
    rw_status status = RW_OK;
    size_t done = 0;
    while (done < *size && status == RW_OK) {
        ssize_t step = read(file, (char *)bytes + done, *size - done);
        if (step == 0)
            break;
        if (step > 0)
            done += (size_t)step;
        else if (errno != EINTR)
            status = rw_last_file_failure();
    }
    close(file);
    *size = done;
    return status;
}

static rw_status system_write(void *user, const char *path, const void *bytes, size_t size) {
    (void)user;
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (file < 0)
        return rw_last_file_failure();
    rw_status status = RW_OK;
    for (size_t done = 0; done < size && status == RW_OK;) {
        ssize_t step = write(file, (const char *)bytes + done, size - done);
        if (step >= 0)
            done += (size_t)step;
        else if (errno != EINTR)
            status = rw_last_file_failure();
    }
    /* EINVAL is how a pipe or a terminal says that it has nothing to sync. */
    if (status == RW_OK && fsync(file) != 0 && errno != EINVAL)
        status = rw_last_file_failure();
    if (close(file) != 0 && status == RW_OK)
        status = rw_last_file_failure();
    return status;
}

/* A rename lasts through a power cut only once its folder is synced. */
static void sync_folder_of(const char *path) {
    char folder[RW_PATH_SIZE] = ".";
    const char *slash = strrchr(path, '/');
    if (slash)
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path + 1), path);
    int file = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (file >= 0) {
        fsync(file);
        close(file);
    }
}

static rw_status system_rename(void *user, const char *from, const char *to) {
    (void)user;
    struct stat old;
    if (stat(to, &old) == 0 && S_ISREG(old.st_mode))
        chmod(from, old.st_mode & 07777);
    if (rename(from, to) != 0)
        return rw_last_file_failure();
    sync_folder_of(to);
    return RW_OK;
}

static rw_status system_remove(void *user, const char *path) {
    (void)user;
    return remove(path) == 0 ? RW_OK : rw_last_file_failure();
}

static rw_status system_make_folder(void *user, const char *path) {
    (void)user;
    return mkdir(path, 0777) == 0 ? RW_OK : rw_last_file_failure();
}

static rw_status system_list(void *user, const char *folder,
                             rw_status (*visit)(void *context, const char *name), void *context) {
    (void)user;
    DIR *listing = opendir(folder);
    if (!listing)
        return rw_last_file_failure();
    rw_status status = RW_OK;
    for (struct dirent *entry; status == RW_OK && (entry = readdir(listing));) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            status = visit(context, entry->d_name);
    }
    closedir(listing);
    return status;
}

static rw_status system_resolve(void *user, const char *path, char resolved[RW_PATH_SIZE]) {
    (void)user;
    char *full = realpath(path, NULL);
    if (!full)
        return rw_last_file_failure();
    int length = snprintf(resolved, RW_PATH_SIZE, "%s", full);
    free(full);
    return length < RW_PATH_SIZE ? RW_OK : RW_LIMIT;
}

rw_files rw_default_files(void) {
    return (rw_files){.stat = system_stat,
                      .read = system_read,
                      .write = system_write,
                      .rename = system_rename,
                      .remove = system_remove,
                      .make_folder = system_make_folder,
                      .list = system_list,
                      .resolve = system_resolve};
}

rw_entry_kind rw_entry_at(const char *path) {
    struct stat found;
    if (lstat(path, &found) != 0)
        return RW_ENTRY_NONE;
    if (S_ISLNK(found.st_mode))
        return RW_ENTRY_LINK;
    return S_ISDIR(found.st_mode) ? RW_ENTRY_FOLDER : RW_ENTRY_OTHER;
}

FILE *rw_create_file(const char *path, bool is_program) {
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, is_program ? 0777 : 0666);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
    if (!file && descriptor >= 0)
        close(descriptor);
    return file;
}

FILE *rw_open_file(const char *path) {
    return fopen(path, "rbe");
}

bool rw_move_file(const char *from, const char *to) {
    return rename(from, to) == 0;
}

bool rw_file_is_in_use(const char *path) {
    (void)path;
    return false;
}

bool rw_remove_file(const char *path) {
    return unlink(path) == 0 || errno == ENOENT || errno == ENOTDIR || errno == EISDIR;
}

void rw_remove_empty_folder(const char *path) {
    rmdir(path);
}

static int remove_entry(const char *path, const struct stat *info, int kind, struct FTW *place) {
    (void)info, (void)kind, (void)place;
    return remove(path);
}

void rw_remove_tree(const char *path) {
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}
