/* One of Tiled's files as a tree of elements. JSON is given the shape that the same file has in
 * XML, so that whatever reads the tree knows one format. */
#ifndef RW_MODULES_TILEMAP_TILED_DOCUMENT_H
#define RW_MODULES_TILEMAP_TILED_DOCUMENT_H

#include "rowan/extend/arena.h"
#include "rowan/extend/formats.h"

typedef struct rw_tiled_attribute {
    const char *name, *value;
    uint32_t start, end; /* of the text between its quotes; equal where it has none */
    struct rw_tiled_attribute *next;
} rw_tiled_attribute;

typedef struct rw_element {
    const char *name;
    const char *text; /* never NULL; "" if it has children */
    const struct rw_tiled_document *document;
    uint32_t offset, depth;
    rw_tiled_attribute *attributes;
    struct rw_element *parent, *first, *last, *next;
} rw_element;

/* Set the first three, and parse. */
typedef struct rw_tiled_document {
    rw_arena *arena;
    const char *text; /* UTF-8, terminated */
    size_t length;

    void *user;
    bool is_json;
    rw_element *root;
    const char *problem; /* why it could not be parsed; NULL where memory ran out */
    uint32_t problem_offset;
} rw_tiled_document;

bool rw_tiled_document_parse(rw_tiled_document *document);

/* These three take NULL for an element, and give it for what is not there. */
const rw_tiled_attribute *rw_element_attribute(const rw_element *element, const char *name);
const char *rw_element_value(const rw_element *element, const char *name);
const rw_element *rw_element_child(const rw_element *element, const char *name);

bool rw_element_is(const rw_element *element, const char *name);
uint32_t rw_element_count(const rw_element *parent, const char *name);

/* The attribute through which an element names another file, or NULL. */
const rw_tiled_attribute *rw_element_reference(const rw_element *element);

/* For rw_format. */
rw_status rw_tiled_document_relink(rw_relinking *job);

/* For the two parsers. They take NULL for an element, and fail with NULL or false. */
bool rw_tiled_document_parse_xml(rw_tiled_document *document);
bool rw_tiled_document_parse_json(rw_tiled_document *document);
rw_element *rw_element_add(rw_tiled_document *document, rw_element *parent, const char *name,
                           size_t offset);
bool rw_attribute_add(rw_element *element, const char *name, const char *value, size_t start,
                      size_t end);
bool rw_tiled_document_refuse(rw_tiled_document *document, size_t offset, const char *problem);

#endif
