/* Floptle's and Balaur's files. */
#include "scene/workshop.h"

#include "modules/render/components.h"

#ifndef _WIN32
#include <glob.h>
#endif

#define CORPUS SOURCE_FOLDER "/../shared/corpus"

WORKSHOP_SUITE(scene_imports);

Test(scene_imports, floptle_nodes_become_native_ones) {
    cr_assert_eq(
        workshop_ron(
            shop, "(name: \"f\", lighting: (direction: (1, 2, 3), intensity: 0.5), nodes: ["
                  "(name: \"Ball\", parent: Some(1), transform: (translation: (1, 0, 0)),"
                  "matter: Primitive(shape: Sphere, color: (2, 0, 0)), visible: false,"
                  "scripts: [(kind: \"roll\", params: [(\"n\", 1.5)], strs: [(\"s\", \"x\")])]),"
                  "(name: \"Eye\", transform: (translation: (0, 5, 0)), matter: Camera()),"
                  "(name: \"A\", matter: Blob(size: 1)), (name: \"B\", matter: Blob(size: 2))])"),
        RW_OK);
    expect_same(workshop_paths(shop), "Eye Eye/Ball A B");
    workshop_expect_place(shop, "Eye/Ball", (rw_vec3){1, 5, 0});
    expect_value(shop, "Eye/Ball", "shape.radius", "0.85");
    expect_value(shop, "Eye/Ball", "shape.visible", "false");
    expect_value(shop, "Eye/Ball", "color.rgba", "[1,0,0,1]");
    expect_value(shop, "Eye/Ball", "script",
                 "[{\"source\":\"scripts/roll.lua\",\"enabled\":true,"
                 "\"params\":{\"s\":\"x\",\"n\":1.5}}]");
    expect_value(shop, "Eye", "camera.fov", "60");
    expect_value(shop, "Eye", "camera.active", "false");
    expect_value(shop, "/", "lighting.directional_direction", "[-1,-2,-3]");
    cr_expect_eq(shop->log.warnings, 1, "%s", shop->log.text);
    expect_said(shop, "'floptle_Blob' has no counterpart");
}

Test(scene_imports, a_floptle_parent_id_wins_over_the_index) {
    cr_assert_eq(
        workshop_ron(
            shop, "(name: \"f\", nodes: ["
                  "(id: Some(1), name: \"A\", matter: Empty, parent_id: Some(0), parent: Some(1)),"
                  "(id: Some(9), name: \"B\", matter: Empty, parent: Some(0)),"
                  "(id: Some(0), name: \"C\", matter: Empty),"
                  "(id: Some(2), name: \"D\", parent_id: Some(5), parent: Some(2))])"),
        RW_OK);
    expect_same(workshop_paths(shop), "C C/A C/A/B C/D");
    cr_expect_eq(shop->log.warnings, 1, "%s", shop->log.text);
    expect_said(shop, "floptle_unknown_parent_id");
}

Test(scene_imports, a_floptle_sky_is_its_colour_times_its_tint) {
    cr_assert_eq(workshop_ron(shop, "[(matter: Skybox(color: (1, 0.5, 1), tint: (0, 0.428, 1)))]"),
                 RW_OK);
    const rw_lighting *lighting = rw_node_get(shop->world, rw_world_root(shop->world),
                                              rw_component_find(shop->world, "lighting"));
    cr_expect_eq(lighting->background.r, 0);
    cr_expect_float_eq(lighting->background.g, 0.5, 1e-3);
    cr_expect_float_eq(lighting->background.b, 1, 1e-6);
}

Test(scene_imports, a_floptle_parent_must_be_in_the_list) {
    cr_expect_eq(workshop_ron(shop, "[(name: \"A\", matter: Empty, parent: Some(1))]"), RW_INVALID);
    expect_said(shop, "node 'A': the parent is not an index into the list of 1 nodes");
}

Test(scene_imports, a_native_node_without_its_tag_is_not_taken_for_floptle) {
    cr_assert_eq(workshop_ron(shop, "[(id: 7, name: \"A\", transform: (translation: (1, 0, 0))),"
                                    "(id: 8, name: \"B\", parent: 7)]"),
                 RW_OK);
    expect_silence(shop);
    expect_same(workshop_paths(shop), "A A/B");
}

#ifndef _WIN32
Test(scene_imports, every_scene_and_prefab_of_the_corpus_loads) {
    glob_t found;
    if (glob(CORPUS "/{floptle,balaur}/*/{scenes,prefabs}/*", GLOB_BRACE, NULL, &found) != 0)
        cr_skip("there is no corpus at %s", CORPUS);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        cr_assert_eq(workshop_load(shop, found.gl_pathv[i]), RW_OK, "%s", shop->log.text);
        cr_expect_eq(shop->log.errors, 0, "%s", shop->log.text);
        cr_expect_gt(rw_world_node_count(shop->world), 0, "%s", found.gl_pathv[i]);
    }
    globfree(&found);
    cr_assert_eq(workshop_load(shop, CORPUS "/balaur/hello"), RW_OK);
    expect_value(shop, "World/Ground", "shape.half_extents", "[10,0.5,10]");
}
#endif
