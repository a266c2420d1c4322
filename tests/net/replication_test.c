#include "net/party.h"

#include <math.h>
#include <stdio.h>

PARTY_SUITE(net_replication);

static void write_yard(void) {
    write_file("project.toml", "layers = ['Ghosts']\nautoload = ['Keeper']");
    write_file("components/pack.toml", "coins = { type = 'int' }\n"
                                       "label = { type = 'string' }\n"
                                       "friend = { type = 'node' }\n"
                                       "sheet = { type = 'asset' }\n"
                                       "mood = { type = 'enum', options = ['calm', 'wild'] }\n"
                                       "route = { type = 'list', of = 'vec3' }\n");
    write_file("prefabs/keeper.toml", "nodes = [{ name = 'Keeper', networked = {} }]");
    write_file("prefabs/cart.toml",
               "[[nodes]]\nname = 'Cart'\nnetworked = {}\nscript = 'cart.lua'\n"
               "[[nodes]]\nid = 'wheel'\nname = 'Wheel'\nparent = 'Cart'\nnetworked = {}\n"
               "[[nodes]]\nid = 'hub'\nname = 'Hub'\nparent = 'wheel'\ncolor = '#000000'\n"
               "pack = {}\n");
    write_file("prefabs/rock.toml", "pool = { capacity = 2 }\nnodes = [{ name = 'Rock' }]");
    write_file("cart.lua", "defaults = { load = 1, driver = { type = 'node' } }\n"
                           "function on_ready() print('cart at', self.pos.x) end");
    write_file("scenes/main.toml",
               "[[nodes]]\nname = 'Crate'\nnetworked.components = ['pack', 'color']\npack = {}\n"
               "[[nodes]]\nname = 'Lid'\nparent = 'Crate'\n"
               "[[nodes]]\nname = 'Shed'\n"
               "[[nodes]]\nname = 'Tool'\nparent = 'Shed'\nnetworked = {}\n"
               "[[nodes]]\nname = 'Lamp'\n");
    write_file("scenes/cave.toml", "nodes = [{ name = 'Bat', networked = {} }]");
}

static void open_yard(void) {
    write_yard();
    the_party.wires.delay = 3;
    host();
    join();
    converge();
}

Test(net_replication, labels_and_transforms_arrive_exactly) {
    open_yard();
    order(SERVER, "local crate = scene.find('Crate') crate.pos = vec3(1e9 + 0.1, 1 / 3, -2)"
                  "crate:set_rotation_degrees(10, 200, 30) crate:set_scale(1, -2, 0.3)"
                  "crate.layer = 'Ghosts' crate.tags = {'loot', 'heavy'} crate:set_name('Box')"
                  "scene.find('Tool').active = false scene.find('Keeper').pos = vec3(1e15, 0, 0)");
    converge();
    order(CLIENT(1), "local box = scene.find('heavy') assert(box.pos.y == 1 / 3)"
                     "assert(box.layer == 'Ghosts' and not scene.find('Tool').active)");
    order(SERVER, "scene.find('Box'):remove_tag('loot') scene.find('Tool').active = true");
    converge();
}

Test(net_replication, chosen_components_follow_and_others_do_not) {
    open_yard();
    order(SERVER, "local crate = scene.find('Crate') crate:set_component('color', '#336699')"
                  "crate:set_component('pack', { coins = -5, label = 'é', mood = 'wild',"
                  "  sheet = 'a/b.png', friend = scene.find('Lamp'), route = {vec3(1, 2, 3)} })");
    converge();
    order(CLIENT(1), "assert(scene.find('Crate'):get('pack').friend == scene.find('Lamp'))");
    order(SERVER, "local crate = scene.find('Crate') crate:remove('pack')"
                  "crate:get('color').enabled = false");
    converge();
    order(SERVER, "scene.find('Crate'):add('light') scene.find('Lamp').pos = vec3(1, 1, 1)");
    step(30);
    order(CLIENT(1), "assert(not scene.find('Crate'):has_component('light'))"
                     "assert(scene.find('Lamp').pos == vec3(0))");
    order(SERVER, "scene.find('Crate'):get('networked').components = {'light'}"
                  "scene.find('Lamp'):add('networked')");
    converge();
}

