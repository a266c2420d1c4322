/* The default file layer, on POSIX. */
#include "core/base/hash.h"
#include "rowan/base.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static rw_status last_failure(void) {
    switch (errno) {
    case ENOENT:
    case ENOTDIR:
        return RW_NOT_FOUND;
    case EEXIST:
        return RW_EXISTS;
    case EACCES:
    case EPERM:
    case EROFS:
        return RW_DENIED;
    case ENOSPC:
    case EDQUOT:
        return RW_NO_SPACE;
    case ENAMETOOLONG:
        return RW_LIMIT;
    case ENOMEM:
        return RW_NO_MEMORY;
    default:
        return RW_IO;
    }
}

static rw_status system_stat(void *user, const char *path, rw_file_info *info) {
    (void)user;
    struct stat found;
    if (stat(path, &found) != 0)
        return last_failure();
    uint64_t marks[] = {found.st_ino, (uint64_t)found.st_size, (uint64_t)found.st_ctim.tv_sec,
                        (uint64_t)found.st_ctim.tv_nsec};
    info->kind = S_ISDIR(found.st_mode) ? RW_FILE_FOLDER : RW_FILE_OTHER;
    if (S_ISREG(found.st_mode))
        info->kind = RW_FILE_REGULAR;
    info->size = (uint64_t)found.st_size;
    info->version = rw_hash_bytes(0, marks, sizeof marks);
    return RW_OK;
}

static rw_status system_read(void *user, const char *path, void *bytes, size_t *size) {
    (void)user;
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return last_failure();
    rw_status status = RW_OK;
    size_t done = 0;
    while (done < *size && status == RW_OK) {
        ssize_t step = read(file, (char *)bytes + done, *size - done);
        if (step == 0)
            break;
        if (step > 0)
            done += (size_t)step;
        else if (errno != EINTR)
            status = last_failure();
    }
    close(file);
    *size = done;
    return status;
}

static rw_status system_write(void *user, const char *path, const void *bytes, size_t size) {
    (void)user;
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (file < 0)
        return last_failure();
    rw_status status = RW_OK;
    for (size_t done = 0; done < size && status == RW_OK;) {
        ssize_t step = write(file, (const char *)bytes + done, size - done);
        if (step >= 0)
            done += (size_t)step;
        else if (errno != EINTR)
            status = last_failure();
    }
    /* EINVAL is how a pipe or a terminal says that it has nothing to sync. */
    if (status == RW_OK && fsync(file) != 0 && errno != EINVAL)
        status = last_failure();
    if (close(file) != 0 && status == RW_OK)
        status = last_failure();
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
        return last_failure();
    sync_folder_of(to);
    return RW_OK;
}

static rw_status system_remove(void *user, const char *path) {
    (void)user;
    return remove(path) == 0 ? RW_OK : last_failure();
}

static rw_status system_make_folder(void *user, const char *path) {
    (void)user;
    return mkdir(path, 0777) == 0 ? RW_OK : last_failure();
}

static rw_status system_list(void *user, const char *folder,
                             rw_status (*visit)(void *context, const char *name), void *context) {
    (void)user;
    DIR *listing = opendir(folder);
    if (!listing)
        return last_failure();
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
        return last_failure();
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
