/* Carries out the server's reliable news: spawns, then records, then destruction.
 * A record of a node that is not here is read, and changes nothing. */
#include "modules/net/client.h"

#include "rowan/extend/schema.h"
#include "rowan/extend/value.h"
#include "rowan/game.h"

bool rw_apply_check_subtree(rw_net *net, const rw_net_subtree *subtree, uint64_t shape,
                            const char *source) {
    if (!subtree)
        rw_client_fail(net, "cannot number the nodes of %.200s as the server has", source);
    else if (subtree->shape != shape)
        rw_client_fail(net, "the server has another version of %.200s", source);
    return subtree && subtree->shape == shape;
}

/* Null after failing the client. */
static rw_node make_instance(rw_net *net, const char *path, const rw_value *options) {
    rw_spawn_def def = {.prefab = path,
                        .params = rw_value_get(options, "params"),
                        .overrides = rw_value_get(options, "overrides")};
    if (def.params && !rw_value_has_members(def.params))
        def.params = NULL;
    rw_node root = {0};
    rw_status status = rw_engine_spawn(net->engine, &def, &root);
    const char *reason = rw_engine_last_error(net->engine);
    if (status != RW_OK)
        rw_client_fail(net, "cannot spawn the server's prefab '%.200s': %s", path,
                       *reason ? reason : rw_status_text(status));
    return status == RW_OK ? root : (rw_node){0};
}

/* The packet of a scene lists those too that have outlived the last one here. */
static bool has_subtree(const rw_net_ids *ids, uint64_t first_id) {
    uint32_t index = rw_net_ids_seek(ids, first_id);
    return index < ids->subtrees.count && ids->subtrees.items[index].first_id == first_id;
}

static void apply_spawns(rw_net *net, rw_wire *wire) {
    for (uint64_t first_id; (first_id = rw_get_count(wire, RW_LARGEST_COUNT));) {
        uint64_t shape = rw_get_word(wire);
        const rw_value *options = rw_get_value(wire, &net->ids, &net->scratch);
        const char *path = rw_get_text(wire, &net->scratch);
        if (wire->failed || has_subtree(&net->ids, first_id))
            continue;
        rw_node root = make_instance(net, path, options);
        rw_wire_expect(
            wire, !rw_node_is_null(root) &&
                      rw_apply_check_subtree(net, rw_net_ids_add_spawn(&net->ids, first_id, root),
                                             shape, path));
    }
}

static void open_follower(rw_net *net, rw_node node) {
    rw_net_id_entry *entry = rw_net_ids_entry(&net->ids, node);
    if (entry && !entry->replica) {
        entry->replica = rw_alloc_zeroed(net->allocator, sizeof(rw_follower));
        rw_net_check(net, entry->replica != NULL);
    }
}

/* Records come in any order, so a new parent may not yet have left the node's subtree. */
static void move_under(rw_net *net, rw_node node, rw_node parent) {
    if (rw_node_equal(rw_node_parent(net->world, node), parent) ||
        rw_node_set_parent(net->world, node, parent, RW_KEEP_LOCAL) != RW_CYCLE)
        return;
    rw_node_set_parent(net->world, node, rw_world_root(net->world), RW_KEEP_LOCAL);
    rw_net_check(net, rw_array_push(net->allocator, &net->client->orphans, node));
}

static void settle_orphans(rw_net *net) {
    rw_node_list *orphans = &net->client->orphans;
    for (uint32_t i = 0; i < orphans->count; i++) {
        rw_node node = orphans->items[i];
        rw_node_set_parent(net->world, node, rw_follower_of(net, node)->parent, RW_KEEP_LOCAL);
        rw_net_ids_bind(&net->ids, node);
    }
    orphans->count = 0;
}

static void apply_jump(rw_net *net, rw_wire *wire, rw_node node, uint64_t time) {
    uint8_t jumps = (uint8_t)rw_get_count(wire, RW_JUMP_MODULUS - 1);
    uint64_t parent_id = rw_get_count(wire, RW_LARGEST_COUNT);
    rw_transform transform = rw_identity_transform();
    for (rw_part_kind part = 0; part < RW_PART_COUNT; part++)
        rw_part_assign(&transform, part, rw_get_part(wire, part));
    rw_follower *follower = rw_follower_of(net, node);
    if (wire->failed || !follower)
        return;
    follower->jumps = jumps;
    follower->parent = rw_net_ids_node(&net->ids, parent_id);
    if (parent_id && rw_node_is_null(follower->parent))
        follower->parent = rw_world_root(net->world);
    move_under(net, node, follower->parent);
    rw_follow_jump(net, node, &transform, time);
}

static void apply_tags(rw_net *net, rw_wire *wire, rw_node node) {
    for (const char *tag; (tag = rw_node_next_tag(net->world, node, &(uint32_t){0}));)
        rw_node_remove_tag(net->world, node, tag);
    for (const char *tag; *(tag = rw_get_text(wire, &net->scratch));)
        rw_net_check(net, rw_node_add_tag(net->world, node, tag) != RW_NO_MEMORY);
}

