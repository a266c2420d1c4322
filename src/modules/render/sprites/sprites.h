/* The flat components: `sprite`, `flipbook` and `shape2d`. */
#ifndef RW_MODULES_RENDER_SPRITES_SPRITES_H
#define RW_MODULES_RENDER_SPRITES_SPRITES_H

#include "rowan/extend/canvas.h"
#include "rowan/query.h"
#include "rowan/render.h"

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
