#include "editor/inspector/inspector.h"

#include "core/scene/library.h"
#include "editor/changes.h"
#include "editor/inspector/node.h"
#include "editor/inspector/rows.h"
#include "editor/inspector/scripts.h"
#include "editor/inspector/survey.h"
#include "editor/panels/asset_actions.h"
#include "editor/properties.h"
#include "editor/widgets/pickers.h"
#include "engine/languages.h"

#include <ctype.h>

/* `mesh_renderer` as `Mesh renderer`. */
static const char *title_of(rw_editor *editor, const char *key) {
    char *title = rw_arena_text(&editor->frame, key, strlen(key));
    for (char *at = title; at && (at = strchr(at, '_'));)
        *at = ' ';
    size_t capitals =
        strcmp(key, "rgba") == 0 || strcmp(key, "fov") == 0 || strncmp(key, "uv_", 3) == 0
            ? strcspn(key, "_")
            : 1;
    for (size_t i = 0; title && i < capitals; i++)
        title[i] = (char)toupper((unsigned char)title[i]);
    return title ? title : key;
}

static bool is_scene_shown(rw_editor *editor) {
    return rw_node_equal(rw_shown_node(editor), rw_world_root(editor->world));
}

static uint32_t ask_if_has(rw_editor *editor, rw_node node, const void *component) {
    return rw_yes_or_no(rw_node_get(editor->world, node, *(const rw_component *)component) != NULL);
}

static uint32_t ask_if_enabled(rw_editor *editor, rw_node node, const void *component) {
    return rw_yes_or_no(rw_node_enabled(editor->world, node, *(const rw_component *)component));
}

static bool all_have(rw_editor *editor, rw_component component) {
    return rw_node_get(editor->world, rw_shown_node(editor), component) &&
           rw_survey(editor, "has", rw_component_definition(editor->world, component)->key,
                     ask_if_has, &component) == RW_SOME_ARE;
}

static uint32_t survey_enabled(rw_editor *editor, rw_component component) {
    return rw_survey(editor, "enabled", rw_component_definition(editor->world, component)->key,
                     ask_if_enabled, &component);
}

/* A node that is already as it should be is left alone. */
static void give_or_take(rw_editor *editor, const char *key, bool gives) {
    rw_nodes nodes = rw_inspected(editor);
    rw_begin_gesture(editor, rw_editor_format(editor, "%s %s", gives ? "Add" : "Remove", key));
    for (uint32_t i = 0; i < nodes.count; i++) {
        if (rw_has_component(editor, nodes.items[i], key) != gives)
            rw_change(editor, nodes.items[i], key,
                      gives ? rw_value_new(&editor->frame, RW_VALUE_TABLE) : NULL);
    }
}

static bool is_given(rw_editor *editor, rw_node node, const char *key, const char *name) {
    rw_component component = rw_component_find(editor->world, key);
    const rw_schema *schema = rw_ecs_schema(rw_world_ecs(editor->world), component);
    const void *data = rw_node_get(editor->world, node, component);
    return rw_property_is_given(rw_schema_property(schema, name),
                                data ? data : schema->def.defaults);
}

/* A property that is not given is copied as null. */
static void copy_values(rw_editor *editor, const rw_component_def *def) {
    rw_arena_reset(&editor->copied);
    rw_value *table = rw_value_new(&editor->copied, RW_VALUE_TABLE);
    for (size_t i = 0; i < def->property_count; i++) {
        const rw_property *property = &def->properties[i];
        rw_value *value = rw_property_of(editor, rw_shown_node(editor), def->key, property->name);
        if (!is_given(editor, rw_shown_node(editor), def->key, property->name))
            value = rw_value_new(&editor->frame, RW_VALUE_NULL);
        if (value && !(property->flags & RW_PROPERTY_READONLY) && property->type != RW_TYPE_NODE)
            rw_value_append(table, rw_arena_format(&editor->copied, "%s", property->name),
                            rw_value_copy(&editor->copied, value));
    }
    if (table)
        table->key = rw_arena_format(&editor->copied, "%s", def->key);
    editor->copied_values = editor->copied.failed ? NULL : table;
}

