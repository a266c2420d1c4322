/* Windows' programs and DLLs, which are in the format PE. Any bytes are safe to give. */
#ifndef RW_AUTHORING_EXPORT_PE_H
#define RW_AUTHORING_EXPORT_PE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct rw_pe {
    uint8_t *bytes;
    size_t size;
    size_t header; /* where its "optional" header is */
} rw_pe;

/* False unless the bytes are such a file, for x86-64. The functions below change them in place. */
bool rw_pe_open(rw_pe *file, void *bytes, size_t size);

/* The name of a DLL that it needs, which lies within the bytes; NULL past the last. */
const char *rw_pe_import(const rw_pe *file, uint32_t index);

/* Windows then opens no console for it. */
void rw_pe_make_windowed(rw_pe *file);

/* Fills a square of RGBA, from the top. */
typedef void rw_icon_painter(void *user, uint32_t side, uint8_t *pixels);

/* Paints over each size of its icon that is an uncompressed picture of 32 bits, and gives how many
 * there were. */
uint32_t rw_pe_paint_icon(rw_pe *file, rw_icon_painter *paint, void *user);

#endif
