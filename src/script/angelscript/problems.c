#include "script/angelscript/problems.h"

#include <stdio.h>
#include <string.h>

bool rw_as_refuse(rw_as_host *host, const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(host->problem, sizeof host->problem, format, values);
    va_end(values);
    return false;
}

bool rw_as_blame(rw_as_host *host, const char *format, ...) {
    char name[RW_AS_MESSAGE_SIZE / 4];
    char problem[RW_AS_MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(name, sizeof name, format, values);
    va_end(values);
    memcpy(problem, host->problem, sizeof problem);
    return rw_as_refuse(host, "%s: %s", name, problem);
}

bool rw_as_refuse_memory(rw_as_host *host) {
    host->guard.countdown = 0;
    return rw_as_refuse(host, "out of memory");
}

void rw_as_charge(rw_as_host *host, size_t steps) {
    int *countdown = &host->guard.countdown;
    *countdown = *countdown > 0 && steps < (size_t)*countdown ? *countdown - (int)steps : 0;
}
