#include "modules/particles/particles.h"

#include "modules/particles/state.h"
#include "rowan/extend/engine.h"
#include "rowan/extend/formats.h"

static void check(rw_engine *engine, const char *named) {
    rw_effect_get(engine, named);
}

static const rw_format format = {
    .properties = (const char *const[]){"particle_emitter.effect", NULL},
    .check = check,
    .extensions = (const char *const[]){".vfx.ron", NULL},
    .folder = "vfx",
    .path_keys = (const char *const[]){"texture", "asset_path", NULL},
};

static void list_held(rw_assets *assets, void *user) {
    const rw_effects *effects = user;
    for (uint32_t i = 0; i < effects->playings.count; i++)
        rw_asset_hold(assets, effects->playings.items[i].instance.effect);
}

/* Particles move last of all, so that they leave from where their emitters are drawn. */
static rw_status setup(rw_engine *engine, void *state) {
    rw_effects *effects = state;
    const rw_allocator *allocator = rw_engine_allocator(engine);
    *effects =
        (rw_effects){engine, rw_engine_world(engine), allocator, .scratch.allocator = allocator};
    const rw_system_def system = {"particles", RW_PHASE_DRAW, rw_playings_step, effects,
                                  .when_paused = true};
    const rw_painter painter = {.paint_world = rw_playings_paint, .user = effects};
    rw_status status = rw_emitters_register(effects);
    if (status == RW_OK)
        status = rw_engine_add_system(engine, &system);
    if (status == RW_OK)
        status = rw_drawing_add_painter(engine, &painter);
    if (status == RW_OK)
        status = rw_engine_add_format(engine, &format);
    if (status == RW_OK)
        status = rw_assets_add_user(rw_engine_assets(engine),
                                    &(rw_asset_user){list_held, .user = effects});
    return status == RW_OK ? rw_effects_add_operations(effects) : status;
}

static void teardown(rw_engine *engine, void *state) {
    rw_effects *effects = state;
    const rw_allocator *allocator = rw_engine_allocator(engine);
    for (uint32_t i = 0; i < effects->playings.count; i++)
        rw_effect_instance_free(&effects->playings.items[i].instance, allocator);
    rw_array_free(allocator, &effects->playings);
    rw_arena_free(&effects->scratch);
}

const rw_plugin rw_particles_plugin = {"particles", sizeof(rw_effects), setup, teardown};
