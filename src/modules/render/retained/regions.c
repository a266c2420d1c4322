#include "modules/render/retained/regions.h"

#include "core/base/maths.h"

#include <string.h>

typedef struct item {
    double centre[3];
    const rw_region_member *member;
} item;

typedef struct insertion {
    rw_region **root;
    const rw_allocator *allocator;
    rw_resting_solid *solids;
} insertion;

static const rw_region_bounds no_bounds = {
    {INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}, .least_curve = INFINITY};

/* Unlike fmin and fmax, these are no calls. */
#define LESSER(first, second) ((first) < (second) ? (first) : (second))
#define GREATER(first, second) ((first) > (second) ? (first) : (second))

static void widen(rw_region_bounds *bounds, const rw_region_bounds *by) {
    bounds->low = (rw_vec3){LESSER(bounds->low.x, by->low.x), LESSER(bounds->low.y, by->low.y),
                            LESSER(bounds->low.z, by->low.z)};
    bounds->high =
        (rw_vec3){GREATER(bounds->high.x, by->high.x), GREATER(bounds->high.y, by->high.y),
                  GREATER(bounds->high.z, by->high.z)};
    bounds->least_curve = LESSER(bounds->least_curve, by->least_curve);
    bounds->most_curve = GREATER(bounds->most_curve, by->most_curve);
    bounds->most_reach = GREATER(bounds->most_reach, by->most_reach);
}

static float length_of(rw_vec3f axis) {
    return sqrtf(axis.x * axis.x + axis.y * axis.y + axis.z * axis.z);
}

static rw_region_bounds bounds_of(const rw_region_member *solid) {
    rw_vec3f x = solid->box.x_axis;
    rw_vec3f y = solid->box.y_axis;
    rw_vec3f z = solid->box.z_axis;
    rw_vec3 half = {fabsf(x.x) + fabsf(y.x) + fabsf(z.x), fabsf(x.y) + fabsf(y.y) + fabsf(z.y),
                    fabsf(x.z) + fabsf(y.z) + fabsf(z.z)};
    float width = GREATER(length_of(x), length_of(z));
    float height = length_of(y);
    float curve = GREATER(width, height * solid->cap);
    return (rw_region_bounds){rw_vec3_subtract(solid->box.position, half),
                              rw_vec3_add(solid->box.position, half), curve, curve,
                              GREATER(width, height)};
}

static item item_of(const rw_region_member *member) {
    rw_vec3 centre = member->box.position;
    return (item){{centre.x, centre.y, centre.z}, member};
}

static bool fill_leaf(const insertion *work, rw_region *leaf, const item *items, uint32_t count) {
    if (!rw_array_reserve(work->allocator, &leaf->members, leaf->count + count))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        const rw_region_member *member = items[i].member;
        rw_region_bounds bounds = bounds_of(member);
        widen(&leaf->bounds, &bounds);
        work->solids[member->number].leaf = leaf;
        leaf->members.items[leaf->members.count++] = *member;
        leaf->numbers[leaf->count++] = member->number;
    }
    return true;
}

/* Across the longest side, at the mean. */
static void choose_split(rw_region *region, const item *items, uint32_t count) {
    double low[3] = {INFINITY, INFINITY, INFINITY};
    double high[3] = {-INFINITY, -INFINITY, -INFINITY};
    double sums[3] = {0};
    for (uint32_t i = 0; i < count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            low[axis] = LESSER(low[axis], items[i].centre[axis]);
            high[axis] = GREATER(high[axis], items[i].centre[axis]);
            sums[axis] += items[i].centre[axis];
        }
    }
    for (int axis = 1; axis < 3; axis++) {
        if (high[axis] - low[axis] > high[region->axis] - low[region->axis])
            region->axis = axis;
    }
    region->split = sums[region->axis] / count;
}

/* Puts those of the lower half first, and gives their number. */
static uint32_t partition(const rw_region *region, item *items, uint32_t count) {
    uint32_t lower = 0;
    for (uint32_t i = 0; i < count; i++) {
        item held = items[i];
        items[i] = items[lower];
        items[lower] = held;
        lower += held.centre[region->axis] < region->split;
    }
    return lower;
}

