#include "authoring/commands/instances.h"

#include "authoring/check/inventory.h"
#include "authoring/merge/matching.h"
#include "core/base/path.h"
#include "core/base/spelling.h"
#include "core/scene/draft.h"
#include "core/scene/loading.h"
#include "core/scene/overrides.h"
#include "rowan/extend/engine.h"

static rw_status find_out_if_instance(rw_excerpt *excerpt, rw_piece *record, uint64_t identity,
                                      bool *is_instance) {
    rw_library *library = excerpt->document->library;
    char path[RW_PATH_SIZE];
    if (!memmem(record->text.start, rw_span_length(record->text), "refab", strlen("refab")))
        return RW_OK;
    rw_status status = rw_excerpt_parse(excerpt, record);
    const rw_value *named = status == RW_OK ? rw_draft_prefab_key(rw_excerpt_value(excerpt)) : NULL;
    if (named && named->kind == RW_VALUE_STRING) {
        status = rw_library_resolve(library, "prefabs", named->text, path);
        *is_instance = status == RW_OK && rw_library_file_identity(library, path) == identity;
    }
    return status == RW_NO_MEMORY ? status : RW_OK;
}

/* Only a file that has the prefab's stem somewhere is parsed. */
static rw_status find_out_if_user(rw_session *session, const char *path, const char *prefab,
                                  bool *is_user) {
    char full[RW_PATH_SIZE];
    char stem[RW_PATH_SIZE];
    rw_diagnostics unheard = {0};
    rw_source source = {session->allocator, &unheard, .name = path};
    rw_document document = {session->library, .arena.allocator = session->allocator};
    rw_path_stem(prefab, stem);
    rw_status status = rw_path_join(session->unsaved.root, path, full)
                           ? rw_source_read(&source, &session->world->files, full)
                           : RW_LIMIT;
    if (status == RW_OK)
        status = strcasestr(source.text, stem) && strcasestr(source.text, "prefab")
                     ? rw_document_read(&document, &source)
                     : RW_NOT_FOUND;
    rw_excerpt excerpt;
    rw_excerpt_start(&excerpt, &document);
    uint64_t identity = status == RW_OK ? rw_library_file_identity(session->library, prefab) : 0;
    for (rw_piece *record = &document.head;
         status == RW_OK && !*is_user && (record = rw_next_record(record));)
        status = find_out_if_instance(&excerpt, record, identity, is_user);
    rw_excerpt_free(&excerpt);
    rw_document_free(&document);
    rw_source_free(&source);
    return status == RW_NO_MEMORY ? status : RW_OK;
}

/* Appends each file that has an instance of `path` and is not yet listed. The paths are in `arena`.
 */
static rw_status find_prefab_users(rw_session *session, const char *path, rw_arena *arena,
                                   rw_path_list *users) {
    rw_listing paths;
    rw_status status = rw_inventory_list(session->engine, arena, &paths);
    for (uint32_t i = 0; i < paths.count && status == RW_OK; i++) {
        bool is_listed = strcmp(paths.names[i], session->file->path) == 0;
        for (uint32_t j = 0; j < users->count && !is_listed; j++)
            is_listed = strcmp(users->items[j], paths.names[i]) == 0;
        bool is_user = false;
        if (!is_listed && rw_inventory_role(session->engine, paths.names[i]) == RW_ROLE_SCENE)
            status = find_out_if_user(session, paths.names[i], path, &is_user);
        if (is_user && !rw_array_push(arena->allocator, users, paths.names[i]))
            status = RW_NO_MEMORY;
    }
    return status == RW_NO_MEMORY ? status : RW_OK;
}

static bool is_prefab(rw_session *session) {
    const char *path = session->file->path;
    if (rw_path_within("prefabs", path) || rw_ends_with(path, ".prefab.ron"))
        return true;
    rw_arena arena = {.allocator = session->allocator};
    rw_path_list users = {0};
    find_prefab_users(session, path, &arena, &users);
    bool has_users = users.count > 0;
    rw_array_free(session->allocator, &users);
    rw_arena_free(&arena);
    return has_users;
}

rw_node rw_session_top(rw_session *session) {
    rw_node root = rw_world_root(session->world);
    rw_node first = rw_node_first_child(session->world, root);
    bool is_alone =
        !rw_node_is_null(first) && rw_node_is_null(rw_node_next_sibling(session->world, first));
    return is_alone && is_prefab(session) ? first : root;
}

