#include "plugins/render/shader_files.h"

#include "runtime/assets.h"
#include "runtime/services.h"

#include <ctype.h>
#include <string.h>

static bool is_in_word(char character) {
    return isalnum((unsigned char)character) || character == '_';
}

/* Lines keep their numbers, and columns their places. */
static char *blank_out(char *text, const char *end) {
    for (; text < end; text++)
        *text = *text == '\n' ? '\n' : ' ';
    return text;
}

static void blank_comments(char *text) {
    while (*text) {
        const char *end = strncmp(text, "/*", 2) == 0 ? strstr(text + 2, "*/") : NULL;
        if (end)
            text = blank_out(text, end + 2);
        else if (strncmp(text, "/*", 2) == 0)
            return;
        else if (strncmp(text, "//", 2) == 0)
            text = blank_out(text, text + strcspn(text, "\n"));
        else
            text++;
    }
}

/* What follows the first place where `word` stands on its own, and any space; or NULL. */
static const char *after_word(const char *text, const char *word) {
    size_t length = strlen(word);
    for (const char *at = text; (at = strstr(at, word)); at++) {
        if ((at == text || !is_in_word(at[-1])) && !is_in_word(at[length]))
            return at + length + strspn(at + length, " \t\r\n");
    }
    return NULL;
}

bool rw_shader_mentions(const rw_shader *shader, const char *name) {
    return after_word(shader->text, name) != NULL;
}

static bool has_function(const char *text, const char *name) {
    while ((text = after_word(text, name))) {
        if (*text == '(')
            return true;
    }
    return false;
}

static size_t word_length(const char *text) {
    size_t length = 0;
    while (is_in_word(text[length]))
        length++;
    return length;
}

/* The NAME of `out vec4 NAME;`, which a function's parameter is not. */
static rw_status find_output(rw_asset_job *job, rw_shader *shader) {
    for (const char *at = shader->text; (at = after_word(at, "out"));) {
        const char *name = after_word(at, "vec4");
        if (!name)
            break;
        size_t length = word_length(name);
        if (length > 0 && name[length + strspn(name + length, " \t\r\n")] == ';') {
            shader->output = rw_arena_text(job->arena, name, length);
            return shader->output ? RW_OK : RW_NO_MEMORY;
        }
        at = name;
    }
    return rw_asset_fail(job, "it has a `main`, but no `out vec4` for its colour");
}

static rw_status understand(rw_asset_job *job, rw_shader_stage stage, char *text,
                            rw_shader *shader) {
    blank_comments(text);
    char *version = strstr(text, "#version");
    if (version)
        blank_out(version, version + strcspn(version, "\n"));
    shader->text = text;
    shader->is_whole = has_function(text, "main");
    if (shader->is_whole)
        return stage == RW_FRAGMENT_STAGE ? find_output(job, shader) : RW_OK;
    bool is_vertex = stage == RW_VERTEX_STAGE;
    if (has_function(text, is_vertex ? "vertex" : "fragment"))
        return RW_OK;
    return rw_asset_fail(job, "it has neither `void %s` nor `void main()`",
                         is_vertex ? "vertex(inout Vertex v)" : "fragment(inout Surface s)");
}

static rw_status load(rw_asset_job *job, rw_shader_stage stage) {
    rw_source source;
    rw_status status = rw_asset_read_text(job, &source);
    char *text = status == RW_OK ? rw_arena_text(job->arena, source.text, source.length) : NULL;
    rw_shader read = {.file = source.name, .version = rw_assets_new_version(job->engine)};
    rw_source_free(&source);
    if (status != RW_OK)
        return status;
    rw_shader *shader = rw_arena_copy(job->arena, &read, sizeof read);
    job->result = shader;
    if (!text || !shader)
        return RW_NO_MEMORY;
    status = understand(job, stage, text, shader);
    if (status == RW_INVALID) {
        rw_report(rw_engine_diagnostics(job->engine), RW_ERROR, (rw_location){read.file, 1, 1},
                  "cannot use the shader: %s", job->problem);
        job->is_reported = true;
    }
    return status;
}

static rw_status load_vertex(rw_asset_job *job) {
    return load(job, RW_VERTEX_STAGE);
}

static rw_status load_fragment(rw_asset_job *job) {
    return load(job, RW_FRAGMENT_STAGE);
}

const rw_shader *rw_shader_get(rw_engine *engine, rw_shader_stage stage, const char *path) {
    static const rw_asset_kind kinds[] = {
        [RW_VERTEX_STAGE] = {.noun = "shader", .load = load_vertex, .frees_replaced = true},
        [RW_FRAGMENT_STAGE] = {.noun = "shader", .load = load_fragment, .frees_replaced = true}};
    return path && *path ? rw_asset_get(engine, &kinds[stage], path, path) : NULL;
}
