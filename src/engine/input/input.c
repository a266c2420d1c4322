#include "engine/input/input.h"

#include "engine/input/keys.h"
#include "engine/state.h"

#include <math.h>

static bool add_action(rw_input *input, const rw_allocator *allocator, rw_action action) {
    return rw_map_put(allocator, &input->names, action.name, strlen(action.name),
                      RW_KEY_COUNT + input->actions.count) &&
           rw_array_push(allocator, &input->actions, action);
}

rw_status rw_input_init(rw_input *input, const rw_allocator *allocator, const rw_project *project,
                        const rw_time *time) {
    static const char *const either_hand[] = {"shift", "ctrl", "alt", "super"};
    input->time = time;
    input->screen = project->window_size;
    bool fine = true;
    for (int key = 1; key < RW_KEY_COUNT; key++) {
        const char *name = rw_key_name((rw_key)key);
        fine = fine &&
               (!name || rw_map_put(allocator, &input->names, name, strlen(name), (uint32_t)key));
    }
    for (size_t i = 0; i < RW_COUNT(either_hand); i++) {
        input->twins[i][0] = rw_key_find(either_hand[i]);
        input->twins[i][1] = rw_key_twin(either_hand[i]);
        fine =
            fine && add_action(input, allocator, (rw_action){either_hand[i], input->twins[i], 2});
    }
    for (uint32_t i = 0; i < project->action_count; i++)
        fine = fine && add_action(input, allocator, project->actions[i]);
    input->controls =
        rw_alloc_zeroed(allocator, (RW_KEY_COUNT + input->actions.count) * sizeof(rw_control));
    return fine && input->controls ? RW_OK : RW_NO_MEMORY;
}

void rw_input_free(rw_input *input, const rw_allocator *allocator) {
    rw_array_free(allocator, &input->queue);
    rw_array_free(allocator, &input->actions);
    rw_map_free(allocator, &input->names);
    rw_map_free(allocator, &input->misspelt);
    rw_free(allocator, input->controls);
}

rw_status rw_input_push(rw_engine *engine, rw_input_event event) {
    if (!isfinite(event.x) || !isfinite(event.y) || (unsigned)event.kind > RW_INPUT_RESIZE ||
        (event.kind == RW_INPUT_RESIZE && (event.x < 1 || event.y < 1)))
        return RW_INVALID;
    if (event.kind == RW_INPUT_KEY && !rw_key_name(event.key))
        return RW_NOT_FOUND;
    return rw_array_push(rw_engine_allocator(engine), &engine->input.queue, event) ? RW_OK
                                                                                   : RW_NO_MEMORY;
}

/* For the input that is coming in now. */
static rw_tick_kind recipient(const rw_input *input) {
    if (input->time->scale == 0)
        return RW_NO_TICK;
    return input->time->paused ? RW_PAUSE_TICK : RW_GAME_TICK;
}

static void set_strength(rw_input *input, rw_control *control, double strength) {
    bool was_down = control->strength >= RW_DOWN_STRENGTH;
    bool is_down = strength >= RW_DOWN_STRENGTH;
    control->strength = strength;
    if (was_down == is_down)
        return;
    control->since_frame.pressed |= is_down;
    control->since_frame.released |= was_down;
    rw_tick_kind kind = recipient(input);
    control->since_tick[kind].pressed |= is_down;
    control->since_tick[kind].released |= was_down;
    input->has_frame_edges = true;
    input->has_tick_edges[kind] = true;
}

static void apply_key(rw_input *input, rw_key key, double strength) {
    set_strength(input, &input->controls[key], rw_clamp(strength, 0, 1));
    for (uint32_t i = 0; i < input->actions.count; i++) {
        const rw_action *action = &input->actions.items[i];
        double strongest = 0;
        for (uint32_t j = 0; j < action->key_count; j++)
            strongest = fmax(strongest, input->controls[action->keys[j]].strength);
        set_strength(input, &input->controls[RW_KEY_COUNT + i], strongest);
    }
}

static void add_to_both(rw_vec2 *first, rw_vec2 *second, const rw_input_event *event) {
    *first = (rw_vec2){first->x + event->x, first->y + event->y};
    *second = (rw_vec2){second->x + event->x, second->y + event->y};
}

void rw_input_set_filter(rw_engine *engine, rw_input_filter *filter, void *user) {
    engine->input.filter = filter;
    engine->input.filter_user = user;
}