/* One earlier version of the file, against the present one. */
typedef struct review {
    rw_session *session;
    rw_blob old, hidden; /* the second is whichever of the two is not showing */
    rw_mark start;       /* of the mends that have been made for it */
    bool shows_old;
    bool was_reviewed; /* what cannot be mended has been told already */
    rw_prefab *prefabs[2];
    rw_version versions[2];
} review;

static void show(void *context, bool shows_old) {
    review *job = context;
    rw_session *session = job->session;
    if (shows_old == job->shows_old)
        return;
    job->shows_old = shows_old;
    rw_unsaved_swap(&session->unsaved, session->file, &job->hidden);
    rw_session_toggle_logs(session, job->start,
                           (rw_mark){job->start.pieces, session->side_log.count}, shows_old);
}

/* Gives NULL for a version that has errors. */
static rw_status compile(review *job, bool is_old) {
    rw_session *session = job->session;
    rw_diagnostics *diagnostics = rw_engine_diagnostics(session->engine);
    rw_diagnostics usual = *diagnostics;
    rw_prefab **prefab = &job->prefabs[!is_old];
    *diagnostics = (rw_diagnostics){0};
    show(job, is_old);
    rw_status status = rw_library_compile(session->library, session->file->path, prefab);
    show(job, false);
    *diagnostics = usual;
    if (status == RW_OK && !rw_prefab_index_names(*prefab))
        status = RW_NO_MEMORY;
    return status == RW_NO_MEMORY ? status : RW_OK;
}

static bool has_all_parts(const rw_library *library, const rw_template_node *old,
                          const rw_template_node *new) {
    for (uint32_t i = 0; i < old->part_count; i++) {
        const rw_part *part = rw_template_part(new, old->parts[i].component);
        if (!part)
            return false;
        const rw_scripts *before = part->component == library->script ? old->parts[i].data : NULL;
        const rw_scripts *after = part->data;
        for (size_t j = 0; before && j < before->sources.count; j++) {
            if (j >= after->sources.count ||
                strcmp(rw_scripts_source(before, j), rw_scripts_source(after, j)) != 0)
                return false;
        }
    }
    return true;
}

/* Whether all that another file can name in the old version is still there. */
static bool loses_nothing(const rw_prefab *old, const rw_prefab *new) {
    const rw_template *before = &old->compiled;
    const rw_template *after = &new->compiled;
    if ((before->root == 0) != (after->root == 0) ||
        !has_all_parts(old->library, &before->nodes[before->root], &after->nodes[after->root]))
        return false;
    for (uint32_t i = 1; i < old->own_count; i++) {
        const char *labels[] = {before->nodes[i].id, before->nodes[i].name};
        for (size_t j = 0; j < RW_COUNT(labels); j++) {
            if (!labels[j] || rw_prefab_find_node(old, labels[j], strlen(labels[j])) != i)
                continue;
            uint32_t found = rw_prefab_find_node(new, labels[j], strlen(labels[j]));
            if (!found || (i == before->root) != (found == after->root) ||
                !has_all_parts(old->library, &before->nodes[i], &after->nodes[found]))
                return false;
        }
    }
    return true;
}

static rw_status match_versions(review *job) {
    rw_session *session = job->session;
    const rw_blob blobs[] = {job->old, session->file->now};
    rw_status status = RW_OK;
    for (size_t i = 0; i < RW_COUNT(blobs) && status == RW_OK; i++) {
        rw_version *version = &job->versions[i];
        rw_diagnostics unheard = {0};
        rw_source source = {session->allocator, &unheard, .name = session->shown_path};
        status = rw_source_set_text(&source, blobs[i].bytes, blobs[i].size);
        if (status == RW_OK)
            status = rw_document_read(&version->document, &source);
        if (status == RW_OK)
            status = rw_node_index_read(&version->node_index, &version->document);
        rw_source_free(&source);
    }
    return status == RW_OK ? rw_version_match(&job->versions[1], &job->versions[0]) : status;
}

