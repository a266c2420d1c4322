#include "engine/scenes.h"

#include "core/base/files.h"
#include "core/base/path.h"
#include "core/scene/dump.h"
#include "core/scene/loading.h"
#include "core/scene/spawn.h"
#include "engine/events.h"
#include "engine/input/input.h"
#include "engine/interpolation.h"
#include "engine/languages.h"
#include "engine/pause.h"
#include "engine/phases.h"
#include "engine/state.h"
#include "engine/systems.h"
#include "engine/tasks/callbacks.h"
#include "rowan/game.h"
#include "rowan/transform.h"

#include <stdio.h>

const char *rw_engine_scene_path(const rw_engine *engine) {
    return engine->scene_path;
}

uint32_t rw_engine_scenes_left(const rw_engine *engine) {
    return engine->scenes_left;
}

rw_status rw_engine_observe_entries(rw_engine *engine, void (*on_entry)(void *user), void *user) {
    return rw_array_push(rw_engine_allocator(engine), &engine->scene_observers,
                         (rw_scene_observer){on_entry, user})
               ? RW_OK
               : RW_NO_MEMORY;
}

static rw_status enter(rw_engine *engine, const rw_prefab *scene) {
    snprintf(engine->scene_path, sizeof engine->scene_path, "%s", scene->path);
    snprintf(engine->scene_name, sizeof engine->scene_name, "%s", scene->name);
    rw_status status = rw_spawn_scene(scene, rw_world_root(engine->world));
    if (status != RW_OK)
        rw_report(rw_engine_diagnostics(engine), RW_ERROR, (rw_location){.file = scene->path},
                  "cannot make the scene's nodes: %s", rw_status_text(status));
    for (uint32_t i = engine->scene_observers.count; status == RW_OK && i-- > 0;)
        engine->scene_observers.items[i].on_entry(engine->scene_observers.items[i].user);
    return status;
}

static rw_status compile_next_scene(rw_engine *engine, rw_prefab **scene) {
    rw_status status = rw_library_compile(engine->library, engine->next_scene, scene);
    engine->next_scene[0] = '\0';
    return status;
}

static rw_status compile_first_scene(rw_engine *engine, rw_prefab **scene) {
    if (engine->follows_server)
        return compile_next_scene(engine, scene);
    if (engine->project.scene)
        return rw_library_compile(engine->library, engine->project.scene, scene);
    rw_report(rw_engine_diagnostics(engine), RW_ERROR, engine->project.scene_origin, "%s",
              engine->project.why_no_scene);
    return RW_NOT_FOUND;
}

rw_status rw_engine_open_scene(rw_engine *engine) {
    rw_prefab *scene = NULL;
    rw_status status = compile_first_scene(engine, &scene);
    if (status == RW_OK)
        status = enter(engine, scene);
    rw_prefab_free(scene);
    return status;
}

/* One that fails is reported, and the game runs without it. */
static void spawn_autoload(rw_engine *engine, const rw_named_file *autoload) {
    rw_prefab *prefab;
    rw_node root;
    rw_status status = rw_library_prefab(engine->library, autoload->name, &prefab);
    if (status == RW_OK)
        status = rw_prefab_spawn(prefab, rw_world_root(engine->world), NULL, &root);
    if (status == RW_OK && !rw_array_push(rw_engine_allocator(engine), &engine->autoloads, root))
        status = RW_NO_MEMORY;
    if (status != RW_OK)
        rw_report(rw_engine_diagnostics(engine), RW_ERROR, autoload->origin,
                  "cannot spawn the autoload '%s': %s", autoload->name,
                  status == RW_INVALID ? "its file has faults" : rw_library_failure_text(status));
}

rw_status rw_engine_start(rw_engine *engine) {
    if (engine->started)
        return RW_EXISTS;
    if (!rw_systems_order(engine))
        return RW_INVALID;
    engine->checks_scripts = true;
    engine->pause.first_step = engine->pause.step = RW_PHASE_DESTROY;
    rw_assets_want(engine->assets);
    rw_prefab *scene = NULL;
    rw_status status = compile_first_scene(engine, &scene);
    for (uint32_t i = 0; status == RW_OK && i < engine->project.autoload_count; i++)
        spawn_autoload(engine, &engine->project.autoloads[i]);
    if (status == RW_OK)
        status = enter(engine, scene);
    rw_prefab_free(scene);
    if (status != RW_OK)
        return status;
    engine->started = true;
    engine->world->flush = rw_engine_flush;
    engine->world->flusher = engine;
    rw_input_apply_pointer(&engine->input);
    rw_engine_destroy_queued(engine);
    engine->is_between_frames = true;
    return RW_OK;
}

rw_status rw_engine_load_scene(rw_engine *engine, const char *name) {
    if (engine->follows_server)
        return rw_engine_fail(engine, RW_DENIED, "only the server switches scenes");
    if (!name)
        return RW_INVALID;
    char path[RW_PATH_SIZE];
    rw_status status = rw_library_resolve(engine->library, "scenes", name, path);
    if (status != RW_OK)
        return rw_engine_fail(engine, status, "cannot open the scene '%.200s': %s%.200s", name,
                              rw_library_failure_text(status), status == RW_NOT_FOUND ? path : "");
    memcpy(engine->next_scene, path, sizeof path);
    return RW_OK;
}

