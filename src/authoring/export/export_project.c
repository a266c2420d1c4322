/* Chooses the project's files that an export brings, and copies them. */
#include "authoring/export/exporter.h"
#include "core/base/path.h"
#include "platform/files.h"
#include "rowan/extend/source.h"

#include <string.h>

/* The project's .exportignore follows these, and the last rule that matches decides. */
static const char *const usual_rules[] = {
    ".*",       "/tests",         "/tools", "/README.md", "*.d.lua", "*~",    "*.theirs*",
    "*.mine",   "*.mine[0-9]*",   "*.c",    "*.cpp",      "*.h",     "*.hpp", "*.o",
    "Makefile", "CMakeLists.txt",
};

typedef struct walk {
    rw_exporter *job;
    rw_texts rules;
    rw_texts paths; /* of the files to bring, from the root */
} walk;

typedef struct folder_visit {
    walk *search;
    const char *path;
    const char *real; /* absolute, without links */
    bool is_linked;
} folder_visit;

static bool read_rules(walk *search) {
    rw_exporter *job = search->job;
    for (size_t i = 0; i < RW_COUNT(usual_rules); i++)
        rw_export_note(job, &search->rules, usual_rules[i]);
    rw_source source = {job->arena.allocator, &job->diagnostics,
                        .name = rw_export_join(job, job->root, ".exportignore")};
    rw_status status = rw_source_read(&source, job->files, source.name);
    for (const char *at = status == RW_OK ? source.text : ""; *at; at += strspn(at, "\r\n")) {
        size_t length = strcspn(at, "\r\n");
        size_t kept = length;
        while (kept > 0 && strchr(" \t/", at[kept - 1]))
            kept--;
        if (kept > 0 && *at != '#')
            rw_export_note(job, &search->rules, rw_arena_text(&job->arena, at, kept));
        at += length;
    }
    if (status != RW_OK && status != RW_NOT_FOUND && status != RW_INVALID)
        rw_export_fail(job, source.name, "cannot read it: %s", rw_file_failure_text(status));
    rw_source_free(&source);
    return job->diagnostics.errors == 0;
}

/* A pattern with a slash is of the path from the root, and any other of the name alone. */
static bool is_left_out(const walk *search, const char *path) {
    for (uint32_t i = search->rules.count; i-- > 0;) {
        bool keeps = search->rules.items[i][0] == '!';
        const char *pattern = search->rules.items[i] + keeps;
        const char *subject = strchr(pattern, '/') ? path : rw_path_name(path);
        if (rw_path_matches(pattern + (*pattern == '/'), subject))
            return !keeps;
    }
    return false;
}

static bool is_an_export(rw_exporter *job, const char *folder) {
    return strcmp(folder, job->destination) == 0 ||
           rw_file_is(job->files, rw_export_join(job, folder, RW_EXPORT_MANIFEST), RW_FILE_REGULAR);
}

static rw_status warn_of(rw_exporter *job, const char *path, const char *reason) {
    rw_report(&job->diagnostics, RW_WARNING, (rw_location){.file = path}, "this is left out: %s",
              reason);
    return RW_OK;
}

static rw_status visit_folder(folder_visit *folder);

/* A link is brought as a copy of what it leads to. Following one link to a folder at most keeps
 * that finite. */
static rw_status visit_entry(void *context, const char *name) {
    const folder_visit *folder = context;
    rw_exporter *job = folder->search->job;
    const char *path = rw_export_join(job, folder->path, name);
    const char *full = rw_export_join(job, folder->real, name);
    char real[RW_PATH_SIZE];
    if (job->arena.failed || is_left_out(folder->search, path))
        return RW_OK;
    if (job->files->resolve(job->files->user, full, real) != RW_OK)
        return warn_of(job, full, "it leads nowhere");
    if (is_an_export(job, real))
        return RW_OK;
    if (!rw_path_within(job->root, real) || rw_path_within(job->destination, real))
        return warn_of(job, full, "it leads out of the project");
    if (rw_file_is(job->files, real, RW_FILE_REGULAR)) {
        rw_export_note(job, &folder->search->paths, path);
        return RW_OK;
    }
    if (!rw_file_is(job->files, real, RW_FILE_FOLDER))
        return warn_of(job, full, "it is not a regular file");
    bool is_link = strcmp(full, real) != 0;
    if (is_link && (folder->is_linked || rw_path_within(real, folder->real)))
        return warn_of(job, full, "it links to a folder above it, or from within a linked one");
    return visit_folder(&(folder_visit){folder->search, path, real, folder->is_linked || is_link});
}

static rw_status visit_folder(folder_visit *folder) {
    rw_exporter *job = folder->search->job;
    rw_status status = job->files->list(job->files->user, folder->real, visit_entry, folder);
    if (status != RW_OK)
        rw_export_fail(job, folder->real, "cannot list it: %s", rw_status_text(status));
    return RW_OK;
}

bool rw_export_project_files(rw_exporter *job) {
    walk search = {.job = job};
    if (read_rules(&search))
        visit_folder(&(folder_visit){&search, "", job->root, false});
    for (uint32_t i = 0; i < search.paths.count && job->diagnostics.errors == 0; i++) {
        const char *path = search.paths.items[i];
        if (job->options->progress)
            job->options->progress(job->options->user, "Copying the project",
                                   (double)i / search.paths.count);
        rw_draft_add_copy(job, rw_export_join(job, RW_EXPORTED_PROJECT, path),
                          rw_export_join(job, job->root, path), false);
    }
    rw_array_free(job->arena.allocator, &search.rules);
    rw_array_free(job->arena.allocator, &search.paths);
    return job->diagnostics.errors == 0;
}
