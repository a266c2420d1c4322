#include "cli/cli.h"
#include "engine/operations/reference.h"
#include "rowan/extend/engine.h"
#include "script/lua/plugin.h"

#include <rowan_switches.h>

static const rw_option options[] = {
    {"--json", NULL, "Both, as JSON"},
    {"--components", NULL, "Only the components"},
    {"--api", NULL, "Only the script API"},
#if ROWAN_WITH_LUA
    {"--lua", NULL, "The script API as type stubs for the Lua language server"},
#endif
    {0},
};

/* Beside the options. */
static void (*const writers[])(const rw_engine *engine, rw_buffer *out) = {
    rw_reference_json,
    rw_reference_components_page,
    rw_reference_api_page,
#if ROWAN_WITH_LUA
    rw_lua_write_stubs,
#endif
};

static void write_both_pages(const rw_engine *engine, rw_buffer *out) {
    rw_reference_components_page(engine, out);
    rw_buffer_add_char(out, '\n');
    rw_reference_api_page(engine, out);
}

static int run(const rw_command_line *line) {
    void (*write)(const rw_engine *, rw_buffer *) = write_both_pages;
    for (size_t i = 0; i < RW_COUNT(writers); i++) {
        if (line->values[i] && write != write_both_pages)
            return rw_usage_error(line->command, "%s cannot go with another form", options[i].name);
        write = line->values[i] ? writers[i] : write;
    }
    rw_engine *engine = rw_cli_open_engine(line);
    if (!engine)
        return RW_EXIT_FAULT;
    rw_buffer text = {.allocator = rw_engine_allocator(engine)};
    write(engine, &text);
    bool fine = rw_cli_emit(&text, "-") && rw_engine_exit_status(engine) == 0;
    rw_engine_destroy(engine);
    return fine ? RW_EXIT_FINE : RW_EXIT_FAULT;
}

const rw_cli_command rw_schema_command = {
    "schema",
    "[PATH]",
    0,
    1,
    "Describe the components and the script API",
    options,
    run,
    NULL,
    RW_COMMAND_LOADS_PLUGINS,
};
