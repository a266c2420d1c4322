#include "authoring/check/inventory.h"

#include "core/base/path.h"
#include "core/base/spelling.h"
#include "core/scene/library.h"
#include "core/text/characters.h"
#include "core/text/layout.h"
#include "engine/languages.h"
#include "engine/project/project_root.h"
#include "rowan/extend/engine.h"

typedef struct walk {
    const rw_library *library;
    const rw_files *files;
    rw_arena *arena;
    RW_ARRAY(const char *) paths;
} walk;

static bool is_reached_by_link(const walk *job, const char *path, const char *full) {
    char real[RW_PATH_SIZE];
    const char *within = job->files->resolve(job->files->user, full, real) == RW_OK
                             ? rw_path_within(job->library->real_root, real)
                             : NULL;
    return !within || strcmp(within, path) != 0;
}

static rw_status walk_folder(walk *job, const char *folder, const char *full) {
    rw_listing listing;
    rw_status status = rw_folder_list(job->files, job->arena, full, &listing);
    for (uint32_t i = 0; *folder && i < listing.count; i++) {
        if (rw_is_project_file(listing.names[i]))
            return RW_OK;
    }
    for (uint32_t i = 0; i < listing.count && status == RW_OK; i++) {
        const char *path =
            rw_arena_format(job->arena, "%s%s%s", folder, *folder ? "/" : "", listing.names[i]);
        const char *inner = rw_arena_format(job->arena, "%s/%s", full, listing.names[i]);
        rw_file_info info;
        if (job->arena->failed)
            return RW_NO_MEMORY;
        if (job->files->stat(job->files->user, inner, &info) != RW_OK)
            continue;
        if (info.kind == RW_FILE_FOLDER && !is_reached_by_link(job, path, inner))
            status = walk_folder(job, path, inner);
        else if (info.kind == RW_FILE_REGULAR &&
                 !rw_array_push(job->arena->allocator, &job->paths, path))
            status = RW_NO_MEMORY;
    }
    return status == RW_DENIED ? RW_OK : status;
}

rw_status rw_inventory_list(rw_engine *engine, rw_arena *arena, rw_listing *paths) {
    walk job = {rw_engine_library(engine), rw_engine_files(engine), .arena = arena};
    rw_status status = walk_folder(&job, "", job.library->root);
    const char **kept = rw_arena_copy(arena, job.paths.items, job.paths.count * sizeof(char *));
    *paths = (rw_listing){kept, kept && status == RW_OK ? job.paths.count : 0};
    rw_array_free(arena->allocator, &job.paths);
    return kept ? status : RW_NO_MEMORY;
}

/* By its words alone, so that a scene with a syntax error is still one. */
static bool lists_nodes(const rw_source *source) {
    rw_syntax syntax = rw_detect_syntax(source);
    if (strncmp(source->text, "//rowan-nodes", 13) == 0 ||
        strncmp(source->text, "//floptle-nodes", 15) == 0)
        return true;
    for (const char *at = source->text, *end; *at; at = end) {
        end = rw_skip_token(syntax, at);
        char next = *rw_skip(end, RW_CLASS_BLANK);
        bool is_nodes = end - at == 5 && strncmp(at, "nodes", 5) == 0;
        bool is_entity = end - at == 6 && strncmp(at, "entity", 6) == 0;
        bool is_header =
            (is_nodes || is_entity) && next == ']' && at - source->text >= 2 && at[-2] == '[';
        if (syntax == RW_SYNTAX_RON
                ? is_nodes && next == ':'
                : is_header || (is_nodes && next == '=' && rw_begins_line(source->text, at)))
            return true;
    }
    return false;
}

static bool reads_as_scene(rw_engine *engine, const char *path) {
    char full[RW_PATH_SIZE];
    rw_diagnostics unheard = {0};
    rw_source source = {rw_engine_allocator(engine), &unheard, .name = path};
    if (rw_path_join(rw_engine_library(engine)->root, path, full))
        rw_source_read(&source, rw_engine_files(engine), full);
    bool is_scene = source.text && lists_nodes(&source);
    rw_source_free(&source);
    return is_scene;
}

rw_file_role rw_inventory_role(rw_engine *engine, const char *path) {
    if (rw_is_script_file(engine, path))
        return RW_ROLE_SCRIPT;
    if (!rw_path_is_toml_or_ron(path))
        return RW_ROLE_OTHER;
    if (rw_is_project_file(path))
        return RW_ROLE_PROJECT;
    const char *schema = rw_path_within("components", path);
    if (schema && !strchr(schema, '/'))
        return RW_ROLE_SCHEMA;
    const char *name = rw_path_name(path);
    bool has_one_extension = strchr(name, '.') == strrchr(name, '.');
    bool is_among_scenes = rw_path_within("scenes", path) || rw_path_within("prefabs", path);
    if (rw_ends_with(path, ".prefab.ron") || (is_among_scenes && has_one_extension))
        return RW_ROLE_SCENE;
    return reads_as_scene(engine, path) ? RW_ROLE_SCENE : RW_ROLE_DATA;
}
