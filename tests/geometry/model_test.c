#include "geometry/samples.h"

#include "core/base/maths.h"
#include "modules/gltf/gltf.h"
#include "rowan/extend/engine.h"
#include "rowan/extend/geometry.h"
#include "rowan/extend/models.h"
#include "support/doubles.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* The corners of a rectangle in XY, and one stray point. */
static const struct {
    float positions[15];
    uint16_t indices[6];
    float replacement[3];
    uint32_t not_a_number[3];
    int16_t packed[4];
} data = {{0, 0, 0, 2, 0, 0, 0, 1, 0, 2, 1, 0, 50, 50, 50},
          {0, 1, 2, 2, 1, 3},
          {7, 8, 9},
          {0x7FC00000, 0, 0},
          {32767, -32768, 0, 0}};

/* Tests make their files by replacing a piece of this one. */
static const char model[] =
    "{'asset': {'version': '2.0'}, 'buffers': [{'byteLength': 104}],"
    "'bufferViews': [{'buffer': 0, 'byteLength': 60},"
    "  {'buffer': 0, 'byteOffset': 60, 'byteLength': 12},"
    "  {'buffer': 0, 'byteOffset': 72, 'byteLength': 32}],"
    "'accessors': [{'bufferView': 0, 'componentType': 5126, 'type': 'VEC3', 'count': 5},"
    "  {'bufferView': 1, 'componentType': 5123, 'type': 'SCALAR', 'count': 6}],"
    "'meshes': [{'name': 'Panel', 'primitives': [{'attributes': {'POSITION': 0}, 'indices': 1}]}],"
    "'scenes': [{'nodes': [0]}], 'scene': 0, 'nodes': [{'mesh': 0}]}";

#define ONE_NODE "[{'mesh': 0}]"
#define SPARSE(count, index_offset, value_offset)                                                  \
    "'count': 5, 'sparse': {'count': " #count ", 'indices': {'bufferView': 1, 'componentType': "   \
    "5123, 'byteOffset': " #index_offset                                                           \
    "}, 'values': {'bufferView': 2, 'byteOffset': " #value_offset "}}"

static stage game;
static int files_made;

static void begin(void) {
    stage_open(&game);
    stage_write(&game, "main.lua", "");
    stage_play(&game, 0);
}

static void end(void) {
    cr_expect_eq(game.output.length, 0, "%s", rw_buffer_text(&game.output));
    stage_close(&game);
}

TestSuite(gltf, .init = begin, .fini = end);

/* The text lives until the next call. */
static const char *model_with(const char *piece, const char *replacement) {
    static char text[4096];
    const char *at = strstr(model, piece);
    cr_assert_not_null(at, "%s", piece);
    snprintf(text, sizeof text, "%.*s%s%s", (int)(at - model), model, replacement,
             at + strlen(piece));
    return text;
}

static const rw_triangles *load_bytes(const void *bytes, size_t size, const char *part) {
    char path[64];
    int length = snprintf(path, sizeof path, "%d.glb", files_made++);
    sample_write(path, bytes, size);
    snprintf(path + length, sizeof path - (size_t)length, "%s", part);
    const rw_triangles *triangles = rw_geometry_model(rw_engine_assets(game.engine), path);
    cr_expect_eq(rw_geometry_model(rw_engine_assets(game.engine), path), triangles);
    return triangles;
}

static const rw_triangles *load_with(const char *piece, const char *replacement, const char *part) {
    sample_bytes file = sample_glb(model_with(piece, replacement), &data, sizeof data);
    return load_bytes(file.items, file.count, part);
}

static void expect_box(const rw_triangles *got, uint32_t count, rw_vec3 low, rw_vec3 high) {
    cr_assert_not_null(got, "%s", rw_buffer_text(&game.output));
    cr_expect_eq(got->triangle_count, count);
    double miss = rw_vec3_length(rw_vec3_subtract(rw_vec3_from_floats(got->low), low)) +
                  rw_vec3_length(rw_vec3_subtract(rw_vec3_from_floats(got->high), high));
    cr_expect_lt(miss, 1e-4, "file %d is from %g %g %g to %g %g %g", files_made, got->low.x,
                 got->low.y, got->low.z, got->high.x, got->high.y, got->high.z);
}

