/* Which pairs touch. Solid contacts are found afresh in each tick. An overlap with a trigger is
 * looked at again only when one of the two has moved or changed, so a trigger at rest costs
 * nothing. */
#include "simulation/state.h"

void rw_contacts_note(rw_simulation *simulation, const rw_actor *actor, const rw_hit *hit,
                      bool is_trigger) {
    const rw_actor *other = ((const rw_limb *)hit->user)->actor;
    rw_touch touch = {actor->node, other->node, RW_TOUCH_ENTER,
                      is_trigger,  hit->point,  hit->normal};
    if (other->node.index < actor->node.index)
        touch = (rw_touch){other->node, actor->node, RW_TOUCH_ENTER,
                           is_trigger,  hit->point,  rw_vec3_times(hit->normal, -1)};
    rw_simulation_check(simulation,
                        rw_array_push(simulation->allocator, &simulation->found, touch));
}

static void note_contact(void *simulation, void *first, const rw_hit *second) {
    rw_contacts_note(simulation, ((const rw_limb *)first)->actor, second, false);
}

typedef struct sensing {
    rw_simulation *simulation;
    const rw_limb *limb;
} sensing;

/* Two things that never move are no news to each other. */
static bool can_sense(void *context, void *user) {
    const sensing *sense = context;
    const rw_limb *own = sense->limb;
    const rw_limb *other = user;
    return (own->is_sensor || other->is_sensor) && other->actor != own->actor &&
           (own->actor->body.kind != RW_BODY_STATIC || other->actor->body.kind != RW_BODY_STATIC) &&
           rw_layers_meet(sense->simulation, own->layer, other->layer);
}

static void note_overlap(void *context, const rw_hit *hit) {
    const sensing *sense = context;
    rw_contacts_note(sense->simulation, sense->limb->actor, hit, true);
}

/* What a sweep starts inside it is leaving, not passing through. */
static void note_passage(void *context, const rw_hit *hit) {
    if (hit->fraction > 0)
        note_overlap(context, hit);
}

static void sense_limb(rw_simulation *simulation, const rw_limb *limb) {
    const rw_actor *actor = limb->actor;
    sensing sense = {simulation, limb};
    rw_probe probe = {.object = limb->object,
                      .pose = actor->pose,
                      .accepts = can_sense,
                      .found = note_overlap,
                      .context = &sense};
    simulation->backend->overlap(simulation->library, &probe, 0);
    rw_vec3 motion = rw_vec3_subtract(actor->pose.position, actor->last_pose.position);
    if (rw_vec3_length(motion) <= limb->thinnest)
        return;
    probe.pose = actor->last_pose;
    probe.found = note_passage;
    simulation->backend->sweep(simulation->library, &probe, motion);
}

static void sense(rw_simulation *simulation) {
    for (uint32_t i = 0; simulation->sensor_count > 0 && i < simulation->unsensed.count; i++) {
        const rw_actor *actor = rw_actor_of(simulation, simulation->unsensed.items[i]);
        if (actor && actor->main)
            sense_limb(simulation, actor->main);
        for (const rw_limb *limb = actor ? actor->sensors : NULL; limb; limb = limb->next)
            sense_limb(simulation, limb);
        for (uint32_t j = 0; actor && j < actor->patches.count; j++) {
            if (actor->patches.items[j].limb)
                sense_limb(simulation, actor->patches.items[j].limb);
        }
    }
}

/* One that has moved is sensed once more, since it may have been found only by its sweep. */
static void forget_sensed(rw_simulation *simulation) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < simulation->unsensed.count; i++) {
        rw_actor *actor = rw_actor_of(simulation, simulation->unsensed.items[i]);
        if (!actor)
            continue;
        actor->needs_sensing =
            actor->has_moved && actor->mover_index && simulation->sensor_count > 0;
        if (actor->needs_sensing)
            simulation->unsensed.items[kept++] = actor->node;
    }
    simulation->unsensed.count = kept;
}

