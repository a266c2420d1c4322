/* One engine's AngelScript. From the bottom up:
 *
 *   heap, machine*                     the library, and its memory
 *   values, places, exchange           what scripts hold
 *   guard                              running script code within its limits, and its faults
 *   bindings, bind_*                   what scripts can call
 *   sources, code, params, instances   scripts on nodes
 *   hooks, tasks, reload, plugin */
#ifndef RW_SCRIPT_ANGELSCRIPT_HOST_H
#define RW_SCRIPT_ANGELSCRIPT_HOST_H

#include "engine/languages.h"
#include "rowan/extend/engine.h"
#include "rowan/node.h"
#include "script/angelscript/guard.h"
#include "script/angelscript/instances.h"
#include "script/angelscript/tasks.h"

/* What is kept for the node in a slot. */
typedef struct rw_as_record {
    uint32_t generation;
    uint32_t id; /* for `ECS::`; 0 until one is asked for */
    rw_as_value state;
} rw_as_record;

struct rw_as_host {
    rw_script_host shared;
    rw_engine *engine;
    rw_world *world;
    const rw_allocator *allocator; /* the engine's */
    rw_arena arena;                /* for what lasts as long as the engine */

    rw_as_machine *machine; /* made when the first script needs it */
    bool is_broken;         /* it could not be made */
    rw_as_heap *heap;
    rw_allocator memory; /* on the heap */
    rw_as_table *tables;
    rw_buffer text;
    char problem[RW_AS_MESSAGE_SIZE];
    rw_as_guard guard;

    RW_ARRAY(rw_as_record) records;
    RW_ARRAY(rw_node) nodes_by_id;
    rw_as_value game_state;

    rw_as_body *over; /* until rw_as_tidy */
    rw_as_tasks tasks;
};

/* Makes the machine if need be. False after a report. */
bool rw_as_open(rw_as_host *host);

extern const rw_reloader rw_as_reloader;

/* NULL for a dead node, and when memory runs out. The pointer lives until script code next runs. */
rw_as_record *rw_as_record_of(rw_as_host *host, rw_node node);

#endif
