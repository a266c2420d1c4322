#include "editor/files/preferences.h"

#include "core/text/text_editor.h"
#include "editor/log.h"
#include "editor/widgets/numbers.h"
#include "platform/folders.h"

static const rw_preferences defaults = {.window = {1400, 860},
                                        .left = 250,
                                        .right = 380,
                                        .bottom = 190,
                                        .move_step = 0.5,
                                        .turn_step = 15,
                                        .scale_step = 0.1,
                                        .shows_grid = true,
                                        .shows_outlines = true,
                                        .code_command = RW_USUAL_CODE_COMMAND};

static const struct {
    const char *key;
    size_t offset;
    double least, most; /* both 0 for a switch */
} entries[] = {
    {"width", offsetof(rw_preferences, window.x), 640, 16384},
    {"height", offsetof(rw_preferences, window.y), 420, 16384},
    {"left", offsetof(rw_preferences, left), 1, 16384},
    {"right", offsetof(rw_preferences, right), 1, 16384},
    {"bottom", offsetof(rw_preferences, bottom), 1, 16384},
    {"scale", offsetof(rw_preferences, scale), 0.5, 4},
    {"move_step", offsetof(rw_preferences, move_step), 0.001, 1000},
    {"turn_step", offsetof(rw_preferences, turn_step), 0.1, 180},
    {"scale_step", offsetof(rw_preferences, scale_step), 0.001, 10},
    {"snap", offsetof(rw_preferences, snaps), 0, 0},
    {"grid", offsetof(rw_preferences, shows_grid), 0, 0},
    {"outlines", offsetof(rw_preferences, shows_outlines), 0, 0},
};

static bool find_file(char path[RW_PATH_SIZE]) {
    return rw_user_file(RW_USER_CONFIG, "editor.toml", path);
}

static void take_values(rw_preferences *preferences, const rw_value *root) {
    for (size_t i = 0; i < RW_COUNT(entries); i++) {
        const rw_value *value = rw_value_get(root, entries[i].key);
        char *field = (char *)preferences + entries[i].offset;
        double number;
        if (entries[i].most == 0 && value && value->kind == RW_VALUE_BOOL)
            *(bool *)field = value->boolean;
        else if (entries[i].most > 0 && rw_value_number(value, &number) &&
                 number >= entries[i].least && number <= entries[i].most)
            memcpy(field, &number, sizeof number);
    }
    const rw_value *command = rw_value_get(root, "code_command");
    if (command && command->kind == RW_VALUE_STRING)
        snprintf(preferences->code_command, sizeof preferences->code_command, "%s", command->text);
}

/* A file that is not there is empty. */
static rw_status open_file(const rw_editor *editor, const char *path, rw_text_editor *file) {
    rw_source source = {editor->allocator, file->source.diagnostics, .name = path};
    file->source.name = path;
    rw_status status = rw_source_read(&source, &editor->options.engine.world.files, path);
    if (status == RW_OK || status == RW_NOT_FOUND)
        status = rw_text_editor_open(file, source.text, source.length);
    rw_source_free(&source);
    return status;
}

void rw_preferences_read(rw_editor *editor) {
    char path[RW_PATH_SIZE];
    editor->preferences = defaults;
    if (editor->options.has_no_window || !find_file(path))
        return;
    rw_diagnostics diagnostics = {.reporter = {rw_console_report, editor}};
    rw_text_editor file;
    rw_text_editor_start(&file, editor->allocator, RW_SYNTAX_TOML, "\n");
    file.source.diagnostics = &diagnostics;
    if (open_file(editor, path, &file) == RW_OK)
        take_values(&editor->preferences, file.root);
    rw_text_editor_free(&file);
}

/* A file that does not parse is the user's to mend, and is left alone. */
void rw_preferences_write(const rw_editor *editor) {
    char path[RW_PATH_SIZE];
    rw_text_editor file;
    rw_text_editor_start(&file, editor->allocator, RW_SYNTAX_TOML, "\n");
    rw_value *root = find_file(path) && open_file(editor, path, &file) == RW_OK
                         ? rw_text_editor_edit(&file)
                         : NULL;
    for (size_t i = 0; root && i < RW_COUNT(entries); i++) {
        const char *field = (const char *)&editor->preferences + entries[i].offset;
        double number = 0;
        memcpy(&number, field, entries[i].most > 0 ? sizeof number : 0);
        rw_value_put(root, entries[i].key,
                     entries[i].most > 0 ? rw_value_new_number(&file.arena, number)
                                         : rw_value_new_bool(&file.arena, *(const bool *)field));
    }
    if (rw_value_put(root, "code_command",
                     rw_value_new_string(&file.arena, editor->preferences.code_command)) &&
        rw_text_editor_commit(&file) == RW_OK)
        rw_file_replace(&editor->options.engine.world.files, path, file.source.text,
                        file.source.length);
    rw_text_editor_free(&file);
}

static void show_number(rw_editor *editor, const char *label, double *value, double least,
                        double most) {
    rw_gui_begin_scope(label);
    rw_gui_label(RW_INK_TEXT, label, 12 * rw_gui_em());
    rw_gui_same_line(0);
    rw_gui_next_width(-1);
    rw_number_field(editor, "##value", value, (rw_number_rules){least, most, 0.01, .decimals = 2});
    rw_gui_end_scope();
}

void rw_preferences_show(rw_editor *editor) {
    rw_preferences *preferences = &editor->preferences;
    if (!editor->shows_preferences)
        return;
    rw_gui_begin_window("Preferences", (rw_vec2){36 * rw_gui_em(), 15 * rw_gui_em()},
                        &editor->shows_preferences);
    show_number(editor, "Snap moves to (m)", &preferences->move_step, 0.001, 1000);
    show_number(editor, "Snap turns to (°)", &preferences->turn_step, 0.1, 180);
    show_number(editor, "Snap scales to", &preferences->scale_step, 0.001, 10);
    rw_gui_label(RW_INK_TEXT, "Code editor", 12 * rw_gui_em());
    rw_gui_same_line(0);
    rw_gui_next_width(-1);
    rw_gui_live_field("##code", preferences->code_command, sizeof preferences->code_command,
                      defaults.code_command);
    rw_gui_paragraph(RW_INK_DIM,
                     "Its words are the program and its arguments, with no shell. {project}, "
                     "{file} and {line} are filled in.",
                     0);
    rw_gui_end_window();
}
