/* Lets a player's own character answer at once.
 *
 * Each tick notes what the script has asked of the character. A correction says where the server
 * had it after some sample of input, and the ticks since are walked again from there. */
#include "modules/net/client.h"

#include "core/base/maths.h"
#include "rowan/transform.h"

#include <string.h>

/* The sine of half the least angle that is worth correcting. */
static const double least_turn = 0.0005;

static rw_prediction *prediction_of(const rw_client *client, rw_node node) {
    for (uint32_t i = 0; i < client->predictions.count; i++) {
        if (rw_node_equal(client->predictions.items[i].node, node))
            return &client->predictions.items[i];
    }
    return NULL;
}

static bool begin_prediction(rw_net *net, rw_node node) {
    return prediction_of(net->client, node) ||
           rw_net_check(net, rw_array_push(net->allocator, &net->client->predictions,
                                           (rw_prediction){.node = node}));
}

void rw_prediction_cast(rw_net *net, rw_node node) {
    rw_follower *follower = rw_follower_of(net, node);
    const rw_networked *networked = rw_networked_of(net, node);
    if (!follower)
        return;
    rw_body_role role = RW_ROLE_SIMULATED;
    if (networked && networked->transform)
        role = networked->predicted && networked->owner == net->self ? RW_ROLE_PREDICTED
                                                                     : RW_ROLE_PUPPET;
    follower->is_predicted = role == RW_ROLE_PREDICTED && begin_prediction(net, node);
    rw_body_set_role(net->engine, node, role);
    rw_follow_restore_node(net, node);
}

void rw_prediction_record(rw_net *net) {
    rw_client *client = net->client;
    uint64_t sample = client->sampler.last_taken;
    for (uint32_t i = client->predictions.count; i-- > 0;) {
        rw_prediction *prediction = &client->predictions.items[i];
        rw_node node = prediction->node;
        const rw_follower *follower = rw_follower_of(net, node);
        rw_character_input input;
        if (!follower || !follower->is_predicted)
            memmove(prediction, &client->predictions.items[--client->predictions.count],
                    sizeof *prediction);
        else if (rw_character_get_input(net->engine, node, &input))
            prediction->history[sample % RW_HISTORY_TICKS] =
                (rw_past_tick){sample, input, rw_node_transform(net->world, node).rotation};
    }
}

/* NULL if it was not recorded, or has been forgotten. */
static rw_past_tick *past_tick(rw_prediction *prediction, uint64_t sample) {
    rw_past_tick *past = &prediction->history[sample % RW_HISTORY_TICKS];
    return sample > 0 && past->sample == sample ? past : NULL;
}

/* Physics does not turn a character, so there is nothing to replay: it keeps the turn that its
 * script has given it since, on top of the server's. */
static void correct_rotation(rw_net *net, rw_prediction *prediction, uint64_t sample,
                             rw_quat rotation) {
    const rw_past_tick *past = past_tick(prediction, sample);
    if (!past)
        return;
    rw_quat turn = rw_quat_multiply(rotation, rw_quat_inverse(past->rotation));
    if (rw_vec3_length((rw_vec3){turn.x, turn.y, turn.z}) < least_turn)
        return;
    for (rw_past_tick *tick = prediction->history; tick < prediction->history + RW_HISTORY_TICKS;
         tick++) {
        rw_quat turned = rw_quat_multiply(turn, tick->rotation);
        rw_quat_normalize((rw_vec4){turned.x, turned.y, turned.z, turned.w}, &tick->rotation);
    }
    rw_quat now = rw_node_transform(net->world, prediction->node).rotation;
    rw_node_set_rotation(net->world, prediction->node, rw_quat_multiply(turn, now));
}

static void correct_position(rw_net *net, rw_prediction *prediction, uint64_t sample,
                             const rw_character_state *state) {
    uint64_t latest = net->client->sampler.last_taken;
    rw_character_input inputs[RW_HISTORY_TICKS];
    size_t count = 0;
    if (latest - sample > RW_HISTORY_TICKS)
        sample = latest - RW_HISTORY_TICKS;
    while (sample++ < latest) {
        const rw_past_tick *past = past_tick(prediction, sample);
        if (past)
            inputs[count++] = past->input;
    }
    net->client->correction_count +=
        rw_character_replay(net->engine, prediction->node, state, inputs, count);
}

static rw_character_state get_state(const rw_net *net, rw_wire *wire) {
    rw_character_state state = {0};
    state.position = rw_get_vec3(wire);
    state.velocity = rw_get_vec3(wire);
    state.is_grounded = rw_get_bool(wire);
    uint64_t platform_id = rw_get_count(wire, RW_LARGEST_COUNT);
    state.platform = rw_net_ids_node(&net->ids, platform_id);
    if (platform_id)
        state.on_platform = rw_get_vec3(wire);
    return state;
}

void rw_prediction_correct(rw_net *net, rw_wire *wire, uint64_t time) {
    rw_node node = rw_net_ids_node(&net->ids, rw_get_count(wire, RW_LARGEST_COUNT));
    uint64_t sample = rw_get_count(wire, net->client->sampler.last_taken);
    rw_transform turned = rw_identity_transform();
    rw_part_assign(&turned, RW_PART_ROTATION, rw_get_part(wire, RW_PART_ROTATION));
    rw_character_state state = get_state(net, wire);
    rw_follower *follower = rw_follower_of(net, node);
    rw_prediction *prediction = prediction_of(net->client, node);
    if (!rw_wire_end(wire) || !follower || !follower->is_predicted || !prediction ||
        time < follower->corrected_at)
        return;
    follower->corrected_at = time;
    correct_rotation(net, prediction, sample, turned.rotation);
    correct_position(net, prediction, sample, &state);
}
