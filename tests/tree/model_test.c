/* Plays random operations on a world and on a naive model of it. */
#include "tree/model.h"

#include "core/base/maths.h"
#include "rowan/extend/memory.h"

#include <criterion/criterion.h>
#include <stdio.h>

static uint32_t roll(world_model *model, uint32_t limit) {
    return test_random(&model->seed, limit);
}

static double between(world_model *model, double low, double high) {
    return test_random_between(&model->seed, low, high);
}

static rw_vec3 any_vector(world_model *model, double low, double high) {
    rw_vec3 vector;
    vector.x = between(model, low, high);
    vector.y = between(model, low, high);
    vector.z = between(model, low, high);
    return vector;
}

static uint32_t any_slot(world_model *model) {
    for (int attempt = 0; attempt < 200; attempt++) {
        uint32_t slot = roll(model, MODEL_SLOTS);
        if (model->nodes[slot].alive)
            return slot;
    }
    return MODEL_ROOT;
}

/* A few labels are common and most are rare, since searches treat the two differently. */
static const char *any_label(world_model *model) {
    return model->labels[roll(model, 2) ? roll(model, 3) : roll(model, MODEL_LABELS)];
}

static void expect(rw_status actual, rw_status expected) {
    if (actual != expected)
        cr_assert_fail("got '%s', not '%s'", rw_status_text(actual), rw_status_text(expected));
}

static void note(world_model *model, uint32_t slot, uint32_t events) {
    model->possible_events[slot] |= events;
    /* Inside a query the model is ahead of the world, which may not have the component yet. */
    if (model->nodes[slot].components[0].present && !model->in_query)
        model->nodes[slot].owed_events |= events;
}

static void note_subtree(world_model *model, uint32_t top, uint32_t events) {
    uint32_t slots[MODEL_SLOTS];
    for (uint32_t i = model_subtree(model, top, slots); i-- > 0;)
        note(model, slots[i], events);
}

/* `took_part` is whether `top` did before the change. */
static void note_activity(world_model *model, uint32_t top, bool took_part) {
    if (took_part == model_takes_part(model, top))
        return;
    uint32_t slots[MODEL_SLOTS];
    for (uint32_t i = model_subtree(model, top, slots); i-- > 0;)
        model->possible_events[slots[i]] |= RW_WATCH_VALUE;
    if (model->nodes[top].components[0].enabled)
        note(model, top, RW_WATCH_VALUE);
}

static void create(world_model *model, uint32_t parent) {
    if (rw_world_node_count(model->world) + 2 >= MODEL_SLOTS)
        return;
    if (roll(model, 100) < model->chain_percent && model->nodes[model->newest].alive)
        parent = model->newest;
    else if (roll(model, 50) == 0)
        parent = 0;
    const char *name = roll(model, 3) ? "" : any_label(model);
    rw_node node = rw_node_create(model->world, model->nodes[parent].handle, name);
    cr_assert(node.index > 0 && node.index < MODEL_SLOTS && !model->nodes[node.index].alive);
    model->nodes[node.index] =
        (model_node){.handle = node, .alive = true, .name = name, .local = rw_identity_transform()};
    model_link(model, node.index, parent, 0);
    note(model, node.index, RW_WATCH_MOVEMENT);
    model->newest = node.index;
}

static void destroy(world_model *model, uint32_t slot) {
    uint32_t slots[MODEL_SLOTS];
    if (slot != MODEL_ROOT && model_subtree(model, slot, slots) > 30)
        return;
    expect(rw_node_destroy(model->world, model->nodes[slot].handle),
           slot == MODEL_ROOT ? RW_INVALID : RW_OK);
    model->nodes[slot].doomed = slot != MODEL_ROOT;
}

static void flush(world_model *model, uint32_t unused) {
    (void)unused;
    rw_world_flush(model->world);
    for (uint32_t top = 1; top < MODEL_SLOTS && !model->in_query; top++) {
        if (!model->nodes[top].alive || !model->nodes[top].doomed)
            continue;
        uint32_t slots[MODEL_SLOTS];
        model_unlink(model, top);
        for (uint32_t i = model_subtree(model, top, slots); i-- > 0;) {
            model_node *node = &model->nodes[slots[i]];
            node->alive = false;
            for (int kind = 0; kind < MODEL_KINDS; kind++)
                node->components[kind].present = false;
        }
    }
}

