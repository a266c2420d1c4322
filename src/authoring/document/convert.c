#include "authoring/document/convert.h"

#include "authoring/document/formatting.h"
#include "core/scene/dialects/import.h"
#include "core/text/characters.h"
#include "core/text/write.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct converter {
    rw_library *library;
    rw_source *source;
    rw_syntax from;
    rw_conversion how;
    rw_arena arena;
    rw_author author;
    rw_importer importer;
    rw_template_node top; /* what imported nodes say of the scene */
    uint32_t count;
    const char *unclaimed; /* the text whose comments have yet to be written starts here */
    rw_buffer opening, nodes, record;
} converter;

void rw_write_record(rw_buffer *out, rw_syntax syntax, bool has_header, const rw_value *record) {
    if (has_header) {
        rw_buffer_add_text(out, "[[nodes]]\n");
        rw_toml_table(out, record, "nodes");
        return;
    }
    if (syntax == RW_SYNTAX_TOML)
        rw_toml_value(out, record);
    else
        rw_ron_compact(out, record);
    rw_buffer_add_text(out, ",\n");
}

static void write_comment_line(rw_buffer *out, rw_syntax to, const char *start, const char *end) {
    while (end > start && rw_is(end[-1], RW_CLASS_SPACE))
        end--;
    rw_buffer_add_text(out, rw_comment_mark(to));
    for (; start < end; start++)
        rw_buffer_add_char(out, (char)(rw_is(*start, RW_CLASS_TEXT) ? *start : ' '));
    rw_buffer_add_char(out, '\n');
}

void rw_convert_comments(rw_syntax from, rw_span text, rw_syntax to, rw_buffer *out) {
    for (rw_span comment; rw_next_comment(from, &text, &comment);) {
        bool is_block = from == RW_SYNTAX_RON && comment.start[1] == '*';
        const char *at = comment.start + strlen(rw_comment_mark(from));
        const char *end = comment.end - (is_block ? 2 : 0);
        if (strncmp(at, "rowan-nodes-v", 13) == 0 || strncmp(at, "floptle-nodes-v", 15) == 0)
            continue;
        for (const char *next; (next = memchr(at, '\n', (size_t)(end - at))); at = next + 1)
            write_comment_line(out, to, at, next);
        write_comment_line(out, to, at, end);
    }
}

static void claim_comments(converter *job, const char *end, rw_buffer *out) {
    if (end > job->unclaimed)
        rw_convert_comments(job->from, (rw_span){job->unclaimed, end}, job->how.syntax, out);
    job->unclaimed = end > job->unclaimed ? end : job->unclaimed;
}

static rw_value *id_of_index(rw_arena *arena, int64_t index) {
    const char *id = rw_arena_format(arena, "node-%" PRIu64, (uint64_t)index + 1);
    return id ? rw_value_new_string(arena, id) : NULL;
}

/* The importer names a parent by its index, and older nodes have no ids. */
static void give_ids(const converter *job, rw_arena *arena, rw_value *node) {
    rw_value *parent = (rw_value *)rw_value_get(node, "parent");
    if (parent && parent->kind == RW_VALUE_INT)
        rw_value_assign(parent, id_of_index(arena, parent->integer));
    rw_value_put(node, "id", id_of_index(arena, job->count));
}

static rw_value *translate(const converter *job, rw_arena *arena, rw_subject subject,
                           const rw_value *value) {
    rw_fields fields = {job->library, arena, job->from, subject, .record = (rw_value *)value};
    if (!value || !rw_fields_list(&fields))
        return NULL;
    rw_fields_part_companions(&fields, NULL);
    return rw_fields_translate(&fields, job->how.syntax);
}

static rw_status on_record(void *user, const rw_record *record) {
    static const char indent[] = "    ";
    converter *job = user;
    bool is_toml = job->how.syntax == RW_SYNTAX_TOML;
    const rw_value *node = record->value;
    if (node->kind == RW_VALUE_TABLE)
        node = rw_import_node(&job->importer, &job->author, record, &job->top);
    if (node && job->importer.is_floptle && node->kind == RW_VALUE_TABLE)
        give_ids(job, record->arena, (rw_value *)node);
    const char *end = job->source->text + record->end;
    if (job->count++ == 0)
        claim_comments(job, job->source->text + record->start, &job->opening);
    node = translate(job, record->arena, RW_SUBJECT_NODE, node);
    if (!node)
        return RW_NO_MEMORY;
    rw_buffer_clear(&job->record);
    claim_comments(job, end, &job->record);
    rw_write_record(&job->record, job->how.syntax, is_toml, node);
    rw_buffer_add_text(&job->nodes, is_toml ? "\n" : indent);
    rw_add_lines(&job->nodes, rw_buffer_text(&job->record), "\n",
                 (rw_span){indent, indent + (is_toml ? 0 : strlen(indent))});
    rw_arena_reset(job->author.reader.scratch);
    return job->record.failed ? RW_NO_MEMORY : RW_OK;
}

/* Such as the background that a skybox gives. The scene's own keys win. */
static void add_what_nodes_gave(converter *job, rw_fields *scene) {
    const rw_ecs *ecs = rw_world_ecs(job->author.reader.world);
    for (uint32_t i = 0; i < job->top.part_count; i++) {
        const rw_schema *schema = ecs->schemas.items[job->top.parts[i].component];
        for (size_t j = 0; j < schema->def.property_count; j++) {
            const rw_property *property = &schema->def.properties[j];
            const char *key = rw_key_join(scene->arena, schema->def.key, property->name);
            rw_value *given = rw_property_to_value(scene->arena, property, job->top.parts[i].data);
            rw_value *usual = rw_property_to_value(scene->arena, property, schema->def.defaults);
            if (scene->arena->failed || rw_value_equal(given, usual) ||
                rw_fields_find(scene, NULL, key))
                continue;
            given->tag = NULL;
            rw_fields_set(scene, NULL, key, given);
        }
    }
}

