/* The sources keep to the order of folders that docs/architecture.md gives. */
#include "base/files.h"
#include "base/path.h"
#include "base/spelling.h"

#include <criterion/criterion.h>

/* Each may include its own headers and those of the ones before it. */
static const char *const layers[] = {"rowan", "base",    "ecs",        "tree",    "text",
                                     "scene", "runtime", "simulation", "plugins", "edit",
                                     "ship",  "editor",  "cli",        "player"};

/* The public headers that librowan-core cannot answer for. */
static const char *const engine_headers[] = {"drawing.h", "engine.h", "input.h",  "operations.h",
                                             "plugin.h",  "rowan.h",  "terrain.h"};

typedef struct source {
    const char *name; /* as an #include spells it */
    RW_ARRAY(const char *) includes;
    bool is_on_path, is_done;
} source;

static rw_allocator allocator;
static rw_arena arena;
static RW_ARRAY(source) sources;

static void read_source(const char *path, const char *name) {
    static const char directive[] = "\n#include \"";
    rw_files files = rw_default_files();
    char *text;
    size_t size;
    cr_assert_eq(rw_file_read(&files, &allocator, path, &text, &size), RW_OK, "%s", path);
    source read = {.name = name};
    const char *lines = rw_arena_format(&arena, "\n%s", text);
    for (const char *at = lines; (at = strstr(at, directive));) {
        at += strlen(directive);
        const char *included = rw_arena_text(&arena, at, strcspn(at, "\""));
        cr_assert(rw_array_push(&allocator, &read.includes, included));
    }
    cr_assert(rw_array_push(&allocator, &sources, read));
    rw_free(&allocator, text);
}

static void read_folder(const char *base, const char *folder) {
    rw_files files = rw_default_files();
    rw_listing listing;
    const char *full = rw_arena_format(&arena, "%s/%s", base, folder);
    cr_assert_eq(rw_folder_list(&files, &arena, full, &listing), RW_OK);
    for (uint32_t i = 0; i < listing.count; i++) {
        const char *name = rw_arena_format(&arena, "%s%s", folder, listing.names[i]);
        const char *path = rw_arena_format(&arena, "%s/%s", base, name);
        if (rw_file_is(&files, path, RW_FILE_FOLDER))
            read_folder(base, rw_arena_format(&arena, "%s/", name));
        else if (rw_ends_with(name, ".c") || rw_ends_with(name, ".h") || rw_ends_with(name, "pp"))
            read_source(path, name);
    }
}

static void read_sources(void) {
    allocator = rw_default_allocator();
    arena.allocator = &allocator;
    read_folder(SOURCE_FOLDER "/include", "");
    read_folder(SOURCE_FOLDER "/src", "");
    cr_assert_gt(sources.count, 100);
}

static void free_sources(void) {
    for (uint32_t i = 0; i < sources.count; i++)
        rw_array_free(&allocator, &sources.items[i].includes);
    rw_array_free(&allocator, &sources);
    rw_arena_free(&arena);
}

TestSuite(layers, .init = read_sources, .fini = free_sources);

static size_t layer_of(const char *name) {
    size_t layer = 0;
    while (layer < RW_COUNT(layers) && !rw_path_within(layers[layer], name))
        layer++;
    cr_assert_lt(layer, RW_COUNT(layers), "%s is in no known folder", name);
    return layer;
}

/* A public header of the engine counts as the runtime's. */
static size_t rank_of(const char *name) {
    for (size_t i = 0; rw_has_prefix(name, "rowan/") && i < RW_COUNT(engine_headers); i++) {
        if (strcmp(rw_path_name(name), engine_headers[i]) == 0)
            return layer_of("runtime");
    }
    return layer_of(name);
}

/* Both are within plugins/. A file directly in it belongs to no plugin. */
static bool crosses_plugins(const char *name, const char *included) {
    const char *end = strchr(name + strlen("plugins/"), '/');
    return end && strncmp(name, included, (size_t)(end + 1 - name)) != 0;
}

Test(layers, a_folder_includes_only_those_before_it) {
    for (const source *file = sources.items; file < sources.items + sources.count; file++) {
        for (uint32_t i = 0; i < file->includes.count; i++) {
            const char *included = file->includes.items[i];
            bool is_allowed = rank_of(included) <= rank_of(file->name);
            if (rw_has_prefix(file->name, "rowan/"))
                is_allowed &= rw_has_prefix(included, "rowan/");
            if (rw_has_prefix(file->name, "plugins/") && rw_has_prefix(included, "plugins/"))
                is_allowed &= !crosses_plugins(file->name, included);
            cr_expect(is_allowed, "%s may not include %s", file->name, included);
        }
    }
}

static void follow(source *file) {
    file->is_on_path = true;
    for (uint32_t i = 0; !file->is_done && i < file->includes.count; i++) {
        for (source *next = sources.items; next < sources.items + sources.count; next++) {
            if (strcmp(next->name, file->includes.items[i]) != 0)
                continue;
            cr_assert_not(next->is_on_path, "%s and %s lie on a cycle", file->name, next->name);
            follow(next);
        }
    }
    file->is_on_path = false;
    file->is_done = true;
}

Test(layers, no_header_leads_back_to_itself) {
    for (uint32_t i = 0; i < sources.count; i++)
        follow(&sources.items[i]);
}
