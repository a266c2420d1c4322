/* Two outlines touch when the centre of one is within both radii of an octagon about the other,
 * whose sides are those of the two rectangles. So each question is one about a point or a ray.
 * With a polygon the octagon has more sides, and is found in a slower way. */
#include "modules/physics/box2d/outline.h"

#include "core/base/maths.h"
#include "rowan/extend/collision_chunks.h"

enum {
    SIDE_COUNT = 8,
    MOST_SIDES = 16,
};

/* It closes the cracks that rounding leaves between sides, and between neighbours. */
static const double tolerance = 1e-9;

/* They run anticlockwise. One of no length still has its direction. */
typedef struct side {
    rw_vec2 start, direction;
    double length;
} side;

typedef struct octagon {
    side sides[MOST_SIDES];
    int count;
    double radius;
} octagon;

static double dot(rw_vec2 first, rw_vec2 second) {
    return first.x * second.x + first.y * second.y;
}

static rw_vec2 times(rw_vec2 vector, double factor) {
    return (rw_vec2){vector.x * factor, vector.y * factor};
}

static rw_vec2 add_times(rw_vec2 base, rw_vec2 direction, double amount) {
    return (rw_vec2){base.x + direction.x * amount, base.y + direction.y * amount};
}

static rw_vec2 subtract(rw_vec2 first, rw_vec2 second) {
    return add_times(first, second, -1);
}

static rw_vec2 right_of(rw_vec2 vector) {
    return (rw_vec2){vector.y, -vector.x};
}

rw_flat_pose rw_flat_pose_of(const rw_pose *pose) {
    double x = pose->rotation.x;
    double y = pose->rotation.y;
    double z = pose->rotation.z;
    double w = pose->rotation.w;
    rw_vec2 up = {2 * (x * y - z * w), w * w - x * x + y * y - z * z};
    return (rw_flat_pose){
        {pose->position.x, pose->position.y}, atan2(-up.x, up.y), x * x + y * y > z * z + w * w};
}

static rw_vec2 up_of(const rw_flat_pose *pose) {
    return (rw_vec2){-sin(pose->angle), cos(pose->angle)};
}

static rw_vec2 turned(rw_vec2 vector, rw_vec2 up, bool is_mirrored) {
    return add_times(times(up, vector.y), right_of(up), is_mirrored ? -vector.x : vector.x);
}

rw_vec2 rw_flat_pose_point(const rw_flat_pose *pose, rw_vec2 point) {
    return add_times(pose->position, turned(point, up_of(pose), pose->is_mirrored), 1);
}

/* A mirror turns an edge round, or its outside would change sides. */
bool rw_outline_of_chunk(const rw_fixture_def *def, uint32_t index, rw_outline *outline,
                         bool *one_way) {
    const rw_solid *chunk = def->solid;
    const rw_chunk_piece *piece = &chunk->pieces[index];
    rw_vec3 scale = chunk->scale;
    rw_vec2 corners[4];
    for (int i = 0; i < 4; i++) {
        rw_vec2 corner = piece->corners[scale.x * scale.y < 0 ? 3 - i : i];
        corners[i] = (rw_vec2){corner.x * scale.x, corner.y * scale.y};
        if (!(fabs(corners[i].x) <= chunk->half_extents.x &&
              fabs(corners[i].y) <= chunk->half_extents.y))
            return false;
    }
    *one_way = piece->one_way;
    *outline = (rw_outline){.centre = times(add_times(corners[1], corners[2], 1), 0.5),
                            .up = {0, def->surface.one_way},
                            .form = RW_OUTLINE_POLYGON};
    for (int i = 0; i < 4; i++)
        outline->corners[i] = subtract(corners[i], outline->centre);
    if (!piece->is_edge)
        return true;
    outline->form = RW_OUTLINE_EDGE;
    outline->half_extents.x = hypot(outline->corners[2].x, outline->corners[2].y);
    outline->up = times(right_of(outline->corners[2]), 1 / outline->half_extents.x);
    return outline->half_extents.x > 5e-7;
}

