/* Rowan's own plugins. Their order is that of their components and of their systems. */
#include "plugins/lua/plugin.h"
#include "plugins/physics3d/physics3d.h"
#include "plugins/render/render.h"
#include "rowan/engine.h"

const rw_plugin *const *rw_standard_plugins(void) {
    static const rw_plugin *const plugins[] = {&rw_lua_plugin, &rw_render_plugin,
                                               &rw_physics3d_plugin, NULL};
    return plugins;
}
