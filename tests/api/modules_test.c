/* The typed functions, as a game in C calls them: with nothing but the public headers. */
#include "lua/stage.h"
#include "rowan/rowan.h"

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

static stage game;
static rw_engine *engine;
static rw_world *world;

static void open_stage(void) {
    stage_open(&game);
}

static void close_stage(void) {
    stage_close(&game);
}

TestSuite(api, .init = open_stage, .fini = close_stage);

static void start(const char *scene) {
    stage_write(&game, "scenes/main.toml", scene);
    stage_play(&game, 1);
    engine = game.engine;
    world = rw_engine_world(engine);
}

static rw_node find(const char *name) {
    return rw_world_find(world, name);
}

static void expect_error(rw_status got, rw_status wanted, const char *text) {
    cr_expect_eq(got, wanted);
    cr_expect(strstr(rw_engine_last_error(engine), text), "%s", rw_engine_last_error(engine));
}

static void expect_near(rw_vec3 got, rw_vec3 wanted) {
    cr_expect_lt(rw_vec3_distance(got, wanted), 1e-4, "%g %g %g", got.x, got.y, got.z);
}

Test(api, each_builtin_has_the_key_of_its_name_and_the_size_of_its_struct) {
#define ROW(builtin, key, type)                                                                    \
    { RW_BUILTIN_##builtin, key, sizeof(type) }
    static const struct {
        rw_builtin builtin;
        const char *key;
        size_t size;
    } rows[] = {
        ROW(SHAPE, "shape", rw_shape),
        ROW(COLOR, "color", rw_color),
        ROW(MESH_RENDERER, "mesh_renderer", rw_mesh_renderer),
        ROW(CAMERA, "camera", rw_camera),
        ROW(LIGHT, "light", rw_light),
        ROW(LIGHTING, "lighting", rw_lighting),
        ROW(MATERIAL, "material", rw_material),
        ROW(SHAPE2D, "shape2d", rw_shape2d),
        ROW(SPRITE, "sprite", rw_sprite),
        ROW(FLIPBOOK, "flipbook", rw_flipbook),
        ROW(BODY, "body", rw_body),
        ROW(COLLIDER, "collider", rw_collider),
        {RW_BUILTIN_TRIGGER, "trigger", 0},
        ROW(BODY2D, "body2d", rw_body),
        ROW(COLLIDER2D, "collider2d", rw_collider),
        ROW(TERRAIN, "terrain", rw_terrain),
        ROW(TERRAIN_BINDING, "terrain_binding", rw_recovery_adapter),
        ROW(ANIMATOR, "animator", rw_animator),
        ROW(BONE_ATTACHMENT, "bone_attachment", rw_bone_attachment),
        ROW(PARTICLE_EMITTER, "particle_emitter", rw_particle_emitter),
        ROW(AUDIO_SOURCE, "audio_source", rw_audio_source),
        {RW_BUILTIN_AUDIO_LISTENER, "audio_listener", 0},
        ROW(TILEMAP, "tilemap", rw_tilemap),
        ROW(WIDGET, "widget", rw_widget),
        ROW(NETWORKED, "networked", rw_networked),
    };
    start("");
    size_t visible = 0;
    const rw_component_def *def;
    for (rw_component component = 1; (def = rw_component_definition(world, component)); component++)
        visible += def->scope != RW_SCOPE_PRIVATE;
    cr_expect_eq(visible, sizeof rows / sizeof *rows);
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        def = rw_component_definition(world, rw_engine_builtin(engine, rows[i].builtin));
        cr_assert(def, "%s", rows[i].key);
        cr_expect_str_eq(def->key, rows[i].key);
        cr_expect_eq(def->size, rows[i].size, "%s", def->key);
    }
}

Test(api, nodes_move_turn_and_look) {
    start("nodes = [{ name = 'A' }, { name = 'B', parent = 'A' }, { name = 'C', parent = 'A' }]");
    rw_node node = find("A");
    rw_quat quarter = rw_quat_from_axis_angle((rw_vec3){0, 2, 0}, RW_PI / 2);
    cr_expect_eq(rw_node_translate(world, node, (rw_vec3){1, 0, 0}), RW_OK);
    cr_expect_eq(rw_node_rotate(world, node, rw_quat_slerp((rw_quat){0, 0, 0, 1}, quarter, 0.5)),
                 RW_OK);
    expect_near(rw_node_direction(world, node, (rw_vec3){0, 0, -1}),
                (rw_vec3){-sqrt(0.5), 0, -sqrt(0.5)});
    cr_expect_eq(rw_node_look_at(world, node, (rw_vec3){9, 0, 0}, (rw_vec3){0, 1, 0}), RW_OK);
    expect_near(rw_node_to_world(world, node, (rw_vec3){0, 0, -2}), (rw_vec3){3, 0, 0});
    cr_expect_eq(rw_node_rotate(world, node, (rw_quat){0}), RW_INVALID);
    cr_expect_eq(rw_node_translate(world, node, (rw_vec3){NAN, 0, 0}), RW_INVALID);
    cr_expect_eq(rw_node_translate(world, (rw_node){0}, (rw_vec3){0}), RW_DEAD_NODE);
    cr_expect_eq(rw_node_destroy_children(world, node), RW_OK);
    stage_play(&game, 1);
    cr_expect_eq(rw_world_node_count(world), 1);
}

