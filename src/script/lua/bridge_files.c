/* Script files. Texts that these give live until the next of them is called. */
#include "core/base/files.h"
#include "core/base/path.h"
#include "core/scene/library.h"
#include "engine/operations/table.h"
#include "rowan/extend/engine.h"
#include "script/lua/bridge.h"
#include "script/lua/instrument.h"

#include <string.h>

/* NULL if it leaves the project. */
static const char *clean_path(rw_lua_host *host, const char *path) {
    char clean[RW_PATH_SIZE];
    if (rw_path_clean(path, clean) != RW_OK)
        return NULL;
    rw_buffer_clear(&host->text);
    rw_buffer_add_text(&host->text, clean);
    return rw_buffer_text(&host->text);
}

static bool has_file(const rw_lua_host *host, const char *path) {
    return rw_host_version(&host->shared, NULL, path) != 0;
}

static void keep_fault(void *user, const rw_diagnostic *diagnostic) {
    rw_call *call = user;
    call->result.number = diagnostic->line;
    rw_call_fail(call, "%s", diagnostic->message);
}

/* Gives the text, and its length as the call's result. Or NULL, with the reason as the call's
 * message, and as its result the line of a fault in the text, else 0. */
static const char *read_script(rw_lua_host *host, rw_script_file *file) {
    rw_call *call = rw_api_call(host->engine);
    rw_diagnostics diagnostics = {.reporter = {keep_fault, call}};
    rw_source source = {
        .allocator = host->text.allocator, .diagnostics = &diagnostics, .name = file->path};
    call->result.number = 0;
    rw_status status = rw_host_read(&host->shared, file, file->path, &source);
    if (status == RW_OK) {
        rw_buffer_clear(&host->text);
        rw_buffer_add(&host->text, source.text, source.length);
        status = host->text.failed ? RW_NO_MEMORY : RW_OK;
    }
    rw_source_free(&source);
    if (status == RW_OK)
        call->result.number = (double)host->text.length;
    else if (status != RW_INVALID)
        rw_call_fail(call, "%s", rw_library_failure_text(status));
    return status == RW_OK ? rw_buffer_text(&host->text) : NULL;
}

static bool is_copy(const void *engine, const char *name) {
    const rw_ecs *ecs = &rw_engine_world(engine)->ecs;
    for (uint32_t i = 1; i < ecs->schemas.count; i++) {
        const rw_property *property = rw_schema_property(ecs->schemas.items[i], name);
        if (property && (property->flags & RW_PROPERTY_LIST || property->type == RW_TYPE_COLOR ||
                         property->type == RW_TYPE_VEC4))
            return true;
    }
    return strcmp(name, "tags") == 0;
}

/* Gives its result as read_script does. */
static const char *instrument_script(rw_lua_host *host, const char *text, size_t length,
                                     const char *functions) {
    rw_call *call = rw_api_call(host->engine);
    rw_buffer_clear(&host->text);
    const char *fault = rw_lua_instrument(
        text, length, &(rw_lua_names){is_copy, host->engine, functions}, &host->text);
    if (!fault && !host->text.failed) {
        call->result.number = (double)host->text.length;
        return rw_buffer_text(&host->text);
    }
    call->result.number = 1;
    for (; fault && text < fault; text++)
        call->result.number += *text == '\n';
    rw_call_fail(call,
                 fault ? "names that start with __rw_ are the engine's own" : "out of memory");
    return NULL;
}

/* The file that first named an asset, or NULL; and the line and the column. */
static const char *asset_origin(const rw_lua_host *host, const char *path, int position[2]) {
    rw_location origin = rw_library_asset_origin(rw_engine_library(host->engine), path);
    position[0] = (int)origin.line;
    position[1] = (int)origin.column;
    return origin.file;
}

const rw_lua_function rw_lua_file_functions[] = {
    RW_LUA_FUNCTION(clean_path, "const char *(*)(void *, const char *)"),
    RW_LUA_FUNCTION(has_file, "bool (*)(void *, const char *)"),
    RW_LUA_FUNCTION(read_script, "const char *(*)(void *, void *)"),
    RW_LUA_FUNCTION(instrument_script,
                    "const char *(*)(void *, const char *, size_t, const char *)"),
    RW_LUA_FUNCTION(asset_origin, "const char *(*)(void *, const char *, int *)"),
    {0},
};
