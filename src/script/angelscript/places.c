/* Values into and out of a script's typed variables. */
#include "core/base/number.h"
#include "core/base/spelling.h"
#include "script/angelscript/problems.h"
#include "script/angelscript/values.h"

#include <math.h>
#include <string.h>

static bool is_integer(rw_as_type type) {
    return type >= RW_AS_INT8 && type <= RW_AS_UINT64;
}

static int bits_of(rw_as_type type) {
    return 8 << (type - RW_AS_INT8) % 4;
}

static rw_as_kind kind_of_vector(rw_as_type type) {
    return (rw_as_kind)(RW_AS_IS_VEC2 + (type - RW_AS_VEC2));
}

static int64_t load_integer(rw_as_place place) {
    bool is_signed = place.type <= RW_AS_INT64;
    int bits = bits_of(place.type);
    if (bits == 64)
        return RW_AS_AT(int64_t, place.address);
    int64_t number = bits == 8    ? RW_AS_AT(uint8_t, place.address)
                     : bits == 16 ? RW_AS_AT(uint16_t, place.address)
                                  : RW_AS_AT(uint32_t, place.address);
    return is_signed && number >> (bits - 1) ? number - ((int64_t)1 << bits) : number;
}

/* An option goes by its name, as it does in a component. */
static bool load_enum(rw_as_host *host, rw_as_place place, rw_as_value *value) {
    int held = RW_AS_AT(int, place.address);
    int number;
    const char *name;
    for (int i = 0; (name = rw_as_enum_option(host->machine, place, i, &number)); i++) {
        if (number == held)
            return rw_as_make_string(host, name, strlen(name), value);
    }
    *value = (rw_as_value){.kind = RW_AS_IS_INT, .integer = held};
    return true;
}

static bool load_array(rw_as_host *host, rw_as_place place, rw_as_value *list) {
    bool is_fine = rw_as_make_table(host, true, list);
    for (uint32_t i = 0; is_fine && i < rw_as_array_size(place); i++) {
        rw_as_value item;
        is_fine = rw_as_load(host, rw_as_array_item(host->machine, place, i), &item) &&
                  rw_as_list_insert(list->table, i, item);
        rw_as_release(item);
        rw_as_charge(host, 1);
    }
    if (!is_fine) {
        rw_as_release(*list);
        *list = (rw_as_value){0};
    }
    return is_fine;
}

bool rw_as_load(rw_as_host *host, rw_as_place place, rw_as_value *value) {
    *value = (rw_as_value){0};
    if (place.type == RW_AS_OTHER)
        return rw_as_refuse(host, "a %s cannot be passed on as a Value",
                            rw_as_type_name(host->machine, place));
    if (place.type == RW_AS_VOID || !place.address)
        return true;
    if (place.type == RW_AS_ENUM)
        return load_enum(host, place, value);
    if (place.type == RW_AS_ARRAY)
        return load_array(host, place, value);
    if (place.type == RW_AS_BOOL) {
        *value = (rw_as_value){.kind = RW_AS_IS_BOOL, .boolean = RW_AS_AT(uint8_t, place.address)};
    } else if (is_integer(place.type)) {
        *value = (rw_as_value){.kind = RW_AS_IS_INT, .integer = load_integer(place)};
    } else if (place.type == RW_AS_FLOAT || place.type == RW_AS_DOUBLE) {
        value->kind = RW_AS_IS_NUMBER;
        value->number = place.type == RW_AS_DOUBLE ? RW_AS_AT(double, place.address)
                                                   : rw_widen_float(RW_AS_AT(float, place.address));
    } else if (place.type == RW_AS_STRING) {
        value->kind = RW_AS_IS_STRING;
        value->text = rw_as_text_retain(RW_AS_AT(rw_as_text *, place.address));
    } else if (place.type == RW_AS_VALUE) {
        *value = rw_as_retain(RW_AS_AT(rw_as_value, place.address));
    } else if (place.type == RW_AS_NODE) {
        value->node = RW_AS_AT(rw_node, place.address);
        value->kind = rw_node_is_null(value->node) ? RW_AS_IS_NIL : RW_AS_IS_NODE;
    } else {
        value->kind = kind_of_vector(place.type);
        memcpy(value->parts, place.address, rw_as_part_count(value->kind) * sizeof(double));
    }
    return true;
}

static bool refuse_kind(rw_as_host *host, const char *wanted, rw_as_value value) {
    return rw_as_refuse(host, "expected %s, not %s", wanted, rw_as_kind_text(value));
}

static bool store_integer(rw_as_host *host, rw_as_place place, rw_as_value value) {
    double number;
    if (!rw_as_number(value, &number))
        return refuse_kind(host, "a whole number", value);
    if (number != floor(number))
        return rw_as_refuse(host, "expected a whole number, not %g", number);
    bool is_signed = place.type <= RW_AS_INT64;
    int bits = bits_of(place.type);
    double end = ldexp(1, bits - (is_signed || bits == 64));
    bool is_exact = value.kind == RW_AS_IS_INT && place.type == RW_AS_INT64;
    if (!is_exact && (number >= end || number < (is_signed ? -end : 0)))
        return rw_as_refuse(host, "%.17g does not fit in the type %s", number,
                            rw_as_type_name(host->machine, place));
    int64_t integer = value.kind == RW_AS_IS_INT ? value.integer : (int64_t)number;
    if (bits == 8)
        RW_AS_AT(uint8_t, place.address) = (uint8_t)integer;
    else if (bits == 16)
        RW_AS_AT(uint16_t, place.address) = (uint16_t)integer;
    else if (bits == 32)
        RW_AS_AT(uint32_t, place.address) = (uint32_t)integer;
    else
        RW_AS_AT(int64_t, place.address) = integer;
    return true;
}

