/* The components and the API table, described for people and for tools. */
#ifndef RW_ENGINE_OPERATIONS_REFERENCE_H
#define RW_ENGINE_OPERATIONS_REFERENCE_H

#include "rowan/engine.h"
#include "rowan/extend/buffer.h"

/* Running out of memory is noted in `out`. */
void rw_reference_json(const rw_engine *engine, rw_buffer *out);
void rw_reference_components_page(const rw_engine *engine, rw_buffer *out);
void rw_reference_api_page(const rw_engine *engine, rw_buffer *out);

#endif
