/* Rowan's own components. Each has the key of its name, and its struct is in the header that stands
 * over it. Part of librowan.
 *
 *     rw_component body = rw_engine_builtin(engine, RW_BUILTIN_BODY);
 *     rw_body changed = *(const rw_body *)rw_node_get(world, hero, body);
 *     changed.velocity.y = 5;
 *     rw_node_set(world, hero, body, &changed);
 *
 * Start a new one from the `defaults` of its rw_component_definition. */
#ifndef ROWAN_BUILTINS_H
#define ROWAN_BUILTINS_H

#include "rowan/component.h"
#include "rowan/engine.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum rw_builtin {
    /* render.h */
    RW_BUILTIN_SHAPE,
    RW_BUILTIN_COLOR,
    RW_BUILTIN_MESH_RENDERER,
    RW_BUILTIN_CAMERA,
    RW_BUILTIN_LIGHT,
    RW_BUILTIN_LIGHTING,
    RW_BUILTIN_MATERIAL,
    RW_BUILTIN_SHAPE2D,
    RW_BUILTIN_SPRITE,
    RW_BUILTIN_FLIPBOOK,

    /* physics.h */
    RW_BUILTIN_BODY,
    RW_BUILTIN_COLLIDER,
    RW_BUILTIN_TRIGGER,
    RW_BUILTIN_BODY2D,
    RW_BUILTIN_COLLIDER2D,

    /* terrain.h */
    RW_BUILTIN_TERRAIN,
    RW_BUILTIN_TERRAIN_BINDING,

    /* animation.h */
    RW_BUILTIN_ANIMATOR,
    RW_BUILTIN_BONE_ATTACHMENT,

    /* particles.h */
    RW_BUILTIN_PARTICLE_EMITTER,

    /* audio.h */
    RW_BUILTIN_AUDIO_SOURCE,
    RW_BUILTIN_AUDIO_LISTENER,

    /* tilemap.h */
    RW_BUILTIN_TILEMAP,

    /* ui.h */
    RW_BUILTIN_WIDGET,

    /* net.h */
    RW_BUILTIN_NETWORKED,

    /* It has no public struct: see scripts.h */
    RW_BUILTIN_SCRIPT,

    /* For modules alone: extend/geometry.h, extend/poses.h and extend/collision_chunks.h */
    RW_BUILTIN_HEIGHT_FIELD,
    RW_BUILTIN_MODEL_POSE,
    RW_BUILTIN_COLLISION_CHUNKS,
} rw_builtin;

/* 0 in an engine that lacks its module. No node has component 0. */
rw_component rw_engine_builtin(const rw_engine *engine, rw_builtin builtin);

#ifdef __cplusplus
}
#endif

#endif
