#include "modules/render/draws/shadows.h"
#include "core/base/maths.h"
#include "rowan/transform.h"

/* In perspective, each cascade ends this many times as far away as the one before it. */
static const double growth = 3;

/* The share of a cascade's depths over which it gives way to the next. */
static const double fade_share = 0.15;

enum {
    /* Texels around a tile, for snapping, the surface offset and the filter. */
    TILE_MARGIN = 8,
    TALLEST_SMALL_SCREEN = 600,
    SMALL_MAP = 2048,
    LARGE_MAP = 4096,
};

typedef struct span {
    double near, far;
} span;

static span overlap(span first, span second) {
    return (span){fmax(first.near, second.near), fmin(first.far, second.far)};
}

/* The depths at which an orthographic view passes between the two faces of a box that lie along
 * the axes `first` and `second`. */
static span slab_depths(const rw_view *view, const rw_affine *box, rw_vec3f first,
                        rw_vec3f second) {
    rw_vec3 normal = rw_vec3_cross(rw_vec3_from_floats(first), rw_vec3_from_floats(second));
    double slope = rw_vec3_dot(normal, view->forward);
    if (fabs(slope) <= 1e-6 * rw_vec3_length(normal))
        return (span){-INFINITY, INFINITY};
    double middle = rw_vec3_dot(normal, rw_vec3_subtract(box->position, view->position)) / slope;
    double reach = rw_box_reach(box, normal) +
                   fabs(rw_vec3_dot(normal, view->right)) * view->half_size.x +
                   fabs(rw_vec3_dot(normal, view->up)) * view->half_size.y;
    return (span){middle - reach / fabs(slope), middle + reach / fabs(slope)};
}

/* The slabs cut a wide floor down to the part of it that is on screen. */
static span seen_depths(const rw_view *view, const rw_affine *box) {
    double middle = rw_view_depth(view, box->position);
    double reach = rw_box_reach(box, view->forward);
    span depths = overlap((span){view->near, view->far}, (span){middle - reach, middle + reach});
    depths = overlap(depths, slab_depths(view, box, box->x_axis, box->y_axis));
    depths = overlap(depths, slab_depths(view, box, box->y_axis, box->z_axis));
    return overlap(depths, slab_depths(view, box, box->z_axis, box->x_axis));
}

/* The depths at which an orthographic view shows something. */
typedef struct occupancy {
    const rw_view *view;
    rw_volume volume;
    span depths;
} occupancy;

static bool may_widen(const occupancy *found, const rw_affine *box) {
    double middle = rw_view_depth(found->view, box->position);
    double reach = rw_box_reach(box, found->view->forward);
    return !(middle - reach >= found->depths.near && middle + reach <= found->depths.far) &&
           rw_volume_touches_box(&found->volume, box);
}

static void add_box(occupancy *found, const rw_affine *box) {
    if (!may_widen(found, box))
        return;
    span depths = seen_depths(found->view, box);
    found->depths =
        (span){fmin(found->depths.near, depths.near), fmax(found->depths.far, depths.far)};
}

static void add_region(occupancy *found, const rw_region *region) {
    if (!region)
        return;
    rw_vec3 half = rw_vec3_times(rw_vec3_subtract(region->bounds.high, region->bounds.low), 0.5);
    rw_affine box = {rw_vec3_add(region->bounds.low, half), .x_axis.x = (float)half.x,
                     .y_axis.y = (float)half.y, .z_axis.z = (float)half.z};
    if (!may_widen(found, &box))
        return;
    add_region(found, region->halves[0]);
    add_region(found, region->halves[1]);
    for (uint32_t i = 0; i < region->members.count; i++)
        add_box(found, &region->members.items[i].box);
}

static span occupied_depths(const rw_render_list *list, const rw_retained *retained,
                            const rw_view *view) {
    occupancy found = {view, rw_view_volume(view), {INFINITY, -INFINITY}};
    const rw_resting *resting = &retained->resting;
    for (uint32_t i = 0; i < resting->groups.all.count; i++) {
        const rw_solid_group *group = (const rw_solid_group *)resting->groups.all.items[i];
        add_region(&found, group->regions[0]);
        add_region(&found, group->regions[1]);
    }
    const rw_affine *affines = rw_world_affines(list->world);
    for (uint32_t i = 0; i < retained->moving.count; i++) {
        const rw_moving_node *node = &retained->moving.items[i];
        rw_affine box = rw_shape_box(&node->form, &affines[node->slot]);
        if (node->group && rw_box_has_size(&box))
            add_box(&found, &box);
    }
    for (uint32_t i = 0; i < list->drawables.count; i++)
        add_box(&found, &list->drawables.items[i].box);
    return found.depths;
}

static uint32_t cascade_count(double wanted) {
    return (uint32_t)fmax(1, fmin(ceil(wanted), RW_MAX_CASCADES));
}

/* These two fill in the depths at which cascades meet, and return the number of cascades. */

static uint32_t split_perspective(const rw_view *view, double splits[RW_MAX_CASCADES + 1]) {
    double far = fmin(view->far, view->shadow_reach);
    if (far <= view->near)
        return 0;
    uint32_t count = cascade_count(log(far / view->near) / log(growth));
    splits[0] = view->near;
    for (uint32_t i = 1; i <= count; i++)
        splits[i] = far / pow(growth, count - i);
    return count;
}

