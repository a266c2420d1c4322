/* Opens and closes a session, and answers for its parts. */
#include "authoring/session/state.h"
#include "core/base/path.h"
#include "core/base/transaction.h"
#include "core/scene/loading.h"
#include "engine/project/project_root.h"
#include "rowan/extend/engine.h"

#include <stdio.h>

rw_status rw_refuse(rw_session *session, rw_node node, const char *format, ...) {
    char message[2 * RW_PATH_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);
    const rw_entry *entry = session->world ? rw_owner_of(session, node).entry : NULL;
    rw_location at = {.file = session->shown_path};
    if (!entry || !entry->piece) {
        rw_report(&session->diagnostics, RW_ERROR, at, "%s", message);
        return RW_INVALID;
    }
    at.line =
        rw_document_line(&session->document, entry->piece) + (*entry->piece->text.start <= '\r');
    rw_report(&session->diagnostics, RW_ERROR, at, "node '%.200s': %s",
              rw_node_name(session->world, node), message);
    return RW_INVALID;
}

rw_status rw_session_make_engine(rw_session *session, const rw_engine_options *options,
                                 rw_engine **engine) {
    rw_engine_options seeing_unsaved_files = *options;
    seeing_unsaved_files.world.files = rw_unsaved_layer(&session->unsaved);
    return rw_engine_create(session->shown_path, &seeing_unsaved_files, engine);
}

static const char *keep(rw_session *session, const char *text) {
    return rw_arena_string(&session->arena, text);
}

/* A path that leads nowhere is left for the engine to complain of. */
static rw_status find_root(rw_session *session, const char *path) {
    rw_unsaved_files *unsaved = &session->unsaved;
    rw_project_root root = {.folder = "."};
    char real[RW_PATH_SIZE] = "/";
    bool is_found = rw_find_project_root(&unsaved->disk, path, &root) == RW_OK &&
                    unsaved->disk.resolve(unsaved->disk.user, root.folder, real) == RW_OK;
    unsaved->root = keep(session, root.folder);
    unsaved->real_root = keep(session, real);
    session->shown_path = keep(session, path);
    if (session->arena.failed || !is_found)
        return session->arena.failed ? RW_NO_MEMORY : RW_OK;
    bool is_locked = rw_session_try_lock(session, 0);
    rw_status status =
        is_locked ? rw_transaction_finish(&unsaved->disk, session->allocator, unsaved->root)
                  : rw_transaction_recover(&unsaved->disk, session->allocator, unsaved->root);
    if (is_locked) {
        rw_transaction_tidy(&unsaved->disk, session->allocator, unsaved->root);
        rw_session_unlock(session);
    }
    return status == RW_OK ? RW_OK
                           : rw_transaction_report(&session->diagnostics, unsaved->root, status);
}

static rw_status take_scene(rw_session *session) {
    const rw_project *project = rw_engine_project(session->engine);
    char full[RW_PATH_SIZE];
    if (!project->scene) {
        rw_report(&session->diagnostics, RW_ERROR, project->scene_origin, "%s",
                  project->why_no_scene);
        return RW_NOT_FOUND;
    }
    if (!rw_path_join(project->root, project->scene, full))
        return rw_refuse(session, (rw_node){0}, "the path is too long");
    const char *shown = keep(session, full);
    rw_status status =
        shown ? rw_unsaved_open(&session->unsaved, project->scene, &session->file) : RW_NO_MEMORY;
    session->shown_path = shown ? shown : session->shown_path;
    if (status == RW_OK && !session->file->now.bytes)
        status = RW_NOT_FOUND;
    if (status != RW_OK && status != RW_NO_MEMORY)
        return rw_refuse(session, (rw_node){0}, "cannot read the file: %s",
                         rw_library_failure_text(status));
    return status;
}

