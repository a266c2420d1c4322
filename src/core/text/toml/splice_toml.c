/* Splices among TOML's lines: sections, their keys, and dotted keys. */
#include "core/text/characters.h"
#include "core/text/splice.h"
#include "core/text/write.h"

#include <string.h>

static rw_style style_of(const rw_value *value) {
    return value->style & RW_STYLE_MASK;
}

static bool is_dotted(const rw_value *value) {
    return style_of(value) == RW_STYLE_DOTTED;
}

bool rw_is_inline(const rw_splicer *splicer, const rw_trail *trail) {
    return splicer->syntax == RW_SYNTAX_RON ||
           (trail->outer && style_of(trail->value) == RW_STYLE_PLAIN);
}

uint32_t rw_toml_deep_end(const rw_value *value) {
    uint32_t end = value->end;
    for (const rw_value *member = rw_value_first(value); member; member = member->next) {
        uint32_t own = style_of(member) == RW_STYLE_PLAIN ? member->end : rw_toml_deep_end(member);
        end = own > end ? own : end;
    }
    return end;
}

static const char *line_after(const char *text, uint32_t offset) {
    return rw_rest_of_line(RW_SYNTAX_TOML, text + offset);
}

/* The last line of a long string may look like a comment, but it ends in the closing quotes. */
static bool is_comment_line(const char *start, const char *end) {
    size_t length = (size_t)(end - start);
    return *rw_skip(start, RW_CLASS_BLANK) == '#' && !memmem(start, length, "\"\"\"", 3) &&
           !memmem(start, length, "'''", 3);
}

rw_span rw_toml_section(const char *text, const rw_value *table) {
    const char *start = rw_line_start(text, text + table->start);
    while (start > text && is_comment_line(rw_line_start(text, start - 1), start))
        start = rw_line_start(text, start - 1);
    return (rw_span){start, line_after(text, table->end)};
}

/* The table whose lines or braces hold the keys of this one. */
static const rw_trail *host_of(const rw_trail *table) {
    while (is_dotted(table->value))
        table = table->outer;
    return table;
}

/* The keys that lead from `above`, or from the root if that is NULL, each with a dot after it. */
static void draft_path(rw_buffer *out, const rw_trail *trail, const rw_trail *above) {
    if (trail == above || !trail->outer)
        return;
    draft_path(out, trail->outer, above);
    if (trail->value->key) {
        rw_toml_key(out, trail->value->key, trail->value->key_length);
        rw_buffer_add_char(out, '.');
    }
}

/* The last `key = value` of a member, which is the member itself unless it is dotted. NULL if it
 * has none, as a section does not. */
static const rw_value *last_pair(const rw_value *member) {
    if (style_of(member) == RW_STYLE_PLAIN)
        return member;
    const rw_value *last = NULL;
    for (const rw_value *inner = is_dotted(member) ? member->first : NULL; inner;
         inner = inner->next) {
        const rw_value *pair = last_pair(inner);
        if (pair && (!last || pair->start > last->start))
            last = pair;
    }
    return last;
}

/* The pair that a new one follows: that of `previous`, or of the nearest member before it. */
static const rw_value *pair_before(const rw_value *table, const rw_value *previous) {
    const rw_value *found = NULL;
    for (const rw_value *member = previous ? table->first : NULL; member;
         member = member == previous ? NULL : member->next)
        found = last_pair(member) ? last_pair(member) : found;
    return !found && is_dotted(table) ? last_pair(table) : found;
}

/* The draft is whole lines. A file that ends without a line break goes on doing so. */
static void insert_lines(rw_splicer *splicer, const char *at, rw_span indent) {
    bool lacks_break = at > splicer->text && at[-1] != '\n';
    rw_buffer lines = {.allocator = splicer->draft.allocator, .failed = splicer->draft.failed};
    const char *draft = rw_buffer_text(&splicer->draft);
    if (lacks_break)
        rw_buffer_add_char(&lines, '\n');
    else if (*draft != '\n')
        rw_buffer_add(&lines, indent.start, rw_span_length(indent));
    rw_buffer_add(&lines, draft, splicer->draft.length - (lacks_break && *draft));
    rw_buffer_free(&splicer->draft);
    splicer->draft = lines;
    rw_splice_draft(splicer, (rw_span){at, at}, indent);
}

/* Below the comments that open the file, unless they belong to a header. */
static const char *start_of_root(const rw_splicer *splicer) {
    const char *limit =
        splicer->text + (splicer->first_cut ? *splicer->first_cut : splicer->length);
    const char *at = splicer->text;
    while (at < limit && *rw_skip(at, RW_CLASS_BLANK) == '#')
        at = rw_rest_of_line(RW_SYNTAX_TOML, at);
    return at < limit && *rw_skip(at, RW_CLASS_BLANK) == '[' ? splicer->text : at;
}

static const char *first_line_of(const rw_splicer *splicer, const rw_trail *table) {
    if (!table->outer)
        return start_of_root(splicer);
    const char *at = rw_skip_to(RW_SYNTAX_TOML, splicer->text + table->value->start, "]");
    return rw_rest_of_line(RW_SYNTAX_TOML, at + strspn(at, "]"));
}