Test(net_replication, a_misspelled_component_gets_one_warning) {
    open_yard();
    order(SERVER, "scene.find('Tool'):get('networked').components = {'colour'}");
    converge();
    expect_said(SERVER, "warning: node 'Tool': networked.components: there is no component "
                        "'colour' to replicate");
    expect_said(SERVER, "'color'");
    rw_buffer_clear(&SERVER->output);
    order(SERVER, "scene.find('Crate'):get('networked').components = {'colour'}");
    converge();
    cr_expect(!has_said(SERVER, "warning"));
}

Test(net_replication, only_changes_are_sent) {
    open_yard();
    order(SERVER, "scene.find('Crate'):get('pack').label = string.rep('x', 1000)");
    converge();
    uint64_t before = SERVER->transport->bytes_sent;
    order(SERVER, "local crate = scene.find('Crate') crate.pos = crate.pos crate.tags = {}"
                  "crate:get('pack').coins = 0");
    step(60);
    cr_expect_eq(SERVER->transport->bytes_sent, before);
    order(SERVER, "scene.find('Crate'):get('pack').coins = 1");
    converge();
    cr_expect_lt(SERVER->transport->bytes_sent - before, 24);
}

Test(net_replication, spawns_are_whole_subtrees_with_their_options) {
    open_yard();
    order(SERVER, "local cart = net.spawn('Cart', vec3(5, 0, 0), { parent = scene.find('Lamp'),"
                  "  owner = 1, params = { load = 7, driver = scene.find('Tool') },"
                  "  overrides = { ['hub/color.rgba'] = '#ff0000' } })"
                  "cart:get_node('Wheel').pos = vec3(0, 1, 0) net.spawn('Rock', vec3(1, 2, 3))"
                  "net.spawn('Rock'):destroy()");
    converge();
    expect_said(CLIENT(1), "cart at\t5");
    order(CLIENT(1), "local hub = scene.find('Lamp/Cart/Wheel/Hub')"
                     "assert(hub:is_mine() == false and hub:parent():parent():is_mine())"
                     "assert(hub:get('color').rgba.r == 1 and scene.find('Rock').pos.z == 3)");
    order(SERVER, "scene.find('Hub'):destroy() scene.find('Shed'):destroy()");
    converge();
    join();
    converge();
    order(SERVER, "scene.find('Cart'):destroy()");
    converge();
    cr_expect(rw_node_is_null(find(CLIENT(2), "Wheel")));
}

Test(net_replication, a_late_joiner_gets_a_child_that_outlived_its_spawn) {
    open_yard();
    order(SERVER, "local cart = net.spawn('Cart') local rock = net.spawn('Rock')"
                  "cart:get_node('Wheel'):set_parent(rock) cart:destroy()");
    join();
    converge();
    cr_expect(!rw_node_is_null(find(CLIENT(2), "Rock/Wheel/Hub")));
    cr_expect(rw_node_is_null(find(CLIENT(2), "Cart")));
}

Test(net_replication, a_parent_and_its_child_may_swap_in_one_frame) {
    open_yard();
    order(SERVER, "scene.find('Tool'):set_parent(scene.find('Crate'))");
    converge();
    order(SERVER,
          "local crate, tool = scene.find('Crate'), scene.find('Tool')"
          "crate:add_tag('first') tool:set_parent(scene.find('Shed')) crate:set_parent(tool)");
    converge();
    cr_expect(!rw_node_is_null(find(CLIENT(1), "Shed/Tool/Crate/Lid")));
    order(SERVER, "game.state.tool = scene.find('Tool') game.state.tool:detach()");
    converge();
    order(SERVER, "game.state.tool:set_parent(scene.find('Lamp'))");
    converge();
}

Test(net_replication, a_node_under_one_of_the_server_alone_keeps_its_place_in_the_world) {
    open_yard();
    order(SERVER, "local arm = scene.spawn{ name = 'Arm' } scene.find('Tool'):set_parent(arm)");
    order(SERVER, "scene.find('Arm').pos = vec3(0, 4, 0)");
    step(30);
    cr_expect_eq(position_of(CLIENT(1), "Tool").y, 4);
}

