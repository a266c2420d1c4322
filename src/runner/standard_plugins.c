/* Rowan's own plugins. Their order is that of their components and of their systems. */
#include "modules/animation/animation.h"
#include "modules/audio/audio.h"
#include "modules/gltf/gltf.h"
#include "modules/net/net.h"
#include "modules/particles/particles.h"
#include "modules/physics/box2d/physics2d.h"
#include "modules/physics/bullet/physics3d.h"
#include "modules/render/gl/renderer.h"
#include "modules/terrain/terrain.h"
#include "modules/tilemap/tilemap.h"
#include "modules/ui/ui.h"
#include "rowan/engine.h"
#include "script/angelscript/plugin.h"
#include "script/lua/plugin.h"

const rw_plugin *const *rw_standard_plugins(void) {
    static const rw_plugin *const plugins[] = {
        &rw_lua_plugin,       &rw_angelscript_plugin, &rw_render_plugin,
        &rw_gl_plugin,        &rw_physics3d_plugin,   &rw_physics2d_plugin,
        &rw_terrain_plugin,   &rw_gltf_plugin,        &rw_animation_plugin,
        &rw_particles_plugin, &rw_audio_plugin,       &rw_tilemap_plugin,
        &rw_ui_plugin,        &rw_net_plugin,         NULL};
    return plugins;
}
