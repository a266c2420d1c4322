/* A Tiled map as it was loaded. It never changes, and nodes share it.
 * Unless a comment says otherwise, lengths are the map's pixels, and +Y is down. */
#ifndef RW_MODULES_TILEMAP_MAP_H
#define RW_MODULES_TILEMAP_MAP_H

#include "modules/tilemap/grid.h"
#include "rowan/extend/canvas.h"
#include "rowan/tilemap.h"

#define RW_CELL_FLIP_X 0x80000000U
#define RW_CELL_FLIP_Y 0x40000000U
#define RW_CELL_FLIP_DIAGONAL 0x20000000U
#define RW_CELL_NUMBER 0x0FFFFFFFU

enum {
    RW_FARTHEST_CELL = 1 << 24,
    RW_MOST_CELLS = 1 << 26, /* in all the layers of a map */
};

/* An affine map of the plane. */
typedef struct rw_frame {
    rw_vec2 origin, x_axis, y_axis;
} rw_frame;

static inline rw_vec2 rw_frame_point(const rw_frame *frame, rw_vec2 point) {
    return (rw_vec2){frame->origin.x + frame->x_axis.x * point.x + frame->y_axis.x * point.y,
                     frame->origin.y + frame->x_axis.y * point.x + frame->y_axis.y * point.y};
}

static inline bool rw_rects_touch(rw_rect first, rw_rect second) {
    return first.low.x <= second.high.x && second.low.x <= first.high.x &&
           first.low.y <= second.high.y && second.low.y <= first.high.y;
}

/* A convex piece of a collision shape. A triangle repeats a corner, and a line two. */
typedef struct rw_shard {
    rw_vec2 corners[4];
    bool one_way;
} rw_shard;

typedef struct rw_shards {
    const rw_shard *items;
    uint32_t count;
} rw_shards;

typedef struct rw_tile_frame {
    uint32_t id;
    double until; /* milliseconds from the animation's start */
} rw_tile_frame;

/* What a tileset says of one tile. */
typedef struct rw_tile {
    uint32_t id;
    const char *type;
    const rw_value *properties;     /* NULL for none, here and below */
    const rw_value *own_properties; /* without the defaults of its class */
    const rw_image *image;          /* in a collection of images */
    rw_rect source;
    const rw_tile_frame *frames;
    uint32_t frame_count;
    rw_shards shards; /* in the tile's own pixels */
    bool one_way;
} rw_tile;

typedef struct rw_tileset {
    const char *name;
    const rw_value *properties;
    const rw_image *image; /* NULL for a collection */
    uint32_t columns, count;
    rw_vec2 tile_size, offset;
    double margin, spacing;
    rw_vec2 alignment; /* of objects, as shares of their size; x is below 0 for the map's choice */
    bool fits_cell, keeps_aspect;
    const rw_tile *tiles; /* by rising id; only those of which it says something */
    uint32_t tile_count;
} rw_tileset;

typedef struct rw_tileset_use {
    uint32_t first_number;
    const rw_tileset *tileset;
} rw_tileset_use;

/* A cell, looked up. */
typedef struct rw_tile_ref {
    const rw_tileset *tileset; /* NULL for none */
    uint32_t id, flips;
} rw_tile_ref;

typedef struct rw_map_object {
    uint32_t id;
    const char *name, *type, *text;
    rw_object_shape shape;
    rw_vec2 position, size; /* as Tiled shows them */
    double rotation;        /* clockwise, in degrees */
    double opacity;
    bool is_visible;
    rw_tile_ref tile;
    rw_rect bounds; /* of that tile's picture */
    const rw_vec2 *points;
    uint32_t point_count;
    const rw_value *properties; /* with those of its template, its tile and its class */
} rw_map_object;

typedef enum rw_solidity {
    RW_SOLID_BY_SHAPES, /* the shapes of its tiles */
    RW_SOLID_WHOLLY,    /* and what has none, by its outline */
    RW_SOLID_NOT,
} rw_solidity;

