#include "editor/inspector/scripts.h"

#include "authoring/document/fields.h"
#include "core/base/path.h"
#include "core/ecs/convert.h"
#include "core/scene/game_components.h"
#include "core/scene/scripts.h"
#include "editor/changes.h"
#include "editor/files/launch.h"
#include "editor/inspector/rows.h"
#include "editor/inspector/survey.h"
#include "editor/properties.h"
#include "engine/languages.h"

static const rw_scripts *scripts_of(const rw_editor *editor, rw_node node) {
    return rw_node_get(editor->world, node, rw_engine_library(editor->engine)->script);
}

static bool find_script(const rw_scripts *scripts, const char *path, size_t *index) {
    for (*index = 0; scripts && *index < scripts->sources.count; ++*index) {
        if (strcmp(rw_scripts_source(scripts, *index), path) == 0)
            return true;
    }
    return false;
}

static const char *key_of_script(rw_editor *editor, const char *path) {
    char stem[RW_PATH_SIZE];
    rw_path_stem(path, stem);
    const char *key = rw_key_join(&editor->frame, "script", stem);
    return key ? key : "script";
}

void rw_attach_script(rw_editor *editor, rw_node node, const char *path) {
    rw_begin_gesture(editor, "Attach script");
    if (!find_script(scripts_of(editor, node), path, &(size_t){0}))
        rw_change(editor, node, key_of_script(editor, path),
                  rw_value_new_string(&editor->frame, path));
}

static void keep_quiet(void *user, rw_severity severity, const rw_value *at, bool at_key,
                       const char *message) {
    (void)user, (void)severity, (void)at, (void)at_key, (void)message;
}

static rw_status find_referent(void *scripts, const rw_value *name, rw_node *node) {
    *node = scripts && name->kind == RW_VALUE_STRING ? rw_scripts_referent(scripts, name->text)
                                                     : (rw_node){0};
    return RW_OK;
}

static rw_reader quiet_reader(rw_editor *editor, const rw_scripts *scripts) {
    return (rw_reader){editor->world, &editor->frame, keep_quiet, find_referent,
                       .user = (void *)scripts};
}

static const rw_value *given_params(rw_editor *editor, rw_node node, size_t index) {
    const rw_value *live =
        editor->game ? rw_languages_params(editor->game, &editor->frame, node, index) : NULL;
    return live ? live : rw_scripts_params(&editor->frame, scripts_of(editor, node), index);
}

/* Reading it as a property turns every spelling into one. A value of the wrong type shows as the
 * default. */
static rw_value *read_param(rw_editor *editor, rw_node node, const rw_row *row) {
    size_t index;
    if (!find_script(scripts_of(editor, node), row->owner, &index))
        return NULL;
    const rw_value *values[] = {
        row->fallback, rw_value_get(given_params(editor, node, index), row->property.name)};
    rw_reader reader = quiet_reader(editor, scripts_of(editor, node));
    rw_vec4 field = {0};
    rw_set_plain_default(&row->property, &field);
    if (!rw_property_own(rw_world_ecs(reader.world), &row->property, &field))
        return NULL;
    for (size_t i = 0; i < RW_COUNT(values); i++) {
        if (values[i])
            rw_read_property(&reader, "params", &row->property, NULL, values[i], &field);
    }
    const rw_value *borrowed = rw_property_to_value(&editor->frame, &row->property, &field);
    rw_value *value = borrowed ? rw_value_copy(&editor->frame, borrowed) : NULL;
    rw_property_release(rw_world_ecs(reader.world), &row->property, &field);
    return value;
}

static bool is_vector(const rw_value *value) {
    bool is_numeric = rw_value_has_members(value) && value->count >= 2 && value->count <= 4;
    for (const rw_value *part = is_numeric ? value->first : NULL; part; part = part->next)
        is_numeric &=
            rw_value_number(part, &(double){0}) && (!part->key || strstr("x y z w", part->key));
    return is_numeric;
}

/* False for a value that no widget suits. */
static bool infer_type(const rw_value *value, rw_property *property) {
    static const rw_type scalars[] = {[RW_VALUE_BOOL] = RW_TYPE_BOOL,
                                      [RW_VALUE_INT] = RW_TYPE_FLOAT,
                                      [RW_VALUE_FLOAT] = RW_TYPE_FLOAT,
                                      [RW_VALUE_STRING] = RW_TYPE_STRING,
                                      [RW_VALUE_NODE] = RW_TYPE_NODE};
    if (is_vector(value)) {
        property->type = (rw_type)(RW_TYPE_VEC2 + value->count - 2);
        return true;
    }
    if (value->kind == RW_VALUE_ARRAY && value->first) {
        property->flags |= RW_PROPERTY_LIST;
        value = value->first;
    }
    if (value->kind == RW_VALUE_NULL || value->kind == RW_VALUE_DATE ||
        value->kind >= RW_COUNT(scalars))
        return false;
    property->type = scalars[value->kind];
    return true;
}

