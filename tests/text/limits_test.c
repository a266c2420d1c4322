/* Deep, wide and damaged files, and memory that runs out. */
#include "text/parsed.h"

#include <criterion/criterion.h>
#include <string.h>

static void repeat(rw_buffer *text, const char *piece, int count) {
    for (int i = 0; i < count; i++)
        rw_buffer_add_text(text, piece);
}

static void add_numbered(rw_buffer *text, const char *before, const char *after, int count) {
    for (int i = 0; i < count; i++)
        rw_buffer_format(text, "%s%d%s", before, i, after);
}

typedef struct nesting {
    rw_syntax syntax;
    int own_depth; /* of the text around the repeated parts */
    const char *before, *opening, *middle, *closing;
} nesting;

static void expect_depth(const nesting *form, int depth, rw_status status) {
    rw_allocator allocator = rw_default_allocator();
    rw_buffer text = {.allocator = &allocator};
    rw_buffer_add_text(&text, form->before);
    repeat(&text, form->opening, depth - form->own_depth);
    rw_buffer_add_text(&text, form->middle);
    repeat(&text, form->closing, depth - form->own_depth);
    parsed file = {0};
    cr_expect_eq(parsed_read(&file, form->syntax, text.bytes), status, "%s at %d", form->opening,
                 depth);
    cr_expect_eq(strstr(file.log.text, "nested") != NULL, status == RW_INVALID);
    parsed_free(&file);
    rw_buffer_free(&text);
}

Test(text_limits, values_nest_128_deep_and_no_more) {
    static const nesting forms[] = {
        {RW_SYNTAX_TOML, 0, "a = ", "[", "", "]"},
        {RW_SYNTAX_TOML, 0, "a = ", "{a = ", "1", "}"},
        {RW_SYNTAX_TOML, 0, "", "a.", "a = 1", ""},
        {RW_SYNTAX_TOML, 1, "[", "a.", "a]", ""},
        {RW_SYNTAX_TOML, 2, "[[", "a.", "a]]", ""},
        {RW_SYNTAX_TOML, 4, "[[a]]\n[a.b]\nc.d = ", "[", "", "]"},
        {RW_SYNTAX_RON, 0, "", "[", "", "]"},
        {RW_SYNTAX_RON, 0, "", "A(a: ", "1", ")"},
        {RW_SYNTAX_RON, 0, "", "Some(", "1", ")"},
        {RW_SYNTAX_RON, 0, "", "{", "1", ": 1}"},
    };
    for (size_t i = 0; i < RW_COUNT(forms); i++) {
        expect_depth(&forms[i], RW_MAX_VALUE_DEPTH, RW_OK);
        expect_depth(&forms[i], RW_MAX_VALUE_DEPTH + 1, RW_INVALID);
        expect_depth(&forms[i], 100000, RW_INVALID);
    }
}

Test(text_limits, a_repeat_is_found_in_a_table_of_any_size) {
    static const struct {
        rw_syntax syntax;
        const char *start, *before, *after;
    } forms[] = {
        {RW_SYNTAX_TOML, "", "k", " = 1\n"},
        {RW_SYNTAX_TOML, "", "[a.", "]\n"},
        {RW_SYNTAX_TOML, "", "a.", ".b = 1\n"},
        {RW_SYNTAX_RON, "(", "k", ": 1,\n"},
    };
    static const int sizes[] = {23, 24, 25, 26, 100000};
    rw_allocator allocator = rw_default_allocator();
    for (size_t i = 0; i < RW_COUNT(forms) * RW_COUNT(sizes); i++) {
        size_t form = i / RW_COUNT(sizes);
        int size = sizes[i % RW_COUNT(sizes)];
        rw_buffer text = {.allocator = &allocator};
        rw_buffer_add_text(&text, forms[form].start);
        add_numbered(&text, forms[form].before, forms[form].after, size);
        add_numbered(&text, forms[form].before, forms[form].after, 1);
        fault_case repeated = {text.bytes, (uint32_t)size + 1, "first defined on line 1\n"};
        expect_faults(forms[form].syntax, &repeated, 1);
        rw_buffer_free(&text);
    }
}

static rw_status check_record(void *user, const rw_record *record) {
    uint32_t *last_end = user;
    if (record->start >= record->end || record->start < *last_end ||
        record->value->start < record->start)
        cr_assert_fail("a record reaches from %u to %u", record->start, record->end);
    *last_end = record->end;
    return RW_OK;
}

