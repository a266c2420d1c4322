#include "core/text/parse.h"

#include "cli/cli.h"
#include "core/text/write.h"

static rw_status read_values(rw_source *source, bool is_tagged, rw_arena *arena, rw_value **root) {
    rw_files files = rw_default_files();
    rw_status status = rw_source_load(source, &files);
    if (status != RW_OK)
        return status;
    rw_syntax syntax = rw_detect_syntax(source);
    /* People's files may be UTF-16, but TOML 1.0, which toml-test holds a parser to, forbids it. */
    if (is_tagged && syntax == RW_SYNTAX_TOML && source->encoding >= RW_ENCODING_UTF16_LE) {
        rw_source_report(source, RW_ERROR, 0,
                         "the encoding is UTF-16, and TOML 1.0 allows only UTF-8");
        return RW_INVALID;
    }
    status = rw_parse(source, syntax, NULL, arena, root);
    if (status != RW_OK && status != RW_INVALID)
        rw_report(source->diagnostics, RW_ERROR, (rw_location){.file = source->name}, "%s",
                  rw_status_text(status));
    return status;
}

static int run(const rw_command_line *line) {
    rw_allocator allocator = rw_default_allocator();
    rw_diagnostics diagnostics = {.reporter = rw_default_reporter(),
                                  .strict = line->engine.world.strict};
    rw_source source = {
        .allocator = &allocator, .diagnostics = &diagnostics, .name = line->operands[0]};
    rw_arena arena = {.allocator = &allocator};
    rw_json_options form = {.indented = true,
                            .tagged = rw_command_line_option(line, "--tagged") != NULL,
                            .with_tags = true};
    rw_value *root = NULL;
    bool fine = read_values(&source, form.tagged, &arena, &root) == RW_OK;
    if (fine) {
        rw_buffer text = {.allocator = &allocator};
        rw_json_value(&text, root, form);
        rw_buffer_add_char(&text, '\n');
        fine = rw_cli_emit(&text, "-");
    }
    rw_arena_free(&arena);
    rw_source_free(&source);
    return fine && diagnostics.errors == 0 ? RW_EXIT_FINE : RW_EXIT_FAULT;
}

static const rw_option options[] = {
    {"--tagged", NULL, "Give each value with its type, in toml-test's form"},
    {0},
};

const rw_cli_command rw_parse_command = {
    "parse", "FILE", 1, 1, "Print any TOML or RON file as JSON", .options = options, .run = run};
