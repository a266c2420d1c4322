/* The `script` component: which scripts a node has, and the parameters that it gives them.
 *
 * It is ordinary component data, so instances of one prefab share it. Parameters have no schema
 * until their script has run, and so are kept as RON text. */
#ifndef RW_CORE_SCENE_SCRIPTS_H
#define RW_CORE_SCENE_SCRIPTS_H

#include "core/scene/author.h"

typedef struct rw_scripts {
    rw_list sources, params, enabled; /* strings, strings and bools: one item for each script */
    rw_list classes;                  /* likewise, strings: "" where the script names none */
    /* Nodes that the parameters may mean: `Node(k)` in their text is item k, and a plain string
     * means the last item of that name, if the script wants a node there. */
    rw_list referent_names, referents;
} rw_scripts;

static inline const char *rw_scripts_source(const rw_scripts *scripts, size_t index) {
    return ((const char *const *)scripts->sources.items)[index];
}

static inline const char *rw_scripts_class(const rw_scripts *scripts, size_t index) {
    return ((const char *const *)scripts->classes.items)[index];
}

static inline bool rw_scripts_enabled(const rw_scripts *scripts, size_t index) {
    return ((const bool *)scripts->enabled.items)[index];
}

/* `callbacks` gives the callbacks and their user; the rest of it is ignored. */
rw_status rw_scripts_register(rw_world *world, const rw_component_def *callbacks,
                              rw_component *component);

/* Reads a path, a table of source, class, params and enabled, or a list of either, into owned
 * data. */
rw_status rw_scripts_read(rw_author *author, const rw_value *value, bool append,
                          rw_scripts *scripts);

/* Merges a table of `params` and `enabled` into one script of owned data. */
rw_status rw_scripts_merge(rw_author *author, const rw_value *table, size_t index,
                           rw_scripts *scripts);

/* One script's parameters as a table in `arena`. NULL when memory runs out. */
rw_value *rw_scripts_params(rw_arena *arena, const rw_scripts *scripts, size_t index);

/* A list with a table of source, any class, enabled and params for each. NULL when memory runs
 * out. */
rw_value *rw_scripts_to_value(rw_arena *arena, const rw_scripts *scripts);

/* The node that had this id or name in the file that gave the parameters, or null. */
rw_node rw_scripts_referent(const rw_scripts *scripts, const char *name);

#endif
