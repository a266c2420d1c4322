#include "tree/model.h"

#include "core/base/hash.h"
#include "core/base/maths.h"

#include <criterion/criterion.h>
#include <stdio.h>

/* Criterion's assertions cost too much for millions of calls, so only a failure reaches one. */
#define CHECK(condition) ((condition) ? (void)0 : fail(model, slot, #condition))

static void fail(const world_model *model, uint32_t slot, const char *condition) {
    cr_assert_fail("slot %u, seed now %llu: %s", slot, (unsigned long long)model->seed, condition);
}

static void hear(void *user, rw_node node, model_phase before, model_phase after) {
    const model_listener *listener = user;
    world_model *model = listener->model;
    uint32_t slot = node.index;
    model_phase *heard = &model->nodes[slot].components[listener->kind].heard;
    CHECK(rw_node_is_valid(model->world, node));
    CHECK(*heard == before);
    *heard = after;
}

#define LISTENER(name, before, after)                                                              \
    static void name(rw_world *world, rw_node node, void *data, void *user) {                      \
        (void)world;                                                                               \
        (void)data;                                                                                \
        hear(user, node, before, after);                                                           \
    }

LISTENER(on_attach, MODEL_ABSENT, MODEL_ATTACHED)
LISTENER(on_activate, MODEL_ATTACHED, MODEL_ACTIVE)
LISTENER(on_deactivate, MODEL_ACTIVE, MODEL_ATTACHED)
LISTENER(on_detach, MODEL_ATTACHED, MODEL_ABSENT)

static bool is_plain(int kind) {
    return kind == MODEL_KINDS - 1;
}

static void register_kind(world_model *model, int kind) {
    static const rw_property properties[] = {
        {.name = "number", .type = RW_TYPE_INT, .offset = offsetof(model_data, number)},
        {.name = "text", .type = RW_TYPE_STRING, .offset = offsetof(model_data, text)},
        {.name = "texts",
         .type = RW_TYPE_STRING,
         .offset = offsetof(model_data, texts),
         .flags = RW_PROPERTY_LIST},
        {.name = "numbers",
         .type = RW_TYPE_INT,
         .offset = offsetof(model_data, numbers),
         .flags = RW_PROPERTY_LIST},
    };
    model->listeners[kind] = (model_listener){model, kind};
    rw_component_def def = {.key = model->labels[kind],
                            .size = sizeof(model_data),
                            .properties = properties,
                            .property_count = is_plain(kind) ? 1 : 4,
                            .user = &model->listeners[kind]};
    if (!is_plain(kind)) {
        def.attach = on_attach;
        def.activate = on_activate;
        def.deactivate = on_deactivate;
        def.detach = on_detach;
    }
    cr_assert_eq(rw_component_register(model->world, &def, &model->kinds[kind]), RW_OK);
}

world_model *model_create(uint64_t seed, bool vectorize) {
    world_model *model = calloc(1, sizeof *model);
    cr_assert_not_null(model);
    rw_world_options options = rw_default_world_options();
    options.allocator = test_allocator(&model->memory);
    options.reporter = test_reporter(&model->log);
    options.vectorize = vectorize;
    model->world = rw_world_create(&options);
    model->seed = seed;
    model->newest = MODEL_ROOT;
    for (int i = 0; i < MODEL_LABELS; i++)
        snprintf(model->labels[i], sizeof model->labels[i], "n%d", i);
    for (int kind = 0; kind < MODEL_KINDS; kind++)
        register_kind(model, kind);
    for (int i = 0; i < MODEL_WATCHES; i++)
        cr_assert_eq(rw_watch_create(model->world, model->kinds[0], 1U << i, &model->watches[i]),
                     RW_OK);
    rw_term terms[] = {{.component = model->kinds[0]},
                       {.component = model->kinds[1], .match = RW_OPTIONAL},
                       {.component = model->kinds[2], .match = RW_WITHOUT}};
    cr_assert_eq(rw_query_create(model->world, terms, 3, &model->query), RW_OK);
    cr_assert_eq(rw_world_add_layer(model->world, "Other"), RW_OK);
    model->nodes[MODEL_ROOT] = (model_node){.handle = rw_world_root(model->world),
                                            .alive = true,
                                            .name = "",
                                            .local = rw_identity_transform()};
    model->possible_events[MODEL_ROOT] = RW_WATCH_MOVEMENT;
    return model;
}

void model_destroy(world_model *model) {
    rw_world_destroy(model->world);
    for (uint32_t slot = 0; slot < MODEL_SLOTS; slot++) {
        for (int kind = 0; kind < MODEL_KINDS; kind++)
            CHECK(model->nodes[slot].components[kind].heard == MODEL_ABSENT);
    }
    cr_assert_eq(model->memory.live, 0);
    cr_assert_eq(model->log.errors, 0, "%s", model->log.text);
    free(model);
}

