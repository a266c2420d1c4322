/* Floptle's `ui_layer` and `ui`, as widgets. */
#include "core/base/maths.h"
#include "core/scene/dialects/floptle_import.h"

#include <math.h>

static const rw_value *item_at(const rw_value *list, int index) {
    const rw_value *item = list && list->kind == RW_VALUE_ARRAY ? list->first : NULL;
    for (; item && index > 0; index--)
        item = item->next;
    return item;
}

static double number_at(const rw_value *list, int index, double otherwise) {
    rw_value_number(item_at(list, index), &otherwise);
    return otherwise;
}

static void put_numbers(rw_import *import, rw_value *table, const char *key, const double *numbers,
                        size_t count) {
    rw_import_put(import, table, key, rw_value_new_numbers(import->arena, NULL, numbers, count));
}

/* Floptle's opacity is the element's alone, and Rowan's passes down, so it goes into each colour.
 */
static void put_color(rw_import *import, rw_value *table, const char *key, const rw_value *color,
                      double opacity) {
    double channels[4];
    for (int i = 0; i < 4; i++)
        channels[i] = rw_clamp(number_at(color, i, 1) * (i == 3 ? opacity : 1), 0, 1);
    put_numbers(import, table, key, channels, 4);
}

/* Floptle's offsets run right and down from every anchor. */
static void put_place(rw_import *import, rw_value *widget, const rw_value *place) {
    const rw_value *anchor = rw_floptle_field(place, "anchor");
    const rw_value *offset = rw_floptle_field(place, anchor ? "offset" : "pos");
    const char *name = anchor && anchor->kind == RW_VALUE_STRING ? anchor->text
                       : anchor                                  ? anchor->tag
                                                                 : NULL;
    rw_import_put_text(import, widget, "anchor", name ? name : "top_left");
    rw_import_put_number(import, widget, "x",
                         number_at(offset, 0, 0) * (name && strstr(name, "Right") ? -1 : 1) + 0);
    rw_import_put_number(import, widget, "y",
                         number_at(offset, 1, 0) * (name && strstr(name, "Bottom") ? -1 : 1) + 0);
    if (place && !rw_floptle_is_named(place, "Free") && !rw_floptle_is_named(place, "Pin"))
        rw_import_keep_unknown(import, import->node, "ui_place", place);
}

static void put_size(rw_import *import, rw_value *widget, const rw_value *sizes) {
    double stretch[2] = {0, 0};
    for (int axis = 0; axis < 2; axis++) {
        const rw_value *size = item_at(sizes, axis);
        if (rw_floptle_is_named(size, "Fixed"))
            rw_import_put_number(import, widget, axis ? "height" : "width",
                                 fmax(number_at(size, 0, 0), 0));
        else if (rw_floptle_is_named(size, "Pct"))
            stretch[axis] = fmax(number_at(size, 0, 0), 0);
        else if (!rw_floptle_is_named(size, "Fit"))
            rw_import_keep_unknown(import, import->node, "ui_size", size);
    }
    if (stretch[0] > 0 || stretch[1] > 0)
        put_numbers(import, widget, "stretch", stretch, 2);
}

static void put_alignment(rw_import *import, rw_value *widget, const char *key,
                          const rw_value *given, const char *const names[3], int otherwise) {
    static const char *const own_names[] = {"Start", "Center", "End"};
    for (int i = 0; i < 3; i++)
        otherwise = rw_floptle_is_named(given, own_names[i]) ? i : otherwise;
    rw_import_put_text(import, widget, key, names[otherwise]);
}

static void put_text(rw_import *import, rw_value *widget, const rw_value *text, double opacity) {
    const rw_value *font = rw_floptle_field(text, "font");
    rw_import_pass_on(import, widget, "text", rw_floptle_field(text, "text"));
    rw_import_put_number(import, widget, "font_size", fmax(rw_floptle_number(text, "size", 24), 1));
    put_color(import, widget, "text_color", rw_floptle_field(text, "color"), opacity);
    put_alignment(import, widget, "align", rw_floptle_field(text, "align"),
                  (const char *const[]){"left", "center", "right"}, 0);
    put_alignment(import, widget, "vertical_align", rw_floptle_field(text, "valign"),
                  (const char *const[]){"top", "center", "bottom"}, 1);
    if (!rw_floptle_is_named(font, ""))
        rw_import_put_asset(import, widget, "font", font);
    rw_import_keep_others(import, "ui_text", text, "text size color align valign font fit=0");
}

static void put_shape(rw_import *import, rw_value *widget, const rw_value *shape, double opacity) {
    rw_import_pass_on(import, widget, "radius", rw_floptle_field(shape, "radius"));
    if (rw_floptle_number(shape, "border", 0) > 0) {
        rw_import_pass_on(import, widget, "border", rw_floptle_field(shape, "border"));
        put_color(import, widget, "border_color", rw_floptle_field(shape, "border_color"), opacity);
    }
    rw_import_keep_others(import, "ui", shape, "fill radius border border_color");
}

