#include "modules/render/materials/shader_files.h"

#include "rowan/extend/assets.h"
#include "rowan/extend/engine.h"

#include <ctype.h>
#include <stdlib.h>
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

/* GLSL lets a carriage return end a line by itself. */
static void end_lines_with_newlines(char *text) {
    for (; (text = strchr(text, '\r')); text++)
        *text = text[1] == '\n' ? '\r' : '\n';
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

/* What follows `#NAME` at the start of the line, or NULL. */
static const char *after_directive(const char *line, const char *name) {
    line += strspn(line, " \t");
    if (*line != '#')
        return NULL;
    line += 1 + strspn(line + 1, " \t");
    return strncmp(line, name, strlen(name)) == 0 ? line + strlen(name) : NULL;
}

/* An `#extension` inside an `#if` takes the whole of that with it. Gives their length. */
static size_t read_directives(char *text, rw_shader *shader) {
    size_t length = 0;
    int depth = 0;
    bool has_extension = false;
    uint32_t number = 1;
    shader->code_line = 1;
    for (char *line = text, *end; *line; line = end + (*end == '\n'), number++) {
        end = line + strcspn(line, "\n");
        const char *version = after_directive(line, "version");
        if (version) {
            char *profile;
            long asked = strtol(version, &profile, 10);
            bool is_desktop = strncmp(profile + strspn(profile, " \t"), "es", 2) != 0;
            shader->glsl = is_desktop && asked > 0 && asked < 1000 ? (int)asked : 0;
            blank_out(line, end);
        }
        depth += (after_directive(line, "if") != NULL) - (after_directive(line, "endif") != NULL);
        has_extension |= after_directive(line, "extension") != NULL;
        if (has_extension && depth == 0 && *end) {
            length = (size_t)(end + 1 - text);
            shader->code_line = number + 1;
            has_extension = false;
        }
    }
    return length;
}

static rw_status understand(rw_asset_job *job, rw_shader_stage stage, char *text,
                            rw_shader *shader) {
    end_lines_with_newlines(text);
    blank_comments(text);
    shader->directives = rw_arena_text(job->arena, text, read_directives(text, shader));
    if (!shader->directives)
        return RW_NO_MEMORY;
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
    rw_shader read = {.file = source.name, .version = rw_assets_new_version(job->assets)};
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
        [RW_VERTEX_STAGE] = {.noun = "shader", .load = load_vertex, .is_never_evicted = true},
        [RW_FRAGMENT_STAGE] = {.noun = "shader", .load = load_fragment, .is_never_evicted = true}};
    return path && *path ? rw_asset_get(rw_engine_assets(engine), &kinds[stage], path, path) : NULL;
}
