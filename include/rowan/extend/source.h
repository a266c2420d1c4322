/* A text file in memory, decoded to UTF-8, that can say where a byte offset lies. */
#ifndef ROWAN_EXTEND_SOURCE_H
#define ROWAN_EXTEND_SOURCE_H

#include "rowan/extend/buffer.h"
#include "rowan/extend/diagnostics.h"

typedef enum rw_encoding {
    RW_ENCODING_UTF8,
    RW_ENCODING_UTF8_BOM,
    RW_ENCODING_UTF16_LE, /* these two have a byte order mark */
    RW_ENCODING_UTF16_BE,
} rw_encoding;

typedef struct rw_source {
    const rw_allocator *allocator;
    rw_diagnostics *diagnostics;
    const char *name; /* as diagnostics show it; borrowed */
    char *text;       /* valid UTF-8 without the mark, then RW_FILE_PADDING zeros */
    uint32_t length;
    rw_encoding encoding;
    RW_ARRAY(uint32_t) line_starts;      /* built at the first need */
    RW_ARRAY(uint32_t) character_counts; /* up to each block of the text; only for long lines */
} rw_source;

/* Set `allocator`, `diagnostics` and `name` in a zeroed source, then call one of these.
 *
 * Text that cannot be decoded is reported with its line and cause, and gives RW_INVALID.
 * A file that cannot be read is not reported, since the caller knows who asked for it: that gives
 * rw_file_read's status, with RW_IO in the place of RW_INVALID. Free the source either way. */
rw_status rw_source_read(rw_source *source, const rw_files *files, const char *path);
rw_status rw_source_set_text(rw_source *source, const char *bytes, size_t size); /* copies */

/* As rw_source_read of the file `name`, but every failure is reported. */
rw_status rw_source_load(rw_source *source, const rw_files *files);

/* Appends UTF-8 text as a file of that encoding holds it, with its byte order mark. */
void rw_encode_text(rw_buffer *out, rw_encoding encoding, const char *text, size_t length);

void rw_source_free(rw_source *source);

/* Lines and columns count from 1, and columns count characters. Locating every value of a file
 * takes time in proportion to the file, even if it is all one line. */
rw_location rw_source_locate(rw_source *source, uint32_t offset);

void rw_source_report(rw_source *source, rw_severity severity, uint32_t offset, const char *format,
                      ...) RW_PRINTF(4, 5);

#endif
