/* A game's own data components: one file components/KEY.toml for each, one key for each property.
 */
#ifndef RW_CORE_SCENE_GAME_COMPONENTS_H
#define RW_CORE_SCENE_GAME_COMPONENTS_H

#include "core/scene/author.h"

/* Registers them in the order of their names, and reports every malformed one. */
rw_status rw_game_components_register(rw_library *library);

/* Reads an entry such as `{ type = "float", min = 0 }`, less its default, into a property at offset
 * 0 that borrows from the entry and the scratch. Complaints start with `subject`. */
rw_status rw_read_schema_entry(const rw_reader *reader, const char *subject, const rw_value *entry,
                               rw_property *property);

/* Fills a zeroed field for want of a default: white, or the allowed number nearest to zero. */
void rw_set_plain_default(const rw_property *property, void *field);

#endif