Test(net_replication, a_client_cannot_destroy_move_spawn_or_switch) {
    open_yard();
    order(SERVER, "net.spawn('Rock')");
    converge();
    order(CLIENT(1), "local function refused(text, ...) local ok, fault = pcall(...)"
                     "  assert(not ok and fault:find(text, 1, true), fault) end "
                     "for _, name in ipairs{'Crate', 'Lid', 'Shed', 'Rock', 'Keeper'} do"
                     "  refused('only the server can destroy it', destroy, scene.find(name)) end "
                     "local bin = scene.spawn{} bin:destroy()"
                     "refused('only the server', bin.add_child, bin, scene.find('Crate'))"
                     "refused('only the server switches scenes', scene.load, 'cave')"
                     "refused('only the server can spawn', net.spawn, 'Rock')"
                     "refused('only the server can drop', net.kick, 1)"
                     "scene.find('Crate').pos = vec3(9, 9, 9) "
                     "scene.find('Tool'):set_parent(scene.find('Lamp'))");
    cr_expect_eq(rw_node_destroy(rw_engine_world(CLIENT(1)->engine), find(CLIENT(1), "Crate")),
                 RW_DENIED);
    cr_expect(is_converged(CLIENT(1)));
    order(CLIENT(1), "scene.find('Lamp'):destroy()");
    cr_expect(rw_node_is_null(find(CLIENT(1), "Lamp")));
}

Test(net_replication, clients_follow_scene_switches_and_keep_what_autoloads_hold) {
    open_yard();
    order(SERVER, "local keeper = scene.find('Keeper') net.spawn('Cart', nil, { parent = keeper })"
                  "net.spawn('Rock', nil, { parent = keeper }) net.spawn('Rock')");
    converge();
    rw_node cart = find(CLIENT(1), "Cart");
    order(SERVER, "scene.find('Keeper/Rock'):destroy() scene.load('cave')"
                  "net.spawn('Rock', vec3(4, 0, 0), { parent = scene.find('Hub') })");
    order(SERVER, "scene.find('Bat').pos = vec3(0, 2, 0)");
    join();
    converge();
    cr_expect(rw_node_equal(cart, find(CLIENT(1), "Cart")));
    cr_expect_eq(position_of(CLIENT(2), "Keeper/Cart/Wheel/Hub/Rock").x, 4);
    for (int i = 0; i < 5; i++)
        order(SERVER, i % 2 ? "scene.load('cave')" : "scene.load('main')");
    converge();
}

Test(net_replication, a_late_joiner_runs_no_script_of_what_is_already_gone) {
    write_file("ghost.lua", "function on_ready() print('ready') end\n"
                            "function on_destroy() print('destroyed') end");
    write_file("scenes/main.toml",
               "nodes = [{ name = 'Ghost', script = 'ghost.lua', networked = {} }]");
    host();
    order(SERVER, "scene.find('Ghost'):destroy()");
    join();
    converge();
    cr_expect_str_empty(rw_buffer_text(&CLIENT(1)->output));
}

Test(net_replication, a_spawn_may_name_a_node_that_is_gone_before_a_client_joins) {
    open_yard();
    order(SERVER, "local tool = scene.find('Tool') tool:destroy()"
                  "net.spawn('Cart', nil, { params = { driver = tool },"
                  "  overrides = { ['hub/pack.friend'] = tool } })");
    join();
    converge();
}

Test(net_replication, a_pause_is_followed) {
    open_yard();
    order(SERVER, "scene.paused = true");
    join();
    step(10);
    order(CLIENT(1), "assert(scene.paused)");
    order(CLIENT(2), "assert(scene.paused)");
    order(SERVER, "scene.paused = false");
    step(10);
    order(CLIENT(2), "assert(not scene.paused)");
}

static void open_runway(const char *keys) {
    char scene[512];
    snprintf(scene, sizeof scene,
             "[[nodes]]\nname = 'Runner'\nscript = 'runner.lua'\n"
             "networked = {}\n%s",
             keys);
    write_file("scenes/main.toml", scene);
    write_file("runner.lua", "function on_update(dt) self:translate(6 * dt, 0, 0)\n"
                             "  self:rotate(quat.from_euler(0, 3 * dt, 0)) end");
    the_party.wires.delay = 6;
    host();
    join();
    step(120);
}

