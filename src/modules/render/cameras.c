#include "modules/render/cameras.h"

#include "rowan/extend/tree.h"
#include "rowan/transform.h"

/* Whether `first` comes before `second` in scene order. Both are attached. */
static bool comes_before(rw_world *world, rw_node first, rw_node second) {
    rw_node pair[] = {first, second};
    rw_tree_sort(world, pair, RW_COUNT(pair));
    return rw_node_equal(pair[0], first);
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

static rw_view view_of_camera(const rw_camera *camera, const rw_transform *pose, rw_vec2 screen) {
    rw_view view = camera->kind == RW_CAMERA_ORTHOGRAPHIC
                       ? rw_view_orthographic(pose, camera->size, camera->near, camera->far, screen)
                       : rw_view_perspective(pose, camera->fov, camera->near, camera->far, screen);
    view.clear = camera->clear;
    return view;
}

rw_status rw_game_view(rw_render_list *list, rw_scene_hull *hull, rw_vec2 screen, rw_view *view) {
    rw_node chosen = {0};
    rw_status status = rw_query_each(list->cameras, choose_camera, &chosen);
    if (status != RW_OK)
        return status;
    const rw_camera *camera = rw_node_get(list->world, chosen, list->components.camera);
    if (!camera)
        return rw_scene_hull_view(hull, list, screen, view);
    rw_transform pose = rw_node_world_transform(list->world, chosen);
    *view = view_of_camera(camera, &pose, screen);
    return RW_OK;
}
