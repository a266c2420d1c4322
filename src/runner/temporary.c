#include "runner/temporary.h"

#include "platform/folders.h"
#include "platform/random.h"

#include <inttypes.h>
#include <stdio.h>

void rw_temporary_folder_name(char folder[RW_PATH_SIZE]) {
    snprintf(folder, RW_PATH_SIZE, "%s/rowan-saves-%016" PRIx64, rw_temporary_files_folder(),
             rw_unpredictable_number());
}
