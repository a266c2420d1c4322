#include "modules/render/gl/shader_checks.h"

#include "modules/render/gl/programs.h"
#include "modules/render/materials/materials.h"
#include "rowan/extend/engine.h"
#include "rowan/extend/formats.h"
#include "rowan/extend/node_checks.h"

static bool has_driver(rw_shader_checker *checker, const rw_shader *shader) {
    if (checker->has_tried_driver)
        return checker->has_driver;
    const char *failure = rw_context_is_current() ? NULL : rw_offscreen_open(&checker->offscreen);
    checker->has_tried_driver = true;
    checker->has_driver = !failure;
    if (failure)
        rw_report(checker->gpu.diagnostics, RW_WARNING, (rw_location){shader->file, 1, 0},
                  "shaders have not been compiled, since there is no graphics driver: %s", failure);
    return checker->has_driver;
}

static const rw_shader *shader_of(const rw_checked_node *node, rw_shader_stage stage,
                                  const char *path) {
    return node->has_file(node, path) ? rw_shader_get(node->engine, stage, path) : NULL;
}

/* A material's own shaders stand in for those of its file, or else of its model's file. */
static void check_node(const rw_checked_node *node, const void *data, void *checker) {
    (void)data;
    const rw_material *material = rw_checked_component(node, node->index, RW_BUILTIN_MATERIAL);
    const rw_mesh_renderer *renderer =
        rw_checked_component(node, node->index, RW_BUILTIN_MESH_RENDERER);
    const char *path = renderer ? renderer->material : NULL;
    path = material && *material->file ? material->file : path;
    const rw_resolved_material *file =
        node->has_file(node, path) ? rw_material_file_get(node->engine, path) : NULL;
    const rw_shader *vertex = file ? file->vertex : NULL;
    const rw_shader *fragment = file ? file->fragment : NULL;
    if (material && material->given.shader_vs)
        vertex = shader_of(node, RW_VERTEX_STAGE, material->shader_vs);
    if (material && material->given.shader_fs)
        fragment = shader_of(node, RW_FRAGMENT_STAGE, material->shader_fs);
    if ((vertex || fragment) && has_driver(checker, fragment ? fragment : vertex))
        rw_program_check(&((rw_shader_checker *)checker)->gpu, vertex, fragment);
}

static bool suits(const rw_engine *engine, const char *path, const char *property) {
    return rw_format_of_file(engine, path) == rw_format_of_property(engine, "material", property);
}

/* It is not linked, since it may need the other half of its pair. */
static void check_alone(rw_shader_checker *checker, rw_shader_stage stage,
                        const rw_shader *shader) {
    if (shader && has_driver(checker, shader))
        rw_program_check_alone(&checker->gpu, stage, shader);
}

static void check_file(rw_engine *engine, const char *path, void *checker) {
    const rw_resolved_material *file =
        suits(engine, path, "file") ? rw_material_file_get(engine, path) : NULL;
    if (file) {
        check_alone(checker, RW_VERTEX_STAGE, file->vertex);
        check_alone(checker, RW_FRAGMENT_STAGE, file->fragment);
    } else if (suits(engine, path, "shader_vs")) {
        check_alone(checker, RW_VERTEX_STAGE, rw_shader_get(engine, RW_VERTEX_STAGE, path));
    } else if (suits(engine, path, "shader_fs")) {
        check_alone(checker, RW_FRAGMENT_STAGE, rw_shader_get(engine, RW_FRAGMENT_STAGE, path));
    }
}

rw_status rw_shader_checker_open(rw_shader_checker *checker, rw_engine *engine) {
    checker->gpu =
        (rw_gpu){rw_engine_allocator(engine), .diagnostics = rw_engine_diagnostics(engine)};
    const rw_node_check materials = {rw_engine_builtin(engine, RW_BUILTIN_MATERIAL), check_node,
                                     checker, check_file};
    const rw_node_check models = {rw_engine_builtin(engine, RW_BUILTIN_MESH_RENDERER), check_node,
                                  .user = checker};
    rw_status status = rw_engine_add_node_check(engine, &materials);
    return status == RW_OK ? rw_engine_add_node_check(engine, &models) : status;
}

void rw_shader_checker_close(rw_shader_checker *checker) {
    rw_gpu_close(&checker->gpu);
    rw_offscreen_close(&checker->offscreen);
}
