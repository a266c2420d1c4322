#include "engine/project/project_root.h"

#include "core/base/files.h"
#include "core/base/path.h"

#include <stdio.h>
#include <string.h>

static const char *const project_files[] = {"project.toml", "project.ron"};

static const char *project_file_in(const rw_files *files, const char *folder) {
    for (size_t i = 0; i < RW_COUNT(project_files); i++) {
        char path[RW_PATH_SIZE];
        if (rw_path_join(folder, project_files[i], path) &&
            rw_file_is(files, path, RW_FILE_REGULAR))
            return project_files[i];
    }
    return NULL;
}

static const char *climb_to_root(const rw_files *files, const char *start,
                                 char root[RW_PATH_SIZE]) {
    memcpy(root, start, RW_PATH_SIZE);
    do {
        const char *file = project_file_in(files, root);
        if (file)
            return file;
    } while (rw_path_to_parent(root));

    memcpy(root, start, RW_PATH_SIZE);
    for (bool has_parent = true; has_parent;) {
        const char *name = rw_path_name(root);
        bool is_inside_root = strcmp(name, "scenes") == 0 || strcmp(name, "prefabs") == 0;
        has_parent = rw_path_to_parent(root);
        if (is_inside_root)
            return NULL;
    }
    memcpy(root, start, RW_PATH_SIZE);
    return NULL;
}

bool rw_is_project_file(const char *name) {
    return strcmp(name, project_files[0]) == 0 || strcmp(name, project_files[1]) == 0;
}

rw_status rw_find_project_root(const rw_files *files, const char *path, rw_project_root *root) {
    rw_file_info info;
    rw_status status = files->stat(files->user, path, &info);
    if (status != RW_OK)
        return status;
    /* Only the folder is resolved: a scene that is a link belongs to the project that links it. */
    char given_folder[RW_PATH_SIZE];
    snprintf(given_folder, sizeof given_folder, "%s", path);
    if (info.kind != RW_FILE_FOLDER && !rw_path_to_parent(given_folder))
        snprintf(given_folder, sizeof given_folder, ".");
    char start[RW_PATH_SIZE] = "";
    status = files->resolve(files->user, given_folder, start);
    if (status != RW_OK)
        return status;

    char found[RW_PATH_SIZE];
    root->file = climb_to_root(files, start, found);
    root->scene[0] = '\0';
    bool is_scene = info.kind != RW_FILE_FOLDER && !rw_is_project_file(rw_path_name(path));
    if (is_scene && !rw_path_join(rw_path_within(found, start), rw_path_name(path), root->scene))
        return RW_LIMIT;
    char working[RW_PATH_SIZE];
    const char *shorter = NULL;
    if (files->resolve(files->user, ".", working) == RW_OK && *rw_path_name(working))
        shorter = rw_path_within(working, found);
    if (shorter && *shorter == '\0')
        shorter = ".";
    snprintf(root->folder, sizeof root->folder, "%s", shorter ? shorter : found);
    return RW_OK;
}
