#include "editor/panels/settings.h"

#include "authoring/document/fields.h"
#include "editor/changes.h"
#include "editor/engines.h"
#include "editor/widgets/pickers.h"
#include "engine/input/keys.h"

typedef struct panel {
    rw_editor *editor;
    const rw_project *project;
    const rw_world *world;
    const char *keys[2];
    const rw_value *values[2]; /* NULL removes the key */
    size_t count;
    const char *old_layer, *new_layer;
    double matrix_top;
} panel;

static void note(panel *work, const char *key, const rw_value *value) {
    if (key && work->count < RW_COUNT(work->keys)) {
        work->keys[work->count] = key;
        work->values[work->count++] = value;
    }
}

static rw_value *text_value(const panel *work, const char *text) {
    return rw_value_new_string(&work->editor->frame, text);
}

static void begin_line(const char *label) {
    rw_gui_begin_scope(label);
    rw_gui_label(RW_INK_DIM, label, 8 * rw_gui_em());
    rw_gui_same_line(0);
    rw_gui_next_width(-1);
}

static void show_game(panel *work) {
    const rw_asset_browser *assets = &work->editor->assets;
    const char *scene = work->project->entry_scene;
    begin_line("Title");
    const char *title = rw_gui_field("##value", work->project->title, "");
    if (title)
        note(work, "title", text_value(work, title));
    rw_gui_end_scope();
    begin_line("Icon");
    const char *icon = work->project->icon.name;
    if ((icon = rw_gui_field("##value", icon ? icon : "", "An image of the project")))
        note(work, "icon", *icon ? text_value(work, icon) : NULL);
    rw_gui_end_scope();
    begin_line("Entry scene");
    if (rw_gui_begin_combo("##value", *scene ? scene : "main, or else the first")) {
        for (uint32_t i = 0; i < assets->entries.count; i++) {
            const char *path = assets->entries.items[i].path;
            if (assets->entries.items[i].is_scene && !rw_path_within("prefabs", path) &&
                rw_gui_choice(path, strcmp(path, scene) == 0))
                note(work, "entry_scene", text_value(work, path));
        }
        rw_gui_end_popup();
    }
    rw_gui_end_scope();
}

static const char *key_of_action(const panel *work, const char *name) {
    return rw_key_join(&work->editor->frame, "input.actions", name);
}

/* Its keys, less one and with another; either may be 0. */
static rw_value *keys_of(const panel *work, const rw_action *action, rw_key removed, rw_key added) {
    rw_value *list = rw_value_new(&work->editor->frame, RW_VALUE_ARRAY);
    for (uint32_t i = 0; i < action->key_count; i++) {
        if (action->keys[i] != removed && action->keys[i] != added)
            rw_value_append(list, NULL, text_value(work, rw_key_name(action->keys[i])));
    }
    if (added)
        rw_value_append(list, NULL, text_value(work, rw_key_name(added)));
    return list;
}

static rw_key pick_key(rw_editor *editor) {
    bool is_entered = rw_picker_begin(editor);
    rw_key named = is_entered ? rw_key_find(editor->picker_search) : 0;
    rw_key chosen = 0;
    for (int key = 1; key < RW_KEY_COUNT; key++) {
        const char *name = rw_key_name((rw_key)key);
        if (name && named == key)
            editor->picker_search[0] = '\0';
        if (name && (!named || named == key) && rw_picker_item(editor, name, &is_entered))
            chosen = (rw_key)key;
    }
    rw_picker_end();
    return chosen;
}

static bool has_action(const panel *work, const char *name) {
    bool has = false;
    for (uint32_t i = 0; i < work->project->action_count; i++)
        has |= strcmp(work->project->actions[i].name, name) == 0;
    if (has)
        rw_editor_say(work->editor, RW_INK_WARNING, "There is already an action '%s'.", name);
    return has;
}

