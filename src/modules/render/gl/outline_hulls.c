#include "modules/render/gl/outline_hulls.h"

#include "core/base/maths.h"
#include "modules/render/list/mesh.h"
#include "rowan/extend/sort.h"

#include <stdlib.h>

/* The faces around one place. */
typedef struct fan {
    rw_vec3 sum;  /* of their normals, each times its angle there */
    double angle; /* of them all */
} fan;

static rw_vec3 position_of(const rw_primitive *primitive, uint32_t vertex) {
    const float *numbers = primitive->streams[RW_STREAM_POSITION] + 3 * (size_t)vertex;
    return (rw_vec3){numbers[0], numbers[1], numbers[2]};
}

static void add_triangle(const rw_primitive *primitive, const uint32_t corners[3], fan *fans) {
    for (size_t i = 0; i < 3; i++) {
        rw_vec3 here = position_of(primitive, corners[i]);
        rw_vec3 next = rw_vec3_subtract(position_of(primitive, corners[(i + 1) % 3]), here);
        rw_vec3 last = rw_vec3_subtract(position_of(primitive, corners[(i + 2) % 3]), here);
        rw_vec3 normal = rw_vec3_cross(next, last);
        double area = rw_vec3_length(normal);
        if (!(area > 0))
            return;
        double angle = atan2(area, rw_vec3_dot(next, last));
        fans[corners[i]].sum =
            rw_vec3_add(fans[corners[i]].sum, rw_vec3_times(normal, angle / area));
        fans[corners[i]].angle += angle;
    }
}

static int compare_places(const void *first, const void *second, void *primitive) {
    rw_vec3 gap = rw_vec3_subtract(position_of(primitive, *(const uint32_t *)first),
                                   position_of(primitive, *(const uint32_t *)second));
    double sign = gap.x != 0 ? gap.x : gap.y != 0 ? gap.y : gap.z;
    return (sign > 0) - (sign < 0);
}

/* The length of the mean normal is the mean cosine between it and the faces. */
static rw_vec3f direction_of(fan whole) {
    double cosine = whole.angle > 0 ? rw_vec3_length(whole.sum) / whole.angle : 0;
    if (cosine < 1e-6)
        return (rw_vec3f){0};
    double length = fmin(1 / cosine, RW_LONGEST_MITRE);
    return rw_vec3_to_floats(rw_vec3_times(rw_vec3_normalized(whole.sum), length));
}

static void weld(const rw_primitive *primitive, const fan *fans, uint32_t *order,
                 float *directions) {
    uint32_t count = primitive->vertex_count;
    for (uint32_t i = 0; i < count; i++)
        order[i] = i;
    rw_sort_with(order, count, sizeof *order, compare_places, (void *)primitive);
    for (uint32_t first = 0, end = 0; first < count;) {
        fan whole = {0};
        for (; end < count && !compare_places(&order[first], &order[end], (void *)primitive); end++)
            whole = (fan){rw_vec3_add(whole.sum, fans[order[end]].sum),
                          whole.angle + fans[order[end]].angle};
        rw_vec3f direction = direction_of(whole);
        for (; first < end; first++) {
            float *numbers = directions + 4 * (size_t)order[first];
            numbers[0] = direction.x;
            numbers[1] = direction.y;
            numbers[2] = direction.z;
        }
    }
}

float *rw_hull_directions(const rw_allocator *allocator, const rw_primitive *primitive) {
    size_t count = primitive->vertex_count;
    fan *fans = rw_alloc_zeroed(allocator, count * sizeof *fans);
    uint32_t *order = fans ? rw_alloc(allocator, count * sizeof *order) : NULL;
    float *directions = order ? rw_alloc_zeroed(allocator, count * 4 * sizeof(float)) : NULL;
    if (directions) {
        for (size_t i = 0; i < primitive->triangle_count; i++)
            add_triangle(primitive, primitive->indices + 3 * i, fans);
        weld(primitive, fans, order, directions);
    }
    rw_free(allocator, order);
    rw_free(allocator, fans);
    return directions;
}
