#include "rowan/extend/memory.h"
#include "tree/fixture.h"

#include <stdio.h>

static void expect_refused(rw_component_def def, const char *message) {
    test_world fixture;
    rw_world *world = test_world_open(&fixture);
    test_number_component(world, (rw_component_def){.key = "taken"});
    cr_expect_eq(rw_component_register(world, &def, NULL), RW_INVALID, "%s", message);
    cr_expect_eq(fixture.log.errors, 1);
    cr_expect(strstr(fixture.log.text, message), "'%s' is not in: %s", message, fixture.log.text);
    cr_expect_null(rw_component_definition(world, 2));
    test_world_close(&fixture);
}

Test(schema, a_malformed_component_is_named_and_refused) {
    static const char *const clashing[] = {"Taken", NULL};
    static const char too_long[] =
        "a123456789b123456789c123456789d123456789e123456789f123456789g123";
    static const struct {
        rw_component_def def;
        const char *message;
    } cases[] = {
        {{.key = NULL}, "component '': a name takes"},
        {{.key = ""}, "a name takes"},
        {{.key = "__"}, "a name takes"},
        {{.key = "2d"}, "component '2d': a name takes"},
        {{.key = "a.b"}, "a name takes"},
        {{.key = too_long}, "a name takes"},
        {{.key = "Position"}, "a key of every node"},
        {{.key = "TA_KEN"}, "another component"},
        {{.key = "a", .aliases = clashing}, "another component"},
        {{.key = "a", .size = 8193}, "at most 8192 bytes"},
        {{.key = "a", .property_count = 1}, "properties are missing"},
        {{.key = "a", .scope = (rw_scope)9}, "scope is unknown"},
    };
    for (size_t i = 0; i < RW_COUNT(cases); i++)
        expect_refused(cases[i].def, cases[i].message);
}

Test(schema, a_malformed_property_is_named_and_refused) {
    static const char *const none[] = {NULL};
    static const char *const twins[] = {"a_b", "AB", NULL};
    static const char *const twins_by_alias[] = {"one|two", "two", NULL};
    static const char *const blank[] = {"one", "", NULL};
    static const struct {
        rw_property property;
        const char *message;
    } cases[] = {
        {{.name = NULL}, "property '': a name takes"},
        {{.name = "a b"}, "component 'thing', property 'a b': a name takes"},
        {{.name = "p", .alias = "a b"}, "a name takes"},
        {{.name = "Enabled"}, "already has 'enabled'"},
        {{.name = "p", .alias = "enabled"}, "already has 'enabled'"},
        {{.name = "FIRST"}, "another property has that name"},
        {{.name = "other"}, "another property has that name"},
        {{.name = "p", .alias = "first"}, "another property has that name"},
        {{.name = "p", .type = (rw_type)99}, "type is unknown"},
        {{.name = "p", .offset = 40}, "outside the struct"},
        {{.name = "p", .offset = SIZE_MAX - 7}, "outside the struct"},
        {{.name = "p", .offset = 4}, "not aligned"},
        {{.name = "p", .type = RW_TYPE_VEC2, .offset = 24}, "overlaps"},
        {{.name = "p", .flags = RW_PROPERTY_SHORTHAND}, "already the shorthand"},
        {{.name = "p", .type = RW_TYPE_BOOL, .flags = RW_PROPERTY_MIN}, "only numbers"},
        {{.name = "p", .flags = RW_PROPERTY_MIN | RW_PROPERTY_MAX, .min = 1}, "above its max"},
        {{.name = "p", .flags = RW_PROPERTY_MAX, .max = NAN}, "not a number"},
        {{.name = "p", .flags = RW_PROPERTY_MIN, .min = 2}, "default must be at least 2"},
        {{.name = "p", .flags = RW_PROPERTY_POSITIVE}, "default must be above 0"},
        {{.name = "p", .offset = 16, .flags = RW_PROPERTY_LIST}, "a count but no items"},
        {{.name = "p", .options = twins}, "only an enum"},
        {{.name = "p", .type = RW_TYPE_ENUM}, "at least one option"},
        {{.name = "p", .type = RW_TYPE_ENUM, .options = none}, "at least one option"},
        {{.name = "p", .type = RW_TYPE_ENUM, .options = twins}, "the same name"},
        {{.name = "p", .type = RW_TYPE_ENUM, .options = twins_by_alias}, "the same name"},
        {{.name = "p", .type = RW_TYPE_ENUM, .options = blank}, "an option takes"},
    };
    static const uint64_t defaults[5] = {[3] = 1};
    for (size_t i = 0; i < RW_COUNT(cases); i++) {
        rw_property properties[] = {
            {.name = "first", .alias = "other", .offset = 32, .flags = RW_PROPERTY_SHORTHAND},
            cases[i].property};
        rw_component_def def = {.key = "thing",
                                .size = sizeof defaults,
                                .defaults = defaults,
                                .properties = properties,
                                .property_count = 2};
        expect_refused(def, cases[i].message);
    }
}

