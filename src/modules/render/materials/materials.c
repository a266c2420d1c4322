#include "modules/render/materials/materials.h"

#include "rowan/extend/engine.h"
#include "rowan/extend/formats.h"
#include "rowan/extend/schema.h"

/* So that a missing file is reported in a run that draws nothing, too. */
static void load_assets(rw_world *world, rw_node node, void *data, void *engine) {
    const rw_material *material = data;
    (void)world, (void)node;
    if (!rw_assets_are_wanted(rw_engine_assets(engine)))
        return;
    rw_resolved_material resolved = rw_plain_material;
    rw_material_file_get(engine, material->file);
    rw_resolved_material_apply(&resolved, engine, material);
}

static void check_file(rw_engine *engine, const char *named) {
    rw_material_file_get(engine, named);
}

static void check_vertex_shader(rw_engine *engine, const char *named) {
    rw_shader_get(engine, RW_VERTEX_STAGE, named);
}

static void check_fragment_shader(rw_engine *engine, const char *named) {
    rw_shader_get(engine, RW_FRAGMENT_STAGE, named);
}

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

static const rw_format formats[] = {
    {.properties = NAMES("mesh_renderer.material", "material.file"),
     .check = check_file,
     .extensions = NAMES(".material.toml", ".material.ron"),
     .path_keys = NAMES("texture", "normal_texture", "shader_vs", "shader_fs")},
    {.properties = NAMES("material.shader_vs"),
     .check = check_vertex_shader,
     .extensions = NAMES(".vs", ".vert")},
    {.properties = NAMES("material.shader_fs"),
     .check = check_fragment_shader,
     .extensions = NAMES(".fs", ".frag")},
};

rw_status rw_materials_register(rw_engine *engine, rw_component *component) {
    rw_component_def def = rw_material_def();
    def.attach = load_assets;
    def.change = load_assets;
    def.user = engine;
    rw_status status = rw_engine_register_builtin(engine, RW_BUILTIN_MATERIAL, &def, component);
    for (size_t i = 0; status == RW_OK && i < RW_COUNT(formats); i++)
        status = rw_engine_add_format(engine, &formats[i]);
    return status;
}
