/* Text files that the build has compiled in: see cmake/embed.cmake. */
#ifndef RW_CORE_BASE_EMBEDDED_H
#define RW_CORE_BASE_EMBEDDED_H

#include <stddef.h>

/* A list of them ends with a NULL name. */
typedef struct rw_embedded_file {
    const char *name; /* without its folder, or from the base that the build gave */
    const char *text; /* terminated */
    size_t size;
} rw_embedded_file;

#endif
