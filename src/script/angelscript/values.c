#include "script/angelscript/values.h"

#include "core/base/number.h"
#include "script/angelscript/problems.h"

#include <math.h>
#include <string.h>

enum {
    BYTES_IN_A_STEP = 1024, /* copying so many counts as one statement toward the next look */
    DEEPEST_SHOWN = 4,
    LONGEST_SHOWN = 1 << 16,
};

bool rw_as_text_append(rw_as_host *host, rw_as_text **text, const char *bytes, size_t length) {
    if (length == 0)
        return true;
    rw_as_text *old = *text;
    rw_as_text *grown = old;
    size_t kept = rw_as_length(old);
    if (!old || old->users > 1 || kept + length > old->capacity) {
        size_t capacity = kept + length + (old && old->users == 1 ? kept / 2 : 0);
        grown = capacity < INT32_MAX ? rw_alloc(&host->memory, sizeof *grown + capacity + 1) : NULL;
        if (!grown)
            return rw_as_refuse_memory(host);
        *grown = (rw_as_text){.users = 1, .capacity = capacity};
        memcpy(grown->bytes, rw_as_bytes(old), kept);
        rw_as_charge(host, capacity / BYTES_IN_A_STEP);
    }
    memcpy(grown->bytes + kept, bytes, length);
    grown->length = kept + length;
    grown->bytes[grown->length] = '\0';
    if (grown != old)
        rw_as_text_release(old);
    *text = grown;
    return true;
}

rw_as_text *rw_as_text_make(rw_as_host *host, const char *bytes, size_t length) {
    rw_as_text *text = NULL;
    rw_as_text_append(host, &text, bytes, length);
    return text;
}

rw_as_text *rw_as_text_retain(rw_as_text *text) {
    if (text)
        text->users++;
    return text;
}

void rw_as_text_release(rw_as_text *text) {
    if (text && --text->users == 0)
        rw_as_heap_resize(NULL, text, 0);
}

rw_as_value rw_as_retain(rw_as_value value) {
    if (value.kind == RW_AS_IS_STRING) {
        rw_as_text_retain(value.text);
    } else if (value.kind == RW_AS_IS_TABLE) {
        value.table->users++;
        value.table->origin = (rw_as_origin){0};
    }
    return value;
}

static void unlink_table(rw_as_table *table) {
    *(table->previous ? &table->previous->next : &table->host->tables) = table->next;
    if (table->next)
        table->next->previous = table->previous;
    table->next = NULL;
}

/* Frees all but the tables that it holds. */
static void free_table(rw_as_table *table) {
    const rw_allocator *memory = &table->host->memory;
    for (uint32_t i = 0; i < table->members.count; i++) {
        rw_as_text_release(table->members.items[i].key);
        if (table->members.items[i].value.kind != RW_AS_IS_TABLE)
            rw_as_release(table->members.items[i].value);
    }
    rw_array_free(memory, &table->members);
    rw_map_free(memory, &table->indices);
    rw_free(memory, table);
}

/* Without recursion, since a script can chain tables as deep as it likes. */
static void release_table(rw_as_table *table) {
    if (--table->users > 0)
        return;
    unlink_table(table);
    while (table) {
        rw_as_table *waiting = table->next;
        for (uint32_t i = 0; i < table->members.count; i++) {
            rw_as_value inner = table->members.items[i].value;
            if (inner.kind == RW_AS_IS_TABLE && --inner.table->users == 0) {
                unlink_table(inner.table);
                inner.table->next = waiting;
                waiting = inner.table;
            }
        }
        free_table(table);
        table = waiting;
    }
}

void rw_as_release(rw_as_value value) {
    if (value.kind == RW_AS_IS_STRING)
        rw_as_text_release(value.text);
    else if (value.kind == RW_AS_IS_TABLE)
        release_table(value.table);
}

void rw_as_free_tables(rw_as_host *host) {
    for (rw_as_table *table = host->tables, *next; table; table = next) {
        next = table->next;
        free_table(table);
    }
    host->tables = NULL;
}

static rw_as_table *inner_table(const rw_as_table *table, uint32_t index) {
    const rw_as_value *value = &table->members.items[index].value;
    return value->kind == RW_AS_IS_TABLE ? value->table : NULL;
}

/* Counts the users that are not tables: variables, objects and the engine. */
static void count_outside_users(rw_as_table *first) {
    for (rw_as_table *table = first; table; table = table->next)
        table->outside_users = table->users;
    for (rw_as_table *table = first; table; table = table->next) {
        for (uint32_t i = 0; i < table->members.count; i++) {
            if (inner_table(table, i))
                inner_table(table, i)->outside_users--;
        }
    }
}

