/* What Linux's loader would load for a program. */
#ifndef RW_PLATFORM_LINUX_LOADER_H
#define RW_PLATFORM_LINUX_LOADER_H

#include "rowan/extend/buffer.h"

/* Calls `visit` with the name of each library that a program or a library asks for, which lies
 * within `bytes`, until that gives false. False then, and if the file is not for this machine. */
bool rw_each_needed_library(const char *bytes, size_t size,
                            bool (*visit)(void *user, const char *name), void *user);

/* Adds to `listing` where the loader finds all that `file` needs, however indirectly, and runs none
 * of their code. The second looks a name up in such a listing. */
void rw_locate_needed_libraries(const char *file, rw_buffer *listing);
bool rw_located_library(const rw_buffer *listing, const char *name, char file[RW_PATH_SIZE]);

#endif
