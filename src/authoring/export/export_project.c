/* Chooses the project's files that an export brings, and copies them. */
#include "authoring/check/inventory.h"
#include "authoring/export/exporter.h"
#include "authoring/export/ignore_rules.h"
#include "core/base/path.h"
#include "core/base/spelling.h"
#include "engine/languages.h"
#include "engine/project/native.h"
#include "platform/process.h"
#include "rowan/extend/engine.h"
#include "rowan/extend/formats.h"
#include "rowan/extend/source.h"

#include <stdio.h>
#include <string.h>

/* The project's .exportignore follows these. */
static const char usual_rules[] =
    ".*\n/tests\n/tools\n/README.md\n*.d.lua\n*~\n*.theirs*\n*.mine\n*.mine[0-9]*\n*.c\n*.cpp\n"
    "*.h\n*.hpp\n*.o\nMakefile\nCMakeLists.txt\n*.orig\n*.rej\n*.bak\nThumbs.db\n[Dd]esktop.ini";

typedef enum fate {
    BROUGHT,
    IGNORED,        /* by git; such a file is brought if the game names it */
    IGNORED_FOLDER, /* only in `fates` */
    LEFT_OUT,
} fate;

typedef struct walk {
    rw_exporter *job;
    rw_engine *engine;
    const rw_ignore_rule *rules;
    rw_buffer git_listing;
    rw_map listed;  /* the paths in that */
    rw_map fates;   /* of the paths that git ignores */
    rw_texts paths; /* of the files to bring, from the root */
} walk;

typedef struct folder_visit {
    walk *search;
    const char *path;
    const char *real; /* absolute, without links */
    bool is_linked;
    fate fate;
    const rw_ignore_rule *git_rules;
} folder_visit;

static const rw_ignore_rule *read_rules(rw_exporter *job, const rw_ignore_rule *earlier,
                                        const char *folder, const char *name) {
    rw_source source = {job->arena.allocator, &job->diagnostics,
                        .name = rw_export_join(job, job->root, rw_export_join(job, folder, name))};
    rw_status status = rw_source_read(&source, job->files, source.name);
    if (status == RW_OK)
        earlier = rw_ignore_rules_add(&job->arena, earlier, folder, source.text);
    else if (status != RW_NOT_FOUND && status != RW_INVALID)
        rw_export_fail(job, source.name, "cannot read it: %s", rw_file_failure_text(status));
    rw_source_free(&source);
    return earlier;
}

static void put(walk *search, rw_map *map, const char *path, size_t length, fate value) {
    rw_arena *arena = &search->job->arena;
    arena->failed |= !rw_map_put(arena->allocator, map, path, length, value);
}

static bool lies_in_repository(rw_exporter *job) {
    char folder[RW_PATH_SIZE];
    memcpy(folder, job->root, sizeof folder);
    while (!rw_file_is(job->files, rw_export_join(job, folder, ".git/HEAD"), RW_FILE_REGULAR) &&
           !rw_file_is(job->files, rw_export_join(job, folder, ".git"), RW_FILE_REGULAR)) {
        if (!rw_path_to_parent(folder))
            return false;
    }
    return true;
}

/* The walk reads each .gitignore itself, so that those count with no git, with no repository and in
 * a submodule. Only git knows the rest: the files above the project, .git/info/exclude and the
 * user's own. A repository's monitor would be a program of the project's choosing. */
static void ask_git(walk *search) {
    const char *words[] = {
        "git",         "-C", search->job->root, "-c",        "core.fsmonitor=",
        "ls-files",    "-z", "--others",        "--ignored", "--exclude-standard",
        "--directory", NULL};
    rw_buffer *listing = &search->git_listing;
    if (!rw_process_run(words, true, listing) && lies_in_repository(search->job))
        rw_report(&search->job->diagnostics, RW_WARNING, (rw_location){.file = search->job->root},
                  "git did not run, so the export may have files that only a list outside the "
                  "project ignores");
    search->job->arena.failed |= listing->failed;
    const char *text = rw_buffer_text(listing);
    for (size_t at = 0, length; at < listing->length; at += length + 1) {
        length = strlen(text + at);
        put(search, &search->listed, text + at, length - rw_ends_with(text + at, "/"), IGNORED);
    }
}

