/* Tells clients what has changed. Watches say where to look, so an idle node costs nothing.
 *
 * All clients get the same bytes, and nothing is acknowledged node by node. A part of a transform
 * goes out rounded and unreliably while it moves, since the next snapshot replaces it anyway, and
 * once more, exactly and reliably, when it comes to rest. All else is reliable. */
#include "modules/net/server.h"

#include "rowan/extend/engine.h"
#include "rowan/extend/prediction.h"
#include "rowan/extend/sort.h"
#include "rowan/extend/tree.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    LARGEST_MOTION = 64, /* of one node, in bytes */
};

/* A list of records that is being written. Each starts with a byte of 1. */
typedef struct record_list {
    rw_buffer *out;
    uint64_t last_id;
    uint64_t id_before; /* and where the buffer stood, so that an empty record can be taken back */
    size_t start, fields_start;
} record_list;

/* A list of runs of ids that is being written, in rising order. */
typedef struct run_list {
    rw_buffer *out;
    uint64_t written_end, start, end;
} run_list;

rw_status rw_publish_open(rw_net *net) {
    rw_server *server = net->server;
    const struct {
        uint32_t events;
        rw_watch **watch;
    } wanted[] = {
        {RW_WATCH_VALUE | RW_WATCH_LOSS | RW_WATCH_LAYER | RW_WATCH_LABELS | RW_WATCH_PARENT,
         &server->details},
        {RW_WATCH_MOVEMENT, &server->moves},
        {RW_WATCH_TELEPORT, &server->jumps},
    };
    rw_status status = RW_OK;
    for (size_t i = 0; i < RW_COUNT(wanted) && status == RW_OK; i++)
        status = rw_watch_create(net->world, net->networked, wanted[i].events, wanted[i].watch);
    return status;
}

static rw_source_replica *replica_of(const rw_net *net, rw_node node) {
    const rw_net_id_entry *entry = rw_net_ids_entry(&net->ids, node);
    return entry ? entry->replica : NULL;
}

static void enlist(rw_net *net, rw_node_list *list, rw_node node, bool *is_listed) {
    if (!*is_listed)
        *is_listed = rw_net_check(net, rw_array_push(net->allocator, list, node));
}

/* A node is bound from the start, in case a script destroys it before any snapshot has seen it. */
static void open_replicas(rw_net *net, const rw_net_subtree *subtree) {
    if (!rw_net_check(net, subtree != NULL))
        return;
    for (uint32_t i = 0; i < subtree->count; i++) {
        rw_node node = subtree->nodes[i];
        bool is_spawn_root = subtree->origin == RW_FROM_SPAWN && i == 0;
        bool is_wanted = is_spawn_root || rw_networked_of(net, node);
        rw_source_replica *replica = is_wanted ? rw_replica_open(net, node) : NULL;
        if (replica) {
            replica->is_spawn_root = is_spawn_root;
            enlist(net, &net->server->changed, node, &replica->is_changed);
        }
    }
}

void rw_publish_enter_scene(rw_net *net) {
    if (net->epoch == 0)
        open_replicas(net, rw_net_ids_add_start(&net->ids));
    open_replicas(net, rw_net_ids_add_scene(&net->ids, net->ids.next_id));
}

bool rw_publish_spawn(rw_net *net, rw_node root, const rw_buffer *recipe) {
    void *copy = recipe->failed ? NULL : rw_alloc(net->allocator, recipe->length);
    rw_net_subtree *subtree = copy ? rw_net_ids_add_spawn(&net->ids, net->ids.next_id, root) : NULL;
    if (!subtree) {
        rw_free(net->allocator, copy);
        return false;
    }
    subtree->recipe = memcpy(copy, recipe->bytes, recipe->length);
    subtree->recipe_size = recipe->length;
    open_replicas(net, subtree);
    return true;
}

void rw_publish_destruction(rw_net *net, uint64_t id) {
    rw_net_check(net, rw_array_push(net->allocator, &net->server->destroyed, id));
}

static void take_changes(rw_net *net, rw_watch *watch) {
    rw_nodes nodes = rw_watch_take(watch);
    for (uint32_t i = 0; i < nodes.count; i++) {
        rw_node node = nodes.items[i];
        rw_source_replica *replica =
            rw_networked_of(net, node) ? rw_replica_open(net, node) : replica_of(net, node);
        if (!replica)
            continue;
        replica->has_jumped |= watch == net->server->jumps;
        enlist(net, &net->server->changed, node, &replica->is_changed);
    }
}

