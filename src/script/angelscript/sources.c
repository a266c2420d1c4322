/* Reads a script and what it includes, and refuses what would overrun the compiler's stack. */
#include "core/base/path.h"
#include "core/base/spelling.h"
#include "core/scene/library.h"
#include "rowan/extend/source.h"
#include "script/angelscript/code.h"

#include <string.h>

enum {
    DEEPEST_BRACKETS = 128,
    LONGEST_CHAIN = 500, /* of the words that nest without brackets, such as `else` and `?` */
    DEEPEST_INCLUDES = 32,
};

typedef struct reader {
    rw_as_host *host;
    rw_as_code *code;
    const char *path;
    int includes;
    rw_source source;
    rw_diagnostics diagnostics;

    int depth, chain;
    int chain_starts[DEEPEST_BRACKETS + 1];
    bool has_ended_statement;
    size_t pair_progress; /* how much of `{ "key",` has just gone by */
} reader;

static void pass_on(void *user, const rw_diagnostic *diagnostic) {
    const reader *self = user;
    rw_as_tell(self->host, self->code, diagnostic->severity,
               (rw_location){diagnostic->file, diagnostic->line, diagnostic->column}, "%s",
               diagnostic->message);
}

static bool read_file(rw_as_host *host, rw_as_code *code, const char *path, rw_location origin,
                      int includes);

/* Beside the including file if it is there, and else from the project's root. */
static bool find_included(const reader *self, const char *name, char path[RW_PATH_SIZE]) {
    char folder[RW_PATH_SIZE];
    char joined[RW_PATH_SIZE];
    bool is_beside = rw_path_join("", self->path, folder) && rw_path_to_parent(folder) &&
                     rw_path_join(folder, name, joined) && rw_path_clean(joined, path) == RW_OK &&
                     rw_host_version(&self->host->shared, self->code->file, path) != 0;
    return is_beside || rw_path_clean(name, path) == RW_OK;
}

/* Acts on the directive at `offset`, and blanks it out. */
static bool include(reader *self, uint32_t offset) {
    static const char word[] = "#include";
    char *start = self->source.text + offset;
    char *quote = rw_has_prefix(start, word) ? start + strlen(word) : start;
    quote += strspn(quote, " \t");
    size_t length = *quote == '"' ? strcspn(quote + 1, "\"\n") : 0;
    const char *name = length > 0 && quote[length + 1] == '"'
                           ? rw_arena_text(&self->code->texts, quote + 1, length)
                           : NULL;
    char path[RW_PATH_SIZE];
    const char *problem = NULL;
    if (!name)
        problem = "the only directive is #include \"FILE\"";
    else if (!find_included(self, name, path))
        problem = "the included file lies outside the project";
    else if (self->includes == DEEPEST_INCLUDES)
        problem = "files include each other more than 32 deep";
    if (problem) {
        rw_source_report(&self->source, RW_ERROR, offset, "%s", problem);
        return false;
    }
    rw_location origin = rw_source_locate(&self->source, offset);
    memset(start, ' ', (size_t)(quote + length + 2 - start));
    return read_file(self->host, self->code, path, origin, self->includes + 1);
}

static bool is_word(const char *token, size_t length, const char *word) {
    return length == strlen(word) && memcmp(token, word, length) == 0;
}

static bool nests(const char *token, size_t length) {
    static const char *const words[] = {"if", "else", "for", "while", "do", "?", "<"};
    for (size_t i = 0; i < RW_COUNT(words); i++) {
        if (is_word(token, length, words[i]))
            return true;
    }
    return token[length - 1] == '=';
}

/* False once the code is nested too deep. */
static bool measure(reader *self, const char *token, size_t length) {
    if (self->has_ended_statement && !is_word(token, length, "else"))
        self->chain = self->chain_starts[self->depth];
    self->has_ended_statement = *token == ';' || *token == '}' || *token == ',';
    if (*token == '(' || *token == '[' || *token == '{') {
        if (self->depth == DEEPEST_BRACKETS)
            return false;
        self->chain_starts[++self->depth] = self->chain;
    } else if ((*token == ')' || *token == ']' || *token == '}') && self->depth > 0) {
        self->chain = self->chain_starts[self->depth--];
    }
    self->chain += nests(token, length);
    return self->chain <= LONGEST_CHAIN;
}

