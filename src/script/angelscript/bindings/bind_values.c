/* The type `Value`: its conversions, and its members as a table, a list or a live component. */
#include "core/base/number.h"
#include "script/angelscript/bindings/bindings.h"

#include <math.h>

#define VALUE(index) RW_AS_ARGUMENT(rw_as_value, index)

static bool construct(rw_as_frame *frame) {
    rw_as_value value = {0};
    bool is_fine = frame->count == 0 || rw_as_load(frame->host, frame->arguments[0], &value);
    RW_AS_SELF(rw_as_value) = value;
    return is_fine;
}

static bool construct_from_pairs(rw_as_frame *frame) {
    rw_as_host *host = frame->host;
    rw_as_value table;
    bool is_fine = rw_as_make_table(host, false, &table);
    char *cursor = (char *)frame->arguments[0].address + sizeof(uint32_t);
    for (uint32_t left = RW_AS_ARGUMENT(uint32_t, 0); is_fine && left > 0; left--) {
        rw_as_place key;
        rw_as_place place;
        rw_as_value member;
        rw_as_next_pair(host->machine, &cursor, &key, &place);
        is_fine = rw_as_load(host, place, &member) &&
                  rw_as_table_set(table.table, RW_AS_AT(rw_as_text *, key.address), member);
        rw_as_release(member);
    }
    RW_AS_SELF(rw_as_value) = is_fine ? table : (rw_as_value){0};
    if (!is_fine)
        rw_as_release(table);
    return is_fine;
}

static bool destruct(rw_as_frame *frame) {
    rw_as_release(RW_AS_SELF(rw_as_value));
    return true;
}

static bool assign(rw_as_frame *frame) {
    return rw_as_store(frame->host, (rw_as_place){RW_AS_VALUE, 0, frame->self}, VALUE(0));
}

static bool convert(rw_as_frame *frame) {
    return rw_as_store(frame->host, frame->result, RW_AS_SELF(rw_as_value));
}

/* A fraction is dropped, as by the language's own conversions. */
static bool convert_to_integer(rw_as_frame *frame) {
    rw_as_value value = RW_AS_SELF(rw_as_value);
    if (value.kind == RW_AS_IS_NUMBER)
        value.number = trunc(value.number);
    return rw_as_store(frame->host, frame->result, value);
}

static bool is_true(rw_as_frame *frame) {
    rw_as_value value = RW_AS_SELF(rw_as_value);
    RW_AS_RESULT(bool) = value.kind == RW_AS_IS_BOOL ? value.boolean : value.kind != RW_AS_IS_NIL;
    return true;
}

/* Its user is the type that it is a method of. */
static bool convert_to_value(rw_as_frame *frame) {
    rw_as_place self = {*(const rw_as_type *)frame->user, 0, frame->self};
    rw_as_value value;
    return rw_as_load(frame->host, self, &value) && rw_as_give(frame, value);
}

static bool equals(rw_as_frame *frame) {
    RW_AS_RESULT(bool) = rw_as_equal(RW_AS_SELF(rw_as_value), VALUE(0));
    return true;
}

static bool is_nil(rw_as_frame *frame) {
    RW_AS_RESULT(bool) = RW_AS_SELF(rw_as_value).kind == RW_AS_IS_NIL;
    return true;
}

static bool give_nil(rw_as_frame *frame) {
    return rw_as_give(frame, (rw_as_value){0});
}

static bool type(rw_as_frame *frame) {
    const char *text = rw_as_kind_text(RW_AS_SELF(rw_as_value));
    const char *space = strchr(text, ' ');
    rw_buffer_clear(&frame->host->text);
    rw_buffer_add_text(&frame->host->text, space ? space + 1 : text);
    return rw_as_give_text(frame);
}

/* Components */

static const char *name_in(rw_as_value key) {
    return key.kind == RW_AS_IS_STRING ? rw_as_bytes(key.text) : "";
}

static bool fetch(rw_as_host *host, rw_node node, rw_component component, const char *name,
                  rw_as_value *value) {
    rw_call *call = rw_api_call(host->engine);
    return rw_as_heed(host, rw_view_read(call, node, component, name)) &&
           rw_as_import(host, call->result.value, value);
}

