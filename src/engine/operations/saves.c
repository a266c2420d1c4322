/* Save games: one RON file for each slot. */
#include "core/base/files.h"
#include "core/base/path.h"
#include "core/base/process.h"
#include "core/text/parse.h"
#include "core/text/utf8.h"
#include "core/text/write.h"
#include "engine/operations/operations.h"
#include "engine/state.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    LONGEST_NAME = 100,
};

static const char extension[] = ".ron";

static bool is_safe_in_a_name(char character) {
    return (unsigned char)character >= ' ' && !strchr("/\\:*?\"<>|\x7F", character);
}

/* `$XDG_DATA_HOME/rowan/TITLE`. A game without a title goes by its folder's name. */
static bool find_data_folder(const rw_engine *engine, char folder[RW_PATH_SIZE]) {
    const char *title = engine->project.has_title ? engine->project.title
                                                  : rw_path_name(engine->library->real_root);
    char name[LONGEST_NAME + 1];
    snprintf(name, sizeof name, "%s", *title ? title : "game");
    for (char *at = name; *at; at++) {
        if (!is_safe_in_a_name(*at) || (at == name && *at == '.'))
            *at = '_';
    }
    return rw_user_file("XDG_DATA_HOME", ".local/share", name, folder);
}

static rw_status find_folder(rw_call *call, char folder[RW_PATH_SIZE]) {
    const char *given = call->engine->options.save_folder;
    if (given)
        return snprintf(folder, RW_PATH_SIZE, "%s", given) < RW_PATH_SIZE ? RW_OK : RW_LIMIT;
    if (!find_data_folder(call->engine, folder))
        return rw_call_fail(call, "there is no folder for save games: set HOME or XDG_DATA_HOME");
    return RW_OK;
}

static bool can_name_a_slot(const char *slot) {
    bool is_safe = slot[0] != '\0' && slot[0] != '.' && strlen(slot) <= LONGEST_NAME;
    for (const char *at = slot; *at; at++)
        is_safe &= is_safe_in_a_name(*at);
    return is_safe;
}

static rw_status find_file(rw_call *call, char path[RW_PATH_SIZE]) {
    rw_author author;
    rw_call_author(call, &author);
    const char *slot;
    rw_status status = rw_read_text(&author.reader, call->arguments[0].value, "slot", &slot);
    if (status != RW_OK)
        return rw_call_verdict(call, &author, status);
    if (!can_name_a_slot(slot))
        return rw_call_fail(call, "'%.100s' cannot name a slot: it must be a plain file name",
                            slot);
    char folder[RW_PATH_SIZE];
    status = find_folder(call, folder);
    if (status == RW_OK &&
        snprintf(path, RW_PATH_SIZE, "%s/%s%s", folder, slot, extension) >= RW_PATH_SIZE)
        return RW_LIMIT;
    return status;
}

/* RW_NOT_FOUND for an empty slot. RW_INVALID for a file that is damaged or cannot be read, and the
 * reporter is told why. */
static rw_status parse_slot(rw_call *call, const char *path, rw_reporter reporter,
                            rw_value **data) {
    rw_diagnostics diagnostics = {.reporter = reporter};
    rw_source source = {
        .allocator = call->arena->allocator, .diagnostics = &diagnostics, .name = path};
    rw_status status = rw_source_read(&source, &call->world->files, path);
    if (status == RW_OK)
        status = rw_parse(&source, RW_SYNTAX_RON, NULL, call->arena, data);
    if (status == RW_OK && !rw_value_has_members(*data)) {
        rw_source_report(&source, RW_ERROR, 0, "expected a table, not %s",
                         rw_value_kind_text(*data));
        status = RW_INVALID;
    }
    rw_source_free(&source);
    if (status == RW_OK || status == RW_NOT_FOUND || status == RW_NO_MEMORY)
        return status;
    if (diagnostics.errors == 0)
        rw_report(&diagnostics, RW_ERROR, (rw_location){0}, "cannot read '%.400s': %s", path,
                  rw_file_failure_text(status));
    return RW_INVALID;
}

/* Renames a slot's file if it is damaged, to a name that no file has. `kept` is then that name, and
 * otherwise empty. */
static rw_status keep_if_damaged(rw_call *call, const char *path, char kept[RW_PATH_SIZE]) {
    const rw_files *files = &call->world->files;
    rw_value *data;
    rw_status status = parse_slot(call, path, (rw_reporter){0}, &data);
    *kept = '\0';
    if (status != RW_INVALID)
        return status == RW_NO_MEMORY ? status : RW_OK;
    rw_file_info info;
    unsigned number = 0;
    do {
        if (snprintf(kept, RW_PATH_SIZE, "%s.damaged-%u", path, ++number) >= RW_PATH_SIZE)
            return RW_LIMIT;
        status = files->stat(files->user, kept, &info);
    } while (status == RW_OK);
    return status == RW_NOT_FOUND ? files->rename(files->user, path, kept) : status;
}

/* A failure leaves the slot as it was. */
static rw_status replace_slot(rw_call *call, const char *path, const rw_buffer *text) {
    const rw_files *files = &call->world->files;
    char kept[RW_PATH_SIZE];
    rw_status status = keep_if_damaged(call, path, kept);
    if (status != RW_OK)
        return status;
    status = rw_file_replace(files, path, text->bytes, text->length);
    if (status != RW_OK && *kept)
        files->rename(files->user, kept, path);
    return status;
}

