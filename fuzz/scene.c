/* Loads the bytes as a scene of any dialect. One that loads is then edited and converted. */
#include "authoring/commands/commands.h"
#include "engine/scenes.h"
#include "fuzz.h"
#include "rowan/node.h"

#include <string.h>

static const char *const path = "/game/scenes/main";

static bool dump_of(const rw_span *text, rw_buffer *dump) {
    rw_engine_options options = fuzz_project(text);
    rw_engine *engine;
    fuzz_require(rw_engine_create(path, &options, &engine) == RW_OK, "the project opens");
    bool loads = rw_engine_open_scene(engine) == RW_OK;
    if (loads)
        rw_engine_dump(engine, dump);
    rw_engine_destroy(engine);
    return loads;
}

static void edit(rw_session *session) {
    rw_world *world = rw_engine_world(rw_session_engine(session));
    rw_node first = rw_node_first_child(world, rw_world_root(world));
    rw_node added;
    rw_edit_set(session, first, "light.range", &(rw_value){.kind = RW_VALUE_INT, .integer = 3});
    rw_edit_duplicate(session, (rw_nodes){&first, 1}, NULL);
    rw_edit_add(session, "Added", rw_world_root(world), &added);
    rw_edit_move(session, first, added, (rw_node){0});
    rw_edit_rename(session, first, "Renamed");
    rw_edit_delete(session, (rw_nodes){&added, 1});
}

static bool is_same(const rw_buffer *first, const rw_buffer *second) {
    return first->length == second->length &&
           memcmp(rw_buffer_text(first), rw_buffer_text(second), first->length) == 0;
}

static void edit_and_undo(const rw_span *text, rw_buffer buffers[3]) {
    rw_session_options options = {.engine = fuzz_project(text)};
    rw_session *session;
    if (rw_session_open(path, &options, &session) != RW_OK)
        return;
    rw_session_encode(session, "a.ron", &buffers[0]);
    rw_session_encode(session, "a.toml", &buffers[0]);
    rw_engine_dump(rw_session_engine(session), &buffers[0]);
    edit(session);
    while (rw_session_undo(session) == RW_OK)
        continue;
    rw_session_encode(session, "a.ron", &buffers[1]);
    rw_session_encode(session, "a.toml", &buffers[1]);
    rw_engine_dump(rw_session_engine(session), &buffers[1]);
    fuzz_require(!rw_session_was_sound(session) || is_same(&buffers[0], &buffers[1]),
                 "undoing restores the text and the world");
    rw_session_close(session);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    rw_allocator allocator = rw_default_allocator();
    rw_span text = {(const char *)bytes, (const char *)bytes + size};
    rw_buffer buffers[3] = {
        {.allocator = &allocator}, {.allocator = &allocator}, {.allocator = &allocator}};
    if (dump_of(&text, &buffers[2]) || size % 4 == 0)
        edit_and_undo(&text, buffers);
    for (size_t i = 0; i < RW_COUNT(buffers); i++)
        rw_buffer_free(&buffers[i]);
    return 0;
}
