#include "authoring/check/check.h"

#include "authoring/check/file_names.h"
#include "authoring/check/inventory.h"
#include "authoring/check/nodes.h"
#include "authoring/merge/compare.h"
#include "core/base/path.h"
#include "core/scene/draft.h"
#include "core/scene/loading.h"
#include "engine/languages.h"
#include "engine/project/icon.h"
#include "engine/scenes.h"
#include "rowan/extend/assets.h"
#include "rowan/extend/engine.h"
#include "rowan/extend/formats.h"
#include "rowan/extend/node_checks.h"

#include <stdio.h>

/* The first place where one file names an asset. */
typedef struct naming {
    const char *path, *subject;
    const rw_format *format;
    bool is_script;
    rw_location at;
} naming;

typedef struct checker {
    rw_engine *engine;
    rw_library *library;
    rw_diagnostics *diagnostics;
    rw_arena arena;
    RW_ARRAY(naming) namings;
    rw_node_checker nodes;
    rw_map seen;
} checker;

static void note_asset(void *user, const rw_asset_naming *named) {
    checker *job = user;
    char key[2 * RW_PATH_SIZE];
    const char *property = named->property ? named->property : "";
    snprintf(key, sizeof key, "%s\n%s", named->source->name, named->path);
    if (strcmp(named->key, "prefab") == 0 || !rw_map_is_first(&job->arena, &job->seen, key))
        return;
    naming draft = {rw_arena_format(&job->arena, "%s", named->path),
                    rw_arena_format(&job->arena, "%s%.200s%s%s%s%s", named->node ? "node '" : "",
                                    named->node ? named->node : "", named->node ? "': " : "",
                                    named->key, *property ? "." : "", property),
                    rw_format_of_property(job->engine, named->key, property),
                    strncmp(named->key, "script", 6) == 0 && !named->property,
                    rw_source_locate(named->source, named->offset)};
    draft.at.file = rw_arena_format(&job->arena, "%s", draft.at.file);
    job->arena.failed |=
        job->arena.failed || !rw_array_push(job->arena.allocator, &job->namings, draft);
}

static void check_nodes(void *user, const rw_prefab *prefab) {
    checker *job = user;
    rw_check_nodes(&job->nodes, prefab);
}

static void report_missing(checker *job, const naming *named, const char *path, rw_status status) {
    char folder[RW_PATH_SIZE];
    rw_listing neighbours = {0};
    rw_speller speller = {.typed = rw_path_name(path)};
    if (status == RW_NOT_FOUND && rw_path_join(job->library->root, path, folder))
        rw_folder_list(rw_engine_files(job->engine), &job->arena,
                       rw_path_to_parent(folder) ? folder : ".", &neighbours);
    for (uint32_t i = 0; i < neighbours.count; i++)
        rw_speller_offer(&speller, neighbours.names[i]);
    rw_report(job->diagnostics, RW_ERROR, named->at, "%s: cannot open '%s': %s%s", named->subject,
              path, rw_library_failure_text(status), rw_speller_hint(&speller));
}

static void check_script(checker *job, const char *path) {
    if (rw_map_is_first(&job->arena, &job->seen, path))
        rw_script_check(job->engine, path);
}

/* A format that has a folder of its own knows best what a name means. */
static void check_asset(checker *job, const naming *named) {
    char path[RW_PATH_SIZE];
    char full[RW_PATH_SIZE];
    rw_status status = rw_library_locate(job->library, named->path, full);
    snprintf(path, sizeof path, "%.*s",
             (int)(status == RW_OK ? strlen(named->path) : strcspn(named->path, "#")), named->path);
    status = rw_library_locate(job->library, path, full);
    if (status != RW_OK && !(named->format && named->format->folder))
        report_missing(job, named, path, status);
    else if (named->is_script)
        check_script(job, named->path);
    else if (named->format && named->format->check)
        named->format->check(job->engine, named->path);
}

static void check_for_conflicts(checker *job, const char *path) {
    char full[RW_PATH_SIZE];
    rw_diagnostics unheard = {0};
    rw_source source = {job->arena.allocator, &unheard, .name = full};
    bool was_read = rw_path_join(job->library->root, path, full) &&
                    rw_source_read(&source, rw_engine_files(job->engine), full) == RW_OK;
    source.diagnostics = job->diagnostics;
    rw_span rest = {source.text, source.text + source.length};
    bool may_have = was_read && strstr(source.text, RW_CONFLICT_MARK);
    rw_syntax syntax = rw_detect_syntax(&source);
    for (rw_span comment; may_have && rw_next_comment(syntax, &rest, &comment);) {
        const char *mark = comment.start + strlen(rw_comment_mark(syntax)) + 1;
        const char *text = mark + strlen(RW_CONFLICT_MARK);
        if (text <= comment.end && rw_has_prefix(mark, RW_CONFLICT_MARK))
            rw_source_report(
                &source, RW_ERROR, (uint32_t)(comment.start - source.text),
                "a merge conflict is left; settle it with 'resolve NODE KEY ours|theirs':%.*s",
                (int)(comment.end - text), text);
    }
    rw_source_free(&source);
}

