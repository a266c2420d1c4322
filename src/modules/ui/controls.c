/* The UI takes its share of the input as a frame begins, against the layout that was last drawn, so
 * that the game never sees it. Scripts hear of clicks later, in the UI's step of the frame. */
#include "modules/ui/state.h"
#include "rowan/extend/engine.h"
#include "rowan/extend/input.h"
#include "rowan/node.h"
#include "rowan/scripts.h"

/* In seconds, for a direction that is held. */
static const double first_repeat = 0.4;
static const double later_repeats = 0.12;

static const struct {
    rw_ui_command command;
    const char *keys[4];
} bindings[] = {
    {RW_UI_LEFT, {"left", "pad_left", "pad_left_x-"}},
    {RW_UI_RIGHT, {"right", "pad_right", "pad_left_x+"}},
    {RW_UI_UP, {"up", "pad_up", "pad_left_y+"}},
    {RW_UI_DOWN, {"down", "pad_down", "pad_left_y-"}},
    {RW_UI_NEXT, {"tab"}},
    {RW_UI_CLICK, {"enter", "keypad_enter", "space", "pad_a"}},
    {RW_UI_SHIFT, {"left_shift", "right_shift"}},
    {RW_UI_POINT, {"mouse_left"}},
    {RW_UI_OTHER_BUTTON, {"mouse_right", "mouse_middle", "mouse_back", "mouse_forward"}},
};

static void check_memory(const rw_ui *ui, bool is_fine) {
    if (!is_fine)
        rw_report(rw_engine_diagnostics(ui->layout.engine), RW_ERROR, (rw_location){0},
                  "out of memory for the UI");
}

static void lay_out(rw_ui *ui) {
    if (!ui->controls.is_laid_out)
        check_memory(ui, rw_layout_update(&ui->layout, rw_input_screen_size(ui->layout.engine)));
    ui->controls.is_laid_out = true;
}

/* A captured pointer aims, and points at nothing. */
static rw_widget_box *box_under_pointer(rw_ui *ui) {
    if (!ui->controls.has_pointer || rw_input_mouse(ui->layout.engine).mode == RW_MOUSE_CAPTURED)
        return NULL;
    lay_out(ui);
    return rw_layout_box_at(&ui->layout, ui->controls.pointer);
}

static const rw_widget_box *button_of(const rw_widget_box *box) {
    return box ? box->button : NULL;
}

static void click(rw_ui *ui, const rw_widget_box *button) {
    check_memory(ui, rw_array_push(ui->layout.allocator, &ui->controls.clicks, button->node));
}

static bool press_pointer(rw_ui *ui, rw_ui_command command) {
    rw_widget_box *box = box_under_pointer(ui);
    const rw_widget_box *button = button_of(box);
    if (command == RW_UI_POINT && rw_box_is_usable(button))
        ui->controls.pressed = button->node;
    return box != NULL;
}

static void release_pointer(rw_ui *ui) {
    const rw_widget_box *button = button_of(box_under_pointer(ui));
    if (rw_box_is_usable(button) && rw_node_equal(button->node, ui->controls.pressed))
        click(ui, button);
    ui->controls.pressed = (rw_node){0};
}

static bool is_shifted(const rw_controls *controls) {
    for (int key = 0; key < RW_KEY_COUNT; key++) {
        if (controls->commands[key] == RW_UI_SHIFT && controls->owners[key] != RW_KEY_UP)
            return true;
    }
    return false;
}

/* Keys are the game's while no button has the focus. */
static bool obey(rw_ui *ui, rw_key key, double seconds_to_repeat) {
    rw_controls *controls = &ui->controls;
    rw_ui_command command = controls->commands[key];
    lay_out(ui);
    rw_focus_settle(ui, false);
    const rw_widget_box *focused = rw_focus_box(ui);
    /* A key that has to find the focus first does no more, so it clicks nothing unseen. */
    if (!focused) {
        rw_focus_settle(ui, true);
        controls->repeating = 0;
        return rw_focus_box(ui) != NULL;
    }
    controls->repeating = command != RW_UI_CLICK ? key : 0;
    controls->repeats_at = rw_engine_time(ui->layout.engine)->real_now + seconds_to_repeat;
    if (command == RW_UI_CLICK)
        click(ui, focused);
    else
        rw_focus_move(ui, focused,
                      command == RW_UI_NEXT && is_shifted(controls) ? RW_UI_PREVIOUS : command);
    return true;
}

static bool press(rw_ui *ui, rw_key key) {
    rw_ui_command command = ui->controls.commands[key];
    if (command == RW_UI_POINT || command == RW_UI_OTHER_BUTTON)
        return press_pointer(ui, command);
    return command != RW_UI_SHIFT && obey(ui, key, first_repeat);
}

/* A release always goes on to the game, to which it is no news if the press was the UI's. */
static bool take_key(rw_ui *ui, rw_key key, bool is_down) {
    rw_controls *controls = &ui->controls;
    if (is_down && controls->owners[key] == RW_KEY_UP)
        controls->owners[key] = press(ui, key) ? RW_KEY_OF_UI : RW_KEY_OF_GAME;
    if (is_down)
        return controls->owners[key] == RW_KEY_OF_UI;
    if (controls->owners[key] == RW_KEY_OF_UI && controls->commands[key] == RW_UI_POINT)
        release_pointer(ui);
    controls->repeating = controls->repeating == key ? 0 : controls->repeating;
    controls->owners[key] = RW_KEY_UP;
    return false;
}

