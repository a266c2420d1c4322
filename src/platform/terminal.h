/* The standard streams. */
#ifndef RW_PLATFORM_TERMINAL_H
#define RW_PLATFORM_TERMINAL_H

#include <stdbool.h>
#include <stdio.h>

/* The streams of a program that has begun. One that was started by a double click on Windows has
 * none, and then this keeps what it says on stderr. */
typedef struct rw_streams {
    bool is_keeping;
} rw_streams;

/* Call first. From now on the streams carry UTF-8, byte for byte, and reach the console that the
 * program was started from. */
rw_streams rw_streams_open(void);

/* Shows what has been kept, if anything, in a message box, and waits for the user to close it. */
void rw_streams_show_kept(const rw_streams *streams, const char *title);

/* Whether a person may be at its other end. */
bool rw_is_terminal(FILE *stream);

/* Points stderr at nothing, around a driver that prints there and cannot be told not to.
 * The first gives what the second needs: the real stderr, or -1 if it was left in place. */
int rw_stderr_mute(void);
void rw_stderr_restore(int real);

#endif
