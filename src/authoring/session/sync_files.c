/* What the world needs when a file other than the scene has changed. */
#include "authoring/session/state.h"
#include "core/base/path.h"
#include "core/base/spelling.h"
#include "core/scene/draft.h"
#include "engine/project/project_root.h"
#include "rowan/extend/engine.h"

void rw_sync_note_file(rw_session *session, const char *path) {
    if (rw_is_project_file(path))
        session->project_is_stale = true;
    else if (rw_has_prefix(path, "components/"))
        session->world_is_stale = true;
    else if (rw_path_is_toml_or_ron(path))
        session->prefabs_are_stale = true;
}

static bool look_the_same(const rw_engine *first, const rw_engine *second) {
    for (int layer = 0; layer < RW_MAX_LAYERS; layer++) {
        if (!rw_same_target(rw_world_layer_name(rw_engine_world(first), layer),
                            rw_world_layer_name(rw_engine_world(second), layer)))
            return false;
    }
    rw_vec2 one = rw_engine_project(first)->ui_size;
    rw_vec2 other = rw_engine_project(second)->ui_size;
    return one.x == other.x && one.y == other.y;
}

/* An entry that is out of the scene still has nodes if a patch has failed half way. */
static void forget_nodes(rw_session *session, rw_entry *entry) {
    rw_symbol_links_drop(&session->symbols, entry);
    entry->node = (rw_node){0};
    entry->prefab = NULL;
    entry->member_count = 0;
}

const rw_project *rw_session_project(const rw_session *session) {
    return rw_engine_project(session->newer_engine ? session->newer_engine : session->engine);
}

void rw_session_adopt_engine(rw_session *session, rw_engine *engine) {
    rw_engine_destroy(session->newer_engine);
    session->newer_engine = NULL;
    if (session->engine && session->options.before_engine_ends)
        session->options.before_engine_ends(session->options.user, session->engine, engine);
    rw_engine_destroy(session->engine);
    session->engine = engine;
    session->world = engine ? rw_engine_world(engine) : NULL;
    session->library = engine ? rw_engine_library(engine) : NULL;
    session->document.library = session->library;
    if (engine)
        session->library->is_for_editing = true;
}

static void note_everything(rw_session *session) {
    session->world_is_stale = false;
    session->prefabs_are_stale = false;
    for (uint32_t i = 0; i < session->owners.count; i++) {
        if (session->owners.items[i].entry)
            forget_nodes(session, session->owners.items[i].entry);
    }
    for (uint32_t i = 0; i < session->symbols.all.count; i++) {
        for (int kind = 0; kind < RW_LINK_KINDS; kind++) {
            for (const rw_symbol_link *link; (link = session->symbols.all.items[i]->first[kind]);)
                forget_nodes(session, link->entry);
        }
    }
    session->owners.count = 0;
    session->top.node = rw_world_root(session->world);
    for (rw_piece *piece = &session->document.head; piece; piece = piece->next)
        rw_sync_note_piece(session, &(rw_piece_change){.piece = piece});
}

static rw_status renew_engine(rw_session *session, bool is_loud) {
    rw_engine_options options = session->options.engine;
    if (!is_loud)
        options.world.reporter = (rw_reporter){0};
    rw_engine *engine;
    session->project_is_stale = false;
    rw_status status = rw_session_make_engine(session, &options, &engine);
    if (status != RW_OK)
        return status;
    rw_engine_diagnostics(engine)->reporter = session->diagnostics.reporter;
    if (!session->world_is_stale && look_the_same(engine, session->engine)) {
        rw_engine_destroy(session->newer_engine);
        session->newer_engine = engine;
        return RW_OK;
    }
    rw_session_adopt_engine(session, engine);
    note_everything(session);
    return RW_OK;
}

static void forget_prefabs(rw_session *session) {
    rw_library *library = session->library;
    for (uint32_t i = 0; i < library->prefabs.count; i++)
        rw_prefab_forget(library->prefabs.items[i]);
    rw_library_forget_names(library);
    session->prefab_epoch++;
    session->prefabs_are_stale = false;
    for (rw_piece *piece = &session->document.head; (piece = rw_next_record(piece));) {
        if (piece->entry && piece->entry->is_instance)
            rw_sync_note_entry(session, piece->entry);
    }
}

rw_status rw_sync_update(rw_session *session, bool is_loud) {
    if (!rw_node_equal(session->top.node, rw_world_root(session->world)))
        note_everything(session);
    rw_status status = RW_OK;
    if (session->project_is_stale || session->world_is_stale)
        status = renew_engine(session, is_loud);
    if (status != RW_OK)
        return status;
    if (session->prefabs_are_stale)
        forget_prefabs(session);
    return rw_sync_patch(session, is_loud);
}