/* What a table with such a user leads to counts as having one too. */
static void spread_outside_users(rw_as_table *table) {
    for (table->next_reached = NULL; table;) {
        rw_as_table *waiting = table->next_reached;
        for (uint32_t i = 0; i < table->members.count; i++) {
            rw_as_table *inner = inner_table(table, i);
            if (!inner || inner->outside_users > 0)
                continue;
            inner->outside_users = 1;
            inner->next_reached = waiting;
            waiting = inner;
        }
        table = waiting;
    }
}

void rw_as_collect_tables(rw_as_host *host) {
    count_outside_users(host->tables);
    for (rw_as_table *table = host->tables; table; table = table->next) {
        if (table->outside_users > 0)
            spread_outside_users(table);
    }
    for (rw_as_table *table = host->tables; table; table = table->next) {
        for (uint32_t i = 0; table->outside_users == 0 && i < table->members.count; i++) {
            if (inner_table(table, i))
                inner_table(table, i)->users--;
        }
    }
    for (rw_as_table *table = host->tables, *next; table; table = next) {
        next = table->next;
        if (table->users == 0) {
            unlink_table(table);
            free_table(table);
        }
    }
}

bool rw_as_make_string(rw_as_host *host, const char *bytes, size_t length, rw_as_value *value) {
    *value = (rw_as_value){.kind = RW_AS_IS_STRING};
    return rw_as_text_append(host, &value->text, bytes, length);
}

bool rw_as_make_table(rw_as_host *host, bool is_list, rw_as_value *value) {
    *value = (rw_as_value){0};
    rw_as_table *table = rw_alloc(&host->memory, sizeof *table);
    if (!table)
        return rw_as_refuse_memory(host);
    *table = (rw_as_table){.users = 1, .is_list = is_list, .host = host, .next = host->tables};
    if (host->tables)
        host->tables->previous = table;
    host->tables = table;
    *value = (rw_as_value){.kind = RW_AS_IS_TABLE, .table = table};
    return true;
}

rw_as_value rw_as_table_get(const rw_as_table *table, const char *key, size_t length) {
    const uint32_t *index = rw_map_get(&table->indices, key, length);
    return index ? table->members.items[*index].value : (rw_as_value){0};
}

/* The map keeps its room, so filling it again cannot fail. */
static void drop_removed(rw_as_table *table) {
    uint32_t kept = 0;
    rw_map_clear(&table->indices);
    for (uint32_t i = 0; i < table->members.count; i++) {
        rw_as_member member = table->members.items[i];
        if (member.value.kind == RW_AS_IS_NIL) {
            rw_as_text_release(member.key);
            continue;
        }
        rw_map_put(&table->host->memory, &table->indices, rw_as_bytes(member.key),
                   rw_as_length(member.key), kept);
        table->members.items[kept++] = member;
    }
    table->members.count = kept;
    table->removed = 0;
}

static bool add_member(rw_as_table *table, rw_as_text *key, rw_as_value value) {
    const rw_allocator *memory = &table->host->memory;
    if (table->removed > table->members.count / 2)
        drop_removed(table);
    if (!rw_array_reserve(memory, &table->members, table->members.count + 1) ||
        !rw_map_put(memory, &table->indices, rw_as_bytes(key), rw_as_length(key),
                    table->members.count))
        return rw_as_refuse_memory(table->host);
    table->members.items[table->members.count++] =
        (rw_as_member){rw_as_text_retain(key), rw_as_retain(value)};
    return true;
}

bool rw_as_table_set(rw_as_table *table, rw_as_text *key, rw_as_value value) {
    const uint32_t *index = rw_map_get(&table->indices, rw_as_bytes(key), rw_as_length(key));
    if (!index)
        return value.kind == RW_AS_IS_NIL || add_member(table, key, value);
    rw_as_value old = table->members.items[*index].value;
    table->members.items[*index].value = rw_as_retain(value);
    table->removed += (value.kind == RW_AS_IS_NIL) - (old.kind == RW_AS_IS_NIL);
    rw_as_release(old);
    return true;
}

bool rw_as_list_insert(rw_as_table *list, uint32_t index, rw_as_value value) {
    if (!rw_array_reserve(&list->host->memory, &list->members, list->members.count + 1))
        return rw_as_refuse_memory(list->host);
    rw_as_member *place = list->members.items + index;
    memmove(place + 1, place, (list->members.count++ - index) * sizeof *place);
    *place = (rw_as_member){.value = rw_as_retain(value)};
    return true;
}

void rw_as_list_remove(rw_as_table *list, uint32_t index) {
    rw_as_member *place = list->members.items + index;
    rw_as_value old = place->value;
    memmove(place, place + 1, (--list->members.count - index) * sizeof *place);
    rw_as_release(old);
}

bool rw_as_number(rw_as_value value, double *number) {
    bool is_number = value.kind == RW_AS_IS_INT || value.kind == RW_AS_IS_NUMBER;
    if (is_number)
        *number = value.kind == RW_AS_IS_INT ? (double)value.integer : value.number;
    return is_number;
}

