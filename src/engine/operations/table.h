/* The script API as a table, for the languages and for the tools that describe it. One row gives an
 * operation's binding in every language, its type stub and its entry in the reference. */
#ifndef RW_ENGINE_OPERATIONS_TABLE_H
#define RW_ENGINE_OPERATIONS_TABLE_H

#include "engine/operations/entries.h"

/* The engine's one call record, which every language fills in turn. */
rw_call *rw_api_call(rw_engine *engine);

/* NULL past the last. */
const rw_api_entry *rw_api_entry_at(const rw_engine *engine, uint32_t index);

#endif
