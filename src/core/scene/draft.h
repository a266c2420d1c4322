/* A file between reading and building: its nodes are known, but not yet linked or expanded. */
#ifndef RW_CORE_SCENE_DRAFT_H
#define RW_CORE_SCENE_DRAFT_H

#include "core/scene/dialects/import.h"

/* What a template node does not keep of its record. */
typedef struct rw_draft_node {
    const char *parent;    /* an id or a name; NULL for a root, or where `parent_index` says */
    uint32_t parent_index; /* of a template node, where that is already known */
    uint32_t offset, parent_offset;
    uint32_t first_inner;   /* of an instance, once it is expanded */
    const rw_value *record; /* of an instance, whose keys wait for its prefab */
    rw_prefab *prefab;      /* NULL if that is missing or broken */
} rw_draft_node;

typedef struct rw_draft {
    rw_source source;
    rw_author author;
    rw_importer importer;
    RW_ARRAY(rw_draft_node) nodes; /* beside the template's */
    uint32_t node_capacity;        /* of the template */
    char file[RW_PATH_SIZE];
} rw_draft;

/* Reads a file and, in turn, the prefabs that it names. `wanted_by` is the file that names it. */
rw_status rw_draft_read(rw_prefab *prefab, const rw_prefab *wanted_by);

rw_status rw_check_scene_format(rw_author *author, const rw_value *root);

/* Reads the name and the pool into `prefab`, and the script and the lighting into `top`. */
rw_status rw_read_scene_keys(rw_author *author, rw_prefab *prefab, rw_template_node *top,
                             const rw_value *root);

/* The value that names a record's prefab, or NULL if the record is no instance. */
const rw_value *rw_draft_prefab_key(const rw_value *record);

/* Reads the prefab of each instance, and holds the file to the limits of nesting and size. */
rw_status rw_draft_read_prefabs(rw_prefab *prefab);

/* Builds a file that has been read, and its prefabs. */
rw_status rw_draft_build(rw_prefab *prefab);

/* What becomes of a file whose reading or building has failed. It returns `status`. */
rw_status rw_draft_abandon(rw_prefab *prefab, rw_status status);

/* Makes room in the template for `count` nodes in all. */
bool rw_draft_reserve(rw_prefab *prefab, uint32_t count);

/* What diagnostics call a record with this name and id, either of which may be NULL. It lives as
 * long as they and the scratch. */
const char *rw_draft_label(const rw_author *author, const rw_value *name, const rw_value *id);

/* What diagnostics call a node of the file. */
const char *rw_draft_subject(const rw_prefab *prefab, uint32_t index);

void rw_draft_free(rw_prefab *prefab);

/* Makes a prefab unread again. The second frees nothing, for one whose contents have moved. */
void rw_prefab_forget(rw_prefab *prefab);

#endif
