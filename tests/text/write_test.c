#include "text/parsed.h"

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

static void expect_json(rw_syntax syntax, const char *text, rw_json_options options,
                        const char *json) {
    parsed file = {0};
    cr_assert_eq(parsed_read(&file, syntax, text), RW_OK);
    rw_json_value(&file.scratch, file.root, options);
    cr_expect_str_eq(rw_buffer_text(&file.scratch), json, "got %s", file.scratch.bytes);
    parsed_free(&file);
}

Test(write, json_is_valid_whatever_the_bytes_and_numbers) {
    parsed file = {0};
    parsed_start(&file);
    rw_json_string(&file.scratch, "é\"\\\n\x01\0\xFF\xC3", 9);
    rw_json_double(&file.scratch, -INFINITY);
    rw_json_float(&file.scratch, 0.1F);
    rw_json_float(&file.scratch, NAN);
    cr_expect_str_eq(file.scratch.bytes,
                     "\"é\\\"\\\\\\n\\u0001\\u0000\uFFFD\uFFFD\"\"-inf\"0.1\"nan\"");
    parsed_free(&file);
}

Test(write, indented_json_keeps_arrays_of_scalars_on_one_line) {
    expect_json(RW_SYNTAX_RON, "A(a: (1, 2), b: [B()], c: [])", (rw_json_options){.indented = true},
                "{\n  \"a\": [1, 2],\n  \"b\": [\n    {}\n  ],\n  \"c\": []\n}");
}

Test(write, tagged_json_names_each_type) {
    static const char *const cases[][3] = {
        {"1", "integer", "1"},
        {"1.0", "float", "1"},
        {"true", "bool", "true"},
        {"'x'", "string", "x"},
        {"1979-05-27", "date-local", "1979-05-27"},
        {"07:32:00", "time-local", "07:32:00"},
        {"1979-05-27 07:32:00", "datetime-local", "1979-05-27T07:32:00"},
        {"1979-05-27t07:32:00-07:00", "datetime", "1979-05-27T07:32:00-07:00"},
    };
    rw_allocator allocator = rw_default_allocator();
    rw_arena arena = {.allocator = &allocator};
    for (size_t i = 0; i < RW_COUNT(cases); i++) {
        expect_json(RW_SYNTAX_TOML, rw_arena_format(&arena, "a = %s", cases[i][0]),
                    (rw_json_options){.tagged = true},
                    rw_arena_format(&arena, "{\"a\":{\"type\":\"%s\",\"value\":\"%s\"}}",
                                    cases[i][1], cases[i][2]));
    }
    rw_arena_free(&arena);
}

Test(write, ron_keeps_the_form_that_it_was_read_in) {
    static const char text[] =
        "Save(\n"
        "    at: vec3(1.0, 2.0, 3.0),\n"
        "    words: [Ball, r#None, 'x', \"a\\n\", b\"\\xff\", Some(1), None, ()],\n"
        "    raw: r#é.b(\n"
        "        r#a-b: r#a.é+1,\n"
        "    ),\n"
        "    map: {\n"
        "        \"a b\": {},\n"
        "        1: [],\n"
        "        2.0: Empty(),\n"
        "        true: (NaN, -inf, 1e-9),\n"
        "    },\n"
        ")";
    parsed file = {0};
    cr_assert_eq(parsed_read(&file, RW_SYNTAX_RON, text), RW_OK);
    rw_ron_value(&file.scratch, file.root);
    cr_expect_str_eq(file.scratch.bytes, text, "got %s", file.scratch.bytes);
    parsed_free(&file);
}

Test(write, ron_takes_values_built_by_hand) {
    rw_value node = {.kind = RW_VALUE_NODE, .key = "nan", .key_kind = RW_VALUE_FLOAT};
    rw_value text = {.kind = RW_VALUE_STRING,
                     .key = "2",
                     .key_kind = RW_VALUE_FLOAT,
                     .text = "x",
                     .next = &node};
    rw_value table = {.kind = RW_VALUE_TABLE, .tag = "Dropped", .first = &text};
    parsed file = {0};
    parsed_start(&file);
    rw_ron_value(&file.scratch, &table);
    cr_expect_str_eq(file.scratch.bytes, "{\n    2.0: \"x\",\n    NaN: None,\n}");
    parsed_free(&file);
}

