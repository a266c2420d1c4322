/* Poses are read off a node that is attached to the bone `Hand`. */
#include "render/studio.h"

#include "core/base/maths.h"
#include "rowan/extend/assets.h"
#include "rowan/extend/engine.h"

#include <stdio.h>

#define CLIP(name, node, path, how, values)                                                        \
    "{'name': '" name "', 'channels': [{'sampler': 0, 'target': {'node': " #node                   \
    ", 'path': '" path "'}}], 'samplers': [{'input': 1, 'output': " #values                        \
    ", 'interpolation': '" how "'}]}"

/* `Hand` is at (1, 0, 0) in `Arm`, and bears a triangle. Keys are at 0, 1 and 3 seconds. */
static sample_bytes rig(void) {
    const float half = 0.70710678f;
    sample_model model = {0};
    sample_add(&model, VEC3, 0, 0, 0, 1, 0, 0, 0, 1, 0);
    sample_add(&model, SCALAR, 0, 1, 3);
    sample_add(&model, VEC3, 0, 0, 0, 0, 2, 0, 0, 6, 4);
    sample_add(&model, VEC3, 9, 9, 9, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 3, 0, 0, -1, 0, 0, 6,
               0, 9, 9, 9);
    sample_add(&model, VEC4, 0, 0, 0, 1, 0, 0, -half, -half, 0, 0, 1, 0);
    sample_add(&model, VEC3, 1, 1, 1, 3, 3, 3, 3, 3, 3);
    sample_add(&model, VEC3, 0, 0, 0, 4, 0, 0, 0, 0, 0);
    sample_add(&model, SCALAR, 0, 1, 0);
    return sample_model_file(
        &model,
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'targets': [{'POSITION': "
        "6}]}]}],"
        "'nodes': [{'name': 'Hand', 'mesh': 0, 'translation': [1, 0, 0]}, {'name': 'Arm', "
        "'children': [0]}],"
        "'animations': [" CLIP("Glide", 1, "translation", "LINEAR", 2) "," CLIP(
            "Hop", 1, "translation", "STEP",
            2) "," CLIP("Swoop", 1, "translation", "CUBICSPLINE",
                        3) "," CLIP("Turn", 1, "rotation", "LINEAR",
                                    4) "," CLIP("Grow", 1, "scale", "LINEAR",
                                                5) "," CLIP("", 0, "weights", "LINEAR", 7) "]");
}

static studio set;

static void play(const char *animator) {
    char scene[1024];
    snprintf(scene, sizeof scene,
             FLAT_LIGHT FROM_FRONT NODE
             "name = 'Rig'; mesh_renderer = 'art/rig.glb'; animator = %s" NODE
             "name = 'Tip'; parent = 'Rig'; bone_attachment = 'Hand'",
             animator);
    sample_bytes file = rig();
    studio_prepare(&set);
    studio_write(&set, "rig.glb", file.items, file.count);
    studio_start(&set, scene);
}

static void end(void) {
    studio_close(&set);
}

static void expect_after(int frames, double x, double y, double z) {
    studio_wait(&set, frames);
    rw_vec3 got = rw_node_world_position(set.world, rw_world_find(set.world, "Tip"));
    cr_expect_lt(rw_vec3_length(rw_vec3_subtract(got, (rw_vec3){x, y, z})), 1e-4,
                 "%g %g %g is not %g %g %g", got.x, got.y, got.z, x, y, z);
}

Test(animation, linear_keys_and_the_first_clip_by_default_and_a_loop) {
    play("{}");
    expect_after(15, 1, 0.5, 0);
    expect_after(105, 1, 4, 2);
    expect_after(60, 1, 0, 0);
    expect_after(30, 1, 1, 0);
    end();
}

Test(animation, step_keys_hold) {
    play("'Hop'");
    expect_after(59, 1, 0, 0);
    expect_after(1, 1, 2, 0);
    expect_after(119, 1, 2, 0);
    end();
}

Test(animation, cubic_keys_scale_their_tangents_by_the_span) {
    play("{clip = 'Swoop', time = 1.5, playing = false}");
    /* At a quarter, Hermite's four weights are 54, 9, 10 and -3 sixty-fourths. */
    expect_after(5, 1, (54 * 2 + 9 * 2 * 3 + 10 * 6 - 3 * 2 * -1) / 64.0, 0);
    end();
}

Test(animation, turns_go_the_short_way_at_an_even_speed) {
    play("'Turn'");
    expect_after(20, cos(RW_PI / 6), 0.5, 0);
    expect_after(100, -sqrt(0.5), sqrt(0.5), 0);
    end();
}

Test(animation, backward_it_starts_from_the_end_and_stops_at_the_start) {
    play("{speed = -2, looped = false}");
    expect_after(30, 1, 4, 2);
    expect_after(200, 1, 0, 0);
    end();
}

Test(animation, an_attachment_takes_its_offset_within_the_bone) {
    play("{clip = 'Grow', time = 0.5, speed = 0}");
    studio_set(&set, "Tip", "bone_attachment",
               "{offset = [0, 1, 0], rotation_degrees = [0, 0, 90], scale = [1, 1, 3]}");
    expect_after(1, 2, 2, 0);
    rw_affine affine = rw_node_world_affine(set.world, rw_world_find(set.world, "Tip"));
    cr_expect_float_eq(affine.x_axis.y, 2, 1e-5);
    cr_expect_float_eq(affine.z_axis.z, 6, 1e-5);
    end();
}

Test(animation, the_picture_follows_nodes_and_morph_weights) {
    play("'Glide'");
    studio_wait(&set, 60);
    picture shot = studio_shoot(&set);
    expect_outline(shot, 90, 30, 100, 40, 0);
    studio_set(&set, "Rig", "animator", "{clip = '5'}");
    studio_wait(&set, 30);
    shot = studio_shoot(&set);
    expect_outline(shot, 90, 50, 120, 60, 1);
    rw_node_remove(set.world, rw_world_find(set.world, "Rig"),
                   rw_component_find(set.world, "animator"));
    shot = studio_shoot(&set);
    expect_outline(shot, 90, 50, 100, 60, 0);
    end();
}

Test(animation, it_keeps_its_time_when_the_model_is_saved_anew) {
    play("{}");
    sample_bytes file = rig();
    studio_write(&set, "rig.glb", file.items, file.count);
    expect_after(30, 1, 1, 0);
    cr_expect_eq(rw_assets_generation(rw_engine_assets(set.engine)), 1);
    end();
}

Test(animation, an_unknown_clip_or_bone_is_one_located_error) {
    play("'Glid'");
    expect_after(5, 1, 0, 0);
    studio_expect_error(&set, "main.toml:14:18: error: node 'Rig': the model 'art/rig.glb' has no "
                              "clip 'Glid'; did you mean 'Glide'?");
    studio_set(&set, "Tip", "bone_attachment", "'Hnad'");
    studio_wait(&set, 5);
    studio_expect_error(
        &set, "node 'Tip': the model 'art/rig.glb' has no bone 'Hnad'; did you mean 'Hand'?");
    end();
}

static void expect_script_passes(const char *test) {
    stage game;
    stage_open(&game);
    sample_bytes file = rig();
    sample_write("rig.glb", file.items, file.count);
    stage_write(
        &game, "main.lua",
        "game.state.heard = {}\n"
        "function on_event(name, payload)\n"
        "  table.insert(game.state.heard, name .. ' ' .. payload.clip .. ' ' .. time.frame)\n"
        "end\n");
    expect_test_passes(
        &game,
        NODE "name = 'Rig'; mesh_renderer = 'rig.glb'; animator = 'Glide'; script = 'main.lua'" NODE
             "name = 'Tip'; parent = 'Rig'; bone_attachment = 'Hand'",
        test);
    stage_close(&game);
}

#define WITH_RIG "local rig, tip = scene.find('Rig'), scene.find('Tip')\n"

Test(crossfade, both_clips_run_on_while_one_gives_way) {
    expect_script_passes(WITH_RIG "anim.crossfade(rig, 'Grow', 1)\n"
                                  "wait(0.25)\n"
                                  "local t = rig:get('animator').time\n"
                                  "near(tip.pos.x, 1 + 2 * t * t, 1e-4)\n"
                                  "near(tip.pos.y, 2 * t * (1 - t), 1e-4)\n"
                                  "anim.crossfade(rig, 'Grow', 1)\n"
                                  "wait(1)\n"
                                  "near(rig:get('animator').time, t + 1, 0.02)\n"
                                  "near(distance(tip.pos, vec3(3, 0, 0)), 0, 1e-4)\n");
}

Test(crossfade, interrupting_one_makes_no_jump) {
    expect_script_passes(
        WITH_RIG
        "wait(0)\n"
        "for i = 1, 120 do\n"
        "  local before = tip.pos\n"
        "  if i % 20 == 0 then anim.crossfade(rig, i % 40 == 0 and 'Grow' or 'Turn', 1) end\n"
        "  wait(0)\n"
        "  near(distance(before, tip.pos), 0, 0.06)\n"
        "end\n");
}

Test(crossfade, a_clip_tells_of_its_end_once_and_a_pause_holds_it) {
    expect_script_passes(
        WITH_RIG
        "assert(#anim.clips(rig) == 6 and anim.duration(rig, 'Hop') == 3)\n"
        "assert(select(2, pcall(anim.crossfade, rig, 'Hopp')):find('did you mean .Hop.'))\n"
        "assert(select(2, pcall(anim.crossfade, tip, 'Hop')):find('no mesh_renderer'))\n"
        "while time.frame < 200 do wait(0) end\n"
        "anim.crossfade(rig, 'Hop', 0.1, false)\n"
        "scene.paused = true\n"
        "while time.frame < 220 do wait(0) end\n"
        "scene.paused = false\n"
        "while time.frame < 450 do wait(0) end\n"
        "local heard = table.concat(game.state.heard, ', ')\n"
        "assert(heard == 'animation_looped Glide 180, animation_finished Hop 400', heard)\n"
        "assert(not rig:get('animator').playing)\n"
        "near(tip.pos.y, 6, 1e-6)\n"
        "rig:get('animator').playing = true\n"
        "wait(0)\n"
        "near(tip.pos.y, 0, 1e-6)\n");
}

Test(crossfade, it_loops_after_a_clip_that_did_not) {
    expect_script_passes(WITH_RIG "anim.crossfade(rig, 'Hop', 0.1, false)\n"
                                  "wait(3.5)\n"
                                  "anim.crossfade(rig, 'Glide')\n"
                                  "wait(4)\n"
                                  "assert(rig:get('animator').playing)\n"
                                  "near(rig:get('animator').time, 1, 0.05)\n");
}

Test(crossfade, a_copy_of_an_animator_that_has_finished_plays_again) {
    expect_script_passes(WITH_RIG "anim.crossfade(rig, 'Hop', 0.1, false)\n"
                                  "wait(3.5)\n"
                                  "local copy = scene.spawn{}\n"
                                  "copy:add('mesh_renderer', 'rig.glb')\n"
                                  "copy:add('animator', rig:get_component('animator'))\n"
                                  "wait(0.1)\n"
                                  "copy:get('animator').playing = true\n"
                                  "wait(1)\n"
                                  "near(copy:get('animator').time, 1, 0.05)\n");
}
