#include "authoring/export/project_file.h"

#include "core/base/files.h"
#include "core/base/utf8.h"
#include "core/text/parse.h"
#include "core/text/text_editor.h"
#include "rowan/extend/value.h"

#include <string.h>

static rw_status put(rw_text_editor *editor, const char *key, const char *text) {
    rw_value *settings = rw_text_editor_edit(editor);
    char *valid = rw_arena_string(&editor->arena, text);
    if (!settings || !valid)
        return RW_NO_MEMORY;
    size_t length = strlen(valid);
    for (size_t at = 0; (at += rw_utf8_valid_length(valid + at, length - at)) < length;)
        valid[at] = '_';
    settings->kind = RW_VALUE_TABLE; /* RON's `()` is read as no value */
    const rw_value *old = rw_value_get_loosely(settings, key);
    if (!rw_value_put(settings, old ? old->key : key, rw_value_new_string(&editor->arena, valid)))
        return RW_NO_MEMORY;
    return rw_text_editor_commit(editor);
}

rw_status rw_project_file_set(const rw_world_options *doors, const char *file, const char *key,
                              const char *text) {
    rw_diagnostics unheard = {0};
    rw_source source = {&doors->allocator, &unheard, .name = file};
    rw_status status = rw_source_read(&source, &doors->files, file);
    if (status == RW_OK) {
        rw_text_editor editor;
        rw_text_editor_start(&editor, &doors->allocator, rw_detect_syntax(&source), "\n");
        status = rw_text_editor_open(&editor, source.text, source.length);
        if (status == RW_OK)
            status = put(&editor, key, text);
        if (status == RW_OK)
            status = rw_file_replace(&doors->files, file, editor.source.text, editor.source.length);
        rw_text_editor_free(&editor);
    }
    rw_source_free(&source);
    return status;
}
