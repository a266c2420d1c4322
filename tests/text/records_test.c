#include "text/parsed.h"

#include <criterion/criterion.h>
#include <string.h>

static const char *const lists[] = {"nodes", "entities", NULL};

/* Notes each record as `LIST JSON <TEXT>`, with `+` after a scattered one. */
typedef struct notes {
    parsed file;
    char text[1024];
} notes;

static void note(notes *taken, const char *text) {
    strncat(taken->text, text, sizeof taken->text - strlen(taken->text) - 1);
}

static rw_status note_record(void *user, const rw_record *record) {
    notes *taken = user;
    note(taken, record->list ? record->list : "-");
    note(taken, " ");
    note(taken, parsed_json(&taken->file, record->value));
    note(taken, " <");
    note(taken, parsed_slice(&taken->file, record->start, record->end));
    note(taken, record->scattered ? ">+" : ">");
    return RW_OK;
}

static void expect_records(rw_syntax syntax, const char *text, const char *records,
                           const char *rest) {
    notes taken = {0};
    taken.file.options = &(rw_parse_options){lists, note_record, &taken};
    cr_assert_eq(parsed_read(&taken.file, syntax, text), RW_OK, "%s", taken.file.log.text);
    cr_expect_str_eq(taken.text, records, "got %s", taken.text);
    cr_expect_str_eq(parsed_json(&taken.file, taken.file.root), rest);
    parsed_free(&taken.file);
}

Test(records, a_header_item_owns_its_lines_and_the_comments_directly_above) {
    expect_records(
        RW_SYNTAX_TOML,
        "name = 1\n# loose\n\n"
        "# first\n  [[nodes]] # here\na = 1\n\n# inner\n[nodes.b]\r\n\n"
        "[[nodes]]\na = '''\n# text'''\n"
        "# third\n[[nodes]]",
        "nodes {\"a\":1,\"b\":{}} <# first\n  [[nodes]] # here\na = 1\n\n# inner\n[nodes.b]\r\n>"
        "nodes {\"a\":\"# text\"} <[[nodes]]\na = '''\n# text'''\n>"
        "nodes {} <# third\n[[nodes]]>",
        "{\"name\":1,\"nodes\":[]}");
}

Test(records, another_table_may_interrupt_an_item) {
    expect_records(
        RW_SYNTAX_TOML,
        "[[nodes]]\n[lighting]\na = 1\n[[entities]]\n[nodes.collider]\nb = 2\n[nodes.body]\n",
        "nodes {\"collider\":{\"b\":2},\"body\":{}} <[[nodes]]\n>+"
        "entities {} <[[entities]]\n>",
        "{\"nodes\":[],\"lighting\":{\"a\":1},\"entities\":[]}");
}

Test(records, an_inline_toml_list_streams) {
    expect_records(RW_SYNTAX_TOML,
                   "nodes = [ # loose\n  # first\n  {a = 1}, # one\n  {}, 3\n]\nb = 2",
                   "nodes {\"a\":1} <  # first\n  {a = 1}, # one\n>nodes {} <{},>nodes 3 <3>",
                   "{\"nodes\":[],\"b\":2}");
}

Test(records, a_ron_item_owns_its_lines_and_the_comments_directly_above) {
    expect_records(RW_SYNTAX_RON,
                   "Scene(nodes: [\n // loose\n\n /* first\n\n */\n A(\n ), // one\n"
                   " B, C, // shared\n Some(D) /* x\n */\n], b: 2)",
                   "nodes {\"A\":{}} < /* first\n\n */\n A(\n ), // one\n>"
                   "nodes \"B\" <B,>nodes \"C\" <C,>"
                   "nodes \"D\" < Some(D) /* x\n */\n>",
                   "{\"Scene\":{\"nodes\":[],\"b\":2}}");
}

Test(records, every_spelling_of_a_ron_list_streams) {
    expect_records(RW_SYNTAX_RON, "[[1], 2]", "- [1] <[1],>- 2 <2>", "[]");
    expect_records(RW_SYNTAX_RON, "{\"nodes\": [1]}", "nodes 1 <1>", "{\"nodes\":[]}");
    expect_records(RW_SYNTAX_RON, "(nodes: Some([1]))", "nodes 1 <1>", "{\"nodes\":[]}");
}

Test(records, what_is_not_a_top_level_list_stays_in_the_result) {
    expect_records(RW_SYNTAX_TOML, "nodes = 1\n[entities]", "", "{\"nodes\":1,\"entities\":{}}");
    expect_records(RW_SYNTAX_TOML, "a.nodes = [1]\n[[b.nodes]]", "",
                   "{\"a\":{\"nodes\":[1]},\"b\":{\"nodes\":[{}]}}");
    expect_records(RW_SYNTAX_RON, "(nodes: (nodes: [1]), a: [2])", "",
                   "{\"nodes\":{\"nodes\":[1]},\"a\":[2]}");
}

static rw_status refuse_record(void *user, const rw_record *record) {
    ++*(int *)user;
    cr_expect_not_null(rw_value_get(record->root, "name"));
    return RW_LIMIT;
}

Test(records, the_callback_sees_earlier_keys_and_can_end_the_parse) {
    static const char *const texts[] = {"name = 1\n[[nodes]]\n[[nodes]]", "name = 1\n[[nodes]]",
                                        "name = 1\nnodes = [1, 2]", "(name: 1, nodes: [1, 2])"};
    for (size_t i = 0; i < RW_COUNT(texts); i++) {
        int calls = 0;
        parsed file = {.options = &(rw_parse_options){lists, refuse_record, &calls}};
        rw_syntax syntax = texts[i][0] == '(' ? RW_SYNTAX_RON : RW_SYNTAX_TOML;
        cr_expect_eq(parsed_read(&file, syntax, texts[i]), RW_LIMIT);
        cr_expect_eq(calls, 1);
        cr_expect_str_eq(file.log.text, "");
        parsed_free(&file);
    }
}

static rw_status count_record(void *user, const rw_record *record) {
    ++*(int *)user;
    return rw_arena_alloc(record->arena, 100) ? RW_OK : RW_NO_MEMORY;
}

Test(records, a_long_list_needs_the_memory_of_one_item) {
    static const char *const parts[][3] = {
        [RW_SYNTAX_TOML] = {"", "[[nodes]]\nname = \"a\\n\"\n[nodes.light]\nrange = [1, 2]\n", ""},
        [RW_SYNTAX_RON] = {"(nodes: [", "Node(name: \"a\\n\", light: {1: (1, 2)}),", "])"},
    };
    rw_allocator allocator = rw_default_allocator();
    for (rw_syntax syntax = 0; syntax < RW_COUNT(parts); syntax++) {
        rw_buffer text = {.allocator = &allocator};
        rw_buffer_add_text(&text, parts[syntax][0]);
        for (int i = 0; i < 20000; i++)
            rw_buffer_add_text(&text, parts[syntax][1]);
        rw_buffer_add_text(&text, parts[syntax][2]);
        int count = 0;
        parsed file = {.options = &(rw_parse_options){lists, count_record, &count}};
        cr_expect_eq(parsed_read(&file, syntax, text.bytes), RW_OK);
        cr_expect_eq(count, 20000);
        cr_expect_leq(file.memory.calls, 5);
        parsed_free(&file);
        rw_buffer_free(&text);
    }
}
