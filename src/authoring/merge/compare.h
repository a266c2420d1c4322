/* Differences and merges of scenes, by node and property. The sources may be of any syntax or
 * dialect, and need not load. Their syntax errors are reported, and give RW_INVALID. */
#ifndef RW_AUTHORING_MERGE_COMPARE_H
#define RW_AUTHORING_MERGE_COMPARE_H

#include "core/scene/library.h"
#include "core/text/layout.h"

/* What a merge writes, as a comment, above a node on which the two sides disagree. */
#define RW_CONFLICT_MARK "MERGE CONFLICT:"

/* Writes nothing where only comments, layout or spelling differ. */
rw_status rw_diff(rw_library *library, rw_source *old, rw_source *new, rw_buffer *out);

typedef struct rw_merge_sources {
    rw_source *base, *ours, *theirs;
} rw_merge_sources;

/* Gives the bytes of ours with the changes from base to theirs. Each conflict is reported as an
 * error of the file `name`, and written into the result, which loads with our side of it.
 * With NULL for `conflicts` there are none: ours stands wherever the two disagree.
 * RW_DENIED if one of the three is in another engine's dialect. */
rw_status rw_merge(rw_library *library, rw_merge_sources sources, const char *name, rw_buffer *out,
                   uint32_t *conflicts);

/* The same for any texts, by lines. A conflict gets git's markers; or without `has_markers` has our
 * side alone. Gives their number. */
uint32_t rw_merge_lines(rw_span base, rw_span ours, rw_span theirs, bool has_markers,
                        rw_buffer *out);

#endif
