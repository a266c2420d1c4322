#include "editor/inspector/rows.h"

#include "editor/changes.h"
#include "editor/engines.h"
#include "editor/inspector/survey.h"
#include "editor/inspector/values.h"
#include "editor/properties.h"
#include "editor/selection.h"

enum {
    ALL_PARTS = 15,
};

rw_node rw_shown_node(rw_editor *editor) {
    rw_nodes nodes = rw_inspected(editor);
    return nodes.count ? nodes.items[nodes.count - 1] : (rw_node){0};
}

static bool is_overridden(rw_editor *editor, rw_node node, const char *key) {
    return !editor->game && rw_session_is_overridden(editor->session, node, key);
}

/* Applying one may build the others afresh, so each is found again by its place in the selection.
 */
static void settle_overrides(rw_editor *editor, const char *key,
                             rw_status (*settle)(rw_session *, rw_node, const char *)) {
    rw_begin_gesture(editor,
                     settle == rw_edit_apply_override ? "Apply override" : "Revert override");
    for (uint32_t i = 0; i < rw_selected(editor).count; i++) {
        if (is_overridden(editor, rw_selected(editor).items[i], key))
            settle(editor->session, rw_selected(editor).items[i], key);
        rw_editor_follow(editor);
    }
    rw_end_gesture(editor);
}

/* Items of a menu, if the key is overridden. */
static bool override_items(rw_editor *editor, const char *key) {
    if (!is_overridden(editor, rw_shown_node(editor), key))
        return false;
    if (rw_gui_menu_item("Revert to the prefab's", NULL, false, true))
        settle_overrides(editor, key, rw_edit_revert_override);
    if (rw_gui_menu_item("Apply to the prefab", NULL, false, true))
        settle_overrides(editor, key, rw_edit_apply_override);
    return true;
}

void rw_reset_key(rw_editor *editor, rw_node node, const char *key) {
    if (editor->game)
        rw_change(editor, node, key, &(rw_value){.kind = RW_VALUE_NULL});
    else if (rw_session_gives_key(editor->session, node, key))
        rw_change(editor, node, key, NULL);
}

static void reset(rw_editor *editor, const char *key) {
    rw_nodes nodes = rw_inspected(editor);
    for (uint32_t i = 0; i < nodes.count; i++)
        rw_reset_key(editor, nodes.items[i], key);
}

static void begin_row(rw_editor *editor, const char *key, const char *label, const char *doc,
                      bool can_unset) {
    double em = rw_gui_em();
    double width = fmin(0.4 * rw_gui_room().x, 13 * em);
    rw_vec2 corner = rw_gui_cursor();
    bool is_marked = is_overridden(editor, rw_shown_node(editor), key);
    rw_gui_begin_numbered_scope(rw_shown_node(editor).index);
    rw_gui_begin_scope(label);
    rw_gui_label(is_marked ? RW_INK_PREFAB : RW_INK_DIM, label,
                 width - (is_marked || can_unset ? 1.8 * em : 0));
    rw_gui_tooltip(rw_editor_format(editor, "%s%s%s", key, doc ? "\n" : "", doc ? doc : ""));
    bool opens = rw_gui_is_hovered() && editor->input.clicked[RW_GUI_RIGHT];
    if (is_marked) {
        rw_gui_same_line(0);
        opens |= rw_gui_flat_button("↺###override");
        rw_gui_tooltip("This differs from the prefab. Revert it, or apply it.");
    } else if (can_unset) {
        rw_gui_same_line(0);
        if (rw_gui_flat_button("✕###unset"))
            reset(editor, key);
        rw_gui_tooltip("This value is given. Unset it, so that it comes from elsewhere.");
    }
    if (opens && !editor->game)
        rw_gui_open_popup("row");
    if (rw_gui_begin_popup("row")) {
        if (!override_items(editor, key) &&
            rw_gui_menu_item("Reset to the default", NULL, false, true))
            reset(editor, key);
        rw_gui_end_popup();
    }
    rw_gui_same_line(0);
    rw_gui_set_cursor((rw_vec2){round(corner.x + width + em / 3), corner.y});
}