rw_outline rw_outline_of(const rw_fixture_def *def) {
    const rw_solid *solid = def->solid;
    rw_flat_pose offset = rw_flat_pose_of(&def->offset);
    rw_outline outline = {.centre = offset.position,
                          .up = times(up_of(&offset), def->surface.one_way < 0 ? -1 : 1),
                          .half_extents = {0, solid->half_length},
                          .radius = solid->radius};
    if (solid->kind == RW_SOLID_BOX)
        outline.half_extents = (rw_vec2){solid->half_extents.x, solid->half_extents.y};
    return outline;
}

rw_outline rw_outline_placed(const rw_outline *outline, const rw_flat_pose *pose) {
    rw_vec2 up = up_of(pose);
    rw_outline placed = *outline;
    placed.centre = add_times(pose->position, turned(outline->centre, up, pose->is_mirrored), 1);
    placed.up = turned(outline->up, up, pose->is_mirrored);
    for (int i = 0; outline->form != RW_OUTLINE_ROUNDED && i < 4; i++)
        placed.corners[i] = turned(outline->corners[i], up, pose->is_mirrored);
    return placed;
}

static double reach_along(const rw_outline *outline, rw_vec2 direction) {
    const rw_vec2 *corners = outline->corners;
    if (outline->form == RW_OUTLINE_POLYGON)
        return fmax(fmax(dot(corners[0], direction), dot(corners[1], direction)),
                    fmax(dot(corners[2], direction), dot(corners[3], direction)));
    return fabs(dot(right_of(outline->up), direction)) * outline->half_extents.x +
           fabs(dot(outline->up, direction)) * outline->half_extents.y + outline->radius;
}

void rw_outline_bounds(const rw_outline *outline, rw_vec2 *low, rw_vec2 *high) {
    *low = subtract(outline->centre, (rw_vec2){reach_along(outline, (rw_vec2){-1, 0}),
                                               reach_along(outline, (rw_vec2){0, -1})});
    *high = add_times(
        outline->centre,
        (rw_vec2){reach_along(outline, (rw_vec2){1, 0}), reach_along(outline, (rw_vec2){0, 1})}, 1);
}

bool rw_outline_is_top(const rw_outline *platform, rw_vec3 normal) {
    return dot(platform->up, (rw_vec2){normal.x, normal.y}) > 0.7;
}

static void add_rectangles(octagon *shape, const rw_outline *first, const rw_outline *second) {
    rw_vec2 right = right_of(first->up);
    rw_vec2 up = second->up;
    rw_vec2 half = second->half_extents;
    /* Quarter turns bring the second's X between the first's X and Y. */
    for (int turn = 0; turn < 3 && (dot(up, first->up) <= 0 || dot(up, right) > 0); turn++) {
        up = right_of(up);
        half = (rw_vec2){half.y, half.x};
    }
    const rw_vec2 directions[] = {right, right_of(up), first->up, up};
    const double halves[] = {first->half_extents.x, half.x, first->half_extents.y, half.y};
    shape->count = SIDE_COUNT;
    rw_vec2 corner = {0, 0};
    for (int i = 0; i < SIDE_COUNT / 2; i++)
        corner = add_times(corner, directions[i], -halves[i]);
    for (int i = 0; i < SIDE_COUNT / 2; i++) {
        shape->sides[i] = (side){corner, directions[i], 2 * halves[i]};
        shape->sides[i + SIDE_COUNT / 2] =
            (side){times(corner, -1), times(directions[i], -1), 2 * halves[i]};
        corner = add_times(corner, directions[i], 2 * halves[i]);
    }
}

