/* What is drawn, from where, and in what light. Part of librowan. */
#ifndef ROWAN_RENDER_H
#define ROWAN_RENDER_H

#include "rowan/builtins.h"

#ifdef __cplusplus
extern "C" {
#endif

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

#ifdef __cplusplus
}
#endif

#endif
