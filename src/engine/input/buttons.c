/* Keys and actions by name, for a caller that does not look at a status. */
#include "engine/input/keys.h"
#include "engine/state.h"

rw_status rw_input_refuse_name(rw_engine *engine, const char *name) {
    const rw_project *project = &engine->project;
    rw_speller speller = {.typed = name};
    for (uint32_t i = 0; i < project->action_count; i++)
        rw_speller_offer(&speller, project->actions[i].name);
    rw_keys_offer(&speller);
    return rw_engine_fail(engine, RW_NOT_FOUND, "there is no key or action '%.100s'%s", name,
                          rw_speller_hint(&speller));
}

static rw_button button_of(rw_engine *engine, const char *name) {
    rw_button button;
    if (rw_input_button(engine, name, &button) == RW_OK)
        return button;
    if (rw_map_is_first(&engine->texts, &engine->input.misspelt, name)) {
        rw_input_refuse_name(engine, name);
        rw_report(rw_engine_diagnostics(engine), RW_ERROR, (rw_location){0}, "%s",
                  rw_engine_last_error(engine));
    }
    return (rw_button){0};
}

bool rw_input_down(rw_engine *engine, const char *name) {
    return button_of(engine, name).down;
}

bool rw_input_pressed(rw_engine *engine, const char *name) {
    return button_of(engine, name).pressed;
}

bool rw_input_released(rw_engine *engine, const char *name) {
    return button_of(engine, name).released;
}

double rw_input_axis(rw_engine *engine, const char *negative, const char *positive) {
    return button_of(engine, positive).strength - button_of(engine, negative).strength;
}
