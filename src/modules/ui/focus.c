/* Which button has the focus, and where it goes when that button is out of the player's reach.
 *
 * While a button has the focus the game does not get the arrows, Enter or Space. So the focus moves
 * on within a menu, into a dialog that covers it, and back; but never from a menu that closes to a
 * button that merely happens to be on the screen. */
#include "modules/ui/state.h"
#include "rowan/extend/engine.h"
#include "rowan/node.h"

static void set_flag(rw_widget *widget, bool is_focused) {
    widget->focused = widget->had_focus = is_focused;
}

static bool is_within(const rw_world *world, rw_node node, rw_node top) {
    while (!rw_node_is_null(node) && !rw_node_equal(node, top))
        node = rw_node_parent(world, node);
    return !rw_node_is_null(node);
}

/* Such a button keeps its flag, and so has the focus again when its menu is opened. */
static bool is_in_closed_menu(const rw_ui *ui, rw_node node, rw_node successor) {
    const rw_world *world = ui->layout.world;
    if (!rw_node_takes_part(world, node))
        return true;
    while (!rw_node_is_null(node = rw_node_parent(world, node))) {
        const rw_widget *above = rw_ui_widget(ui, node);
        if (above && !above->visible)
            return !is_within(world, successor, node);
    }
    return false;
}

static void note_ancestors(rw_ui *ui) {
    rw_focus *focus = &ui->focus;
    focus->ancestors.count = 0;
    rw_node above = rw_node_parent(ui->layout.world, focus->node);
    while (!rw_node_is_null(above) && rw_array_push(ui->layout.allocator, &focus->ancestors, above))
        above = rw_node_parent(ui->layout.world, above);
}

void rw_focus_give(rw_ui *ui, rw_node node) {
    rw_focus *focus = &ui->focus;
    rw_widget *former = rw_ui_widget(ui, focus->node);
    if (former && !is_in_closed_menu(ui, focus->node, node))
        set_flag(former, false);
    rw_widget *widget = rw_ui_widget(ui, node);
    set_flag(widget, true);
    widget->focus_turn = ++focus->turns;
    focus->node = node;
    focus->scene = rw_engine_scenes_left(ui->layout.engine);
    focus->was_reached = focus->was_lost = false;
    note_ancestors(ui);
}

static void give_to_box(rw_ui *ui, const rw_widget_box *box) {
    rw_focus_give(ui, box->node);
    ui->focus.rect = box->rect;
    ui->focus.was_reached = true;
}

void rw_focus_step_to(rw_ui *ui, const rw_widget_box *box) {
    rw_widget *former = rw_ui_widget(ui, ui->focus.node);
    if (former) {
        set_flag(former, false);
        former->focus_turn = 0;
    }
    give_to_box(ui, box);
}

rw_widget_box *rw_focus_box(rw_ui *ui) {
    for (uint32_t i = ui->layout.drawn.count; i-- > 0;) {
        rw_widget_box *box = ui->layout.drawn.items[i];
        if (box->widget->focused && rw_box_is_reachable(ui, box, NULL))
            return box;
    }
    return NULL;
}

/* Of the other buttons within reach that have had the focus, the last; or NULL. */
static const rw_widget_box *latest(rw_ui *ui, bool must_be_flagged) {
    const rw_widget_box *best = NULL;
    for (uint32_t i = 0; i < ui->layout.drawn.count; i++) {
        const rw_widget_box *box = ui->layout.drawn.items[i];
        if (box->widget->focus_turn > (best ? best->widget->focus_turn : 0) &&
            (box->widget->focused || !must_be_flagged) &&
            !rw_node_equal(box->node, ui->focus.node) && rw_box_is_reachable(ui, box, NULL))
            best = box;
    }
    return best;
}

/* The button within reach that is nearest to where the focus was, among those below `top`. Of two
 * as near, the later. With `only_children`, those deeper down do not count. */
static const rw_widget_box *nearest_within(rw_ui *ui, rw_node top, bool only_children) {
    const rw_world *world = ui->layout.world;
    rw_rect from = ui->focus.rect;
    const rw_widget_box *best = NULL;
    double least = INFINITY;
    for (uint32_t i = 0; i < ui->layout.boxes.count; i++) {
        const rw_widget_box *box = &ui->layout.boxes.items[i];
        rw_vec2 centre = rw_box_centre(box);
        double distance = round(hypot(centre.x - (from.low.x + from.high.x) / 2,
                                      centre.y - (from.low.y + from.high.y) / 2));
        if (!rw_box_is_usable(box) || distance > least)
            continue;
        bool is_offered = only_children ? rw_node_equal(rw_node_parent(world, box->node), top)
                                        : is_within(world, box->node, top);
        if (is_offered && rw_box_is_reachable(ui, box, NULL)) {
            best = box;
            least = distance;
        }
    }
    return best;
}

