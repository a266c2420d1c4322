#include "engine/project/project.h"

#include "core/base/files.h"
#include "core/base/path.h"
#include "core/base/transaction.h"
#include "core/scene/author.h"
#include "core/text/parse.h"
#include "engine/input/keys.h"
#include "engine/project/project_root.h"

#include <math.h>

enum {
    LARGEST_SCREEN = 16384,
};

typedef struct settings {
    rw_project *project;
    rw_world *world;
    rw_reader reader;
    rw_source source;
    const char *entry_scene;
} settings;

typedef rw_status setting_reader(settings *file, const rw_value *value);

typedef struct setting {
    const char *key;
    setting_reader *read;
} setting;

static void complain(void *source, rw_severity severity, const rw_value *at, bool at_key,
                     const char *message) {
    rw_source_report(source, severity, at_key ? at->key_start : at->start, "%s", message);
}

static void warn_of_unknown(settings *file, const rw_value *table, const rw_value *member,
                            const char *hint) {
    if (!table->key) {
        rw_source_report(&file->source, RW_WARNING, member->key_start,
                         "unknown project setting '%.100s'%s", member->key, hint);
        return;
    }
    if (!*hint && table->style == RW_STYLE_HEADER)
        hint = "; the project's own settings go above the first [table]";
    rw_source_report(&file->source, RW_WARNING, member->key_start,
                     "unknown project setting '%.100s.%.100s'%s", table->key, member->key, hint);
}

/* In the order of `known`, so that layers exist before the pairs that name them. */
static rw_status read_table(settings *file, const rw_value *table, const setting *known,
                            size_t count) {
    if (table->kind != RW_VALUE_TABLE && table->kind != RW_VALUE_NULL)
        return rw_reader_refuse(&file->reader, table, table->key ? table->key : "the project",
                                "expected a table, not %s", rw_value_kind_text(table));
    rw_status worst = RW_OK;
    for (size_t i = 0; i < count; i++) {
        const rw_value *value = rw_value_get_loosely(table, known[i].key);
        if (value && value->kind != RW_VALUE_NULL &&
            !rw_author_goes_on(&worst, known[i].read(file, value)))
            return worst;
    }
    for (const rw_value *member = table->first; member; member = member->next) {
        rw_speller speller = {.typed = member->key};
        bool is_known = false;
        for (size_t i = 0; i < count; i++) {
            is_known |= rw_same_name(member->key, known[i].key);
            rw_speller_offer(&speller, known[i].key);
        }
        if (!is_known)
            warn_of_unknown(file, table, member, rw_speller_hint(&speller));
    }
    return worst;
}

static rw_status expect_list(settings *file, const rw_value *value, const char *subject) {
    if (value->kind == RW_VALUE_ARRAY)
        return RW_OK;
    return rw_reader_refuse(&file->reader, value, subject, "expected a list, not %s",
                            rw_value_kind_text(value));
}

static rw_status read_format(settings *file, const rw_value *value) {
    if (value->kind == RW_VALUE_INT && value->integer == RW_SCENE_FORMAT)
        return RW_OK;
    return rw_reader_refuse(&file->reader, value, "format",
                            "this Rowan reads format %d; the project may be from a newer one",
                            RW_SCENE_FORMAT);
}

static rw_status read_title(settings *file, const rw_value *value) {
    const char *title = "";
    rw_status status = rw_read_text(&file->reader, value, value->key, &title);
    if (status == RW_OK && *title) {
        file->project->title = title;
        file->project->has_title = true;
    }
    return status;
}

static rw_status read_entry_scene(settings *file, const rw_value *value) {
    file->project->scene_origin = rw_source_locate(&file->source, value->start);
    return rw_read_asset(&file->reader, value, value->key, &file->entry_scene);
}

static rw_status read_program(settings *file, const rw_value *value) {
    return rw_read_text(&file->reader, value, value->key, &file->project->program);
}

static rw_status read_icon(settings *file, const rw_value *value) {
    rw_named_file *icon = &file->project->icon;
    icon->origin = rw_source_locate(&file->source, value->start);
    rw_status status = rw_read_asset(&file->reader, value, "icon", &icon->name);
    if (icon->name && !*icon->name)
        icon->name = NULL;
    return status;
}

