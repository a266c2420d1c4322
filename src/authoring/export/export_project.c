/* Chooses the project's files that an export brings, and copies them. */
#include "authoring/check/inventory.h"
#include "authoring/export/exporter.h"
#include "core/base/path.h"
#include "core/base/spelling.h"
#include "core/scene/library.h"
#include "platform/files.h"
#include "rowan/extend/engine.h"
#include "rowan/extend/formats.h"
#include "rowan/extend/source.h"

#include <string.h>

/* The project's .exportignore follows these, and the last rule that matches decides. */
static const char *const usual_rules[] = {
    ".*",       "/tests",         "/tools", "/README.md", "*.d.lua", "*~",    "*.theirs*",
    "*.mine",   "*.mine[0-9]*",   "*.c",    "*.cpp",      "*.h",     "*.hpp", "*.o",
    "Makefile", "CMakeLists.txt", "*.orig", "*.rej",      "*.bak",
};

typedef struct walk {
    rw_exporter *job;
    rw_texts rules, git_rules;
    rw_texts paths;   /* of the files to bring, from the root */
    rw_texts ignored; /* by git; each is brought once a file that is brought mentions it */
    rw_map mentions;
} walk;

typedef struct folder_visit {
    walk *search;
    const char *path;
    const char *real; /* absolute, without links */
    bool is_linked, minds_git;
} folder_visit;

static bool read_rules(rw_exporter *job, const char *name, rw_texts *rules) {
    rw_source source = {job->arena.allocator, &job->diagnostics,
                        .name = rw_export_join(job, job->root, name)};
    rw_status status = rw_source_read(&source, job->files, source.name);
    for (const char *at = status == RW_OK ? source.text : ""; *at; at += strspn(at, "\r\n")) {
        size_t length = strcspn(at, "\r\n");
        size_t kept = length;
        while (kept > 0 && strchr(" \t/", at[kept - 1]))
            kept--;
        if (kept > 0 && *at != '#')
            rw_export_note(job, rules, rw_arena_text(&job->arena, at, kept));
        at += length;
    }
    if (status != RW_OK && status != RW_NOT_FOUND && status != RW_INVALID)
        rw_export_fail(job, source.name, "cannot read it: %s", rw_file_failure_text(status));
    rw_source_free(&source);
    return job->diagnostics.errors == 0;
}

/* The last rule that matches, or NULL. A pattern with a slash is of the path from the root, and any
 * other of the name alone. */
static const char *deciding_rule(const rw_texts *rules, const char *path) {
    for (uint32_t i = rules->count; i-- > 0;) {
        const char *pattern = rules->items[i] + (rules->items[i][0] == '!');
        pattern += rw_has_prefix(pattern, "**/") && !strchr(pattern + 3, '/') ? 3 : 0;
        const char *subject = strchr(pattern, '/') ? path : rw_path_name(path);
        if (rw_path_matches(pattern + (*pattern == '/'), subject))
            return rules->items[i];
    }
    return NULL;
}

static bool is_left_out(walk *search, const char *path, bool minds_git) {
    const char *rule = deciding_rule(&search->rules, path);
    if (rule)
        return *rule != '!';
    rule = minds_git ? deciding_rule(&search->git_rules, path) : NULL;
    if (rule && *rule != '!')
        rw_export_note(search->job, &search->ignored, path);
    return rule && *rule != '!';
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
    if (job->arena.failed || is_left_out(folder->search, path, folder->minds_git))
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
    return visit_folder(&(folder_visit){folder->search, path, real, folder->is_linked || is_link,
                                        folder->minds_git});
}

static rw_status visit_folder(folder_visit *folder) {
    rw_exporter *job = folder->search->job;
    rw_status status = job->files->list(job->files->user, folder->real, visit_entry, folder);
    if (status != RW_OK)
        rw_export_fail(job, folder->real, "cannot list it: %s", rw_status_text(status));
    return RW_OK;
}

static const char word_ends[] = "\"'/\\.";