static void show_param(rw_editor *editor, const char *script, const rw_value *entry,
                       const char *doc) {
    const char *params = rw_key_join(&editor->frame, key_of_script(editor, script), "params");
    rw_row row = {rw_key_join(&editor->frame, params, entry->key),
                  entry->key,
                  script,
                  {entry->key, .doc = doc},
                  read_param,
                  .fallback = entry};
    rw_reader reader = quiet_reader(editor, NULL);
    bool is_described = !doc && rw_value_get(entry, "type") &&
                        rw_read_schema_entry(&reader, "", entry, &row.property) == RW_OK;
    if (is_described)
        row.fallback = rw_value_get(entry, "default");
    else
        row.property = (rw_property){entry->key, .doc = doc};
    if (row.key && (is_described || infer_type(entry, &row.property))) {
        rw_row_show(editor, &row);
    } else if (row.key) {
        rw_row_begin(editor, row.key, row.label,
                     "To edit it here, describe it in `defaults` with a type.");
        rw_gui_text(RW_INK_DIM, rw_value_kind_text(entry));
        rw_row_end();
    }
}

static rw_value *read_class(rw_editor *editor, rw_node node, const rw_row *row) {
    size_t index;
    const rw_scripts *scripts = scripts_of(editor, node);
    return find_script(scripts, row->owner, &index)
               ? rw_value_new_string(&editor->frame, rw_scripts_class(scripts, index))
               : NULL;
}

static void show_params(rw_editor *editor, const char *path, size_t index) {
    const rw_scripts *scripts = scripts_of(editor, rw_shown_node(editor));
    const char *class = rw_scripts_class(scripts, index);
    const rw_value *given = rw_scripts_params(&editor->frame, scripts, index);
    const rw_value *defaults = rw_session_script_defaults(
        editor->session, *class ? rw_editor_format(editor, "%s#%s", path, class) : path);
    if (rw_ends_with(path, ".as"))
        rw_row_show(
            editor,
            &(rw_row){rw_editor_format(editor, "%s.class", key_of_script(editor, path)),
                      "Class",
                      path,
                      {.type = RW_TYPE_STRING,
                       .doc = "Whose methods are the hooks. With none, they are plain functions."},
                      read_class,
                      .is_greyed = editor->game != NULL});
    for (const rw_value *entry = rw_member_at(defaults, 0); entry; entry = entry->next) {
        if (entry->key && !entry->key_kind)
            show_param(editor, path, entry, NULL);
    }
    for (const rw_value *value = rw_member_at(given, 0); value; value = value->next) {
        if (value->key && !rw_value_get(defaults, value->key))
            show_param(editor, path, value, "The script's `defaults` do not have it.");
    }
}

static uint32_t ask_if_has_script(rw_editor *editor, rw_node node, const void *path) {
    return rw_yes_or_no(find_script(scripts_of(editor, node), path, &(size_t){0}));
}

static uint32_t ask_if_script_enabled(rw_editor *editor, rw_node node, const void *path) {
    size_t index;
    const rw_scripts *scripts = scripts_of(editor, node);
    return rw_yes_or_no(find_script(scripts, path, &index) && rw_scripts_enabled(scripts, index));
}

static void show_script(rw_editor *editor, size_t index) {
    const rw_scripts *scripts = scripts_of(editor, rw_shown_node(editor));
    const char *path = rw_editor_format(editor, "%s", rw_scripts_source(scripts, index));
    const char *key = key_of_script(editor, path);
    bool is_enabled = rw_scripts_enabled(scripts, index);
    if (rw_survey(editor, "script", path, ask_if_has_script, path) != RW_SOME_ARE)
        return;
    bool is_mixed =
        rw_survey(editor, "script enabled", path, ask_if_script_enabled, path) == RW_MIXED;
    rw_gui_begin_scope(key);
    bool is_open = rw_section_header(
        editor, key, rw_editor_format(editor, "✎ %s", rw_path_name(path)), &is_enabled, is_mixed);
    if (rw_gui_begin_popup("menu")) {
        if (rw_gui_menu_item("Remove", NULL, false, !editor->game))
            rw_change_selected(editor, key, NULL);
        rw_gui_end_popup();
    }
    if (is_open) {
        rw_gui_label(RW_INK_DIM, path, rw_gui_room().x - 4.8 * rw_gui_em());
        rw_gui_same_line(0);
        if (rw_gui_button("Edit ↗###Edit", -1))
            rw_launch_code_in_project(editor, path);
    }
    if (is_open && find_script(scripts_of(editor, rw_shown_node(editor)), path, &index))
        show_params(editor, path, index);
    rw_gui_end_scope();
}

void rw_inspect_scripts(rw_editor *editor) {
    const rw_scripts *scripts;
    if (!editor->game &&
        rw_session_is_overridden(editor->session, rw_shown_node(editor), "script")) {
        rw_row_begin(editor, "script", "Scripts", "These replace all the scripts of the prefab.");
        rw_gui_text(RW_INK_DIM, "Not inherited");
        rw_row_end();
    }
    for (size_t i = 0;
         (scripts = scripts_of(editor, rw_shown_node(editor))) && i < scripts->sources.count; i++) {
        rw_gui_begin_numbered_scope((int64_t)i);
        show_script(editor, i);
        rw_gui_end_scope();
    }
}
