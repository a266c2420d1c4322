/* For a program that is built without sound output. */
#include "platform/sound.h"

rw_sound_output *rw_sound_output_create(const rw_allocator *allocator, rw_sound_source *source,
                                        void *user) {
    (void)allocator, (void)source, (void)user;
    return NULL;
}

void rw_sound_output_destroy(rw_sound_output *output) {
    (void)output;
}

bool rw_sound_output_update(rw_sound_output *output, double seconds) {
    (void)output, (void)seconds;
    return false;
}
