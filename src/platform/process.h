/* Child processes. */
#ifndef RW_PLATFORM_PROCESS_H
#define RW_PLATFORM_PROCESS_H

#include "rowan/extend/buffer.h"

/* Runs a program from the PATH, with no shell or input, and adds what it prints to `output`.
 * `words` ends with NULL. If it `is_quiet`, its complaints are dropped. True if it exits with 0. */
bool rw_process_run(const char *const *words, bool is_quiet, rw_buffer *output);

typedef enum rw_process_ending {
    RW_PROCESS_EXITED,      /* `code` is its status */
    RW_PROCESS_SIGNALLED,   /* `code` is the signal, or the exception on Windows */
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

typedef intptr_t rw_process;

/* Starts a program with no input, which may outlive this one and its terminal. Gives errno or 0. */
int rw_process_launch(const char *const *words, rw_process *process);

/* Shows a file or a folder in the program that the desktop has for it. `path` is absolute.
 * Gives errno or 0, and may give a process of 0. */
int rw_process_show(const char *path, rw_process *process);

/* Once this is true, the system has forgotten the process: do not ask again. */
bool rw_process_has_ended(rw_process process);

/* No other process that is running has it. */
long rw_process_own_id(void);

#endif