/* The words that stand between quotes, slashes and dots, as the parts of a path or a module do. */
static void note_mentions(walk *search, const char *path) {
    rw_exporter *job = search->job;
    char *text;
    size_t size;
    if (rw_file_read(job->files, job->arena.allocator, rw_export_join(job, job->root, path), &text,
                     &size) != RW_OK)
        return;
    for (const char *at = strlen(text) == size ? text : ""; *at; at += strspn(at, word_ends)) {
        size_t length = strcspn(at, word_ends);
        if (!memchr(at, '\n', length) && !rw_map_get(&search->mentions, at, length)) {
            const char *word = rw_arena_text(&job->arena, at, length);
            job->arena.failed |=
                !word || !rw_map_put(job->arena.allocator, &search->mentions, word, length, 0);
        }
        at += length;
    }
    rw_free(job->arena.allocator, text);
}

/* What git ignores may be a secret; or it may be built, like a plugin, and the game then names it.
 */
static void bring_mentioned(walk *search) {
    rw_exporter *job = search->job;
    for (uint32_t read = 0; read < search->paths.count && search->ignored.count > 0;) {
        while (read < search->paths.count)
            note_mentions(search, search->paths.items[read++]);
        for (uint32_t i = search->ignored.count; i-- > 0;) {
            const char *path = search->ignored.items[i];
            const char *name = rw_path_name(path);
            char real[RW_PATH_SIZE];
            if (!rw_map_get(&search->mentions, name, strcspn(name, word_ends)))
                continue;
            const char *folder =
                rw_arena_text(&job->arena, path, (size_t)(name - path) - (name > path));
            search->ignored.items[i] = search->ignored.items[--search->ignored.count];
            if (folder &&
                job->files->resolve(job->files->user, rw_export_join(job, job->root, folder),
                                    real) == RW_OK)
                visit_entry(&(folder_visit){search, folder, real, false, false}, name);
        }
    }
}

static bool has_path(const walk *search, const char *path) {
    for (uint32_t i = 0; i < search->paths.count; i++) {
        if (strcmp(search->paths.items[i], path) == 0)
            return true;
    }
    return false;
}

/* No check of the copy would miss a file that a loader finds by itself. */
static void bring_unnamed(walk *search, rw_engine *engine) {
    rw_listing all;
    search->job->arena.failed |=
        rw_inventory_list(engine, &search->job->arena, &all) == RW_NO_MEMORY;
    for (uint32_t i = 0; i < all.count; i++) {
        const rw_format *format = rw_format_of_file(engine, all.names[i]);
        char full[RW_PATH_SIZE];
        if (!format || !format->unnamed_extension ||
            !rw_ends_with(all.names[i], format->unnamed_extension) ||
            has_path(search, all.names[i]))
            continue;
        if (rw_library_locate(rw_engine_library(engine), all.names[i], full) == RW_OK)
            rw_export_note(search->job, &search->paths, all.names[i]);
    }
}

bool rw_export_project_files(rw_exporter *job, rw_engine *engine) {
    walk search = {.job = job};
    for (size_t i = 0; i < RW_COUNT(usual_rules); i++)
        rw_export_note(job, &search.rules, usual_rules[i]);
    if (read_rules(job, ".exportignore", &search.rules) &&
        read_rules(job, ".gitignore", &search.git_rules)) {
        visit_folder(&(folder_visit){&search, "", job->root, false, true});
        bring_unnamed(&search, engine);
        bring_mentioned(&search);
    }
    for (uint32_t i = 0; i < search.paths.count && job->diagnostics.errors == 0; i++) {
        const char *path = search.paths.items[i];
        if (job->options->progress)
            job->options->progress(job->options->user, "Copying the project",
                                   (double)i / search.paths.count);
        rw_draft_add_copy(job, rw_export_join(job, RW_EXPORTED_PROJECT, path),
                          rw_export_join(job, job->root, path), false);
    }
    rw_array_free(job->arena.allocator, &search.rules);
    rw_array_free(job->arena.allocator, &search.git_rules);
    rw_array_free(job->arena.allocator, &search.paths);
    rw_array_free(job->arena.allocator, &search.ignored);
    rw_map_free(job->arena.allocator, &search.mentions);
    return job->diagnostics.errors == 0;
}
