/* Where a picture is taken from, and the arithmetic between the world and its pixels. */
#ifndef ROWAN_EXTEND_VIEW_H
#define ROWAN_EXTEND_VIEW_H

#include "rowan/vector.h"

typedef struct rw_view {
    rw_vec3 position;
    rw_vec3 right, up, forward; /* of unit length */
    bool orthographic;
    rw_vec2 half_size; /* of what is seen: in metres, or in perspective at a depth of 1 */
    double near, far;
    double shadow_reach; /* in perspective, the depth at which shadows end */
    rw_vec2 screen;      /* pixels */
    rw_color clear;      /* laid over the scene's background */
} rw_view;

/* Holds the points whose dot product with `normal` is at most `distance`. */
typedef struct rw_half_space {
    rw_vec3 normal;
    double distance;
} rw_half_space;

/* A convex region. Its sides are measured from `origin`, which keeps them exact far out. */
typedef struct rw_volume {
    rw_vec3 origin;
    rw_half_space sides[6]; /* of a view: right, left, top, bottom, near, far */
} rw_volume;

/* By columns, as OpenGL takes it. */
typedef struct rw_matrix {
    float columns[4][4];
} rw_matrix;

/* Views along the -Z of a pose, whose scale is ignored. `fov` is vertical, in degrees, and `size`
 * is the height that is seen, in metres. */
rw_view rw_view_perspective(const rw_transform *pose, double fov, double near, double far,
                            rw_vec2 screen);
rw_view rw_view_orthographic(const rw_transform *pose, double size, double near, double far,
                             rw_vec2 screen);

/* How far `point` lies ahead of the view. */
double rw_view_depth(const rw_view *view, rw_vec3 point);

/* Pixels from the top left. False for a point that is not ahead of a perspective view. */
bool rw_view_project(const rw_view *view, rw_vec3 point, rw_vec2 *pixel);

/* Starts at a depth of 0, and has a direction of unit length. */
rw_ray rw_view_ray(const rw_view *view, rw_vec2 pixel);

/* Where a pixel's ray meets the plane z = 0. False if it misses. */
bool rw_view_point_on_plane(const rw_view *view, rw_vec2 pixel, rw_vec3 *point);

/* The radius in pixels of a ball, were the view turned to face it. */
double rw_view_pixels(const rw_view *view, rw_vec3 centre, double radius);

/* To clip space, from offsets from the view's position along the world's axes. */
rw_matrix rw_view_matrix(const rw_view *view);

rw_volume rw_view_volume(const rw_view *view);

/* Half the width along `direction` of a box. */
double rw_box_reach(const rw_affine *box, rw_vec3 direction);

/* These two may be true of something that just misses a corner. */
bool rw_volume_touches_box(const rw_volume *volume, const rw_affine *box);
bool rw_volume_touches_ball(const rw_volume *volume, rw_vec3 centre, double radius);

/* Sets a row so that it gives a point's dot product with `axis`, plus `offset`. */
void rw_matrix_set_row(rw_matrix *matrix, int row, rw_vec3 axis, double offset);

#endif
