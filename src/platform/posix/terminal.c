#include "platform/terminal.h"

#include <fcntl.h>
#include <unistd.h>

rw_streams rw_streams_open(void) {
    return (rw_streams){0};
}

void rw_streams_show_kept(const rw_streams *streams, const char *title) {
    (void)streams, (void)title;
}

bool rw_is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

int rw_stderr_mute(void) {
    int sink = open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (sink < 0)
        return -1;
    fflush(stderr);
    int real = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
    if (real >= 0)
        dup2(sink, STDERR_FILENO);
    close(sink);
    return real;
}

void rw_stderr_restore(int real) {
    if (real < 0)
        return;
    fflush(stderr);
    dup2(real, STDERR_FILENO);
    close(real);
}
