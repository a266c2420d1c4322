/* Asks another program something. */
#ifndef RW_BASE_PROCESS_H
#define RW_BASE_PROCESS_H

#include "base/buffer.h"

/* Runs a program from the PATH, without a shell, and adds what it prints to `output`. `words` ends
 * with NULL. If it `is_quiet`, its complaints are dropped. True if it exits with 0. */
bool rw_process_run(const char *const *words, bool is_quiet, rw_buffer *output);

#endif
