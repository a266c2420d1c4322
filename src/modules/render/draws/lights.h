/* Chooses the lights that matter to a view, and puts them in the form that shaders take. */
#ifndef RW_MODULES_RENDER_DRAWS_LIGHTS_H
#define RW_MODULES_RENDER_DRAWS_LIGHTS_H

#include "modules/render/list/render_list.h"

enum {
    RW_MAX_LAMPS = 64,
};

/* Three vec4s. A point in the direction `way` from the lamp is lit by
 * `dot(way, direction) * cone_scale + cone_offset`, clamped. */
typedef struct rw_shader_lamp {
    rw_vec3f position;   /* from the view's */
    float inverse_range; /* 0 for a directional light */
    rw_vec3f color;
    float cone_scale;
    rw_vec3f direction;
    float cone_offset;
} rw_shader_lamp;

/* Colours are linear, and multiplied by their intensity. */
typedef struct rw_lights {
    rw_vec3f background, ambient;
    rw_vec3f sun_color;
    rw_vec3 sun_direction; /* of unit length; zero when there is no sun */
    rw_shader_lamp lamps[RW_MAX_LAMPS];
    uint32_t lamp_count;
} rw_lights;

/* The background is linear too, unless the frame blends in sRGB. */
void rw_lights_choose(rw_lights *lights, const rw_render_list *list, const rw_view *view,
                      bool blends_srgb);

#endif
