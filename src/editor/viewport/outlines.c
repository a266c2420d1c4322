#include "editor/viewport/outlines.h"

#include "core/base/maths.h"
#include "editor/properties.h"
#include "editor/selection.h"
#include "editor/viewport/overlay.h"
#include "modules/render/render.h"

enum {
    MOST_OUTLINES = 200, /* of each kind, so that a large scene costs no more than a small one */
};

#define INK_COLLIDER RW_INK(110, 230, 150, 255)
#define INK_TRIGGER RW_INK(120, 200, 255, 255)
#define INK_LIGHT RW_INK(255, 220, 120, 255)

typedef struct outliner {
    rw_editor *editor;
    const char *key, *icon;
    int count;
    rw_node hovered;
} outliner;

static rw_ink faint(rw_ink ink) {
    return (ink & 0x00FFFFFFU) | 0x70000000U;
}

static void outline_round(const rw_editor *editor, const rw_affine *place, double radius,
                          double height, bool is_flat, rw_ink ink) {
    rw_vec3 axes[] = {rw_affine_vector(place, (rw_vec3){radius, 0, 0}),
                      rw_affine_vector(place, (rw_vec3){0, 0, radius})};
    double half = fmax(height / 2 - radius, 0);
    for (int end = -1; end <= 1; end += 2) {
        rw_vec3 centre = rw_affine_point(place, (rw_vec3){0, end * half, 0});
        for (int i = 0; i < (is_flat ? 1 : 2); i++) {
            rw_vec3 side = rw_vec3_times(axes[i], end);
            rw_overlay_arc(editor, centre, axes[i],
                           rw_affine_vector(place, (rw_vec3){0, end * radius, 0}), 0.5, ink);
            rw_overlay_line(editor, rw_vec3_add(centre, side),
                            rw_vec3_add(rw_affine_point(place, (rw_vec3){0, -end * half, 0}), side),
                            ink, 1.25);
        }
        if (!is_flat && (end > 0 || half > 0))
            rw_overlay_arc(editor, centre, axes[0], axes[1], 1, ink);
    }
}

/* A shape or a collider, in 2D or 3D. False if it has none, or one of no simple form. */
static bool outline_form(rw_editor *editor, rw_node node, const char *key, rw_ink ink) {
    const char *kind = rw_text_of(editor, node, key, "kind");
    rw_affine place = rw_node_world_affine(editor->world, node);
    if (strcmp(kind, "cuboid") == 0 || strcmp(kind, "rect") == 0)
        rw_overlay_box(editor, &place, rw_vector_of(editor, node, key, "half_extents"), ink);
    else if (strcmp(kind, "ball") == 0 || strcmp(kind, "circle") == 0 ||
             strcmp(kind, "capsule") == 0)
        outline_round(editor, &place, rw_number_of(editor, node, key, "radius"),
                      strcmp(kind, "capsule") == 0 ? rw_number_of(editor, node, key, "height") : 0,
                      strstr(key, "2d"), ink);
    else
        return false;
    return true;
}

