/* From the contacts of shapes in one tick to the enters, stays and exits of nodes. */
#include "rowan/extend/touches.h"
#include "modules/physics/state.h"

/* A dynamic body never lies quite level, so a ball on one would always roll a little. */
static const double slowest_roll = 0.002;

void rw_touches_note(rw_simulation *simulation, rw_sim_shape *shape, const rw_hit *hit) {
    rw_contact contact = {{shape, hit->user}, hit->point, hit->normal};
    rw_simulation_check(simulation,
                        rw_array_push(simulation->allocator, &simulation->contacts, contact));
}

static void note_grip(const rw_simulation *simulation, const rw_sim_shape *shape,
                      const rw_sim_shape *other) {
    rw_sim_body *body = shape->def.body;
    if (!body || shape->def.surface.friction == 0 || other->def.surface.friction == 0)
        return;
    if (shape->def.solid.radius == 0 ||
        (rw_shape_is_dynamic(other) && rw_vec3_length(body->velocity.linear) < slowest_roll))
        body->gripped_in = simulation->tick;
}

static void note_contact(void *simulation, void *first, const rw_hit *second) {
    note_grip(simulation, first, second->user);
    note_grip(simulation, second->user, first);
    rw_touches_note(simulation, first, second);
}

static rw_pair pair_of(const rw_contact *contact) {
    bool is_reversed = contact->shapes[1]->def.owner.index < contact->shapes[0]->def.owner.index;
    const rw_shape_def *first = &contact->shapes[is_reversed]->def;
    const rw_shape_def *second = &contact->shapes[!is_reversed]->def;
    return (rw_pair){.owners = {first->owner, second->owner},
                     .triggers = {first->trigger, second->trigger},
                     .colliders = {first->node, second->node},
                     .is_trigger = first->is_sensor || second->is_sensor,
                     .point = contact->point,
                     .normal = rw_vec3_times(contact->normal, is_reversed ? -1 : 1)};
}

static rw_pair_key key_of(const rw_pair *pair) {
    return (rw_pair_key){
        .words = {(uint64_t)pair->triggers[0].index << 32 | pair->triggers[1].index,
                  (uint64_t)pair->owners[0].index << 33 | (uint64_t)pair->owners[1].index << 1 |
                      pair->is_trigger}};
}

static int compare_keys(rw_pair_key first, rw_pair_key second) {
    int word = first.words[1] != second.words[1];
    return (first.words[word] > second.words[word]) - (first.words[word] < second.words[word]);
}

static void sort_by_byte(rw_simulation *simulation, int word, int shift) {
    uint32_t starts[257] = {0};
    rw_pair_keys from = simulation->keys;
    rw_pair_keys to = simulation->sorted_keys;
    for (uint32_t i = 0; i < from.count; i++)
        starts[(from.items[i].words[word] >> shift & 0xFF) + 1]++;
    for (int digit = 1; digit < 256; digit++)
        starts[digit] += starts[digit - 1];
    for (uint32_t i = 0; i < from.count; i++)
        to.items[starts[from.items[i].words[word] >> shift & 0xFF]++] = from.items[i];
    to.count = from.count;
    simulation->keys = to;
    simulation->sorted_keys = from;
}

/* A stable radix sort, so that the first contact found for a pair is the one that counts. */
static bool sort_contacts(rw_simulation *simulation) {
    const rw_allocator *allocator = simulation->allocator;
    uint32_t count = simulation->contacts.count;
    if (!rw_array_reserve(allocator, &simulation->keys, count) ||
        !rw_array_reserve(allocator, &simulation->sorted_keys, count) ||
        !rw_array_reserve(allocator, &simulation->merged, count))
        return false;
    uint64_t used_bits[2] = {0, 0};
    for (uint32_t i = 0; i < count; i++) {
        rw_pair pair = pair_of(&simulation->contacts.items[i]);
        rw_pair_key *key = &simulation->keys.items[i];
        *key = key_of(&pair);
        key->contact = i;
        used_bits[0] |= key->words[0];
        used_bits[1] |= key->words[1];
    }
    simulation->keys.count = count;
    for (int bit = 0; count > 1 && bit < 128; bit += 8) {
        if (used_bits[bit / 64] >> bit % 64 & 0xFF)
            sort_by_byte(simulation, bit / 64, bit % 64);
    }
    return true;
}

static void announce(rw_simulation *simulation, const rw_pair *pair, rw_touch_stage stage) {
    for (int side = 0; side < 2; side++) {
        rw_vec3 normal = rw_vec3_times(pair->normal, side ? -1 : 1);
        rw_touch touch = {.node = pair->owners[side],
                          .other = pair->owners[!side],
                          .collider = pair->colliders[side],
                          .other_collider = pair->colliders[!side],
                          .stage = stage,
                          .is_trigger = pair->is_trigger,
                          .point = pair->point,
                          .normal =
                              rw_vec3_add(normal, (rw_vec3){0, 0, 0})}; /* no negative zeros */
        rw_touches_add(simulation->engine, &touch);
        touch.node = pair->triggers[side];
        if (!rw_node_is_null(touch.node))
            rw_touches_add(simulation->engine, &touch);
    }
}

static void merge(rw_simulation *simulation) {
    const rw_pair_list *old = &simulation->touching;
    const rw_pair_keys *keys = &simulation->keys;
    simulation->merged.count = 0;
    for (uint32_t before = 0, now = 0; before < old->count || now < keys->count;) {
        int order = before == old->count ? 1
                    : now == keys->count
                        ? -1
                        : compare_keys(key_of(&old->items[before]), keys->items[now]);
        if (order < 0) {
            announce(simulation, &old->items[before++], RW_TOUCH_EXIT);
            continue;
        }
        rw_pair_key key = keys->items[now];
        rw_pair *pair = &simulation->merged.items[simulation->merged.count++];
        *pair = pair_of(&simulation->contacts.items[key.contact]);
        announce(simulation, pair, order == 0 ? RW_TOUCH_STAY : RW_TOUCH_ENTER);
        before += order == 0;
        while (now < keys->count && compare_keys(keys->items[now], key) == 0)
            now++;
    }
    rw_pair_list spare = simulation->touching;
    simulation->touching = simulation->merged;
    simulation->merged = spare;
}

void rw_touches_gather(rw_simulation *simulation) {
    simulation->backend->contacts(simulation->library, note_contact, simulation);
}

void rw_touches_update(rw_simulation *simulation) {
    rw_sensors_update(simulation);
    if (rw_simulation_check(simulation, sort_contacts(simulation)))
        merge(simulation);
    simulation->contacts.count = 0;
}

void rw_touches_end_of_dying(rw_simulation *simulation) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < simulation->touching.count; i++) {
        const rw_pair *pair = &simulation->touching.items[i];
        if (rw_node_is_dying(simulation->world, pair->owners[0]) ||
            rw_node_is_dying(simulation->world, pair->owners[1]) ||
            rw_node_is_dying(simulation->world, pair->triggers[0]) ||
            rw_node_is_dying(simulation->world, pair->triggers[1]))
            announce(simulation, pair, RW_TOUCH_EXIT);
        else
            simulation->touching.items[kept++] = *pair;
    }
    simulation->touching.count = kept;
}
