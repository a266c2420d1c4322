#include "rowan/extend/value.h"

#include "core/base/spelling.h"

#include <math.h>
#include <string.h>

const rw_value *rw_value_get(const rw_value *table, const char *key) {
    if (!table || !key || table->kind != RW_VALUE_TABLE)
        return NULL;
    for (const rw_value *member = table->first; member; member = member->next) {
        if (member->key && strcmp(member->key, key) == 0)
            return member;
    }
    return NULL;
}

const rw_value *rw_value_get_loosely(const rw_value *table, const char *key) {
    if (!table || table->kind != RW_VALUE_TABLE)
        return NULL;
    for (const rw_value *member = table->first; member; member = member->next) {
        if (member->key && rw_same_name(member->key, key))
            return member;
    }
    return NULL;
}

bool rw_value_number(const rw_value *value, double *number) {
    if (!value || (value->kind != RW_VALUE_INT && value->kind != RW_VALUE_FLOAT))
        return false;
    *number = value->kind == RW_VALUE_INT ? (double)value->integer : value->number;
    return true;
}

static rw_value *keep(rw_arena *arena, rw_value value) {
    return rw_arena_copy(arena, &value, sizeof value);
}

rw_value *rw_value_new(rw_arena *arena, rw_value_kind kind) {
    return keep(arena, (rw_value){.kind = (uint8_t)kind, .first = NULL});
}

rw_value *rw_value_new_bool(rw_arena *arena, bool boolean) {
    return keep(arena, (rw_value){.kind = RW_VALUE_BOOL, .boolean = boolean});
}

rw_value *rw_value_new_node(rw_arena *arena, rw_node node) {
    return keep(arena, (rw_value){.kind = RW_VALUE_NODE, .node = node});
}

rw_value *rw_value_new_int(rw_arena *arena, int64_t integer) {
    return keep(arena, (rw_value){.kind = RW_VALUE_INT, .integer = integer});
}

rw_value *rw_value_new_float(rw_arena *arena, double number) {
    return keep(arena, (rw_value){.kind = RW_VALUE_FLOAT, .number = number});
}

rw_value *rw_value_new_number(rw_arena *arena, double number) {
    bool is_whole = number == floor(number) && fabs(number) < 0x1p53;
    return is_whole ? rw_value_new_int(arena, (int64_t)number) : rw_value_new_float(arena, number);
}

rw_value *rw_value_new_string(rw_arena *arena, const char *text) {
    rw_value *value = rw_value_new(arena, RW_VALUE_STRING);
    if (!value)
        return NULL;
    value->count = (uint32_t)strlen(text);
    value->text = rw_arena_text(arena, text, value->count);
    return value->text ? value : NULL;
}

rw_value *rw_value_new_numbers(rw_arena *arena, const char *tag, const double *numbers,
                               size_t count) {
    rw_value *array = rw_value_new(arena, RW_VALUE_ARRAY);
    if (!array)
        return NULL;
    array->tag = tag;
    for (size_t i = 0; i < count; i++) {
        if (!rw_value_append(array, NULL, rw_value_new_float(arena, numbers[i])))
            return NULL;
    }
    return array;
}

rw_value *rw_value_new_vec3(rw_arena *arena, rw_vec3 vector) {
    return rw_value_new_numbers(arena, "vec3", (double[]){vector.x, vector.y, vector.z}, 3);
}

static bool copy_text(rw_arena *arena, const char **text, size_t length) {
    *text = rw_arena_text(arena, *text, length);
    return *text != NULL;
}

static void link_member(rw_value *container, rw_value *member) {
    member->next = NULL;
    if (container->first)
        container->last->next = member;
    else
        container->first = member;
    container->last = member;
    container->count++;
}

/* Values built by hand in C may leave the lengths out. */
static size_t length_of(const char *text, uint32_t known) {
    return known ? known : strlen(text);
}