/* A section for `table`, under `container`, with the key `named` has; or for an item of it. */
static void draft_section(rw_splicer *splicer, const rw_trail *container, const rw_value *named,
                          const rw_value *table) {
    rw_buffer path = {.allocator = splicer->draft.allocator};
    draft_path(&path, container, NULL);
    if (named)
        rw_toml_key(&path, named->key, named->key_length);
    else if (path.length > 0)
        path.bytes[--path.length] = '\0';
    bool is_item = container->value->kind == RW_VALUE_ARRAY;
    bool only_holds_one = table->count == 1 && table->first->kind == RW_VALUE_TABLE &&
                          style_of(table->first) == RW_STYLE_HEADER;
    if (is_item || !only_holds_one)
        rw_buffer_format(&splicer->draft, is_item ? "\n[[%s]]\n" : "\n[%s]\n",
                         rw_buffer_text(&path));
    rw_toml_table(&splicer->draft, table, rw_buffer_text(&path));
    splicer->failed |= path.failed;
    rw_buffer_free(&path);
}

static const char *place_of_section(const rw_splicer *splicer, const rw_trail *container,
                                    const rw_value *previous) {
    const rw_value *value = container->value;
    if (value->kind == RW_VALUE_ARRAY)
        return previous ? line_after(splicer->text, rw_toml_deep_end(previous))
                        : rw_toml_section(splicer->text, value->first).start;
    if (container->outer || !splicer->first_cut)
        return rw_toml_deep_end(value) ? line_after(splicer->text, rw_toml_deep_end(value))
                                       : splicer->text + splicer->length;
    return value->end ? line_after(splicer->text, value->end) : start_of_root(splicer);
}

static void insert_section(rw_splicer *splicer, const rw_trail *container, const rw_value *previous,
                           const rw_value *wanted) {
    rw_value alone = *wanted;
    rw_value holder = {.kind = RW_VALUE_TABLE, .first = &alone};
    alone.next = NULL;
    if (container->value->kind == RW_VALUE_ARRAY)
        draft_section(splicer, container, NULL, wanted);
    else if (wanted->kind == RW_VALUE_TABLE && style_of(wanted) == RW_STYLE_HEADER)
        draft_section(splicer, container, wanted, wanted);
    else
        draft_section(splicer, container, NULL, &holder);
    insert_lines(splicer, place_of_section(splicer, container, previous), (rw_span){0});
}

void rw_toml_splice_in(rw_splicer *splicer, const rw_trail *container, const rw_value *previous,
                       const rw_value *wanted) {
    const rw_trail *host = host_of(container);
    const rw_value *value = container->value;
    bool is_bracketed = rw_is_inline(splicer, host);
    bool wants_header = wanted->kind == RW_VALUE_TABLE && style_of(wanted) == RW_STYLE_HEADER;
    if (!is_bracketed && (value->kind == RW_VALUE_ARRAY || style_of(value) == RW_STYLE_IMPLICIT ||
                          (wants_header && host == container))) {
        insert_section(splicer, container, previous, wanted);
        return;
    }
    const rw_value *pair = pair_before(value, previous);
    draft_path(&splicer->draft, container, host);
    rw_draft_entry(splicer, value, wanted);
    if (is_bracketed) {
        rw_splice_into_brackets(splicer, host->value, pair);
        return;
    }
    rw_buffer_add_char(&splicer->draft, '\n');
    const rw_value *neighbour = pair ? pair : value->first;
    rw_span indent = {0};
    if (neighbour && last_pair(neighbour))
        indent = rw_splice_indent(splicer, splicer->text + neighbour->key_start);
    insert_lines(splicer,
                 pair ? line_after(splicer->text, pair->end) : first_line_of(splicer, host),
                 indent);
}

static void remove_section(rw_splicer *splicer, const rw_value *table) {
    rw_span section = rw_toml_section(splicer->text, table);
    if (section.start > splicer->text) {
        const char *above = rw_line_start(splicer->text, section.start - 1);
        if (rw_line_break(rw_skip(above, RW_CLASS_BLANK)))
            section.start = above;
    }
    rw_splice_out(splicer, section.start, section.end);
}

/* A member of a section that has a header of its own, however deep among dotted keys. */
static const rw_value *inner_section(const rw_value *table) {
    for (const rw_value *member = table->first; member; member = member->next) {
        if (style_of(member) != RW_STYLE_PLAIN && (!is_dotted(member) || inner_section(member)))
            return member;
    }
    return NULL;
}

static void remove_pair(rw_splicer *splicer, const rw_trail *member) {
    const rw_value *value = member->value;
    const rw_trail *host = host_of(member->outer);
    if (rw_is_inline(splicer, host))
        rw_splice_out_of_brackets(splicer, host->value, value);
    else
        rw_splice_out(splicer, rw_line_start(splicer->text, splicer->text + value->key_start),
                      line_after(splicer->text, value->end));
}

void rw_toml_splice_out(rw_splicer *splicer, const rw_trail *member) {
    const rw_value *value = member->value;
    if (style_of(value) == RW_STYLE_PLAIN) {
        remove_pair(splicer, member);
        return;
    }
    const rw_value *section = inner_section(value);
    if (section)
        rw_toml_splice_out(splicer, &(rw_trail){section, member});
    else if (style_of(value) == RW_STYLE_HEADER)
        remove_section(splicer, value);
    else if (value->first)
        rw_toml_splice_out(splicer, &(rw_trail){value->first, member});
}
