#include "modules/render/draws/visible.h"

#include "core/base/maths.h"
#include "modules/render/list/terrain_patches.h"
#include "rowan/transform.h"

#define INLINE static inline __attribute__((always_inline))

enum {
    RUN = 16,
    MEMBERS_AHEAD = 8,
};

/* By which a level that is chosen for many at once keeps clear of the next. */
static const float slack = 1.001F;

typedef struct search {
    rw_sieve sieve;
    const rw_view *view;
    rw_visible *visible;
    rw_bins *bins;
} search;

INLINE void add_to_list(rw_bins *bins, rw_bin *bin, int list, uint32_t number) {
    if (RW_UNLIKELY(!rw_array_push(bins->allocator, &bin->lists[list], number)))
        bins->failed = true;
}

static void add_unusual(const search *work, rw_bin *bin, const rw_pass_traits *traits,
                        uint32_t number, const rw_vec3 *centre) {
    rw_bins *bins = work->bins;
    if (traits->is_outlined)
        add_to_list(bins, bin, RW_LIST_OUTLINE, number);
    if (traits->is_blended)
        bins->failed |=
            !rw_array_push(bins->allocator, &bins->blended,
                           (rw_blended_instance){rw_view_depth(work->view, *centre), bin, number});
    else
        add_to_list(bins, bin, RW_LIST_OPAQUE, number);
}

INLINE void add(const search *work, rw_bin_pair pair, const rw_pass_traits *traits,
                uint32_t sighting, uint32_t number, const rw_vec3 *centre) {
    if (RW_UNLIKELY(!pair.seen))
        return;
    for (uint32_t cascades = sighting % RW_SEEN; cascades; cascades &= cascades - 1)
        add_to_list(work->bins, pair.casting, __builtin_ctz(cascades), number);
    if (!(sighting & RW_SEEN))
        return;
    if (RW_UNLIKELY(traits->is_blended | traits->is_outlined))
        add_unusual(work, pair.seen, traits, number, centre);
    else
        add_to_list(work->bins, pair.seen, RW_LIST_OPAQUE, number);
}

static void find_bins(rw_bins *bins, rw_solid_group *group, bool mirrored, uint32_t level) {
    if (group->epoch != bins->epoch)
        memset(group->bins, 0, sizeof group->bins);
    group->epoch = bins->epoch;
    rw_draw_kind kind = group->kind;
    kind.mesh = group->levels.keys[level];
    kind.mirrored = mirrored;
    group->bins[mirrored][level] = rw_bins_for(bins, kind);
}

INLINE rw_bin_pair bins_of(rw_bins *bins, rw_solid_group *group, bool mirrored, uint32_t level) {
    if (RW_UNLIKELY(group->epoch != bins->epoch || !group->bins[mirrored][level].seen))
        find_bins(bins, group, mirrored, level);
    return group->bins[mirrored][level];
}

/* The resting solids of one tree. */
typedef struct descent {
    const search *work;
    rw_solid_group *group;
    bool mirrored;
} descent;

static void add_members(rw_bins *bins, rw_bin *bin, int list, const rw_region *leaf) {
    uint32_t count = bin->lists[list].count;
    if (!rw_array_reserve(bins->allocator, &bin->lists[list], count + RW_MOST_MEMBERS)) {
        bins->failed = true;
        return;
    }
    memcpy(bin->lists[list].items + count, leaf->numbers, sizeof leaf->numbers);
    bin->lists[list].count += leaf->count;
}

static void take_region(const descent *tree, const rw_region *region, rw_bin_pair pair,
                        uint32_t sighting) {
    const rw_pass_traits *traits = &tree->group->traits;
    if (region->halves[0]) {
        __builtin_prefetch(region->halves[1]->halves);
        take_region(tree, region->halves[0], pair, sighting);
        take_region(tree, region->halves[1], pair, sighting);
    } else if (traits->is_blended || traits->is_outlined || !pair.seen) {
        for (uint32_t i = 0; i < region->count; i++)
            add(tree->work, pair, traits, sighting, region->numbers[i],
                &region->members.items[i].box.position);
    } else {
        for (; sighting; sighting &= sighting - 1) {
            int list = __builtin_ctz(sighting);
            add_members(tree->work->bins, list == RW_LIST_OPAQUE ? pair.seen : pair.casting, list,
                        region);
        }
    }
}