static rw_value *copy_within(rw_arena *arena, const rw_value *value, int depth) {
    rw_value *copy = depth < 0 ? NULL : rw_arena_copy(arena, value, sizeof *value);
    if (!copy)
        return NULL;
    copy->next = NULL;
    if (copy->key) {
        copy->key_length = (uint32_t)length_of(copy->key, copy->key_length);
        if (!copy_text(arena, &copy->key, copy->key_length))
            return NULL;
    }
    if (copy->tag && !copy_text(arena, &copy->tag, strlen(copy->tag)))
        return NULL;
    if (copy->kind == RW_VALUE_STRING || copy->kind == RW_VALUE_DATE) {
        copy->count = (uint32_t)length_of(copy->text, copy->count);
        return copy_text(arena, &copy->text, copy->count) ? copy : NULL;
    }
    if (!rw_value_has_members(copy))
        return copy;
    copy->first = NULL;
    copy->last = NULL;
    copy->count = 0;
    for (const rw_value *member = value->first; member; member = member->next) {
        rw_value *member_copy = copy_within(arena, member, depth - 1);
        if (!member_copy)
            return NULL;
        link_member(copy, member_copy);
    }
    return copy;
}

rw_value *rw_value_copy(rw_arena *arena, const rw_value *value) {
    return copy_within(arena, value, 2 * RW_MAX_VALUE_DEPTH);
}

bool rw_value_append(rw_value *container, const char *key, rw_value *member) {
    if (!container || !member)
        return false;
    rw_value_set_key(member, key);
    link_member(container, member);
    return true;
}

bool rw_value_put(rw_value *table, const char *key, rw_value *member) {
    if (!table || !member)
        return false;
    rw_value *old = (rw_value *)rw_value_get(table, key);
    if (!old)
        return rw_value_append(table, key, member);
    member->key = old->key;
    member->key_length = old->key_length;
    member->next = old->next;
    *old = *member;
    return true;
}

void rw_value_set_key(rw_value *member, const char *key) {
    member->key = key;
    member->key_kind = 0;
    member->key_length = key ? (uint32_t)strlen(key) : 0;
}

bool rw_value_insert(rw_value *container, rw_value *previous, const char *key, rw_value *member) {
    if (!container || !member)
        return false;
    rw_value **link = previous ? &previous->next : &container->first;
    rw_value_set_key(member, key);
    member->next = *link;
    *link = member;
    if (!member->next)
        container->last = member;
    container->count++;
    return true;
}

void rw_value_remove(rw_value *container, const rw_value *member) {
    rw_value *previous = NULL;
    for (rw_value **link = &container->first; *link; link = &previous->next) {
        if (*link == member) {
            *link = member->next;
            container->last = container->last == member ? previous : container->last;
            container->count--;
            return;
        }
        previous = *link;
    }
}

void rw_value_assign(rw_value *place, const rw_value *value) {
    if (!place || !value)
        return;
    rw_value placed = *value;
    placed.key = place->key;
    placed.key_length = place->key_length;
    placed.key_kind = place->key_kind;
    placed.next = place->next;
    *place = placed;
}

static bool has_same_key(const rw_value *first, const rw_value *second) {
    return first->key_length == second->key_length && first->key_kind == second->key_kind &&
           memcmp(first->key, second->key, first->key_length) == 0;
}

rw_value *rw_value_counterpart(const rw_value *table, const rw_value *like, const rw_value *guess) {
    for (const rw_value *member = guess; member; member = member->next) {
        if (has_same_key(member, like))
            return (rw_value *)member;
    }
    for (rw_value *member = table->first; member != guess; member = member->next) {
        if (has_same_key(member, like))
            return member;
    }
    return NULL;
}

static bool members_equal(const rw_value *first, const rw_value *second) {
    bool same_tag = first->tag && second->tag ? strcmp(first->tag, second->tag) == 0
                                              : first->tag == second->tag;
    if (!same_tag || first->count != second->count || (first->kind != second->kind && first->first))
        return false;
    const rw_value *other = second->first;
    for (const rw_value *member = first->first; member; member = member->next) {
        if (first->kind == RW_VALUE_TABLE)
            other = rw_value_counterpart(second, member, other);
        if (!other || !rw_value_equal(member, other))
            return false;
        other = other->next;
    }
    return true;
}

static bool is_text(const rw_value *value) {
    return value->kind == RW_VALUE_STRING || value->kind == RW_VALUE_DATE;
}

