#include "engine/tasks/schedule.h"

#include "rowan/node.h"

#include <math.h>

/* In seconds. The two bound how often one timer, or one chain of them, fires in a frame. */
static const double shortest_delay = 0.001;
static const double longest_catch_up = 1;

/* Where a timer is, if not in a queue. */
enum {
    HELD = RW_TIMER_QUEUE_COUNT,
    FIRING,
    FREE,
};

typedef struct rw_timer_slot {
    rw_timing def;
    double due, beat; /* in game time; the second is when the callback last began or next begins */
    double held_at;
    uint64_t serial; /* of two that are due together, the older goes first */
    uint64_t started_in;
    uint32_t place; /* in its queue; of a free one, the next that is free */
    uint8_t where;
    bool is_prompt; /* it has no delay, so it goes by frames */
} rw_timer_slot;

static rw_timer_slot *timer_at(const rw_schedule *timers, uint32_t id) {
    return &timers->slots.items[id - 1];
}

static bool is_earlier(const rw_schedule *timers, uint32_t first, uint32_t second) {
    const rw_timer_slot *a = timer_at(timers, first);
    const rw_timer_slot *b = timer_at(timers, second);
    return fabs(a->due - b->due) > RW_TIMER_SLACK ? a->due < b->due : a->serial < b->serial;
}

static void put(rw_schedule *timers, uint32_t *heap, uint32_t place, uint32_t id) {
    heap[place] = id;
    timer_at(timers, id)->place = place;
}

/* Fills the gap at `place` with a timer, which moves up or down to where it belongs. */
static void sift(rw_schedule *timers, uint8_t queue, uint32_t place, uint32_t id) {
    uint32_t *heap = timers->queues[queue].items;
    uint32_t count = timers->queues[queue].count;
    for (; place > 0 && is_earlier(timers, id, heap[(place - 1) / 2]); place = (place - 1) / 2)
        put(timers, heap, place, heap[(place - 1) / 2]);
    for (uint32_t child; (child = 2 * place + 1) < count; place = child) {
        child += child + 1 < count && is_earlier(timers, heap[child + 1], heap[child]);
        if (!is_earlier(timers, heap[child], id))
            break;
        put(timers, heap, place, heap[child]);
    }
    put(timers, heap, place, id);
}

/* Each queue has room for every timer. */
static void move(rw_schedule *timers, uint32_t id, uint8_t where) {
    rw_timer_slot *timer = timer_at(timers, id);
    if (timer->where < RW_TIMER_QUEUE_COUNT) {
        uint32_t last = timers->queues[timer->where].items[--timers->queues[timer->where].count];
        if (last != id)
            sift(timers, timer->where, timer->place, last);
    }
    timer->where = where;
    if (where < RW_TIMER_QUEUE_COUNT)
        sift(timers, where, timers->queues[where].count++, id);
}

static uint32_t first_of(const rw_schedule *timers, rw_timer_queue queue) {
    return timers->queues[queue].count > 0 ? timers->queues[queue].items[0] : 0;
}

static bool has_come(const rw_schedule *timers, double moment) {
    return moment <= timers->time->now + RW_TIMER_SLACK;
}

void rw_schedule_defer(rw_schedule *timers, uint32_t id) {
    const rw_timer_slot *timer = timer_at(timers, id);
    bool must_wait = timers->is_firing && has_come(timers, timer->due);
    uint8_t queue = must_wait ? RW_TIMERS_NEXT_FRAME : RW_TIMERS_COUNTING;
    move(timers, id, timer->def.is_held ? HELD : queue);
}

static bool runs_in_pause(const rw_schedule *timers, const rw_timer_slot *timer) {
    return timer->def.ignores_pause || rw_node_when_paused(timers->world, timer->def.node);
}

static double present(const rw_schedule *timers) {
    return timers->is_firing ? timers->fired_at : timers->time->now;
}

static double delay_of(double seconds) {
    return seconds > 0 ? fmax(seconds, shortest_delay) : 0;
}

/* The earliest moment that this frame still makes up for. */
static double horizon(const rw_time *time) {
    return time->now - longest_catch_up * (time->dt > time->real_dt ? time->dt / time->real_dt : 1);
}

/* What a callback schedules fires in this frame too, if its time has come. */
static void schedule(rw_schedule *timers, uint32_t id, double due, double delay) {
    const rw_time *time = timers->time;
    rw_timer_slot *timer = timer_at(timers, id);
    timer->is_prompt = time->now + delay == time->now;
    timer->due = fmax(due, horizon(time));
    if (!timers->is_firing || timer->is_prompt || timer->def.is_held ||
        !has_come(timers, timer->due))
        rw_schedule_defer(timers, id);
    else if (timers->taken_in_pause == time->frame && runs_in_pause(timers, timer))
        move(timers, id, RW_TIMERS_DUE_IN_PAUSE);
    else
        move(timers, id, RW_TIMERS_DUE);
}

