/* The standard streams. */
#ifndef RW_PLATFORM_TERMINAL_H
#define RW_PLATFORM_TERMINAL_H

#include <stdbool.h>
#include <stdio.h>

/* Whether a person may be at its other end. */
bool rw_is_terminal(FILE *stream);

/* Points stderr at nothing, around a driver that prints there and cannot be told not to.
 * The first gives what the second needs: the real stderr, or -1 if it was left in place. */
int rw_stderr_mute(void);
void rw_stderr_restore(int real);

#endif