static rw_status read_layers(settings *file, const rw_value *value) {
    rw_status status = expect_list(file, value, "layers");
    for (const rw_value *item = status == RW_OK ? value->first : NULL; item && status == RW_OK;
         item = item->next) {
        const char *name;
        status = rw_read_text(&file->reader, item, "layers", &name);
        if (status != RW_OK || name[strspn(name, " \t")] == '\0' || strcmp(name, "Default") == 0)
            continue;
        status = rw_world_add_layer(file->world, name);
        if (status == RW_LIMIT)
            return rw_reader_refuse(&file->reader, item, "layers",
                                    "a project has at most 32, with Default; '%.100s' is one more",
                                    name);
        if (status == RW_EXISTS) {
            rw_source_report(&file->source, RW_WARNING, item->start,
                             "the layer '%.100s' is repeated", name);
            status = RW_OK;
        }
    }
    return status;
}

/* Negative, after a warning, if the project has no such layer. */
static int find_layer(settings *file, const rw_value *name) {
    int layer = rw_world_find_layer(file->world, name->text);
    if (layer >= 0)
        return layer;
    rw_speller speller = {.typed = name->text};
    for (int i = 0; rw_world_layer_name(file->world, i); i++)
        rw_speller_offer(&speller, rw_world_layer_name(file->world, i));
    rw_source_report(&file->source, RW_WARNING, name->start,
                     "no_collide: the project has no layer '%.100s'%s", name->text,
                     rw_speller_hint(&speller));
    return layer;
}

static rw_status read_no_collide(settings *file, const rw_value *value) {
    if (expect_list(file, value, "no_collide") != RW_OK)
        return RW_INVALID;
    for (const rw_value *pair = value->first; pair; pair = pair->next) {
        if (pair->kind != RW_VALUE_ARRAY || pair->count != 2 ||
            pair->first->kind != RW_VALUE_STRING || pair->last->kind != RW_VALUE_STRING)
            return rw_reader_refuse(&file->reader, pair, "no_collide",
                                    "expected pairs of layers, as in [[\"Ghosts\", \"Ground\"]]");
        int first = find_layer(file, pair->first);
        int second = find_layer(file, pair->last);
        if (first >= 0 && second >= 0) {
            file->project->collides_with[first] &= ~(1U << second);
            file->project->collides_with[second] &= ~(1U << first);
        }
    }
    return RW_OK;
}

static rw_status read_gravity(settings *file, const rw_value *value) {
    double xyz[3] = {0, 0, 0};
    rw_status status = rw_read_numbers(&file->reader, value, "gravity", xyz, 2, 3);
    file->project->gravity = (rw_vec3){xyz[0], xyz[1], xyz[2]};
    return status;
}

static rw_status read_tick_rate(settings *file, const rw_value *value) {
    double rate = 0;
    if (!rw_value_number(value, &rate) || !(rate >= 1 && rate <= 10000))
        return rw_reader_refuse(&file->reader, value, "tick_rate",
                                "expected a number from 1 to 10000");
    file->project->tick_rate = rate;
    return RW_OK;
}

static rw_status read_asset_budget(settings *file, const rw_value *value) {
    double megabytes = 0;
    if (!rw_value_number(value, &megabytes) || !(megabytes >= 0 && megabytes <= 1e6))
        return rw_reader_refuse(&file->reader, value, "asset_budget",
                                "expected a number of MiB, from 0 to 1000000");
    file->project->asset_budget = (size_t)(megabytes * (1 << 20));
    return RW_OK;
}

static rw_status read_files(settings *file, const rw_value *value, const char *subject,
                            rw_named_file **files, uint32_t *count) {
    if (expect_list(file, value, subject) != RW_OK)
        return RW_INVALID;
    *files = rw_arena_alloc(&file->project->arena, value->count * sizeof **files);
    rw_status status = *files ? RW_OK : RW_NO_MEMORY;
    for (const rw_value *item = value->first; item && status == RW_OK; item = item->next) {
        rw_named_file *named = &(*files)[*count];
        named->origin = rw_source_locate(&file->source, item->start);
        status = rw_read_asset(&file->reader, item, subject, &named->name);
        *count += status == RW_OK;
    }
    return status;
}

static rw_status read_autoloads(settings *file, const rw_value *value) {
    rw_project *project = file->project;
    return read_files(file, value, "autoload", &project->autoloads, &project->autoload_count);
}

static rw_status read_plugins(settings *file, const rw_value *value) {
    rw_project *project = file->project;
    return read_files(file, value, "plugins", &project->plugins, &project->plugin_count);
}