/* Only what differs is written, so that the file does not fill with defaults. */
static void paste_values(rw_editor *editor, const char *key) {
    rw_nodes nodes = rw_inspected(editor);
    rw_begin_gesture(editor, "Paste values");
    for (uint32_t i = 0; i < nodes.count; i++) {
        for (const rw_value *value = editor->copied_values->first; value; value = value->next) {
            const rw_value *old = rw_property_of(editor, nodes.items[i], key, value->key);
            const char *whole_key = rw_editor_format(editor, "%s.%s", key, value->key);
            bool was_given = is_given(editor, nodes.items[i], key, value->key);
            if (value->kind == RW_VALUE_NULL && was_given)
                rw_reset_key(editor, nodes.items[i], whole_key);
            else if (value->kind != RW_VALUE_NULL && old &&
                     (!was_given || !rw_value_equal(old, value)))
                rw_change(editor, nodes.items[i], whole_key, value);
        }
    }
}

static void show_component_menu(rw_editor *editor, const rw_component_def *def) {
    bool can_paste = editor->copied_values && strcmp(editor->copied_values->key, def->key) == 0;
    if (def->property_count > 0) {
        if (rw_gui_menu_item("Copy values", NULL, false, true))
            copy_values(editor, def);
        if (rw_gui_menu_item("Paste values", NULL, false, can_paste))
            paste_values(editor, def->key);
    }
    if (rw_gui_menu_item(def->scope == RW_SCOPE_SCENE ? "Reset" : "Remove", NULL, false, true))
        give_or_take(editor, def->key, false);
    rw_gui_end_popup();
}

static rw_value *read_property(rw_editor *editor, rw_node node, const rw_row *row) {
    return rw_property_of(editor, node, row->owner, row->property.name);
}

