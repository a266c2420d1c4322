/* Tells the imported dialects by their content, and rewrites their values into the native form. */
#ifndef RW_CORE_SCENE_DIALECTS_IMPORT_H
#define RW_CORE_SCENE_DIALECTS_IMPORT_H

#include "core/scene/author.h"

/* The keys under which a file lists its nodes, ending with NULL. */
extern const char *const rw_node_lists[];

/* For one file. Start it with the source, and the rest zeroed. */
typedef struct rw_importer {
    const rw_source *source;
    bool is_floptle; /* a `parent` is then an index into the list */
    bool has_indices;
    rw_map indices; /* of Floptle's nodes, by their ids */
    /* What earlier entities have loaded, by its kind and key. */
    rw_map keys;
    RW_ARRAY(const rw_value *) loaded;
} rw_importer;

bool rw_is_imported_node(const rw_record *record);
bool rw_is_imported_scene(const rw_value *root);

/* These give their argument if it is native, and NULL when memory runs out. Otherwise they set
 * `author->imported`. A node may change `top`, the scene's own node. */
const rw_value *rw_import_node(rw_importer *importer, rw_author *author, const rw_record *record,
                               rw_template_node *top);
const rw_value *rw_import_scene(rw_importer *importer, rw_author *author, rw_arena *arena,
                                const rw_value *root);

void rw_importer_free(rw_importer *importer, const rw_allocator *allocator);

/* The `[[entity]]` dialect. */
rw_value *rw_entity_import_node(rw_importer *importer, rw_author *author, const rw_record *record);
rw_value *rw_entity_import_scene(rw_arena *arena, const rw_value *root);

#endif
