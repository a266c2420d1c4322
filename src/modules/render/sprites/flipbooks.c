/* Steps sprites through their sheets. */
#include "modules/render/sprites/sprites.h"

#include "rowan/events.h"

#include <stdlib.h>

/* Six sixtieths of a second add up to a hair less than a tenth. */
static const double rounding_slack = 1e-6;

typedef struct stepping {
    const rw_sprites *sprites;
    double seconds;
} stepping;

/* New frames start it over. One that has ended also plays again when it is told to play or to loop.
 */
static void restart_if_told(rw_flipbook *book, int64_t last) {
    bool is_retold = book->playing_first != book->first ||
                     (book->playing_last != last && (book->given.last || book->was_last_given));
    book->playing_last = last;
    book->was_last_given = book->given.last;
    if (!is_retold && !(book->has_ended && (book->playing || book->looped)))
        return;
    book->playing |= book->has_ended;
    book->playing_first = book->first;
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

/* A flipbook's progress is no property, so only its end and a new start are announced. */
static void step_book(const stepping *work, rw_node node, rw_flipbook *cell,
                      const rw_sprite *shown) {
    const rw_sprites *sprites = work->sprites;
    rw_flipbook book = *cell;
    rw_sprite sprite = *shown;
    int64_t last = rw_flipbook_last(&book, &sprite);
    restart_if_told(&book, last);
    /* A client may hear of the end before its own flipbook has got there. */
    bool must_end = book.finished && !book.playing && !book.has_ended && !book.looped;
    if (must_end)
        book.elapsed_frames = INFINITY;
    else if (!book.playing)
        return;
    sprite.frame = advance(&book, last, work->seconds);
    book.playing = !book.has_ended;
    book.finished = book.has_ended;
    if (book.playing == cell->playing && book.finished == cell->finished)
        *cell = book;
    else
        rw_node_set(sprites->world, node, sprites->flipbook, &book);
    if (sprite.frame != shown->frame)
        rw_node_set(sprites->world, node, sprites->sprite, &sprite);
    if (book.has_ended)
        rw_event_emit_to(sprites->engine, node, "flipbook_finished", NULL);
}

static void step_batch(rw_world *world, const rw_batch *batch, void *user) {
    const stepping *work = user;
    rw_flipbook *books = batch->columns[0];
    const rw_sprite *sprites = batch->columns[1];
    (void)world;
    for (uint32_t row = 0; row < batch->nodes.count; row++) {
        if (rw_engine_runs(work->sprites->engine, batch->nodes.items[row]))
            step_book(work, batch->nodes.items[row], &books[row], &sprites[row]);
    }
}

static void step(rw_engine *engine, double seconds, void *user) {
    stepping work = {user, seconds};
    (void)engine;
    rw_query_each(work.sprites->flipbooks, step_batch, &work);
}

rw_status rw_flipbooks_open(rw_sprites *sprites) {
    const rw_term terms[] = {{.component = sprites->flipbook}, {.component = sprites->sprite}};
    const rw_system_def system = {"flipbooks", RW_PHASE_ANIMATION, step, sprites,
                                  .when_paused = true};
    rw_status status = rw_query_create(sprites->world, terms, RW_COUNT(terms), &sprites->flipbooks);
    return status == RW_OK ? rw_engine_add_system(sprites->engine, &system) : status;
}