void rw_input_apply_pointer(rw_input *input) {
    for (uint32_t i = 0; i < input->queue.count; i++) {
        const rw_input_event *event = &input->queue.items[i];
        if (event->kind == RW_INPUT_MOUSE)
            input->pointer = (rw_vec2){event->x, event->y};
        else if (event->kind == RW_INPUT_RESIZE)
            input->screen = (rw_vec2){event->x, event->y};
    }
}

static void spend(rw_input *input, rw_tick_kind kind) {
    for (uint32_t i = 0; input->has_tick_edges[kind] && i < RW_KEY_COUNT + input->actions.count;
         i++)
        input->controls[i].since_tick[kind] = (rw_edges){0};
    input->has_tick_edges[kind] = false;
    input->since_tick[kind] = (rw_motion){0};
}

void rw_input_begin_frame(rw_input *input, bool keeps_queue) {
    rw_motion *since_tick = &input->since_tick[recipient(input)];
    if (!input->time->paused)
        spend(input, RW_PAUSE_TICK);
    for (uint32_t i = 0; input->has_frame_edges && i < RW_KEY_COUNT + input->actions.count; i++)
        input->controls[i].since_frame = (rw_edges){0};
    input->has_frame_edges = false;
    input->since_frame = (rw_motion){0};
    input->kept = keeps_queue ? input->queue.count : 0;
    if (keeps_queue)
        return;
    rw_input_apply_pointer(input);
    for (uint32_t i = 0; i < input->queue.count; i++) {
        const rw_input_event *event = &input->queue.items[i];
        if (input->filter && input->filter(input->filter_user, event))
            continue;
        if (event->kind == RW_INPUT_KEY)
            apply_key(input, event->key, event->x);
        else if (event->kind == RW_INPUT_MOVE)
            add_to_both(&input->since_frame.movement, &since_tick->movement, event);
        else if (event->kind == RW_INPUT_WHEEL)
            add_to_both(&input->since_frame.wheel, &since_tick->wheel, event);
    }
    input->queue.count = 0;
}

void rw_input_begin_tick(rw_input *input) {
    input->in_tick = true;
    input->tick_kind = input->time->paused ? RW_PAUSE_TICK : RW_GAME_TICK;
}

rw_tick_kind rw_input_tick_kind(const rw_engine *engine) {
    return engine->input.tick_kind;
}

void rw_input_end_tick(rw_input *input) {
    spend(input, RW_PAUSE_TICK);
    spend(input, input->tick_kind);
    input->in_tick = false;
}

/* 0 if there is none. */
static uint32_t find_control(const rw_input *input, const char *name) {
    const uint32_t *usual = rw_map_find(&input->names, name);
    if (usual)
        return *usual;
    for (uint32_t i = input->actions.count; i-- > 0;) {
        if (rw_same_name(input->actions.items[i].name, name))
            return RW_KEY_COUNT + i;
    }
    return rw_key_find(name);
}

const rw_control *rw_input_controls(const rw_engine *engine, uint32_t *count) {
    *count = RW_KEY_COUNT + engine->input.actions.count;
    return engine->input.controls;
}

rw_status rw_input_button(const rw_engine *engine, const char *name, rw_button *button) {
    return rw_input_button_among(engine, engine->input.controls, name, button);
}

rw_status rw_input_button_among(const rw_engine *engine, const rw_control *controls,
                                const char *name, rw_button *button) {
    const rw_input *input = &engine->input;
    uint32_t index = name ? find_control(input, name) : 0;
    const rw_control *control = &controls[index];
    rw_edges edges = input->in_tick ? control->since_tick[input->tick_kind] : control->since_frame;
    /* A tap that is over before anyone has looked is down for one look. */
    bool is_tap = edges.pressed && control->strength < RW_DOWN_STRENGTH;
    *button = (rw_button){.strength = is_tap ? 1 : control->strength,
                          .down = is_tap || control->strength >= RW_DOWN_STRENGTH,
                          .pressed = edges.pressed,
                          .released = edges.released};
    return index ? RW_OK : RW_NOT_FOUND;
}

rw_mouse rw_input_mouse(const rw_engine *engine) {
    const rw_input *input = &engine->input;
    rw_motion motion = input->in_tick ? input->since_tick[input->tick_kind] : input->since_frame;
    return (rw_mouse){input->pointer, motion.movement, motion.wheel, input->mode};
}

void rw_input_set_mouse_mode(rw_engine *engine, rw_mouse_mode mode) {
    if ((unsigned)mode <= RW_MOUSE_CAPTURED)
        engine->input.mode = mode;
}

rw_vec2 rw_input_screen_size(const rw_engine *engine) {
    return engine->input.screen;
}