bool model_is_within(const world_model *model, uint32_t slot, uint32_t top) {
    while (slot && slot != top)
        slot = model->nodes[slot].parent;
    return slot == top;
}

static bool is_inherited(const world_model *model, uint32_t slot, size_t flag_offset) {
    for (; slot; slot = model->nodes[slot].parent) {
        if (*((const bool *)&model->nodes[slot] + flag_offset))
            return true;
    }
    return false;
}

bool model_takes_part(const world_model *model, uint32_t slot) {
    return model_is_within(model, slot, MODEL_ROOT) &&
           !is_inherited(model, slot, offsetof(model_node, inactive));
}

bool model_is_doomed(const world_model *model, uint32_t slot) {
    return is_inherited(model, slot, offsetof(model_node, doomed));
}

bool model_has_tag(const model_node *node, const char *tag) {
    for (uint32_t i = 0; i < node->tag_count; i++) {
        if (node->tags[i] == tag)
            return true;
    }
    return false;
}

uint32_t model_subtree(const world_model *model, uint32_t top, uint32_t slots[MODEL_SLOTS]) {
    uint32_t stack[MODEL_SLOTS];
    uint32_t height = 0;
    uint32_t count = 0;
    stack[height++] = top;
    while (height > 0) {
        slots[count] = stack[--height];
        const model_node *node = &model->nodes[slots[count++]];
        for (uint32_t i = node->child_count; i-- > 0;)
            stack[height++] = node->children[i];
    }
    return count;
}

void model_unlink(world_model *model, uint32_t slot) {
    model_node *parent = &model->nodes[model->nodes[slot].parent];
    uint32_t kept = 0;
    for (uint32_t i = 0; i < parent->child_count; i++) {
        if (parent->children[i] != slot)
            parent->children[kept++] = parent->children[i];
    }
    parent->child_count = kept;
    model->nodes[slot].parent = 0;
}

void model_link(world_model *model, uint32_t slot, uint32_t parent, uint32_t sibling) {
    model->nodes[slot].parent = parent;
    if (!parent)
        return;
    model_node *above = &model->nodes[parent];
    uint32_t at = above->child_count++;
    for (bool passed = sibling == 0; !passed; at--) {
        above->children[at] = above->children[at - 1];
        passed = above->children[at] == sibling;
    }
    above->children[at] = (uint16_t)slot;
}

static const char *label_for(const world_model *model, int64_t number) {
    return model->labels[number % MODEL_LABELS];
}

rw_status model_set_component(world_model *model, uint32_t slot, int kind, int64_t number) {
    size_t count = (size_t)number % MODEL_LIST;
    const char *texts[MODEL_LIST];
    int64_t numbers[MODEL_LIST];
    for (size_t i = 0; i < count; i++) {
        numbers[i] = number + (int64_t)i;
        texts[i] = label_for(model, numbers[i]);
    }
    model_data data = {number, label_for(model, number), {texts, count}, {numbers, count}};
    return rw_node_set(model->world, model->nodes[slot].handle, model->kinds[kind], &data);
}

void model_check_data(const world_model *model, uint32_t slot, int kind, const model_data *data) {
    if (is_plain(kind))
        return;
    size_t count = (size_t)data->number % MODEL_LIST;
    CHECK(strcmp(data->text, label_for(model, data->number)) == 0);
    CHECK(data->texts.count == count && data->numbers.count == count);
    for (size_t i = 0; i < count; i++) {
        int64_t number = data->number + (int64_t)i;
        CHECK(((const int64_t *)data->numbers.items)[i] == number);
        CHECK(strcmp(((const char *const *)data->texts.items)[i], label_for(model, number)) == 0);
    }
}

/* Carries a point of a node's space, or with a `weight` of 0 a vector, up to the world. `reach`
 * bounds the sizes met on the way, which rounding errors are in proportion to. */
static rw_vec3 to_world(const world_model *model, uint32_t slot, rw_vec3 value, double weight,
                        double *reach) {
    *reach = rw_vec3_length(value);
    for (; slot; slot = model->nodes[slot].parent) {
        const rw_transform *local = &model->nodes[slot].local;
        rw_vec3 scaled = {value.x * local->scale.x, value.y * local->scale.y,
                          value.z * local->scale.z};
        value = rw_vec3_add(rw_quat_rotate(local->rotation, scaled),
                            rw_vec3_times(local->position, weight));
        *reach = fmax(*reach, rw_vec3_length(value));
    }
    return value;
}

