/* Lines over the viewport, between points of the world. */
#ifndef RW_EDITOR_VIEWPORT_OVERLAY_H
#define RW_EDITOR_VIEWPORT_OVERLAY_H

#include "editor/state.h"

bool rw_overlay_point(const rw_editor *editor, rw_vec3 point, rw_vec2 *place);
void rw_overlay_line(const rw_editor *editor, rw_vec3 from, rw_vec3 to, rw_ink ink, double width);
void rw_overlay_arc(const rw_editor *editor, rw_vec3 centre, rw_vec3 across, rw_vec3 up,
                    double turns, rw_ink ink);
void rw_overlay_box(const rw_editor *editor, const rw_affine *placement, rw_vec3 half, rw_ink ink);
rw_vec3 rw_point_of_circle(rw_vec3 centre, rw_vec3 across, rw_vec3 up, double turns);
rw_vec2 rw_mouse_pixel(const rw_editor *editor);
rw_ray rw_mouse_ray(const rw_editor *editor);

/* How long a unit of the window is at a point of the world. */
double rw_unit_size(const rw_view *view, rw_vec3 point);
bool rw_ray_meets_plane(rw_ray ray, rw_vec3 point, rw_vec3 normal, rw_vec3 *met);

#endif
