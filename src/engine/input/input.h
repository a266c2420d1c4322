/* Takes the queue of input events into frames and ticks. */
#ifndef RW_ENGINE_INPUT_INPUT_H
#define RW_ENGINE_INPUT_INPUT_H

#include "engine/input/state.h"

rw_status rw_input_init(rw_input *input, const rw_allocator *allocator, const rw_project *project,
                        const rw_time *time);
void rw_input_free(rw_input *input, const rw_allocator *allocator);

/* Takes only the screen's size and the pointer's place from the queue, for the first `on_ready`. */
void rw_input_apply_pointer(rw_input *input);

void rw_input_begin_frame(rw_input *input, bool keeps_queue);
void rw_input_begin_tick(rw_input *input);
void rw_input_end_tick(rw_input *input);

#endif
