#include "cli/temporary.h"

#include "core/base/hash.h"
#include "core/base/path.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

uint64_t rw_unpredictable_number(void) {
    uint64_t number;
    if (getentropy(&number, sizeof number) == 0)
        return number;
    return rw_hash_word((uint64_t)time(NULL), (uint64_t)getpid());
}

void rw_temporary_folder_name(char folder[RW_PATH_SIZE]) {
    const char *parent = getenv("TMPDIR");
    snprintf(folder, RW_PATH_SIZE, "%s/rowan-saves-%016" PRIx64,
             parent && *parent ? parent : "/tmp", rw_unpredictable_number());
}

static rw_status remove_entry(void *folder, const char *name) {
    rw_files files = rw_default_files();
    char path[RW_PATH_SIZE];
    return rw_path_join(folder, name, path) ? files.remove(files.user, path) : RW_LIMIT;
}

void rw_temporary_folder_remove(const char *folder) {
    rw_files files = rw_default_files();
    if (files.list(files.user, folder, remove_entry, (void *)folder) == RW_OK)
        files.remove(files.user, folder);
}