static void apply_component(rw_net *net, rw_wire *wire, rw_node node) {
    rw_world *world = net->world;
    rw_component component = (rw_component)rw_get_count(wire, RW_MAX_COMPONENTS);
    rw_presence presence = (rw_presence)rw_get_count(wire, RW_DISABLED);
    const rw_component_def *def = rw_component_definition(world, component);
    if (!rw_wire_expect(wire, def && def->scope == RW_SCOPE_NODE))
        return;
    const void *old = rw_node_get(world, node, component);
    rw_component_room data;
    memcpy(&data, old ? old : def->defaults, def->size);
    bool is_written = !old;
    for (size_t number; (number = rw_get_count(wire, def->property_count));) {
        rw_get_property(wire, &net->ids, &net->scratch, &def->properties[number - 1], &data);
        is_written = true;
    }
    if (wire->failed)
        return;
    if (presence == RW_ABSENT) {
        rw_net_check(net, rw_node_remove(world, node, component) != RW_NO_MEMORY);
        return;
    }
    rw_status status = is_written ? rw_node_set(world, node, component, &data) : RW_OK;
    if (status == RW_OK)
        status = rw_node_set_enabled(world, node, component, presence == RW_ENABLED);
    rw_wire_expect(wire, status != RW_INVALID);
    rw_net_check(net, status != RW_NO_MEMORY);
}

static void apply_field(rw_net *net, rw_wire *wire, rw_node node, rw_record_field field,
                        uint64_t time) {
    rw_world *world = net->world;
    switch (field) {
    case RW_RECORD_POSITION:
    case RW_RECORD_ROTATION:
    case RW_RECORD_SCALE: {
        rw_part_kind part = field - RW_RECORD_POSITION;
        rw_track_key key = {time, rw_get_part(wire, part)};
        if (!wire->failed)
            rw_follow_part(net, node, part, key);
        break;
    }
    case RW_RECORD_JUMP:
        apply_jump(net, wire, node, time);
        break;
    case RW_RECORD_ACTIVE:
        rw_net_check(net, rw_node_set_active(world, node, rw_get_bool(wire)) != RW_NO_MEMORY);
        break;
    case RW_RECORD_LAYER:
        rw_wire_expect(wire, rw_node_set_layer(world, node, rw_get_byte(wire)) != RW_NOT_FOUND);
        break;
    case RW_RECORD_NAME:
        rw_net_check(net, rw_node_set_name(world, node, rw_get_text(wire, &net->scratch)) !=
                              RW_NO_MEMORY);
        break;
    case RW_RECORD_TAGS:
        apply_tags(net, wire, node);
        break;
    case RW_RECORD_COMPONENT:
        apply_component(net, wire, node);
        rw_prediction_cast(net, node);
        break;
    }
}

static void apply_records(rw_net *net, rw_wire *wire, uint64_t time) {
    for (uint64_t id = 0; rw_get_bool(wire);) {
        rw_node node = rw_net_ids_node(&net->ids, rw_get_next_id(wire, &id));
        open_follower(net, node);
        for (rw_record_field field;
             (field = (rw_record_field)rw_get_count(wire, RW_RECORD_COMPONENT));)
            apply_field(net, wire, node, field, time);
        if (!rw_node_is_null(node))
            rw_net_ids_bind(&net->ids, node);
    }
    settle_orphans(net);
}

static void destroy_run(rw_net *net, uint64_t start, uint64_t end) {
    const rw_net_ids *ids = &net->ids;
    for (uint32_t i = rw_net_ids_seek(ids, start);
         i < ids->subtrees.count && ids->subtrees.items[i].first_id < end; i++) {
        const rw_net_subtree *subtree = &ids->subtrees.items[i];
        for (uint64_t member = start > subtree->first_id ? start - subtree->first_id : 0;
             member < subtree->count && subtree->first_id + member < end; member++)
            rw_node_destroy(net->world, subtree->nodes[member]);
    }
}

static void apply_destruction(rw_net *net, rw_wire *wire) {
    for (uint64_t end = 0, count; (count = rw_get_count(wire, RW_LARGEST_COUNT));) {
        uint64_t start = end + rw_get_count(wire, RW_LARGEST_COUNT);
        end = start + count;
        if (rw_wire_expect(wire, end <= RW_LARGEST_COUNT))
            destroy_run(net, start, end);
    }
}

void rw_apply_changes(rw_net *net, rw_wire *wire, uint64_t time) {
    rw_pause pause = (rw_pause)rw_get_count(wire, RW_PAUSE_ON);
    if (pause != RW_PAUSE_SAME)
        rw_engine_set_paused(net->engine, pause == RW_PAUSE_ON);
    net->client->is_obeying = true;
    apply_spawns(net, wire);
    apply_records(net, wire, time);
    apply_destruction(net, wire);
    net->client->is_obeying = false;
}
