#include "cli/cli.h"

#include "core/base/path.h"
#include "engine/scenes.h"

#include <math.h>
#include <stdio.h>

rw_engine *rw_cli_open_engine(const rw_command_line *line) {
    rw_engine *engine = NULL;
    rw_engine_create(rw_command_line_path(line), &line->engine, &engine);
    return engine;
}

rw_engine *rw_cli_open_quiet_engine(const char *path) {
    rw_engine_options options = rw_default_engine_options();
    options.world.reporter = (rw_reporter){0};
    options.trust = RW_TRUST_NEVER;
    char folder[RW_PATH_SIZE];
    snprintf(folder, sizeof folder, "%s", path);
    rw_engine *engine = NULL;
    while (rw_engine_create_despite_faults(folder, &options, &engine) != RW_OK &&
           rw_path_to_parent(folder))
        continue;
    if (!engine && rw_engine_create_despite_faults(".", &options, &engine) != RW_OK)
        fputs("rowan: error: cannot set up the engine\n", stderr);
    return engine;
}

rw_project_root rw_cli_project_of(const char *path) {
    rw_files files = rw_default_files();
    char place[RW_PATH_SIZE];
    snprintf(place, sizeof place, "%s%s", rw_path_is_absolute(path) ? "" : "./", path);
    rw_project_root root = {.folder = "."};
    while (rw_find_project_root(&files, place, &root) != RW_OK && rw_path_to_parent(place))
        continue;
    return root;
}

rw_lock rw_cli_lock_project(const char *path) {
    static const double silent_seconds = 5;
    rw_project_root root = rw_cli_project_of(path);
    rw_lock lock;
    if (!rw_lock_take(&lock, root.folder, silent_seconds)) {
        fputs("rowan: waiting for another program that is changing the project\n", stderr);
        rw_lock_take(&lock, root.folder, INFINITY);
    }
    return lock;
}

bool rw_cli_read(rw_source *source, const char *path) {
    rw_files files = rw_default_files();
    source->name = path;
    return rw_source_load(source, &files) == RW_OK;
}
