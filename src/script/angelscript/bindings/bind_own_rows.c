/* The rows of the API table that each language provides in its own way, but for those of maths. */
#include "engine/events.h"
#include "engine/operations/glue.h"
#include "rowan/transform.h"
#include "script/angelscript/bindings/bindings.h"
#include "script/angelscript/instances.h"
#include "script/angelscript/tasks.h"

#define TEXT(index) rw_as_bytes(RW_AS_ARGUMENT(rw_as_text *, index))

/* Nodes */

static bool make_null(rw_as_frame *frame) {
    RW_AS_SELF(rw_node) = (rw_node){0};
    return true;
}

static bool nodes_are_equal(rw_as_frame *frame) {
    RW_AS_RESULT(bool) = rw_node_equal(RW_AS_SELF(rw_node), RW_AS_ARGUMENT(rw_node, 0));
    return true;
}

static bool is_valid(rw_as_frame *frame) {
    RW_AS_RESULT(bool) = rw_node_is_valid(frame->host->world, RW_AS_SELF(rw_node));
    return true;
}

static bool self(rw_as_frame *frame) {
    const rw_as_body *body = rw_as_current(frame->host);
    RW_AS_RESULT(rw_node) = body ? body->node : (rw_node){0};
    return true;
}

static bool transform(rw_as_frame *frame) {
    RW_AS_RESULT(rw_node) = RW_AS_SELF(rw_node);
    return rw_as_check_node(frame->host, RW_AS_SELF(rw_node));
}

static bool set_transform(rw_as_frame *frame) {
    rw_as_host *host = frame->host;
    rw_transform local = rw_node_transform(host->world, RW_AS_ARGUMENT(rw_node, 0));
    return rw_as_check_node(host, RW_AS_ARGUMENT(rw_node, 0)) &&
           rw_as_check_node(host, RW_AS_SELF(rw_node)) &&
           rw_as_heed(host, rw_node_set_transform(host->world, RW_AS_SELF(rw_node), &local));
}

/* Reads it, or with an argument writes it. */
static bool use_state(rw_as_frame *frame, rw_as_value *state) {
    if (frame->count == 0)
        return (state->kind == RW_AS_IS_TABLE || rw_as_make_table(frame->host, false, state)) &&
               rw_as_store(frame->host, frame->result, *state);
    rw_as_value given = RW_AS_ARGUMENT(rw_as_value, 0);
    if (given.kind != RW_AS_IS_TABLE && given.kind != RW_AS_IS_NIL)
        return rw_as_refuse(frame->host, "state: expected a table, not %s", rw_as_kind_text(given));
    return rw_as_store(frame->host, (rw_as_place){RW_AS_VALUE, 0, state}, given);
}

static bool node_state(rw_as_frame *frame) {
    if (!rw_as_check_node(frame->host, RW_AS_SELF(rw_node)))
        return rw_as_blame(frame->host, "state");
    rw_as_record *record = rw_as_record_of(frame->host, RW_AS_SELF(rw_node));
    return record ? use_state(frame, &record->state) : rw_as_refuse_memory(frame->host);
}

static bool game_state(rw_as_frame *frame) {
    return use_state(frame, &frame->host->game_state);
}

/* Components */

static bool find_component(rw_as_host *host, const char *key, rw_component *component) {
    return rw_as_heed(host, rw_view_find(rw_api_call(host->engine), key, component));
}

static bool give_view(rw_as_frame *frame, rw_node node, rw_component component) {
    rw_as_value view = {.kind = RW_AS_IS_COMPONENT, .component = component, .node = node};
    return !rw_node_get(frame->host->world, node, component) || rw_as_give(frame, view);
}

static bool merge(rw_as_frame *frame, rw_node node, const char *key, rw_as_value values) {
    rw_as_host *host = frame->host;
    rw_call *call = rw_api_call(host->engine);
    rw_component component;
    rw_arena_reset(call->arena);
    const rw_value *given = rw_as_export(host, call->arena, values);
    if (!given || !rw_as_check_node(host, node) || !find_component(host, key, &component))
        return false;
    bool has_values = values.kind != RW_AS_IS_NIL;
    if ((has_values || !rw_node_get(host->world, node, component)) &&
        !rw_as_heed(host,
                    rw_call_merge_component(call, node, component, has_values ? given : NULL)))
        return false;
    return give_view(frame, node, component);
}

static bool get(rw_as_frame *frame) {
    rw_component component;
    if (!rw_as_check_node(frame->host, RW_AS_SELF(rw_node)) ||
        !find_component(frame->host, TEXT(0), &component))
        return rw_as_blame(frame->host, "get");
    return give_view(frame, RW_AS_SELF(rw_node), component);
}

static rw_as_value value_or_nil(const rw_as_frame *frame, int index) {
    return index < frame->count ? RW_AS_ARGUMENT(rw_as_value, index) : (rw_as_value){0};
}

static bool add(rw_as_frame *frame) {
    return merge(frame, RW_AS_SELF(rw_node), TEXT(0), value_or_nil(frame, 1)) ||
           rw_as_blame(frame->host, "add");
}

