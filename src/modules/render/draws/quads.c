#include "modules/render/draws/quads.h"
#include "core/base/maths.h"

#include <string.h>

enum {
    LONGEST_LOOK_BACK = 32, /* batches */
    MOST_CELLS = 256, /* a larger quad counts as lying over everything, which is quicker to note */
};

/* A range of the grid's cells, with the last ones in it. */
typedef struct cells {
    int left, top, right, bottom;
} cells;

void rw_quads_start(rw_quads *quads, const rw_canvas *canvas, bool has_solids) {
    if (quads->batches.count > 0)
        memset(quads->last_batch_over, 0, sizeof quads->last_batch_over);
    if (quads->covers.count > 0)
        memset(quads->last_cover, 0, sizeof quads->last_cover);
    quads->covers.count = 0;
    quads->canvas = canvas;
    quads->batches.count = 0;
    quads->instances.count = 0;
    quads->places.count = 0;
    quads->is_shuffled = false;
    quads->finds_cuts = has_solids && canvas->view.orthographic;
    quads->first_open = 0;
}

uint32_t rw_quads_close_batches(rw_quads *quads) {
    quads->first_open = quads->batches.count;
    return quads->first_open;
}

/* Unlike fmin and fmax, these are no calls. */
static double lesser(double first, double second) {
    return first < second ? first : second;
}

static double greater(double first, double second) {
    return first > second ? first : second;
}

static int cell_of(double pixel, double screen) {
    return (int)lesser(greater(pixel / screen * RW_QUAD_GRID, 0), RW_QUAD_GRID - 1);
}

static cells cells_under(const rw_view *view, rw_rect rect) {
    return (cells){cell_of(rect.low.x, view->screen.x), cell_of(rect.low.y, view->screen.y),
                   cell_of(rect.high.x, view->screen.x), cell_of(rect.high.y, view->screen.y)};
}

static rw_rect screen_bounds(const rw_view *view, const rw_quad *quad) {
    rw_rect bounds = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (size_t i = 0; i < RW_COUNT(quad->corners); i++) {
        rw_vec2 pixel;
        if (!rw_view_project(view, quad->corners[i], &pixel))
            return (rw_rect){.high = view->screen};
        bounds.low = (rw_vec2){lesser(bounds.low.x, pixel.x), lesser(bounds.low.y, pixel.y)};
        bounds.high = (rw_vec2){greater(bounds.high.x, pixel.x), greater(bounds.high.y, pixel.y)};
    }
    return bounds;
}

static uint32_t earliest_batch(const rw_quads *quads, cells under, uint32_t look_back) {
    uint32_t count = quads->batches.count;
    uint32_t earliest = count > look_back ? count - look_back : 0;
    earliest = earliest > quads->first_open ? earliest : quads->first_open;
    for (int y = under.top; y <= under.bottom; y++) {
        for (int x = under.left; x <= under.right; x++) {
            if (quads->last_batch_over[y][x] > earliest)
                earliest = quads->last_batch_over[y][x];
        }
    }
    return earliest;
}

/* Neighbours share a side, to within rounding. */
static bool overlap(rw_rect first, rw_rect second) {
    const double slack = 1.0 / 256;
    return lesser(first.high.x, second.high.x) - greater(first.low.x, second.low.x) > slack &&
           lesser(first.high.y, second.high.y) - greater(first.low.y, second.low.y) > slack;
}

static uint32_t batch_past_covers(const rw_quads *quads, cells under, rw_rect bounds) {
    uint32_t batch = earliest_batch(quads, under, UINT32_MAX);
    for (int y = under.top; y <= under.bottom; y++) {
        for (int x = under.left; x <= under.right; x++) {
            for (uint32_t next = quads->last_cover[y][x]; next;) {
                const rw_quad_cover *cover = &quads->covers.items[next - 1];
                if (cover->batch >= batch && overlap(cover->bounds, bounds))
                    batch = cover->batch + 1;
                /* A cell's batches only rise, so the rest lie behind. */
                next = cover->batch >= batch ? cover->earlier : 0;
            }
        }
    }
    return batch;
}

static bool note_cover(rw_quads *quads, cells under, rw_rect bounds, uint32_t batch) {
    rw_rect *all = &quads->batches.items[batch].bounds;
    *all = (rw_rect){{lesser(all->low.x, bounds.low.x), lesser(all->low.y, bounds.low.y)},
                     {greater(all->high.x, bounds.high.x), greater(all->high.y, bounds.high.y)}};
    for (int y = under.top; y <= under.bottom; y++) {
        for (int x = under.left; x <= under.right; x++) {
            rw_quad_cover cover = {bounds, batch, quads->last_cover[y][x]};
            if (!rw_array_push(quads->canvas->allocator, &quads->covers, cover))
                return false;
            quads->last_cover[y][x] = quads->covers.count;
        }
    }
    return true;
}

