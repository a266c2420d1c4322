#include "editor/inspector/values.h"

#include "core/ecs/schema.h"
#include "editor/properties.h"
#include "editor/widgets/numbers.h"
#include "editor/widgets/pickers.h"

static double speed_of(const rw_row *row, double number) {
    const rw_property *property = &row->property;
    bool is_bounded = (property->flags & RW_PROPERTY_MAX) &&
                      (property->flags & (RW_PROPERTY_MIN | RW_PROPERTY_POSITIVE));
    if (row->speed > 0)
        return row->speed;
    if (property->type == RW_TYPE_INT)
        return 0.2;
    if (is_bounded && property->max - property->min <= 360)
        return (property->max - property->min) / 400;
    return fabs(number) >= 16 ? 0.5 : 0.02;
}

/* A drag stops at the property's bounds. */
static rw_value *edit_number(rw_editor *editor, const rw_row *row, const char *label,
                             const rw_value *value, bool is_mixed) {
    const rw_property *property = &row->property;
    double number = 0;
    rw_value_number(value, &number);
    double speed = speed_of(row, number);
    rw_number_rules rules = {.speed = speed,
                             .decimals = speed >= 0.1 ? 0 : 2,
                             .is_whole = property->type == RW_TYPE_INT,
                             .is_mixed = is_mixed};
    if (!rw_number_field(editor, label, &number, rules))
        return NULL;
    if (rw_gui_is_active()) {
        number = property->flags & RW_PROPERTY_POSITIVE ? fmax(number, pow(10, -rules.decimals))
                                                        : number;
        number = property->flags & RW_PROPERTY_MIN ? fmax(number, property->min) : number;
        number = property->flags & RW_PROPERTY_MAX ? fmin(number, property->max) : number;
    }
    rw_property single = *property;
    single.type = RW_TYPE_FLOAT;
    char problem[RW_PROBLEM_SIZE];
    if (rw_property_allows(&single, &number, problem))
        return rw_value_new_number(&editor->frame, number);
    rw_refuse_typing(editor, rw_editor_format(editor, "%g", number),
                     rw_editor_format(editor, "%s %s", row->label, problem));
    return NULL;
}

static rw_value *edit_vector(rw_editor *editor, const rw_row *row, const rw_value *value,
                             double width, uint32_t mixed, int *part) {
    static const char *const labels[] = {"##x", "##y", "##z", "##w"};
    static const rw_ink inks[] = {RW_INK_X, RW_INK_Y, RW_INK_Z, RW_INK_DIM};
    size_t count = rw_type_doubles(row->property.type);
    double gap = round(rw_gui_em() / 5);
    double each = (width + gap) / (double)count;
    rw_vec2 corner = rw_gui_cursor();
    rw_value *edited = NULL;
    for (size_t i = 0; i < count && i < RW_COUNT(labels); i++) {
        rw_vec2 place = {round(corner.x + (double)i * each), corner.y};
        rw_gui_set_cursor(place);
        rw_gui_next_width(each - gap);
        const rw_value *number =
            edit_number(editor, row, labels[i], rw_member_at(value, i), mixed & 1U << i);
        rw_gui_box(
            (rw_area){{place.x, place.y + gap}, {gap * 2 / 3, rw_gui_row_height() - 2 * gap}},
            inks[i], 0);
        if (number) {
            edited = rw_value_copy(&editor->frame, value);
            rw_value_assign(rw_member_at(edited, i), number);
            *part = (int)i;
        }
    }
    return edited;
}

static const char *color_text(rw_editor *editor, const double parts[4]) {
    uint8_t bytes[4];
    for (size_t i = 0; i < RW_COUNT(bytes); i++)
        bytes[i] = (uint8_t)lround(fmin(fmax(parts[i], 0), 1) * 255);
    return rw_editor_format(editor, "#%02x%02x%02x%s", bytes[0], bytes[1], bytes[2],
                            bytes[3] < 255 ? rw_editor_format(editor, "%02x", bytes[3]) : "");
}

static const char *read_color(rw_editor *editor, const char *typed) {
    const char *start = typed + strspn(typed, " #");
    size_t length = strspn(start, "0123456789abcdefABCDEF");
    if ((length == 6 || length == 8) && start[length + strspn(start + length, " ")] == '\0')
        return rw_editor_format(editor, "#%.*s", (int)length, start);
    rw_refuse_typing(editor, typed, "a colour is #rrggbb or #rrggbbaa");
    return NULL;
}

static rw_color color_of(const double parts[4]) {
    return (rw_color){(float)parts[0], (float)parts[1], (float)parts[2], (float)parts[3]};
}

