#include "core/base/path.h"

#include "core/base/spelling.h"
#include "platform/paths.h"

#include <stdio.h>
#include <string.h>

rw_status rw_path_clean(const char *path, char clean[RW_PATH_SIZE]) {
    bool has_drive = path[0] && path[1] == ':' && (path[2] == '/' || path[2] == '\\');
    if (path[0] == '/' || path[0] == '\\' || has_drive)
        return RW_DENIED;
    size_t length = 0;
    while (*path) {
        size_t part = strcspn(path, "/\\");
        if (part == 2 && path[0] == '.' && path[1] == '.') {
            if (length == 0)
                return RW_DENIED;
            do
                length--;
            while (length > 0 && clean[length] != '/');
        } else if (part > 1 || (part == 1 && path[0] != '.')) {
            if (length + part + 2 > RW_PATH_SIZE)
                return RW_LIMIT;
            if (length > 0)
                clean[length++] = '/';
            memcpy(clean + length, path, part);
            length += part;
        }
        path += part + (path[part] != '\0');
    }
    clean[length] = '\0';
    return RW_OK;
}

bool rw_path_join(const char *folder, const char *name, char joined[RW_PATH_SIZE]) {
    if (strcmp(folder, ".") == 0 && *name)
        folder = "";
    const char *slash = *folder && *name && !rw_ends_with(folder, "/") ? "/" : "";
    return snprintf(joined, RW_PATH_SIZE, "%s%s%s", folder, slash, name) < RW_PATH_SIZE;
}

bool rw_path_to_parent(char *path) {
    size_t root = rw_path_root_length(path);
    size_t name = (size_t)(rw_path_name(path) - path);
    if (name == 0 || path[root] == '\0')
        return false;
    path[name > root ? name - 1 : root] = '\0';
    return true;
}

const char *rw_path_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && !rw_is_path_separator(name[-1]))
        name--;
    return name;
}

bool rw_path_is_absolute(const char *path) {
    return rw_path_root_length(path) > 0;
}

void rw_path_stem(const char *path, char stem[RW_PATH_SIZE]) {
    snprintf(stem, RW_PATH_SIZE, "%s", rw_path_name(path));
    char *dot = strrchr(stem, '.');
    if (rw_ends_with(stem, ".prefab.ron"))
        dot = stem + strlen(stem) - strlen(".prefab.ron");
    if (dot && dot != stem)
        *dot = '\0';
}

bool rw_path_is_toml_or_ron(const char *path) {
    return rw_ends_with(path, ".toml") || rw_ends_with(path, ".ron");
}

const char *rw_path_within(const char *folder, const char *path) {
    size_t length = strlen(folder) - rw_ends_with(folder, "/");
    if (strncmp(folder, path, length) != 0)
        return NULL;
    if (path[length] == '\0')
        return path + length;
    return path[length] == '/' ? path + length + 1 : NULL;
}
