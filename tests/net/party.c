#include "net/party.h"

#include "engine/profile/stats.h"
#include "engine/scenes.h"

#include <stdio.h>
#include <string.h>

enum {
    FRAMES_A_SECOND = 60,
    PATIENCE = 5 * FRAMES_A_SECOND,
};

party the_party;

void party_open(void) {
    stage_open(&the_party.project);
    the_party.wires.seed = 1;
    write_file("main.lua", "");
}

void party_disband(void) {
    for (int i = 0; i < the_party.count; i++) {
        rw_engine_destroy(the_party.machines[i].engine);
        rw_buffer_free(&the_party.machines[i].output);
    }
    wires_free(&the_party.wires);
    the_party.wires = (wires){0};
    the_party.count = 0;
}

void party_close(void) {
    party_disband();
    stage_close(&the_party.project);
}

void write_file(const char *path, const char *text) {
    stage_write(&the_party.project, path, text);
}

static void keep_line(void *user, const char *line, size_t length) {
    rw_buffer_format(&((machine *)user)->output, "%.*s\n", (int)length, line);
}

static void keep_diagnostic(void *user, const rw_diagnostic *diagnostic) {
    rw_buffer_format(&((machine *)user)->output, "%s: %s\n",
                     diagnostic->severity == RW_ERROR ? "error" : "warning", diagnostic->message);
}

static double read_clock(void *user) {
    (void)user;
    return (double)the_party.wires.frame / FRAMES_A_SECOND;
}

machine *add_machine(const char *folder) {
    machine *added = &the_party.machines[the_party.count++];
    *added = (machine){.output.allocator = &the_party.project.allocator};
    rw_engine_options options = rw_default_engine_options();
    options.world.reporter = (rw_reporter){keep_diagnostic, added};
    if (the_party.memory)
        options.world.allocator = test_allocator(the_party.memory);
    the_party.memory = NULL;
    options.hot_reload = the_party.hot_reloads;
    options.print = keep_line;
    options.clock = read_clock;
    options.user = added;
    options.save_folder = "../saves";
    cr_assert_eq(rw_engine_create(folder, &options, &added->engine), RW_OK, "%s",
                 rw_buffer_text(&added->output));
    return added;
}

void host(void) {
    machine *server = add_machine(".");
    server->transport = wires_listen(&the_party.wires);
    server->has_started = rw_net_host(server->engine, server->transport) == RW_OK &&
                          rw_engine_start(server->engine) == RW_OK;
    cr_assert(server->has_started, "%s", rw_buffer_text(&server->output));
}

machine *knock(const char *folder) {
    machine *client = add_machine(folder);
    client->transport = wires_connect(&the_party.wires);
    cr_assert_eq(rw_net_join(client->engine, client->transport), RW_OK);
    return client;
}

machine *join(void) {
    machine *client = knock(".");
    for (int frame = 0; client->admission < RW_ADMISSION_GRANTED; frame++) {
        cr_assert_lt(frame, PATIENCE);
        step(1);
    }
    return client;
}

static void step_machine(machine *self) {
    if (self->has_started) {
        rw_engine_frame(self->engine, 1.0 / FRAMES_A_SECOND);
    } else if (self->admission < RW_ADMISSION_GRANTED) {
        self->admission = rw_net_await(self->engine, 0);
        self->has_started =
            self->admission == RW_ADMISSION_GRANTED && rw_engine_start(self->engine) == RW_OK;
    }
}

void step(int frames) {
    for (int frame = 0; frame < frames; frame++) {
        the_party.wires.frame++;
        for (int i = 0; i < the_party.count; i++)
            step_machine(&the_party.machines[i]);
    }
}

bool has_said(const machine *speaker, const char *text) {
    return strstr(rw_buffer_text(&speaker->output), text) != NULL;
}

void expect_said(const machine *speaker, const char *text) {
    cr_expect(has_said(speaker, text), "no '%s' in:\n%s", text, rw_buffer_text(&speaker->output));
}

void order(machine *target, const char *code) {
    char script[32];
    char prefab[32];
    char text[4096];
    int number = ++the_party.orders;
    snprintf(script, sizeof script, "orders/%d.lua", number);
    snprintf(prefab, sizeof prefab, "orders/%d.toml", number);
    snprintf(text, sizeof text, "function on_ready() self:destroy(); %s\nprint('done %d.') end",
             code, number);
    write_file(script, text);
    snprintf(text, sizeof text, "nodes = [{ script = '%s', when_paused = true }]", script);
    write_file(prefab, text);
    rw_prefab *messenger;
    rw_node root = rw_world_root(rw_engine_world(target->engine));
    cr_assert_eq(rw_library_prefab(rw_engine_library(target->engine), prefab, &messenger), RW_OK);
    cr_assert_eq(rw_prefab_spawn(messenger, root, NULL, NULL), RW_OK);
    step(1);
    snprintf(text, sizeof text, "done %d.", number);
    cr_assert(has_said(target, text), "%s\n%s", code, rw_buffer_text(&target->output));
}

/* From its nodes on, since each machine counts its own frames. */
static const char *dump_of(const machine *holder, rw_buffer *dump) {
    rw_engine_dump(holder->engine, dump);
    return strstr(rw_buffer_text(dump), "\"nodes\"");
}

static bool compare(const machine *client, bool must_match) {
    rw_buffer dumps[2] = {{.allocator = &the_party.project.allocator},
                          {.allocator = &the_party.project.allocator}};
    bool matches =
        client->has_started &&
        strcmp(rw_engine_scene_path(client->engine), rw_engine_scene_path(SERVER->engine)) == 0 &&
        strcmp(dump_of(SERVER, &dumps[0]), dump_of(client, &dumps[1])) == 0;
    cr_assert(matches || !must_match, "the server has %s\nand a client %s\n%s",
              rw_buffer_text(&dumps[0]), rw_buffer_text(&dumps[1]),
              rw_buffer_text(&client->output));
    rw_buffer_free(&dumps[0]);
    rw_buffer_free(&dumps[1]);
    return matches;
}

bool is_converged(const machine *client) {
    return compare(client, false);
}

void converge(void) {
    for (int i = 1, frames = 0; i < the_party.count; frames += 5) {
        step(5);
        for (i = 1; i < the_party.count && compare(CLIENT(i), frames >= PATIENCE);)
            i++;
    }
    for (int i = 0; i < the_party.count; i++)
        cr_assert(!has_said(CLIENT(i), "error"), "%s", rw_buffer_text(&CLIENT(i)->output));
}

rw_node find(const machine *holder, const char *text) {
    return rw_world_find(rw_engine_world(holder->engine), text);
}

rw_vec3 position_of(const machine *holder, const char *text) {
    cr_assert(!rw_node_is_null(find(holder, text)), "there is no %s", text);
    return rw_node_world_position(rw_engine_world(holder->engine), find(holder, text));
}

double counter_of(const machine *holder, const char *name) {
    rw_arena arena = {.allocator = &the_party.project.allocator};
    double value = 0;
    cr_assert(rw_value_number(rw_value_get(rw_engine_stats(holder->engine, &arena), name), &value));
    rw_arena_free(&arena);
    return value;
}

void press(machine *player, const char *key, double strength) {
    rw_input_event event = {RW_INPUT_KEY, rw_key_find(key), strength, 0};
    cr_assert_eq(rw_input_push(player->engine, event), RW_OK);
}
