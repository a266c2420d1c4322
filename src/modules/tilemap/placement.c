#include "modules/tilemap/map.h"

rw_rect rw_rect_union(rw_rect first, rw_rect second) {
    return (rw_rect){{fmin(first.low.x, second.low.x), fmin(first.low.y, second.low.y)},
                     {fmax(first.high.x, second.high.x), fmax(first.high.y, second.high.y)}};
}

rw_rect rw_rect_around(const rw_vec2 *points, size_t count) {
    rw_rect rect = {points[0], points[0]};
    for (size_t i = 1; i < count; i++)
        rect = rw_rect_union(rect, (rw_rect){points[i], points[i]});
    return rect;
}

rw_rect rw_rect_moved(rw_rect rect, rw_vec2 by) {
    return (rw_rect){{rect.low.x + by.x, rect.low.y + by.y},
                     {rect.high.x + by.x, rect.high.y + by.y}};
}

rw_rect rw_rect_widened(rw_rect rect, double by) {
    return (rw_rect){{rect.low.x - by, rect.low.y - by}, {rect.high.x + by, rect.high.y + by}};
}

rw_vec2 rw_rect_size(rw_rect rect) {
    return (rw_vec2){rect.high.x - rect.low.x, rect.high.y - rect.low.y};
}

/* The first cell of an isometric map is at the top, with the rows running down to the left. */
rw_vec2 rw_lattice_point(const rw_lattice *lattice, rw_vec2 cells) {
    rw_vec2 size = lattice->cell_size;
    if (!lattice->is_isometric)
        return (rw_vec2){cells.x * size.x, cells.y * size.y};
    return (rw_vec2){(cells.x - cells.y + lattice->rows) * size.x / 2,
                     (cells.x + cells.y) * size.y / 2};
}

rw_vec2 rw_lattice_cells(const rw_lattice *lattice, rw_vec2 point) {
    rw_vec2 share = {point.x / lattice->cell_size.x, point.y / lattice->cell_size.y};
    if (!lattice->is_isometric)
        return share;
    share.x -= lattice->rows / 2.0;
    return (rw_vec2){share.y + share.x, share.y - share.x};
}

static rw_rect convert_rect(const rw_lattice *lattice, rw_rect rect,
                            rw_vec2 (*convert)(const rw_lattice *, rw_vec2)) {
    const rw_vec2 corners[] = {convert(lattice, rect.low), convert(lattice, rect.high),
                               convert(lattice, (rw_vec2){rect.low.x, rect.high.y}),
                               convert(lattice, (rw_vec2){rect.high.x, rect.low.y})};
    return rw_rect_around(corners, RW_COUNT(corners));
}

rw_rect rw_lattice_bounds(const rw_lattice *lattice, rw_range cells) {
    rw_rect rect = {{cells.low.x, cells.low.y}, {cells.high.x + 1.0, cells.high.y + 1.0}};
    return convert_rect(lattice, rect, rw_lattice_point);
}

rw_vec2 rw_cell_foot(const rw_lattice *lattice, rw_place cell) {
    double aside = lattice->is_isometric ? 0.5 : 0;
    return rw_lattice_point(lattice, (rw_vec2){cell.x + aside, cell.y + 1 + aside});
}

static int32_t whole_cell(double cells) {
    return (int32_t)rw_clamp(cells, -RW_FARTHEST_CELL - 1.0, RW_FARTHEST_CELL + 1.0);
}

rw_range rw_cells_reaching(const rw_lattice *lattice, rw_rect reach, rw_rect rect) {
    rw_rect feet = {{rect.low.x - reach.high.x, rect.low.y - reach.high.y},
                    {rect.high.x - reach.low.x, rect.high.y - reach.low.y}};
    rw_rect cells = convert_rect(lattice, feet, rw_lattice_cells);
    double aside = lattice->is_isometric ? 0.5 : 0;
    return (rw_range){
        {whole_cell(ceil(cells.low.x - aside)), whole_cell(ceil(cells.low.y - 1 - aside))},
        {whole_cell(floor(cells.high.x - aside)), whole_cell(floor(cells.high.y - 1 - aside))}};
}

