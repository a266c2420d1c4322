/* The steps of an export, in order. */
#include "authoring/export/export.h"

#include "authoring/check/file_names.h"
#include "authoring/export/exporter.h"
#include "authoring/export/project_file.h"
#include "core/base/path.h"
#include "core/base/spelling.h"
#include "core/base/utf8.h"
#include "engine/project/native.h"
#include "engine/project/project_root.h"
#include "engine/project/trust.h"
#include "engine/scenes.h"
#include "platform/folders.h"
#include "rowan/extend/engine.h"

#include <stdio.h>
#include <string.h>

enum {
    LONGEST_NAME = 200, /* in bytes, of the 255 that file systems allow */
};

static bool begin(const rw_exporter *job, const char *work, double share) {
    if (job->options->progress)
        job->options->progress(job->options->user, work, share);
    return job->diagnostics.errors == 0;
}

/* The title, as far as a file can bear it: not hidden, not an option, and not a folder's name. */
static const char *program_name(rw_exporter *job, const char *title) {
    static const char *const folders[] = {RW_EXPORTED_PROJECT, "lib", "licences"};
    bool is_for_windows = job->options->target == RW_TARGET_WINDOWS;
    const char *forbidden = is_for_windows ? RW_WINDOWS_FORBIDS "\x7F" : "/\\\x7F";
    title += strspn(title, ".- ");
    size_t length = strnlen(title, LONGEST_NAME);
    while (length > 0 && (rw_utf8_is_continuation(title[length]) || title[length - 1] == ' '))
        length--;
    char name[LONGEST_NAME + 1] = "play";
    if (length > 0)
        snprintf(name, sizeof name, "%.*s", (int)length, title);
    for (char *at = name; *at; at++)
        *at = (char)((unsigned char)*at < ' ' || strchr(forbidden, *at) ? '_' : *at);
    if (is_for_windows) {
        const char *start = rw_is_windows_device(name, length) ? "_" : "";
        const char *file = rw_arena_format(&job->arena, "%s%s.exe", start, name);
        return file ? file : "";
    }
    for (size_t i = 0; i < RW_COUNT(folders); i++) {
        if (strcasecmp(name, folders[i]) == 0)
            snprintf(name + length, sizeof name - length, ".bin");
    }
    return rw_export_join(job, "", name);
}

/* Those for this system lie beside this program, or where an install has them, and those for
 * another in a folder there. The server is a program that users run, so an install has it beside
 * this one. */
static const char *find_player(rw_exporter *job) {
    const rw_target_facts *target = &rw_targets[job->options->target];
    bool is_own = job->options->target == RW_OWN_TARGET;
    char own_folder[RW_PATH_SIZE] = "";
    if (rw_program_path(own_folder))
        rw_path_to_parent(own_folder);
    const char *folder = rw_export_join(job, own_folder, RW_INSTALLED_PLAYERS);
    if (!rw_file_is(job->files, rw_export_join(job, folder, "licences"), RW_FILE_FOLDER))
        folder = own_folder;
    job->players = rw_export_join(job, folder, is_own ? "" : target->key);
    const char *player = rw_arena_format(
        &job->arena, "%s/rowan-%s%s", is_own && job->options->is_server ? own_folder : job->players,
        job->options->is_server ? "server" : "player", target->program_extension);
    return player ? player : "";
}

static bool find_program(rw_exporter *job, const rw_project *project) {
    if (!job->options->program && project->program)
        rw_report(&job->diagnostics, RW_WARNING, (rw_location){.file = job->root},
                  "the export will lack this game's C code unless you give its program, as in "
                  "--program %s",
                  project->program);
    const rw_target_facts *target = &rw_targets[job->options->target];
    if (!rw_can_export_for(job->options->target))
        return rw_export_fail(job, job->root, "an export for %s can only be made on %s",
                              target->name, target->name);
    if (job->options->program && rw_ends_with(job->options->program, ".exe") &&
        job->options->target != RW_TARGET_WINDOWS)
        return rw_export_fail(job, job->options->program, "such a program needs --target windows");
    const char *player = find_player(job);
    const char *program = job->options->program ? job->options->program : player;
    if (job->options->target != RW_OWN_TARGET && !rw_file_is(job->files, player, RW_FILE_REGULAR))
        return rw_export_fail(job, player,
                              "this Rowan has no player for %s; `./dev build %s` in Rowan's source "
                              "makes it",
                              target->name, target->key);
    return (job->files->resolve(job->files->user, program, job->program) == RW_OK &&
            rw_file_is(job->files, job->program, RW_FILE_REGULAR)) ||
           rw_export_fail(job, program, "the program that is to play the game is missing");
}

static const char *plugin_file(rw_exporter *job, const rw_named_file *plugin, rw_target target) {
    char file[RW_PATH_SIZE];
    rw_plugin_file(plugin->name, rw_targets[target].library_extension, file);
    return rw_export_join(job, "", file);
}

