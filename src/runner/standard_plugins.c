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

#include <rowan_switches.h>

const rw_plugin *const *rw_standard_plugins(void) {
    static const rw_plugin *const plugins[] = {
#if ROWAN_WITH_LUA
        &rw_lua_plugin,
#endif
#if ROWAN_WITH_ANGELSCRIPT
        &rw_angelscript_plugin,
#endif
#if ROWAN_WITH_RENDER
        &rw_render_plugin,
#endif
#if ROWAN_WITH_DRAWING
        &rw_gl_plugin,
#endif
#if ROWAN_WITH_PHYSICS3D
        &rw_physics3d_plugin,
#endif
#if ROWAN_WITH_PHYSICS2D
        &rw_physics2d_plugin,
#endif
#if ROWAN_WITH_TERRAIN
        &rw_terrain_plugin,
#endif
#if ROWAN_WITH_GLTF
        &rw_gltf_plugin,
#endif
#if ROWAN_WITH_ANIMATION
        &rw_animation_plugin,
#endif
#if ROWAN_WITH_PARTICLES
        &rw_particles_plugin,
#endif
#if ROWAN_WITH_AUDIO
        &rw_audio_plugin,
#endif
#if ROWAN_WITH_TILEMAP
        &rw_tilemap_plugin,
#endif
#if ROWAN_WITH_UI
        &rw_ui_plugin,
#endif
#if ROWAN_WITH_NET
        &rw_net_plugin,
#endif
        NULL,
    };
    return plugins;
}
