/* Reads and writes the transforms of single nodes. */
#include "core/tree/transforms.h"
#include "core/base/maths.h"
#include "core/ecs/watch.h"
#include "core/tree/world.h"
#include "rowan/transform.h"

#include <string.h>

enum {
    ROWS_AHEAD = 32,
    MIRROR_LEVELS = 64,
};

/* Below this cosine between two axes, shear is taken for the rounding of floats. */
static const double shear_worth_a_warning = 1e-3;

static inline bool is_unit(rw_quat rotation) {
    float square = (rotation.x * rotation.x + rotation.z * rotation.z) +
                   (rotation.y * rotation.y + rotation.w * rotation.w);
    return fabsf(square - 1) <= 1e-6F;
}

static bool make_unit(rw_quat *rotation) {
    return is_unit(*rotation) ||
           rw_quat_normalize((rw_vec4){rotation->x, rotation->y, rotation->z, rotation->w},
                             rotation);
}

static bool scale_is_finite(rw_vec3f scale) {
    return isfinite(scale.x) && isfinite(scale.y) && isfinite(scale.z);
}

typedef float four_floats __attribute__((vector_size(16)));
typedef uint32_t four_words __attribute__((vector_size(16)));

/* A local transform as four overlapping vectors, which serve both to test it and to copy it. */
typedef struct pieces {
    four_floats xy, yz, rotation, w_and_scale;
} pieces;

static inline pieces load_pieces(const rw_transform *local) {
    const char *bytes = (const char *)local;
    pieces loaded;
    memcpy(&loaded.xy, bytes + offsetof(rw_transform, position.x), sizeof(four_floats));
    memcpy(&loaded.yz, bytes + offsetof(rw_transform, position.y), sizeof(four_floats));
    memcpy(&loaded.rotation, bytes + offsetof(rw_transform, rotation), sizeof(four_floats));
    memcpy(&loaded.w_and_scale, bytes + offsetof(rw_transform, rotation.w), sizeof(four_floats));
    return loaded;
}

static inline void store_pieces(rw_transform *local, pieces loaded) {
    char *bytes = (char *)local;
    memcpy(bytes + offsetof(rw_transform, position.x), &loaded.xy, sizeof(four_floats));
    memcpy(bytes + offsetof(rw_transform, position.y), &loaded.yz, sizeof(four_floats));
    memcpy(bytes + offsetof(rw_transform, rotation), &loaded.rotation, sizeof(four_floats));
    memcpy(bytes + offsetof(rw_transform, rotation.w), &loaded.w_and_scale, sizeof(four_floats));
}

/* One quick test for a unit rotation and finite values, which may also fail for huge ones.
 * The upper half of a double that is not finite is a NaN float, and zero times infinity is NaN. */
static inline bool is_usual(pieces local) {
    enum {
        UPPER = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
        /* The bits of the least and the greatest float that `is_unit` takes for 1. */
        LEAST = 0x3F800000 - 16,
        GREATEST = 0x3F800000 + 8,
    };
    four_floats uppers =
        __builtin_shufflevector(local.xy, local.yz, UPPER, UPPER + 2, UPPER + 4, UPPER + 6);
    four_floats sums = local.rotation * local.rotation + (uppers + local.w_and_scale) * 0;
    /* Shuffled as words, they need no copy first. */
    sums += (four_floats)__builtin_shufflevector((four_words)sums, (four_words)sums, 2, 3, 0, 1);
    sums += (four_floats)__builtin_shufflevector((four_words)sums, (four_words)sums, 1, 0, 3, 2);
    return ((four_words)sums)[0] - LEAST <= GREATEST - LEAST;
}

bool rw_transform_make_valid(rw_transform *local) {
    return is_usual(load_pieces(local)) ||
           (rw_vec3_is_finite(local->position) && scale_is_finite(local->scale) &&
            make_unit(&local->rotation));
}

static __attribute__((noinline, cold)) rw_status
set_unusual_transform(rw_world *world, rw_node node, const rw_transform *local) {
    if (!rw_world_has(world, node))
        return RW_DEAD_NODE;
    if (!local)
        return RW_INVALID;
    rw_transform checked = *local;
    if (!rw_transform_make_valid(&checked))
        return RW_INVALID;
    world->transforms.locals[node.index] = checked;
    rw_transforms_touch(world, node.index);
    return RW_OK;
}