static bool merge(rw_as_host *host, rw_node node, rw_component component, const char *name,
                  rw_as_value value) {
    rw_call *call = rw_api_call(host->engine);
    rw_arena_reset(call->arena);
    rw_value *given = rw_as_export(host, call->arena, value);
    return given && rw_as_heed(host, rw_view_write(call, node, component, name, given));
}

static bool note_origin(rw_as_frame *frame, rw_as_origin origin) {
    if (RW_AS_RESULT(rw_as_value).kind == RW_AS_IS_TABLE)
        RW_AS_RESULT(rw_as_value).table->origin = origin;
    return true;
}

static bool read_property(rw_as_frame *frame, rw_as_value view, const char *name) {
    rw_as_origin origin = {.node = view.node, .component = view.component, .item = -1};
    rw_as_value value = {0};
    if (!fetch(frame->host, view.node, view.component, name, &value))
        return false;
    if (value.kind == RW_AS_IS_TABLE)
        rw_view_property(rw_api_call(frame->host->engine), view.component, name, &origin.property);
    return rw_as_give(frame, value) && note_origin(frame, origin);
}

/* A list that a script has kept in a variable is a copy. */
static bool is_part_of_view(const rw_as_frame *frame) {
    return RW_AS_SELF(rw_as_value).table->origin.property &&
           !rw_as_machine_is_variable(frame->self);
}

/* After a change to a list. */
static bool write_back(rw_as_frame *frame) {
    rw_as_host *host = frame->host;
    rw_as_value part = RW_AS_SELF(rw_as_value);
    rw_as_origin origin = part.table->origin;
    if (origin.setter && !rw_as_machine_is_variable(frame->self))
        return rw_as_operate(&(rw_as_frame){.host = host,
                                            .user = origin.setter,
                                            .self = &origin.node,
                                            .count = 1,
                                            .arguments = {{RW_AS_VALUE, 0, &part}}});
    if (!is_part_of_view(frame))
        return true;
    if (origin.item < 0)
        return merge(host, origin.node, origin.component, origin.property->name, part);
    rw_as_value whole = {0};
    bool is_fine = fetch(host, origin.node, origin.component, origin.property->name, &whole);
    if (is_fine && origin.item >= whole.table->members.count)
        is_fine = rw_as_refuse(host, "the list no longer has this item");
    is_fine =
        is_fine &&
        rw_as_store(host,
                    (rw_as_place){RW_AS_VALUE, 0, &whole.table->members.items[origin.item].value},
                    part) &&
        merge(host, origin.node, origin.component, origin.property->name, whole);
    rw_as_release(whole);
    return is_fine;
}

/* Tables and lists */

static bool find_table(rw_as_frame *frame, rw_as_table **table) {
    rw_as_value self = RW_AS_SELF(rw_as_value);
    *table = self.table;
    return self.kind == RW_AS_IS_TABLE ||
           rw_as_refuse(frame->host, "expected a table or a list, not %s", rw_as_kind_text(self));
}

/* An empty table serves as an empty list, since Lua and files cannot tell them apart. */
static bool find_list(rw_as_frame *frame, rw_as_table **list) {
    if (!find_table(frame, list))
        return false;
    (*list)->is_list |= (*list)->members.count == 0;
    return (*list)->is_list || rw_as_refuse(frame->host, "expected a list, not a table");
}

static bool find_index(rw_as_host *host, const rw_as_table *list, rw_as_value key,
                       uint32_t *index) {
    double number;
    if (!rw_as_number(key, &number))
        return rw_as_refuse(host, "a list is indexed by a number, not by %s", rw_as_kind_text(key));
    if (!(number >= 0 && number < list->members.count) || number != floor(number))
        return rw_as_refuse(host, "a list of %u items has no index %.14g", list->members.count,
                            number);
    *index = (uint32_t)number;
    return true;
}