Test(net_replication, motion_is_smooth_between_snapshots) {
    open_runway("");
    rw_world *world = rw_engine_world(CLIENT(1)->engine);
    for (int frame = 0; frame < 120; frame++) {
        rw_transform before = rw_node_transform(world, find(CLIENT(1), "Runner"));
        step(1);
        rw_transform after = rw_node_transform(world, find(CLIENT(1), "Runner"));
        before.rotation.w = -before.rotation.w;
        rw_quat turn = rw_quat_multiply(after.rotation, before.rotation);
        cr_assert_float_eq(after.position.x - before.position.x, 0.1, 0.002);
        cr_assert_float_eq(2 * asinf(fabsf(turn.y)), 0.05, 0.002);
    }
    double lag = (position_of(SERVER, "Runner").x - position_of(CLIENT(1), "Runner").x) / 6;
    cr_expect_float_eq(lag, 0.1 + 0.125, 0.02);
}

Test(net_replication, motion_never_runs_backward_under_loss_and_reordering) {
    open_runway("");
    the_party.wires.loss_percent = 10;
    the_party.wires.jitter = 4;
    int even_frames = 0;
    for (int frame = 0; frame < 600; frame++) {
        double before = position_of(CLIENT(1), "Runner").x;
        step(1);
        double advance = position_of(CLIENT(1), "Runner").x - before;
        cr_assert_geq(advance, 0);
        even_frames += fabs(advance - 0.1) < 0.02;
    }
    cr_expect_gt(even_frames, 550, "%d", even_frames);
}

Test(net_replication, the_servers_last_word_is_exact) {
    open_runway("");
    rw_net_leave(SERVER->engine, 0);
    double last = position_of(SERVER, "Runner").x;
    step(10);
    cr_expect_eq(position_of(CLIENT(1), "Runner").x, last);
}

Test(net_replication, a_teleport_is_not_interpolated) {
    open_runway("");
    order(SERVER, "scene.find('Runner'):teleport(0, 100, 0)");
    for (int frame = 0; frame < 30; frame++) {
        step(1);
        double height = position_of(CLIENT(1), "Runner").y;
        cr_assert(height == 0 || fabs(height - 100) < 1e-9, "%g", height);
    }
    cr_expect_gt(position_of(CLIENT(1), "Runner").y, 99);
}

Test(net_replication, a_kinematic_body_stands_where_it_is_seen) {
    open_runway("body = 'kinematic'\ncollider = { kind = 'ball', radius = 0.3 }");
    order(CLIENT(1), "local seen = scene.find('Runner').pos\n"
                     "assert(raycast(seen + vec3(0, 5, 0), vec3(0, -1, 0), 9).node)\n"
                     "assert(not raycast(seen + vec3(1.35, 5, 0), vec3(0, -1, 0), 9))");
    cr_expect_gt(position_of(SERVER, "Runner").x - position_of(CLIENT(1), "Runner").x, 1.2);
}

Test(net_replication, a_dynamic_body_is_simulated_by_the_server_alone) {
    write_file("scenes/main.toml",
               "[[nodes]]\nposition = [0, -0.5, 0]\ncollider.half_extents = [9, 0.5, 9]\n"
               "[[nodes]]\nname = 'Ball'\nposition = [0, 3, 0]\nbody = 'dynamic'\n"
               "collider = 'cuboid'\nnetworked = {}\n"
               "[[nodes]]\nname = 'Disc'\nbody2d = 'dynamic'\ncollider2d = 'circle'\n"
               "networked = {}\n");
    host();
    join();
    the_party.wires.delay = 40;
    step(12);
    rw_vec3 held[] = {position_of(CLIENT(1), "Ball"), position_of(CLIENT(1), "Disc")};
    step(20);
    cr_expect_eq(position_of(CLIENT(1), "Ball").y, held[0].y);
    cr_expect_eq(position_of(CLIENT(1), "Disc").y, held[1].y);
    order(CLIENT(1), "local body = scene.find('Ball'):get('body')"
                     "assert(body.kind == 'dynamic' and body.velocity.y == 0)");
    step(240);
    cr_expect_float_eq(position_of(CLIENT(1), "Ball").y, 0.5, 0.02);
}

