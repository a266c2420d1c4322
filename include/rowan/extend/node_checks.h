/* Faults that lie between a node's components and its assets, such as a clip that its model does
 * not have. `rowan check` looks for them in each scene and prefab, with no node made. */
#ifndef ROWAN_EXTEND_NODE_CHECKS_H
#define ROWAN_EXTEND_NODE_CHECKS_H

#include "rowan/builtins.h"
#include "rowan/engine.h"

typedef struct rw_checked_node rw_checked_node;

struct rw_checked_node {
    rw_engine *engine;
    const struct rw_template *file;
    uint32_t index;
    /* Reports an error where the node has the text `culprit`, or else where it begins. */
    void (*report)(const rw_checked_node *node, const char *culprit, const char *message);
    /* Whether the file that an asset's path names is there. One that is not has been reported. */
    bool (*has_file)(const rw_checked_node *node, const char *path);
    void *user; /* of those two */
};

typedef struct rw_node_check {
    rw_component component; /* it runs for the nodes that have this, enabled or not */
    void (*run)(const rw_checked_node *node, const void *data, void *user);
    void *user;
    /* May be NULL. Runs for each file of a project, since a script may give it to a node. */
    void (*run_on_file)(rw_engine *engine, const char *path, void *user);
} rw_node_check;

/* For a plugin's setup. The check is copied. */
rw_status rw_engine_add_node_check(rw_engine *engine, const rw_node_check *check);

void rw_node_checks_run(const rw_checked_node *node);
void rw_node_checks_run_on_file(rw_engine *engine, const char *path);

/* A component of the node of that index in the same file, or NULL. */
const void *rw_checked_component(const rw_checked_node *node, uint32_t index, rw_builtin builtin);

/* The index of a node's parent in the same file. 0 is the file itself. */
uint32_t rw_checked_parent(const rw_checked_node *node, uint32_t index);

#endif
