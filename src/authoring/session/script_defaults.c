/* A script says which parameters it has by running. That happens in an engine apart, so that
 * nothing it does can reach the scene. */
#include "authoring/session/state.h"
#include "engine/languages.h"
#include "rowan/extend/engine.h"

#include <stdio.h>

static void print_nothing(void *user, const char *line, size_t length) {
    (void)user, (void)line, (void)length;
}

static double session_clock(void *user) {
    return rw_engine_clock(((const rw_session *)user)->engine);
}

static rw_engine *script_reader(rw_session *session) {
    rw_engine_options options = session->options.engine;
    options.world.reporter = (rw_reporter){0};
    options.print = print_nothing;
    options.clock = session_clock;
    options.user = session;
    options.script_seconds = 0.25;
    options.save_folder = session->unsaved.root;
    if (!session->script_reader)
        rw_session_make_engine(session, &options, &session->script_reader);
    return session->script_reader;
}

static uint64_t version_of(const rw_session *session, const char *path) {
    const rw_files *files = &session->world->files;
    char full[RW_PATH_SIZE];
    rw_file_info info = {0};
    char file[RW_PATH_SIZE]; /* without the name of a class */
    snprintf(file, sizeof file, "%.*s", (int)strcspn(path, "#"), path);
    if (rw_library_locate(session->library, path, full) == RW_OK ||
        rw_library_locate(session->library, file, full) == RW_OK)
        files->stat(files->user, full, &info);
    return info.version;
}

const rw_value *rw_session_script_defaults(rw_session *session, const char *path) {
    uint64_t version = version_of(session, path);
    const uint32_t *index = rw_map_find(&session->script_indices, path);
    if (index && session->scripts.items[*index].version == version)
        return session->scripts.items[*index].defaults;
    rw_engine *reader = script_reader(session);
    rw_script_facts facts = {version,
                             reader ? rw_script_defaults(reader, &session->arena, path) : NULL};
    if (reader && rw_array_push(session->allocator, &session->scripts, facts))
        rw_map_keep(&session->arena, &session->script_indices, path, session->scripts.count - 1);
    return facts.defaults;
}
