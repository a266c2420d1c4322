/* Names, ids and tags. Each interned string heads a list of the nodes that have it as their name,
 * and another of those that have it as a tag, so that a search visits only what matches. */
#ifndef RW_CORE_TREE_LABELS_H
#define RW_CORE_TREE_LABELS_H

#include "core/tree/world.h"

/* Interned, or NULL. */
static inline const char *rw_labels_name(const rw_world *world, uint32_t slot) {
    return world->links[slot].marks & RW_MARK_LABELLED ? world->labels[slot].name : NULL;
}

/* These three take over a reference to an interned string. The first two accept NULL. */
void rw_labels_take_name(rw_world *world, uint32_t slot, const char *name);
void rw_labels_take_id(rw_world *world, uint32_t slot, const char *id);

/* Puts a tag that the node does not have before its others. There must be room. */
void rw_labels_take_first_tag(rw_world *world, uint32_t slot, const char *tag);

/* Makes room for `more` tags beyond those in use and those promised. */
bool rw_labels_reserve_tags(rw_world *world, uint32_t more);

bool rw_labels_has_tag(const rw_world *world, uint32_t slot, const char *interned);

/* Tells the watches of RW_WATCH_LABELS. */
void rw_labels_announce(rw_world *world, uint32_t slot);

void rw_labels_clear(rw_world *world, uint32_t slot);

#endif