static void sum_halves(rw_region *region) {
    region->count = region->halves[0]->count + region->halves[1]->count;
    region->bounds = region->halves[0]->bounds;
    widen(&region->bounds, &region->halves[1]->bounds);
}

static bool build(const insertion *work, rw_region **place, rw_region *parent, item *items,
                  uint32_t count) {
    rw_region *region = *place = rw_alloc(work->allocator, sizeof *region);
    if (!region)
        return false;
    *region = (rw_region){no_bounds, .built_count = count, .parent = parent, .root = work->root};
    if (count <= RW_MOST_MEMBERS)
        return fill_leaf(work, region, items, count);
    choose_split(region, items, count);
    uint32_t lower = partition(region, items, count);
    /* They all lie in one place. */
    if (lower == 0 || lower == count)
        lower = count / 2;
    if (!build(work, &region->halves[0], region, items, lower) ||
        !build(work, &region->halves[1], region, items + lower, count - lower))
        return false;
    sum_halves(region);
    return true;
}

static item *list_members(const rw_region *region, item *items) {
    if (region->halves[0])
        return list_members(region->halves[1], list_members(region->halves[0], items));
    for (uint32_t i = 0; i < region->count; i++)
        *items++ = item_of(&region->members.items[i]);
    return items;
}

static bool rebuild(const insertion *work, rw_region **place, const item *added, uint32_t count) {
    rw_region *old = *place;
    uint32_t total = old->count + count;
    item *items = rw_alloc(work->allocator, total * sizeof *items);
    if (!items)
        return false;
    memcpy(list_members(old, items), added, count * sizeof *items);
    bool is_built = build(work, place, old->parent, items, total);
    rw_regions_free(&old, work->allocator);
    rw_free(work->allocator, items);
    return is_built;
}

static bool insert(const insertion *work, rw_region **place, item *items, uint32_t count) {
    rw_region *region = *place;
    if (count == 0)
        return true;
    if (!region->halves[0] && region->count + count <= RW_MOST_MEMBERS)
        return fill_leaf(work, region, items, count);
    if (!region->halves[0] || region->count + count > 2 * region->built_count)
        return rebuild(work, place, items, count);
    uint32_t lower = partition(region, items, count);
    if (!insert(work, &region->halves[0], items, lower) ||
        !insert(work, &region->halves[1], items + lower, count - lower))
        return false;
    sum_halves(region);
    return true;
}

bool rw_regions_insert(rw_region **root, const rw_allocator *allocator, rw_resting_solid *solids,
                       const rw_region_member *members, uint32_t count) {
    const insertion work = {root, allocator, solids};
    item *items = rw_alloc(allocator, count * sizeof *items);
    if (!items)
        return false;
    for (uint32_t i = 0; i < count; i++)
        items[i] = item_of(&members[i]);
    bool is_done =
        *root ? insert(&work, root, items, count) : build(&work, root, NULL, items, count);
    rw_free(allocator, items);
    return is_done;
}

static rw_region **place_of(const rw_region *region) {
    rw_region *parent = region->parent;
    return parent ? &parent->halves[parent->halves[1] == region] : region->root;
}

void rw_regions_remove(const rw_allocator *allocator, const rw_resting_solid *solids,
                       uint32_t number) {
    rw_region *leaf = solids[number].leaf;
    uint32_t index = 0;
    while (leaf->numbers[index] != number)
        index++;
    leaf->numbers[index] = leaf->numbers[leaf->count - 1];
    leaf->members.items[index] = leaf->members.items[--leaf->members.count];
    for (rw_region *region = leaf; region; region = region->parent)
        region->count--;
    if (leaf->count > 0)
        return;
    rw_region *parent = leaf->parent;
    if (parent) {
        rw_region *other = parent->halves[parent->halves[0] == leaf];
        *place_of(parent) = other;
        other->parent = parent->parent;
    } else {
        *leaf->root = NULL;
    }
    rw_free(allocator, parent);
    rw_regions_free(&leaf, allocator);
}

void rw_regions_free(rw_region **root, const rw_allocator *allocator) {
    if (!*root)
        return;
    rw_regions_free(&(*root)->halves[0], allocator);
    rw_regions_free(&(*root)->halves[1], allocator);
    rw_array_free(allocator, &(*root)->members);
    rw_free(allocator, *root);
    *root = NULL;
}
