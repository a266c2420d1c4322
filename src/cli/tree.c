#include "cli/cli.h"
#include "core/scene/scripts.h"
#include "engine/scenes.h"
#include "rowan/extend/engine.h"
#include "rowan/node.h"

enum {
    DEEPEST_INDENT = 40, /* below that a number says how deep, so that a long chain stays short */
};

static void describe_node(const rw_library *library, rw_node node, rw_buffer *out) {
    const rw_world *world = library->world;
    const char *name = rw_node_name(world, node);
    rw_buffer_add_text(out, *name ? name : "(unnamed)");
    if (*rw_node_id(world, node))
        rw_buffer_format(out, "  #%s", rw_node_id(world, node));
    if (!rw_node_active(world, node))
        rw_buffer_add_text(out, "  (inactive)");
    const char *separator = "  [";
    const rw_component_def *def;
    for (rw_component component = 1; (def = rw_component_definition(world, component));
         component++) {
        if (def->scope == RW_SCOPE_NODE && rw_node_get(world, node, component)) {
            rw_buffer_format(out, "%s%s", separator, def->key);
            separator = ", ";
        }
    }
    const rw_scripts *scripts = rw_node_get(world, node, library->script);
    for (size_t i = 0; scripts && i < scripts->sources.count; i++) {
        rw_buffer_format(out, "%s%s", separator, rw_scripts_source(scripts, i));
        separator = ", ";
    }
    rw_buffer_add_text(out, separator[0] == ',' ? "]\n" : "\n");
}

static void describe_tree(const rw_library *library, rw_buffer *out) {
    const rw_world *world = library->world;
    int depth = 0;
    for (rw_node node = rw_node_first_child(world, rw_world_root(world)); !rw_node_is_null(node);) {
        rw_buffer_format(out, "%*s", 2 * (depth < DEEPEST_INDENT ? depth : DEEPEST_INDENT), "");
        if (depth > DEEPEST_INDENT)
            rw_buffer_format(out, "%d: ", depth);
        describe_node(library, node, out);
        rw_node next = rw_node_first_child(world, node);
        for (depth++; rw_node_is_null(next) && depth > 0; depth--) {
            next = rw_node_next_sibling(world, node);
            node = rw_node_parent(world, node);
        }
        node = next;
    }
}

static int run(const rw_command_line *line) {
    rw_engine *engine = rw_cli_open_engine(line);
    bool fine = engine && rw_engine_open_scene(engine) == RW_OK;
    if (fine) {
        rw_buffer text = {.allocator = rw_engine_allocator(engine)};
        if (rw_command_line_option(line, "--json"))
            rw_engine_dump(engine, &text);
        else
            describe_tree(rw_engine_library(engine), &text);
        fine = rw_cli_emit(&text, "-") && rw_engine_exit_status(engine) == 0;
    }
    rw_engine_destroy(engine);
    return fine ? RW_EXIT_FINE : RW_EXIT_FAULT;
}

static const rw_option options[] = {
    {"--json", NULL, "Print every node with its transform and components"},
    {0},
};

const rw_cli_command rw_tree_command = {"tree",
                                        "[PATH]",
                                        0,
                                        1,
                                        "Show a scene, prefabs expanded, without running it",
                                        .options = options,
                                        .run = run,
                                        .flags = RW_COMMAND_LOADS_PLUGINS};
