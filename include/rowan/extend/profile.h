/* Time that is finer than a system's. `--stats` and the editor show it.
 * When memory runs out, a figure is merely not shown. */
#ifndef ROWAN_EXTEND_PROFILE_H
#define ROWAN_EXTEND_PROFILE_H

#include "rowan/engine.h"

typedef enum rw_account {
    RW_ACCOUNT_SCRIPTS, /* all script code, by file */
    RW_ACCOUNT_RENDER,  /* the steps of drawing */
    RW_ACCOUNT_COUNT,
} rw_account;

double rw_profile_clock(const rw_engine *engine);

/* Charges the time since `start` to a name, which is copied. Returns the clock's reading. */
double rw_profile_charge(rw_engine *engine, rw_account account, const char *name, double start);

#endif
