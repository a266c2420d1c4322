#include "text/parsed.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

void parsed_start(parsed *file) {
    file->allocator = test_allocator(&file->memory);
    file->diagnostics = (rw_diagnostics){.reporter = test_reporter(&file->log)};
    file->source = (rw_source){
        .allocator = &file->allocator, .diagnostics = &file->diagnostics, .name = "file"};
    file->arena = (rw_arena){.allocator = &file->allocator};
    file->scratch = (rw_buffer){.allocator = &file->allocator};
}

rw_status parsed_read_bytes(parsed *file, rw_syntax syntax, const char *bytes, size_t size) {
    parsed_start(file);
    rw_status status = rw_source_set_text(&file->source, bytes, size);
    if (status != RW_OK)
        return status;
    return rw_parse(&file->source, syntax, file->options, &file->arena, &file->root);
}

rw_status parsed_read(parsed *file, rw_syntax syntax, const char *text) {
    return parsed_read_bytes(file, syntax, text, strlen(text));
}

void parsed_free(parsed *file) {
    rw_buffer_free(&file->scratch);
    rw_arena_free(&file->arena);
    rw_source_free(&file->source);
    if (file->memory.live != 0)
        cr_assert_fail("%zu blocks were not freed", file->memory.live);
}

const char *parsed_json(parsed *file, const rw_value *value) {
    rw_buffer_clear(&file->scratch);
    rw_json_value(&file->scratch, value, (rw_json_options){.with_tags = true});
    return rw_buffer_text(&file->scratch);
}

const char *parsed_slice(parsed *file, uint32_t start, uint32_t end) {
    cr_assert(start <= end && end <= file->source.length, "%u to %u", start, end);
    rw_buffer_clear(&file->scratch);
    rw_buffer_add(&file->scratch, file->source.text + start, end - start);
    return rw_buffer_text(&file->scratch);
}

void expect_values(rw_syntax syntax, const char *const cases[][2], size_t count) {
    for (size_t i = 0; i < count; i++) {
        parsed file = {0};
        cr_assert_eq(parsed_read(&file, syntax, cases[i][0]), RW_OK, "%s\n%s", cases[i][0],
                     file.log.text);
        const char *json = parsed_json(&file, file.root);
        cr_expect_str_eq(json, cases[i][1], "%s gave %s", cases[i][0], json);
        cr_expect_str_eq(file.log.text, "");
        parsed_free(&file);
    }
}

void expect_faults(rw_syntax syntax, const fault_case *cases, size_t count) {
    for (size_t i = 0; i < count; i++) {
        parsed file = {0};
        cr_expect_eq(parsed_read(&file, syntax, cases[i].text), RW_INVALID, "%s", cases[i].text);
        char place[32];
        snprintf(place, sizeof place, "file:%u:", cases[i].line);
        cr_expect(file.log.errors == 1 && strstr(file.log.text, place) == file.log.text &&
                      strstr(file.log.text, cases[i].words),
                  "%s\ngave %s", cases[i].text, file.log.text);
        cr_expect_null(file.root);
        parsed_free(&file);
    }
}
