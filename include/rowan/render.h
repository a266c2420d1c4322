/* What is drawn, from where, and in what light. Part of librowan.
 *
 * A field is the property of its name, which the reference of components describes. The struct of
 * RW_BUILTIN_COLOR is an rw_color, and the root has the scene's lighting. A field that has a bool
 * in `given` counts only while that is true; rw_node_set sets it for a field that has changed. */
#ifndef ROWAN_RENDER_H
#define ROWAN_RENDER_H

#include "rowan/builtins.h"
#include "rowan/drawing.h"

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

/* RW_BUILTIN_SHAPE */
typedef struct rw_shape {
    rw_shape_kind kind;
    rw_facing facing;
    rw_vec3 half_extents;
    double radius, height;
    int64_t rings, slices;
    bool visible, cast_shadow;
} rw_shape;

/* RW_BUILTIN_MESH_RENDERER */
typedef struct rw_mesh_renderer {
    const char *mesh, *material;
    bool visible, cast_shadow, centered;
} rw_mesh_renderer;

typedef enum rw_material_filter {
    RW_MATERIAL_LINEAR,
    RW_MATERIAL_NEAREST,
} rw_material_filter;

typedef enum rw_material_transparency {
    RW_MATERIAL_AUTO,
    RW_MATERIAL_OPAQUE,
    RW_MATERIAL_MASK,
    RW_MATERIAL_BLEND,
} rw_material_transparency;

/* RW_BUILTIN_MATERIAL */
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

/* RW_BUILTIN_CAMERA */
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

/* RW_BUILTIN_LIGHT */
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

/* RW_BUILTIN_LIGHTING */
typedef struct rw_lighting {
    rw_color ambient_color;
    double ambient_intensity;
    rw_vec3 directional_direction;
    rw_color directional_color;
    double directional_intensity;
    rw_color background;
    rw_blending blending;
} rw_lighting;

/* RW_BUILTIN_SPRITE */
typedef struct rw_sprite {
    const char *texture;
    rw_vec4 region;
    rw_vec2 pivot;
    double pixels_per_unit;
    int64_t order;
    bool flip_x, flip_y;
    rw_filter filter;
    rw_vec2 grid;
    int64_t frame;
    bool visible;
} rw_sprite;

/* RW_BUILTIN_FLIPBOOK */
typedef struct rw_flipbook {
    double fps;
    int64_t first, last;
    bool looped, playing, finished;
    struct {
        bool last;
    } given;

    /* The engine's own: how far it has come through the frames that it was last told to play. */
    double elapsed_frames;
    int64_t playing_first, playing_last;
    bool was_last_given, has_ended;
} rw_flipbook;

typedef enum rw_shape2d_kind {
    RW_SHAPE2D_RECT,
    RW_SHAPE2D_CIRCLE,
} rw_shape2d_kind;

/* RW_BUILTIN_SHAPE2D */
typedef struct rw_shape2d {
    rw_shape2d_kind kind;
    rw_vec2 half_extents;
    double radius;
    int64_t order;
    bool visible;
} rw_shape2d;

/* Between the screen, in pixels from the top left, and the world, by the game's camera as it is
 * now. Each gives RW_INVALID in an engine without the render module. */

/* The place on the plane z = 0 that a pixel shows. RW_NOT_FOUND if its ray misses the plane. */
rw_status rw_screen_to_world(rw_engine *engine, rw_vec2 pixel, rw_vec3 *position);

/* The pixel may be off the screen. RW_NOT_FOUND for what is behind a perspective camera. */
rw_status rw_world_to_screen(rw_engine *engine, rw_vec3 position, rw_vec2 *pixel);

/* From the camera through a pixel, with a direction of length 1. */
rw_status rw_screen_ray(rw_engine *engine, rw_vec2 pixel, rw_ray *ray);

#ifdef __cplusplus
}
#endif

#endif