static bool are_alike(const rw_quad_batch *first, const rw_quad_batch *second) {
    return first->image == second->image && first->sampling == second->sampling &&
           first->blend == second->blend;
}

/* Gives the next instance, for which there is room, to a batch. */
static void join(rw_quads *quads, const rw_quad_batch *kind, uint32_t index) {
    rw_quad_batch *batch = &quads->batches.items[index];
    batch->count++;
    batch->is_shaped |= kind->is_shaped;
    batch->is_translucent |= kind->is_translucent;
    batch->is_cut |= kind->is_cut;
    quads->is_shuffled |= index + 1 < quads->batches.count;
    quads->places.items[quads->instances.count++] = index;
}

static bool reserve(rw_quads *quads, uint32_t more) {
    size_t count = (size_t)quads->instances.count + more;
    return rw_array_reserve(quads->canvas->allocator, &quads->instances, count) &&
           rw_array_reserve(quads->canvas->allocator, &quads->places, count);
}

static bool place(rw_quads *quads, rw_quad_batch kind, rw_rect bounds) {
    const rw_allocator *allocator = quads->canvas->allocator;
    cells under = cells_under(&quads->canvas->view, bounds);
    bool reads_backdrop = rw_batch_reads_backdrop(&kind);
    kind.bounds = bounds;
    bool is_large = !reads_backdrop &&
                    (under.right - under.left + 1) * (under.bottom - under.top + 1) > MOST_CELLS;
    if (is_large) {
        under = (cells){.right = -1, .bottom = -1};
        if (quads->batches.count > quads->first_open)
            quads->first_open = quads->batches.count - 1;
    }
    uint32_t batch = reads_backdrop ? batch_past_covers(quads, under, bounds)
                                    : earliest_batch(quads, under, LONGEST_LOOK_BACK);
    while (batch < quads->batches.count && !are_alike(&quads->batches.items[batch], &kind))
        batch++;
    if (batch == quads->batches.count && !rw_array_push(allocator, &quads->batches, kind))
        return false;
    join(quads, &kind, batch);
    quads->first_open = is_large ? batch : quads->first_open;
    for (int y = under.top; y <= under.bottom; y++) {
        for (int x = under.left; x <= under.right; x++)
            quads->last_batch_over[y][x] = batch;
    }
    return !reads_backdrop || note_cover(quads, under, bounds, batch);
}

static void set_sides(float sides[4], rw_rect rect) {
    sides[0] = (float)rect.low.x;
    sides[1] = (float)rect.low.y;
    sides[2] = (float)rect.high.x;
    sides[3] = (float)rect.high.y;
}

/* Sets the instance's source and colour, and gives the kind of batch that it needs. */
static rw_quad_batch apply_fill(rw_quad_instance *instance, const rw_fill *fill) {
    const rw_image *image = fill->image;
    rw_quad_batch kind = {
        .image = image, .blend = fill->blend, .is_translucent = fill->color.a < 1};
    instance->color = fill->color;
    if (fill->filter == RW_FILTER_LINEAR && !(image && image->is_placeholder))
        kind.sampling = RW_SAMPLING_LINEAR;
    if (!image)
        return kind;
    rw_rect source = rw_fill_source(fill);
    set_sides(instance->source, source);
    if (kind.sampling == RW_SAMPLING_LINEAR && source.low.x <= 0 && source.low.y <= 0 &&
        source.high.x >= image->width && source.high.y >= image->height)
        kind.sampling = RW_SAMPLING_MIPMAPS;
    return kind;
}

/* The corner of the source that a corner of the quad shows. */
static size_t source_corner(size_t corner, uint8_t flips) {
    corner ^= flips & (RW_FLIP_X | RW_FLIP_Y);
    return flips & RW_FLIP_DIAGONAL ? (corner >> 1) | (corner & 1) << 1 : corner;
}

static bool is_cut(const rw_view *view, const rw_quad *quad) {
    double nearest = INFINITY;
    double farthest = -INFINITY;
    for (size_t i = 0; i < RW_COUNT(quad->corners); i++) {
        nearest = lesser(nearest, rw_view_depth(view, quad->corners[i]));
        farthest = greater(farthest, rw_view_depth(view, quad->corners[i]));
    }
    return nearest < farthest && (nearest < view->near || farthest > view->far);
}

