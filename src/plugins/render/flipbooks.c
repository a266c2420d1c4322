/* Steps sprites through their sheets. */
#include "plugins/render/sprites.h"

#include "rowan/node.h"
#include "runtime/events.h"

#include <stdlib.h>

/* Six sixtieths of a second add up to a hair less than a tenth. */
static const double rounding_slack = 1e-6;

typedef struct stepping {
    const rw_sprites *sprites;
    double seconds;
} stepping;

static void restart_if_retold(rw_flipbook *book) {
    if (book->playing_first == book->first && book->playing_last == book->last)
        return;
    book->playing_first = book->first;
    book->playing_last = book->last;
    book->elapsed_frames = 0;
    book->has_ended = false;
}

/* Gives the frame to show. */
static int64_t advance(rw_flipbook *book, int64_t last, double seconds) {
    double length = (double)llabs(last - book->first) + 1;
    double elapsed = book->elapsed_frames + seconds * book->fps + rounding_slack;
    book->has_ended = !book->looped && elapsed >= length;
    elapsed = book->looped ? fmod(elapsed, length) : fmin(elapsed, length);
    book->elapsed_frames = book->has_ended ? length : elapsed - rounding_slack;
    int64_t steps = (int64_t)fmin(elapsed, length - 1);
    return last < book->first ? book->first - steps : book->first + steps;
}

/* A flipbook's progress is no property, so writing it is not a change that anything need hear of.
 */
static void step_batch(rw_world *world, const rw_batch *batch, void *user) {
    const stepping *work = user;
    rw_flipbook *books = batch->columns[0];
    const rw_sprite *column = batch->columns[1];
    for (uint32_t row = 0; row < batch->nodes.count; row++) {
        rw_node node = batch->nodes.items[row];
        rw_flipbook *book = &books[row];
        if (!book->playing || !rw_engine_runs(work->sprites->engine, node))
            continue;
        restart_if_retold(book);
        bool had_ended = book->has_ended;
        rw_sprite sprite = column[row];
        int64_t last = book->last < 0 ? rw_sprite_frame_count(&sprite) - 1 : book->last;
        sprite.frame = advance(book, last, work->seconds);
        if (sprite.frame != column[row].frame)
            rw_node_set(world, node, work->sprites->sprite, &sprite);
        if (book->has_ended && !had_ended)
            rw_events_emit(work->sprites->engine,
                           (rw_event){.name = "flipbook_finished", .target = node});
    }
}

static void step(rw_engine *engine, double seconds, void *user) {
    stepping work = {user, seconds};
    (void)engine;
    rw_query_each(work.sprites->flipbooks, step_batch, &work);
}

rw_status rw_flipbooks_open(rw_sprites *sprites) {
    const rw_term terms[] = {{.component = sprites->flipbook}, {.component = sprites->sprite}};
    const rw_system_def system = {"flipbooks", RW_PHASE_ANIMATION, step, sprites, true};
    rw_status status = rw_query_create(sprites->world, terms, RW_COUNT(terms), &sprites->flipbooks);
    return status == RW_OK ? rw_engine_add_system(sprites->engine, &system) : status;
}