/* A system writes a read-only property, such as `grounded`, in place, where no watch sees it. */
static void poll_readonly(rw_net *net) {
    rw_server *server = net->server;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < server->polled.count; i++) {
        rw_node node = server->polled.items[i];
        rw_source_replica *replica = replica_of(net, node);
        if (!replica)
            continue;
        uint64_t hash = rw_record_readonly_hash(net, node);
        if (hash != replica->readonly_hash)
            enlist(net, &server->changed, node, &replica->is_changed);
        replica->is_polled = hash != 0;
        if (replica->is_polled)
            server->polled.items[kept++] = node;
    }
    server->polled.count = kept;
}

static void gather_changes(rw_net *net) {
    rw_server *server = net->server;
    poll_readonly(net);
    take_changes(net, server->details);
    take_changes(net, server->jumps);
    for (uint32_t i = 0; i < server->component_watches.count; i++) {
        if (server->component_watches.items[i])
            take_changes(net, server->component_watches.items[i]);
    }
}

static rw_buffer *begin(rw_net *net, rw_buffer *out, rw_packet_kind kind) {
    rw_buffer_clear(out);
    rw_put_byte(out, kind);
    rw_put_count(out, net->epoch);
    rw_put_count(out, net->server->time);
    return out;
}

static void put_spawns(const rw_net *net, rw_buffer *out, uint64_t first_id) {
    const rw_net_ids *ids = &net->ids;
    for (uint32_t i = rw_net_ids_seek(ids, first_id); i < ids->subtrees.count; i++) {
        const rw_net_subtree *subtree = &ids->subtrees.items[i];
        if (subtree->origin != RW_FROM_SPAWN || subtree->living == 0)
            continue;
        rw_put_count(out, subtree->first_id);
        rw_put_word(out, subtree->shape);
        rw_buffer_add(out, subtree->recipe, subtree->recipe_size);
    }
    rw_put_byte(out, 0);
}

static void open_record(record_list *list, uint64_t id) {
    list->start = list->out->length;
    list->id_before = list->last_id;
    rw_put_byte(list->out, 1);
    rw_put_next_id(list->out, &list->last_id, id);
    list->fields_start = list->out->length;
}

static void close_record(record_list *list) {
    if (list->out->length > list->fields_start) {
        rw_put_byte(list->out, 0);
        return;
    }
    list->out->length = list->start;
    list->last_id = list->id_before;
}

static void put_changed(rw_net *net, record_list *records) {
    rw_server *server = net->server;
    for (uint32_t i = 0; i < server->changed.count; i++) {
        rw_node node = server->changed.items[i];
        rw_source_replica *replica = replica_of(net, node);
        if (!replica)
            continue;
        const rw_networked *networked = rw_networked_of(net, node);
        if (networked && networked->predicted)
            enlist(net, &server->predicted, node, &replica->is_predicted);
        replica->readonly_hash = rw_record_readonly_hash(net, node);
        if (replica->readonly_hash)
            enlist(net, &server->polled, node, &replica->is_polled);
        replica->is_changed = false;
        open_record(records, rw_net_ids_id(&net->ids, node));
        rw_record_changes(net, records->out, node);
        close_record(records);
    }
    server->changed.count = 0;
}

/* The packets of one snapshot's motion. Each stands alone, and fits one datagram. */
typedef struct motion_stream {
    rw_net *net;
    uint64_t last_id; /* 0 while no packet is begun */
} motion_stream;

static void send_motion(motion_stream *stream) {
    if (stream->last_id)
        rw_server_send(stream->net, RW_EVERY_CLIENT, RW_UNRELIABLE, &stream->net->server->motion);
    stream->last_id = 0;
}

static void put_motion(motion_stream *stream, uint64_t id, const rw_source_replica *replica) {
    rw_buffer *out = &stream->net->server->motion;
    if (out->length + LARGEST_MOTION > RW_DATAGRAM_BYTES)
        send_motion(stream);
    if (!stream->last_id)
        begin(stream->net, out, RW_PACKET_MOTION);
    rw_put_next_id(out, &stream->last_id, id);
    rw_put_byte(out, replica->jumps << RW_PART_COUNT | replica->moving);
    for (rw_part_kind part = 0; part < RW_PART_COUNT; part++) {
        if (replica->moving >> part & 1)
            rw_put_rounded_part(out, part, rw_part_of(&replica->transform, part));
    }
}