static fate fate_of(const folder_visit *folder, const char *path, bool is_folder) {
    const walk *search = folder->search;
    const rw_ignore_rule *rule = rw_ignore_rules_match(search->rules, path, is_folder);
    if (folder->fate == LEFT_OUT || (rule && !rule->is_negated))
        return LEFT_OUT;
    if (rule)
        return BROUGHT;
    rule = rw_ignore_rules_match(folder->git_rules, path, is_folder);
    bool is_listed = rw_map_find(&search->listed, path) != NULL;
    return is_listed || (rule && !rule->is_negated) ? IGNORED : folder->fate;
}

static bool is_an_export(rw_exporter *job, const char *folder) {
    return strcmp(folder, job->destination) == 0 ||
           rw_file_is(job->files, rw_export_join(job, folder, RW_EXPORT_MANIFEST), RW_FILE_REGULAR);
}

static rw_status warn_of(rw_exporter *job, fate wanted, const char *path, const char *reason) {
    if (wanted == BROUGHT)
        rw_report(&job->diagnostics, RW_WARNING, (rw_location){.file = path},
                  "this is left out: %s", reason);
    return RW_OK;
}

/* No check of the copy would miss a file that a loader finds by itself, so it is always brought. */
static void take_file(walk *search, const char *path, const char *full, fate wanted) {
    const rw_format *format = rw_format_of_file(search->engine, path);
    bool is_sought =
        format && format->unnamed_extension && rw_ends_with(path, format->unnamed_extension);
    if (is_sought && wanted == IGNORED)
        rw_report(&search->job->diagnostics, RW_WARNING, (rw_location){.file = full},
                  "git ignores this, but it is exported, since the game's files may depend on it");
    if (is_sought || wanted == BROUGHT)
        rw_export_note(search->job, &search->paths, path);
    else if (wanted == IGNORED)
        put(search, &search->fates, path, strlen(path), IGNORED);
}

static rw_status visit_folder(folder_visit *folder);

/* A link is brought as a copy of what it leads to. Following one link to a folder at most keeps
 * that finite. */
static rw_status visit_entry(void *context, const char *name) {
    const folder_visit *folder = context;
    walk *search = folder->search;
    rw_exporter *job = search->job;
    const char *path = rw_export_join(job, folder->path, name);
    const char *full = rw_export_join(job, folder->real, name);
    bool is_folder = rw_file_is(job->files, full, RW_FILE_FOLDER);
    fate wanted = job->arena.failed ? LEFT_OUT : fate_of(folder, path, is_folder);
    char real[RW_PATH_SIZE];
    if (job->arena.failed || (wanted == LEFT_OUT && *name == '.'))
        return RW_OK;
    if (job->files->resolve(job->files->user, full, real) != RW_OK)
        return warn_of(job, wanted, full, "it leads nowhere");
    if (is_folder && is_an_export(job, real))
        return RW_OK;
    if (!rw_path_within(job->root, real) || rw_path_within(job->destination, real))
        return warn_of(job, wanted, full, "it leads out of the project");
    if (rw_file_is(job->files, real, RW_FILE_REGULAR)) {
        take_file(search, path, full, wanted);
        return RW_OK;
    }
    if (!is_folder)
        return warn_of(job, wanted, full, "it is not a regular file");
    bool is_link = strcmp(full, real) != 0;
    if (is_link && (folder->is_linked || rw_path_within(real, folder->real)))
        return warn_of(job, wanted, full,
                       "it links to a folder above it, or from within a linked one");
    if (wanted == IGNORED)
        put(search, &search->fates, path, strlen(path), IGNORED_FOLDER);
    return visit_folder(&(folder_visit){search, path, real, folder->is_linked || is_link, wanted,
                                        folder->git_rules});
}

static rw_status visit_folder(folder_visit *folder) {
    rw_exporter *job = folder->search->job;
    if (folder->fate == BROUGHT)
        folder->git_rules = read_rules(job, folder->git_rules, folder->path, ".gitignore");
    rw_status status = job->files->list(job->files->user, folder->real, visit_entry, folder);
    if (status != RW_OK && folder->fate == BROUGHT)
        rw_export_fail(job, folder->real, "cannot list it: %s", rw_status_text(status));
    return RW_OK;
}

