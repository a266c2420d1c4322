/* Rewrites the references in one of Tiled's files, and leaves every other byte. */
#include "core/base/spelling.h"
#include "modules/tilemap/tiled/document.h"
#include "rowan/extend/sort.h"

#include <stdlib.h>
#include <string.h>

typedef struct splice {
    uint32_t start, end;
    const char *path;
} splice;

typedef RW_ARRAY(splice) splice_list;

/* Scripts spawn prefabs by an object's class, its name or a property. A tile lends its own. */
static void note_names(rw_relinking *job, const rw_element *element) {
    bool is_object = rw_element_is(element, "object") || rw_element_is(element, "tile");
    bool is_property = rw_element_is(element, "property") && !rw_element_reference(element);
    const char *texts[] = {is_object ? rw_element_value(element, "type") : NULL,
                           is_object ? rw_element_value(element, "class") : NULL,
                           is_object ? rw_element_value(element, "name") : NULL,
                           is_property ? rw_element_value(element, "value") : NULL};
    for (size_t i = 0; i < RW_COUNT(texts); i++) {
        if (texts[i] && *texts[i])
            job->note_name(job, texts[i], element->offset);
    }
}

static bool find_splices(rw_relinking *job, const rw_element *element, splice_list *splices) {
    if (job->note_name)
        note_names(job, element);
    const rw_tiled_attribute *reference = rw_element_is(element, "folders")
                                              ? rw_element_attribute(element, "value")
                                              : rw_element_reference(element);
    const char *path = reference && reference->end > reference->start
                           ? rw_relink_relative(job, reference->value)
                           : NULL;
    bool is_fine = !path || rw_array_push(job->arena->allocator, splices,
                                          (splice){reference->start, reference->end, path});
    for (const rw_element *child = element->first; is_fine && child; child = child->next)
        is_fine = find_splices(job, child, splices);
    return is_fine;
}

RW_COMPARE_BY(compare_starts, splice, start)

static void write_path(rw_buffer *out, const char *path, bool is_json, char quote) {
    for (const unsigned char *at = (const unsigned char *)path; *at; at++) {
        if (*at < ' ' || *at == (unsigned char)quote || strchr(is_json ? "\\" : "&<", *at))
            rw_buffer_format(out, is_json ? "\\u%04x" : "&#%u;", *at);
        else
            rw_buffer_add_char(out, (char)*at);
    }
}

static void write_file(rw_relinking *job, splice_list *splices, bool is_json) {
    rw_sort(splices->items, splices->count, sizeof(splice), compare_starts);
    size_t done = 0;
    for (const splice *each = splices->items; each < splices->items + splices->count; each++) {
        rw_buffer_add(job->out, job->bytes + done, each->start - done);
        write_path(job->out, each->path, is_json, job->bytes[each->end]);
        done = each->end;
    }
    rw_buffer_add(job->out, job->bytes + done, job->size - done);
}

static bool is_tileds(const rw_element *root) {
    return rw_element_is(root, "map") || rw_element_is(root, "tileset") ||
           rw_element_is(root, "template") || rw_element_is(root, "project");
}

/* A `.json` file may be anything, and is then none of this plugin's business. */
rw_status rw_tiled_document_relink(rw_relinking *job) {
    rw_tiled_document document = {.arena = job->arena, .text = job->bytes, .length = job->size};
    bool is_parsed = rw_tiled_document_parse(&document);
    if (!is_parsed && !document.problem)
        return RW_NO_MEMORY;
    if (!is_parsed || !is_tileds(document.root))
        return rw_ends_with(job->path, ".json") && !strstr(job->bytes, "\"tilewidth\"")
                   ? RW_OK
                   : RW_INVALID;
    splice_list splices = {0};
    bool is_fine = find_splices(job, document.root, &splices);
    if (is_fine && splices.count > 0)
        write_file(job, &splices, document.is_json);
    rw_array_free(job->arena->allocator, &splices);
    return is_fine ? RW_OK : RW_NO_MEMORY;
}
