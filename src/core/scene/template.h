/* A file in compiled form: what each node will be, ready to be copied into a world. */
#ifndef RW_CORE_SCENE_TEMPLATE_H
#define RW_CORE_SCENE_TEMPLATE_H

#include "core/ecs/schema.h"

/* A node property in a template holds a live handle, or one of these, which never are. */
enum {
    RW_GENERATION_OF_MENTION = 0, /* `index` - 1 is a mention that is yet to be resolved */
    RW_GENERATION_OF_MEMBER = 2,  /* `index` - 1 is a node of the same template */
};

typedef struct rw_part {
    rw_component component;
    bool disabled;
    bool owned; /* else the data belongs to the prefab that the node was copied from */
    void *data;
} rw_part;

typedef struct rw_template_node {
    rw_transform local;
    const char *name, *id; /* interned, or NULL */
    rw_list tags;          /* interned, and so is each tag */
    rw_part *parts;        /* in the order of registration */
    rw_archetype *archetype;
    uint32_t parent;
    uint16_t part_count;
    uint16_t part_capacity; /* 0 while `parts` belongs to another node */
    uint8_t own_traits, layer;
} rw_template_node;

/* Node 0 stands for the file itself: it holds the scene's script and lighting, and is the parent of
 * the file's roots. The file's own nodes follow in order, then those inside its instances. */
typedef struct rw_template {
    rw_template_node *nodes;
    uint32_t *order; /* every node, in scene order */
    uint32_t count;
    uint32_t root;      /* what an instance is: the file's only root, or else node 0 */
    uint32_t bare_from; /* no node from this place in `order` on has a component */
    uint32_t tag_count; /* of all the nodes */
} rw_template;

rw_template_node rw_template_blank_node(void);

/* A copy that shares the original's parts until it changes them. */
rw_template_node rw_template_copy_node(const rw_template_node *original);
void rw_template_release_node(rw_ecs *ecs, rw_template_node *node);

/* These intern a copy of what they are given. False when memory runs out. */
bool rw_template_set_text(rw_ecs *ecs, const char **field, const char *text);
bool rw_template_set_tags(rw_ecs *ecs, rw_template_node *node, rw_list tags);

const rw_part *rw_template_part(const rw_template_node *node, rw_component component);

/* The node's own copy of a part, added with its defaults if need be. NULL when memory runs out. */
rw_part *rw_template_edit_part(rw_ecs *ecs, rw_arena *arena, rw_template_node *node,
                               rw_component component);

/* Replaces each node that the node's parts refer to. */
bool rw_template_map_nodes(rw_ecs *ecs, rw_arena *arena, rw_template_node *node,
                           rw_node (*map)(void *context, rw_node node), void *context);

/* Finds the archetype of each node whose parts have changed, and sets `bare_from` and `tag_count`.
 */
bool rw_template_seal(rw_ecs *ecs, rw_template *compiled);

#endif
