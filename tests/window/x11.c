#include "window/desktop.h"

#include <SDL.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>

enum {
    MOST_WORDS = 64,
};

pid_t desktop_launch(char *const words[], int output) {
    pid_t child = fork();
    cr_assert_geq(child, 0);
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        dup2(output, STDOUT_FILENO);
        /* Xvfb complains of each display number that it finds taken. */
        dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDERR_FILENO);
        execvp(words[0], words);
        _exit(127);
    }
    return child;
}

pid_t desktop_start_server(int width, int height) {
    int ends[2];
    cr_assert_eq(pipe2(ends, O_CLOEXEC), 0);
    char screen[32];
    snprintf(screen, sizeof screen, "%dx%dx24", width, height);
    char *words[] = {"Xvfb", "-displayfd", "1",   "-screen",  "0",
                     screen, "-nolisten",  "tcp", "-noreset", NULL};
    pid_t server = desktop_launch(words, ends[1]);
    close(ends[1]);
    FILE *answer = fdopen(ends[0], "r");
    char display[16] = ":";
    cr_assert_not_null(fgets(display + 1, sizeof display - 1, answer), "is Xvfb installed?");
    fclose(answer);
    display[strcspn(display, "\n")] = '\0';
    setenv("DISPLAY", display, true);
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", true);
    unsetenv("WAYLAND_DISPLAY");
    unsetenv("SDL_VIDEODRIVER");
    return server;
}

void desktop_do(const char *commands) {
    char *text = strdup(commands);
    char *words[MOST_WORDS] = {"xdotool", "search", "--sync", "--name", TITLE};
    char *rest = text;
    for (int count = 5; rest && count < MOST_WORDS - 1; count++)
        words[count] = strsep(&rest, " ");
    int status = -1;
    waitpid(desktop_launch(words, STDOUT_FILENO), &status, 0);
    free(text);
    cr_assert_eq(status, 0, "xdotool %s", commands);
}

/* Once the GL driver is unloaded, what its globals point to looks like a leak. */
static int keep_loaded(struct dl_phdr_info *library, size_t size, void *user) {
    (void)size;
    (void)user;
    if (strstr(library->dlpi_name, "_dri.so") || strstr(library->dlpi_name, "libgallium"))
        dlopen(library->dlpi_name, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
    return 0;
}

void desktop_focus(desktop *desk) {
    desktop_do("windowfocus --sync %1");
    step_until(desk, SDL_GetKeyboardFocus() != NULL);
}

void desktop_stop_server(pid_t server) {
    kill(server, SIGTERM);
    waitpid(server, NULL, 0);
}

void desktop_keep_driver(void) {
    dl_iterate_phdr(keep_loaded, NULL);
}
