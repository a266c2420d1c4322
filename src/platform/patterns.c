#include "platform/files.h"

#include <fnmatch.h>

bool rw_path_matches(const char *pattern, const char *path) {
    return fnmatch(pattern, path, FNM_PATHNAME) == 0;
}
