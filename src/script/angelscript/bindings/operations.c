/* Carries a script's call to a row of the API table, and its result back. */
#include "core/base/maths.h"
#include "rowan/transform.h"
#include "script/angelscript/bindings/bindings.h"

#include <string.h>

enum {
    STEPS_IN_AN_OPERATION = 4,
};

const rw_as_operation *rw_as_operation_of(rw_as_host *host, const rw_api_entry *entry) {
    static const rw_api_parameter nothing = {0};
    bool is_of_node = strcmp(entry->owner, "Node") == 0;
    const char *name = *entry->owner && !is_of_node
                           ? rw_arena_format(&host->arena, "%s.%s", entry->owner, entry->name)
                           : entry->name;
    rw_api_type self = is_of_node                     ? RW_API_NODE
                       : entry->form == RW_API_METHOD ? RW_API_HANDLE
                                                      : RW_API_NONE;
    rw_as_operation both[] = {
        {name, entry->row->run, entry->user, self, entry->parameters, &entry->result,
         entry->parameter_count},
        {name, entry->row->write, entry->user, self, &entry->result, &nothing, 1}};
    return entry->row->run && name ? rw_arena_copy(&host->arena, both, sizeof both) : NULL;
}

const rw_as_operation *rw_as_operation_named(rw_as_host *host, const char *owner,
                                             const char *name) {
    const rw_api_entry *entry;
    for (uint32_t i = 0; (entry = rw_api_entry_at(host->engine, i)); i++) {
        if (strcmp(entry->name, name) == 0 && strcmp(entry->owner, owner) == 0)
            return rw_as_operation_of(host, entry);
    }
    return NULL;
}

bool rw_as_check_node(rw_as_host *host, rw_node node) {
    return rw_node_is_valid(host->world, node) ||
           rw_as_refuse(host, "the node %s; is_valid() tells beforehand",
                        rw_node_is_null(node) ? "is null" : "has been destroyed");
}

bool rw_as_place_of(rw_as_host *host, rw_as_value value, rw_vec3 *position) {
    if (value.kind != RW_AS_IS_NODE)
        return rw_as_store(host, (rw_as_place){.type = RW_AS_VEC3, .address = position}, value);
    *position = rw_node_world_position(host->world, value.node);
    return rw_as_check_node(host, value.node);
}

static bool pass_number(rw_as_host *host, const rw_api_parameter *parameter, rw_as_value value,
                        rw_slot *slot) {
    bool must_be_whole = parameter->type == RW_API_INTEGER;
    if (!rw_as_store(host, (rw_as_place){.type = RW_AS_DOUBLE, .address = slot}, value))
        return false;
    if (isfinite(slot->number) && (!must_be_whole || slot->number == floor(slot->number)))
        return true;
    return rw_as_refuse(host, "expected a %s number, not %g", must_be_whole ? "whole" : "finite",
                        slot->number);
}

static bool pass_vector(rw_as_host *host, const rw_api_parameter *parameter, rw_as_value value,
                        rw_slot *slot) {
    rw_as_place place = {.type = RW_AS_VEC2 + (parameter->type - RW_API_VEC2), .address = slot};
    double even;
    slot->vec4 = (rw_vec4){0, 0, 0, 0};
    if (rw_as_number(value, &even) && strcmp(parameter->type_text, "vec3|number") == 0)
        slot->vec3 = (rw_vec3){even, even, even};
    else if (value.kind == RW_AS_IS_NODE && strcmp(parameter->type_text, "vec3|Node") == 0)
        return rw_as_place_of(host, value, &slot->vec3);
    else if (!rw_as_store(host, place, value))
        return false;
    if (value.kind == RW_AS_IS_VEC2 && strcmp(parameter->type_text, "vec3|number") == 0)
        slot->vec3.z = 1;
    return (rw_vec3_is_finite(slot->vec3) && isfinite(slot->vec4.w)) ||
           rw_as_refuse(host, "it must be finite, but holds nan or an infinity");
}

/* A string stays alive in the script's own variable. */
static bool pass(rw_as_host *host, const rw_api_parameter *parameter, rw_as_value value,
                 rw_slot *slot) {
    rw_api_type type = parameter->type;
    if (type == RW_API_INTEGER || type == RW_API_NUMBER)
        return pass_number(host, parameter, value, slot);
    if (type >= RW_API_VEC2 && type <= RW_API_QUAT)
        return pass_vector(host, parameter, value, slot);
    if (value.kind == RW_AS_IS_NODE && !rw_as_check_node(host, value.node))
        return false;
    if (type == RW_API_BOOL && value.kind == RW_AS_IS_BOOL)
        slot->boolean = value.boolean;
    else if (type == RW_API_STRING && value.kind == RW_AS_IS_STRING)
        slot->text = rw_as_bytes(value.text);
    else if (type == RW_API_NODE && value.kind == RW_AS_IS_NODE)
        slot->node = value.node;
    else if (type == RW_API_VALUE && value.kind != RW_AS_IS_NIL)
        return (slot->value = rw_as_export(host, rw_api_call(host->engine)->arena, value)) != NULL;
    else
        return rw_as_refuse(host, "expected %s, not %s", parameter->type_text,
                            rw_as_kind_text(value));
    return true;
}

