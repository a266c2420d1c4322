/* Draws the gizmo, and finds what of it lies under the mouse. */
#include "editor/viewport/gizmo_handles.h"

#include "editor/viewport/overlay.h"

enum {
    RING_STEPS = 64,
};

static const rw_ink axis_inks[] = {RW_INK_X, RW_INK_Y, RW_INK_Z};
static const char *const axis_names[] = {"X", "Y", "Z"};

typedef struct handles {
    rw_editor *editor;
    rw_vec3 pivot, sight;
    rw_vec3 axes[3]; /* as long as they are drawn */
    rw_vec2 centre;
    bool is_drawn; /* else only measured */
    int nearest;
    double distance;
} handles;

static rw_vec2 place_of(const handles *set, rw_vec3 offset) {
    rw_vec2 place = set->centre;
    rw_overlay_point(set->editor, rw_vec3_add(set->pivot, offset), &place);
    return place;
}

static void offer(handles *set, int handle, rw_vec2 from, rw_vec2 to, double slack) {
    rw_vec2 mouse = {set->editor->input.mouse.x - from.x, set->editor->input.mouse.y - from.y};
    rw_vec2 along = {to.x - from.x, to.y - from.y};
    double share = fmin(fmax((mouse.x * along.x + mouse.y * along.y) /
                                 fmax(along.x * along.x + along.y * along.y, 1e-9),
                             0),
                        1);
    double distance = hypot(mouse.x - share * along.x, mouse.y - share * along.y) - slack;
    if (!set->is_drawn && distance < set->distance) {
        set->distance = distance;
        set->nearest = handle;
    }
}

static rw_ink ink_of(const handles *set, int handle, rw_ink usual) {
    return handle == set->nearest ? RW_INK(255, 240, 150, 255) : usual;
}

static rw_area square_about(rw_vec2 centre, double half) {
    return (rw_area){{centre.x - half, centre.y - half}, {2 * half, 2 * half}};
}

static double facing(const handles *set, int axis) {
    return fabs(rw_vec3_dot(rw_vec3_normalized(set->axes[axis]), set->sight));
}

static void show_axis(handles *set, int axis, bool has_arrow) {
    rw_vec2 tip = place_of(set, set->axes[axis]);
    rw_vec2 start = place_of(set, rw_vec3_times(set->axes[axis], 0.16));
    rw_ink ink = ink_of(set, RW_HANDLE_AXIS + axis, axis_inks[axis]);
    double size = 0.36 * rw_gui_em();
    if (facing(set, axis) > 0.99)
        return;
    offer(set, RW_HANDLE_AXIS + axis, start, tip, 0);
    if (!set->is_drawn)
        return;
    double length = fmax(hypot(tip.x - start.x, tip.y - start.y), 1);
    rw_vec2 way = {(tip.x - start.x) / length * size, (tip.y - start.y) / length * size};
    rw_vec2 arrow[] = {{tip.x + way.x, tip.y + way.y},
                       {tip.x - 2 * way.x - way.y, tip.y - 2 * way.y + way.x},
                       {tip.x - 2 * way.x + way.y, tip.y - 2 * way.y - way.x}};
    rw_gui_line(start, (rw_vec2){tip.x - way.x, tip.y - way.y}, ink, 2.5 * set->editor->scale);
    if (has_arrow)
        rw_gui_polygon(arrow, 3, ink);
    else
        rw_gui_box(square_about(tip, size), ink, 0);
    rw_gui_name_area(axis_names[axis], square_about(tip, 1));
}

static void show_plane(handles *set, int axis) {
    static const double shares[][2] = {
        {0.25, 0.25}, {0.47, 0.25}, {0.47, 0.47}, {0.25, 0.47}, {0.36, 0.36}};
    rw_vec2 corners[RW_COUNT(shares)];
    if (facing(set, axis) < 0.2)
        return;
    for (size_t i = 0; i < RW_COUNT(shares); i++)
        corners[i] =
            place_of(set, rw_vec3_add(rw_vec3_times(set->axes[(axis + 1) % 3], shares[i][0]),
                                      rw_vec3_times(set->axes[(axis + 2) % 3], shares[i][1])));
    offer(set, RW_HANDLE_PLANE + axis, corners[4], corners[4], 0.3 * rw_gui_em());
    if (set->is_drawn)
        rw_gui_polygon(corners, 4,
                       ink_of(set, RW_HANDLE_PLANE + axis, axis_inks[axis]) & 0xA0FFFFFFU);
}

/* The half of a ring that lies behind the pivot is left out, unless the ring faces the view. */
static void show_ring(handles *set, int axis) {
    bool is_named = !set->is_drawn;
    for (int i = 0; i < RING_STEPS; i++) {
        rw_vec3 from = rw_point_of_circle((rw_vec3){0}, set->axes[(axis + 1) % 3],
                                          set->axes[(axis + 2) % 3], (double)i / RING_STEPS);
        rw_vec3 to = rw_point_of_circle((rw_vec3){0}, set->axes[(axis + 1) % 3],
                                        set->axes[(axis + 2) % 3], (i + 1.0) / RING_STEPS);
        if (rw_vec3_dot(rw_vec3_normalized(from), set->sight) > 0.3)
            continue;
        offer(set, RW_HANDLE_AXIS + axis, place_of(set, from), place_of(set, to), 0);
        if (set->is_drawn)
            rw_gui_line(place_of(set, from), place_of(set, to),
                        ink_of(set, RW_HANDLE_AXIS + axis, axis_inks[axis]),
                        2.5 * set->editor->scale);
        if (!is_named && i % (RING_STEPS / 4) == RING_STEPS / 8) {
            rw_gui_name_area(axis_names[axis], square_about(place_of(set, from), 1));
            is_named = true;
        }
    }
}

static void show_all(handles *set) {
    rw_tool tool = set->editor->viewport.tool;
    for (int axis = 0; axis < 3; axis++) {
        if (tool == RW_TOOL_ROTATE && (axis == 2 || !set->editor->viewport.camera.is_flat))
            show_ring(set, axis);
        if (tool == RW_TOOL_MOVE)
            show_plane(set, axis);
        if (tool != RW_TOOL_ROTATE)
            show_axis(set, axis, tool == RW_TOOL_MOVE);
    }
    if (tool != RW_TOOL_ROTATE)
        offer(set, RW_HANDLE_CENTRE, set->centre, set->centre, 0.3 * rw_gui_em());
    if (set->is_drawn)
        rw_gui_disc(set->centre, (tool == RW_TOOL_ROTATE ? 0.15 : 0.33) * rw_gui_em(),
                    ink_of(set, RW_HANDLE_CENTRE, RW_INK_TEXT));
}

int rw_handles_show(rw_editor *editor, rw_vec3 pivot) {
    const rw_viewport *viewport = &editor->viewport;
    handles set = {editor, pivot, .nearest = viewport->gizmo.handle, .distance = 0.5 * rw_gui_em()};
    if (!rw_overlay_point(editor, pivot, &set.centre))
        return RW_HANDLE_NONE;
    set.sight = viewport->view.orthographic
                    ? viewport->view.forward
                    : rw_vec3_normalized(rw_vec3_subtract(pivot, viewport->view.position));
    for (int axis = 0; axis < 3; axis++)
        set.axes[axis] = rw_vec3_times(viewport->gizmo.axes[axis],
                                       rw_handle_length() * rw_unit_size(&viewport->view, pivot));
    if (!set.nearest && viewport->is_hovered && !editor->input.alt)
        show_all(&set);
    set.is_drawn = true;
    show_all(&set);
    return set.nearest;
}
