#include "engine/input/recording.h"

#include "core/base/number.h"
#include "engine/input/keys.h"
#include "engine/state.h"
#include "engine/world_hash.h"
#include "rowan/extend/sort.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const char header[] = "# Rowan recording, format ";

/* It changes with the file's lines, and whenever the same game comes to other hashes. */
static const char format[] = "2";

static const char *const point_verbs[] = {
    [RW_INPUT_MOUSE] = "mouse",
    [RW_INPUT_MOVE] = "move",
    [RW_INPUT_WHEEL] = "wheel",
    [RW_INPUT_RESIZE] = "resize",
};

enum {
    MOST_WORDS = 4,
    WORD_SIZE = 64,
};

typedef struct line {
    rw_input_journal *journal;
    rw_source *source;
    char words[MOST_WORDS + 1][WORD_SIZE];
    uint32_t offsets[MOST_WORDS + 1];
    int count;
    uint32_t number;
    uint64_t frame;
} line;

static rw_status refuse(line *at, int word, const char *expected, const char *hint) {
    rw_source_report(at->source, RW_ERROR, at->offsets[word], "expected %s, not '%s'%s", expected,
                     at->words[word], hint);
    return RW_INVALID;
}

static rw_status expect_words(line *at, int count, const char *form) {
    if (at->count == count)
        return RW_OK;
    rw_source_report(at->source, RW_ERROR, at->offsets[1], "the form is: FRAME %s %s", at->words[1],
                     form);
    return RW_INVALID;
}

static rw_status read_number(line *at, int word, double *number) {
    if (rw_parse_double(at->words[word], strlen(at->words[word]), number) && isfinite(*number))
        return RW_OK;
    return refuse(at, word, "a finite number",
                  strchr(at->words[word], ',') ? "; a decimal takes a point, not a comma" : "");
}

static rw_status read_whole(line *at, int word, int base, const char *expected, uint64_t *number) {
    char *end;
    errno = 0;
    *number = strtoull(at->words[word], &end, base);
    return *end || errno || at->words[word][0] == '-' ? refuse(at, word, expected, "") : RW_OK;
}

static rw_status add_event(line *at, rw_input_event event) {
    rw_input_journal *journal = at->journal;
    rw_timed_event timed = {at->frame, event};
    return rw_array_push(journal->allocator, &journal->events, timed) ? RW_OK : RW_NO_MEMORY;
}

static rw_status add_key(line *at, double strength) {
    rw_key key = rw_key_find(at->words[2]);
    if (key)
        return add_event(at, (rw_input_event){RW_INPUT_KEY, key, strength, 0});
    rw_speller speller = {.typed = at->words[2]};
    rw_keys_offer(&speller);
    return refuse(at, 2, "a key", rw_speller_hint(&speller));
}

/* A whole axis sets both of its halves. */
static rw_status read_axis(line *at) {
    double value;
    if (expect_words(at, 4, "NAME VALUE") != RW_OK || read_number(at, 3, &value) != RW_OK)
        return RW_INVALID;
    if (fabs(value) > 1)
        return refuse(at, 3, "a number from -1 to 1", "");
    char half[WORD_SIZE + 1];
    snprintf(half, sizeof half, "%s+", at->words[2]);
    rw_key positive = rw_key_find(half);
    if (!positive)
        return add_key(at, value);
    rw_status status = add_event(at, (rw_input_event){RW_INPUT_KEY, positive, fmax(value, 0), 0});
    if (status != RW_OK)
        return status;
    return add_event(at,
                     (rw_input_event){RW_INPUT_KEY, (rw_key)(positive + 1), fmax(-value, 0), 0});
}

static rw_status read_point(line *at, rw_input_kind kind) {
    rw_input_event event = {.kind = kind};
    if (kind == RW_INPUT_WHEEL && at->count == 3)
        return read_number(at, 2, &event.y) == RW_OK ? add_event(at, event) : RW_INVALID;
    if (expect_words(at, 4, "X Y") != RW_OK || read_number(at, 2, &event.x) != RW_OK ||
        read_number(at, 3, &event.y) != RW_OK)
        return RW_INVALID;
    if (kind == RW_INPUT_RESIZE && (fmin(event.x, event.y) < 1 || fmax(event.x, event.y) > 16384))
        return refuse(at, 2, "sides of 1 to 16384 pixels", "");
    return add_event(at, event);
}

