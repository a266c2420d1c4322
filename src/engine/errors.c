/* The last error, which C asks for and a script's failure shows. */
#include "engine/state.h"
#include "rowan/extend/value.h"

#include <stdio.h>

static void set_message(rw_engine *engine, const char *format, va_list values) RW_PRINTF(2, 0);

/* The earlier message may be one of the values. */
static void set_message(rw_engine *engine, const char *format, va_list values) {
    char message[sizeof engine->last_error];
    vsnprintf(message, sizeof message, format, values);
    engine->call.message = memcpy(engine->last_error, message, strlen(message) + 1);
}

rw_status rw_engine_fail(rw_engine *engine, rw_status status, const char *format, ...) {
    va_list values;
    va_start(values, format);
    set_message(engine, format, values);
    va_end(values);
    return status;
}

rw_status rw_call_fail(rw_call *call, const char *format, ...) {
    va_list values;
    va_start(values, format);
    set_message(call->engine, format, values);
    va_end(values);
    return RW_INVALID;
}

rw_status rw_call_report(rw_call *call, rw_severity severity, const char *format, ...) {
    va_list values;
    va_start(values, format);
    set_message(call->engine, format, values);
    va_end(values);
    return severity == RW_ERROR ? RW_CALL_COMPLAINS : RW_CALL_WARNS;
}

const char *rw_engine_last_error(const rw_engine *engine) {
    return engine->call.message ? engine->call.message : "";
}

rw_status rw_engine_fail_dead(rw_engine *engine) {
    return rw_engine_fail(engine, RW_DEAD_NODE, "the node has been destroyed, or is null");
}

rw_status rw_engine_check_value(rw_engine *engine, const rw_value *value) {
    const char *fault = rw_value_fault(value, NULL);
    return fault ? rw_engine_fail(engine, RW_INVALID, "that is no proper value: %s", fault) : RW_OK;
}