/* Finds the parts that are moving, and gives those that must go out exactly. */
static unsigned advance(rw_net *net, rw_node node, rw_source_replica *replica) {
    rw_transform now;
    rw_record_place(net, node, &now);
    unsigned exact = replica->moving;
    replica->moving = 0;
    for (rw_part_kind part = 0; part < RW_PART_COUNT; part++) {
        rw_vec4 value = rw_part_of(&now, part);
        if (rw_parts_equal(value, rw_part_of(&replica->transform, part)))
            continue;
        if (rw_part_can_be_rounded(part, value))
            replica->moving |= 1U << part;
        exact |= 1U << part;
    }
    replica->transform = now;
    return exact & ~(unsigned)replica->moving;
}

static void put_exact_parts(record_list *records, uint64_t id, const rw_transform *transform,
                            unsigned parts) {
    open_record(records, id);
    for (rw_part_kind part = 0; part < RW_PART_COUNT; part++) {
        if (parts >> part & 1) {
            rw_put_byte(records->out, RW_RECORD_POSITION + part);
            rw_put_part(records->out, part, rw_part_of(transform, part));
        }
    }
    close_record(records);
}

/* A node stays in the list for as long as it moves, so that its rest is seen. */
static void put_moved(rw_net *net, record_list *records) {
    rw_server *server = net->server;
    rw_nodes touched = rw_watch_take(server->moves);
    for (uint32_t i = 0; i < touched.count; i++) {
        rw_source_replica *replica = replica_of(net, touched.items[i]);
        if (replica)
            enlist(net, &server->moved, touched.items[i], &replica->is_moved);
    }
    motion_stream stream = {.net = net};
    uint32_t kept = 0;
    for (uint32_t i = 0; i < server->moved.count; i++) {
        rw_node node = server->moved.items[i];
        rw_source_replica *replica = replica_of(net, node);
        if (!replica)
            continue;
        uint64_t id = rw_net_ids_id(&net->ids, node);
        unsigned exact = replica->is_placed ? advance(net, node, replica) : 0;
        if (exact)
            put_exact_parts(records, id, &replica->transform, exact);
        replica->is_moved = replica->is_placed && replica->moving;
        if (replica->is_moved) {
            put_motion(&stream, id, replica);
            server->moved.items[kept++] = node;
        }
    }
    server->moved.count = kept;
    send_motion(&stream);
}

static void put_pending_run(run_list *list) {
    if (list->start == list->end)
        return;
    rw_put_count(list->out, list->end - list->start);
    rw_put_count(list->out, list->start - list->written_end);
    list->written_end = list->end;
}

static void add_to_runs(run_list *list, uint64_t start, uint64_t end) {
    if (start == end)
        return;
    if (start != list->end) {
        put_pending_run(list);
        list->start = start;
    }
    list->end = end;
}

static void end_runs(run_list *list) {
    put_pending_run(list);
    rw_put_byte(list->out, 0);
}

static int compare_ids(const void *first, const void *second) {
    return RW_COMPARE(*(const uint64_t *)first, *(const uint64_t *)second);
}

static void put_destroyed(rw_server *server, rw_buffer *out) {
    run_list runs = {.out = out};
    uint64_t *ids = server->destroyed.items;
    rw_sort(ids, server->destroyed.count, sizeof *ids, compare_ids);
    for (uint32_t i = 0; i < server->destroyed.count; i++)
        add_to_runs(&runs, ids[i], ids[i] + 1);
    end_runs(&runs);
    server->destroyed.count = 0;
}

/* It goes out even while the character stands still, since its owner may believe otherwise. */
static void send_correction(rw_net *net, rw_node node, const rw_peer *owner) {
    const rw_source_replica *replica = replica_of(net, node);
    rw_character_state state;
    if (!rw_character_get_state(net->engine, node, &state))
        return;
    uint64_t platform_id = rw_net_ids_id(&net->ids, state.platform);
    rw_buffer *out = begin(net, &net->packet, RW_PACKET_CORRECTION);
    rw_put_count(out, rw_net_ids_id(&net->ids, node));
    rw_put_count(out, owner->input.last_used);
    rw_put_part(out, RW_PART_ROTATION, rw_part_of(&replica->transform, RW_PART_ROTATION));
    rw_put_vec3(out, state.position);
    rw_put_vec3(out, state.velocity);
    rw_put_byte(out, state.is_grounded);
    rw_put_count(out, platform_id);
    if (platform_id)
        rw_put_vec3(out, state.on_platform);
    rw_server_send(net, owner->number, RW_UNRELIABLE, out);
}

