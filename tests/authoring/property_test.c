/* Seeded edits of every form of scene. */
#include "authoring/desk.h"
#include "authoring/document/convert.h"
#include "authoring/merge/compare.h"
#include "core/base/spelling.h"

#include <stdlib.h>

WORKSHOP_SUITE(edit_properties);

/* ROWAN_SEEDS=1000 makes a longer hunt. */
static uint64_t seed_count(uint64_t usual) {
    const char *given = getenv("ROWAN_SEEDS");
    return given ? strtoull(given, NULL, 10) : usual;
}

static void expect_and_free(char *got, const char *expected, const char *about) {
    cr_assert(strcmp(got, expected) == 0, "%s\ngot:\n%s\nexpected:\n%s", about, got, expected);
    free(got);
}

/* A refusal must have a reason, and that must not be the splicer's giving up. */
static rw_status run_random_command(rw_session *session, uint64_t *seed, char line[512]) {
    desk_random_command(session, seed, line);
    char *before = desk_text(session);
    shop->log = (test_log){0};
    rw_status status = rw_edit_run(session, line);
    if (status != RW_OK) {
        cr_assert(shop->log.errors > 0 && !strstr(shop->log.text, "cannot be written"),
                  "%s: %s\n%s", line, shop->log.text, before);
        expect_and_free(desk_text(session), before, line);
    }
    free(before);
    return status;
}

static void expect_world_of_its_text(rw_session *session, const char *line) {
    char *patched = desk_dump(rw_session_engine(session));
    char *loaded = desk_load(NULL, session);
    if (strcmp(patched, loaded) != 0)
        cr_assert_fail("after %s\n%s\npatched: %s\nloaded: %s", line, desk_text(session), patched,
                       loaded);
    free(patched);
    free(loaded);
}

Test(edit_properties, the_patched_world_is_the_one_that_the_text_loads) {
    desk_furnish();
    unsigned done = 0;
    for (uint64_t round = 0; round < seed_count(3); round++) {
        for (const desk_sample *sample = desk_samples; sample->path; sample++) {
            uint64_t seed = round * 100 + (uint64_t)(sample - desk_samples);
            rw_session *session = desk_open(shop, sample->path);
            expect_world_of_its_text(session, "opening");
            for (int step = 0; step < 50; step++) {
                char line[512];
                done += run_random_command(session, &seed, line) == RW_OK;
                if (test_random(&seed, 8) == 0)
                    rw_session_undo(session);
                expect_world_of_its_text(session, line);
            }
            rw_session_close(session);
        }
    }
    cr_expect_gt(done, 150 * seed_count(3));
}

Test(edit_properties, a_thousand_edits_undo_to_the_first_bytes_and_redo_to_the_last) {
    desk_furnish();
    for (size_t i = 0; i <= 3; i += 3) {
        uint64_t seed = i;
        rw_session *session = desk_open(shop, desk_samples[i].path);
        rw_world *world = rw_engine_world(rw_session_engine(session));
        char *first_world = desk_dump(rw_session_engine(session));
        for (int edits = 0; edits < 1000;) {
            char line[512];
            edits += run_random_command(session, &seed, line) == RW_OK;
            if (rw_world_node_count(world) > 60)
                rw_edit_delete(
                    session,
                    (rw_nodes){(rw_node[]){rw_node_first_child(world, rw_world_root(world))}, 1});
        }
        char *last = desk_text(session);
        char *last_world = desk_dump(rw_session_engine(session));
        while (rw_session_undo(session) == RW_OK)
            continue;
        expect_and_free(desk_text(session), desk_samples[i].text, "undone");
        expect_and_free(desk_dump(rw_session_engine(session)), first_world, "undone");
        cr_expect(!rw_session_is_modified(session));
        while (rw_session_redo(session) == RW_OK)
            continue;
        expect_and_free(desk_text(session), last, "redone");
        expect_and_free(desk_dump(rw_session_engine(session)), last_world, "redone");
        free(first_world);
        free(last);
        free(last_world);
        rw_session_close(session);
    }
}

