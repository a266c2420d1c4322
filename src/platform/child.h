/* What each system does for process.c. */
#ifndef RW_PLATFORM_CHILD_H
#define RW_PLATFORM_CHILD_H

#include "platform/process.h"

typedef enum rw_child_errors {
    RW_CHILD_ERRORS_SHOWN,
    RW_CHILD_ERRORS_DROPPED,
    RW_CHILD_ERRORS_PIPED, /* with its stdout */
} rw_child_errors;

typedef struct rw_child {
    rw_process process;
    intptr_t printed; /* the pipe from its stdout */
} rw_child;

/* It has no input. Gives errno or 0. */
int rw_child_start(const char *const *words, rw_child_errors errors, rw_child *child);

/* Waits a moment for what it prints, and gives how much has come. */
size_t rw_child_read(rw_child *child, char *bytes, size_t room);

/* If so, this sets the ending and the code. Do not ask again. */
bool rw_child_has_ended(const rw_child *child, rw_process_result *result);

void rw_child_kill(const rw_child *child);
void rw_child_close(const rw_child *child);

#endif
