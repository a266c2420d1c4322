#include "engine/project/native.h"

#include "core/base/spelling.h"
#include "core/scene/library.h"
#include "engine/project/trust.h"
#include "platform/libraries.h"
#include "rowan/extend/engine.h"
#include "rowan/plugin.h"

#include <stdio.h>
#include <string.h>

void rw_plugin_file(const char *name, const char *extension, char file[RW_PATH_SIZE]) {
    bool is_for_one = rw_ends_with(name, ".so") || rw_ends_with(name, ".dll");
    int stem = (int)(is_for_one ? (size_t)(strrchr(name, '.') - name) : strlen(name));
    snprintf(file, RW_PATH_SIZE, "%.*s%s", stem, name, is_for_one ? extension : "");
}

/* NULL, with the reason, unless the library holds a plugin that this Rowan can run. */
static const rw_plugin *plugin_of(rw_shared_library *library, char reason[RW_LOADER_REASON_SIZE]) {
    const rw_plugin_export *exported = rw_shared_library_symbol(library, "rw_exported_plugin");
    if (exported && exported->abi_version != RW_ABI_VERSION)
        snprintf(reason, RW_LOADER_REASON_SIZE,
                 "it was built for ABI version %u, and this Rowan has version %d; build it again",
                 exported->abi_version, RW_ABI_VERSION);
    else if (!exported || !exported->plugin)
        snprintf(reason, RW_LOADER_REASON_SIZE, "it defines no rw_exported_plugin");
    else
        return exported->plugin;
    return NULL;
}

/* A library for another ABI may well ask for functions that are not here, and then its version is
 * the better reason. */
static void explain_failure(const char *file, char reason[RW_LOADER_REASON_SIZE]) {
    rw_shared_library *library =
        rw_shared_library_open(file, true, (char[RW_LOADER_REASON_SIZE]){0});
    if (library) {
        plugin_of(library, reason);
        rw_shared_library_close(library);
    }
}

/* The path is made absolute, since the loader would look for a bare name among the system's. */
static rw_shared_library *open_library(rw_engine *engine, const char *path,
                                       char reason[RW_LOADER_REASON_SIZE]) {
    const rw_files *files = rw_engine_files(engine);
    char full[RW_PATH_SIZE];
    char real[RW_PATH_SIZE];
    rw_file_info info = {0};
    rw_status status = rw_library_locate(rw_engine_library(engine), path, full);
    if (status == RW_OK)
        status = files->resolve(files->user, full, real);
    if (status == RW_OK)
        status = files->stat(files->user, real, &info);
    if (status != RW_OK || info.kind != RW_FILE_REGULAR) {
        snprintf(reason, RW_LOADER_REASON_SIZE, "%s",
                 status == RW_OK ? "it is not a regular file" : rw_library_failure_text(status));
        return NULL;
    }
    rw_shared_library *library = rw_shared_library_open(real, false, reason);
    if (!library)
        explain_failure(real, reason);
    return library;
}

static bool has_plugin(const rw_native *native, const rw_plugin *plugin) {
    for (uint32_t i = 0; i < native->plugins.count; i++) {
        if (native->plugins.items[i] == plugin)
            return true;
    }
    return false;
}

/* The arrays have room for it. */
static void load(rw_native *native, rw_engine *engine, const rw_named_file *named) {
    char reason[RW_LOADER_REASON_SIZE] = "it is named twice";
    char file[RW_PATH_SIZE];
    rw_plugin_file(named->name, RW_SHARED_LIBRARY_EXTENSION, file);
    rw_shared_library *library = open_library(engine, file, reason);
    const rw_plugin *plugin = library ? plugin_of(library, reason) : NULL;
    if (plugin && !has_plugin(native, plugin)) {
        native->libraries.items[native->libraries.count++] = library;
        native->plugins.items[native->plugins.count++] = plugin;
        return;
    }
    if (library)
        rw_shared_library_close(library);
    rw_report(rw_engine_diagnostics(engine), RW_ERROR, named->origin,
              "cannot load the plugin '%s': %s", file, reason);
}

rw_status rw_native_load(rw_native *native, rw_engine *engine) {
    const rw_project *project = rw_engine_project(engine);
    const rw_allocator *allocator = rw_engine_allocator(engine);
    rw_trust trust = rw_engine_settings(engine)->trust;
    if (project->plugin_count == 0 || trust == RW_TRUST_NEVER)
        return RW_OK;
    if (!rw_array_reserve(allocator, &native->libraries, project->plugin_count) ||
        !rw_array_reserve(allocator, &native->plugins, project->plugin_count + 1))
        return RW_NO_MEMORY;
    bool is_trusted =
        trust == RW_TRUST_ALWAYS || rw_project_is_trusted(rw_engine_files(engine), project->root);
    for (uint32_t i = 0; i < project->plugin_count; i++) {
        if (is_trusted)
            load(native, engine, &project->plugins[i]);
        else
            rw_report(rw_engine_diagnostics(engine), RW_WARNING, project->plugins[i].origin,
                      "the plugin '%s' is native code, and is not loaded until you trust this "
                      "project: see 'rowan trust --help'",
                      project->plugins[i].name);
    }
    native->plugins.items[native->plugins.count] = NULL;
    return RW_OK;
}

void rw_native_unload(rw_native *native, const rw_allocator *allocator) {
    for (uint32_t i = native->libraries.count; i-- > 0;)
        rw_shared_library_close(native->libraries.items[i]);
    rw_array_free(allocator, &native->libraries);
    rw_array_free(allocator, &native->plugins);
}
