#include "editor/viewport/brush.h"

#include "core/base/maths.h"
#include "core/base/path.h"
#include "editor/changes.h"
#include "editor/engines.h"
#include "editor/node_actions.h"
#include "editor/properties.h"
#include "editor/selection.h"
#include "editor/viewport/overlay.h"
#include "editor/viewport/sculpt.h"
#include "editor/widgets/numbers.h"
#include "rowan/extend/engine.h"

#include <ctype.h>

enum {
    RAY_STEPS = 1024,
    RING_STEPS = 64,
    MOST_DABS = 64,
};

static const rw_height_field *field_of(const rw_editor *editor, rw_node node) {
    return rw_node_get(editor->world, node,
                       rw_engine_builtin(editor->engine, RW_BUILTIN_HEIGHT_FIELD));
}

bool rw_brush_is_possible(const rw_editor *editor) {
    return !editor->game && field_of(editor, rw_primary(editor));
}

/* Takes a place and a height, each from 0 to 1, into the world. */
static rw_affine space_of(rw_editor *editor, rw_node node, const rw_height_field *field) {
    rw_transform placed = rw_geometry_field_placement(editor->world, node);
    rw_vec3 across =
        rw_quat_rotate(placed.rotation, (rw_vec3){field->size.x * placed.scale.x, 0, 0});
    rw_vec3 along =
        rw_quat_rotate(placed.rotation, (rw_vec3){0, 0, field->size.y * placed.scale.z});
    return (rw_affine){
        rw_vec3_subtract(placed.position, rw_vec3_times(rw_vec3_add(across, along), 0.5)),
        rw_vec3_to_floats(across),
        {0, (float)fmax(field->height * placed.scale.y, 1e-3), 0},
        rw_vec3_to_floats(along)};
}

/* Steps along the part of the mouse's ray that lies within the terrain's box. */
static bool find_ground(const rw_editor *editor, const rw_affine *space,
                        const rw_height_field *field, rw_vec2 *place) {
    rw_ray ray = rw_mouse_ray(editor);
    if (!rw_affine_inverse_point(space, ray.origin, &ray.origin) ||
        !rw_affine_inverse_vector(space, ray.direction, &ray.direction))
        return false;
    const double starts[] = {ray.origin.x, ray.origin.y, ray.origin.z};
    const double ways[] = {ray.direction.x, ray.direction.y, ray.direction.z};
    double first = 0;
    double last = INFINITY;
    for (size_t i = 0; i < RW_COUNT(ways); i++) {
        double low = (-1e-3 - starts[i]) / ways[i];
        double high = (1.001 - starts[i]) / ways[i];
        first = fmax(first, fmin(low, high));
        last = fmin(last, fmax(low, high));
    }
    for (int step = 0; first <= last && step <= RAY_STEPS; step++) {
        rw_vec3 point = rw_vec3_add(
            ray.origin, rw_vec3_times(ray.direction, first + (last - first) * step / RAY_STEPS));
        *place = (rw_vec2){point.x, point.z};
        if (point.y <= rw_height_at(field, *place))
            return true;
    }
    return false;
}

static rw_vec2 radii_of(const rw_editor *editor, const rw_affine *space) {
    double radius = editor->viewport.brush.radius;
    return (rw_vec2){radius / rw_vec3_length(rw_vec3_from_floats(space->x_axis)),
                     radius / rw_vec3_length(rw_vec3_from_floats(space->z_axis))};
}

static void show_ring(const rw_editor *editor, const rw_affine *space, const rw_height_field *field,
                      rw_vec2 centre) {
    rw_vec2 radii = radii_of(editor, space);
    rw_vec3 last = {0};
    for (int i = 0; i <= RING_STEPS; i++) {
        rw_vec2 place = {centre.x + radii.x * cos(2 * RW_PI * i / RING_STEPS),
                         centre.y + radii.y * sin(2 * RW_PI * i / RING_STEPS)};
        rw_vec3 point =
            rw_affine_point(space, (rw_vec3){place.x, rw_height_at(field, place), place.y});
        if (i > 0)
            rw_overlay_line(editor, last, point, RW_INK_ACCENT, 2);
        last = point;
    }
}

/* A power of two, with about this many to a metre. */
static uint32_t cells_for(double metres, double density, double most) {
    return (uint32_t)fmin(fmax(exp2(ceil(log2(metres * density))), 64), most);
}

