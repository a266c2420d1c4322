/* The params that a node gives its scripts. */
#include "core/base/number.h"
#include "core/base/spelling.h"
#include "core/scene/library.h"
#include "core/scene/scripts.h"
#include "script/host/host.h"

static const rw_scripts *scripts_of(const rw_script_host *host, rw_node node) {
    return rw_node_get(host->world, node, rw_engine_library(host->engine)->script);
}

rw_value *rw_instance_params(const rw_script_host *host, const rw_instance *instance,
                             rw_arena *arena) {
    const rw_scripts *scripts = scripts_of(host, instance->owner.node);
    return scripts && instance->index < scripts->sources.count
               ? rw_scripts_params(arena, scripts, instance->index)
               : rw_value_new(arena, RW_VALUE_TABLE);
}

/* The file that gave the parameter is asked first, and then the scene. */
rw_node rw_host_referent(const rw_script_host *host, rw_node node, const char *name) {
    const rw_scripts *scripts = scripts_of(host, node);
    rw_node found = scripts ? rw_scripts_referent(scripts, name) : (rw_node){0};
    return rw_node_is_null(found) && *name ? rw_world_find(host->world, name) : found;
}

/* Anything but numbers stays text, and is refused as that. */
static void parse_numbers(rw_arena *arena, rw_value *given, bool is_list) {
    static const char separators[] = " \t,[]()";
    rw_value *list = rw_value_new(arena, RW_VALUE_ARRAY);
    for (const char *at = given->text; list && *(at += strspn(at, separators));) {
        size_t length = strcspn(at, separators);
        double number;
        if (!rw_parse_double(at, length, &number) ||
            !rw_value_append(list, NULL, rw_value_new_number(arena, number)))
            return;
        at += length;
    }
    if (list && (is_list || list->count == 1))
        rw_value_assign(given, is_list ? list : list->first);
}

static void parse_bool(rw_arena *arena, rw_value *given) {
    double number = -1;
    if (given->kind == RW_VALUE_STRING)
        number = rw_same_letters(given->text, "true") || strcmp(given->text, "1") == 0    ? 1
                 : rw_same_letters(given->text, "false") || strcmp(given->text, "0") == 0 ? 0
                                                                                          : -1;
    rw_value_number(given, &number);
    if (number == 0 || number == 1)
        rw_value_assign(given, rw_value_new_bool(arena, number == 1));
}

void rw_param_adapt(const rw_script_host *host, rw_node node, rw_type type, rw_arena *arena,
                    rw_value *given) {
    bool is_text = given->kind == RW_VALUE_STRING;
    char digits[RW_NUMBER_SIZE];
    double number;
    if (type == RW_TYPE_NODE && (is_text || given->kind == RW_VALUE_INT)) {
        if (!is_text)
            rw_format_integer(given->integer, digits);
        given->node = rw_host_referent(host, node, is_text ? given->text : digits);
        given->kind = RW_VALUE_NODE;
    } else if (type == RW_TYPE_BOOL) {
        parse_bool(arena, given);
    } else if (type == RW_TYPE_STRING && rw_value_number(given, &number)) {
        rw_format_double(number, digits);
        rw_value_assign(given, rw_value_new_string(arena, digits));
    } else if (type != RW_TYPE_STRING && is_text) {
        parse_numbers(arena, given, type != RW_TYPE_FLOAT);
    }
}