static double distance_from_outside(const octagon *shape, rw_vec2 point, rw_vec2 *normal) {
    double least = INFINITY;
    for (int i = 0; i < shape->count; i++) {
        const side *edge = &shape->sides[i];
        rw_vec2 offset = subtract(point, edge->start);
        rw_vec2 away = add_times(offset, edge->direction,
                                 -rw_clamp(dot(offset, edge->direction), 0, edge->length));
        if (dot(away, away) < least) {
            least = dot(away, away);
            *normal = away;
        }
    }
    *normal = times(*normal, 1 / sqrt(least));
    return sqrt(least);
}

/* Negative for a point outside. */
static double depth_in(const octagon *shape, rw_vec2 point, rw_vec2 *normal) {
    double distance = -INFINITY;
    for (int i = 0; i < shape->count; i++) {
        rw_vec2 outward = right_of(shape->sides[i].direction);
        double height = dot(subtract(point, shape->sides[i].start), outward);
        if (height > distance) {
            distance = height;
            *normal = outward;
        }
    }
    return shape->radius -
           (distance > 1e-7 ? distance_from_outside(shape, point, normal) : distance);
}

static rw_vec2 span_of_corners(const rw_outline *polygon, rw_vec2 direction, rw_vec2 across) {
    double reach = reach_along(polygon, direction);
    rw_vec2 span = {INFINITY, -INFINITY};
    for (int i = 0; i < 4; i++) {
        double place = dot(add_times(polygon->centre, polygon->corners[i], 1), across);
        if (dot(polygon->corners[i], direction) >= reach - tolerance)
            span = (rw_vec2){fmin(span.x, place), fmax(span.y, place)};
    }
    return span;
}

/* From where to where, across `direction`, the corner or side lies that is farthest along it. */
static rw_vec2 farthest_span(const rw_outline *outline, rw_vec2 direction, rw_vec2 across) {
    if (outline->form == RW_OUTLINE_POLYGON)
        return span_of_corners(outline, direction, across);
    const rw_vec2 axes[] = {right_of(outline->up), outline->up};
    const double halves[] = {outline->half_extents.x, outline->half_extents.y};
    double middle = dot(outline->centre, across);
    double spread = 0;
    for (int i = 0; i < 2; i++) {
        double lean = dot(axes[i], direction);
        if (fabs(lean) < 1e-6)
            spread = halves[i];
        else
            middle += copysign(halves[i], lean) * dot(axes[i], across);
    }
    return (rw_vec2){middle - spread, middle + spread};
}

static void add_side(octagon *shape, const rw_outline *first, const rw_outline *second,
                     rw_vec2 direction) {
    rw_vec2 outward = right_of(direction);
    rw_vec2 inward = times(outward, -1);
    rw_vec2 own = farthest_span(first, outward, direction);
    rw_vec2 others = farthest_span(second, inward, direction);
    double height = reach_along(first, outward) + reach_along(second, inward) - shape->radius;
    double start = own.x - others.y - dot(subtract(first->centre, second->centre), direction);
    shape->sides[shape->count++] = (side){add_times(times(outward, height), direction, start),
                                          direction, own.y - own.x + others.y - others.x};
}

/* Both ways along each side of `giver`, so that the order of its corners does not matter. */
static void add_sides_of(octagon *shape, const rw_outline *giver, const rw_outline *first,
                         const rw_outline *second) {
    bool is_polygon = giver->form == RW_OUTLINE_POLYGON;
    for (int i = 0; i < (is_polygon ? 4 : 2); i++) {
        rw_vec2 along = i == 0 ? giver->up : right_of(giver->up);
        if (is_polygon)
            along = subtract(giver->corners[(i + 1) % 4], giver->corners[i]);
        double length = sqrt(dot(along, along));
        if (length <= tolerance)
            continue;
        add_side(shape, first, second, times(along, 1 / length));
        add_side(shape, first, second, times(along, -1 / length));
    }
}

