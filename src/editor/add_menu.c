#include "editor/add_menu.h"

#include "core/base/path.h"
#include "core/base/spelling.h"
#include "core/text/text_editor.h"
#include "editor/changes.h"
#include "editor/node_actions.h"
#include "editor/panels/asset_list.h"
#include "editor/selecting.h"
#include "editor/viewport/camera.h"
#include "rowan/extend/formats.h"

static const struct template {
    const char *menu, *name;
    const char *keys; /* TOML */
    double lift;      /* so that it stands on the place that it is put at */
    const char *tip;
}
templates[] = {
    {NULL, "Empty", "", 0, "A node that only holds others"},
    {NULL, "Cube", "shape = 'cuboid'\ncollider = 'cuboid'", 0.5, "A solid box, a metre each way"},
    {NULL, "Sphere", "shape = 'ball'\ncollider = 'ball'", 0.5, "A solid ball, a metre across"},
    {NULL, "Capsule", "shape = 'capsule'\ncollider = 'capsule'", 1,
     "A solid capsule, two metres tall"},
    {NULL, "Floor",
     "shape.half_extents = [10, 0.25, 10]\ncollider.half_extents = [10, 0.25, 10]\ncolor = "
     "'#7d8590'",
     -0.25, "A solid slab, twenty metres each way"},
    {NULL, "Terrain", "terrain = {}", 0, "Ground to sculpt and paint with the brushes"},
    {NULL, "Model", "mesh_renderer = {}", 0,
     "A glTF file. Dragging one from the assets does the same"},
    {NULL, "Camera", "camera = {}", 0, "A camera that looks as the viewport does now"},
    {"Light", "Point Light", "light = 'point'", 1.5, "It shines all around"},
    {"Light", "Spot Light", "light = 'spot'\nrotation_degrees = [-90, 0, 0]", 3,
     "It shines in a cone"},
    {"Light", "Directional Light", "light = 'directional'\nrotation_degrees = [-50, 30, 0]", 3,
     "Parallel light, beside the scene's sun"},
    {"Physics", "Crate",
     "shape = 'cuboid'\ncollider = 'cuboid'\nbody = 'dynamic'\ncolor = '#c98f4e'", 0.5,
     "A box that falls and tumbles"},
    {"Physics", "Character", "shape = 'capsule'\ncollider = 'capsule'\nbody = 'character'", 1,
     "A body that a script walks about"},
    {"Physics", "Trigger", "collider = 'cuboid'\ntrigger = true", 0.5,
     "An unseen box that reports what enters it"},
    {"2D", "Sprite", "sprite = {}", 0, "An image. Dragging one from the assets does the same"},
    {"2D", "Rectangle", "shape2d = 'rect'\ncollider2d = 'rect'", 0, "A solid, flat rectangle"},
    {"2D", "Circle", "shape2d = 'circle'\ncollider2d = 'circle'", 0, "A solid, flat circle"},
    {"2D", "Tile Map", "tilemap = {}", 0, "A map made in Tiled"},
    {"2D", "2D Camera", "camera = 'orthographic'", 0,
     "A camera that looks along -Z with no perspective"},
    {"UI", "Label", "widget = { kind = 'label', text = 'Label' }", 0, "Text on the screen"},
    {"UI", "Button", "widget = { kind = 'button', text = 'Button', anchor = 'center' }", 0,
     "It calls a function of its script"},
    {"UI", "Panel", "widget = { kind = 'panel', width = 240, height = 160 }", 0,
     "A box for other widgets"},
    {"Effects", "Particles", "particle_emitter = {}", 0, "It plays an effect file"},
    {"Effects", "Sound", "audio_source = {}", 0, "It plays a WAV, Ogg, MP3 or FLAC file"},
};

static void put_at(rw_editor *editor, rw_node node, rw_vec3 point, const rw_quat *turn) {
    rw_affine above = rw_node_world_affine(editor->world, rw_node_parent(editor->world, node));
    rw_transform local = rw_node_transform(editor->world, node);
    double step = editor->preferences.snaps ? editor->preferences.move_step : 0.01;
    point = (rw_vec3){rw_round_to(point.x, step), rw_round_to(point.y, 0.01),
                      rw_round_to(point.z, step)};
    local.rotation = turn ? *turn : local.rotation;
    if (rw_affine_inverse_point(&above, point, &local.position))
        rw_edit_set_transform(editor->session, node, &local);
}

static rw_node add_named(rw_editor *editor, const char *name, rw_node parent) {
    parent = rw_parent_for_new(editor, parent);
    rw_node node = {0};
    const char *free_name = name;
    for (int number = 2;
         number < 10000 && !rw_node_is_null(rw_node_find(editor->world, parent, free_name));
         number++)
        free_name = rw_editor_format(editor, "%s%d", name, number);
    rw_edit_add(editor->session, free_name, parent, &node);
    return node;
}

