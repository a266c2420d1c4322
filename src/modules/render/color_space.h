/* Whether a scene's colours mix as light does or in sRGB, where `lighting.blending` does not say.
 * It is chosen once for a scene, so that nothing that a game spawns or destroys changes its
 * resolved material.
 */
#ifndef RW_MODULES_RENDER_COLOR_SPACE_H
#define RW_MODULES_RENDER_COLOR_SPACE_H

#include "modules/render/list/render_list.h"

/* Call as a scene is entered, before its scripts run. */
void rw_color_space_enter_scene(rw_render_list *list);

/* Adds the system that chooses for a scene that starts out empty. */
rw_status rw_color_space_open(rw_render_list *list);

/* For a render list that has been gathered. */
bool rw_blends_in_srgb(const rw_render_list *list);

#endif