/* Twice the triangle's area as seen from +Z; negative from behind. */
static double facing(const rw_triangles *mesh, size_t triangle) {
    const uint32_t *corners = mesh->indices + 3 * triangle;
    rw_vec3f a = mesh->vertices[corners[0]];
    rw_vec3f b = mesh->vertices[corners[1]];
    rw_vec3f c = mesh->vertices[corners[2]];
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

Test(gltf, bounds_hold_only_the_vertices_that_are_used) {
    const rw_triangles *panel = load_with("", "", "");
    expect_box(panel, 2, (rw_vec3){0}, (rw_vec3){2, 1, 0});
    cr_expect(panel->vertex_count == 4 && facing(panel, 0) == 2 && facing(panel, 1) == 2);
}

Test(gltf, transforms_add_up_and_parts_are_found_by_name) {
    const char *nodes =
        "[{'translation': [10, 0, 0], 'rotation': [0, 0, 1, 1], 'children': [1, 2]},"
        "{'name': 'Arm', 'mesh': 0, 'scale': [3, 1, 1], 'children': [3]},"
        "{'name': 'Leg', 'mesh': 0, 'matrix': [1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,-4,1]},"
        "{'name': 'Hand', 'mesh': 0, 'translation': [2, 0, 1]},"
        "{'name': 'Spare', 'mesh': 0, 'translation': [0, 0, 99]}]";
    expect_box(load_with(ONE_NODE, nodes, ""), 6, (rw_vec3){9, 0, -4}, (rw_vec3){10, 12, 1});
    expect_box(load_with(ONE_NODE, nodes, "#Arm"), 4, (rw_vec3){9, 0, 0}, (rw_vec3){10, 12, 1});
    expect_box(load_with(ONE_NODE, nodes, "#Hand"), 2, (rw_vec3){9, 6, 1}, (rw_vec3){10, 12, 1});
    expect_box(load_with(ONE_NODE, nodes, "#Spare"), 2, (rw_vec3){0, 0, 99}, (rw_vec3){2, 1, 99});
    expect_box(load_with(ONE_NODE, nodes, "#Panel"), 2, (rw_vec3){0}, (rw_vec3){2, 1, 0});
    cr_expect_null(load_with(ONE_NODE, nodes, "#Tail"));
    expect_one_line(&game, "no node or mesh named 'Tail'");
}

Test(gltf, a_mirror_keeps_the_outside_out) {
    const rw_triangles *panel = load_with(ONE_NODE, "[{'mesh': 0, 'scale': [-1, 1, 1]}]", "");
    expect_box(panel, 2, (rw_vec3){-2, 0, 0}, (rw_vec3){0, 1, 0});
    cr_expect_eq(facing(panel, 0), 2);
}

Test(gltf, strips_fans_and_plain_lists_become_triangles) {
    const rw_triangles *strip = load_with("'indices': 1", "'mode': 5", "");
    expect_box(strip, 3, (rw_vec3){0}, (rw_vec3){50, 50, 50});
    cr_expect(facing(strip, 0) == 2 && facing(strip, 1) == 2);
    const rw_triangles *fan = load_with("'indices': 1", "'mode': 6", "");
    expect_box(fan, 3, (rw_vec3){0}, (rw_vec3){50, 50, 50});
    cr_expect(facing(fan, 0) == 2 && facing(fan, 1) == -2 && facing(fan, 2) == 50);
    expect_box(load_with(", 'indices': 1", "", ""), 1, (rw_vec3){0}, (rw_vec3){2, 1, 0});
    expect_box(load_with("'indices': 1", "'mode': 1", ""), 0, (rw_vec3){0}, (rw_vec3){0});
    expect_one_line(&game, "points or lines");
}

Test(gltf, sparse_accessors_replace_items) {
    expect_box(load_with("'count': 5", SPARSE(1, 10, 0), ""), 2, (rw_vec3){0}, (rw_vec3){7, 8, 9});
    const char *dense = "'bufferView': 0, 'componentType': 5126, 'type': 'VEC3', 'count': 5";
    expect_box(load_with(dense, "'componentType': 5126, 'type': 'VEC3', " SPARSE(1, 2, 0), ""), 2,
               (rw_vec3){0}, (rw_vec3){7, 8, 9});
    const char *packed =
        "'componentType': 5122, 'normalized': true, 'type': 'VEC3', " SPARSE(1, 2, 24);
    expect_box(load_with(dense, packed, ""), 2, (rw_vec3){0, -1, 0}, (rw_vec3){1, 0, 0});
}

Test(gltf, scenes_are_optional_or_sloppy) {
    static const char *const changes[][2] = {
        {"'scene': 0,", ""},
        {"'scenes': [{'nodes': [0]}], 'scene': 0,", ""},
        {"'scene': 0,", "'extensionsUsed': ['KHR_texture_basisu', 'KHR_materials_unlit'],"},
        {ONE_NODE, "[{'mesh': 0}, {'children': [0], 'translation': [9, 0, 0]}]"},
        {"'scene': 0,", "'images': [{'uri': 'absent.png'}],"},
    };
    for (size_t i = 0; i < RW_COUNT(changes); i++)
        expect_box(load_with(changes[i][0], changes[i][1], ""), 2, (rw_vec3){0},
                   (rw_vec3){2, 1, 0});
}

Test(gltf, what_is_left_out_is_one_warning) {
    static const char *const changes[][3] = {
        {"'scene': 0", "'extensionsRequired': ['KHR_lights_punctual']", "in KHR_lights_punctual"},
        {"'scene': 0", "'extensionsUsed': ['KHR_materials_sheen', 'ACME_fur']",
         "in KHR_materials_sheen, ACME_fur"},
        {"'scene': 0",
         "'cameras': [{'type': 'perspective', 'perspective': {'yfov': 1, 'znear': 1}}]",
         "has cameras"},
        {"'scene': 0",
         "'animations': [{'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'glow'}}],"
         "'samplers': [{'input': 0, 'output': 0}]}]",
         "an animation of something else"},
        {"'POSITION': 0", "'POSITION': 0, 'JOINTS_1': 0", "more than four joints"},
        {"'indices': 1", "'indices': 1, 'targets': [{'COLOR_0': 0}]", "morph targets for"},
        {"'bufferView': 0, ", "", "has no buffer view"},
        {"'bufferView': 1, ", "", "has no buffer view"},
        {"'scene': 0", "'textures': [{}], 'materials': [{'emissiveTexture': {'index': 0}}]",
         "a texture with no PNG, JPEG or WebP image"},
        {"'indices': 1}]}]",
         "'indices': 1, 'material': 0}]}], 'images': [{'uri': 'a.png'}],"
         "'textures': [{'source': 0}], 'materials': [{'emissiveTexture': {'index': 0}}]",
         "without the texture coordinates"},
        {"'scene': 0",
         "'images': [{'uri': 'a.png'}], 'textures': [{'source': 0}], 'materials': [{"
         "'emissiveTexture': {'index': 0}, 'normalTexture': {'index': 0, 'texCoord': 1},"
         "'occlusionTexture': {'index': 0, 'texCoord': 2}}]",
         "more than two sets"},
    };
    for (size_t i = 0; i < RW_COUNT(changes); i++) {
        cr_expect_not_null(load_with(changes[i][0], changes[i][1], ""), "%s", changes[i][1]);
        cr_expect(strstr(rw_buffer_text(&game.output), "warning"), "%s", changes[i][1]);
        expect_one_line(&game, changes[i][2]);
    }
}

Test(gltf, indices_may_be_sparse_with_no_buffer_view) {
    const char *sparse =
        "'sparse': {'count': 3, 'indices': {'bufferView': 1, 'componentType': 5123},"
        "'values': {'bufferView': 1, 'byteOffset': 6}}, ";
    const rw_triangles *panel = load_with("'bufferView': 1, ", sparse, "");
    expect_box(panel, 2, (rw_vec3){0}, (rw_vec3){2, 1, 0});
    cr_expect(facing(panel, 0) == 2 && facing(panel, 1) == 0);
}

static const rw_model_part *load_sample(const sample_model *sample, const char *members) {
    sample_bytes file = sample_model_file(sample, members);
    sample_write("sample.glb", file.items, file.count);
    const rw_model_part *part = rw_model_part_get(rw_engine_assets(game.engine), "sample.glb");
    cr_assert_not_null(part, "%s", rw_buffer_text(&game.output));
    return part;
}

Test(gltf, instances_take_the_place_of_their_nodes_mesh) {
    sample_model sample = {0};
    sample_add(&sample, VEC3, 0, 0, 0, 1, 0, 0, 0, 1, 0);
    sample_add(&sample, VEC3, 5, 0, 0, 0, 0, 7);
    sample_add(&sample, VEC4, 0, 0, 0, 1, 0, 0, 1, 0);
    sample_add(&sample, VEC3, 1, 1, 1, 3, 2, 1);
    load_sample(&sample, "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}],"
                         "'extensionsRequired': ['EXT_mesh_gpu_instancing'], 'nodes': ["
                         "{'name': 'Trees', 'mesh': 0, 'translation': [0, 10, 0], 'children': [1],"
                         " 'extensions': {'EXT_mesh_gpu_instancing': {'attributes':"
                         "  {'TRANSLATION': 1, 'ROTATION': 2, 'SCALE': 3}}}},"
                         "{'name': 'One', 'mesh': 0}]");
    expect_box(rw_geometry_model(rw_engine_assets(game.engine), "sample.glb"), 3,
               (rw_vec3){-3, 8, 0}, (rw_vec3){6, 11, 7});
    expect_box(rw_geometry_model(rw_engine_assets(game.engine), "sample.glb#One"), 1,
               (rw_vec3){0, 10, 0}, (rw_vec3){1, 11, 0});
}

Test(gltf, a_material_reads_any_two_uv_sets_and_prefers_webp) {
    sample_model sample = {0};
    sample_add(&sample, VEC3, 0, 0, 0, 1, 0, 0, 0, 1, 0);
    sample_add(&sample, VEC2, 10, 0, 0, 0, 0, 0);
    sample_add(&sample, VEC2, 11, 0, 0, 0, 0, 0);
    sample_add(&sample, VEC2, 12, 0, 0, 0, 0, 0);
    const rw_model *loaded =
        load_sample(
            &sample,
            "'meshes': [{'primitives': [{'material': 0, 'attributes': {'POSITION': 0,"
            " 'TEXCOORD_0': 1, 'TEXCOORD_1': 2, 'TEXCOORD_2': 3}}]}], 'nodes': [{'mesh': 0}],"
            "'images': [{'uri': 'a.png'}, {'uri': 'a+b%20c.webp'}],"
            "'extensionsRequired': ['EXT_texture_webp'],"
            "'textures': [{'source': 0, 'extensions': {'EXT_texture_webp': {'source': 1}}}],"
            "'materials': [{'emissiveTexture': {'index': 0, 'texCoord': 2},"
            " 'normalTexture': {'index': 0, 'texCoord': 1}}]")
            ->model;
    const rw_texture_map *maps = loaded->materials[0].maps;
    const float *const *streams = loaded->meshes[0].primitives[0].streams;
    cr_expect_eq(streams[RW_STREAM_UV + maps[RW_MAP_EMISSIVE].uv_set][0], 12);
    cr_expect_eq(streams[RW_STREAM_UV + maps[RW_MAP_NORMAL].uv_set][0], 11);
    cr_expect_str_eq(loaded->images[maps[RW_MAP_EMISSIVE].image].path, "a+b c.webp");
}

Test(gltf, a_plus_in_a_uri_is_a_plus_and_each_missing_buffer_is_named) {
    sample_write("a+b c.bin", &data, sizeof data);
    sample_write("a b c.bin", &(uint8_t[sizeof data]){0}, sizeof data);
    sample_write_text("plus.gltf", model_with("104", "104, 'uri': 'a+b%20c.bin'"));
    expect_box(rw_geometry_model(rw_engine_assets(game.engine), "plus.gltf"), 2, (rw_vec3){0},
               (rw_vec3){2, 1, 0});
    sample_write_text("two.gltf", model_with("104", "104, 'uri': 'one.bin'},"
                                                    "{'byteLength': 4, 'uri': 'other.bin'"));
    cr_expect_null(rw_geometry_model(rw_engine_assets(game.engine), "two.gltf"));
    const char *said = rw_buffer_text(&game.output);
    cr_expect(strstr(said, "one.bin") && strstr(said, "other.bin"), "%s", said);
    rw_buffer_clear(&game.output);
}

Test(gltf, another_format_is_named_with_the_way_to_gltf) {
    static const char *const files[][3] = {
        {"c.gltf", "", "it is empty"},
        {"a.OBJ", "# cube;v 0 0 0;", "it is an OBJ file"},
        {"a.fbx", "Kaydara FBX Binary  ", "it is an FBX file"},
        {"b.glb", "Kaydara FBX Binary  ", "it is an FBX file"},
        {"b.gltf", "o Cube;v 0 0 0;f 1 1 1;", "Export > glTF"},
    };
    for (size_t i = 0; i < RW_COUNT(files); i++) {
        sample_write_text(files[i][0], files[i][1]);
        cr_expect_null(rw_geometry_model(rw_engine_assets(game.engine), files[i][0]));
        expect_one_line(&game, files[i][2]);
    }
}

Test(gltf, each_fault_is_one_error) {
    static const char *const faults[][3] = {
        {"'count': 5", "'count': 6", "accessor 0 overruns its buffer view"},
        {"'count': 5", "'count': 5, 'byteOffset': 4", "overruns its buffer view"},
        {"'count': 5", "'count': 5, 'byteOffset': 18446744073709551612",
         "overruns its buffer view"},
        {"'count': 5", "'count': 4000000000", "too many"},
        {"'count': 5", "'count': 0", "no items"},
        {"'count': 5", "'count': 3", "names vertex 3 of 3"},
        {"'count': 6", "'count': 7", "accessor 1 overruns"},
        {"'count': 5", SPARSE(1, 12, 0), "overruns its buffer view"},
        {"'count': 5", SPARSE(1, -2, 0), "overruns its buffer view"},
        {"'count': 5", SPARSE(3, 0, 0), "overruns its buffer view"},
        {"'count': 5", SPARSE(-1, 0, 0), "too many"},
        {"'count': 5", SPARSE(1, 0, 12), "not finite"},
        {"'count': 5",
         "'count': 5, 'sparse': {'count': 1, 'values': {'bufferView': 2},"
         "'indices': {'bufferView': 2, 'componentType': 5125}}",
         "sparse index past its end"},
        {"'byteLength': 60", "'byteLength': 108", "overruns its buffer"},
        {"'byteLength': 60", "'byteLength': 60, 'byteStride': 16", "overruns its buffer view"},
        {"'byteLength': 60", "'byteLength': 60, 'byteStride': 4", "overlap"},
        {"'byteLength': 104", "'byteLength': 108", "byteLength"},
        {"'byteLength': 104", "'byteLength': 0", "gave up"},
        {"'buffer': 0", "'buffer': 1", "buffer that is not there"},
        {"'bufferView': 0", "'bufferView': 3", "view that is not there"},
        {"'VEC3'", "'VEC2'", "wrong type"},
        {"5123", "5122", "wrong type"},
        {"'POSITION': 0", "'POSITION': 2", "accessor 2 is not there"},
        {"'indices': 1", "'indices': -2", "accessor -2 is not there"},
        {"'indices': 1", "'mode': 7", "unknown mode 7"},
        {"'scene': 0", "'scene': 1", "scene 1 is not there"},
        {"'nodes': [0]", "'nodes': [1]", "node that is not there"},
        {"'scene': 0", "'extensionsRequired': ['KHR_draco_mesh_compression']",
         "requires KHR_draco"},
        {"'scene': 0", "'extensionsRequired': ['KHR_texture_basisu']",
         "requires KHR_texture_basisu"},
        {"'scene': 0", "'extensionsRequired': ['KHR_materials_new']", "requires KHR_materials_new"},
        {"104}],", "104}, {'byteLength': 4}], 'extensionsRequired': ['EXT_meshopt_compression'],",
         "requires EXT_meshopt"},
        {"'2.0'", "'1.0'", "glTF 1.0, not 2"},
        {ONE_NODE, "[{'mesh': 1}]", "mesh that is not there"},
        {ONE_NODE, "[{'children': [5]}]", "child that is not there"},
        {ONE_NODE, "[{'children': [0]}]", "cycle"},
        {ONE_NODE, "[{}, {'children': [2]}, {'children': [1]}]", "cycle"},
        {ONE_NODE, "[{'children': [1, 1]}, {}]", "two parents"},
        {ONE_NODE, "[{'matrix': [1, 0, 0]}]", "malformed transform"},
        {ONE_NODE, "[{'scale': [1]}]", "malformed transform"},
        {ONE_NODE, "[{'rotation': [0, 0, 0, 0]}]", "malformed transform"},
        {ONE_NODE, "[{'scale': [1e300, 1, 1]}]", "malformed transform"},
        {ONE_NODE, "[{'mesh': 0, 'translation': [1e300, 0, 0]}]", "too far out"},
    };
    for (size_t i = 0; i < RW_COUNT(faults); i++) {
        cr_expect_null(load_with(faults[i][0], faults[i][1], ""), "%s", faults[i][1]);
        expect_one_line(&game, faults[i][2]);
    }
}

Test(gltf, a_file_may_be_cut_or_damaged_anywhere) {
    sample_bytes file = sample_glb(model, &data, sizeof data);
    for (size_t size = 0; size < file.count; size++) {
        cr_expect_null(load_bytes(file.items, size, ""));
        expect_one_line(&game, "error: cannot load the model");
    }
    for (size_t i = 0; i < file.count; i++) {
        sample_bytes damaged = file;
        damaged.items[i] ^= i % 2 ? 8 : 4;
        const rw_triangles *mesh = load_bytes(damaged.items, damaged.count, "");
        if (!mesh)
            expect_one_line(&game, "error: cannot load the model");
        cr_expect_null(strstr(rw_buffer_text(&game.output), "error"));
        rw_buffer_clear(&game.output);
        for (size_t corner = 0; mesh && corner < 3 * (size_t)mesh->triangle_count; corner++)
            cr_expect_lt(mesh->indices[corner], mesh->vertex_count);
    }
    file.items[file.count - sizeof data - 8] += 8;
    cr_expect_null(load_bytes(file.items, file.count, ""));
    expect_one_line(&game, "a chunk overruns");
}

Test(gltf, deep_values_are_refused_and_deep_hierarchies_are_not) {
    enum {
        DEPTH = 100000
    };
    rw_buffer text = {.allocator = &game.allocator};
    rw_buffer_add_text(&text, "{\"asset\": {\"version\": \"2.0\"}, \"nodes\": [");
    for (int i = 1; i < DEPTH; i++)
        rw_buffer_format(&text, "{\"children\": [%d]},", i);
    rw_buffer_add_text(&text, "{}], \"extras\": 0}");
    cr_expect_not_null(load_bytes(text.bytes, text.length, ""));
    text.length -= strlen("0}");
    for (int i = 0; i < 2 * DEPTH; i++)
        rw_buffer_add_char(&text, i < DEPTH ? '[' : ']');
    rw_buffer_add_char(&text, '}');
    cr_expect_null(load_bytes(text.bytes, text.length, ""));
    expect_one_line(&game, "nested more than 128 deep");
    rw_buffer_free(&text);
}

static const rw_triangles *load_with_buffer(const char *uri) {
    char path[64];
    char buffer[256];
    snprintf(path, sizeof path, "c#/%d.gltf", files_made++);
    snprintf(buffer, sizeof buffer, "'uri': '%s', 'byteLength': 104", uri);
    sample_write_text(path, model_with("'byteLength': 104", buffer));
    return rw_geometry_model(rw_engine_assets(game.engine), path);
}

Test(gltf, buffers_come_from_within_the_project_alone) {
    char absolute[128];
    snprintf(absolute, sizeof absolute, "%s/outside.bin", game.folder);
    sample_write(absolute, &data, sizeof data);
    sample_write("in side.bin", &data, sizeof data);
    cr_assert(mkdir("c#", 0700) == 0 && symlink(absolute, "c#/link.bin") == 0);
    expect_box(load_with_buffer("../in%20side.bin"), 2, (rw_vec3){0}, (rw_vec3){2, 1, 0});
    cr_expect_null(load_with_buffer("in%20side.bin"));
    expect_one_line(&game, ": in side.bin : no such file");
    const char *outside[] = {"../../outside.bin", "..%2F..%2Foutside.bin", "link.bin", absolute};
    for (size_t i = 0; i < RW_COUNT(outside); i++) {
        cr_expect_null(load_with_buffer(outside[i]));
        expect_one_line(&game, "outside the project");
    }
}

Test(gltf, every_allocation_may_fail) {
    sample_write_roof("roof.glb");
    for (size_t failing = 1, is_done = false; !is_done; failing++) {
        test_memory memory = {0};
        rw_engine_options options = game.options;
        options.world.allocator = test_allocator(&memory);
        options.plugins = (const rw_plugin *const[]){&rw_gltf_plugin, NULL};
        rw_engine *engine;
        cr_assert_eq(rw_engine_create(".", &options, &engine), RW_OK);
        memory.fail_at = memory.calls + failing;
        const rw_triangles *roof = rw_geometry_model(rw_engine_assets(engine), "roof.glb#Roof");
        is_done = memory.calls < memory.fail_at;
        if (is_done)
            expect_box(roof, 4, (rw_vec3){-2, 1, -2}, (rw_vec3){2, 3, 2});
        else
            expect_one_line(&game, "out of memory");
        rw_engine_destroy(engine);
        cr_expect_eq(memory.live, 0);
    }
}
