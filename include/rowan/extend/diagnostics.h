/* Formats diagnostics, counts them and hands them to a reporter. It allocates nothing. */
#ifndef ROWAN_EXTEND_DIAGNOSTICS_H
#define ROWAN_EXTEND_DIAGNOSTICS_H

#include "rowan/extend/memory.h"

#include <stdarg.h>

typedef struct rw_diagnostics {
    rw_reporter reporter;
    bool strict; /* warnings are reported, and counted, as errors */
    uint32_t errors, warnings;
    bool drops_warnings;
} rw_diagnostics;

typedef struct rw_location {
    const char *file;
    uint32_t line, column;
} rw_location;

void rw_report(rw_diagnostics *diagnostics, rw_severity severity, rw_location location,
               const char *format, ...) RW_PRINTF(4, 5);
void rw_report_list(rw_diagnostics *diagnostics, rw_severity severity, rw_location location,
                    const char *format, va_list values) RW_PRINTF(4, 0);

#endif