int rw_as_part_count(rw_as_kind kind) {
    return kind >= RW_AS_IS_VEC2 && kind <= RW_AS_IS_QUAT ? 2 + (int)(kind - RW_AS_IS_VEC2) : 0;
}

bool rw_as_equal(rw_as_value first, rw_as_value second) {
    double numbers[2];
    if (first.kind == RW_AS_IS_INT && second.kind == RW_AS_IS_INT)
        return first.integer == second.integer;
    if (rw_as_number(first, &numbers[0]) && rw_as_number(second, &numbers[1]))
        return numbers[0] == numbers[1];
    if (first.kind != second.kind)
        return false;
    if (first.kind == RW_AS_IS_BOOL)
        return first.boolean == second.boolean;
    if (first.kind == RW_AS_IS_STRING)
        return rw_as_length(first.text) == rw_as_length(second.text) &&
               memcmp(rw_as_bytes(first.text), rw_as_bytes(second.text),
                      rw_as_length(first.text)) == 0;
    if (first.kind == RW_AS_IS_NODE || first.kind == RW_AS_IS_COMPONENT)
        return rw_node_equal(first.node, second.node) && first.component == second.component;
    for (int i = 0; i < rw_as_part_count(first.kind); i++) {
        if (first.parts[i] != second.parts[i])
            return false;
    }
    return first.kind != RW_AS_IS_TABLE || first.table == second.table;
}

const char *rw_as_kind_text(rw_as_value value) {
    static const char *const texts[] = {"nil",      "a bool",  "a number",   "a number",
                                        "a string", "a node",  "a vec2",     "a vec3",
                                        "a quat",   "a table", "a component"};
    return value.kind == RW_AS_IS_TABLE && value.table->is_list ? "a list" : texts[value.kind];
}

/* Only some systems print the sign of a NaN. */
static void write_number(rw_buffer *out, int digits, double number) {
    rw_buffer_format(out, "%.*g", digits, isnan(number) ? fabs(number) : number);
}

static void write_parts(rw_buffer *out, rw_as_value value) {
    rw_buffer_add_text(out, rw_as_kind_text(value) + strlen("a "));
    for (int i = 0; i < rw_as_part_count(value.kind); i++) {
        rw_buffer_add_text(out, i ? ", " : "(");
        write_number(out, value.kind == RW_AS_IS_QUAT ? 7 : 14, value.parts[i]);
    }
    rw_buffer_add_char(out, ')');
}

static void write_members(rw_as_host *host, rw_buffer *out, const rw_as_table *table, int depth) {
    const char *separator = "";
    rw_buffer_add_char(out, table->is_list ? '[' : '{');
    for (uint32_t i = 0; i < table->members.count; i++) {
        rw_as_member member = table->members.items[i];
        if (!table->is_list && member.value.kind == RW_AS_IS_NIL)
            continue;
        rw_buffer_add_text(out, separator);
        separator = ", ";
        if (depth == DEEPEST_SHOWN || out->length > LONGEST_SHOWN || out->failed) {
            rw_buffer_add_text(out, "...");
            break;
        }
        if (!table->is_list)
            rw_buffer_format(out, "%s: ", rw_as_bytes(member.key));
        if (member.value.kind == RW_AS_IS_TABLE)
            write_members(host, out, member.value.table, depth + 1);
        else
            rw_as_write(host, out, member.value);
    }
    rw_buffer_add_char(out, table->is_list ? ']' : '}');
}

void rw_as_write(rw_as_host *host, rw_buffer *out, rw_as_value value) {
    if (value.kind == RW_AS_IS_NIL)
        rw_buffer_add_text(out, "nil");
    else if (value.kind == RW_AS_IS_BOOL)
        rw_buffer_add_text(out, value.boolean ? "true" : "false");
    else if (value.kind == RW_AS_IS_INT)
        rw_buffer_format(out, "%lld", (long long)value.integer);
    else if (value.kind == RW_AS_IS_NUMBER)
        write_number(out, 14, value.number);
    else if (value.kind == RW_AS_IS_STRING)
        rw_buffer_add(out, rw_as_bytes(value.text), rw_as_length(value.text));
    else if (value.kind == RW_AS_IS_NODE)
        rw_buffer_format(out, "Node(%s)",
                         rw_node_is_valid(host->world, value.node)
                             ? rw_node_name(host->world, value.node)
                             : "destroyed");
    else if (value.kind == RW_AS_IS_COMPONENT)
        rw_buffer_format(out, "Component(%s)",
                         rw_component_definition(host->world, value.component)->key);
    else if (value.kind == RW_AS_IS_TABLE)
        write_members(host, out, value.table, 0);
    else
        write_parts(out, value);
}
