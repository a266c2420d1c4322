#include "platform/signals.h"

#include "platform/windows/system.h"

#include <stdatomic.h>

/* A handler can reach nothing but a global. */
static atomic_bool interrupted;

/* It has a thread of its own. When the console is closed, the program ends as soon as this returns,
 * or after five seconds. */
static BOOL WINAPI note_interruption(DWORD event) {
    bool is_first = !atomic_exchange(&interrupted, true);
    if (event == CTRL_CLOSE_EVENT)
        Sleep(INFINITE);
    return is_first;
}

void rw_catch_interruptions(void) {
    interrupted = false;
    SetConsoleCtrlHandler(note_interruption, FALSE);
    SetConsoleCtrlHandler(note_interruption, TRUE);
}

bool rw_was_interrupted(void) {
    return interrupted;
}
