/* The components that say what is drawn, from where, and in what light. */
#ifndef RW_RENDER_COMPONENTS_H
#define RW_RENDER_COMPONENTS_H

#include "rowan/component.h"
#include "rowan/engine.h"

/* The start of a property whose name is that of its field. */
#define RW_FIELD(owner, field, kind)                                                               \
    .name = #field, .type = (kind), .offset = offsetof(owner, field)

/* The same for an optional one, whose struct has a bool of that name in `given`. */
#define RW_OPTIONAL_FIELD(owner, field, kind)                                                      \
    RW_FIELD(owner, field, kind), .given_offset = offsetof(owner, given.field)

typedef enum rw_shape_kind {
    RW_SHAPE_CUBOID,
    RW_SHAPE_BALL,
    RW_SHAPE_CAPSULE,
    RW_SHAPE_PLANE,
} rw_shape_kind;

typedef enum rw_facing {
    RW_FACING_Y,
    RW_FACING_Z,
} rw_facing;

typedef struct rw_shape {
    rw_shape_kind kind;
    rw_facing facing;
    rw_vec3 half_extents;
    double radius, height;
    int64_t rings, slices;
    bool visible, cast_shadow;
} rw_shape;

typedef struct rw_mesh_renderer {
    const char *mesh, *material;
    bool visible, cast_shadow, centered;
} rw_mesh_renderer;

typedef enum rw_material_filter {
    RW_MATERIAL_LINEAR,
    RW_MATERIAL_NEAREST,
} rw_material_filter;

/* After the first, in the order of rw_transparency. */
typedef enum rw_material_transparency {
    RW_MATERIAL_AUTO,
    RW_MATERIAL_OPAQUE,
    RW_MATERIAL_MASK,
    RW_MATERIAL_BLEND,
} rw_material_transparency;

typedef struct rw_material {
    const char *file, *texture, *normal_texture, *shader_vs, *shader_fs;
    rw_vec2 uv_scale, uv_offset;
    double uv_rotation, emissive_strength, metallic, roughness, outline_size;
    rw_vec4 shader_params;
    rw_color color, emissive, outline_color;
    rw_material_filter filter;
    rw_material_transparency transparency;
    bool unlit, double_sided;
    struct {
        bool texture, normal_texture, shader_vs, shader_fs, uv_scale, uv_offset, uv_rotation;
        bool emissive_strength, metallic, roughness, outline_size, shader_params, emissive;
        bool outline_color, filter, transparency, unlit, double_sided;
    } given;
} rw_material;

typedef enum rw_camera_kind {
    RW_CAMERA_PERSPECTIVE,
    RW_CAMERA_ORTHOGRAPHIC,
} rw_camera_kind;

typedef struct rw_camera {
    rw_camera_kind kind;
    bool active;
    double fov, size, near, far;
    rw_color clear;
} rw_camera;

typedef enum rw_light_kind {
    RW_LIGHT_POINT,
    RW_LIGHT_DIRECTIONAL,
    RW_LIGHT_SPOT,
} rw_light_kind;

typedef struct rw_light {
    rw_light_kind kind;
    rw_color color;
    double intensity, range, angle;
} rw_light;

typedef enum rw_blending {
    RW_BLENDING_AUTO,
    RW_BLENDING_LINEAR,
    RW_BLENDING_SRGB,
} rw_blending;

typedef struct rw_lighting {
    rw_color ambient_color;
    double ambient_intensity;
    rw_vec3 directional_direction;
    rw_color directional_color;
    double directional_intensity;
    rw_color background;
    rw_blending blending;
} rw_lighting;

/* The struct of `color` is an rw_color. */
typedef struct rw_render_components {
    rw_component shape, color, mesh_renderer, material, camera, light, lighting;
} rw_render_components;

/* These also stand in for a component that is absent. */
extern const rw_color rw_default_color;
extern const rw_lighting rw_default_lighting;

rw_status rw_render_register(rw_engine *engine, rw_render_components *components);

#endif
