/* The commands that set and remove keys and overrides. */
#include "authoring/commands/naming.h"
#include "core/base/number.h"
#include "core/base/path.h"
#include "core/base/spelling.h"
#include "core/scene/overrides.h"
#include "rowan/transform.h"

/* One key of one node. */
typedef struct keying {
    rw_session *session;
    rw_node node;
    rw_owner owner;
    const char *key;
    bool is_removal;
    const char *short_key; /* the same without the stem, where the script is the first; or NULL */
    const char *parts[RW_MAX_KEY_PARTS];
    size_t count;
    const rw_schema *schema;
    rw_excerpt excerpt;
    const char *target;
} keying;

static const char *join_parts(const keying *job, const char *start, size_t first) {
    for (size_t i = first; i < job->count; i++)
        start = rw_key_join(&job->session->scratch, start, job->parts[i]);
    return start;
}

static bool is_script_part(const char *name) {
    return strcmp(name, "params") == 0 || strcmp(name, "enabled") == 0 ||
           strcmp(name, "source") == 0 || strcmp(name, "class") == 0;
}

static rw_status spell_out_script(keying *job) {
    rw_session *session = job->session;
    const rw_scripts *scripts = rw_node_get(session->world, job->node, session->library->script);
    bool has_stem = !is_script_part(job->parts[1]);
    char first[RW_PATH_SIZE] = "";
    if (scripts && scripts->sources.count > 0)
        rw_path_stem(rw_scripts_source(scripts, 0), first);
    else if (!has_stem && !(job->owner.entry->is_instance && !job->owner.entry->prefab))
        return rw_refuse(session, job->node, "it has no script; set 'script' first");
    if (!*first || (has_stem && strcmp(job->parts[1], first) != 0) || job->count == 1U + has_stem)
        return RW_OK;
    job->short_key = join_parts(job, "script", 1 + has_stem);
    job->key = join_parts(job, rw_key_join(&session->scratch, "script", first), 1 + has_stem);
    job->count = rw_key_split(&session->scratch, job->key, job->parts);
    return session->scratch.failed ? RW_NO_MEMORY : RW_OK;
}

static rw_status begin(keying *job, const char *typed) {
    rw_session *session = job->session;
    rw_excerpt_start(&job->excerpt, &session->document);
    rw_status status = rw_require_node(session, job->node, NULL, &job->owner);
    if (status != RW_OK)
        return status;
    bool is_scene = !job->owner.entry->piece;
    rw_fields names = {session->library, &session->scratch,
                       .subject = is_scene ? RW_SUBJECT_SCENE : RW_SUBJECT_NODE};
    job->key = rw_key_tidy(&names, typed);
    job->count = rw_key_split(&session->scratch, job->key, job->parts);
    if (job->count == 0)
        return session->scratch.failed ? RW_NO_MEMORY
                                       : rw_refuse(session, job->node, "'%s' is not a key", typed);
    static const char *const containers[] = {"transform", "components", "overrides", "nodes", NULL};
    if (rw_is_among(job->parts[0], containers, NULL))
        return rw_refuse(session, job->node,
                         "'%s' only holds other keys; name one of those, such as "
                         "'position' or 'light.intensity'",
                         job->parts[0]);
    job->schema = rw_fields_schema(&names, job->parts[0]);
    names.subject = RW_SUBJECT_NODE;
    if (is_scene && !job->schema && strcmp(job->key, "name") != 0 && !job->is_removal &&
        (rw_node_key(job->parts[0]) || rw_fields_schema(&names, job->parts[0])))
        return rw_refuse(session, job->node, "'%s' is a key of a node, not of the scene", typed);
    bool is_of_script = job->schema && rw_is_script_schema(&names, job->schema) && job->count > 1;
    return is_of_script ? spell_out_script(job) : RW_OK;
}

static const char *script_key(const keying *job) {
    const char *key = rw_key_join(&job->session->scratch, "script", job->parts[1]);
    return key ? key : "";
}