static bool is_text(const char *bytes, size_t length) {
    return rw_utf8_valid_length(bytes, length) == length;
}

/* Why the value could not be read back, or NULL. */
static const char *find_obstacle(const rw_value *value) {
    if (value->kind == RW_VALUE_NODE)
        return "a node cannot be saved; save its name or its path";
    if ((value->key && !is_text(value->key, value->key_length)) ||
        (value->kind == RW_VALUE_STRING && !is_text(value->text, value->count)))
        return "a string that is not UTF-8 text cannot be saved; has a character been cut in two?";
    const char *obstacle = NULL;
    for (const rw_value *member = rw_value_first(value); member && !obstacle; member = member->next)
        obstacle = find_obstacle(member);
    return obstacle;
}

static rw_status write_slot(rw_call *call) {
    const rw_value *data = call->arguments[1].value;
    char path[RW_PATH_SIZE];
    rw_status status = find_file(call, path);
    if (status != RW_OK)
        return status;
    if (!rw_value_has_members(data))
        return rw_call_fail(call, "expected a table to save, not %s", rw_value_kind_text(data));
    const char *obstacle = find_obstacle(data);
    if (obstacle)
        return rw_call_fail(call, "%s", obstacle);
    rw_buffer text = {.allocator = call->arena->allocator};
    rw_ron_value(&text, data);
    status = text.failed ? RW_NO_MEMORY : replace_slot(call, path, &text);
    rw_buffer_free(&text);
    return status == RW_OK
               ? RW_OK
               : rw_call_fail(call, "cannot write '%.400s': %s", path, rw_status_text(status));
}

/* A damaged save is a warning and nil, so that a game can go on as if new. */
static rw_status read_slot(rw_call *call) {
    char path[RW_PATH_SIZE];
    rw_status status = find_file(call, path);
    if (status != RW_OK)
        return status;
    rw_value *data = NULL;
    status = parse_slot(call, path, (rw_reporter){rw_call_keep_diagnostic, call}, &data);
    call->result.value = status == RW_OK ? data : NULL;
    if (status != RW_INVALID)
        return status == RW_NOT_FOUND ? RW_OK : status;
    call->reason = rw_arena_string(call->arena, call->message);
    return call->reason ? RW_CALL_WARNS : RW_NO_MEMORY;
}

static rw_status delete_slot(rw_call *call) {
    const rw_files *files = &call->world->files;
    char path[RW_PATH_SIZE];
    char kept[RW_PATH_SIZE];
    rw_status status = find_file(call, path);
    if (status != RW_OK)
        return status;
    status = keep_if_damaged(call, path, kept);
    if (status == RW_OK && !*kept)
        status = files->remove(files->user, path);
    call->result.boolean = status == RW_OK;
    if (status == RW_OK || status == RW_NOT_FOUND)
        return RW_OK;
    return rw_call_fail(call, "cannot delete '%.400s': %s", path, rw_status_text(status));
}

static int compare_names(const void *first, const void *second) {
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

/* Cuts a folder's files down to the names of slots. False when memory runs out. */
static bool keep_slots(rw_arena *arena, rw_listing *files) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < files->count; i++) {
        const char *ending = strrchr(files->names[i], '.');
        if (!ending || strcmp(ending, extension) != 0)
            continue;
        const char *slot =
            rw_arena_text(arena, files->names[i], (size_t)(ending - files->names[i]));
        if (!slot)
            return false;
        if (can_name_a_slot(slot))
            files->names[count++] = slot;
    }
    files->count = count;
    if (count > 1)
        qsort(files->names, count, sizeof *files->names, compare_names);
    return true;
}

static rw_status list_slots(rw_call *call) {
    char folder[RW_PATH_SIZE];
    rw_listing slots;
    rw_status status = find_folder(call, folder);
    if (status != RW_OK)
        return status;
    status = rw_folder_list(&call->world->files, call->arena, folder, &slots);
    if (status != RW_OK)
        return rw_call_fail(call, "cannot list '%.400s': %s", folder, rw_status_text(status));
    rw_value *list = rw_value_new(call->arena, RW_VALUE_ARRAY);
    bool is_fine = keep_slots(call->arena, &slots);
    for (uint32_t i = 0; is_fine && i < slots.count; i++)
        is_fine = rw_value_append(list, NULL, rw_value_new_string(call->arena, slots.names[i]));
    return rw_call_give(call, is_fine ? list : NULL);
}

static const rw_operation rows[] = {
    {"save.write(slot: string|integer, data: table)", write_slot,
     .doc = "Writes numbers, strings, booleans, vectors and tables of them, whole or not at all. "
            "A damaged file in the slot is kept under another name."},
    {"save.read(slot: string|integer) -> table?, string?", read_slot,
     .doc = "Nil if the slot is empty. If its file is damaged or cannot be read, nil and the "
            "reason, with a warning."},
    {"save.list() -> string[]", list_slots,
     .doc = "The names of the slots that are not empty, sorted. Damaged ones are among them."},
    {"save.delete(slot: string|integer) -> boolean", delete_slot,
     .doc = "Empties a slot, and gives false if it was empty. A damaged file is kept under "
            "another name."},
};

rw_status rw_operations_add_saves(rw_engine *engine) {
    return rw_api_add(engine, "Save games", rows, RW_COUNT(rows), NULL);
}
