#include "engine/operations/glue.h"

#include "engine/state.h"

void rw_call_author(rw_call *call, rw_author *author) {
    rw_author_init(author, call->engine->library, call->arena, NULL);
    author->reader.scratch = call->arena;
}

rw_status rw_call_verdict(rw_call *call, const rw_author *author, rw_status status) {
    return author->failed ? rw_call_fail(call, "%s", author->first_fault) : status;
}

rw_status rw_call_give(rw_call *call, const rw_value *value) {
    call->result.value = value;
    return value ? RW_OK : RW_NO_MEMORY;
}

rw_status rw_call_give_names(rw_call *call, rw_names names) {
    rw_value *list = rw_value_new(call->arena, RW_VALUE_ARRAY);
    for (uint32_t i = 0; i < names.count; i++) {
        if (!rw_value_append(list, NULL, rw_value_new_string(call->arena, names.items[i])))
            return RW_NO_MEMORY;
    }
    return rw_call_give(call, list);
}

static bool has_word(const char *list, const char *word) {
    for (size_t length; *list; list += length + strspn(list + length, ", ")) {
        length = strcspn(list, ", ");
        if (length == strlen(word) && strncmp(list, word, length) == 0)
            return true;
    }
    return false;
}

rw_status rw_call_check_options(rw_call *call, const rw_value *options, const char *known) {
    if (options && options->kind != RW_VALUE_TABLE &&
        (!rw_value_has_members(options) || options->first))
        return rw_call_fail(call, "the options must be a table of %s", known);
    for (const rw_value *member = rw_value_first(options); member; member = member->next) {
        if (!has_word(known, member->key))
            return rw_call_fail(call, "'%.60s' is not one of the options %s", member->key, known);
    }
    return RW_OK;
}

rw_status rw_call_read_transform(rw_call *call, const rw_value *value, rw_transform *transform) {
    bool is_whole = value->kind == RW_VALUE_TABLE && !rw_value_get(value, "x") &&
                    !rw_value_get(value, "y") && !rw_value_get(value, "z");
    rw_author author;
    rw_call_author(call, &author);
    rw_template_node read = rw_template_blank_node();
    read.local = *transform;
    double xyz[3] = {0, 0, 0};
    rw_status status = is_whole ? rw_author_apply_key(&author, &read, "transform", value)
                                : rw_read_numbers(&author.reader, value, "at", xyz, 2, 3);
    *transform = read.local;
    if (!is_whole)
        transform->position = (rw_vec3){xyz[0], xyz[1], xyz[2]};
    return rw_call_verdict(call, &author, status);
}

/* The language reports it again, and counts it then. */
static void take_unplaced(void *user, const rw_diagnostic *diagnostic) {
    rw_call_listener *listener = user;
    rw_diagnostics *diagnostics = rw_engine_diagnostics(listener->call->engine);
    if (!diagnostic->file && listener->heard == RW_OK) {
        listener->heard =
            rw_call_report(listener->call, diagnostic->severity, "%s", diagnostic->message);
        --*(diagnostic->severity == RW_ERROR ? &diagnostics->errors : &diagnostics->warnings);
    } else if (listener->outer.report) {
        listener->outer.report(listener->outer.user, diagnostic);
    }
}

void rw_call_listen(rw_call *call, rw_call_listener *listener) {
    rw_diagnostics *diagnostics = rw_engine_diagnostics(call->engine);
    *listener = (rw_call_listener){call, diagnostics->reporter, RW_OK};
    diagnostics->reporter = (rw_reporter){take_unplaced, listener};
}

rw_status rw_call_stop_listening(const rw_call_listener *listener, rw_status status) {
    rw_engine_diagnostics(listener->call->engine)->reporter = listener->outer;
    return status == RW_OK ? listener->heard : status;
}