static bool lighting(rw_as_frame *frame) {
    return merge(frame, rw_world_root(frame->host->world), "lighting", value_or_nil(frame, 0)) ||
           rw_as_blame(frame->host, "scene.lighting");
}

/* Scripts */

/* False for arguments that cannot leave the language. */
static bool call_other_language(rw_as_frame *frame, size_t index, bool *has_run) {
    rw_as_host *host = frame->host;
    rw_arena arena = {.allocator = host->allocator};
    rw_value arguments = {.kind = RW_VALUE_ARRAY};
    bool is_fine = true;
    for (int i = 1; is_fine && i < frame->count; i++)
        is_fine =
            rw_value_append(&arguments, NULL, rw_as_export(host, &arena, value_or_nil(frame, i)));
    rw_script_request call = {RW_AS_SELF(rw_node), TEXT(0), &arguments, &arena, NULL};
    *has_run = is_fine && rw_script_ask(host->engine, &call, index) == RW_ANSWER_GIVEN;
    host->guard.countdown = 0;
    rw_as_value result;
    is_fine = is_fine && rw_as_import(host, call.result, &result) && rw_as_give(frame, result);
    rw_arena_free(&arena);
    return is_fine;
}

static bool call_script(rw_as_frame *frame, uint32_t index, bool *has_run) {
    rw_as_host *host = frame->host;
    rw_host_read_notices(&host->shared);
    rw_instance *instance = rw_host_instance_at(&host->shared, RW_AS_SELF(rw_node), index);
    if (!instance)
        return call_other_language(frame, index, has_run);
    rw_as_value arguments[RW_AS_MAX_ARGUMENTS];
    for (int i = 1; i < frame->count; i++)
        arguments[i - 1] = value_or_nil(frame, i);
    rw_as_value result;
    *has_run = rw_as_call_instance(host, instance, TEXT(0), arguments, frame->count - 1, &result,
                                   frame->result.address);
    return rw_as_give(frame, result);
}

/* A fault stops the script that was called, and the caller gets nil. */
static bool call(rw_as_frame *frame) {
    rw_as_host *host = frame->host;
    rw_node node = RW_AS_SELF(rw_node);
    bool is_fine = rw_as_check_node(host, node);
    bool has_run = false;
    for (int i = 0; is_fine && !has_run && (i = rw_script_next_enabled(host->engine, node, i)) >= 0;
         i++)
        is_fine = call_script(frame, (uint32_t)i, &has_run);
    return is_fine || rw_as_blame(host, "call");
}

/* Its user is `scene.spawn`. */
static bool spawn(rw_as_frame *frame) {
    rw_as_host *host = frame->host;
    rw_as_frame plain = *frame;
    plain.count = frame->count < 2 ? frame->count : 2;
    if (!rw_as_operate(&plain))
        return false;
    rw_as_function *callback = frame->count > 2 ? RW_AS_ARGUMENT(rw_as_function *, 2) : NULL;
    rw_as_value node = {.kind = RW_AS_IS_NODE, .node = RW_AS_RESULT(rw_node)};
    rw_as_body *body = rw_as_current(host);
    return !callback || !body || rw_as_call(host, body, callback, NULL, &node, 1, NULL) ||
           rw_as_refuse(host, "spawn: the callback has failed");
}

static bool print(rw_as_frame *frame) {
    rw_as_host *host = frame->host;
    rw_buffer_clear(&host->text);
    for (int i = 0; i < frame->count; i++) {
        rw_buffer_add_text(&host->text, i ? "\t" : "");
        if (!rw_as_show(host, frame->arguments[i]))
            return rw_as_blame(host, "print");
    }
    const rw_engine_options *options = rw_engine_settings(host->engine);
    options->print(options->user, rw_buffer_text(&host->text), host->text.length);
    return true;
}

static bool throw_error(rw_as_frame *frame) {
    return rw_as_refuse(frame->host, "%s", TEXT(0));
}

static bool assert_true(rw_as_frame *frame) {
    return RW_AS_ARGUMENT(bool, 0) || rw_as_refuse(frame->host, "%s", TEXT(1));
}

/* Timers and events */

static bool start_timer(rw_as_frame *frame, bool repeats) {
    double handle = 0;
    bool is_fine = rw_as_start_timer(frame->host, RW_AS_ARGUMENT(double, 0), repeats,
                                     RW_AS_ARGUMENT(rw_as_function *, 1), &handle);
    RW_AS_RESULT(double) = handle;
    return is_fine || rw_as_blame(frame->host, "timer.%s", repeats ? "every" : "after");
}

static bool after(rw_as_frame *frame) {
    return start_timer(frame, false);
}

static bool every(rw_as_frame *frame) {
    return start_timer(frame, true);
}

static bool wait_a_while(rw_as_frame *frame) {
    return rw_as_wait(frame->host, RW_AS_ARGUMENT(double, 0));
}

static bool cancel(rw_as_frame *frame) {
    rw_tasks_cancel(&frame->host->shared.tasks, RW_AS_SELF(double));
    return true;
}

