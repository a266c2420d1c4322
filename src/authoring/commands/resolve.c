/* Settles the conflicts that a merge has left. */
#include "authoring/commands/rewriting.h"
#include "authoring/merge/conflicts.h"
#include "core/base/path.h"
#include "core/scene/overrides.h"
#include "core/scene/scripts.h"

typedef struct settling {
    rw_session *session;
    rw_document *document;
    rw_node node; /* null in another file */
    rw_owner owner;
    const char *typed;
    bool takes_theirs;
} settling;

static rw_piece *record_of(const settling *job) {
    return job->owner.entry ? job->owner.entry->piece : NULL;
}

static bool covers(const char *typed, const char *key) {
    return strcmp(typed, key) == 0 || rw_key_is_within(key, typed) ||
           (rw_key_is_rotation(typed) && rw_key_is_rotation(key));
}

/* The conflict of a deletion lists the keys that were edited, and goes by any of them. */
static bool names_deletion(const settling *job, const char *key, const rw_left_conflict *conflict) {
    const char *end = strstr(conflict->text, ": edited in ");
    char *rest =
        end ? rw_arena_text(&job->session->scratch, conflict->text, (size_t)(end - conflict->text))
            : NULL;
    bool is_named = strcmp(key, "node") == 0;
    while (rest && !is_named)
        is_named = covers(key, strsep(&rest, ", "));
    return is_named;
}

/* `script.params.speed` as `script.door.params.speed`, where that is the first script. */
static const char *with_stem(const settling *job, const char *key) {
    rw_session *session = job->session;
    const rw_scripts *scripts = rw_node_get(session->world, job->node, session->library->script);
    char stem[RW_PATH_SIZE];
    if (!scripts || scripts->sources.count == 0 || !rw_key_is_within(key, "script"))
        return key;
    rw_path_stem(rw_scripts_source(scripts, 0), stem);
    const char *whole =
        rw_arena_format(&session->scratch, "script.%s%s", stem, key + strlen("script"));
    return whole ? whole : key;
}

static bool is_meant(const settling *job, const rw_left_conflict *conflict) {
    rw_session *session = job->session;
    if (conflict->record != record_of(job))
        return false;
    if (!job->owner.member &&
        (strcmp(job->typed, "*") == 0 || strcmp(job->typed, conflict->label) == 0))
        return true;
    const char *target = conflict->target ? conflict->target : "";
    const rw_prefab *prefab = job->owner.member ? job->owner.entry->prefab : NULL;
    if (prefab ? rw_prefab_find_node(prefab, target, strlen(target)) + 1 != job->owner.member
               : *target != '\0')
        return false;
    rw_fields names = {session->library, &session->scratch,
                       .subject = conflict->record ? RW_SUBJECT_NODE : RW_SUBJECT_SCENE};
    const char *key = rw_key_tidy(&names, job->typed);
    if (key && conflict->kind == RW_CONFLICT_OF_DELETION)
        return names_deletion(job, key, conflict);
    return key && (strcmp(key, "*") == 0 || covers(key, conflict->key) ||
                   covers(with_stem(job, key), conflict->key));
}

static bool is_about_place(const rw_left_conflict *conflict) {
    return conflict->kind == RW_CONFLICT_OF_PARENT ||
           (conflict->kind == RW_CONFLICT_OF_VALUE && !conflict->target &&
            rw_is_transform_key(conflict->key));
}

/* Those about the properties of a component that one side has removed are one choice. So are those
 * about a parent and the transform under it. */
static bool goes_with(const rw_left_conflict *conflict, const rw_left_conflict *meant,
                      bool parents_differ) {
    if (conflict->record != meant->record)
        return false;
    if (parents_differ && is_about_place(conflict) && is_about_place(meant))
        return true;
    return conflict->kind == RW_CONFLICT_OF_VALUE && meant->kind == RW_CONFLICT_OF_VALUE &&
           rw_same_target(conflict->edits->target, meant->edits->target) &&
           strcmp(conflict->edits->key, meant->edits->key) == 0;
}

static rw_left_conflict *choose(const settling *job, const rw_left_conflict *all) {
    rw_left_conflict *chosen = NULL;
    rw_left_conflict **end = &chosen;
    bool parents_differ = false;
    for (const rw_left_conflict *conflict = all; conflict; conflict = conflict->next)
        parents_differ |=
            conflict->record == record_of(job) && conflict->kind == RW_CONFLICT_OF_PARENT;
    for (const rw_left_conflict *conflict = all; conflict; conflict = conflict->next) {
        if (conflict->record != record_of(job))
            continue;
        bool is_chosen = is_meant(job, conflict);
        for (const rw_left_conflict *other = all; other && !is_chosen; other = other->next)
            is_chosen = goes_with(conflict, other, parents_differ) && is_meant(job, other);
        rw_left_conflict *copy =
            is_chosen ? rw_arena_copy(&job->session->scratch, conflict, sizeof *copy) : NULL;
        if (copy) {
            copy->next = NULL;
            *end = copy;
            end = &copy->next;
        }
    }
    return chosen;
}

