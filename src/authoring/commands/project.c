/* The commands that change the project's settings, its other files, and names across it. */
#include "authoring/commands/rewriting.h"
#include "core/base/path.h"
#include "core/base/spelling.h"

rw_status rw_edit_write_file(rw_session *session, const char *path, const char *bytes,
                             size_t size) {
    rw_mark start = rw_command_begin(session);
    char clean[RW_PATH_SIZE];
    rw_status status =
        rw_path_clean(path, clean) == RW_OK && *clean && strcmp(clean, session->file->path) != 0
            ? rw_session_put_file(session, clean, bytes, size)
            : rw_refuse(session, (rw_node){0}, "'%s' is not another file of the project", path);
    return rw_command_end(session, start, rw_path_name(path), status);
}

/* A setting that has two names is changed under the one that the file uses. */
static const char *key_of_setting(const rw_fields *fields, const char *typed) {
    static const char *const twins[][2] = {{"title", "name"}, {"entry_scene", "main_scene"}};
    const char *key = rw_key_tidy(fields, typed);
    for (size_t i = 0; key && i < RW_COUNT(twins); i++) {
        if (strcmp(key, twins[i][0]) == 0 && !rw_fields_find(fields, NULL, key) &&
            rw_fields_find(fields, NULL, twins[i][1]))
            return twins[i][1];
    }
    return key;
}

/* Each action is to have a line of its own, under `[input.actions]`. */
static void give_actions_a_section(rw_fields *fields, const char *key) {
    if (fields->syntax != RW_SYNTAX_TOML || !key || !rw_key_is_within(key, "input.actions") ||
        rw_value_get(fields->record, "input"))
        return;
    rw_value *input = rw_value_new(fields->arena, RW_VALUE_TABLE);
    if (rw_value_append(input, "actions", rw_value_new(fields->arena, RW_VALUE_TABLE)) &&
        rw_value_append(fields->record, "input", input)) {
        input->style = input->first->style = RW_STYLE_HEADER;
        rw_fields_list(fields);
    }
}

rw_status rw_edit_set_setting(rw_session *session, const char *key, const rw_value *value) {
    rw_mark start = rw_command_begin(session);
    const char *path = rw_project_file_path(session);
    rw_buffer bytes = {.allocator = session->allocator};
    rw_data_file file;
    rw_status status = rw_data_file_open(&file, session, path, &session->diagnostics);
    const char *own = status == RW_OK ? key_of_setting(&file.fields, key) : NULL;
    if (status == RW_OK && value)
        give_actions_a_section(&file.fields, own);
    if (status == RW_OK && !(value ? rw_fields_set(&file.fields, NULL, own, value)
                                   : rw_fields_unset(&file.fields, NULL, own)))
        status = rw_refuse(session, (rw_node){0},
                           value ? "the project has nothing that could hold '%s'"
                                 : "the project has no setting '%s'",
                           key);
    if (status == RW_OK)
        status = rw_data_file_encode(&file, &bytes);
    if (status == RW_OK)
        status = rw_session_put_file(session, path, rw_buffer_text(&bytes), bytes.length);
    rw_text_editor_free(&file.editor);
    rw_buffer_free(&bytes);
    return rw_command_end(session, start, "Project setting", status);
}

typedef struct renaming {
    const char *owner; /* a component's key, or a script's path */
    const char *old, *new;
    const char *key;   /* `owner.old`, of a property */
    const char *clash; /* a file in which something has both names */
    uint32_t count;
} renaming;

static bool is_old_name(rw_rewriting *job, const char *text, bool is_string) {
    const renaming *names = job->context;
    (void)is_string;
    return strcmp(text, names->old) == 0;
}

/* An override may spell the whole path in its key, and then only the end of that changes. */
static bool rename_member(rw_rewriting *job, rw_fields *fields, const rw_field *field,
                          size_t old_length) {
    renaming *names = job->context;
    const char *old = field->value->key;
    int kept = field->holder || !field->target ? 0 : (int)(strlen(old) - old_length);
    const char *key = rw_arena_format(fields->arena, "%.*s%s", kept, old, names->new);
    if (key && rw_value_get(field->container, key))
        names->clash = job->path;
    else if (key)
        rw_value_set_key(field->value, key);
    names->count++;
    return true;
}

static bool rename_property(rw_rewriting *job, rw_fields *fields) {
    renaming *names = job->context;
    char stem[RW_PATH_SIZE];
    rw_path_stem(job->path, stem);
    bool is_schema = job->role == RW_ROLE_SCHEMA && rw_same_name(stem, names->owner);
    bool has_changed = false;
    for (uint32_t i = 0; i < fields->count; i++) {
        const rw_field *field = &fields->items[i];
        bool is_it = is_schema ? !field->holder && rw_same_name(field->name, names->old)
                               : job->role == RW_ROLE_SCENE && rw_same_name(field->key, names->key);
        const char *spelled = is_it && field->container ? field->value->key : NULL;
        if (spelled)
            has_changed |=
                rename_member(job, fields, field,
                              strlen(strrchr(spelled, '.') ? strrchr(spelled, '.') + 1 : spelled));
    }
    return has_changed;
}

static rw_status rename_everywhere(rw_rewriting *job, const char *what) {
    const renaming *names = job->context;
    if (*names->new == '\0')
        return rw_refuse(job->session, (rw_node){0}, "the new name is empty");
    job->sought = names->old;
    job->is_mention = job->is_mention ? job->is_mention : is_old_name;
    rw_status status = strcmp(names->old, names->new) == 0 ? RW_OK : rw_rewrite_project(job);
    if (status == RW_OK && names->clash)
        return rw_refuse(job->session, (rw_node){0}, "'%s' already has a %s '%s' beside '%s'",
                         names->clash, what, names->new, names->old);
    if (status == RW_OK && names->count == 0)
        return rw_refuse(job->session, (rw_node){0}, "no file of the project has the %s '%s'", what,
                         names->key ? names->key : names->old);
    return status;
}

