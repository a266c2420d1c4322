#include "engine/project/trust.h"

#include "core/base/files.h"
#include "core/base/path.h"
#include "engine/project/project.h"
#include "engine/project/project_root.h"
#include "platform/folders.h"
#include "platform/lock.h"
#include "rowan/extend/buffer.h"
#include "rowan/extend/project.h"

#include <string.h>

typedef struct trust_list {
    rw_allocator allocator;
    char root[RW_PATH_SIZE];
    char file[RW_PATH_SIZE];
    char *text; /* NULL if there is no file yet */
} trust_list;

/* Goes by as much of the file's path as exists. */
static bool lies_in_project(const rw_files *files, const trust_list *list) {
    char path[RW_PATH_SIZE];
    char real[RW_PATH_SIZE];
    memcpy(path, list->file, sizeof path);
    while (files->resolve(files->user, path, real) != RW_OK) {
        if (!rw_path_to_parent(path))
            return false;
    }
    return strcmp(real, list->root) == 0 || rw_path_within(list->root, real);
}

static rw_status open_list(const rw_files *files, const char *path, trust_list *list) {
    *list = (trust_list){.allocator = rw_default_allocator()};
    rw_project_root root;
    rw_status status = rw_find_project_root(files, path, &root);
    if (status == RW_OK)
        status = files->resolve(files->user, root.folder, list->root);
    if (status != RW_OK)
        return status;
    if (strchr(list->root, '\n'))
        return RW_INVALID;
    if (!rw_user_file(RW_USER_CONFIG, "trusted-projects", list->file) ||
        lies_in_project(files, list))
        return RW_DENIED;
    size_t size;
    status = rw_file_read(files, &list->allocator, list->file, &list->text, &size);
    if (status != RW_OK)
        list->text = NULL;
    return status == RW_NOT_FOUND ? RW_OK : status;
}

static const char *next_line(const char *line) {
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

static bool names_root(const trust_list *list, const char *line) {
    size_t length = strcspn(line, "\n");
    return length == strlen(list->root) && memcmp(line, list->root, length) == 0;
}

bool rw_project_is_trusted(const rw_files *files, const char *path) {
    trust_list list;
    bool is_listed = false;
    open_list(files, path, &list);
    for (const char *line = list.text; line && *line; line = next_line(line))
        is_listed |= names_root(&list, line);
    rw_free(&list.allocator, list.text);
    return is_listed;
}

static rw_status write_list(const rw_files *files, const char *path, bool trusted) {
    trust_list list;
    rw_status status = open_list(files, path, &list);
    rw_buffer text = {.allocator = &list.allocator};
    for (const char *line = list.text; line && *line; line = next_line(line)) {
        if (!names_root(&list, line))
            rw_buffer_format(&text, "%.*s\n", (int)strcspn(line, "\n"), line);
    }
    if (trusted)
        rw_buffer_format(&text, "%s\n", list.root);
    if (status == RW_OK)
        status = text.failed
                     ? RW_NO_MEMORY
                     : rw_file_replace(files, list.file, rw_buffer_text(&text), text.length);
    rw_buffer_free(&text);
    rw_free(&list.allocator, list.text);
    return status;
}

/* Without the lock, another program's change could bring back a trust that this one has ended. */
rw_status rw_project_set_trusted(const rw_files *files, const char *path, bool trusted) {
    static const double patience = 5;
    trust_list list;
    rw_lock lock = {0};
    rw_status status = open_list(files, path, &list);
    rw_free(&list.allocator, list.text);
    if (status == RW_OK)
        status = rw_file_make_folders(files, list.file);
    if (status == RW_OK && rw_path_to_parent(list.file))
        status =
            rw_lock_take(&lock, list.file, patience) ? write_list(files, path, trusted) : RW_IO;
    rw_lock_release(&lock);
    return status;
}

bool rw_project_wants_trust(const rw_files *files, const char *path) {
    rw_world_options options = rw_default_world_options();
    options.files = *files;
    options.reporter = (rw_reporter){0};
    rw_world *world = rw_world_create(&options);
    if (!world)
        return false;
    rw_project project;
    rw_project_open(&project, world, path);
    bool has_plugins = project.plugin_count > 0;
    rw_project_free(&project);
    rw_world_destroy(world);
    return has_plugins && !rw_project_is_trusted(files, path);
}