static rw_status read_pixels(settings *file, const rw_value *value, const char *subject,
                             rw_vec2 *size) {
    double xy[2] = {0, 0};
    rw_status status = rw_read_numbers(&file->reader, value, subject, xy, 2, 2);
    if (status == RW_OK && (fmin(xy[0], xy[1]) < 1 || fmax(xy[0], xy[1]) > LARGEST_SCREEN))
        return rw_reader_refuse(&file->reader, value, subject,
                                "each side is from 1 to 16384 pixels");
    *size = (rw_vec2){floor(xy[0]), floor(xy[1])};
    return status;
}

static rw_status read_window_size(settings *file, const rw_value *value) {
    return read_pixels(file, value, "window.size", &file->project->window_size);
}

static rw_status read_ui_size(settings *file, const rw_value *value) {
    return read_pixels(file, value, "window.ui_size", &file->project->ui_size);
}

static rw_status read_fullscreen(settings *file, const rw_value *value) {
    return rw_read_bool(&file->reader, value, "window.fullscreen", &file->project->fullscreen);
}

static rw_status read_window(settings *file, const rw_value *value) {
    static const setting known[] = {
        {"size", read_window_size}, {"ui_size", read_ui_size}, {"fullscreen", read_fullscreen}};
    return read_table(file, value, known, RW_COUNT(known));
}

static rw_status read_action(settings *file, const rw_value *value, rw_action *action) {
    bool is_list = value->kind == RW_VALUE_ARRAY;
    size_t given = is_list ? value->count : 1;
    rw_key *keys = rw_arena_alloc(&file->project->arena, 2 * given * sizeof *keys);
    *action = (rw_action){.name = value->key, .keys = keys};
    const char *subject = rw_arena_format(&file->project->arena, "input.actions.%s", value->key);
    rw_status status = keys && subject ? RW_OK : RW_NO_MEMORY;
    for (const rw_value *item = is_list ? value->first : value; status == RW_OK && given-- > 0;
         item = item->next) {
        rw_speller speller = {0};
        status = rw_read_text(&file->reader, item, subject, &speller.typed);
        if (status != RW_OK)
            break;
        keys[action->key_count] = rw_key_find(speller.typed);
        if (!keys[action->key_count++]) {
            rw_keys_offer(&speller);
            return rw_reader_refuse(&file->reader, item, subject, "there is no key '%.60s'%s",
                                    speller.typed, rw_speller_hint(&speller));
        }
        if (rw_key_twin(speller.typed))
            keys[action->key_count++] = rw_key_twin(speller.typed);
    }
    return status;
}

static rw_status read_actions(settings *file, const rw_value *value) {
    rw_project *project = file->project;
    if (value->kind != RW_VALUE_TABLE)
        return rw_reader_refuse(&file->reader, value, "input.actions",
                                "expected a table, as in Jump = [\"space\"]");
    project->actions = rw_arena_alloc(&project->arena, value->count * sizeof(rw_action));
    rw_status worst = project->actions ? RW_OK : RW_NO_MEMORY;
    for (const rw_value *member = value->first; member && worst != RW_NO_MEMORY;
         member = member->next)
        rw_author_goes_on(&worst,
                          read_action(file, member, &project->actions[project->action_count++]));
    return worst;
}

static rw_status read_input(settings *file, const rw_value *value) {
    static const setting known[] = {{"actions", read_actions}};
    return read_table(file, value, known, RW_COUNT(known));
}

/* The values stay in the project's arena, so that settings can point into them. */
static rw_status read_file(settings *file, const char *name) {
    static const setting known[] = {
        {"format", read_format},
        {"name", read_title},
        {"title", read_title},
        {"icon", read_icon},
        {"main_scene", read_entry_scene},
        {"entry_scene", read_entry_scene},
        {"layers", read_layers},
        {"no_collide", read_no_collide},
        {"gravity", read_gravity},
        {"tick_rate", read_tick_rate},
        {"asset_budget", read_asset_budget},
        {"autoload", read_autoloads},
        {"plugins", read_plugins},
        {"program", read_program},
        {"window", read_window},
        {"input", read_input},
    };
    rw_project *project = file->project;
    char path[RW_PATH_SIZE];
    if (!rw_path_join(project->root, name, path))
        return RW_LIMIT;
    file->source = (rw_source){.allocator = project->arena.allocator,
                               .diagnostics = &file->world->ecs.diagnostics,
                               .name = rw_arena_string(&project->arena, path)};
    if (!file->source.name)
        return RW_NO_MEMORY;
    rw_status status = rw_source_load(&file->source, &file->world->files);
    rw_value *root = NULL;
    if (status == RW_OK)
        status =
            rw_parse(&file->source, rw_detect_syntax(&file->source), NULL, &project->arena, &root);
    if (status == RW_OK)
        status = read_table(file, root, known, RW_COUNT(known));
    rw_source_free(&file->source);
    return status;
}

