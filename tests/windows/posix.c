#include "platform/random.h"

char *mkdtemp(char *pattern) {
    snprintf(pattern + strlen(pattern) - 6, 7, "%06x",
             (unsigned)rw_unpredictable_number() & 0xFFFFFF);
    return _mkdir(pattern) == 0 ? pattern : NULL;
}

char *strndup(const char *text, size_t most) {
    size_t length = strnlen(text, most);
    char *copy = calloc(length + 1, 1);
    return copy ? memcpy(copy, text, length) : NULL;
}
