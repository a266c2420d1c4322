#include "engine/interpolation.h"

#include "core/base/maths.h"
#include "core/tree/transforms.h"
#include "engine/state.h"
#include "rowan/transform.h"

/* Writes that are this close in time are one steady movement. */
static const double longest_repeat = 0.1;

rw_status rw_interpolation_add_stepper(rw_engine *engine, rw_stepper stepper) {
    return rw_array_push(rw_engine_allocator(engine), &engine->interpolation.steppers, stepper)
               ? RW_OK
               : RW_NO_MEMORY;
}

static rw_shown_node *shown_at(const rw_engine *engine, uint32_t slot) {
    const rw_interpolator *all = &engine->interpolation;
    uint32_t index =
        all->nodes.count > 0 && slot < all->slots.count ? all->slots.items[slot].index : 0;
    return index && rw_world_has(engine->world, all->nodes.items[index - 1].node)
               ? &all->nodes.items[index - 1]
               : NULL;
}

bool rw_interpolation_keep(rw_engine *engine, rw_node node) {
    rw_interpolator *all = &engine->interpolation;
    const rw_allocator *allocator = rw_engine_allocator(engine);
    if (shown_at(engine, node.index))
        return true;
    rw_shown_node kept = {.node = node, .actual = engine->world->transforms.locals[node.index]};
    if (!rw_array_reserve(allocator, &all->slots, node.index + 1) ||
        !rw_array_push(allocator, &all->nodes, kept))
        return false;
    while (all->slots.count <= node.index)
        all->slots.items[all->slots.count++] = (rw_shown_slot){0};
    rw_shown_slot *slot = &all->slots.items[node.index];
    if (slot->generation != node.generation)
        *slot = (rw_shown_slot){0, node.generation, -INFINITY, -INFINITY};
    slot->index = all->nodes.count;
    return true;
}

bool rw_interpolation_repeats(const rw_engine *engine, double earlier) {
    return engine->time.now - earlier <= fmax(longest_repeat, 1.5 * engine->time.dt);
}

static double carried_over(double written, double shown, double actual, bool is_relative) {
    if (written == shown)
        return actual;
    return is_relative ? actual + (written - shown) : written;
}

static rw_quat turned(rw_quat by, rw_quat rotation) {
    rw_quat product = rw_quat_multiply(by, rotation);
    rw_quat_normalize((rw_vec4){product.x, product.y, product.z, product.w}, &product);
    return product;
}

rw_transform rw_interpolation_actual_local(const rw_engine *engine, uint32_t slot) {
    rw_transform local = engine->world->transforms.locals[slot];
    const rw_shown_node *node = shown_at(engine, slot);
    if (!node)
        return local;
    const rw_shown_slot *times = &engine->interpolation.slots.items[slot];
    bool is_relative = rw_interpolation_repeats(engine, times->moved_at);
    rw_vec3 shown = node->shown.position;
    rw_vec3 actual = node->actual.position;
    local.position = (rw_vec3){carried_over(local.position.x, shown.x, actual.x, is_relative),
                               carried_over(local.position.y, shown.y, actual.y, is_relative),
                               carried_over(local.position.z, shown.z, actual.z, is_relative)};
    if (rw_quat_equal(local.rotation, node->shown.rotation))
        local.rotation = node->actual.rotation;
    else if (rw_interpolation_repeats(engine, times->turned_at) &&
             !rw_quat_equal(node->shown.rotation, node->actual.rotation))
        local.rotation =
            turned(rw_quat_multiply(local.rotation, rw_quat_inverse(node->shown.rotation)),
                   node->actual.rotation);
    return local;
}

rw_affine rw_interpolation_actual_affine(rw_engine *engine, uint32_t slot) {
    rw_world *world = engine->world;
    uint32_t base = slot;
    for (uint32_t above = slot; above && engine->interpolation.nodes.count > 0;
         above = world->parents[above]) {
        if (shown_at(engine, above))
            base = world->parents[above];
    }
    rw_affine affine = *rw_transforms_current(world, &world->transforms, base);
    uint32_t length = 0;
    for (; slot != base; slot = world->parents[slot])
        world->transforms.chain[length++] = slot;
    while (length > 0) {
        rw_transform local =
            rw_interpolation_actual_local(engine, world->transforms.chain[--length]);
        affine = rw_kernel_compose(&affine, &local);
    }
    return affine;
}

