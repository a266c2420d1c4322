#include "modules/render/cameras.h"

#include "modules/render/framing.h"
#include "modules/render/list/gathering.h"
#include "rowan/node.h"
#include "rowan/transform.h"

static uint32_t depth_of(const rw_world *world, rw_node node) {
    uint32_t depth = 0;
    for (; !rw_node_is_null(node); node = rw_node_parent(world, node))
        depth++;
    return depth;
}

static rw_node climb(const rw_world *world, rw_node node, uint32_t from_depth, uint32_t to_depth) {
    for (; from_depth > to_depth; from_depth--)
        node = rw_node_parent(world, node);
    return node;
}

/* Whether `first` comes before `second` in scene order. Both are attached. */
static bool comes_before(const rw_world *world, rw_node first, rw_node second) {
    uint32_t first_depth = depth_of(world, first);
    uint32_t second_depth = depth_of(world, second);
    first = climb(world, first, first_depth, second_depth);
    second = climb(world, second, second_depth, first_depth);
    if (rw_node_equal(first, second))
        return first_depth < second_depth;
    while (!rw_node_equal(rw_node_parent(world, first), rw_node_parent(world, second))) {
        first = rw_node_parent(world, first);
        second = rw_node_parent(world, second);
    }
    rw_node sibling = rw_node_first_child(world, rw_node_parent(world, first));
    while (!rw_node_equal(sibling, first) && !rw_node_equal(sibling, second))
        sibling = rw_node_next_sibling(world, sibling);
    return rw_node_equal(sibling, first);
}

static void choose_camera(rw_world *world, const rw_batch *batch, void *user) {
    rw_node *chosen = user;
    const rw_camera *cameras = batch->columns[0];
    for (uint32_t row = 0; row < batch->nodes.count; row++) {
        rw_node node = batch->nodes.items[row];
        if (cameras[row].active && (rw_node_is_null(*chosen) || comes_before(world, node, *chosen)))
            *chosen = node;
    }
}

typedef struct flat_framing {
    rw_framing *framing;
    const rw_painter *painter;
} flat_framing;

static void frame_extents(rw_world *world, const rw_batch *batch, void *user) {
    const flat_framing *work = user;
    for (uint32_t row = 0; row < batch->nodes.count; row++) {
        rw_node node = batch->nodes.items[row];
        rw_rect rect;
        if (!work->painter->extent(node, &rect, work->painter->user))
            continue;
        rw_affine placement = rw_node_world_affine(world, node);
        rw_affine box = rw_box_of_rect(&placement, rect);
        if (rw_box_has_size(&box))
            rw_framing_add(work->framing, &box);
    }
}

static rw_status frame_painter(rw_world *world, const rw_painter *painter, rw_framing *framing) {
    if (!painter->extent)
        return RW_OK;
    rw_query *query;
    rw_status status =
        rw_query_create(world, &(rw_term){.component = painter->component}, 1, &query);
    if (status != RW_OK)
        return status;
    status = rw_query_each(query, frame_extents, &(flat_framing){framing, painter});
    rw_query_destroy(query);
    return status;
}

static rw_status frame_list(rw_render_list *list, rw_vec2 screen, rw_view *view) {
    const rw_drawing *drawing = rw_engine_drawing(list->engine);
    rw_status status = rw_render_list_gather(list);
    rw_framing framing = rw_framing_start(screen, list->is_flat);
    for (uint32_t i = 0; i < list->drawables.count; i++)
        rw_framing_add(&framing, &list->drawables.items[i].box);
    for (uint32_t i = 0; status == RW_OK && i < drawing->painters.count; i++)
        status = frame_painter(list->world, &drawing->painters.items[i], &framing);
    if (!framing.has_boxes)
        framing = rw_framing_start(screen, false);
    *view = rw_framing_view(&framing);
    return status;
}

static rw_view view_of_camera(const rw_camera *camera, const rw_transform *pose, rw_vec2 screen) {
    rw_view view = camera->kind == RW_CAMERA_ORTHOGRAPHIC
                       ? rw_view_orthographic(pose, camera->size, camera->near, camera->far, screen)
                       : rw_view_perspective(pose, camera->fov, camera->near, camera->far, screen);
    view.clear = camera->clear;
    return view;
}

rw_status rw_game_view(rw_render_list *list, rw_vec2 screen, rw_view *view) {
    rw_node chosen = {0};
    rw_status status = rw_query_each(list->cameras, choose_camera, &chosen);
    if (status != RW_OK)
        return status;
    const rw_camera *camera = rw_node_get(list->world, chosen, list->components.camera);
    if (!camera)
        return frame_list(list, screen, view);
    rw_transform pose = rw_node_world_transform(list->world, chosen);
    *view = view_of_camera(camera, &pose, screen);
    return RW_OK;
}
