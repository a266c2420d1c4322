#include "modules/render/retained/resting.h"

#include "rowan/extend/sort.h"

enum {
    WIDEST_GAP = 4, /* instances that are uploaded again, to save a call */
};

typedef struct group_key {
    rw_draw_kind kind;
    rw_pass_traits traits;
} group_key;

rw_solid_group *rw_group_join(rw_resting *resting, const rw_render_list *list,
                              const rw_drawable *drawable) {
    group_key key = {rw_kind_of(list, drawable), rw_traits_of(drawable)};
    key.kind.mirrored = false;
    rw_solid_group *group =
        rw_records_get(&resting->groups, list->allocator, &key, sizeof key, sizeof *group);
    if (!group || group->record.users++ > 0)
        return group;
    group->kind = key.kind;
    group->traits = key.traits;
    group->levels = rw_mesh_levels_of(key.kind.mesh);
    group->epoch = 0;
    group->material = key.kind.resolved->record;
    group->base = group->material ? key.kind.resolved->base : key.kind.resolved;
    if (group->material)
        group->material->users++;
    return group;
}

void rw_group_leave(rw_solid_group *group) {
    if (--group->record.users == 0 && group->material)
        group->material->users--;
}

void rw_resting_start(rw_resting *resting, const rw_allocator *allocator) {
    resting->written.count = 0;
    rw_records_trim(&resting->groups, allocator, UINT64_MAX);
}

void rw_resting_remove(rw_resting *resting, const rw_allocator *allocator, uint32_t first) {
    while (first) {
        rw_resting_solid *solid = &resting->solids.items[first - 1];
        rw_regions_remove(allocator, resting->solids.items, first - 1);
        rw_group_leave(solid->group);
        uint32_t next = solid->next;
        solid->next = resting->first_free;
        resting->first_free = first;
        first = next;
        resting->version++;
        if (--resting->count == 0)
            resting->first_free = resting->solids.count = resting->instances.count = 0;
    }
}

static bool take_number(rw_resting *resting, const rw_allocator *allocator, uint32_t *number) {
    if (resting->first_free) {
        *number = resting->first_free - 1;
        resting->first_free = resting->solids.items[*number].next;
        return true;
    }
    *number = resting->solids.count;
    return rw_array_push(allocator, &resting->solids, (rw_resting_solid){0}) &&
           rw_array_push(allocator, &resting->instances, (rw_instance){0});
}

bool rw_resting_add(rw_resting *resting, const rw_render_list *list, const rw_drawable *drawable,
                    uint32_t *first) {
    const rw_allocator *allocator = list->allocator;
    rw_solid_group *group = rw_group_join(resting, list, drawable);
    uint32_t number;
    if (!group || !take_number(resting, allocator, &number))
        return false;
    resting->solids.items[number] = (rw_resting_solid){drawable->rank, NULL, group, *first};
    resting->instances.items[number] = rw_instance_of(drawable);
    *first = number + 1;
    resting->count++;
    resting->version++;
    bool is_awaiting = group->arrivals[0].count + group->arrivals[1].count > 0;
    return (is_awaiting || rw_array_push(allocator, &resting->awaiting, group)) &&
           rw_array_push(allocator, &group->arrivals[drawable->mirrored],
                         (rw_region_member){drawable->box, drawable->cap, number}) &&
           rw_spans_add(&resting->written, allocator, (rw_span){number, 1}, 0);
}

static int compare_spans(const void *first, const void *second) {
    return ((const rw_span *)first)->first < ((const rw_span *)second)->first ? -1 : 1;
}

/* In place, so it needs no memory. */
static void join_spans(rw_spans *spans, const rw_allocator *allocator) {
    uint32_t count = spans->count;
    rw_sort(spans->items, count, sizeof(rw_span), compare_spans);
    spans->count = 0;
    for (uint32_t i = 0; i < count; i++)
        rw_spans_add(spans, allocator, spans->items[i], WIDEST_GAP);
}

bool rw_resting_finish(rw_resting *resting, const rw_allocator *allocator) {
    while (resting->awaiting.count > 0) {
        rw_solid_group *group = resting->awaiting.items[--resting->awaiting.count];
        for (int side = 0; side < 2; side++) {
            if (group->arrivals[side].count > 0 &&
                !rw_regions_insert(&group->regions[side], allocator, resting->solids.items,
                                   group->arrivals[side].items, group->arrivals[side].count))
                return false;
            rw_array_free(allocator, &group->arrivals[side]);
        }
    }
    join_spans(&resting->written, allocator);
    return true;
}

void rw_resting_clear(rw_resting *resting, const rw_allocator *allocator) {
    for (uint32_t i = 0; i < resting->groups.all.count; i++) {
        rw_solid_group *group = (rw_solid_group *)resting->groups.all.items[i];
        if (group->record.users > 0 && group->material)
            group->material->users--;
        for (int side = 0; side < 2; side++) {
            rw_regions_free(&group->regions[side], allocator);
            rw_array_free(allocator, &group->arrivals[side]);
        }
    }
    rw_records_free(&resting->groups, allocator);
    rw_array_free(allocator, &resting->solids);
    rw_array_free(allocator, &resting->instances);
    rw_array_free(allocator, &resting->written);
    rw_array_free(allocator, &resting->awaiting);
    *resting = (rw_resting){.version = resting->version + 1};
}