rw_status rw_session_read_document(rw_session *session, const char *path, rw_document *document) {
    char full[RW_PATH_SIZE];
    rw_files files = rw_unsaved_layer(&session->unsaved);
    rw_source source = {session->allocator, &session->diagnostics, .name = full};
    *document = (rw_document){session->library, .arena.allocator = session->allocator};
    rw_status status = rw_path_join(session->unsaved.root, path, full) ? RW_OK : RW_LIMIT;
    if (status == RW_OK)
        status = rw_source_read(&source, &files, full);
    if (status == RW_OK)
        status = rw_document_read(document, &source);
    else if (status != RW_INVALID && status != RW_NO_MEMORY)
        status = rw_refuse(session, (rw_node){0}, "cannot read '%s': %s", path,
                           rw_library_failure_text(status));
    rw_source_free(&source);
    return status;
}

rw_status rw_session_put_document(rw_session *session, const char *path,
                                  const rw_document *document) {
    rw_buffer bytes = {.allocator = session->allocator};
    rw_document_encode(document, &bytes);
    rw_status status =
        bytes.failed ? RW_NO_MEMORY
                     : rw_session_put_file(session, path, rw_buffer_text(&bytes), bytes.length);
    rw_buffer_free(&bytes);
    return status;
}

static rw_status read_scene(rw_session *session) {
    rw_source source = {session->allocator, &session->diagnostics, .name = session->shown_path};
    rw_status status =
        rw_source_set_text(&source, session->file->now.bytes, session->file->now.size);
    if (status == RW_OK)
        status = rw_document_read(&session->document, &source);
    rw_source_free(&source);
    return status;
}

typedef struct loading {
    rw_session *session;
    bool shows_warnings;
} loading;

/* The fault of a prefab leaves an empty node, and does not keep the scene from being edited. */
static void pass_on(void *user, const rw_diagnostic *diagnostic) {
    const loading *load = user;
    bool is_own = !diagnostic->file || strcmp(diagnostic->file, load->session->shown_path) == 0;
    rw_severity severity = is_own ? diagnostic->severity : RW_WARNING;
    if (severity == RW_ERROR || load->shows_warnings)
        rw_report(&load->session->diagnostics, severity,
                  (rw_location){diagnostic->file, diagnostic->line, diagnostic->column}, "%s",
                  diagnostic->message);
}

/* Has the loader itself judge the file. */
static rw_status try_loading(rw_session *session, bool shows_warnings) {
    rw_diagnostics *diagnostics = rw_engine_diagnostics(session->engine);
    rw_diagnostics usual = *diagnostics;
    rw_prefab *scene = NULL;
    *diagnostics = (rw_diagnostics){.reporter = {pass_on, &(loading){session, shows_warnings}}};
    rw_status status = rw_library_compile(session->library, session->file->path, &scene);
    rw_prefab_free(scene);
    *diagnostics = usual;
    return status;
}

bool rw_session_was_sound(const rw_session *session) {
    return session->was_sound;
}

bool rw_session_would_load(rw_session *session) {
    if (session->was_sound)
        return true;
    return rw_session_publish(session) == RW_OK && try_loading(session, false) == RW_OK;
}

static rw_status set_up(rw_session *session, const char *path) {
    rw_engine *engine = NULL;
    rw_status status = find_root(session, path);
    if (status == RW_OK)
        status = rw_session_make_engine(session, &session->options.engine, &engine);
    if (status != RW_OK)
        return status;
    rw_session_adopt_engine(session, engine);
    if (session->options.is_without_scene) {
        session->file =
            rw_arena_copy(&session->arena, &(rw_open_file){.path = ""}, sizeof(rw_open_file));
        session->was_sound = true;
        status = session->file
                     ? rw_document_read_text(&session->document, RW_SYNTAX_TOML, (rw_span){"", ""})
                     : RW_NO_MEMORY;
        return status == RW_OK ? rw_sync_update(session, false) : status;
    }
    status = take_scene(session);
    if (status == RW_OK)
        status = read_scene(session);
    if (status != RW_OK)
        return status;
    status = try_loading(session, true);
    session->was_sound = status == RW_OK;
    return status == RW_OK || status == RW_INVALID ? rw_sync_update(session, false) : status;
}