static void reparent(world_model *model, uint32_t slot) {
    model_node *node = &model->nodes[slot];
    uint32_t parent = roll(model, 12) ? any_slot(model) : 0;
    rw_keep keep = roll(model, 3) ? RW_KEEP_LOCAL : RW_KEEP_WORLD;
    rw_vec3 before = {0};
    if (keep == RW_KEEP_WORLD)
        before = rw_node_world_position(model->world, node->handle);
    rw_status status =
        rw_node_set_parent(model->world, node->handle, model->nodes[parent].handle, keep);
    if (model_is_within(model, parent, slot) || slot == MODEL_ROOT) {
        expect(status, model_is_within(model, parent, slot) ? RW_CYCLE : RW_INVALID);
        return;
    }
    expect(status, RW_OK);
    bool took_part = model_takes_part(model, slot);
    model_unlink(model, slot);
    model_link(model, slot, parent, 0);
    note_subtree(model, slot, RW_WATCH_MOVEMENT | RW_WATCH_PARENT);
    note_activity(model, slot, took_part);
    if (keep == RW_KEEP_WORLD) {
        node->local = rw_node_transform(model->world, node->handle);
        model_check_position(model, slot, before);
    }
}

static void reorder(world_model *model, uint32_t slot) {
    uint32_t parent = model->nodes[slot].parent;
    const model_node *above = &model->nodes[parent];
    uint32_t at = roll(model, above->child_count + 1);
    uint32_t sibling = at < above->child_count ? above->children[at] : 0;
    expect(
        rw_node_move_before(model->world, model->nodes[slot].handle, model->nodes[sibling].handle),
        parent ? RW_OK : RW_INVALID);
    if (parent && sibling != slot) {
        model_unlink(model, slot);
        model_link(model, slot, parent, sibling);
    }
}

static void set_active(world_model *model, uint32_t slot) {
    model_node *node = &model->nodes[slot];
    bool took_part = model_takes_part(model, slot);
    node->inactive = roll(model, 8) == 0;
    expect(rw_node_set_active(model->world, node->handle, !node->inactive), RW_OK);
    note_activity(model, slot, took_part);
}

static void set_when_paused(world_model *model, uint32_t slot) {
    model_node *node = &model->nodes[slot];
    node->when_paused = roll(model, 3) == 0;
    expect(rw_node_set_when_paused(model->world, node->handle, node->when_paused), RW_OK);
}

static void set_layer(world_model *model, uint32_t slot) {
    model_node *node = &model->nodes[slot];
    int layer = (int)roll(model, 2);
    expect(rw_node_set_layer(model->world, node->handle, layer), RW_OK);
    if (layer != node->layer)
        note(model, slot, RW_WATCH_LAYER);
    node->layer = layer;
}

static void set_name(world_model *model, uint32_t slot) {
    model_node *node = &model->nodes[slot];
    node->name = roll(model, 2) ? any_label(model) : "";
    expect(rw_node_set_name(model->world, node->handle, node->name), RW_OK);
}

static void add_tag(world_model *model, uint32_t slot) {
    model_node *node = &model->nodes[slot];
    const char *tag = any_label(model);
    expect(rw_node_add_tag(model->world, node->handle, tag), RW_OK);
    if (!model_has_tag(node, tag))
        node->tags[node->tag_count++] = tag;
}

static void remove_tag(world_model *model, uint32_t slot) {
    model_node *node = &model->nodes[slot];
    const char *tag = node->tag_count ? node->tags[roll(model, node->tag_count)] : any_label(model);
    expect(rw_node_remove_tag(model->world, node->handle, tag), RW_OK);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < node->tag_count; i++) {
        if (node->tags[i] != tag)
            node->tags[kept++] = node->tags[i];
    }
    node->tag_count = kept;
}

static uint32_t child_named(const world_model *model, uint32_t slot, const char *name) {
    const model_node *node = &model->nodes[slot];
    for (uint32_t i = 0; i < node->child_count; i++) {
        if (model->nodes[node->children[i]].name == name)
            return node->children[i];
    }
    return 0;
}

static void find_by_path(world_model *model, uint32_t slot) {
    const char *name = any_label(model);
    char path[16];
    snprintf(path, sizeof path, "../%s", name);
    rw_node found = rw_node_find(model->world, model->nodes[slot].handle, path);
    cr_assert_eq(found.index, child_named(model, model->nodes[slot].parent, name));
}

static void search(world_model *model, uint32_t unused) {
    (void)unused;
    const char *label = any_label(model);
    uint32_t slots[MODEL_SLOTS];
    uint32_t count = model_subtree(model, MODEL_ROOT, slots);
    uint32_t first = child_named(model, MODEL_ROOT, label);
    for (uint32_t i = 0; i < count && !first; i++)
        first = model->nodes[slots[i]].name == label ? slots[i] : 0;
    rw_node tagged[MODEL_SLOTS];
    uint32_t tagged_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (model_has_tag(&model->nodes[slots[i]], label))
            tagged[tagged_count++] = model->nodes[slots[i]].handle;
    }
    if (!first && tagged_count > 0)
        first = tagged[0].index;
    cr_assert_eq(rw_world_find(model->world, label).index, first);

    rw_nodes found;
    expect(rw_world_find_tagged(model->world, label, &found), RW_OK);
    cr_assert_eq(found.count, tagged_count);
    cr_assert(tagged_count == 0 || memcmp(found.items, tagged, tagged_count * sizeof *tagged) == 0);
}

