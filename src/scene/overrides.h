/* An instance's changes to its prefab: `[ID/]Component.property` and a value for each. */
#ifndef RW_SCENE_OVERRIDES_H
#define RW_SCENE_OVERRIDES_H

#include "scene/author.h"

/* Where the copy of a prefab lies among other template nodes. */
typedef struct rw_prefab_instance {
    const rw_prefab *prefab;
    rw_template_node *nodes;
    uint32_t root; /* the index of the copy of the prefab's root */
    /* That of the first of the others, which follow in turn; 0 where all keep their indexes. */
    uint32_t first_inner;
} rw_prefab_instance;

/* The index in `instance->nodes` of the prefab's node `index`. */
uint32_t rw_instance_index(const rw_prefab_instance *instance, uint32_t index);

/* Like rw_prefab_look_up, but 0 where there are several. */
uint32_t rw_prefab_find_node(const rw_prefab *prefab, const char *text, size_t length);

/* One whose target is gone is a warning. One that reaches into a nested instance is an error. */
rw_status rw_apply_overrides(rw_author *author, const rw_prefab_instance *instance,
                             const rw_value *overrides);

#endif
