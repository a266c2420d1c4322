/* A private folder that lasts for one run, so that a test never touches a player's save games. */
#ifndef RW_RUNNER_TEMPORARY_H
#define RW_RUNNER_TEMPORARY_H

#include "rowan/base.h"

/* Picks a name that nobody can guess. The folder is made by the first write into it. */
void rw_temporary_folder_name(char folder[RW_PATH_SIZE]);

#endif
