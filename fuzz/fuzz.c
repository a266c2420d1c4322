#include "fuzz.h"

#include "core/text/text_editor.h"
#include "core/text/write.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void fuzz_require(bool holds, const char *what) {
    if (holds)
        return;
    fprintf(stderr, "it is not so that %s\n", what);
    abort();
}

static void edit(rw_text_editor *editor, uint32_t choice) {
    rw_value *container = rw_text_editor_edit(editor);
    for (rw_value *member; rw_value_has_members(container) && container->first;
         container = member) {
        member = container->first;
        for (uint32_t steps = choice % container->count; steps > 0; steps--)
            member = member->next;
        choice = choice / 3 + 1;
        if (rw_value_has_members(member) && choice % 4 != 0)
            continue;
        if (choice % 3 == 0 && container->count > 1)
            rw_value_remove(container, member);
        else if (choice % 3 == 1 && !rw_value_get(container, "fuzzed_key"))
            rw_value_insert(container, member, member->key ? "fuzzed_key" : NULL,
                            rw_value_new_int(&editor->arena, 7));
        else
            rw_value_assign(member, rw_value_new_string(&editor->arena, "'\"#\n"));
        /* A refusal is allowed, since some texts cannot be mended; a wrong result is not. */
        fuzz_require(rw_text_editor_commit(editor) != RW_OK ||
                         rw_value_equal(editor->root, editor->wanted),
                     "an edit says what was wanted");
        return;
    }
}

void fuzz_parser(rw_syntax syntax, const uint8_t *bytes, size_t size) {
    rw_allocator allocator = rw_default_allocator();
    rw_text_editor read;
    rw_text_editor again;
    rw_text_editor_start(&read, &allocator, syntax, "\n");
    rw_text_editor_start(&again, &allocator, syntax, "\n");
    rw_buffer text = {.allocator = &allocator};
    if (rw_text_editor_open(&read, (const char *)bytes, size) == RW_OK) {
        if (syntax == RW_SYNTAX_TOML)
            rw_toml_table(&text, read.root, "");
        else
            rw_ron_value(&text, read.root);
        rw_status status = rw_text_editor_open(&again, rw_buffer_text(&text), text.length);
        fuzz_require(status == RW_OK && rw_value_equal(read.root, again.root),
                     "what is written reads back the same");
        edit(&read, (uint32_t)size * 2654435761U >> 8);
    }
    rw_buffer_free(&text);
    rw_text_editor_free(&read);
    rw_text_editor_free(&again);
}

static rw_span contents_of(const rw_span *scene, const char *path) {
    static const char *const files[][2] = {
        {"project.toml", "layers = ['Ghosts']"},
        {"components/link.toml", "to = { type = 'node' }\nall = { type = 'list', of = 'node' }"},
        {"prefabs/lamp.toml", "[[nodes]]\nname = 'Lamp'\nlight = {}\nscript = 'a.x'\n"
                              "[[nodes]]\nid = 'bulb'\nparent = 'Lamp'\nlink.to = 'Lamp'"},
    };
    path += strncmp(path, "/game/", 6) == 0 ? 6 : 0;
    for (size_t i = 0; i < RW_COUNT(files); i++) {
        if (strcmp(path, files[i][0]) == 0)
            return (rw_span){files[i][1], files[i][1] + strlen(files[i][1])};
    }
    return strcmp(path, "scenes/main") == 0 || strcmp(path, "prefabs/self.toml") == 0
               ? *scene
               : (rw_span){0};
}

static rw_status stat_file(void *user, const char *path, rw_file_info *info) {
    static const char *const folders[] = {"/game", "/game/scenes", "/game/prefabs",
                                          "/game/components"};
    rw_span contents = contents_of(user, path);
    *info = (rw_file_info){contents.start ? RW_FILE_REGULAR : RW_FILE_FOLDER,
                           rw_span_length(contents), 1};
    bool is_there = contents.start != NULL;
    for (size_t i = 0; i < RW_COUNT(folders); i++)
        is_there |= strcmp(path, folders[i]) == 0;
    return is_there ? RW_OK : RW_NOT_FOUND;
}

static rw_status read_file(void *user, const char *path, void *bytes, size_t *size) {
    rw_span contents = contents_of(user, path);
    if (!contents.start)
        return RW_NOT_FOUND;
    memcpy(bytes, contents.start, *size);
    return RW_OK;
}

static rw_status list_folder(void *user, const char *folder,
                             rw_status (*visit)(void *context, const char *name), void *context) {
    (void)user;
    return strcmp(folder, "/game/components") == 0 ? visit(context, "link.toml") : RW_NOT_FOUND;
}

static rw_status resolve_path(void *user, const char *path, char resolved[RW_PATH_SIZE]) {
    snprintf(resolved, RW_PATH_SIZE, "%s", path);
    return stat_file(user, path, &(rw_file_info){0});
}

rw_engine_options fuzz_project(const rw_span *scene) {
    rw_engine_options options = rw_default_engine_options();
    options.world.reporter = (rw_reporter){0};
    options.world.files = (rw_files){.stat = stat_file,
                                     .read = read_file,
                                     .list = list_folder,
                                     .resolve = resolve_path,
                                     .user = (void *)scene};
    return options;
}
