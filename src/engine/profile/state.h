/* The profile's part of an engine. */
#ifndef RW_ENGINE_PROFILE_STATE_H
#define RW_ENGINE_PROFILE_STATE_H

#include "core/base/map.h"
#include "rowan/extend/arena.h"
#include "rowan/extend/profile.h"

typedef struct rw_expense {
    const char *name;
    double seconds;
} rw_expense;

/* A hook that its language cannot compile to machine code. */
typedef struct rw_slow_hook {
    const char *script, *hook;
    const char *file; /* where the cause is, which may be a module; as diagnostics name it */
    uint32_t line;
    const char *reason;
} rw_slow_hook;

typedef struct rw_profile {
    RW_ARRAY(rw_expense) expenses[RW_ACCOUNT_COUNT];
    rw_map places[RW_ACCOUNT_COUNT]; /* in those, by name */
    RW_ARRAY(rw_slow_hook) slow_hooks;
    rw_arena texts;
    uint32_t script; /* whose code is running, and since when */
    double script_started;
    bool skips_scripts;
} rw_profile;

#endif
