#include "support/doubles.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *counted_reallocate(void *user, void *block, size_t size) {
    test_memory *memory = user;
    if (size == 0) {
        memory->live -= block != NULL;
        free(block);
        return NULL;
    }
    if (++memory->calls == memory->fail_at)
        return NULL;
    memory->live += block == NULL;
    return realloc(block, size);
}

rw_allocator test_allocator(test_memory *memory) {
    return (rw_allocator){.reallocate = counted_reallocate, .user = memory};
}

static void keep_diagnostic(void *user, const rw_diagnostic *diagnostic) {
    test_log *log = user;
    bool is_error = diagnostic->severity == RW_ERROR;
    log->errors += is_error;
    log->warnings += !is_error;
    char column[16] = "";
    if (diagnostic->column)
        snprintf(column, sizeof column, ":%u", diagnostic->column);
    size_t length = strlen(log->text);
    snprintf(log->text + length, sizeof log->text - length, "%s:%u%s: %s: %s\n",
             diagnostic->file ? diagnostic->file : "rowan", diagnostic->line, column,
             is_error ? "error" : "warning", diagnostic->message);
}

rw_reporter test_reporter(test_log *log) {
    return (rw_reporter){.report = keep_diagnostic, .user = log};
}

uint32_t test_random(uint64_t *seed, uint32_t limit) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((*seed >> 32) * limit >> 32);
}

double test_random_between(uint64_t *seed, double low, double high) {
    return low + (high - low) * test_random(seed, 1U << 30) / (1U << 30);
}
