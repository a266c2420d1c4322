/* Whether the pointer could click a button. Keys and pads reach exactly the same ones. */
#include "modules/ui/state.h"

/* The pointer stands on whole pixels. */
static rw_rect pixels_of(const rw_widget_box *box) {
    return (rw_rect){{ceil(fmax(box->rect.low.x, box->clip.low.x)),
                      ceil(fmax(box->rect.low.y, box->clip.low.y))},
                     {ceil(fmin(box->rect.high.x, box->clip.high.x)),
                      ceil(fmin(box->rect.high.y, box->clip.high.y))}};
}

static bool is_empty(rw_rect rect) {
    return !(rect.low.x < rect.high.x && rect.low.y < rect.high.y);
}

static rw_rect overlap_of(rw_rect one, rw_rect other) {
    return (rw_rect){{fmax(one.low.x, other.low.x), fmax(one.low.y, other.low.y)},
                     {fmin(one.high.x, other.high.x), fmin(one.high.y, other.high.y)}};
}

/* Puts back the up to four parts of `rect` that lie around `hole`. False when memory runs out. */
static bool keep_around(rw_ui *ui, rw_rect rect, rw_rect hole, uint32_t above) {
    const rw_rect parts[] = {{rect.low, {rect.high.x, hole.low.y}},
                             {{rect.low.x, hole.high.y}, rect.high},
                             {{rect.low.x, hole.low.y}, {hole.low.x, hole.high.y}},
                             {{hole.high.x, hole.low.y}, {rect.high.x, hole.high.y}}};
    for (size_t i = 0; i < RW_COUNT(parts); i++) {
        rw_open_area area = {parts[i], above};
        if (!is_empty(area.rect) && !rw_array_push(ui->layout.allocator, &ui->open_areas, area))
            return false;
    }
    return true;
}

/* Cuts out of the box what is drawn over it, from the top down, until a piece is left or none is.
 * Without the memory to tell, the button keeps the benefit of the doubt. */
static bool is_exposed(rw_ui *ui, const rw_widget_box *box, const rw_widget_box **cover) {
    const rw_layout *layout = &ui->layout;
    rw_open_area area = {pixels_of(box), layout->drawn.count};
    ui->open_areas.count = 0;
    if (!box->is_shown || !rw_box_stops_pointer(box) || is_empty(area.rect))
        return false;
    while (--area.above > box->place) {
        const rw_widget_box *other = layout->drawn.items[area.above];
        rw_rect hole = overlap_of(area.rect, pixels_of(other));
        if (other->button == box->button || is_empty(hole) || !rw_box_stops_pointer(other))
            continue;
        *cover = *cover ? *cover : other;
        if (!keep_around(ui, area.rect, hole, area.above))
            return true;
        if (ui->open_areas.count == 0)
            return false;
        area = ui->open_areas.items[--ui->open_areas.count];
    }
    return true;
}

bool rw_box_is_reachable(rw_ui *ui, const rw_widget_box *button, const rw_widget_box **cover) {
    const rw_widget_box *unwanted;
    cover = cover ? cover : &unwanted;
    *cover = NULL;
    if (!rw_box_is_usable(button))
        return false;
    const rw_widget_box *end = rw_box_end(&ui->layout, button);
    for (const rw_widget_box *part = button; part < end; part++) {
        if (part->button == button && is_exposed(ui, part, cover))
            return true;
    }
    return false;
}