/* Leaves the edited scene in the file `path`, and no other file changed. */
static void edit_into(const char *from, const char *path, uint64_t seed, int edits) {
    rw_session_options options = desk_options(shop);
    options.engine.seed = seed;
    rw_session *session;
    cr_assert_eq(rw_session_open(from, &options, &session), RW_OK, "%s", shop->log.text);
    while (edits-- > 0) {
        char line[512];
        desk_random_command(session, &seed, line);
        if (!strstr(line, "save-prefab") && !strstr(line, "apply-override") && !strstr(line, " id"))
            rw_edit_run(session, line);
    }
    rw_allocator allocator = rw_default_allocator();
    rw_buffer bytes = {.allocator = &allocator};
    cr_assert_eq(rw_session_encode(session, path, &bytes), RW_OK);
    workshop_write(path, rw_buffer_text(&bytes));
    rw_buffer_free(&bytes);
    rw_session_close(session);
    shop->log = (test_log){0};
}

typedef struct files_read {
    rw_allocator allocator;
    rw_diagnostics diagnostics;
    rw_source sources[3];
    rw_buffer out;
} files_read;

/* The difference of two files, or the merge of three. The caller frees it. */
static char *compare(rw_engine *engine, const char *const paths[3], uint32_t *conflicts) {
    files_read job = {rw_default_allocator(), .out.allocator = &job.allocator};
    rw_files files = rw_default_files();
    for (int i = 0; i < 3 && paths[i]; i++) {
        job.sources[i] = (rw_source){&job.allocator, &job.diagnostics, .name = paths[i]};
        cr_assert_eq(rw_source_read(&job.sources[i], &files, paths[i]), RW_OK);
    }
    rw_library *library = rw_engine_library(engine);
    rw_merge_sources sources = {&job.sources[0], &job.sources[1], &job.sources[2]};
    rw_status status = paths[2] ? rw_merge(library, sources, "merged", &job.out, conflicts)
                                : rw_diff(library, sources.base, sources.ours, &job.out);
    cr_assert_eq(status, RW_OK, "%s\n%s\n%s", job.sources[0].text, job.sources[1].text,
                 paths[2] ? job.sources[2].text : "");
    char *text = strdup(rw_buffer_text(&job.out));
    for (int i = 0; i < 3; i++)
        rw_source_free(&job.sources[i]);
    rw_buffer_free(&job.out);
    return text;
}

static rw_engine *open_engine(void) {
    rw_engine *engine;
    rw_engine_options options = desk_options(shop).engine;
    cr_assert_eq(rw_engine_create(".", &options, &engine), RW_OK);
    return engine;
}

Test(edit_properties, converting_there_and_back_keeps_the_dump) {
    desk_furnish();
    for (uint64_t seed = 0; seed < seed_count(3); seed++) {
        for (const desk_sample *sample = desk_samples; sample->path; sample++) {
            const char *edited =
                rw_ends_with(sample->path, ".ron") ? "scenes/edited.ron" : "scenes/edited.toml";
            const char *other =
                rw_ends_with(sample->path, ".ron") ? "scenes/other.toml" : "scenes/other.ron";
            edit_into(sample->path, edited, seed, (int)seed * 25 % 100);
            char *dump = desk_load(edited, NULL);
            cr_assert(strncmp(dump, "\"nodes\"", 7) == 0, "%s", dump);
            edit_into(edited, other, 0, 0);
            expect_and_free(desk_load(other, NULL), dump, other);
            edit_into(other, edited, 0, 0);
            expect_and_free(desk_load(edited, NULL), dump, edited);
            free(dump);
        }
    }
}

static void settle_all(const char *path, uint64_t *seed) {
    rw_session *session = desk_open(shop, path);
    rw_allocator allocator = rw_default_allocator();
    rw_arena arena = {.allocator = &allocator};
    char *before = desk_text(session);
    for (const rw_session_conflict *conflict; (conflict = rw_session_conflicts(session, &arena));) {
        shop->log = (test_log){0};
        rw_status status = rw_edit_resolve(session, rw_session_node(session, conflict->node),
                                           conflict->key, test_random(seed, 4) > 0);
        cr_assert_eq(status, RW_OK, "%s\n%s\n%s", conflict->text, shop->log.text, before);
        expect_world_of_its_text(session, conflict->text);
    }
    free(before);
    rw_arena_free(&arena);
    rw_session_close(session);
}

