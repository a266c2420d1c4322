/* Time that is finer than a system's, and why scripts are slow. `--stats` and the editor show it.
 * When memory runs out, a figure is merely not shown. */
#ifndef RW_ENGINE_PROFILE_PROFILE_H
#define RW_ENGINE_PROFILE_PROFILE_H

#include "core/base/arena.h"
#include "core/base/map.h"
#include "rowan/engine.h"

typedef enum rw_account {
    RW_ACCOUNT_SCRIPTS, /* all script code, by file */
    RW_ACCOUNT_RENDER,  /* the steps of drawing */
    RW_ACCOUNT_COUNT,
} rw_account;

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

double rw_profile_clock(const rw_engine *engine);

/* Charges the time since `start` to a name, which is copied. Returns the clock's reading. */
double rw_profile_charge(rw_engine *engine, rw_account account, const char *name, double start);

/* A number for a script file, which lasts as long as the engine. 0 if it is not to be timed. */
uint32_t rw_profile_script(rw_engine *engine, const char *path);

/* Charges the time from now on to that script, or for 0 to none, and gives the one before. A
 * language says which file it is about to run. The runtime switches back when the language has
 * returned. */
uint32_t rw_profile_switch(rw_engine *engine, uint32_t script);

/* Before the start, for a game whose profile nobody will read: timing each file reads the clock for
 * each event's listener. */
void rw_profile_skip_scripts(rw_engine *engine);
bool rw_profile_times_scripts(const rw_engine *engine);

/* Copies the texts. */
void rw_profile_note_slow_hook(rw_engine *engine, rw_slow_hook note);

/* For a script that has been changed. */
void rw_profile_forget_slow_hooks(rw_engine *engine, const char *script);

void rw_profile_free(rw_engine *engine);

#endif
