/* Takes a window's input into an engine. */
#ifndef RW_ENGINE_INPUT_LISTENER_H
#define RW_ENGINE_INPUT_LISTENER_H

#include "platform/window.h"

/* The engine's next frame sees each event. A lack of memory is reported. */
rw_input_listener rw_engine_input_listener(rw_engine *engine);

#endif
