/* This process and its surroundings: other programs, stderr, and the user's folders. */
#ifndef RW_CORE_BASE_PROCESS_H
#define RW_CORE_BASE_PROCESS_H

#include "rowan/extend/buffer.h"

/* Runs a program from the PATH, without a shell, and adds what it prints to `output`. `words` ends
 * with NULL. If it `is_quiet`, its complaints are dropped. True if it exits with 0. */
bool rw_process_run(const char *const *words, bool is_quiet, rw_buffer *output);

typedef enum rw_process_ending {
    RW_PROCESS_EXITED,      /* `code` is its status */
    RW_PROCESS_SIGNALLED,   /* `code` is the signal */
    RW_PROCESS_NOT_STARTED, /* `code` is errno */
    RW_PROCESS_TIMED_OUT,
} rw_process_ending;

typedef struct rw_process_result {
    rw_process_ending ending;
    int code;
    double seconds;
    bool has_dropped_output;
} rw_process_result;

/* Runs a program with no input, and kills it after `seconds`. `output` gets the last `most` bytes
 * of its stdout and stderr together. Time in which this process is suspended does not count. */
rw_process_result rw_process_run_for(const char *const *words, double seconds, size_t most,
                                     rw_buffer *output);

/* Points stderr at nothing, around a library that complains there and cannot be told not to.
 * The first gives what the second needs: the real stderr, or -1 if it was left in place. */
int rw_stderr_mute(void);
void rw_stderr_restore(int real);

/* `$VARIABLE/rowan/NAME`, or else `$HOME/FALLBACK/rowan/NAME`; false if there is neither. A
 * relative folder is ignored: it would start at the working folder, which is often a project. */
bool rw_user_file(const char *variable, const char *fallback, const char *name,
                  char path[RW_PATH_SIZE]);

#endif