static uint32_t split_orthographic(span depths, const rw_view *view,
                                   double splits[RW_MAX_CASCADES + 1]) {
    if (depths.near > depths.far + view->half_size.y)
        return 0;
    /* The length goes up in doublings, so that it seldom changes as things move. Its spare part
     * keeps the last cascade's fade behind everything. */
    double diagonal = 2 * hypot(view->half_size.x, view->half_size.y);
    double diagonals = (depths.far - depths.near) / (1 - fade_share) / diagonal;
    double length = diagonal * exp2(ceil(log2(fmax(diagonals, 0.5))));
    uint32_t count = cascade_count(length / diagonal);
    for (uint32_t i = 0; i <= count; i++)
        splits[i] = depths.near + length * i / count;
    return count;
}

/* The radius of the smallest ball around a slice of the view, and the depth of its centre. */
static double enclose(const rw_view *view, span slice, double *depth) {
    double corner = hypot(view->half_size.x, view->half_size.y);
    double middle = (slice.near + slice.far) / 2;
    if (view->orthographic) {
        *depth = middle;
        return hypot(slice.far - middle, corner);
    }
    *depth = fmin(middle * (1 + corner * corner), slice.far);
    return hypot(slice.far - *depth, corner * slice.far);
}

/* The point next to `wanted` that lies a whole number of texels from `last` along each axis. */
static rw_vec3 snap(rw_vec3 wanted, rw_vec3 last, const rw_vec3 axes[3], double texel) {
    rw_vec3 step = rw_vec3_subtract(wanted, last);
    if (!rw_vec3_is_finite(step))
        return wanted;
    for (int i = 0; i < 3; i++) {
        double excess = remainder(rw_vec3_dot(step, axes[i]), texel);
        wanted = rw_vec3_subtract(wanted, rw_vec3_times(axes[i], excess));
    }
    return wanted;
}

static void frame_cascade(rw_cascade *cascade, const rw_view *view, const rw_vec3 axes[3],
                          double half_width) {
    rw_vec3 offset = rw_vec3_subtract(cascade->centre, view->position);
    cascade->casters.origin = cascade->centre;
    for (int i = 0; i < 3; i++) {
        rw_vec3 row = rw_vec3_times(axes[i], 1 / half_width);
        rw_matrix_set_row(&cascade->matrix, i, row, -rw_vec3_dot(offset, row));
        cascade->casters.sides[i] = (rw_half_space){axes[i], half_width};
        cascade->casters.sides[i + 3] = (rw_half_space){rw_vec3_times(axes[i], -1), half_width};
    }
    rw_matrix_set_row(&cascade->matrix, 3, (rw_vec3){0}, 1);
    cascade->casters.sides[5].distance = INFINITY;
}

/* Two axes across the light, then the light's own. */
static void light_axes(rw_vec3 sun, rw_vec3 axes[3]) {
    rw_vec3 up = fabs(sun.y) < 0.999 ? (rw_vec3){0, 1, 0} : (rw_vec3){0, 0, 1};
    axes[0] = rw_vec3_normalized(rw_vec3_cross(sun, up));
    axes[1] = rw_vec3_cross(axes[0], sun);
    axes[2] = sun;
}

void rw_shadows_fit(rw_shadows *shadows, const rw_render_list *list, const rw_retained *retained,
                    const rw_view *view, rw_vec3 sun) {
    uint32_t last_count = shadows->count;
    double splits[RW_MAX_CASCADES + 1] = {0};
    if (rw_vec3_length(sun) == 0 ||
        list->drawables.count + retained->resting.count + retained->moving_shapes == 0)
        shadows->count = 0;
    else if (view->orthographic)
        shadows->count = split_orthographic(occupied_depths(list, retained, view), view, splits);
    else
        shadows->count = split_perspective(view, splits);
    shadows->map_size = view->screen.y <= TALLEST_SMALL_SCREEN ? SMALL_MAP : LARGE_MAP;
    shadows->tiles_across = shadows->count > 1 ? 2 : 1;

    rw_vec3 axes[3];
    light_axes(sun, axes);
    double tile_size = (double)shadows->map_size / shadows->tiles_across;
    for (uint32_t i = 0; i < shadows->count; i++) {
        rw_cascade *cascade = &shadows->cascades[i];
        span slice = {i > 0 ? shadows->cascades[i - 1].fade : splits[0], splits[i + 1]};
        double depth;
        double radius = enclose(view, slice, &depth);
        rw_vec3 centre = rw_vec3_add(view->position, rw_vec3_times(view->forward, depth));
        cascade->end = slice.far;
        cascade->fade = slice.far - fade_share * (slice.far - splits[i]);
        cascade->texel = 2 * radius / (tile_size - 2 * TILE_MARGIN);
        if (i < last_count)
            centre = snap(centre, cascade->centre, axes, cascade->texel);
        cascade->centre = centre;
        frame_cascade(cascade, view, axes, cascade->texel * tile_size / 2);
    }
}
