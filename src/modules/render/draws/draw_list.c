#include "modules/render/draws/draw_list.h"

#include "modules/render/color_space.h"
#include "modules/render/draws/radix.h"
#include "rowan/extend/engine.h"
#include "rowan/extend/sort.h"

#include <string.h>

enum {
    /* Numbers are compared and uploaded by pages. A long draw starts on one, so that it stays where
     * it is while the draws before it grow and shrink. */
    PAGE = 1024,
    LONG_DRAW = 4 * PAGE,
    MOST_RANKED = 16384, /* opaque instances; past this, those of a draw come in any order */
};

/* Gives where they start. */
static bool add_numbers(rw_draw_list *draw_list, const uint32_t *numbers, uint32_t count,
                        uint32_t *first) {
    uint32_t known = draw_list->numbers.count;
    *first = count < LONG_DRAW ? draw_list->numbers_used
                               : (draw_list->numbers_used + PAGE - 1) / PAGE * PAGE;
    uint32_t end = draw_list->numbers_used = *first + count;
    if (!rw_array_reserve(draw_list->list->allocator, &draw_list->numbers, end))
        return false;
    if (end > known) {
        memset(draw_list->numbers.items + known, 0xFF, (end - known) * sizeof *numbers);
        draw_list->numbers.count = end;
    }
    for (uint32_t done = 0, step; done < count; done += step) {
        step = count - done < PAGE ? count - done : PAGE;
        uint32_t *place = draw_list->numbers.items + *first + done;
        if (memcmp(place, numbers + done, step * sizeof *numbers) == 0)
            continue;
        memcpy(place, numbers + done, step * sizeof *numbers);
        if (!rw_spans_add(&draw_list->written, draw_list->list->allocator,
                          (rw_span){*first + done, step}, PAGE / 4))
            return false;
    }
    return true;
}

static bool reserve_for_sorting(rw_draw_list *draw_list, uint32_t count) {
    const rw_allocator *allocator = draw_list->list->allocator;
    return rw_array_reserve(allocator, &draw_list->words, 2 * (size_t)count) &&
           rw_array_reserve(allocator, &draw_list->sorted, count);
}

/* NULL when memory runs out. */
static const uint32_t *by_rank(rw_draw_list *draw_list, const uint32_t *numbers, uint32_t count) {
    if (!reserve_for_sorting(draw_list, count))
        return NULL;
    uint64_t *words = draw_list->words.items;
    for (uint32_t i = 0; i < count; i++)
        words[i] = rw_visible_rank(&draw_list->visible, numbers[i]) >> 32 << 32 | numbers[i];
    rw_radix_sort(words, words + count, count);
    for (uint32_t i = 0; i < count; i++)
        draw_list->sorted.items[i] = (uint32_t)words[i];
    return draw_list->sorted.items;
}

static bool add_draw(rw_draw_list *draw_list, rw_pass pass, const rw_bin *bin, int list,
                     bool is_ranked) {
    rw_draw draw = {bin->kind, .count = bin->lists[list].count,
                    .cascade = pass == RW_PASS_SHADOW ? (uint32_t)list : 0};
    if (draw.count == 0)
        return true;
    const uint32_t *numbers = bin->lists[list].items;
    numbers = is_ranked ? by_rank(draw_list, numbers, draw.count) : numbers;
    return numbers && add_numbers(draw_list, numbers, draw.count, &draw.first) &&
           rw_array_push(draw_list->list->allocator, &draw_list->draws[pass], draw);
}

static bool add_shadow_draws(rw_draw_list *draw_list) {
    const rw_bins *bins = &draw_list->visible.bins;
    for (uint32_t i = 0; i < bins->count; i++) {
        for (uint32_t cascade = 0; cascade < draw_list->shadows.count; cascade++) {
            if (!add_draw(draw_list, RW_PASS_SHADOW, bins->all.items[i], (int)cascade, false))
                return false;
        }
    }
    return true;
}

static int compare_draws(const void *first, const void *second, void *user) {
    const rw_draw_list *draw_list = user;
    const uint32_t *numbers = draw_list->numbers.items;
    uint64_t one = rw_visible_rank(&draw_list->visible, numbers[((const rw_draw *)first)->first]);
    uint64_t other =
        rw_visible_rank(&draw_list->visible, numbers[((const rw_draw *)second)->first]);
    return RW_COMPARE(one, other);
}

/* Of surfaces in one plane the last shows, so their order must not depend on which have moved. */
static bool add_opaque_draws(rw_draw_list *draw_list, rw_pass pass, int list) {
    const rw_bins *bins = &draw_list->visible.bins;
    uint64_t total = 0;
    for (uint32_t i = 0; i < bins->count; i++)
        total += bins->all.items[i]->lists[list].count;
    for (uint32_t i = 0; i < bins->count; i++) {
        if (!add_draw(draw_list, pass, bins->all.items[i], list, total <= MOST_RANKED))
            return false;
    }
    rw_sort_with(draw_list->draws[pass].items, draw_list->draws[pass].count, sizeof(rw_draw),
                 compare_draws, draw_list);
    return true;
}

/* A number that is lower for a greater depth. */
static uint32_t farthest_first(double depth) {
    float rounded = (float)depth + 0.0F;
    uint32_t bits;
    memcpy(&bits, &rounded, sizeof bits);
    return bits >> 31 ? bits : ~bits & 0x7FFFFFFFu;
}

static int compare_blended(const void *first, const void *second, void *user) {
    const rw_visible *visible = user;
    const rw_blended_instance *all = visible->bins.blended.items;
    uint64_t one = rw_visible_rank(visible, all[(uint32_t) * (const uint64_t *)first].number);
    uint64_t other = rw_visible_rank(visible, all[(uint32_t) * (const uint64_t *)second].number);
    return RW_COMPARE(one, other);
}

