/* Every row of the API table, in both languages. A call is written from the row's signature, so a
 * new row is tested as soon as it exists. Both must give the same and leave the same world. */
#include "core/text/write.h"
#include "engine/languages.h"
#include "engine/operations/table.h"
#include "engine/world_hash.h"
#include "lua/stage.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdio.h>

enum {
    LUA,
    ANGELSCRIPT,
    MOST_ROWS = 1024,
    /* A row that is newer than the samples below may refuse them, but alike in both languages. */
    ROWS_THAT_TAKE_THE_SAMPLES = 180,
};

/* By `function.parameter` or `owner.parameter`, else by the parameter's name, else by its type. */
static const char *const samples[][3] = {
    {"tilemap.node", "scene.find('Map')"},
    {"tilemap.layer", "'Ground'"},
    {"objects.layer", "'Things'"},
    {"flips", "'x'"},
    {"anim.node", "scene.find('Model')"},
    {"anim.clip", "'walk'"},
    {"audio.clip", "'beep.wav'"},
    {"input.name", "'space'"},
    {"input_down.name", "'space'"},
    {"input_pressed.name", "'space'"},
    {"input_released.name", "'space'"},
    {"negative", "'a'"},
    {"positive", "'d'"},
    {"mode", "'hidden'"},
    {"widget", "scene.find('Button')"},
    {"key", "'light'"},
    {"tag", "'mark'"},
    {"prefab", "'Subject'"},
    {"effect", "'Puff'"},
    {"scene.path", "'Subject.toml'"},
    {"scene.name", "'main'"},
    {"Node.path", "'idle.lua'"},
    {"layer", "'Ground'"},
    {"values", "{ range = 4 }", "Value = {{'range', 4}}"},
    {"options", "{}", "table()"},
    {"tags", "{ 'a', 'b' }", "list('a', 'b')"},
    {"sibling", "other"},
    {"status", "0"},
    {"boolean", "true"},
    {"integer", "1"},
    {"number", "0.5"},
    {"Node", "other"},
    {"vec2", "vec2(3, 4)"},
    {"quat", "quat(0, 0.6, 0, 0.8)"},
    {"table", "{ one = 2 }", "Value = {{'one', 2}}"},
    {"Sound", "audio.play('beep.wav')"},
    {"Effect", "vfx.play('Puff')"},
    {"vec3", "vec3(1, 2, 3)"},
    {"string", "'Kid'"},
};

/* The rows without a C function: statements, in which `show` takes the results. Unless they differ,
 * AngelScript's are Lua's with a dot for each colon. */
static const char *const own_rows[][3] = {
    {"Node.is_valid", "show(node:is_valid());"},
    {"Node.state", "node.state['a'] = 2; show(node.state);"},
    {"Node.transform", "node.transform = other.transform; show(node.transform.pos);"},
    {"Transform.pos", "node.transform.pos = vec3(4, 5, 6); show(node.transform.pos);"},
    {"Transform.rot", "node.transform.rot = quat(0, 1, 0, 0); show(node.transform.rot);"},
    {"Transform.scale", "node.transform.scale = vec3(2); show(node.transform.scale);"},
    {"Node.get", "node:get('light')['range'] = 3; show(node:get('light')['range']);"},
    {"Node.add", "show(node:add('shape', 'ball')['kind']);"},
    {"Node.call", "show(node:call('absent', 1));"},
    {".require", "show(require('seven'));", "\n#include \"seven.as\"\nshow(seven);"},
    {".print", "print(1, 0.25, 'a', true, vec3(1, 2, 3), node); show(1);"},
    {"game.state", "game.state['a'] = 'b'; show(game.state);"},
    {".spawn", "spawn('Subject', other, function(made) show(made) end)",
     "spawn('Subject', other, function(made) { show(made); });"},
    {"scene.lighting", "scene.lighting['ambient_intensity'] = 2; show(scene.lighting);"},
    {"timer.after", "timer.after(0.1, function() show(time.frame) end) wait(0.2)",
     "timer.after(0.1, function() { show(time.frame); }); wait(0.2);"},
    {"timer.every",
     "local t = timer.every(0.05, function() show(time.frame) end) wait(0.2) t:cancel()",
     "Timer t = timer.every(0.05, function() { show(time.frame); }); wait(0.2); t.cancel();"},
    {"Timer.cancel", "timer.after(0, function() show(1) end):cancel() wait() show(2)",
     "timer.after(0, function() { show(1); }).cancel(); wait(); show(2);"},
    {".wait", "wait(0.05); show(time.frame);"},
    {"events.on", "events.on('a', function(got) show(got) end) events.emit('a', 1) wait()",
     "events.on('a', function(got) { show(got); }); events.emit('a', 1); wait();"},
    {"events.emit",
     "events.on('b', function(got) show(got) end) events.emit('b', vec2(1, 2)) wait()",
     "events.on('b', function(got) { show(got); }); events.emit('b', vec2(1, 2)); wait();"},
    {"Subscription.cancel",
     "events.on('c', function() show(1) end):cancel() events.emit('c') wait() show(2)",
     "events.on('c', function(got) { show(1); }).cancel(); events.emit('c'); wait(); show(2);"},
    {".vec2", "show(vec2(1, 2) * 2 - vec2(3) / 4);"},
    {".vec3", "show(-vec3(1, 2, 3) * vec3(2) + vec3());"},
    {".quat", "show(quat(0, 0.6, 0, 0.8) * quat(0.6, 0, 0, 0.8) * vec3(1, 2, 3));"},
    {"quat.from_euler", "show(quat.from_euler(vec3(1, 2, 3)))",
     "show(quat::from_euler(vec3(1, 2, 3)));"},
    {"quat.from_axis_angle", "show(quat.from_axis_angle(vec3(1, 2, 3), 2))",
     "show(quat::from_axis_angle(vec3(1, 2, 3), 2));"},
    {".distance", "show(distance(node, vec3(4, 5, 6)));"},
};

