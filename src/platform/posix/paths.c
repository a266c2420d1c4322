#include "platform/paths.h"

bool rw_is_path_separator(char character) {
    return character == '/';
}

size_t rw_path_root_length(const char *path) {
    return *path == '/';
}

bool rw_is_other_spelling(const char *first, const char *second) {
    (void)first, (void)second;
    return false;
}