static void note_translation(void *engine, rw_node node, rw_vec3 by) {
    rw_shown_node *shown = shown_at(engine, node.index);
    if (!shown)
        return;
    shown->shown.position = rw_vec3_add(shown->shown.position, by);
    shown->actual.position = rw_vec3_add(shown->actual.position, by);
}

static void note_rotation(void *user, rw_node node, rw_quat by) {
    rw_engine *engine = user;
    rw_shown_node *shown = shown_at(engine, node.index);
    if (!shown)
        return;
    shown->actual.rotation = turned(by, rw_interpolation_actual_local(engine, node.index).rotation);
    rw_transform local = engine->world->transforms.locals[node.index];
    local.rotation = rw_quat_multiply(by, local.rotation);
    rw_transform_make_valid(&local);
    shown->shown.rotation = local.rotation;
}

void rw_interpolation_note_teleport(rw_engine *engine, rw_node node) {
    if (shown_at(engine, node.index))
        engine->interpolation.slots.items[node.index].moved_at = -INFINITY;
}

void rw_interpolation_sync(rw_engine *engine) {
    const rw_interpolator *all = &engine->interpolation;
    for (uint32_t i = 0; i < all->steppers.count; i++)
        all->steppers.items[i].sync(all->steppers.items[i].user);
}

void rw_interpolation_begin(rw_engine *engine) {
    rw_interpolator *all = &engine->interpolation;
    const rw_time *time = &engine->time;
    /* Where each frame is exactly one tick there is nothing between, and no reason to lag. */
    if (!time->paused && time->dt > 0)
        all->blend = time->dt == time->tick && time->unticked == 0
                         ? 1
                         : fmin(time->unticked / time->tick, 1);
    if (all->blend == 1)
        return;
    rw_interpolation_sync(engine);
    engine->world->note_translation = note_translation;
    engine->world->note_rotation = note_rotation;
    engine->world->interpolator = engine;
    for (uint32_t i = 0; i < all->steppers.count; i++)
        all->steppers.items[i].interpolate(all->steppers.items[i].user, all->blend);
    for (uint32_t i = 0; i < all->nodes.count; i++)
        all->nodes.items[i].shown =
            engine->world->transforms.locals[all->nodes.items[i].node.index];
}

static bool any_was_written(const rw_engine *engine) {
    const rw_interpolator *all = &engine->interpolation;
    for (uint32_t i = 0; i < all->nodes.count; i++) {
        const rw_shown_node *node = &all->nodes.items[i];
        if (!rw_transform_equal(&node->shown, &engine->world->transforms.locals[node->node.index]))
            return true;
    }
    return false;
}

static void restore(rw_engine *engine, const rw_shown_node *node) {
    rw_shown_slot *slot = &engine->interpolation.slots.items[node->node.index];
    if (rw_world_has(engine->world, node->node)) {
        rw_transform written = engine->world->transforms.locals[node->node.index];
        rw_transform actual = rw_interpolation_actual_local(engine, node->node.index);
        if (!rw_vec3_equal(written.position, node->shown.position))
            slot->moved_at = engine->time.now;
        if (!rw_quat_equal(written.rotation, node->shown.rotation))
            slot->turned_at = engine->time.now;
        rw_node_set_transform(engine->world, node->node, &actual);
    }
    slot->index = 0;
}

void rw_interpolation_end(rw_engine *engine) {
    rw_interpolator *all = &engine->interpolation;
    /* The steppers know which of those writes were teleports. */
    if (any_was_written(engine))
        rw_interpolation_sync(engine);
    for (uint32_t i = 0; i < all->nodes.count; i++)
        restore(engine, &all->nodes.items[i]);
    all->nodes.count = 0;
    engine->world->note_translation = NULL;
    engine->world->note_rotation = NULL;
}

void rw_interpolation_free(rw_engine *engine) {
    const rw_allocator *allocator = rw_engine_allocator(engine);
    rw_array_free(allocator, &engine->interpolation.steppers);
    rw_array_free(allocator, &engine->interpolation.nodes);
    rw_array_free(allocator, &engine->interpolation.slots);
}