typedef struct outcome {
    rw_value *shown;
    uint64_t world;
    bool has_failed;
} outcome;

typedef struct record {
    rw_arena arena;
    outcome outcomes[MOST_ROWS];
    uint32_t count;
} record;

static rw_status show(rw_call *call) {
    record *own = rw_call_user(call);
    outcome *now = &own->outcomes[own->count];
    now->shown = now->shown ? now->shown : rw_value_new(&own->arena, RW_VALUE_ARRAY);
    rw_value_append(now->shown, NULL,
                    rw_call_has(call, 0) ? rw_value_copy(&own->arena, call->arguments[0].value)
                                         : rw_value_new(&own->arena, RW_VALUE_NULL));
    return RW_OK;
}

static rw_status end_row(rw_call *call) {
    record *own = rw_call_user(call);
    own->outcomes[own->count].has_failed = !call->arguments[0].boolean;
    own->outcomes[own->count++].world = rw_world_hash(call->world);
    return RW_OK;
}

static rw_status set_up_recorder(rw_engine *engine, void *state) {
    static const rw_operation rows[] = {{"show(value: any?)", show, .doc = ""},
                                        {"end_row(is_fine: boolean)", end_row, .doc = ""}};
    return rw_engine_add_operations(engine, "Test", rows, RW_COUNT(rows), state);
}

static const rw_plugin recorder = {"recorder", sizeof(record), set_up_recorder, NULL};

static const char *sample(const rw_api_entry *entry, const char *name, const char *type,
                          int tongue) {
    char keys[4][128];
    snprintf(keys[0], sizeof keys[0], "%s.%s", entry->name, name);
    snprintf(keys[1], sizeof keys[1], "%s.%s", entry->owner, name);
    snprintf(keys[2], sizeof keys[2], "%s", name);
    snprintf(keys[3], sizeof keys[3], "%.*s", (int)strcspn(type, "|"), type);
    for (size_t key = 0; key < RW_COUNT(keys); key++) {
        for (size_t i = 0; i < RW_COUNT(samples); i++) {
            if (strcmp(samples[i][0], keys[key]) == 0)
                return samples[i][1 + (tongue == ANGELSCRIPT && samples[i][2])];
        }
    }
    return "1";
}

static void write_member(rw_buffer *out, const rw_api_entry *entry, int tongue) {
    bool is_object = entry->form == RW_API_METHOD || strstr("vec2 vec3 quat", entry->owner);
    const char *owner = strcmp(entry->owner, "Node") == 0 ? "node"
                        : is_object && *entry->owner      ? sample(entry, "", entry->owner, tongue)
                                                          : entry->owner;
    const char *joint = entry->form == RW_API_METHOD && tongue == LUA ? ":" : ".";
    rw_buffer_format(out, "%s%s%s", owner, *owner ? joint : "", entry->name);
}

