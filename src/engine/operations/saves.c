#include "engine/operations/topics.h"

static rw_status read_name(rw_call *call, const char **slot) {
    rw_author author;
    rw_call_author(call, &author);
    return rw_call_verdict(call, &author,
                           rw_read_text(&author.reader, call->arguments[0].value, "slot", slot));
}

static rw_status write_slot(rw_call *call) {
    const char *slot;
    rw_status status = read_name(call, &slot);
    return status == RW_OK ? rw_save_write(call->engine, slot, call->arguments[1].value) : status;
}

/* A damaged save is a warning and nil, so that a game can go on as if new. */
static rw_status read_slot(rw_call *call) {
    const char *slot;
    rw_status status = read_name(call, &slot);
    if (status == RW_OK)
        status = rw_save_read(call->engine, slot, &call->result.value);
    if (status != RW_IO)
        return status == RW_NOT_FOUND ? RW_OK : status;
    call->reason = rw_arena_string(call->arena, call->message);
    return call->reason ? RW_CALL_WARNS : RW_NO_MEMORY;
}

static rw_status delete_slot(rw_call *call) {
    const char *slot;
    rw_status status = read_name(call, &slot);
    if (status == RW_OK)
        status = rw_save_delete(call->engine, slot);
    call->result.boolean = status == RW_OK;
    return status == RW_NOT_FOUND ? RW_OK : status;
}

static rw_status list_slots(rw_call *call) {
    rw_names slots;
    rw_status status = rw_save_list(call->engine, &slots);
    return status == RW_OK ? rw_call_give_names(call, slots) : status;
}

static const rw_operation rows[] = {
    {"save.write(slot: string|integer, data: table)", write_slot,
     .doc = "Writes numbers, strings, booleans, vectors and tables of them, whole or not at all. "
            "A damaged file in the slot is kept under another name.",
     .c = "rw_save_write"},
    {"save.read(slot: string|integer) -> table?, string?", read_slot,
     .doc = "Nil if the slot is empty. If its file is damaged or cannot be read, nil and the "
            "reason, with a warning.",
     .c = "rw_save_read"},
    {"save.list() -> string[]", list_slots,
     .doc = "The names of the slots that are not empty, sorted. Damaged ones are among them.",
     .c = "rw_save_list"},
    {"save.delete(slot: string|integer) -> boolean", delete_slot,
     .doc = "Empties a slot, and gives false if it was empty. A damaged file is kept under "
            "another name.",
     .c = "rw_save_delete"},
};

const rw_topic rw_saves_topic = {"Save games", rows, RW_COUNT(rows)};
