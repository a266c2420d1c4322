/* This process and its surroundings: other programs, stderr, and the user's folders. */
#ifndef RW_BASE_PROCESS_H
#define RW_BASE_PROCESS_H

#include "base/buffer.h"

/* Runs a program from the PATH, without a shell, and adds what it prints to `output`. `words` ends
 * with NULL. If it `is_quiet`, its complaints are dropped. True if it exits with 0. */
bool rw_process_run(const char *const *words, bool is_quiet, rw_buffer *output);

/* Points stderr at nothing, around a library that complains there and cannot be told not to.
 * The first gives what the second needs: the real stderr, or -1 if it was left in place. */
int rw_stderr_mute(void);
void rw_stderr_restore(int real);

/* `$VARIABLE/rowan/NAME`, or else `$HOME/FALLBACK/rowan/NAME`; false if there is neither. A
 * relative folder is ignored: it would start at the working folder, which is often a project. */
bool rw_user_file(const char *variable, const char *fallback, const char *name,
                  char path[RW_PATH_SIZE]);

#endif
