/* An instance's changes to its prefab: `[ID/]Component.property` and a value for each. */
#ifndef RW_CORE_SCENE_OVERRIDES_H
#define RW_CORE_SCENE_OVERRIDES_H

#include "core/scene/scripts.h"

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

/* The script that an override calls `STEM`, or `STEM#2` for the second with that stem. A NULL name
 * is the first script. `scripts` may be NULL. */
bool rw_scripts_find(const rw_scripts *scripts, const char *name, size_t *index);

/* How much of what follows `script.` in an override's key is such a name, which may hold dots. */
size_t rw_override_stem_length(const char *path);

/* Whether `script.NAME = value` adds a script where the prefab has none of that name. */
bool rw_override_gives_script(const char *name, const rw_value *value);

#endif