static bool has_word(const char *words, const char *word) {
    size_t length = strlen(word);
    for (const char *at = words; length > 0 && (at = strstr(at, word)); at += length) {
        if ((at == words || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0'))
            return true;
    }
    return false;
}

static uint32_t ask_if_of_use(rw_editor *editor, rw_node node, const void *context) {
    const rw_row *row = context;
    return rw_yes_or_no(
        has_word(row->property.kinds, rw_text_of(editor, node, row->owner, "kind")));
}

static bool applies(rw_editor *editor, const rw_row *row) {
    return !row->property.kinds ||
           (rw_survey(editor, "of use", row->key, ask_if_of_use, row) & RW_SOME_ARE);
}

/* The switch for `trigger` stands with the body, or with the collider where there is no body. */
static const char *holder_of_trigger(rw_editor *editor) {
    static const char *const keys[] = {"body", "body2d", "collider", "collider2d"};
    for (size_t i = 0; i < RW_COUNT(keys); i++) {
        if (all_have(editor, rw_component_find(editor->world, keys[i])))
            return keys[i];
    }
    return "";
}

static void show_trigger(rw_editor *editor) {
    rw_component trigger = rw_component_find(editor->world, "trigger");
    rw_node node = rw_shown_node(editor);
    bool is_mixed = survey_enabled(editor, trigger) == RW_MIXED;
    bool is_on = !is_mixed && rw_node_enabled(editor->world, node, trigger);
    rw_row_begin(editor, "trigger", "Trigger",
                 rw_component_definition(editor->world, trigger)->doc);
    bool is_of_prefab = !editor->game && (rw_session_prefab(editor->session, node) ||
                                          rw_session_ref(editor->session, node).member);
    if (rw_gui_checkbox("##value", &is_on, is_mixed)) {
        if (is_on || is_of_prefab)
            rw_change_selected(editor, "trigger", rw_value_new_bool(&editor->frame, is_on));
        else
            give_or_take(editor, "trigger", false);
    }
    rw_row_end();
}

static void show_component(rw_editor *editor, rw_component component, const rw_component_def *def) {
    bool is_enabled = rw_node_enabled(editor->world, rw_shown_node(editor), component);
    bool is_mixed = survey_enabled(editor, component) == RW_MIXED;
    rw_gui_begin_scope(def->key);
    bool is_open = rw_section_header(editor, def->key, title_of(editor, def->key),
                                     def->scope == RW_SCOPE_NODE ? &is_enabled : NULL, is_mixed);
    if (rw_gui_begin_popup("menu"))
        show_component_menu(editor, def);
    if (is_open && def->property_count == 0 && def->doc)
        rw_gui_paragraph(RW_INK_DIM, def->doc, 0);
    for (size_t i = 0; is_open && i < def->property_count; i++) {
        const rw_property *property = &def->properties[i];
        rw_row row = {rw_editor_format(editor, "%s.%s", def->key, property->name),
                      title_of(editor, property->name),
                      def->key,
                      *property,
                      read_property,
                      .is_given =
                          is_given(editor, rw_shown_node(editor), def->key, property->name)};
        row.is_greyed = !applies(editor, &row);
        rw_row_show(editor, &row);
    }
    if (is_open && strcmp(def->key, holder_of_trigger(editor)) == 0)
        show_trigger(editor);
    rw_gui_end_scope();
}

static bool is_listed(rw_editor *editor, rw_component component, const rw_component_def *def) {
    return component != rw_engine_library(editor->engine)->script &&
           def->scope == (is_scene_shown(editor) ? RW_SCOPE_SCENE : RW_SCOPE_NODE);
}

static void attach_to_all(rw_editor *editor, const char *path) {
    rw_nodes nodes = rw_inspected(editor);
    for (uint32_t i = 0; i < nodes.count; i++)
        rw_attach_script(editor, nodes.items[i], path);
}

static void attach_new_script(rw_editor *editor) {
    attach_to_all(editor, editor->dialog.text);
}

static void offer_new_script(rw_editor *editor, bool *takes_first) {
    if (!editor->game && rw_picker_item(editor, "New script…", takes_first)) {
        rw_assets_ask_new_script(editor, "scripts");
        editor->dialog.then = attach_new_script;
    }
}

/* The one that follows `after`, which may be NULL, in the alphabet. */
static const rw_component_def *next_addition(rw_editor *editor, const rw_component_def *after) {
    const rw_component_def *next = NULL;
    const rw_component_def *def;
    for (rw_component component = 1; (def = rw_component_definition(editor->world, component));
         component++) {
        if ((!after || strcmp(def->key, after->key) > 0) &&
            (!next || strcmp(def->key, next->key) < 0) && is_listed(editor, component, def) &&
            !all_have(editor, component))
            next = def;
    }
    return next;
}

/* Enter takes the component of exactly that name, if there is one, and else the first that matches.
 */
static void list_additions(rw_editor *editor) {
    bool takes_first = rw_picker_begin(editor);
    const rw_component_def *named = rw_component_definition(
        editor->world, takes_first ? rw_component_find(editor->world, editor->picker_search) : 0);
    bool is_searched = editor->picker_search[0] != '\0';
    if (!is_searched)
        offer_new_script(editor, &takes_first);
    for (const rw_component_def *def = NULL;
         !is_scene_shown(editor) && (def = next_addition(editor, def));) {
        if ((named && named != def) ||
            !rw_matches_search(title_of(editor, def->key), editor->picker_search))
            continue;
        if (rw_picker_item(editor, title_of(editor, def->key), &takes_first))
            give_or_take(editor, def->key, true);
        rw_gui_tooltip(def->doc);
    }
    for (uint32_t i = 0; i < editor->assets.entries.count; i++) {
        const char *path = editor->assets.entries.items[i].path;
        if (rw_is_script_file(editor->edited, path) && rw_picker_item(editor, path, &takes_first))
            attach_to_all(editor, path);
    }
    if (is_searched)
        offer_new_script(editor, &takes_first);
    rw_picker_end();
}

void rw_inspector_show(rw_editor *editor) {
    const rw_component_def *def;
    rw_survey_follow(editor);
    rw_gui_begin_numbered_scope(rw_shown_node(editor).index);
    rw_inspect_node(editor);
    rw_gui_end_scope();
    for (rw_component component = 1; (def = rw_component_definition(editor->world, component));
         component++) {
        bool is_elsewhere = strcmp(def->key, "trigger") == 0 && *holder_of_trigger(editor);
        if (is_listed(editor, component, def) && !is_elsewhere &&
            (def->scope == RW_SCOPE_SCENE || all_have(editor, component)))
            show_component(editor, component, def);
    }
    rw_inspect_scripts(editor);
    rw_gui_space((rw_vec2){1, rw_gui_em() / 2});
    if (rw_gui_button(is_scene_shown(editor) ? "+ Add Script###Add Component"
                                             : "+ Add Component###Add Component",
                      -1))
        rw_gui_open_popup("add");
    if (rw_gui_is_dragging() && rw_is_script_file(editor->edited, editor->dragged_file) &&
        rw_gui_drop_on(RW_DRAG_FILE, true) == RW_DROP_DONE)
        attach_to_all(editor, editor->dragged_file);
    if (rw_gui_begin_popup("add"))
        list_additions(editor);
}