Test(api, bodies_are_pushed_and_found) {
    start(
        "[[nodes]]\nname = 'Deep'\nbody = { gravity = false, mass = 2 }\ncollider = 'ball'\n"
        "[[nodes]]\nname = 'Flat'\nbody2d = { gravity = false, mass = 1 }\ncollider2d = 'circle'\n"
        "[[nodes]]\nname = 'Bare'\n");
    rw_ray_hit hit;
    rw_nodes found;
    rw_node deep = find("Deep");
    cr_assert_eq(rw_raycast(engine, (rw_vec3){0, 5, 0}, (rw_vec3){0, -3, 0}, INFINITY, NULL, &hit),
                 RW_OK);
    cr_expect(rw_node_equal(hit.node, deep) && fabs(hit.distance - 4.5) < 0.01);
    cr_expect_eq(rw_raycast(engine, (rw_vec3){0, 5, 0}, (rw_vec3){0, -1, 0}, 9,
                            &(rw_ignored){.nodes = {&deep, 1}}, &hit),
                 RW_NOT_FOUND);
    cr_expect_eq(rw_raycast2d(engine, (rw_vec2){5, 0}, (rw_vec2){-1, 0}, 9,
                              &(rw_ignored){.layers = 1}, &hit),
                 RW_NOT_FOUND);
    expect_error(rw_raycast2d(engine, (rw_vec2){0}, (rw_vec2){NAN, 0}, 9, NULL, &hit), RW_INVALID,
                 "needs a direction");
    cr_assert(rw_overlap2d(engine, (rw_vec2){1, 0}, 0.6, NULL, &found) == RW_OK &&
              found.count == 1);
    cr_expect(rw_node_equal(found.items[0], find("Flat")));

    cr_expect_eq(rw_body_apply_central_impulse(engine, deep, (rw_vec3){4, 0, 0}), RW_OK);
    cr_expect_eq(rw_body_set_velocity(engine, find("Flat"), (rw_vec3){0, 1, 7}), RW_OK);
    cr_expect_eq(rw_body_apply_central_force(engine, find("Flat"), (rw_vec3){60, 0, 0}), RW_OK);
    stage_play(&game, 2);
    expect_near(rw_body_of(engine, deep)->velocity, (rw_vec3){2, 0, 0});
    expect_near(rw_body_of(engine, find("Flat"))->velocity, (rw_vec3){1, 1, 0});
    expect_error(rw_body_set_velocity(engine, find("Bare"), (rw_vec3){0}), RW_NOT_FOUND,
                 "'Bare' has no body");
    expect_error(rw_body_apply_force(engine, deep, (rw_vec3){1, 0, 0}, (rw_vec3){NAN, 0, 0}),
                 RW_INVALID, "must be finite");
}

Test(api, prefabs_are_spawned_with_changes) {
    stage_write(&game, "prefabs/coin.toml",
                "nodes = [{ name = 'Coin', scale = 2, script = 'coin.lua' }]");
    stage_write(&game, "coin.lua",
                "defaults = { worth = 1 } function on_ready() print(params.worth) end");
    start("");
    rw_value members[] = {rw_value_of_number("worth", 5)};
    rw_value params = rw_value_of_members(NULL, members, 1);
    rw_node coin;
    cr_assert_eq(
        rw_engine_spawn(engine,
                        &(rw_spawn_def){"Coin", .position = &(rw_vec3){1, 2, 3}, .params = &params},
                        &coin),
        RW_OK);
    stage_play(&game, 1);
    cr_expect_str_eq(rw_buffer_text(&game.output), "5\n");
    expect_near(rw_node_to_world(world, coin, (rw_vec3){1, 0, 0}), (rw_vec3){3, 2, 3});
    expect_error(rw_engine_spawn(engine, &(rw_spawn_def){.prefab = "Coim"}, NULL), RW_NOT_FOUND,
                 "did you mean");
    expect_error(
        rw_engine_spawn(engine, &(rw_spawn_def){"Coin", .transform = &(rw_transform){.scale.x = 1}},
                        NULL),
        RW_INVALID, "with a rotation");
    cr_assert_eq(rw_net_spawn(engine, &(rw_spawn_def){.prefab = "Coin"}, &(uint32_t){3}, &coin),
                 RW_OK);
    cr_expect_eq(rw_net_owner(engine, coin), 3);
    expect_error(rw_engine_load_scene(engine, "nian"), RW_NOT_FOUND,
                 "cannot open the scene 'nian'");
    cr_expect_str_eq(rw_engine_current_scene(engine), "main");
}

