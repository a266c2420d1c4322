/* Fits one file's instances to a new version of their prefab. */
#include "authoring/commands/instances.h"
#include "authoring/commands/naming.h"
#include "core/base/path.h"
#include "core/base/spelling.h"
#include "core/scene/overrides.h"
#include "core/scene/scripts.h"
#include "rowan/extend/sort.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct note {
    const rw_piece *record;
    const char *text;
    uint32_t number;
} note;

typedef struct following {
    rw_session *session;
    const rw_prefab_change *change;
    rw_arena arena;
    RW_ARRAY(note) notes;
} following;

static void add_note(following *job, const rw_entry *entry, const char *format, ...)
    RW_PRINTF(3, 4);

static void add_note(following *job, const rw_entry *entry, const char *format, ...) {
    char text[2 * RW_PATH_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    const char *name = rw_node_name(job->session->world, entry->node);
    note added = {entry->piece ? entry->piece : &job->session->document.head,
                  entry->piece ? rw_arena_format(&job->arena, "node '%.200s': %s", name, text)
                               : rw_arena_string(&job->arena, text),
                  job->notes.count};
    job->arena.failed |= !added.text || !rw_array_push(job->arena.allocator, &job->notes, added);
}

static int compare_notes(const void *first, const void *second) {
    const note *one = first;
    const note *other = second;
    if (one->record != other->record)
        return one->record->order > other->record->order ? 1 : -1;
    return RW_COMPARE(one->number, other->number);
}

/* In the file's order, so that its lines are counted once. */
static void report_notes(following *job, rw_diagnostics *diagnostics) {
    rw_sort(job->notes.items, job->notes.count, sizeof(note), compare_notes);
    const rw_piece *piece = &job->session->document.head;
    uint32_t line = 1;
    for (uint32_t i = 0; i < job->notes.count; i++) {
        for (; piece != job->notes.items[i].record; piece = piece->next) {
            for (const char *at = piece->text.start; at < piece->text.end; at++)
                line += *at == '\n';
        }
        bool opens_blank = piece->kind == RW_PIECE_RECORD && *piece->text.start <= '\r';
        rw_report(diagnostics, RW_WARNING,
                  (rw_location){job->session->shown_path, line + opens_blank, 0}, "%s",
                  job->notes.items[i].text);
    }
}

static bool is_instance(const following *job, const rw_entry *entry) {
    return entry && entry->prefab &&
           entry->prefab->file.identity == job->change->old->file.identity;
}

static uint32_t find_old(const following *job, const char *label) {
    return rw_prefab_find_node(job->change->old, label, strlen(label));
}

/* What a label of the old version must now say for the same node; NULL if that is gone. */
static const char *relabel(const following *job, const char *label) {
    const rw_prefab *new = job->change->new;
    if (rw_prefab_find_node(new, label, strlen(label)))
        return label;
    uint32_t old = find_old(job, label);
    uint32_t successor = old ? job->change->successors[old] : 0;
    return successor ? rw_label_in_prefab(new, successor) : NULL;
}

static bool survives(const following *job, const rw_entry *entry, rw_node node) {
    if (rw_node_equal(node, entry->node))
        return true;
    uint32_t index = rw_owner_of(job->session, node).member - 1;
    const char *label = rw_label_in_prefab(job->change->old, index);
    return label && relabel(job, label);
}

static rw_status rescue_from_lost_part(following *job, rw_entry *entry) {
    rw_session *session = job->session;
    rw_node part = rw_node_parent(session->world, entry->node);
    const rw_entry *instance = rw_owner_of(session, part).entry;
    if (!is_instance(job, instance) || survives(job, instance, part))
        return RW_OK;
    rw_node parent = part;
    while (!survives(job, instance, parent))
        parent = rw_node_parent(session->world, parent);
    rw_status status = rw_edit_move(session, entry->node, parent, (rw_node){0});
    if (status == RW_OK)
        add_note(job, entry,
                 "'%s' no longer has '%.200s', which held it in the instance '%.200s'; it keeps "
                 "its place, under '%.200s'",
                 job->change->path, rw_node_name(session->world, part),
                 rw_node_name(session->world, instance->node),
                 rw_node_name(session->world, parent));
    return status == RW_NO_MEMORY ? status : RW_OK;
}

/* The `ID` of an `INSTANCE/ID` that leads into the old version, or NULL. */
static const char *label_in_reference(const following *job, const char *text) {
    const char *slash = strchr(text, '/');
    if (!slash)
        return NULL;
    rw_node node = rw_sync_resolve(job->session, text, NULL);
    return is_instance(job, rw_owner_of(job->session, node).entry) && find_old(job, slash + 1)
               ? slash + 1
               : NULL;
}

static const char *follow_reference(void *context, const char *text) {
    following *job = context;
    const char *label = label_in_reference(job, text);
    const char *now = label ? relabel(job, label) : NULL;
    if (label && !now && find_old(job, label) == job->change->old->compiled.root)
        return rw_arena_text(&job->arena, text, (size_t)(label - 1 - text));
    return now && now != label
               ? rw_arena_format(&job->arena, "%.*s%s", (int)(label - text), text, now)
               : NULL;
}

static const char *blank_lost_reference(void *context, const char *text) {
    const char *label = label_in_reference(context, text);
    return label && !relabel(context, label) ? "" : NULL;
}

/* The loader cannot tell a parameter that means a node from any other text, and so says nothing. */
static void note_lost_param(following *job, const rw_entry *entry, const rw_fields *fields,
                            rw_field field) {
    const rw_value *before = field.value;
    rw_fields single = *fields;
    single.items = &field;
    single.count = 1;
    field.value = rw_value_copy(fields->arena, before);
    if (field.value)
        rw_map_references(job->session, &single, blank_lost_reference, job);
    if (field.value && !rw_value_equal(field.value, before))
        add_note(job, entry, "%s means a node that '%s' no longer has", field.key,
                 job->change->path);
}

/* A key of the old root stays with the instance, and its components go with the node. */
static const char *new_target(const following *job, const rw_field *field) {
    const rw_prefab_change *change = job->change;
    if (*field->target)
        return relabel(job, field->target);
    uint32_t root = change->old->compiled.root;
    uint32_t successor = root ? change->successors[root] : 0;
    return successor && successor != change->new->compiled.root && field->kind != RW_FIELD_NODE_KEY
               ? rw_label_in_prefab(change->new, successor)
               : NULL;
}

static void retarget_override(following *job, const rw_fields *fields, const rw_field *field) {
    const rw_value *overrides = rw_value_get(fields->record, "overrides");
    const char *target =
        field->target && field->container == overrides ? new_target(job, field) : NULL;
    if (!target || strcmp(target, field->target) == 0)
        return;
    const char *rest = field->value->key + strlen(field->target) + (*field->target != '\0');
    const char *key = rw_arena_format(fields->arena, "%s/%s", target, rest);
    if (key)
        rw_value_set_key(field->value, key);
}

static const char *first_script(const rw_prefab *prefab, const char *target) {
    uint32_t index =
        *target ? rw_prefab_find_node(prefab, target, strlen(target)) : prefab->compiled.root;
    const rw_part *part =
        index ? rw_template_part(&prefab->compiled.nodes[index], prefab->library->script) : NULL;
    const rw_scripts *scripts = part ? part->data : NULL;
    return scripts && scripts->sources.count ? rw_scripts_source(scripts, 0) : NULL;
}

/* `script.params.NAME` is about the first script. Where another becomes the first, it gets the stem
 * of the one that it was meant for. */
static void pin_first_script(following *job, const rw_fields *fields, const rw_field *field) {
    static const char lead[] = "script.";
    if (!field->target || field->holder || !rw_has_prefix(field->key, lead) ||
        rw_override_stem_length(field->key + strlen(lead)) > 0)
        return;
    const char *target = new_target(job, field);
    const char *old = first_script(job->change->old, field->target);
    const char *new = first_script(job->change->new, target ? target : field->target);
    if (!old || !new || strcmp(old, new) == 0 ||
        !rw_same_target(rw_script_of_field(fields, field), old))
        return;
    char stem[RW_PATH_SIZE];
    rw_path_stem(old, stem);
    const char *key = field->value->key;
    const char *rest = strchr(key + strlen(field->target), '.');
    key = rest ? rw_arena_format(fields->arena, "%.*s.%s%s", (int)(rest - key), key, stem, rest)
               : NULL;
    if (key)
        rw_value_set_key(field->value, key);
}

/* An instance's own `light = {...}` changes the light of the prefab's root, and so must follow that
 * node when another becomes the root. An override of the same property outranks it. */
static void move_own_components(following *job, rw_fields *fields) {
    const rw_template *old = &job->change->old->compiled;
    const char *target = new_target(job, &(rw_field){RW_FIELD_COMPONENT, .target = ""});
    for (uint32_t i = 0; target && i < fields->count && !fields->arena->failed;) {
        rw_fields before = *fields;
        rw_field top = fields->items[i++];
        bool is_scripts = top.kind == RW_FIELD_SCRIPTS;
        if (top.target || (top.kind != RW_FIELD_COMPONENT && !is_scripts) ||
            !rw_template_part(&old->nodes[old->root],
                              rw_component_find(job->session->world, top.key)))
            continue;
        before.items = rw_arena_copy(fields->arena, fields->items, fields->count * sizeof top);
        for (uint32_t j = i - 1; before.items && j < before.count; j++) {
            const rw_field *field = &before.items[j];
            bool is_moved = is_scripts ? j == i - 1 : field->holder == i;
            if (is_moved && !rw_fields_find(fields, target, field->key))
                rw_fields_set(fields, target, field->key, field->meaning);
        }
        i = rw_fields_unset(fields, NULL, top.key) ? 0 : i;
    }
}

static rw_status relabel_record(following *job, rw_excerpt *excerpt, rw_entry *entry) {
    rw_status status = rw_excerpt_open(excerpt, entry->piece);
    rw_fields *fields = &excerpt->fields;
    if (status != RW_OK)
        return status;
    rw_map_references(job->session, fields, follow_reference, job);
    for (uint32_t i = 0; i < fields->count; i++) {
        if (fields->items[i].kind == RW_FIELD_PARAM)
            note_lost_param(job, entry, fields, fields->items[i]);
    }
    for (uint32_t i = 0; is_instance(job, entry) && i < fields->count; i++) {
        pin_first_script(job, fields, &fields->items[i]);
        retarget_override(job, fields, &fields->items[i]);
    }
    if (is_instance(job, entry) && rw_fields_list(fields))
        move_own_components(job, fields);
    return rw_excerpt_commit(excerpt);
}

static void note_new_root(following *job, const rw_entry *entry) {
    const rw_prefab_change *change = job->change;
    if (!change->new)
        add_note(job, entry, "'%s' has errors, so this instance will be an empty node",
                 change->path);
    else if (change->old->compiled.root && !change->new->compiled.root)
        add_note(job, entry,
                 "'%s' no longer has exactly one root, so this instance becomes a new node above "
                 "its contents",
                 change->path);
    else if (!change->old->compiled.root && change->new->compiled.root &&
             change->old->own_count > 1)
        add_note(job, entry, "'%s' now has one root, so this instance becomes that node",
                 change->path);
}

static void note_new_complaints(following *job, const rw_entry *entry, const char *known) {
    for (const char *line = entry->complaints; line && *line; line += strcspn(line, "\n") + 1) {
        size_t length = strcspn(line, "\n");
        if (!known || !memmem(known, strlen(known), line, length + 1))
            add_note(job, entry, "%.*s", (int)length, line);
    }
}

/* The new labels mean something only once the new version shows. */
static rw_status relabel_all(following *job, rw_entry *const *entries, uint32_t count) {
    rw_session *session = job->session;
    rw_mark start = rw_command_begin(session);
    rw_excerpt excerpt;
    rw_excerpt_start(&excerpt, &session->document);
    rw_status status = RW_OK;
    for (uint32_t i = 0; job->change->new &&i < count &&status == RW_OK; i++)
        status = relabel_record(job, &excerpt, entries[i]);
    rw_excerpt_free(&excerpt);
    job->change->show(job->change->context, false);
    session->prefabs_are_stale = true;
    session->lets_errors_in = true;
    return rw_command_end(session, start, "", status);
}

static rw_status follow(following *job) {
    rw_session *session = job->session;
    uint32_t count = session->document.record_count + 1;
    rw_entry **entries = rw_arena_alloc(&job->arena, count * sizeof(rw_entry *));
    const char **complaints = rw_arena_alloc(&job->arena, count * sizeof *complaints);
    if (!entries || !complaints)
        return RW_NO_MEMORY;
    entries[0] = &session->top;
    rw_piece *record = &session->document.head;
    for (uint32_t i = 1; i < count; i++) {
        record = rw_next_record(record);
        entries[i] = record->entry;
    }
    rw_status status = RW_OK;
    for (uint32_t i = 0; i < count && status == RW_OK; i++) {
        complaints[i] = entries[i]->complaints;
        if (is_instance(job, entries[i]))
            note_new_root(job, entries[i]);
        if (i > 0 && job->change->new)
            status = rescue_from_lost_part(job, entries[i]);
    }
    if (status == RW_OK)
        status = relabel_all(job, entries, count);
    for (uint32_t i = 0; i < count && status == RW_OK; i++)
        note_new_complaints(job, entries[i], complaints[i]);
    return job->arena.failed ? RW_NO_MEMORY : status;
}

rw_status rw_follow_prefab_change(rw_session *user, const rw_prefab_change *change,
                                  rw_diagnostics *diagnostics) {
    following job = {user, change, {.allocator = user->allocator}, {0}};
    rw_status status = follow(&job);
    if (status == RW_OK)
        report_notes(&job, diagnostics);
    rw_array_free(user->allocator, &job.notes);
    rw_arena_free(&job.arena);
    return status;
}
