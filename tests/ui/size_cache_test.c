#include "modules/render/render.h"
#include "modules/ui/state.h"
#include "modules/ui/ui.h"
#include "render/studio.h"
#include "rowan/extend/engine.h"

enum {
    NODES = 24,
};

static rw_ui *open_ui(studio *set) {
    static const rw_plugin *const plugins[] = {&rw_render_plugin, &rw_ui_plugin, NULL};
    studio_prepare(set);
    set->options.plugins = plugins;
    studio_write_image(set, "wide.png", "rgb");
    studio_start(set, "");
    return rw_engine_plugin_state(set->engine, &rw_ui_plugin);
}

static void write_widget(const rw_layout *layout, rw_node node, uint64_t *seed) {
    static const char *const texts[] = {"", "Go", "several words that may wrap", "two\nlines"};
    rw_widget widget = *(const rw_widget *)rw_widget_def.defaults;
    widget.kind = (rw_widget_kind)test_random(seed, 4);
    widget.anchor = (int32_t)test_random(seed, 9);
    widget.stack = (rw_stack)test_random(seed, 3);
    widget.text = texts[test_random(seed, RW_COUNT(texts))];
    widget.texture = widget.kind == RW_WIDGET_IMAGE ? "art/wide.png" : "";
    widget.gap = test_random_between(seed, 0, 5);
    widget.given.padding = test_random(seed, 2);
    widget.padding = widget.given.padding ? test_random_between(seed, 1, 5) : widget.padding;
    widget.visible = test_random(seed, 6) > 0;
    widget.design_height = test_random(seed, 6) ? 0 : test_random_between(seed, 50, 300);
    for (int axis = 0; axis < RW_AXES; axis++) {
        widget.stretch[axis] = test_random(seed, 4) ? 0 : test_random_between(seed, 0.1, 1);
        widget.given.size[axis] = test_random(seed, 4) == 0;
        if (widget.given.size[axis])
            widget.size[axis] = test_random_between(seed, 10, 90);
    }
    cr_assert_eq(rw_node_set(layout->world, node, layout->widget, &widget), RW_OK);
}

static void change(studio *set, const rw_layout *layout, rw_node nodes[NODES], uint64_t *seed) {
    rw_world *world = set->world;
    rw_node *node = &nodes[test_random(seed, NODES)];
    rw_node other = nodes[test_random(seed, 1 + test_random(seed, NODES))];
    if (!rw_node_is_valid(world, other))
        other = rw_world_root(world);
    uint32_t kind = test_random(seed, 16);
    if (!rw_node_is_valid(world, *node)) {
        *node = rw_node_create(world, other, NULL);
        kind = 15;
    }
    if (kind == 0) {
        rw_node_destroy(world, *node);
        rw_world_flush(world);
    } else if (kind == 1) {
        rw_node_remove(world, *node, layout->widget);
    } else if (kind == 2) {
        rw_node_set_enabled(world, *node, layout->widget, test_random(seed, 4));
    } else if (kind == 3) {
        rw_node_set_active(world, *node, test_random(seed, 4));
    } else if (kind < 7) {
        rw_node_set_parent(world, *node, other, RW_KEEP_LOCAL);
    } else if (kind < 9) {
        rw_node_move_before(world, *node, rw_node_first_child(world, rw_node_parent(world, *node)));
    } else if (kind == 9 && test_random(seed, 4) == 0) {
        rw_input_push(set->engine, (rw_input_event){.kind = RW_INPUT_RESIZE,
                                                    .x = 100 + test_random(seed, 200),
                                                    .y = 100 + test_random(seed, 200)});
        studio_wait(set, 1);
    } else {
        write_widget(layout, *node, seed);
    }
}

/* False if it takes no part. */
static bool expect_as_laid_out(studio *set, rw_layout *layout, rw_node node, int step) {
    rw_rect rect;
    rw_status status = rw_widget_rect(set->engine, node, &rect);
    cr_assert(rw_layout_update(layout, rw_input_screen_size(set->engine)));
    const rw_widget_box *box = rw_layout_box_of(layout, node);
    cr_assert_eq(status == RW_OK, box != NULL, "step %d", step);
    cr_assert(!box || (rect.low.x == box->rect.low.x && rect.low.y == box->rect.low.y &&
                       rect.high.x == box->rect.high.x && rect.high.y == box->rect.high.y),
              "step %d", step);
    return box != NULL;
}

Test(size_cache, a_rectangle_is_that_of_a_whole_layout_after_any_changes) {
    studio set;
    rw_ui *ui = open_ui(&set);
    rw_node nodes[NODES] = {0};
    uint64_t seed = 19;
    int compared = 0;
    for (int step = 0; step < 8000; step++) {
        change(&set, &ui->layout, nodes, &seed);
        for (uint32_t asks = test_random(&seed, 3); asks > 0; asks--)
            compared +=
                expect_as_laid_out(&set, &ui->layout, nodes[test_random(&seed, NODES)], step);
    }
    cr_expect_gt(compared, 2000);
    studio_close(&set);
}

Test(size_cache, only_very_deep_widgets_need_a_whole_layout) {
    studio set;
    rw_ui *ui = open_ui(&set);
    rw_node node = rw_world_root(set.world);
    uint64_t seed = 3;
    for (int depth = 0; depth < 70; depth++) {
        node = rw_node_create(set.world, node, NULL);
        write_widget(&ui->layout, node, &seed);
        rw_rect rect;
        cr_assert_eq(rw_widget_rect(set.engine, node, &rect), RW_OK);
        cr_expect(depth > 20 || ui->layout.boxes.count == (uint32_t)depth);
        cr_expect(expect_as_laid_out(&set, &ui->layout, node, depth));
    }
    studio_close(&set);
}