/* A terrain that has no map worth the name gets a new one, in a new file. */
static bool copy_heights(rw_editor *editor, rw_height_field *field) {
    rw_terrain_brush *brush = &editor->viewport.brush;
    const rw_height_field *old = &brush->before;
    brush->is_new = old->columns <= 2 && old->rows <= 2;
    field->columns = brush->is_new ? cells_for(old->size.x, 2, 512) + 1 : old->columns;
    field->rows = brush->is_new ? cells_for(old->size.y, 2, 512) + 1 : old->rows;
    size_t size = (size_t)field->columns * field->rows * sizeof(float);
    field->heights = brush->heights = rw_alloc(editor->allocator, size);
    if (brush->heights && !brush->is_new)
        memcpy(brush->heights, old->heights, size);
    for (size_t row = 0; brush->heights && brush->is_new && row < field->rows; row++) {
        for (size_t column = 0; column < field->columns; column++)
            brush->heights[row * field->columns + column] =
                (float)rw_height_at(old, (rw_vec2){(double)column / (field->columns - 1),
                                                   (double)row / (field->rows - 1)});
    }
    return brush->heights != NULL;
}

static bool copy_paint(rw_editor *editor, rw_height_field *field) {
    rw_terrain_brush *brush = &editor->viewport.brush;
    const rw_image *old = field->paint && !field->paint->is_placeholder ? field->paint : NULL;
    brush->is_new =
        !old || !rw_ends_with(rw_text_of(editor, brush->node, "terrain", "paint"), ".png");
    brush->paint = old ? *old
                       : (rw_image){.width = cells_for(field->size.x, 4, 1024),
                                    .height = cells_for(field->size.y, 4, 1024)};
    size_t size = (size_t)brush->paint.width * brush->paint.height * 4;
    brush->paint.pixels = brush->pixels = rw_alloc_zeroed(editor->allocator, size);
    if (brush->pixels && old)
        memcpy(brush->pixels, old->pixels, size);
    field->paint = &brush->paint;
    return brush->pixels != NULL;
}

static void show_field(rw_editor *editor, const rw_height_field *field) {
    rw_node_set(rw_engine_world(editor->edited), editor->viewport.brush.node,
                rw_engine_builtin(editor->edited, RW_BUILTIN_HEIGHT_FIELD), field);
    editor->viewport.drawn_signature = 0;
}

void rw_brush_drop(rw_editor *editor) {
    rw_terrain_brush *brush = &editor->viewport.brush;
    if (!rw_node_is_null(brush->node))
        show_field(editor, &brush->before);
    rw_free(editor->allocator, brush->heights);
    rw_free(editor->allocator, brush->pixels);
    brush->node = (rw_node){0};
    brush->heights = NULL;
    brush->pixels = NULL;
}

static void begin_stroke(rw_editor *editor, rw_node node, rw_vec2 place) {
    rw_terrain_brush *brush = &editor->viewport.brush;
    brush->node = node;
    brush->last_place = place;
    brush->before = brush->field = *field_of(editor, node);
    if (!(editor->viewport.tool == RW_TOOL_PAINT ? copy_paint : copy_heights)(editor,
                                                                              &brush->field)) {
        rw_editor_say(editor, RW_INK_ERROR, "There is not enough memory to edit this terrain.");
        rw_brush_drop(editor);
    }
}

static void apply_dab(rw_editor *editor, const rw_affine *space, rw_vec2 place, double effort) {
    rw_terrain_brush *brush = &editor->viewport.brush;
    rw_tool tool = editor->viewport.tool;
    rw_dab dab = {place, radii_of(editor, space), effort * brush->strength};
    if (tool == RW_TOOL_PAINT) {
        dab.amount *= 30;
        bool rubs_out = editor->input.shift || brush->color >= brush->field.color_count;
        rw_dab_paint(&brush->paint, brush->pixels, dab,
                     rubs_out ? (rw_color){0} : brush->field.palette[brush->color]);
    } else if (tool == RW_TOOL_SMOOTH) {
        dab.amount *= 30;
        rw_dab_smooth(&brush->field, brush->heights, dab);
    } else {
        dab.amount *= ((tool == RW_TOOL_RAISE) != editor->input.shift ? 1.5 : -1.5) *
                      brush->radius / space->y_axis.y;
        rw_dab_lift(&brush->field, brush->heights, dab);
    }
}

/* It works for as long as it is held, and a quick stroke leaves no gaps. */
static void continue_stroke(rw_editor *editor, const rw_affine *space, rw_vec2 place) {
    rw_terrain_brush *brush = &editor->viewport.brush;
    rw_vec2 radii = radii_of(editor, space);
    rw_vec2 way = {place.x - brush->last_place.x, place.y - brush->last_place.y};
    double travel = hypot(way.x / radii.x, way.y / radii.y);
    int count = (int)fmin(ceil(4 * travel) + 1, MOST_DABS);
    for (int i = 1; i <= count; i++)
        apply_dab(editor, space,
                  (rw_vec2){brush->last_place.x + way.x * i / count,
                            brush->last_place.y + way.y * i / count},
                  fmax(fmin(editor->input.seconds, 0.1), 0.1 * travel) / count);
    brush->last_place = place;
    brush->field.version = editor->frames + 1;
    rw_image_mark_changed(rw_engine_assets(editor->edited), &brush->paint);
    show_field(editor, &brush->field);
}

