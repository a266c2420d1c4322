#include "core/scene/spawn.h"

#include "core/base/path.h"
#include "core/ecs/archetype.h"
#include "core/ecs/components.h"
#include "core/scene/overrides.h"
#include "core/scene/pool.h"
#include "core/scene/scripts.h"
#include "core/tree/capacity.h"
#include "core/tree/hierarchy.h"
#include "core/tree/labels.h"
#include "core/tree/transforms.h"

/* One copy of a template, or of the part of it that is an instance. */
typedef struct spawning {
    rw_library *library;
    const rw_template *compiled;
    uint32_t first;            /* the place in `order` of the first node to make */
    rw_node parent;            /* of that node */
    const rw_transform *local; /* of that node, or NULL */
    bool is_authored;          /* the nodes then keep their ids */
    rw_prefab *pooled;         /* the prefab, if that node is to count in its pool */
    rw_archetype *first_archetype;
    uint32_t bare_from; /* no node from this place on has a component */
} spawning;

static rw_archetype *archetype_at(const spawning *spawn, uint32_t place) {
    const rw_template *compiled = spawn->compiled;
    return place == spawn->first ? spawn->first_archetype
                                 : compiled->nodes[compiled->order[place]].archetype;
}

/* Once there is room for everything, making the nodes cannot fail half way. Rows that a query may
 * be walking must not move, so those grow when its commands run. */
static rw_status reserve(spawning *spawn) {
    rw_world *world = spawn->library->world;
    const rw_template *compiled = spawn->compiled;
    if (spawn->first < compiled->count)
        spawn->first_archetype = compiled->nodes[compiled->order[spawn->first]].archetype;
    if (spawn->pooled)
        spawn->first_archetype =
            rw_archetype_toggle(&world->ecs, spawn->first_archetype, spawn->library->pooled);
    if (spawn->pooled && !spawn->first_archetype)
        return RW_NO_MEMORY;
    bool has_room =
        rw_array_reserve(&world->ecs.allocator, &spawn->library->handles, compiled->count);
    spawn->bare_from = compiled->bare_from;
    if (spawn->pooled && spawn->bare_from <= spawn->first)
        spawn->bare_from = spawn->first + 1;
    for (uint32_t place = spawn->first; place < spawn->bare_from; place++)
        archetype_at(spawn, place)->tally++;
    for (uint32_t place = spawn->first; place < spawn->bare_from; place++) {
        rw_archetype *archetype = archetype_at(spawn, place);
        if (has_room && world->ecs.locks == 0)
            has_room = rw_archetype_reserve(&world->ecs, archetype, archetype->tally);
        archetype->tally = 0;
    }
    if (!has_room ||
        (compiled->tag_count > 0 && !rw_labels_reserve_tags(world, compiled->tag_count)))
        return RW_NO_MEMORY;
    return rw_world_reserve(world, compiled->count - spawn->first);
}

static void label(rw_world *world, uint32_t slot, const rw_template_node *node, bool is_authored) {
    world->links[slot].layer = node->layer;
    world->links[slot].marks |= is_authored ? RW_MARK_AUTHORED : 0;
    if (node->name) {
        rw_intern_retain(node->name);
        rw_labels_take_name(world, slot, node->name);
    }
    if (node->id && is_authored) {
        rw_intern_retain(node->id);
        rw_labels_take_id(world, slot, node->id);
    }
    for (size_t i = node->tags.count; i-- > 0;) {
        const char *tag = ((const char *const *)node->tags.items)[i];
        rw_intern_retain(tag);
        rw_labels_take_first_tag(world, slot, tag);
    }
}

static void make_nodes(const spawning *spawn) {
    rw_world *world = spawn->library->world;
    const rw_template *compiled = spawn->compiled;
    rw_node *handles = spawn->library->handles.items;
    handles[0] = spawn->parent;
    for (uint32_t place = spawn->first; place < compiled->count; place++) {
        uint32_t index = compiled->order[place];
        const rw_template_node *node = &compiled->nodes[index];
        const rw_transform *local =
            place == spawn->first && spawn->local ? spawn->local : &node->local;
        handles[index] =
            rw_tree_sprout(world, handles[node->parent].index, node->own_traits, local);
        label(world, handles[index].index, node, spawn->is_authored);
    }
}

static rw_node to_handle(void *handles, rw_node node) {
    return node.generation == RW_GENERATION_OF_MEMBER ? ((rw_node *)handles)[node.index - 1] : node;
}