static void sift_members(const descent *tree, const rw_region *leaf, bool has_level,
                         uint32_t level) {
    const search *work = tree->work;
    rw_solid_group *group = tree->group;
    const rw_region_member *members = leaf->members.items;
    uint32_t count = leaf->count;
    uint8_t sightings[RW_MOST_MEMBERS];
    uint8_t levels[RW_MOST_MEMBERS];
    for (uint32_t i = 0; i < count; i++) {
        __builtin_prefetch(&members[i] + MEMBERS_AHEAD);
        rw_view_box box = rw_view_box_of(&work->sieve, &members[i].box);
        sightings[i] = (uint8_t)rw_sift(&work->sieve, &box, &group->traits);
        levels[i] = (uint8_t)(has_level ? level
                                        : rw_level_of_box(&work->sieve, &group->levels, &box,
                                                          members[i].cap));
    }
    for (uint32_t i = 0; i < count; i++) {
        if (sightings[i])
            add(work, bins_of(work->bins, group, tree->mirrored, levels[i]), &group->traits,
                sightings[i], members[i].number, &members[i].box.position);
    }
}

static float length_of(rw_float4 vector) {
    return sqrtf(vector[0] * vector[0] + vector[1] * vector[1] + vector[2] * vector[2]);
}

static float distance_to(rw_float4 offset, rw_float4 half) {
    rw_float4 gaps = rw_float4_sizes(offset) - half;
    return length_of((rw_float4)((rw_int4)gaps & (gaps > 0)));
}

/* False if the members may differ in theirs. */
static bool find_level(const descent *tree, const rw_region_bounds *bounds, rw_float4 offset,
                       rw_float4 half, uint32_t *level) {
    const rw_sieve *sieve = &tree->work->sieve;
    float nearest = distance_to(offset, half) / slack - bounds->most_reach;
    float farthest = length_of(rw_float4_sizes(offset) + half);
    *level = rw_level_at(sieve, &tree->group->levels, bounds->most_curve * slack, nearest);
    return *level ==
           rw_level_at(sieve, &tree->group->levels, bounds->least_curve / slack, farthest);
}

static void descend(const descent *tree, const rw_region *region) {
    const rw_sieve *sieve = &tree->work->sieve;
    const rw_pass_traits *traits = &tree->group->traits;
    const rw_region_bounds *bounds = &region->bounds;
    rw_vec3 size = rw_vec3_times(rw_vec3_subtract(bounds->high, bounds->low), 0.5);
    rw_float4 offset = rw_sieve_offset(sieve, rw_vec3_add(bounds->low, size));
    rw_float4 half =
        rw_widened((rw_float4){(float)size.x, (float)size.y, (float)size.z}, offset, traits);
    /* A region that floats cannot span says nothing of its members. */
    bool is_measured = isfinite(half[0] + half[1] + half[2]);
    uint32_t reached = rw_pictures_for(sieve, traits);
    uint32_t filled = reached;
    if (is_measured && !traits->is_unbounded) {
        reached &= rw_sift_bounds(sieve, offset, half);
        filled &= rw_sift_bounds(sieve, offset, -half);
    }
    if (!reached)
        return;
    uint32_t level = 0;
    bool has_level = is_measured && find_level(tree, bounds, offset, half, &level);
    if (has_level && reached == filled) {
        take_region(tree, region, bins_of(tree->work->bins, tree->group, tree->mirrored, level),
                    reached);
    } else if (region->halves[0]) {
        descend(tree, region->halves[0]);
        descend(tree, region->halves[1]);
    } else {
        sift_members(tree, region, has_level, level);
    }
}

static void add_resting(const search *work, const rw_resting *resting) {
    for (uint32_t i = 0; i < resting->groups.all.count; i++) {
        rw_solid_group *group = (rw_solid_group *)resting->groups.all.items[i];
        for (int side = 0; side < 2; side++) {
            if (group->regions[side])
                descend(&(descent){work, group, side}, group->regions[side]);
        }
    }
}

INLINE float volume_of(const rw_view_box *box) {
    rw_float4 turned =
        box->x * RW_SHUFFLE(box->y, 1, 2, 0, 3) - RW_SHUFFLE(box->x, 1, 2, 0, 3) * box->y;
    rw_float4 terms = turned * RW_SHUFFLE(box->z, 2, 0, 1, 3);
    return terms[0] + terms[1] + terms[2];
}

/* A few moving shapes. They go through each step together, since the processor can then work on
 * several at once. */
