/* Breaks collision shapes into convex pieces. */
#include "modules/tilemap/tiled/reading.h"

#include <string.h>

enum {
    ELLIPSE_SIDES = 24,
    MOST_CORNERS = 1024, /* of one polygon */
    MOST_SHARDS = 1 << 20,
};

void rw_shards_add(rw_reading *reading, const rw_element *at, rw_shard shard) {
    if (++reading->shard_count > MOST_SHARDS)
        rw_reading_fail(reading, at, "the map's collision shapes have more than %d pieces",
                        MOST_SHARDS);
    else
        rw_reading_check(reading, rw_array_push(reading->allocator, &reading->shards, shard));
}

rw_shards rw_shards_take(rw_reading *reading) {
    uint32_t count = reading->shards.count;
    rw_shard *kept = count ? rw_reading_allocate(reading, count, sizeof *kept) : NULL;
    reading->shards.count = 0;
    if (!kept)
        return (rw_shards){0};
    return (rw_shards){memcpy(kept, reading->shards.items, count * sizeof *kept), count};
}

typedef struct outline {
    rw_vec2 corners[MOST_CORNERS];
    uint32_t count;
    double winding; /* 1 or -1 */
} outline;

static double turn(rw_vec2 from, rw_vec2 via, rw_vec2 to) {
    return (via.x - from.x) * (to.y - from.y) - (via.y - from.y) * (to.x - from.x);
}

static bool is_same(rw_vec2 first, rw_vec2 second) {
    return first.x == second.x && first.y == second.y;
}

/* Whether the triangle can be cut off, with no other corner in it. */
static bool is_ear(const outline *shape, const rw_vec2 tip[3]) {
    if (turn(tip[0], tip[1], tip[2]) * shape->winding <= 0)
        return false;
    for (const rw_vec2 *corner = shape->corners; corner < shape->corners + shape->count; corner++) {
        bool is_inside = true;
        for (int i = 0; i < 3 && is_inside; i++)
            is_inside = !is_same(*corner, tip[i]) &&
                        turn(tip[i], tip[(i + 1) % 3], *corner) * shape->winding >= 0;
        if (is_inside)
            return false;
    }
    return true;
}

static void add_lines(rw_reading *reading, const rw_element *at, const outline *shape,
                      uint32_t count, bool one_way) {
    for (uint32_t i = 0; i < count; i++) {
        rw_vec2 from = shape->corners[i];
        rw_vec2 to = shape->corners[(i + 1) % shape->count];
        if (!is_same(from, to))
            rw_shards_add(reading, at, (rw_shard){{from, to, to, from}, one_way});
    }
}

static bool is_convex_four(const outline *shape) {
    const rw_vec2 *corners = shape->corners;
    bool is_convex = shape->count == 4;
    for (int i = 0; is_convex && i < 4; i++)
        is_convex =
            turn(corners[i], corners[(i + 1) % 4], corners[(i + 2) % 4]) * shape->winding > 0;
    return is_convex;
}

/* What is left of a polygon that crosses itself has no inside, and is solid along its sides. */
static void add_polygon(rw_reading *reading, const rw_element *at, outline *shape, bool one_way) {
    rw_vec2 *corners = shape->corners;
    double area = 0;
    for (uint32_t i = 2; i < shape->count; i++)
        area += turn(corners[0], corners[i - 1], corners[i]);
    shape->winding = area < 0 ? -1 : 1;
    if (area == 0 && shape->count > 1) {
        add_lines(reading, at, shape, shape->count, one_way);
        return;
    }
    uint32_t index = 0;
    for (uint32_t misses = 0;
         shape->count >= 3 && misses < shape->count && !is_convex_four(shape);) {
        index %= shape->count;
        const rw_vec2 tip[] = {corners[(index + shape->count - 1) % shape->count], corners[index],
                               corners[(index + 1) % shape->count]};
        bool is_flat = turn(tip[0], tip[1], tip[2]) == 0;
        if (is_flat || is_ear(shape, tip)) {
            if (!is_flat)
                rw_shards_add(reading, at, (rw_shard){{tip[0], tip[1], tip[2], tip[2]}, one_way});
            memmove(corners + index, corners + index + 1,
                    (--shape->count - index) * sizeof *corners);
            misses = 0;
        } else {
            misses++;
        }
        index++;
    }
    if (is_convex_four(shape))
        rw_shards_add(reading, at,
                      (rw_shard){{corners[0], corners[1], corners[2], corners[3]}, one_way});
    else if (shape->count >= 3)
        add_lines(reading, at, shape, shape->count, one_way);
}

/* A rectangle whose shorter sides are half circles. Each quarter has both of its ends. */
static void trace_capsule(rw_vec2 size, outline *shape) {
    const int steps = ELLIPSE_SIDES / 4;
    double radius = fmin(fabs(size.x), fabs(size.y)) / 2;
    rw_vec2 reach = {fabs(size.x) / 2 - radius, fabs(size.y) / 2 - radius};
    for (int quarter = 0; quarter < 4; quarter++) {
        rw_vec2 side = {quarter == 0 || quarter == 3 ? 1 : -1, quarter < 2 ? 1 : -1};
        for (int i = 0; i <= steps; i++) {
            int step = quarter % 2 ? steps - i : i;
            rw_vec2 round = {sin(RW_PI / 2 * (steps - step) / steps),
                             sin(RW_PI / 2 * step / steps)};
            rw_vec2 corner = {size.x / 2 + side.x * (reach.x + radius * round.x),
                              size.y / 2 + side.y * (reach.y + radius * round.y)};
            if (shape->count == 0 || (!is_same(corner, shape->corners[shape->count - 1]) &&
                                      !is_same(corner, shape->corners[0])))
                shape->corners[shape->count++] = corner;
        }
    }
}

static void trace(const rw_map_object *object, outline *shape) {
    rw_vec2 size = object->size;
    const rw_vec2 box[] = {{0, 0}, {size.x, 0}, size, {0, size.y}};
    const rw_vec2 *points = object->shape == RW_OBJECT_RECTANGLE ? box : object->points;
    shape->count = object->shape == RW_OBJECT_RECTANGLE ? 4 : object->point_count;
    for (uint32_t i = 0; i < shape->count; i++)
        shape->corners[i] = points[i];
    if (object->shape == RW_OBJECT_CAPSULE)
        trace_capsule(size, shape);
    for (; object->shape == RW_OBJECT_ELLIPSE && shape->count < ELLIPSE_SIDES; shape->count++) {
        double angle = 2 * RW_PI * shape->count / ELLIPSE_SIDES;
        shape->corners[shape->count] =
            (rw_vec2){size.x * (1 + cos(angle)) / 2, size.y * (1 + sin(angle)) / 2};
    }
}

void rw_shards_add_object(rw_reading *reading, const rw_element *at, const rw_map_object *object,
                          const rw_frame *frame, bool one_way) {
    if (object->point_count > MOST_CORNERS)
        rw_reading_fail(reading, at, "a solid shape may have %d points, and this has %u",
                        MOST_CORNERS, object->point_count);
    if (reading->status != RW_OK)
        return;
    outline shape;
    trace(object, &shape);
    for (uint32_t i = 0; i < shape.count; i++)
        shape.corners[i] = rw_frame_point(frame, shape.corners[i]);
    if (object->shape != RW_OBJECT_POLYLINE)
        add_polygon(reading, at, &shape, one_way);
    else if (shape.count > 1)
        add_lines(reading, at, &shape, shape.count - 1, one_way);
}