/* Writes through one of the five ways there are, and leaves the watches to the caller. */
static void write_transform(world_model *model, uint32_t slot) {
    rw_world *world = model->world;
    rw_node node = model->nodes[slot].handle;
    rw_transform *local = &model->nodes[slot].local;
    uint32_t way = roll(model, 5);
    if (way == 0 || way > 2)
        local->position = any_vector(model, -4, 4);
    if (way == 1 || way > 2)
        local->rotation = rw_quat_from_euler(any_vector(model, -3, 3));
    if (way >= 2) {
        local->scale = rw_vec3_to_floats(any_vector(model, 0.95, 1.05));
        local->scale.y *= roll(model, 10) ? 1.0F : -1.0F;
    }
    if (way == 0)
        expect(rw_node_set_position(world, node, local->position), RW_OK);
    else if (way == 1)
        expect(rw_node_set_rotation(world, node, local->rotation), RW_OK);
    else if (way == 2)
        expect(rw_node_set_scale(world, node, local->scale), RW_OK);
    else if (way == 3)
        expect(rw_node_set_transform(world, node, local), RW_OK);
    else
        rw_world_edit_transforms(world, (rw_nodes){&node, 1})[node.index] = *local;
}

static void move(world_model *model, uint32_t slot) {
    write_transform(model, slot);
    note_subtree(model, slot, RW_WATCH_MOVEMENT);
}

/* Enough for a sweep: a share of the nodes, or every one. */
static void move_many(world_model *model, uint32_t unused) {
    (void)unused;
    uint32_t one_in = 1 + roll(model, 3) * 3;
    for (uint32_t slot = 1; slot < MODEL_SLOTS; slot++) {
        if (model->nodes[slot].alive && roll(model, one_in) == 0)
            move(model, slot);
    }
}

static void propagate(world_model *model, uint32_t slot) {
    model_check_position(model, slot, rw_world_affines(model->world)[slot].position);
}

static void set_component(world_model *model, uint32_t slot) {
    int kind = (int)roll(model, MODEL_KINDS);
    model_component *component = &model->nodes[slot].components[kind];
    component->number = roll(model, 500);
    component->enabled |= !component->present;
    component->present = true;
    expect(model_set_component(model, slot, kind, component->number), RW_OK);
    if (kind == 0)
        note(model, slot, RW_WATCH_VALUE);
}

static void remove_component(world_model *model, uint32_t slot) {
    int kind = (int)roll(model, MODEL_KINDS);
    model_node *node = &model->nodes[slot];
    expect(rw_node_remove(model->world, node->handle, model->kinds[kind]),
           node->components[kind].present ? RW_OK : RW_NOT_FOUND);
    node->components[kind].present = false;
    if (kind == 0)
        node->owed_events = 0;
}

static void enable_component(world_model *model, uint32_t slot) {
    int kind = (int)roll(model, MODEL_KINDS);
    model_component *component = &model->nodes[slot].components[kind];
    bool enabled = roll(model, 2);
    expect(
        rw_node_set_enabled(model->world, model->nodes[slot].handle, model->kinds[kind], enabled),
        component->present ? RW_OK : RW_NOT_FOUND);
    if (kind == 0 && model->in_query)
        model->possible_events[slot] |= RW_WATCH_VALUE;
    if (kind == 0 && enabled != component->enabled && model_takes_part(model, slot))
        note(model, slot, RW_WATCH_VALUE);
    component->enabled = enabled;
}

static void take_watch(world_model *model, uint32_t unused) {
    (void)unused;
    if (model->in_query)
        return;
    uint32_t number = roll(model, MODEL_WATCHES);
    uint32_t event = 1U << number;
    rw_nodes taken = rw_watch_take(model->watches[number]);
    for (uint32_t i = 0; i < taken.count; i++) {
        uint32_t slot = taken.items[i].index;
        model_node *node = &model->nodes[slot];
        if (!rw_node_equal(taken.items[i], node->handle) || !node->components[0].present ||
            !(model->possible_events[slot] & event))
            cr_assert_fail("watch %u lists slot %u without cause, or twice", number, slot);
        model->possible_events[slot] &= ~event;
        node->owed_events &= ~event;
    }
    for (uint32_t slot = 0; slot < MODEL_SLOTS; slot++) {
        if (model->nodes[slot].alive && (model->nodes[slot].owed_events & event))
            cr_assert_fail("watch %u misses slot %u", number, slot);
        model->possible_events[slot] &= ~event;
    }
}

