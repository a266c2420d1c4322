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
    for (uint32_t row = 0; !*(bool *)found && row < batch->nodes.count; row++)
        *(bool *)found |= shapes[row].visible;
}

static void note_models(rw_world *world, const rw_batch *batch, void *found) {
    const rw_mesh_renderer *models = batch->columns[0];
    (void)world;
    for (uint32_t row = 0; !*(bool *)found && row < batch->nodes.count; row++)
        *(bool *)found |= models[row].visible && *models[row].mesh;
}

/* A lamp lights only solids, so a scene that has one is waiting for them. */
static bool has_solids(const rw_render_list *list) {
    bool found = false;
    rw_query_each(list->shapes, note_shapes, &found);
    rw_query_each(list->models, note_models, &found);
    rw_query_each(list->fields, note_any, &found);
    rw_query_each(list->lights, note_any, &found);
    return found;
}

/* Sprites, flat shapes and tile maps are the painters that have an extent. */
static bool has_flat_things(const rw_render_list *list) {
    const rw_drawing *drawing = rw_engine_drawing(list->engine);
    for (uint32_t i = 0; i < drawing->painters.count; i++) {
        const rw_painter *painter = &drawing->painters.items[i];
        if (painter->extent && rw_world_has_any(list->world, painter->component))
            return true;
    }
    return false;
}

static rw_blending blending_of_world(const rw_render_list *list) {
    if (has_solids(list))
        return RW_BLENDING_LINEAR;
    return has_flat_things(list) ? RW_BLENDING_SRGB : RW_BLENDING_AUTO;
}

void rw_color_space_enter_scene(rw_render_list *list) {
    list->scene_blending = blending_of_world(list);
}

static void choose_if_open(rw_engine *engine, double seconds, void *user) {
    rw_render_list *list = user;
    (void)engine, (void)seconds;
    if (list->scene_blending == RW_BLENDING_AUTO)
        list->scene_blending = blending_of_world(list);
}

rw_status rw_color_space_open(rw_render_list *list) {
    const rw_system_def system = {NULL, RW_PHASE_DRAW, choose_if_open, list, .when_paused = true};
    return rw_engine_add_system(list->engine, &system);
}

/* The editor's world is the scene's file, and is drawn as a game that started from it would be. */
bool rw_blends_in_srgb(const rw_render_list *list) {
    rw_blending blending = list->lighting.blending;
    if (blending == RW_BLENDING_AUTO && rw_engine_time(list->engine)->frame > 0)
        blending = list->scene_blending;
    if (blending == RW_BLENDING_AUTO)
        blending = blending_of_world(list);
    return blending != RW_BLENDING_LINEAR;
}