/* `rt:NAME` is what a camera sees. */
static void put_image(rw_import *import, rw_value *widget, const rw_value *image) {
    const rw_value *texture = rw_floptle_field(image, "texture");
    double grid[] = {fmax(rw_floptle_number(image, "cols", 1), 1),
                     fmax(rw_floptle_number(image, "rows", 1), 1)};
    if (texture && texture->kind == RW_VALUE_STRING && strncmp(texture->text, "rt:", 3) == 0)
        rw_import_keep_unknown(import, import->node, "ui_render_target", texture);
    else
        rw_import_put_asset(import, widget, "texture", texture);
    if (grid[0] * grid[1] > 1) {
        put_numbers(import, widget, "grid", grid, 2);
        rw_import_pass_on(import, widget, "frame", rw_floptle_field(image, "cell"));
    }
    rw_import_keep_others(import, "ui_image", image, "texture tint cols rows cell");
}

/* Only its direction and its spacing carry over, so it is kept as unknown too. */
static void put_stack(rw_import *import, rw_value *widget, const rw_value *stack) {
    bool is_row = rw_floptle_is_named(rw_floptle_field(stack, "dir"), "Row");
    rw_import_put_text(import, widget, "stack", is_row ? "row" : "column");
    rw_import_put_number(import, widget, "gap", fmax(rw_floptle_number(stack, "gap", 8), 0));
    rw_import_put_number(import, widget, "padding", fmax(rw_floptle_number(stack, "pad", 8), 0));
}

/* Floptle tells a button's scripts by a hook of this name. */
static void put_kind(rw_import *import, rw_value *widget, const rw_value *element) {
    const rw_value *scripts = rw_floptle_field(import->record, "scripts");
    bool is_button = rw_floptle_flag(element, "button", false);
    bool is_label = rw_floptle_field(element, "text") && !rw_floptle_field(element, "shape");
    const char *kind = rw_floptle_field(element, "image") ? "image" : is_label ? "label" : "panel";
    rw_import_put_text(import, widget, "kind", is_button ? "button" : kind);
    if (is_button && !rw_floptle_field(element, "stack"))
        rw_import_put_number(import, widget, "padding", 0);
    if (is_button && item_at(scripts, 0))
        rw_import_put_text(import, widget, "on_click", "clicked");
}

static void put_fill(rw_import *import, const rw_value *color, double opacity) {
    if (!rw_value_get(import->node, "color"))
        put_color(import, import->node, "color", color, opacity);
}

void rw_import_ui(rw_import *import, const rw_value *element) {
    const rw_value *shape = rw_floptle_field(element, "shape");
    const rw_value *image = rw_floptle_field(element, "image");
    double opacity = rw_floptle_number(element, "opacity", 1);
    if (element->kind != RW_VALUE_TABLE || rw_floptle_field(import->record, "ui_layer")) {
        rw_import_keep_unknown(import, import->node, "ui", element);
        return;
    }
    rw_value *widget = rw_import_put_table(import, import->node, "widget");
    put_kind(import, widget, element);
    put_place(import, widget, rw_floptle_field(element, "place"));
    put_size(import, widget, rw_floptle_field(element, "size"));
    if (rw_floptle_field(element, "text"))
        put_text(import, widget, rw_floptle_field(element, "text"), opacity);
    if (shape)
        put_shape(import, widget, shape, opacity);
    if (image)
        put_image(import, widget, image);
    if (rw_floptle_field(element, "stack"))
        put_stack(import, widget, rw_floptle_field(element, "stack"));
    if (rw_floptle_field(element, "scroll"))
        rw_import_put_bool(import, widget, "clip", true);
    if (!rw_floptle_flag(element, "visible", true))
        rw_import_put_bool(import, widget, "visible", false);
    put_fill(import, image ? rw_floptle_field(image, "tint") : rw_floptle_field(shape, "fill"),
             image || shape ? opacity : 0);
    rw_import_keep_others(import, "ui", element,
                          "place size text shape image button visible opacity");
}

/* A label with no text shows nothing, and lets the pointer through. */
void rw_import_ui_layer(rw_import *import, const rw_value *layer) {
    const rw_value *space = rw_floptle_field(layer, "space");
    rw_value *widget = rw_import_put_table(import, import->node, "widget");
    put_numbers(import, widget, "stretch", (double[]){1, 1}, 2);
    rw_import_put_number(import, widget, "design_height",
                         fmax(rw_floptle_number(layer, "design_height", 720), 1));
    rw_import_pass_on(import, widget, "order", rw_floptle_field(layer, "z"));
    if (!rw_floptle_flag(layer, "enabled", true))
        rw_import_put_bool(import, widget, "visible", false);
    if (!rw_floptle_is_named(space, "Screen"))
        rw_import_keep_unknown(import, import->node, "ui_space", space);
    rw_import_keep_others(import, "ui_layer", layer, "design_height z enabled space canvas_scale");
}
