#include "text/parsed.h"

#include <criterion/criterion.h>
#include <string.h>

Test(ron, containers) {
    static const char *const cases[][2] = {
        {"(a: 1, b : (2, 3,),)", "{\"a\":1,\"b\":[2,3]}"},
        {"Name (a: Other(1))", "{\"Name\":{\"a\":{\"Other\":[1]}}}"},
        {"[Name(), Name, (), None, [], {}]", "[{\"Name\":{}},\"Name\",null,null,[],{}]"},
        {"(Ball, true)", "[\"Ball\",true]"},
        {"[Some(1), Some( Some([2]), ), Some(None)]", "[1,[2],null]"},
        {"(r#type: r#None, r#a-b.c: r#Some(1), größe: Été)",
         "{\"type\":\"None\",\"a-b.c\":{\"Some\":[1]},\"größe\":\"Été\"}"},
        {"[info, Nonesuch, b, r, br]", "[\"info\",\"Nonesuch\",\"b\",\"r\",\"br\"]"},
        {"{\"a\": 1, 0x10: 2, (1, 2): 3, Key: 4}", "{\"a\":1,\"16\":2,\"(1, 2)\":3,\"Key\":4}"},
    };
    expect_values(RW_SYNTAX_RON, cases, RW_COUNT(cases));
}

Test(ron, comments_and_attributes) {
    static const char *const cases[][2] = {
        {"/* a /* b */ c */ (// d\n a /**/ : /**/ 1 /**/ , \u2028) // e", "{\"a\":1}"},
        {"#![enable(implicit_some, unwrap_newtypes)]\n# ! [ type = \"a::B\" ]\n[1]", "[1]"},
    };
    expect_values(RW_SYNTAX_RON, cases, RW_COUNT(cases));
}

Test(ron, numbers) {
    static const char *const cases[][2] = {
        {"[+1, -0xfF, 0o17, 0b1_01, 007, 1_000_]", "[1,-255,15,5,7,1000]"},
        {"[.5, 1., -.5e1, 1e-9, 1_0.2_5, 2E3]", "[0.5,1,-5,1e-9,10.25,2000]"},
        {"[255u8, -128i8, 0xFFu16, 1f32, 2.5f64, 0x1f32]", "[255,-128,255,1,2.5,7986]"},
        {"[inf, -inf, NaN, +NaNf32, inff64]", "[\"inf\",\"-inf\",\"nan\",\"nan\",\"inf\"]"},
        {"[-9223372036854775808, 18446744073709551615u64]",
         "[-9223372036854775808,1.8446744073709552e19]"},
        {"[0x10000000000000000, 100000000000000000000]", "[1.8446744073709552e19,1e20]"},
    };
    expect_values(RW_SYNTAX_RON, cases, RW_COUNT(cases));
}

Test(ron, strings) {
    static const char *const cases[][2] = {
        {"\"\\n\\t\\0\\\"\\'\\\\\\x41\\xc3\\xa9\\u{1F600}\\u00e9\"",
         "\"\\n\\t\\u0000\\\"'\\\\Aé😀é\""},
        {"\"one\r\ntwo\"", "\"one\\ntwo\""},
        {"[r\"a\\b\", r##\"a\"#b\"##, br\"\\x\"]", "[\"a\\\\b\",\"a\\\"#b\",\"\\\\x\"]"},
        {"['a', 'é', '\\'', '\"', b'a', b'\\xff', b\"a\\x00\"]",
         "[\"a\",\"é\",\"'\",\"\\\"\",97,255,\"a\\u0000\"]"},
    };
    expect_values(RW_SYNTAX_RON, cases, RW_COUNT(cases));
}

Test(ron, human_causes_are_named_with_their_line) {
    static const fault_case cases[] = {
        {"(\nname: “A”)", 2, "curly quote"},
        {"(\nname: \"A”,\nb: \"B\")", 2, "curly quote"},
        {"(a: 1,\n<<<<<<< HEAD\n", 2, "merge conflict"},
        {"[1\n=======\n", 2, "merge conflict"},
        {"(\nmass: 1,5)", 2, "decimal comma"},
        {"{\n\"mass\": 1,5}", 2, "decimal comma"},
        {"(\nmesh: models/a.glb)", 2, "'models/a.glb' is unquoted"},
        {"(\nname: Main Camera)", 2, "double quotes"},
        {"(\nname: 'Main')", 2, "double quotes"},
        {"(\na: \"scripts\\player.lua\")", 2, "Windows path"},
        {"(\na:\u00A01)", 2, "non-breaking space"},
        {"\n# note\n()", 2, "comment begins with //"},
        {"(\na: 1,\na: 2)", 3, "first defined on line 2"},
    };
    expect_faults(RW_SYNTAX_RON, cases, RW_COUNT(cases));
}

