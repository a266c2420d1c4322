/* A naive model of a world, and checks that the real one agrees with it. */
#ifndef TESTS_TREE_MODEL_H
#define TESTS_TREE_MODEL_H

#include "rowan/node.h"
#include "rowan/query.h"
#include "rowan/transform.h"
#include "rowan/world.h"
#include "support/doubles.h"

enum {
    MODEL_SLOTS = 1000,
    MODEL_KINDS = 3,
    MODEL_WATCHES = 4, /* on the first kind of component; number N is for the event 1 << N */
    MODEL_LABELS = 48,
    MODEL_LIST = 40,
    MODEL_ROOT = 1,
};

/* Each kind of component is this struct. The last kind's schema names only `number`. */
typedef struct model_data {
    int64_t number;
    const char *text;
    rw_list texts, numbers;
} model_data;

typedef enum model_phase {
    MODEL_ABSENT,
    MODEL_ATTACHED,
    MODEL_ACTIVE,
} model_phase;

typedef struct model_component {
    bool present, enabled;
    int64_t number;    /* the strings and lists follow from it */
    model_phase heard; /* by the callbacks */
} model_component;

typedef struct model_node {
    rw_node handle;
    bool alive, doomed, inactive, when_paused;
    uint32_t parent; /* 0 for none */
    uint16_t children[MODEL_SLOTS];
    uint32_t child_count;
    const char *name;
    const char *tags[MODEL_LABELS];
    uint32_t tag_count;
    int layer;
    rw_transform local;
    model_component components[MODEL_KINDS];
    uint32_t owed_events; /* that a watch must list */
} model_node;

typedef struct model_listener {
    struct world_model *model;
    int kind;
} model_listener;

typedef struct world_model {
    rw_world *world;
    test_memory memory;
    test_log log;
    uint64_t seed;
    uint64_t digest; /* of the bits of every world transform read */
    uint32_t chain_percent, newest;
    bool in_query;
    char labels[MODEL_LABELS][16];
    rw_component kinds[MODEL_KINDS];
    model_listener listeners[MODEL_KINDS];
    rw_watch *watches[MODEL_WATCHES];
    rw_query *query; /* the first kind, perhaps the second, and not the third */
    model_node nodes[MODEL_SLOTS];
    uint32_t possible_events[MODEL_SLOTS]; /* that a watch may list; they outlast a node */
} world_model;

world_model *model_create(uint64_t seed, bool vectorize);
void model_destroy(world_model *model);

bool model_is_within(const world_model *model, uint32_t slot, uint32_t top);
bool model_takes_part(const world_model *model, uint32_t slot);
bool model_is_doomed(const world_model *model, uint32_t slot);
bool model_has_tag(const model_node *node, const char *tag);

/* Lists a subtree in scene order, and returns its size. */
uint32_t model_subtree(const world_model *model, uint32_t top, uint32_t slots[MODEL_SLOTS]);

void model_unlink(world_model *model, uint32_t slot);

/* Puts a node before `sibling`, or last if that is 0. */
void model_link(world_model *model, uint32_t slot, uint32_t parent, uint32_t sibling);

rw_status model_set_component(world_model *model, uint32_t slot, int kind, int64_t number);

void model_check_position(world_model *model, uint32_t slot, rw_vec3 position);
void model_check_world_transform(world_model *model, uint32_t slot);
void model_check_data(const world_model *model, uint32_t slot, int kind, const model_data *data);
void model_check_everything(world_model *model);

#endif
