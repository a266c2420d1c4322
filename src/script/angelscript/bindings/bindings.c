/* Declares each row of the API table. A row without a C function is in bind_own_rows.c. */
#include "script/angelscript/bindings/bindings.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

bool rw_as_bind_rows(rw_as_host *host, const rw_as_row *rows, size_t count) {
    for (const rw_as_row *row = rows; row < rows + count; row++) {
        if (!rw_as_declare(host->machine, row->owner, row->declaration, row->run, row->user))
            return rw_as_blame(host, "%s", row->declaration);
    }
    return true;
}

typedef struct binder {
    rw_as_host *host;
    rw_arena texts;
    rw_buffer declaration;
    const rw_api_entry *entry;
    const char *owner; /* as the machine knows it */
} binder;

static const char *or_empty(const char *text) {
    return text ? text : "";
}

/* One that is a word of the language, such as `class`, gets an underscore after it. */
static const char *usable_name(binder *job, const char *name) {
    size_t length;
    if (rw_as_scan(job->host->machine, name, strlen(name), &length) == RW_AS_TOKEN_NAME &&
        length == strlen(name) && !rw_as_has_type(job->host->machine, name))
        return name;
    return or_empty(
        rw_arena_format(&job->texts, isdigit((unsigned char)*name) ? "_%s" : "%s_", name));
}

static const char *camel_case(binder *job, const char *name) {
    char *camel = rw_arena_format(&job->texts, "%s", name);
    char *end = camel;
    for (const char *at = name; camel && *at; at++)
        *end++ = at[0] == '_' && islower((unsigned char)at[1]) ? (char)toupper(*++at) : *at;
    if (camel)
        *end = '\0';
    return or_empty(camel);
}

/* Handles */

static bool make_handle(rw_as_frame *frame) {
    RW_AS_SELF(double) = NAN;
    return true;
}

static bool is_handle_set(rw_as_frame *frame) {
    RW_AS_RESULT(bool) = !isnan(RW_AS_SELF(double));
    return true;
}

static bool handles_are_equal(rw_as_frame *frame) {
    RW_AS_RESULT(bool) = RW_AS_SELF(double) == RW_AS_ARGUMENT(double, 0);
    return true;
}

static bool declare_handle(binder *job, const char *name) {
    rw_as_row rows[] = {
        {name, "void construct()", make_handle, NULL},
        {name, "bool is_valid() const", is_handle_set, NULL},
        {name, or_empty(rw_arena_format(&job->texts, "bool opEquals(const %s &in) const", name)),
         handles_are_equal, NULL}};
    return rw_as_has_type(job->host->machine, name) ||
           (rw_as_declare_type(job->host->machine, name, sizeof(double), RW_AS_OTHER) &&
            rw_as_bind_rows(job->host, rows, RW_COUNT(rows)));
}

/* Types */

static bool declare_own_types(rw_as_machine *machine) {
    static const struct {
        const char *name;
        size_t size;
        rw_as_type type;
    } types[] = {
        {"Value", sizeof(rw_as_value), RW_AS_VALUE}, {"Node", sizeof(rw_node), RW_AS_NODE},
        {"vec2", sizeof(rw_vec2), RW_AS_VEC2},       {"vec3", sizeof(rw_vec3), RW_AS_VEC3},
        {"quat", sizeof(rw_vec4), RW_AS_QUAT},       {"Transform", sizeof(rw_node), RW_AS_OTHER}};
    bool is_fine = true;
    for (size_t i = 0; i < RW_COUNT(types); i++)
        is_fine &= rw_as_declare_type(machine, types[i].name, types[i].size, types[i].type);
    return is_fine;
}

