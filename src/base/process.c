#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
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

bool rw_user_file(const char *variable, const char *fallback, const char *name,
                  char path[RW_PATH_SIZE]) {
    const char *folder = getenv(variable);
    const char *home = getenv("HOME");
    if (folder && folder[0] == '/')
        return snprintf(path, RW_PATH_SIZE, "%s/rowan/%s", folder, name) < RW_PATH_SIZE;
    return home && home[0] == '/' &&
           snprintf(path, RW_PATH_SIZE, "%s/%s/rowan/%s", home, fallback, name) < RW_PATH_SIZE;
}