static bool copy_part(rw_library *library, const rw_part *part, void *data) {
    rw_ecs *ecs = &library->world->ecs;
    const rw_schema *schema = ecs->schemas.items[part->component];
    rw_copy_struct(data, part->data, schema->def.size);
    if (schema->has_references)
        rw_schema_retain(schema, data);
    return !schema->has_nodes ||
           rw_schema_map_nodes(ecs, schema, data, to_handle, library->handles.items);
}

/* For a node that may have components already, and for any while a query runs. */
static bool set_parts(rw_library *library, const rw_template_node *node, rw_node handle) {
    bool fine = true;
    for (uint32_t i = 0; i < node->part_count; i++) {
        const rw_part *part = &node->parts[i];
        rw_component_room data;
        fine &= copy_part(library, part, &data);
        fine &= rw_ecs_set_owned(&library->world->ecs, handle, part->component, &data) == RW_OK;
        if (part->disabled)
            fine &= rw_node_set_enabled(library->world, handle, part->component, false) == RW_OK;
    }
    return fine;
}

static bool fill_row(rw_library *library, const rw_template_node *node, rw_node handle,
                     rw_archetype *archetype) {
    if (archetype->index == 0)
        return true;
    uint32_t row = rw_archetype_move(&library->world->ecs, handle.index, archetype);
    bool fine = true;
    for (uint32_t i = 0; i < node->part_count; i++) {
        const rw_column *column = rw_archetype_column(archetype, node->parts[i].component);
        fine &= copy_part(library, &node->parts[i], rw_column_cell(column, row));
    }
    return fine;
}

static bool give_components(const spawning *spawn, bool is_in_query) {
    rw_library *library = spawn->library;
    const rw_template *compiled = spawn->compiled;
    bool fine = true;
    for (uint32_t place = spawn->first; place < spawn->bare_from; place++) {
        uint32_t index = compiled->order[place];
        rw_node handle = library->handles.items[index];
        fine &= is_in_query ? set_parts(library, &compiled->nodes[index], handle)
                            : fill_row(library, &compiled->nodes[index], handle,
                                       archetype_at(spawn, place));
    }
    if (spawn->pooled)
        fine &= rw_pool_mark(spawn->pooled, library->handles.items[compiled->order[spawn->first]]);
    return fine;
}

static void announce(const spawning *spawn, const rw_node *handles) {
    for (uint32_t place = spawn->first; place < spawn->bare_from; place++) {
        if (archetype_at(spawn, place)->index != 0)
            rw_ecs_announce_row(&spawn->library->world->ecs,
                                handles[spawn->compiled->order[place]]);
    }
}

/* Runs the callbacks and unlocks the ECS. A callback may spawn, so the handles are set aside. */
static rw_status finish(const spawning *spawn, bool is_in_query, bool fine) {
    rw_library *library = spawn->library;
    rw_ecs *ecs = &library->world->ecs;
    rw_node *handles = library->handles.items;
    uint32_t capacity = library->handles.capacity;
    library->handles.items = NULL;
    library->handles.capacity = 0;
    if (!is_in_query)
        announce(spawn, handles);
    fine &= rw_ecs_unlock(ecs) == RW_OK;
    for (uint32_t place = spawn->first; !fine && place < spawn->compiled->count; place++)
        rw_node_destroy(library->world, handles[spawn->compiled->order[place]]);
    if (library->handles.items)
        rw_free(&ecs->allocator, library->handles.items);
    library->handles.items = handles;
    library->handles.capacity = capacity;
    return fine ? RW_OK : RW_NO_MEMORY;
}

/* With `holds_top`, the parent takes the parts of node 0. */
static rw_status run(spawning *spawn, bool holds_top, rw_node *made) {
    rw_library *library = spawn->library;
    rw_ecs *ecs = &library->world->ecs;
    const rw_template *compiled = spawn->compiled;
    rw_status status = reserve(spawn);
    if (status != RW_OK)
        return status;
    make_nodes(spawn);
    bool is_in_query = ecs->locks > 0;
    rw_ecs_lock(ecs);
    bool fine = give_components(spawn, is_in_query);
    if (holds_top)
        fine &= set_parts(library, &compiled->nodes[0], spawn->parent);
    if (made)
        *made = library->handles.items[compiled->order[spawn->first]];
    return finish(spawn, is_in_query, fine);
}

rw_status rw_spawn_scene(const rw_prefab *scene, rw_node holder) {
    spawning spawn = {.library = scene->library,
                      .compiled = &scene->compiled,
                      .first = 1,
                      .parent = holder,
                      .is_authored = true};
    return run(&spawn, true, NULL);
}