/* An override of the only script needs no stem, and so outlives a new name for its file. */
static rw_status open_record(keying *job) {
    rw_session *session = job->session;
    rw_fields *fields = &job->excerpt.fields;
    rw_piece *record = job->owner.entry->piece;
    rw_status status = record ? RW_OK : rw_document_evict_guests(&session->document, NULL);
    if (status == RW_OK)
        status = rw_excerpt_open(&job->excerpt, record);
    if (status == RW_OK && !record && fields->record->kind == RW_VALUE_ARRAY)
        return rw_refuse(session, job->node,
                         "this file is a bare list of nodes, with no keys of its own");
    if (status == RW_OK)
        status = rw_choose_target(session, job->node, fields, job->key, &job->target);
    if (status != RW_OK || !job->short_key || !job->owner.entry->is_instance)
        return status;
    const rw_scripts *scripts = rw_node_get(session->world, job->node, session->library->script);
    const char *target = NULL;
    status = rw_choose_target(session, job->node, fields, job->short_key, &target);
    bool is_there = target && rw_fields_find(fields, target, job->short_key);
    bool is_new = job->target && scripts->sources.count == 1 &&
                  !rw_fields_find(fields, job->target, script_key(job)) &&
                  !rw_fields_find(fields, job->target, job->key);
    const rw_field *whole = job->target ? rw_fields_find(fields, job->target, "script") : NULL;
    if (is_there || (is_new && !(whole && whole->kind == RW_FIELD_SCRIPTS))) {
        job->key = job->short_key;
        job->target = is_there ? target : job->target;
    }
    return status;
}

static rw_status end(keying *job, rw_mark start, const char *label, rw_status status) {
    if (status == RW_OK) {
        status = rw_excerpt_commit(&job->excerpt);
        if (status == RW_INVALID)
            rw_refuse(job->session, job->node, "'%s' cannot be written in this file's syntax",
                      job->key);
    }
    if (job->excerpt.editor.arena.failed)
        status = RW_NO_MEMORY;
    rw_excerpt_free(&job->excerpt);
    return rw_command_end(job->session, start, label, status);
}

static rw_status spell_nodes(rw_session *session, rw_value *value, bool takes_paths) {
    rw_node node = value->kind == RW_VALUE_NODE ? value->node : (rw_node){0};
    if (takes_paths && value->kind == RW_VALUE_STRING && value->count > 0 &&
        rw_node_is_null(rw_sync_resolve(session, value->text, NULL)))
        node = rw_session_find(session, value->text);
    const rw_value *reference = NULL;
    rw_status status = rw_node_is_null(node) ? RW_OK : rw_reference_to(session, node, &reference);
    if (!reference && value->kind == RW_VALUE_NODE)
        reference = rw_value_new_string(&session->scratch, "");
    rw_value_assign(value, reference);
    for (rw_value *member = rw_value_first(value); member && status == RW_OK; member = member->next)
        status = spell_nodes(session, member, takes_paths);
    return status;
}

/* `position.y` is set as the whole position. */
static rw_value *with_other_axes(keying *job, rw_value *value) {
    rw_transform local = rw_node_transform(job->session->world, job->node);
    bool is_position = strcmp(job->parts[0], "position") == 0;
    const char *axis = job->count == 2 && job->parts[1][0] && !job->parts[1][1]
                           ? strchr("xyz", job->parts[1][0])
                           : NULL;
    if (!axis || !job->owner.entry->piece || (!is_position && strcmp(job->parts[0], "scale") != 0))
        return value;
    double parts[] = {local.position.x,
                      local.position.y,
                      local.position.z,
                      rw_widen_float(local.scale.x),
                      rw_widen_float(local.scale.y),
                      rw_widen_float(local.scale.z)};
    rw_value *list = rw_value_new(&job->session->scratch, RW_VALUE_ARRAY);
    for (int i = 0; i < 3; i++) {
        double part = parts[is_position ? i : 3 + i];
        rw_value_append(list, NULL,
                        *axis == 'x' + i ? value
                                         : rw_value_new_number(&job->session->scratch, part));
    }
    job->key = job->parts[0];
    job->count = 1;
    return list;
}