static void show_action(panel *work, const rw_action *action) {
    rw_gui_begin_scope(action->name);
    if (rw_gui_flat_button("✕###Delete"))
        note(work, key_of_action(work, action->name), NULL);
    rw_gui_same_line(0);
    rw_gui_next_width(8 * rw_gui_em());
    const char *name = rw_gui_field("##Name", action->name, "");
    if (name && *name && !has_action(work, name)) {
        note(work, key_of_action(work, name), keys_of(work, action, 0, 0));
        note(work, key_of_action(work, action->name), NULL);
    }
    for (uint32_t i = 0; i < action->key_count; i++) {
        const char *key = rw_key_name(action->keys[i]);
        rw_gui_same_line(0);
        if (rw_gui_button(rw_editor_format(work->editor, "%s ✕###%s", key, key), 0))
            note(work, key_of_action(work, action->name),
                 keys_of(work, action, action->keys[i], 0));
    }
    rw_gui_same_line(0);
    if (rw_gui_button("+ Key###Key", 0))
        rw_gui_open_popup("keys");
    rw_key added = rw_gui_begin_popup("keys") ? pick_key(work->editor) : 0;
    if (added)
        note(work, key_of_action(work, action->name), keys_of(work, action, 0, added));
    rw_gui_end_scope();
}

static void show_actions(panel *work) {
    for (uint32_t i = 0; i < work->project->action_count; i++)
        show_action(work, &work->project->actions[i]);
    rw_gui_next_width(14 * rw_gui_em());
    const char *name = rw_gui_field("##New action", "", "Add an action");
    if (name && !has_action(work, name))
        note(work, key_of_action(work, name), rw_value_new(&work->editor->frame, RW_VALUE_ARRAY));
}

static rw_value *layers_without(const panel *work, int removed) {
    rw_value *list = rw_value_new(&work->editor->frame, RW_VALUE_ARRAY);
    for (int i = 1; rw_world_layer_name(work->world, i); i++) {
        if (i != removed)
            rw_value_append(list, NULL, text_value(work, rw_world_layer_name(work->world, i)));
    }
    return list;
}

/* Notes the pairs that do not collide: with one pair flipped, or one layer gone. Either may be -1.
 */
static void note_exceptions(panel *work, int first, int second, int removed) {
    rw_value *list = rw_value_new(&work->editor->frame, RW_VALUE_ARRAY);
    bool had_any = false;
    for (int row = 0; rw_world_layer_name(work->world, row); row++) {
        for (int column = 0; column <= row; column++) {
            bool collides = work->project->collides_with[row] >> column & 1;
            had_any |= !collides;
            if (collides != (row == first && column == second) || row == removed ||
                column == removed)
                continue;
            rw_value *pair = rw_value_new(&work->editor->frame, RW_VALUE_ARRAY);
            rw_value_append(pair, NULL, text_value(work, rw_world_layer_name(work->world, column)));
            rw_value_append(pair, NULL, text_value(work, rw_world_layer_name(work->world, row)));
            rw_value_append(list, NULL, pair);
        }
    }
    if (list && (had_any || list->count > 0))
        note(work, "no_collide", list->count > 0 ? list : NULL);
}

/* It takes a second click, because nodes that are on the layer fall back to Default. */
static void show_layer_removal(panel *work, int layer, const char *name) {
    rw_editor *editor = work->editor;
    if (strcmp(editor->doomed_layer, name) != 0) {
        if (rw_gui_flat_button("✕###Delete"))
            snprintf(editor->doomed_layer, sizeof editor->doomed_layer, "%s", name);
        return;
    }
    bool keeps = rw_gui_button("Keep", 0);
    rw_gui_same_line(0);
    bool deletes = rw_gui_button("Delete it###Confirm", 0);
    rw_gui_tooltip("Nodes on this layer then count as Default, with a warning.");
    if (keeps || deletes)
        editor->doomed_layer[0] = '\0';
    if (deletes) {
        note_exceptions(work, -1, -1, layer);
        note(work, "layers", layers_without(work, layer));
    }
}

