#include "modules/tilemap/tiled/document.h"

#include "rowan/extend/value.h"

#include <string.h>

bool rw_tiled_document_refuse(rw_tiled_document *document, size_t offset, const char *problem) {
    if (!document->problem) {
        document->problem = problem;
        document->problem_offset =
            (uint32_t)(offset < document->length ? offset : document->length);
    }
    return false;
}

static bool parse_either(rw_tiled_document *document) {
    size_t start = strncmp(document->text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    start += strspn(document->text + start, " \t\r\n");
    document->is_json = document->text[start] == '{';
    if (document->is_json)
        return rw_tiled_document_parse_json(document);
    if (document->text[start] == '<')
        return rw_tiled_document_parse_xml(document);
    return rw_tiled_document_refuse(
        document, start, start == document->length ? "it is empty" : "it is neither XML nor JSON");
}

bool rw_tiled_document_parse(rw_tiled_document *document) {
    if (parse_either(document))
        return true;
    const char *marker = document->problem ? strstr(document->text, "\n<<<<<<< ") : NULL;
    if (marker) {
        document->problem = "it has git's conflict markers";
        document->problem_offset = (uint32_t)(marker + 1 - document->text);
    }
    return false;
}

rw_element *rw_element_add(rw_tiled_document *document, rw_element *parent, const char *name,
                           size_t offset) {
    if (!parent && document->root)
        return NULL;
    if (parent && parent->depth == RW_MAX_VALUE_DEPTH) {
        rw_tiled_document_refuse(document, offset, "it is nested more than 128 deep");
        return NULL;
    }
    rw_element *element = rw_arena_alloc(document->arena, sizeof *element);
    name = rw_arena_string(document->arena, name);
    if (!element || !name)
        return NULL;
    *element = (rw_element){.name = name,
                            .text = "",
                            .document = document,
                            .offset = (uint32_t)offset,
                            .depth = parent ? parent->depth + 1 : 0,
                            .parent = parent};
    if (!parent)
        return document->root = element;
    *(parent->last ? &parent->last->next : &parent->first) = element;
    return parent->last = element;
}

bool rw_attribute_add(rw_element *element, const char *name, const char *value, size_t start,
                      size_t end) {
    rw_arena *arena = element ? element->document->arena : NULL;
    rw_tiled_attribute *added = arena ? rw_arena_alloc(arena, sizeof *added) : NULL;
    if (!added)
        return false;
    *added = (rw_tiled_attribute){rw_arena_string(arena, name), rw_arena_string(arena, value),
                                  (uint32_t)start, (uint32_t)end, element->attributes};
    element->attributes = added;
    return added->name && added->value;
}

const rw_tiled_attribute *rw_element_attribute(const rw_element *element, const char *name) {
    const rw_tiled_attribute *attribute = element ? element->attributes : NULL;
    while (attribute && strcmp(attribute->name, name) != 0)
        attribute = attribute->next;
    return attribute;
}

const char *rw_element_value(const rw_element *element, const char *name) {
    const rw_tiled_attribute *attribute = rw_element_attribute(element, name);
    return attribute ? attribute->value : NULL;
}

bool rw_element_is(const rw_element *element, const char *name) {
    return strcmp(element->name, name) == 0;
}

const rw_element *rw_element_child(const rw_element *element, const char *name) {
    const rw_element *child = element ? element->first : NULL;
    while (child && !rw_element_is(child, name))
        child = child->next;
    return child;
}

uint32_t rw_element_count(const rw_element *parent, const char *name) {
    uint32_t count = 0;
    for (const rw_element *child = parent ? parent->first : NULL; child; child = child->next)
        count += rw_element_is(child, name);
    return count;
}

const rw_tiled_attribute *rw_element_reference(const rw_element *element) {
    const char *type = rw_element_value(element, "type");
    const rw_tiled_attribute *found = NULL;
    if (rw_element_is(element, "image") || rw_element_is(element, "tileset"))
        found = rw_element_attribute(element, "source");
    else if (rw_element_is(element, "object"))
        found = rw_element_attribute(element, "template");
    else if ((rw_element_is(element, "property") || rw_element_is(element, "item")) && type &&
             strcmp(type, "file") == 0)
        found = rw_element_attribute(element, "value");
    return found && *found->value ? found : NULL;
}
