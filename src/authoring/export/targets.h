/* The systems that a game can be exported for. */
#ifndef RW_AUTHORING_EXPORT_TARGETS_H
#define RW_AUTHORING_EXPORT_TARGETS_H

#include "authoring/export/options.h"

typedef struct rw_target_facts {
    const char *key; /* for --target and ./dev build, and the folder of its players */
    const char *name;
    const char *program_extension, *library_extension;
} rw_target_facts;

extern const rw_target_facts rw_targets[RW_TARGET_COUNT];

/* An export for Linux brings libraries of the machine that makes it. */
static inline bool rw_can_export_for(rw_target target) {
    return target != RW_TARGET_LINUX || RW_OWN_TARGET == RW_TARGET_LINUX;
}

#endif