/* A number stands for its digits. */
static bool make_key(rw_as_host *host, rw_as_value given, rw_as_value *key) {
    double number;
    char digits[RW_NUMBER_SIZE];
    if (rw_as_number(given, &number))
        return rw_as_make_string(host, digits, rw_format_double(number, digits), key);
    *key = rw_as_retain(given.kind == RW_AS_IS_STRING ? given : (rw_as_value){0});
    return given.kind == RW_AS_IS_STRING ||
           rw_as_refuse(host, "a key is a string or a number, not %s", rw_as_kind_text(given));
}

static bool get_member(rw_as_frame *frame) {
    rw_as_table *table;
    if (RW_AS_SELF(rw_as_value).kind == RW_AS_IS_COMPONENT)
        return read_property(frame, RW_AS_SELF(rw_as_value), name_in(VALUE(0)));
    if (!find_table(frame, &table))
        return false;
    uint32_t index = 0;
    const rw_as_origin *origin = &table->origin;
    if (table->is_list)
        return find_index(frame->host, table, VALUE(0), &index) &&
               rw_as_store(frame->host, frame->result, table->members.items[index].value) &&
               (!is_part_of_view(frame) ||
                note_origin(frame, (rw_as_origin){origin->property, origin->node, origin->component,
                                                  index, NULL}));
    rw_as_value key;
    if (!make_key(frame->host, VALUE(0), &key))
        return false;
    rw_as_value member = rw_as_table_get(table, rw_as_bytes(key.text), rw_as_length(key.text));
    rw_as_release(key);
    return rw_as_store(frame->host, frame->result, member);
}

static bool set_member(rw_as_frame *frame) {
    rw_as_table *table;
    if (RW_AS_SELF(rw_as_value).kind == RW_AS_IS_COMPONENT)
        return merge(frame->host, RW_AS_SELF(rw_as_value).node, RW_AS_SELF(rw_as_value).component,
                     name_in(VALUE(0)), VALUE(1));
    if (!find_table(frame, &table))
        return false;
    uint32_t index = 0;
    if (table->is_list)
        return find_index(frame->host, table, VALUE(0), &index) &&
               rw_as_store(frame->host,
                           (rw_as_place){RW_AS_VALUE, 0, &table->members.items[index].value},
                           VALUE(1)) &&
               write_back(frame);
    rw_as_value key;
    bool is_fine =
        make_key(frame->host, VALUE(0), &key) && rw_as_table_set(table, key.text, VALUE(1));
    rw_as_release(key);
    return is_fine;
}

static bool length(rw_as_frame *frame) {
    rw_as_table *table;
    if (!find_table(frame, &table))
        return false;
    RW_AS_RESULT(uint32_t) = table->members.count - table->removed;
    return true;
}

static bool keys(rw_as_frame *frame) {
    rw_as_table *table;
    if (!find_table(frame, &table))
        return false;
    if (table->is_list && table->members.count > 0)
        return rw_as_refuse(frame->host, "a list has no keys");
    rw_as_charge(frame->host, table->members.count);
    if (!rw_as_array_resize(frame->host->machine, frame->result,
                            table->members.count - table->removed))
        return rw_as_refuse_memory(frame->host);
    for (uint32_t i = 0, count = 0; i < table->members.count; i++) {
        if (table->members.items[i].value.kind != RW_AS_IS_NIL)
            rw_as_store(
                frame->host, rw_as_array_item(frame->host->machine, frame->result, count++),
                (rw_as_value){.kind = RW_AS_IS_STRING, .text = table->members.items[i].key});
    }
    return true;
}

static bool insert_last(rw_as_frame *frame) {
    rw_as_table *list;
    return find_list(frame, &list) && rw_as_list_insert(list, list->members.count, VALUE(0)) &&
           write_back(frame);
}

static bool remove_at(rw_as_frame *frame) {
    rw_as_table *list;
    uint32_t index = 0;
    if (!find_list(frame, &list) || !find_index(frame->host, list, VALUE(0), &index))
        return false;
    rw_as_list_remove(list, index);
    return write_back(frame);
}

static bool make_table(rw_as_frame *frame) {
    rw_as_value table;
    return rw_as_make_table(frame->host, false, &table) && rw_as_give(frame, table);
}

