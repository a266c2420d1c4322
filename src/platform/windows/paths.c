#include "platform/paths.h"

#include "platform/windows/system.h"

#include <ctype.h>
#include <string.h>

bool rw_is_path_separator(char character) {
    return character == '/' || character == '\\';
}

size_t rw_path_root_length(const char *path) {
    if (isalpha((unsigned char)path[0]) && path[1] == ':' && rw_is_path_separator(path[2]))
        return 3;
    if (!rw_is_path_separator(path[0]) || !rw_is_path_separator(path[1]))
        return rw_is_path_separator(path[0]);
    size_t length = 2;
    for (int part = 0; part < 2; part++) {
        length += strcspn(path + length, "/\\");
        length += path[length] != '\0';
    }
    return length;
}

bool rw_is_other_spelling(const char *first, const char *second) {
    wchar_t wide[2][RW_WIDE_PATH_SIZE];
    return strcmp(first, second) != 0 && rw_path_to_system(first, wide[0]) &&
           rw_path_to_system(second, wide[1]) &&
           CompareStringOrdinal(wide[0], -1, wide[1], -1, TRUE) == CSTR_EQUAL;
}
