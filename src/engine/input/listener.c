#include "engine/input/listener.h"

#include "rowan/extend/engine.h"

static void take(void *engine, rw_input_event event) {
    rw_status status = rw_input_push(engine, event);
    if (status != RW_OK && status != RW_NOT_FOUND)
        rw_report(rw_engine_diagnostics(engine), RW_ERROR, (rw_location){0},
                  "cannot take input: %s", rw_status_text(status));
}

rw_input_listener rw_engine_input_listener(rw_engine *engine) {
    return (rw_input_listener){take, engine};
}
