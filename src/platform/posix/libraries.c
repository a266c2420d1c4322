#include "platform/libraries.h"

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