static bool has_slid_away(const rw_widget_box *box) {
    return box->rect.high.x < box->clip.low.x || box->rect.low.x > box->clip.high.x ||
           box->rect.high.y < box->clip.low.y || box->rect.low.y > box->clip.high.y;
}

/* Whether what is below the node could be used, as far as the widgets from it up have a say. */
static bool is_open(const rw_ui *ui, rw_node node) {
    if (!rw_node_takes_part(ui->layout.world, node))
        return false;
    const rw_widget_box *box = NULL;
    for (; !box && !rw_node_is_null(node); node = rw_node_parent(ui->layout.world, node))
        box = rw_layout_box_of(&ui->layout, node);
    return !box || (box->is_shown && !box->is_disabled && box->opacity > 0 && !has_slid_away(box));
}

/* Others only arrange things that may have nothing to do with each other, as a HUD and a menu. */
static bool is_menu(const rw_widget_box *box) {
    return box && (box->widget->stack != RW_STACK_NONE || box->fill.color.a > 0);
}

/* Where the button alone has just gone, any widget above it may hold its successor, and its
 * siblings are candidates whatever their parent is. Otherwise only a menu above it may. */
static const rw_widget_box *neighbour(rw_ui *ui, bool is_lost_alone) {
    const rw_focus *focus = &ui->focus;
    const rw_widget_box *found = NULL;
    for (uint32_t i = 0; !found && i < focus->ancestors.count; i++) {
        rw_node above = focus->ancestors.items[i];
        const rw_widget_box *box = rw_layout_box_of(&ui->layout, above);
        if (is_menu(box) || (is_lost_alone && (box || i == 0)))
            found = nearest_within(ui, above, i + 1 == focus->ancestors.count && !box);
    }
    return found;
}

/* A dialog's buttons are below what covers the button, or beside it if that is only its backdrop.
 */
static const rw_widget_box *in_dialog(rw_ui *ui, const rw_widget_box *cover) {
    const rw_widget_box *found = NULL;
    for (rw_node above = cover->node; !found && !rw_node_is_null(above);
         above = rw_node_parent(ui->layout.world, above))
        found = nearest_within(ui, above, false);
    return found;
}

static void move_on(rw_ui *ui, const rw_widget_box *cover) {
    rw_focus *focus = &ui->focus;
    bool is_lost_alone =
        !focus->was_lost && focus->ancestors.count > 0 && is_open(ui, focus->ancestors.items[0]);
    const rw_widget_box *next = NULL;
    if (cover)
        next = in_dialog(ui, cover);
    else if (is_lost_alone)
        next = neighbour(ui, true);
    next = next ? next : latest(ui, false);
    bool is_back = next && !cover && !is_lost_alone;
    next = next ? next : neighbour(ui, false);
    focus->was_lost = true;
    if (!next)
        return;
    rw_widget *former = rw_ui_widget(ui, focus->node);
    if (former && !is_back)
        set_flag(former, false);
    if (former && is_lost_alone && !cover)
        former->focus_turn = 0;
    give_to_box(ui, next);
}

/* A script that clears `focused` hands the keys to the game. */
static void let_go(rw_ui *ui) {
    for (uint32_t i = 0; i < ui->layout.drawn.count; i++)
        ui->layout.drawn.items[i]->widget->focus_turn = 0;
    ui->focus.node = (rw_node){0};
}

void rw_focus_settle(rw_ui *ui, bool is_asking) {
    rw_focus *focus = &ui->focus;
    const rw_widget_box *reopened = latest(ui, true);
    if (reopened) {
        for (uint32_t i = 0; i < ui->layout.drawn.count; i++) {
            const rw_widget_box *box = ui->layout.drawn.items[i];
            if (box->widget->focused && rw_box_is_reachable(ui, box, NULL))
                set_flag(box->widget, false);
        }
        give_to_box(ui, reopened);
    }
    const rw_widget *widget = rw_ui_widget(ui, focus->node);
    if (widget && !widget->focused)
        let_go(ui);
    if (!widget && focus->scene != rw_engine_scenes_left(ui->layout.engine))
        focus->node = (rw_node){0};
    if (rw_node_is_null(focus->node))
        return;
    const rw_widget_box *box = rw_layout_box_of(&ui->layout, focus->node);
    const rw_widget_box *cover;
    if (rw_box_is_reachable(ui, box, &cover)) {
        focus->rect = box->rect;
        focus->was_reached = true;
        focus->was_lost = false;
        note_ancestors(ui);
        return;
    }
    if (box && !focus->was_reached)
        focus->rect = box->rect;
    if (focus->was_reached || is_asking || !rw_box_is_usable(box))
        move_on(ui, cover);
}
