/* Writes a node's fields. To find what has changed, each is written and hashed, and taken out again
 * if the hash is that of last time. So no component needs a comparison of its own. */
#include "modules/net/server.h"

#include "core/base/hash.h"
#include "rowan/extend/schema.h"
#include "rowan/transform.h"

typedef struct recorder {
    rw_net *net;
    rw_buffer *out;
    rw_node node;
    const rw_source_replica *told; /* NULL to keep every field */
} recorder;

rw_source_replica *rw_replica_open(rw_net *net, rw_node node) {
    rw_net_id_entry *entry = rw_net_ids_entry(&net->ids, node);
    if (entry && !entry->replica) {
        entry->replica = rw_alloc_zeroed(net->allocator, sizeof(rw_source_replica));
        rw_net_check(net, entry->replica != NULL);
        rw_net_ids_bind(&net->ids, node);
    }
    return entry ? entry->replica : NULL;
}

uint64_t rw_record_place(rw_net *net, rw_node node, rw_transform *transform) {
    rw_node parent = rw_node_parent(net->world, node);
    uint64_t id = rw_net_ids_id(&net->ids, parent);
    bool is_under_stranger = !id && !rw_node_is_null(parent);
    *transform = is_under_stranger ? rw_node_world_transform(net->world, node)
                                   : rw_node_transform(net->world, node);
    return is_under_stranger ? RW_ROOT_ID : id;
}

/* Whether what has been written since `start` is news. `subject` tells apart equal bytes. */
static bool is_news(const recorder *self, size_t start, uint64_t subject) {
    if (!self->told || self->out->failed)
        return true;
    rw_server *server = self->net->server;
    uint64_t mark = rw_hash_bytes(subject, self->out->bytes + start, self->out->length - start);
    uint32_t place = server->marks.count;
    rw_net_check(self->net, rw_array_push(self->net->allocator, &server->marks, mark));
    return place >= self->told->mark_count || self->told->marks[place] != mark;
}

static void put_label(const recorder *self, rw_record_field field) {
    const rw_world *world = self->net->world;
    rw_buffer *out = self->out;
    size_t start = out->length;
    rw_put_byte(out, field);
    if (field == RW_RECORD_ACTIVE) {
        rw_put_byte(out, rw_node_active(world, self->node));
    } else if (field == RW_RECORD_LAYER) {
        rw_put_byte(out, (unsigned)rw_node_layer(world, self->node));
    } else if (field == RW_RECORD_NAME) {
        rw_put_text(out, rw_node_name(world, self->node));
    } else {
        uint32_t cursor = 0;
        for (const char *tag; (tag = rw_node_next_tag(world, self->node, &cursor));)
            rw_put_text(out, tag);
        rw_put_byte(out, 0);
    }
    if (!is_news(self, start, 0))
        out->length = start;
}

static void put_component(const recorder *self, rw_component component) {
    const rw_world *world = self->net->world;
    const rw_component_def *def = rw_component_definition(world, component);
    const void *data = rw_node_get(world, self->node, component);
    rw_presence presence = rw_node_enabled(world, self->node, component) ? RW_ENABLED : RW_DISABLED;
    rw_buffer *out = self->out;
    size_t start = out->length;
    rw_put_byte(out, RW_RECORD_COMPONENT);
    rw_put_count(out, component);
    rw_put_byte(out, data ? presence : RW_ABSENT);
    bool has_news = is_news(self, start, 0);
    for (size_t i = 0; data && i < def->property_count; i++) {
        size_t property_start = out->length;
        rw_put_count(out, i + 1);
        rw_put_property(out, &self->net->ids, &def->properties[i], data);
        if (is_news(self, property_start, rw_hash_word(0, component)))
            has_news = true;
        else
            out->length = property_start;
    }
    rw_put_byte(out, 0);
    if (!has_news)
        out->length = start;
}

static void watch_component(rw_net *net, rw_component component) {
    rw_server *server = net->server;
    while (server->component_watches.count <= component) {
        if (!rw_net_check(net, rw_array_push(net->allocator, &server->component_watches, NULL)))
            return;
    }
    rw_watch **watch = &server->component_watches.items[component];
    if (!*watch)
        rw_net_check(net, rw_watch_create(net->world, component, RW_WATCH_VALUE | RW_WATCH_LOSS,
                                          watch) == RW_OK);
}

