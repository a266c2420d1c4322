/* The loading of one map, with its tilesets and templates.
 * The first fault is reported and remembered; after it, functions give defaults and NULL. */
#ifndef RW_MODULES_TILEMAP_TILED_READING_H
#define RW_MODULES_TILEMAP_TILED_READING_H

#include "core/base/map.h"
#include "modules/tilemap/map.h"
#include "modules/tilemap/tiled/document.h"

#define RW_FARTHEST_PIXEL 1e9

typedef struct rw_tiled_file {
    rw_tiled_document document; /* whose user is this */
    rw_source source;
    const char *path;          /* from the project's root */
    const rw_tileset *tileset; /* once it has been read as one */
} rw_tiled_file;

typedef struct rw_reading {
    rw_asset_job *job;
    const rw_allocator *allocator;
    rw_arena scratch;
    rw_status status;
    rw_tiled_map *map;
    RW_ARRAY(rw_tiled_file *) files;
    rw_map file_indices;
    RW_ARRAY(rw_map_layer) layers;
    RW_ARRAY(rw_shard) shards; /* of the tile or the layer in hand */
    uint64_t cell_count, shard_count, spent;
    bool has_warned_of_tile;
    rw_map warnings;           /* that have been given */
    const rw_element *project; /* the root of Tiled's project file; may be NULL */
    uint32_t property_depth;
} rw_reading;

/* Gives whether all is well. */
static inline bool rw_reading_check(rw_reading *reading, bool has_memory) {
    if (!has_memory && reading->status == RW_OK)
        reading->status = RW_NO_MEMORY;
    return has_memory && reading->status == RW_OK;
}

/* reading.c */
void rw_reading_free(rw_reading *reading);
void rw_reading_fail(rw_reading *reading, const rw_element *at, const char *format, ...)
    RW_PRINTF(3, 4);

/* Each text is given once for a map. */
void rw_reading_warn(rw_reading *reading, const rw_element *at, const char *format, ...)
    RW_PRINTF(3, 4);

/* Templates and tilesets can be used again and again, so a small file could cost without end. This
 * counts bytes kept, or their worth in time, against a limit. It gives whether all is well. */
bool rw_reading_spend(rw_reading *reading, uint64_t bytes);

void *rw_reading_allocate(rw_reading *reading, size_t count, size_t size); /* zeroed, for the map */
const char *rw_reading_keep(rw_reading *reading, const char *text);        /* "" for NULL */

/* The root of the job's own file with NULL, or of the file that `naming` refers to. */
const rw_element *rw_reading_open(rw_reading *reading, const rw_element *naming, const char *kind);

/* The same by a path from the project's root, which must outlive the reading. `naming` is where a
 * fault is blamed. */
const rw_element *rw_reading_open_path(rw_reading *reading, const char *path,
                                       const rw_element *naming, const char *kind);

/* Opens every file that an element names, at any depth, so that each missing one is reported. */
void rw_reading_open_all(rw_reading *reading, const rw_element *element);

/* From the project's root: the file that an element refers to. */
const char *rw_reading_path(rw_reading *reading, const rw_element *naming);
const char *rw_reading_path_beside(rw_reading *reading, const rw_element *naming,
                                   const char *reference);

/* An attribute. `element` may be NULL. With NAN for `otherwise` it must be there. */
double rw_read_number(rw_reading *reading, const rw_element *element, const char *name,
                      double otherwise, double low, double high);
double rw_read_whole(rw_reading *reading, const rw_element *element, const char *name,
                     double otherwise, double low, double high);
rw_vec2 rw_read_point(rw_reading *reading, const rw_element *element, const char *x, const char *y);
bool rw_read_flag(const rw_element *element, const char *name, bool otherwise);
bool rw_read_is(const rw_element *element, const char *name, const char *value);
rw_color rw_read_color(rw_reading *reading, const rw_element *element, const char *name);

/* The picture of an element's <image>; NULL if it has none. */
const rw_image *rw_read_image(rw_reading *reading, const rw_element *parent);

/* properties.c. Those of `element`, which may be NULL, laid over `inherited`. */
const rw_value *rw_read_properties(rw_reading *reading, const rw_element *element,
                                   const rw_value *inherited);

/* The defaults of the project's class of that name for a "map", "layer", "object" and so on. NULL
 * if there are none. */
const rw_value *rw_read_class(rw_reading *reading, const char *name, const char *use);

/* Those of an element with a `class`, laid over its defaults. */
const rw_value *rw_read_classed_properties(rw_reading *reading, const rw_element *element,
                                           const char *use);

/* `over` laid over `under`. Each may be NULL. */
const rw_value *rw_merge_properties(rw_reading *reading, const rw_value *under,
                                    const rw_value *over);
bool rw_property_flag(const rw_value *properties, const char *name, bool otherwise);

/* project.c. Finds the `.tiled-project` that the map belongs to, and opens it. */
void rw_read_project(rw_reading *reading, const rw_element *map);

/* unknown.c. Warns of what a file has that nothing reads. */
void rw_warn_of_unknown(rw_reading *reading, const rw_element *element);

/* tileset.c. The element holds it, or refers to its file. */
const rw_tileset *rw_read_tileset(rw_reading *reading, const rw_element *element);
void rw_reading_check_tile(rw_reading *reading, const rw_element *at, rw_tile_ref tile,
                           uint32_t cell);

/* cells.c */
void rw_read_cells(rw_reading *reading, const rw_element *element, rw_map_layer *layer);

/* objects.c */
void rw_read_object(rw_reading *reading, const rw_element *element, rw_map_object *object);
void rw_read_objects(rw_reading *reading, const rw_element *element, rw_map_layer *layer);

/* shards.c. They gather in the reading until they are taken. */
void rw_shards_add_object(rw_reading *reading, const rw_element *at, const rw_map_object *object,
                          const rw_frame *frame, bool one_way);
void rw_shards_add(rw_reading *reading, const rw_element *at, rw_shard shard);
rw_shards rw_shards_take(rw_reading *reading);

#endif