static uint32_t take_slot(rw_schedule *timers) {
    uint32_t id = timers->first_free;
    if (id) {
        timers->first_free = timer_at(timers, id)->place;
        return id;
    }
    size_t wanted = (size_t)timers->slots.count + 1;
    bool has_room = rw_array_reserve(timers->allocator, &timers->slots, wanted);
    for (int queue = 0; has_room && queue < RW_TIMER_QUEUE_COUNT; queue++)
        has_room = rw_array_reserve(timers->allocator, &timers->queues[queue], wanted);
    return has_room ? ++timers->slots.count : 0;
}

uint32_t rw_schedule_add(rw_schedule *timers, rw_timing def) {
    uint32_t id = take_slot(timers);
    if (!id)
        return 0;
    def.seconds = delay_of(def.seconds);
    double due = present(timers) + def.seconds;
    *timer_at(timers, id) = (rw_timer_slot){.def = def,
                                            .beat = due,
                                            .held_at = present(timers),
                                            .serial = ++timers->last_serial,
                                            .started_in = timers->time->frame,
                                            .where = FIRING};
    schedule(timers, id, due, def.seconds);
    return id;
}

void rw_schedule_remove(rw_schedule *timers, uint32_t id) {
    move(timers, id, FREE);
    timer_at(timers, id)->place = timers->first_free;
    timers->first_free = id;
}

void rw_schedule_hold(rw_schedule *timers, uint32_t id, bool is_held) {
    rw_timer_slot *timer = timer_at(timers, id);
    double now = present(timers);
    if (timer->def.is_held == is_held)
        return;
    timer->def.is_held = is_held;
    if (is_held) {
        timer->held_at = now;
    } else if (now > timer->held_at) {
        timer->due += now - timer->held_at;
        timer->beat += now - timer->held_at;
    }
    if (timer->where != FIRING)
        rw_schedule_defer(timers, id);
}

uint32_t rw_schedule_key(const rw_schedule *timers, uint32_t id) {
    return timer_at(timers, id)->def.key;
}

/* Game time stands still in a pause, so the timers that go on are brought forward instead. */
static void take_due_in_pause(rw_schedule *timers) {
    const rw_time *time = timers->time;
    for (uint32_t id = 1; id <= timers->slots.count; id++) {
        rw_timer_slot *timer = timer_at(timers, id);
        if ((timer->where != RW_TIMERS_COUNTING && timer->where != RW_TIMERS_DUE) ||
            !runs_in_pause(timers, timer))
            continue;
        if (time->game_frame != time->frame && timer->started_in != time->frame) {
            timer->due -= time->dt;
            timer->beat -= time->dt;
        }
        move(timers, id,
             has_come(timers, timer->due) ? RW_TIMERS_DUE_IN_PAUSE : RW_TIMERS_COUNTING);
    }
}

static void take_due(rw_schedule *timers) {
    for (uint32_t id; (id = first_of(timers, RW_TIMERS_COUNTING)) &&
                      has_come(timers, timer_at(timers, id)->due);)
        move(timers, id, RW_TIMERS_DUE);
}

/* A pause may begin or end between two callbacks. What it interrupts goes on when it ends, and the
 * frame in which it ends gives no timer a second turn. */
uint32_t rw_schedule_next(rw_schedule *timers) {
    const rw_time *time = timers->time;
    if ((time->paused || time->game_frame != time->frame) &&
        timers->taken_in_pause != time->frame) {
        timers->taken_in_pause = time->frame;
        take_due_in_pause(timers);
    }
    if (!time->paused && timers->taken_in != time->game_frame) {
        timers->taken_in = time->game_frame;
        take_due(timers);
    }
    uint32_t id = first_of(timers, RW_TIMERS_DUE_IN_PAUSE);
    if (!id && !time->paused)
        id = first_of(timers, RW_TIMERS_DUE);
    timers->is_firing = id != 0;
    if (id) {
        const rw_timer_slot *timer = timer_at(timers, id);
        timers->fired_at = timer->is_prompt ? time->now : timer->due;
        move(timers, id, FIRING);
        return id;
    }
    while ((id = first_of(timers, RW_TIMERS_NEXT_FRAME)))
        move(timers, id, RW_TIMERS_COUNTING);
    return 0;
}

void rw_schedule_wait(rw_schedule *timers, uint32_t id, double seconds) {
    schedule(timers, id, present(timers) + delay_of(seconds), delay_of(seconds));
}

/* After a wait that has passed a beat, the callback begins again at once. Beats from before the
 * horizon are dropped, and the rest keep their places. */
bool rw_schedule_repeat(rw_schedule *timers, uint32_t id) {
    rw_timer_slot *timer = timer_at(timers, id);
    if (!timer->def.repeats)
        return false;
    double period = timer->def.seconds;
    timer->beat = fmax(timer->beat + period, present(timers));
    double late = horizon(timers->time) - timer->beat;
    if (late > 0 && period > 0)
        timer->beat += late - fmod(late, period) + period;
    schedule(timers, id, timer->beat, period);
    return true;
}

void rw_schedule_free(rw_schedule *timers) {
    rw_array_free(timers->allocator, &timers->slots);
    for (int queue = 0; queue < RW_TIMER_QUEUE_COUNT; queue++)
        rw_array_free(timers->allocator, &timers->queues[queue]);
}