/* A file that does not open has nothing that could still break. */
static rw_status review_user(review *job, const char *path) {
    rw_session *session = job->session;
    rw_session_options options = {session->options.engine, .is_under_lock = true};
    options.engine.world.files = rw_unsaved_layer(&session->unsaved);
    options.engine.world.reporter = (rw_reporter){0};
    options.engine.world.strict = false;
    char full[RW_PATH_SIZE];
    rw_session *user = NULL;
    show(job, true);
    rw_status status = rw_path_join(session->unsaved.root, path, full)
                           ? rw_session_open(full, &options, &user)
                           : RW_LIMIT;
    rw_prefab_change change = {
        session->file->path, job->prefabs[0], job->prefabs[1], job->versions[1].of_base, show, job};
    if (user)
        status = rw_follow_prefab_change(
            user, &change, job->was_reviewed ? &(rw_diagnostics){0} : &session->diagnostics);
    else if (status != RW_NO_MEMORY)
        status = RW_OK;
    show(job, false);
    if (user && status == RW_OK && user->document.log.count > 0 && !user->document.is_imported)
        status = rw_session_put_document(session, path, &user->document);
    rw_session_close(user);
    return status;
}

/* A prefab that holds an instance passes the change on to its own users. */
static rw_status review_users(review *job) {
    rw_session *session = job->session;
    rw_path_list users = {0};
    rw_status status = find_prefab_users(session, session->file->path, &session->scratch, &users);
    if (status == RW_OK && users.count > 0)
        status = match_versions(job);
    for (uint32_t i = 0; i < users.count && status == RW_OK; i++) {
        rw_session_progress(session, "Looking at the prefab's instances", i, users.count);
        status = review_user(job, users.items[i]);
        if (status == RW_OK)
            status = find_prefab_users(session, users.items[i], &session->scratch, &users);
    }
    rw_array_free(session->allocator, &users);
    return status;
}

static rw_status review_version(rw_session *session, rw_blob old, bool was_reviewed) {
    if (!old.bytes || rw_blob_equal(old, session->file->now))
        return RW_OK;
    review job = {session,
                  old,
                  old,
                  {session->document.log.count, session->side_log.count},
                  .was_reviewed = was_reviewed};
    for (size_t i = 0; i < RW_COUNT(job.versions); i++)
        job.versions[i].document =
            (rw_document){session->library, .arena.allocator = session->allocator};
    rw_status status = compile(&job, true);
    if (status == RW_OK && job.prefabs[0])
        status = compile(&job, false);
    if (status == RW_OK && job.prefabs[0] &&
        !(job.prefabs[1] && loses_nothing(job.prefabs[0], job.prefabs[1])))
        status = review_users(&job);
    for (size_t i = 0; i < RW_COUNT(job.versions); i++) {
        rw_version_free(&job.versions[i]);
        rw_prefab_free(job.prefabs[i]);
    }
    return status;
}

/* Within a command. An undo may have taken earlier mends back, and left what they were for. */
static rw_status review_all(rw_session *session) {
    if (session->document.is_imported)
        return RW_OK;
    rw_status status = rw_session_publish(session);
    if (status == RW_OK)
        status = review_version(session, session->file->saved, false);
    for (uint32_t i = session->has_undone ? session->mended_from.count : 0;
         status == RW_OK && i-- > 0;)
        status = review_version(session, session->mended_from.items[i], true);
    return status;
}

void rw_session_review_instances(rw_session *session, rw_reporter reporter) {
    rw_diagnostics usual = session->diagnostics;
    session->diagnostics = (rw_diagnostics){.reporter = reporter};
    rw_mark start = rw_command_begin(session);
    review_all(session);
    session->diagnostics = usual;
    rw_command_end(session, start, "", RW_DENIED);
}

rw_status rw_session_mend_instances(rw_session *session) {
    uint32_t errors = session->diagnostics.errors;
    uint32_t steps = session->steps_done;
    rw_mark start = rw_command_begin(session);
    rw_status status = review_all(session);
    if (status == RW_OK && session->diagnostics.errors > errors)
        status = RW_INVALID;
    if (status == RW_OK && session->side_log.count > start.files) {
        rw_blob old = rw_blob_keep(&session->arena, session->file->saved);
        if (session->arena.failed || !rw_array_push(session->allocator, &session->mended_from, old))
            status = RW_NO_MEMORY;
    }
    status = rw_command_end(session, start, "Mend instances", status);
    if (steps > 0 && session->steps_done > steps)
        session->steps.items[steps].joins_previous = true;
    session->has_undone &= status != RW_OK;
    return status;
}
