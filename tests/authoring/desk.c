#include "authoring/desk.h"

#include "core/base/files.h"
#include "engine/scenes.h"

#include <stdlib.h>

const desk_sample desk_samples[] = {
    {"scenes/headers.toml",
     "# The yard\nname = 'Yard'\n\n[lighting]\nambient_intensity = 0.40  # dusk\n\n"
     "[[nodes]]   # the floor\nid = 1\nname   = 'Floor'\nposition = [ 0.570710678118, 1e-9, 0 ]\n"
     "buoyancy = { lift = 3, at.x = 1 }\ntags = [\n  'a',  # first\n  'b'\n]\n\n"
     "# ---- lamps ----\n\n# The lamp\n[[nodes]]\nname = \"Lamp\"\nparent = 1\nlight.intensity = "
     "1.50\n"
     "link.to = 'Post'\nlight.range = 4\nrotation_degrees = [0, 45, 0]\n\n"
     "[nodes.shape]\nkind = 'ball'  # round\n\n[[nodes.script]]\nsource = 'scripts/door.lua'\n"
     "[nodes.script.params]\ntarget = 'Lamp'\nspeed = 2\n"
     "[[nodes]]\nname = 'Bulb'\nparent = 'Lamp'\ncollider = 'character'\ntransform = { pos = [1, "
     "2] }\n"
     "[[nodes]]\nid = 'post'\nname = 'Post'\nprefab = 'Lamp'\n"
     "overrides = { light.range = 2, 'bulb/color.rgba' = '#ff8800', 'script.params.speed' = 3 }\n"
     "[[nodes]]\nname = 'Moth'\nparent = 'post/bulb'\nscale = 2"},
    {"scenes/scattered.toml",
     "[[nodes]]\r\n\tname = 'Floor'\r\n\r\n[lighting]\r\nbackground = '#101820'\r\n\r\n"
     "[nodes.light]\r\n\tkind = 'Spot'\r\n[[nodes]]\r\nname = 'Lamp'\r\nparent = 'Post'\r\n"
     "[nodes.script.params]\r\nspeed = 1\r\n[nodes.script]\r\nsource = 'scripts\\door.lua'\r\n"
     "[script]\r\nsource = 'scripts/door.lua'\r\n"
     "[[nodes]]\r\nname = 'Post'\r\nprefab = 'prefabs/pair.ron'\r\n# the end"},
    {"scenes/inline.toml", "nodes = [\n  { name = 'Floor', shape = 'plane' },  # flat\n"
                           "  {name='Lamp',parent='Floor',light={}}, { prefab = 'Lamp', name = "
                           "'Post' }\n]\nname = 'In'\n"},
    {"scenes/lines.ron",
     "// The yard\n#![enable(implicit_some)]\nScene(\n    name: \"Yard\",\n    nodes: [\n"
     "        /* the floor */\n        Node( id: 1, name: \"Floor\", parent: None,\n"
     "            transform: (pos: (0.570710678118, 1e-9, 0), rot: (0, 0, 0, 1), scale: (1, 1, "
     "1)),\n"
     "            components: [\n                Buoyancy(lift: 3, mode: Spring(k: 1)),\n"
     "                Collider( source: Capsule(r: 0.4, h: 1.8), kind: Character ), // solid\n"
     "                Color(1, 0, 0), Trigger, Script(\"scripts/door.lua\")\n            ],\n      "
     "  ),\n\n"
     "        // ---- lamps ----\n\n"
     "        Node(id: 2, name: \"Lamp\", parent: Some(1), components: [Light(Spot), Link(to: "
     "Some(3)),\n"
     "            Shape(Ball(radius: 2)), Script(source: r#\"scripts/door.lua\"#, params: (target: "
     "1))]),\n"
     "        Prefab(id: 3, name: \"Post\", source: \"lamp\", overrides: {\"Light.range\": 2.5})\n"
     "    ],\n    lighting: (ambient_intensity: 0.4),\n)\n"},
    {"prefabs/flat.prefab.ron",
     "[(name: \"Floor\", light: ()), {\"name\": \"Lamp\", \"parent\": \"Floor\", \"my key\": 1},"
     "Node(name: \"Post\", parent: Some(\"Floor\"), shape: Ball(radius: 2), components: (body: "
     "Static))]"},
    {"scenes/empty.toml", ""},
    {"scenes/empty.ron", "Scene(name: \"Empty\")"},
    {0},
};

