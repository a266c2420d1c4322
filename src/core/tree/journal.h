/* Notes the nodes that an attempt makes and dooms, so that a failed attempt can be taken back. */
#ifndef RW_CORE_TREE_JOURNAL_H
#define RW_CORE_TREE_JOURNAL_H

#include "core/tree/world.h"

/* The world must not be flushed, nor its doomed nodes condemned, until the journal has ended. */
void rw_journal_begin(rw_world *world, rw_journal *journal);

/* With `undo`, spares the nodes that the attempt doomed and detaches and dooms those that it made.
 * An older node that was moved under a new one goes to the nearest older node above it. */
void rw_journal_end(rw_world *world, bool undo);

#endif