/* Uses every construct that allocates, with tables large enough to be indexed. */
static void write_sample(rw_buffer *text, rw_syntax syntax, int width) {
    if (syntax == RW_SYNTAX_TOML) {
        rw_buffer_add_text(text,
                           "# note\n\"a\\tb\".c = [1.5e3, 0x1F, 1979-05-27T07:32:00Z, 'é']\n"
                           "[[list]]\n[table.inner]\ntext = \"\"\"a long line \\\n on\"\"\"\n");
        for (int i = 0; i < 2; i++) {
            rw_buffer_add_text(text, "[[nodes]]\n");
            add_numbered(text, "k", " = { a = [true, -0.25, \"\\u00e9\"] }\n", width);
            rw_buffer_add_text(text, "[[nodes.parts]]\n");
        }
        return;
    }
    rw_buffer_add_text(text, "#![enable(implicit_some)]\nScene(/* note */ map: {");
    for (int i = 0; i < 2; i++) {
        rw_buffer_add_text(text, "1.5: (");
        add_numbered(text, "k", ": Some(b\"\\xff\"), ", width);
        rw_buffer_add_text(text, "), ");
    }
    rw_buffer_add_text(text, "(1, {2: 3}): 'é'}, nodes: [\n");
    for (int i = 0; i < 2; i++) {
        rw_buffer_add_text(text, "// note\nNode(");
        add_numbered(text, "r#k", ": Ball(r#\"x\"#, -0.25, 1u8, None, Red), ", width);
        rw_buffer_add_text(text, "),\n");
    }
    rw_buffer_add_text(text, "])");
}

static rw_status read_sample(parsed *file, rw_syntax syntax, const rw_buffer *text, bool streams) {
    uint32_t last_end = 0;
    rw_parse_options options = {(const char *const[]){"nodes", NULL}, check_record, &last_end};
    file->options = streams ? &options : NULL;
    rw_status status = parsed_read_bytes(file, syntax, text->bytes, text->length);
    file->options = NULL;
    return status;
}

/* Locating a warning can do without its memory, so a parse may survive a failure. */
static void fail_each_allocation(rw_syntax syntax, const rw_buffer *text, bool streams) {
    parsed whole = {0};
    cr_assert_eq(read_sample(&whole, syntax, text, streams), RW_OK, "%s", whole.log.text);
    size_t calls = whole.memory.calls;
    const char *expected = parsed_json(&whole, whole.root);
    for (size_t failing = 1; failing <= calls; failing++) {
        parsed file = {.memory.fail_at = failing};
        rw_status status = read_sample(&file, syntax, text, streams);
        if (status != RW_NO_MEMORY)
            cr_assert(status == RW_OK && strcmp(parsed_json(&file, file.root), expected) == 0);
        cr_expect_eq(file.log.errors, 0);
        parsed_free(&file);
    }
    parsed_free(&whole);
}

/* The width moves the end of each arena block onto a different construct. */
Test(text_limits, every_allocation_can_fail) {
    rw_allocator allocator = rw_default_allocator();
    for (int i = 0; i < 160; i++) {
        rw_syntax syntax = i % 2 ? RW_SYNTAX_RON : RW_SYNTAX_TOML;
        rw_buffer text = {.allocator = &allocator};
        write_sample(&text, syntax, i / 4 + 1);
        fail_each_allocation(syntax, &text, i % 4 < 2);
        rw_buffer_free(&text);
    }
}

static void damage(rw_buffer *text, uint64_t *seed) {
    static const char pieces[] = "[]{}()\"'\\#/*,.:=\n\r _-+0exrbu\0";
    size_t at = test_random(seed, (uint32_t)text->length);
    uint32_t kind = test_random(seed, 8);
    if (kind == 0) {
        text->length = at + 1;
    } else if (kind < 3 && text->length > 1) {
        memmove(text->bytes + at, text->bytes + at + 1, text->length - at);
        text->length--;
    } else {
        text->bytes[at] = pieces[test_random(seed, sizeof pieces - 1)];
    }
}

static bool has_sound_spans(const rw_value *value, uint32_t length) {
    bool sound =
        value->key_start <= value->start && value->start <= value->end && value->end <= length;
    for (const rw_value *member = rw_value_has_members(value) ? value->first : NULL; member;
         member = member->next)
        sound = sound && has_sound_spans(member, length);
    return sound;
}

Test(text_limits, damaged_text_gives_a_value_or_one_error) {
    rw_allocator allocator = rw_default_allocator();
    uint64_t seed = 1;
    for (int i = 0; i < 20000; i++) {
        rw_syntax syntax = i % 2 ? RW_SYNTAX_RON : RW_SYNTAX_TOML;
        rw_buffer text = {.allocator = &allocator};
        write_sample(&text, syntax, 1);
        for (uint32_t count = test_random(&seed, 3) + 1; count > 0; count--)
            damage(&text, &seed);
        parsed file = {0};
        rw_status status = read_sample(&file, syntax, &text, i % 4 < 2);
        bool is_sound = status == RW_OK
                            ? file.log.errors == 0 && has_sound_spans(file.root, file.source.length)
                            : status == RW_INVALID && file.log.errors == 1;
        if (!is_sound)
            cr_assert_fail("%.*s\ngave %s", (int)text.length, text.bytes, file.log.text);
        parsed_free(&file);
        rw_buffer_free(&text);
    }
}
