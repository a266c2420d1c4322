#include "editor/widgets/arithmetic.h"

#include "core/base/number.h"

#include <math.h>
#include <string.h>

enum {
    MOST_DEPTH = 64,
    LONGEST_NUMBER = 128,
};

static const char digits[] = "0123456789";
static const char malformed[] = "it is not a number, or numbers with + - * / and brackets";

typedef struct parser {
    const char *at;
    const char *problem;
    int depth;
} parser;

static double refuse(parser *reader, const char *problem) {
    reader->problem = reader->problem ? reader->problem : problem;
    return 0;
}

/* Passes the next sign and gives it, if it is one of these. */
static char take(parser *reader, const char *signs) {
    reader->at += strspn(reader->at, " \t");
    if (reader->problem || *reader->at == '\0' || !strchr(signs, *reader->at))
        return '\0';
    return *reader->at++;
}

static double read_number(parser *reader) {
    const char *start = reader->at;
    size_t whole = strspn(start, digits);
    size_t length = whole;
    if (start[whole] == '.' || start[whole] == ',')
        length += 1 + strspn(start + whole + 1, digits);
    if (start[whole] == ',' && length == whole + 4 && whole >= 1 && whole <= 3 && *start != '0')
        return refuse(reader, "its comma could part thousands; leave it out, or write a point");
    if (start[length] == 'e' || start[length] == 'E') {
        length += 1 + (start[length + 1] == '-' || start[length + 1] == '+');
        length += strspn(start + length, digits);
    }
    char text[LONGEST_NUMBER];
    double number;
    if (length == 0 || length >= sizeof text)
        return refuse(reader, malformed);
    memcpy(text, start, length);
    text[whole] = start[whole] == ',' ? '.' : start[whole];
    reader->at += length;
    return rw_parse_double(text, length, &number) ? number : refuse(reader, malformed);
}

static double read_sum(parser *reader);

static double read_factor(parser *reader) {
    double sign = 1;
    for (char given; (given = take(reader, "+-"));)
        sign = given == '-' ? -sign : sign;
    if (!take(reader, "("))
        return sign * read_number(reader);
    if (++reader->depth > MOST_DEPTH)
        return refuse(reader, "it has too many brackets");
    double inner = read_sum(reader);
    reader->depth--;
    return take(reader, ")") ? sign * inner : refuse(reader, malformed);
}

static double read_product(parser *reader) {
    double product = read_factor(reader);
    for (char sign; (sign = take(reader, "*/"));) {
        double factor = read_factor(reader);
        if (sign == '/' && factor == 0)
            return refuse(reader, "it divides by zero");
        product = sign == '*' ? product * factor : product / factor;
    }
    return product;
}

static double read_sum(parser *reader) {
    double sum = read_product(reader);
    for (char sign; (sign = take(reader, "+-"));)
        sum += sign == '+' ? read_product(reader) : -read_product(reader);
    return isfinite(sum) ? sum : refuse(reader, "it is too large");
}

const char *rw_evaluate(const char *text, double *result) {
    parser reader = {.at = text};
    double sum = read_sum(&reader);
    if (*reader.at != '\0')
        refuse(&reader, malformed);
    if (!reader.problem)
        *result = sum + 0.0;
    return reader.problem;
}
