#include "engine/languages.h"
#include "engine/operations/topics.h"
#include "engine/state.h"

static const char *const mouse_modes[] = {"visible", "hidden", "captured"};

static rw_status read_button(rw_call *call, int argument, rw_button *button) {
    const char *name = call->arguments[argument].text;
    return rw_input_button(call->engine, name, button) == RW_OK
               ? RW_OK
               : rw_input_refuse_name(call->engine, name);
}

static rw_status give_state(rw_call *call, size_t field) {
    rw_button button = {0};
    rw_status status = read_button(call, 0, &button);
    call->result.boolean = *(const bool *)((const char *)&button + field);
    return status;
}

RW_GLUE(down, give_state(call, offsetof(rw_button, down)))
RW_GLUE(pressed, give_state(call, offsetof(rw_button, pressed)))
RW_GLUE(released, give_state(call, offsetof(rw_button, released)))

static rw_status axis(rw_call *call) {
    rw_button negative;
    rw_button positive = {0};
    rw_status status = read_button(call, 0, &negative);
    if (status == RW_OK)
        status = read_button(call, 1, &positive);
    call->result.number = positive.strength - negative.strength;
    return status;
}

RW_GLUE_GIVING(mouse, vec2, rw_input_mouse(call->engine).position)
RW_GLUE_GIVING(mouse_delta, vec2, rw_input_mouse(call->engine).movement)
RW_GLUE_GIVING(wheel, number, rw_input_mouse(call->engine).wheel.y)
RW_GLUE_GIVING(mouse_mode, text, mouse_modes[rw_input_mouse(call->engine).mode])

static rw_status set_mouse_mode(rw_call *call) {
    for (size_t mode = 0; mode < RW_COUNT(mouse_modes); mode++) {
        if (rw_same_name(call->arguments[0].text, mouse_modes[mode])) {
            rw_input_set_mouse_mode(call->engine, (rw_mouse_mode)mode);
            return RW_OK;
        }
    }
    return rw_call_fail(call, "'%.60s' is not one of visible, hidden, captured",
                        call->arguments[0].text);
}

RW_GLUE_GIVING(window_size, vec2, rw_input_screen_size(call->engine))

static rw_status simulate(rw_call *call, rw_input_event event) {
    if (!rw_engine_test_is_running(call->engine))
        return rw_call_fail(call, "only a run with --test can make input");
    return rw_input_push(call->engine, event);
}

/* An action stands for its first key. */
static rw_status simulate_key(rw_call *call, double strength) {
    const rw_project *project = &call->engine->project;
    const char *name = call->arguments[0].text;
    rw_key key = rw_key_find(name);
    for (uint32_t i = 0; i < project->action_count; i++) {
        const rw_action *action = &project->actions[i];
        bool is_meant = key ? strcmp(action->name, name) == 0 : rw_same_name(action->name, name);
        if (is_meant && action->key_count > 0)
            return simulate(call, (rw_input_event){RW_INPUT_KEY, action->keys[0], strength, 0});
    }
    return key ? simulate(call, (rw_input_event){RW_INPUT_KEY, key, strength, 0})
               : rw_input_refuse_name(call->engine, name);
}

RW_GLUE(press, simulate_key(call, rw_call_number(call, 1, 1)))
RW_GLUE(release, simulate_key(call, 0))

/* It moves from where the input that is on its way will have left it. */
static rw_status point_at(rw_call *call) {
    const rw_input *input = &call->engine->input;
    rw_vec2 from = input->pointer;
    for (uint32_t i = 0; i < input->queue.count; i++) {
        if (input->queue.items[i].kind == RW_INPUT_MOUSE)
            from = (rw_vec2){input->queue.items[i].x, input->queue.items[i].y};
    }
    rw_vec2 to = call->arguments[0].vec2;
    rw_status status = simulate(call, (rw_input_event){RW_INPUT_MOUSE, 0, to.x, to.y});
    return status == RW_OK
               ? simulate(call, (rw_input_event){RW_INPUT_MOVE, 0, to.x - from.x, to.y - from.y})
               : status;
}

static const rw_operation rows[] = {
    {"input.down(name: string) -> boolean", down,
     .doc = "Of a key or an action. An axis is down past half way.", .c = "rw_input_down"},
    {"input.pressed(name: string) -> boolean", pressed,
     .doc = "True for one frame; in `on_fixed_update`, for exactly one tick.",
     .c = "rw_input_pressed"},
    {"input.released(name: string) -> boolean", released, .doc = "Likewise.",
     .c = "rw_input_released"},
    {"input.axis(negative: string, positive: string) -> number", axis,
     .doc = "From -1 to 1, and analog where the source is.", .c = "rw_input_axis"},
    {"input.mouse() -> vec2", mouse, .doc = "In pixels from the top left.", .c = "rw_input_mouse"},
    {"input.mouse_delta() -> vec2", mouse_delta,
     .doc = "The movement since the last frame or tick, also while captured.",
     .c = "rw_input_mouse"},
    {"input.wheel() -> number", wheel,
     .doc = "Notches since the last frame or tick; positive away from the user.",
     .c = "rw_input_mouse"},
    {"input.mouse_mode() -> string", mouse_mode, .doc = "What was last set.",
     .c = "rw_input_mouse"},
    {"input.set_mouse_mode(mode: string)", set_mouse_mode,
     .doc = "`visible`, `hidden` or `captured`.", .c = "rw_input_set_mouse_mode"},
    {"window.size() -> vec2", window_size, .doc = "In pixels. A headless run has a size too.",
     .c = "rw_input_screen_size"},
    {"input.press(name: string, strength: number?)", press,
     .doc = "In a test: holds a key, or an action's first key, from the next frame on.",
     .c = "rw_input_push"},
    {"input.release(name: string)", release, .doc = "In a test: lets go of it.",
     .c = "rw_input_push"},
    {"input.point_at(point: vec2)", point_at,
     .doc = "In a test: moves the pointer there, which `mouse_delta` shows.", .c = "rw_input_push"},
};

const rw_topic rw_input_topic = {"Input", rows, RW_COUNT(rows)};
