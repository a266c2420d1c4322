#include "platform/child.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

int rw_child_start(const char *const *words, rw_child_errors errors, rw_child *child) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return errno;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    if (errors == RW_CHILD_ERRORS_PIPED)
        posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
    else if (errors == RW_CHILD_ERRORS_DROPPED)
        posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    pid_t started = 0;
    int error = posix_spawnp(&started, words[0], &actions, NULL, (char **)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (error)
        close(ends[0]);
    *child = (rw_child){started, ends[0]};
    return error;
}

/* The pipe is closed at its end, and is then -1. */
size_t rw_child_read(rw_child *child, char *bytes, size_t room) {
    struct pollfd printed = {(int)child->printed, .events = POLLIN};
    if (poll(&printed, 1, printed.fd < 0 ? 1 : 100) <= 0)
        return 0;
    ssize_t size = read(printed.fd, bytes, room);
    if (size == 0 || (size < 0 && errno != EINTR)) {
        close(printed.fd);
        child->printed = -1;
    }
    return size > 0 ? (size_t)size : 0;
}

bool rw_child_has_ended(const rw_child *child, rw_process_result *result) {
    int status = 1 << 8;
    if (waitpid((pid_t)child->process, &status, WNOHANG) == 0)
        return false;
    result->ending = WIFEXITED(status) ? RW_PROCESS_EXITED : RW_PROCESS_SIGNALLED;
    result->code = WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status);
    return true;
}

void rw_child_kill(const rw_child *child) {
    kill((pid_t)child->process, SIGKILL);
    waitpid((pid_t)child->process, NULL, 0);
}

void rw_child_close(const rw_child *child) {
    if (child->printed >= 0)
        close((int)child->printed);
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