static bool take_event(void *user, const rw_input_event *event) {
    rw_ui *ui = user;
    rw_controls *controls = &ui->controls;
    if (event->kind == RW_INPUT_MOUSE) {
        controls->pointer_has_moved = true;
        controls->has_pointer = true;
        controls->pointer = (rw_vec2){event->x, event->y};
    }
    return event->kind == RW_INPUT_KEY && controls->commands[event->key] != RW_UI_NONE &&
           take_key(ui, event->key, event->x >= RW_DOWN_STRENGTH);
}

/* Where a menu has a focus, it follows a pointer that moves, so that only one button is lit. */
static void follow_pointer(rw_ui *ui) {
    rw_controls *controls = &ui->controls;
    rw_widget_box *box = box_under_pointer(ui);
    const rw_widget_box *button = button_of(box);
    const rw_widget_box *hovered = button ? button : box;
    rw_widget *former = rw_ui_widget(ui, controls->hovered);
    if (former)
        former->hovered = false;
    controls->hovered = hovered ? hovered->node : (rw_node){0};
    if (hovered)
        hovered->widget->hovered = true;
    if (controls->pointer_has_moved && rw_box_is_usable(button) && rw_focus_box(ui))
        rw_focus_step_to(ui, button);
    controls->pointer_has_moved = false;
}

static void finish_input(rw_engine *engine, double seconds, void *user) {
    (void)seconds;
    rw_ui *ui = user;
    /* Systems before this one may have changed the world. */
    ui->controls.is_laid_out = false;
    if (ui->focus.turns > 0) {
        lay_out(ui);
        rw_focus_settle(ui, false);
    }
    if (ui->controls.repeating && rw_engine_time(engine)->real_now >= ui->controls.repeats_at)
        obey(ui, ui->controls.repeating, later_repeats);
    follow_pointer(ui);
    ui->controls.is_laid_out = false;
}

static void complain_once(rw_ui *ui, rw_node node, const char *function) {
    rw_widget *widget = rw_ui_widget(ui, node);
    if (!widget || widget->has_complained)
        return;
    widget->has_complained = true;
    rw_report(rw_engine_diagnostics(ui->layout.engine), RW_ERROR,
              (rw_location){.file = rw_engine_scene_path(ui->layout.engine)},
              "node '%s': widget.on_click: no script at or above it has a function '%s'",
              rw_node_name(ui->layout.world, node), function);
}

/* A script may change the widget, so the function's name is a copy. */
static void call_handler(rw_ui *ui, rw_node node, const char *name) {
    const rw_layout *layout = &ui->layout;
    char *function = rw_copy_text(layout->allocator, name);
    check_memory(ui, function != NULL);
    rw_value argument = rw_value_of_node(NULL, node);
    rw_node holder = node;
    while (function && !rw_node_is_null(holder) &&
           rw_script_call(layout->engine, holder, function, &argument, 1, NULL) == RW_NOT_FOUND)
        holder = rw_node_parent(layout->world, holder);
    if (rw_node_is_null(holder))
        complain_once(ui, node, function);
    rw_free(layout->allocator, function);
}

static void tell_of_clicks(rw_engine *engine, double seconds, void *user) {
    (void)engine, (void)seconds;
    rw_ui *ui = user;
    rw_controls *controls = &ui->controls;
    while (controls->clicked.count > 0) {
        rw_widget *widget = rw_ui_widget(ui, controls->clicked.items[--controls->clicked.count]);
        if (widget)
            widget->clicked = false;
    }
    for (uint32_t i = 0; i < controls->clicks.count; i++) {
        rw_node node = controls->clicks.items[i];
        rw_widget *widget = rw_ui_widget(ui, node);
        if (!widget || !rw_node_takes_part(ui->layout.world, node))
            continue;
        widget->clicked = rw_array_push(ui->layout.allocator, &controls->clicked, node);
        check_memory(ui, widget->clicked);
        if (widget->on_click && *widget->on_click)
            call_handler(ui, node, widget->on_click);
    }
    controls->clicks.count = 0;
}

rw_status rw_ui_add_controls(rw_ui *ui) {
    rw_engine *engine = ui->layout.engine;
    for (size_t i = 0; i < RW_COUNT(bindings); i++) {
        for (size_t j = 0; j < RW_COUNT(bindings[i].keys) && bindings[i].keys[j]; j++)
            ui->controls.commands[rw_key_find(bindings[i].keys[j])] = (uint8_t)bindings[i].command;
    }
    rw_input_set_filter(engine, take_event, ui);
    const rw_system_def input = {
        .name = "ui", .phase = RW_PHASE_INPUT, .run = finish_input, .user = ui};
    const rw_system_def clicks = {
        .name = "ui", .phase = RW_PHASE_UI, .run = tell_of_clicks, .user = ui};
    rw_status status = rw_engine_add_system(engine, &input);
    return status == RW_OK ? rw_engine_add_system(engine, &clicks) : status;
}
