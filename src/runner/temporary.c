#include "runner/temporary.h"

#include "platform/folders.h"
#include "platform/random.h"

#include <inttypes.h>
#include <stdio.h>

void rw_temporary_folder_name(char folder[RW_PATH_SIZE]) {
    char parent[RW_PATH_SIZE];
    rw_temporary_files_folder(parent);
    snprintf(folder, RW_PATH_SIZE, "%.4000s/rowan-saves-%016" PRIx64, parent,
             rw_unpredictable_number());
}
