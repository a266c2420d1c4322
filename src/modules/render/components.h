/* The components that say what is drawn, from where, and in what light. */
#ifndef RW_MODULES_RENDER_COMPONENTS_H
#define RW_MODULES_RENDER_COMPONENTS_H

#include "rowan/extend/schema.h"
#include "rowan/render.h"

/* The struct of `color` is an rw_color. */
typedef struct rw_render_components {
    rw_component shape, color, mesh_renderer, material, camera, light, lighting;
} rw_render_components;

/* These also stand in for a component that is absent. */
extern const rw_color rw_default_color;
extern const rw_lighting rw_default_lighting;

rw_status rw_render_register(rw_engine *engine, rw_render_components *components);

#endif
