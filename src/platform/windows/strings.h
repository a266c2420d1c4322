/* What other systems' string.h has. Every C file is compiled with this ahead of it. */
#ifndef RW_PLATFORM_WINDOWS_STRINGS_H
#define RW_PLATFORM_WINDOWS_STRINGS_H

#include <stddef.h>

void *memmem(const void *bytes, size_t size, const void *wanted, size_t wanted_size);
void *memrchr(const void *bytes, int wanted, size_t size);
char *stpcpy(char *to, const char *from);
char *strcasestr(const char *text, const char *wanted);
char *strsep(char **rest, const char *separators);

#endif
