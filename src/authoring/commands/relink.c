/* Rewrites the references to a file or a folder that moves. */
#include "authoring/commands/rewriting.h"
#include "core/base/path.h"
#include "core/base/spelling.h"
#include "rowan/extend/engine.h"
#include "rowan/extend/formats.h"

#include <stdio.h>

static bool exists(const rw_session *session, const char *path) {
    char full[RW_PATH_SIZE];
    return rw_library_locate(session->library, path, full) == RW_OK;
}

/* A bare name stays one while the file is still where such names are looked for. */
static const char *respell_name(rw_relinking *link, const char *text, const char *path,
                                const char *folder, const char *extension) {
    const char *moved = rw_relink_from_root(link, path);
    const char *name = moved ? rw_path_within(folder, moved) : NULL;
    if (!name || strchr(name, '/') || strchr(text, '/') || strchr(text, '\\') ||
        (extension && !rw_ends_with(name, extension)))
        return moved;
    char stem[RW_PATH_SIZE];
    rw_path_stem(name, stem);
    if (extension)
        snprintf(stem, sizeof stem, "%.*s", (int)(strlen(name) - strlen(extension)), name);
    return rw_same_letters(stem, text) ? NULL : rw_arena_string(link->arena, stem);
}

static const char *relink_scene_name(rw_rewriting *job, const char *folder, const char *text) {
    char path[RW_PATH_SIZE];
    rw_library *library = job->session->library;
    rw_prefab *known = NULL;
    if (strcmp(folder, "prefabs") == 0 && rw_library_entry(library, text, &known) == RW_OK)
        return respell_name(job->context, text, known->path, folder, NULL);
    if (rw_library_resolve(library, folder, text, path) == RW_OK)
        return respell_name(job->context, text, path, folder, NULL);
    return rw_relink_from_root(job->context, text);
}

/* The path may lack its extension, and its folder too. */
static const char *relink_asset(rw_rewriting *job, const rw_format *format, const char *text) {
    rw_relinking *link = job->context;
    if (!format || !format->folder || exists(job->session, text))
        return rw_relink_from_root(link, text);
    const char *extension = format->extensions[0];
    const char *paths[] = {
        rw_arena_format(link->arena, "%s%s", text, extension),
        rw_arena_format(link->arena, "%s/%s%s", format->folder, text, extension)};
    for (size_t i = 0; i < RW_COUNT(paths); i++) {
        if (paths[i] && exists(job->session, paths[i]))
            return respell_name(link, text, paths[i], format->folder, extension);
    }
    return rw_relink_from_root(link, text);
}

/* Where no schema says so, a string is taken for a path if it looks like one and its file is there.
 */
static const char *relink_if_path(rw_rewriting *job, const char *text) {
    const char *moved = strpbrk(text, "/\\.") ? rw_relink_from_root(job->context, text) : NULL;
    char path[RW_PATH_SIZE];
    snprintf(path, sizeof path, "%.*s", (int)strcspn(text, "#"), text);
    return moved && exists(job->session, path) ? moved : NULL;
}

static bool is_path_key(const rw_format *format, const char *key) {
    return format && key && rw_is_among(key, format->path_keys, rw_same_name);
}

static const char *relink_text(rw_rewriting *job, const rw_field *field, const rw_value *value) {
    rw_engine *engine = job->session->engine;
    const char *key = field ? field->key : "";
    if (job->role == RW_ROLE_PROJECT &&
        (strcmp(key, "entry_scene") == 0 || strcmp(key, "main_scene") == 0))
        return relink_scene_name(job, "scenes", value->text);
    if (job->role == RW_ROLE_PROJECT && (strcmp(key, "plugins") == 0 || strcmp(key, "icon") == 0))
        return relink_asset(job, NULL, value->text);
    if (job->role == RW_ROLE_PROJECT)
        return strcmp(key, "autoload") == 0 ? relink_scene_name(job, "prefabs", value->text) : NULL;
    if (field && field->kind == RW_FIELD_PLACING)
        return field->property ? relink_scene_name(job, "prefabs", value->text) : NULL;
    if (field && field->property && field->property->type == RW_TYPE_ASSET)
        return relink_asset(
            job, rw_format_of_property(engine, field->schema->def.key, field->property->name),
            value->text);
    if (field && (field->property || field->kind == RW_FIELD_NODE_KEY || strcmp(key, "name") == 0))
        return NULL;
    if (job->role == RW_ROLE_DATA && is_path_key(rw_format_of_file(engine, job->path), value->key))
        return rw_relink_from_root(job->context, value->text);
    return relink_if_path(job, value->text);
}

