#include "engine/operations/table.h"

#include "engine/state.h"

#include <ctype.h>

rw_call *rw_api_call(rw_engine *engine) {
    return &engine->call;
}

const rw_api_entry *rw_api_entry_at(const rw_engine *engine, uint32_t index) {
    return index < engine->api.count ? &engine->api.items[index] : NULL;
}

static rw_api_type type_of(const char *text) {
    static const struct {
        const char *text;
        rw_api_type type;
    } types[] = {
        {"boolean", RW_API_BOOL},  {"integer", RW_API_INTEGER}, {"number", RW_API_NUMBER},
        {"string", RW_API_STRING}, {"Node", RW_API_NODE},       {"vec2", RW_API_VEC2},
        {"vec3", RW_API_VEC3},     {"vec3|Node", RW_API_VEC3},  {"vec3|number", RW_API_VEC3},
        {"quat", RW_API_QUAT},     {"Node[]", RW_API_NODES},
    };
    for (size_t i = 0; i < RW_COUNT(types); i++) {
        if (strcmp(text, types[i].text) == 0)
            return types[i].type;
    }
    return isupper((unsigned char)*text) && !strpbrk(text, "|[") ? RW_API_HANDLE : RW_API_VALUE;
}

/* The parser works on a copy of the signature, and ends each word where it stands. */

/* Cuts the text at the first `separator`, and gives what follows it; NULL if there is none. */
static char *cut(char *text, const char *separator) {
    char *found = text ? strstr(text, separator) : NULL;
    if (!found)
        return NULL;
    *found = '\0';
    return found + strlen(separator);
}

static bool parse_type(char *text, rw_api_parameter *parameter) {
    if (!text || *text == '\0' || strchr(text, ' '))
        return false;
    parameter->optional = cut(text, "?") != NULL;
    parameter->type_text = text;
    parameter->type = type_of(text);
    return true;
}

static bool parse_parameters(char *text, rw_api_entry *entry) {
    uint32_t most = RW_MAX_ARGUMENTS - (entry->form == RW_API_METHOD);
    while (text && *text) {
        char *rest = cut(text, ", ");
        if (entry->parameter_count == most)
            return false;
        rw_api_parameter *parameter = &entry->parameters[entry->parameter_count++];
        parameter->name = text;
        if (!parse_type(cut(text, ": "), parameter) || parameter->type == RW_API_NODES)
            return false;
        text = rest;
    }
    return true;
}

static bool parse_signature(char *text, rw_api_entry *entry) {
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    char *parameters = cut(text, "(");
    char *result = parameters ? cut(parameters, ")") : cut(text, ": ");
    char *method = cut(text, ":");
    char *member = method ? method : cut(text, ".");
    entry->owner = member ? text : "";
    entry->name = member ? member : text;
    entry->form = method ? RW_API_METHOD : RW_API_FUNCTION;
    if (!result || *entry->name == '\0' || entry->name[strspn(entry->name, letters)] ||
        entry->owner[strspn(entry->owner, letters)] ||
        (method && entry->row->run && !isupper((unsigned char)*entry->owner)))
        return false;
    if (!parameters) {
        entry->form = RW_API_PROPERTY;
        return !method && parse_type(result, &entry->result);
    }
    const char *second = cut(result, ", ");
    entry->has_reason = second != NULL;
    return parse_parameters(parameters, entry) && (!second || strcmp(second, "string?") == 0) &&
           (*result == '\0' || parse_type(cut(result, " -> "), &entry->result));
}

static bool is_taken(const rw_engine *engine, const rw_api_entry *entry) {
    for (uint32_t i = 0; i < engine->api.count; i++) {
        const rw_api_entry *other = &engine->api.items[i];
        if (strcmp(other->name, entry->name) == 0 && strcmp(other->owner, entry->owner) == 0)
            return true;
    }
    return false;
}

rw_status rw_api_add(rw_engine *engine, const char *heading, const rw_operation *rows, size_t count,
                     void *user) {
    for (const rw_operation *row = rows; row < rows + count; row++) {
        rw_api_entry entry = {.row = row, .user = user, .heading = heading};
        char *text = rw_arena_string(&engine->texts, row->signature);
        if (!text)
            return RW_NO_MEMORY;
        bool is_well_formed = parse_signature(text, &entry);
        if (!is_well_formed || is_taken(engine, &entry)) {
            rw_report(rw_engine_diagnostics(engine), RW_ERROR, (rw_location){0},
                      "the operation '%s' %s", row->signature,
                      is_well_formed ? "exists already" : "has a malformed signature");
            return RW_INVALID;
        }
        if (!rw_array_push(rw_engine_allocator(engine), &engine->api, entry))
            return RW_NO_MEMORY;
    }
    return RW_OK;
}