static void outline_bounds(rw_editor *editor, rw_node node, rw_ink ink) {
    rw_bounds bounds = {0};
    rw_render_add_bounds(editor->engine, node, &bounds);
    rw_vec3 half = rw_vec3_times(rw_vec3_subtract(bounds.high, bounds.low), 0.5);
    if (bounds.has_points)
        rw_overlay_box(editor,
                       &(rw_affine){rw_vec3_add(bounds.low, half), {1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                       half, ink);
}

static rw_ink ink_of_collider(const rw_editor *editor, rw_node node) {
    return rw_node_enabled(editor->world, node, rw_component_find(editor->world, "trigger"))
               ? INK_TRIGGER
               : INK_COLLIDER;
}

/* Where the node is and how it is turned, without its scale. */
static rw_affine pose_of(rw_editor *editor, rw_node node) {
    rw_transform world = rw_node_world_transform(editor->world, node);
    return (rw_affine){world.position,
                       rw_vec3_to_floats(rw_quat_rotate(world.rotation, (rw_vec3){1, 0, 0})),
                       rw_vec3_to_floats(rw_quat_rotate(world.rotation, (rw_vec3){0, 1, 0})),
                       rw_vec3_to_floats(rw_quat_rotate(world.rotation, (rw_vec3){0, 0, 1}))};
}

static void outline_light(rw_editor *editor, rw_node node, rw_ink ink) {
    const char *kind = rw_text_of(editor, node, "light", "kind");
    rw_affine pose = pose_of(editor, node);
    double range = rw_number_of(editor, node, "light", "range");
    if (strcmp(kind, "point") == 0) {
        outline_round(editor, &pose, range, 0, false, ink);
        return;
    }
    bool is_spot = strcmp(kind, "spot") == 0;
    double angle = rw_number_of(editor, node, "light", "angle") * RW_DEGREE / 2;
    double radius = is_spot ? range * sin(angle) : 0.3;
    rw_vec3 across = rw_affine_vector(&pose, (rw_vec3){radius, 0, 0});
    rw_vec3 up = rw_affine_vector(&pose, (rw_vec3){0, radius, 0});
    rw_vec3 end = rw_affine_point(&pose, (rw_vec3){0, 0, is_spot ? -range * cos(angle) : -2});
    rw_overlay_arc(editor, is_spot ? end : pose.position, across, up, 1, ink);
    for (int i = 0; i < 8; i++)
        rw_overlay_line(editor,
                        is_spot ? pose.position
                                : rw_point_of_circle(pose.position, across, up, i / 8.0),
                        rw_point_of_circle(end, across, up, i / 8.0), ink, 1.25);
}

static void outline_camera(rw_editor *editor, rw_node node, rw_ink ink) {
    rw_vec2 window = rw_session_project(editor->session)->window_size;
    rw_affine pose = pose_of(editor, node);
    bool is_flat = strcmp(rw_text_of(editor, node, "camera", "kind"), "orthographic") == 0;
    double half = is_flat ? rw_number_of(editor, node, "camera", "size") / 2
                          : tan(rw_number_of(editor, node, "camera", "fov") * RW_DEGREE / 2);
    rw_vec3 corner = {half * window.x / window.y, half, 0};
    rw_affine frame = pose;
    frame.position = rw_affine_point(&pose, (rw_vec3){0, 0, is_flat ? 0 : -1});
    rw_overlay_box(editor, &frame, corner, ink);
    for (int i = 0; i < 4 && !is_flat; i++)
        rw_overlay_line(editor, pose.position,
                        rw_affine_point(&frame, (rw_vec3){i & 1 ? corner.x : -corner.x,
                                                          i & 2 ? corner.y : -corner.y, 0}),
                        ink, 1.25);
}

static void outline_selected(rw_editor *editor, rw_node node, bool is_top) {
    rw_ink ink = is_top ? RW_INK_ACCENT : faint(RW_INK_ACCENT);
    if (!outline_form(editor, node, "shape", ink) && !outline_form(editor, node, "shape2d", ink))
        outline_bounds(editor, node, ink);
    if (!editor->preferences.shows_outlines)
        return;
    if (!outline_form(editor, node, "collider", ink_of_collider(editor, node)) &&
        rw_has_component(editor, node, "collider"))
        outline_bounds(editor, node, ink_of_collider(editor, node));
    outline_form(editor, node, "collider2d", ink_of_collider(editor, node));
    if (rw_has_component(editor, node, "light"))
        outline_light(editor, node, is_top ? INK_LIGHT : faint(INK_LIGHT));
    if (rw_has_component(editor, node, "camera"))
        outline_camera(editor, node, RW_INK_TEXT);
}

static void outline_selection(rw_editor *editor) {
    rw_nodes nodes = rw_selected(editor);
    int count = 0;
    for (uint32_t i = nodes.count; i-- > 0 && count < MOST_OUTLINES;) {
        rw_node top = nodes.items[i];
        if (rw_node_equal(top, rw_world_root(editor->world)))
            continue;
        for (rw_node node = top; !rw_node_is_null(node) && count++ < MOST_OUTLINES;
             node = rw_node_next_within(editor->world, node, top))
            outline_selected(editor, node, rw_is_selected(editor, node));
    }
}

static void mark_node(outliner *work, rw_node node) {
    rw_editor *editor = work->editor;
    double radius = 0.75 * rw_gui_em();
    rw_vec2 at;
    if (!work->icon) {
        outline_form(editor, node, work->key, faint(ink_of_collider(editor, node)));
        return;
    }
    if (strcmp(work->key, "camera") == 0)
        outline_camera(editor, node, faint(RW_INK_TEXT));
    if (!rw_overlay_point(editor, rw_node_world_position(editor->world, node), &at))
        return;
    if (hypot(editor->input.mouse.x - at.x, editor->input.mouse.y - at.y) < radius)
        work->hovered = node;
    rw_gui_disc(at, radius, RW_INK(20, 22, 28, 170));
    rw_gui_write((rw_vec2){at.x - rw_gui_text_width(work->icon) / 2, at.y - rw_gui_em() / 2},
                 strcmp(work->key, "light") == 0 ? INK_LIGHT : RW_INK_TEXT, work->icon);
}

static void mark_batch(rw_world *world, const rw_batch *batch, void *user) {
    outliner *work = user;
    (void)world;
    for (uint32_t i = 0; i < batch->nodes.count && work->count < MOST_OUTLINES; i++, work->count++)
        mark_node(work, batch->nodes.items[i]);
}

/* Only where nothing of the node is drawn. */
static void mark_unseen(outliner *work) {
    const char *keys[] = {work->key, "shape", "mesh_renderer", "shape2d", "sprite"};
    rw_term terms[RW_COUNT(keys)];
    rw_query *query;
    for (size_t i = 0; i < RW_COUNT(keys); i++)
        terms[i] = (rw_term){rw_component_find(work->editor->world, keys[i]),
                             i ? RW_WITHOUT : RW_REQUIRED, false};
    if (terms[0].component &&
        rw_query_create(work->editor->world, terms, RW_COUNT(terms), &query) == RW_OK) {
        rw_query_each(query, mark_batch, work);
        rw_query_destroy(query);
    }
}

rw_node rw_outlines_show(rw_editor *editor) {
    static const char *const marks[][2] = {{"collider", NULL},    {"collider2d", NULL},
                                           {"audio_source", "♪"}, {"particle_emitter", "☄"},
                                           {"light", "☀"},        {"camera", "◉"}};
    rw_node hovered = {0};
    for (size_t i = 0; editor->preferences.shows_outlines && i < RW_COUNT(marks); i++) {
        outliner work = {editor, marks[i][0], marks[i][1], .hovered = hovered};
        mark_unseen(&work);
        hovered = work.hovered;
    }
    if (editor->viewport.tool < RW_TOOL_RAISE)
        outline_selection(editor);
    return hovered;
}
