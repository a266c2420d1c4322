#include "editor/user.h"

#include "window/desktop.h"

#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>

enum {
    SCREEN_WIDTH = 900,
    SCREEN_HEIGHT = 760,
    TEXT_SIZE = 1 << 16,
};

static workshop home;
static pid_t server, editors[2];
static int editor_count;
static char answer[TEXT_SIZE], widgets[TEXT_SIZE];

static void read_all(FILE *file, char text[TEXT_SIZE]) {
    text[file ? fread(text, 1, TEXT_SIZE - 1, file) : 0] = '\0';
}

static void read_file(const char *path, char text[TEXT_SIZE]) {
    FILE *file = fopen(path, "r");
    read_all(file, text);
    if (file)
        fclose(file);
}

const char *user_read(const char *path) {
    read_file(path, answer);
    return answer;
}

const char *user_run(const char *command) {
    FILE *output = popen(command, "r"); /* NOLINT(cert-env33-c): the tests' own commands */
    cr_assert_not_null(output);
    read_all(output, answer);
    pclose(output);
    return answer;
}

static void xdotool(const char *format, ...) RW_PRINTF(1, 2);

/* Words are parted by spaces, until one that is `--`; the rest is one word. */
static void xdotool(const char *format, ...) {
    char line[512];
    va_list values;
    va_start(values, format);
    vsnprintf(line, sizeof line, format, values);
    va_end(values);
    char *words[32] = {"xdotool"};
    char *rest = line;
    for (int count = 1; rest && count < 31; count++)
        words[count] = strsep(&rest, strcmp(words[count - 1], "--") == 0 ? "" : " ");
    int status = -1;
    waitpid(desktop_launch(words, STDOUT_FILENO), &status, 0);
    cr_assert_eq(status, 0, "xdotool %s", words[1]);
}

/* The frame that the list is of, negated while the editor has more to do. */
static long read_widgets(void) {
    char path[32];
    snprintf(path, sizeof path, "widgets-%d", editor_count);
    read_file(path, widgets);
    char *rest = widgets;
    long frame = *widgets ? strtol(widgets + strlen("frame "), &rest, 10) : 0;
    return strncmp(rest, " idle", 5) == 0 ? frame : -frame;
}

static bool has_ended(void) {
    siginfo_t info = {0};
    waitid(P_PID, (id_t)editors[editor_count - 1], &info, WEXITED | WNOHANG | WNOWAIT);
    return info.si_pid != 0;
}

static void settle(void) {
    long start = labs(read_widgets());
    for (int tries = 30000; read_widgets() < start + 2 && !has_ended(); tries--) {
        cr_assert_gt(tries, 0, "the editor hangs");
        usleep(2000);
    }
}

long user_wait_frames(int count) {
    for (int i = 0; i < count; i += 2)
        settle();
    return strtol(strchr(widgets, ',') + 1, NULL, 10);
}

static void attend(void) {
    settle();
    cr_assert_not(has_ended(), "%s", user_read("said"));
    xdotool("search --sync --all --onlyvisible --pid %d --name Rowan windowraise %%1 windowfocus "
            "--sync %%1",
            editors[editor_count - 1]);
    settle();
}

void user_arrive(void) {
    workshop_start(&home);
#ifndef DRIVES_WINDOWS
    server = desktop_start_server(SCREEN_WIDTH, SCREEN_HEIGHT);
#endif
    char text[RW_PATH_SIZE];
    snprintf(text, sizeof text, "%s/bin:" PROGRAMS ":%s", home.folder, getenv("PATH"));
    setenv("PATH", text, true);
    setenv("HOME", home.folder, true);
    unsetenv("XDG_CONFIG_HOME");
    unsetenv("XDG_STATE_HOME");
    workshop_write(
        ".config/rowan/editor.toml",
        "width = 900\nheight = 760\nleft = 200\nright = 340\nbottom = 380\ngrid = false\n");
    workshop_write("bin/code", "#!/bin/sh\nprintf '[%s]' \"$@\" | sed \"s|$HOME|~|g\" > "
                               "\"$HOME/launching\"\nmv \"$HOME/launching\" \"$HOME/launched\"\n");
    chmod("bin/code", 0700);
    cr_assert_eq(symlink("code", "bin/xdg-open"), 0);
}

void user_leave(void) {
    while (editor_count > 0) {
        kill(editors[--editor_count], SIGKILL);
        waitpid(editors[editor_count], NULL, 0);
    }
    if (server)
        desktop_stop_server(server);
    workshop_end(&home);
}

