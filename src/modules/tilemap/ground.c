/* A level's collision. It is traced region by region, when the physics asks for it, and a changed
 * cell outdates only the regions that its shapes could reach. */
#include "modules/tilemap/state.h"
#include "rowan/extend/assets.h"
#include "rowan/extend/engine.h"
#include "rowan/extend/sort.h"
#include "rowan/node.h"

#include <string.h>

enum {
    REGION_SIDE = 16, /* in cells */
    /* Regions, and their uses of objects' shards. */
    MOST_ENTRIES = 1 << 21,
};

typedef struct shard_use {
    const rw_shard *shard;
    struct shard_use *next;
} shard_use;

typedef struct rw_region {
    rw_place place;
    uint32_t patch;
    bool is_outdated;
    shard_use *shards; /* of objects */
} rw_region;

typedef struct building {
    rw_tilemaps *tilemaps;
    rw_level *level;
    double entries;
    rw_status status;
} building;

void rw_ground_free(rw_tile_ground *ground, const rw_allocator *allocator) {
    for (uint32_t i = 0; i < ground->chunks.count; i++)
        rw_free(allocator, ground->chunks.items[i].pieces);
    rw_array_free(allocator, &ground->chunks);
    rw_array_free(allocator, &ground->outdated);
    rw_array_free(allocator, &ground->changed);
    if (ground->is_built)
        rw_arena_free(&ground->arena);
    *ground = (rw_tile_ground){0};
}

static rw_vec2 region_size(const rw_tiled_map *map) {
    return (rw_vec2){REGION_SIDE * map->lattice.cell_size.x,
                     REGION_SIDE * map->lattice.cell_size.y};
}

static bool outdate_region(building *work, rw_place place, const rw_shard *shard) {
    const rw_allocator *allocator = work->tilemaps->allocator;
    rw_tile_ground *ground = &work->level->ground;
    rw_region *region = rw_grid_find(&ground->regions, place);
    if (!region) {
        region = rw_grid_add(&ground->regions, &ground->arena, place, sizeof *region);
        if (!region || !rw_array_push(allocator, &ground->chunks, (rw_collision_chunk){0}))
            return false;
        region->patch = ground->chunks.count - 1;
    }
    if (shard) {
        region->shards =
            rw_arena_copy(&ground->arena, &(shard_use){shard, region->shards}, sizeof(shard_use));
        if (!region->shards)
            return false;
    }
    region->is_outdated =
        region->is_outdated || rw_array_push(allocator, &ground->outdated, region);
    return region->is_outdated;
}

/* `shard` may be NULL. */
static void outdate_around(building *work, rw_rect rect, const rw_shard *shard) {
    rw_vec2 size = region_size(work->level->map);
    rect = rw_rect_widened(rect, RW_TRACING_MARGIN);
    rw_vec2 low = {floor(rect.low.x / size.x), floor(rect.low.y / size.y)};
    rw_vec2 high = {floor(rect.high.x / size.x), floor(rect.high.y / size.y)};
    work->entries += (high.x - low.x + 1) * (high.y - low.y + 1);
    if (!(work->entries <= (shard ? 1 : 4) * MOST_ENTRIES &&
          work->level->ground.regions.count <= MOST_ENTRIES &&
          fmax(fmax(-low.x, -low.y), fmax(high.x, high.y)) < INT32_MAX))
        work->status = RW_LIMIT;
    if (work->status != RW_OK)
        return;
    for (int32_t y = (int32_t)low.y; y <= (int32_t)high.y; y++) {
        for (int32_t x = (int32_t)low.x; x <= (int32_t)high.x && work->status == RW_OK; x++)
            work->status = outdate_region(work, (rw_place){x, y}, shard) ? RW_OK : RW_NO_MEMORY;
    }
}

static bool has_solid_cells(const rw_tiled_map *map, const rw_map_layer *layer) {
    return layer->kind == RW_LAYER_TILES &&
           (layer->solidity == RW_SOLID_WHOLLY ||
            (layer->solidity == RW_SOLID_BY_SHAPES && map->has_shapes));
}

