/* Chooses the view that a game is drawn from. */
#ifndef RW_RENDER_CAMERAS_H
#define RW_RENDER_CAMERAS_H

#include "modules/render/stage.h"

/* That of the active camera, else one that frames all that is drawn. */
rw_status rw_game_view(rw_stage *stage, rw_vec2 screen, rw_view *view);

#endif
