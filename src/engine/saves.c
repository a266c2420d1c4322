/* Save games: one RON file for each slot. */
#include "core/base/files.h"
#include "core/base/path.h"
#include "core/base/utf8.h"
#include "core/text/parse.h"
#include "core/text/write.h"
#include "engine/state.h"
#include "platform/folders.h"
#include "rowan/extend/sort.h"
#include "rowan/game.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    LONGEST_NAME = 100,
};

static const char extension[] = ".ron";

static bool is_safe_in_a_name(char character) {
    return (unsigned char)character >= ' ' && !strchr("/\\:*?\"<>|\x7F", character);
}

/* A game without a title goes by its folder's name. */
static bool find_data_folder(const rw_engine *engine, char folder[RW_PATH_SIZE]) {
    const char *title = engine->project.has_title ? engine->project.title
                                                  : rw_path_name(engine->library->real_root);
    char name[LONGEST_NAME + 1];
    snprintf(name, sizeof name, "%s", *title ? title : "game");
    for (char *at = name; *at; at++) {
        if (!is_safe_in_a_name(*at) || (at == name && *at == '.'))
            *at = '_';
    }
    return rw_user_file(RW_USER_DATA, name, folder);
}

static rw_status find_folder(rw_engine *engine, char folder[RW_PATH_SIZE]) {
    const char *given = engine->options.save_folder;
    if (given)
        return snprintf(folder, RW_PATH_SIZE, "%s", given) < RW_PATH_SIZE ? RW_OK : RW_LIMIT;
    if (!find_data_folder(engine, folder))
        return rw_engine_fail(engine, RW_INVALID,
                              "there is no folder for save games: set " RW_DATA_VARIABLES);
    return RW_OK;
}

static bool can_name_a_slot(const char *slot) {
    bool is_safe = slot[0] != '\0' && slot[0] != '.' && strlen(slot) <= LONGEST_NAME;
    for (const char *at = slot; *at; at++)
        is_safe &= is_safe_in_a_name(*at);
    return is_safe;
}

static rw_status find_file(rw_engine *engine, const char *slot, char path[RW_PATH_SIZE]) {
    if (!can_name_a_slot(slot))
        return rw_engine_fail(engine, RW_INVALID,
                              "'%.100s' cannot name a slot: it must be a plain file name", slot);
    char folder[RW_PATH_SIZE];
    rw_status status = find_folder(engine, folder);
    if (status == RW_OK &&
        snprintf(path, RW_PATH_SIZE, "%s/%s%s", folder, slot, extension) >= RW_PATH_SIZE)
        return RW_LIMIT;
    return status;
}

/* RW_NOT_FOUND for an empty slot. RW_INVALID for a file that is damaged or cannot be read, and the
 * reporter is told why. */
