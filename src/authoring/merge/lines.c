/* A three-way merge by lines. */
#include "authoring/document/document.h"
#include "authoring/merge/compare.h"
#include "core/base/hash.h"

enum {
    LARGEST_TABLE = 1 << 24, /* a change of more lines than this squares is taken whole */
};

typedef struct lines {
    const char **starts; /* and the end of the last */
    uint64_t *hashes;
    uint32_t count;
    uint32_t *of_base; /* for each line of the base, its index here plus 1, or 0 */
} lines;

static lines split(rw_arena *arena, rw_span text) {
    lines all = {0};
    size_t most = 2;
    for (const char *at = text.start; at < text.end; at++)
        most += *at == '\n';
    all.starts = rw_arena_alloc(arena, most * sizeof *all.starts);
    all.hashes = rw_arena_alloc(arena, most * sizeof *all.hashes);
    if (arena->failed)
        return all;
    for (const char *at = text.start, *end; at < text.end; at = end) {
        end = memchr(at, '\n', (size_t)(text.end - at));
        end = end ? end + 1 : text.end;
        all.hashes[all.count] = rw_hash_bytes(0, at, (size_t)(end - at));
        all.starts[all.count++] = at;
    }
    all.starts[all.count] = text.end;
    return all;
}

/* The longest common subsequence of the lines from `start` on, but for `same_end` at the end. */
static void match_middle(rw_arena *arena, const lines *base, lines *side, uint32_t start,
                         uint32_t same_end) {
    size_t rows = base->count - start - same_end;
    size_t columns = side->count - start - same_end;
    size_t width = columns + 1;
    uint16_t *table = rows && columns && rows * columns <= LARGEST_TABLE
                          ? rw_arena_zeroed(arena, (rows + 1) * width * sizeof *table)
                          : NULL;
    if (!table)
        return;
    for (size_t row = rows; row-- > 0;) {
        for (size_t column = columns; column-- > 0;) {
            uint16_t *cell = &table[row * width + column];
            if (base->hashes[start + row] == side->hashes[start + column])
                *cell = (uint16_t)(cell[width + 1] + 1);
            else
                *cell = cell[1] > cell[width] ? cell[1] : cell[width];
        }
    }
    for (size_t row = 0, column = 0; row < rows && column < columns;) {
        const uint16_t *cell = &table[row * width + column];
        if (base->hashes[start + row] == side->hashes[start + column])
            side->of_base[start + row++] = start + (uint32_t)++column;
        else if (cell[1] > cell[width])
            column++;
        else
            row++;
    }
}

static void match(rw_arena *arena, const lines *base, lines *side) {
    side->of_base = rw_arena_zeroed(arena, (base->count + 1) * sizeof *side->of_base);
    if (arena->failed)
        return;
    side->of_base[base->count] = side->count + 1;
    uint32_t shorter = base->count < side->count ? base->count : side->count;
    uint32_t start = 0;
    uint32_t end = 0;
    for (; start < shorter && base->hashes[start] == side->hashes[start]; start++)
        side->of_base[start] = start + 1;
    for (; start + end < shorter &&
           base->hashes[base->count - 1 - end] == side->hashes[side->count - 1 - end];
         end++)
        side->of_base[base->count - 1 - end] = side->count - end;
    match_middle(arena, base, side, start, end);
}

typedef struct merger {
    lines sides[3]; /* base, ours, theirs */
    bool has_markers;
    uint32_t conflicts;
    rw_buffer *out;
} merger;

static void add_side(merger *job, rw_span text, const char *marker) {
    rw_buffer_add(job->out, text.start, rw_span_length(text));
    if (marker)
        rw_buffer_format(job->out, "%s%s\n",
                         text.end > text.start && text.end[-1] != '\n' ? "\n" : "", marker);
}

static void merge_chunk(merger *job, const uint32_t from[3], const uint32_t to[3]) {
    rw_span texts[3];
    for (int i = 0; i < 3; i++)
        texts[i] = (rw_span){job->sides[i].starts[from[i]], job->sides[i].starts[to[i]]};
    uint32_t count = to[0] - from[0];
    if (rw_same_span(texts[0], texts[1])) {
        add_side(job, texts[2], NULL);
    } else if (rw_same_span(texts[0], texts[2]) || rw_same_span(texts[1], texts[2])) {
        add_side(job, texts[1], NULL);
    } else if (!job->has_markers && count > 1 && to[1] - from[1] == count &&
               to[2] - from[2] == count) {
        for (uint32_t i = 0; i < count; i++)
            merge_chunk(job, (uint32_t[]){from[0] + i, from[1] + i, from[2] + i},
                        (uint32_t[]){from[0] + i + 1, from[1] + i + 1, from[2] + i + 1});
    } else {
        job->conflicts++;
        rw_buffer_add_text(job->out, job->has_markers ? "<<<<<<< ours\n" : "");
        add_side(job, texts[1], job->has_markers ? "=======" : NULL);
        if (job->has_markers)
            add_side(job, texts[2], ">>>>>>> theirs");
    }
}

uint32_t rw_merge_lines(rw_span base, rw_span ours, rw_span theirs, bool has_markers,
                        rw_buffer *out) {
    rw_arena arena = {.allocator = out->allocator};
    merger job = {
        {split(&arena, base), split(&arena, ours), split(&arena, theirs)}, has_markers, 0, out};
    match(&arena, &job.sides[0], &job.sides[1]);
    match(&arena, &job.sides[0], &job.sides[2]);
    uint32_t from[3] = {0, 0, 0};
    for (uint32_t line = 0; line <= job.sides[0].count && !arena.failed; line++) {
        if (!job.sides[1].of_base[line] || !job.sides[2].of_base[line])
            continue;
        uint32_t to[3] = {line, job.sides[1].of_base[line] - 1, job.sides[2].of_base[line] - 1};
        merge_chunk(&job, from, to);
        if (line < job.sides[0].count)
            add_side(&job, (rw_span){job.sides[0].starts[line], job.sides[0].starts[line + 1]},
                     NULL);
        for (int i = 0; i < 3; i++)
            from[i] = to[i] + 1;
    }
    out->failed |= arena.failed;
    rw_arena_free(&arena);
    return job.conflicts;
}
