/* Save games: one RON file for each slot. */
#include "base/files.h"
#include "base/path.h"
#include "base/process.h"
#include "runtime/operations.h"
#include "runtime/state.h"
#include "text/parse.h"
#include "text/utf8.h"
#include "text/write.h"

#include <stdio.h>

enum {
    LONGEST_NAME = 100,
};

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

static rw_status find_file(rw_call *call, char path[RW_PATH_SIZE]) {
    rw_author author;
    rw_call_author(call, &author);
    const char *slot;
    rw_status status = rw_read_text(&author.reader, call->arguments[0].value, "slot", &slot);
    if (status != RW_OK)
        return rw_call_verdict(call, &author, status);
    bool is_safe = slot[0] != '\0' && slot[0] != '.' && strlen(slot) <= LONGEST_NAME;
    for (const char *at = slot; *at; at++)
        is_safe &= is_safe_in_a_name(*at);
    if (!is_safe)
        return rw_call_fail(call, "'%.100s' cannot name a slot: it must be a plain file name",
                            slot);
    char own_folder[RW_PATH_SIZE];
    const char *folder = call->engine->options.save_folder;
    if (!folder && !find_data_folder(call->engine, own_folder))
        return rw_call_fail(call, "there is no folder for save games: set HOME or XDG_DATA_HOME");
    return snprintf(path, RW_PATH_SIZE, "%s/%s.ron", folder ? folder : own_folder, slot) <
                   RW_PATH_SIZE
               ? RW_OK
               : RW_LIMIT;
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
    status = text.failed ? RW_NO_MEMORY
                         : rw_file_replace(&call->world->files, path, text.bytes, text.length);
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
    rw_diagnostics diagnostics = {.reporter = {rw_call_keep_diagnostic, call}};
    rw_source source = {
        .allocator = call->arena->allocator, .diagnostics = &diagnostics, .name = path};
    rw_value *data = NULL;
    status = rw_source_read(&source, &call->world->files, path);
    if (status == RW_OK)
        status = rw_parse(&source, RW_SYNTAX_RON, NULL, call->arena, &data);
    if (status == RW_OK && !rw_value_has_members(data)) {
        rw_source_report(&source, RW_ERROR, 0, "expected a table, not %s",
                         rw_value_kind_text(data));
        status = RW_INVALID;
    }
    rw_source_free(&source);
    call->result.value = status == RW_OK ? data : NULL;
    if (status == RW_OK || status == RW_NOT_FOUND)
        return RW_OK;
    if (status == RW_INVALID)
        return RW_CALL_WARNS;
    return rw_call_fail(call, "cannot read '%.400s': %s", path, rw_file_failure_text(status));
}

static const rw_operation rows[] = {
    {"save.write(slot: string|integer, data: table)", write_slot,
     .doc = "Writes numbers, strings, booleans, vectors and tables of them, whole or not at all."},
    {"save.read(slot: string|integer) -> table?", read_slot,
     .doc = "Nil if the slot is empty, or, with a warning, if its file is damaged."},
};

rw_status rw_operations_add_saves(rw_engine *engine) {
    return rw_api_add(engine, "Save games", rows, RW_COUNT(rows), NULL);
}
