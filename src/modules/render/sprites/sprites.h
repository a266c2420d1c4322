/* The flat components: `sprite`, `flipbook` and `shape2d`. */
#ifndef RW_RENDER_SPRITES_H
#define RW_RENDER_SPRITES_H

#include "rowan/extend/canvas.h"
#include "rowan/query.h"

typedef struct rw_sprite {
    const char *texture;
    rw_vec4 region;
    rw_vec2 pivot;
    double pixels_per_unit;
    int64_t order;
    bool flip_x, flip_y;
    rw_filter filter;
    rw_vec2 grid;
    int64_t frame;
    bool visible;
} rw_sprite;

typedef struct rw_flipbook {
    double fps;
    int64_t first, last;
    bool looped, playing, finished;
    struct {
        bool last;
    } given;

    /* How far it has come through the frames that it was last told to play. */
    double elapsed_frames;
    int64_t playing_first, playing_last;
    bool was_last_given, has_ended;
} rw_flipbook;

typedef enum rw_shape2d_kind {
    RW_SHAPE2D_RECT,
    RW_SHAPE2D_CIRCLE,
} rw_shape2d_kind;

typedef struct rw_shape2d {
    rw_shape2d_kind kind;
    rw_vec2 half_extents;
    double radius;
    int64_t order;
    bool visible;
} rw_shape2d;

typedef struct rw_sprites {
    rw_engine *engine;
    rw_world *world;
    rw_component shape2d, sprite, flipbook;
    rw_query *shapes, *sprites, *flipbooks;
} rw_sprites;

/* Registers the components, their painters and the system that steps flipbooks. */
rw_status rw_sprites_open(rw_sprites *sprites, rw_engine *engine, rw_component color);

/* The parts of that. */
rw_status rw_sprites_register(rw_sprites *sprites);
rw_status rw_flipbooks_open(rw_sprites *sprites);

static inline int64_t rw_sprite_frame_count(const rw_sprite *sprite) {
    return (int64_t)sprite->grid.x * (int64_t)sprite->grid.y;
}

static inline int64_t rw_flipbook_last(const rw_flipbook *book, const rw_sprite *sprite) {
    return book->given.last || !sprite ? book->last : rw_sprite_frame_count(sprite) - 1;
}

#endif
