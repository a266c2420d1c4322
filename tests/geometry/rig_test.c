/* Faults in what a model has beyond its triangles, and the mending of its URIs. */
#include "geometry/samples.h"

#include "rowan/extend/engine.h"
#include "rowan/extend/formats.h"
#include "rowan/extend/models.h"

#include <stdio.h>
#include <string.h>

static const char rig[] =
    "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'JOINTS_0': 1, 'WEIGHTS_0': 1, "
    "'NORMAL': 0, 'TEXCOORD_0': 7}, 'targets': [{'POSITION': 0}], 'material': 0}]}],"
    "'materials': [{'normalTexture': {'index': 0}}], 'textures': [{'source': 0}],"
    "'images': [{'bufferView': 0}], 'skins': [{'joints': [0, 1], 'inverseBindMatrices': 2}],"
    "'nodes': [{'mesh': 0, 'skin': 0}, {}], 'animations': [{'channels': [{'sampler': 0, 'target': "
    "{'node': 1, 'path': 'scale'}}], 'samplers': [{'input': 3, 'output': 0}]}]";

static sample_bytes rig_with(const char *piece, const char *replacement) {
    sample_model model = {0};
    sample_add(&model, VEC3, 0, 0, 0, 1, 0, 0, 0, 1, 0);
    sample_add(&model, VEC4, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
    sample_add(&model,
               MAT4, [0] = 1, [5] = 1, [10] = 1, [15] = 1, [16] = 1, [21] = 1, [26] = 1, [31] = 1);
    sample_add(&model, SCALAR, 0, 1, 2);
    sample_add(&model, SCALAR, 0, 2, 1);
    sample_add(&model, VEC3, 0, 0, 1);
    sample_add(&model, VEC4, -1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
    sample_add(&model, VEC2, 0, 0, 1, 0, 0, 1);
    char members[2048];
    const char *at = strstr(rig, piece);
    cr_assert_not_null(at, "%s", piece);
    snprintf(members, sizeof members, "%.*s%s%s", (int)(at - rig), rig, replacement,
             at + strlen(piece));
    return sample_model_file(&model, members);
}

static const rw_model_part *load(stage *game, const sample_bytes *file) {
    char path[32];
    snprintf(path, sizeof path, "%ld.glb", game->saves++);
    sample_write(path, file->items, file->count);
    return rw_model_part_get(rw_engine_assets(game->engine), path);
}

static void begin(stage *game) {
    stage_open(game);
    stage_write(game, "main.lua", "");
    stage_play(game, 0);
}

Test(gltf_rig, each_fault_is_one_error) {
    static const char *const faults[][3] = {
        {"'NORMAL': 0", "'NORMAL': 5", "accessor 5 has 1 items for 3 vertices"},
        {"'NORMAL': 0", "'NORMAL': 1", "accessor 1 has the wrong type"},
        {"[{'POSITION': 0}]", "[{'POSITION': 5}]", "accessor 5 has 1 items"},
        {"'JOINTS_0': 1", "'JOINTS_0': 6", "a joint that is not there"},
        {"'material': 0", "'material': 1", "material that is not there"},
        {"'index': 0", "'index': 1", "texture that is not there"},
        {"'source': 0", "'source': 1", "texture that is not there"},
        {"'skin': 0", "'skin': 1", "skin that is not there"},
        {"[0, 1]", "[0, 2]", "joint that is not there"},
        {"[0, 1]", "[0]", "a joint that skin 0 does not have"},
        {"[0, 1]", "[0, 1, 1]", "has 2 matrices for 3 joints"},
        {"'node': 1", "'node': 2", "a node or a sampler that is not there"},
        {"'sampler': 0", "'sampler': 1", "a node or a sampler that is not there"},
        {"'input': 3", "'input': 4", "run backward"},
        {"'input': 3", "'input': 9", "accessor 9 is not there"},
        {"'output': 0", "'output': 5", "too few values"},
        {"'output': 0", "'output': 0, 'interpolation': 'CUBICSPLINE'", "too few values"},
        {"'output': 0", "'output': 0, 'interpolation': 'WOBBLY'", "unknown interpolation"},
    };
    stage game;
    begin(&game);
    sample_bytes file = rig_with("", "");
    cr_assert_not_null(load(&game, &file), "%s", rw_buffer_text(&game.output));
    for (size_t i = 0; i < RW_COUNT(faults); i++) {
        file = rig_with(faults[i][0], faults[i][1]);
        cr_expect_null(load(&game, &file), "%s", faults[i][1]);
        expect_one_line(&game, faults[i][2]);
    }
    stage_close(&game);
}

Test(gltf_rig, a_file_may_be_damaged_anywhere) {
    stage game;
    begin(&game);
    const sample_bytes whole = rig_with("", "");
    for (size_t i = 0; i < whole.count; i++) {
        sample_bytes damaged = whole;
        damaged.items[i] ^= i % 3 ? 1 : 0x40;
        if (!load(&game, &damaged))
            expect_one_line(&game, "error: cannot load the model");
        cr_expect_null(strstr(rw_buffer_text(&game.output), "error"));
        rw_buffer_clear(&game.output);
    }
    stage_close(&game);
}

Test(gltf_rig, a_small_file_cannot_unpack_to_a_huge_model) {
    stage game;
    begin(&game);
    sample_bytes file = sample_glb(
        "{'asset': {'version': '2.0'}, 'accessors': [{'componentType': 5126, 'type': 'MAT4', "
        "'count': "
        "9000000}], 'nodes': [{}], 'skins': [{'joints': [0], 'inverseBindMatrices': 0}]}",
        "12345678", 8);
    cr_expect_null(load(&game, &file));
    expect_one_line(&game, "far more than its own size");
    stage_close(&game);
}

static rw_buffer relinked(stage *game, const char *from, const char *to, const void *bytes,
                          size_t size) {
    rw_buffer out = {.allocator = &game->allocator};
    rw_arena arena = {.allocator = &game->allocator};
    rw_relinking job = {game->engine, from, to, "models/a.glb", bytes, size, &out, .arena = &arena};
    cr_expect_eq(rw_format_of_file(game->engine, "A.GLTF")->relink(&job), RW_OK);
    rw_arena_free(&arena);
    return out;
}

Test(gltf_rig, moving_a_file_mends_its_uri_and_nothing_else) {
    static const char text[] =
        "{\"name\": \"uri\", \"x\": [\"uri\", \"a b.png\"], \"images\": [{\"uri\" :\n"
        "\"a%20\\u0062.png\"}, {\"uri\": \"..\\/c.png\"}, {\"uri\": \"data:a b.png\"}]}";
    stage game;
    begin(&game);
    rw_buffer out = relinked(&game, "models/a b.png", "art/é \"b\".png", text, strlen(text));
    cr_expect_str_eq(rw_buffer_text(&out),
                     "{\"name\": \"uri\", \"x\": [\"uri\", \"a b.png\"], \"images\": [{\"uri\" :\n"
                     "\"../art/%C3%A9%20%22b%22.png\"}, {\"uri\": \"..\\/c.png\"}, {\"uri\": "
                     "\"data:a b.png\"}]}");
    rw_buffer_free(&out);
    out = relinked(&game, "models", "others", text, strlen(text));
    cr_expect_eq(out.length, 0);
    stage_close(&game);
}

Test(gltf_rig, a_binary_file_that_is_mended_still_loads) {
    stage game;
    begin(&game);
    sample_bytes file = rig_with("{'bufferView': 0}", "{'uri': 'skin.png'}");
    rw_buffer out = relinked(&game, "models/a.glb", "a.glb", file.items, file.count);
    cr_assert(out.length % 4 == 0 && out.length > file.count);
    memcpy(file.items, out.bytes, file.count = out.length);
    rw_buffer_free(&out);
    const rw_model_part *part = load(&game, &file);
    cr_assert_not_null(part, "%s", rw_buffer_text(&game.output));
    cr_expect_str_eq(part->model->images[0].path, "models/skin.png");
    cr_expect_eq(part->bounds.high.y, 1);
    stage_close(&game);
}