Test(api, a_save_comes_back) {
    game.options.save_folder = "saves";
    start("");
    rw_value keys[] = {rw_value_of_text(NULL, "red"), rw_value_of_text(NULL, "blue")};
    rw_value members[] = {rw_value_of_number("gold", 7), rw_value_of_members("keys", keys, 2)};
    rw_value table = rw_value_of_members(NULL, members, 2);
    const rw_value *read;
    rw_names slots;
    cr_expect_eq(rw_save_read(engine, "one", &read), RW_NOT_FOUND);
    cr_assert_eq(rw_save_write(engine, "one", &table), RW_OK);
    cr_assert_eq(rw_save_read(engine, "one", &read), RW_OK);
    cr_expect_eq(rw_value_get(read, "gold")->integer, 7);
    cr_expect_str_eq(rw_value_get(read, "keys")->first->next->text, "blue");
    stage_write(&game, "saves/two.ron", "(gold: ");
    expect_error(rw_save_read(engine, "two", &read), RW_IO, "two.ron:1");
    cr_expect(rw_save_list(engine, &slots) == RW_OK && slots.count == 2);
    cr_expect_eq(rw_save_delete(engine, "one"), RW_OK);
    cr_expect_eq(rw_save_delete(engine, "one"), RW_NOT_FOUND);
    expect_error(rw_save_write(engine, "../x", &table), RW_INVALID, "plain file name");
}

Test(api, a_misspelt_key_is_one_error) {
    start("");
    rw_input_push(engine, (rw_input_event){RW_INPUT_KEY, rw_key_find("d"), 1, 0});
    stage_play(&game, 1);
    cr_expect(rw_input_pressed(engine, "d") && rw_input_axis(engine, "a", "d") == 1);
    cr_expect(!rw_input_down(engine, "spaec") && !rw_input_down(engine, "spaec"));
    cr_expect_str_eq(rw_buffer_text(&game.output),
                     ":0: error: there is no key or action 'spaec'; did you mean 'space'?\n");
}

Test(api, widgets_and_the_screen) {
    start("[[nodes]]\nname = 'Go'\nwidget = { kind = 'button', x = 10, y = 20, width = 80, height "
          "= 30 }\n"
          "[[nodes]]\nname = 'Eye'\ncamera = 'orthographic'\nposition = [3, 4, 10]\n");
    rw_rect rect;
    rw_node under;
    rw_vec3 place;
    cr_expect_eq(rw_widget_set_text(engine, find("Go"), "Play"), RW_OK);
    const rw_widget *widget =
        rw_node_get(world, find("Go"), rw_engine_builtin(engine, RW_BUILTIN_WIDGET));
    cr_expect_str_eq(widget->text, "Play");
    cr_assert_eq(rw_widget_rect(engine, find("Go"), &rect), RW_OK);
    cr_expect(rect.low.x == 10 && rect.high.y == 50);
    cr_expect(rw_widget_at(engine, (rw_vec2){50, 30}, &under) == RW_OK &&
              rw_node_equal(under, find("Go")));
    expect_error(rw_widget_set_text(engine, find("Eye"), ""), RW_INVALID, "'Eye' has no widget");
    rw_input_push(engine, (rw_input_event){RW_INPUT_MOUSE, .x = 50, .y = 30});
    for (int frame = 0; frame < 3; frame++) {
        rw_input_push(engine,
                      (rw_input_event){RW_INPUT_KEY, rw_key_find("mouse_left"), .x = frame == 0});
        stage_play(&game, 1);
        cr_expect_eq(rw_widget_clicked(engine, find("Go")), frame == 1, "frame %d", frame);
        cr_expect(!rw_widget_clicked(engine, find("Eye")) &&
                  !rw_widget_clicked(engine, (rw_node){0}));
    }
    cr_assert_eq(
        rw_screen_to_world(engine, rw_vec2_times(rw_input_screen_size(engine), 0.5), &place),
        RW_OK);
    expect_near(place, (rw_vec3){3, 4, 0});
}

