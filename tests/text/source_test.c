#include "text/parsed.h"

#include "core/base/files.h"

#include <criterion/criterion.h>
#include <string.h>

#define BYTES(literal) literal, sizeof literal - 1

Test(source, every_readable_encoding_gives_the_same_text) {
    static const struct {
        const char *bytes;
        size_t size;
        rw_encoding encoding;
    } cases[] = {
        {BYTES("é\n😀"), RW_ENCODING_UTF8},
        {BYTES("\xEF\xBB\xBFé\n😀"), RW_ENCODING_UTF8_BOM},
        {BYTES("\xFF\xFE\xE9\0\n\0\x3D\xD8\0\xDE"), RW_ENCODING_UTF16_LE},
        {BYTES("\xFE\xFF\0\xE9\0\n\xD8\x3D\xDE\0"), RW_ENCODING_UTF16_BE},
    };
    static const char padding[RW_FILE_PADDING];
    for (size_t i = 0; i < RW_COUNT(cases); i++) {
        parsed file = {0};
        parsed_start(&file);
        cr_assert_eq(rw_source_set_text(&file.source, cases[i].bytes, cases[i].size), RW_OK);
        cr_expect_str_eq(file.source.text, "é\n😀");
        cr_expect_eq(file.source.length, 7);
        cr_expect_eq(file.source.encoding, cases[i].encoding);
        cr_expect_arr_eq(file.source.text + 7, padding, sizeof padding);
        parsed_free(&file);
    }
}

Test(source, unreadable_text_is_refused_with_its_line_and_cause) {
    static const struct {
        const char *bytes;
        size_t size;
        const char *place, *cause;
    } cases[] = {
        {BYTES("a\nb\nCaf\xE9\n"), "file:3:4:", "Latin-1"},
        {BYTES("a line that is longer than one step of the scan\n\xC3"), "file:2:1:", "UTF-8"},
        {BYTES("\xC0\xAF"), "file:1:1:", "UTF-8"},
        {BYTES("\xE0\x9F\xBF"), "file:1:1:", "UTF-8"},
        {BYTES("\xF4\x90\x80\x80"), "file:1:1:", "UTF-8"},
        {BYTES("\n\xED\xA0\x80"), "file:2:1:", "surrogate"},
        {BYTES("a\0=\0"), "file:1:1:", "UTF-16 with no byte order mark"},
        {BYTES("\0a\0="), "file:1:1:", "UTF-16 with no byte order mark"},
        {BYTES("\xFF\xFE\0\0a\0\0\0"), "file:1:1:", "UTF-32"},
        {BYTES("\0\0\xFE\xFF\0\0\0a"), "file:1:1:", "UTF-32"},
        {BYTES("a\0\0\0"), "file:1:1:", "UTF-32"},
        {BYTES("\xFF\xFE\n\0x\0\x3D\xD8x\0"), "file:2:2:", "surrogate"},
        {BYTES("\xFF\xFE\n\0\0\xDC\0\xDC"), "file:2:1:", "surrogate"},
        {BYTES("\xFE\xFF\0\n\xD8\x3D"), "file:2:1:", "surrogate"},
        {BYTES("\xFF\xFE\n\0x"), "file:2:1:", "middle of a character"},
    };
    for (size_t i = 0; i < RW_COUNT(cases); i++) {
        parsed file = {0};
        parsed_start(&file);
        cr_expect_eq(rw_source_set_text(&file.source, cases[i].bytes, cases[i].size), RW_INVALID);
        cr_expect(strstr(file.log.text, cases[i].place) && strstr(file.log.text, cases[i].cause),
                  "case %zu gave %s", i, file.log.text);
        parsed_free(&file);
    }
}

Test(source, a_file_that_cannot_be_read_is_not_reported) {
    rw_files files = rw_default_files();
    parsed file = {0};
    parsed_start(&file);
    cr_expect_eq(rw_source_read(&file.source, &files, SOURCE_FOLDER "/absent"), RW_NOT_FOUND);
    cr_expect_eq(rw_source_read(&file.source, &files, SOURCE_FOLDER), RW_IO);
    cr_expect_eq(rw_source_read(&file.source, &files, SOURCE_FOLDER "/CMakeLists.txt"), RW_OK);
    cr_expect_not_null(strstr(file.source.text, "project("));
    cr_expect_str_eq(file.log.text, "");
    parsed_free(&file);
}

static bool locates_everything(rw_source *source, test_memory *memory, bool has_memory) {
    rw_location expected = {.line = 1, .column = 1};
    for (uint32_t offset = 0; offset <= source->length; offset++) {
        if ((source->text[offset] & 0xC0) == 0x80)
            continue;
        memory->fail_at =
            has_memory ? 0 : memory->calls + 1 + offset % 2 * (source->line_starts.count == 0);
        rw_location found = rw_source_locate(source, offset);
        if (found.line != expected.line || found.column != expected.column)
            return false;
        bool ends_line = source->text[offset] == '\n';
        expected.line += ends_line;
        expected.column = ends_line ? 1 : expected.column + 1;
    }
    return true;
}

Test(source, columns_count_characters_on_lines_of_any_length_even_without_memory) {
    for (int has_memory = 0; has_memory < 2; has_memory++) {
        parsed file = {0};
        parsed_start(&file);
        for (int i = 0; i < 1500; i++)
            rw_buffer_add_text(&file.scratch, i < 20 || i % 400 == 0 ? "\r\n" : "aé😀");
        cr_assert_eq(rw_source_set_text(&file.source, file.scratch.bytes, file.scratch.length),
                     RW_OK);
        cr_expect(locates_everything(&file.source, &file.memory, has_memory));
        parsed_free(&file);
    }
}

Test(source, the_syntax_is_told_by_the_extension_and_then_by_the_text) {
    static const struct {
        const char *name, *text;
        rw_syntax syntax;
    } cases[] = {
        {"a.toml", "Scene()", RW_SYNTAX_TOML},
        {"a.prefab.RON", "a = 1", RW_SYNTAX_RON},
        {"a.ron/base", "a = 1", RW_SYNTAX_TOML},
        {"base", "", RW_SYNTAX_TOML},
        {"base", "# note (1)\n", RW_SYNTAX_TOML},
        {"base", "\n[[nodes]]\n", RW_SYNTAX_TOML},
        {"base", "[[nodes]\n", RW_SYNTAX_TOML},
        {"base", "[a.\"b,(\"]\n", RW_SYNTAX_TOML},
        {"base", "// note\nScene()", RW_SYNTAX_RON},
        {"base", "#![enable(implicit_some)]\n()", RW_SYNTAX_RON},
        {"base", "Scene (", RW_SYNTAX_RON},
        {"base", "(a: 1)", RW_SYNTAX_RON},
        {"base", "{}", RW_SYNTAX_RON},
        {"base", "[\n  (a: 1)]", RW_SYNTAX_RON},
        {"base", "[Node(a: 1)]", RW_SYNTAX_RON},
        {"base", "[1, 2]", RW_SYNTAX_RON},
        {"base", "[]", RW_SYNTAX_RON},
    };
    for (size_t i = 0; i < RW_COUNT(cases); i++) {
        parsed file = {0};
        parsed_start(&file);
        file.source.name = cases[i].name;
        cr_assert_eq(rw_source_set_text(&file.source, cases[i].text, strlen(cases[i].text)), RW_OK);
        cr_expect_eq(rw_detect_syntax(&file.source), cases[i].syntax, "%s", cases[i].text);
        parsed_free(&file);
    }
}