static void send_corrections(rw_net *net) {
    rw_node_list *list = &net->server->predicted;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        rw_node node = list->items[i];
        rw_source_replica *replica = replica_of(net, node);
        const rw_networked *networked = rw_networked_of(net, node);
        if (!replica)
            continue;
        replica->is_predicted = networked && networked->predicted;
        if (!networked || !replica->is_predicted)
            continue;
        list->items[kept++] = node;
        const rw_peer *owner = rw_server_peer(net, (uint32_t)networked->owner);
        if (owner && replica->is_placed)
            send_correction(net, node, owner);
    }
    list->count = kept;
}

static void send_changes(rw_net *net, bool is_snapshot) {
    enum {
        EMPTY_LISTS = 3,
    };
    rw_server *server = net->server;
    bool is_paused = rw_engine_time(net->engine)->paused;
    rw_buffer *out = begin(net, &net->packet, RW_PACKET_CHANGES);
    rw_put_byte(out, is_paused == server->was_paused ? RW_PAUSE_SAME : RW_PAUSE_OFF + is_paused);
    size_t empty_length = out->length + EMPTY_LISTS;
    put_spawns(net, out, server->first_untold_id);
    record_list records = {.out = out};
    put_changed(net, &records);
    if (is_snapshot)
        put_moved(net, &records);
    rw_put_byte(out, 0);
    put_destroyed(server, out);
    if (out->length != empty_length || is_paused != server->was_paused)
        rw_server_send(net, RW_EVERY_CLIENT, RW_RELIABLE, out);
    server->first_untold_id = net->ids.next_id;
    server->was_paused = is_paused;
}

void rw_publish_changes(rw_net *net, bool is_urgent, bool wants_snapshot) {
    rw_server *server = net->server;
    uint64_t now = (uint64_t)llround(rw_engine_time(net->engine)->real_now * 1000);
    bool is_snapshot = wants_snapshot || now >= server->next_snapshot;
    if (!is_snapshot && !is_urgent && server->first_untold_id == net->ids.next_id)
        return;
    server->time = now > server->time ? now : server->time + 1;
    gather_changes(net);
    send_changes(net, is_snapshot);
    if (!is_snapshot)
        return;
    send_corrections(net);
    server->next_snapshot = (now / RW_SNAPSHOT_MILLISECONDS + 1) * RW_SNAPSHOT_MILLISECONDS;
}

static void put_every_record(rw_net *net, rw_buffer *out) {
    record_list records = {.out = out};
    for (uint32_t i = 0; i < net->ids.subtrees.count; i++) {
        const rw_net_subtree *subtree = &net->ids.subtrees.items[i];
        for (uint32_t j = 0; j < subtree->count; j++) {
            if (!replica_of(net, subtree->nodes[j]))
                continue;
            open_record(&records, subtree->first_id + j);
            rw_record_whole(net, out, subtree->nodes[j]);
            close_record(&records);
        }
    }
    rw_put_byte(out, 0);
}

/* The gaps between subtrees count too: a client may still have a spawn from an earlier scene. */
static void put_every_destroyed(const rw_net_ids *ids, rw_buffer *out) {
    run_list runs = {.out = out};
    uint64_t id = RW_ROOT_ID;
    for (uint32_t i = 0; i < ids->subtrees.count; i++) {
        const rw_net_subtree *subtree = &ids->subtrees.items[i];
        add_to_runs(&runs, id, subtree->first_id);
        for (id = subtree->first_id; id < subtree->first_id + subtree->count; id++) {
            if (rw_node_is_null(subtree->nodes[id - subtree->first_id]))
                add_to_runs(&runs, id, id + 1);
        }
    }
    add_to_runs(&runs, id, ids->next_id);
    end_runs(&runs);
}

static const rw_net_subtree *subtree_from(const rw_net_ids *ids, rw_origin origin) {
    for (uint32_t i = 0; i < ids->subtrees.count; i++) {
        if (ids->subtrees.items[i].origin == origin)
            return &ids->subtrees.items[i];
    }
    return NULL;
}

void rw_publish_scene(rw_net *net) {
    const rw_net_subtree *start = subtree_from(&net->ids, RW_FROM_START);
    const rw_net_subtree *scene = subtree_from(&net->ids, RW_FROM_SCENE);
    rw_buffer *out = begin(net, &net->packet, RW_PACKET_SCENE);
    if (!rw_net_check(net, start && scene))
        return;
    rw_put_text(out, rw_engine_scene_path(net->engine));
    rw_put_word(out, start->shape);
    rw_put_count(out, scene->first_id);
    rw_put_word(out, scene->shape);
    rw_put_byte(out, RW_PAUSE_OFF + net->server->was_paused);
    put_spawns(net, out, 0);
    put_every_record(net, out);
    put_every_destroyed(&net->ids, out);
}