static bool relink_value(rw_rewriting *job, rw_fields *fields, const rw_field *field,
                         rw_value *value) {
    if (value->kind == RW_VALUE_STRING)
        return value->count > 0 && rw_retext(fields, value, relink_text(job, field, value));
    bool has_changed = false;
    for (rw_value *member = rw_value_first(value); member; member = member->next)
        has_changed |= relink_value(job, fields, field, member);
    return has_changed;
}

/* An override finds a script by the stem of its file. */
static bool rename_stem(rw_rewriting *job, rw_fields *fields, const rw_field *field) {
    const rw_relinking *link = job->context;
    const char *parts[RW_MAX_KEY_PARTS];
    bool is_keyed = field->target && (!field->script || !field->holder);
    size_t count = is_keyed && rw_key_is_within(field->key, "script")
                       ? rw_key_split(fields->arena, field->key, parts)
                       : 0;
    char old[RW_PATH_SIZE];
    char new[RW_PATH_SIZE];
    rw_path_stem(link->from, old);
    rw_path_stem(link->to, new);
    const char *name =
        count > 1 ? rw_arena_text(fields->arena, parts[1], strcspn(parts[1], "#")) : NULL;
    if (!name || (field->holder && count > 2) || !rw_same_letters(name, old) ||
        strcmp(old, new) == 0)
        return false;
    const char *inherited = rw_inherited_script(fields, field);
    if (!rw_same_target(inherited ? inherited : rw_script_of_field(fields, field), link->from))
        return false;
    const char *key = field->value->key;
    const char *stem = field->holder ? key : strchr(key + strlen(field->target), '.') + 1;
    key =
        rw_arena_format(fields->arena, "%.*s%s%s", (int)(stem - key), key, new, stem + strlen(old));
    if (key)
        rw_value_set_key(field->value, key);
    return true;
}

static bool relink_fields(rw_rewriting *job, rw_fields *fields) {
    if (job->role == RW_ROLE_DATA || job->role == RW_ROLE_SCHEMA)
        return relink_value(job, fields, NULL, fields->record);
    bool has_changed = false;
    for (uint32_t i = 0; i < fields->count; i++)
        has_changed |= rename_stem(job, fields, &fields->items[i]);
    for (uint32_t i = 0; i < fields->count; i++) {
        const rw_field *field = &fields->items[i];
        bool has_payload = field->property && field->property->type == RW_TYPE_ENUM;
        has_changed |= !rw_field_holds(field) && !has_payload &&
                       relink_value(job, fields, field, field->value);
    }
    return has_changed;
}

/* By its path, as a module, or by the bare name that a prefab, a scene or an effect may have. */
static bool is_mention(rw_rewriting *job, const char *text, bool is_string) {
    static const char *const forms[][2] = {
        {"", ""}, {"", ".lua"}, {"scripts/", ".lua"}, {"vfx/", ".vfx.ron"}};
    rw_relinking *link = job->context;
    bool found = is_string && (strpbrk(text, "/\\.") && rw_relink_from_root(link, text));
    for (size_t i = 0; is_string && !found && i < RW_COUNT(forms); i++) {
        char path[RW_PATH_SIZE];
        snprintf(path, sizeof path, "%s%.3000s", forms[i][0], text);
        for (char *dot = path; strcmp(forms[i][1], ".lua") == 0 && (dot = strchr(dot, '.'));)
            *dot = '/';
        snprintf(path + strlen(path), sizeof path - strlen(path), "%s", forms[i][1]);
        found = *forms[i][1] && rw_relink_from_root(link, path) && exists(job->session, path);
    }
    bool may_be_named = is_string && (strchr(text, '/') || rw_path_within("prefabs", link->from) ||
                                      rw_path_within("scenes", link->from));
    return found || (may_be_named && (relink_scene_name(job, "prefabs", text) ||
                                      relink_scene_name(job, "scenes", text)));
}

