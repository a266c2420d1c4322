/* Shows the server's nodes as they were a moment ago, between the two snapshots around that moment.
 *
 * Each part of a transform has a track of its own, so a packet may carry any of them, be lost, or
 * come late. Nothing is guessed: a node whose track runs out waits at its end. */
#include "modules/net/client.h"

#include "core/base/maths.h"
#include "rowan/extend/tree.h"
#include "rowan/transform.h"

#include <string.h>

/* In milliseconds. The delay rides out one lost snapshot, and the jitter that has been seen. */
static const double least_delay = 2.5 * RW_SNAPSHOT_MILLISECONDS;
static const double most_delay = 6 * RW_SNAPSHOT_MILLISECONDS;
static const double largest_drift = 500;

/* The playhead catches up by running at most this much faster or slower. */
static const double largest_slew = 0.1;
static const double slew_per_millisecond = 0.002;
static const double weight_of_a_snapshot = 0.1;

static double local_time(const rw_net *net) {
    return rw_engine_time(net->engine)->real_now * 1000;
}

static double wanted_playhead(const rw_net *net) {
    const rw_client *client = net->client;
    return local_time(net) + client->server_ahead -
           fmin(least_delay + 2 * client->jitter, most_delay);
}

void rw_playhead_reset(rw_net *net, uint64_t time) {
    net->client->server_ahead = (double)time - local_time(net);
    net->client->playhead = wanted_playhead(net);
}

/* After a stall on either side the clocks are simply set anew. */
void rw_playhead_note(rw_net *net, uint64_t time, bool is_timely) {
    rw_client *client = net->client;
    double surprise = (double)time - local_time(net) - client->server_ahead;
    if (time == client->last_noted || (!is_timely && surprise <= 0))
        return;
    client->last_noted = time;
    if (fabs(surprise) > most_delay) {
        client->server_ahead += surprise;
        return;
    }
    client->server_ahead += surprise * weight_of_a_snapshot;
    client->jitter += (fabs(surprise) - client->jitter) * weight_of_a_snapshot;
}

static void advance_playhead(rw_net *net, double seconds) {
    double step = seconds * 1000;
    double behind = wanted_playhead(net) - (net->client->playhead + step);
    if (fabs(behind) > largest_drift)
        step += behind;
    else
        step *= 1 + rw_clamp(behind * slew_per_millisecond, -largest_slew, largest_slew);
    net->client->playhead += step;
}

static bool is_followed(const rw_net *net, rw_node node, const rw_follower *follower) {
    const rw_networked *networked = rw_networked_of(net, node);
    return follower && follower->is_placed && networked && networked->transform;
}

static bool transforms_equal(const rw_transform *first, const rw_transform *second) {
    bool are_equal = true;
    for (rw_part_kind part = 0; part < RW_PART_COUNT; part++)
        are_equal &= rw_parts_equal(rw_part_of(first, part), rw_part_of(second, part));
    return are_equal;
}

/* A predicted character is where this machine has walked it. */
static void show(rw_net *net, rw_node node, const rw_follower *follower) {
    rw_transform now = rw_node_transform(net->world, node);
    rw_transform wanted = follower->shown;
    if (follower->is_predicted && rw_node_is_character(net->engine, node)) {
        wanted.position = now.position;
        wanted.rotation = now.rotation;
    }
    if (!transforms_equal(&now, &wanted))
        rw_node_set_transform(net->world, node, &wanted);
}

static rw_movement *movement_of(rw_net *net, rw_node node, rw_follower *follower) {
    rw_client *client = net->client;
    if (!follower->movement) {
        if (!rw_net_check(net, rw_array_push(net->allocator, &client->movements,
                                             (rw_movement){.node = node})))
            return NULL;
        follower->movement = client->movements.count;
    }
    return &client->movements.items[follower->movement - 1];
}

static void drop_first_key(rw_motion_track *track) {
    memmove(track->keys, track->keys + 1, --track->count * sizeof *track->keys);
}

static void insert_key(rw_motion_track *track, rw_track_key key) {
    if (track->count == RW_TRACK_KEYS)
        drop_first_key(track);
    uint32_t place = track->count;
    while (place > 0 && track->keys[place - 1].time > key.time)
        place--;
    if (place == 0 || track->keys[place - 1].time == key.time)
        return;
    memmove(track->keys + place + 1, track->keys + place, (track->count++ - place) * sizeof key);
    track->keys[place] = key;
}

void rw_follow_part(rw_net *net, rw_node node, rw_part_kind part, rw_track_key key) {
    rw_follower *follower = rw_follower_of(net, node);
    if (!follower || !follower->is_placed || key.time <= follower->settled_at[part])
        return;
    rw_movement *movement = movement_of(net, node, follower);
    if (!movement)
        return;
    rw_motion_track *track = &movement->tracks[part];
    if (track->count == 0) {
        /* What has stood still was still there one snapshot earlier. */
        uint64_t start = follower->settled_at[part];
        if (key.time - start > RW_SNAPSHOT_MILLISECONDS)
            start = key.time - RW_SNAPSHOT_MILLISECONDS;
        track->keys[track->count++] = (rw_track_key){start, rw_part_of(&follower->shown, part)};
    }
    insert_key(track, key);
}

