/* Requests to end the program, such as Ctrl+C. */
#ifndef RW_PLATFORM_SIGNALS_H
#define RW_PLATFORM_SIGNALS_H

#include <stdbool.h>

/* From now on the first request is only noted, so that the program can end in good order. A second
 * ends it at once. */
void rw_catch_interruptions(void);

bool rw_was_interrupted(void);

#endif
