#include "editor/inspector/node.h"

#include "core/base/number.h"
#include "editor/changes.h"
#include "editor/files/scene_files.h"
#include "editor/inspector/rows.h"
#include "editor/inspector/survey.h"

static bool is_root(const rw_editor *editor, rw_node node) {
    return rw_node_equal(node, rw_world_root(editor->world));
}

static uint32_t ask_if_active(rw_editor *editor, rw_node node, const void *context) {
    (void)context;
    return rw_yes_or_no(rw_node_active(editor->world, node));
}

static void show_name(rw_editor *editor, rw_node node) {
    rw_nodes nodes = rw_inspected(editor);
    bool is_active = rw_node_active(editor->world, node);
    bool is_mixed = rw_survey(editor, "active", "", ask_if_active, NULL) == RW_MIXED;
    is_active &= !is_mixed;
    if (rw_gui_checkbox("##Active", &is_active, is_mixed))
        rw_change_selected(editor, "active", rw_value_new_bool(&editor->frame, is_active));
    rw_gui_tooltip("An inactive node and all below it take no part in the game.");
    rw_gui_same_line(0);
    rw_gui_next_width(-1);
    const char *hint = nodes.count > 1 ? rw_editor_format(editor, "%u nodes", nodes.count) : "Name";
    const char *name =
        rw_gui_field("##Name", nodes.count > 1 ? "" : rw_node_name(editor->world, node), hint);
    if (name)
        rw_change_selected(editor, "name", rw_value_new_string(&editor->frame, name));
}

/* "" for a node that is no part of an instance. */
static const char *prefab_of(rw_editor *editor, rw_node node) {
    const char *prefab = NULL;
    bool is_member = !editor->game && rw_session_ref(editor->session, node).member;
    for (rw_node above = node; !editor->game && !prefab && !rw_node_is_null(above);
         above = is_member ? rw_node_parent(editor->world, above) : (rw_node){0})
        prefab = rw_session_prefab(editor->session, above);
    return prefab ? prefab : "";
}

static uint32_t ask_if_of_prefab(rw_editor *editor, rw_node node, const void *prefab) {
    return rw_yes_or_no(strcmp(prefab_of(editor, node), prefab) == 0);
}

static void show_origin(rw_editor *editor, rw_node node) {
    const char *prefab = prefab_of(editor, node);
    if (*prefab && rw_survey(editor, "prefab", prefab, ask_if_of_prefab, prefab) == RW_SOME_ARE) {
        rw_gui_label(RW_INK_PREFAB, rw_editor_format(editor, "◇ %s", prefab),
                     rw_gui_room().x - 4.4 * rw_gui_em());
        rw_gui_same_line(0);
        if (rw_gui_button("Open", -1))
            rw_scene_ask_to_open(editor, prefab);
    }
    const char *complaints = editor->game ? NULL : rw_session_complaints(editor->session, node);
    if (complaints)
        rw_gui_paragraph(RW_INK_WARNING, complaints, 0);
}

static void change_tag(rw_editor *editor, const char *changed, bool is_added) {
    rw_nodes nodes = rw_inspected(editor);
    changed = rw_editor_format(editor, "%s", changed);
    for (uint32_t i = 0; i < nodes.count; i++) {
        if (rw_node_has_tag(editor->world, nodes.items[i], changed) == is_added)
            continue;
        rw_value *tags = rw_value_new(&editor->frame, RW_VALUE_ARRAY);
        uint32_t cursor = 0;
        for (const char *tag; (tag = rw_node_next_tag(editor->world, nodes.items[i], &cursor));) {
            if (strcmp(tag, changed) != 0)
                rw_value_append(tags, NULL, rw_value_new_string(&editor->frame, tag));
        }
        if (is_added)
            rw_value_append(tags, NULL, rw_value_new_string(&editor->frame, changed));
        bool is_dropped = tags && tags->count == 0 && !editor->game &&
                          !rw_session_ref(editor->session, nodes.items[i]).member &&
                          !rw_session_prefab(editor->session, nodes.items[i]);
        if (tags)
            rw_change(editor, nodes.items[i], "tags", is_dropped ? NULL : tags);
    }
}

/* Goes to the next line, under the first chip, unless this much fits. */
static void make_room(double left, double width) {
    if (rw_gui_room().x < width && rw_gui_cursor().x > left)
        rw_gui_set_cursor((rw_vec2){left, rw_gui_cursor().y + 1.2 * rw_gui_row_height()});
}

static uint32_t ask_if_tagged(rw_editor *editor, rw_node node, const void *tag) {
    return rw_yes_or_no(rw_node_has_tag(editor->world, node, tag));
}

static uint32_t ask_if_tags_match(rw_editor *editor, rw_node node, const void *shown) {
    const rw_node pair[] = {node, *(const rw_node *)shown};
    bool is_same = true;
    for (size_t i = 0; i < RW_COUNT(pair); i++) {
        uint32_t cursor = 0;
        for (const char *tag; (tag = rw_node_next_tag(editor->world, pair[i], &cursor));)
            is_same &= rw_node_has_tag(editor->world, pair[!i], tag);
    }
    return rw_yes_or_no(is_same);
}

