/* Input as lines of text: what `--input` reads, and with frame times and hashes, a recording.
 *
 *     3 press space           3 release space         3 axis pad_left_x -0.5
 *     3 mouse 640 360         3 move 4 -2             3 wheel 0 1
 *     3 resize 800 600        3 frame SECONDS HASH    0 seed 5
 */
#ifndef RW_ENGINE_INPUT_RECORDING_H
#define RW_ENGINE_INPUT_RECORDING_H

#include "rowan/extend/buffer.h"
#include "rowan/extend/diagnostics.h"
#include "rowan/input.h"

typedef struct rw_timed_event {
    uint64_t frame;
    rw_input_event event;
} rw_timed_event;

typedef struct rw_recorded_frame {
    double seconds;
    uint64_t hash;
    uint32_t line;
} rw_recorded_frame;

/* Start one zeroed, with its allocator. */
typedef struct rw_input_journal {
    const rw_allocator *allocator;
    const char *file;
    RW_ARRAY(rw_timed_event) events;    /* by frame */
    RW_ARRAY(rw_recorded_frame) frames; /* from frame 0; none in a plain input file */
    uint32_t next_event;
    uint64_t seed;
} rw_input_journal;

/* Every fault is reported with its line. */
rw_status rw_input_journal_read(rw_input_journal *journal, const rw_files *files,
                                rw_diagnostics *diagnostics, const char *file, bool is_recording);
void rw_input_journal_free(rw_input_journal *journal);

/* Pushes the events up to those of `frame`. */
void rw_input_journal_feed(rw_input_journal *journal, rw_engine *engine, uint64_t frame);

/* Whether the world is as it was after the same frame of the recording. If not, that is reported.
 */
bool rw_input_journal_matches(const rw_input_journal *journal, rw_engine *engine);

/* To record: the header once, then around the start and around each frame the other two. */
void rw_record_header(rw_buffer *out, uint64_t seed);
void rw_record_input(rw_buffer *out, const rw_engine *engine, uint64_t frame);
void rw_record_frame(rw_buffer *out, rw_engine *engine);

#endif
