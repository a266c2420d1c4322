#include "modules/render/draws/bins.h"

#include <string.h>

enum {
    SPARE_BINS = 256,
};

void rw_bins_empty(rw_bins *bins, const rw_allocator *allocator) {
    bins->allocator = allocator;
    bins->count = bins->blended.count = 0;
    bins->failed = false;
    bins->epoch++;
    rw_map_clear(&bins->indices);
    memset(bins->recent, 0, sizeof bins->recent);
}

void rw_bins_mark(rw_bins *bins) {
    bins->resting_count = bins->count;
    bins->resting_blended = bins->blended.count;
    for (uint32_t i = 0; i < bins->count; i++) {
        for (int list = 0; list < RW_LIST_COUNT; list++)
            bins->all.items[i]->resting_counts[list] = bins->all.items[i]->lists[list].count;
    }
}

/* Materials that keep changing leave bins behind. */
bool rw_bins_rewind(rw_bins *bins) {
    if (bins->failed || bins->count > 2 * bins->resting_count + SPARE_BINS)
        return false;
    bins->blended.count = bins->resting_blended;
    for (uint32_t i = 0; i < bins->count; i++) {
        for (int list = 0; list < RW_LIST_COUNT; list++)
            bins->all.items[i]->lists[list].count = bins->all.items[i]->resting_counts[list];
    }
    return true;
}

static rw_bin *add_bin(rw_bins *bins, const rw_draw_kind *kind) {
    if (bins->count == bins->all.count) {
        rw_bin *made = rw_alloc_zeroed(bins->allocator, sizeof *made);
        if (!made || !rw_array_push(bins->allocator, &bins->all, made)) {
            rw_free(bins->allocator, made);
            return NULL;
        }
    }
    rw_bin *bin = bins->all.items[bins->count];
    bin->kind = *kind;
    for (int list = 0; list < RW_LIST_COUNT; list++)
        bin->lists[list].count = bin->resting_counts[list] = 0;
    return rw_map_put(bins->allocator, &bins->indices, &bin->kind, sizeof *kind, bins->count++)
               ? bin
               : NULL;
}

static bool is_same_kind(const rw_draw_kind *first, const rw_draw_kind *second) {
    return first->resolved == second->resolved && first->primitive == second->primitive &&
           first->ground == second->ground && first->model_version == second->model_version &&
           rw_mesh_number(first->mesh) == rw_mesh_number(second->mesh) &&
           first->mirrored == second->mirrored && first->is_skinned == second->is_skinned;
}

static rw_bin *bin_of(rw_bins *bins, const rw_draw_kind *kind) {
    uint64_t mixed = (uintptr_t)kind->resolved + (uintptr_t)kind->primitive +
                     rw_mesh_number(kind->mesh) + ((uint64_t)kind->mirrored << 32);
    rw_bin **recent = &bins->recent[mixed * 0x9E3779B97F4A7C15U >> 56];
    if (!*recent || !is_same_kind(&(*recent)->kind, kind)) {
        const uint32_t *known = rw_map_get(&bins->indices, kind, sizeof *kind);
        *recent = known ? bins->all.items[*known] : add_bin(bins, kind);
    }
    return *recent;
}

static bool shapes_its_shadow(const rw_resolved_material *resolved) {
    return resolved->vertex || resolved->fragment ||
           (resolved->material.transparency != RW_OPAQUE && resolved->images[RW_MAP_COLOR]);
}

/* Most materials make no difference to a shadow, so they share a draw call. */
rw_bin_pair rw_bins_for(rw_bins *bins, rw_draw_kind kind) {
    rw_bin *seen = bin_of(bins, &kind);
    if (!shapes_its_shadow(kind.resolved))
        kind.resolved = &rw_plain_material;
    rw_bin *casting = bin_of(bins, &kind);
    bins->failed |= !seen || !casting;
    return (rw_bin_pair){casting ? seen : NULL, casting};
}

void rw_bins_free(rw_bins *bins) {
    if (!bins->allocator)
        return;
    for (uint32_t i = 0; i < bins->all.count; i++) {
        for (int list = 0; list < RW_LIST_COUNT; list++)
            rw_array_free(bins->allocator, &bins->all.items[i]->lists[list]);
        rw_free(bins->allocator, bins->all.items[i]);
    }
    rw_array_free(bins->allocator, &bins->all);
    rw_array_free(bins->allocator, &bins->blended);
    rw_map_free(bins->allocator, &bins->indices);
}
