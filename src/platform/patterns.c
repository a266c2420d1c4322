#include "platform/files.h"

#include <fnmatch.h>

bool rw_path_matches(const char *pattern, const char *path) {
#ifdef _WIN32
    return fnmatch(pattern, path, FNM_PATHNAME | FNM_CASEFOLD) == 0;
#else
    return fnmatch(pattern, path, FNM_PATHNAME) == 0;
#endif
}