static rw_status prepare_value(keying *job, const rw_value *given, rw_value **value) {
    rw_session *session = job->session;
    *value = rw_value_copy(&session->scratch, given);
    *value = *value ? with_other_axes(job, *value) : NULL;
    if (!*value)
        return RW_NO_MEMORY;
    const rw_property *property =
        job->schema && job->count == 2 ? rw_schema_property(job->schema, job->parts[1]) : NULL;
    bool is_record = job->owner.entry->piece && !job->owner.member;
    rw_status status = spell_nodes(session, *value,
                                   (property && property->type == RW_TYPE_NODE) ||
                                       strcmp(job->key, "parent") == 0);
    const char *old_name = rw_node_name(session->world, job->node);
    if (status != RW_OK || !is_record || strcmp(job->key, "name") != 0 ||
        (*value)->kind != RW_VALUE_STRING || strcmp(old_name, (*value)->text) == 0)
        return status;
    status = rw_protect_name(session, old_name);
    return status == RW_OK ? rw_protect_name(session, (*value)->text) : status;
}

/* An override of a property has no effect unless the node has the component. */
static void give_component(keying *job) {
    rw_fields *fields = &job->excerpt.fields;
    const rw_world *world = job->session->world;
    if (job->target && job->schema && job->count > 1 && !rw_is_script_schema(fields, job->schema) &&
        job->owner.entry->prefab &&
        !rw_node_get(world, job->node, rw_component_find(world, job->parts[0])))
        rw_fields_set(fields, job->target, job->parts[0], &(rw_value){.kind = RW_VALUE_TABLE});
}

/* An override adds a script only under the stem of its file, whatever the command has called it. */
static void name_added_script(keying *job) {
    const rw_session *session = job->session;
    rw_fields *fields = &job->excerpt.fields;
    const rw_field *field = job->target ? rw_fields_find(fields, job->target, job->key) : NULL;
    field = field ? rw_field_top(fields, field) : NULL;
    char clean[RW_PATH_SIZE];
    if (!field || field->kind != RW_FIELD_SCRIPT || !job->owner.entry->prefab ||
        rw_inherited_script(fields, field) || rw_path_clean(field->script, clean) != RW_OK ||
        rw_override_gives_script(field->name + strlen("script."), field->value))
        return;
    char stem[RW_PATH_SIZE];
    rw_path_stem(clean, stem);
    const rw_scripts *scripts = rw_node_get(session->world, job->node, session->library->script);
    const char *name = stem;
    for (int number = 2; name && rw_scripts_find(scripts, name, &(size_t){0}); number++)
        name = rw_arena_format(fields->arena, "%s#%d", stem, number);
    const char *key = name ? rw_arena_format(fields->arena, "%s%sscript.%s", job->target,
                                             *job->target ? "/" : "", name)
                           : NULL;
    if (key)
        rw_value_set_key(field->value, key);
}

rw_status rw_edit_set(rw_session *session, rw_node node, const char *key, const rw_value *value) {
    rw_mark start = rw_command_begin(session);
    keying job = {session, node, .key = key};
    rw_value *prepared = NULL;
    rw_status status = begin(&job, key);
    if (status == RW_OK)
        status = prepare_value(&job, value, &prepared);
    if (status == RW_OK)
        status = open_record(&job);
    if (status == RW_OK) {
        give_component(&job);
        if (!rw_fields_set(&job.excerpt.fields, job.target, job.key, prepared))
            status = rw_refuse(session, node, "it has nothing that could hold '%s'", key);
        else
            name_added_script(&job);
    }
    return end(&job, start, status == RW_OK && strcmp(job.key, "name") == 0 ? "Rename" : key,
               status);
}

