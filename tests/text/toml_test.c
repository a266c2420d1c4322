#include "text/parsed.h"

#include <criterion/criterion.h>
#include <string.h>

Test(toml, scalars) {
    static const char *const cases[][2] = {
        {"", "{}"},
        {"a = true\nb=false", "{\"a\":true,\"b\":false}"},
        {"a = [0, -0, +7, 1_000, 0xFf, 0o17, 0b101]", "{\"a\":[0,0,7,1000,255,15,5]}"},
        {"a = [9223372036854775807, -9223372036854775808]",
         "{\"a\":[9223372036854775807,-9223372036854775808]}"},
        {"a = [0.5, -0.0, 1e-9, 1_0.2_5E+1, 0.570710678118]",
         "{\"a\":[0.5,-0,1e-9,102.5,0.570710678118]}"},
        {"a = [inf, -inf, nan, +nan]", "{\"a\":[\"inf\",\"-inf\",\"nan\",\"nan\"]}"},
        {"a = [2024-02-29, 07:32:00.5, 1979-05-27 07:32:00z]",
         "{\"a\":[\"2024-02-29\",\"07:32:00.5\",\"1979-05-27T07:32:00Z\"]}"},
    };
    expect_values(RW_SYNTAX_TOML, cases, RW_COUNT(cases));
}

Test(toml, strings) {
    static const char *const cases[][2] = {
        {"a = \"\\t\\\"\\\\\\u00e9\\U0001F600\\u0000\"", "{\"a\":\"\\t\\\"\\\\é😀\\u0000\"}"},
        {"a = 'C:\\dir'", "{\"a\":\"C:\\\\dir\"}"},
        {"a = [\"\", '']", "{\"a\":[\"\",\"\"]}"},
        {"a = \"\"\"\r\none\r\ntwo \\ \r\n   three\"\"\"\"\"",
         "{\"a\":\"one\\ntwo three\\\"\\\"\"}"},
        {"a = '''\n'\\n''''", "{\"a\":\"'\\\\n'\"}"},
    };
    expect_values(RW_SYNTAX_TOML, cases, RW_COUNT(cases));
}

Test(toml, tables_and_arrays) {
    static const char *const cases[][2] = {
        {"a . \"b.c\" = 1\na.'' = 2", "{\"a\":{\"b.c\":1,\"\":2}}"},
        {"[a.b]\n[a]\nc = 1", "{\"a\":{\"b\":{},\"c\":1}}"},
        {"[a]\nb.c = 1\n[a.b.d]", "{\"a\":{\"b\":{\"c\":1,\"d\":{}}}}"},
        {"[[a]]\n[a.b]\n[[a]]\n[[a.b]]\nc = 1", "{\"a\":[{\"b\":{}},{\"b\":[{\"c\":1}]}]}"},
        {"a = [ # note\r\n\t[], {},\r\n {b.c = 1, b.d = 2}, ]",
         "{\"a\":[[],{},{\"b\":{\"c\":1,\"d\":2}}]}"},
    };
    expect_values(RW_SYNTAX_TOML, cases, RW_COUNT(cases));
}

Test(toml, human_causes_are_named_with_their_line) {
    static const fault_case cases[] = {
        {"\nshape = “ball”", 2, "curly quote"},
        {"\nshape = \"ball”\n", 2, "curly quote"},
        {"a = 1\n<<<<<<< HEAD\n", 2, "merge conflict"},
        {"a = [\n1,\n=======\n", 3, "merge conflict"},
        {"a = [\n1\n>>>>>>> theirs\n", 3, "merge conflict"},
        {"\nmass = 1,5", 2, "decimal comma"},
        {"\na = { mass = 1,5 }", 2, "decimal comma"},
        {"\na = { mass = 1,25, b = 2 }", 2, "decimal comma"},
        {"\nshape = ball # round", 2, "as in \"ball\""},
        {"a = [\nred,\n]", 2, "as in \"red\""},
        {"\na = True", 2, "lower case"},
        {"\ncolor = #ff8800", 2, "colour needs quotes"},
        {"\na = \"scripts\\player.lua\"", 2, "Windows path"},
        {"\na = \"C:\\Users\"", 2, "Windows path"},
        {"\na = \"dir\\\"\n", 2, "backslash"},
        {"\na =\u00A01", 2, "non-breaking space"},
        {"\na\u00A0= 1", 2, "non-breaking space"},
        {"\na = −1", 2, "minus sign"},
        {"\n\uFEFFa = 1", 2, "byte order mark"},
        {"\ncafé = 1", 2, "needs quotes"},
    };
    expect_faults(RW_SYNTAX_TOML, cases, RW_COUNT(cases));
}

