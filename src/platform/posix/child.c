#include "platform/process.h"

#include "platform/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

bool rw_process_run(const char *const *words, bool is_quiet, rw_buffer *output) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return false;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    if (is_quiet)
        posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child;
    bool has_started = posix_spawnp(&child, words[0], &actions, NULL, (char **)words, environ) == 0;
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    char block[4096];
    for (ssize_t step; (step = read(ends[0], block, sizeof block)) != 0;) {
        if (step > 0)
            rw_buffer_add(output, block, (size_t)step);
        else if (errno != EINTR)
            break;
    }
    close(ends[0]);
    int status = 1;
    return has_started && waitpid(child, &status, 0) == child && status == 0;
}

/* Gives errno, or 0 and the end of a pipe from which to read all that it prints. */
static int spawn_with_pipe(const char *const *words, pid_t *child, int *printed) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return errno;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    int error = posix_spawnp(child, words[0], &actions, NULL, (char **)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (error)
        close(ends[0]);
    *printed = ends[0];
    return error;
}

/* Waits a moment for output, and closes the pipe at its end. False if none has come. */
static bool read_some(struct pollfd *printed, rw_buffer *output) {
    char block[16 << 10];
    if (poll(printed, 1, printed->fd < 0 ? 1 : 100) <= 0)
        return false;
    ssize_t size = read(printed->fd, block, sizeof block);
    if (size > 0) {
        rw_buffer_add(output, block, (size_t)size);
    } else if (size == 0 || errno != EINTR) {
        close(printed->fd);
        printed->fd = -1;
    }
    return size > 0;
}

static bool keep_last(rw_buffer *text, size_t most) {
    if (text->length <= most)
        return false;
    memmove(text->bytes, text->bytes + text->length - most, most + 1);
    text->length = most;
    return true;
}

rw_process_result rw_process_run_for(const char *const *words, double seconds, size_t most,
                                     rw_buffer *output) {
    static const double longest_step = 0.5; /* a longer one is a suspension */
    pid_t child = 0;
    struct pollfd printed = {.events = POLLIN};
    rw_process_result result = {.ending = RW_PROCESS_NOT_STARTED,
                                .code = spawn_with_pipe(words, &child, &printed.fd)};
    if (result.code)
        return result;
    int status = 1 << 8;
    bool has_ended = false;
    for (double before = rw_clock_seconds(); result.seconds < seconds;) {
        if (!read_some(&printed, output)) {
            if (has_ended)
                break;
            has_ended = waitpid(child, &status, WNOHANG) != 0;
        }
        result.has_dropped_output |= keep_last(output, most);
        double now = rw_clock_seconds();
        result.seconds += fmin(now - before, longest_step);
        before = now;
    }
    if (printed.fd >= 0)
        close(printed.fd);
    if (!has_ended) {
        kill(child, SIGKILL);
        waitpid(child, &status, 0);
        result.ending = RW_PROCESS_TIMED_OUT;
        return result;
    }
    result.ending = WIFEXITED(status) ? RW_PROCESS_EXITED : RW_PROCESS_SIGNALLED;
    result.code = WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status);
    return result;
}

int rw_process_launch(const char *const *words, rw_process *process) {
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
    pid_t child = 0;
    int error = posix_spawnp(&child, words[0], &actions, &attributes, (char **)words, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    *process = child;
    return error;
}

bool rw_process_has_ended(rw_process process) {
    return waitpid((pid_t)process, NULL, WNOHANG) != 0;
}

long rw_process_own_id(void) {
    return getpid();
}
