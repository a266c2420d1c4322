#include "modules/render/list/picking.h"
#include "core/base/maths.h"
#include "modules/render/list/render_list.h"

/* A texel that is fainter than this is clicked through. */
static const double faintest_alpha = 0.1;

/* A flat thing that lies on a solid is in front of it. As a share of the distance. */
static const double coplanar_slack = 1e-6;

typedef struct search {
    const rw_render_list *list;
    rw_ray ray;
    double least, most; /* distances along it; `most` shrinks to the nearest hit so far */
    rw_node nearest;
} search;

/* Where the ray meets the plane of three points: `across` the way to the second and to the third.
 */
static bool meet_plane(rw_ray ray, const rw_vec3 points[3], rw_vec2 *across, double *distance) {
    rw_vec3 first = rw_vec3_subtract(points[1], points[0]);
    rw_vec3 second = rw_vec3_subtract(points[2], points[0]);
    rw_vec3 offset = rw_vec3_subtract(ray.origin, points[0]);
    rw_vec3 swept = rw_vec3_cross(ray.direction, second);
    rw_vec3 turned = rw_vec3_cross(offset, first);
    double volume = rw_vec3_dot(first, swept);
    *across =
        (rw_vec2){rw_vec3_dot(offset, swept) / volume, rw_vec3_dot(ray.direction, turned) / volume};
    *distance = rw_vec3_dot(second, turned) / volume;
    return isfinite(*distance) && across->x >= 0 && across->y >= 0;
}

/* The corners are in the space of the drawable's mesh. A back that is not drawn is not met. */
static void try_triangle(search *work, const rw_drawable *drawable, rw_vec3 corners[3]) {
    for (size_t i = 0; i < 3; i++)
        corners[i] = rw_affine_point(&drawable->placement, corners[i]);
    rw_vec3 normal = rw_vec3_cross(rw_vec3_subtract(corners[1], corners[0]),
                                   rw_vec3_subtract(corners[2], corners[0]));
    bool is_back = (rw_vec3_dot(normal, work->ray.direction) > 0) != drawable->mirrored;
    rw_vec2 across;
    double distance;
    if ((is_back && !drawable->resolved->material.is_double_sided) ||
        !meet_plane(work->ray, corners, &across, &distance) || across.x + across.y > 1 + 1e-9 ||
        distance < work->least || distance > work->most)
        return;
    work->most = distance;
    work->nearest = drawable->node;
}

static void try_primitive(search *work, const rw_drawable *drawable) {
    const rw_primitive *primitive = drawable->primitive;
    rw_deformation bend = rw_render_list_deformation(work->list, drawable);
    for (size_t i = 0; i < primitive->triangle_count; i++) {
        rw_vec3 corners[3];
        for (size_t j = 0; j < 3; j++)
            corners[j] = rw_deformed_position(primitive, bend, primitive->indices[3 * i + j]);
        try_triangle(work, drawable, corners);
    }
}

/* As instance.glsl and ground.glsl place it. */
static rw_vec3 built_in_position(const search *work, const rw_drawable *drawable,
                                 const rw_mesh *mesh, uint32_t vertex) {
    rw_vec3 position = rw_vec3_from_floats(mesh->positions.items[vertex]);
    if (drawable->mesh.kind != RW_MESH_PATCH) {
        position.y = position.y * drawable->cap + mesh->poles.items[vertex] * (1 - drawable->cap);
        return position;
    }
    const rw_height_field *field = &work->list->grounds.items[drawable->ground].field;
    double column = fmin(drawable->first_column + position.x, field->columns - 1);
    double row = fmin(drawable->first_row + position.z, field->rows - 1);
    return (rw_vec3){column, field->heights[(size_t)(row * field->columns + column)], row};
}

static rw_status try_built_in(search *work, const rw_drawable *drawable) {
    rw_mesh mesh;
    rw_status status = rw_mesh_generate(work->list->allocator, drawable->mesh, &mesh);
    for (size_t i = 0; status == RW_OK && i < mesh.indices.count; i += 3) {
        rw_vec3 corners[3];
        for (size_t j = 0; j < 3; j++)
            corners[j] = built_in_position(work, drawable, &mesh, mesh.indices.items[i + j]);
        try_triangle(work, drawable, corners);
    }
    rw_mesh_free(work->list->allocator, &mesh);
    return status;
}