Test(toml, what_is_left_open_is_reported_near_its_opening) {
    static const fault_case cases[] = {
        {"\na = [1, 2\n\n\nb = 1", 2, "'[' opened on line 2"},
        {"\na = [1, 2,\n\nb = 1", 2, "'[' opened on line 2"},
        {"\na = [1,\n\n[[nodes]]\n", 2, "'[' opened on line 2"},
        {"\na = [\n1,\n\n", 2, "'[' opened on line 2"},
        {"\na = { b = 1\nc = 2", 2, "'{' opened on line 2"},
        {"\na = \"x\nb = \"y\"", 2, "string opened on line 2"},
        {"\na = \"\"\"x\n\n", 2, "string opened on line 2"},
        {"\n[[nodes]\n", 2, "']]'"},
    };
    expect_faults(RW_SYNTAX_TOML, cases, RW_COUNT(cases));
}

Test(toml, a_repeated_key_says_where_the_first_was) {
    static const fault_case cases[] = {
        {"\na = 1\n\"a\" = 2", 3, "first defined on line 2"},
        {"[a]\n[b]\n[a]", 3, "first defined on line 1"},
        {"a.b = 1\n[a]", 2, "first defined on line 1"},
        {"a = []\n[[a]]", 2, "first defined on line 1"},
        {"[[a]]\n[a]", 2, "first defined on line 1"},
        {"a = {}\na.b = 1", 2, "line 1, as an inline table"},
        {"a = 1\n[a.b]", 2, "line 1, as a number"},
        {"[a.b]\n[a]\nb.c = 1", 3, "line 1, as a table with a header"},
    };
    expect_faults(RW_SYNTAX_TOML, cases, RW_COUNT(cases));
}

Test(toml, the_grammar_is_strict) {
    static const fault_case cases[] = {
        {"a = 01", 1, "leading zeros"},
        {"a = 1.", 1, "not a valid number"},
        {"a = 1__0", 1, "not a valid number"},
        {"a = -0x1", 1, "not a valid number"},
        {"a = 9223372036854775808", 1, "64 bits"},
        {"a = 2023-02-29", 1, "date"},
        {"a = 24:00:00", 1, "time"},
        {"a = \"\\uD800\"", 1, "not a Unicode character"},
        {"a = \"\001\"", 1, "U+0001"},
        {"# \001", 1, "U+0001"},
        {"a = 1\rb = 2", 1, "U+000D"},
        {"a = { b = 1, }", 1, "comma"},
        {"a = 1 b = 2", 1, "end of the line"},
        {"a =\n1", 1, "expected a value"},
        {"a", 1, "'='"},
        {"\"\"\"a\"\"\" = 1", 1, "multi-line"},
    };
    expect_faults(RW_SYNTAX_TOML, cases, RW_COUNT(cases));
}

static void expect_entry(parsed *file, const rw_value *value, const char *entry, const char *own) {
    cr_assert_not_null(value, "%s", entry);
    cr_expect_str_eq(parsed_slice(file, value->key_start, value->end), entry);
    cr_expect_str_eq(parsed_slice(file, value->start, value->end), own);
}

Test(toml, pairs_know_their_text) {
    parsed file = {0};
    cr_assert_eq(parsed_read(&file, RW_SYNTAX_TOML,
                             "  'a'  = 1.50 # note\r\n"
                             "b.c = [ 1, \"\"\"x\"\"\" ]\n"
                             "b.d = { e = true }\n"),
                 RW_OK);
    expect_entry(&file, rw_value_get(file.root, "a"), "'a'  = 1.50", "1.50");
    const rw_value *dotted = rw_value_get(file.root, "b");
    const char *both = "b.c = [ 1, \"\"\"x\"\"\" ]\nb.d = { e = true }";
    cr_expect_eq(dotted->style, RW_STYLE_DOTTED);
    expect_entry(&file, dotted, both, both);
    expect_entry(&file, dotted->first->last, "\"\"\"x\"\"\"", "\"\"\"x\"\"\"");
    expect_entry(&file, dotted->last, "b.d = { e = true }", "{ e = true }");
    expect_entry(&file, dotted->last->first, "e = true", "true");
    parsed_free(&file);
}

Test(toml, a_header_table_ends_with_its_last_own_value) {
    parsed file = {0};
    cr_assert_eq(parsed_read(&file, RW_SYNTAX_TOML,
                             "[a.b] # note\n"
                             "[a]\nx.y = 1 # note\n\n"
                             "[[c.d]]\nx = 1\n[c.d.e]\ny = 2\n[[c.d]]\nx = 3\n"),
                 RW_OK);
    const rw_value *defined_later = file.root->first;
    cr_expect_eq(defined_later->style, RW_STYLE_HEADER);
    expect_entry(&file, defined_later, "[a]\nx.y = 1", "[a]\nx.y = 1");
    expect_entry(&file, defined_later->first, "[a.b]", "[a.b]");
    const rw_value *implicit = file.root->last;
    cr_expect_eq(implicit->style, RW_STYLE_IMPLICIT);
    expect_entry(&file, implicit, "[[c.d]]", "[[c.d]]");
    const rw_value *array = implicit->first;
    expect_entry(&file, array->first, "[[c.d]]\nx = 1", "[[c.d]]\nx = 1");
    cr_expect_eq(array->start, array->first->start);
    cr_expect_eq(array->end, file.source.length - 1);
    parsed_free(&file);
}