static rw_status parse_slot(rw_engine *engine, const char *path, rw_reporter reporter,
                            rw_value **data) {
    rw_diagnostics diagnostics = {.reporter = reporter};
    rw_source source = {
        .allocator = rw_engine_allocator(engine), .diagnostics = &diagnostics, .name = path};
    rw_status status = rw_source_read(&source, &engine->world->files, path);
    if (status == RW_OK)
        status = rw_parse(&source, RW_SYNTAX_RON, NULL, &engine->call_arena, data);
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
static rw_status keep_if_damaged(rw_engine *engine, const char *path, char kept[RW_PATH_SIZE]) {
    const rw_files *files = &engine->world->files;
    rw_value *data;
    rw_status status = parse_slot(engine, path, (rw_reporter){0}, &data);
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
static rw_status replace_slot(rw_engine *engine, const char *path, const rw_buffer *text) {
    const rw_files *files = &engine->world->files;
    char kept[RW_PATH_SIZE];
    rw_status status = keep_if_damaged(engine, path, kept);
    if (status != RW_OK)
        return status;
    status = rw_file_replace(files, path, text->bytes, text->length);
    if (status != RW_OK && *kept)
        files->rename(files->user, kept, path);
    return status;
}

/* C may leave the length out. */
static bool is_text(const char *bytes, size_t length) {
    length = length ? length : strlen(bytes);
    return rw_utf8_valid_length(bytes, length) == length;
}

static const char *find_obstacle(const rw_value *value) {
    if (value->kind == RW_VALUE_NODE)
        return "a node cannot be saved; save its name or its path";
    if ((value->key && !is_text(value->key, value->key_length)) ||
        (value->kind == RW_VALUE_STRING && !is_text(value->text, value->count)))
        return "a string that is not UTF-8 text cannot be saved; has a character been cut in two?";
    return NULL;
}

static void keep_message(void *engine, const rw_diagnostic *diagnostic) {
    rw_engine_fail(engine, RW_INVALID, "it could not be read back: %s", diagnostic->message);
}

/* The copy has the lengths that C may leave out. The text is parsed, so that a good save is never
 * replaced by one that does not load. */
static rw_status spell(rw_engine *engine, rw_arena *arena, const rw_value *data, rw_buffer *text) {
    rw_value *copy = rw_value_copy(arena, data);
    if (!copy)
        return RW_NO_MEMORY;
    rw_ron_value(text, copy);
    return text->failed ? RW_NO_MEMORY
                        : rw_parse_text(text->bytes, text->length, RW_SYNTAX_RON,
                                        (rw_reporter){keep_message, engine}, arena, &copy);
}

rw_status rw_save_write(rw_engine *engine, const char *slot, const rw_value *data) {
    char path[RW_PATH_SIZE];
    rw_status status = find_file(engine, slot, path);
    if (status != RW_OK)
        return status;
    const char *fault = data ? rw_value_fault(data, find_obstacle) : "there is nothing to save";
    if (fault)
        return rw_engine_fail(engine, RW_INVALID, "%s", fault);
    if (!rw_value_has_members(data))
        return rw_engine_fail(engine, RW_INVALID, "expected a table to save, not %s",
                              rw_value_kind_text(data));
    rw_arena arena = {.allocator = rw_engine_allocator(engine)};
    rw_buffer text = {.allocator = arena.allocator};
    status = spell(engine, &arena, data, &text);
    bool is_explained = status == RW_INVALID;
    if (status == RW_OK)
        status = replace_slot(engine, path, &text);
    rw_buffer_free(&text);
    rw_arena_free(&arena);
    return status == RW_OK || is_explained
               ? status
               : rw_engine_fail(engine, status, "cannot write '%.400s': %s", path,
                                rw_status_text(status));
}

static void keep_reason(void *engine, const rw_diagnostic *diagnostic) {
    if (diagnostic->file)
        rw_engine_fail(engine, RW_IO, "%s:%u: %s", diagnostic->file, diagnostic->line,
                       diagnostic->message);
    else
        rw_engine_fail(engine, RW_IO, "%s", diagnostic->message);
}

rw_status rw_save_read(rw_engine *engine, const char *slot, const rw_value **data) {
    char path[RW_PATH_SIZE];
    *data = NULL;
    rw_status status = find_file(engine, slot, path);
    if (status != RW_OK)
        return status;
    rw_value *parsed = NULL;
    status = parse_slot(engine, path, (rw_reporter){keep_reason, engine}, &parsed);
    *data = status == RW_OK ? parsed : NULL;
    if (status == RW_NOT_FOUND)
        return rw_engine_fail(engine, status, "the slot '%s' is empty", slot);
    return status == RW_INVALID ? RW_IO : status;
}

rw_status rw_save_delete(rw_engine *engine, const char *slot) {
    const rw_files *files = &engine->world->files;
    char path[RW_PATH_SIZE];
    char kept[RW_PATH_SIZE];
    rw_status status = find_file(engine, slot, path);
    if (status != RW_OK)
        return status;
    status = keep_if_damaged(engine, path, kept);
    if (status == RW_OK && !*kept)
        status = files->remove(files->user, path);
    if (status == RW_OK || status == RW_NOT_FOUND)
        return status;
    return rw_engine_fail(engine, status, "cannot delete '%.400s': %s", path,
                          rw_status_text(status));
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
    rw_sort(files->names, count, sizeof *files->names, rw_compare_texts);
    return true;
}

rw_status rw_save_list(rw_engine *engine, rw_names *slots) {
    char folder[RW_PATH_SIZE];
    rw_listing files;
    *slots = (rw_names){0};
    rw_status status = find_folder(engine, folder);
    if (status != RW_OK)
        return status;
    status = rw_folder_list(&engine->world->files, &engine->call_arena, folder, &files);
    if (status != RW_OK)
        return rw_engine_fail(engine, status, "cannot list '%.400s': %s", folder,
                              rw_status_text(status));
    if (!keep_slots(&engine->call_arena, &files))
        return RW_NO_MEMORY;
    *slots = (rw_names){files.names, files.count};
    return RW_OK;
}
