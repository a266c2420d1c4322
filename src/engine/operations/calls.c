/* The API table as a game's own plugins see it, with the call's record kept out of their ABI. */
#include "engine/state.h"
#include "rowan/extend/engine.h"
#include "rowan/node.h"

#include <string.h>

/* A game's row stands behind one of ours, since a language would take a result that was never set
 * for a pointer. */
typedef struct guarded_row {
    rw_operation shown;
    const rw_operation *own;
    void *user;
    rw_api_parameter result;
} guarded_row;

static rw_status run_guarded(rw_call *call) {
    const guarded_row *row = call->user;
    rw_api_type type = row->result.type;
    call->user = row->user;
    call->result = (rw_slot){.vec4 = {0, 0, 0, 0}};
    call->gives_nil = false;
    rw_status status = row->own->run(call);
    if (type == RW_API_NODE && !rw_node_is_valid(call->world, call->result.node))
        rw_call_return_nil(call);
    bool is_nil = call->gives_nil || (type == RW_API_STRING && !call->result.text) ||
                  (type == RW_API_VALUE && !call->result.value);
    bool may_be_nil =
        type == RW_API_NONE || row->result.optional || strcmp(row->result.type_text, "any") == 0;
    return status == RW_OK && is_nil && !may_be_nil
               ? rw_call_fail(call, "its C function has returned no %s", row->result.type_text)
               : status;
}

static rw_status write_guarded(rw_call *call) {
    const guarded_row *row = call->user;
    call->user = row->user;
    return row->own->write(call);
}

rw_status rw_engine_add_operations(rw_engine *engine, const char *heading, const rw_operation *rows,
                                   size_t count, void *user) {
    for (const rw_operation *own = rows; own < rows + count; own++) {
        if (!heading || !own->signature || !own->run || !own->doc) {
            rw_report(rw_engine_diagnostics(engine), RW_ERROR, (rw_location){0},
                      "the operation '%s' needs a heading, a signature, a function and a doc",
                      own->signature ? own->signature : "");
            return RW_INVALID;
        }
        guarded_row draft = {*own, own, .user = user};
        draft.shown.run = run_guarded;
        draft.shown.write = own->write ? write_guarded : NULL;
        guarded_row *row = rw_arena_copy(&engine->texts, &draft, sizeof draft);
        rw_status status = row ? rw_api_add(engine, heading, &row->shown, 1, row) : RW_NO_MEMORY;
        if (status != RW_OK)
            return status;
        row->result = engine->api.items[engine->api.count - 1].result;
    }
    return RW_OK;
}

rw_engine *rw_call_engine(const rw_call *call) {
    return call->engine;
}

void *rw_call_user(const rw_call *call) {
    return call->user;
}

rw_slot rw_call_argument(const rw_call *call, int argument) {
    return argument >= 0 && argument < RW_MAX_ARGUMENTS ? call->arguments[argument]
                                                        : (rw_slot){.vec4 = {0, 0, 0, 0}};
}

bool rw_call_has(const rw_call *call, int argument) {
    return argument >= 0 && argument < RW_MAX_ARGUMENTS && (call->given >> argument & 1);
}

rw_status rw_call_return(rw_call *call, rw_slot result) {
    call->result = result;
    return RW_OK;
}

rw_status rw_call_return_text(rw_call *call, const char *text) {
    call->result.text = text ? rw_arena_string(call->arena, text) : NULL;
    return text && !call->result.text ? RW_NO_MEMORY : RW_OK;
}

/* The dead are left out, since a language takes each of these for alive. */
rw_status rw_call_return_nodes(rw_call *call, rw_nodes nodes) {
    rw_node *kept = rw_arena_alloc(call->arena, nodes.count * sizeof *kept);
    call->result.nodes = (rw_nodes){kept, 0};
    for (uint32_t i = 0; kept && i < nodes.count; i++) {
        if (rw_node_is_valid(call->world, nodes.items[i]))
            kept[call->result.nodes.count++] = nodes.items[i];
    }
    return kept ? RW_OK : RW_NO_MEMORY;
}

rw_status rw_call_return_value(rw_call *call, const rw_value *value) {
    call->result.value = value ? rw_value_copy(call->arena, value) : NULL;
    return value && !call->result.value ? RW_NO_MEMORY : RW_OK;
}

rw_status rw_call_return_nil(rw_call *call) {
    call->result = (rw_slot){.vec4 = {0, 0, 0, 0}};
    call->gives_nil = true;
    return RW_OK;
}
