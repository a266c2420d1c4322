#include "script/lua/instrument.h"

#include "core/base/map.h"
#include "core/base/spelling.h"
#include "script/lua/lexer.h"

#include <stdio.h>
#include <string.h>

enum {
    DEEPEST = 1024, /* well past what Lua's parser accepts */
    LONGEST_NAME = 128,
};

static const char opening[] =
    "local __rw_left,__rw_look,__rw_edit,__rw_pass=... return function() return function(...) ";
static const char closing[] = "\nend end";
static const char countdown[] =
    " __rw_left=__rw_left-1 if __rw_left<0 then __rw_left=__rw_look() end;";
static const char reserved_prefix[] = "__rw_";

typedef rw_lua_token token;

/* A call of `__rw_edit` or `__rw_pass` that is still open. */
typedef struct edit {
    token last;    /* of its argument */
    bool is_plain; /* it takes no name */
} edit;

typedef struct job {
    const char *copied, *end;
    rw_buffer *out;
    const rw_lua_names *names;
    rw_map own_variables, own_fields; /* the names that the script gives values to */
    bool is_table[DEEPEST];           /* of each bracket and block that is open */
    size_t depth;
    edit edits[DEEPEST];
    size_t edit_count;
    const char *edited_list; /* the first argument of a `table.insert` or its like */
} job;

typedef enum suffix_kind {
    NO_SUFFIX,
    CALL,
    NAMED_KEY,
    NUMBER_KEY,
    COMPUTED_KEY,
} suffix_kind;

typedef struct suffix {
    suffix_kind kind;
    token before;
    token name; /* of a NAMED_KEY, without quotes */
} suffix;

/* An expression such as `a.b:c(d)[e]`. */
typedef struct chain {
    suffix last[3]; /* from its end backward */
    token end, after;
} chain;

static token after(const job *text, token word) {
    return rw_lua_next_token(word.end, text->end);
}

static bool is_one_of(token word, const char *characters) {
    return word.start && word.end - word.start == 1 && *word.start &&
           strchr(characters, *word.start);
}

static token closing_bracket(const job *text, token word) {
    for (int depth = 1; depth > 0 && word.start < text->end;) {
        word = after(text, word);
        depth += is_one_of(word, "([{") - is_one_of(word, ")]}");
    }
    return word;
}

static suffix read_key(const job *text, token before, token first, token close) {
    bool is_alone = after(text, first).start == close.start;
    if (is_alone && (*first.start == '"' || *first.start == '\''))
        return (suffix){NAMED_KEY, before, {first.start + 1, first.end - 1}};
    return (suffix){is_alone && rw_lua_token_is_number(first) ? NUMBER_KEY : COMPUTED_KEY, before,
                    first};
}

static chain read_chain(const job *text, token first) {
    chain found = {0};
    token last = is_one_of(first, "(") ? closing_bracket(text, first) : first;
    for (;;) {
        token word = found.after = after(text, last);
        suffix next = {CALL, last, word};
        if (is_one_of(word, ".:")) {
            last = next.name = after(text, word);
            next.kind = *word.start == '.' ? NAMED_KEY : CALL;
        } else if (is_one_of(word, "([{")) {
            last = closing_bracket(text, word);
            if (*word.start == '[')
                next = read_key(text, next.before, after(text, word), last);
        } else if (rw_lua_token_is_string(word)) {
            last = word;
        } else {
            found.end = last;
            return found;
        }
        found.last[2] = found.last[1];
        found.last[1] = found.last[0];
        found.last[0] = next;
    }
}

static bool may_start_chain(token word) {
    return is_one_of(word, "(") || rw_lua_token_is_name(word);
}

static bool is_assigned(const job *text, token word) {
    while (is_one_of(word, ",") && may_start_chain(after(text, word)))
        word = read_chain(text, after(text, word)).after;
    return is_one_of(word, "=") && *word.end != '=';
}