Test(schema, a_world_has_a_limit_of_kinds) {
    test_world fixture;
    rw_world *world = test_world_open(&fixture);
    int registered = 0;
    for (int i = 0; i < 4096; i++) {
        char key[16];
        snprintf(key, sizeof key, "kind%d", i);
        registered += rw_component_register(world, &(rw_component_def){.key = key}, NULL) == RW_OK;
    }
    cr_assert_eq(registered, 4095);
    cr_assert_eq(rw_node_set(world, fixture.root, 4095, NULL), RW_OK);
    cr_assert_eq(rw_component_register(world, NULL, NULL), RW_INVALID);
    test_world_close(&fixture);
}

typedef struct lamp {
    int32_t kind;
    rw_color color;
    rw_vec2 size;
    rw_list steps;
    const char *label;
} lamp;

static rw_component register_lamp(rw_world *world, const lamp *defaults) {
    char key[] = "spot_lamp";
    const char *options[] = {"point", "directional|dir", NULL};
    rw_property properties[] = {
        {.name = "kind", .type = RW_TYPE_ENUM, .options = options},
        {.name = "color", .type = RW_TYPE_COLOR, .offset = offsetof(lamp, color)},
        {.name = "size",
         .type = RW_TYPE_VEC2,
         .offset = offsetof(lamp, size),
         .flags = RW_PROPERTY_MAX,
         .max = 9},
        {.name = "steps",
         .type = RW_TYPE_INT,
         .offset = offsetof(lamp, steps),
         .flags = RW_PROPERTY_LIST | RW_PROPERTY_POSITIVE},
        {.name = "label", .type = RW_TYPE_STRING, .offset = offsetof(lamp, label)},
    };
    rw_component_def def = {.key = key,
                            .size = sizeof(lamp),
                            .defaults = defaults,
                            .properties = properties,
                            .property_count = RW_COUNT(properties)};
    rw_component component;
    cr_assert_eq(rw_component_register(world, &def, &component), RW_OK);
    return component;
}

Test(schema, a_definition_is_copied_and_found_loosely) {
    test_world fixture;
    rw_world *world = test_world_open(&fixture);
    char label[] = "bright";
    rw_component component = register_lamp(world, &(lamp){.kind = 1, .label = label});
    label[0] = 'f';
    cr_assert_eq(rw_component_find(world, "SpotLamp"), component);
    cr_assert_eq(rw_component_find(world, "spot"), 0);
    cr_assert_eq(rw_component_find(world, NULL), 0);
    cr_assert_str_eq(rw_component_definition(world, component)->properties[0].options[1],
                     "directional");
    cr_assert_eq(rw_node_set(world, fixture.root, component, NULL), RW_OK);
    const lamp *stored = rw_node_get(world, fixture.root, component);
    cr_assert(stored->kind == 1 && strcmp(stored->label, label) != 0);
    cr_assert_eq(rw_node_set(world, fixture.root, component, &(lamp){0}), RW_OK);
    cr_assert_str_empty(stored->label);
    test_world_close(&fixture);
}

Test(schema, a_value_that_it_does_not_allow_is_refused) {
    static const int64_t steps[] = {1, 0};
    static const lamp bad[] = {
        {.kind = 2},    {.kind = -1},    {.color.g = 1.5F},     {.color.a = NAN},
        {.size.y = 10}, {.size.x = NAN}, {.steps = {steps, 2}}, {.steps = {NULL, 1}},
    };
    test_world fixture;
    rw_world *world = test_world_open(&fixture);
    rw_component component = register_lamp(world, NULL);
    for (size_t i = 0; i < RW_COUNT(bad); i++)
        cr_expect_eq(rw_node_set(world, fixture.root, component, &bad[i]), RW_INVALID, "%zu", i);
    cr_assert_null(rw_node_get(world, fixture.root, component));
    cr_assert_eq(rw_node_set(world, fixture.root, component, &(lamp){.steps = {steps, 1}}), RW_OK);
    test_world_close(&fixture);
}

typedef struct torch {
    double range;
    bool has_range;
} torch;

Test(schema, c_gives_an_optional_property_by_changing_it_and_unsets_it_by_its_flag) {
    static const rw_property range = {"range", RW_TYPE_FLOAT, offsetof(torch, range),
                                      .given_offset = offsetof(torch, has_range)};
    rw_world *own = rw_world_create(NULL);
    rw_component component;
    const rw_component_def def = {.key = "torch",
                                  .size = sizeof(torch),
                                  .defaults = &(torch){10, false},
                                  .properties = &range,
                                  .property_count = 1};
    cr_assert_eq(rw_component_register(own, &def, &component), RW_OK);
    rw_node node = rw_node_create(own, rw_world_root(own), "A");
    static const torch steps[][2] = {{{10, false}, {10, false}},
                                     {{3, false}, {3, true}},
                                     {{3, false}, {10, false}},
                                     {{10, true}, {10, true}}};
    for (size_t i = 0; i < RW_COUNT(steps); i++) {
        cr_assert_eq(rw_node_set(own, node, component, &steps[i][0]), RW_OK);
        const torch *kept = rw_node_get(own, node, component);
        cr_expect(kept->range == steps[i][1].range && kept->has_range == steps[i][1].has_range,
                  "step %zu", i);
    }
    rw_world_destroy(own);
}
