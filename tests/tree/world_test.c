/* Whole worlds: two at once, taking an attempt back, and running out of memory. */
#include "core/tree/journal.h"
#include "tree/fixture.h"

#include <stdio.h>

Test(world, two_worlds_share_nothing) {
    test_world first;
    test_world second;
    test_world_open(&first);
    test_world_open(&second);
    rw_node one = rw_node_create(first.world, first.root, "Same");
    rw_node two = rw_node_create(second.world, second.root, "Same");
    size_t calls = second.memory.calls;
    rw_component component = test_number_component(first.world, (rw_component_def){.key = "own"});
    rw_node_set(first.world, one, component, NULL);
    rw_node_add_tag(first.world, one, "tag");
    rw_node_set_position(first.world, first.root, (rw_vec3){1, 0, 0});
    cr_assert_eq(rw_node_world_position(first.world, one).x, 1);
    test_world_close(&first);

    cr_assert_eq(second.memory.calls, calls);
    cr_assert_eq(rw_component_find(second.world, "own"), 0);
    cr_assert(rw_node_is_null(rw_world_find(second.world, "tag")));
    cr_assert(rw_node_equal(rw_world_find(second.world, "Same"), two));
    cr_assert_eq(rw_node_world_position(second.world, two).x, 0);
    test_world_close(&second);
}

Test(world, an_undone_journal_spares_old_nodes_and_dooms_new_ones) {
    test_world fixture;
    rw_world *world = test_world_open(&fixture);
    rw_node doomed = rw_node_create(world, fixture.root, NULL);
    rw_node adopted = rw_node_create(world, fixture.root, NULL);
    rw_journal journal;
    rw_journal_begin(world, &journal);
    rw_node made = rw_node_create(world, doomed, NULL);
    rw_node_set_parent(world, adopted, made, RW_KEEP_LOCAL);
    rw_node_destroy(world, doomed);
    rw_journal_end(world, true);
    rw_world_flush(world);
    cr_assert_not(rw_node_is_valid(world, made));
    cr_assert(rw_node_is_valid(world, doomed));
    cr_assert(rw_node_equal(rw_node_parent(world, adopted), doomed));
    test_world_close(&fixture);
}

enum {
    NODES = 300, /* more than a new world has room for */
    LIST = 40,   /* more than fits on the stack */
};

typedef struct note {
    const char *text;
    rw_list words;
} note;

/* A session in which any one allocation may fail. Each call that does is made once more, and has
 * to succeed as if it had never failed. */
typedef struct session {
    rw_world *world;
    rw_component note, mark;
    rw_node nodes[NODES];
    int active; /* activations less deactivations */
} session;

static bool has_failed(rw_status status) {
    if (status != RW_OK && status != RW_NO_MEMORY)
        cr_assert_fail("%s", rw_status_text(status));
    return status == RW_NO_MEMORY;
}

#define RETRY(call) insist(has_failed(call) && has_failed(call))

static void insist(bool failed_twice) {
    if (failed_twice)
        cr_assert_fail("one failed allocation has failed two calls");
}

static void count_up(rw_world *world, rw_node node, void *data, void *user) {
    (void)world;
    (void)node;
    (void)data;
    ((session *)user)->active++;
}

static void count_down(rw_world *world, rw_node node, void *data, void *user) {
    (void)world;
    (void)node;
    (void)data;
    ((session *)user)->active--;
}

static void register_components(session *state) {
    static const char *const aliases[] = {"a", "b", "c", "d", "e", "f", "g", "h", "memo", NULL};
    static const rw_property properties[] = {
        {.name = "text", .type = RW_TYPE_STRING},
        {.name = "words",
         .type = RW_TYPE_STRING,
         .offset = offsetof(note, words),
         .flags = RW_PROPERTY_LIST},
    };
    rw_component_def def = {.key = "note",
                            .aliases = aliases,
                            .size = sizeof(note),
                            .properties = properties,
                            .property_count = 2,
                            .activate = count_up,
                            .deactivate = count_down,
                            .user = state};
    RETRY(rw_component_register(state->world, &def, &state->note));
    RETRY(rw_component_register(state->world, &(rw_component_def){.key = "mark"}, &state->mark));
    cr_assert(state->note == 1 && rw_component_find(state->world, "memo") == 1);
}

