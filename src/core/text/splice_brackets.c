/* Splices within brackets, which TOML and RON punctuate alike. */
#include "core/text/characters.h"
#include "core/text/splice.h"
#include "core/text/write.h"

#include <string.h>

static const char *const separators = ",)]}";

void rw_splice_draft(rw_splicer *splicer, rw_span span, rw_span indent) {
    rw_splice splice = {.start = (uint32_t)(span.start - splicer->text),
                        .end = (uint32_t)(span.end - splicer->text),
                        .text_start = (uint32_t)splicer->texts.length};
    rw_add_lines(&splicer->texts, rw_buffer_text(&splicer->draft), splicer->newline, indent);
    splice.text_end = (uint32_t)splicer->texts.length;
    splicer->failed |= splicer->draft.failed || splicer->texts.failed ||
                       !rw_array_push(splicer->texts.allocator, &splicer->splices, splice);
    rw_buffer_clear(&splicer->draft);
}

rw_span rw_splice_indent(const rw_splicer *splicer, const char *at) {
    const char *start = rw_line_start(splicer->text, at);
    return (rw_span){start, rw_skip(start, RW_CLASS_BLANK)};
}

/* The indent is looked for only if it is needed, since a line may be very long. */
static void splice_indented(rw_splicer *splicer, rw_span span) {
    bool has_lines = strchr(rw_buffer_text(&splicer->draft), '\n') != NULL;
    rw_splice_draft(splicer, span,
                    has_lines ? rw_splice_indent(splicer, span.start) : (rw_span){0});
}

/* The `:` or `=` after a member's key. A RON map's key may have brackets of its own. */
static const char *end_of_key(const rw_splicer *splicer, const rw_value *member) {
    int depth = 0;
    for (const char *at = splicer->text + member->key_start;; at++) {
        at = rw_skip_to(splicer->syntax, at, ":=([{)]}");
        if (*at == '\0' || (depth == 0 && (*at == ':' || *at == '=')))
            return at;
        depth += (strchr("([{", *at) != NULL) - (strchr(")]}", *at) != NULL);
    }
}

/* A value's text, with each `Some(...)` around it. */
static rw_span outer_span(const rw_splicer *splicer, const rw_value *value) {
    rw_span span = {splicer->text + value->start, splicer->text + value->end};
    if (!(value->style & RW_STYLE_SOME))
        return span;
    const char *at = value->key ? end_of_key(splicer, value) : splicer->text + value->key_start;
    span.start = rw_skip_to(splicer->syntax, at, "S");
    for (at = span.start; at < splicer->text + value->start;
         at = rw_skip_token(splicer->syntax, at)) {
        if (*at == '(')
            span.end = rw_skip_to(splicer->syntax, span.end, ")") + 1;
    }
    return span;
}

static void draft_value(rw_splicer *splicer, const rw_value *value) {
    if (splicer->syntax == RW_SYNTAX_TOML)
        rw_toml_value(&splicer->draft, value);
    else
        rw_ron_compact(&splicer->draft, value);
}

static bool suits_single_quotes(const rw_value *value) {
    for (uint32_t i = 0; value->kind == RW_VALUE_STRING && i < value->count; i++) {
        if (value->text[i] == '\'' || !rw_is(value->text[i], RW_CLASS_TEXT))
            return false;
    }
    return value->kind == RW_VALUE_STRING;
}

void rw_splice_value(rw_splicer *splicer, const rw_trail *trail, const rw_value *wanted) {
    const rw_value *old = trail->value;
    rw_span span = {splicer->text + old->start, splicer->text + old->end};
    rw_value written = *wanted;
    if (wanted->kind == RW_VALUE_NULL)
        span = outer_span(splicer, old);
    else if (old->kind != RW_VALUE_NULL || old->style & RW_STYLE_SOME)
        written.style &= (uint8_t)~RW_STYLE_SOME;
    if (splicer->syntax == RW_SYNTAX_TOML && *span.start == '\'' && suits_single_quotes(wanted))
        rw_buffer_format(&splicer->draft, "'%s'", wanted->text);
    else
        draft_value(splicer, &written);
    splice_indented(splicer, span);
}

bool rw_splice_tag(rw_splicer *splicer, const rw_value *value, const char *tag) {
    const char *start = splicer->text + value->start;
    const char *end = start + (start[0] == 'r' && start[1] == '#' ? 2 : 0);
    if (!value->tag || !tag || !rw_ron_name(&splicer->draft, tag, strlen(tag)))
        return false;
    rw_splice_out(splicer, start, end + strlen(value->tag));
    return true;
}

static bool draft_key(rw_splicer *splicer, const rw_value *container, const rw_value *member) {
    if (splicer->syntax == RW_SYNTAX_TOML)
        rw_toml_key(&splicer->draft, member->key, member->key_length);
    else if ((container->style & RW_STYLE_MASK) == RW_STYLE_MAP)
        rw_ron_map_key(&splicer->draft, member);
    else
        return rw_ron_field_name(&splicer->draft, member);
    return true;
}

