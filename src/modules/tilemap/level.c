#include "modules/tilemap/state.h"

void rw_level_drop(rw_tilemaps *tilemaps, uint32_t slot) {
    rw_level *level = slot < tilemaps->levels.count ? tilemaps->levels.items[slot] : NULL;
    if (!level)
        return;
    rw_ground_free(&level->ground, tilemaps->allocator);
    rw_arena_free(&level->arena);
    rw_free(tilemaps->allocator, level);
    tilemaps->levels.items[slot] = NULL;
}

static rw_level *make_level(rw_tilemaps *tilemaps, rw_node node, const rw_tiled_map *map) {
    if (!rw_array_reserve(tilemaps->allocator, &tilemaps->levels, (size_t)node.index + 1))
        return NULL;
    while (tilemaps->levels.count <= node.index)
        tilemaps->levels.items[tilemaps->levels.count++] = NULL;
    rw_level *level = rw_alloc(tilemaps->allocator, sizeof *level);
    if (!level)
        return NULL;
    tilemaps->levels.items[node.index] = level;
    *level = (rw_level){node, map, .arena.allocator = tilemaps->allocator, .range = map->range};
    level->layers = rw_arena_alloc(&level->arena, (map->layer_count + 1) * sizeof *level->layers);
    if (!level->layers) {
        rw_level_drop(tilemaps, node.index);
        return NULL;
    }
    for (uint32_t i = 0; i < map->layer_count; i++)
        level->layers[i] = (rw_layer_changes){.is_visible = map->layers[i].is_visible};
    return level;
}

/* What scripts have changed outlives the reloading of an image or a tileset, but not of the map. */
rw_level *rw_level_of(rw_tilemaps *tilemaps, rw_node node) {
    const rw_tilemap *tilemap = rw_node_get(tilemaps->world, node, tilemaps->tilemap);
    const rw_tiled_map *map = tilemap ? rw_tiled_map_get(tilemaps->engine, tilemap->map) : NULL;
    rw_level *level =
        node.index < tilemaps->levels.count ? tilemaps->levels.items[node.index] : NULL;
    if (!map)
        return NULL;
    if (!level || level->map->mark != map->mark) {
        rw_level_drop(tilemaps, node.index);
        return make_level(tilemaps, node, map);
    }
    if (level->map != map)
        rw_ground_free(&level->ground, tilemaps->allocator);
    level->map = map;
    return level;
}

rw_range rw_level_range(const rw_level *level) {
    return level->range.low.x <= level->range.high.x ? level->range : (rw_range){.high = {-1, -1}};
}

static const rw_chunk *chunk_at(const rw_level *level, uint32_t layer, rw_place place) {
    const rw_chunk *changed = rw_grid_find(&level->layers[layer].chunks, place);
    return changed ? changed : rw_grid_find(&level->map->layers[layer].chunks, place);
}

uint32_t rw_level_cell(const rw_level *level, uint32_t layer, rw_place place) {
    const rw_chunk *chunk = chunk_at(level, layer, rw_chunk_place(place));
    return chunk ? chunk->cells[rw_index_in_chunk(place)] : 0;
}

rw_status rw_level_set_cell(rw_level *level, uint32_t layer, rw_place place, uint32_t cell) {
    rw_grid *changes = &level->layers[layer].chunks;
    rw_chunk *chunk = rw_grid_find(changes, rw_chunk_place(place));
    if (!chunk) {
        if (level->changed_chunks == RW_MOST_CELLS / RW_COUNT(chunk->cells))
            return RW_LIMIT;
        const rw_chunk *original = chunk_at(level, layer, rw_chunk_place(place));
        chunk = rw_grid_add(changes, &level->arena, rw_chunk_place(place), sizeof *chunk);
        if (!chunk)
            return RW_NO_MEMORY;
        level->changed_chunks++;
        if (original)
            *chunk = *original;
    }
    chunk->cells[rw_index_in_chunk(place)] = cell;
    rw_range_include(&level->range, place);
    return RW_OK;
}

static bool gather_chunk(rw_tilemaps *tilemaps, const rw_chunk *chunk, rw_range range) {
    if (!chunk)
        return true;
    if (!rw_array_reserve(tilemaps->allocator, &tilemaps->cells,
                          tilemaps->cells.count + RW_COUNT(chunk->cells)))
        return false;
    for (int32_t i = 0; i < RW_CHUNK_SIDE * RW_CHUNK_SIDE; i++) {
        rw_place place = {chunk->place.x * RW_CHUNK_SIDE + i % RW_CHUNK_SIDE,
                          chunk->place.y * RW_CHUNK_SIDE + i / RW_CHUNK_SIDE};
        if (chunk->cells[i] && rw_range_holds(range, place))
            tilemaps->cells.items[tilemaps->cells.count++] =
                (rw_placed_cell){place, chunk->cells[i]};
    }
    return true;
}

static bool gather_grid(rw_tilemaps *tilemaps, const rw_level *level, uint32_t layer,
                        const rw_grid *grid, rw_range range) {
    rw_range chunks = {rw_chunk_place(range.low), rw_chunk_place(range.high)};
    for (uint32_t i = 0; i < grid->capacity; i++) {
        const rw_chunk *chunk = grid->slots[i];
        if (chunk && rw_range_holds(chunks, chunk->place) &&
            chunk == chunk_at(level, layer, chunk->place) && !gather_chunk(tilemaps, chunk, range))
            return false;
    }
    return true;
}

bool rw_level_gather(rw_tilemaps *tilemaps, const rw_level *level, uint32_t layer, rw_range range) {
    const rw_grid *originals = &level->map->layers[layer].chunks;
    const rw_grid *changes = &level->layers[layer].chunks;
    rw_place low = rw_chunk_place(range.low);
    rw_place high = rw_chunk_place(range.high);
    tilemaps->cells.count = 0;
    if (low.x > high.x || low.y > high.y)
        return true;
    if ((high.x - low.x + 1.0) * (high.y - low.y + 1.0) > originals->capacity + changes->capacity)
        return gather_grid(tilemaps, level, layer, originals, range) &&
               gather_grid(tilemaps, level, layer, changes, range);
    for (int32_t y = low.y; y <= high.y; y++) {
        for (int32_t x = low.x; x <= high.x; x++) {
            if (!gather_chunk(tilemaps, chunk_at(level, layer, (rw_place){x, y}), range))
                return false;
        }
    }
    return true;
}
