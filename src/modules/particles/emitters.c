/* The `particle_emitter` component. */
#include "modules/particles/state.h"
#include "rowan/extend/engine.h"
#include "rowan/node.h"
#include "rowan/transform.h"

/* The struct of the private component that an emitter has from its first frame, until it stops
 * taking part. */
typedef struct emitter_link {
    uint64_t id;
    bool is_begun;
} emitter_link;

static const rw_property properties[] = {
    {"effect", RW_TYPE_ASSET, offsetof(rw_particle_emitter, effect), RW_PROPERTY_SHORTHAND,
     .doc = "An effect file. `Sparks` names `vfx/Sparks.vfx.ron`."},
    {"playing", RW_TYPE_BOOL, offsetof(rw_particle_emitter, playing),
     .doc =
         "True starts the effect from the top, and false lets its particles live out. It becomes "
         "false at the end of an effect that does not loop."},
    {"auto_play", RW_TYPE_BOOL, offsetof(rw_particle_emitter, auto_play),
     .doc = "Sets `playing` whenever the node begins to take part."},
};

static rw_playing *playing_of(const rw_effects *effects, rw_node node) {
    const emitter_link *own = rw_node_get(effects->world, node, effects->link);
    return own ? rw_playing_find(effects, own->id) : NULL;
}

/* The playing of the emitter's present effect, which is new unless it has one. NULL if there is no
 * effect. */
static rw_playing *playing_for(rw_effects *effects, rw_node node, const rw_effect *effect) {
    rw_playing *playing = playing_of(effects, node);
    if (playing && playing->instance.effect == effect)
        return playing;
    if (playing)
        rw_effect_instance_free(&playing->instance, effects->allocator);
    rw_transform placement = rw_node_world_transform(effects->world, node);
    playing = effect ? rw_playing_add(effects, effect, &placement) : NULL;
    if (rw_node_set(effects->world, node, effects->link,
                    &(emitter_link){playing ? playing->id : 0, true}) == RW_OK &&
        playing) {
        playing->emitter = node;
        return playing;
    }
    if (effect)
        rw_report(rw_engine_diagnostics(effects->engine), RW_ERROR, (rw_location){0},
                  "node '%s': out of memory for its effect", rw_node_name(effects->world, node));
    return NULL;
}

static void catch_up(rw_effects *effects, rw_node node) {
    rw_world *world = effects->world;
    if (!rw_node_takes_part(world, node) || !rw_node_enabled(world, node, effects->emitter))
        return;
    rw_particle_emitter emitter =
        *(const rw_particle_emitter *)rw_node_get(world, node, effects->emitter);
    const emitter_link *own = rw_node_get(world, node, effects->link);
    if (emitter.auto_play && !emitter.playing && !(own && own->is_begun)) {
        emitter.playing = true;
        rw_node_set(world, node, effects->emitter, &emitter);
    }
    rw_playing *playing =
        playing_for(effects, node, rw_effect_get(effects->engine, emitter.effect));
    if (playing && emitter.playing && !playing->instance.is_emitting)
        rw_playing_start(effects, playing);
    if (playing && !emitter.playing)
        playing->instance.is_emitting = false;
}

void rw_emitters_catch_up(rw_effects *effects) {
    rw_nodes changed = rw_watch_take(effects->changes);
    for (uint32_t i = 0; i < changed.count; i++)
        catch_up(effects, changed.items[i]);
    rw_nodes jumped = rw_watch_take(effects->jumps);
    for (uint32_t i = 0; i < jumped.count; i++) {
        rw_playing *playing = playing_of(effects, jumped.items[i]);
        if (playing)
            playing->has_jumped = true;
    }
}

/* So that a missing file is reported before the first frame, and even if it never plays. */
static void load_effect(rw_world *world, rw_node node, void *data, void *user) {
    const rw_effects *effects = user;
    const rw_particle_emitter *emitter = data;
    (void)world, (void)node;
    if (rw_assets_are_wanted(rw_engine_assets(effects->engine)))
        rw_effect_get(effects->engine, emitter->effect);
}

/* Clearing `playing` counts at once, so setting it again in the same frame starts from the top. */
static void on_change(rw_world *world, rw_node node, void *data, void *user) {
    rw_playing *playing = playing_of(user, node);
    if (playing && !((const rw_particle_emitter *)data)->playing)
        playing->instance.is_emitting = false;
    load_effect(world, node, data, user);
}

/* The particles of an effect that persists outlive a node that is destroyed. What the link holds is
 * private, so it is written in place. */
static void let_go(rw_world *world, rw_node node, void *data, void *user) {
    const rw_effects *effects = user;
    rw_playing *playing = playing_of(effects, node);
    emitter_link *own = (emitter_link *)rw_node_get(world, node, effects->link);
    (void)data;
    if (own)
        *own = (emitter_link){0};
    if (!playing)
        return;
    playing->emitter = (rw_node){0};
    playing->instance.is_emitting = false;
    if (!playing->instance.effect->persists || !rw_node_is_destroying(world, node))
        rw_effect_instance_free(&playing->instance, effects->allocator);
}

rw_status rw_emitters_register(rw_effects *effects) {
    static const rw_particle_emitter defaults = {.auto_play = true};
    static const rw_component_def link_def = {
        .key = "particle_link", .scope = RW_SCOPE_PRIVATE, .size = sizeof(emitter_link)};
    const rw_component_def def = {
        .key = "particle_emitter",
        .doc = "Plays an effect where the node is.",
        RW_STRUCT(defaults, properties),
        .defaults = &defaults,
        .attach = load_effect,
        .change = on_change,
        .deactivate = let_go,
        .user = effects,
    };
    rw_world *world = effects->world;
    rw_status status = rw_engine_register_builtin(effects->engine, RW_BUILTIN_PARTICLE_EMITTER,
                                                  &def, &effects->emitter);
    if (status == RW_OK)
        status = rw_component_register(world, &link_def, &effects->link);
    if (status == RW_OK)
        status = rw_watch_create(world, effects->emitter, RW_WATCH_VALUE, &effects->changes);
    if (status == RW_OK)
        status = rw_watch_create(world, effects->emitter, RW_WATCH_TELEPORT, &effects->jumps);
    return status;
}