static bool add_world_quad(rw_quads *quads, const rw_quad *quad) {
    const rw_view *view = &quads->canvas->view;
    rw_quad_instance *instance = &quads->instances.items[quads->instances.count];
    const float shape[] = {1, 1, quad->is_round, 0};
    for (size_t i = 0; i < RW_COUNT(quad->corners); i++) {
        instance->corners[source_corner(i, quad->fill.flips)].place =
            rw_vec3_to_floats(rw_vec3_subtract(quad->corners[i], view->position));
        instance->corners[i].shape = shape[i];
        instance->source[i] = instance->clip[i] = 0;
    }
    rw_quad_batch kind = apply_fill(instance, &quad->fill);
    kind.is_shaped = quad->is_round;
    kind.is_cut = quads->finds_cuts && is_cut(view, quad);
    /* Nothing can go before the first open batch, so it does not matter where its quads lie. */
    if (quads->first_open + 1 != quads->batches.count || rw_batch_reads_backdrop(&kind) ||
        !are_alike(&quads->batches.items[quads->first_open], &kind))
        return place(quads, kind, screen_bounds(view, quad));
    join(quads, &kind, quads->first_open);
    return true;
}

bool rw_quads_add_group(rw_quads *quads, const rw_quad_group *group) {
    if (!reserve(quads, group->count))
        return false;
    for (uint32_t i = 0; i < group->count; i++) {
        if (!add_world_quad(quads, &quads->canvas->quads.items[group->first + i]))
            return false;
    }
    return true;
}

static bool add_screen_quad(rw_quads *quads, const rw_screen_quad *quad) {
    rw_rect rect = quad->rect;
    float half_width = (float)(rect.high.x - rect.low.x) / 2;
    float half_height = (float)(rect.high.y - rect.low.y) / 2;
    bool is_turned = quad->fill.flips & RW_FLIP_DIAGONAL;
    const float shape[] = {is_turned ? half_height : half_width,
                           is_turned ? half_width : half_height,
                           fminf(quad->radius, fminf(half_width, half_height)), quad->border};
    rw_quad_instance *instance = &quads->instances.items[quads->instances.count];
    for (size_t i = 0; i < RW_COUNT(instance->corners); i++) {
        instance->corners[source_corner(i, quad->fill.flips)].place = rw_vec3_to_floats(
            (rw_vec3){i & 1 ? rect.high.x : rect.low.x, i & 2 ? rect.high.y : rect.low.y, 0});
        instance->corners[i].shape = shape[i];
        instance->source[i] = 0;
    }
    set_sides(instance->clip,
              quad->is_clipped ? quad->clip : (rw_rect){.high = quads->canvas->view.screen});
    rw_quad_batch kind = apply_fill(instance, &quad->fill);
    kind.is_shaped = true;
    return place(quads, kind, rect);
}

bool rw_quads_add_screen(rw_quads *quads) {
    if (!reserve(quads, quads->canvas->screen_quads.count))
        return false;
    for (uint32_t i = 0; i < quads->canvas->screen_quads.count; i++) {
        if (!add_screen_quad(quads, &quads->canvas->screen_quads.items[i]))
            return false;
    }
    return true;
}

bool rw_quads_finish(rw_quads *quads) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < quads->batches.count; i++) {
        quads->batches.items[i].first = count;
        count += quads->batches.items[i].count;
    }
    if (!quads->is_shuffled)
        return true;
    if (!rw_array_reserve(quads->canvas->allocator, &quads->instances, 2 * (size_t)count))
        return false;
    rw_quad_instance *instances = quads->instances.items;
    const rw_quad_instance *as_they_came =
        memcpy(instances + count, instances, count * sizeof *instances);
    for (uint32_t i = 0; i < quads->batches.count; i++)
        quads->batches.items[i].count = 0;
    for (uint32_t i = 0; i < count; i++) {
        rw_quad_batch *batch = &quads->batches.items[quads->places.items[i]];
        instances[batch->first + batch->count++] = as_they_came[i];
    }
    return true;
}

void rw_quads_free(rw_quads *quads, const rw_allocator *allocator) {
    rw_array_free(allocator, &quads->batches);
    rw_array_free(allocator, &quads->instances);
    rw_array_free(allocator, &quads->places);
    rw_array_free(allocator, &quads->covers);
}
