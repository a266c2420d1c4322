/* What a person types where a number is wanted. */
#ifndef RW_EDITOR_WIDGETS_ARITHMETIC_H
#define RW_EDITOR_WIDGETS_ARITHMETIC_H

/* Works out numbers with + - * / and brackets. A comma serves as the decimal point, except where it
 * could part thousands. Gives NULL, or why the text is refused. */
const char *rw_evaluate(const char *text, double *result);

#endif