/* A link is copied, and so would give away what it leads to. */
static void drop_links_to_secrets(walk *search) {
    rw_exporter *job = search->job;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < search->paths.count; i++) {
        const char *path = search->paths.items[i];
        const char *full = rw_export_join(job, job->root, path);
        char real[RW_PATH_SIZE];
        const char *target = job->files->resolve(job->files->user, full, real) == RW_OK
                                 ? rw_path_within(job->root, real)
                                 : NULL;
        const uint32_t *state = target ? rw_map_get(&search->fates, target, strlen(target)) : NULL;
        bool is_secret = target && strcmp(target, path) != 0 &&
                         ((state && *state == IGNORED) || *target == '.' || strstr(target, "/."));
        if (is_secret && !rw_ignore_rules_match(search->rules, path, false))
            warn_of(job, BROUGHT, full, "it leads to a file that is hidden, or that git ignores");
        else
            search->paths.items[kept++] = path;
    }
    search->paths.count = kept;
}

/* A quoted text in one of the game's files. */
typedef struct mention {
    rw_location place;
    const char *text;
    int length;
    bool is_in_data; /* as a map's is; or a server's settings, which no game reads */
} mention;

/* A picture, a sound, a model or a part of one, and so no password. */
static bool is_media(const walk *search, const char *path) {
    return !rw_path_is_toml_or_ron(path) && !rw_ends_with(path, ".json") &&
           (rw_format_of_file(search->engine, path) || rw_ends_with(path, ".bin"));
}

/* `start` and `end` go around its text to make a path. False if git does not ignore that. */
static bool bring_if_ignored(walk *search, const mention *found, const char *start,
                             const char *end) {
    rw_exporter *job = search->job;
    char joined[RW_PATH_SIZE];
    char path[RW_PATH_SIZE];
    int size = snprintf(joined, sizeof joined, "%s%.*s%s", start, found->length, found->text, end);
    uint32_t *state = size < RW_PATH_SIZE && rw_path_clean(joined, path) == RW_OK
                          ? rw_map_find(&search->fates, path)
                          : NULL;
    if (state && *state == IGNORED && (!found->is_in_data || is_media(search, path))) {
        *state = BROUGHT;
        rw_export_note(job, &search->paths, rw_export_join(job, "", path));
        rw_report(&job->diagnostics, RW_WARNING, found->place,
                  "git ignores '%s', but it is exported, since this names it; settle that with a "
                  "line '!/%s' or '/%s' in .exportignore",
                  path, path, path);
    } else if (state && *state == IGNORED_FOLDER && joined[size - 1] == '/') {
        *state = LEFT_OUT;
        rw_report(&job->diagnostics, RW_WARNING, found->place,
                  "git ignores '%s', so it is left out; a line '!/%s' in .exportignore brings it",
                  path, path);
    }
    return state != NULL;
}

/* Only `require` names a file without its extension. */
static void bring_module(walk *search, mention found) {
    static const char *const ends[] = {"", ".lua", ".luau", "/init.lua"};
    char name[RW_PATH_SIZE];
    snprintf(name, sizeof name, "%.*s", found.length, found.text);
    bool has_dots_for_slashes = !strpbrk(name, "/\\") && !strstr(name, ".lua");
    for (char *dot = name; has_dots_for_slashes && (dot = strchr(dot, '.'));)
        *dot = '/';
    found.text = name;
    for (size_t i = 0; i < 2 * RW_COUNT(ends); i++) {
        if (bring_if_ignored(search, &found, i % 2 ? "scripts/" : "", ends[i / 2]))
            return;
    }
}

static bool follows_require(const char *text, const char *quote) {
    const size_t length = sizeof "require" - 1;
    while (quote > text && strchr(" (", quote[-1]))
        quote--;
    return (size_t)(quote - text) >= length && strncmp(quote - length, "require", length) == 0;
}

static bool starts_comment(const char *path, const char *at) {
    if (rw_ends_with(path, ".toml"))
        return *at == '#';
    bool is_lua = rw_ends_with(path, ".lua") || rw_ends_with(path, ".luau");
    return rw_has_prefix(at, is_lua ? "--" : "//");
}

/* What git ignores may be a secret; or it may be built, like a plugin, and the game then has its
 * path in quotes: from the root or from the file's own folder, and perhaps with a `#Part`. */