static void check_merges(rw_engine *engine, const char *base, const char *ours, const char *theirs,
                         const char *merged) {
    uint32_t conflicts = 0;
    /* A merge gathers a node whose tables have others between them. */
    char *text = strstr(base, "scattered")
                     ? compare(engine, (const char *[]){ours, ours, ours}, &conflicts)
                     : desk_read(ours);
    expect_and_free(compare(engine, (const char *[]){base, ours, base}, &conflicts), text,
                    "only we have changed it");
    expect_and_free(compare(engine, (const char *[]){base, ours, ours}, &conflicts), text,
                    "both have done the same");
    cr_assert_eq(conflicts, 0);
    free(text);

    text = compare(engine, (const char *[]){base, base, theirs}, &conflicts);
    workshop_write(merged, text);
    char *dump = desk_load(theirs, NULL);
    cr_assert_eq(conflicts, 0, "%s", text);
    expect_and_free(desk_load(merged, NULL), dump, text);
    expect_and_free(compare(engine, (const char *[]){theirs, merged, NULL}, NULL), "", text);
    free(dump);
    free(text);

    text = compare(engine, (const char *[]){base, ours, theirs}, &conflicts);
    workshop_write(merged, text);
    dump = desk_load(merged, NULL);
    cr_assert(strncmp(dump, "\"nodes\"", 7) == 0, "%s\n%s\nours:\n%s\ntheirs:\n%s", dump, text,
              desk_read(ours), desk_read(theirs));
    cr_assert_eq(conflicts > 0, strstr(text, RW_CONFLICT_MARK) != NULL);
    settle_all(merged, &(uint64_t){strlen(text)});
    free(dump);
    free(text);
}

Test(edit_properties, a_merge_loads_and_takes_a_lone_side_whole) {
    desk_furnish();
    rw_engine *engine = open_engine();
    for (uint64_t seed = 0; seed < seed_count(4); seed++) {
        for (const desk_sample *sample = desk_samples; sample->path; sample++) {
            bool is_ron = rw_ends_with(sample->path, ".ron");
            const char *ours = is_ron ? "scenes/ours.ron" : "scenes/ours.toml";
            const char *theirs = is_ron ? "scenes/theirs.ron" : "scenes/theirs.toml";
            edit_into(sample->path, ours, 2 * seed + 1, 4 + (int)seed % 5 * 6);
            edit_into(sample->path, theirs, 2 * seed + 2, 4 + (int)seed % 5 * 6);
            check_merges(engine, sample->path, ours, theirs,
                         is_ron ? "scenes/merged.ron" : "scenes/merged.toml");
        }
    }
    rw_engine_destroy(engine);
}

/* Blanks, line breaks and comments go in at random, and whatever still parses must join again. */
Test(edit_properties, splitting_and_joining_is_the_identity) {
    static const char *const fillers[] = {
        " ", "\t", "\n", "\r\n", "\n\n", "# [[nodes]] \"\n", "// ], \"\n", "/* ( */", ","};
    desk_furnish();
    rw_engine *engine = open_engine();
    rw_allocator allocator = rw_default_allocator();
    unsigned parsed = 0;
    for (uint64_t round = 0, seed = 1; round < 100 * seed_count(20); round++) {
        const desk_sample *sample = &desk_samples[round % 7];
        rw_buffer text = {.allocator = &allocator};
        rw_buffer bytes = {.allocator = &allocator};
        for (const char *at = sample->text; *at; rw_buffer_add_char(&text, *at++)) {
            if (strchr(" \n[(", *at) && test_random(&seed, 40) == 0)
                rw_buffer_add_text(&text, fillers[test_random(&seed, RW_COUNT(fillers))]);
        }
        rw_encode_text(&bytes, (rw_encoding)test_random(&seed, 4), rw_buffer_text(&text),
                       text.length);
        rw_source source = {&allocator, &(rw_diagnostics){.strict = false}, .name = sample->path};
        rw_document document = {rw_engine_library(engine), .arena.allocator = &allocator};
        if (rw_source_set_text(&source, bytes.bytes, bytes.length) == RW_OK &&
            rw_document_read(&document, &source) == RW_OK) {
            rw_buffer_clear(&text);
            rw_document_encode(&document, &text);
            cr_assert(rw_same_span(rw_buffer_span(&text), rw_buffer_span(&bytes)), "%s",
                      source.text);
            parsed++;
        }
        rw_document_free(&document);
        rw_source_free(&source);
        rw_buffer_free(&text);
        rw_buffer_free(&bytes);
    }
    cr_expect_gt(parsed, 1000);
    rw_engine_destroy(engine);
}