rw_status rw_node_set_transform(rw_world *world, rw_node node, const rw_transform *local) {
    if (RW_UNLIKELY(!rw_world_has(world, node)) || RW_UNLIKELY(!local))
        return set_unusual_transform(world, node, local);
    rw_transform *row = &world->transforms.locals[node.index];
    /* Nodes tend to be set in the order they were made in. */
    __builtin_prefetch(row + ROWS_AHEAD, 1);
    pieces loaded = load_pieces(local);
    if (RW_UNLIKELY(!is_usual(loaded)))
        return set_unusual_transform(world, node, local);
    store_pieces(row, loaded);
    rw_transforms_touch(world, node.index);
    return RW_OK;
}

rw_status rw_node_set_position(rw_world *world, rw_node node, rw_vec3 position) {
    if (!rw_world_has(world, node))
        return RW_DEAD_NODE;
    if (!rw_vec3_is_finite(position))
        return RW_INVALID;
    world->transforms.locals[node.index].position = position;
    rw_transforms_touch(world, node.index);
    return RW_OK;
}

rw_status rw_node_set_rotation(rw_world *world, rw_node node, rw_quat rotation) {
    if (!rw_world_has(world, node))
        return RW_DEAD_NODE;
    if (!make_unit(&rotation))
        return RW_INVALID;
    world->transforms.locals[node.index].rotation = rotation;
    rw_transforms_touch(world, node.index);
    return RW_OK;
}

rw_status rw_node_set_scale(rw_world *world, rw_node node, rw_vec3f scale) {
    if (!rw_world_has(world, node))
        return RW_DEAD_NODE;
    if (!scale_is_finite(scale))
        return RW_INVALID;
    world->transforms.locals[node.index].scale = scale;
    rw_transforms_touch(world, node.index);
    return RW_OK;
}

rw_transform *rw_world_edit_transforms(rw_world *world, rw_nodes nodes) {
    for (uint32_t i = 0; nodes.items && i < nodes.count; i++) {
        if (rw_world_has(world, nodes.items[i]))
            rw_transforms_touch(world, nodes.items[i].index);
    }
    return world->transforms.locals;
}

rw_transform rw_node_transform(const rw_world *world, rw_node node) {
    return world->transforms.locals[rw_world_has(world, node) ? node.index : 0];
}

static inline const rw_affine *world_of(rw_world *world, uint32_t slot) {
    return rw_transforms_current(world, &world->transforms, slot);
}

extern inline rw_vec3 rw_node_world_position(rw_world *world, rw_node node);

rw_affine rw_node_world_affine(rw_world *world, rw_node node) {
    const rw_affine *affine = world_of(world, rw_world_has(world, node) ? node.index : 0);
    const rw_transforms *transforms = &world->transforms;
    if ((transforms->pending_count | transforms->moved_count) == 0)
        world->ecs.head = (rw_world_head){world->ecs.entities.generations, transforms->worlds,
                                          world->ecs.entities.top};
    return *affine;
}

static void axes_of(const rw_affine *affine, rw_vec3 axes[3]) {
    axes[0] = rw_vec3_from_floats(affine->x_axis);
    axes[1] = rw_vec3_from_floats(affine->y_axis);
    axes[2] = rw_vec3_from_floats(affine->z_axis);
}

static rw_vec3f signed_like(rw_vec3f vector, rw_vec3f signs) {
    return (rw_vec3f){signs.x < 0 ? -vector.x : vector.x, signs.y < 0 ? -vector.y : vector.y,
                      signs.z < 0 ? -vector.z : vector.z};
}

/* The axes along which a parent mirrors its children, as -1s. A matrix does not say, so the scales
 * above do; where those are out of reach, any one axis is as right. */
static rw_vec3f mirrored_axes(const rw_world *world, uint32_t parent, const rw_affine *affine) {
    rw_vec3f signs = {1, 1, 1};
    if (!rw_affine_is_mirror(affine))
        return signs;
    for (int level = 0; parent && level < MIRROR_LEVELS; level++, parent = world->parents[parent])
        signs = signed_like(signs, world->transforms.locals[parent].scale);
    return signs.x * signs.y * signs.z < 0 ? signs : (rw_vec3f){-1, 1, 1};
}

