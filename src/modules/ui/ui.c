/* The plugin's setup, and what follows from writing a widget. */
#include "modules/ui/ui.h"

#include "modules/ui/state.h"
#include "rowan/extend/engine.h"
#include "rowan/extend/schema.h"
#include "rowan/node.h"

static bool was_clicked(const rw_ui *ui, rw_node node) {
    for (uint32_t i = 0; i < ui->controls.clicked.count; i++) {
        if (rw_node_equal(ui->controls.clicked.items[i], node))
            return true;
    }
    return false;
}

/* Its files are loaded at once, so that a fault shows in a game that is never drawn. The flags that
 * the UI keeps may have come with a copy of another widget. */
static void on_change(rw_world *world, rw_node node, void *data, void *user) {
    rw_ui *ui = user;
    rw_widget *widget = data;
    if (!rw_assets_are_wanted(rw_engine_assets(ui->layout.engine)) ||
        !rw_node_takes_part(world, node))
        return;
    widget->hovered = rw_node_equal(ui->controls.hovered, node);
    widget->clicked = was_clicked(ui, node);
    rw_image_get(rw_engine_assets(ui->layout.engine), widget->texture);
    rw_font_get(ui->layout.engine, widget->font);
    if (widget->focused && !widget->had_focus)
        rw_focus_give(ui, node);
    widget->had_focus = widget->focused;
}

static void on_activate(rw_world *world, rw_node node, void *data, void *user) {
    ((rw_widget *)data)->had_focus = false;
    on_change(world, node, data, user);
}

static void check_font(rw_engine *engine, const char *named) {
    rw_font_get(engine, named);
}

static rw_status add_formats(rw_engine *engine) {
    static const char *const font_properties[] = {"widget.font", NULL};
    static const char *const image_properties[] = {"widget.texture", NULL};
    static const char *const outline_extensions[] = {".ttf", ".otf", ".ttc", NULL};
    static const char *const bitmap_extensions[] = {".fnt", NULL};
    static const rw_format formats[] = {
        {.properties = font_properties, .check = check_font, .extensions = outline_extensions},
        {.check = check_font, .extensions = bitmap_extensions, .relink = rw_bitmap_font_relink},
        {.properties = image_properties, .check = rw_image_check},
    };
    rw_status status = RW_OK;
    for (size_t i = 0; i < RW_COUNT(formats) && status == RW_OK; i++)
        status = rw_engine_add_format(engine, &formats[i]);
    return status;
}

static rw_status register_component(rw_ui *ui) {
    rw_layout *layout = &ui->layout;
    rw_component_def def = rw_widget_def;
    def.activate = on_activate;
    def.change = on_change;
    def.user = ui;
    rw_status status =
        rw_engine_register_builtin(layout->engine, RW_BUILTIN_WIDGET, &def, &layout->widget);
    if (status != RW_OK)
        return status;
    ui->measuring = *layout;
    ui->measuring.is_unscaled = true;
    rw_schema_set_inherit(layout->world, layout->widget, rw_layout_inherit, &ui->measuring);
    return rw_query_create(layout->world, &(rw_term){.component = layout->widget}, 1,
                           &layout->query);
}

static rw_status setup(rw_engine *engine, void *state) {
    static rw_status (*const steps[])(rw_ui *) = {register_component, rw_ui_add_controls,
                                                  rw_ui_add_painter, rw_ui_add_operations};
    rw_ui *ui = state;
    ui->layout.engine = ui->atlas.engine = engine;
    ui->layout.allocator = ui->atlas.arena.allocator = rw_engine_allocator(engine);
    ui->layout.world = rw_engine_world(engine);
    ui->layout.color = rw_engine_builtin(engine, RW_BUILTIN_COLOR);
    rw_status status = rw_font_open_default(engine, &ui->layout.typesetter.default_font)
                           ? add_formats(engine)
                           : RW_INVALID;
    for (size_t i = 0; i < RW_COUNT(steps) && status == RW_OK; i++)
        status = steps[i](ui);
    return status;
}

static void teardown(rw_engine *engine, void *state) {
    rw_ui *ui = state;
    rw_array_free(rw_engine_allocator(engine), &ui->controls.clicks);
    rw_array_free(rw_engine_allocator(engine), &ui->controls.clicked);
    rw_array_free(rw_engine_allocator(engine), &ui->focus.ancestors);
    rw_array_free(rw_engine_allocator(engine), &ui->open_areas);
    rw_size_cache_free(&ui->sizes, rw_engine_allocator(engine));
    rw_atlas_free(&ui->atlas);
    rw_layout_free(&ui->layout);
    rw_layout_free(&ui->measuring);
}

const rw_plugin rw_ui_plugin = {"ui", sizeof(rw_ui), setup, teardown};
