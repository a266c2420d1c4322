#include "editor/files/launch.h"

#include "core/base/path.h"
#include "core/base/spelling.h"
#include "engine/languages.h"
#include "platform/errors.h"

enum {
    MOST_ARGUMENTS = 32,
};

bool rw_is_code_file(const rw_editor *editor, const char *path) {
    static const char *const extensions[] = {".vs",   ".fs",   ".vert", ".frag", ".glsl",
                                             ".flsl", ".toml", ".ron",  ".json", ".txt",
                                             ".md",   ".c",    ".h",    NULL};
    return rw_is_script_file(editor->edited, path) || rw_is_among(path, extensions, rw_ends_with);
}

static void keep_child(rw_editor *editor, rw_process child) {
    if (child)
        (void)rw_array_push(editor->allocator, &editor->children, child);
}

void rw_launch_reap(rw_editor *editor) {
    for (uint32_t i = editor->children.count; i-- > 0;) {
        if (rw_process_has_ended(editor->children.items[i]))
            editor->children.items[i] = editor->children.items[--editor->children.count];
    }
}

/* A whole path cannot be taken for an option. */
static const char *whole_path(rw_editor *editor, const char *path) {
    char real[RW_PATH_SIZE];
    const rw_files *files = rw_engine_files(editor->edited);
    if (files->resolve(files->user, path, real) == RW_OK)
        return rw_editor_format(editor, "%s", real);
    return rw_editor_format(editor, "%s%s", rw_path_is_absolute(path) ? "" : "./", path);
}

/* Reads one word of the command, in which double quotes keep spaces. What is filled in is never
 * split. */
static const char *take_word(rw_editor *editor, const char **command, const char *const values[3]) {
    static const char *const names[] = {"{project}", "{file}", "{line}"};
    const char *word = "";
    bool is_quoted = false;
    while (**command && (is_quoted || **command != ' ')) {
        size_t name = 0;
        while (name < RW_COUNT(names) && strncmp(*command, names[name], strlen(names[name])) != 0)
            name++;
        if (name < RW_COUNT(names))
            word = rw_editor_format(editor, "%s%s", word, values[name]);
        else if (**command == '"')
            is_quoted = !is_quoted;
        else
            word = rw_editor_format(editor, "%s%c", word, **command);
        *command += name < RW_COUNT(names) ? strlen(names[name]) : 1;
    }
    return word;
}

void rw_launch_code(rw_editor *editor, const char *file, uint32_t line) {
    const char *values[] = {whole_path(editor, rw_editor_root(editor)), whole_path(editor, file),
                            rw_editor_format(editor, "%u", line ? line : 1)};
    const char *command = editor->preferences.code_command;
    const char *arguments[MOST_ARGUMENTS + 2] = {0};
    size_t count = 0;
    command = command[strspn(command, " ")] ? command : RW_USUAL_CODE_COMMAND;
    bool names_file = strstr(command, "{file}") != NULL;
    while (*(command += strspn(command, " ")) && count < MOST_ARGUMENTS)
        arguments[count++] = take_word(editor, &command, values);
    arguments[count] = names_file ? NULL : values[1];
    rw_process child = 0;
    int error = arguments[0] ? rw_process_launch(arguments, &child) : 0;
    if (error)
        rw_editor_say(editor, RW_INK_ERROR,
                      "Cannot run '%s': %s. Edit > Preferences names the code editor.",
                      arguments[0], rw_error_text(error));
    else
        keep_child(editor, child);
}

void rw_launch_code_in_project(rw_editor *editor, const char *path) {
    rw_launch_code(editor, rw_editor_format(editor, "%s/%s", rw_editor_root(editor), path), 1);
}

void rw_launch_viewer(rw_editor *editor, const char *path) {
    const char *file =
        whole_path(editor, rw_editor_format(editor, "%s/%s", rw_editor_root(editor), path));
    rw_process child = 0;
    int error = rw_process_show(file, &child);
    if (error)
        rw_editor_say(editor, RW_INK_ERROR, "Cannot start a program to show '%s': %s.", file,
                      rw_error_text(error));
    else
        keep_child(editor, child);
}
