/* One engine's AngelScript. From the bottom up:
 *
 *   machine/                           the library, and its memory
 *   problems, values, places, exchange what scripts hold
 *   bodies, guard                      running script code within its limits, and its faults
 *   sources, code, params, instances   scripts on nodes
 *   hooks, tasks, reload
 *   bindings/                          what scripts can call
 *   plugin */
#ifndef RW_SCRIPT_ANGELSCRIPT_HOST_H
#define RW_SCRIPT_ANGELSCRIPT_HOST_H

#include "rowan/extend/buffer.h"
#include "rowan/node.h"
#include "script/angelscript/value_types.h"
#include "script/host/host.h"

enum {
    RW_AS_DEEPEST_NESTING = 100,
};

typedef struct rw_as_body rw_as_body;
typedef struct rw_as_code rw_as_code;

/* One call that is under way. */
typedef struct rw_as_level {
    rw_as_body *body; /* NULL while the engine itself lets go of objects */
    double started;   /* negative until its first look, so that a short call reads no clock */
    bool may_wait;
    bool is_overdue; /* see engine/events.h */
} rw_as_level;

typedef struct rw_as_guard {
    rw_as_level levels[RW_AS_DEEPEST_NESTING + 1];
    int depth;
    int countdown;
    double last_look;
    size_t next_collection; /* of garbage, in bytes used */
    bool is_collecting, is_closing;

    int tripped_depth; /* that of the call which has passed a limit, until it is unwound; or 0 */
    char trip_message[128];

    /* While this code is tried in a reload, its faults fail the attempt and not the game. */
    const rw_as_code *on_trial;
    bool trial_has_failed;
    const rw_as_code *compiling; /* the library complains of nothing else that matters */
} rw_as_guard;

/* The `data` of one of the host's tasks; or a call that waits, or the test. */
typedef struct rw_as_task {
    rw_as_body *body;
    rw_as_function *callback;
    rw_as_thread *thread; /* of a function that is waiting */
    uint64_t awaited;     /* the call that it is waiting for, or 0 */

    uint64_t serial;   /* of a call, as is the next */
    void *destination; /* the Value on its caller's stack that takes the result */
    bool is_over;      /* of a call or the test */
} rw_as_task;

typedef struct rw_as_tasks {
    RW_ARRAY(rw_as_task) calls; /* by rising serial */
    rw_as_task test;
    uint64_t last_serial;
    double seconds_to_wait; /* as `wait` has just asked */
    uint64_t awaited; /* the call that has just begun to wait, until its caller's task takes it */
    bool has_ended_calls;
} rw_as_tasks;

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

    rw_as_body *over; /* until they are freed */
    rw_as_tasks tasks;
};

/* Makes the machine if need be. False after a report. */
bool rw_as_open(void *user);

extern const rw_reloader rw_as_reloader;

/* NULL for a dead node, and when memory runs out. The pointer lives until script code next runs. */
rw_as_record *rw_as_record_of(rw_as_host *host, rw_node node);

#endif
