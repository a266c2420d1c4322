/* The viewport's own camera: it orbits a target, flies, or looks flat at the XY plane. */
#ifndef RW_EDITOR_VIEWPORT_CAMERA_H
#define RW_EDITOR_VIEWPORT_CAMERA_H

#include "editor/state.h"

rw_view rw_camera_view(const rw_editor_camera *camera, rw_vec2 screen);
bool rw_camera_control(rw_editor *editor, bool is_held); /* true while it has the mouse */
void rw_camera_frame(rw_editor *editor);                 /* the selection, or with none the scene */
void rw_camera_start(rw_editor *editor);

/* Where a node's origin must be for what it draws to stand on `point`. */
rw_vec3 rw_resting_place(rw_editor *editor, rw_node node, rw_vec3 point);

#endif
