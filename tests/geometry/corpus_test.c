/* Other projects' models, where a copy of them lies beside the repository. */
#include "rowan/extend/engine.h"
#include "rowan/extend/geometry.h"
#include "rowan/extend/memory.h"
#include "support/doubles.h"

#include <criterion/criterion.h>
#include <glob.h>
#include <string.h>
#include <unistd.h>

#define CORPUS SOURCE_FOLDER "/../shared/corpus"

/* Counted from each file's JSON. */
static const struct {
    const char *folder;
    uint32_t triangles;
} known[] = {
    {"AnimatedMorphCube/", 12},
    {"Animation_SkinType_01/", 4},
    {"Box With Spaces/", 12},
    {"Box/", 12},
    {"BoxTextured/", 12},
    {"BoxVertexColors/", 12},
    {"Cameras/", 2},
    {"Cubes/", 36},
    {"Fox/", 576},
    {"InterpolationTest/", 110},
    {"Node_NegativeScale_01/", 54},
    {"SimpleSkin/", 8},
    {"TextureTransformTest/", 24},
    {"TriangleWithoutIndices/", 1},
};

static void check_model(const char *path, const rw_triangles *mesh) {
    cr_expect(mesh->triangle_count > 0 && mesh->high.x > mesh->low.x, "%s", path);
    for (size_t i = 0; i < RW_COUNT(known); i++) {
        if (strstr(path, known[i].folder) == path + strlen("gltf/"))
            cr_expect_eq(mesh->triangle_count, known[i].triangles, "%s", path);
    }
}

Test(gltf_corpus, every_model_loads) {
    if (chdir(CORPUS) != 0)
        cr_skip("there is no corpus at %s", CORPUS);
    test_log log = {0};
    rw_engine_options options = rw_default_engine_options();
    options.world.reporter = test_reporter(&log);
    rw_engine *engine;
    cr_assert_eq(rw_engine_create(".", &options, &engine), RW_OK, "%s", log.text);
    glob_t found;
    cr_assert_eq(glob("{gltf,floptle/solar/models}/*/*.gl*", GLOB_BRACE, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const rw_triangles *mesh = rw_geometry_model(rw_engine_assets(engine), found.gl_pathv[i]);
        if (mesh)
            check_model(found.gl_pathv[i], mesh);
    }
    cr_expect(log.errors == 0 && log.warnings == 2 &&
                  strstr(log.text, "Cameras.gltf' has cameras") &&
                  strstr(log.text, "Cubes.glb' is shown without"),
              "%s", log.text);
    globfree(&found);
    rw_engine_destroy(engine);
}
