/* How a native function says that it has failed, or has done much work. */
#ifndef RW_SCRIPT_ANGELSCRIPT_PROBLEMS_H
#define RW_SCRIPT_ANGELSCRIPT_PROBLEMS_H

#include "script/angelscript/host.h"

/* These set the host's problem, and return false. The second puts the name before it. */
bool rw_as_refuse(rw_as_host *host, const char *format, ...) RW_PRINTF(2, 3);
bool rw_as_blame(rw_as_host *host, const char *format, ...) RW_PRINTF(2, 3);
bool rw_as_refuse_memory(rw_as_host *host);

/* Counts work in C as so many statements toward the next look. */
void rw_as_charge(rw_as_host *host, size_t steps);

#endif