void rw_row_begin(rw_editor *editor, const char *key, const char *label, const char *doc) {
    begin_row(editor, key, label, doc, false);
}

void rw_row_end(void) {
    rw_gui_end_scope();
    rw_gui_end_scope();
}

typedef struct comparison {
    const rw_row *row;
    const rw_value *shown;
} comparison;

static uint32_t differing_parts(rw_editor *editor, rw_node node, const void *context) {
    const comparison *job = context;
    const rw_value *shown = job->shown;
    const rw_value *other = job->row->read(editor, node, job->row);
    if (!other || rw_value_equal(shown, other))
        return 0;
    if (shown->kind != RW_VALUE_ARRAY || other->count != shown->count || shown->count > 4)
        return ALL_PARTS;
    uint32_t parts = 0;
    for (uint32_t i = 0; i < shown->count; i++)
        parts |= rw_value_equal(rw_member_at(shown, i), rw_member_at(other, i)) ? 0 : 1U << i;
    return parts;
}

static uint32_t mixed_parts(rw_editor *editor, const rw_row *row, const rw_value *shown) {
    return rw_inspected(editor).count > 1
               ? rw_survey(editor, "value", row->key, differing_parts, &(comparison){row, shown})
               : 0;
}

/* Where one part of a vector has been edited, each node keeps its others. */
static void change(rw_editor *editor, const rw_row *row, const rw_value *value, int part) {
    rw_nodes nodes = rw_inspected(editor);
    for (uint32_t i = 0; i < nodes.count; i++) {
        rw_value *own = row->read(editor, nodes.items[i], row);
        if (own && part >= 0)
            rw_value_assign(rw_member_at(own, (size_t)part), rw_member_at(value, (size_t)part));
        if (own && !rw_change(editor, nodes.items[i], row->key, part >= 0 ? own : value))
            return;
    }
}

static rw_value *plain_item(rw_editor *editor, const rw_row *row) {
    static const double zeros[4] = {0};
    rw_arena *arena = &editor->frame;
    double least = row->property.flags & RW_PROPERTY_POSITIVE ? 1 : 0;
    switch (row->property.type) {
    case RW_TYPE_FLOAT:
    case RW_TYPE_INT:
        return rw_value_new_number(arena, row->property.flags & RW_PROPERTY_MIN ? row->property.min
                                                                                : least);
    case RW_TYPE_BOOL:
        return rw_value_new_bool(arena, false);
    case RW_TYPE_ENUM:
        return rw_value_new_string(arena, row->property.options[0]);
    case RW_TYPE_VEC2:
    case RW_TYPE_VEC3:
    case RW_TYPE_VEC4:
        return rw_value_new_numbers(arena, NULL, zeros, 2 + row->property.type - RW_TYPE_VEC2);
    case RW_TYPE_COLOR:
        return rw_value_new_string(arena, "#ffffff");
    default:
        return rw_value_new_string(arena, "");
    }
}

/* True once `list` has been changed. */
static bool edit_list(rw_editor *editor, const rw_row *row, rw_value *list, bool is_mixed) {
    if (is_mixed) {
        bool is_shared = rw_gui_button("— Make them alike###Share", -1);
        rw_gui_tooltip(
            "The lists differ. This gives all the list of the node that was selected last.");
        return is_shared;
    }
    double left = rw_gui_cursor().x;
    bool has_changed = false;
    int index = 0;
    for (rw_value *item = list->first; item; item = item->next, index++) {
        rw_gui_begin_scope(rw_editor_format(editor, "%d", index + 1));
        rw_gui_set_cursor((rw_vec2){left, rw_gui_cursor().y});
        const rw_value *edited =
            rw_value_widget(editor, row, item, rw_gui_room().x - 2 * rw_gui_em(), 0, &(int){0});
        rw_value_assign(item, edited);
        rw_gui_same_line(0);
        bool is_removed = rw_gui_flat_button("✕###Remove");
        rw_gui_end_scope();
        has_changed |= edited != NULL;
        if (is_removed) {
            rw_value_remove(list, item);
            return true;
        }
    }
    rw_gui_set_cursor((rw_vec2){left, rw_gui_cursor().y});
    if (rw_gui_button("+###Append", -1))
        return rw_value_append(list, NULL,
                               list->last ? rw_value_copy(&editor->frame, list->last)
                                          : plain_item(editor, row));
    return has_changed;
}

