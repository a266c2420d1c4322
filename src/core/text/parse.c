#include "core/text/parse.h"

#include "core/base/spelling.h"
#include "core/text/scanner.h"

/* Skips what could be a dotted TOML key. */
static const char *skip_key(const char *at) {
    for (;;) {
        at = rw_skip(at, RW_CLASS_RAW_NAME | RW_CLASS_BLANK);
        if (*at != '"' && *at != '\'')
            return at;
        char quote = *at++;
        while (rw_is(*at, RW_CLASS_TEXT) && *at != quote)
            at += quote == '"' && *at == '\\' ? 2 : 1;
        at += *at == quote;
    }
}

/* Only what cannot begin TOML counts, so that a broken TOML file gets TOML's messages. */
static bool looks_like_ron(const char *text) {
    const char *start = rw_skip(text, RW_CLASS_SPACE);
    if (*start == '#')
        return start[1] == '!' && start[2] == '[';
    if (*start != '[') {
        const char *next = rw_skip(rw_skip(start, RW_CLASS_WORD), RW_CLASS_SPACE);
        return *next == '(' || *next == '{' || *next == '/';
    }
    const char *key = rw_skip(start + 1 + (start[1] == '['), RW_CLASS_BLANK);
    const char *next = skip_key(key);
    return next == key || (*next && strchr("(,/", *next)) || (next[0] == ']' && next[1] == ',');
}

rw_syntax rw_detect_syntax(const rw_source *source) {
    const char *extension = source->name ? strrchr(source->name, '.') : NULL;
    if (extension && rw_same_letters(extension, ".toml"))
        return RW_SYNTAX_TOML;
    if (extension && rw_same_letters(extension, ".ron"))
        return RW_SYNTAX_RON;
    return source->text && looks_like_ron(source->text) ? RW_SYNTAX_RON : RW_SYNTAX_TOML;
}

rw_status rw_parse(rw_source *source, rw_syntax syntax, const rw_parse_options *options,
                   rw_arena *arena, rw_value **root) {
    *root = NULL;
    rw_store store = {.arena = arena};
    rw_scanner reader = {.source = source,
                         .text = source->text,
                         .end = source->text + source->length,
                         .options = options && options->on_record ? options : NULL,
                         .root = rw_store_value(&store, 0),
                         .store = &store};
    if (!reader.root)
        return RW_NO_MEMORY;
    if (syntax == RW_SYNTAX_RON ? rw_read_ron(&reader) : rw_read_toml(&reader))
        *root = reader.root;
    rw_store_forget(&store);
    return reader.status;
}

rw_status rw_parse_text(const char *text, size_t length, rw_syntax syntax, rw_reporter reporter,
                        rw_arena *arena, rw_value **root) {
    rw_diagnostics diagnostics = {.reporter = reporter};
    rw_source source = {arena->allocator, &diagnostics, .name = ""};
    rw_status status = rw_source_set_text(&source, text, length);
    if (status == RW_OK)
        status = rw_parse(&source, syntax, NULL, arena, root);
    rw_source_free(&source);
    return status;
}
