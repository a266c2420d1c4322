/* Animations. */
#include "modules/gltf/reading.h"

#include <math.h>
#include <string.h>

/* In the order of rw_channel_kind and of rw_interpolation. */
static const char *const path_names[] = {"translation", "rotation", "scale", "weights", NULL};
static const char *const interpolation_names[] = {"LINEAR", "STEP", "CUBICSPLINE", NULL};

static int index_among(const char *const *names, const char *name) {
    for (int i = 0; names[i]; i++) {
        if (strcmp(names[i], name) == 0)
            return i;
    }
    return RW_GLTF_ABSENT;
}

/* The numbers in one value; 0 for weights of a node that has no morph targets. */
static uint32_t width_of(const rw_model *model, const rw_channel *channel) {
    const rw_model_mesh *mesh = model->nodes[channel->node].mesh;
    if (channel->kind == RW_CHANNEL_WEIGHTS)
        return mesh ? mesh->target_count : 0;
    return channel->kind == RW_CHANNEL_ROTATION ? 4 : 3;
}

static rw_status read_times(rw_gltf_reading *reading, int accessor, rw_channel *channel) {
    float *times;
    rw_status status = rw_gltf_read_floats(reading, accessor, 1, &times, &channel->key_count);
    if (status != RW_OK)
        return status;
    for (uint32_t i = 1; i < channel->key_count; i++) {
        if (times[i] < times[i - 1])
            return rw_asset_fail(reading->job, "the times of accessor %d run backward", accessor);
    }
    channel->times = rw_arena_copy(reading->job->arena, times, channel->key_count * sizeof(float));
    return channel->times ? RW_OK : RW_NO_MEMORY;
}

static rw_status read_values(rw_gltf_reading *reading, int accessor, rw_channel *channel) {
    uint32_t item_width = channel->kind == RW_CHANNEL_WEIGHTS ? 1 : channel->width;
    uint64_t wanted = (uint64_t)channel->key_count * channel->width *
                      (channel->interpolation == RW_CUBIC ? 3 : 1);
    float *values;
    uint32_t count;
    rw_status status = rw_gltf_read_floats(reading, accessor, (int)item_width, &values, &count);
    if (status != RW_OK)
        return status;
    if ((uint64_t)count * item_width < wanted)
        return rw_asset_fail(reading->job, "accessor %d has too few values for its %u keys",
                             accessor, channel->key_count);
    channel->values = rw_arena_copy(reading->job->arena, values, wanted * sizeof(float));
    return channel->values ? RW_OK : RW_NO_MEMORY;
}

/* Leaves one that moves nothing of a model, as an extension's does, without keys. */
static rw_status read_channel(rw_gltf_reading *reading, size_t clip, rw_gltf_channel given,
                              rw_channel *channel) {
    *channel = (rw_channel){0};
    int kind = index_among(path_names, given.path);
    if (kind == RW_GLTF_ABSENT && given.node != RW_GLTF_ABSENT)
        rw_gltf_omit(reading, RW_GLTF_UNKNOWN_CHANNEL);
    if (kind == RW_GLTF_ABSENT || given.node == RW_GLTF_ABSENT)
        return RW_OK;
    if (!rw_gltf_is_below(given.node, reading->summary.nodes) || !given.interpolation)
        return rw_asset_fail(reading->job,
                             "animation %zu names a node or a sampler that is not there", clip);
    int interpolation = index_among(interpolation_names, given.interpolation);
    if (interpolation == RW_GLTF_ABSENT)
        return rw_asset_fail(reading->job, "animation %zu has the unknown interpolation '%s'", clip,
                             given.interpolation);
    channel->node = reading->node_places[given.node];
    channel->kind = (rw_channel_kind)kind;
    channel->interpolation = (rw_interpolation)interpolation;
    channel->width = width_of(reading->model, channel);
    if (channel->width == 0)
        return RW_OK;
    rw_arena_reset(&reading->scratch);
    rw_status status = read_times(reading, given.times, channel);
    return status == RW_OK ? read_values(reading, given.values, channel) : status;
}

/* One without a name goes by its number. */
static rw_status read_clip(rw_gltf_reading *reading, size_t index, rw_clip *clip) {
    rw_gltf_animation given = rw_gltf_animation_at(reading->document, index);
    rw_arena *arena = reading->job->arena;
    rw_channel *channels = rw_gltf_new_array(reading, rw_channel, given.channel_count);
    *clip = (rw_clip){*given.name ? rw_arena_string(arena, given.name)
                                  : rw_arena_format(arena, "%zu", index),
                      .channels = channels};
    if (!clip->name || !channels)
        return RW_NO_MEMORY;
    for (size_t i = 0; i < given.channel_count; i++) {
        rw_channel *channel = &channels[clip->channel_count];
        rw_status status =
            read_channel(reading, index, rw_gltf_channel_at(reading->document, index, i), channel);
        if (status != RW_OK)
            return status;
        if (channel->key_count == 0)
            continue;
        clip->channel_count++;
        clip->duration = fmax(clip->duration, channel->times[channel->key_count - 1]);
    }
    return RW_OK;
}

rw_status rw_gltf_read_clips(rw_gltf_reading *reading) {
    size_t count = reading->summary.animations;
    rw_clip *clips = rw_gltf_new_array(reading, rw_clip, count);
    rw_status status = clips ? RW_OK : RW_NO_MEMORY;
    for (size_t i = 0; status == RW_OK && i < count; i++)
        status = read_clip(reading, i, &clips[i]);
    reading->model->clips = clips;
    reading->model->clip_count = (uint32_t)count;
    return status;
}
