/* Brings the program for Windows, with the game's icon, and the DLLs that a machine may lack. */
#include "authoring/check/file_names.h"
#include "authoring/export/exporter.h"
#include "authoring/export/pe.h"
#include "core/base/path.h"
#include "core/base/spelling.h"
#include "engine/project/icon.h"
#include "rowan/extend/engine.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

/* Those that games are likely to need. */
static bool is_of_windows(const char *name) {
    static const char *const starts[] = {
        "api-ms-",   "advapi32.", "avrt.",     "bcrypt.",   "cfgmgr32.", "comctl32.", "comdlg32.",
        "crypt32.",  "d3d11.",    "d3d12.",    "dbghelp.",  "dinput8.",  "dsound.",   "dwmapi.",
        "dxgi.",     "gdi32.",    "hid.",      "imm32.",    "iphlpapi.", "kernel32.", "msvcrt.",
        "ntdll.",    "ole32.",    "oleaut32.", "opengl32.", "psapi.",    "rpcrt4.",   "secur32.",
        "setupapi.", "shell32.",  "shlwapi.",  "ucrtbase.", "user32.",   "userenv.",  "uxtheme.",
        "version.",  "winhttp.",  "wininet.",  "winmm.",    "ws2_32.",   "wsock32.",  "xinput1_4."};
    for (size_t i = 0; i < RW_COUNT(starts); i++) {
        if (strncasecmp(name, starts[i], strlen(starts[i])) == 0)
            return true;
    }
    return false;
}

/* The caller frees its bytes. */
static bool read_pe(rw_exporter *job, const char *path, rw_pe *file) {
    char *bytes = NULL;
    size_t size = 0;
    rw_status status = rw_file_read(job->files, job->arena.allocator, path, &bytes, &size);
    bool is_pe = rw_pe_open(file, bytes, size);
    if (status != RW_OK)
        return rw_export_fail(job, path, "cannot read it: %s", rw_file_failure_text(status));
    return is_pe || rw_export_fail(job, path, "it is not built for 64-bit Windows");
}

static const char *find_beside(rw_exporter *job, const char *path, const char *name) {
    const char *folder = rw_arena_text(&job->arena, path, (size_t)(rw_path_name(path) - path - 1));
    rw_listing neighbours = {0};
    job->arena.failed |=
        !folder || rw_folder_list(job->files, &job->arena, folder, &neighbours) == RW_NO_MEMORY;
    for (uint32_t i = 0; i < neighbours.count; i++) {
        if (rw_same_letters(neighbours.names[i], name))
            return rw_export_join(job, folder, neighbours.names[i]);
    }
    return NULL;
}

/* What lies beside a file that needs it goes beside the program, where Windows looks first. */
static bool bring_needs(rw_exporter *job, const char *path) {
    rw_pe file;
    bool fine = read_pe(job, path, &file);
    const char *name;
    for (uint32_t i = 0; fine && (name = rw_pe_import(&file, i)); i++) {
        const char *found = find_beside(job, path, name);
        if (!found && !is_of_windows(name))
            rw_report(
                &job->diagnostics, rw_has_prefix(name, "lib") ? RW_ERROR : RW_WARNING,
                (rw_location){.file = path},
                "it needs '%.100s'; unless Windows has that, put it beside this file, or link "
                "with -static",
                name);
        else if (job->options->is_server && rw_same_letters(name, "opengl32.dll"))
            fine = rw_export_fail(job, path, "it needs OpenGL; link a server to rowan::server");
        else if (found && !rw_draft_has(job, rw_path_name(found)))
            fine = rw_draft_add_copy(job, rw_path_name(found), found, false) &&
                   bring_needs(job, found);
    }
    rw_free(job->arena.allocator, file.bytes);
    return fine && job->diagnostics.errors == 0;
}

static void paint_icon(void *engine, uint32_t side, uint8_t *pixels) {
    rw_project_icon(engine, side, pixels);
}

static bool bring_program(rw_exporter *job, rw_engine *engine, const char *name) {
    const rw_named_file *icon = &rw_engine_project(engine)->icon;
    rw_pe file;
    bool fine = read_pe(job, job->program, &file);
    if (fine && !job->options->is_server)
        rw_pe_make_windowed(&file);
    if (fine && icon->name && !rw_project_icon(engine, 1, (uint8_t[4]){0}))
        fine = rw_export_fail(job, icon->origin.file, "cannot read the icon '%s'", icon->name);
    if (fine && icon->name && rw_pe_paint_icon(&file, paint_icon, engine) == 0)
        rw_report(&job->diagnostics, RW_WARNING, icon->origin,
                  "the program has no icon of Rowan's that this one could replace");
    fine = fine && rw_draft_add_text(job, name, (const char *)file.bytes, file.size);
    rw_free(job->arena.allocator, file.bytes);
    return fine;
}

static bool check_names(rw_exporter *job) {
    rw_texts paths = {0};
    for (uint32_t i = 0; i < job->written.count; i++)
        rw_export_note(job, &paths, rw_path_within(RW_EXPORTED_PROJECT, job->written.items[i]));
    rw_check_file_names(&job->diagnostics, RW_ERROR, &job->arena, job->root,
                        (rw_listing){paths.items, paths.count});
    rw_array_free(job->arena.allocator, &paths);
    return job->diagnostics.errors == 0;
}

bool rw_export_for_windows(rw_exporter *job, rw_engine *engine, const char *name,
                           const rw_texts *plugins) {
    bool fine =
        check_names(job) && bring_program(job, engine, name) && bring_needs(job, job->program);
    for (uint32_t i = 0; fine && i < plugins->count; i++)
        fine = bring_needs(job, rw_export_join(job, job->root, plugins->items[i]));
    return fine;
}