static void write_call(rw_buffer *out, const rw_api_entry *entry, int tongue) {
    rw_api_type result = entry->result.type;
    bool is_shown = result != RW_API_NONE && result != RW_API_HANDLE;
    bool is_list = result == RW_API_NODES || (is_shown && strstr(entry->result.type_text, "[]"));
    if (entry->row->write) {
        write_member(out, entry, tongue);
        rw_buffer_format(out, " = %s; ",
                         sample(entry, entry->name, entry->result.type_text, tongue));
    }
    rw_buffer_add_text(out, !is_shown                          ? ""
                            : is_list && tongue == ANGELSCRIPT ? "show(Value("
                                                               : "show((");
    write_member(out, entry, tongue);
    for (uint32_t i = 0; i < entry->parameter_count; i++)
        rw_buffer_format(
            out, "%s%s", i ? ", " : "(",
            sample(entry, entry->parameters[i].name, entry->parameters[i].type_text, tongue));
    if (entry->form != RW_API_PROPERTY)
        rw_buffer_add_text(out, entry->parameter_count ? ")" : "()");
    rw_buffer_add_text(out, is_shown ? "));" : ";");
}

static void write_row(rw_buffer *out, const rw_api_entry *entry, int tongue) {
    char key[128];
    snprintf(key, sizeof key, "%s.%s", entry->owner, entry->name);
    for (size_t i = 0; i < RW_COUNT(own_rows); i++) {
        if (strcmp(own_rows[i][0], key) != 0)
            continue;
        bool has_own = tongue == ANGELSCRIPT && own_rows[i][2];
        for (const char *at = own_rows[i][1 + has_own]; *at; at++)
            rw_buffer_add_char(out, *at == ':' && tongue == ANGELSCRIPT && !has_own ? '.' : *at);
        return;
    }
    write_call(out, entry, tongue);
}

/* Those that end the scene or the game come last, since others wait for frames. */
static const rw_api_entry *row_at(const rw_engine *engine, uint32_t place) {
    const rw_api_entry *entry;
    for (int is_last = 0; is_last < 2; is_last++) {
        for (uint32_t i = 0; (entry = rw_api_entry_at(engine, i)); i++) {
            if (strcmp(entry->heading, "Test") != 0 &&
                (strcmp(entry->heading, "Scenes") == 0) == is_last && place-- == 0)
                return entry;
        }
    }
    return NULL;
}

/* What a row does to the whole game is taken back, so that the next starts as it did. */
static void write_test(stage *game, int tongue) {
    static const char *const frames[][3] = {
        {"do local node, other = scene.spawn('Subject'), scene.spawn('Subject', vec3(5, 0, 0))\n"
         "local is_fine = pcall(function() ",
         " end)\n", " end\n"},
        {"{ Node node = scene.spawn('Subject'), other = scene.spawn('Subject', vec3(5, 0, 0));\n"
         "bool is_fine = true; try { ",
         " } catch { is_fine = false; }\n", " }\n"}};
    rw_buffer text = {.allocator = &game->allocator};
    rw_buffer_add_text(&text, tongue == LUA ? "" : "void main() {\n");
    const rw_api_entry *entry;
    for (uint32_t i = 0; (entry = row_at(game->engine, i)); i++) {
        rw_buffer_add_text(&text, frames[tongue][0]);
        write_row(&text, entry, tongue);
        rw_buffer_format(&text,
                         "%s end_row(is_fine); scene.paused = false; time.scale = 1; "
                         "destroy(node); destroy(other);%s",
                         frames[tongue][1], frames[tongue][2]);
    }
    rw_buffer_add_text(&text, tongue == LUA ? "" : "}\n");
    stage_write(game, tongue == LUA ? "rows.lua" : "rows.as", rw_buffer_text(&text));
    rw_buffer_free(&text);
}

static record *play(stage *game, int tongue) {
    stage_play(game, 0);
    record *own = rw_engine_plugin_state(game->engine, &recorder);
    own->arena.allocator = &game->allocator;
    write_test(game, tongue);
    rw_engine_start_test(game->engine, tongue == LUA ? "rows.lua" : "rows.as");
    for (int frame = 0; frame < 200 && rw_engine_test_is_running(game->engine); frame++)
        stage_play(game, 1);
    cr_assert_eq(rw_engine_exit_status(game->engine), 0, "%s", rw_buffer_text(&game->output));
    return own;
}