static void play_one(world_model *model, uint32_t slot);

typedef struct visit {
    world_model *model;
    bool awaited[MODEL_SLOTS], has_optional[MODEL_SLOTS];
    uint32_t remaining;
} visit;

static void visit_batch(rw_world *world, const rw_batch *batch, void *user) {
    visit *state = user;
    world_model *model = state->model;
    /* Several operations fall on one node, so that its waiting commands meet. */
    uint32_t favourite = batch->nodes.items[roll(model, batch->nodes.count)].index;
    for (int i = 0; i < 12; i++)
        play_one(model, i % 3 ? favourite : any_slot(model));
    for (uint32_t row = 0; row < batch->nodes.count; row++) {
        rw_node node = batch->nodes.items[row];
        const model_data *data = (const model_data *)batch->columns[0] + row;
        if (!state->awaited[node.index] || data != rw_node_get(world, node, model->kinds[0]) ||
            state->has_optional[node.index] != (batch->columns[1] != NULL))
            cr_assert_fail("slot %u does not belong in its batch", node.index);
        model_check_data(model, node.index, 0, data);
        state->awaited[node.index] = false;
        state->remaining--;
    }
}

static bool is_enabled(const model_node *node, int kind) {
    return node->components[kind].present && node->components[kind].enabled;
}

static void run_query(world_model *model, uint32_t unused) {
    (void)unused;
    if (model->in_query)
        return;
    visit state = {.model = model};
    for (uint32_t slot = 1; slot < MODEL_SLOTS; slot++) {
        const model_node *node = &model->nodes[slot];
        state.awaited[slot] =
            is_enabled(node, 0) && !is_enabled(node, 2) && model_takes_part(model, slot);
        state.has_optional[slot] = is_enabled(node, 1);
        state.remaining += state.awaited[slot];
    }
    model->in_query = true;
    expect(rw_query_each(model->query, visit_batch, &state), RW_OK);
    model->in_query = false;
    cr_assert_eq(state.remaining, 0);
}

static void play_one(world_model *model, uint32_t slot) {
    static const struct {
        void (*play)(world_model *model, uint32_t slot);
        uint32_t weight;
    } operations[] = {
        {create, 24},
        {destroy, 6},
        {flush, 3},
        {reparent, 12},
        {reorder, 8},
        {set_active, 8},
        {set_when_paused, 3},
        {set_layer, 4},
        {set_name, 6},
        {add_tag, 10},
        {remove_tag, 4},
        {find_by_path, 4},
        {search, 4},
        {move, 24},
        {move_many, 1},
        {model_check_world_transform, 24},
        {propagate, 10},
        {set_component, 36},
        {remove_component, 16},
        {enable_component, 14},
        {take_watch, 4},
        {run_query, 3},
    };
    uint32_t total = 0;
    for (size_t i = 0; i < RW_COUNT(operations); i++)
        total += operations[i].weight;
    size_t chosen = 0;
    for (uint32_t drawn = roll(model, total); drawn >= operations[chosen].weight; chosen++)
        drawn -= operations[chosen].weight;
    operations[chosen].play(model, slot);
}

static uint64_t play_game(uint64_t seed, uint32_t nodes, uint32_t chain_percent, bool vectorize) {
    world_model *model = model_create(seed, vectorize);
    model->chain_percent = chain_percent;
    for (uint32_t i = 0; i < nodes; i++)
        create(model, roll(model, 8) ? any_slot(model) : MODEL_ROOT);
    for (int step = 1; step <= 3000; step++) {
        play_one(model, any_slot(model));
        if (step % 250 == 0)
            model_check_everything(model);
    }
    uint64_t digest = model->digest;
    model_destroy(model);
    return digest;
}

static void play_on_both_paths(uint32_t nodes, uint32_t chain_percent) {
    for (uint64_t seed = 1; seed <= 3; seed++) {
        uint64_t vector = play_game(seed, nodes, chain_percent, true);
        uint64_t scalar = play_game(seed, nodes, chain_percent, false);
        cr_assert_eq(vector, scalar, "the paths differ for seed %d", (int)seed);
    }
}

Test(model, a_world_that_starts_empty) {
    play_on_both_paths(0, 30);
}

Test(model, a_bushy_world) {
    play_on_both_paths(900, 0);
}

Test(model, a_world_of_long_chains) {
    play_on_both_paths(700, 97);
}
