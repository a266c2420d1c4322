/* Duplicate, copy and paste. */
#include "authoring/commands/fragment.h"
#include "authoring/document/convert.h"
#include "authoring/document/formatting.h"
#include "authoring/document/node_index.h"
#include "core/base/spelling.h"

#include <stdlib.h>

/* Records of another document on their way into the scene, with new ids. */
typedef struct graft {
    rw_session *session;
    rw_document *from;
    bool is_from_scene;
    rw_node_index node_index;
    const char **ids;
    rw_map names; /* those that the new records have */
    rw_excerpt excerpt;
    rw_buffer text;
    RW_ARRAY(rw_piece *) roots;
} graft;

static rw_status begin(graft *job, rw_session *session, rw_document *from) {
    *job = (graft){session, from, .text.allocator = session->allocator};
    rw_excerpt_start(&job->excerpt, from);
    rw_status status = rw_node_index_read(&job->node_index, from);
    job->ids = rw_arena_alloc(&session->scratch, (job->node_index.count + 1) * sizeof *job->ids);
    for (uint32_t i = 1; job->ids && i <= job->node_index.count; i++)
        job->ids[i] = rw_new_id(session, job->node_index.nodes[i].name);
    return session->scratch.failed ? RW_NO_MEMORY : status;
}

static rw_status end(graft *job, rw_mark start, const char *label, rw_status status,
                     rw_nodes *made) {
    rw_session *session = job->session;
    rw_node *nodes = rw_arena_alloc(&session->scratch, job->roots.count * sizeof *nodes);
    status = rw_command_end(session, start, label, status);
    for (uint32_t i = 0; status == RW_OK && i < job->roots.count; i++)
        nodes[i] = rw_session_node(session, (rw_ref){job->roots.items[i], 0});
    if (made)
        *made = (rw_nodes){nodes, status == RW_OK ? job->roots.count : 0};
    rw_node_index_free(&job->node_index);
    rw_map_free(session->allocator, &job->names);
    rw_excerpt_free(&job->excerpt);
    rw_buffer_free(&job->text);
    rw_array_free(session->allocator, &job->roots);
    return status;
}

/* In the scene, an id that lies outside the copied nodes hides a name within them. */
static const char *name_of_copy(void *context, const char *text) {
    const graft *job = context;
    size_t length = strlen(text);
    const rw_symbol *symbol =
        job->is_from_scene ? rw_symbol_find(&job->session->symbols, text, length) : NULL;
    if (symbol && symbol->first[RW_LINK_ID] && !rw_map_get(&job->node_index.ids, text, length))
        return NULL;
    uint32_t index = rw_node_index_find(&job->node_index, text, length);
    return index ? job->ids[index] : NULL;
}

static rw_status claim_name(graft *job, const char *name) {
    if (!name || rw_map_find(&job->names, name))
        return RW_OK;
    if (!rw_map_put(job->session->allocator, &job->names, name, strlen(name), 0))
        return RW_NO_MEMORY;
    return rw_protect_name(job->session, name);
}

/* The same text where the two documents are written alike. */
static rw_status spell(graft *job, rw_span *text) {
    const rw_document *scene = &job->session->document;
    const rw_document *from = job->from;
    rw_fields *fields = &job->excerpt.fields;
    if (from->syntax == scene->syntax && from->has_headers == scene->has_headers &&
        strcmp(from->newline, scene->newline) == 0 && !from->is_imported)
        return rw_excerpt_spell(&job->excerpt, text);
    rw_buffer comments = {.allocator = job->text.allocator};
    rw_convert_comments(from->syntax, job->excerpt.record->text, scene->syntax, &comments);
    rw_fields_list(fields);
    rw_fields_part_companions(fields, NULL);
    const rw_value *record = rw_fields_translate(fields, scene->syntax);
    rw_buffer_clear(&job->text);
    if (record)
        rw_document_format(scene, record, rw_buffer_text(&comments), &job->text);
    bool failed = !record || comments.failed || job->text.failed;
    rw_buffer_free(&comments);
    *text = rw_buffer_span(&job->text);
    return failed ? RW_NO_MEMORY : RW_OK;
}

static void set_text(rw_fields *fields, const char *key, const char *text) {
    rw_value value = {.kind = RW_VALUE_STRING, .text = text, .count = (uint32_t)strlen(text)};
    rw_fields_set(fields, NULL, key, &value);
}

/* `parent` is null but for a root. `*previous` becomes the new record. */
static rw_status add_record(graft *job, uint32_t index, rw_node parent, rw_piece **previous) {
    rw_session *session = job->session;
    const rw_listed_node *node = &job->node_index.nodes[index];
    bool is_root = !rw_node_is_null(parent);
    const char *name =
        is_root && node->name ? rw_free_name(session, parent, node->name, &job->names) : node->name;
    const rw_value *reference = NULL;
    rw_status status = claim_name(job, name);
    if (status == RW_OK && is_root)
        status = rw_reference_to(session, parent, &reference);
    if (status == RW_OK)
        status = rw_excerpt_open(&job->excerpt, node->record);
    if (status != RW_OK)
        return status;
    rw_fields *fields = &job->excerpt.fields;
    rw_map_references(session, fields, name_of_copy, job);
    set_text(fields, "id", job->ids[index]);
    if (name && name != node->name)
        set_text(fields, "name", name);
    if (reference)
        rw_fields_set(fields, NULL, "parent", reference);
    else if (is_root)
        rw_fields_unset(fields, NULL, "parent");
    rw_span text;
    status = spell(job, &text);
    if (status == RW_OK)
        status = rw_document_insert(&session->document, text, *previous, previous);
    return status == RW_OK && is_root && !rw_array_push(session->allocator, &job->roots, *previous)
               ? RW_NO_MEMORY
               : status;
}