static rw_status find_any_scene(rw_project *project, rw_library *library, char path[RW_PATH_SIZE]) {
    rw_status status = rw_library_resolve(library, "scenes", "main", path);
    if (status == RW_NOT_FOUND)
        status = rw_library_resolve(library, "scenes", "first", path);
    char folder[RW_PATH_SIZE];
    if (status != RW_NOT_FOUND || !rw_path_join(project->root, "scenes", folder))
        return status;
    rw_listing listing;
    if (rw_folder_list(&library->world->files, &project->arena, folder, &listing) == RW_NO_MEMORY)
        return RW_NO_MEMORY;
    for (uint32_t i = 0; i < listing.count && status == RW_NOT_FOUND; i++) {
        char file[RW_PATH_SIZE];
        bool is_scene = rw_path_is_toml_or_ron(listing.names[i]);
        if (is_scene && rw_path_join("scenes", listing.names[i], file))
            status = rw_library_resolve(library, "scenes", file, path);
    }
    return status;
}

/* Having no scene is a fault only for a command that needs one. */
static rw_status find_scene(rw_project *project, rw_world *world, const char *entry) {
    rw_library library = {
        .world = world, .root = project->root, .texts.allocator = project->arena.allocator};
    char real_root[RW_PATH_SIZE];
    char path[RW_PATH_SIZE];
    rw_status status = world->files.resolve(world->files.user, project->root, real_root);
    if (status != RW_OK)
        return status;
    library.real_root = real_root;
    status = *entry ? rw_library_resolve(&library, "scenes", entry, path)
                    : find_any_scene(project, &library, path);
    if (status == RW_OK)
        project->scene = rw_arena_string(&project->arena, path);
    else if (*entry && status != RW_NO_MEMORY)
        project->why_no_scene =
            rw_arena_format(&project->arena, "cannot open the entry scene '%s': %s%s", entry,
                            rw_library_failure_text(status), status == RW_NOT_FOUND ? path : "");
    else if (status != RW_NO_MEMORY)
        project->why_no_scene = rw_arena_format(
            &project->arena, "'%s' has no scene: give a project's folder or a scene file",
            real_root);
    return project->scene || project->why_no_scene ? RW_OK : RW_NO_MEMORY;
}

rw_status rw_project_open(rw_project *project, rw_world *world, const char *path) {
    *project = (rw_project){.arena.allocator = &world->ecs.allocator,
                            .title = "Rowan",
                            .gravity = {0, -9.81, 0},
                            .tick_rate = 60,
                            .asset_budget = (size_t)128 << 20,
                            .window_size = {1280, 720}};
    memset(project->collides_with, 0xFF, sizeof project->collides_with);
    rw_project_root root;
    rw_status status = rw_find_project_root(&world->files, path, &root);
    if (status != RW_OK) {
        rw_report(&world->ecs.diagnostics, RW_ERROR, (rw_location){.file = path},
                  "cannot open it: %s",
                  status == RW_NOT_FOUND ? "no such file or folder" : rw_status_text(status));
        return status;
    }
    project->root = rw_arena_string(&project->arena, root.folder);
    if (!project->root)
        return RW_NO_MEMORY;
    status = rw_transaction_recover(&world->files, &world->ecs.allocator, project->root);
    if (status != RW_OK)
        return rw_transaction_report(&world->ecs.diagnostics, project->root, status);
    settings file = {.project = project, .world = world, .entry_scene = ""};
    file.reader = (rw_reader){
        .world = world, .scratch = &project->arena, .complain = complain, .user = &file.source};
    rw_status worst = root.file ? read_file(&file, root.file) : RW_OK;
    project->entry_scene = file.entry_scene;
    if (root.scene[0] != '\0')
        project->scene = rw_arena_string(&project->arena, root.scene);
    if (root.scene[0] == '\0' && worst != RW_NO_MEMORY)
        rw_author_goes_on(&worst, find_scene(project, world, file.entry_scene));
    return project->arena.failed ? RW_NO_MEMORY : worst;
}

void rw_project_free(rw_project *project) {
    rw_arena_free(&project->arena);
}