static bool is_game_component(rw_session *session, const char *key) {
    char full[RW_PATH_SIZE];
    const char *toml = rw_arena_format(&session->scratch, "components/%s.toml", key);
    const char *ron = rw_arena_format(&session->scratch, "components/%s.ron", key);
    return toml && ron &&
           (rw_library_locate(session->library, toml, full) == RW_OK ||
            rw_library_locate(session->library, ron, full) == RW_OK);
}

rw_status rw_edit_rename_property(rw_session *session, const char *key, const char *name) {
    rw_mark start = rw_command_begin(session);
    rw_fields speller = {session->library, &session->scratch, .subject = RW_SUBJECT_NODE};
    const char *parts[RW_MAX_KEY_PARTS];
    renaming names = {.key = rw_key_tidy(&speller, key), .new = name};
    rw_status status;
    if (rw_key_split(&session->scratch, names.key, parts) != 2) {
        status = rw_refuse(session, (rw_node){0}, "'%s' is not a property such as 'health.current'",
                           key);
        return rw_command_end(session, start, "", status);
    }
    names.owner = parts[0];
    names.old = parts[1];
    const rw_schema *schema = rw_fields_schema(&speller, names.owner);
    if (schema && rw_schema_property(schema, names.old) && !is_game_component(session, names.owner))
        status = rw_refuse(session, (rw_node){0},
                           "'%s' is the engine's own property, and keeps its name", names.key);
    else
        status = rename_everywhere(&(rw_rewriting){session, &names, .change = rename_property},
                                   "property");
    return rw_command_end(session, start, "Rename property", status);
}

static bool rename_param(rw_rewriting *job, rw_fields *fields) {
    const renaming *names = job->context;
    bool has_changed = false;
    for (uint32_t i = 0; job->role == RW_ROLE_SCENE && i < fields->count; i++) {
        const rw_field *field = &fields->items[i];
        const char *parts[RW_MAX_KEY_PARTS];
        size_t count = rw_key_is_within(field->key, "script")
                           ? rw_key_split(fields->arena, field->key, parts)
                           : 0;
        if (count > 2 && strcmp(parts[count - 2], "params") == 0 &&
            strcmp(parts[count - 1], names->old) == 0 &&
            rw_same_target(rw_script_of_field(fields, field), names->owner))
            has_changed |= rename_member(job, fields, field, strlen(names->old));
    }
    return has_changed;
}

static bool is_old_param(rw_rewriting *job, const char *text, bool is_string) {
    const renaming *names = job->context;
    return strcmp(job->path, names->owner) == 0 && is_old_name(job, text, is_string);
}

rw_status rw_edit_rename_param(rw_session *session, const char *script, const char *old_name,
                               const char *name) {
    rw_mark start = rw_command_begin(session);
    char clean[RW_PATH_SIZE];
    renaming names = {.owner = clean, .old = old_name, .new = name};
    rw_status status =
        rw_path_clean(script, clean) == RW_OK
            ? rename_everywhere(
                  &(rw_rewriting){session, &names, rename_param, .is_mention = is_old_param},
                  "parameter")
            : rw_refuse(session, (rw_node){0}, "'%s' is not a file of the project", script);
    return rw_command_end(session, start, "Rename parameter", status);
}

static bool rename_text(renaming *names, rw_fields *fields, rw_value *value) {
    bool has_changed = value->kind == RW_VALUE_STRING && strcmp(value->text, names->old) == 0 &&
                       rw_retext(fields, value, names->new);
    names->count += has_changed;
    for (rw_value *item = value->kind == RW_VALUE_ARRAY ? value->first : NULL; item;
         item = item->next)
        has_changed |= rename_text(names, fields, item);
    return has_changed;
}

static bool rename_layer(rw_rewriting *job, rw_fields *fields) {
    bool has_changed = false;
    for (uint32_t i = 0; i < fields->count; i++) {
        const rw_field *field = &fields->items[i];
        bool names_layers =
            job->role == RW_ROLE_PROJECT
                ? strcmp(field->key, "layers") == 0 || strcmp(field->key, "no_collide") == 0
                : field->kind == RW_FIELD_NODE_KEY && strcmp(field->key, "layer") == 0;
        has_changed |= names_layers && rename_text(job->context, fields, field->value);
    }
    return has_changed;
}

static bool is_old_string(rw_rewriting *job, const char *text, bool is_string) {
    return is_string && is_old_name(job, text, is_string);
}

rw_status rw_edit_rename_layer(rw_session *session, const char *old_name, const char *name) {
    rw_mark start = rw_command_begin(session);
    renaming names = {.old = old_name, .new = name};
    int old_layer = rw_world_find_layer(session->world, old_name);
    rw_status status;
    if (old_layer == 0)
        status = rw_refuse(session, (rw_node){0}, "the layer Default keeps its name");
    else if (old_layer > 0 && rw_world_find_layer(session->world, name) >= 0)
        status = rw_refuse(session, (rw_node){0}, "the project already has a layer '%s'", name);
    else
        status = rename_everywhere(
            &(rw_rewriting){session, &names, rename_layer, .is_mention = is_old_string}, "layer");
    return rw_command_end(session, start, "Rename layer", status);
}
