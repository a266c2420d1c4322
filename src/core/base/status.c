#include "rowan/base.h"

const char *rw_status_text(rw_status status) {
    static const char *const texts[] = {
        [RW_OK] = "no error",
        [RW_NO_MEMORY] = "out of memory",
        [RW_DEAD_NODE] = "the node has been destroyed",
        [RW_INVALID] = "invalid value",
        [RW_NOT_FOUND] = "not found",
        [RW_EXISTS] = "it already exists",
        [RW_CYCLE] = "that would make a cycle",
        [RW_LIMIT] = "past a limit",
        [RW_SINGULAR] = "the scale is zero",
        [RW_DENIED] = "permission denied",
        [RW_NO_SPACE] = "the disk is full",
        [RW_IO] = "input/output error",
    };
    if ((size_t)status >= sizeof texts / sizeof texts[0])
        return "unknown status";
    return texts[status];
}
