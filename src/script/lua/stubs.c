#include "script/lua/plugin.h"

#include "engine/operations/table.h"

#include <string.h>

/* What Lua adds to the API table. */
static const char preamble[] =
    "---@meta\n"
    "-- Rowan's script API, for the Lua language server. `rowan schema --lua` writes this file.\n\n"
    "---The node that this script is on.\n---@type Node\nself = nil\n\n"
    "---The script's `defaults`, overlaid with the node's values.\n---@type table<string, "
    "any>\nparams = nil\n\n"
    "---A live view of a component.\n---@class Component\n---@field enabled boolean\n---@field "
    "[string] any\n";

/* A class is the type of some values. The other owners are global tables. */
static bool is_class(const char *owner) {
    return (owner[0] >= 'A' && owner[0] <= 'Z') || strcmp(owner, "vec2") == 0 ||
           strcmp(owner, "vec3") == 0 || strcmp(owner, "quat") == 0;
}

static bool is_of_class(const rw_api_entry *entry) {
    return entry->form != RW_API_FUNCTION && is_class(entry->owner);
}

static bool shares_owner(const rw_api_entry *first, const rw_api_entry *second) {
    return strcmp(first->owner, second->owner) == 0 && is_of_class(first) == is_of_class(second);
}

static void write_type(rw_buffer *out, const rw_api_parameter *parameter, bool is_argument) {
    bool is_vector = parameter->type == RW_API_VEC2 || parameter->type == RW_API_VEC3;
    rw_buffer_format(out, "%s%s%s", parameter->type_text,
                     is_argument && is_vector ? "|vec2|table" : "",
                     parameter->optional ? "|nil" : "");
}

static void write_operators(rw_buffer *out, const char *type) {
    if (strcmp(type, "quat") == 0)
        rw_buffer_add_text(out, "---@operator mul(quat): quat\n---@operator mul(vec3): vec3\n");
    if (strncmp(type, "vec", 3) != 0)
        return;
    static const char *const operators[] = {"add", "sub", "mul", "div"};
    for (size_t i = 0; i < RW_COUNT(operators); i++)
        rw_buffer_format(out, "---@operator %s(%s%s): %s\n", operators[i], type,
                         i < 2 ? "" : "|number", type);
    rw_buffer_format(out, "---@operator unm: %s\n", type);
}

static void write_table_name(rw_buffer *out, const rw_api_entry *entry) {
    rw_buffer_format(out, "%s%s", entry->owner,
                     is_of_class(entry) && entry->owner[0] >= 'a' ? "_methods" : "");
}

/* `quat` is both a constructor and a table of functions. */
static void write_owner(const rw_engine *engine, const rw_api_entry *first, rw_buffer *out) {
    rw_buffer_format(out, "\n---@class %s%s\n", is_of_class(first) ? "" : "rowan.", first->owner);
    const rw_api_entry *entry;
    for (uint32_t i = 0; (entry = rw_api_entry_at(engine, i)); i++) {
        if (entry->form != RW_API_PROPERTY || !shares_owner(entry, first))
            continue;
        rw_buffer_format(out, "---@field %s ", entry->name);
        write_type(out, &entry->result, false);
        rw_buffer_format(out, "%s%s\n", entry->row->doc ? " " : "",
                         entry->row->doc ? entry->row->doc : "");
    }
    if (is_of_class(first))
        write_operators(out, first->owner);
    else if (is_class(first->owner))
        rw_buffer_format(out, "---@overload fun(...: number): %s\n", first->owner);
    rw_buffer_add_text(out, is_of_class(first) ? "local " : "");
    write_table_name(out, first);
    rw_buffer_add_text(out, " = {}\n");
}

static void write_three_numbers_form(const rw_api_entry *entry, rw_buffer *out) {
    if (entry->parameter_count != 1 || entry->parameters[0].type != RW_API_VEC3)
        return;
    rw_buffer_add_text(out, "---@overload fun(");
    if (entry->form == RW_API_METHOD)
        rw_buffer_format(out, "self: %s, ", entry->owner);
    rw_buffer_add_text(out, "x: number, y: number, z?: number)");
    if (entry->result.type != RW_API_NONE)
        rw_buffer_format(out, ": %s", entry->result.type_text);
    rw_buffer_add_char(out, '\n');
}

static void write_function(const rw_api_entry *entry, rw_buffer *out) {
    rw_buffer_format(out, "\n---%s\n", entry->row->doc ? entry->row->doc : "");
    for (uint32_t i = 0; i < entry->parameter_count; i++) {
        rw_buffer_format(out, "---@param %s ", entry->parameters[i].name);
        write_type(out, &entry->parameters[i], true);
        rw_buffer_add_char(out, '\n');
    }
    if (entry->result.type != RW_API_NONE) {
        rw_buffer_add_text(out, "---@return ");
        write_type(out, &entry->result, false);
        rw_buffer_add_text(out, entry->has_reason ? "\n---@return string? reason\n" : "\n");
    }
    write_three_numbers_form(entry, out);
    rw_buffer_add_text(out, "function ");
    write_table_name(out, entry);
    if (*entry->owner)
        rw_buffer_add_char(out, entry->form == RW_API_METHOD ? ':' : '.');
    rw_buffer_format(out, "%s(", entry->name);
    for (uint32_t i = 0; i < entry->parameter_count; i++)
        rw_buffer_format(out, "%s%s", i ? ", " : "", entry->parameters[i].name);
    rw_buffer_add_text(out, ") end\n");
}

static bool is_first_of_its_owner(const rw_engine *engine, uint32_t index) {
    for (uint32_t i = 0; i < index; i++) {
        if (shares_owner(rw_api_entry_at(engine, i), rw_api_entry_at(engine, index)))
            return false;
    }
    return true;
}

/* The server knows Lua's own two, and write_owner has declared a constructor that has members. */
static bool is_declared_elsewhere(const rw_engine *engine, const rw_api_entry *global) {
    const rw_api_entry *entry;
    for (uint32_t i = 0; (entry = rw_api_entry_at(engine, i)); i++) {
        if (entry->form == RW_API_FUNCTION && strcmp(entry->owner, global->name) == 0)
            return true;
    }
    return strcmp(global->name, "print") == 0 || strcmp(global->name, "require") == 0;
}

void rw_lua_write_stubs(const rw_engine *engine, rw_buffer *out) {
    rw_buffer_add_text(out, preamble);
    const rw_api_entry *entry;
    for (uint32_t i = 0; (entry = rw_api_entry_at(engine, i)); i++) {
        if (*entry->owner && is_first_of_its_owner(engine, i))
            write_owner(engine, entry, out);
    }
    for (uint32_t i = 0; (entry = rw_api_entry_at(engine, i)); i++) {
        if (entry->form != RW_API_PROPERTY &&
            (*entry->owner || !is_declared_elsewhere(engine, entry)))
            write_function(entry, out);
    }
}