/* Finds the type that owns the row, and declares it and the row's handles if they are new. */
static bool declare_row_types(binder *job) {
    const rw_api_entry *entry = job->entry;
    rw_as_machine *machine = job->host->machine;
    bool is_fine = true;
    for (uint32_t i = 0; i <= entry->parameter_count; i++) {
        const rw_api_parameter *part = i ? &entry->parameters[i - 1] : &entry->result;
        if (part->type == RW_API_HANDLE && entry->row->run)
            is_fine &= declare_handle(job, part->type_text);
    }
    job->owner = entry->owner;
    if (entry->form == RW_API_METHOD)
        return is_fine && declare_handle(job, entry->owner);
    if (!*entry->owner || strcmp(entry->owner, "Node") == 0 ||
        (!entry->row->run && rw_as_has_type(machine, entry->owner)))
        return is_fine;
    job->owner = or_empty(rw_arena_format(&job->texts, "%s_library", entry->owner));
    return is_fine && (rw_as_has_type(machine, job->owner) ||
                       rw_as_declare_library(machine, job->owner, usable_name(job, entry->owner)));
}

/* What may be nil is a Value, but for a node or a handle, which can be null. */
static const char *type_name(const rw_api_parameter *part, bool may_be_nil) {
    static const char *const names[] = {"void", "bool", "int64", "double",       "string", "Node",
                                        "vec2", "vec3", "quat",  "array<Node>@", "Value"};
    if (part->type == RW_API_HANDLE)
        return part->type_text;
    if (part->type == RW_API_NONE || part->type == RW_API_NODE || part->type == RW_API_NODES)
        return names[part->type];
    if (may_be_nil || strchr(part->type_text, '|'))
        return "Value";
    if (strcmp(part->type_text, "string[]") == 0)
        return "array<string>@";
    return strcmp(part->type_text, "table[]") == 0 ? "array<Value>@" : names[part->type];
}

static void write_parameter(binder *job, const rw_api_parameter *parameter, bool may_be_nil) {
    const char *type = type_name(parameter, may_be_nil);
    const char *name = usable_name(job, parameter->name ? parameter->name : "value");
    if (strchr(type, '@'))
        rw_buffer_format(&job->declaration, "%s+ %s", type, name);
    else if (parameter->type <= RW_API_NUMBER && strcmp(type, "Value") != 0)
        rw_buffer_format(&job->declaration, "%s %s", type, name);
    else
        rw_buffer_format(&job->declaration, "const %s &in %s", type, name);
}

/* Rows */

static void begin(binder *job, const rw_api_parameter *result, const char *prefix,
                  const char *name) {
    rw_buffer_clear(&job->declaration);
    rw_buffer_format(&job->declaration, "%s %s%s(", type_name(result, result->optional), prefix,
                     *prefix ? name : usable_name(job, name));
}

static bool finish(binder *job, rw_as_native *run, const rw_as_operation *operation) {
    rw_buffer_format(&job->declaration, ")%s%s", *job->owner ? " const" : "",
                     job->entry->form == RW_API_PROPERTY ? " property" : "");
    rw_as_row row = {job->owner, rw_buffer_text(&job->declaration), run, operation};
    return operation && rw_as_bind_rows(job->host, &row, 1);
}

static bool operate_on_numbers(rw_as_frame *frame) {
    rw_vec3 vector = {RW_AS_ARGUMENT(double, 0), RW_AS_ARGUMENT(double, 1),
                      RW_AS_ARGUMENT(double, 2)};
    rw_as_frame gathered = *frame;
    gathered.count = 1;
    gathered.arguments[0] = (rw_as_place){.type = RW_AS_VEC3, .address = &vector};
    return rw_as_operate(&gathered);
}

static bool operate_with_reason(rw_as_frame *frame) {
    rw_call *call = rw_api_call(frame->host->engine);
    rw_as_frame plain = *frame;
    plain.count--;
    call->reason = NULL;
    if (!rw_as_operate(&plain))
        return false;
    const char *text = or_empty(call->reason);
    rw_as_value reason;
    bool is_fine = rw_as_make_string(frame->host, text, strlen(text), &reason) &&
                   rw_as_store(frame->host, frame->arguments[plain.count], reason);
    rw_as_release(reason);
    return is_fine;
}

