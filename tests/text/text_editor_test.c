/* Texts that are edited through their values. */
#include "core/base/files.h"
#include "core/base/spelling.h"
#include "core/text/text_editor.h"
#include "support/doubles.h"

#include <criterion/criterion.h>
#include <ftw.h>
#include <string.h>

/* Gives `before` the values of `like`, and expects the text `after`. */
static void expect_edit(rw_syntax syntax, const char *before, const char *like, const char *after) {
    rw_allocator allocator = rw_default_allocator();
    rw_text_editor editors[2];
    for (int i = 0; i < 2; i++) {
        const char *text = i ? like : before;
        rw_text_editor_start(&editors[i], &allocator, syntax, strchr(before, '\r') ? "\r\n" : "\n");
        cr_assert_eq(rw_text_editor_open(&editors[i], text, strlen(text)), RW_OK, "%s", text);
    }
    editors[0].wanted = rw_text_editor_edit(&editors[1]);
    cr_expect_eq(rw_text_editor_commit(&editors[0]), RW_OK, "%s", before);
    cr_expect_str_eq(editors[0].source.text, after, "%s\nbecame\n%s", before,
                     editors[0].source.text);
    rw_text_editor_free(&editors[0]);
    rw_text_editor_free(&editors[1]);
}

Test(editor, toml_changes_as_little_as_it_can) {
    static const char *const cases[][3] = {
        {"a = [ 0.570710678118, 1e-9, 0x10 ] # c", "a = [0.570710678118, 2, 16]",
         "a = [ 0.570710678118, 2, 0x10 ] # c"},
        {"a = 'x'\nb = 'y'", "a = 'z'\nb = \"it's\"", "a = 'z'\nb = \"it's\""},
        {"  a = 1\r\n  c = 3", "a = 1\nb = 2\nc = 3\nd = 4",
         "  a = 1\r\n  b = 2\r\n  c = 3\r\n  d = 4"},
        {"a = 1 # one\nb = 2 # two\n", "b = 2", "b = 2 # two\n"},
        {"a   = 1 # one\n", "b = 1", "b   = 1 # one\n"},
        {"t = {}", "t.a = 1", "t = { a = 1 }"},
        {"t = { a = 1 }", "t = {}", "t = {}"},
        {"t = { a.x = 1, b = 2 }", "t = { a = { x = 1, y = 2 } }", "t = { a.x = 1, a.y = 2 }"},
        {"t.a = 1\nb = 2\n", "t = {}\nb = 2", "t = {}\nb = 2\n"},
        {"a = 1\n\n# about t\n[t]\nx = 1\n[t.u]\ny = 2\n[v]\n", "a = 1\nv = {}", "a = 1\n[v]\n"},
        {"[t.u]\ny = 2\n", "t = { u = { y = 2 }, x = 1 }", "[t.u]\ny = 2\n\n[t]\nx = 1\n"},
        {"[[s]]\na = 1\n[[s]]\na = 3\n", "s = [{ a = 1 }, { a = 2 }, { a = 3 }]",
         "[[s]]\na = 1\n\n[[s]]\na = 2\n[[s]]\na = 3\n"},
        {"l = [\n  1, # one\n  2 # two\n]", "l = [2, 3]", "l = [\n  2, # one\n  3 # two\n]"},
        {"l = [\n  1, # one\n  2 # two\n]", "l = [1, 2, 3]",
         "l = [\n  1, # one\n  2, # two\n  3\n]"},
        {"# about\n\n[t]\n", "a = 1\n[t]", "# about\na = 1\n\n[t]\n"},
    };
    for (size_t i = 0; i < RW_COUNT(cases); i++)
        expect_edit(RW_SYNTAX_TOML, cases[i][0], cases[i][1], cases[i][2]);
}