static rw_status read_frame(line *at) {
    rw_input_journal *journal = at->journal;
    rw_recorded_frame frame = {.line = at->number};
    if (expect_words(at, 4, "SECONDS HASH") != RW_OK ||
        read_number(at, 2, &frame.seconds) != RW_OK ||
        read_whole(at, 3, 16, "a hash", &frame.hash) != RW_OK)
        return RW_INVALID;
    if (at->frame != journal->frames.count)
        return refuse(at, 0, "the frames in order, with none missing", "");
    return rw_array_push(journal->allocator, &journal->frames, frame) ? RW_OK : RW_NO_MEMORY;
}

static rw_status read_line(line *at, bool is_recording) {
    static const char *const verbs[] = {"press", "release", "axis",  "mouse",
                                        "move",  "wheel",   "resize"};
    if (read_whole(at, 0, 10, "a frame's number", &at->frame) != RW_OK)
        return RW_INVALID;
    if (at->frame == 0 && !is_recording)
        return refuse(at, 0, "a frame's number", "; frames count from 1");
    const char *verb = at->words[1];
    if (rw_same_name(verb, "press") || rw_same_name(verb, "release"))
        return expect_words(at, 3, "KEY") == RW_OK ? add_key(at, rw_same_name(verb, "press"))
                                                   : RW_INVALID;
    if (rw_same_name(verb, "axis"))
        return read_axis(at);
    for (int kind = RW_INPUT_MOUSE; kind <= RW_INPUT_RESIZE; kind++) {
        if (rw_same_name(verb, point_verbs[kind]))
            return read_point(at, (rw_input_kind)kind);
    }
    if (is_recording && strcmp(verb, "frame") == 0)
        return read_frame(at);
    if (is_recording && strcmp(verb, "seed") == 0)
        return read_whole(at, 2, 10, "a seed", &at->journal->seed);
    rw_speller speller = {.typed = verb};
    for (size_t i = 0; i < RW_COUNT(verbs); i++)
        rw_speller_offer(&speller, verbs[i]);
    return refuse(at, 1, "press, release, axis, mouse, move, wheel or resize",
                  rw_speller_hint(&speller));
}

/* Splits the line that starts at `offset`, less its comment, and gives the start of the next. */
static uint32_t split(line *at, uint32_t offset) {
    const char *text = at->source->text;
    const char *line_end = memchr(text + offset, '\n', at->source->length - offset);
    uint32_t end = line_end ? (uint32_t)(line_end - text) : at->source->length;
    memset(at->words, 0, sizeof at->words);
    at->offsets[1] = offset;
    for (at->count = 0; at->count <= MOST_WORDS; at->count++) {
        offset += (uint32_t)strspn(text + offset, " \t\r");
        if (offset >= end || text[offset] == '#')
            break;
        size_t length = 1 + strcspn(text + offset + 1, " \t\r\n#");
        memcpy(at->words[at->count], text + offset, length < WORD_SIZE ? length : WORD_SIZE - 1);
        at->offsets[at->count] = offset;
        offset += (uint32_t)length;
    }
    return end + 1;
}

RW_COMPARE_BY(compare_events, rw_timed_event, frame)

static bool has_known_format(rw_source *source) {
    if (!rw_has_prefix(source->text, header)) {
        rw_source_report(source, RW_ERROR, 0, "not a recording: it must start with '%s%s'", header,
                         format);
        return false;
    }
    const char *given = source->text + strlen(header);
    size_t length = strcspn(given, " \t\r\n");
    if (length == strlen(format) && rw_has_prefix(given, format))
        return true;
    rw_source_report(source, RW_ERROR, (uint32_t)strlen(header),
                     "this Rowan replays format %s, not %.*s; use the Rowan that recorded it",
                     format, (int)(length < 20 ? length : 20), given);
    return false;
}

