/* Keeps the effects that are playing. */
#include "core/base/hash.h"
#include "modules/particles/painting.h"
#include "modules/particles/state.h"
#include "rowan/extend/engine.h"
#include "rowan/extend/sort.h"
#include "rowan/node.h"
#include "rowan/transform.h"

#include <stdlib.h>

rw_playing *rw_playing_add(rw_effects *effects, const rw_effect *effect,
                           const rw_transform *placement) {
    rw_playing playing = {.id = ++effects->last_id,
                          .scene = rw_engine_scenes_left(effects->engine)};
    if (rw_effect_instance_open(&playing.instance, effects->allocator, effect, placement) &&
        rw_array_push(effects->allocator, &effects->playings, playing))
        return &effects->playings.items[effects->playings.count - 1];
    rw_effect_instance_free(&playing.instance, effects->allocator);
    return NULL;
}

static int compare_id(const void *id, const void *playing) {
    return RW_COMPARE(*(const uint64_t *)id, ((const rw_playing *)playing)->id);
}

rw_playing *rw_playing_find(const rw_effects *effects, uint64_t id) {
    if (effects->playings.count == 0)
        return NULL;
    rw_playing *playing =
        bsearch(&id, effects->playings.items, effects->playings.count, sizeof *playing, compare_id);
    return playing && playing->instance.effect ? playing : NULL;
}

void rw_playing_start(rw_effects *effects, rw_playing *playing) {
    uint64_t seed = rw_engine_settings(effects->engine)->seed;
    rw_effect_instance_start(&playing->instance,
                             rw_hash_word(rw_hash_word(1, seed), ++effects->starts));
}

static bool belongs_here(const rw_effects *effects, const rw_playing *playing) {
    return playing->instance.effect && (!rw_node_is_null(playing->emitter) ||
                                        playing->scene == rw_engine_scenes_left(effects->engine));
}

static void follow_reload(rw_effects *effects, rw_playing *playing) {
    rw_effect_instance old = playing->instance;
    const rw_effect *effect = rw_effect_get(effects->engine, old.effect->path);
    if (effect == old.effect)
        return;
    playing->instance = (rw_effect_instance){0};
    if (effect &&
        rw_effect_instance_open(&playing->instance, effects->allocator, effect, &old.placement) &&
        old.is_emitting)
        rw_playing_start(effects, playing);
    rw_effect_instance_free(&old, effects->allocator);
}

static void stop_emitter(const rw_effects *effects, rw_node node) {
    rw_particle_emitter emitter =
        *(const rw_particle_emitter *)rw_node_get(effects->world, node, effects->emitter);
    emitter.playing = false;
    rw_node_set(effects->world, node, effects->emitter, &emitter);
}

static void step(rw_effects *effects, rw_playing *playing, double seconds, uint32_t *births_left) {
    rw_effect_instance *instance = &playing->instance;
    bool has_emitter = !rw_node_is_null(playing->emitter);
    bool runs = has_emitter ? rw_engine_runs(effects->engine, playing->emitter)
                            : playing->when_paused || !rw_engine_time(effects->engine)->paused;
    rw_transform placement = has_emitter ? rw_node_world_transform(effects->world, playing->emitter)
                                         : instance->placement;
    if (playing->has_jumped)
        instance->placement = placement;
    playing->has_jumped = false;
    bool was_emitting = instance->is_emitting;
    if (!rw_effect_instance_step(instance, effects->allocator, &placement, runs ? seconds : 0,
                                 births_left))
        rw_report(rw_engine_diagnostics(effects->engine), RW_ERROR, (rw_location){0},
                  "out of memory for the particles of '%s'", instance->effect->path);
    if (has_emitter && was_emitting && !instance->is_emitting)
        stop_emitter(effects, playing->emitter);
}

static bool is_over(const rw_effects *effects, const rw_playing *playing) {
    return !belongs_here(effects, playing) ||
           (rw_node_is_null(playing->emitter) && !playing->instance.is_emitting &&
            rw_effect_instance_count(&playing->instance) == 0);
}

/* Gives how many particles are left. */
static uint32_t drop_those_over(rw_effects *effects) {
    uint32_t kept = 0;
    uint32_t particle_count = 0;
    for (uint32_t i = 0; i < effects->playings.count; i++) {
        rw_playing *playing = &effects->playings.items[i];
        if (is_over(effects, playing)) {
            rw_effect_instance_free(&playing->instance, effects->allocator);
            continue;
        }
        particle_count += rw_effect_instance_count(&playing->instance);
        effects->playings.items[kept++] = *playing;
    }
    effects->playings.count = kept;
    return particle_count;
}

void rw_playings_step(rw_engine *engine, double seconds, void *user) {
    rw_effects *effects = user;
    bool has_reloaded = effects->asset_generation != rw_assets_generation(rw_engine_assets(engine));
    effects->asset_generation = rw_assets_generation(rw_engine_assets(engine));
    for (uint32_t i = 0; has_reloaded && i < effects->playings.count; i++) {
        if (effects->playings.items[i].instance.effect)
            follow_reload(effects, &effects->playings.items[i]);
    }
    rw_emitters_catch_up(effects);
    uint32_t births_left = RW_MAX_PARTICLES - drop_those_over(effects);
    for (uint32_t i = 0; i < effects->playings.count; i++)
        step(effects, &effects->playings.items[i], seconds, &births_left);
    rw_engine_set_counter(engine, "particles", drop_those_over(effects));
}

void rw_playings_paint(rw_canvas *canvas, void *user) {
    rw_effects *effects = user;
    for (uint32_t i = 0; i < effects->playings.count; i++) {
        const rw_playing *playing = &effects->playings.items[i];
        rw_effect_instance_paint(&playing->instance, playing->emitter, canvas, &effects->scratch);
    }
}
