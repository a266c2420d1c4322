#include "runner/schema.h"

#include "engine/operations/reference.h"
#include "rowan/extend/engine.h"
#include "runner/command_line.h"
#include "script/lua/plugin.h"

#include <rowan_switches.h>
#include <stdio.h>
#include <string.h>

static void write_both_pages(const rw_engine *engine, rw_buffer *out) {
    rw_reference_components_page(engine, out);
    rw_buffer_add_char(out, '\n');
    rw_reference_api_page(engine, out);
}

static const struct {
    const char *name;
    void (*write)(const rw_engine *engine, rw_buffer *out);
} forms[] = {
    {"pages", write_both_pages},    {"components", rw_reference_components_page},
    {"api", rw_reference_api_page}, {"json", rw_reference_json},
#if ROWAN_WITH_LUA
    {"lua", rw_lua_write_stubs},
#endif
};

int rw_print_schema(const char *path, const rw_engine_options *options, const char *form) {
    size_t chosen = 0;
    while (chosen < RW_COUNT(forms) && strcmp(forms[chosen].name, form) != 0)
        chosen++;
    if (chosen == RW_COUNT(forms)) {
        fprintf(stderr, "error: --schema has no form '%s'\n", form);
        return RW_EXIT_USAGE;
    }
    rw_engine *engine = NULL;
    if (rw_engine_create(path, options, &engine) != RW_OK)
        return RW_EXIT_FAULT;
    rw_buffer text = {.allocator = rw_engine_allocator(engine)};
    forms[chosen].write(engine, &text);
    bool fine = rw_cli_emit(&text, "-") && rw_engine_exit_status(engine) == 0;
    rw_engine_destroy(engine);
    return fine ? RW_EXIT_FINE : RW_EXIT_FAULT;
}