static void finish(rw_editor *editor, rw_node node) {
    rw_end_gesture(editor);
    if (!rw_node_is_null(node))
        rw_select_node(editor, node);
}

static void position_new_node(rw_editor *editor, rw_node node, const struct template *kind,
                              rw_vec3 point) {
    const rw_view *view = &editor->viewport.view;
    const rw_editor_camera *camera = &editor->viewport.camera;
    if (strcmp(kind->name, "Camera") == 0 && !camera->is_flat) {
        rw_quat turn =
            rw_quat_from_euler((rw_vec3){rw_round_to(camera->pitch / RW_DEGREE, 0.1) * RW_DEGREE,
                                         rw_round_to(camera->yaw / RW_DEGREE, 0.1) * RW_DEGREE, 0});
        put_at(editor, node, view->position, &turn);
    } else if (strstr(kind->name, "Camera")) {
        put_at(editor, node, (rw_vec3){point.x, point.y, 10}, NULL);
    } else if (!strstr(kind->keys, "widget")) {
        put_at(editor, node,
               (rw_vec3){point.x, point.y + (camera->is_flat ? 0 : kind->lift), point.z}, NULL);
    }
}

static void add_from_template(rw_editor *editor, const struct template *kind, rw_node parent,
                              const rw_vec3 *point) {
    rw_text_editor keys;
    rw_text_editor_start(&keys, editor->allocator, RW_SYNTAX_TOML, "\n");
    rw_begin_gesture(editor, rw_editor_format(editor, "Add %s", kind->name));
    rw_node node = rw_text_editor_open(&keys, kind->keys, strlen(kind->keys)) == RW_OK
                       ? add_named(editor, kind->name, parent)
                       : (rw_node){0};
    for (const rw_value *key = rw_node_is_null(node) ? NULL : keys.root->first; key;
         key = key->next)
        rw_edit_set(editor->session, node, key->key, key);
    if (point && !rw_node_is_null(node))
        position_new_node(editor, node, kind, *point);
    rw_text_editor_free(&keys);
    finish(editor, node);
}

void rw_add_menu_show(rw_editor *editor, rw_node parent, const rw_vec3 *point) {
    for (size_t first = 0, end = 0; first < RW_COUNT(templates); first = end) {
        const char *menu = templates[first].menu;
        while (end < RW_COUNT(templates) &&
               (menu && templates[end].menu ? strcmp(menu, templates[end].menu) == 0
                                            : menu == templates[end].menu))
            end++;
        if (menu && !rw_gui_begin_menu(menu, true))
            continue;
        for (size_t i = first; i < end; i++) {
            if (rw_gui_menu_item(templates[i].name, NULL, false, true))
                add_from_template(editor, &templates[i], parent, point);
            rw_gui_tooltip(templates[i].tip);
        }
        if (menu)
            rw_gui_end_menu();
        else
            rw_gui_separator();
    }
}

/* The property that a new node names such a file in, or NULL. */
static const char *property_for(rw_editor *editor, const char *path) {
    static const char *const properties[][2] = {{"sprite", "texture"},
                                                {"tilemap", "map"},
                                                {"audio_source", "clip"},
                                                {"particle_emitter", "effect"}};
    const rw_format *format = rw_format_of_file(editor->edited, path);
    if (rw_ends_with(path, ".glb") || rw_ends_with(path, ".gltf"))
        return "mesh_renderer.mesh";
    for (size_t i = 0; format && i < RW_COUNT(properties); i++) {
        if (format == rw_format_of_property(editor->edited, properties[i][0], properties[i][1]))
            return rw_editor_format(editor, "%s.%s", properties[i][0], properties[i][1]);
    }
    return NULL;
}

static bool is_scene(const rw_editor *editor, const char *path) {
    const rw_asset_entry *entry = rw_asset_find(editor, path);
    return entry && entry->is_scene;
}

bool rw_can_place_file(rw_editor *editor, const char *path) {
    return is_scene(editor, path) || property_for(editor, path);
}

void rw_place_file(rw_editor *editor, const char *path, rw_node parent, const rw_vec3 *point) {
    if (!rw_play_allows(editor, "Placing a prefab or a model"))
        return;
    char stem[RW_PATH_SIZE];
    rw_path_stem(path, stem);
    rw_node node = {0};
    rw_begin_gesture(editor, rw_editor_format(editor, "Place %.30s", stem));
    if (is_scene(editor, path)) {
        rw_edit_place(editor->session, path, rw_parent_for_new(editor, parent), &node);
    } else if (property_for(editor, path)) {
        node = add_named(editor, stem, parent);
        if (!rw_node_is_null(node))
            rw_edit_set(editor->session, node, property_for(editor, path),
                        rw_value_new_string(&editor->frame, path));
    }
    if (point && !rw_node_is_null(node))
        put_at(editor, node, rw_resting_place(editor, node, *point), NULL);
    finish(editor, node);
}