bool rw_value_equal(const rw_value *first, const rw_value *second) {
    double one;
    double other;
    if (first->kind == RW_VALUE_INT && second->kind == RW_VALUE_INT)
        return first->integer == second->integer;
    if (rw_value_number(first, &one) && rw_value_number(second, &other))
        return one == other || (isnan(one) && isnan(other));
    if (is_text(first) && is_text(second))
        return first->count == second->count &&
               memcmp(first->text, second->text, first->count) == 0;
    if (rw_value_has_members(first) && rw_value_has_members(second))
        return members_equal(first, second);
    if (first->kind != second->kind)
        return false;
    if (first->kind == RW_VALUE_NODE)
        return memcmp(&first->node, &second->node, sizeof first->node) == 0;
    return first->kind == RW_VALUE_NULL || first->boolean == second->boolean;
}

const char *rw_value_kind_text(const rw_value *value) {
    static const char *const texts[] = {
        [RW_VALUE_NULL] = "nothing",   [RW_VALUE_BOOL] = "a boolean",  [RW_VALUE_INT] = "a number",
        [RW_VALUE_FLOAT] = "a number", [RW_VALUE_STRING] = "a string", [RW_VALUE_DATE] = "a date",
        [RW_VALUE_NODE] = "a node",    [RW_VALUE_ARRAY] = "a list",    [RW_VALUE_TABLE] = "a table",
    };
    return value->kind < RW_COUNT(texts) ? texts[value->kind] : "an unknown value";
}

static rw_value keyed(const char *key, rw_value value) {
    value.key = key;
    value.key_length = key ? (uint32_t)strlen(key) : 0;
    return value;
}

rw_value rw_value_of_bool(const char *key, bool boolean) {
    return keyed(key, (rw_value){.kind = RW_VALUE_BOOL, .boolean = boolean});
}

rw_value rw_value_of_number(const char *key, double number) {
    if (number == floor(number) && fabs(number) < 0x1p53)
        return keyed(key, (rw_value){.kind = RW_VALUE_INT, .integer = (int64_t)number});
    return keyed(key, (rw_value){.kind = RW_VALUE_FLOAT, .number = number});
}

rw_value rw_value_of_text(const char *key, const char *text) {
    return keyed(key,
                 text ? (rw_value){RW_VALUE_STRING, .count = (uint32_t)strlen(text), .text = text}
                      : (rw_value){0});
}

rw_value rw_value_of_node(const char *key, rw_node node) {
    return keyed(key, (rw_value){.kind = RW_VALUE_NODE, .node = node});
}

rw_value rw_value_of_members(const char *key, rw_value *members, size_t count) {
    rw_value container;
    memset(&container, 0, sizeof container);
    container.kind = count > 0 ? RW_VALUE_ARRAY : RW_VALUE_TABLE;
    for (size_t i = 0; i < count; i++) {
        rw_value_append(&container, members[i].key, &members[i]);
        container.kind = members[i].key ? RW_VALUE_TABLE : container.kind;
    }
    return keyed(key, container);
}

rw_value rw_value_of_vec3(const char *key, rw_vec3 vector, rw_value members[3]) {
    const double numbers[] = {vector.x, vector.y, vector.z};
    for (size_t i = 0; i < RW_COUNT(numbers); i++)
        members[i] = (rw_value){.kind = RW_VALUE_FLOAT, .number = numbers[i]};
    rw_value value = rw_value_of_members(key, members, RW_COUNT(numbers));
    value.tag = "vec3";
    return value;
}

static const char *fault_within(const rw_value *value, rw_value_rule *rule, int depth) {
    if (depth < 0)
        return "it is nested too deeply, or holds itself";
    if (is_text(value) && !value->text)
        return "a string in it is NULL";
    const char *fault = rule ? rule(value) : NULL;
    for (const rw_value *member = rw_value_first(value); member && !fault; member = member->next)
        fault = value->kind == RW_VALUE_TABLE && !member->key
                    ? "a member of a table has no key"
                    : fault_within(member, rule, depth - 1);
    return fault;
}

const char *rw_value_fault(const rw_value *value, rw_value_rule *rule) {
    return value ? fault_within(value, rule, 2 * RW_MAX_VALUE_DEPTH) : NULL;
}
