#include "engine/tasks/tasks.h"

#include "core/tree/world.h"

enum {
    GENERATIONS = 1 << 27,  /* so that a handle fits a double */
    LEAST_NAMES_SWEPT = 64, /* of those that have no subscription left */
};

void rw_tasks_init(rw_tasks *tasks, rw_engine *engine, const rw_allocator *allocator) {
    *tasks = (rw_tasks){.engine = engine,
                        .schedule = {.time = rw_engine_time(engine),
                                     .world = rw_engine_world(engine),
                                     .allocator = allocator}};
}

void rw_tasks_free(rw_tasks *tasks) {
    rw_array_free(tasks->schedule.allocator, &tasks->slots);
    rw_map_free(tasks->schedule.allocator, &tasks->rings);
    rw_schedule_free(&tasks->schedule);
}

/* The id that the next task will have, or 0. Nothing need be undone if that is not made. */
static uint32_t reserve(rw_tasks *tasks) {
    if (!tasks->first_free && tasks->slots.count + 1 < RW_MOST_TASKS &&
        rw_array_push(tasks->schedule.allocator, &tasks->slots, (rw_task_slot){0}))
        tasks->first_free = tasks->slots.count;
    return tasks->first_free;
}

static double add(rw_tasks *tasks, rw_owner *owner, rw_task_kind kind) {
    uint32_t id = tasks->first_free;
    rw_task_slot *task = rw_task_at(tasks, id);
    tasks->first_free = task->next;
    *task = (rw_task_slot){.kind = kind,
                           .generation = (task->generation + 1) % GENERATIONS,
                           .serial = ++tasks->last_serial,
                           .owner = owner,
                           .next = owner->first_task};
    if (task->next)
        rw_task_at(tasks, task->next)->previous = id;
    owner->first_task = id;
    return (double)task->generation * RW_MOST_TASKS + id;
}

double rw_tasks_add_timer(rw_tasks *tasks, rw_owner *owner, double seconds, bool repeats,
                          bool ignores_pause) {
    uint32_t id = reserve(tasks);
    rw_timing timing = {seconds, repeats, owner->node, ignores_pause, owner->is_held, id};
    uint32_t timer = id ? rw_schedule_add(&tasks->schedule, timing) : 0;
    if (!timer)
        return 0;
    double handle = add(tasks, owner, RW_TASK_TIMER);
    rw_task_at(tasks, id)->timer = timer;
    return handle;
}

static rw_interner *names_of(const rw_tasks *tasks) {
    return &rw_engine_world(tasks->engine)->ecs.strings;
}

static uint32_t *ring_of(const rw_tasks *tasks, const char *name) {
    return rw_map_get(&tasks->rings, name, strlen(name));
}

/* A map cannot forget one key, and a game may make up names for as long as it runs. */
static void sweep_names(rw_tasks *tasks) {
    rw_map old = tasks->rings;
    rw_map kept = {0};
    for (const rw_map_entry *entry = old.entries; entry < old.entries + old.capacity; entry++) {
        if (entry->key && entry->value &&
            !rw_map_put(tasks->schedule.allocator, &kept, entry->key, entry->length,
                        entry->value)) {
            rw_map_free(tasks->schedule.allocator, &kept);
            return;
        }
    }
    for (const rw_map_entry *entry = old.entries; entry < old.entries + old.capacity; entry++) {
        if (entry->key && !entry->value)
            rw_intern_release(names_of(tasks), entry->key);
    }
    rw_map_free(tasks->schedule.allocator, &old);
    tasks->rings = kept;
}

static uint32_t *add_ring(rw_tasks *tasks, const char *name) {
    if (tasks->rings.count > 2 * tasks->subscription_count + LEAST_NAMES_SWEPT)
        sweep_names(tasks);
    const char *key = rw_intern_text(names_of(tasks), name);
    if (key && !rw_map_put(tasks->schedule.allocator, &tasks->rings, key, strlen(key), 0))
        rw_intern_release(names_of(tasks), key);
    return ring_of(tasks, name);
}

