#include "rowan/extend/diagnostics.h"

#include <stdio.h>
#include <string.h>

enum {
    MESSAGE_SIZE = 4096,
};

static void print_diagnostic(void *user, const rw_diagnostic *diagnostic) {
    (void)user;
    char position[32] = "";
    if (diagnostic->line && diagnostic->column)
        snprintf(position, sizeof position, ":%u:%u", diagnostic->line, diagnostic->column);
    else if (diagnostic->line)
        snprintf(position, sizeof position, ":%u", diagnostic->line);
    fprintf(stderr, "%s%s: %s: %s\n", diagnostic->file ? diagnostic->file : "rowan", position,
            diagnostic->severity == RW_ERROR ? "error" : "warning", diagnostic->message);
}

rw_reporter rw_default_reporter(void) {
    return (rw_reporter){.report = print_diagnostic};
}

/* Ends an overlong message with dots, between two characters. */
static void mark_as_cut(char message[MESSAGE_SIZE]) {
    size_t end = MESSAGE_SIZE - sizeof "...";
    while (end > 0 && (message[end] & 0xC0) == 0x80)
        end--;
    memcpy(message + end, "...", sizeof "...");
}

void rw_report_list(rw_diagnostics *diagnostics, rw_severity severity, rw_location location,
                    const char *format, va_list values) {
    if (severity == RW_WARNING && diagnostics->drops_warnings)
        return;
    char message[MESSAGE_SIZE];
    if (vsnprintf(message, sizeof message, format, values) >= MESSAGE_SIZE)
        mark_as_cut(message);
    if (diagnostics->strict)
        severity = RW_ERROR;
    if (severity == RW_ERROR)
        diagnostics->errors++;
    else
        diagnostics->warnings++;
    rw_diagnostic diagnostic = {.severity = severity,
                                .file = location.file,
                                .line = location.line,
                                .column = location.column,
                                .message = message};
    if (diagnostics->reporter.report)
        diagnostics->reporter.report(diagnostics->reporter.user, &diagnostic);
}

void rw_report(rw_diagnostics *diagnostics, rw_severity severity, rw_location location,
               const char *format, ...) {
    va_list values;
    va_start(values, format);
    rw_report_list(diagnostics, severity, location, format, values);
    va_end(values);
}