bool rw_splice_key(rw_splicer *splicer, const rw_trail *member, const rw_value *wanted) {
    const char *start = splicer->text + member->value->key_start;
    const char *end = end_of_key(splicer, member->value);
    for (const char *dot; splicer->syntax == RW_SYNTAX_TOML &&
                          (dot = rw_skip_to(splicer->syntax, start, ".=")) < end;)
        start = rw_skip(dot + 1, RW_CLASS_BLANK);
    while (end > start && rw_is(end[-1], RW_CLASS_BLANK))
        end--;
    if (!draft_key(splicer, member->outer->value, wanted))
        return false;
    rw_splice_out(splicer, start, end);
    return true;
}

bool rw_draft_entry(rw_splicer *splicer, const rw_value *container, const rw_value *wanted) {
    if (container->kind == RW_VALUE_TABLE) {
        if (!draft_key(splicer, container, wanted))
            return false;
        rw_buffer_add_text(&splicer->draft, splicer->syntax == RW_SYNTAX_TOML ? " = " : ": ");
    }
    draft_value(splicer, wanted);
    return true;
}

/* Puts text before and after the draft. */
static void surround(rw_splicer *splicer, rw_span before, const char *after) {
    rw_buffer joined = {.allocator = splicer->draft.allocator, .failed = splicer->draft.failed};
    rw_buffer_add(&joined, before.start, rw_span_length(before));
    rw_buffer_format(&joined, "%s%s", rw_buffer_text(&splicer->draft), after);
    rw_buffer_free(&splicer->draft);
    splicer->draft = joined;
}

static rw_span span_of(const char *text) {
    return (rw_span){text, text + strlen(text)};
}

static void insert_line(rw_splicer *splicer, const char *at, rw_span indent, bool has_comma) {
    surround(splicer, indent, has_comma ? ",\n" : "\n");
    rw_splice_draft(splicer, (rw_span){at, at}, indent);
}

static void insert_only_member(rw_splicer *splicer, const rw_value *container) {
    const char *closing = splicer->text + container->end - 1;
    if (rw_begins_line(splicer->text, closing)) {
        rw_span indent = rw_splice_indent(splicer, closing);
        surround(splicer, span_of("    "), "");
        insert_line(splicer, indent.start, indent, true);
        return;
    }
    if (splicer->syntax == RW_SYNTAX_TOML && *closing == '}')
        surround(splicer, span_of(closing[-1] == '{' ? " " : ""), " ");
    splice_indented(splicer, (rw_span){closing, closing});
}

static void insert_first(rw_splicer *splicer, const rw_value *container) {
    const char *at = splicer->text + container->first->key_start;
    if (rw_begins_line(splicer->text, at)) {
        rw_span indent = rw_splice_indent(splicer, at);
        insert_line(splicer, indent.start, indent, true);
        return;
    }
    surround(splicer, (rw_span){0}, ", ");
    splice_indented(splicer, (rw_span){at, at});
}

/* A member, and what follows it. */
typedef struct entry {
    const char *start, *end;
    const char *comma;    /* NULL if it has none */
    const char *line_end; /* NULL unless it has its lines to itself */
} entry;

static entry entry_of(const rw_splicer *splicer, const rw_value *member) {
    entry found = {splicer->text + member->key_start, outer_span(splicer, member).end, NULL, NULL};
    const char *next = rw_skip_to(splicer->syntax, found.end, separators);
    found.comma = *next == ',' ? next : NULL;
    if (rw_begins_line(splicer->text, found.start))
        found.line_end = rw_rest_of_line(splicer->syntax, found.comma ? next + 1 : found.end);
    return found;
}

void rw_splice_into_brackets(rw_splicer *splicer, const rw_value *container,
                             const rw_value *previous) {
    if (!container->first) {
        insert_only_member(splicer, container);
        return;
    }
    if (!previous) {
        insert_first(splicer, container);
        return;
    }
    entry before = entry_of(splicer, previous);
    if (!before.line_end) {
        surround(splicer, span_of(", "), "");
        splice_indented(splicer, (rw_span){before.end, before.end});
        return;
    }
    insert_line(splicer, before.line_end, rw_splice_indent(splicer, before.start), before.comma);
    if (!before.comma) {
        rw_buffer_add_char(&splicer->draft, ',');
        rw_splice_out(splicer, before.end, before.end);
    }
}

static const char *skip_blanks_back(const rw_splicer *splicer, const char *at) {
    while (at > splicer->text && rw_is(at[-1], RW_CLASS_BLANK))
        at--;
    return at;
}

void rw_splice_out_of_brackets(rw_splicer *splicer, const rw_value *container,
                               const rw_value *member) {
    entry gone = entry_of(splicer, member);
    if (gone.line_end) {
        rw_splice_out(splicer, rw_line_start(splicer->text, gone.start), gone.line_end);
        return;
    }
    const char *start = skip_blanks_back(splicer, gone.start);
    if (gone.comma) {
        const char *end = rw_skip(gone.comma + 1, RW_CLASS_BLANK);
        bool ends_line = rw_rest_of_line(splicer->syntax, end) != NULL;
        rw_splice_out(splicer, ends_line ? start : gone.start, ends_line ? gone.comma + 1 : end);
    } else if (start[-1] == ',') {
        rw_splice_out(splicer, start - 1, gone.end);
    } else if (start == splicer->text + container->start + 1) {
        rw_splice_out(splicer, start, rw_skip(gone.end, RW_CLASS_BLANK));
    } else {
        rw_splice_out(splicer, gone.start, gone.end);
    }
}
