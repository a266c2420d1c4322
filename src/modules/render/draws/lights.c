#include "modules/render/draws/lights.h"

#include "core/base/color.h"
#include "core/base/maths.h"

/* A spot light is at full strength within this share of its angle. */
static const double spot_core = 0.75;

/* Far past white, and far enough inside the range of floats that no sum becomes infinite. */
static const double brightest = 1e12;

static rw_vec3 radiance(rw_color color, double intensity) {
    rw_vec3 linear = {rw_to_linear(color.r), rw_to_linear(color.g), rw_to_linear(color.b)};
    return rw_vec3_times(linear, fmin(intensity, brightest));
}

/* Higher for a lamp that is brighter and fills more of the view; 0 if it lights nothing there. */
static double relevance(const rw_lamp *lamp, const rw_view *view, const rw_volume *volume) {
    const rw_light *light = &lamp->light;
    double brightness = light->intensity * (light->color.r + light->color.g + light->color.b);
    if (light->kind == RW_LIGHT_DIRECTIONAL)
        return brightness > 0 ? INFINITY : 0;
    if (light->range <= 0 || !rw_volume_touches_ball(volume, lamp->position, light->range))
        return 0;
    rw_vec3 offset = rw_vec3_subtract(lamp->position, view->position);
    if (view->orthographic)
        offset = (rw_vec3){rw_vec3_dot(offset, view->right), rw_vec3_dot(offset, view->up), 0};
    double ranges = rw_vec3_length(offset) / light->range;
    return brightness / (1 + ranges * ranges);
}

static rw_shader_lamp shader_lamp(const rw_lamp *lamp, const rw_view *view) {
    const rw_light *light = &lamp->light;
    rw_shader_lamp made = {.color = rw_vec3_to_floats(radiance(light->color, light->intensity)),
                           .direction = rw_vec3_to_floats(lamp->direction),
                           .cone_offset = 1};
    if (light->kind != RW_LIGHT_DIRECTIONAL) {
        made.position = rw_vec3_to_floats(rw_vec3_subtract(lamp->position, view->position));
        made.inverse_range = (float)fmax(1 / light->range, 1e-30);
    }
    if (light->kind == RW_LIGHT_SPOT) {
        double edge = light->angle * RW_DEGREE / 2;
        double scale = 1 / fmax(cos(edge * spot_core) - cos(edge), 1e-6);
        made.cone_scale = (float)scale;
        made.cone_offset = (float)(-cos(edge) * scale);
    }
    return made;
}

static void choose_lamps(rw_lights *lights, const rw_render_list *list, const rw_view *view) {
    rw_volume volume = rw_view_volume(view);
    /* The most relevant first, with one spare place for the lamp that drops out. */
    struct {
        const rw_lamp *lamp;
        double relevance;
    } ranking[RW_MAX_LAMPS + 1];
    uint32_t count = 0;
    for (uint32_t i = 0; i < list->lamps.count; i++) {
        double score = relevance(&list->lamps.items[i], view, &volume);
        if (!(score > 0))
            continue;
        uint32_t place = count;
        for (; place > 0 && ranking[place - 1].relevance < score; place--)
            ranking[place] = ranking[place - 1];
        ranking[place].lamp = &list->lamps.items[i];
        ranking[place].relevance = score;
        if (count < RW_MAX_LAMPS)
            count++;
    }
    for (uint32_t i = 0; i < count; i++)
        lights->lamps[i] = shader_lamp(ranking[i].lamp, view);
    lights->lamp_count = count;
}

static double brightness_of(rw_vec3f color) {
    return (double)color.x + color.y + color.z;
}

/* Only the sun casts shadows, so a directional lamp that outshines it changes places with it. */
static void promote_brightest(rw_lights *lights) {
    for (rw_shader_lamp *lamp = lights->lamps; lamp < lights->lamps + lights->lamp_count; lamp++) {
        if (lamp->inverse_range > 0 ||
            brightness_of(lamp->color) <= brightness_of(lights->sun_color))
            continue;
        rw_shader_lamp brighter = *lamp;
        lamp->color = lights->sun_color;
        lamp->direction = rw_vec3_to_floats(lights->sun_direction);
        lights->sun_color = brighter.color;
        lights->sun_direction = rw_vec3_normalized(rw_vec3_from_floats(brighter.direction));
    }
}

void rw_lights_choose(rw_lights *lights, const rw_render_list *list, const rw_view *view,
                      bool blends_srgb) {
    const rw_lighting *lighting = &list->lighting;
    rw_vec3 background = rw_vec3_add(radiance(lighting->background, 1 - view->clear.a),
                                     radiance(view->clear, view->clear.a));
    if (blends_srgb)
        background =
            (rw_vec3){rw_to_srgb(background.x), rw_to_srgb(background.y), rw_to_srgb(background.z)};
    rw_vec3 ambient = radiance(lighting->ambient_color, lighting->ambient_intensity);
    rw_vec3 sun = radiance(lighting->directional_color, lighting->directional_intensity);
    lights->background = rw_vec3_to_floats(background);
    lights->ambient = rw_vec3_to_floats(ambient);
    lights->sun_direction = rw_vec3_normalized(lighting->directional_direction);
    if (rw_vec3_length(sun) == 0 || rw_vec3_length(lights->sun_direction) == 0)
        sun = lights->sun_direction = (rw_vec3){0};
    lights->sun_color = rw_vec3_to_floats(sun);
    choose_lamps(lights, list, view);
    promote_brightest(lights);
}
