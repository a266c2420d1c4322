/* Any scene that Rowan reads, written afresh as native TOML or RON. */
#ifndef RW_AUTHORING_DOCUMENT_CONVERT_H
#define RW_AUTHORING_DOCUMENT_CONVERT_H

#include "authoring/document/document.h"

typedef struct rw_conversion {
    rw_syntax syntax;
    bool is_bare; /* only RON's list of nodes */
} rw_conversion;

/* Unknown data and comments are kept; a node's comments all come above it. Values are not checked.
 * A syntax error is reported. */
rw_status rw_convert(rw_library *library, rw_source *source, rw_conversion how, rw_buffer *out);

rw_status rw_convert_document(const rw_document *document, rw_conversion how, rw_buffer *out);

/* The bytes of a file at `path`: the document's own, unless the extension calls for conversion. */
rw_status rw_document_encode_as(const rw_document *document, const char *path, rw_buffer *out);

/* Whole lines, not indented, with the comma that a list needs. */
void rw_write_record(rw_buffer *out, rw_syntax syntax, bool has_header, const rw_value *record);

/* Each comment of `text`, which starts outside any string, as whole lines of another syntax. */
void rw_convert_comments(rw_syntax from, rw_span text, rw_syntax to, rw_buffer *out);

#endif
