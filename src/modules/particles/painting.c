#include "modules/particles/painting.h"

#include "core/base/maths.h"
#include "rowan/extend/sort.h"

#include <stdlib.h>

/* Two unit vectors along a billboard's sides. */
typedef struct facing {
    rw_vec3 right, up;
} facing;

static facing turned_by(facing flat, double radians) {
    double cosine = cos(radians);
    double sine = sin(radians);
    return (facing){rw_vec3_add(rw_vec3_times(flat.right, cosine), rw_vec3_times(flat.up, sine)),
                    rw_vec3_add(rw_vec3_times(flat.up, cosine), rw_vec3_times(flat.right, -sine))};
}

/* With its top along `up`, and as nearly toward the view as that allows. */
static facing pivoting_on(const rw_view *view, rw_vec3 position, rw_vec3 up) {
    rw_vec3 away = view->orthographic ? view->forward : rw_vec3_subtract(position, view->position);
    rw_vec3 right = rw_vec3_normalized(rw_vec3_cross(away, up));
    if (rw_vec3_length(right) == 0)
        return (facing){view->right, view->up};
    return (facing){right, rw_vec3_normalized(up)};
}

/* A local particle turns with its emitter. */
static rw_quat frame_of(const rw_effect_instance *instance, const rw_track *track) {
    return track->is_in_world ? (rw_quat){.w = 1} : instance->placement.rotation;
}

static facing facing_of(const rw_effect_instance *instance, const rw_track *track,
                        const rw_view *view, const rw_particle_state *state) {
    if (track->orientation == RW_ALONG_VELOCITY)
        return pivoting_on(view, state->position, state->velocity);
    if (track->orientation == RW_FIXED) {
        rw_quat turn =
            rw_quat_multiply(frame_of(instance, track), rw_quat_from_euler(state->rotation));
        return (facing){rw_quat_rotate(turn, (rw_vec3){1, 0, 0}),
                        rw_quat_rotate(turn, (rw_vec3){0, 1, 0})};
    }
    facing flat = {view->right, view->up};
    if (track->orientation == RW_UPRIGHT)
        flat = pivoting_on(view, state->position, (rw_vec3){0, 1, 0});
    else if (track->orientation == RW_LEVEL)
        flat = (facing){rw_quat_rotate(frame_of(instance, track), (rw_vec3){1, 0, 0}),
                        rw_quat_rotate(frame_of(instance, track), (rw_vec3){0, 0, -1})};
    return turned_by(flat, state->rotation.z);
}

static rw_rect frame_at(const rw_track *track, const rw_particle_state *state) {
    const rw_frame_sheet *sheet = &track->sheet;
    double count = sheet->columns * sheet->rows;
    double frame =
        fmod(floor(sheet->fps > 0 ? state->age * sheet->fps : state->life_share * count), count);
    rw_vec2 size = {track->image->width / sheet->columns, track->image->height / sheet->rows};
    rw_vec2 low = {fmod(frame, sheet->columns) * size.x, floor(frame / sheet->columns) * size.y};
    return (rw_rect){low, {low.x + size.x, low.y + size.y}};
}

static void paint_billboard(const rw_effect_instance *instance, const rw_track *track,
                            const rw_particle_state *state, rw_canvas *canvas) {
    facing sides = facing_of(instance, track, &canvas->view, state);
    double length = track->orientation == RW_ALONG_VELOCITY ? track->stretch : 1;
    rw_affine placement = {
        state->position, rw_vec3_to_floats(sides.right), rw_vec3_to_floats(sides.up), {0, 0, 0}};
    rw_vec2 half = {state->size * track->aspect / 2, state->size * length / 2};
    rw_fill fill = {.image = track->image,
                    .color = state->color,
                    .filter = track->filter,
                    .blend = track->blend};
    if (track->image)
        fill.source = frame_at(track, state);
    rw_canvas_add_rect(canvas, &placement, (rw_rect){{-half.x, -half.y}, half}, &fill);
}

static void paint_model(const rw_effect_instance *instance, const rw_track *track,
                        const rw_particle_state *state, rw_canvas *canvas) {
    float size = (float)state->size;
    rw_transform placed = {
        state->position,
        rw_quat_multiply(frame_of(instance, track), rw_quat_from_euler(state->rotation)),
        {size, size, size}};
    rw_canvas_add_model(
        canvas, &(rw_painted_model){track->model, rw_affine_of_transform(&placed), state->color});
}

/* Among equals the older comes first, so that a flat effect does not flicker. */
static int compare_depths(const void *first_state, const void *second_state, void *view) {
    const rw_particle_state *first = *(const rw_particle_state *const *)first_state;
    const rw_particle_state *second = *(const rw_particle_state *const *)second_state;
    double gap = rw_view_depth(view, second->position) - rw_view_depth(view, first->position);
    return gap != 0 ? (gap > 0) - (gap < 0) : RW_COMPARE(first, second);
}

static void paint_track(const rw_effect_instance *instance, uint32_t index, rw_canvas *canvas,
                        rw_arena *scratch) {
    const rw_track *track = &instance->effect->tracks[index];
    const rw_particles *particles = &instance->tracks[index];
    rw_arena_reset(scratch);
    rw_particle_state *states = rw_arena_alloc(scratch, particles->count * sizeof *states);
    const rw_particle_state **order = rw_arena_alloc(scratch, particles->count * sizeof *order);
    canvas->failed |= !states || !order;
    if (!states || !order)
        return;
    for (uint32_t i = 0; i < particles->count; i++) {
        states[i] = rw_particle_now(instance, track, &particles->items[i]);
        order[i] = &states[i];
    }
    /* The other blends come out the same in any order. */
    if (!track->model && (track->blend == RW_BLEND_ALPHA || track->blend == RW_BLEND_PREMULTIPLIED))
        rw_sort_with(order, particles->count, sizeof *order, compare_depths, &canvas->view);
    for (uint32_t i = 0; i < particles->count; i++) {
        if (order[i]->size > 0)
            (track->model ? paint_model : paint_billboard)(instance, track, order[i], canvas);
    }
}

void rw_effect_instance_paint(const rw_effect_instance *instance, rw_node node, rw_canvas *canvas,
                              rw_arena *scratch) {
    if (rw_effect_instance_count(instance) == 0)
        return;
    rw_canvas_begin_group(canvas, node, instance->effect->order, instance->placement.position);
    for (uint32_t i = 0; i < instance->effect->track_count; i++)
        paint_track(instance, i, canvas, scratch);
}