static void show_layer(panel *work, int layer, const char *name) {
    rw_editor *editor = work->editor;
    rw_gui_begin_scope(name);
    rw_gui_label(RW_INK_DIM, rw_editor_format(editor, "%d", layer + 1), 1.5 * rw_gui_em());
    rw_gui_same_line(0);
    rw_gui_begin_disabled(layer == 0);
    rw_gui_next_width(8 * rw_gui_em());
    const char *typed = rw_gui_field("##Name", name, "");
    rw_gui_end_disabled();
    if (typed) {
        work->old_layer = rw_editor_format(editor, "%s", name);
        work->new_layer = rw_editor_format(editor, "%s", typed);
    }
    for (int other = 0; other <= layer; other++) {
        const char *other_name = rw_world_layer_name(work->world, other);
        bool collides = work->project->collides_with[layer] >> other & 1;
        rw_gui_same_line(0);
        if (rw_gui_checkbox(rw_editor_format(editor, "##with %s", other_name), &collides, false))
            note_exceptions(work, layer, other, -1);
        rw_gui_tooltip(rw_editor_format(editor, "Whether %s collides with %s", name, other_name));
        if (other == layer)
            rw_gui_write((rw_vec2){rw_gui_item_area().corner.x + rw_gui_em() / 4, work->matrix_top},
                         RW_INK_DIM, rw_editor_format(editor, "%d", layer + 1));
    }
    if (layer > 0) {
        rw_gui_same_line(0);
        show_layer_removal(work, layer, name);
    }
    rw_gui_end_scope();
}

static void show_layers(panel *work) {
    int count = 0;
    work->matrix_top = rw_gui_cursor().y;
    rw_gui_paragraph(RW_INK_DIM, "Collides with:", 0);
    for (const char *name; (name = rw_world_layer_name(work->world, count)); count++)
        show_layer(work, count, name);
    rw_gui_begin_disabled(count == RW_MAX_LAYERS);
    rw_gui_next_width(14 * rw_gui_em());
    const char *name = rw_gui_field("##New layer", "", "Add a layer");
    rw_gui_end_disabled();
    rw_value *layers = name ? layers_without(work, -1) : NULL;
    if (name && rw_world_find_layer(work->world, name) >= 0)
        rw_editor_say(work->editor, RW_INK_WARNING, "There is already a layer '%s'.", name);
    else if (name && rw_value_append(layers, NULL, text_value(work, name)))
        note(work, "layers", layers);
}

static void make_changes(const panel *work) {
    rw_editor *editor = work->editor;
    rw_status status = RW_OK;
    if (work->count == 0 && !work->old_layer)
        return;
    rw_end_gesture(editor);
    rw_begin_gesture(editor, "Project settings");
    for (size_t i = 0; i < work->count && status == RW_OK; i++)
        status = rw_edit_set_setting(editor->session, work->keys[i], work->values[i]);
    if (status == RW_OK && work->old_layer)
        status = rw_edit_rename_layer(editor->session, work->old_layer, work->new_layer);
    if (status != RW_OK)
        rw_session_cancel_group(editor->session);
    rw_end_gesture(editor);
    rw_editor_follow(editor);
}

void rw_settings_show(rw_editor *editor) {
    static const struct {
        const char *title;
        void (*show)(panel *work);
    } sections[] = {{"Game", show_game}, {"Input actions", show_actions}, {"Layers", show_layers}};
    if (!editor->shows_settings)
        return;
    panel work = {editor, rw_session_project(editor->session),
                  .world = rw_engine_world(editor->edited)};
    rw_gui_begin_window("Project Settings", (rw_vec2){40 * rw_gui_em(), 36 * rw_gui_em()},
                        &editor->shows_settings);
    rw_gui_begin_disabled(editor->game != NULL);
    for (size_t i = 0; i < RW_COUNT(sections); i++) {
        rw_gui_begin_scope(sections[i].title);
        if (rw_gui_header(sections[i].title))
            sections[i].show(&work);
        rw_gui_space((rw_vec2){1, rw_gui_em() / 2});
        rw_gui_end_scope();
    }
    rw_gui_end_disabled();
    rw_gui_end_window();
    make_changes(&work);
}
