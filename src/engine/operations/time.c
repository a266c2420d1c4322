#include "engine/operations/topics.h"
#include "engine/state.h"

RW_GLUE_GIVING(frame, number, (double)call->engine->time.frame)
RW_GLUE_GIVING(now, number, call->engine->time.now)
RW_GLUE_GIVING(real_dt, number, call->engine->time.real_dt)
RW_GLUE_GIVING(scale, number, call->engine->time.scale)
RW_GLUE(set_scale, rw_engine_set_time_scale(call->engine, call->arguments[0].number))

static const rw_operation rows[] = {
    {"time.frame: integer", frame,
     .doc = "From 1, across scene switches; 0 in the first `on_ready`.", .c = "rw_engine_time"},
    {"time.now: number", now, .doc = "Seconds of game time: scaled, and still while paused.",
     .c = "rw_engine_time"},
    {"time.real_dt: number", real_dt, .doc = "The length of this frame, whatever the scale.",
     .c = "rw_engine_time"},
    {"time.scale: number", scale,
     "Multiplies `dt` and the rate of ticks, from the next frame on. From 0 to 100.", set_scale,
     .c = "rw_engine_set_time_scale"},
    {.signature = "timer.after(seconds: number, callback: function) -> Timer",
     .doc = "Calls back once, in game time, unless the script instance ends or is reloaded first.",
     .c = "rw_timer_after"},
    {.signature = "timer.every(seconds: number, callback: function) -> Timer",
     .doc = "Calls back again and again, as often at any frame rate, but not while it waits. With "
            "0, once a frame.",
     .c = "rw_timer_every"},
    {.signature = "Timer:cancel()",
     .doc = "Stops the timer, even in the middle of a `wait`.",
     .c = "rw_timer_cancel"},
    {.signature = "wait(seconds: number?)",
     .doc = "In a timer's callback, a test, or what they `call`: goes on after that long, or in "
            "the next frame."},
};

const rw_topic rw_time_topic = {"Time", rows, RW_COUNT(rows)};