static rw_status refuse_key(const settling *job, const rw_left_conflict *all) {
    rw_buffer labels = {.allocator = job->session->allocator};
    for (; all; all = all->next) {
        if (all->record == record_of(job))
            rw_buffer_format(&labels, "%s'%s'", labels.length ? ", " : "; it has ", all->label);
    }
    rw_status status =
        rw_refuse(job->session, job->node, "there is no merge conflict about '%s' here%.500s",
                  job->typed, rw_buffer_text(&labels));
    rw_buffer_free(&labels);
    return status;
}

static rw_status protect_names(rw_session *session, const rw_piece *record,
                               const rw_conflict_edit *edit) {
    if (!record || edit->target || strcmp(edit->key, "name") != 0)
        return RW_OK;
    rw_status status = rw_protect_name(session, rw_node_name(session->world, record->entry->node));
    return status == RW_OK && edit->value && edit->value->kind == RW_VALUE_STRING
               ? rw_protect_name(session, edit->value->text)
               : status;
}

static rw_status make_edit(const settling *job, rw_piece *record, const rw_conflict_edit *edit) {
    rw_session *session = job->session;
    if (*edit->node) {
        rw_owner other = rw_owner_of(session, rw_sync_resolve(session, edit->node, NULL));
        if (!other.entry || other.member)
            return RW_OK;
        record = other.entry->piece;
    }
    rw_excerpt excerpt;
    rw_excerpt_start(&excerpt, job->document);
    rw_status status = protect_names(session, record, edit);
    if (status == RW_OK && !record)
        status = rw_document_evict_guests(job->document, NULL);
    if (status == RW_OK)
        status = rw_excerpt_open(&excerpt, record);
    if (status == RW_OK && !edit->value)
        rw_fields_unset(&excerpt.fields, edit->target, edit->key);
    else if (status == RW_OK &&
             !rw_fields_set(&excerpt.fields, edit->target, edit->key, edit->value))
        status = rw_refuse(session, job->node, "it no longer has anything that could hold '%s'",
                           edit->key);
    if (status == RW_OK)
        status = rw_excerpt_commit(&excerpt);
    rw_excerpt_free(&excerpt);
    return status;
}

static rw_status make_edits(const settling *job, const rw_left_conflict *conflict) {
    rw_status status = RW_OK;
    for (const rw_conflict_edit *edit = conflict->edits; edit && status == RW_OK; edit = edit->next)
        status = make_edit(job, conflict->record, edit);
    return status;
}

/* The path is as their version had it, so its end may stand elsewhere here, or be `INSTANCE/ID`. */
static rw_node find_by_their_path(const rw_session *session, const char *path) {
    rw_node node = rw_session_find(session, *path ? path : "/");
    for (const char *at = path + strlen(path); rw_node_is_null(node) && at-- > path;) {
        if (at == path || at[-1] == '/')
            node = rw_sync_resolve(session, at + (*at == '#'), NULL);
    }
    return node;
}

/* For a comment that has no edits. A parent that lies inside the node goes back to its own. */
static rw_status follow_their_path(const settling *job, const rw_left_conflict *conflict) {
    rw_session *session = job->session;
    char *path = rw_arena_string(&session->scratch, conflict->their_parent);
    rw_status status = path ? RW_OK : RW_NO_MEMORY;
    for (rw_node node = job->node;
         status == RW_OK && rw_lies_within(session->world, node, job->node);) {
        rw_node parent = find_by_their_path(session, path);
        if (rw_node_is_null(parent))
            return rw_refuse(
                session, job->node,
                "their parent '%s' cannot be found; reparent the node, and resolve it as ours",
                path);
        const rw_value *reference = NULL;
        rw_owner owner = rw_owner_of(session, node);
        if (!owner.member)
            status = rw_reference_to(session, parent, &reference);
        if (!owner.member && status == RW_OK)
            status = rw_record_set(session, owner.entry->piece, "parent", reference);
        path[rw_path_name(path) > path ? rw_path_name(path) - path - 1 : 0] = '\0';
        node = parent;
    }
    return status;
}

/* Nodes that only the keeping side has moved into the subtree first go back to where they were. */
static rw_status delete_node(const settling *job, const rw_left_conflict *all) {
    rw_session *session = job->session;
    rw_mark start = rw_command_begin(session);
    rw_status status = RW_OK;
    for (; all && status == RW_OK; all = all->next) {
        if (all->kind == RW_CONFLICT_OF_DELETION && all->record &&
            rw_lies_within(session->world, all->record->entry->node, job->node))
            status = make_edits(job, all);
    }
    status = rw_command_end(session, start, "", status);
    rw_node node = record_of(job)->entry->node;
    return status == RW_OK ? rw_edit_delete(session, (rw_nodes){&node, 1}) : status;
}