static rw_value *random_string(rw_arena *arena, uint64_t *seed) {
    uint32_t length = test_random(seed, 20);
    uint32_t range = test_random(seed, 2) ? 128 : 256;
    char bytes[20];
    for (uint32_t i = 0; i < length; i++)
        bytes[i] = (char)test_random(seed, range);
    rw_value *string = rw_value_new(arena, RW_VALUE_STRING);
    string->text = rw_arena_text(arena, bytes, length);
    string->count = length;
    return string;
}

static rw_value *random_scalar(rw_arena *arena, uint64_t *seed) {
    static const double rare_floats[] = {-0.0, 3, 1e16, 5e-324, INFINITY, -INFINITY, NAN};
    switch (test_random(seed, 6)) {
    case 0:
        return rw_value_new(arena, RW_VALUE_NULL);
    case 1:
        return rw_value_new_bool(arena, test_random(seed, 2));
    case 2:
        return rw_value_new_int(arena, (int64_t)*seed >> *seed % 64);
    case 3:
        return rw_value_new_float(arena, test_random_between(seed, -1000, 1000) / 3);
    case 4:
        return rw_value_new_float(arena, rare_floats[test_random(seed, RW_COUNT(rare_floats))]);
    default:
        return random_string(arena, seed);
    }
}

static rw_value *random_value(rw_arena *arena, uint64_t *seed, int depth) {
    /* The first four can be the fields of a struct. */
    static const struct {
        const char *text;
        uint8_t kind;
    } keys[] = {{"a", 0},
                {"true", 0},
                {"é", 0},
                {"r", 0},
                {"", 0},
                {"1", 0},
                {"1", RW_VALUE_INT},
                {"a \"b\"", 0},
                {"-2.5", RW_VALUE_FLOAT},
                {"true", RW_VALUE_BOOL}};
    static const char *const tags[] = {NULL, NULL, "vec3", "Some", "b", "a.b"};
    if (depth == 0 || test_random(seed, 3) == 0)
        return random_scalar(arena, seed);
    bool is_table = test_random(seed, 2);
    rw_value *value = rw_value_new(arena, is_table ? RW_VALUE_TABLE : RW_VALUE_ARRAY);
    uint32_t count = test_random(seed, 5);
    uint32_t first_key = test_random(seed, RW_COUNT(keys) - 3);
    for (uint32_t i = first_key; i < first_key + count; i++) {
        rw_value_append(value, is_table ? keys[i].text : NULL,
                        random_value(arena, seed, depth - 1));
        value->last->key_kind = is_table ? keys[i].kind : 0;
    }
    if (is_table ? first_key + count <= 4 : count > 0)
        value->tag = tags[test_random(seed, RW_COUNT(tags))];
    return value;
}

static bool same_name(const char *first, const char *second) {
    return first && second ? strcmp(first, second) == 0 : first == second;
}

static bool same_value(const rw_value *first, const rw_value *second) {
    if (first->kind != second->kind || first->count != second->count ||
        first->key_kind != second->key_kind || !same_name(first->key, second->key) ||
        !same_name(first->tag, second->tag))
        return false;
    if (first->kind == RW_VALUE_STRING)
        return memcmp(first->text, second->text, first->count + 1) == 0;
    if (!rw_value_has_members(first))
        return first->integer == second->integer; /* the bits of any other scalar */
    for (first = first->first, second = second->first; first;
         first = first->next, second = second->next) {
        if (!same_value(first, second))
            return false;
    }
    return true;
}

Test(write, any_value_comes_back_from_ron) {
    rw_allocator allocator = rw_default_allocator();
    uint64_t seed = 1;
    for (int i = 0; i < 3000; i++) {
        rw_arena arena = {.allocator = &allocator};
        rw_buffer text = {.allocator = &allocator};
        const rw_value *value = random_value(&arena, &seed, 4);
        rw_ron_value(&text, value);
        parsed file = {0};
        rw_status status = parsed_read_bytes(&file, RW_SYNTAX_RON, text.bytes, text.length);
        cr_assert(status == RW_OK && same_value(value, file.root), "%s\n%s", text.bytes,
                  file.log.text);
        parsed_free(&file);
        rw_buffer_free(&text);
        rw_arena_free(&arena);
    }
}