/* Those that all the nodes have. */
static void show_tags(rw_editor *editor, rw_node node) {
    rw_row_begin(editor, "tags", "Tags",
                 "Free words that scripts find nodes by. Click one to remove it.");
    double left = rw_gui_cursor().x;
    const char *removed = NULL;
    uint32_t cursor = 0;
    for (const char *tag; (tag = rw_node_next_tag(editor->world, node, &cursor));) {
        if (rw_survey(editor, "tag", tag, ask_if_tagged, tag) != RW_SOME_ARE)
            continue;
        const char *label = rw_editor_format(editor, "%s ✕###%s", tag, tag);
        make_room(left, rw_gui_text_width(label) + rw_gui_em());
        removed = rw_gui_button(label, 0) ? tag : removed;
        rw_gui_same_line(0);
    }
    make_room(left, 5 * rw_gui_em());
    bool is_mixed = rw_survey(editor, "tags", "", ask_if_tags_match, &node) == RW_MIXED;
    rw_gui_next_width(-1);
    const char *added = rw_gui_field("##new", "", is_mixed ? "— Add a tag" : "Add a tag");
    rw_row_end();
    if (removed || added)
        change_tag(editor, removed ? removed : added, !removed);
}

static rw_value *read_layer(rw_editor *editor, rw_node node, const rw_row *row) {
    (void)row;
    const char *name = rw_world_layer_name(editor->world, rw_node_layer(editor->world, node));
    return name ? rw_value_new_string(&editor->frame, name) : NULL;
}

static void show_layer(rw_editor *editor) {
    const char *names[RW_MAX_LAYERS + 1] = {0};
    for (int i = 0; i < RW_MAX_LAYERS; i++)
        names[i] = rw_world_layer_name(editor->world, i);
    rw_row_show(
        editor,
        &(rw_row){"layer", "Layer", .read = read_layer,
                  .property = {.type = RW_TYPE_ENUM,
                               .options = names,
                               .doc = "What it collides with. Project Settings has the layers."}});
}

static rw_value *read_when_paused(rw_editor *editor, rw_node node, const rw_row *row) {
    (void)row;
    return rw_value_new_bool(&editor->frame, rw_node_when_paused(editor->world, node));
}

static rw_value *three_numbers(rw_editor *editor, rw_vec3 vector) {
    rw_value *list = rw_value_new(&editor->frame, RW_VALUE_ARRAY);
    const double parts[] = {vector.x, vector.y, vector.z};
    for (size_t i = 0; i < RW_COUNT(parts); i++)
        rw_value_append(list, NULL, rw_value_new_number(&editor->frame, parts[i]));
    return list;
}

static rw_value *read_position(rw_editor *editor, rw_node node, const rw_row *row) {
    (void)row;
    return three_numbers(editor, rw_node_transform(editor->world, node).position);
}

static rw_value *read_scale(rw_editor *editor, rw_node node, const rw_row *row) {
    (void)row;
    rw_vec3f scale = rw_node_transform(editor->world, node).scale;
    return three_numbers(editor, (rw_vec3){rw_widen_float(scale.x), rw_widen_float(scale.y),
                                           rw_widen_float(scale.z)});
}

static bool gives_rotation(rw_vec3 degrees, rw_quat rotation) {
    rw_quat miss = rw_quat_multiply(rw_quat_inverse(rotation),
                                    rw_quat_from_euler(rw_vec3_times(degrees, RW_DEGREE)));
    return rw_vec3_length((rw_vec3){miss.x, miss.y, miss.z}) < 1e-6;
}

static double tidy_angle(double degrees) {
    double angle = rw_round_to(remainder(degrees, 360), 0.001);
    return angle == -180 ? 180 : angle;
}

/* Two sets of angles give each rotation. What was just typed stays; otherwise a turn of 120 degrees
 * about Y is shown as that, and not as 180, 60, 180. */
static rw_value *read_rotation(rw_editor *editor, rw_node node, const rw_row *row) {
    (void)row;
    rw_quat rotation = rw_node_transform(editor->world, node).rotation;
    if (gives_rotation(editor->last_angles, rotation))
        return three_numbers(editor, editor->last_angles);
    rw_vec3 angles = rw_vec3_times(rw_quat_to_euler(rotation), 1 / RW_DEGREE);
    rw_vec3 first = {tidy_angle(angles.x), tidy_angle(angles.y), tidy_angle(angles.z)};
    rw_vec3 second = {tidy_angle(angles.x + 180), tidy_angle(180 - angles.y),
                      tidy_angle(angles.z + 180)};
    return three_numbers(
        editor, fabs(second.x) + fabs(second.z) < fabs(first.x) + fabs(first.z) ? second : first);
}

static void show_transform(rw_editor *editor) {
    static const rw_row rows[] = {
        {"position", "Position",
         .property = {.type = RW_TYPE_VEC3, .doc = "In metres, within the parent."}, read_position,
         .speed = 0.02},
        {"rotation_degrees", "Rotation",
         .property = {.type = RW_TYPE_VEC3, .doc = "About X, then Y, then Z."}, read_rotation,
         .speed = 0.5},
        {"scale", "Scale", .property = {.type = RW_TYPE_VEC3}, read_scale, .speed = 0.01},
    };
    for (size_t i = 0; i < RW_COUNT(rows); i++)
        rw_row_show(editor, &rows[i]);
}

void rw_inspect_node(rw_editor *editor) {
    static const rw_row when_paused = {
        "when_paused", "Runs in pause",
        .property = {.type = RW_TYPE_BOOL,
                     .doc = "It and all below it run on while the game is paused."},
        read_when_paused};
    rw_node node = rw_shown_node(editor);
    if (is_root(editor, node)) {
        rw_gui_text(RW_INK_TEXT,
                    editor->game ? "The running scene" : rw_session_path(editor->session));
        show_origin(editor, node);
        return;
    }
    show_name(editor, node);
    show_origin(editor, node);
    show_tags(editor, node);
    show_layer(editor);
    rw_row_show(editor, &when_paused);
    rw_gui_separator();
    show_transform(editor);
}
