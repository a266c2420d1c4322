/* Gets a character out of static colliders that it is buried in. Pushing it out of one after
 * another fails among flush blocks, where the way out of each leads into the next. */
#include "modules/physics/character/character.h"

enum {
    DISTANCES = 8, /* that are tried, up to its own size */
    MOST_WALLS = 16,
};

static void note_burial(void *context, const rw_hit *hit) {
    rw_mover *mover = context;
    mover->has_hit |= hit->depth > RW_SKIN / 4 && !hit->one_way && !rw_shape_hit(hit)->def.body;
}

static bool is_buried_at(const rw_mover *mover, rw_vec3 position) {
    rw_mover trial = *mover;
    trial.position = position;
    rw_mover_overlap(&trial, 0, note_burial);
    return trial.has_hit;
}

typedef struct wall_search {
    rw_mover mover; /* first, since it is the probe's context */
    rw_vec3 points[MOST_WALLS];
    int count;
} wall_search;

static void note_wall(void *context, const rw_hit *hit) {
    wall_search *search = context;
    if (!hit->one_way && !rw_shape_hit(hit)->def.body && search->count < MOST_WALLS)
        search->points[search->count++] = hit->point;
}

static bool is_in_wall(const rw_mover *mover, rw_vec3 point) {
    wall_search search = {.mover = *mover};
    rw_probe probe = rw_mover_probe(&search.mover, NULL, note_wall);
    probe.pose.position = point;
    probe.radius = RW_SKIN / 4;
    mover->simulation->backend->overlap(mover->simulation->library, &probe, 0);
    return search.count > 0;
}

/* From the open, that is: it may go from one block into the next. */
static bool enters_wall(const rw_mover *mover, rw_vec3 point, rw_vec3 way) {
    wall_search search = {.mover = *mover};
    rw_probe ray = rw_mover_probe(&search.mover, NULL, note_wall);
    ray.pose.position = point;
    mover->simulation->backend->sweep(mover->simulation->library, &ray, way);
    for (int i = 0; i < search.count; i++) {
        if (!is_in_wall(mover,
                        rw_vec3_add_times(search.points[i], rw_vec3_normalized(way), -RW_SKIN)))
            return true;
    }
    return false;
}

/* From a free place back toward where it was, along each axis as far as it can. */
static rw_vec3 drawn_back(const rw_mover *mover, rw_vec3 way) {
    rw_mover trial = *mover;
    trial.position = rw_vec3_add(mover->position, way);
    rw_vec3 parts[] = {{-way.x, 0, 0}, {0, -way.y, 0}, {0, 0, -way.z}};
    for (size_t i = 0; i < RW_COUNT(parts); i++)
        rw_mover_advance(&trial, &parts[i]);
    return trial.position;
}

/* Toward a side, an edge or a corner of a cube. Zero if its locks forbid that. */
static rw_vec3 direction_of(const rw_mover *mover, int number) {
    int x = number % 3 - 1;
    int y = 1 - number / 3 % 3;
    int z = number / 9 - 1;
    int axes = (x != 0) | (y != 0) << 1 | (z != 0) << 2;
    int locks = mover->body->locks | (mover->simulation->backend->is_flat ? 4 : 0);
    return axes & locks ? (rw_vec3){0, 0, 0} : (rw_vec3){x, y, z};
}

static const rw_sim_shape *largest_shape(const rw_sim_body *body) {
    const rw_sim_shape *largest = NULL;
    for (const rw_sim_shape *shape = body->shapes; shape; shape = shape->next) {
        if (!shape->def.is_sensor &&
            (!largest || rw_vec3_length(shape->def.solid.half_extents) >
                             rw_vec3_length(largest->def.solid.half_extents)))
            largest = shape;
    }
    return largest;
}

void rw_mover_escape(rw_mover *mover, rw_vec3 start) {
    const rw_sim_shape *core = largest_shape(mover->body);
    if (!core || !is_buried_at(mover, mover->position))
        return;
    rw_mover buried = *mover;
    buried.position = start;
    rw_vec3 half = core->def.solid.half_extents;
    double size = 2 * fmax(fmax(half.x, half.y), mover->simulation->backend->is_flat ? 0 : half.z);
    rw_vec3 middle = rw_pose_point(&(rw_pose){start, mover->body->track.pose.rotation},
                                   core->slide.pose.position);
    double nearest = INFINITY;
    for (int step = 1; step <= DISTANCES && nearest == INFINITY; step++) {
        for (int number = 0; number < 27; number++) {
            rw_vec3 way =
                rw_vec3_times(direction_of(mover, number), 1.01 * size * step / DISTANCES);
            if (rw_vec3_length(way) == 0 || enters_wall(&buried, middle, way) ||
                is_buried_at(&buried, rw_vec3_add(start, way)))
                continue;
            rw_vec3 place = drawn_back(&buried, way);
            double distance = rw_vec3_length(rw_vec3_subtract(place, start));
            if (distance < nearest - RW_SKIN) {
                nearest = distance;
                mover->position = place;
            }
        }
    }
}