/* The file in hand, of a format that a plugin reads. */
typedef struct other_file {
    rw_rewriting *job;
    rw_source source;
} other_file;

static void warn_of_name(rw_relinking *link, const char *text, size_t offset) {
    other_file *file = link->user;
    if (is_mention(file->job, text, true))
        rw_source_report(&file->source, RW_WARNING, (uint32_t)offset,
                         "this file mentions '%s', which has not been changed", text);
}

static rw_status relink_other(rw_rewriting *job, rw_buffer *out) {
    rw_session *session = job->session;
    rw_relinking *link = job->context;
    const rw_format *format = rw_format_of_file(session->engine, job->path);
    char full[RW_PATH_SIZE];
    char *bytes;
    if (!format || !format->relink || !rw_path_join(session->unsaved.root, job->path, full))
        return RW_OK;
    rw_status status =
        rw_file_read(&session->world->files, session->allocator, full, &bytes, &link->size);
    if (status != RW_OK)
        return status == RW_NO_MEMORY ? status : RW_OK;
    link->path = job->path;
    link->bytes = bytes;
    link->out = out;
    other_file file = {job,
                       {session->allocator, &session->diagnostics, .name = full, .text = bytes,
                        .length = (uint32_t)link->size}};
    link->note_name = warn_of_name;
    link->user = &file;
    status = format->relink(link);
    link->user = NULL;
    file.source.text = NULL;
    rw_source_free(&file.source);
    if (status == RW_INVALID && (memmem(bytes, link->size, job->sought, strlen(job->sought)) ||
                                 rw_relink_from_root(link, job->path)))
        rw_report(&session->diagnostics, RW_WARNING, (rw_location){full, 1, 0},
                  "this file is damaged, so its references have not been rewritten");
    if (status != RW_OK)
        rw_buffer_clear(out);
    rw_free(session->allocator, bytes);
    return link->failed || status == RW_NO_MEMORY ? RW_NO_MEMORY : RW_OK;
}

/* A project that names no entry scene finds it by its place. */
static rw_status keep_entry_scene(rw_session *session, rw_relinking *link) {
    rw_engine_options options = session->options.engine;
    options.world.reporter = (rw_reporter){0};
    options.world.files = session->world->files;
    rw_engine *engine = NULL;
    rw_engine_create(session->unsaved.root, &options, &engine);
    const rw_project *project = engine ? rw_engine_project(engine) : NULL;
    const char *moved = project && project->scene && !project->scene_origin.file
                            ? rw_relink_from_root(link, project->scene)
                            : NULL;
    rw_engine_destroy(engine);
    return moved ? rw_edit_set_setting(session, "entry_scene",
                                       rw_value_new_string(link->arena, moved))
                 : RW_OK;
}

rw_status rw_relink_project(rw_session *session, const char *from, const char *to) {
    rw_relinking link = {session->engine, from, to, .arena = &session->scratch};
    char stem[RW_PATH_SIZE];
    rw_path_stem(from, stem);
    rw_status status =
        exists(session, rw_project_file_path(session)) ? keep_entry_scene(session, &link) : RW_OK;
    rw_rewriting job = {session, &link, relink_fields, relink_other, is_mention, .sought = stem};
    return status == RW_OK ? rw_rewrite_project(&job) : status;
}
