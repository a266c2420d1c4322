#include "modules/render/components.h"

#include "modules/render/list/mesh.h"
#include "modules/render/materials/materials.h"
#include "rowan/extend/engine.h"
#include "rowan/extend/formats.h"
#include "rowan/extend/memory.h"

static const rw_property shape_properties[] = {
    {RW_FIELD(rw_shape, kind, RW_TYPE_ENUM), .flags = RW_PROPERTY_SHORTHAND, .alias = "source",
     .options = (const char *const[]){"cuboid", "ball|sphere", "capsule", "plane", NULL},
     .doc = "The form. A capsule stands along Y. A plane is seen from both sides."},
    {RW_FIELD(rw_shape, half_extents, RW_TYPE_VEC3), .flags = RW_PROPERTY_MIN,
     .kinds = "cuboid plane",
     .doc = "Half the size of a cuboid or a plane. A plane ignores the axis that it faces."},
    {RW_FIELD(rw_shape, radius, RW_TYPE_FLOAT), .flags = RW_PROPERTY_MIN, .alias = "r",
     .kinds = "ball capsule", .doc = "The radius of a ball or a capsule."},
    {RW_FIELD(rw_shape, height, RW_TYPE_FLOAT), .flags = RW_PROPERTY_MIN, .alias = "h",
     .kinds = "capsule",
     .doc = "The whole height of a capsule, which is never drawn shorter than it is wide."},
    {RW_FIELD(rw_shape, rings, RW_TYPE_INT), .flags = RW_PROPERTY_MIN | RW_PROPERTY_MAX, .min = 2,
     .max = RW_MAX_RINGS, .kinds = "ball capsule",
     .doc = "The bands of a ball or a capsule, from pole to pole."},
    {RW_FIELD(rw_shape, slices, RW_TYPE_INT), .flags = RW_PROPERTY_MIN | RW_PROPERTY_MAX, .min = 3,
     .max = RW_MAX_SLICES, .kinds = "ball capsule",
     .doc = "The segments of a ball or a capsule, around Y."},
    {RW_FIELD(rw_shape, facing, RW_TYPE_ENUM), .options = (const char *const[]){"y", "z", NULL},
     .kinds = "plane", .doc = "The axis that a plane faces: y lies in XZ, and z lies in XY."},
    {RW_FIELD(rw_shape, visible, RW_TYPE_BOOL),
     .doc = "False hides this shape and its shadow, but not the node's children."},
    {RW_FIELD(rw_shape, cast_shadow, RW_TYPE_BOOL),
     .doc = "Whether it blocks the light that casts shadows."},
};

static const rw_component_def shape_def = {
    .key = "shape",
    .doc = "A lit solid, in the node's `color`.",
    .aliases = (const char *const[]){"shape3d", NULL},
    RW_STRUCT(rw_shape, shape_properties),
    .defaults = &(const rw_shape){.half_extents = {0.5, 0.5, 0.5},
                                  .radius = 0.5,
                                  .height = 2,
                                  .rings = 24,
                                  .slices = 48,
                                  .visible = true,
                                  .cast_shadow = true},
};

const rw_color rw_default_color = {1, 1, 1, 1};

static const rw_property color_properties[] = {
    {.name = "rgba",
     .type = RW_TYPE_COLOR,
     .flags = RW_PROPERTY_SHORTHAND,
     .doc = "The colour. With an alpha below 1, what lies behind shows through."},
};

static const rw_component_def color_def = {
    .key = "color",
    .doc = "The colour of what the node draws.",
    RW_STRUCT(rw_color, color_properties),
    .defaults = &rw_default_color,
};

static const rw_property mesh_renderer_properties[] = {
    {RW_FIELD(rw_mesh_renderer, mesh, RW_TYPE_ASSET), .flags = RW_PROPERTY_SHORTHAND,
     .doc = "A glTF file, as in `ship.glb`, or one node or mesh of it, as in `ship.glb#Mast`."},
    {RW_FIELD(rw_mesh_renderer, material, RW_TYPE_ASSET),
     .doc = "A material file, in the place of all the model's own materials."},
    {RW_FIELD(rw_mesh_renderer, visible, RW_TYPE_BOOL),
     .doc = "False hides this model and its shadow, but not the node's children."},
    {RW_FIELD(rw_mesh_renderer, cast_shadow, RW_TYPE_BOOL),
     .doc = "Whether it blocks the light that casts shadows."},
    {RW_FIELD(rw_mesh_renderer, centered, RW_TYPE_BOOL),
     .doc = "Puts the centre of the model's bounds at the node's origin."},
};

