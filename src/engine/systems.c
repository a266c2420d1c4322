#include "engine/systems.h"

#include "engine/events.h"
#include "engine/pause.h"
#include "engine/profile/profile.h"
#include "engine/state.h"

enum {
    UNVISITED,
    WAITING, /* for those that must precede it */
    PLACED,
};

static const char *kept(rw_engine *engine, const char *text, const char *otherwise) {
    return rw_arena_string(&engine->texts, text ? text : otherwise);
}

rw_status rw_engine_add_system(rw_engine *engine, const rw_system_def *system) {
    if (!system || !system->run || (unsigned)system->phase >= RW_PHASE_COUNT)
        return RW_INVALID;
    rw_system added = {.def = *system, .listener = rw_events_new_listener(engine)};
    added.def.name = kept(engine, system->name, "unnamed");
    added.def.before = kept(engine, system->before, "");
    added.def.after = kept(engine, system->after, "");
    if (!added.def.name || !added.def.before || !added.def.after ||
        !rw_array_push(rw_engine_allocator(engine), &engine->systems[system->phase], added))
        return RW_NO_MEMORY;
    engine->has_new_systems = true;
    return RW_OK;
}

/* Moves `*list` to its next word, and gives the length of that; 0 at the end. */
static size_t next_word(const char **list, size_t length) {
    *list += length;
    *list += strspn(*list, " ");
    return strcspn(*list, " ");
}

static bool is_word(const char *name, const char *word, size_t length) {
    return strncmp(name, word, length) == 0 && name[length] == '\0';
}

static bool lists(const char *list, const char *name) {
    for (size_t length = 0; (length = next_word(&list, length));) {
        if (is_word(name, list, length))
            return true;
    }
    return false;
}

typedef struct ordering {
    rw_engine *engine;
    rw_system *systems, *placed;
    uint32_t count, placed_count;
    bool has_faults;
} ordering;

static void check_names(ordering *work, const char *asker, const char *list) {
    for (size_t length = 0; (length = next_word(&list, length));) {
        uint32_t i = 0;
        while (i < work->count && !is_word(work->systems[i].def.name, list, length))
            i++;
        if (i < work->count)
            continue;
        rw_report(rw_engine_diagnostics(work->engine), RW_ERROR, (rw_location){0},
                  "the system '%s' is ordered by '%.*s', but its phase has no such system", asker,
                  (int)length, list);
        work->has_faults = true;
    }
}

static void place(ordering *work, rw_system *system) {
    system->visit = WAITING;
    for (rw_system *other = work->systems; other < work->systems + work->count; other++) {
        if (other == system || other->visit == PLACED ||
            !(lists(system->def.after, other->def.name) ||
              lists(other->def.before, system->def.name)))
            continue;
        if (other->visit == UNVISITED) {
            place(work, other);
            continue;
        }
        rw_report(rw_engine_diagnostics(work->engine), RW_ERROR, (rw_location){0},
                  "the systems '%s' and '%s' must each run before the other", system->def.name,
                  other->def.name);
        work->has_faults = true;
    }
    work->placed[work->placed_count++] = *system;
    work->placed[work->placed_count - 1].visit = UNVISITED;
    system->visit = PLACED;
}

static bool asks_for_a_place(const rw_system *systems, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (*systems[i].def.before || *systems[i].def.after)
            return true;
    }
    return false;
}

static bool order_phase(rw_engine *engine, rw_system *systems, uint32_t count) {
    if (!asks_for_a_place(systems, count))
        return true;
    ordering work = {.engine = engine, .systems = systems, .count = count};
    work.placed = rw_alloc(rw_engine_allocator(engine), count * sizeof *systems);
    if (!work.placed) {
        rw_report(rw_engine_diagnostics(engine), RW_ERROR, (rw_location){0},
                  "out of memory for the order of systems");
        return false;
    }
    for (rw_system *system = systems; system < systems + count; system++) {
        check_names(&work, system->def.name, system->def.before);
        check_names(&work, system->def.name, system->def.after);
        if (system->visit == UNVISITED)
            place(&work, system);
    }
    memcpy(systems, work.placed, count * sizeof *systems);
    rw_free(rw_engine_allocator(engine), work.placed);
    return !work.has_faults;
}

bool rw_systems_order(rw_engine *engine) {
    bool is_fine = true;
    for (int phase = 0; engine->has_new_systems && phase < RW_PHASE_COUNT; phase++)
        is_fine &= order_phase(engine, engine->systems[phase].items, engine->systems[phase].count);
    engine->has_new_systems = false;
    return is_fine;
}

void rw_systems_run(rw_engine *engine, rw_phase phase, double seconds) {
    bool can_pause = phase >= RW_PHASE_UPDATE && phase <= RW_PHASE_LATE_UPDATE;
    for (uint32_t i = 0; i < engine->systems[phase].count; i++) {
        rw_system_def system = engine->systems[phase].items[i].def;
        if (can_pause && !system.when_paused &&
            !rw_pause_gives_turn(engine, &engine->systems[phase].items[i].owed))
            continue;
        double start = rw_profile_clock(engine);
        engine->running_systems[phase] = i + 1;
        system.run(engine, seconds, system.user);
        engine->running_systems[phase] = 0;
        rw_profile_switch(engine, 0);
        engine->call.message = NULL;
        rw_arena_reset(&engine->call_arena);
        engine->systems[phase].items[i].seconds_spent += rw_profile_clock(engine) - start;
    }
}