/* Leaves their indices in the lower halves of the words. */
static void sort_blended(rw_draw_list *draw_list) {
    const rw_bins *bins = &draw_list->visible.bins;
    uint32_t count = bins->blended.count;
    uint64_t *words = draw_list->words.items;
    for (uint32_t i = 0; i < count; i++)
        words[i] = (uint64_t)farthest_first(bins->blended.items[i].depth) << 32 | i;
    rw_radix_sort(words, words + count, count);
    for (uint32_t start = 0, end = 1; start < count; start = end++) {
        while (end < count && words[end] >> 32 == words[start] >> 32)
            end++;
        if (end - start > 1)
            rw_sort_with(words + start, end - start, sizeof *words, compare_blended,
                         &draw_list->visible);
    }
}

/* Batches the groups of quads that come before something of this order and depth. */
static bool add_groups_before(rw_draw_list *draw_list, int64_t order, double depth) {
    const rw_canvas *canvas = draw_list->quads.canvas;
    for (; draw_list->groups_done < canvas->groups.count; draw_list->groups_done++) {
        const rw_quad_group *group = &canvas->groups.items[draw_list->groups_done];
        if (group->order > order || (group->order == order && group->depth <= depth))
            break;
        if (!rw_quads_add_group(&draw_list->quads, group))
            return false;
    }
    return true;
}

static bool finish_quads(rw_draw_list *draw_list) {
    if (!add_groups_before(draw_list, INT64_MAX, -INFINITY))
        return false;
    draw_list->world_batch_count = rw_quads_close_batches(&draw_list->quads);
    return rw_quads_add_screen(&draw_list->quads) && rw_quads_finish(&draw_list->quads);
}

static bool add_blended_draws(rw_draw_list *draw_list) {
    const rw_bins *bins = &draw_list->visible.bins;
    uint32_t count = bins->blended.count;
    uint32_t first;
    if (count == 0)
        return true;
    if (!reserve_for_sorting(draw_list, count))
        return false;
    sort_blended(draw_list);
    for (uint32_t i = 0; i < count; i++)
        draw_list->sorted.items[i] =
            bins->blended.items[(uint32_t)draw_list->words.items[i]].number;
    if (!add_numbers(draw_list, draw_list->sorted.items, count, &first))
        return false;
    const rw_bin *last_bin = NULL;
    rw_draw *last = NULL;
    for (uint32_t i = 0; i < count; i++) {
        const rw_blended_instance *blended =
            &bins->blended.items[(uint32_t)draw_list->words.items[i]];
        if (!add_groups_before(draw_list, 0, blended->depth))
            return false;
        rw_draw draw = {blended->bin->kind, first + i,
                        .quads_before = rw_quads_close_batches(&draw_list->quads)};
        if (!last || blended->bin != last_bin || last->quads_before != draw.quads_before) {
            if (!rw_array_push(draw_list->list->allocator, &draw_list->draws[RW_PASS_BLENDED],
                               draw))
                return false;
            last = &draw_list->draws[RW_PASS_BLENDED]
                        .items[draw_list->draws[RW_PASS_BLENDED].count - 1];
        }
        last->count++;
        last_bin = blended->bin;
    }
    return true;
}

static void start_afresh(rw_draw_list *draw_list, const rw_render_list *list,
                         const rw_canvas *canvas) {
    draw_list->list = list;
    draw_list->view = canvas->view;
    draw_list->time = rw_engine_time(list->engine)->now;
    draw_list->blends_srgb = rw_blends_in_srgb(list);
    draw_list->groups_done = draw_list->numbers_used = draw_list->written.count = 0;
    for (rw_pass pass = 0; pass < RW_PASS_COUNT; pass++)
        draw_list->draws[pass].count = 0;
}

rw_status rw_draw_list_make(rw_draw_list *draw_list, const rw_render_list *list,
                            const rw_retained *retained, const rw_canvas *canvas) {
    const rw_view *view = &canvas->view;
    start_afresh(draw_list, list, canvas);
    rw_lights_choose(&draw_list->lights, list, view, draw_list->blends_srgb);
    rw_shadows_fit(&draw_list->shadows, list, retained, view, draw_list->lights.sun_direction);
    if (!rw_visible_find(&draw_list->visible, list, retained, view, &draw_list->shadows) ||
        !add_shadow_draws(draw_list) ||
        !add_opaque_draws(draw_list, RW_PASS_OPAQUE, RW_LIST_OPAQUE) ||
        !add_opaque_draws(draw_list, RW_PASS_OUTLINE, RW_LIST_OUTLINE))
        return RW_NO_MEMORY;
    rw_quads_start(&draw_list->quads, canvas, draw_list->draws[RW_PASS_OPAQUE].count > 0);
    return add_blended_draws(draw_list) && finish_quads(draw_list) ? RW_OK : RW_NO_MEMORY;
}

void rw_draw_list_free(rw_draw_list *draw_list, const rw_allocator *allocator) {
    rw_quads_free(&draw_list->quads, allocator);
    rw_visible_free(&draw_list->visible, allocator);
    rw_array_free(allocator, &draw_list->numbers);
    rw_array_free(allocator, &draw_list->written);
    rw_array_free(allocator, &draw_list->words);
    rw_array_free(allocator, &draw_list->sorted);
    for (rw_pass pass = 0; pass < RW_PASS_COUNT; pass++)
        rw_array_free(allocator, &draw_list->draws[pass]);
}