rw_status rw_session_open(const char *path, const rw_session_options *options,
                          rw_session **session) {
    const rw_world_options *world = &options->engine.world;
    rw_session *made = rw_alloc_zeroed(&world->allocator, sizeof *made);
    *session = NULL;
    if (!made)
        return RW_NO_MEMORY;
    made->options = *options;
    made->allocator = &made->options.engine.world.allocator;
    made->diagnostics = (rw_diagnostics){.reporter = world->reporter, .strict = world->strict};
    made->random = options->engine.seed;
    made->unsaved.disk = world->files;
    rw_arena *arenas[] = {&made->arena, &made->scratch, &made->unsaved.arena, &made->document.arena,
                          &made->symbols.arena};
    for (size_t i = 0; i < RW_COUNT(arenas); i++)
        arenas[i]->allocator = made->allocator;
    rw_status status = set_up(made, path);
    if (status == RW_NO_MEMORY)
        rw_report(&made->diagnostics, RW_ERROR, (rw_location){.file = path}, "out of memory");
    if (status == RW_OK && world->strict && made->diagnostics.errors > 0)
        status = RW_INVALID;
    if (status == RW_OK)
        *session = made;
    else
        rw_session_close(made);
    return status;
}

void rw_session_close(rw_session *session) {
    if (!session)
        return;
    rw_allocator allocator = *session->allocator;
    rw_session_adopt_engine(session, NULL);
    rw_engine_destroy(session->script_reader);
    for (uint32_t i = 0; i < session->side_log.count; i++)
        rw_free(&allocator, session->side_log.items[i].other.bytes);
    rw_array_free(&allocator, &session->side_log);
    rw_array_free(&allocator, &session->steps);
    rw_array_free(&allocator, &session->mended_from);
    rw_array_free(&allocator, &session->exports);
    rw_array_free(&allocator, &session->owners);
    rw_array_free(&allocator, &session->stale);
    rw_array_free(&allocator, &session->in_cycles);
    rw_array_free(&allocator, &session->scripts);
    rw_map_free(&allocator, &session->script_indices);
    rw_map_free(&allocator, &session->versions);
    rw_symbols_free(&session->symbols);
    rw_document_free(&session->document);
    rw_unsaved_free(&session->unsaved);
    rw_arena_free(&session->scratch);
    rw_arena_free(&session->arena);
    rw_free(&allocator, session);
}

rw_engine *rw_session_engine(const rw_session *session) {
    return session->engine;
}

const char *rw_session_path(const rw_session *session) {
    return session->file->path;
}

bool rw_session_is_imported(const rw_session *session) {
    return session->document.is_imported;
}

uint64_t rw_session_file_revision(const rw_session *session) {
    return session->unsaved.versions;
}

uint64_t rw_session_conflict_revision(const rw_session *session) {
    return session->conflict_revision + session->unsaved.versions;
}

uint64_t rw_session_revision(const rw_session *session) {
    return session->revision;
}

rw_ref rw_session_ref(const rw_session *session, rw_node node) {
    rw_owner owner = rw_owner_of(session, node);
    return (rw_ref){owner.entry ? owner.entry->piece : NULL, owner.member};
}

rw_node rw_session_node(const rw_session *session, rw_ref ref) {
    const rw_entry *entry = ref.record ? ref.record->entry : &session->top;
    if (!entry || ref.member > entry->member_count)
        return (rw_node){0};
    return ref.member ? entry->members[ref.member - 1] : entry->node;
}

rw_node rw_session_find(const rw_session *session, const char *text) {
    rw_node node = text[0] == '#' ? rw_sync_resolve(session, text + 1, NULL) : (rw_node){0};
    if (rw_node_is_null(node) && *text)
        node = rw_node_find(session->world, rw_world_root(session->world), text);
    return node;
}

const char *rw_session_prefab(const rw_session *session, rw_node node) {
    rw_owner owner = rw_owner_of(session, node);
    if (!owner.entry || owner.member || !owner.entry->is_instance)
        return NULL;
    return owner.entry->prefab ? owner.entry->prefab->path : "";
}

const char *rw_session_complaints(const rw_session *session, rw_node node) {
    rw_owner owner = rw_owner_of(session, node);
    return owner.entry && !owner.member ? owner.entry->complaints : NULL;
}