static void check_carried(world_model *model, uint32_t slot, rw_vec3 local, double weight,
                          rw_vec3 actual) {
    double reach;
    rw_vec3 expected = to_world(model, slot, local, weight, &reach);
    CHECK(rw_vec3_length(rw_vec3_subtract(actual, expected)) <= 2e-4 * (1 + reach));
    model->digest = rw_hash_bytes(model->digest, &actual, sizeof actual);
}

void model_check_position(world_model *model, uint32_t slot, rw_vec3 position) {
    check_carried(model, slot, (rw_vec3){0, 0, 0}, 1, position);
}

void model_check_world_transform(world_model *model, uint32_t slot) {
    rw_affine affine = rw_node_world_affine(model->world, model->nodes[slot].handle);
    model_check_position(model, slot, affine.position);
    check_carried(model, slot, (rw_vec3){1, 0, 0}, 0, rw_vec3_from_floats(affine.x_axis));
    check_carried(model, slot, (rw_vec3){0, 1, 0}, 0, rw_vec3_from_floats(affine.y_axis));
    check_carried(model, slot, (rw_vec3){0, 0, 1}, 0, rw_vec3_from_floats(affine.z_axis));
}

static void check_links(const world_model *model, uint32_t slot) {
    const model_node *node = &model->nodes[slot];
    const rw_world *world = model->world;
    CHECK(rw_node_equal(rw_node_parent(world, node->handle), model->nodes[node->parent].handle));
    rw_node child = rw_node_first_child(world, node->handle);
    for (uint32_t i = 0; i < node->child_count; i++) {
        CHECK(rw_node_equal(child, model->nodes[node->children[i]].handle));
        child = rw_node_next_sibling(world, child);
    }
    CHECK(rw_node_is_null(child));
    CHECK(rw_node_active(world, node->handle) == !node->inactive);
    CHECK(rw_node_takes_part(world, node->handle) == model_takes_part(model, slot));
    CHECK(rw_node_is_destroying(world, node->handle) == model_is_doomed(model, slot));
    CHECK(rw_node_when_paused(world, node->handle) ==
          is_inherited(model, slot, offsetof(model_node, when_paused)));
}

static void check_labels(const world_model *model, uint32_t slot) {
    const model_node *node = &model->nodes[slot];
    CHECK(strcmp(rw_node_name(model->world, node->handle), node->name) == 0);
    CHECK(rw_node_layer(model->world, node->handle) == node->layer);
    uint32_t cursor = 0;
    for (uint32_t i = 0; i < node->tag_count; i++) {
        const char *tag = rw_node_next_tag(model->world, node->handle, &cursor);
        CHECK(tag && strcmp(tag, node->tags[i]) == 0);
    }
    CHECK(!rw_node_next_tag(model->world, node->handle, &cursor));
}

static void check_component(const world_model *model, uint32_t slot, int kind) {
    const model_node *node = &model->nodes[slot];
    const model_component *component = &node->components[kind];
    const model_data *data = rw_node_get(model->world, node->handle, model->kinds[kind]);
    bool enabled = component->present && component->enabled;
    CHECK((data != NULL) == component->present);
    CHECK(rw_node_enabled(model->world, node->handle, model->kinds[kind]) == enabled);
    model_phase phase = component->present ? MODEL_ATTACHED : MODEL_ABSENT;
    if (enabled && model_takes_part(model, slot))
        phase = MODEL_ACTIVE;
    CHECK(is_plain(kind) || component->heard == phase);
    if (data) {
        CHECK(data->number == component->number);
        model_check_data(model, slot, kind, data);
    }
}

static void check_scene_order(const world_model *model) {
    uint32_t slots[MODEL_SLOTS];
    uint32_t count = model_subtree(model, MODEL_ROOT, slots);
    rw_node root = rw_world_root(model->world);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t slot = slots[i];
        rw_node next = rw_node_next_within(model->world, model->nodes[slot].handle, root);
        CHECK(next.index == (i + 1 < count ? slots[i + 1] : 0));
    }
}

void model_check_everything(world_model *model) {
    uint32_t alive = 0;
    for (uint32_t slot = MODEL_SLOTS; slot-- > 1;) {
        CHECK(rw_node_is_valid(model->world, model->nodes[slot].handle) ==
              model->nodes[slot].alive);
        for (int kind = 0; kind < MODEL_KINDS; kind++)
            check_component(model, slot, kind);
        if (!model->nodes[slot].alive)
            continue;
        alive++;
        check_links(model, slot);
        check_labels(model, slot);
        model_check_world_transform(model, slot);
    }
    cr_assert_eq(rw_world_node_count(model->world), alive - 1);
    check_scene_order(model);
}
