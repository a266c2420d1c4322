/* What an engine's world has to show: its components, and all of drawing that needs no GPU. */
#ifndef RW_MODULES_RENDER_RENDER_H
#define RW_MODULES_RENDER_RENDER_H

#include "modules/render/list/picking.h"
#include "rowan/extend/bounds.h"
#include "rowan/extend/view.h"

extern const rw_plugin rw_render_plugin;

/* All of drawing a view that comes before OpenGL: it culls, sorts, and lists the instances.
 * The result lives until the next call of this file. */
struct rw_draw_list;
rw_status rw_render_prepare(rw_engine *engine, const rw_view *view, bool shows_ui,
                            const struct rw_draw_list **draw_list);

/* That for the game's own view. */
rw_status rw_render_prepare_game(rw_engine *engine, rw_vec2 screen, uint32_t *instances);

/* While this is on, each view gathers the whole world, and leaves what is retained alone. That is
 * slower, and must give the same pictures. */
void rw_render_gather_afresh(rw_engine *engine, bool is_on);

/* The node that a pixel of a view shows: by the triangles of solids as they are posed, and by the
 * texels of sprites and tiles. The UI is left out. */
rw_status rw_render_pick(rw_engine *engine, const rw_view *view, rw_vec2 pixel, rw_pick *pick);

/* Widens `bounds` to hold what the node draws in the world, without its children. */
rw_status rw_render_add_bounds(rw_engine *engine, rw_node node, rw_bounds *bounds);

#endif
