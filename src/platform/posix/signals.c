#include "platform/signals.h"

#include <signal.h>
#include <stddef.h>

/* A signal handler can reach nothing but a global. */
static volatile sig_atomic_t interrupted;

static void note_interruption(int signal_number) {
    interrupted = signal_number;
}

void rw_catch_interruptions(void) {
    struct sigaction action = {.sa_handler = note_interruption,
                               .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
    interrupted = 0;
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

bool rw_was_interrupted(void) {
    return interrupted;
}