Test(net_replication, clients_know_which_properties_are_given) {
    write_file("scenes/main.toml", "[[nodes]]\nname = 'Sign'\nwidget = { y = 3 }\n"
                                   "networked.components = ['widget']");
    host();
    join();
    order(SERVER, "scene.find('Sign'):set_component('widget', {x = 16, unset = {'y'}})");
    converge();
    order(SERVER, "scene.find('Sign'):get('widget').anchor = 'center'");
    converge();
    order(CLIENT(1),
          "local sign = scene.find('Sign'):get('widget') print(sign.x, sign.y, sign.anchor)");
    expect_said(CLIENT(1), "16\t0\tcenter");
}

Test(net_replication, a_late_client_sees_the_end_of_a_flipbook_and_its_replay) {
    write_file("scenes/main.toml", "[[nodes]]\nname = 'Door'\nsprite.grid = [4, 1]\n"
                                   "flipbook = { fps = 4, looped = false }\n"
                                   "networked.components = ['flipbook']");
    host();
    step(70);
    join();
    converge();
    order(CLIENT(1), "print('end', scene.find('Door'):get('sprite').frame)");
    expect_said(CLIENT(1), "end\t3");
    order(SERVER, "scene.find('Door'):get('flipbook').playing = true");
    step(25);
    order(CLIENT(1), "print('again', scene.find('Door'):get('sprite').frame)");
    expect_said(CLIENT(1), "again\t1");
}

Test(net_replication, a_read_only_property_that_is_written_in_place_arrives) {
    write_file("components/gauge.toml", "level = { type = 'float', readonly = true }");
    write_file("scenes/main.toml",
               "nodes = [{ name = 'Tank', gauge = {}, networked.components = ['gauge'] }]");
    host();
    join();
    converge();
    rw_world *world = rw_engine_world(SERVER->engine);
    *(double *)rw_node_get(world, find(SERVER, "Tank"), rw_component_find(world, "gauge")) = 7;
    step(10);
    order(CLIENT(1), "print('level', scene.find('Tank'):get('gauge').level)");
    expect_said(CLIENT(1), "level\t7");
}

Test(net_replication, a_client_sees_whether_a_character_is_grounded) {
    write_file("scenes/main.toml",
               "nodes = [{ collider = {} }, { name = 'Hero', position = [0, 3, 0], "
               "body = 'character', collider = {}, networked.components = ['body'] }]");
    static const char report[] = "print('grounded', scene.find('Hero'):get('body').grounded)";
    host();
    join();
    order(CLIENT(1), report);
    expect_said(CLIENT(1), "grounded\tfalse");
    step(90);
    order(CLIENT(1), report);
    expect_said(CLIENT(1), "grounded\ttrue");
}

/* A spawn in every frame meets the reload on each machine, whichever would have been first. */
Test(net_replication, a_prefab_is_reloaded_amid_its_spawns) {
    write_file("prefabs/shot.toml", "nodes = [{ name = 'Shot', networked = {} }]");
    write_file("main.lua",
               "function on_update() if game.state.fires then net.spawn('Shot') end end");
    the_party.hot_reloads = true;
    the_party.wires.delay = 1;
    host();
    step(4);
    join();
    join();
    order(SERVER, "game.state.fires = true");
    step(10);
    write_file("prefabs/shot.toml",
               "nodes = [{ name = 'Shot', networked = {} }, { name = 'Tail', parent = 'Shot' }]");
    step(30);
    order(SERVER, "game.state.fires = false");
    converge();
    for (int client = 1; client <= 2; client++) {
        cr_expect_str_empty(rw_buffer_text(&CLIENT(client)->output));
        cr_expect_not(rw_node_is_null(find(CLIENT(client), "Tail")));
    }
    machine *late = join();
    step(10);
    expect_said(late, "the server has another version of prefabs/shot.toml");
}
