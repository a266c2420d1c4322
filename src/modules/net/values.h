/* Scripts' values and components' properties as bytes. A node travels as its id, and arrives as
 * null where it has none or is gone. */
#ifndef RW_MODULES_NET_VALUES_H
#define RW_MODULES_NET_VALUES_H

#include "modules/net/ids.h"
#include "modules/net/wire.h"
#include "rowan/component.h"

/* `value` may be NULL. Gives NULL, or what is wrong with a value that no peer would take. */
const char *rw_put_value(rw_buffer *out, const rw_net_ids *ids, const rw_value *value);

/* NULL after a fault. */
rw_value *rw_get_value(rw_wire *wire, const rw_net_ids *ids, rw_arena *arena);

/* `data` is a whole component. What is read borrows its strings and lists from the arena. A path
 * that leaves the project is a fault; the schema's other rules are for rw_node_set. */
void rw_put_property(rw_buffer *out, const rw_net_ids *ids, const rw_property *property,
                     const void *data);
void rw_get_property(rw_wire *wire, const rw_net_ids *ids, rw_arena *arena,
                     const rw_property *property, void *data);

#endif
