/* The cells of a tile layer, in each of Tiled's encodings. How many there must be is known first,
 * so nothing is ever unpacked past that. */
#include "core/base/bytes.h"
#include "modules/tilemap/tiled/reading.h"

#include <ctype.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

/* A layer, or one chunk of an infinite one. */
typedef struct block {
    const rw_element *element; /* that holds the cells */
    rw_place corner;
    uint32_t width;
    size_t count;
    uint32_t *cells;
} block;

typedef struct bytes {
    unsigned char *items;
    size_t size;
} bytes;

static void check_count(rw_reading *reading, const block *part, size_t found) {
    if (found > part->count)
        rw_reading_fail(reading, part->element, "there are more than the %zu tiles that fit",
                        part->count);
    else if (found < part->count)
        rw_reading_fail(reading, part->element, "there are only %zu of %zu tiles", found,
                        part->count);
}

static void read_elements(rw_reading *reading, const block *part) {
    size_t count = 0;
    check_count(reading, part, rw_element_count(part->element, "tile"));
    for (const rw_element *tile = part->element->first; tile && count < part->count;
         tile = tile->next) {
        if (rw_element_is(tile, "tile"))
            part->cells[count++] = (uint32_t)rw_read_whole(reading, tile, "gid", 0, 0, UINT32_MAX);
    }
}

static const char *past_space(const char *text) {
    while (isspace((unsigned char)*text))
        text++;
    return text;
}

static void read_csv(rw_reading *reading, const block *part) {
    size_t count = 0;
    for (const char *at = past_space(part->element->text); *at && count <= part->count; count++) {
        const char *start = at;
        uint64_t cell = 0;
        for (; *at >= '0' && *at <= '9' && cell <= UINT32_MAX; at++)
            cell = cell * 10 + (uint64_t)(*at - '0');
        bool is_number = at > start && cell <= UINT32_MAX;
        at = past_space(at);
        if (!is_number || (*at && *at != ',')) {
            rw_reading_fail(reading, part->element,
                            "the tile in row %zu, column %zu is no tile's number",
                            count / part->width, count % part->width);
            return;
        }
        at = past_space(at + (*at == ','));
        if (count < part->count)
            part->cells[count] = (uint32_t)cell;
    }
    check_count(reading, part, count);
}

/* `out` has room for as many bytes as the text has. */
static bool decode_base64(const char *text, bytes *out) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint32_t bits = 0;
    int bit_count = 0;
    for (text = past_space(text); *text && *text != '='; text = past_space(text + 1)) {
        const char *digit = strchr(digits, *text);
        if (!digit)
            return false;
        bits = bits << 6 | (uint32_t)(digit - digits);
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            out->items[out->size++] = (unsigned char)(bits >> bit_count);
        }
    }
    return true;
}

/* These give the size unpacked, `room` if that is not enough, and SIZE_MAX for damaged data. */

static size_t unpack_zlib(bytes packed, void *out, size_t room) {
    const int either_header = 32;
    z_stream stream = {.next_in = packed.items,
                       .avail_in = (uInt)packed.size,
                       .next_out = out,
                       .avail_out = (uInt)room};
    if (inflateInit2(&stream, MAX_WBITS + either_header) != Z_OK)
        return SIZE_MAX;
    int result = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    return result == Z_STREAM_END || stream.avail_out == 0 ? room - stream.avail_out : SIZE_MAX;
}

static size_t unpack_zstd(bytes packed, void *out, size_t room) {
    size_t size = ZSTD_decompress(out, room, packed.items, packed.size);
    if (!ZSTD_isError(size))
        return size;
    return ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall ? room : SIZE_MAX;
}

static size_t unpack_plain(bytes packed, void *out, size_t room) {
    size_t size = packed.size < room ? packed.size : room;
    memcpy(out, packed.items, size);
    return size;
}

static void unpack(rw_reading *reading, const block *part, const char *compression, bytes packed) {
    static const struct {
        const char *name;
        size_t (*run)(bytes packed, void *out, size_t room);
    } methods[] = {
        {"", unpack_plain}, {"zlib", unpack_zlib}, {"gzip", unpack_zlib}, {"zstd", unpack_zstd}};
    for (size_t i = 0; i < RW_COUNT(methods); i++) {
        if (strcmp(compression, methods[i].name) != 0)
            continue;
        size_t size = methods[i].run(packed, part->cells, (part->count + 1) * sizeof(uint32_t));
        if (size == SIZE_MAX || size % sizeof(uint32_t) != 0)
            rw_reading_fail(reading, part->element, "the tiles are damaged or cut short");
        check_count(reading, part, size / sizeof(uint32_t));
        return;
    }
    rw_reading_fail(reading, part->element,
                    "the compression '%.40s' is none of zlib, gzip and zstd", compression);
}

