#include "platform/libraries.h"

#include "platform/process.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

rw_shared_library *rw_shared_library_open(const char *file, bool is_lazy,
                                          char reason[RW_LOADER_REASON_SIZE]) {
    void *library = dlopen(file, (is_lazy ? RTLD_LAZY : RTLD_NOW) | RTLD_LOCAL);
    if (library)
        return library;
    const char *message = dlerror();
    size_t length = strlen(file);
    if (strncmp(message, file, length) == 0 && message[length] == ':')
        message += length + strlen(": ");
    snprintf(reason, RW_LOADER_REASON_SIZE, "%s", message);
    return NULL;
}

void rw_shared_library_close(rw_shared_library *library) {
    dlclose(library);
}

void *rw_shared_library_symbol(rw_shared_library *library, const char *name) {
    return dlsym(library, name);
}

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