static bool store_real(rw_as_host *host, rw_as_place place, rw_as_value value) {
    double number;
    if (!rw_as_number(value, &number))
        return refuse_kind(host, "a number", value);
    if (place.type == RW_AS_FLOAT)
        RW_AS_AT(float, place.address) = (float)number;
    else
        RW_AS_AT(double, place.address) = number;
    return true;
}

static bool store_enum(rw_as_host *host, rw_as_place place, rw_as_value value) {
    if (value.kind != RW_AS_IS_STRING) {
        place.type = RW_AS_INT32;
        return store_integer(host, place, value);
    }
    rw_speller speller = {.typed = rw_as_bytes(value.text)};
    int number;
    const char *name;
    for (int i = 0; (name = rw_as_enum_option(host->machine, place, i, &number)); i++) {
        rw_speller_offer(&speller, name);
        if (rw_same_name(name, speller.typed)) {
            RW_AS_AT(int, place.address) = number;
            return true;
        }
    }
    return rw_as_refuse(host, "%s has no option '%.60s'%s", rw_as_type_name(host->machine, place),
                        speller.typed, rw_speller_hint(&speller));
}

/* From a list of numbers, or a table of x, y, z and w. Gives how many there are. */
static int read_parts(const rw_as_table *table, double parts[4]) {
    int count = 0;
    for (; count < 4; count++) {
        rw_as_value part = rw_as_table_get(table, &"xyzw"[count], 1);
        if (table->is_list && (uint32_t)count < table->members.count)
            part = table->members.items[count].value;
        if (!rw_as_number(part, &parts[count]))
            break;
    }
    return table->is_list && table->members.count != (uint32_t)count ? 0 : count;
}

static bool store_vector(rw_as_host *host, rw_as_place place, rw_as_value value) {
    double parts[4] = {0, 0, 0, 0};
    int count = rw_as_part_count(value.kind);
    memcpy(parts, value.parts, count * sizeof(double));
    if (value.kind == RW_AS_IS_TABLE)
        count = read_parts(value.table, parts);
    bool is_quat = place.type == RW_AS_QUAT;
    if (is_quat ? count != 4 : count != 2 && count != 3)
        return refuse_kind(host, is_quat ? "a quat" : "a vector", value);
    memcpy(place.address, parts, rw_as_part_count(kind_of_vector(place.type)) * sizeof(double));
    return true;
}

static bool store_array(rw_as_host *host, rw_as_place place, rw_as_value value) {
    const rw_as_table *list = value.kind == RW_AS_IS_TABLE ? value.table : NULL;
    if (!list || (!list->is_list && list->members.count > 0))
        return refuse_kind(host, "a list", value);
    if (rw_as_array_item(host->machine, place, 0).type == RW_AS_OTHER)
        return refuse_kind(host, rw_as_type_name(host->machine, place), value);
    if (!rw_as_array_resize(host->machine, place, list->members.count))
        return rw_as_refuse_memory(host);
    for (uint32_t i = 0; i < list->members.count; i++) {
        if (!rw_as_store(host, rw_as_array_item(host->machine, place, i),
                         list->members.items[i].value))
            return false;
    }
    return true;
}

bool rw_as_store(rw_as_host *host, rw_as_place place, rw_as_value value) {
    if (place.type == RW_AS_VOID)
        return true;
    if (is_integer(place.type))
        return store_integer(host, place, value);
    if (place.type == RW_AS_FLOAT || place.type == RW_AS_DOUBLE)
        return store_real(host, place, value);
    if (place.type >= RW_AS_VEC2 && place.type <= RW_AS_QUAT)
        return store_vector(host, place, value);
    if (place.type == RW_AS_ENUM)
        return store_enum(host, place, value);
    if (place.type == RW_AS_ARRAY)
        return store_array(host, place, value);
    if (place.type == RW_AS_VALUE) {
        rw_as_value old = RW_AS_AT(rw_as_value, place.address);
        RW_AS_AT(rw_as_value, place.address) = rw_as_retain(value);
        rw_as_release(old);
    } else if (place.type == RW_AS_STRING && value.kind == RW_AS_IS_STRING) {
        rw_as_text *old = RW_AS_AT(rw_as_text *, place.address);
        RW_AS_AT(rw_as_text *, place.address) = rw_as_text_retain(value.text);
        rw_as_text_release(old);
    } else if (place.type == RW_AS_BOOL && value.kind <= RW_AS_IS_BOOL) {
        RW_AS_AT(bool, place.address) = value.kind == RW_AS_IS_BOOL && value.boolean;
    } else if (place.type == RW_AS_NODE && value.kind == RW_AS_IS_NODE) {
        RW_AS_AT(rw_node, place.address) = value.node;
    } else if (place.type == RW_AS_NODE && value.kind == RW_AS_IS_NIL) {
        RW_AS_AT(rw_node, place.address) = (rw_node){0};
    } else {
        return rw_as_refuse(host, "expected a %s, not %s", rw_as_type_name(host->machine, place),
                            rw_as_kind_text(value));
    }
    return true;
}

bool rw_as_give(rw_as_frame *frame, rw_as_value value) {
    bool is_fine = rw_as_store(frame->host, frame->result, value);
    rw_as_release(value);
    return is_fine;
}
