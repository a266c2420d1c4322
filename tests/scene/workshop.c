#include "scene/workshop.h"

#include "core/scene/scripts.h"
#include "core/text/write.h"
#include "engine/scenes.h"
#include "modules/render/components.h"
#include "platform/files.h"

#include <math.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

void workshop_start(workshop *shop) {
    *shop = (workshop){.folder = "/tmp/rowan-scene-XXXXXX"};
    cr_assert_not_null(mkdtemp(shop->folder));
    cr_assert_eq(chdir(shop->folder), 0);
}

void workshop_end(workshop *shop) {
    workshop_close(shop);
    free(shop->text);
    cr_expect_eq(chdir("/"), 0);
    rw_remove_tree(shop->folder);
}

FILE *workshop_create(const char *path) {
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        char folder[RW_PATH_SIZE];
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        mkdir(folder, 0700);
    }
    FILE *file = fopen(path, "wb");
    cr_assert_not_null(file, "%s", path);
    return file;
}

void workshop_write(const char *path, const char *text) {
    FILE *file = workshop_create(path);
    fputs(text, file);
    fclose(file);
}

static rw_status register_components(rw_engine *engine, void *state) {
    return rw_render_register(engine, state);
}

const rw_plugin *const *workshop_plugins(void) {
    static const rw_plugin plugin = {"components", sizeof(rw_render_components),
                                     register_components, NULL};
    static const rw_plugin *const plugins[] = {&plugin, NULL};
    return plugins;
}

rw_status workshop_open(workshop *shop, const char *path) {
    workshop_close(shop);
    shop->log = (test_log){0};
    rw_engine_options options = rw_default_engine_options();
    options.plugins = workshop_plugins();
    options.world.allocator = test_allocator(&shop->memory);
    options.world.reporter = test_reporter(&shop->log);
    rw_status status = rw_engine_create(path, &options, &shop->engine);
    if (status == RW_OK) {
        shop->world = rw_engine_world(shop->engine);
        shop->library = rw_engine_library(shop->engine);
    }
    return status;
}

void workshop_close(workshop *shop) {
    rw_engine_destroy(shop->engine);
    shop->engine = NULL;
    if (shop->memory.live != 0)
        cr_assert_fail("%zu blocks have leaked", shop->memory.live);
}

rw_status workshop_load(workshop *shop, const char *path) {
    rw_status status = workshop_open(shop, path);
    return status == RW_OK ? rw_engine_open_scene(shop->engine) : status;
}

rw_status workshop_toml(workshop *shop, const char *text) {
    workshop_write("scenes/main.toml", text);
    return workshop_load(shop, "scenes/main.toml");
}

rw_status workshop_ron(workshop *shop, const char *text) {
    workshop_write("scenes/main.ron", text);
    return workshop_load(shop, "scenes/main.ron");
}

rw_node workshop_node(workshop *shop, const char *path) {
    rw_node node = rw_node_find(shop->world, rw_world_root(shop->world), path);
    cr_assert(!rw_node_is_null(node), "there is no node %s\n%s", path, shop->log.text);
    return node;
}

static const char *keep(workshop *shop, rw_buffer *buffer) {
    free(shop->text);
    shop->text = strdup(rw_buffer_text(buffer));
    rw_buffer_free(buffer);
    return shop->text;
}

static void add_path(workshop *shop, rw_buffer *out, rw_node node) {
    char path[RW_PATH_SIZE];
    rw_node_path(shop->world, node, path, sizeof path);
    rw_buffer_add_text(out, path);
}

const char *workshop_paths(workshop *shop) {
    rw_allocator allocator = rw_default_allocator();
    rw_buffer out = {.allocator = &allocator};
    rw_node root = rw_world_root(shop->world);
    for (rw_node node = rw_node_first_child(shop->world, root); !rw_node_is_null(node);
         node = rw_node_next_within(shop->world, node, root)) {
        rw_buffer_add_text(&out, out.length ? " " : "");
        add_path(shop, &out, node);
    }
    return keep(shop, &out);
}

const char *workshop_value(workshop *shop, const char *path, const char *key) {
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(key, "."), key);
    rw_component component = rw_component_find(shop->world, name);
    const void *data = rw_node_get(shop->world, workshop_node(shop, path), component);
    if (!data)
        return "absent";
    rw_allocator allocator = rw_default_allocator();
    rw_arena arena = {.allocator = &allocator};
    const rw_schema *schema = rw_ecs_schema(&shop->world->ecs, component);
    const rw_value *value =
        component == shop->library->script
            ? rw_scripts_to_value(&arena, data)
            : rw_component_to_value(&arena, schema, workshop_node(shop, path), data);
    if (strchr(key, '.'))
        value = rw_value_get(value, strchr(key, '.') + 1);
    cr_assert_not_null(value, "%s", key);
    rw_buffer out = {.allocator = &allocator};
    if (value->kind == RW_VALUE_NODE)
        add_path(shop, &out, value->node);
    else
        rw_json_value(&out, value, (rw_json_options){0});
    rw_arena_free(&arena);
    return keep(shop, &out);
}

const char *workshop_dump(workshop *shop) {
    rw_allocator allocator = rw_default_allocator();
    rw_buffer out = {.allocator = &allocator};
    rw_engine_dump(shop->engine, &out);
    return keep(shop, &out);
}

void workshop_expect_place(workshop *shop, const char *path, rw_vec3 world_position) {
    rw_vec3 at = rw_node_world_position(shop->world, workshop_node(shop, path));
    double distance = fabs(at.x - world_position.x) + fabs(at.y - world_position.y) +
                      fabs(at.z - world_position.z);
    cr_expect_lt(distance, 1e-5, "%s is at %g, %g, %g", path, at.x, at.y, at.z);
}