/* About the origin. */
static void find_octagon(octagon *shape, const rw_outline *first, const rw_outline *second) {
    shape->radius = first->radius + second->radius;
    shape->count = 0;
    if (first->form != RW_OUTLINE_POLYGON && second->form != RW_OUTLINE_POLYGON) {
        add_rectangles(shape, first, second);
        return;
    }
    add_sides_of(shape, first, first, second);
    add_sides_of(shape, second, first, second);
}

/* Where two sides lie against each other, the point is the middle of what they share. */
static rw_hit hit_along(const rw_outline *probe, const rw_outline *other, rw_vec2 normal) {
    rw_vec2 across = right_of(normal);
    rw_vec2 own = farthest_span(probe, times(normal, -1), across);
    rw_vec2 others = farthest_span(other, normal, across);
    double middle = (fmax(own.x, others.x) + fmin(own.y, others.y)) / 2;
    rw_vec2 point = add_times(times(across, middle), normal,
                              dot(other->centre, normal) + reach_along(other, normal));
    return (rw_hit){.point = {point.x, point.y, 0}, .normal = {normal.x, normal.y, 0}};
}

rw_hit rw_outline_meet(const rw_outline *probe, const rw_outline *other) {
    octagon shape;
    find_octagon(&shape, other, probe);
    rw_vec2 normal = {0, 1};
    double depth = depth_in(&shape, subtract(probe->centre, other->centre), &normal);
    rw_hit hit = hit_along(probe, other, normal);
    hit.depth = depth;
    return hit;
}

typedef struct ray {
    rw_vec2 origin, direction;
    double length; /* to the nearest hit so far */
    rw_vec2 normal;
    bool has_hit;
} ray;

static void shorten(ray *cast, double distance, rw_vec2 normal) {
    if (distance < -tolerance || distance > cast->length)
        return;
    cast->length = fmax(distance, 0);
    cast->normal = normal;
    cast->has_hit = true;
}

static void cast_at_side(ray *cast, const side *edge, double radius) {
    rw_vec2 outward = right_of(edge->direction);
    rw_vec2 offset = subtract(cast->origin, edge->start);
    double approach = -dot(cast->direction, outward);
    if (edge->length == 0 || approach < tolerance)
        return;
    double distance = (dot(offset, outward) - radius) / approach;
    double along = dot(add_times(offset, cast->direction, distance), edge->direction);
    if (along >= -tolerance && along <= edge->length + tolerance)
        shorten(cast, distance, outward);
}

static void cast_at_corner(ray *cast, rw_vec2 corner, double radius) {
    rw_vec2 offset = subtract(cast->origin, corner);
    double aside = dot(offset, right_of(cast->direction));
    if (fabs(aside) >= radius)
        return;
    double short_by = sqrt(radius * radius - aside * aside);
    rw_vec2 outward =
        add_times(times(right_of(cast->direction), aside), cast->direction, -short_by);
    shorten(cast, -dot(offset, cast->direction) - short_by, times(outward, 1 / radius));
}

bool rw_outline_sweep(const rw_outline *probe, rw_vec2 motion, const rw_outline *other,
                      rw_hit *hit) {
    octagon shape;
    find_octagon(&shape, other, probe);
    double length = sqrt(dot(motion, motion));
    ray cast = {.origin = subtract(probe->centre, other->centre), .length = length};
    if (depth_in(&shape, cast.origin, &cast.normal) > tolerance) {
        *hit = rw_outline_meet(probe, other);
        return true;
    }
    if (length == 0)
        return false;
    cast.direction = times(motion, 1 / length);
    for (int i = 0; i < shape.count; i++) {
        cast_at_corner(&cast, shape.sides[i].start, shape.radius);
        cast_at_side(&cast, &shape.sides[i], shape.radius);
    }
    if (!cast.has_hit)
        return false;
    rw_outline moved = *probe;
    moved.centre = add_times(probe->centre, cast.direction, cast.length);
    *hit = hit_along(&moved, other, cast.normal);
    hit->fraction = cast.length / length;
    return true;
}
