#include "modules/ui/widget.h"

#include "rowan/extend/canvas.h"
#include "rowan/extend/schema.h"

#define NAMED(key, field, kind) .name = (key), .type = (kind), .offset = offsetof(rw_widget, field)
#define FIELD(field, kind) NAMED(#field, field, kind)
#define OPTIONS(...)                                                                               \
    .options = (const char *const[]) {                                                             \
        __VA_ARGS__, NULL                                                                          \
    }
#define LONGEST 1e9

static const rw_property properties[] = {
    {FIELD(kind, RW_TYPE_ENUM), .flags = RW_PROPERTY_SHORTHAND,
     OPTIONS("label|text", "button", "panel", "image"),
     .doc = "A button and a panel are filled even without a `color`. An image is as large as its "
            "texture."},
    {FIELD(text, RW_TYPE_STRING),
     .doc = "It breaks at newlines, and between words to keep to a width that is given."},
    {FIELD(anchor, RW_TYPE_ENUM),
     OPTIONS("top_left", "top|top_center", "top_right", "left|center_left", "center|centre",
             "right|center_right", "bottom_left", "bottom|bottom_center", "bottom_right"),
     .doc = "Where it lies in the nearest widget above it, or else on the screen."},
    {NAMED("x", offset[0], RW_TYPE_FLOAT), RW_RANGE(-LONGEST, LONGEST),
     .given_offset = offsetof(rw_widget, given.offset[0]),
     .doc = "Inward from the anchor's edge. From a centre it runs right, and the default is 0, as "
            "it is with `stretch`."},
    {NAMED("y", offset[1], RW_TYPE_FLOAT), RW_RANGE(-LONGEST, LONGEST),
     .given_offset = offsetof(rw_widget, given.offset[1]),
     .doc = "Likewise. From a centre it runs down."},
    {NAMED("width", size[0], RW_TYPE_FLOAT), RW_RANGE(0, LONGEST),
     .given_offset = offsetof(rw_widget, given.size[0]),
     .doc = "Unless given, it fits its text, its texture and its children."},
    {NAMED("height", size[1], RW_TYPE_FLOAT), RW_RANGE(0, LONGEST),
     .given_offset = offsetof(rw_widget, given.size[1]), .doc = "Likewise."},
    {FIELD(texture, RW_TYPE_ASSET), .doc = "An image that fills it, tinted by `color`."},
    {FIELD(focused, RW_TYPE_BOOL),
     .doc = "Set it on a button, and keys and pads move it and click."},
    {FIELD(font, RW_TYPE_ASSET),
     .doc = "A TrueType, OpenType or BMFont file. None is DejaVu Sans."},
    {FIELD(font_size, RW_TYPE_FLOAT), .flags = RW_PROPERTY_POSITIVE | RW_PROPERTY_MAX, .max = 4096,
     .doc = "The height of an em."},
    {FIELD(text_color, RW_TYPE_COLOR), .doc = "The colour of its text."},
    {FIELD(on_click, RW_TYPE_STRING), .doc = "A function of the node's script, or else of the "
                                             "nearest above it that has one. It is given the node. "
                                             "With this, any kind of widget acts as a button."},
    {FIELD(clicked, RW_TYPE_BOOL), .flags = RW_PROPERTY_READONLY,
     .doc = "True for one `on_update` after a click."},
    {FIELD(hovered, RW_TYPE_BOOL), .flags = RW_PROPERTY_READONLY,
     .doc = "Whether the pointer is on it."},
    {FIELD(disabled, RW_TYPE_BOOL),
     .doc = "Dims it and its children, which then take no clicks and no focus."},
    {FIELD(visible, RW_TYPE_BOOL),
     .doc = "False leaves it and its children out, though their scripts run."},
    {FIELD(opacity, RW_TYPE_FLOAT), RW_RANGE(0, 1), .doc = "Fades it and its children."},
    {FIELD(order, RW_TYPE_INT), RW_RANGE(-LONGEST, LONGEST),
     .doc = "Added to its parent's. A higher one is drawn later; equal ones go in scene order."},
    {FIELD(click_through, RW_TYPE_BOOL),
     .doc = "The pointer passes through it, to what is behind."},
    {NAMED("align", align[0], RW_TYPE_ENUM), OPTIONS("auto", "left", "center|centre", "right"),
     .doc = "Of its text. Auto is the centre of a button, and the left of the others."},
    {NAMED("vertical_align", align[1], RW_TYPE_ENUM),
     OPTIONS("auto", "top", "center|centre", "bottom"),
     .doc = "Likewise, with the top for the left."},
    {FIELD(shadow_color, RW_TYPE_COLOR),
     .doc = "Of a shadow that its text casts down and to the right."},
    {FIELD(stretch, RW_TYPE_VEC2), RW_RANGE(0, 1000),
     .doc = "Above 0, its width or height as a share of its parent's or the screen's."},
    {FIELD(padding, RW_TYPE_FLOAT), RW_RANGE(0, LONGEST),
     .given_offset = offsetof(rw_widget, given.padding),
     .doc = "Between its edge and its text and children. Unless given, a button's follows "
            "`font_size`."},
    {FIELD(stack, RW_TYPE_ENUM), OPTIONS("none", "row", "column"),
     .doc = "Puts its children one after another. Across that, their anchors hold, but not `x` and "
            "`y`."},
    {FIELD(gap, RW_TYPE_FLOAT), RW_RANGE(0, LONGEST), .doc = "Between stacked children."},
    {FIELD(clip, RW_TYPE_BOOL), .doc = "Cuts its text and its children off at its edge."},
    {FIELD(radius, RW_TYPE_FLOAT), RW_RANGE(0, LONGEST), .doc = "Of its corners."},
    {FIELD(border, RW_TYPE_FLOAT), RW_RANGE(0, LONGEST),
     .doc = "The width of a line inside its edge."},
    {FIELD(border_color, RW_TYPE_COLOR), .doc = "The colour of that line."},
    {FIELD(grid, RW_TYPE_VEC2), RW_RANGE(1, RW_MAX_IMAGE_SIDE),
     .doc = "The columns and rows that cut its texture into frames."},
    {FIELD(frame, RW_TYPE_INT), .flags = RW_PROPERTY_MIN, .doc = "As of a sprite."},
    {FIELD(slice, RW_TYPE_FLOAT), RW_RANGE(0, RW_MAX_IMAGE_SIDE),
     .doc = "The width of the texture's rim, which keeps its size while the middle stretches."},
    {FIELD(filter, RW_TYPE_ENUM), .options = rw_filter_names,
     .doc = "Of its texture, as of a sprite."},
    {FIELD(design_height, RW_TYPE_FLOAT), RW_RANGE(0, LONGEST),
     .doc = "Above 0, it and its children are scaled as if the screen were this high, whatever the "
            "project's `ui_size`."},
};

static const rw_widget defaults = {
    .filter = RW_FILTER_LINEAR,
    .offset = {RW_DEFAULT_MARGIN, RW_DEFAULT_MARGIN},
    .font_size = 16,
    .gap = 8,
    .opacity = 1,
    .grid = {1, 1},
    .text_color = {1, 1, 1, 1},
    .border_color = {1, 1, 1, 1},
    .visible = true,
};

const rw_component_def rw_widget_def = {
    .key = "widget",
    .doc = "A piece of the UI, drawn over the scene. The node's `color` fills it, and its "
           "transform means nothing.",
    .aliases = (const char *const[]){"UIElement", NULL},
    RW_STRUCT(rw_widget, properties),
    .defaults = &defaults,
};