static rw_status read_lines(rw_input_journal *journal, rw_source *source, bool is_recording) {
    if (is_recording && !has_known_format(source))
        return RW_INVALID;
    rw_status worst = RW_OK;
    line at = {.journal = journal, .source = source};
    for (uint32_t offset = 0; offset < source->length;) {
        offset = split(&at, offset);
        at.number++;
        rw_status status = at.count > 0 ? read_line(&at, is_recording) : RW_OK;
        if (status == RW_NO_MEMORY || (status != RW_OK && is_recording))
            return status;
        worst = status == RW_OK ? worst : status;
    }
    if (is_recording && journal->frames.count == 0) {
        rw_source_report(source, RW_ERROR, source->length, "the recording has no frames");
        return RW_INVALID;
    }
    rw_sort(journal->events.items, journal->events.count, sizeof(rw_timed_event), compare_events);
    return worst;
}

rw_status rw_input_journal_read(rw_input_journal *journal, const rw_files *files,
                                rw_diagnostics *diagnostics, const char *file, bool is_recording) {
    journal->file = file;
    rw_source source = {.allocator = journal->allocator, .diagnostics = diagnostics, .name = file};
    rw_status status = rw_source_load(&source, files);
    if (status == RW_OK) {
        status = read_lines(journal, &source, is_recording);
        if (status == RW_NO_MEMORY)
            rw_report(diagnostics, RW_ERROR, (rw_location){.file = file}, "out of memory");
    }
    rw_source_free(&source);
    return status;
}

void rw_input_journal_free(rw_input_journal *journal) {
    rw_array_free(journal->allocator, &journal->events);
    rw_array_free(journal->allocator, &journal->frames);
}

void rw_input_journal_feed(rw_input_journal *journal, rw_engine *engine, uint64_t frame) {
    while (journal->next_event < journal->events.count &&
           journal->events.items[journal->next_event].frame <= frame)
        rw_input_push(engine, journal->events.items[journal->next_event++].event);
}

bool rw_input_journal_matches(const rw_input_journal *journal, rw_engine *engine) {
    uint64_t frame = engine->time.frame;
    const rw_recorded_frame *recorded = &journal->frames.items[frame];
    if (recorded->hash == rw_world_hash(engine->world))
        return true;
    rw_report(rw_engine_diagnostics(engine), RW_ERROR,
              (rw_location){journal->file, recorded->line, 1},
              "the replay differs from the recording at frame %" PRIu64, frame);
    return false;
}

void rw_record_header(rw_buffer *out, uint64_t seed) {
    rw_buffer_format(out, "%s%s\n0 seed %" PRIu64 "\n", header, format, seed);
}

void rw_record_input(rw_buffer *out, const rw_engine *engine, uint64_t frame) {
    for (uint32_t i = engine->input.kept; i < engine->input.queue.count; i++) {
        const rw_input_event *event = &engine->input.queue.items[i];
        char x[RW_NUMBER_SIZE];
        char y[RW_NUMBER_SIZE];
        rw_format_double(event->kind == RW_INPUT_KEY ? fmin(fmax(event->x, 0), 1) : event->x, x);
        rw_format_double(event->y, y);
        rw_buffer_format(out, "%" PRIu64 " ", frame);
        if (event->kind != RW_INPUT_KEY)
            rw_buffer_format(out, "%s %s %s\n", point_verbs[event->kind], x, y);
        else if (event->x <= 0 || event->x >= 1)
            rw_buffer_format(out, "%s %s\n", event->x > 0 ? "press" : "release",
                             rw_key_name(event->key));
        else
            rw_buffer_format(out, "axis %s %s\n", rw_key_name(event->key), x);
    }
}

void rw_record_frame(rw_buffer *out, rw_engine *engine) {
    char seconds[RW_NUMBER_SIZE];
    rw_format_double(engine->time.real_dt, seconds);
    rw_buffer_format(out, "%" PRIu64 " frame %s %016" PRIx64 "\n", engine->time.frame, seconds,
                     rw_world_hash(engine->world));
}