/* A picture that fills a box, which has already been turned on its side for a diagonal flip. */
static rw_frame frame_in_box(rw_vec2 corner, rw_vec2 size, uint32_t flips) {
    rw_vec2 across = {flips & RW_CELL_FLIP_X ? -size.x : size.x, 0};
    rw_vec2 down = {0, flips & RW_CELL_FLIP_Y ? -size.y : size.y};
    rw_vec2 origin = {corner.x + (flips & RW_CELL_FLIP_X ? size.x : 0),
                      corner.y + (flips & RW_CELL_FLIP_Y ? size.y : 0)};
    return flips & RW_CELL_FLIP_DIAGONAL ? (rw_frame){origin, down, across}
                                         : (rw_frame){origin, across, down};
}

/* The tileset's offset is stretched with the picture. */
static rw_frame frame_above(rw_vec2 foot, rw_vec2 room, rw_tile_ref tile, rw_vec2 size) {
    const rw_tileset *set = tile.tileset;
    rw_vec2 scale = {room.x / size.x, room.y / size.y};
    rw_vec2 drawn = room;
    if (set->keeps_aspect) {
        scale.x = scale.y = fmin(scale.x, scale.y);
        drawn = (rw_vec2){size.x * scale.x, size.y * scale.y};
    }
    foot.x += set->offset.x * scale.x + (room.x - drawn.x) / 2;
    foot.y += set->offset.y * scale.y - (room.y - drawn.y) / 2;
    if (tile.flips & RW_CELL_FLIP_DIAGONAL)
        drawn = (rw_vec2){drawn.y, drawn.x};
    return frame_in_box((rw_vec2){foot.x, foot.y - drawn.y}, drawn, tile.flips);
}

rw_frame rw_frame_in_cell(const rw_lattice *lattice, rw_vec2 foot, rw_tile_ref tile, rw_vec2 size) {
    return frame_above(foot, tile.tileset->fits_cell ? lattice->cell_size : size, tile, size);
}

/* On an isometric map, objects are measured along its two axes, with a cell's height to a cell. */
static rw_frame frame_of_objects(const rw_lattice *lattice) {
    if (!lattice->is_isometric)
        return (rw_frame){{0, 0}, {1, 0}, {0, 1}};
    double slant = lattice->cell_size.x / lattice->cell_size.y / 2;
    return (rw_frame){rw_lattice_point(lattice, (rw_vec2){0, 0}), {slant, 0.5}, {-slant, 0.5}};
}

/* `frame` is about the object's position, around which it turns. */
static rw_frame at_object(const rw_lattice *lattice, const rw_map_object *object, rw_frame frame) {
    rw_frame objects = frame_of_objects(lattice);
    double cosine = cos(object->rotation * RW_DEGREE);
    double sine = sin(object->rotation * RW_DEGREE);
    if (fmod(object->rotation, 90) == 0) {
        cosine = round(cosine);
        sine = round(sine);
    }
    rw_frame turn = {{0, 0}, {cosine, sine}, {-sine, cosine}};
    rw_frame placed = {.x_axis = rw_frame_point(&turn, frame.x_axis),
                       .y_axis = rw_frame_point(&turn, frame.y_axis)};
    turn.origin = rw_frame_point(&objects, object->position);
    placed.origin = rw_frame_point(&turn, frame.origin);
    return placed;
}

rw_frame rw_frame_of_picture(const rw_lattice *lattice, const rw_map_object *object, rw_vec2 size) {
    rw_vec2 alignment = object->tile.tileset->alignment;
    if (alignment.x < 0)
        alignment = (rw_vec2){lattice->is_isometric ? 0.5 : 0, 1};
    rw_vec2 foot = {-alignment.x * object->size.x, (1 - alignment.y) * object->size.y};
    return at_object(lattice, object, frame_above(foot, object->size, object->tile, size));
}

rw_frame rw_frame_of_shape(const rw_lattice *lattice, const rw_map_object *object) {
    rw_frame frame = frame_of_objects(lattice);
    frame.origin = (rw_vec2){0, 0};
    return at_object(lattice, object, frame);
}

rw_shard rw_shard_placed(const rw_shard *shard, const rw_frame *frame, rw_vec2 size) {
    rw_frame by_pixels = {frame->origin,
                          {frame->x_axis.x / size.x, frame->x_axis.y / size.x},
                          {frame->y_axis.x / size.y, frame->y_axis.y / size.y}};
    rw_shard placed = *shard;
    for (size_t i = 0; i < RW_COUNT(placed.corners); i++)
        placed.corners[i] = rw_frame_point(&by_pixels, shard->corners[i]);
    return placed;
}