static rw_status spawn_instance(rw_prefab *prefab, const rw_template *compiled, rw_node parent,
                                const rw_transform *local, rw_node *root) {
    bool is_detached = parent.index == 0 && parent.generation == 0;
    if (!is_detached && !rw_world_has(prefab->library->world, parent))
        return RW_DEAD_NODE;
    spawning spawn = {.library = prefab->library,
                      .compiled = compiled,
                      .first = compiled->root != 0,
                      .parent = parent,
                      .local = local};
    if (prefab->pool.capacity > 0 && compiled->root == prefab->compiled.root) {
        rw_status status = rw_pool_release_room(prefab);
        if (status != RW_OK)
            return status;
        spawn.pooled = prefab;
    }
    rw_node made;
    rw_status status = run(&spawn, false, &made);
    if (status == RW_OK && root)
        *root = made;
    return status;
}

rw_status rw_prefab_spawn(rw_prefab *prefab, rw_node parent, const rw_transform *local,
                          rw_node *root) {
    if (!prefab)
        return RW_INVALID;
    if (!local)
        return spawn_instance(prefab, &prefab->compiled, parent, NULL, root);
    rw_transform checked = *local;
    if (!rw_transform_make_valid(&checked))
        return RW_INVALID;
    return spawn_instance(prefab, &prefab->compiled, parent, &checked, root);
}

static rw_status give_params(rw_author *author, rw_template_node *root, const rw_value *params) {
    rw_library *library = author->library;
    if (!rw_template_part(root, library->script))
        return rw_reader_refuse(&author->reader, params, "params",
                                "the prefab's root has no script");
    rw_part *part = rw_template_edit_part(rw_world_ecs(author->reader.world), author->arena, root,
                                          library->script);
    rw_value member = *params;
    rw_value table = {.kind = RW_VALUE_TABLE};
    rw_value_append(&table, "params", &member);
    rw_status status = part ? RW_OK : RW_NO_MEMORY;
    for (size_t i = 0; status == RW_OK && i < ((rw_scripts *)part->data)->sources.count; i++)
        status = rw_scripts_merge(author, &table, i, part->data);
    return status;
}

static rw_status change(rw_author *author, const rw_prefab *prefab, rw_template *copy,
                        const rw_spawn_options *options) {
    rw_ecs *ecs = rw_world_ecs(author->reader.world);
    rw_template_node *root = &copy->nodes[copy->root];
    rw_status status = RW_OK;
    if (options->as_scene) {
        char stem[RW_PATH_SIZE];
        rw_path_stem(prefab->path, stem);
        status = rw_template_set_text(ecs, &root->name, stem) ? RW_OK : RW_NO_MEMORY;
    }
    if (status == RW_OK && options->overrides) {
        rw_prefab_instance instance = {prefab, copy->nodes, copy->root, 0};
        status = rw_apply_overrides(author, &instance, options->overrides);
    }
    if (status == RW_OK && options->params && options->params->first)
        status = give_params(author, root, options->params);
    if (options->transform)
        root->local = *options->transform;
    if (options->position)
        root->local.position = *options->position;
    if (status == RW_OK && author->failed)
        return RW_INVALID;
    return status == RW_OK && !rw_template_seal(ecs, copy) ? RW_NO_MEMORY : status;
}

rw_status rw_spawn_changed(rw_author *author, rw_prefab *prefab, const rw_spawn_options *options,
                           rw_node *root) {
    const rw_template *compiled = &prefab->compiled;
    if (!options->params && !options->overrides && !options->as_scene) {
        rw_transform local =
            options->transform ? *options->transform : compiled->nodes[compiled->root].local;
        if (options->position)
            local.position = *options->position;
        return spawn_instance(prefab, compiled, options->parent, &local, root);
    }
    rw_template copy = *compiled;
    copy.root = options->as_scene ? 0 : compiled->root;
    copy.nodes = rw_arena_alloc(author->arena, copy.count * sizeof *copy.nodes);
    if (!copy.nodes)
        return RW_NO_MEMORY;
    for (uint32_t i = 0; i < copy.count; i++)
        copy.nodes[i] = rw_template_copy_node(&compiled->nodes[i]);
    rw_status status = change(author, prefab, &copy, options);
    if (status == RW_OK)
        status = spawn_instance(prefab, &copy, options->parent, NULL, root);
    for (uint32_t i = 0; i < copy.count; i++)
        rw_template_release_node(rw_world_ecs(author->reader.world), &copy.nodes[i]);
    return status;
}
