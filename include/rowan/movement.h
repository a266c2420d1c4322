/* The quickest way to move many nodes. */
#ifndef ROWAN_MOVEMENT_H
#define ROWAN_MOVEMENT_H

#include "rowan/query.h"

#ifdef __cplusplus
extern "C" {
#endif

/* `components` has the node's struct for each term, or NULL where it has none. `local` lives until
 * a node is next made, and must be left with finite values and a unit rotation. */
typedef void rw_mover(rw_node node, rw_transform *local, void *const *components, void *user);

/* Calls `mover` for each matching node that takes part, which counts as moved once that returns.
 * It goes through the transforms as they lie in memory, where rw_query_each goes through the
 * components; in all else it is the same. */
rw_status rw_query_move(rw_query *query, rw_mover *mover, void *user);

#ifdef __cplusplus
}
#endif

#endif