double rw_tasks_subscribe(rw_tasks *tasks, rw_owner *owner, const char *name, bool ignores_pause) {
    uint32_t id = reserve(tasks);
    uint32_t *ring = ring_of(tasks, name);
    if (!id || (!ring && !(ring = add_ring(tasks, name))))
        return 0;
    double handle = add(tasks, owner, RW_TASK_SUBSCRIPTION);
    rw_task_slot *task = rw_task_at(tasks, id);
    task->event = rw_intern_find(names_of(tasks), name, strlen(name));
    task->listener = rw_events_new_listener(tasks->engine);
    task->ignores_pause = ignores_pause;
    task->earlier = *ring ? rw_task_at(tasks, *ring)->earlier : id;
    task->later = *ring = *ring ? *ring : id;
    rw_task_at(tasks, task->earlier)->later = rw_task_at(tasks, task->later)->earlier = id;
    tasks->subscription_count++;
    return handle;
}

static inline void step_delivery(rw_tasks *tasks) {
    uint32_t id = tasks->next_subscriber;
    tasks->next_subscriber = id == tasks->last_subscriber ? 0 : rw_task_at(tasks, id)->later;
}

static void leave_ring(rw_tasks *tasks, uint32_t id) {
    const rw_task_slot *task = rw_task_at(tasks, id);
    if (tasks->next_subscriber == id)
        step_delivery(tasks);
    if (tasks->last_subscriber == id)
        tasks->last_subscriber = task->earlier;
    uint32_t *ring = ring_of(tasks, task->event);
    if (*ring == id)
        *ring = task->later == id ? 0 : task->later;
    rw_task_at(tasks, task->earlier)->later = task->later;
    rw_task_at(tasks, task->later)->earlier = task->earlier;
    tasks->subscription_count--;
}

static void end(rw_tasks *tasks, uint32_t id) {
    rw_task_slot *task = rw_task_at(tasks, id);
    if (task->kind == RW_TASK_TIMER)
        rw_schedule_remove(&tasks->schedule, task->timer);
    else
        leave_ring(tasks, id);
    if (tasks->firing == id)
        tasks->firing = 0;
    if (task->next)
        rw_task_at(tasks, task->next)->previous = task->previous;
    *(task->previous ? &rw_task_at(tasks, task->previous)->next : &task->owner->first_task) =
        task->next;
    task->kind = RW_TASK_ENDED;
    task->next = tasks->first_ended;
    tasks->first_ended = id;
}

void rw_tasks_cancel(rw_tasks *tasks, double handle) {
    uint32_t id = handle > 0 && handle < 0x1p53 ? rw_task_id(handle) : 0;
    const rw_task_slot *task = id && id <= tasks->slots.count ? rw_task_at(tasks, id) : NULL;
    if (task && task->kind != RW_TASK_ENDED && task->generation == (uint64_t)handle / RW_MOST_TASKS)
        end(tasks, id);
}

void rw_tasks_cancel_since(rw_tasks *tasks, uint64_t serial) {
    for (uint32_t id = 1; id <= tasks->slots.count; id++) {
        if (rw_task_at(tasks, id)->kind != RW_TASK_ENDED && rw_task_at(tasks, id)->serial > serial)
            end(tasks, id);
    }
}

uint32_t rw_tasks_take_ended(rw_tasks *tasks) {
    uint32_t id = tasks->first_ended;
    if (id) {
        tasks->first_ended = rw_task_at(tasks, id)->next;
        rw_task_at(tasks, id)->next = tasks->first_free;
        tasks->first_free = id;
    }
    return id;
}

static inline bool takes_part(const rw_tasks *tasks, const rw_owner *owner) {
    return owner->is_running && (!tasks->checks_nodes || owner->node.generation == 0 ||
                                 rw_node_takes_part(tasks->schedule.world, owner->node));
}