/* Motion from the other side of a jump is in another parent's space, or far away. */
void rw_follow_motion(rw_net *net, rw_wire *wire, uint64_t time) {
    for (uint64_t id = 0; wire->left > 0;) {
        rw_node node = rw_net_ids_node(&net->ids, rw_get_next_id(wire, &id));
        const rw_follower *follower = rw_follower_of(net, node);
        uint8_t heading = rw_get_byte(wire);
        for (rw_part_kind part = 0; part < RW_PART_COUNT; part++) {
            if (!(heading >> part & 1))
                continue;
            rw_track_key key = {time, rw_get_rounded_part(wire, part)};
            if (!wire->failed && follower && follower->jumps == heading >> RW_PART_COUNT)
                rw_follow_part(net, node, part, key);
        }
    }
}

void rw_follow_jump(rw_net *net, rw_node node, const rw_transform *transform, uint64_t time) {
    rw_follower *follower = rw_follower_of(net, node);
    follower->is_placed = true;
    follower->shown = *transform;
    for (rw_part_kind part = 0; part < RW_PART_COUNT; part++) {
        follower->settled_at[part] = time;
        if (follower->movement)
            net->client->movements.items[follower->movement - 1].tracks[part].count = 0;
    }
    /* A correction that has overtaken the jump has carried it out already. */
    if (follower->corrected_at >= time) {
        show(net, node, follower);
        return;
    }
    follower->corrected_at = time;
    rw_node_set_transform(net->world, node, transform);
    rw_node_note_teleport(net->world, node);
}

static rw_vec4 blend(rw_part_kind part, rw_vec4 from, rw_vec4 to, double amount) {
    bool is_far_way = part == RW_PART_ROTATION &&
                      from.x * to.x + from.y * to.y + from.z * to.z + from.w * to.w < 0;
    double rest = is_far_way ? amount - 1 : 1 - amount;
    rw_vec4 mixed = {from.x * rest + to.x * amount, from.y * rest + to.y * amount,
                     from.z * rest + to.z * amount, from.w * rest + to.w * amount};
    rw_quat unit;
    if (part == RW_PART_ROTATION && rw_quat_normalize(mixed, &unit))
        return (rw_vec4){unit.x, unit.y, unit.z, unit.w};
    return mixed;
}

/* Returns whether anything is left of the track. */
static bool play_track(rw_motion_track *track, rw_follower *follower, rw_part_kind part,
                       double playhead) {
    if (track->count == 0)
        return false;
    const rw_track_key *keys = track->keys;
    while (track->count > 1 && (double)keys[1].time <= playhead)
        drop_first_key(track);
    follower->settled_at[part] = keys[0].time;
    rw_vec4 value = keys[0].value;
    double passed = playhead - (double)keys[0].time;
    if (track->count == 1)
        track->count = 0;
    else if (passed > 0)
        value = blend(part, value, keys[1].value, passed / (double)(keys[1].time - keys[0].time));
    rw_part_assign(&follower->shown, part, value);
    return track->count > 0;
}

static bool play_movement(rw_net *net, rw_movement *movement, double playhead) {
    rw_follower *follower = rw_follower_of(net, movement->node);
    if (!follower)
        return false;
    bool goes_on = false;
    for (rw_part_kind part = 0; part < RW_PART_COUNT; part++)
        goes_on |= play_track(&movement->tracks[part], follower, part, playhead);
    if (is_followed(net, movement->node, follower))
        show(net, movement->node, follower);
    if (!goes_on)
        follower->movement = 0;
    return goes_on;
}

void rw_follow_advance(rw_net *net, double seconds) {
    rw_client *client = net->client;
    if (isfinite(seconds))
        advance_playhead(net, seconds);
    double playhead = isfinite(seconds) ? client->playhead : INFINITY;
    for (uint32_t i = client->movements.count; i-- > 0;) {
        rw_movement *movement = &client->movements.items[i];
        if (play_movement(net, movement, playhead) || i == --client->movements.count)
            continue;
        *movement = client->movements.items[client->movements.count];
        rw_follower_of(net, movement->node)->movement = i + 1;
    }
}

void rw_follow_restore_node(rw_net *net, rw_node node) {
    const rw_follower *follower = rw_follower_of(net, node);
    if (!is_followed(net, node, follower))
        return;
    if (!rw_node_equal(rw_node_parent(net->world, node), follower->parent))
        rw_node_set_parent(net->world, node, follower->parent, RW_KEEP_LOCAL);
    show(net, node, follower);
}

void rw_follow_restore(rw_net *net) {
    rw_nodes moved = rw_watch_take(net->client->moves);
    for (uint32_t i = 0; i < moved.count; i++)
        rw_follow_restore_node(net, moved.items[i]);
}
