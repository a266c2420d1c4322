#include "editor/widgets/numbers.h"

#include "core/base/number.h"
#include "editor/log.h"
#include "editor/widgets/arithmetic.h"

void rw_refuse_typing(rw_editor *editor, const char *typed, const char *problem) {
    rw_diagnostics diagnostics = {.reporter = {rw_console_report, editor}};
    rw_report(&diagnostics, RW_WARNING, (rw_location){0}, "'%.100s' was not taken: %s", typed,
              problem);
}

/* 0.1 + 0.2 is to be saved as 0.3. A plain number keeps all its digits. */
static double without_rounding_errors(const char *typed, double number) {
    char text[RW_NUMBER_SIZE];
    snprintf(text, sizeof text, "%.15g", number);
    if (strpbrk(typed + strspn(typed, " +-"), "+-*/"))
        rw_parse_double(text, strlen(text), &number);
    return number;
}

static const char *check_range(rw_editor *editor, const rw_number_rules *rules, double number) {
    if (rules->is_whole && number != round(number))
        return "it must be a whole number";
    if (rules->least < rules->most && (number < rules->least || number > rules->most))
        return rw_editor_format(editor, "it must be from %g to %g", rules->least, rules->most);
    return NULL;
}

bool rw_number_field(rw_editor *editor, const char *label, double *value, rw_number_rules rules) {
    const char *typed;
    double number = *value;
    bool is_dragged =
        rules.speed > 0
            ? rw_gui_number(label, &number, rules.speed, rules.decimals, rules.is_mixed, &typed)
            : rw_gui_slider(label, &number, rules.least, rules.most, &typed);
    if (is_dragged) {
        number = rules.least < rules.most ? fmin(fmax(number, rules.least), rules.most) : number;
        *value = rules.is_whole ? round(number) : number;
    }
    if (!typed)
        return is_dragged;
    const char *problem = rw_evaluate(typed, &number);
    number = without_rounding_errors(typed, number);
    problem = problem ? problem : check_range(editor, &rules, number);
    if (problem)
        rw_refuse_typing(editor, typed, problem);
    else
        *value = number;
    return !problem;
}