static rw_status create(session *state, int number, const char *name) {
    rw_node parent = number ? state->nodes[number / 2] : rw_world_root(state->world);
    state->nodes[number] = rw_node_create(state->world, parent, name);
    return rw_node_is_null(state->nodes[number]) ? RW_NO_MEMORY : RW_OK;
}

static void populate(session *state) {
    for (int i = 0; i < NODES; i++) {
        char name[1024];
        snprintf(name, sizeof name, "%0*d", i % 50 ? 1 : 1000, i);
        const char *words[LIST];
        for (int j = 0; j < LIST; j++)
            words[j] = j == 3 ? name + 1 : "word";
        RETRY(create(state, i, name));
        RETRY(rw_node_add_tag(state->world, state->nodes[i], i % 100 ? "common" : "rare"));
        note data = {name, {words, i % 50 ? 2 : LIST}};
        RETRY(rw_node_set(state->world, state->nodes[i], state->note, &data));
    }
}

static void change_batch(rw_world *world, const rw_batch *batch, void *user) {
    const session *state = user;
    for (uint32_t i = 0; i < batch->nodes.count; i++)
        RETRY(rw_node_set(world, batch->nodes.items[i], state->mark, NULL));
}

static void exercise(session *state) {
    rw_world *world = state->world;
    rw_watch *watch;
    RETRY(rw_watch_create(world, state->note, RW_WATCH_VALUE | RW_WATCH_MOVEMENT, &watch));
    RETRY(rw_world_add_layer(world, "Other"));
    populate(state);
    cr_assert_eq(rw_watch_take(watch).count, NODES);
    cr_assert_eq(rw_node_set_active(world, state->nodes[0], false), RW_OK);
    cr_assert_eq(state->active, 0);
    cr_assert_eq(rw_node_set_active(world, state->nodes[0], true), RW_OK);

    rw_query *query;
    RETRY(rw_query_create(world, &(rw_term){.component = state->note}, 1, &query));
    RETRY(rw_query_each(query, change_batch, state));
    int marked = 0;
    for (int i = 0; i < NODES; i++)
        marked += rw_node_enabled(world, state->nodes[i], state->mark);
    cr_assert_eq(marked, NODES);
    RETRY(rw_node_set_enabled(world, state->nodes[1], state->note, false));
    RETRY(rw_node_remove(world, state->nodes[2], state->note));
    cr_assert_eq(state->active, NODES - 2);

    rw_nodes found;
    RETRY(rw_world_find_tagged(world, "rare", &found));
    cr_assert_eq(found.count, 3);
    RETRY(rw_world_find_tagged(world, "common", &found));
    cr_assert_eq(found.count, NODES - 3);
    rw_node_destroy(world, state->nodes[1]);
    rw_world_flush(world);
    cr_assert_eq(rw_world_node_count(world), 1);
}

Test(world, each_allocation_fails_in_turn_and_nothing_is_lost) {
    for (size_t fail_at = 1;; fail_at++) {
        test_memory memory = {.fail_at = fail_at};
        rw_world_options options = rw_default_world_options();
        options.allocator = test_allocator(&memory);
        session state = {.world = rw_world_create(&options)};
        if (state.world) {
            register_components(&state);
            exercise(&state);
        }
        rw_world_destroy(state.world);
        cr_assert_eq(memory.live, 0, "a leak when allocation %zu fails", fail_at);
        cr_assert_eq(state.active, 0);
        if (memory.calls < fail_at)
            break;
    }
}