uint32_t rw_tasks_next_timer(rw_tasks *tasks) {
    for (uint32_t timer; (timer = rw_schedule_next(&tasks->schedule));) {
        tasks->firing = rw_schedule_key(&tasks->schedule, timer);
        const rw_owner *owner = rw_task_at(tasks, tasks->firing)->owner;
        if (takes_part(tasks, owner) && !owner->is_new)
            return tasks->firing;
        rw_schedule_defer(&tasks->schedule, timer);
    }
    return tasks->firing = 0;
}

bool rw_tasks_conclude_timer(rw_tasks *tasks, double wait) {
    if (!tasks->firing)
        return false;
    uint32_t timer = rw_task_at(tasks, tasks->firing)->timer;
    if (wait >= 0)
        rw_schedule_wait(&tasks->schedule, timer, wait);
    else if (!rw_schedule_repeat(&tasks->schedule, timer))
        end(tasks, tasks->firing);
    return tasks->firing != 0;
}

bool rw_tasks_begin_event(rw_tasks *tasks, uint32_t index) {
    rw_event event = rw_events_at(tasks->engine, index);
    const uint32_t *ring = tasks->subscription_count > 0 && rw_node_is_null(event.target)
                               ? ring_of(tasks, event.name)
                               : NULL;
    tasks->event = index;
    tasks->has_holds = rw_events_are_held(tasks->engine);
    tasks->next_subscriber = ring ? *ring : 0;
    tasks->last_subscriber = ring && *ring ? rw_task_at(tasks, *ring)->earlier : 0;
    return tasks->next_subscriber != 0;
}

__attribute__((noinline)) static uint32_t find_subscriber(rw_tasks *tasks) {
    for (uint32_t id; (id = tasks->next_subscriber);) {
        step_delivery(tasks);
        rw_task_slot *task = rw_task_at(tasks, id);
        if (!takes_part(tasks, task->owner))
            continue;
        bool is_paused = tasks->schedule.time->paused && !task->ignores_pause &&
                         !rw_node_when_paused(tasks->schedule.world, task->owner->node);
        tasks->has_holds |= is_paused;
        if (rw_events_admit(tasks->engine, tasks->event, &task->listener, is_paused))
            return id;
    }
    return 0;
}

/* The usual case makes no call, since a script's handler may cost less than one. */
uint32_t rw_tasks_next_subscriber(rw_tasks *tasks) {
    uint32_t id = tasks->next_subscriber;
    if (!id || tasks->has_holds || tasks->checks_nodes || tasks->schedule.time->paused ||
        !rw_task_at(tasks, id)->owner->is_running)
        return find_subscriber(tasks);
    step_delivery(tasks);
    return id;
}

void rw_owner_release(rw_tasks *tasks, rw_owner *owner) {
    while (owner->first_task)
        end(tasks, owner->first_task);
}

static void follow_hold(rw_tasks *tasks, const rw_owner *owner) {
    for (uint32_t id = owner->first_task; id; id = rw_task_at(tasks, id)->next) {
        if (rw_task_at(tasks, id)->kind == RW_TASK_TIMER)
            rw_schedule_hold(&tasks->schedule, rw_task_at(tasks, id)->timer, owner->is_held);
    }
}

void rw_owner_hold(rw_tasks *tasks, rw_owner *owner, bool is_held) {
    if (owner->is_held == is_held)
        return;
    owner->is_held = is_held;
    follow_hold(tasks, owner);
}

void rw_owner_hand_over(rw_tasks *tasks, rw_owner *owner, rw_owner *heir) {
    heir->first_task = owner->first_task;
    owner->first_task = 0;
    for (uint32_t id = heir->first_task; id; id = rw_task_at(tasks, id)->next)
        rw_task_at(tasks, id)->owner = heir;
    follow_hold(tasks, heir);
}