/* Lua cannot tell an empty list from an empty table, and the languages round in their own ways. */
static bool is_alike(const rw_value *lua, const rw_value *other) {
    double numbers[2];
    if (!lua || !other)
        return lua == other;
    if (rw_value_number(lua, &numbers[0]) && rw_value_number(other, &numbers[1]))
        return fabs(numbers[0] - numbers[1]) < 1e-12;
    if (!rw_value_has_members(lua) || !rw_value_has_members(other))
        return rw_value_equal(lua, other);
    bool is_same = lua->count == other->count;
    for (const rw_value *a = lua->first, *b = other->first; is_same && a; a = a->next, b = b->next)
        is_same = is_alike(a, lua->kind == RW_VALUE_TABLE ? rw_value_get(other, a->key) : b);
    return is_same;
}

Test(angelscript, every_row_does_the_same_in_both_languages) {
    static const rw_plugin *const plugins[] = {&recorder, NULL};
    stage game;
    stage_open(&game);
    game.options.game_plugins = plugins;
    stage_copy(SOURCE_FOLDER "/tests/angelscript/game", ".");
    stage_copy(SOURCE_FOLDER "/tests/audio/beep.wav", "beep.wav");
    stage_copy("prefabs/Subject.toml", "Subject.toml");
    stage_write(&game, "seven.lua", "return 7");
    stage_write(&game, "seven.as", "const int seven = 7;");
    record *lua = play(&game, LUA);
    rw_engine *first = game.engine;
    game.engine = NULL;
    record *other = play(&game, ANGELSCRIPT);
    cr_expect_str_eq(rw_buffer_text(&game.output),
                     "1\t0.25\ta\ttrue\tvec3(1, 2, 3)\tNode(Subject)\n"
                     "1\t0.25\ta\ttrue\tvec3(1, 2, 3)\tNode(Subject)\n");
    uint32_t count = 0;
    uint32_t taken = 0;
    for (const rw_api_entry *entry; (entry = row_at(first, count)); count++) {
        const outcome *a = &lua->outcomes[count];
        const outcome *b = &other->outcomes[count];
        cr_expect_eq(a->has_failed, b->has_failed, "%s fails in one", entry->row->signature);
        cr_expect(is_alike(a->shown, b->shown), "%s gives another result", entry->row->signature);
        cr_assert_eq(a->world, b->world, "%s leaves another world", entry->row->signature);
        if (a->has_failed)
            cr_log_warn("%s refuses its samples", entry->row->signature);
        taken += !a->has_failed;
    }
    cr_expect(lua->count == count && other->count == count);
    cr_expect_geq(taken, ROWS_THAT_TAKE_THE_SAMPLES, "only %u of %u", taken, count);
    rw_arena_free(&lua->arena);
    rw_arena_free(&other->arena);
    rw_engine_destroy(first);
    stage_close(&game);
}

Test(angelscript, defaults_are_schema_entries) {
    stage game;
    stage_open(&game);
    stage_write(&game, "two.as",
                "enum Mood { calm, cross }\n"
                "class A { float speed = 0.1; uint lives = 3; Mood mood = cross; Node target;\n"
                "  array<Node> friends; private int hidden; void on_ready() {} }\n"
                "class B { string word = 'hi'; void on_ready() {} }");
    cr_assert_eq(rw_engine_create(".", &game.options, &game.engine), RW_OK);
    rw_arena arena = {.allocator = &game.allocator};
    rw_toml_value(&game.output, rw_script_defaults(game.engine, &arena, "two.as#A"));
    cr_expect_str_eq(
        rw_buffer_text(&game.output),
        "{ speed = { type = \"float\", default = 0.1 }, "
        "lives = { type = \"int\", min = 0, default = 3 }, "
        "mood = { type = \"enum\", options = [\"calm\", \"cross\"], default = \"cross\" }, "
        "target = { type = \"node\" }, friends = { type = \"list\", of = \"node\" } }");
    cr_expect_eq(rw_script_defaults(game.engine, &arena, "two.as")->count, 6);
    cr_expect_null(rw_script_defaults(game.engine, &arena, "two.as#C"));
    stage_write(&game, "two.as", "bool loud = true; const int fixed = 1; int _own;");
    cr_expect_eq(rw_script_defaults(game.engine, &arena, "two.as")->count, 1);
    rw_arena_free(&arena);
    stage_close(&game);
}
