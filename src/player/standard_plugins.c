/* Rowan's own plugins. Their order is that of their components and of their systems. */
#include "plugins/angelscript/plugin.h"
#include "plugins/animation/animation.h"
#include "plugins/audio/audio.h"
#include "plugins/gltf/gltf.h"
#include "plugins/lua/plugin.h"
#include "plugins/net/net.h"
#include "plugins/particles/particles.h"
#include "plugins/physics2d/physics2d.h"
#include "plugins/physics3d/physics3d.h"
#include "plugins/render/render.h"
#include "plugins/terrain/terrain.h"
#include "plugins/tilemap/tilemap.h"
#include "plugins/ui/ui.h"
#include "rowan/engine.h"

const rw_plugin *const *rw_standard_plugins(void) {
    static const rw_plugin *const plugins[] = {&rw_lua_plugin,       &rw_angelscript_plugin,
                                               &rw_render_plugin,    &rw_physics3d_plugin,
                                               &rw_physics2d_plugin, &rw_terrain_plugin,
                                               &rw_gltf_plugin,      &rw_animation_plugin,
                                               &rw_particles_plugin, &rw_audio_plugin,
                                               &rw_tilemap_plugin,   &rw_ui_plugin,
                                               &rw_net_plugin,       NULL};
    return plugins;
}