static void outdate_cells(building *work, const rw_map_layer *layer, rw_range cells) {
    const rw_tiled_map *map = work->level->map;
    const rw_vec2 feet[] = {rw_cell_foot(&map->lattice, cells.low),
                            rw_cell_foot(&map->lattice, cells.high),
                            rw_cell_foot(&map->lattice, (rw_place){cells.low.x, cells.high.y}),
                            rw_cell_foot(&map->lattice, (rw_place){cells.high.x, cells.low.y})};
    rw_rect around = rw_rect_moved(rw_rect_around(feet, RW_COUNT(feet)), layer->offset);
    outdate_around(work,
                   rw_rect_union(rw_rect_moved(around, map->solid_reach.low),
                                 rw_rect_moved(around, map->solid_reach.high)),
                   NULL);
}

static void outdate_chunks(building *work, const rw_map_layer *layer, const rw_grid *chunks) {
    for (uint32_t i = 0; i < chunks->capacity; i++) {
        const rw_chunk *chunk = chunks->slots[i];
        if (!chunk)
            continue;
        rw_place low = {chunk->place.x * RW_CHUNK_SIDE, chunk->place.y * RW_CHUNK_SIDE};
        outdate_cells(work, layer,
                      (rw_range){low, {low.x + RW_CHUNK_SIDE - 1, low.y + RW_CHUNK_SIDE - 1}});
    }
}

static void outdate_all(building *work) {
    rw_level *level = work->level;
    const rw_tiled_map *map = level->map;
    level->ground =
        (rw_tile_ground){.arena.allocator = work->tilemaps->allocator, .is_built = true};
    for (const rw_map_layer *layer = map->layers; layer < map->layers + map->layer_count; layer++) {
        for (uint32_t i = 0; i < layer->shards.count; i++)
            outdate_around(work, rw_rect_around(layer->shards.items[i].corners, 4),
                           &layer->shards.items[i]);
    }
    for (uint32_t i = 0; i < map->layer_count; i++) {
        if (has_solid_cells(map, &map->layers[i])) {
            outdate_chunks(work, &map->layers[i], &map->layers[i].chunks);
            outdate_chunks(work, &map->layers[i], &level->layers[i].chunks);
        }
    }
}

