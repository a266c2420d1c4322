/* Boxes are first joined into rows and blocks, which leaves few shards of a level. Then each side
 * of each shard loses the stretches that another covers, and what remains is the outline. */
#include "modules/tilemap/tracing.h"
#include "rowan/extend/sort.h"

#include <stdlib.h>

/* In pixels: what is nearer than this is taken to touch. */
static const double slack = 1.0 / 256;

/* The steepest top of a one-way shape, as in the physics. +Y is down. */
static const double top_cosine = 0.7;

static rw_vec2 between(rw_vec2 from, rw_vec2 to, double share) {
    return share == 1
               ? to
               : (rw_vec2){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

static double distance(rw_vec2 first, rw_vec2 second) {
    rw_vec2 apart = {second.x - first.x, second.y - first.y};
    return sqrt(apart.x * apart.x + apart.y * apart.y);
}

static rw_vec2 outward_of(rw_vec2 from, rw_vec2 to) {
    double length = distance(from, to);
    return (rw_vec2){(to.y - from.y) / length, (from.x - to.x) / length};
}

static double height_over(rw_vec2 point, rw_vec2 base, rw_vec2 outward) {
    return (point.x - base.x) * outward.x + (point.y - base.y) * outward.y;
}

static rw_shard box_shard(rw_rect box, bool one_way) {
    return (rw_shard){{box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}},
                      one_way};
}

void rw_tracer_begin(rw_tracer *tracer, rw_rect region) {
    tracer->region = region;
    tracer->shards.count = 0;
    tracer->segments.count = 0;
    tracer->pieces.count = 0;
    tracer->has_failed = false;
}

void rw_tracer_free(rw_tracer *tracer) {
    rw_array_free(tracer->allocator, &tracer->shards);
    rw_array_free(tracer->allocator, &tracer->segments);
    rw_array_free(tracer->allocator, &tracer->covers);
    rw_array_free(tracer->allocator, &tracer->pieces);
}

void rw_tracer_add(rw_tracer *tracer, rw_shard shard) {
    const rw_vec2 *at = shard.corners;
    rw_traced added = {shard, .bounds = rw_rect_around(at, 4)};
    if (!rw_rects_touch(added.bounds, rw_rect_widened(tracer->region, RW_TRACING_MARGIN)))
        return;
    double area =
        ((at[2].x - at[0].x) * (at[3].y - at[1].y) - (at[2].y - at[0].y) * (at[3].x - at[1].x)) / 2;
    rw_vec2 size = rw_rect_size(added.bounds);
    added.has_area = fabs(area) > slack * slack;
    added.is_box = added.has_area && size.x * size.y - fabs(area) < slack * slack;
    for (int i = 0; area < 0 && i < 4; i++)
        added.shard.corners[i] = at[3 - i];
    tracer->has_failed |= !rw_array_push(tracer->allocator, &tracer->shards, added);
}

/* Mirrored in the diagonal, so that joining rows joins columns. */
static void transpose(rw_tracer *tracer) {
    for (uint32_t i = 0; i < tracer->shards.count; i++) {
        rw_rect *box = &tracer->shards.items[i].bounds;
        *box = (rw_rect){{box->low.y, box->low.x}, {box->high.y, box->high.x}};
    }
}

static int compare_by_rows(const void *first, const void *second) {
    const rw_traced *one = first;
    const rw_traced *other = second;
    const double differences[] = {
        one->is_box - other->is_box, one->shard.one_way - other->shard.one_way,
        one->bounds.low.y - other->bounds.low.y, one->bounds.high.y - other->bounds.high.y,
        one->bounds.low.x - other->bounds.low.x};
    for (size_t i = 0; i < RW_COUNT(differences); i++) {
        if (differences[i] != 0)
            return differences[i] > 0 ? 1 : -1;
    }
    return 0;
}

static void join_rows(rw_tracer *tracer, bool joins_one_way) {
    rw_traced *shards = tracer->shards.items;
    uint32_t kept = 1;
    rw_sort(shards, tracer->shards.count, sizeof *shards, compare_by_rows);
    for (uint32_t i = 1; i < tracer->shards.count; i++) {
        rw_traced *last = &shards[kept - 1];
        rw_rect box = shards[i].bounds;
        if (last->is_box && last->shard.one_way == shards[i].shard.one_way &&
            (joins_one_way || !last->shard.one_way) && last->bounds.low.y == box.low.y &&
            last->bounds.high.y == box.high.y && box.low.x <= last->bounds.high.x + slack)
            last->bounds = rw_rect_union(last->bounds, box);
        else
            shards[kept++] = shards[i];
    }
    tracer->shards.count = kept;
}

/* Each of a stack of one-way tiles is a rung to stand on, so those join only sideways. */
static void join_boxes(rw_tracer *tracer) {
    join_rows(tracer, true);
    transpose(tracer);
    join_rows(tracer, false);
    transpose(tracer);
    for (uint32_t i = 0; i < tracer->shards.count; i++) {
        rw_traced *each = &tracer->shards.items[i];
        if (each->is_box)
            each->shard = box_shard(each->bounds, each->shard.one_way);
    }
}

/* The stretch of `side` that lies in a convex shard; empty if `x` is not below `y`. Along one of
 * the shard's sides it is covered if the two face each other, or else if the shard `wins_ties`. */
static rw_vec2 stretch_within(const rw_segment *side, const rw_shard *shard, bool wins_ties) {
    rw_vec2 stretch = {0, 1};
    rw_vec2 own_outward = outward_of(side->from, side->to);
    for (int i = 0; i < 4; i++) {
        rw_vec2 base = shard->corners[i];
        if (distance(base, shard->corners[(i + 1) % 4]) < slack)
            continue;
        rw_vec2 outward = outward_of(base, shard->corners[(i + 1) % 4]);
        double start = height_over(side->from, base, outward);
        double end = height_over(side->to, base, outward);
        bool runs_along = fabs(start) < slack && fabs(end) < slack;
        if (runs_along && (wins_ties || height_over(own_outward, (rw_vec2){0, 0}, outward) < 0))
            continue;
        if (runs_along || (start >= 0 && end >= 0))
            return (rw_vec2){0, 0};
        if (start > 0)
            stretch.x = fmax(stretch.x, start / (start - end));
        if (end > 0)
            stretch.y = fmin(stretch.y, start / (start - end));
    }
    return stretch;
}

RW_COMPARE_BY(compare_covers, rw_vec2, x)

static void find_covers(rw_tracer *tracer, const rw_segment *side, uint32_t owner) {
    rw_rect bounds = rw_rect_widened(rw_rect_around((rw_vec2[]){side->from, side->to}, 2), slack);
    double least = slack / distance(side->from, side->to);
    tracer->covers.count = 0;
    for (uint32_t i = 0; !side->one_way && i < tracer->shards.count; i++) {
        const rw_traced *other = &tracer->shards.items[i];
        if (!rw_rects_touch(bounds, other->bounds) || i == owner || other->shard.one_way ||
            !other->has_area)
            continue;
        rw_vec2 stretch = stretch_within(side, &other->shard, i < owner);
        if (stretch.y - stretch.x > least)
            tracer->has_failed |= !rw_array_push(tracer->allocator, &tracer->covers, stretch);
    }
    rw_sort(tracer->covers.items, tracer->covers.count, sizeof(rw_vec2), compare_covers);
}

static void add_exposed(rw_tracer *tracer, const rw_segment *side, uint32_t owner) {
    double length = distance(side->from, side->to);
    if (length < slack || (side->one_way && outward_of(side->from, side->to).y > -top_cosine))
        return;
    find_covers(tracer, side, owner);
    double done = 0;
    for (uint32_t i = 0; i <= tracer->covers.count; i++) {
        rw_vec2 cover = i < tracer->covers.count ? tracer->covers.items[i] : (rw_vec2){1, 1};
        rw_segment exposed = {between(side->from, side->to, done),
                              between(side->from, side->to, cover.x), side->one_way};
        if ((cover.x - done) * length > slack)
            tracer->has_failed |= !rw_array_push(tracer->allocator, &tracer->segments, exposed);
        done = fmax(done, cover.y);
    }
}

/* Where the outline goes on from one end of a segment. Of several ways it takes the one that turns
 * farthest outward, which closes the gap between two tiles that meet at a corner. With none, the
 * end is a square corner. */
static rw_vec2 neighbour_at(const rw_tracer *tracer, const rw_segment *segment, bool is_at_end) {
    rw_vec2 joint = is_at_end ? segment->to : segment->from;
    rw_vec2 other_end = is_at_end ? segment->from : segment->to;
    rw_vec2 outward = outward_of(segment->from, segment->to);
    rw_vec2 best = {joint.x - outward.x, joint.y - outward.y};
    double best_rise = -INFINITY;
    for (uint32_t i = 0; i < tracer->segments.count; i++) {
        const rw_segment *other = &tracer->segments.items[i];
        rw_vec2 near = is_at_end ? other->from : other->to;
        rw_vec2 far = is_at_end ? other->to : other->from;
        if (fabs(near.x - joint.x) > 4 * slack || fabs(near.y - joint.y) > 4 * slack ||
            distance(far, other_end) < slack || distance(far, joint) < slack)
            continue;
        double rise = height_over(far, joint, outward) / distance(far, joint);
        if (rise > best_rise && (!other->one_way || segment->one_way || rise < slack)) {
            best = far;
            best_rise = rise;
        }
    }
    return best;
}

static void add_piece(rw_tracer *tracer, rw_chunk_piece piece) {
    tracer->has_failed |= !rw_array_push(tracer->allocator, &tracer->pieces, piece);
}

/* One that runs along the border belongs to the region that it faces away from. */
static void add_edge(rw_tracer *tracer, const rw_segment *segment) {
    rw_shard region = box_shard(tracer->region, false);
    rw_segment reversed = {segment->to, segment->from, false};
    rw_vec2 kept = stretch_within(&reversed, &region, false);
    rw_vec2 from = kept.y < 1 ? between(reversed.from, reversed.to, kept.y) : segment->from;
    rw_vec2 to = between(reversed.from, reversed.to, kept.x);
    if (kept.y <= kept.x || distance(from, to) < 1e-9)
        return;
    add_piece(tracer, (rw_chunk_piece){
                          {kept.y < 1 ? segment->from : neighbour_at(tracer, segment, false), from,
                           to, kept.x > 0 ? segment->to : neighbour_at(tracer, segment, true)},
                          true,
                          segment->one_way});
}

/* A box is cut to the region. Any other shard belongs where its first corner is. */
static void add_filling(rw_tracer *tracer, const rw_traced *traced) {
    rw_rect region = tracer->region;
    rw_rect box = traced->bounds;
    rw_shard shard = traced->shard;
    rw_vec2 first = shard.corners[0];
    bool is_own = first.x >= region.low.x && first.x < region.high.x && first.y >= region.low.y &&
                  first.y < region.high.y;
    if (traced->is_box) {
        box = (rw_rect){{fmax(box.low.x, region.low.x), fmax(box.low.y, region.low.y)},
                        {fmin(box.high.x, region.high.x), fmin(box.high.y, region.high.y)}};
        shard = box_shard(box, shard.one_way);
        /* A one-way box that was cut across would get a second top. */
        is_own = box.low.x < box.high.x && box.low.y < box.high.y &&
                 (!shard.one_way || box.low.y == traced->bounds.low.y);
        if (shard.one_way)
            shard.corners[2].y = shard.corners[3].y = traced->bounds.high.y;
    }
    const rw_vec2 *at = shard.corners;
    if (is_own)
        add_piece(tracer, (rw_chunk_piece){{at[0], at[1], at[2], at[3]}, false, shard.one_way});
}

rw_status rw_tracer_finish(rw_tracer *tracer) {
    if (tracer->shards.count > 0)
        join_boxes(tracer);
    if (tracer->shards.count > RW_MOST_TRACED)
        return RW_LIMIT;
    for (uint32_t i = 0; i < tracer->shards.count; i++) {
        const rw_shard *shard = &tracer->shards.items[i].shard;
        for (int j = 0; j < 4; j++)
            add_exposed(
                tracer,
                &(rw_segment){shard->corners[j], shard->corners[(j + 1) % 4], shard->one_way}, i);
        add_filling(tracer, &tracer->shards.items[i]);
        if (tracer->segments.count > 4 * RW_MOST_TRACED)
            return RW_LIMIT;
    }
    for (uint32_t i = 0; i < tracer->segments.count; i++)
        add_edge(tracer, &tracer->segments.items[i]);
    return tracer->has_failed ? RW_NO_MEMORY : RW_OK;
}