/* Just after the original and all its own, unless its next sibling comes before that. */
static rw_piece *place_of_copy(const rw_session *session, const rw_fragment *fragment,
                               uint32_t first) {
    const rw_cut_source *sources = fragment->sources.items;
    uint32_t last = first;
    while (last + 1 < fragment->sources.count && sources[last + 1].top == sources[first].top)
        last++;
    rw_node top = fragment->tops.items[sources[first].top];
    const rw_entry *next = rw_owner_of(session, rw_node_next_sibling(session->world, top)).entry;
    return next && next->piece->order < sources[last].piece->order
               ? rw_owner_of(session, top).entry->piece
               : sources[last].piece;
}

rw_status rw_edit_duplicate(rw_session *session, rw_nodes nodes, rw_nodes *made) {
    rw_mark start = rw_command_begin(session);
    rw_fragment fragment;
    graft job = {.session = session};
    rw_status status = rw_fragment_take(&fragment, session, nodes, RW_CUT_AS_THEY_ARE);
    if (status == RW_OK)
        status = begin(&job, session, &fragment.document);
    job.is_from_scene = true;
    rw_piece *previous = NULL;
    for (uint32_t i = 0; i < fragment.sources.count && status == RW_OK; i++) {
        const rw_cut_source *source = &fragment.sources.items[i];
        rw_node top = fragment.tops.items[source->top];
        bool is_root = rw_node_equal(source->piece->entry->node, top);
        if (i == 0 || source[-1].top != source->top)
            previous = place_of_copy(session, &fragment, i);
        status = add_record(
            &job, i + 1, is_root ? rw_node_parent(session->world, top) : (rw_node){0}, &previous);
    }
    status = end(&job, start, "Duplicate", status, made);
    rw_fragment_free(&fragment);
    return status;
}

rw_status rw_edit_copy(rw_session *session, rw_nodes nodes, rw_buffer *clipboard) {
    rw_mark start = rw_command_begin(session);
    rw_fragment fragment;
    rw_status status = rw_fragment_take(&fragment, session, nodes, RW_CUT_IN_THE_WORLD);
    rw_buffer_add_text(clipboard, "//rowan-nodes-v1");
    bool is_ron = session->document.syntax == RW_SYNTAX_RON;
    rw_buffer_add_text(clipboard, is_ron ? session->document.newline : "\n");
    if (status == RW_OK && is_ron)
        rw_document_join(&fragment.document, clipboard);
    else if (status == RW_OK)
        status = rw_convert_document(&fragment.document, (rw_conversion){RW_SYNTAX_RON, true},
                                     clipboard);
    rw_fragment_free(&fragment);
    return rw_command_end(session, start, "",
                          status == RW_OK && clipboard->failed ? RW_NO_MEMORY : status);
}

static rw_status read_clipboard(rw_source *source, rw_document *clip) {
    static const char mark[] = "//rowan-nodes-v";
    if (rw_has_prefix(source->text, mark) && strtol(source->text + strlen(mark), NULL, 10) != 1) {
        rw_source_report(source, RW_ERROR, 0, "these nodes were copied by a newer Rowan");
        return RW_INVALID;
    }
    rw_status status = rw_document_read(clip, source);
    if (status == RW_OK && clip->record_count == 0) {
        rw_source_report(source, RW_ERROR, 0, "there are no nodes to paste");
        return RW_INVALID;
    }
    return status == RW_OK ? rw_document_evict_guests(clip, NULL) : status;
}

rw_status rw_edit_paste(rw_session *session, const char *name, const char *bytes, size_t size,
                        rw_node parent, rw_nodes *made) {
    rw_mark start = rw_command_begin(session);
    rw_source source = {session->allocator, &session->diagnostics, .name = name};
    rw_document clip = {session->library, .arena.allocator = session->allocator};
    graft job = {.session = session};
    rw_owner owner;
    rw_status status = rw_require_node(session, parent, NULL, &owner);
    if (status == RW_OK)
        status = rw_source_set_text(&source, bytes, size);
    if (status == RW_OK)
        status = read_clipboard(&source, &clip);
    if (status == RW_OK)
        status = begin(&job, session, &clip);
    rw_piece *previous = status == RW_OK ? rw_last_piece_under(session, parent) : NULL;
    for (uint32_t i = 1; i <= job.node_index.count && status == RW_OK; i++)
        status =
            add_record(&job, i, job.node_index.nodes[i].parent ? (rw_node){0} : parent, &previous);
    status = end(&job, start, "Paste", status, made);
    rw_document_free(&clip);
    rw_source_free(&source);
    return status;
}
