/* Floptle's `audio`, as an audio_source. */
#include "core/scene/dialects/floptle_import.h"

#include <math.h>

/* Each kind gets its own warning, and only where it would be heard. */
static void keep_what_differs(rw_import *import, const rw_value *params) {
    const rw_value *mode = rw_floptle_field(params, "mode");
    const rw_value *falloff = rw_floptle_field(params, "falloff");
    const rw_value *end = rw_floptle_field(params, "end");
    rw_import_keep_others(import, "audio", params,
                          "volume pitch track mode falloff end min_distance max_distance pan=0");
    if (rw_floptle_is_named(mode, "Distance"))
        rw_import_keep_unknown(import, import->node, "audio_mode", mode);
    if (!rw_floptle_is_named(falloff, "Inverse") && !rw_floptle_is_named(mode, "Flat"))
        rw_import_keep_unknown(import, import->node, "audio_falloff", falloff);
    if (rw_floptle_is_named(end, "Destroy"))
        rw_import_keep_unknown(import, import->node, "audio_end", end);
}

void rw_import_audio(rw_import *import, const rw_value *audio) {
    const rw_value *params = rw_floptle_field(audio, "params");
    const rw_value *track = rw_floptle_field(params, "track");
    rw_value *source = rw_import_put_table(import, import->node, "audio_source");
    rw_import_put_asset(import, source, "clip", rw_floptle_field(audio, "clip"));
    rw_import_pass_on(import, source, "volume", rw_floptle_field(params, "volume"));
    rw_import_pass_on(import, source, "pitch", rw_floptle_field(params, "pitch"));
    rw_import_put_bool(import, source, "looped",
                       rw_floptle_is_named(rw_floptle_field(params, "end"), "Loop"));
    rw_import_put_bool(import, source, "spatial",
                       !rw_floptle_is_named(rw_floptle_field(params, "mode"), "Flat"));
    rw_import_put_bool(import, source, "auto_play", rw_floptle_flag(audio, "play_on_start", true));
    if (!rw_floptle_is_named(track, "") && !rw_floptle_is_named(track, "Master"))
        rw_import_pass_on(import, source, "bus", track);
    rw_import_put_number(import, source, "min_distance",
                         fmax(rw_floptle_number(params, "min_distance", 2), 0.01));
    rw_import_put_number(import, source, "max_distance",
                         fmax(rw_floptle_number(params, "max_distance", 50), 0.01));
    keep_what_differs(import, params);
    rw_import_keep_others(import, "audio", audio, "clip play_on_start params");
}
