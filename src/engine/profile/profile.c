#include "engine/profile/profile.h"

#include "engine/state.h"

#include <string.h>

double rw_profile_clock(const rw_engine *engine) {
    return engine->options.clock(engine->options.user);
}

static const char *keep(rw_engine *engine, const char *text) {
    engine->profile.texts.allocator = rw_engine_allocator(engine);
    return rw_arena_text(&engine->profile.texts, text, strlen(text));
}

static rw_expense *find_expense(rw_engine *engine, rw_account account, const char *name) {
    const rw_allocator *allocator = rw_engine_allocator(engine);
    rw_profile *profile = &engine->profile;
    const uint32_t *place = rw_map_find(&profile->places[account], name);
    if (place)
        return &profile->expenses[account].items[*place];
    uint32_t count = profile->expenses[account].count;
    const char *kept = keep(engine, name);
    if (!kept || !rw_array_reserve(allocator, &profile->expenses[account], count + 1) ||
        !rw_map_put(allocator, &profile->places[account], kept, strlen(kept), count))
        return NULL;
    profile->expenses[account].items[count] = (rw_expense){kept, 0};
    profile->expenses[account].count++;
    return &profile->expenses[account].items[count];
}

double rw_profile_charge(rw_engine *engine, rw_account account, const char *name, double start) {
    double now = rw_profile_clock(engine);
    rw_expense *expense = find_expense(engine, account, name);
    if (expense)
        expense->seconds += now - start;
    return now;
}

uint32_t rw_profile_script(rw_engine *engine, const char *path) {
    const rw_expense *expense =
        engine->profile.skips_scripts ? NULL : find_expense(engine, RW_ACCOUNT_SCRIPTS, path);
    return expense ? (uint32_t)(expense - engine->profile.expenses[RW_ACCOUNT_SCRIPTS].items) + 1
                   : 0;
}

uint32_t rw_profile_switch(rw_engine *engine, uint32_t script) {
    rw_profile *profile = &engine->profile;
    uint32_t before = profile->script;
    if (script == before)
        return before;
    double now = rw_profile_clock(engine);
    if (before)
        profile->expenses[RW_ACCOUNT_SCRIPTS].items[before - 1].seconds +=
            now - profile->script_started;
    profile->script = script;
    profile->script_started = now;
    return before;
}

void rw_profile_skip_scripts(rw_engine *engine) {
    engine->profile.skips_scripts = true;
}

bool rw_profile_times_scripts(const rw_engine *engine) {
    return !engine->profile.skips_scripts;
}

void rw_profile_note_slow_hook(rw_engine *engine, rw_slow_hook note) {
    rw_slow_hook kept = {keep(engine, note.script), keep(engine, note.hook),
                         keep(engine, note.file), note.line, keep(engine, note.reason)};
    if (kept.script && kept.hook && kept.file && kept.reason)
        (void)rw_array_push(rw_engine_allocator(engine), &engine->profile.slow_hooks, kept);
}

void rw_profile_forget_slow_hooks(rw_engine *engine, const char *script) {
    rw_profile *profile = &engine->profile;
    uint32_t count = 0;
    for (uint32_t i = 0; i < profile->slow_hooks.count; i++) {
        if (strcmp(profile->slow_hooks.items[i].script, script) != 0)
            profile->slow_hooks.items[count++] = profile->slow_hooks.items[i];
    }
    profile->slow_hooks.count = count;
}

void rw_profile_free(rw_engine *engine) {
    const rw_allocator *allocator = rw_engine_allocator(engine);
    for (rw_account account = 0; account < RW_ACCOUNT_COUNT; account++) {
        rw_array_free(allocator, &engine->profile.expenses[account]);
        rw_map_free(allocator, &engine->profile.places[account]);
    }
    rw_array_free(allocator, &engine->profile.slow_hooks);
    rw_arena_free(&engine->profile.texts);
}
