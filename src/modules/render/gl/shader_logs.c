#include "modules/render/gl/shader_logs.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* The start of the first line that speaks of an error, or else of the log. */
static const char *first_error(const char *log) {
    const char *found = strcasestr(log, "error");
    while (found && found > log && found[-1] != '\n')
        found--;
    return found ? found : log;
}

static const char *past_word_error(const char *text) {
    text += strspn(text, ": ");
    if (strncasecmp(text, "error", strlen("error")) == 0)
        text += strlen("error");
    return text + strspn(text, ": ");
}

static const char *read_number(const char *text, uint32_t *number) {
    char *end;
    *number = (uint32_t)strtoul(text, &end, 10);
    return end;
}

/* Mesa writes `0:LINE(COLUMN): error:`, Nvidia `0(LINE) : error`, and others `ERROR: 0:LINE:`.
 * Gives what follows. */
static const char *read_place(const char *text, rw_location *place) {
    text = past_word_error(text);
    if (!isdigit((unsigned char)*text))
        return text;
    text += strspn(text, "0123456789");
    bool has_colon = *text == ':';
    if (has_colon || *text == '(')
        text = read_number(text + 1, &place->line);
    if (has_colon && *text == '(')
        text = read_number(text + 1, &place->column);
    return past_word_error(text + (*text == ')'));
}

static uint32_t count_lines(const char *text) {
    uint32_t count = 1;
    for (; *text; text++)
        count += *text == '\n' && text[1];
    return count;
}

void rw_shader_report(rw_diagnostics *diagnostics, const rw_shader *shader, const char *log) {
    rw_location place = {shader->file, 1, 0};
    const char *message = read_place(first_error(log), &place);
    /* An open brace is only noticed in what Rowan puts after the file. */
    uint32_t last = count_lines(shader->text);
    if (place.line == 0 || place.line > last)
        place = (rw_location){shader->file, place.line ? last : 1, 0};
    rw_report(diagnostics, RW_ERROR, place, "the shader does not compile: %.*s",
              (int)strcspn(message, "\n"), message);
}