static const rw_component_def mesh_renderer_def = {
    .key = "mesh_renderer",
    .doc = "A model. The node's `color` tints it, and a mesh collider takes its triangles.",
    RW_STRUCT(rw_mesh_renderer, mesh_renderer_properties),
    .defaults = &(const rw_mesh_renderer){.visible = true, .cast_shadow = true},
};

static void load_model(rw_engine *engine, const char *path) {
    const rw_model_part *part = rw_model_part_get(rw_engine_assets(engine), path);
    if (part)
        rw_materials_of_model(engine, part);
}

static const rw_format model_format = {
    .properties = (const char *const[]){"mesh_renderer.mesh", NULL}, .check = load_model};

/* So that a missing file is reported in a run that draws nothing, too. */
static void load_assets(rw_world *world, rw_node node, void *data, void *engine) {
    const rw_mesh_renderer *renderer = data;
    (void)world, (void)node;
    if (!rw_assets_are_wanted(rw_engine_assets(engine)))
        return;
    load_model(engine, renderer->mesh);
    rw_material_file_get(engine, renderer->material);
}

static const rw_property camera_properties[] = {
    {RW_FIELD(rw_camera, kind, RW_TYPE_ENUM), .flags = RW_PROPERTY_SHORTHAND, .alias = "proj",
     .options = (const char *const[]){"perspective", "orthographic", NULL},
     .doc = "The projection."},
    {RW_FIELD(rw_camera, fov, RW_TYPE_FLOAT), .flags = RW_PROPERTY_POSITIVE | RW_PROPERTY_MAX,
     .max = 179, .kinds = "perspective",
     .doc = "A perspective camera's vertical field of view, in degrees."},
    {RW_FIELD(rw_camera, size, RW_TYPE_FLOAT), .flags = RW_PROPERTY_POSITIVE,
     .kinds = "orthographic", .doc = "The height that an orthographic camera sees, in metres."},
    {RW_FIELD(rw_camera, active, RW_TYPE_BOOL),
     .doc = "The first active camera in scene order is the one that draws."},
    {RW_FIELD(rw_camera, near, RW_TYPE_FLOAT), .flags = RW_PROPERTY_MIN,
     .doc = "Nothing nearer is drawn. A perspective camera uses at least 0.001."},
    {RW_FIELD(rw_camera, far, RW_TYPE_FLOAT), .flags = RW_PROPERTY_POSITIVE,
     .doc = "Nothing farther is drawn."},
    {RW_FIELD(rw_camera, clear, RW_TYPE_COLOR),
     .doc = "Laid over the scene's background, so an alpha of 0 leaves that as it is."},
};

static const rw_component_def camera_def = {
    .key = "camera",
    .doc = "A view along the node's -Z. Scale has no effect on it.",
    RW_STRUCT(rw_camera, camera_properties),
    .defaults = &(const rw_camera){.fov = 60, .size = 10, .active = true, .near = 0.1, .far = 1000},
};

static const rw_property light_properties[] = {
    {RW_FIELD(rw_light, kind, RW_TYPE_ENUM), .flags = RW_PROPERTY_SHORTHAND,
     .options = (const char *const[]){"point", "directional|dir", "spot", NULL},
     .doc = "A directional light and a spot light shine along the node's -Z."},
    {RW_FIELD(rw_light, color, RW_TYPE_COLOR), .doc = "The colour of the light."},
    {RW_FIELD(rw_light, intensity, RW_TYPE_FLOAT), .flags = RW_PROPERTY_MIN,
     .doc = "At 1, a surface that faces the light from close by shows its full colour."},
    {RW_FIELD(rw_light, range, RW_TYPE_FLOAT), .flags = RW_PROPERTY_MIN, .kinds = "point spot",
     .doc = "The distance at which a point or spot light has faded to nothing."},
    {RW_FIELD(rw_light, angle, RW_TYPE_FLOAT), .flags = RW_PROPERTY_POSITIVE | RW_PROPERTY_MAX,
     .max = 180, .kinds = "spot", .doc = "The whole width of a spot light's cone, in degrees."},
};