static rw_value *translate_top(converter *job, const rw_value *root) {
    if (root->kind == RW_VALUE_TABLE)
        root = rw_import_scene(&job->importer, &job->author, &job->arena, root);
    rw_fields scene = {job->library, &job->arena, job->how.syntax, RW_SUBJECT_SCENE,
                       .record = translate(job, &job->arena, RW_SUBJECT_SCENE, root)};
    if (!scene.record || !rw_fields_list(&scene))
        return NULL;
    add_what_nodes_gave(job, &scene);
    return job->arena.failed ? NULL : scene.record;
}

static void write_toml(converter *job, const rw_value *top, rw_buffer *out) {
    rw_toml_table(out, top, "");
    bool is_first = out->length == 0 && job->nodes.length > 0;
    rw_buffer_add(out, rw_buffer_text(&job->nodes) + is_first, job->nodes.length - is_first);
}

/* The nodes go in the place of an empty list, which is the last thing that the scene holds. */
static void write_ron(converter *job, rw_value *top, rw_buffer *out) {
    const char *indent = "";
    if (job->how.is_bare) {
        rw_buffer_add_text(out, "[]");
    } else {
        top->tag = "Scene";
        top->style = RW_STYLE_PARENTHESES | RW_STYLE_LINES;
        out->failed |= !rw_value_append(top, "nodes", rw_value_new(&job->arena, RW_VALUE_ARRAY));
        rw_ron_compact(out, top);
        indent = "    ";
    }
    char closing[16] = "";
    if (!out->failed) {
        char *bracket = strrchr(out->bytes, ']');
        snprintf(closing, sizeof closing, "%s", bracket);
        out->length = (size_t)(bracket - out->bytes);
    }
    rw_buffer_format(out, "\n%s", job->nodes.length ? indent : "");
    rw_add_lines(out, rw_buffer_text(&job->nodes), "\n",
                 (rw_span){indent, indent + strlen(indent)});
    rw_buffer_format(out, "%s%s\n", indent, closing);
}

static rw_status write_file(converter *job, const rw_value *root, rw_buffer *out) {
    rw_value *top = translate_top(job, root);
    if (!top)
        return RW_NO_MEMORY;
    const char *end = job->source->text + job->source->length;
    if (job->count == 0)
        claim_comments(job, end, &job->opening);
    rw_buffer_add(out, job->opening.bytes, job->opening.length);
    if (job->how.syntax == RW_SYNTAX_TOML)
        write_toml(job, top, out);
    else
        write_ron(job, top, out);
    claim_comments(job, end, out);
    return out->failed || job->opening.failed || job->nodes.failed ? RW_NO_MEMORY : RW_OK;
}

rw_status rw_convert(rw_library *library, rw_source *source, rw_conversion how, rw_buffer *out) {
    const rw_allocator *allocator = out->allocator;
    converter job = {.library = library,
                     .source = source,
                     .from = rw_detect_syntax(source),
                     .how = how,
                     .importer.source = source,
                     .arena.allocator = allocator,
                     .top = rw_template_blank_node(),
                     .unclaimed = source->text,
                     .opening.allocator = allocator,
                     .nodes.allocator = allocator,
                     .record.allocator = allocator};
    /* What the importers have to say is said when the scene is loaded. */
    rw_author_init(&job.author, library, &job.arena, NULL);
    rw_value *root = NULL;
    rw_parse_options options = {rw_node_lists, on_record, &job};
    rw_status status = rw_parse(source, job.from, &options, &job.arena, &root);
    if (status == RW_OK)
        status = write_file(&job, root, out);
    rw_template_release_node(rw_world_ecs(job.author.reader.world), &job.top);
    rw_importer_free(&job.importer, allocator);
    rw_author_free(&job.author);
    rw_arena_free(&job.arena);
    rw_buffer_free(&job.opening);
    rw_buffer_free(&job.nodes);
    rw_buffer_free(&job.record);
    return status;
}

rw_status rw_convert_document(const rw_document *document, rw_conversion how, rw_buffer *out) {
    rw_diagnostics unheard = {0};
    rw_source source = {out->allocator, &unheard,
                        .name = document->syntax == RW_SYNTAX_TOML ? ".toml" : ".ron"};
    rw_buffer text = {.allocator = out->allocator};
    rw_document_join(document, &text);
    rw_status status = text.failed
                           ? RW_NO_MEMORY
                           : rw_source_set_text(&source, rw_buffer_text(&text), text.length);
    rw_buffer_free(&text);
    if (status == RW_OK)
        status = rw_convert(document->library, &source, how, out);
    rw_source_free(&source);
    return status;
}

rw_status rw_document_encode_as(const rw_document *document, const char *path, rw_buffer *out) {
    rw_syntax syntax = rw_detect_syntax(&(rw_source){.name = path});
    if (syntax == document->syntax) {
        rw_document_encode(document, out);
        return out->failed ? RW_NO_MEMORY : RW_OK;
    }
    return rw_convert_document(document, (rw_conversion){.syntax = syntax}, out);
}