Test(editor, ron_changes_as_little_as_it_can) {
    static const char *const cases[][3] = {
        {"N(p: Some( 1 ), q: None)", "N(p: 2, q: Some(3))", "N(p: Some( 2 ), q: Some(3))"},
        {"N(p: Some(Some(1) /* ) */,), q: 1)", "N(p: None, q: 1)", "N(p: None, q: 1)"},
        {"N(a: Some(1), b: 2)", "N(b: 2)", "N(b: 2)"},
        {"N(a: 1, b: r#\"),\"#)", "N(a: 1)", "N(a: 1)"},
        {"[Ball( r: 1.50 )]", "[Capsule(r: 1.5, h: 2)]", "[Capsule( r: 1.50, h: 2 )]"},
        {"[\r\n\tA(), // a\r\n]", "[A(), B(x: 1)]", "[\r\n\tA(), // a\r\n\tB(x: 1),\r\n]"},
        {"[\n  A(), // a\n  B(), // b\n  C(), // c\n]", "[A(), C()]",
         "[\n  A(), // a\n  C(), // c\n]"},
        {"(a: 1)", "{\"a\": 1, \"b c\": 2}", "{\"a\": 1, \"b c\": 2}"},
        {"{(1, 2): 3, \"k\": 4}", "{(1, 2): 5}", "{(1, 2): 5}"},
    };
    for (size_t i = 0; i < RW_COUNT(cases); i++)
        expect_edit(RW_SYNTAX_RON, cases[i][0], cases[i][1], cases[i][2]);
}

static rw_value *random_value(rw_arena *arena, uint64_t *seed) {
    static const char *const texts[] = {"plain", "it's \"so\"\n", "# // ]"};
    uint32_t choice = test_random(seed, 6);
    if (choice < RW_COUNT(texts))
        return rw_value_new_string(arena, texts[choice]);
    if (choice == 3)
        return rw_value_new_number(arena, test_random(seed, 100) / 4.0);
    rw_value *container = rw_value_new(arena, choice == 4 ? RW_VALUE_ARRAY : RW_VALUE_TABLE);
    rw_value_append(container, choice == 4 ? NULL : "inner", random_value(arena, seed));
    return container;
}

static void mutate(rw_arena *arena, rw_value *container, uint64_t *seed) {
    rw_value *member = container->first;
    for (uint32_t steps = test_random(seed, container->count + 1); member && steps > 0; steps--)
        member = member->next;
    const char *key = container->kind == RW_VALUE_TABLE
                          ? rw_arena_format(arena, "k%u", test_random(seed, 1U << 30))
                          : NULL;
    uint32_t choice = test_random(seed, 6);
    if (member && rw_value_has_members(member) && choice > 2)
        mutate(arena, member, seed);
    else if (member && choice == 0 && container->count > 1)
        rw_value_remove(container, member);
    else if (member && choice == 1)
        rw_value_assign(member, random_value(arena, seed));
    else
        rw_value_insert(container, member, key, random_value(arena, seed));
}

static unsigned files_edited;

static int edit_file(const char *path, const struct stat *info, int kind, struct FTW *walk) {
    (void)walk;
    if (kind != FTW_F || info->st_size > 20000 ||
        !(rw_ends_with(path, ".toml") || rw_ends_with(path, ".ron")))
        return 0;
    rw_allocator allocator = rw_default_allocator();
    rw_files files = rw_default_files();
    rw_source source = {&allocator, &(rw_diagnostics){.strict = false}, .name = path};
    rw_text_editor editor;
    rw_text_editor_start(&editor, &allocator, rw_detect_syntax(&source), "\n");
    bool is_fit = rw_source_read(&source, &files, path) == RW_OK &&
                  strlen(source.text) == source.length &&
                  rw_text_editor_open(&editor, source.text, source.length) == RW_OK &&
                  rw_value_has_members(editor.root);
    for (uint64_t seed = (uint64_t)info->st_size, step = 0; is_fit && step < 25; step++) {
        mutate(&editor.arena, rw_text_editor_edit(&editor), &seed);
        cr_assert_eq(rw_text_editor_commit(&editor), RW_OK, "%s, step %d:\n%s", path, (int)step,
                     editor.source.text);
        cr_assert(rw_value_equal(editor.root, editor.wanted), "%s, step %d", path, (int)step);
    }
    files_edited += is_fit;
    rw_text_editor_free(&editor);
    rw_source_free(&source);
    return 0;
}

Test(editor, any_public_file_takes_any_edit) {
    if (nftw(SOURCE_FOLDER "/../shared/corpus", edit_file, 16, FTW_PHYS) != 0)
        cr_skip_test("the public corpus is not here");
    cr_expect_gt(files_edited, 200);
}
