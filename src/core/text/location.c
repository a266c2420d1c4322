/* Finds the line and column of an offset. Without memory for its indexes it is only slower. */
#include "core/base/utf8.h"
#include "rowan/extend/source.h"

#include <string.h>

enum {
    BLOCK_SIZE = 256,
};

/* The start of the line after the one at `from`, or 0 if that is past `limit`. */
static uint32_t next_line(const rw_source *source, uint32_t from, uint32_t limit) {
    const char *newline = memchr(source->text + from, '\n', limit - from);
    return newline ? (uint32_t)(newline + 1 - source->text) : 0;
}

static bool index_lines(rw_source *source) {
    uint32_t start = 0;
    do {
        if (!rw_array_push(source->allocator, &source->line_starts, start)) {
            rw_array_free(source->allocator, &source->line_starts);
            return false;
        }
        start = next_line(source, start, source->length);
    } while (start);
    return true;
}

typedef struct line {
    uint32_t number, start;
} line;

static line count_lines(const rw_source *source, uint32_t offset) {
    line found = {1, 0};
    for (uint32_t next; (next = next_line(source, found.start, offset));)
        found = (line){found.number + 1, next};
    return found;
}

static line find_line(rw_source *source, uint32_t offset) {
    if (source->line_starts.count == 0 && !index_lines(source))
        return count_lines(source, offset);
    uint32_t low = 0;
    uint32_t high = source->line_starts.count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        if (source->line_starts.items[middle] <= offset)
            low = middle;
        else
            high = middle;
    }
    return (line){low + 1, source->line_starts.items[low]};
}

static uint32_t count_characters(const rw_source *source, uint32_t from, uint32_t to) {
    uint32_t count = 0;
    for (uint32_t i = from; i < to; i++)
        count += !rw_utf8_is_continuation(source->text[i]);
    return count;
}

static bool index_characters(rw_source *source) {
    uint32_t blocks = source->length / BLOCK_SIZE + 1;
    if (!rw_array_reserve(source->allocator, &source->character_counts, blocks))
        return false;
    uint32_t *counts = source->character_counts.items;
    counts[0] = 0;
    for (uint32_t i = 1; i < blocks; i++)
        counts[i] = counts[i - 1] + count_characters(source, (i - 1) * BLOCK_SIZE, i * BLOCK_SIZE);
    source->character_counts.count = blocks;
    return true;
}

static uint32_t characters_before(const rw_source *source, uint32_t offset) {
    uint32_t block = offset / BLOCK_SIZE;
    return source->character_counts.items[block] +
           count_characters(source, block * BLOCK_SIZE, offset);
}

static uint32_t characters_between(rw_source *source, uint32_t from, uint32_t to) {
    if (to - from <= BLOCK_SIZE ||
        (source->character_counts.count == 0 && !index_characters(source)))
        return count_characters(source, from, to);
    return characters_before(source, to) - characters_before(source, from);
}

rw_location rw_source_locate(rw_source *source, uint32_t offset) {
    if (!source->text)
        return (rw_location){.file = source->name};
    if (offset > source->length)
        offset = source->length;
    line found = find_line(source, offset);
    return (rw_location){.file = source->name,
                         .line = found.number,
                         .column = characters_between(source, found.start, offset) + 1};
}

void rw_source_report(rw_source *source, rw_severity severity, uint32_t offset, const char *format,
                      ...) {
    va_list values;
    va_start(values, format);
    rw_report_list(source->diagnostics, severity, rw_source_locate(source, offset), format, values);
    va_end(values);
}
