/* The parts of the RON parser. They follow the conventions of reader.h. */
#ifndef RW_CORE_TEXT_RON_RON_H
#define RW_CORE_TEXT_RON_RON_H

#include "core/base/number.h"
#include "core/text/scanner.h"

/* Whether `"`, `'` or one of their forms with `b` and `r` begins here. */
bool rw_ron_is_quoted(const char *at);

/* A string, a character or a byte. */
const char *rw_ron_read_quoted(rw_scanner *reader, const char *at, rw_value *value);

/* Any number, `inf` and `NaN` included. */
const char *rw_ron_read_number(rw_scanner *reader, const char *at, rw_value *value);

/* Whether this name has a meaning of its own, unless it is written raw: `true`, `Some`, ... */
bool rw_ron_is_keyword(const char *name, size_t length);

/* The shortest text that RON reads as this float, and never as an integer. Gives its length. */
size_t rw_ron_format_float(double number, char text[RW_NUMBER_SIZE]);

#endif