/* A body's locks are a list of up to one switch for each axis. */
static bool is_of_locks(const rw_row *row) {
    return (row->property.flags & RW_PROPERTY_LIST) && strncmp(row->key, "body", 4) == 0 &&
           strstr(row->key, ".lock_");
}

static size_t count_locks(const rw_row *row) {
    if (!strstr(row->owner, "2d"))
        return 3;
    return strstr(row->key, "rotation") ? 1 : 2;
}

static rw_value *read_locks(rw_editor *editor, rw_node node, const rw_row *row) {
    rw_value *list = rw_property_of(editor, node, row->owner, row->property.name);
    bool is_all = list && list->count == 1 && list->first->boolean;
    while (list && list->count < count_locks(row) &&
           rw_value_append(list, NULL, rw_value_new_bool(&editor->frame, is_all)))
        continue;
    return list;
}

static bool edit_locks(const rw_row *row, rw_value *list, uint32_t mixed, int *part) {
    static const char *const names[] = {"X", "Y", "Z"};
    size_t count = count_locks(row);
    for (size_t i = 0; i < count && i < list->count; i++) {
        bool *is_locked = &rw_member_at(list, i)->boolean;
        *is_locked &= !(mixed & 1U << i);
        if (i > 0)
            rw_gui_same_line(0);
        if (rw_gui_checkbox(names[count == 1 ? 2 : i], is_locked, mixed & 1U << i))
            *part = (int)i;
    }
    return *part >= 0;
}

void rw_row_show(rw_editor *editor, const rw_row *row) {
    rw_row locks = *row;
    locks.read = read_locks;
    row = is_of_locks(row) ? &locks : row;
    rw_value *value = row->read(editor, rw_shown_node(editor), row);
    if (!value)
        return;
    int part = -1;
    uint32_t mixed = mixed_parts(editor, row, value);
    rw_gui_begin_disabled(row->is_greyed || row->property.flags & RW_PROPERTY_READONLY);
    bool can_unset =
        row->property.given_offset && row->is_given &&
        (editor->game || rw_session_gives_key(editor->session, rw_shown_node(editor), row->key));
    begin_row(editor, row->key, row->label, row->property.doc, can_unset);
    if (mixed)
        rw_gui_name_area("mixed", (rw_area){rw_gui_cursor(), {0, 0}});
    if (!(row->property.flags & RW_PROPERTY_LIST))
        value = rw_value_widget(editor, row, value, rw_gui_room().x, mixed, &part);
    else if (row == &locks)
        value = edit_locks(row, value, mixed, &part) ? value : NULL;
    else
        value = edit_list(editor, row, value, mixed) ? value : NULL;
    rw_row_end();
    rw_gui_end_disabled();
    if (value)
        change(editor, row, value, part);
}

bool rw_section_header(rw_editor *editor, const char *key, const char *title,
                       const bool *is_enabled, bool is_mixed) {
    rw_gui_space((rw_vec2){1, rw_gui_em() / 6});
    rw_vec2 corner = rw_gui_cursor();
    double right = corner.x + rw_gui_room().x;
    bool is_open = rw_gui_header(title);
    bool opens_menu = rw_gui_is_hovered() && editor->input.clicked[RW_GUI_RIGHT];
    bool is_on = is_enabled && *is_enabled && !is_mixed;
    rw_gui_set_cursor((rw_vec2){right - 3 * rw_gui_em(), corner.y});
    if (is_enabled && rw_gui_checkbox("##enabled", &is_on, is_mixed))
        rw_change_selected(editor, rw_editor_format(editor, "%s.enabled", key),
                           rw_value_new_bool(&editor->frame, is_on));
    rw_gui_set_cursor((rw_vec2){right - 1.4 * rw_gui_em(), corner.y});
    if (rw_gui_flat_button("⋮###menu") || opens_menu)
        rw_gui_open_popup("menu");
    return is_open;
}