typedef struct run {
    uint32_t count;
    rw_float4 low, high; /* around them all */
    float size;          /* no axis of one is longer */
    const rw_moving_node *nodes[RUN];
    rw_view_box boxes[RUN];
    bool mirrored[RUN];
    uint8_t sightings[RUN], levels[RUN];
} run;

/* For one that is flat, or of a size that floats can hardly hold. False if there is nothing to see.
 */
static __attribute__((noinline)) bool place_exactly(const rw_sieve *sieve,
                                                    const rw_shape_form *form,
                                                    const rw_affine *placement, run *shapes,
                                                    uint32_t index) {
    rw_affine exact = rw_shape_box(form, placement);
    shapes->boxes[index] = rw_view_box_of(sieve, &exact);
    shapes->mirrored[index] = rw_affine_is_mirror(placement);
    return rw_box_has_size(&exact);
}

INLINE rw_float4 lesser(rw_float4 first, rw_float4 second) {
#ifdef __SSE__
    return __builtin_ia32_minps(first, second);
#else
    return (rw_float4){fminf(first[0], second[0]), fminf(first[1], second[1]),
                       fminf(first[2], second[2])};
#endif
}

/* As rw_render_list_add_shape has them. */
static void place_run(run *shapes, const rw_sieve *sieve, const rw_affine *affines,
                      const rw_moving_node *node, const rw_moving_node *end) {
    rw_float4 low = {INFINITY, INFINITY, INFINITY};
    rw_float4 negated_high = low;
    rw_float4 negated_size = {0};
    uint32_t count = 0;
    for (const rw_moving_node *last = end - node > RUN ? node + RUN : end; node < last; node++) {
        if (end - node > RUN)
            __builtin_prefetch(&affines[node[RUN].slot]);
        if (!node->group)
            continue;
        rw_view_box box = rw_view_box_of(sieve, &affines[node->slot]);
        box.x *= node->form.half_size.x;
        box.y *= node->form.half_size.y;
        box.z *= node->form.half_size.z;
        float volume = volume_of(&box);
        shapes->boxes[count] = box;
        shapes->mirrored[count] = volume < 0;
        if (RW_UNLIKELY(!(fabsf(volume) > 1e-30F && fabsf(volume) < 1e30F))) {
            if (!place_exactly(sieve, &node->form, &affines[node->slot], shapes, count))
                continue;
            box = shapes->boxes[count];
        }
        rw_float4 half = rw_float4_sizes(box.x) + rw_float4_sizes(box.y) + rw_float4_sizes(box.z);
        low = lesser(box.offset - half, low);
        negated_high = lesser(-(box.offset + half), negated_high);
        negated_size = lesser(-half, negated_size);
        shapes->nodes[count++] = node;
    }
    shapes->count = count;
    shapes->size = length_of(negated_size);
    shapes->low = low;
    shapes->high = -negated_high;
}

/* Nodes that were made together often lie together, and are then culled as one. */
static void sift_run(run *shapes, const rw_sieve *sieve) {
    rw_float4 offset = (shapes->low + shapes->high) / 2;
    rw_float4 half =
        rw_widened((shapes->high - shapes->low) / 2, offset, &(const rw_pass_traits){0});
    uint32_t reached = rw_sift_bounds(sieve, offset, half);
    bool is_uniform =
        isfinite(half[0] + half[1] + half[2]) && reached == rw_sift_bounds(sieve, offset, -half);
    float gap = sieve->is_orthographic ? 1 : distance_to(offset, half) / slack - shapes->size;
    float most_pixels = gap > 0 ? shapes->size * slack * sieve->pixels_per_metre / gap : INFINITY;
    for (uint32_t i = 0; i < shapes->count; i++) {
        const rw_solid_group *group = shapes->nodes[i]->group;
        const rw_pass_traits *traits = &group->traits;
        uint32_t sighting = is_uniform && !traits->is_outlined && !traits->is_unbounded
                                ? reached & rw_pictures_for(sieve, traits)
                                : rw_sift(sieve, &shapes->boxes[i], traits);
        shapes->sightings[i] = (uint8_t)sighting;
        shapes->levels[i] = group->levels.last;
        if (sighting && !(most_pixels < group->levels.pixels_of_last))
            shapes->levels[i] = (uint8_t)rw_level_of_box(sieve, &group->levels, &shapes->boxes[i],
                                                         shapes->nodes[i]->form.cap);
    }
}

