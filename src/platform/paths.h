/* How this system spells a path. Rowan itself always writes `/`. */
#ifndef RW_PLATFORM_PATHS_H
#define RW_PLATFORM_PATHS_H

#include <stdbool.h>
#include <stddef.h>

/* Windows also takes a backslash. */
bool rw_is_path_separator(char character);

/* The length of the `/`, `C:/` or `//server/share/` that an absolute path starts with, or 0. */
size_t rw_path_root_length(const char *path);

/* Whether these are two spellings of one name here, as `Hero.png`, `hero.png` and `hero.png.` are
 * on Windows. */
bool rw_is_other_spelling(const char *first, const char *second);

#endif