static void end_stroke(rw_editor *editor) {
    rw_terrain_brush *brush = &editor->viewport.brush;
    rw_node node = brush->node;
    const char *property = brush->pixels ? "paint" : "heights";
    rw_buffer file = {.allocator = editor->allocator};
    bool is_encoded = brush->pixels ? rw_encode_paint(&brush->paint, &file)
                                    : rw_encode_heights(&brush->field, &file);
    rw_brush_drop(editor);
    char stem[RW_PATH_SIZE];
    rw_path_stem(rw_session_path(editor->session), stem);
    char *name = (char *)rw_editor_format(editor, "%s-%s-%s", stem,
                                          rw_node_name(editor->world, node), property);
    for (char *letter = name; *letter; letter++)
        *letter = (char)(*letter == ' ' ? '-' : tolower((unsigned char)*letter));
    const char *path = brush->is_new ? rw_free_path(editor, "terrain", name, ".png")
                                     : rw_text_of(editor, node, "terrain", property);
    rw_begin_gesture(editor, strcmp(property, "paint") == 0 ? "Paint" : "Sculpt");
    if (!is_encoded)
        rw_editor_say(editor, RW_INK_ERROR, "There is not enough memory to keep that stroke.");
    else if (rw_edit_write_file(editor->session, path, file.bytes, file.length) == RW_OK &&
             brush->is_new)
        rw_change(editor, node, rw_editor_format(editor, "terrain.%s", property),
                  rw_value_new_string(&editor->frame, path));
    rw_end_gesture(editor);
    rw_buffer_free(&file);
    rw_editor_follow(editor);
}

bool rw_brush_show(rw_editor *editor) {
    rw_terrain_brush *brush = &editor->viewport.brush;
    const rw_gui_input *input = &editor->input;
    rw_node node = rw_primary(editor);
    if (editor->has_escape)
        rw_brush_drop(editor);
    if (!rw_node_is_null(brush->node) && !input->down[RW_GUI_LEFT])
        end_stroke(editor);
    const rw_height_field *field = field_of(editor, node);
    rw_affine space = field ? space_of(editor, node, field) : (rw_affine){0};
    rw_vec2 place;
    if (!field || !editor->viewport.is_hovered || input->alt ||
        !find_ground(editor, &space, field, &place))
        return true;
    show_ring(editor, &space, field, place);
    if (input->pressed[RW_GUI_LEFT])
        begin_stroke(editor, node, place);
    if (!rw_node_is_null(brush->node))
        continue_stroke(editor, &space, place);
    return true;
}

static void show_slider(rw_editor *editor, const char *label, double *value, double least,
                        double most) {
    rw_gui_begin_scope(label);
    rw_gui_text(RW_INK_TEXT, label);
    rw_gui_same_line(0);
    rw_gui_next_width(6 * rw_gui_em());
    rw_number_field(editor, "##value", value, (rw_number_rules){.least = least, .most = most});
    rw_gui_same_line(0);
    rw_gui_end_scope();
}

void rw_brush_show_options(rw_editor *editor) {
    rw_terrain_brush *brush = &editor->viewport.brush;
    const rw_height_field *field = field_of(editor, rw_primary(editor));
    bool paints = field && editor->viewport.tool == RW_TOOL_PAINT;
    double margin = round(0.3 * rw_gui_em());
    double height = (paints ? 2 : 1) * (rw_gui_row_height() + margin);
    rw_area area = {editor->viewport.area.corner, {editor->viewport.area.size.x, height + margin}};
    rw_gui_box(area, RW_INK(30, 33, 39, 225), 0);
    rw_gui_set_cursor((rw_vec2){area.corner.x + 2 * margin, area.corner.y + margin});
    rw_gui_begin_child("brush", (rw_vec2){0, height});
    show_slider(editor, "Radius", &brush->radius, 0.25, 200);
    show_slider(editor, "Strength", &brush->strength, 0.02, 2);
    rw_gui_text(RW_INK_DIM, paints                                    ? "Shift rubs out"
                            : editor->viewport.tool == RW_TOOL_SMOOTH ? ""
                                                                      : "Shift does the opposite");
    for (uint32_t i = 0; paints && i < field->color_count; i++) {
        rw_color opaque = field->palette[i];
        opaque.a = 1;
        brush->color =
            rw_gui_swatch(rw_editor_format(editor, "##Colour %u", i + 1), opaque, brush->color == i)
                ? i
                : brush->color;
        rw_gui_same_line(0);
    }
    rw_gui_end_child();
}