/* The library builds each file once, so the faults of a prefab are told once. */
static void check_scene(checker *job, const char *path) {
    rw_prefab *scene = NULL;
    rw_status status = rw_library_entry(job->library, path, &scene);
    if (status == RW_OK) {
        status = rw_draft_build(scene);
    } else {
        status = rw_library_compile(job->library, path, &scene);
        rw_prefab_free(scene);
    }
    job->arena.failed |= status == RW_NO_MEMORY;
    check_for_conflicts(job, path);
}

static void check_project_file(checker *job) {
    const rw_project *project = rw_engine_project(job->engine);
    if (!project->scene && project->why_no_scene)
        rw_report(job->diagnostics, RW_ERROR, project->scene_origin, "%s", project->why_no_scene);
    rw_project_icon(job->engine, 1, (uint8_t[4]){0});
    for (uint32_t i = 0; i < project->autoload_count; i++) {
        char hint[RW_PATH_SIZE];
        const rw_named_file *autoload = &project->autoloads[i];
        rw_status status = rw_library_resolve(job->library, "prefabs", autoload->name, hint);
        if (status != RW_OK)
            rw_report(job->diagnostics, RW_ERROR, autoload->origin,
                      "cannot open the autoload '%s': %s%s", autoload->name,
                      rw_library_failure_text(status), status == RW_NOT_FOUND ? hint : "");
    }
}

static void check_files(checker *job, bool is_whole) {
    const char *scene = rw_engine_project(job->engine)->scene;
    rw_listing paths = {0};
    if (is_whole) {
        check_project_file(job);
        job->arena.failed |= rw_inventory_list(job->engine, &job->arena, &paths) == RW_NO_MEMORY;
        rw_check_file_names(job->diagnostics, RW_WARNING, &job->arena, job->library->root, paths);
    }
    if (scene)
        check_scene(job, scene);
    for (uint32_t i = 0; i < paths.count; i++) {
        rw_file_role role = rw_inventory_role(job->engine, paths.names[i]);
        if (role == RW_ROLE_SCENE && !(scene && strcmp(scene, paths.names[i]) == 0))
            check_scene(job, paths.names[i]);
        else if (role != RW_ROLE_SCENE && rw_path_is_toml_or_ron(paths.names[i]))
            check_for_conflicts(job, paths.names[i]);
    }
    job->library->on_asset = NULL;
    for (uint32_t i = 0; i < job->namings.count; i++) {
        rw_assets_collect(rw_engine_assets(job->engine));
        check_asset(job, &job->namings.items[i]);
    }
    for (uint32_t i = 0; i < paths.count; i++) {
        if (rw_is_script_file(job->engine, paths.names[i]))
            check_script(job, paths.names[i]);
        rw_node_checks_run_on_file(job->engine, paths.names[i]);
    }
}

uint32_t rw_check(const char *path, const rw_engine_options *options) {
    checker job = {0};
    if (rw_engine_create_despite_faults(path, options, &job.engine) != RW_OK)
        return 1;
    job.library = rw_engine_library(job.engine);
    job.diagnostics = rw_engine_diagnostics(job.engine);
    job.arena.allocator = rw_engine_allocator(job.engine);
    job.library->on_asset = note_asset;
    job.library->on_expanded = check_nodes;
    job.nodes = (rw_node_checker){job.engine, .arena = &job.arena};
    job.library->asset_user = &job;
    const char *name = rw_path_name(path);
    check_files(&job, rw_file_is(&options->world.files, path, RW_FILE_FOLDER) ||
                          rw_inventory_role(job.engine, name) == RW_ROLE_PROJECT);
    if (job.arena.failed)
        rw_report(job.diagnostics, RW_ERROR, (rw_location){.file = path}, "out of memory");
    uint32_t errors = job.diagnostics->errors;
    rw_array_free(job.arena.allocator, &job.namings);
    rw_map_free(job.arena.allocator, &job.nodes.told);
    rw_map_free(job.arena.allocator, &job.seen);
    rw_arena_free(&job.arena);
    rw_engine_destroy(job.engine);
    return errors;
}