static bool names_copy(const job *text, const suffix *key) {
    char name[LONGEST_NAME];
    size_t length = key->kind == NAMED_KEY ? (size_t)(key->name.end - key->name.start) : 0;
    if (length == 0 || length >= sizeof name)
        return false;
    memcpy(name, key->name.start, length);
    name[length] = '\0';
    return text->names->is_copy(text->names->user, name);
}

/* Whether a colour or a list could have it. */
static bool is_part(const suffix *key) {
    return key->kind > NAMED_KEY || (key->kind == NAMED_KEY && is_one_of(key->name, "rgbaxyzw"));
}

static void insert(job *text, const char *at, const char *words) {
    rw_buffer_add(text->out, text->copied, (size_t)(at - text->copied));
    rw_buffer_add_text(text->out, words);
    text->copied = at;
}

/* Of two that begin at one token, the longer comes first. */
static void open_call(job *text, token first, const char *words, edit call) {
    if (text->edit_count == DEEPEST)
        return;
    insert(text, first.start, words);
    text->edits[text->edit_count++] = call;
}

static void open_edit(job *text, token first, edit call) {
    open_call(text, first, " __rw_edit(", call);
}

static void close_edit(job *text, token word) {
    if (text->edit_count == 0 || text->edits[text->edit_count - 1].last.start != word.start)
        return;
    insert(text, word.end, "");
    if (text->edits[--text->edit_count].is_plain)
        rw_buffer_add_char(text->out, ')');
    else if (rw_lua_token_is_name(word))
        rw_buffer_format(text->out, ",\"%.*s\")", (int)(word.end - word.start), word.start);
    else
        rw_buffer_add_text(text->out, ",\"?\")");
}

static void edit_assignment(job *text, token first) {
    chain target = read_chain(text, first);
    const suffix *last = target.last;
    if (last[0].kind < NAMED_KEY || last[1].kind < NAMED_KEY || !is_one_of(target.after, "=,"))
        return;
    bool is_of_copy =
        names_copy(text, &last[1]) || (last[1].kind == COMPUTED_KEY && is_part(&last[0]));
    bool is_of_item = last[1].kind > NAMED_KEY && is_part(&last[0]) && names_copy(text, &last[2]);
    if (!(is_of_copy || is_of_item) || !is_assigned(text, target.after))
        return;
    if (is_of_copy)
        open_edit(text, first, (edit){last[1].before, false});
    if (is_of_item)
        open_edit(text, first, (edit){last[2].before, false});
}

static void edit_list_call(job *text, token first) {
    static const char *const changers[] = {"insert", "remove", "sort", NULL};
    token dot = after(text, first);
    token function = after(text, dot);
    token bracket = after(text, function);
    token argument = after(text, bracket);
    if (!is_one_of(dot, ".") || !rw_lua_token_is_among(function, changers) ||
        !is_one_of(bracket, "(") || !may_start_chain(argument))
        return;
    chain list = read_chain(text, argument);
    if (is_one_of(list.after, ",)") && names_copy(text, &list.last[0])) {
        open_edit(text, first, (edit){function, true});
        text->edited_list = argument.start;
    }
}

static bool starts_chain(token before, token word) {
    static const char *const leads_to_a_bare_name[] = {".", ":", "local", "goto", NULL};
    if (is_one_of(word, "("))
        return !is_one_of(before, ")]}") && !rw_lua_token_is_name(before) &&
               !rw_lua_token_is_string(before);
    return rw_lua_token_is_name(word) && !rw_lua_token_is_among(before, leads_to_a_bare_name);
}

static void open_edits(job *text, token word) {
    if (word.start == text->edited_list)
        open_edit(text, word, (edit){read_chain(text, word).last[0].before, false});
    else if (text->depth == 0 || !text->is_table[(text->depth - 1) % DEEPEST])
        edit_assignment(text, word);
    if (rw_lua_token_is(word, "table"))
        edit_list_call(text, word);
}

static void note_own(job *text, rw_map *names, token word) {
    text->out->failed |=
        !rw_map_put(text->out->allocator, names, word.start, (size_t)(word.end - word.start), 0);
}

