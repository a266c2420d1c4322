#include "modules/render/color_space.h"

#include "rowan/extend/engine.h"
#include "rowan/extend/tree.h"

static void note_any(rw_world *world, const rw_batch *batch, void *found) {
    (void)world;
    *(bool *)found |= batch->nodes.count > 0;
}

static void note_shapes(rw_world *world, const rw_batch *batch, void *found) {
    const rw_shape *shapes = batch->columns[0];
    (void)world;
    for (uint32_t row = 0; row < batch->nodes.count; row++)
        *(bool *)found |= shapes[row].visible;
}

static void note_models(rw_world *world, const rw_batch *batch, void *found) {
    const rw_mesh_renderer *models = batch->columns[0];
    (void)world;
    for (uint32_t row = 0; row < batch->nodes.count; row++)
        *(bool *)found |= models[row].visible && *models[row].mesh;
}

/* A lamp lights only solids, so a scene that has one is waiting for them. */
static bool has_solids(const rw_stage *stage) {
    bool found = false;
    rw_query_each(stage->shapes, note_shapes, &found);
    rw_query_each(stage->models, note_models, &found);
    rw_query_each(stage->fields, note_any, &found);
    rw_query_each(stage->lights, note_any, &found);
    return found;
}

/* Sprites, flat shapes and tile maps are the painters that have an extent. */
static bool has_flat_things(const rw_stage *stage) {
    const rw_drawing *drawing = rw_engine_drawing(stage->engine);
    for (uint32_t i = 0; i < drawing->painters.count; i++) {
        const rw_painter *painter = &drawing->painters.items[i];
        if (painter->extent && rw_world_has_any(stage->world, painter->component))
            return true;
    }
    return false;
}

static rw_blending blending_of_world(const rw_stage *stage) {
    if (has_solids(stage))
        return RW_BLENDING_LINEAR;
    return has_flat_things(stage) ? RW_BLENDING_SRGB : RW_BLENDING_AUTO;
}

void rw_color_space_enter_scene(rw_stage *stage) {
    stage->scene_blending = blending_of_world(stage);
}

static void choose_if_open(rw_engine *engine, double seconds, void *user) {
    rw_stage *stage = user;
    (void)engine, (void)seconds;
    if (stage->scene_blending == RW_BLENDING_AUTO)
        stage->scene_blending = blending_of_world(stage);
}

rw_status rw_color_space_open(rw_stage *stage) {
    const rw_system_def system = {NULL, RW_PHASE_DRAW, choose_if_open, stage, .when_paused = true};
    return rw_engine_add_system(stage->engine, &system);
}

/* The editor's world is the scene's file, and is drawn as a game that started from it would be. */
bool rw_blends_in_srgb(const rw_stage *stage) {
    rw_blending blending = stage->lighting.blending;
    if (blending == RW_BLENDING_AUTO && rw_engine_time(stage->engine)->frame > 0)
        blending = stage->scene_blending;
    if (blending == RW_BLENDING_AUTO)
        blending = blending_of_world(stage);
    return blending == RW_BLENDING_AUTO ? stage->is_flat : blending == RW_BLENDING_SRGB;
}
