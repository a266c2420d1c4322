/* Where things are on this machine: the user's folders, and the program itself. */
#ifndef RW_PLATFORM_FOLDERS_H
#define RW_PLATFORM_FOLDERS_H

#include "rowan/base.h"

typedef enum rw_user_folder {
    RW_USER_CONFIG, /* what the user has chosen */
    RW_USER_DATA,   /* what they would miss, such as save games */
    RW_USER_STATE,  /* what the program keeps for itself */
} rw_user_folder;

/* The path of `name` in Rowan's part of that folder. False if the user has no such folder. */
bool rw_user_file(rw_user_folder folder, const char *name, char path[RW_PATH_SIZE]);

/* False if the user has none. */
bool rw_home_folder(char path[RW_PATH_SIZE]);

void rw_temporary_files_folder(char path[RW_PATH_SIZE]);

/* The file of the running program: absolute, and without links. */
bool rw_program_path(char path[RW_PATH_SIZE]);

#endif