static void add_run(const search *work, const run *shapes, const rw_affine *affines) {
    rw_visible *visible = work->visible;
    rw_instance *instance = visible->fresh.items + visible->fresh.count;
    uint64_t *rank = visible->fresh_ranks.items + visible->fresh.count;
    uint32_t number = visible->first_fresh + visible->fresh.count;
    for (uint32_t i = 0; i < shapes->count; i++) {
        const rw_moving_node *node = shapes->nodes[i];
        const rw_vec3 *position = &affines[node->slot].position;
        if (!shapes->sightings[i])
            continue;
        memcpy(instance, &shapes->boxes[i], offsetof(rw_instance, position));
        rw_instance_place(instance, *position);
        instance->detail = node->form.cap;
        instance++->color = node->color;
        *rank++ = rw_rank_of(RW_SOLID_SHAPE, node->slot);
        add(work, bins_of(work->bins, node->group, shapes->mirrored[i], shapes->levels[i]),
            &node->group->traits, shapes->sightings[i], number++, position);
    }
    visible->fresh.count = number - visible->first_fresh;
}

static void add_moving(const search *work, const rw_retained *retained, const rw_affine *affines) {
    const rw_moving_node *nodes = retained->moving.items;
    run shapes;
    for (uint32_t first = 0; first < retained->moving.count; first += RUN) {
        place_run(&shapes, &work->sieve, affines, nodes + first, nodes + retained->moving.count);
        sift_run(&shapes, &work->sieve);
        add_run(work, &shapes, affines);
    }
}

static void add_drawable(const search *work, const rw_render_list *list,
                         const rw_drawable *drawable) {
    rw_visible *visible = work->visible;
    rw_pass_traits traits = rw_traits_of(drawable);
    rw_view_box box = rw_view_box_of(&work->sieve, &drawable->box);
    uint32_t sighting = rw_sift(&work->sieve, &box, &traits);
    if (!sighting)
        return;
    rw_draw_kind kind = rw_kind_of(list, drawable);
    if (kind.ground) {
        kind.mesh = rw_ground_mesh(kind.ground, drawable, work->view);
    } else if (!kind.primitive) {
        rw_mesh_levels levels = rw_mesh_levels_of(kind.mesh);
        kind.mesh = levels.keys[rw_level_of_box(&work->sieve, &levels, &box, drawable->cap)];
    }
    uint32_t index = visible->fresh.count++;
    visible->fresh.items[index] = rw_instance_of(drawable);
    visible->fresh_ranks.items[index] = drawable->rank;
    add(work, rw_bins_for(work->bins, kind), &traits, sighting, visible->first_fresh + index,
        &drawable->box.position);
}

bool rw_visible_find(rw_visible *visible, const rw_render_list *list, const rw_retained *retained,
                     const rw_view *view, const rw_shadows *shadows) {
    const search work = {rw_sieve_of(view, shadows), view, visible, &visible->bins};
    const rw_resting *resting = &retained->resting;
    size_t most_fresh = (size_t)retained->moving_shapes + list->drawables.count;
    if (!rw_array_reserve(list->allocator, &visible->fresh, most_fresh) ||
        !rw_array_reserve(list->allocator, &visible->fresh_ranks, most_fresh))
        return false;
    if (retained != visible->retained || resting->version != visible->resting_version ||
        memcmp(visible->sieve, (const unsigned char *)&work.sieve, sizeof visible->sieve) != 0 ||
        !rw_bins_rewind(work.bins)) {
        rw_bins_empty(work.bins, list->allocator);
        add_resting(&work, resting);
        rw_bins_mark(work.bins);
        visible->retained = retained;
        visible->resting_version = resting->version;
        memcpy(visible->sieve, &work.sieve, sizeof visible->sieve);
    }
    uint32_t rows = (resting->instances.count + RW_INSTANCES_IN_A_ROW - 1) / RW_INSTANCES_IN_A_ROW;
    visible->first_fresh = rows * RW_INSTANCES_IN_A_ROW;
    visible->fresh.count = 0;
    if (retained->moving_shapes > 0)
        add_moving(&work, retained, rw_world_affines(list->world));
    for (uint32_t i = 0; i < list->drawables.count; i++)
        add_drawable(&work, list, &list->drawables.items[i]);
    return !work.bins->failed;
}

void rw_visible_free(rw_visible *visible, const rw_allocator *allocator) {
    rw_bins_free(&visible->bins);
    rw_array_free(allocator, &visible->fresh);
    rw_array_free(allocator, &visible->fresh_ranks);
}