static bool pick_color(rw_editor *editor, double parts[4]) {
    static const char *const labels[] = {"##red", "##green", "##blue", "##alpha"};
    rw_color color = color_of(parts);
    rw_gui_next_width(16 * rw_gui_em());
    bool has_changed = rw_gui_color_picker("##picker", &color);
    const double picked[] = {color.r, color.g, color.b, color.a};
    for (size_t i = 0; i < RW_COUNT(labels); i++) {
        double byte = round(picked[i] * 255);
        if (i > 0)
            rw_gui_same_line(0);
        rw_gui_next_width(3.75 * rw_gui_em());
        has_changed |= rw_number_field(editor, labels[i], &byte,
                                       (rw_number_rules){0, 255, 1, .is_whole = true});
        parts[i] = byte / 255;
    }
    return has_changed;
}

static rw_value *edit_color(rw_editor *editor, const rw_value *value, double width, bool is_mixed) {
    double parts[] = {1, 1, 1, 1};
    for (size_t i = 0; i < RW_COUNT(parts); i++)
        rw_value_number(rw_member_at(value, i), &parts[i]);
    rw_gui_next_width(width - rw_gui_row_height() - rw_gui_em() / 3);
    const char *typed =
        rw_gui_field("##value", is_mixed ? "" : color_text(editor, parts), is_mixed ? "—" : "");
    const char *text = typed ? read_color(editor, typed) : NULL;
    rw_gui_same_line(0);
    if (rw_gui_swatch("##swatch", is_mixed ? (rw_color){0} : color_of(parts), false))
        rw_gui_open_popup("picker");
    if (rw_gui_begin_popup("picker")) {
        text = pick_color(editor, parts) ? color_text(editor, parts) : text;
        rw_gui_end_popup();
    }
    return text ? rw_value_new_string(&editor->frame, text) : NULL;
}

static rw_value *edit_enum(rw_editor *editor, const rw_row *row, const char *text, bool is_mixed) {
    const char *chosen = NULL;
    if (!rw_gui_begin_combo("##value", is_mixed ? "—" : text))
        return NULL;
    for (const char *const *option = row->property.options; *option; option++)
        chosen = rw_gui_choice(*option, !is_mixed && strcmp(*option, text) == 0) ? *option : chosen;
    rw_gui_end_popup();
    return chosen ? rw_value_new_string(&editor->frame, chosen) : NULL;
}

/* A field has one line, so a break is typed and shown as a pilcrow. */
static const char *replaced(rw_editor *editor, const char *text, const char *old, const char *new) {
    char *result = rw_arena_alloc(&editor->frame, 2 * strlen(text) + 1);
    char *end = result;
    for (const char *found; result && (found = strstr(text, old)); text = found + strlen(old))
        end = stpcpy(mempcpy(end, text, (size_t)(found - text)), new);
    if (result)
        stpcpy(end, text);
    return result ? result : "";
}

static rw_value *edit_text(rw_editor *editor, const char *text, bool is_mixed) {
    const char *typed = rw_gui_field("##value", is_mixed ? "" : replaced(editor, text, "\n", "¶"),
                                     is_mixed ? "—" : "");
    return typed ? rw_value_new_string(&editor->frame, replaced(editor, typed, "¶", "\n")) : NULL;
}

rw_value *rw_value_widget(rw_editor *editor, const rw_row *row, const rw_value *value, double width,
                          uint32_t mixed, int *part) {
    const char *text = value->kind == RW_VALUE_STRING ? value->text : "";
    bool is_on = value->kind == RW_VALUE_BOOL && value->boolean && !mixed;
    rw_gui_next_width(width);
    switch (row->property.type) {
    case RW_TYPE_FLOAT:
    case RW_TYPE_INT:
        return edit_number(editor, row, "##value", value, mixed);
    case RW_TYPE_BOOL:
        return rw_gui_checkbox("##value", &is_on, mixed) ? rw_value_new_bool(&editor->frame, is_on)
                                                         : NULL;
    case RW_TYPE_STRING:
        return edit_text(editor, text, mixed);
    case RW_TYPE_ENUM:
        return edit_enum(editor, row, text, mixed);
    case RW_TYPE_COLOR:
        return edit_color(editor, value, width, mixed);
    case RW_TYPE_ASSET:
        return rw_pick_asset(editor, row, mixed ? NULL : text, width);
    case RW_TYPE_NODE:
        return rw_pick_node(editor, value->kind == RW_VALUE_NODE ? value->node : (rw_node){0},
                            mixed, width);
    default:
        return edit_vector(editor, row, value, width, mixed, part);
    }
}
