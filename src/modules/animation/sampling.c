#include "modules/animation/sampling.h"

#include "core/base/maths.h"

#include <string.h>

/* Where a time falls among a channel's keys. */
typedef struct moment {
    const rw_channel *channel;
    size_t key;   /* the last that is not after it, or else the first */
    double share; /* of the way to the next */
    double span;  /* the seconds between the two */
} moment;

static moment moment_of(const rw_channel *channel, double time) {
    size_t low = 0;
    for (size_t high = channel->key_count; high - low > 1;) {
        size_t middle = low + (high - low) / 2;
        if (channel->times[middle] <= time)
            low = middle;
        else
            high = middle;
    }
    moment found = {channel, low, 0, 0};
    if (low + 1 < channel->key_count && time > channel->times[low] &&
        channel->interpolation != RW_STEP) {
        found.span = (double)channel->times[low + 1] - channel->times[low];
        found.share = (time - channel->times[low]) / found.span;
    }
    return found;
}

/* A cubic Hermite spline. Each key has its tangent in, its value and its tangent out. */
static double cubic_at(moment at, size_t part) {
    size_t width = at.channel->width;
    const float *key = at.channel->values + 3 * at.key * width + part;
    if (at.share == 0)
        return key[width];
    double rest = 1 - at.share;
    double leaving = key[width] * (1 + 2 * at.share) + key[2 * width] * at.span * at.share;
    double arriving = key[4 * width] * (1 + 2 * rest) - key[3 * width] * at.span * rest;
    return leaving * rest * rest + arriving * at.share * at.share;
}

static double number_at(moment at, size_t part) {
    if (at.channel->interpolation == RW_CUBIC)
        return cubic_at(at, part);
    const float *key = at.channel->values + at.key * at.channel->width + part;
    return at.share == 0 ? key[0] : key[0] + ((double)key[at.channel->width] - key[0]) * at.share;
}

static rw_vec3 vector_at(moment at) {
    return (rw_vec3){number_at(at, 0), number_at(at, 1), number_at(at, 2)};
}

static rw_quat unit_or_none(rw_vec4 numbers) {
    rw_quat unit;
    return rw_quat_normalize(numbers, &unit) ? unit : (rw_quat){.w = 1};
}

/* The short way, at an even speed. */
static rw_quat slerp(rw_quat from, rw_quat to, double share) {
    double cosine = (double)from.x * to.x + (double)from.y * to.y + (double)from.z * to.z +
                    (double)from.w * to.w;
    double angle = acos(fmin(fabs(cosine), 1));
    double kept = angle > 1e-4 ? sin((1 - share) * angle) : 1 - share;
    double taken = copysign(angle > 1e-4 ? sin(share * angle) : share, cosine);
    return unit_or_none((rw_vec4){from.x * kept + to.x * taken, from.y * kept + to.y * taken,
                                  from.z * kept + to.z * taken, from.w * kept + to.w * taken});
}

static rw_quat normalized_at(moment at) {
    rw_vec3 axis = vector_at(at);
    return unit_or_none((rw_vec4){axis.x, axis.y, axis.z, number_at(at, 3)});
}

static rw_quat rotation_at(moment at) {
    if (at.channel->interpolation != RW_LINEAR || at.share == 0)
        return normalized_at(at);
    return slerp(normalized_at((moment){at.channel, .key = at.key}),
                 normalized_at((moment){at.channel, .key = at.key + 1}), at.share);
}

static void apply_channel(rw_local_pose *pose, const rw_model *model, moment at) {
    const rw_channel *channel = at.channel;
    rw_transform *parts = &pose->parts[channel->node];
    if (channel->kind == RW_CHANNEL_WEIGHTS) {
        float *weights = pose->weights + model->nodes[channel->node].first_weight;
        for (size_t i = 0; i < channel->width; i++)
            weights[i] = (float)number_at(at, i);
        return;
    }
    pose->is_moved[channel->node] = true;
    if (channel->kind == RW_CHANNEL_POSITION)
        parts->position = vector_at(at);
    else if (channel->kind == RW_CHANNEL_SCALE)
        parts->scale = rw_vec3_to_floats(vector_at(at));
    else
        parts->rotation = rotation_at(at);
}

void rw_pose_sample(rw_local_pose *pose, const rw_model *model, const rw_clip *clip, double time) {
    for (uint32_t i = 0; i < model->node_count; i++)
        pose->parts[i] = model->nodes[i].parts;
    memset(pose->is_moved, 0, model->node_count * sizeof(bool));
    memcpy(pose->weights, model->rest.weights, model->weight_count * sizeof(float));
    for (uint32_t i = 0; clip && i < clip->channel_count; i++)
        apply_channel(pose, model, moment_of(&clip->channels[i], time));
}

void rw_pose_blend(rw_local_pose *pose, const rw_local_pose *other, const rw_model *model,
                   double share) {
    for (uint32_t i = 0; i < model->node_count; i++) {
        pose->is_moved[i] |= other->is_moved[i];
        if (!pose->is_moved[i])
            continue;
        rw_transform from = pose->parts[i];
        rw_transform to = other->parts[i];
        rw_vec3 scale =
            rw_vec3_lerp(rw_vec3_from_floats(from.scale), rw_vec3_from_floats(to.scale), share);
        pose->parts[i] =
            (rw_transform){rw_vec3_lerp(from.position, to.position, share),
                           slerp(from.rotation, to.rotation, share), rw_vec3_to_floats(scale)};
    }
    for (uint32_t i = 0; i < model->weight_count; i++)
        pose->weights[i] += (other->weights[i] - pose->weights[i]) * (float)share;
}

void rw_pose_place(const rw_local_pose *pose, const rw_model *model, rw_affine *placements) {
    for (uint32_t i = 0; i < model->node_count; i++) {
        const rw_model_node *node = &model->nodes[i];
        rw_affine local = pose->is_moved[i] ? rw_affine_of_transform(&pose->parts[i]) : node->local;
        placements[i] = node->parent == RW_NO_INDEX
                            ? local
                            : rw_affine_compose(&placements[node->parent], &local);
    }
}