/* A line misses a box if it passes by one of its edges, or else the box is out of its range. */
static bool may_meet_box(const search *work, const rw_affine *box) {
    rw_vec3 offset = rw_vec3_subtract(box->position, work->ray.origin);
    const rw_vec3f axes[] = {box->x_axis, box->y_axis, box->z_axis};
    for (size_t i = 0; i < RW_COUNT(axes); i++) {
        rw_vec3 aside = rw_vec3_cross(work->ray.direction, rw_vec3_from_floats(axes[i]));
        if (fabs(rw_vec3_dot(offset, aside)) > rw_box_reach(box, aside) * (1 + 1e-6))
            return false;
    }
    double middle = rw_vec3_dot(offset, work->ray.direction);
    double reach = rw_box_reach(box, work->ray.direction) * (1 + 1e-6) + 1e-9;
    return middle + reach >= work->least && middle - reach <= work->most;
}

static rw_status try_solids(search *work) {
    rw_status status = RW_OK;
    for (uint32_t i = 0; status == RW_OK && i < work->list->drawables.count; i++) {
        const rw_drawable *drawable = &work->list->drawables.items[i];
        if (!may_meet_box(work, &drawable->box))
            continue;
        if (drawable->mesh.kind == RW_MESH_PRIMITIVE)
            try_primitive(work, drawable);
        else
            status = try_built_in(work, drawable);
    }
    return status;
}

static double alpha_at(const rw_fill *fill, rw_vec2 place) {
    const rw_image *image = fill->image;
    if (!image)
        return 1;
    place = (rw_vec2){fill->flips & RW_FLIP_X ? 1 - place.x : place.x,
                      fill->flips & RW_FLIP_Y ? 1 - place.y : place.y};
    if (fill->flips & RW_FLIP_DIAGONAL)
        place = (rw_vec2){place.y, place.x};
    rw_rect source = rw_fill_source(fill);
    double x = source.low.x + (source.high.x - source.low.x) * place.x;
    double y = source.low.y + (source.high.y - source.low.y) * place.y;
    size_t column = (size_t)rw_clamp(x, 0, image->width - 1);
    size_t row = (size_t)rw_clamp(y, 0, image->height - 1);
    return image->pixels[(row * image->width + column) * 4 + 3] / 255.0;
}

static bool meets_quad(const search *work, const rw_quad *quad, double *distance) {
    rw_vec2 place;
    if (!meet_plane(work->ray, quad->corners, &place, distance) || place.x > 1 || place.y > 1 ||
        *distance < -coplanar_slack || *distance > work->most * (1 + coplanar_slack))
        return false;
    if (quad->is_round && hypot(place.x - 0.5, place.y - 0.5) > 0.5)
        return false;
    return alpha_at(&quad->fill, place) >= faintest_alpha;
}

/* The one that is drawn last wins, among those that no solid hides. */
static void try_quads(search *work, const rw_canvas *canvas) {
    for (uint32_t i = canvas->groups.count; i-- > 0;) {
        const rw_quad_group *group = &canvas->groups.items[i];
        for (uint32_t j = group->count; group->node.generation && j-- > 0;) {
            double distance;
            if (!meets_quad(work, &canvas->quads.items[group->first + j], &distance))
                continue;
            work->most = distance;
            work->nearest = group->node;
            return;
        }
    }
}

rw_status rw_pick_in_list(const rw_render_list *list, const rw_canvas *canvas, rw_vec2 pixel,
                          rw_pick *pick) {
    const rw_view *view = &canvas->view;
    search work = {.list = list, .ray = rw_view_ray(view, pixel)};
    double slant = rw_vec3_dot(work.ray.direction, view->forward);
    work.least = view->near / slant;
    work.most = view->far / slant;
    rw_status status = try_solids(&work);
    try_quads(&work, canvas);
    *pick = (rw_pick){work.nearest,
                      rw_vec3_add(work.ray.origin, rw_vec3_times(work.ray.direction, work.most)),
                      work.most};
    return status;
}
