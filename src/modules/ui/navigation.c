/* Where the arrows and Tab take the focus. */
#include "modules/ui/state.h"

/* A button that lies off to one side counts as this many times as far. */
static const double sideways_cost = 3;

static double gap_between(double low, double high, double other_low, double other_high) {
    return fmax(fmax(other_low - high, low - other_high), 0);
}

/* Lower is better. What lies behind comes after all that lies ahead, the farthest first, so that
 * the focus wraps round. Infinity for what is level with it. */
static double cost_of_move(const rw_widget_box *from, const rw_widget_box *to,
                           rw_ui_command command) {
    const double past_any_screen = 1e12;
    bool is_across = command == RW_UI_LEFT || command == RW_UI_RIGHT;
    rw_rect own = from->rect;
    rw_rect other = to->rect;
    rw_vec2 gap = {gap_between(own.low.x, own.high.x, other.low.x, other.high.x),
                   gap_between(own.low.y, own.high.y, other.low.y, other.high.y)};
    rw_vec2 apart = {rw_box_centre(to).x - rw_box_centre(from).x,
                     rw_box_centre(to).y - rw_box_centre(from).y};
    double ahead =
        (is_across ? apart.x : apart.y) * (command == RW_UI_LEFT || command == RW_UI_UP ? -1 : 1);
    double aside = is_across ? sideways_cost * gap.y + fabs(apart.y) / 16
                             : sideways_cost * gap.x + fabs(apart.x) / 16;
    double own_length = is_across ? own.high.x - own.low.x : own.high.y - own.low.y;
    double other_length = is_across ? other.high.x - other.low.x : other.high.y - other.low.y;
    if (fabs(ahead) < fmax(own_length, other_length) / 2)
        return INFINITY;
    return ahead + aside + (ahead < 0 ? past_any_screen : 0);
}

static double cost_of(const rw_ui *ui, const rw_widget_box *from, const rw_widget_box *to,
                      rw_ui_command command) {
    if (command != RW_UI_NEXT && command != RW_UI_PREVIOUS)
        return cost_of_move(from, to, command);
    ptrdiff_t steps = command == RW_UI_NEXT ? to - from : from - to;
    return (double)(steps > 0 ? steps : steps + ui->layout.boxes.count);
}

void rw_focus_move(rw_ui *ui, const rw_widget_box *from, rw_ui_command command) {
    const rw_widget_box *best = from;
    double least = INFINITY;
    for (uint32_t i = 0; i < ui->layout.drawn.count; i++) {
        rw_widget_box *box = ui->layout.drawn.items[i];
        double cost = cost_of(ui, from, box, command);
        if (box != from && cost < least && rw_box_is_reachable(ui, box, NULL)) {
            best = box;
            least = cost;
        }
    }
    rw_focus_step_to(ui, best);
}