static bool make_list(rw_as_frame *frame) {
    rw_as_value list;
    bool is_fine = rw_as_make_table(frame->host, true, &list);
    for (int i = 0; is_fine && i < frame->count; i++)
        is_fine = rw_as_list_insert(list.table, (uint32_t)i, VALUE(i));
    is_fine = is_fine && rw_as_store(frame->host, frame->result, list);
    rw_as_release(list);
    return is_fine;
}

bool rw_as_bind_variadic(rw_as_host *host, const rw_as_row *row, const char *parameter) {
    bool is_fine = true;
    const char *gap = strstr(row->declaration, "...");
    for (int count = 0; is_fine && count < RW_AS_MAX_ARGUMENTS; count++) {
        rw_buffer_clear(&host->text);
        rw_buffer_add(&host->text, row->declaration, (size_t)(gap - row->declaration));
        for (int i = 0; i < count; i++)
            rw_buffer_format(&host->text, "%s%s", i == 0 && gap[-1] == '(' ? "" : ", ", parameter);
        rw_buffer_add_text(&host->text, gap + strlen("..."));
        rw_as_row overload = {row->owner, rw_buffer_text(&host->text), row->run, row->user};
        is_fine = rw_as_bind_rows(host, &overload, 1);
    }
    return is_fine;
}

bool rw_as_bind_values(rw_as_host *host) {
    static const rw_as_type types[] = {RW_AS_STRING, RW_AS_NODE, RW_AS_VEC2, RW_AS_VEC3,
                                       RW_AS_QUAT};
    static const rw_as_row rows[] = {
        {"Value", "void construct()", .run = construct},
        {"Value", "void construct(const Value &in)", .run = construct},
        {"Value", "void construct(bool)", .run = construct},
        {"Value", "void construct(int64)", .run = construct},
        {"Value", "void construct(double)", .run = construct},
        {"Value", "void construct(const ?&in) explicit", .run = construct},
        {"Value", "void construct_from_pairs(int &in) {repeat {string, ?}}",
         .run = construct_from_pairs},
        {"Value", "void destruct()", .run = destruct},
        {"Value", "Value &opAssign(const Value &in)", .run = assign},
        /* Not implicit: the compiler miscompiles a condition that converts what a getter gives. */
        {"Value", "bool opConv() const", .run = is_true},
        {"Value", "double opImplConv() const", .run = convert},
        {"Value", "int64 opImplConv() const", .run = convert_to_integer},
        {"Value", "string opImplConv() const", .run = convert},
        {"Value", "Node opImplConv() const", .run = convert},
        {"Value", "vec2 opImplConv() const", .run = convert},
        {"Value", "vec3 opImplConv() const", .run = convert},
        {"Value", "quat opImplConv() const", .run = convert},
        {"string", "Value opImplConv() const", convert_to_value, &types[0]},
        {"Node", "Value opImplConv() const", convert_to_value, &types[1]},
        {"vec2", "Value opImplConv() const", convert_to_value, &types[2]},
        {"vec3", "Value opImplConv() const", convert_to_value, &types[3]},
        {"quat", "Value opImplConv() const", convert_to_value, &types[4]},
        {"Value", "bool opEquals(const Value &in) const", .run = equals},
        {"Value", "bool is_nil() const", .run = is_nil},
        {"Value", "string type() const", .run = type},
        {"Value", "Value get_opIndex(const Value &in) const property", .run = get_member},
        {"Value", "void set_opIndex(const Value &in, const Value &in) const property",
         .run = set_member},
        {"Value", "uint length() const", .run = length},
        {"Value", "array<string>@ keys() const", .run = keys},
        {"Value", "void insertLast(const Value &in) const", .run = insert_last},
        {"Value", "void removeAt(const Value &in) const", .run = remove_at},
        {"", "Value get_nil() property", .run = give_nil},
        {"", "Value table()", .run = make_table},
    };
    static const rw_as_row list_row = {"", "Value list(...)", .run = make_list};
    return rw_as_bind_rows(host, rows, RW_COUNT(rows)) &&
           rw_as_bind_variadic(host, &list_row, "const Value &in");
}