void desk_furnish(void) {
    workshop_write("project.toml", "layers = ['Ghosts']\n");
    workshop_write("components/link.toml",
                   "to = { type = 'node' }\nall = { type = 'list', of = 'node' }\n");
    workshop_write("scripts/door.lua",
                   "defaults = { speed = 1, label = '', target = { type = 'node' } }\n");
    workshop_write("scripts/bell.lua", "defaults = { pitch = 1 }\n");
    workshop_write(
        "prefabs/lamp.toml",
        "[[nodes]]\nname = 'Lantern'\nlight = {}\nlink = { all = ['bulb'] }\n"
        "script = { source = 'scripts/door.lua', params = { speed = 5 } }\n\n"
        "[[nodes]]\nid = 'bulb'\nname = 'Glass'\nparent = 'Lantern'\ncolor = '#ffffff'\n");
    workshop_write("prefabs/pair.ron",
                   "[Node(name: \"Left\"), Prefab(id: 7, name: \"Right\", source: \"Lamp\")]");
    for (const desk_sample *sample = desk_samples; sample->path; sample++)
        workshop_write(sample->path, sample->text);
}

static void print_nothing(void *user, const char *line, size_t length) {
    (void)user, (void)line, (void)length;
}

rw_session_options desk_options(workshop *shop) {
    rw_session_options options = {.engine = rw_default_engine_options()};
    options.engine.world.allocator = test_allocator(&shop->memory);
    options.engine.world.reporter = test_reporter(&shop->log);
    options.engine.print = print_nothing;
    return options;
}

rw_session *desk_open(workshop *shop, const char *path) {
    rw_session_options options = desk_options(shop);
    rw_session *session;
    cr_assert_eq(rw_session_open(path, &options, &session), RW_OK, "%s", shop->log.text);
    return session;
}

char *desk_read(const char *path) {
    rw_files files = rw_default_files();
    rw_allocator allocator = rw_default_allocator();
    char *text;
    size_t size;
    return rw_file_read(&files, &allocator, path, &text, &size) == RW_OK ? text : strdup("(none)");
}

static char *give(rw_buffer *buffer) {
    char *text = strdup(rw_buffer_text(buffer));
    rw_buffer_free(buffer);
    return text;
}

char *desk_text(const rw_session *session) {
    rw_allocator allocator = rw_default_allocator();
    rw_buffer out = {.allocator = &allocator};
    cr_assert_eq(rw_session_encode(session, rw_session_path(session), &out), RW_OK);
    return give(&out);
}

/* Without the scene's name, which only an engine that has loaded it knows. */
char *desk_dump(rw_engine *engine) {
    rw_allocator allocator = rw_default_allocator();
    rw_buffer out = {.allocator = &allocator};
    rw_engine_dump(engine, &out);
    char *text = strdup(strstr(rw_buffer_text(&out), "\"nodes\""));
    rw_buffer_free(&out);
    return text;
}

char *desk_load(const char *path, rw_session *session) {
    test_log log = {0};
    rw_engine_options options = rw_default_engine_options();
    options.world.reporter = test_reporter(&log);
    rw_engine *engine;
    rw_status status = session ? rw_session_play(session, &options, &engine)
                               : rw_engine_create(path, &options, &engine);
    cr_assert_eq(status, RW_OK, "%s", log.text);
    char *dump = rw_engine_open_scene(engine) == RW_OK ? desk_dump(engine) : strdup(log.text);
    rw_engine_destroy(engine);
    return dump;
}