/* A variable is the script's own if it is ever anything but called. */
static void find_own_names(job *text, token before) {
    bool is_in_title = false;
    for (token word = rw_lua_next_token(text->copied, text->end), next; word.start < text->end;
         before = word, word = next) {
        next = after(text, word);
        is_in_title = rw_lua_token_is(word, "function") || (is_in_title && !is_one_of(word, "("));
        if (!rw_lua_token_is_name(word))
            continue;
        if (is_in_title || (is_one_of(next, "=") && *next.end != '='))
            note_own(text, &text->own_fields, word);
        if (!is_one_of(before, ".:") && (is_in_title || !is_one_of(next, "(")))
            note_own(text, &text->own_variables, word);
    }
}

static void keep_line_of_return(job *text, token first) {
    static const char *const enders[] = {"end", "else", "elseif", "until", ";", NULL};
    chain call = may_start_chain(first) ? read_chain(text, first) : (chain){0};
    token name = call.last[0].before;
    if (call.last[0].kind != CALL || name.end - name.start >= LONGEST_NAME ||
        (call.after.start < text->end && !rw_lua_token_is_among(call.after, enders)))
        return;
    char spaced[LONGEST_NAME + 2];
    snprintf(spaced, sizeof spaced, " %.*s ", (int)(name.end - name.start), name.start);
    if (strstr(text->names->functions, spaced) &&
        !rw_map_get(name.start == first.start ? &text->own_variables : &text->own_fields,
                    name.start, (size_t)(name.end - name.start)))
        open_call(text, first, " __rw_pass(", (edit){call.end, true});
}

static void follow_nesting(job *text, token word) {
    static const char *const openers[] = {"(", "[", "{", "function", "do", "if", "repeat", NULL};
    static const char *const closers[] = {")", "]", "}", "end", "until", NULL};
    if (rw_lua_token_is_among(word, openers))
        text->is_table[text->depth++ % DEEPEST] = *word.start == '{';
    else if (rw_lua_token_is_among(word, closers))
        text->depth--;
}

/* In LuaJIT `goto` may also be a field or a variable. */
static bool is_jump(const job *text, token before, token word) {
    static const char *const leads_to_a_name[] = {".", ":", "local",  "function",
                                                  "=", ",", "return", NULL};
    return rw_lua_token_is(word, "goto") && !rw_lua_token_is_among(before, leads_to_a_name) &&
           rw_lua_token_is_name(after(text, word));
}

static const char *rewrite(job *text) {
    static const char semicolon[] = ";";
    const token statement_end = {semicolon, semicolon + 1};
    find_own_names(text, statement_end);
    rw_buffer_add_text(text->out, opening);
    bool is_in_heading = false;
    token before = statement_end;
    for (token word = rw_lua_next_token(text->copied, text->end); word.start < text->end;
         word = after(text, word)) {
        if (rw_has_prefix(word.start, reserved_prefix))
            return word.start;
        bool ends_heading = is_in_heading && is_one_of(word, ")");
        if (ends_heading || rw_lua_token_is(word, "do") || rw_lua_token_is(word, "repeat"))
            insert(text, word.end, countdown);
        else if (is_jump(text, before, word))
            insert(text, word.start, countdown);
        else if (rw_lua_token_is(word, "return"))
            keep_line_of_return(text, after(text, word));
        else if (!is_in_heading && starts_chain(before, word))
            open_edits(text, word);
        close_edit(text, word);
        follow_nesting(text, word);
        is_in_heading = rw_lua_token_is(word, "function") || (is_in_heading && !ends_heading);
        before = ends_heading ? statement_end : word;
    }
    insert(text, text->end, closing);
    return NULL;
}

const char *rw_lua_instrument(const char *source, size_t length, const rw_lua_names *names,
                              rw_buffer *out) {
    job text = {.end = source + length, .out = out, .names = names};
    text.copied = source[0] == '#' ? rw_lua_skip_line(source, text.end) : source;
    const char *fault = rewrite(&text);
    rw_map_free(out->allocator, &text.own_variables);
    rw_map_free(out->allocator, &text.own_fields);
    return fault;
}