static const rw_component_def light_def = {
    .key = "light",
    .doc = "A lamp, which adds to the scene's `lighting`. Of the sun and the directional lamps, "
           "the brightest casts shadows.",
    RW_STRUCT(rw_light, light_properties),
    .defaults = &(const rw_light){.color = {1, 1, 1, 1}, .intensity = 1, .range = 10, .angle = 60},
};

const rw_lighting rw_default_lighting = {
    .ambient_color = {0.88f, 0.92f, 1, 1},
    .ambient_intensity = 0.35,
    .directional_direction = {0.4, -1, -0.6},
    .directional_color = {1, 0.97f, 0.9f, 1},
    .directional_intensity = 0.8,
    .background = {0.16f, 0.19f, 0.25f, 1},
};

static const rw_property lighting_properties[] = {
    {RW_FIELD(rw_lighting, ambient_color, RW_TYPE_COLOR), .flags = RW_PROPERTY_SHORTHAND,
     .doc = "The colour of the light that comes from all around."},
    {RW_FIELD(rw_lighting, ambient_intensity, RW_TYPE_FLOAT), .flags = RW_PROPERTY_MIN,
     .doc = "Its strength on a surface that faces up. One that faces down gets half."},
    {RW_FIELD(rw_lighting, directional_direction, RW_TYPE_VEC3),
     .doc = "The way that the sun's light travels. Zero turns the sun off."},
    {RW_FIELD(rw_lighting, directional_color, RW_TYPE_COLOR), .doc = "The colour of the sun."},
    {RW_FIELD(rw_lighting, directional_intensity, RW_TYPE_FLOAT), .flags = RW_PROPERTY_MIN,
     .doc = "At 1, a surface that faces the sun shows its full colour."},
    {RW_FIELD(rw_lighting, background, RW_TYPE_COLOR), .doc = "The colour where nothing is drawn."},
    {RW_FIELD(rw_lighting, blending, RW_TYPE_ENUM),
     .options = (const char *const[]){"auto", "linear", "srgb", NULL},
     .doc = "Colours mix as light does, or in sRGB as in paint programs. Auto is sRGB for a "
            "scene that starts with no shape, model, terrain or light."},
};

static const rw_component_def lighting_def = {
    .key = "lighting",
    .doc = "The scene's ambient light, its background and its sun.",
    .scope = RW_SCOPE_SCENE,
    RW_STRUCT(rw_lighting, lighting_properties),
    .defaults = &rw_default_lighting,
};

rw_status rw_render_register(rw_engine *engine, rw_render_components *components) {
    rw_component_def mesh_renderer = mesh_renderer_def;
    mesh_renderer.attach = load_assets;
    mesh_renderer.change = load_assets;
    mesh_renderer.user = engine;
    const struct {
        const rw_component_def *def;
        rw_component *component;
        rw_builtin builtin;
    } rows[] = {
        {&shape_def, &components->shape, RW_BUILTIN_SHAPE},
        {&color_def, &components->color, RW_BUILTIN_COLOR},
        {&mesh_renderer, &components->mesh_renderer, RW_BUILTIN_MESH_RENDERER},
        {&camera_def, &components->camera, RW_BUILTIN_CAMERA},
        {&light_def, &components->light, RW_BUILTIN_LIGHT},
        {&lighting_def, &components->lighting, RW_BUILTIN_LIGHTING},
    };
    rw_status status = rw_engine_add_format(engine, &model_format);
    for (size_t i = 0; status == RW_OK && i < RW_COUNT(rows); i++)
        status =
            rw_engine_register_builtin(engine, rows[i].builtin, rows[i].def, rows[i].component);
    return status == RW_OK ? rw_materials_register(engine, &components->material) : status;
}