static void read_base64(rw_reading *reading, const block *part, const char *compression) {
    bytes packed = {rw_alloc(reading->allocator, strlen(part->element->text) + 1), 0};
    if (!rw_reading_check(reading, packed.items != NULL) ||
        !decode_base64(part->element->text, &packed))
        rw_reading_fail(reading, part->element, "the tiles are not valid base64");
    else
        unpack(reading, part, compression ? compression : "", packed);
    rw_free(reading->allocator, packed.items);
    for (size_t i = 0; i < part->count && reading->status == RW_OK; i++) {
        const unsigned char *cell = (const unsigned char *)&part->cells[i];
        part->cells[i] = (uint32_t)rw_little_endian(cell, 4);
    }
}

static void decode(rw_reading *reading, const rw_element *data, const block *part) {
    const char *encoding = rw_element_value(data, "encoding");
    if (!encoding && !data->document->is_json)
        read_elements(reading, part);
    else if (!encoding || strcmp(encoding, "csv") == 0)
        read_csv(reading, part);
    else if (strcmp(encoding, "base64") == 0)
        read_base64(reading, part, rw_element_value(data, "compression"));
    else
        rw_reading_fail(reading, data, "the encoding '%.40s' is neither csv nor base64", encoding);
}

static bool count_cells(rw_reading *reading, const rw_element *at, uint64_t count) {
    reading->cell_count += count;
    if (reading->cell_count > RW_MOST_CELLS)
        rw_reading_fail(reading, at, "the map has more than %d cells in all its layers",
                        RW_MOST_CELLS);
    return reading->status == RW_OK;
}

static void store(rw_reading *reading, const block *part, rw_map_layer *layer) {
    uint32_t checked = 0;
    for (size_t i = 0; i < part->count && reading->status == RW_OK; i++) {
        uint32_t cell = part->cells[i];
        if ((cell & RW_CELL_NUMBER) == 0)
            continue;
        if (cell != checked)
            rw_reading_check_tile(reading, part->element, rw_tile_of_cell(reading->map, cell),
                                  cell);
        checked = cell;
        rw_place place = {part->corner.x + (int32_t)(i % part->width),
                          part->corner.y + (int32_t)(i / part->width)};
        rw_chunk *chunk = rw_grid_find(&layer->chunks, rw_chunk_place(place));
        if (!chunk)
            chunk = rw_grid_add(&layer->chunks, reading->job->arena, rw_chunk_place(place),
                                sizeof *chunk);
        if (!rw_reading_check(reading, chunk != NULL))
            return;
        chunk->cells[rw_index_in_chunk(place)] = cell;
        if (reading->map->is_infinite)
            rw_range_include(&reading->map->range, place);
    }
}

static uint64_t whole_chunks(uint32_t cells) {
    return ((uint64_t)cells + RW_CHUNK_SIDE - 1) / RW_CHUNK_SIDE * RW_CHUNK_SIDE;
}

/* `sized` is the layer or the chunk, and `holder` has its cells. */
static void read_block(rw_reading *reading, const rw_element *data, const rw_element *sized,
                       const rw_element *holder, rw_map_layer *layer) {
    const double farthest = RW_FARTHEST_CELL / 2.0;
    block part = {.element = holder};
    if (sized == holder) {
        part.corner.x = (int32_t)rw_read_whole(reading, sized, "x", NAN, -farthest, farthest);
        part.corner.y = (int32_t)rw_read_whole(reading, sized, "y", NAN, -farthest, farthest);
    }
    part.width = (uint32_t)rw_read_whole(reading, sized, "width", NAN, 0, farthest);
    uint32_t height = (uint32_t)rw_read_whole(reading, sized, "height", NAN, 0, farthest);
    part.count = (size_t)part.width * height;
    if (!count_cells(reading, sized, whole_chunks(part.width) * whole_chunks(height)) ||
        part.count == 0)
        return;
    part.cells = rw_alloc(reading->allocator, (part.count + 1) * sizeof(uint32_t));
    if (rw_reading_check(reading, part.cells != NULL)) {
        decode(reading, data, &part);
        store(reading, &part, layer);
    }
    rw_free(reading->allocator, part.cells);
}

void rw_read_cells(rw_reading *reading, const rw_element *element, rw_map_layer *layer) {
    const rw_element *data = rw_element_child(element, "data");
    if (!data)
        return;
    bool is_empty = !data->first && !*past_space(data->text);
    if (!rw_element_child(data, "chunk") && !(is_empty && reading->map->is_infinite))
        read_block(reading, data, element, data, layer);
    for (const rw_element *each = data->first; each && reading->status == RW_OK;
         each = each->next) {
        if (rw_element_is(each, "chunk"))
            read_block(reading, data, each, each, layer);
    }
}
