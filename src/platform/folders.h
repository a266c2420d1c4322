/* Where things are on this machine: the user's folders, and the program itself. */
#ifndef RW_PLATFORM_FOLDERS_H
#define RW_PLATFORM_FOLDERS_H

#include "rowan/base.h"

typedef enum rw_user_folder {
    RW_USER_CONFIG, /* what the user has chosen */
    RW_USER_DATA,   /* what they would miss, such as save games */
    RW_USER_STATE,  /* what the program keeps for itself */
} rw_user_folder;

/* For messages: what says where two of those are. */
#ifdef _WIN32
#define RW_CONFIG_VARIABLES "LOCALAPPDATA"
#define RW_DATA_VARIABLES "APPDATA"
#else
#define RW_CONFIG_VARIABLES "XDG_CONFIG_HOME or HOME"
#define RW_DATA_VARIABLES "HOME or XDG_DATA_HOME"
#endif

/* The path of `name` in Rowan's part of that folder. False if the user has no such folder. */
bool rw_user_file(rw_user_folder folder, const char *name, char path[RW_PATH_SIZE]);

/* False if the user has none. */
bool rw_home_folder(char path[RW_PATH_SIZE]);

void rw_temporary_files_folder(char path[RW_PATH_SIZE]);

/* The file of the running program: absolute, and without links. */
bool rw_program_path(char path[RW_PATH_SIZE]);

#endif