static void bring_named_in(walk *search, const char *path, const char *text) {
    rw_exporter *job = search->job;
    char folder[RW_PATH_SIZE];
    snprintf(folder, sizeof folder, "%.*s", (int)(rw_path_name(path) - path), path);
    rw_location place = {rw_export_join(job, job->root, path), .line = 1};
    rw_file_role role = rw_inventory_role(search->engine, path);
    bool is_data = role == RW_ROLE_DATA || role == RW_ROLE_OTHER;
    for (const char *at = text; *at; place.line += *at == '\n', at += *at != '\0') {
        if (starts_comment(path, at))
            at += strcspn(at, "\n");
        if (*at != '"' && *at != '\'')
            continue;
        const char *quote = at++;
        int length = -1;
        for (; *at && *at != *quote && *at != '\n'; at += *at == '\\' && at[1] > '\n' ? 2 : 1)
            length = length < 0 && *at == '#' ? (int)(at - quote - 1) : length;
        mention found = {place, quote + 1, length < 0 ? (int)(at - quote - 1) : length, is_data};
        if (*at != *quote || found.length == 0 || found.length >= RW_PATH_SIZE)
            continue;
        if (follows_require(text, quote))
            bring_module(search, found);
        else if (!bring_if_ignored(search, &found, "", ""))
            bring_if_ignored(search, &found, folder, "");
    }
}

/* A plugin is built, so git ignores it; and the project names only one system's. */
static void bring_plugins(walk *search) {
    const rw_project *project = rw_engine_project(search->engine);
    for (uint32_t i = 0; i < project->plugin_count * RW_TARGET_COUNT; i++) {
        char path[RW_PATH_SIZE];
        rw_plugin_file(project->plugins[i / RW_TARGET_COUNT].name,
                       rw_targets[i % RW_TARGET_COUNT].library_extension, path);
        uint32_t *state = rw_map_get(&search->fates, path, strlen(path));
        if (state && *state == IGNORED) {
            *state = BROUGHT;
            rw_export_note(search->job, &search->paths, rw_export_join(search->job, "", path));
        }
    }
}

/* A file that is brought in this way may name others. Notes and shell scripts have no say. */
static void bring_named(walk *search) {
    rw_exporter *job = search->job;
    for (uint32_t i = 0; i < search->paths.count && search->fates.count > 0; i++) {
        const char *path = search->paths.items[i];
        char *text = NULL;
        size_t size;
        bool is_of_game = rw_is_script_file(search->engine, path) || rw_path_is_toml_or_ron(path) ||
                          rw_format_of_file(search->engine, path);
        if (is_of_game && rw_file_read(job->files, job->arena.allocator,
                                       rw_export_join(job, job->root, path), &text, &size) == RW_OK)
            bring_named_in(search, path, text);
        rw_free(job->arena.allocator, text);
    }
}

bool rw_export_project_files(rw_exporter *job, rw_engine *engine) {
    walk search = {job, engine, .git_listing.allocator = job->arena.allocator};
    search.rules = read_rules(job, rw_ignore_rules_add(&job->arena, NULL, "", usual_rules), "",
                              ".exportignore");
    ask_git(&search);
    visit_folder(&(folder_visit){&search, "", job->root, .fate = BROUGHT});
    drop_links_to_secrets(&search);
    bring_plugins(&search);
    bring_named(&search);
    if (job->arena.failed)
        rw_export_fail(job, job->root, "cannot export it: %s", rw_status_text(RW_NO_MEMORY));
    for (uint32_t i = 0; i < search.paths.count && job->diagnostics.errors == 0; i++) {
        const char *path = search.paths.items[i];
        if (job->options->progress)
            job->options->progress(job->options->user, "Copying the project",
                                   (double)i / search.paths.count);
        rw_draft_add_copy(job, rw_export_join(job, RW_EXPORTED_PROJECT, path),
                          rw_export_join(job, job->root, path), false);
    }
    rw_buffer_free(&search.git_listing);
    rw_map_free(job->arena.allocator, &search.listed);
    rw_map_free(job->arena.allocator, &search.fates);
    rw_array_free(job->arena.allocator, &search.paths);
    return job->diagnostics.errors == 0;
}