void user_open(const char *path) {
    char list[32];
    snprintf(list, sizeof list, "widgets-%d", editor_count + 1);
    remove(list);
    pid_t child = fork();
    cr_assert_geq(child, 0);
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        setenv("ROWAN_WIDGET_LIST", list, true);
        dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
        dup2(open("said", O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600), STDERR_FILENO);
        execlp("rowan", "rowan", "edit", path, NULL);
        _exit(127);
    }
    editors[editor_count++] = child;
    attend();
}

static int reap(void) {
    int status = -1;
    user_await(has_ended());
    waitpid(editors[--editor_count], &status, 0);
    if (editor_count > 0)
        attend();
    return status;
}

void user_await_exit(void) {
    cr_assert_eq(reap(), 0, "%s", user_read("said"));
}

void user_kill(void) {
    kill(editors[editor_count - 1], SIGKILL);
    reap();
}

/* One of exactly that name, or else the last whose name ends so. */
static bool look_for(const char *widget, spot *place) {
    bool is_found = false;
    read_widgets();
    for (char *line = strchr(widgets, '\n'); line && line[1]; line = strchr(line + 1, '\n')) {
        char *name = line;
        long numbers[4];
        for (size_t i = 0; i < RW_COUNT(numbers); i++)
            numbers[i] = strtol(name, &name, 10);
        size_t length = strcspn(++name, "\n");
        const char *end = name + length - strlen(widget);
        if (length < strlen(widget) || strncmp(end, widget, strlen(widget)) != 0 ||
            (end > name && end[-1] != '/'))
            continue;
        *place = (spot){(int)numbers[0], (int)numbers[1]};
        if (end == name)
            return true;
        is_found = true;
    }
    return is_found;
}

bool user_sees(const char *widget) {
    return look_for(widget, &(spot){0});
}

spot user_find(const char *widget) {
    spot place = {0};
    for (int tries = 3000; !look_for(widget, &place); tries--) {
        cr_assert(tries > 0 && !has_ended(), "no widget '%s' in:\n%s\n%s", widget, widgets,
                  user_read("said"));
        usleep(10000);
    }
    return place;
}

spot user_beside(const char *widget, int right, int down) {
    spot place = user_find(widget);
    return (spot){place.x + right, place.y + down};
}

void user_move(spot place) {
    xdotool("mousemove %d %d", place.x, place.y);
    settle();
}

/* Shifting by some pixels each time keeps two clicks from being a double one. */
void user_click_at(spot place, int button, const char *modifier) {
    static int clicks;
    place.x += clicks++ % 2 ? 3 : -3;
    if (modifier)
        xdotool("mousemove %d %d keydown %s click %d keyup %s", place.x, place.y, modifier, button,
                modifier);
    else
        xdotool("mousemove %d %d click %d", place.x, place.y, button);
    settle();
}

void user_click(const char *names) {
    char list[256];
    snprintf(list, sizeof list, "%s", names);
    for (char *rest = list; rest;)
        user_click_at(user_find(strsep(&rest, "|")), 1, NULL);
}

void user_double_click(const char *widget) {
    user_move(user_beside(widget, 9, 0));
    xdotool("click --repeat 2 --delay 0 1");
    settle();
}

void user_press(spot place) {
    xdotool("mousemove %d %d mousedown 1", place.x, place.y);
    settle();
}

void user_release(void) {
    xdotool("mouseup 1");
    settle();
}

void user_drag(spot from, spot to) {
    user_press(from);
    user_move((spot){(from.x + to.x) / 2, (from.y + to.y) / 2});
    user_move(to);
    user_release();
}

void user_keys(const char *keys) {
    char list[256];
    snprintf(list, sizeof list, "%s", keys);
    for (char *rest = list; rest; settle())
        xdotool("key --delay 0 %s", strsep(&rest, " "));
}

void user_type(const char *text) {
    xdotool("type --delay 0 -- %s", text);
    settle();
}

/* The first key brings xdotool's own keyboard into use, which would bring its old layout along. */
void user_use_layout(const char *layout) {
    char command[64];
    user_keys("shift");
    snprintf(command, sizeof command, "setxkbmap %s && echo done", layout);
    cr_assert_str_eq(user_run(command), "done\n");
    settle();
}

void user_enter(const char *field, const char *text) {
    user_click(field);
    user_type(text);
    user_keys("Return");
}
