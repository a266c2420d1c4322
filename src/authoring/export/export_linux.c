/* Brings the program for Linux, and the shared libraries that a machine may lack. */
#include "authoring/export/exporter.h"
#include "core/base/path.h"
#include "platform/files.h"
#include "platform/linux/loader.h"

#include <string.h>

static const char *const c_libraries[] = {
    "ld-linux*",      "ld64.so*",  "libc.so*",      "libm.so*",    "libmvec.so*", "libdl.so*",
    "libpthread.so*", "librt.so*", "libresolv.so*", "libutil.so*", NULL};

/* Every desktop has these, and its own must be used, since they belong with its drivers and
 * servers. What they need in turn is their affair. */
static const char *const desktop_libraries[] = {
    /* Graphics drivers, and what they load: an older copy of ours would shadow theirs */
    "libGL*", "libEGL*", "libOpenGL*", "libvulkan*", "libdrm*", "libgbm*", "libstdc++.so*",
    "libgcc_s.so*", "libz.so*", "libzstd.so*", "libexpat.so*",
    /* The display and the session */
    "libX*", "libxcb*", "libxkbcommon*", "libwayland-*", "libdbus-1*", "libudev*",
    /* Sound */
    "libasound*", "libpulse*", "libpipewire*", "libjack*", NULL};

typedef struct dependent {
    rw_exporter *job;
    const char *file;
} dependent;

static bool is_among(const char *const *patterns, const char *name) {
    while (*patterns && !rw_path_matches(*patterns, name))
        patterns++;
    return *patterns != NULL;
}

static bool is_settled(rw_exporter *job, const char *name) {
    return is_among(c_libraries, name) ||
           (!job->options->is_server && is_among(desktop_libraries, name)) ||
           rw_draft_has(job, rw_export_join(job, "lib", name));
}

static bool locate(const rw_exporter *job, const char *name, char file[RW_PATH_SIZE]) {
    char found[RW_PATH_SIZE];
    return rw_located_library(&job->located, name, found) &&
           job->files->resolve(job->files->user, found, file) == RW_OK;
}

static bool bring_needs(rw_exporter *job, const char *file);

static bool bring(void *user, const char *name) {
    const dependent *asker = user;
    rw_exporter *job = asker->job;
    char file[RW_PATH_SIZE];
    if (is_settled(job, name))
        return true;
    if (strchr(name, '/') || !locate(job, name, file))
        return rw_export_fail(job, asker->file, "cannot bring the library '%s', which it needs: %s",
                              name,
                              strchr(name, '/') ? "it is named by a path"
                                                : "it is missing, or the project is not trusted");
    /* The project's own are covered by its own licence. */
    if (!rw_path_within(job->root, file))
        rw_export_note(job, &job->libraries, rw_export_join(job, "", file));
    return rw_draft_add_copy(job, rw_export_join(job, "lib", name), file, false) &&
           bring_needs(job, file);
}

static bool bring_needs(rw_exporter *job, const char *file) {
    char *bytes;
    size_t size;
    rw_status status = rw_file_read(job->files, job->arena.allocator, file, &bytes, &size);
    if (status != RW_OK)
        return rw_export_fail(job, file, "cannot read it: %s", rw_file_failure_text(status));
    bool fine = rw_each_needed_library(bytes, size, bring, &(dependent){job, file});
    rw_free(job->arena.allocator, bytes);
    if (!fine && job->diagnostics.errors == 0)
        rw_export_fail(job, file, "it is not a shared library for this machine");
    return fine;
}

/* A file that is not trusted has no say in where its libraries are looked for. */
static bool bring_libraries_of(rw_exporter *job, const char *file, bool is_trusted) {
    if (is_trusted)
        rw_locate_needed_libraries(file, &job->located);
    job->arena.failed |= job->located.failed;
    return bring_needs(job, file);
}

/* That the program of this name in the draft looks for them where they have been put. */
static bool check_search_path(rw_exporter *job, const char *name) {
    rw_buffer located = {.allocator = job->arena.allocator};
    rw_locate_needed_libraries(rw_export_join(job, job->draft, name), &located);
    bool fine = true;
    for (uint32_t i = 0; fine && i < job->written.count; i++) {
        const char *library = rw_path_within("lib", job->written.items[i]);
        char file[RW_PATH_SIZE];
        if (library &&
            !(rw_located_library(&located, library, file) && rw_path_within(job->draft, file)))
            fine = rw_export_fail(
                job, job->options->program,
                "it would not load '%s' from the export; link it with "
                "-Wl,--disable-new-dtags,-rpath,'$ORIGIN/lib' ahead of any other path%s",
                library, job->options->is_server ? ", and to rowan::server" : "");
    }
    rw_buffer_free(&located);
    return fine;
}

bool rw_export_for_linux(rw_exporter *job, const char *name, const rw_texts *plugins) {
    bool fine = rw_draft_add_copy(job, name, job->program, true) &&
                bring_libraries_of(job, job->program, true) &&
                (!job->options->program || check_search_path(job, name));
    for (uint32_t i = 0; fine && i < plugins->count; i++)
        fine = bring_libraries_of(job, rw_export_join(job, job->root, plugins->items[i]),
                                  job->is_trusted);
    return fine;
}
