/* Whether a scene's colours mix as light does or in sRGB, where `lighting.blending` does not say.
 * It is chosen once for a scene, so that nothing that a game spawns or destroys changes its look.
 */
#ifndef RW_RENDER_COLOR_SPACE_H
#define RW_RENDER_COLOR_SPACE_H

#include "modules/render/stage.h"

/* Call as a scene is entered, before its scripts run. */
void rw_color_space_enter_scene(rw_stage *stage);

/* Adds the system that chooses for a scene that starts out empty. */
rw_status rw_color_space_open(rw_stage *stage);

/* For a stage that has been gathered. */
bool rw_blends_in_srgb(const rw_stage *stage);

#endif