rw_transform rw_transforms_fit(const rw_world *world, uint32_t slot, const rw_affine *above,
                               const rw_transform *local) {
    rw_affine affine = rw_kernel_compose(above, local);
    rw_transform fit = *local;
    fit.position = affine.position;
    if (rw_affine_only_moves(above))
        return fit;
    rw_vec3 axes[3];
    axes_of(&affine, axes);
    fit.scale = signed_like(fit.scale, mirrored_axes(world, world->parents[slot], above));
    rw_fit_axes(axes, &fit);
    return fit;
}

rw_transform rw_node_world_transform(rw_world *world, rw_node node) {
    uint32_t slot = rw_world_has(world, node) ? node.index : 0;
    return rw_transforms_fit(world, slot, world_of(world, world->parents[slot]),
                             &world->transforms.locals[slot]);
}

rw_status rw_node_set_world_position(rw_world *world, rw_node node, rw_vec3 position) {
    if (!rw_world_has(world, node))
        return RW_DEAD_NODE;
    const rw_affine *above = world_of(world, world->parents[node.index]);
    rw_vec3 local;
    if (!rw_affine_inverse_point(above, position, &local))
        return RW_SINGULAR;
    /* Where it is already, the way there and back would only round it. */
    rw_vec3 before = world->transforms.locals[node.index].position;
    return rw_node_set_position(
        world, node, rw_vec3_equal(rw_affine_point(above, before), position) ? before : local);
}

void rw_node_note_teleport(rw_world *world, rw_node node) {
    if (!(world->ecs.watched_events & RW_WATCH_TELEPORT))
        return;
    for (uint32_t slot = node.index; slot; slot = rw_tree_next(world, slot, node.index))
        rw_watches_notify_node(&world->ecs, RW_WATCH_TELEPORT, slot);
}

rw_status rw_node_teleport(rw_world *world, rw_node node, rw_vec3 position) {
    rw_status status = rw_node_set_world_position(world, node, position);
    if (status == RW_OK)
        rw_node_note_teleport(world, node);
    return status;
}

/* Forward is matched exactly, and up as nearly as a stretched parent allows. Each is reversed
 * where `signs` is negative along it. */
static rw_status turn_to(rw_world *world, rw_node node, rw_quat rotation, rw_vec3f signs) {
    if (!make_unit(&rotation))
        return RW_INVALID;
    const rw_affine *above = world_of(world, world->parents[node.index]);
    rw_vec3 forward = rw_quat_rotate(rotation, (rw_vec3){0, 0, signs.z < 0 ? 1 : -1});
    rw_vec3 up = rw_quat_rotate(rotation, (rw_vec3){0, signs.y < 0 ? -1 : 1, 0});
    if (!rw_affine_inverse_vector(above, forward, &forward) ||
        !rw_affine_inverse_vector(above, up, &up))
        return RW_SINGULAR;
    return rw_node_set_rotation(world, node, rw_quat_looking(forward, up));
}

rw_status rw_node_set_world_rotation(rw_world *world, rw_node node, rw_quat rotation) {
    if (!rw_world_has(world, node))
        return RW_DEAD_NODE;
    uint32_t parent = world->parents[node.index];
    return turn_to(world, node, rotation, mirrored_axes(world, parent, world_of(world, parent)));
}

rw_status rw_node_look_along(rw_world *world, rw_node node, rw_vec3 direction, rw_vec3 up) {
    return turn_to(world, node, rw_quat_looking(direction, up),
                   world->transforms.locals[node.index].scale);
}

rw_status rw_transforms_refit(rw_world *world, uint32_t slot, uint32_t new_parent) {
    rw_affine own = *world_of(world, slot);
    rw_affine above = *world_of(world, new_parent);
    rw_transform fit = world->transforms.locals[slot];
    rw_vec3 axes[3];
    axes_of(&own, axes);
    if (!rw_affine_inverse_point(&above, own.position, &fit.position))
        return RW_SINGULAR;
    for (int i = 0; i < 3; i++)
        rw_affine_inverse_vector(&above, axes[i], &axes[i]);
    double shear = rw_fit_axes(axes, &fit);
    rw_node node = rw_world_node_at(world, slot);
    if (rw_node_set_transform(world, node, &fit) != RW_OK)
        return RW_SINGULAR;
    if (shear > shear_worth_a_warning)
        rw_report(&world->ecs.diagnostics, RW_WARNING, (rw_location){0},
                  "node '%s' keeps its position but not its exact shape: a local transform cannot "
                  "hold the shear that its new parent calls for",
                  rw_node_name(world, node));
    return RW_OK;
}
