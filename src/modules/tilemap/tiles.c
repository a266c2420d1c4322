#include "modules/tilemap/map.h"
#include "rowan/extend/sort.h"

#include <stdlib.h>

rw_tile_ref rw_tile_of_cell(const rw_tiled_map *map, uint32_t cell) {
    uint32_t number = cell & RW_CELL_NUMBER;
    uint32_t low = 0;
    for (uint32_t high = map->tileset_count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (map->tilesets[middle].first_number <= number)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == 0)
        return (rw_tile_ref){0};
    const rw_tileset_use *use = &map->tilesets[low - 1];
    return (rw_tile_ref){use->tileset, number - use->first_number, cell & ~RW_CELL_NUMBER};
}

uint32_t rw_tile_number(const rw_tiled_map *map, rw_tile_ref tile) {
    for (uint32_t i = 0; i < map->tileset_count; i++) {
        if (map->tilesets[i].tileset == tile.tileset)
            return map->tilesets[i].first_number + tile.id;
    }
    return 0;
}

static int compare_with_tile(const void *id, const void *tile) {
    return RW_COMPARE(*(const uint32_t *)id, ((const rw_tile *)tile)->id);
}

const rw_tile *rw_tile_details(rw_tile_ref tile) {
    const rw_tileset *set = tile.tileset;
    if (!set || set->tile_count == 0)
        return NULL;
    return bsearch(&tile.id, set->tiles, set->tile_count, sizeof(rw_tile), compare_with_tile);
}

bool rw_tile_exists(rw_tile_ref tile) {
    if (tile.tileset && tile.tileset->image)
        return tile.id < tile.tileset->count;
    const rw_tile *details = rw_tile_details(tile);
    return details && details->image;
}

rw_fill rw_tile_fill(rw_tile_ref tile) {
    const rw_tileset *set = tile.tileset;
    const rw_tile *details = set->image ? NULL : rw_tile_details(tile);
    if (details && details->image)
        return (rw_fill){.image = details->image, .source = details->source};
    if (tile.id >= set->count)
        return (rw_fill){.image = &rw_checker_image, .source.high = set->tile_size};
    uint32_t row = tile.id / set->columns;
    rw_vec2 corner = {set->margin + tile.id % set->columns * (set->tile_size.x + set->spacing),
                      set->margin + row * (set->tile_size.y + set->spacing)};
    return (rw_fill){.image = set->image,
                     .source = rw_rect_moved((rw_rect){.high = set->tile_size}, corner)};
}

rw_tile_ref rw_tile_at_time(rw_tile_ref tile, double seconds) {
    const rw_tile *details = rw_tile_details(tile);
    if (!details || details->frame_count == 0)
        return tile;
    uint32_t last = details->frame_count - 1;
    double length = details->frames[last].until;
    /* Frames' lengths do not add up exactly. */
    double now = length > 0 ? fmod(seconds * 1000 + 1e-6, length) : -1;
    uint32_t frame = 0;
    while (frame < last && details->frames[frame].until <= now)
        frame++;
    tile.id = details->frames[frame].id;
    return tile;
}