/* Groups are not kept: each layer has taken in what those around it say. */
typedef struct rw_map_layer {
    rw_layer_kind kind;
    const char *name, *type;
    const rw_value *properties;
    rw_vec2 offset, parallax;
    rw_color tint; /* with the opacity */
    rw_blend blend;
    int64_t order;
    rw_solidity solidity;
    bool is_visible, one_way;

    rw_grid chunks;

    const rw_map_object *objects;
    const rw_map_object **pictures; /* the visible tile objects, as they are drawn */
    uint32_t object_count, picture_count;
    rw_shards shards; /* of its objects, with the offset */

    const rw_image *image;
    bool repeats_x, repeats_y;
} rw_map_layer;

/* How cells lie. The collision shapes of an isometric tileset have one of their own. */
typedef struct rw_lattice {
    bool is_isometric;
    rw_vec2 cell_size;
    int32_t columns, rows;
} rw_lattice;

typedef struct rw_tiled_map {
    rw_lattice lattice;
    bool is_infinite, draws_leftward, draws_upward;
    rw_range range; /* of its cells */
    /* All that a tile's picture, and its shapes, may cover, from its cell's bottom left corner. */
    rw_rect reach, solid_reach;
    rw_vec2 parallax_origin;
    const char *type;
    rw_color background; /* clear if it has none */
    const rw_value *properties;
    const rw_tileset_use *tilesets; /* by rising number */
    const rw_map_layer *layers;
    uint32_t tileset_count, layer_count;
    bool has_shapes; /* some tile has */
    uint64_t mark;   /* a hash of the map's own file */
} rw_tiled_map;

/* NULL for no path, and for a map with a fault, which is reported once. It lives as long as any
 * asset. */
const rw_tiled_map *rw_tiled_map_get(rw_engine *engine, const char *path);

/* tiles.c: looking tiles up. */
rw_tile_ref rw_tile_of_cell(const rw_tiled_map *map, uint32_t cell);
uint32_t rw_tile_number(const rw_tiled_map *map, rw_tile_ref tile); /* 0 if the map has none */
const rw_tile *rw_tile_details(rw_tile_ref tile);                   /* may be NULL */
bool rw_tile_exists(rw_tile_ref tile);
rw_fill rw_tile_fill(rw_tile_ref tile); /* its image and source, or a placeholder */
rw_tile_ref rw_tile_at_time(rw_tile_ref tile, double seconds);

/* placement.c: where things lie, before their layer's offset. */
rw_vec2 rw_lattice_point(const rw_lattice *lattice, rw_vec2 cells);
rw_vec2 rw_lattice_cells(const rw_lattice *lattice, rw_vec2 point);
rw_rect rw_lattice_bounds(const rw_lattice *lattice, rw_range cells);
rw_vec2 rw_cell_foot(const rw_lattice *lattice, rw_place cell); /* its bottom left corner */
rw_range rw_cells_reaching(const rw_lattice *lattice, rw_rect reach, rw_rect rect);
rw_rect rw_rect_around(const rw_vec2 *points, size_t count);
rw_rect rw_rect_moved(rw_rect rect, rw_vec2 by);
rw_rect rw_rect_widened(rw_rect rect, double by);
rw_rect rw_rect_union(rw_rect first, rw_rect second);
rw_vec2 rw_rect_size(rw_rect rect);

/* These take the tile's picture, from (0, 0) to (1, 1), to the map. `size` is that of its source.
 */
rw_frame rw_frame_in_cell(const rw_lattice *lattice, rw_vec2 foot, rw_tile_ref tile, rw_vec2 size);
rw_frame rw_frame_of_picture(const rw_lattice *lattice, const rw_map_object *object, rw_vec2 size);

/* Takes the points of any other object, which are measured from its position, to the map. */
rw_frame rw_frame_of_shape(const rw_lattice *lattice, const rw_map_object *object);

/* A shard of a tile whose source is of `size`, through one of the frames for a picture. */
rw_shard rw_shard_placed(const rw_shard *shard, const rw_frame *frame, rw_vec2 size);

#endif