/* The library crashes if it has to clean up a table's pairs with a `null` among them. */
static void replace_null_in_pair(reader *self, char *token, size_t length) {
    static const char start[] = "{\",";
    static const char nil[] = {'n', 'i', 'l', ' '};
    if (self->pair_progress == strlen(start) && is_word(token, length, "null"))
        memcpy(token, nil, sizeof nil);
    bool goes_on = (*token == '\'' ? '"' : *token) == start[self->pair_progress] && *token;
    self->pair_progress = goes_on ? self->pair_progress + 1 : *token == '{';
}

static bool scan(reader *self) {
    const rw_source *source = &self->source;
    bool is_fine = true;
    size_t length = 0;
    for (uint32_t offset = 0; offset < source->length; offset += (uint32_t)length) {
        char *token = source->text + offset;
        rw_as_token kind = rw_as_scan(self->host->machine, token, source->length - offset, &length);
        if (kind == RW_AS_TOKEN_NAME)
            rw_as_respell(token, length);
        if (kind != RW_AS_TOKEN_BLANK)
            replace_null_in_pair(self, token, length);
        if (*token == '#') {
            is_fine &= include(self, offset);
        } else if (kind != RW_AS_TOKEN_BLANK && !measure(self, token, length)) {
            rw_source_report(&self->source, RW_ERROR, offset, "the code is nested too deep");
            return false;
        }
    }
    return is_fine;
}

static bool was_read(const rw_script_file *file, const char *path) {
    for (uint32_t i = 0; i < file->inputs.count; i++) {
        if (strcmp(file->inputs.items[i].path, path) == 0)
            return true;
    }
    return false;
}

static rw_status load(reader *self, const char *path) {
    rw_as_host *host = self->host;
    rw_script_file *file = self->code->file;
    char full[RW_PATH_SIZE];
    self->path = rw_arena_string(&self->code->texts, path);
    if (!self->path || !rw_path_join(rw_engine_project(host->engine)->root, path, full))
        return RW_NO_MEMORY;
    self->source.name =
        self->includes == 0 ? file->shown : rw_arena_string(&self->code->texts, full);
    return self->source.name ? rw_host_read(&host->shared, file, path, &self->source)
                             : RW_NO_MEMORY;
}

static rw_status keep(reader *self) {
    rw_as_section section = {
        self->source.name,
        rw_arena_text(&self->code->texts, self->source.text, self->source.length),
        self->source.length};
    return section.text && rw_array_push(self->host->allocator, &self->code->sections, section)
               ? RW_OK
               : RW_NO_MEMORY;
}

static bool read_file(rw_as_host *host, rw_as_code *code, const char *path, rw_location origin,
                      int includes) {
    if (includes > 0 && was_read(code->file, path))
        return true;
    reader self = {.host = host, .code = code, .includes = includes};
    self.diagnostics.reporter = (rw_reporter){pass_on, &self};
    self.source = (rw_source){.allocator = host->allocator, .diagnostics = &self.diagnostics};
    rw_status status = load(&self, path);
    if (status == RW_OK)
        status = scan(&self) ? keep(&self) : RW_INVALID;
    if (status != RW_OK && status != RW_INVALID)
        rw_as_tell(host, code, RW_ERROR, origin, "cannot open the script '%s': %s", path,
                   rw_library_failure_text(status));
    rw_source_free(&self.source);
    return status == RW_OK;
}

bool rw_as_read_sources(rw_as_host *host, rw_as_code *code) {
    rw_script_file *file = code->file;
    rw_location origin = rw_library_asset_origin(rw_engine_library(host->engine), file->path);
    return read_file(host, code, file->path,
                     origin.file ? origin : (rw_location){.file = file->shown}, 0);
}