static const char *stem_of(rw_engine *engine, const char *path) {
    char stem[RW_PATH_SIZE];
    rw_path_stem(path, stem);
    return rw_arena_string(&engine->call_arena, stem);
}

const char *rw_engine_current_scene(rw_engine *engine) {
    return stem_of(engine, engine->scene_path);
}

rw_status rw_engine_list_scenes(rw_engine *engine, rw_names *stems) {
    char folder[RW_PATH_SIZE];
    rw_listing files = {0};
    rw_status status = RW_OK;
    if (rw_library_locate(engine->library, "scenes", folder) == RW_OK)
        status = rw_folder_list(&engine->world->files, &engine->call_arena, folder, &files);
    *stems = (rw_names){files.names, 0};
    for (uint32_t i = 0; i < files.count; i++) {
        if (!rw_path_is_toml_or_ron(files.names[i]))
            continue;
        const char *stem = stem_of(engine, files.names[i]);
        if (!stem)
            return RW_NO_MEMORY;
        if (stems->count == 0 || strcmp(files.names[stems->count - 1], stem) != 0)
            files.names[stems->count++] = stem;
    }
    return status;
}

rw_status rw_engine_follow_server(rw_engine *engine, const char *path) {
    char full[RW_PATH_SIZE];
    engine->follows_server = true;
    rw_status status = rw_library_locate(engine->library, path, full);
    if (status != RW_OK)
        return rw_engine_fail(engine, status, "%s", rw_library_failure_text(status));
    snprintf(engine->next_scene, sizeof engine->next_scene, "%s", path);
    return RW_OK;
}

static bool is_autoload(const rw_engine *engine, rw_node node) {
    for (uint32_t i = 0; i < engine->autoloads.count; i++) {
        if (rw_node_equal(node, engine->autoloads.items[i]))
            return true;
    }
    return false;
}

/* An autoload that the game has put inside the scene goes back under the root. */
static void rescue_autoloads(rw_engine *engine) {
    rw_world *world = engine->world;
    rw_node root = rw_world_root(world);
    for (uint32_t i = 0; i < engine->autoloads.count; i++) {
        rw_node node = engine->autoloads.items[i];
        rw_node parent = rw_node_parent(world, node);
        if (!rw_node_is_null(parent) && !rw_node_equal(parent, root) &&
            !is_autoload(engine, parent))
            rw_node_set_parent(world, node, root, RW_KEEP_LOCAL);
    }
}

/* Detached nodes belong to the scene too. True if there was anything to doom. */
static bool doom_the_scene(rw_engine *engine) {
    rw_world *world = engine->world;
    rescue_autoloads(engine);
    for (uint32_t slot = world->links[RW_ROOT_SLOT].first; slot; slot = world->links[slot].next) {
        if (!is_autoload(engine, rw_world_node_at(world, slot)))
            rw_node_destroy(world, rw_world_node_at(world, slot));
    }
    for (uint32_t slot = RW_ROOT_SLOT + 1; slot < world->ecs.entities.top; slot++) {
        rw_node node = rw_world_node_at(world, slot);
        if (world->parents[slot] == 0 && !is_autoload(engine, node))
            rw_node_destroy(world, node);
    }
    return world->doomed_count > 0;
}

static void reset_the_root(rw_world *world) {
    rw_node root = rw_world_root(world);
    for (rw_component component = 1; component < world->ecs.schemas.count; component++)
        rw_node_remove(world, root, component);
    for (const char *tag; (tag = rw_node_next_tag(world, root, &(uint32_t){0}));)
        rw_node_remove_tag(world, root, tag);
    rw_transform identity = rw_identity_transform();
    rw_node_set_transform(world, root, &identity);
    rw_node_set_name(world, root, NULL);
    rw_node_set_layer(world, root, 0);
    rw_node_set_when_paused(world, root, false);
    rw_node_set_active(world, root, true);
}

/* What the old scene spawns as it dies goes with it. */
static void leave(rw_engine *engine) {
    doom_the_scene(engine);
    do {
        rw_node_remove(engine->world, rw_world_root(engine->world), engine->library->script);
        rw_engine_destroy_queued(engine);
    } while (doom_the_scene(engine));
    reset_the_root(engine->world);
    rw_events_clear(engine);
    rw_callbacks_leave_scene(engine);
    rw_pause_clear(engine);
    engine->next_scene[0] = '\0';
    engine->scenes_left++;
    rw_languages_leave_scene(engine);
}

void rw_engine_switch_scene(rw_engine *engine) {
    if (engine->next_scene[0] == '\0')
        return;
    rw_prefab *scene = NULL;
    if (compile_next_scene(engine, &scene) != RW_OK)
        return;
    leave(engine);
    enter(engine, scene);
    rw_prefab_free(scene);
    rw_engine_destroy_queued(engine);
}

static rw_value *live_params(void *engine, rw_arena *arena, rw_node node, size_t index) {
    return rw_languages_params(engine, arena, node, index);
}

void rw_engine_dump(rw_engine *engine, rw_buffer *out) {
    rw_dump_options options = {.scene = engine->scene_name,
                               .frame = engine->time.frame,
                               .live_params = engine->started ? live_params : NULL,
                               .user = engine};
    bool was_interpolated = engine->interpolation.nodes.count > 0;
    rw_interpolation_end(engine);
    rw_dump_world(engine->library, &options, out);
    if (was_interpolated)
        rw_interpolation_begin(engine);
}
