/* Parses text for a test, and checks afterwards that no memory is left behind. */
#ifndef TESTS_TEXT_PARSED_H
#define TESTS_TEXT_PARSED_H

#include "core/text/parse.h"
#include "core/text/write.h"
#include "support/doubles.h"

/* Start one zeroed; `memory.fail_at` and `options` may be set. It must not move afterwards. */
typedef struct parsed {
    test_memory memory;
    const rw_parse_options *options;
    test_log log;
    rw_allocator allocator;
    rw_diagnostics diagnostics;
    rw_source source;
    rw_arena arena;
    rw_buffer scratch;
    rw_value *root;
} parsed;

/* Makes the source ready to be given text. */
void parsed_start(parsed *file);

rw_status parsed_read_bytes(parsed *file, rw_syntax syntax, const char *bytes, size_t size);
rw_status parsed_read(parsed *file, rw_syntax syntax, const char *text);
void parsed_free(parsed *file);

/* Compact JSON with tags. It lives until the next call. */
const char *parsed_json(parsed *file, const rw_value *value);

/* The source between two offsets. It lives until the next call. */
const char *parsed_slice(parsed *file, uint32_t start, uint32_t end);

/* Expects each text to read as the JSON beside it. */
void expect_values(rw_syntax syntax, const char *const cases[][2], size_t count);

typedef struct fault_case {
    const char *text;
    uint32_t line;
    const char *words;
} fault_case;

/* Expects each text to give one error, on that line and with those words. */
void expect_faults(rw_syntax syntax, const fault_case *cases, size_t count);

#endif