static uint64_t key_of(const rw_touch *touch) {
    return (uint64_t)touch->first.index << 33 | (uint64_t)touch->second.index << 1 |
           touch->is_trigger;
}

/* A stable radix sort, so that the first point found for a pair is the one that counts. */
static bool sort_found(rw_simulation *simulation) {
    uint32_t count = simulation->found.count;
    if (!rw_array_reserve(simulation->allocator, &simulation->merged,
                          count + simulation->touching.count))
        return false;
    uint64_t used_bits = 0;
    for (uint32_t i = 0; i < count; i++)
        used_bits |= key_of(&simulation->found.items[i]);
    for (int shift = 0; count > 1 && shift < 64; shift += 8) {
        uint32_t starts[257] = {0};
        if ((used_bits >> shift & 0xFF) == 0)
            continue;
        const rw_touch *from = simulation->found.items;
        for (uint32_t i = 0; i < count; i++)
            starts[(key_of(&from[i]) >> shift & 0xFF) + 1]++;
        for (int digit = 1; digit < 256; digit++)
            starts[digit] += starts[digit - 1];
        for (uint32_t i = 0; i < count; i++)
            simulation->merged.items[starts[key_of(&from[i]) >> shift & 0xFF]++] = from[i];
        rw_touch_list sorted = simulation->merged;
        simulation->merged = simulation->found;
        simulation->found = sorted;
        simulation->found.count = count;
    }
    return rw_array_reserve(simulation->allocator, &simulation->merged,
                            count + simulation->touching.count);
}

static void announce(rw_simulation *simulation, rw_touch touch, rw_touch_stage stage) {
    touch.stage = stage;
    rw_touches_add(simulation->engine, &touch);
    if (stage != RW_TOUCH_EXIT)
        simulation->merged.items[simulation->merged.count++] = touch;
}

static bool still_holds(const rw_simulation *simulation, const rw_touch *touch) {
    const rw_actor *first = rw_actor_of(simulation, touch->first);
    const rw_actor *second = rw_actor_of(simulation, touch->second);
    return touch->is_trigger && first && second && !first->needs_sensing && !second->needs_sensing;
}

static void merge(rw_simulation *simulation) {
    const rw_touch_list *old = &simulation->touching;
    const rw_touch_list *found = &simulation->found;
    simulation->merged.count = 0;
    for (uint32_t before = 0, now = 0; before < old->count || now < found->count;) {
        uint64_t old_key = before < old->count ? key_of(&old->items[before]) : UINT64_MAX;
        uint64_t new_key = now < found->count ? key_of(&found->items[now]) : UINT64_MAX;
        if (old_key < new_key) {
            const rw_touch *touch = &old->items[before++];
            announce(simulation, *touch,
                     still_holds(simulation, touch) ? RW_TOUCH_STAY : RW_TOUCH_EXIT);
            continue;
        }
        announce(simulation, found->items[now],
                 old_key == new_key ? RW_TOUCH_STAY : RW_TOUCH_ENTER);
        before += old_key == new_key;
        while (now < found->count && key_of(&found->items[now]) == new_key)
            now++;
    }
    rw_touch_list spare = simulation->touching;
    simulation->touching = simulation->merged;
    simulation->merged = spare;
}

void rw_contacts_update(rw_simulation *simulation) {
    simulation->backend->contacts(simulation->library, note_contact, simulation);
    sense(simulation);
    if (rw_simulation_check(simulation, sort_found(simulation)))
        merge(simulation);
    simulation->found.count = 0;
    forget_sensed(simulation);
}

void rw_contacts_end_of_absent(rw_simulation *simulation) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < simulation->touching.count; i++) {
        rw_touch touch = simulation->touching.items[i];
        if (rw_actor_of(simulation, touch.first) && rw_actor_of(simulation, touch.second))
            simulation->touching.items[kept++] = touch;
        else
            announce(simulation, touch, RW_TOUCH_EXIT);
    }
    simulation->touching.count = kept;
}