static void put_chosen_components(const recorder *self, rw_list keys) {
    for (size_t i = 0; i < keys.count; i++) {
        rw_component component = rw_networked_choice(self->net->world, keys, i);
        if (component) {
            watch_component(self->net, component);
            put_component(self, component);
        }
    }
}

uint64_t rw_record_readonly_hash(const rw_net *net, rw_node node) {
    const rw_networked *networked = rw_networked_of(net, node);
    uint64_t hash = 0;
    for (size_t i = 0; networked && i < networked->components.count; i++) {
        rw_component component = rw_networked_choice(net->world, networked->components, i);
        const rw_component_def *def = rw_component_definition(net->world, component);
        const char *data = rw_node_get(net->world, node, component);
        for (size_t j = 0; data && j < def->property_count; j++) {
            const rw_property *property = &def->properties[j];
            if (property->flags & RW_PROPERTY_READONLY)
                hash = rw_hash_bytes(hash, data + property->offset, rw_property_size(property)) | 1;
        }
    }
    return hash;
}

static void put_details(const recorder *self) {
    const rw_networked *networked = rw_networked_of(self->net, self->node);
    put_component(self, self->net->networked);
    if (!networked)
        return;
    for (rw_record_field field = RW_RECORD_ACTIVE; field <= RW_RECORD_TAGS; field++)
        put_label(self, field);
    put_chosen_components(self, networked->components);
}

static void put_jump(rw_buffer *out, uint8_t jumps, uint64_t parent_id,
                     const rw_transform *transform) {
    rw_put_byte(out, RW_RECORD_JUMP);
    rw_put_byte(out, jumps);
    rw_put_count(out, parent_id);
    for (rw_part_kind part = 0; part < RW_PART_COUNT; part++)
        rw_put_part(out, part, rw_part_of(transform, part));
}

static bool sends_transform(const rw_net *net, rw_node node) {
    const rw_networked *networked = rw_networked_of(net, node);
    return networked && networked->transform;
}

/* A spawn is put in its place once, even if clients do not follow it from there. */
void rw_record_whole(rw_net *net, rw_buffer *out, rw_node node) {
    const rw_source_replica *replica = rw_net_ids_entry(&net->ids, node)->replica;
    put_details(&(recorder){net, out, node, NULL});
    rw_transform transform;
    uint64_t parent_id = rw_record_place(net, node, &transform);
    if (replica->is_spawn_root || sends_transform(net, node))
        put_jump(out, replica->jumps, parent_id, &transform);
}

static void put_any_jump(rw_net *net, rw_buffer *out, rw_node node, rw_source_replica *replica) {
    bool is_new = replica->mark_count == 0;
    bool was_placed = replica->is_placed;
    bool has_jumped = replica->has_jumped;
    replica->is_placed = sends_transform(net, node);
    replica->has_jumped = false;
    if (!replica->is_placed && !(is_new && replica->is_spawn_root))
        return;
    rw_transform transform;
    uint64_t parent_id = rw_record_place(net, node, &transform);
    if (was_placed && !has_jumped && parent_id == replica->parent_id)
        return;
    replica->jumps = (replica->jumps + 1) % RW_JUMP_MODULUS;
    replica->parent_id = parent_id;
    replica->transform = transform;
    replica->moving = 0;
    put_jump(out, replica->jumps, parent_id, &transform);
    rw_net_ids_bind(&net->ids, node);
}

static void keep_marks(rw_net *net, rw_net_id_entry *entry) {
    rw_source_replica *replica = entry->replica;
    uint32_t count = net->server->marks.count;
    if (count > replica->mark_capacity) {
        replica = net->allocator->reallocate(net->allocator->user, replica,
                                             sizeof *replica + count * sizeof(uint64_t));
        if (!rw_net_check(net, replica != NULL))
            return;
        replica->mark_capacity = count;
        entry->replica = replica;
    }
    for (uint32_t i = 0; i < count; i++)
        replica->marks[i] = net->server->marks.items[i];
    replica->mark_count = count;
}

void rw_record_changes(rw_net *net, rw_buffer *out, rw_node node) {
    rw_net_id_entry *entry = rw_net_ids_entry(&net->ids, node);
    rw_source_replica *replica = entry->replica;
    net->server->marks.count = 0;
    put_details(&(recorder){net, out, node, replica});
    put_any_jump(net, out, node, replica);
    keep_marks(net, entry);
}
