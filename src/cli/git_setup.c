/* Git's own settings for this clone name the program; nothing that is committed changes. */
#include "authoring/check/inventory.h"
#include "cli/cli.h"
#include "core/base/files.h"
#include "core/base/path.h"
#include "core/base/spelling.h"
#include "platform/folders.h"
#include "platform/process.h"
#include "rowan/extend/engine.h"

#include <stdio.h>
#include <string.h>

/* Runs `git -C folder ...` and gives its output, less the last line break. */
static bool ask_git(const char *folder, const char *const words[4], char answer[RW_PATH_SIZE]) {
    const char *arguments[] = {"git", "-C", folder, words[0], words[1], words[2], words[3], NULL};
    rw_allocator allocator = rw_default_allocator();
    rw_buffer output = {.allocator = &allocator};
    bool fine = rw_process_run(arguments, false, &output) && !output.failed;
    const char *text = rw_buffer_text(&output);
    snprintf(answer, RW_PATH_SIZE, "%.*s", (int)(output.length - rw_ends_with(text, "\n")), text);
    rw_buffer_free(&output);
    return fine;
}

/* Git gives the text to a shell; a merge driver's has its own use for `%`. */
static void add_program(rw_buffer *out, bool doubles_percent) {
    char program[RW_PATH_SIZE] = "rowan";
    rw_program_path(program);
    rw_buffer_clear(out);
    rw_buffer_add_char(out, '\'');
    for (const char *at = program; *at; at++) {
        if (*at == '\'' || (*at == '%' && doubles_percent))
            rw_buffer_add_text(out, *at == '%' ? "%" : "'\\'");
        rw_buffer_add_char(out, *at);
    }
    rw_buffer_add_char(out, '\'');
}

static bool configure(const char *root, rw_buffer *text) {
    char unused[RW_PATH_SIZE];
    bool fine = ask_git(root,
                        (const char *[]){"config", "--local", "merge.rowan.name",
                                         "Rowan's scenes, by node and property"},
                        unused);
    add_program(text, true);
    rw_buffer_add_text(text, " merge --path %P -- %O %A %B");
    fine = fine && ask_git(root,
                           (const char *[]){"config", "--local", "merge.rowan.driver",
                                            rw_buffer_text(text)},
                           unused);
    add_program(text, false);
    rw_buffer_add_text(text, " diff --git --");
    return fine && ask_git(root,
                           (const char *[]){"config", "--local", "diff.rowan.command",
                                            rw_buffer_text(text)},
                           unused);
}

/* A path, with any character that a pattern would take for its own as `?`. */
static void add_literal(rw_buffer *out, const char *path) {
    for (; *path; path++)
        rw_buffer_add_char(
            out, (char)((unsigned char)*path <= ' ' || strchr("*[\\\"", *path) ? '?' : *path));
}

static void add_rule(rw_buffer *text, const char *prefix, const char *path, const char *rest) {
    rw_buffer rule = {.allocator = text->allocator};
    rw_buffer_add_text(&rule, "\n/");
    add_literal(&rule, prefix);
    add_literal(&rule, path);
    rw_buffer_format(&rule, "%s merge=rowan\n", rest);
    const char *whole = rw_buffer_text(text);
    const char *line = rw_buffer_text(&rule) + (rule.length > 0);
    if (!rw_has_prefix(whole, line) && !strstr(whole, rw_buffer_text(&rule)))
        rw_buffer_format(text, "%s%s", text->length && whole[text->length - 1] != '\n' ? "\n" : "",
                         line);
    text->failed |= rule.failed;
    rw_buffer_free(&rule);
}

static void add_rules(rw_engine *engine, const char *prefix, rw_buffer *text) {
    static const char *const patterns[] = {"scenes/**/*.toml diff=rowan",
                                           "scenes/**/*.ron diff=rowan",
                                           "prefabs/**/*.toml diff=rowan",
                                           "prefabs/**/*.ron diff=rowan",
                                           "**/*.prefab.ron diff=rowan",
                                           "project.toml",
                                           "project.ron"};
    for (size_t i = 0; i < RW_COUNT(patterns); i++)
        add_rule(text, prefix, "", patterns[i]);
    rw_arena arena = {.allocator = text->allocator};
    rw_listing paths;
    text->failed |= rw_inventory_list(engine, &arena, &paths) == RW_NO_MEMORY;
    for (uint32_t i = 0; i < paths.count; i++) {
        const char *path = paths.names[i];
        if (!rw_path_within("scenes", path) && !rw_path_within("prefabs", path) &&
            rw_inventory_role(engine, path) == RW_ROLE_SCENE)
            add_rule(text, prefix, path, " diff=rowan");
    }
    rw_arena_free(&arena);
}

static bool set_up(rw_engine *engine, rw_buffer *text) {
    const char *root = rw_engine_project(engine)->root;
    char prefix[RW_PATH_SIZE];
    char attributes[RW_PATH_SIZE];
    if (!ask_git(root, (const char *[4]){"rev-parse", "--show-prefix"}, prefix) ||
        !ask_git(root,
                 (const char *[]){"rev-parse", "--path-format=absolute", "--git-path",
                                  "info/attributes"},
                 attributes) ||
        !configure(root, text)) {
        fprintf(stderr, "%s: error: git-setup needs git, and a project inside a repository\n",
                root);
        return false;
    }
    char *bytes = NULL;
    size_t size = 0;
    rw_status status =
        rw_file_read(rw_engine_files(engine), text->allocator, attributes, &bytes, &size);
    rw_buffer_clear(text);
    rw_buffer_add(text, bytes, size);
    rw_free(text->allocator, bytes);
    if (status != RW_OK && status != RW_NOT_FOUND) {
        fprintf(stderr, "%s: error: cannot read the file: %s\n", attributes,
                rw_file_failure_text(status));
        return false;
    }
    add_rules(engine, prefix, text);
    return rw_cli_emit(text, attributes);
}

static int run(const rw_command_line *line) {
    rw_engine *engine = rw_cli_open_engine(line);
    rw_allocator allocator = rw_default_allocator();
    rw_buffer text = {.allocator = &allocator};
    rw_lock lock = rw_cli_lock_project(rw_command_line_path(line));
    bool fine = engine && set_up(engine, &text);
    rw_lock_release(&lock);
    rw_buffer_free(&text);
    rw_engine_destroy(engine);
    return fine ? RW_EXIT_FINE : RW_EXIT_FAULT;
}

const rw_cli_command rw_git_setup_command = {
    "git-setup", "[PATH]", 0, 1, "Have this git clone diff and merge scenes with Rowan",
    .run = run};