static bool subscribe(rw_as_frame *frame) {
    double handle = 0;
    bool is_fine = rw_as_subscribe(frame->host, RW_AS_ARGUMENT(rw_as_text *, 0),
                                   RW_AS_ARGUMENT(rw_as_function *, 1), &handle);
    RW_AS_RESULT(double) = handle;
    return is_fine || rw_as_blame(frame->host, "events.on");
}

static bool emit(rw_as_frame *frame) {
    rw_as_host *host = frame->host;
    rw_call *own = rw_api_call(host->engine);
    rw_arena_reset(own->arena);
    rw_queued_event event = {.name = TEXT(0),
                             .payload = rw_as_export(host, own->arena, value_or_nil(frame, 1)),
                             .precedes_pause = host->guard.levels[0].is_overdue};
    rw_status status = event.payload ? rw_events_queue(host->engine, event) : RW_OK;
    return (event.payload && rw_as_heed(host, status)) || rw_as_blame(host, "events.emit");
}

static const rw_as_row rows[] = {
    {"Node", "void construct()", .run = make_null},
    {"Node", "bool opEquals(const Node &in) const", .run = nodes_are_equal},
    {"Node", "bool is_valid() const", .run = is_valid},
    {"Node", "bool isValid() const", .run = is_valid},
    {"", "Node get_self() property", .run = self},
    {"Transform", "void construct()", .run = make_null},
    {"Node", "Transform get_transform() const property", .run = transform},
    {"Node", "void set_transform(const Transform &in) const property", .run = set_transform},
    {"Node", "Value get_state() const property", .run = node_state},
    {"Node", "void set_state(const Value &in) const property", .run = node_state},
    {"game_library", "Value get_state() const property", .run = game_state},
    {"game_library", "void set_state(const Value &in) const property", .run = game_state},
    {"Node", "Value get(const string &in key) const", .run = get},
    {"Node", "Value add(const string &in key) const", .run = add},
    {"Node", "Value add(const string &in key, const Value &in values) const", .run = add},
    {"scene_library", "Value get_lighting() const property", .run = lighting},
    {"scene_library", "void set_lighting(const Value &in) const property", .run = lighting},
    {"", "void throw(const string &in message)", .run = throw_error},
    {"", "void assert(bool, const string &in message = \"assertion failed!\")", .run = assert_true},
    {"timer_library", "Timer after(double seconds, TimerCallback@+ callback) const", .run = after},
    {"timer_library", "Timer every(double seconds, TimerCallback@+ callback) const", .run = every},
    {"Timer", "void cancel() const", .run = cancel},
    {"", "void wait(double seconds = 0)", .run = wait_a_while},
    {"events_library", "void emit(const string &in name) const", .run = emit},
    {"events_library", "void emit(const string &in name, const Value &in payload) const",
     .run = emit},
    {"events_library", "Subscription on(const string &in name, EventHandler@+ handler) const",
     .run = subscribe},
    {"Subscription", "void cancel() const", .run = cancel},
};

/* Those that stand for another row of the table, whose operation is their user. */
static bool bind_aliases(rw_as_host *host) {
    static const struct {
        rw_as_row row;
        const char *owner, *name;
    } aliases[] = {
        {{"Transform", "vec3 get_pos() const property", .run = rw_as_operate}, "Node", "position"},
        {{"Transform", "quat get_rot() const property", .run = rw_as_operate}, "Node", "rotation"},
        {{"Transform", "vec3 get_scale() const property", .run = rw_as_operate}, "Node", "scale"},
        {{"Transform", "void set_pos(const vec3 &in) const property", .run = rw_as_operate},
         "Node",
         "set_position"},
        {{"Transform", "void set_rot(const quat &in) const property", .run = rw_as_operate},
         "Node",
         "set_rotation"},
        {{"Transform", "void set_scale(const vec3 &in) const property", .run = rw_as_operate},
         "Node",
         "set_scale"},
        {{"",
          "Node spawn(const string &in prefab, const Value &in at = nil, "
          "SpawnCallback@+ callback = null)",
          .run = spawn},
         "scene",
         "spawn"},
    };
    for (size_t i = 0; i < RW_COUNT(aliases); i++) {
        rw_as_row row = aliases[i].row;
        row.user = rw_as_operation_named(host, aliases[i].owner, aliases[i].name);
        if (!row.user || !rw_as_bind_rows(host, &row, 1))
            return false;
    }
    return true;
}

bool rw_as_bind_own_rows(rw_as_host *host) {
    static const rw_as_row print_row = {"", "void print(...)", .run = print};
    static const rw_as_row call_row = {"Node", "Value call(const string &in name...) const",
                                       .run = call};
    return rw_as_declare_callback(host->machine, "void TimerCallback()") &&
           rw_as_declare_callback(host->machine, "void EventHandler(Value payload)") &&
           rw_as_declare_callback(host->machine, "void SpawnCallback(Node node)") &&
           rw_as_bind_rows(host, rows, RW_COUNT(rows)) && bind_aliases(host) &&
           rw_as_bind_variadic(host, &print_row, "const ?&in") &&
           rw_as_bind_variadic(host, &call_row, "const Value &in");
}