static rw_shard whole_cell(const rw_lattice *lattice, rw_place place, rw_vec2 offset) {
    static const rw_vec2 square[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    rw_shard shard = {0};
    for (int i = 0; i < 4; i++) {
        rw_vec2 point =
            rw_lattice_point(lattice, (rw_vec2){place.x + square[i].x, place.y + square[i].y});
        shard.corners[i] = (rw_vec2){point.x + offset.x, point.y + offset.y};
    }
    return shard;
}

static void trace_cell(rw_tracer *tracer, const rw_tiled_map *map, const rw_map_layer *layer,
                       rw_placed_cell placed) {
    rw_tile_ref tile = rw_tile_of_cell(map, placed.cell);
    const rw_tile *details = rw_tile_details(tile);
    if (!details || details->shards.count == 0) {
        rw_shard shard = whole_cell(&map->lattice, placed.place, layer->offset);
        shard.one_way = layer->one_way || (details && details->one_way);
        if (layer->solidity == RW_SOLID_WHOLLY)
            rw_tracer_add(tracer, shard);
        return;
    }
    rw_vec2 size = rw_rect_size(rw_tile_fill(tile).source);
    rw_vec2 foot = rw_cell_foot(&map->lattice, placed.place);
    foot = (rw_vec2){foot.x + layer->offset.x, foot.y + layer->offset.y};
    rw_frame frame = rw_frame_in_cell(&map->lattice, foot, tile, size);
    for (uint32_t i = 0; i < details->shards.count; i++) {
        rw_shard shard = rw_shard_placed(&details->shards.items[i], &frame, size);
        shard.one_way |= layer->one_way;
        rw_tracer_add(tracer, shard);
    }
}

static rw_status trace_layer(rw_tilemaps *tilemaps, const rw_level *level, uint32_t index) {
    const rw_tiled_map *map = level->map;
    const rw_map_layer *layer = &map->layers[index];
    rw_tracer *tracer = &tilemaps->tracer;
    rw_rect wanted = rw_rect_moved(rw_rect_widened(tracer->region, RW_TRACING_MARGIN),
                                   (rw_vec2){-layer->offset.x, -layer->offset.y});
    if (!rw_level_gather(tilemaps, level, index,
                         rw_cells_reaching(&map->lattice, map->solid_reach, wanted)))
        return RW_NO_MEMORY;
    for (uint32_t i = 0; i < tilemaps->cells.count; i++) {
        trace_cell(tracer, map, layer, tilemaps->cells.items[i]);
        if (tracer->shards.count > 8 * RW_MOST_TRACED)
            return RW_LIMIT;
    }
    return RW_OK;
}

static rw_status keep_pieces(rw_tilemaps *tilemaps, rw_collision_chunk *patch) {
    uint32_t count = tilemaps->tracer.pieces.count;
    rw_chunk_piece *pieces = count ? rw_alloc(tilemaps->allocator, count * sizeof *pieces) : NULL;
    if (count && !pieces)
        return RW_NO_MEMORY;
    if (pieces)
        memcpy(pieces, tilemaps->tracer.pieces.items, count * sizeof *pieces);
    rw_free(tilemaps->allocator, patch->pieces);
    *patch = (rw_collision_chunk){pieces, count,
                                  rw_assets_new_version(rw_engine_assets(tilemaps->engine))};
    return RW_OK;
}

static rw_status trace_region(rw_tilemaps *tilemaps, rw_level *level, rw_region *region) {
    rw_vec2 size = region_size(level->map);
    rw_vec2 corner = {region->place.x * size.x, region->place.y * size.y};
    rw_status status = RW_OK;
    region->is_outdated = false;
    rw_tracer_begin(&tilemaps->tracer, rw_rect_moved((rw_rect){.high = size}, corner));
    for (const shard_use *use = region->shards; use; use = use->next)
        rw_tracer_add(&tilemaps->tracer, *use->shard);
    for (uint32_t i = 0; i < level->map->layer_count && status == RW_OK; i++) {
        if (has_solid_cells(level->map, &level->map->layers[i]))
            status = trace_layer(tilemaps, level, i);
    }
    if (status == RW_OK)
        status = rw_tracer_finish(&tilemaps->tracer);
    return status == RW_OK ? keep_pieces(tilemaps, &level->ground.chunks.items[region->patch])
                           : status;
}

static void give_up_if_failed(const building *work) {
    rw_tilemaps *tilemaps = work->tilemaps;
    if (work->status == RW_OK)
        return;
    const rw_tilemap *tilemap = rw_node_get(tilemaps->world, work->level->node, tilemaps->tilemap);
    work->level->ground.has_failed = true;
    rw_report(rw_engine_diagnostics(tilemaps->engine), RW_ERROR,
              rw_assets_origin(rw_engine_assets(tilemaps->engine), tilemap->map),
              "node '%s': the map '%s' is not solid: %s",
              rw_node_name(tilemaps->world, work->level->node), tilemap->map,
              work->status == RW_LIMIT
                  ? "its collision shapes are too large, or too many in one place"
                  : rw_status_text(work->status));
}

static int compare_numbers(const void *first, const void *second) {
    return RW_COMPARE(*(const uint32_t *)first, *(const uint32_t *)second);
}

rw_chunk_list rw_ground_chunks(void *tilemaps, rw_node node) {
    building work = {.tilemaps = tilemaps, .level = rw_level_of(tilemaps, node)};
    if (!work.level || work.level->ground.has_failed)
        return (rw_chunk_list){0};
    rw_tile_ground *ground = &work.level->ground;
    bool was_built = ground->is_built;
    if (!was_built)
        outdate_all(&work);
    ground->changed.count = 0;
    while (ground->outdated.count > 0 && work.status == RW_OK) {
        rw_region *region = ground->outdated.items[--ground->outdated.count];
        work.status = rw_array_push(work.tilemaps->allocator, &ground->changed, region->patch)
                          ? trace_region(tilemaps, work.level, region)
                          : RW_NO_MEMORY;
    }
    give_up_if_failed(&work);
    if (ground->has_failed)
        return (rw_chunk_list){0};
    rw_sort(ground->changed.items, ground->changed.count, sizeof(uint32_t), compare_numbers);
    return (rw_chunk_list){ground->chunks.items, ground->chunks.count,
                           was_built ? ground->changed.items : NULL, ground->changed.count};
}

void rw_ground_note_cell(rw_tilemaps *tilemaps, rw_level *level, uint32_t layer, rw_place place) {
    building work = {.tilemaps = tilemaps, .level = level};
    const rw_map_layer *changed = &level->map->layers[layer];
    if (!level->ground.is_built || level->ground.has_failed ||
        !has_solid_cells(level->map, changed))
        return;
    bool was_current = level->ground.outdated.count == 0;
    outdate_cells(&work, changed, (rw_range){place, place});
    give_up_if_failed(&work);
    if (was_current)
        rw_tilemap_offer_ground(tilemaps, level->node,
                                rw_node_get(tilemaps->world, level->node, tilemaps->tilemap));
}
