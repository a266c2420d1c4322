/* Components: plain structs, each described once by a schema that files, scripts and tools read. */
#ifndef ROWAN_COMPONENT_H
#define ROWAN_COMPONENT_H

#include "rowan/base.h"
#include "rowan/component.h"
#include "rowan/maths.h"
#include "rowan/value.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A registered kind of component, counted from 1 in the order of registration. 0 is none. */
typedef uint32_t rw_component;

/* With the C type of the struct's field. */
typedef enum rw_type {
    RW_TYPE_FLOAT,  /* double */
    RW_TYPE_INT,    /* int64_t */
    RW_TYPE_BOOL,   /* bool */
    RW_TYPE_STRING, /* const char * */
    RW_TYPE_ENUM,   /* int32_t or a C enum: an index into `options` */
    RW_TYPE_VEC2,   /* rw_vec2 */
    RW_TYPE_VEC3,   /* rw_vec3 */
    RW_TYPE_VEC4,   /* rw_vec4 */
    RW_TYPE_COLOR,  /* rw_color */
    RW_TYPE_ASSET,  /* const char *: a path from the project's root, or "" */
    RW_TYPE_NODE,   /* rw_node */
} rw_type;

/* The field of a property with RW_PROPERTY_LIST. The world keeps its own copy of each list and
 * string, which must not be written, and stores a NULL string as "". */
typedef struct rw_list {
    const void *items;
    size_t count;
} rw_list;

enum {
    RW_PROPERTY_LIST = 1 << 0,
    RW_PROPERTY_SHORTHAND = 1 << 1, /* `shape = "ball"` sets this one */
    RW_PROPERTY_READONLY = 1 << 2,  /* the inspector greys it out; code may still write it */
    RW_PROPERTY_MIN = 1 << 3,       /* `min` applies, to a number or to each part of a vector */
    RW_PROPERTY_MAX = 1 << 4,
    RW_PROPERTY_POSITIVE = 1 << 5, /* above zero */
    RW_PROPERTY_AXES =
        1 << 6, /* a list of bools for x, y and z: one alone is all, and a missing one is false */
};

typedef struct rw_property {
    const char *name;
    rw_type type;
    size_t offset;     /* of its field */
    uint32_t flags;    /* RW_PROPERTY_ bits */
    const char *doc;   /* may be NULL */
    const char *alias; /* another name that is read, or NULL */
    /* An enum's options, ending with NULL. "directional|dir" gives one a second name. */
    const char *const *options;
    double min, max;
    /* 0, or the offset of a bool that makes the property optional: true while it is given, by a
     * file, a script or a rw_node_set that changes it. C gives and unsets it by that bool too. */
    size_t given_offset;
    /* The options of the component's `kind` under which it means something, as in "ball capsule";
     * NULL for all. The inspector greys it out under the others. */
    const char *kinds;
} rw_property;

/* `data` is the node's component, which a callback may write. Adding and removing components waits
 * until the callback has returned. */
typedef void rw_component_callback(rw_world *world, rw_node node, void *data, void *user);

typedef enum rw_scope {
    RW_SCOPE_NODE,    /* a key of any node */
    RW_SCOPE_SCENE,   /* a top-level key of a scene, such as `lighting`; the root holds it */
    RW_SCOPE_PRIVATE, /* for C alone: files, scripts and tools do not see it */
} rw_scope;

typedef struct rw_component_def {
    const char *key;            /* up to 63 letters and digits, with any underscores */
    const char *doc;            /* may be NULL */
    const char *const *aliases; /* other keys that are read, ending with NULL; or NULL */
    rw_scope scope;
    size_t size;          /* of the struct, up to 8192; it may have fields that no property names */
    const void *defaults; /* a struct; NULL for all zeros */
    const rw_property *properties;
    size_t property_count;

    /* Each may be NULL. A component is active while it is enabled and its node takes part, and
     * the order is always: attach, then activate and deactivate in pairs, then detach. */
    rw_component_callback *attach;
    rw_component_callback *change;
    rw_component_callback *activate;
    rw_component_callback *deactivate;
    rw_component_callback *detach;
    void *user;
} rw_component_def;

/* Copies the definition, with its strings and defaults; `user` must outlive the world's nodes.
 * One that is malformed, or whose key is taken, is reported and gives RW_INVALID.
 * `component` may be NULL. The engine moves a component's bytes, so it must not point into itself.
 */
rw_status rw_component_register(rw_world *world, const rw_component_def *def,
                                rw_component *component);

/* By key or alias, without regard to case and underscores. 0 if there is none. */
rw_component rw_component_find(const rw_world *world, const char *key);

/* NULL for 0 and past the last component. It lives as long as the world. */
const rw_component_def *rw_component_definition(const rw_world *world, rw_component component);

/* Adds the component, or overwrites it. `data` is copied, with its strings and lists; NULL stands
 * for the defaults. A value that the schema does not allow gives RW_INVALID, and in an
 * engine rw_engine_last_error then names the property and its rule.
 * While a query or a callback runs, adding, removing, enabling and disabling wait for its end. */
rw_status rw_node_set(rw_world *world, rw_node node, rw_component component, const void *data);

/* NULL if the node has none. The pointer lives until a component is next added to or removed from
 * any node, enabled or disabled, or a node's activity changes. */
const void *rw_node_get(const rw_world *world, rw_node node, rw_component component);

/* Gives RW_NOT_FOUND if the node has none. */
rw_status rw_node_remove(rw_world *world, rw_node node, rw_component component);

/* Queries treat a disabled component as absent. It keeps its values. If the node has none, the
 * first gives RW_NOT_FOUND and the second false. */
rw_status rw_node_set_enabled(rw_world *world, rw_node node, rw_component component, bool enabled);
bool rw_node_enabled(const rw_world *world, rw_node node, rw_component component);

#ifdef __cplusplus
}
#endif

#endif
