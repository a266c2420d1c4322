#include "lua/stage.h"

#include "core/base/files.h"

#include <criterion/criterion.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MOST_ARGUMENTS = 32,
    SECONDS_BEFORE_GIVING_UP = 60,
};

static void keep_line(void *user, const char *line, size_t length) {
    stage *self = user;
    rw_buffer_add(&self->output, line, length);
    rw_buffer_add_char(&self->output, '\n');
}

static void keep_diagnostic(void *user, const rw_diagnostic *diagnostic) {
    stage *self = user;
    rw_buffer_format(&self->output, "%s:%u: %s: %s\n", diagnostic->file ? diagnostic->file : "",
                     diagnostic->line, diagnostic->severity == RW_ERROR ? "error" : "warning",
                     diagnostic->message);
}

static double read_clock(void *user) {
    stage *self = user;
    self->clock += 1e-5;
    return self->clock;
}

void stage_open(stage *self) {
    *self = (stage){.folder = "/tmp/rowan-stage-XXXXXX",
                    .allocator = rw_default_allocator(),
                    .options = rw_default_engine_options()};
    self->output.allocator = &self->allocator;
    self->options.world.reporter = (rw_reporter){keep_diagnostic, self};
    self->options.print = keep_line;
    self->options.clock = read_clock;
    self->options.user = self;
    self->options.hot_reload = true;
    self->options.save_folder = "../saves";
    cr_assert(mkdtemp(self->folder) && chdir(self->folder) == 0);
    cr_assert(mkdir("game", 0700) == 0 && chdir("game") == 0);
    stage_write(self, "project.toml", "");
    stage_write(self, "scenes/main.toml", "script = \"main.lua\"\n");
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

void stage_close(stage *self) {
    rw_engine_destroy(self->engine);
    rw_buffer_free(&self->output);
    cr_assert(chdir("/") == 0 && nftw(self->folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS) == 0);
}

static void make_folders_above(const char *path) {
    char folder[RW_PATH_SIZE];
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        mkdir(folder, 0700);
    }
}

/* A test saves faster than the file system's clock ticks, so each save is given its own time. */
void stage_write(stage *self, const char *path, const char *text) {
    make_folders_above(path);
    FILE *file = fopen(path, "wb");
    cr_assert(file && fputs(text, file) >= 0 && fclose(file) == 0, "cannot write %s", path);
    self->saves++;
    struct timespec times[2] = {{.tv_sec = self->saves}, {.tv_sec = self->saves}};
    cr_assert_eq(utimensat(AT_FDCWD, path, times, 0), 0);
}

char *stage_read(const char *path) {
    rw_files files = rw_default_files();
    rw_allocator allocator = rw_default_allocator();
    char *text;
    size_t size;
    return rw_file_read(&files, &allocator, path, &text, &size) == RW_OK ? text : NULL;
}

void stage_play(stage *self, int frames) {
    if (!self->engine) {
        bool has_started = rw_engine_create(".", &self->options, &self->engine) == RW_OK &&
                           rw_engine_start(self->engine) == RW_OK;
        cr_assert(has_started, "%s", rw_buffer_text(&self->output));
    }
    for (int frame = 0; frame < frames; frame++) {
        self->clock += 1.0 / 60;
        rw_engine_frame(self->engine, 1.0 / 60);
    }
}

static void become_the_program(char *line) {
    char *arguments[MOST_ARGUMENTS + 1] = {"rowan"};
    for (int count = 1; line && count < MOST_ARGUMENTS; count++)
        arguments[count] = strsep(&line, " ");
    execv(BUILD_FOLDER "/rowan", arguments);
}

/* Git reads no settings of whoever runs the tests. */
static void become_a_shell(char *line) {
    char path[2 * RW_PATH_SIZE];
    snprintf(path, sizeof path, BUILD_FOLDER ":%s", getenv("PATH"));
    setenv("PATH", path, 1);
    setenv("GIT_CONFIG_GLOBAL", "/dev/null", 1);
    setenv("GIT_CONFIG_SYSTEM", "/dev/null", 1);
    execl("/bin/sh", "sh", "-c", line, NULL);
}

static int run_child(stage *self, void (*become)(char *line), const char *arguments) {
    char text[RW_PATH_SIZE];
    snprintf(text, sizeof text, "%s", arguments);
    int ends[2];
    cr_assert_eq(pipe(ends), 0);
    pid_t child = fork();
    cr_assert_geq(child, 0);
    if (child == 0) {
        dup2(ends[1], STDOUT_FILENO);
        dup2(ends[1], STDERR_FILENO);
        alarm(SECONDS_BEFORE_GIVING_UP);
        become(text);
        _exit(127);
    }
    close(ends[1]);
    for (ssize_t size; (size = read(ends[0], text, sizeof text)) > 0;)
        rw_buffer_add(&self->output, text, (size_t)size);
    close(ends[0]);
    int status = 0;
    cr_assert_eq(waitpid(child, &status, 0), child);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

int stage_run(stage *self, const char *arguments) {
    return run_child(self, become_the_program, arguments);
}

int stage_shell(stage *self, const char *line) {
    return run_child(self, become_a_shell, line);
}

void stage_use_own_config(void) {
    unsetenv("XDG_CONFIG_HOME");
    setenv("HOME", "/proc/self/cwd/../home", 1);
    setenv("ROWAN_HEADERS", SOURCE_FOLDER "/include", 1);
}
