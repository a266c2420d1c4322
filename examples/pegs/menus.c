/* The buttons, the counters and the result. */
#include "game.h"

#include <stdio.h>

static void follow_buttons(rw_engine *engine, double seconds, void *state) {
    (void)seconds;
    const game *self = state;
    if (rw_widget_clicked(engine, rw_world_find(self->world, "Play")))
        rw_engine_load_scene(engine, "board");
    if (rw_widget_clicked(engine, rw_world_find(self->world, "Quit")))
        rw_engine_quit(engine, 0);
}

static void show_number(const game *self, const char *label, int64_t number) {
    char text[64];
    snprintf(text, sizeof text, "%s\n%lld", label, (long long)number);
    rw_widget_set_text(self->engine, rw_world_find(self->world, label), text);
}

static void show_counters(rw_engine *engine, double seconds, void *state) {
    (void)engine, (void)seconds;
    const game *self = state;
    show_number(self, "Balls", self->balls_left);
    show_number(self, "Score", self->score);
}

static void show_result(rw_engine *engine, const rw_event *event, void *state) {
    game *self = state;
    bool has_won = event->payload->boolean;
    rw_node_set_active(self->world, rw_world_find(self->world, "Result"), true);
    rw_widget_set_text(engine, rw_world_find(self->world, "Verdict"),
                       has_won ? "All the gold!" : "Out of balls");
    play_sound(self, has_won ? "sounds/won.wav" : "sounds/lost.wav", 1);
}

rw_status add_menus(game *self) {
    rw_system_def buttons = {"buttons", RW_PHASE_UPDATE, follow_buttons, .user = self};
    rw_system_def counters = {"counters", RW_PHASE_LATE_UPDATE, show_counters, .user = self};
    rw_subscription_def result = {.name = "round_over", .callback = show_result, .user = self};
    rw_status status = rw_engine_add_system(self->engine, &buttons);
    if (status == RW_OK)
        status = rw_engine_add_system(self->engine, &counters);
    if (status == RW_OK)
        status = rw_event_subscribe(self->engine, &result, NULL);
    return status;
}