/* What Lua gets as a second result is one more parameter. */
static bool bind_with_reason(binder *job, const char *name, const rw_as_operation *operation) {
    const rw_api_entry *entry = job->entry;
    begin(job, &entry->result, "", name);
    for (uint32_t i = 0; i < entry->parameter_count; i++) {
        write_parameter(job, &entry->parameters[i], entry->parameters[i].optional);
        rw_buffer_add_text(&job->declaration, ", ");
    }
    rw_buffer_add_text(&job->declaration, "string &out reason");
    return finish(job, operate_with_reason, operation);
}

/* One overload for each count of arguments that it may be given. */
static bool bind_function(binder *job, const char *name) {
    const rw_api_entry *entry = job->entry;
    const rw_as_operation *operation = rw_as_operation_of(job->host, entry);
    for (uint32_t count = entry->parameter_count;; count--) {
        begin(job, &entry->result, "", name);
        for (uint32_t i = 0; i < count; i++) {
            rw_buffer_add_text(&job->declaration, i ? ", " : "");
            write_parameter(job, &entry->parameters[i],
                            entry->parameters[i].optional && i + 1 < count);
        }
        if (!finish(job, rw_as_operate, operation))
            return false;
        if (count == 0 || !entry->parameters[count - 1].optional)
            break;
    }
    if (entry->has_reason && !bind_with_reason(job, name, operation))
        return false;
    if (entry->parameter_count != 1 || entry->parameters[0].type != RW_API_VEC3)
        return true;
    begin(job, &entry->result, "", name);
    rw_buffer_add_text(&job->declaration, "double x, double y, double z");
    return finish(job, operate_on_numbers, operation);
}

/* Its user is the getter, which the setter follows. */
static bool read_list(rw_as_frame *frame) {
    const rw_as_operation *getter = frame->user;
    if (!rw_as_operate(frame))
        return false;
    if (RW_AS_RESULT(rw_as_value).kind == RW_AS_IS_TABLE)
        RW_AS_RESULT(rw_as_value).table->origin =
            (rw_as_origin){.node = RW_AS_SELF(rw_node), .setter = getter + 1};
    return true;
}

/* A list that can be written is a Value: assigning to an array would only change the copy. */
static bool bind_property(binder *job, const char *name) {
    const rw_api_entry *entry = job->entry;
    rw_api_parameter type = entry->result;
    bool is_list = entry->row->write && type.type == RW_API_VALUE;
    type.optional |= is_list;
    const rw_as_operation *getter = rw_as_operation_of(job->host, entry);
    begin(job, &type, "get_", name);
    if (!finish(job, is_list && getter && getter->self ? read_list : rw_as_operate, getter))
        return false;
    if (!entry->row->write)
        return true;
    begin(job, &(rw_api_parameter){0}, "set_", name);
    write_parameter(job, &type, type.optional);
    return finish(job, rw_as_operate, getter + 1);
}

static bool bind_row(binder *job) {
    const rw_api_entry *entry = job->entry;
    if (!declare_row_types(job))
        return rw_as_blame(job->host, "%s", entry->row->signature);
    if (!entry->row->run)
        return true;
    bool (*bind)(binder *, const char *) =
        entry->form == RW_API_PROPERTY ? bind_property : bind_function;
    const char *camel = camel_case(job, entry->name);
    return bind(job, entry->name) && (strcmp(camel, entry->name) == 0 || bind(job, camel));
}

bool rw_as_bind_all(rw_as_host *host) {
    binder job = {host, {.allocator = host->allocator}, {.allocator = host->allocator}, NULL, NULL};
    bool is_fine = declare_own_types(host->machine) && rw_as_bind_strings(host) &&
                   rw_as_bind_maths(host) && rw_as_bind_values(host);
    for (uint32_t i = 0; is_fine && (job.entry = rw_api_entry_at(host->engine, i)); i++)
        is_fine = bind_row(&job);
    rw_arena_free(&job.texts);
    rw_buffer_free(&job.declaration);
    return is_fine && rw_as_bind_own_rows(host) && rw_as_bind_entities(host);
}