Test(ron, what_is_left_open_is_reported_near_its_opening) {
    static const fault_case cases[] = {
        {"(\na: [1, 2\n\n)", 2, "'[' opened on line 2"},
        {"(\na: [1,\n)", 3, "'[' opened on line 2"},
        {"[\nNode(a: 1,\nNode(a: 2),\n]", 3, "'(' opened on line 2"},
        {"\nScene(a: 1,\n\n", 2, "'(' opened on line 2"},
        {"(\na: 1\nb: 2)", 2, "comma is missing"},
        {"(\na: \"x,\nb: 1,\nc: \"y\")", 2, "string opened on line 2"},
        {"\nr#\"x\"\n", 2, "string opened on line 2"},
        {"[\r// old Mac\r1]\r", 1, "save the file with LF or CRLF"},
        {"\n/* /* */\n1", 2, "comment opened on line 2"},
    };
    expect_faults(RW_SYNTAX_RON, cases, RW_COUNT(cases));
}

Test(ron, the_grammar_is_strict) {
    static const fault_case cases[] = {
        {"", 1, "expected a value"},
        {"1 2", 1, "end of the file"},
        {"(1,2 3)", 1, "comma is missing"},
        {"[,]", 1, "expected a value"},
        {"(a: 1, 2)", 1, "field's name"},
        {"{1}", 1, "':'"},
        {"Some", 1, "'('"},
        {"Some(1, 2)", 1, "one value"},
        {"256u8", 1, "range"},
        {"-1u32", 1, "range"},
        {"1.5u8", 1, "not a valid number"},
        {"0b12", 1, "not a valid number"},
        {"1e", 1, "not a valid number"},
        {"-", 1, "not a valid number"},
        {".", 1, "not a valid number"},
        {"\"\\xff\"", 1, "not UTF-8"},
        {"\"\\u{D800}\"", 1, "not a Unicode character"},
        {"\"\\u{}\"", 1, "valid escape"},
        {"''", 1, "one character"},
        {"#![other] 1", 1, "attribute"},
    };
    expect_faults(RW_SYNTAX_RON, cases, RW_COUNT(cases));
}

Test(ron, values_know_their_text_and_style) {
    static const struct {
        const char *entry, *own;
        int style;
    } cases[] = {
        {"a : 1.50", "1.50", RW_STYLE_PLAIN},
        {"b: Some( Some(Ball", "Ball", RW_STYLE_IDENTIFIER | RW_STYLE_SOME},
        {"r#c: Name (1)", "Name (1)", RW_STYLE_PARENTHESES},
        {"d: { 1: 2 }", "{ 1: 2 }", RW_STYLE_MAP},
        {"e: 'x'", "'x'", RW_STYLE_CHARACTER},
        {"f: r#\"x\"#", "r#\"x\"#", RW_STYLE_PLAIN},
        {"g: Ball", "Ball", RW_STYLE_IDENTIFIER},
    };
    parsed file = {0};
    cr_assert_eq(parsed_read(&file, RW_SYNTAX_RON,
                             " ( a : 1.50 , b: Some( Some(Ball) ), r#c: Name (1), d: { 1: 2 },"
                             "e: 'x', f: r#\"x\"#, g: Ball /* note */ ) "),
                 RW_OK);
    cr_assert_eq(file.root->count, RW_COUNT(cases));
    cr_expect(file.root->start == 1 && file.root->end == file.source.length - 1);
    const rw_value *field = file.root->first;
    for (size_t i = 0; field; i++, field = field->next) {
        cr_expect_str_eq(parsed_slice(&file, field->key_start, field->end), cases[i].entry);
        cr_expect_str_eq(parsed_slice(&file, field->start, field->end), cases[i].own);
        cr_expect_eq(field->style, cases[i].style, "%s", cases[i].entry);
    }
    parsed_free(&file);
}

Test(ron, map_keys_keep_their_kind) {
    static const int kinds[] = {0, RW_VALUE_INT, RW_VALUE_FLOAT, RW_VALUE_BOOL, RW_VALUE_ARRAY};
    parsed file = {0};
    cr_assert_eq(parsed_read(&file, RW_SYNTAX_RON, "{\"1\": 0, 1: 0, 1.: 0, true: 0, [1]: 0}"),
                 RW_OK);
    cr_assert_eq(file.root->count, RW_COUNT(kinds));
    const rw_value *member = file.root->first;
    for (size_t i = 0; member; i++, member = member->next)
        cr_expect_eq(member->key_kind, kinds[i]);
    parsed_free(&file);
}

Test(ron, a_repeated_map_key_warns_and_the_later_value_is_used) {
    parsed file = {0};
    cr_assert_eq(parsed_read(&file, RW_SYNTAX_RON, "{1: [2], 3: 4,\n0x1: 5}"), RW_OK);
    cr_expect_str_eq(parsed_json(&file, file.root), "{\"1\":5,\"3\":4}");
    cr_expect_str_eq(
        file.log.text,
        "file:2:1: warning: the key '1' is repeated, and replaces the value on line 1\n");
    parsed_free(&file);
}
