#include "lua/stage.h"

#include "core/base/files.h"
#include "platform/files.h"
#include "platform/process.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utime.h>

enum {
    MOST_ARGUMENTS = 32,
    SECONDS_BEFORE_GIVING_UP = 120,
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

void stage_close(stage *self) {
    rw_engine_destroy(self->engine);
    rw_buffer_free(&self->output);
    cr_assert_eq(chdir("/"), 0);
    rw_remove_tree(self->folder);
    cr_assert_eq(rw_entry_at(self->folder), RW_ENTRY_NONE);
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
    time_t time = 1000000000 + 2 * self->saves;
    cr_assert_eq(utime(path, &(struct utimbuf){time, time}), 0);
}

char *stage_read(const char *path) {
    rw_files files = rw_default_files();
    rw_allocator allocator = rw_default_allocator();
    char *text;
    size_t size;
    return rw_file_read(&files, &allocator, path, &text, &size) == RW_OK ? text : NULL;
}

void stage_copy(const char *from, const char *to) {
    rw_files files = rw_default_files();
    rw_allocator allocator = rw_default_allocator();
    rw_arena arena = {.allocator = &allocator};
    rw_listing listing = {0};
    char *bytes = NULL;
    size_t size;
    if (rw_file_read(&files, &allocator, from, &bytes, &size) == RW_OK)
        cr_assert_eq(rw_file_replace(&files, to, bytes, size), RW_OK);
    else
        cr_assert(rw_folder_list(&files, &arena, from, &listing) == RW_OK && listing.count > 0);
    for (uint32_t i = 0; i < listing.count; i++)
        stage_copy(rw_arena_format(&arena, "%s/%s", from, listing.names[i]),
                   rw_arena_format(&arena, "%s/%s", to, listing.names[i]));
    free(bytes);
    rw_arena_free(&arena);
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

static int run_child(stage *self, const char *const *words) {
    rw_process_result result =
        rw_process_run_for(words, SECONDS_BEFORE_GIVING_UP, SIZE_MAX, &self->output);
    cr_assert_neq(result.ending, RW_PROCESS_NOT_STARTED);
    return result.ending == RW_PROCESS_EXITED ? result.code : 128 + result.code;
}

int stage_run(stage *self, const char *arguments) {
    char text[RW_PATH_SIZE];
    snprintf(text, sizeof text, "%s", arguments);
    char *line = text;
    const char *words[MOST_ARGUMENTS + 1] = {PROGRAMS "/rowan"};
    for (int count = 1; line && count < MOST_ARGUMENTS; count++)
        words[count] = strsep(&line, " ");
    setenv("ROWAN_BUILD", BUILD_FOLDER, 1);
    return run_child(self, words);
}

/* Git reads no settings of whoever runs the tests. */
int stage_shell(stage *self, const char *line) {
    char path[2 * RW_PATH_SIZE];
    snprintf(path, sizeof path, "PATH=" PROGRAMS ":%s", getenv("PATH"));
    setenv("ROWAN_BUILD", BUILD_FOLDER, 1);
    setenv("ROWAN_ROOT", SOURCE_FOLDER, 1);
    return run_child(self, (const char *[]){"env", path, "GIT_CONFIG_GLOBAL=/dev/null",
                                            "GIT_CONFIG_SYSTEM=/dev/null", "sh", "-c", line, NULL});
}

void stage_use_own_config(void) {
    unsetenv("XDG_CONFIG_HOME");
    setenv("HOME", "/proc/self/cwd/../home", 1);
    setenv("ROWAN_HEADERS", SOURCE_FOLDER "/include", 1);
}
