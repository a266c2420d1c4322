#include "platform/linux/loader.h"

#include "platform/process.h"

#include <stdio.h>
#include <string.h>

void rw_locate_needed_libraries(const char *file, rw_buffer *listing) {
    rw_process_run((const char *[]){"ldd", "--", file, NULL}, true, listing);
}

/* A line is `<tab>NAME => PATH (ADDRESS)`, or has `not found` after the arrow. */
bool rw_located_library(const rw_buffer *listing, const char *name, char file[RW_PATH_SIZE]) {
    char start[RW_PATH_SIZE];
    snprintf(start, sizeof start, "\t%s => /", name);
    const char *line = strstr(rw_buffer_text(listing), start);
    const char *path = line ? line + strlen(start) - 1 : "";
    const char *address = memrchr(path, '(', strcspn(path, "\n"));
    return address &&
           snprintf(file, RW_PATH_SIZE, "%.*s", (int)(address - 1 - path), path) < RW_PATH_SIZE;
}
