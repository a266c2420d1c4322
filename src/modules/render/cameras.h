/* Chooses the view that a game is drawn from. */
#ifndef RW_MODULES_RENDER_CAMERAS_H
#define RW_MODULES_RENDER_CAMERAS_H

#include "modules/render/scene_hull.h"

/* That of the active camera, else one that frames all that is drawn. */
rw_status rw_game_view(rw_render_list *list, rw_scene_hull *hull, rw_vec2 screen, rw_view *view);

#endif
