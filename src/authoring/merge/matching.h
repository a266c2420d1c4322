/* Two versions of a scene, side by side: which node is which, and what each says. */
#ifndef RW_AUTHORING_MERGE_MATCHING_H
#define RW_AUTHORING_MERGE_MATCHING_H

#include "authoring/document/node_index.h"

/* A version of a file. It must not move. */
typedef struct rw_version {
    rw_document document;
    rw_node_index node_index;
    uint32_t *in_base; /* for each node, its index in the base version, or 0 */
    uint32_t *of_base; /* and the other way */
} rw_version;

/* Reads the node index of a version whose document has been read. */
rw_status rw_version_index(rw_version *version);
void rw_version_free(rw_version *version);

/* By id. A node that lacks one is known by its parent and its name, or failing that by its content
 * and its place in the file. */
rw_status rw_version_match(rw_version *version, rw_version *base);

/* `A/B/C`, of which a long one shows only the end. */
void rw_version_path(const rw_version *version, uint32_t node, rw_buffer *out);

/* Marks the fewest of `count` distinct numbers that must go for the rest to rise. */
bool rw_find_displaced(const rw_allocator *allocator, const uint32_t *numbers, uint32_t count,
                       bool *displaced);

/* Without the blank lines, and the comma, around it. */
rw_span rw_record_content(const rw_piece *record);

/* A field that can be compared. A component has one that only says that it is there. */
typedef struct rw_fact {
    const char *label; /* such as `light.intensity`, or `overrides/bulb/light.intensity` */
    const char *target, *key;
    const rw_value *value;
    const rw_property *property;
    bool is_holder;
    bool is_derived; /* it follows from the others, and cannot be set */
} rw_fact;

/* The facts of one record, but for its parent. It must not move. */
typedef struct rw_summary {
    rw_excerpt excerpt;
    RW_ARRAY(rw_fact) facts;
    rw_map indices;
} rw_summary;

void rw_summary_start(rw_summary *summary, rw_document *document);

/* NULL is the scene's own keys. */
rw_status rw_summary_read(rw_summary *summary, rw_piece *record);
/* Of two facts with one target and key, the later one counts. */
void rw_summary_put(rw_summary *summary, rw_fact fact);
void rw_summary_clear(rw_summary *summary);
void rw_summary_free(rw_summary *summary);

const rw_fact *rw_summary_find(const rw_summary *summary, const char *label);

/* Either may be NULL. */
bool rw_same_fact(const rw_fact *first, const rw_fact *second);

/* Keeps what has been added since `start` to one line. */
void rw_mask_controls(rw_buffer *text, size_t start);

/* The label and the value as a person reads them, on one line. */
void rw_fact_write_label(const rw_fact *fact, rw_buffer *out);
void rw_fact_write_value(const rw_fact *fact, rw_buffer *out);

#endif