/* The check of the copy has needed this system's plugins. Only the target's stay. */
static bool add_program(rw_exporter *job, rw_engine *engine, const char *title) {
    const rw_project *project = rw_engine_project(engine);
    rw_texts plugins = {0};
    for (uint32_t i = 0; i < project->plugin_count; i++) {
        const char *wanted = plugin_file(job, &project->plugins[i], job->options->target);
        rw_export_note(job, &plugins, wanted);
        for (rw_target other = 0; other < RW_TARGET_COUNT; other++) {
            const char *file = plugin_file(job, &project->plugins[i], other);
            if (strcmp(file, wanted) != 0)
                rw_draft_drop(job, rw_export_join(job, RW_EXPORTED_PROJECT, file));
        }
    }
    const char *name = program_name(job, title);
    bool fine = job->options->target == RW_TARGET_WINDOWS
                    ? rw_export_for_windows(job, engine, name, &plugins)
                    : RW_OWN_TARGET == RW_TARGET_LINUX && rw_export_for_linux(job, name, &plugins);
    rw_array_free(job->arena.allocator, &plugins);
    return fine;
}

/* The copy has lost its folder's name, which stood for a title. And without a project file, it
 * would be taken for a part of any project that it came to lie in. */
static bool settle_project_file(rw_exporter *job, const rw_project_root *root, const char *title) {
    const char *name =
        rw_export_join(job, RW_EXPORTED_PROJECT, root->file ? root->file : "project.toml");
    if (!root->file && !rw_draft_add_text(job, name, "", 0))
        return false;
    const rw_world_options *doors = &job->options->engine.world;
    const char *file = rw_export_join(job, job->draft, name);
    rw_status status = rw_project_file_set(doors, file, "title", title);
    if (status == RW_OK && *root->scene)
        status = rw_project_file_set(doors, file, "entry_scene", root->scene);
    return status == RW_OK || rw_export_fail(job, job->root, "cannot export the project file: %s",
                                             rw_status_text(status));
}

static bool has_plugins(rw_exporter *job, const rw_project *project) {
    const char *copy = rw_export_join(job, job->draft, RW_EXPORTED_PROJECT);
    for (uint32_t i = 0; i < project->plugin_count; i++) {
        const rw_named_file *plugin = &project->plugins[i];
        const char *file = plugin_file(job, plugin, job->options->target);
        if (!rw_file_is(job->files, rw_export_join(job, copy, file), RW_FILE_REGULAR))
            rw_report(&job->diagnostics, RW_ERROR, plugin->origin,
                      "the plugin '%s' is missing, or is left out of the export; it must be built "
                      "for %s",
                      file, rw_targets[job->options->target].name);
    }
    return job->diagnostics.errors == 0;
}

static bool fill_draft(rw_exporter *job, const rw_project_root *root, rw_engine *engine) {
    const rw_project *project = rw_engine_project(engine);
    const char *title = project->has_title ? project->title : rw_path_name(job->root);
    return rw_export_project_files(job, engine) && settle_project_file(job, root, title) &&
           has_plugins(job, project) && begin(job, "Checking the copy", 0) &&
           rw_export_check_copy(job) && begin(job, "Adding the program", 0) &&
           add_program(job, engine, title) && begin(job, "Adding the program", 0.5) &&
           rw_export_licences(job);
}

static bool open_project(rw_exporter *job, const char *path, rw_project_root *root,
                         rw_engine **engine) {
    rw_engine_options quiet = job->options->engine;
    quiet.world.reporter = (rw_reporter){0};
    rw_status status = rw_find_project_root(job->files, path, root);
    if (status == RW_OK)
        status = job->files->resolve(job->files->user, root->folder, job->root);
    job->is_trusted =
        quiet.trust == RW_TRUST_ALWAYS || (status == RW_OK && quiet.trust == RW_TRUST_REMEMBERED &&
                                           rw_project_is_trusted(job->files, job->root));
    if (status == RW_OK)
        status = rw_engine_create_despite_faults(path, &quiet, engine);
    return status == RW_OK ||
           rw_export_fail(job, path, "cannot open it: %s", rw_file_failure_text(status));
}

bool rw_export(const char *path, const char *folder, const rw_export_options *options) {
    const rw_world_options *doors = &options->engine.world;
    rw_exporter job = {options,
                       &doors->files,
                       {doors->reporter, .strict = doors->strict},
                       .arena.allocator = &doors->allocator,
                       .located.allocator = &doors->allocator};
    rw_project_root root;
    rw_engine *engine = NULL;
    bool fine = begin(&job, "Checking the project", 0) &&
                open_project(&job, path, &root, &engine) &&
                find_program(&job, rw_engine_project(engine)) &&
                rw_export_check_project(&job, path) && rw_destination_open(&job, folder) &&
                fill_draft(&job, &root, engine) && rw_destination_commit(&job);
    rw_destination_close(&job);
    rw_engine_destroy(engine);
    rw_array_free(job.arena.allocator, &job.written);
    rw_array_free(job.arena.allocator, &job.libraries);
    rw_buffer_free(&job.located);
    rw_arena_free(&job.arena);
    return fine;
}
