/* Windows' own header, and Rowan's text, paths and errors in its terms. */
#ifndef RW_PLATFORM_WINDOWS_SYSTEM_H
#define RW_PLATFORM_WINDOWS_SYSTEM_H

#include "rowan/base.h"

#include <windows.h>

enum {
    RW_WIDE_PATH_SIZE = 2 * RW_PATH_SIZE, /* with the working folder before it */
};

/* Both are false, with errno, if it does not fit or is not well formed. `room` counts the end. */
bool rw_widen(const char *text, wchar_t *wide, size_t room);
bool rw_narrow(const wchar_t *wide, char *text, size_t room);

/* Absolute, and in the form that has no limit of 260 characters. False, with errno, on failure. */
bool rw_path_to_system(const char *path, wchar_t wide[RW_WIDE_PATH_SIZE]);
bool rw_path_from_system(const wchar_t *wide, char path[RW_PATH_SIZE]);

/* Opens a file or a folder only to ask about it, which nobody can hinder, and which hinders nobody.
 * NULL, with errno, on failure. */
HANDLE rw_open_for_asking(const char *path);

/* Sets errno from GetLastError, and gives it. */
int rw_note_last_error(void);

#endif
