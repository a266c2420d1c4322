#include "authoring/commands/commands.h"
#include "cli/cli.h"
#include "core/base/files.h"
#include "core/base/path.h"
#include "engine/project/project_root.h"
#include "platform/paths.h"

#include <stdio.h>
#include <string.h>

static int fail(const char *path, const char *reason) {
    fprintf(stderr, "%s: error: %s\n", path, reason);
    return RW_EXIT_FAULT;
}

/* With no project file, the working folder is the root if it holds both. */
static bool find_root(const rw_files *files, const char *from, char root[RW_PATH_SIZE]) {
    char above[RW_PATH_SIZE];
    char working[RW_PATH_SIZE];
    rw_project_root found;
    memcpy(above, from, RW_PATH_SIZE);
    rw_path_to_parent(above);
    if (rw_find_project_root(files, above, &found) != RW_OK ||
        files->resolve(files->user, found.folder, root) != RW_OK)
        return false;
    bool is_guessed = !found.file && strcmp(root, above) == 0;
    if (is_guessed && files->resolve(files->user, ".", working) == RW_OK &&
        rw_path_within(working, from))
        memcpy(root, working, RW_PATH_SIZE);
    return true;
}

static int move(const rw_command_line *line, const char *root, const char *from, const char *to) {
    rw_session_options options = {
        .engine = line->engine, .is_without_scene = true, .is_under_lock = true};
    rw_lock lock = rw_cli_lock_project(root);
    rw_session *session;
    bool fine = rw_session_open(root, &options, &session) == RW_OK &&
                rw_edit_move_file(session, from, to) == RW_OK;
    rw_session_close(session);
    rw_lock_release(&lock);
    return fine ? RW_EXIT_FINE : RW_EXIT_FAULT;
}

static int run(const rw_command_line *line) {
    rw_files files = rw_default_files();
    const char *given = line->operands[1];
    char from[RW_PATH_SIZE];
    char to[RW_PATH_SIZE];
    char root[RW_PATH_SIZE];
    char into[RW_PATH_SIZE];
    rw_file_info info;
    if (!rw_file_absolute(&files, line->operands[0], from) ||
        files.stat(files.user, from, &info) != RW_OK || !find_root(&files, from, root))
        return fail(line->operands[0], "no such file or folder");
    if (!rw_file_absolute(&files, given, to))
        return fail(given, "the path is too long");
    bool is_folder = (rw_file_is(&files, to, RW_FILE_FOLDER) && !rw_is_other_spelling(from, to)) ||
                     (info.kind != RW_FILE_FOLDER && *given && given[strlen(given) - 1] == '/');
    if (!rw_path_join(is_folder ? to : "", is_folder ? rw_path_name(from) : to, into))
        return fail(given, "the path is too long");
    if (!rw_path_within(root, from) || !rw_path_within(root, into))
        return fail(given, "it lies outside the project");
    return move(line, root, rw_path_within(root, from), rw_path_within(root, into));
}

const rw_cli_command rw_mv_command = {
    "mv",
    "FROM TO",
    2,
    2,
    "Move an asset or a folder, and rewrite every reference to it",
    .run = run,
    .flags = RW_COMMAND_LOADS_PLUGINS};
