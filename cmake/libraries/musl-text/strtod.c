/* Has musl's reader of numbers take a text for its stream. Long doubles are doubles here, since a
 * thread on Windows does not start with their precision. */
#include <math.h>
#include <stdio.h>

typedef struct cursor {
    const char *start, *at;
} cursor;

#define FILE cursor
#define shgetc(text) ((unsigned char)*(text)->at++)
#define shunget(text) ((text)->at--)
#define shlim(text, limit) ((text)->at = (text)->start)

#define copysignl __builtin_copysign
#define fabsl __builtin_fabs
#define fmodl fmod
#define scalbnl scalbn

#include <floatscan.c>

double __mingw_strtod(const char *text, char **end) {
    cursor reading = {text, text};
    double number = __floatscan(&reading, 1, 1);
    if (end)
        *end = (char *)reading.at;
    return number;
}