/* By id where it has one, since names repeat. */
static void pick_node(rw_session *session, uint64_t *seed, char word[160]) {
    rw_world *world = rw_engine_world(rw_session_engine(session));
    rw_node root = rw_world_root(world);
    rw_node node = root;
    for (uint32_t steps = test_random(seed, rw_world_node_count(world) + 1); steps > 0; steps--)
        node = rw_node_next_within(world, node, root);
    char path[150];
    rw_node_path(world, node, path, sizeof path);
    const char *id = rw_node_id(world, node);
    snprintf(word, 160, "\"%s%s\"", *id ? "#" : "/", *id ? id : path);
}

void desk_random_command(rw_session *session, uint64_t *seed, char line[512]) {
    /* `@` is a node, `%` a digit and `$` a name. */
    static const char *const forms[] = {
        "add $ @",
        "add $",
        "place lamp @",
        "place pair @",
        "delete @",
        "delete @ @",
        "duplicate @",
        "duplicate @ @",
        "rename @ $",
        "rename @ $",
        "reparent @ @",
        "reparent @ @",
        "reorder @ 0",
        "reorder @ 1",
        "reorder @ 2",
        "copy @ @ /tmp/rowan-unsaved-clipboard",
        "paste /tmp/rowan-unsaved-clipboard @",
        "paste scenes/lines.ron @",
        "set @ position [%, %.5, -%]",
        "set @ position.y %",
        "set @ rotation_degrees [0, 1%, %]",
        "set @ rotation [0, %, 0, 1]",
        "set @ scale [1, 2, 1.%]",
        "unset @ position",
        "unset @ rotation",
        "set @ light.intensity %.25",
        "set @ light.kind 'spot'",
        "set @ light { range = 1% }",
        "unset @ light",
        "unset @ light.intensity",
        "unset @ light.range",
        "set @ light.enabled false",
        "set @ shape 'capsule'",
        "set @ shape.radius 1.%",
        "set @ shape.kind 'cuboid'",
        "unset @ shape.kind",
        "unset @ shape",
        "set @ color '#00ff0%'",
        "set @ color.rgba [0, 0.%, 1]",
        "set @ collider.kind 'ball'",
        "set @ collider.radius 0.1%",
        "unset @ body",
        "set @ body.mass 1%",
        "set @ trigger true",
        "unset @ trigger",
        "set @ tags ['a', 'c%']",
        "set @ tags []",
        "set @ layer 'Ghosts'",
        "set @ active false",
        "unset @ active",
        "set @ link.to @",
        "set @ link.all [@, @]",
        "unset @ link",
        "set @ buoyancy.lift %",
        "unset @ buoyancy.lift",
        "set @ script 'scripts/door.lua'",
        "set @ script.bell 'scripts/bell.lua'",
        "set @ script.params.speed %",
        "set @ script.params.label \"a'\\n\\\"%\"",
        "set @ script.bell.params.pitch %",
        "set @ script.enabled false",
        "unset @ script.params.speed",
        "unset @ script.door",
        "unset @ script",
        "set / lighting.ambient_intensity 0.%",
        "unset / lighting",
        "set / script 'scripts/bell.lua'",
        "set @ id 'n%'",
        "unset @ id",
        "save-prefab @ made%%",
        "apply-override @ light.intensity",
        "apply-override @ position",
        "revert-override @ light.range",
    };
    static const char *const names[] = {"Floor", "Lamp", "Post", "A", "B", "\"Café 2\"", "bulb"};
    char *out = line;
    for (const char *at = forms[test_random(seed, RW_COUNT(forms))]; *at; at++) {
        char word[160] = {*at};
        if (*at == '@')
            pick_node(session, seed, word);
        else if (*at == '%')
            word[0] = (char)('0' + test_random(seed, 10));
        out = stpcpy(out, *at == '$' ? names[test_random(seed, RW_COUNT(names))] : word);
    }
}