static rw_status remove_key(keying *job, const char *typed) {
    rw_fields *fields = &job->excerpt.fields;
    bool was_there = rw_fields_unset(fields, job->target, job->key);
    if (job->target && !job->owner.member)
        was_there |= rw_fields_unset(fields, NULL, job->key);
    if (was_there)
        return RW_OK;
    if (job->owner.entry->is_instance)
        return rw_refuse(job->session, job->node,
                         "it has no override of '%s'; what the prefab gives is changed there",
                         typed);
    return rw_refuse(job->session, job->node, "it has no key '%s'", typed);
}

rw_status rw_edit_unset(rw_session *session, rw_node node, const char *key) {
    rw_mark start = rw_command_begin(session);
    keying job = {session, node, .key = key, .is_removal = true};
    rw_status status = begin(&job, key);
    if (status == RW_OK && job.owner.entry->piece && !job.owner.member &&
        strcmp(job.key, "name") == 0)
        status = rw_protect_name(session, rw_node_name(session->world, node));
    if (status == RW_OK)
        status = open_record(&job);
    return end(&job, start, "Remove", status == RW_OK ? remove_key(&job, key) : status);
}

static rw_status require_instance(rw_session *session, rw_node node) {
    rw_owner owner;
    rw_status status = rw_require_node(session, node, NULL, &owner);
    if (status == RW_OK && !owner.entry->is_instance)
        return rw_refuse(session, node, "it is not part of a prefab's instance");
    return status;
}

rw_status rw_edit_revert_override(rw_session *session, rw_node node, const char *key) {
    rw_mark start = rw_command_begin(session);
    rw_status status = require_instance(session, node);
    if (status == RW_OK)
        status = rw_edit_unset(session, node, key);
    return rw_command_end(session, start, "Revert override", status);
}

/* The key's field, which in an instance is its override; or NULL. */
static const rw_field *find_given(const keying *job) {
    const rw_fields *fields = &job->excerpt.fields;
    for (uint32_t i = fields->count; i-- > 0;) {
        const rw_field *field = &fields->items[i];
        bool is_same = strcmp(field->key, job->key) == 0 ||
                       (rw_key_is_rotation(field->key) && rw_key_is_rotation(job->key));
        if (is_same && field->kind != RW_FIELD_PLACING &&
            rw_same_target(field->target, job->target))
            return field;
    }
    return NULL;
}

bool rw_session_is_overridden(rw_session *session, rw_node node, const char *key) {
    rw_owner owner = rw_owner_of(session, node);
    return owner.entry && owner.entry->is_instance && rw_session_gives_key(session, node, key);
}

bool rw_session_gives_key(rw_session *session, rw_node node, const char *key) {
    rw_diagnostics usual = session->diagnostics;
    session->diagnostics = (rw_diagnostics){0};
    rw_arena_reset(&session->scratch);
    keying job = {session, node, .key = key};
    bool is_given = begin(&job, key) == RW_OK && open_record(&job) == RW_OK && find_given(&job);
    rw_excerpt_free(&job.excerpt);
    session->diagnostics = usual;
    return is_given;
}

static bool is_covered(const keying *job, const rw_field *field) {
    return field->kind != RW_FIELD_PLACING && rw_same_target(field->target, job->target) &&
           (strcmp(field->key, job->key) == 0 || rw_key_is_within(field->key, job->key) ||
            (rw_key_is_rotation(field->key) && rw_key_is_rotation(job->key)));
}

rw_status rw_edit_apply_override(rw_session *session, rw_node node, const char *key) {
    rw_mark start = rw_command_begin(session);
    keying job = {session, node, .key = key};
    rw_status status = begin(&job, key);
    if (status == RW_OK)
        status = require_instance(session, node);
    if (status == RW_OK)
        status = open_record(&job);
    const rw_fields *fields = &job.excerpt.fields;
    for (uint32_t i = 0; status == RW_OK && i < fields->count; i++) {
        const rw_field *field = &fields->items[i];
        if (is_covered(&job, field) &&
            !(field->holder && is_covered(&job, &fields->items[field->holder - 1])))
            status = rw_write_into_prefab(session, node, fields, field);
    }
    return end(&job, start, "Apply override", status == RW_OK ? remove_key(&job, key) : status);
}
