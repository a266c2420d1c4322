#include "engine/profile/stats.h"

#include "assets/cache.h"
#include "engine/state.h"
#include "rowan/node.h"

#include <math.h>

static const char *const phase_names[RW_PHASE_COUNT] = {
    "input",       "update", "fixed_update", "physics", "touches", "animation",
    "late_update", "ui",     "events",       "release", "destroy", "draw",
};

void rw_engine_set_counter(rw_engine *engine, const char *name, double value) {
    for (uint32_t i = 0; i < engine->counters.count; i++) {
        if (strcmp(engine->counters.items[i].name, name) == 0) {
            engine->counters.items[i].value = value;
            return;
        }
    }
    /* Out of memory, the figure is merely not shown. */
    (void)rw_array_push(rw_engine_allocator(engine), &engine->counters, (rw_counter){name, value});
}

static bool put_count(rw_arena *arena, rw_value *table, const char *key, double count) {
    rw_value *value = count == floor(count) ? rw_value_new_int(arena, (int64_t)count)
                                            : rw_value_new_float(arena, count);
    return rw_value_put(table, key, value);
}

static bool put_time(rw_arena *arena, rw_value *table, const char *key, double seconds) {
    return key &&
           rw_value_append(table, key, rw_value_new_float(arena, round(seconds * 1e6) / 1e3));
}

static bool put_times(const rw_engine *engine, rw_arena *arena, rw_value *stats) {
    rw_value *phases = rw_value_new(arena, RW_VALUE_TABLE);
    rw_value *systems = rw_value_new(arena, RW_VALUE_TABLE);
    bool fine = true;
    for (int phase = 0; phase < RW_PHASE_COUNT; phase++) {
        double total = 0;
        for (uint32_t i = 0; i < engine->systems[phase].count; i++) {
            const rw_system *system = &engine->systems[phase].items[i];
            total += system->seconds_spent;
            fine &= put_time(arena, systems,
                             rw_arena_format(arena, "%s/%s", phase_names[phase], system->def.name),
                             system->seconds_spent);
        }
        if (phase == RW_PHASE_DRAW)
            fine &= put_time(arena, phases, "transforms", engine->seconds_propagating);
        fine &= put_time(arena, phases, phase_names[phase], total);
    }
    return fine && rw_value_append(stats, "phases", phases) &&
           rw_value_append(stats, "systems", systems);
}

static rw_value *describe_account(const rw_profile *profile, rw_account account, rw_arena *arena) {
    rw_value *times = rw_value_new(arena, RW_VALUE_TABLE);
    for (uint32_t i = 0; i < profile->expenses[account].count; i++) {
        const rw_expense *expense = &profile->expenses[account].items[i];
        if (!put_time(arena, times, rw_arena_format(arena, "%s", expense->name), expense->seconds))
            return NULL;
    }
    return times;
}

static rw_value *describe_slow_hooks(const rw_profile *profile, rw_arena *arena) {
    rw_value *list = rw_value_new(arena, RW_VALUE_ARRAY);
    for (uint32_t i = 0; i < profile->slow_hooks.count; i++) {
        const rw_slow_hook *slow = &profile->slow_hooks.items[i];
        rw_value *note = rw_value_new(arena, RW_VALUE_TABLE);
        if (!rw_value_append(note, "script", rw_value_new_string(arena, slow->script)) ||
            !rw_value_append(note, "hook", rw_value_new_string(arena, slow->hook)) ||
            !rw_value_append(note, "file", rw_value_new_string(arena, slow->file)) ||
            !put_count(arena, note, "line", slow->line) ||
            !rw_value_append(note, "reason", rw_value_new_string(arena, slow->reason)) ||
            !rw_value_append(list, NULL, note))
            return NULL;
    }
    return list;
}

static bool put_profile(const rw_profile *profile, rw_arena *arena, rw_value *stats) {
    return rw_value_append(stats, "render", describe_account(profile, RW_ACCOUNT_RENDER, arena)) &&
           rw_value_append(stats, "scripts",
                           describe_account(profile, RW_ACCOUNT_SCRIPTS, arena)) &&
           rw_value_append(stats, "off_jit", describe_slow_hooks(profile, arena));
}

static rw_value *describe_pools(const rw_library *library, rw_arena *arena) {
    rw_value *pools = rw_value_new(arena, RW_VALUE_TABLE);
    for (uint32_t i = 0; i < library->prefabs.count; i++) {
        const rw_prefab *prefab = library->prefabs.items[i];
        if (prefab->state != RW_PREFAB_BUILT || prefab->pool.capacity == 0)
            continue;
        rw_value *pool = rw_value_new(arena, RW_VALUE_TABLE);
        if (!put_count(arena, pool, "capacity", prefab->pool.capacity) ||
            !put_count(arena, pool, "in_use", prefab->pool.in_use) ||
            !put_count(arena, pool, "reused", (double)prefab->pool.reused) ||
            !rw_value_append(pools, prefab->path, pool))
            return NULL;
    }
    return pools;
}

static uint32_t count_detached(rw_world *world) {
    rw_node root = rw_world_root(world);
    uint32_t count = rw_world_node_count(world);
    for (rw_node node = rw_node_first_child(world, root); !rw_node_is_null(node);
         node = rw_node_next_within(world, node, root))
        count--;
    return count;
}

rw_value *rw_engine_stats(const rw_engine *engine, rw_arena *arena) {
    rw_value *stats = rw_value_new(arena, RW_VALUE_TABLE);
    bool fine = put_count(arena, stats, "frames", (double)engine->time.frame) &&
                put_count(arena, stats, "nodes", rw_world_node_count(engine->world)) &&
                put_count(arena, stats, "detached_nodes", count_detached(engine->world)) &&
                put_count(arena, stats, "asset_bytes", (double)engine->assets->size) &&
                put_count(arena, stats, "draw_calls", 0);
    for (uint32_t i = 0; i < engine->counters.count; i++)
        fine &= put_count(arena, stats, engine->counters.items[i].name,
                          engine->counters.items[i].value);
    fine = fine && put_times(engine, arena, stats) && put_profile(&engine->profile, arena, stats) &&
           rw_value_append(stats, "pools", describe_pools(engine->library, arena));
    return fine ? stats : NULL;
}
