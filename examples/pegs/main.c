#include "game.h"

void play_sound(game *self, const char *clip, double pitch) {
    rw_sound_def sound = rw_default_sound(clip);
    sound.pitch = pitch;
    rw_audio_play(self->engine, &sound, NULL);
}

static rw_status setup(rw_engine *engine, void *state) {
    game *self = state;
    self->engine = engine;
    self->world = rw_engine_world(engine);
    rw_status status = add_cannon(self);
    if (status == RW_OK)
        status = add_board(self);
    if (status == RW_OK)
        status = add_menus(self);
    return status;
}

int main(int argc, char **argv) {
    static const rw_plugin plugin = {.name = "pegs", .state_size = sizeof(game), .setup = setup};
    return rw_main(argc, argv, &plugin);
}