static rw_status take_side(const settling *job, const rw_left_conflict *conflict,
                           const rw_left_conflict *all) {
    bool is_deletion = conflict->kind == RW_CONFLICT_OF_DELETION;
    if (is_deletion ? conflict->is_deleted_in_ours == job->takes_theirs : !job->takes_theirs)
        return RW_OK;
    if (conflict->kind == RW_CONFLICT_UNREADABLE ||
        (conflict->kind != RW_CONFLICT_OF_VALUE && !conflict->record))
        return rw_refuse(job->session, job->node,
                         "the conflict's comment has been changed, and cannot be read; make the "
                         "change yourself, and remove the comment");
    if (is_deletion)
        return delete_node(job, all);
    return conflict->edits ? make_edits(job, conflict) : follow_their_path(job, conflict);
}

static rw_status settle(const settling *job) {
    rw_arena *scratch = &job->session->scratch;
    const rw_left_conflict *all = rw_conflicts_read(job->document, scratch);
    const rw_left_conflict *chosen = choose(job, all);
    if (scratch->failed)
        return RW_NO_MEMORY;
    rw_status status = chosen ? rw_conflicts_erase(job->document, chosen) : refuse_key(job, all);
    for (; chosen && status == RW_OK && (!chosen->record || chosen->record->previous);
         chosen = chosen->next)
        status = take_side(job, chosen, all);
    return status;
}

rw_status rw_edit_resolve(rw_session *session, rw_node node, const char *key, bool takes_theirs) {
    rw_mark start = rw_command_begin(session);
    settling job = {session, &session->document, node, .typed = key, .takes_theirs = takes_theirs};
    rw_status status = rw_require_node(session, node, NULL, &job.owner);
    return rw_command_end(session, start, "Resolve conflict",
                          status == RW_OK ? settle(&job) : status);
}

rw_status rw_edit_resolve_in_file(rw_session *session, const char *path, const char *key,
                                  bool takes_theirs) {
    char clean[RW_PATH_SIZE];
    if (rw_path_clean(path, clean) != RW_OK)
        return rw_refuse(session, (rw_node){0}, "'%s' is not a file of the project", path);
    if (strcmp(clean, session->file->path) == 0)
        return rw_edit_resolve(session, rw_world_root(session->world), key, takes_theirs);
    rw_mark start = rw_command_begin(session);
    rw_document document;
    rw_status status = rw_session_read_document(session, clean, &document);
    if (status == RW_OK && document.is_imported)
        status = rw_refuse(session, (rw_node){0},
                           "'%s' is in another engine's dialect; convert it first", clean);
    if (status == RW_OK)
        status =
            settle(&(settling){session, &document, .typed = key, .takes_theirs = takes_theirs});
    if (status == RW_OK)
        status = rw_session_put_document(session, clean, &document);
    rw_document_free(&document);
    return rw_command_end(session, start, "Resolve conflict", status);
}

typedef struct listing {
    rw_session *session;
    rw_arena *arena;
    rw_session_conflict **end;
} listing;

static void list_document(listing *job, rw_document *document, const char *file) {
    for (const rw_left_conflict *left = rw_conflicts_read(document, job->arena);
         left && !job->arena->failed; left = left->next) {
        rw_session_conflict conflict = {
            file, {file ? NULL : left->record, 0}, file && left->record, left->label, left->text,
            NULL};
        *job->end = rw_arena_copy(job->arena, &conflict, sizeof conflict);
        job->end = *job->end ? &(*job->end)->next : job->end;
    }
}

static void list_file(listing *job, const char *path) {
    rw_session *session = job->session;
    rw_diagnostics usual = session->diagnostics;
    rw_document document;
    session->diagnostics = (rw_diagnostics){0};
    if (rw_session_read_document(session, path, &document) == RW_OK)
        list_document(job, &document, path);
    rw_document_free(&document);
    session->diagnostics = usual;
}

const rw_session_conflict *rw_session_conflicts(rw_session *session, rw_arena *arena) {
    rw_session_conflict *first = NULL;
    listing job = {session, arena, &first};
    const char *project = rw_project_file_path(session);
    list_document(&job, &session->document, NULL);
    list_file(&job, project);
    for (uint32_t i = 0; i < session->unsaved.files.count; i++) {
        const rw_open_file *file = session->unsaved.files.items[i];
        if (file != session->file && file->now.bytes && rw_path_is_toml_or_ron(file->path) &&
            strcmp(file->path, project) != 0 && strstr(file->now.bytes, RW_CONFLICT_MARK))
            list_file(&job, file->path);
    }
    return first;
}
