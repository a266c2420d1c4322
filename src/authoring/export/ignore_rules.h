/* The lines of ignore files, in git's syntax. */
#ifndef RW_AUTHORING_EXPORT_IGNORE_RULES_H
#define RW_AUTHORING_EXPORT_IGNORE_RULES_H

#include "rowan/extend/arena.h"

/* A list, from the last line to the first. A folder's own lines go on from those above it. */
typedef struct rw_ignore_rule {
    const struct rw_ignore_rule *earlier;
    const char *pattern;
    size_t folder_length; /* of the start that all paths share to which it applies */
    bool is_negated, wants_folder;
} rw_ignore_rule;

/* Adds the lines of a file that lies in `folder`, which is "" for the root. A lack of memory is
 * noted in the arena. */
const rw_ignore_rule *rw_ignore_rules_add(rw_arena *arena, const rw_ignore_rule *earlier,
                                          const char *folder, const char *text);

/* The last rule that matches a path from the root, or NULL. */
const rw_ignore_rule *rw_ignore_rules_match(const rw_ignore_rule *rules, const char *path,
                                            bool is_folder);

#endif
