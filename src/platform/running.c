/* Runs a child to its end, on any system. */
#include "platform/process.h"

#include "platform/child.h"
#include "platform/clock.h"

#include <math.h>
#include <string.h>

static bool keep_last(rw_buffer *text, size_t most) {
    if (text->length <= most)
        return false;
    memmove(text->bytes, text->bytes + text->length - most, most + 1);
    text->length = most;
    return true;
}

static rw_process_result run(const char *const *words, rw_child_errors errors, double seconds,
                             size_t most, rw_buffer *output) {
    static const double longest_step = 0.5; /* a longer one is a suspension */
    rw_child child;
    rw_process_result result = {.ending = RW_PROCESS_NOT_STARTED,
                                .code = rw_child_start(words, errors, &child)};
    if (result.code)
        return result;
    bool has_ended = false;
    for (double before = rw_clock_seconds(); result.seconds < seconds;) {
        char block[16 << 10];
        size_t size = rw_child_read(&child, block, sizeof block);
        if (size > 0)
            rw_buffer_add(output, block, size);
        else if (has_ended)
            break;
        else
            has_ended = rw_child_has_ended(&child, &result);
        result.has_dropped_output |= keep_last(output, most);
        double now = rw_clock_seconds();
        result.seconds += fmin(now - before, longest_step);
        before = now;
    }
    if (!has_ended) {
        rw_child_kill(&child);
        result.ending = RW_PROCESS_TIMED_OUT;
    }
    rw_child_close(&child);
    return result;
}

bool rw_process_run(const char *const *words, bool is_quiet, rw_buffer *output) {
    rw_process_result result =
        run(words, is_quiet ? RW_CHILD_ERRORS_DROPPED : RW_CHILD_ERRORS_SHOWN, INFINITY, SIZE_MAX,
            output);
    return result.ending == RW_PROCESS_EXITED && result.code == 0;
}

rw_process_result rw_process_run_for(const char *const *words, double seconds, size_t most,
                                     rw_buffer *output) {
    return run(words, RW_CHILD_ERRORS_PIPED, seconds, most, output);
}