Test(api, a_map_is_read_and_changed) {
    stage_write(
        &game, "m.tmx",
        "<map orientation='orthogonal' width='2' height='1' tilewidth='10' tileheight='10'>"
        "<layer name='Ground' width='2' height='1'><data encoding='csv'>0,0</data></layer>"
        "<objectgroup name='Things'><object id='4' name='Door' x='10' width='10' height='10'/>"
        "</objectgroup></map>");
    start("nodes = [{ name = 'M', tilemap = { map = 'm.tmx', pixels_per_unit = 10 } }]");
    rw_node map = find("M");
    const rw_tilemap_object *objects;
    uint32_t count;
    rw_tilemap_info info;
    int layer;
    cr_assert(rw_tilemap_objects(engine, map, 0, &objects, &count) == RW_OK && count == 1);
    cr_expect_str_eq(objects[0].name, "Door");
    expect_near(objects[0].position, (rw_vec3){1.5, -0.5, 0});
    cr_expect(rw_tilemap_find_layer(engine, map, RW_LAYER_ANY, "Things", &layer) == RW_OK &&
              layer == 2);
    cr_expect_eq(rw_tilemap_set_visible(engine, map, layer, false), RW_OK);
    cr_expect(rw_tilemap_get_info(engine, map, &info) == RW_OK && info.columns == 2 &&
              !info.layers[1].visible);
    expect_error(rw_tilemap_set(engine, map, 2, 0, 0, (rw_tilemap_cell){0}), RW_NOT_FOUND,
                 "no tile layer 2");
    expect_error(rw_tilemap_set(engine, map, 1, 0, 0, (rw_tilemap_cell){.tile = 9}), RW_INVALID,
                 "no tile 9");
}

Test(api, sound_and_effects_refuse_what_a_language_would_have) {
    start("nodes = [{ name = 'A' }]");
    rw_sound_def def = rw_default_sound("a.wav");
    def.volume = NAN;
    expect_error(rw_audio_play(engine, &def, NULL), RW_INVALID, "'volume' must be from 0 to 16");
    cr_expect(rw_audio_set_volume(engine, "music", 0.5) == RW_OK &&
              rw_audio_volume(engine, "music") == 0.5);
    cr_expect(!rw_sound_is_playing(engine, (rw_sound){0}) &&
              !rw_vfx_is_playing(engine, (rw_vfx){0}));
    expect_error(rw_vfx_play(engine, "Puff", &(rw_transform){0}, NULL), RW_INVALID,
                 "unit rotation");
    expect_error(rw_anim_crossfade(engine, find("A"), "Walk", 0.2, true), RW_NOT_FOUND,
                 "no mesh_renderer");
}

Test(api, an_engine_without_modules_says_so) {
    game.options.plugins = (const rw_plugin *const[]){NULL};
    start("nodes = [{ name = 'A' }]");
    rw_sound_def def = rw_default_sound("a.wav");
    rw_ray_hit hit;
    cr_expect_eq(rw_engine_builtin(engine, RW_BUILTIN_BODY), 0);
    cr_expect(!rw_body_of(engine, find("A")) && rw_net_is_server(engine) &&
              rw_net_owner(engine, find("A")) == 0);
    expect_error(rw_audio_play(engine, &def, NULL), RW_INVALID, "without the audio module");
    expect_error(rw_raycast(engine, (rw_vec3){0}, (rw_vec3){1, 0, 0}, 1, NULL, &hit), RW_INVALID,
                 "without that physics");
    game.options.plugins = NULL;
}

static void note(rw_engine *running, double seconds, void *name) {
    (void)running, (void)seconds;
    rw_buffer_format(&game.output, "%s\n", (const char *)name);
}

static void add(const char *name, const char *before, const char *after) {
    rw_system_def def = {name,         RW_PHASE_UPDATE,  note,
                         (void *)name, .before = before, .after = after};
    cr_assert_eq(rw_engine_add_system(engine, &def), RW_OK);
}

Test(api, systems_run_before_and_after_those_that_they_name) {
    stage_write(&game, "a.lua", "function on_update() print('lua') end");
    start("nodes = [{ script = 'a.lua' }]");
    add("last", NULL, "late plain");
    add("plain", NULL, NULL);
    add("first", "lua", NULL);
    add("late", NULL, "plain");
    rw_buffer_clear(&game.output);
    stage_play(&game, 1);
    cr_expect_str_eq(rw_buffer_text(&game.output), "first\nlua\nplain\nlate\nlast\n");
    add("lost", "physics", NULL);
    add("loop", "plain", "last");
    stage_play(&game, 1);
    cr_expect(strstr(rw_buffer_text(&game.output),
                     "'lost' is ordered by 'physics', but its phase has no such system"));
    cr_expect(strstr(rw_buffer_text(&game.output), "must each run before the other"));
}