static bool pass_handle(rw_as_host *host, const void *address, rw_slot *slot) {
    slot->number = RW_AS_AT(const double, address);
    return !isnan(slot->number) || rw_as_refuse(host, "the handle has not been set");
}

static bool pass_argument(rw_as_host *host, const rw_api_parameter *parameter, rw_as_place place,
                          int index) {
    rw_call *call = rw_api_call(host->engine);
    rw_as_value value = {0};
    bool is_handle = parameter->type == RW_API_HANDLE;
    if (!is_handle && !rw_as_load(host, place, &value))
        return false;
    bool is_nil = is_handle ? isnan(RW_AS_AT(double, place.address)) : value.kind == RW_AS_IS_NIL;
    if (is_nil && parameter->optional)
        return true;
    call->given |= 1U << index;
    bool is_fine = is_handle ? pass_handle(host, place.address, &call->arguments[index])
                             : pass(host, parameter, value, &call->arguments[index]);
    rw_as_release(value);
    return is_fine;
}

static bool pass_all(rw_as_frame *frame, const rw_as_operation *operation) {
    rw_as_host *host = frame->host;
    rw_call *call = rw_api_call(host->engine);
    int first = operation->self != RW_API_NONE;
    call->given = (uint32_t)first;
    if (operation->self == RW_API_HANDLE && !pass_handle(host, frame->self, &call->arguments[0]))
        return false;
    if (operation->self == RW_API_NODE) {
        call->arguments[0].node = RW_AS_SELF(rw_node);
        if (!rw_as_check_node(host, call->arguments[0].node))
            return false;
    }
    for (int i = 0; i < frame->count; i++) {
        const rw_api_parameter *parameter = &operation->parameters[i];
        if (!pass_argument(host, parameter, frame->arguments[i], first + i))
            return rw_as_blame(host, "'%s'", parameter->name ? parameter->name : "the value");
    }
    return true;
}

static bool give_nodes(rw_as_frame *frame, rw_nodes nodes) {
    rw_as_machine *machine = frame->host->machine;
    rw_as_charge(frame->host, nodes.count);
    if (!rw_as_array_resize(machine, frame->result, nodes.count))
        return rw_as_refuse_memory(frame->host);
    for (uint32_t i = 0; i < nodes.count; i++)
        RW_AS_AT(rw_node, rw_as_array_item(machine, frame->result, i).address) = nodes.items[i];
    return true;
}

static bool give_result(rw_as_frame *frame, const rw_api_parameter *result, const rw_call *call) {
    const rw_slot *slot = &call->result;
    bool is_nil = result->optional && call->gives_nil;
    rw_as_value value = {0};
    if (result->type == RW_API_NODES)
        return give_nodes(frame, is_nil ? (rw_nodes){0} : slot->nodes);
    if (result->type == RW_API_HANDLE)
        RW_AS_RESULT(double) = is_nil ? NAN : slot->number;
    if (is_nil || result->type == RW_API_HANDLE || result->type == RW_API_NONE)
        return true;
    if (result->type == RW_API_BOOL) {
        value = (rw_as_value){.kind = RW_AS_IS_BOOL, .boolean = slot->boolean};
    } else if (result->type == RW_API_INTEGER || result->type == RW_API_NUMBER) {
        value = (rw_as_value){.kind = RW_AS_IS_NUMBER, .number = slot->number};
    } else if (result->type == RW_API_NODE) {
        value = (rw_as_value){.kind = rw_node_is_null(slot->node) ? RW_AS_IS_NIL : RW_AS_IS_NODE,
                              .node = slot->node};
    } else if (result->type == RW_API_STRING) {
        if (slot->text && !rw_as_make_string(frame->host, slot->text, strlen(slot->text), &value))
            return false;
    } else if (result->type == RW_API_VALUE) {
        if (!rw_as_import(frame->host, slot->value, &value))
            return false;
    } else {
        value.kind = RW_AS_IS_VEC2 + (result->type - RW_API_VEC2);
        memcpy(value.parts, slot, rw_as_part_count(value.kind) * sizeof(double));
    }
    return rw_as_give(frame, value);
}

bool rw_as_heed(rw_as_host *host, rw_status status) {
    if (status == RW_OK)
        return true;
    const char *message = rw_api_call(host->engine)->message;
    bool carries_on = status == RW_CALL_WARNS || status == RW_CALL_COMPLAINS;
    rw_as_refuse(host, "%s", message ? message : rw_status_text(status));
    if (carries_on)
        rw_as_tell_here(host, status == RW_CALL_WARNS ? RW_WARNING : RW_ERROR);
    return carries_on;
}

bool rw_as_operate(rw_as_frame *frame) {
    const rw_as_operation *operation = frame->user;
    rw_as_host *host = frame->host;
    rw_call *call = rw_api_call(host->engine);
    rw_arena_reset(call->arena);
    rw_as_charge(host, STEPS_IN_AN_OPERATION);
    call->user = operation->user;
    call->message = NULL;
    call->gives_nil = false;
    return (pass_all(frame, operation) && rw_as_heed(host, operation->run(call)) &&
            give_result(frame, operation->result, call)) ||
           rw_as_blame(host, "%s", operation->name);
}
