/* Which instances there are, and how each stands. */
#include "core/scene/library.h"
#include "core/scene/scripts.h"
#include "script/host/host.h"

void rw_instance_report_memory(rw_script_host *host, rw_node node) {
    rw_report(rw_engine_diagnostics(host->engine), RW_ERROR, (rw_location){0},
              "out of memory for the scripts of node '%s'", rw_node_name(host->world, node));
}

rw_instance *rw_host_instance_from(const rw_script_host *host, rw_node node, uint32_t index) {
    rw_instance *instance =
        node.index < host->by_slot.count ? host->by_slot.items[node.index] : NULL;
    while (instance && instance->index < index)
        instance = instance->next;
    return instance && rw_node_equal(instance->owner.node, node) ? instance : NULL;
}

rw_instance *rw_host_instance_at(const rw_script_host *host, rw_node node, uint32_t index) {
    rw_instance *instance = rw_host_instance_from(host, node, index);
    return instance && instance->index == index ? instance : NULL;
}

/* Changes */

void rw_instance_mark(rw_script_host *host, rw_instance *instance) {
    if (instance->is_changed)
        return;
    instance->is_changed = true;
    instance->next_changed = host->changed;
    host->changed = instance;
}

rw_instance *rw_host_take_changed(rw_script_host *host) {
    rw_instance *instance = host->changed;
    if (!instance)
        return NULL;
    host->changed = instance->next_changed;
    instance->is_changed = false;
    if (instance->is_gone) {
        instance->next = host->spare;
        host->spare = instance;
    }
    return instance;
}

void rw_instance_note_chore(rw_script_host *host, rw_instance *instance, rw_chore_kind kind) {
    if (rw_array_push(host->allocator, &host->noticed, (rw_chore){instance, kind}))
        instance->queued++;
    else
        rw_instance_report_memory(host, instance->owner.node);
    host->language.has_work = true;
}

static void await_ready(rw_script_host *host, rw_instance *instance) {
    if (!rw_array_push(host->allocator, &host->unready, instance)) {
        rw_instance_report_memory(host, instance->owner.node);
        return;
    }
    instance->queued++;
    instance->stage = RW_INSTANCE_QUEUED;
    host->language.has_work = true;
}

void rw_instance_refresh(rw_script_host *host, rw_instance *instance) {
    bool is_willing = instance->is_active && !instance->has_ended && !instance->is_stopped;
    bool is_running = is_willing && instance->stage >= RW_INSTANCE_READY;
    bool is_due = is_willing && instance->stage == RW_INSTANCE_DUE;
    if (is_running != instance->owner.is_running || is_due != instance->is_due)
        rw_instance_mark(host, instance);
    instance->owner.is_running = is_running;
    instance->owner.is_new = !is_due;
    instance->is_due = is_due;
    if (is_willing && instance->stage == RW_INSTANCE_LOADED)
        await_ready(host, instance);
}

bool rw_instance_begin_load(rw_script_host *host, rw_instance *instance) {
    if (instance->stage != RW_INSTANCE_UNLOADED || instance->is_stopped || instance->has_ended)
        return false;
    if (host->loaded_on_trial && !rw_array_push(host->allocator, host->loaded_on_trial, instance))
        rw_instance_report_memory(host, instance->owner.node);
    instance->stage = RW_INSTANCE_LOADING;
    instance->outer = host->maker;
    host->maker = instance;
    return true;
}

void rw_instance_end_load(rw_script_host *host, rw_instance *instance) {
    rw_host_read_notices(host);
    host->maker = instance->outer;
    instance->stage = RW_INSTANCE_LOADED;
    rw_instance_refresh(host, instance);
}

void rw_instance_unload(rw_script_host *host, rw_instance *instance) {
    rw_owner_release(&host->tasks, &instance->owner);
    instance->stage = RW_INSTANCE_UNLOADED;
    rw_instance_mark(host, instance);
    rw_instance_refresh(host, instance);
}

void rw_instance_stop(rw_script_host *host, rw_instance *instance, bool is_fatal) {
    instance->is_stopped = true;
    rw_owner_release(&host->tasks, &instance->owner);
    rw_instance_mark(host, instance);
    rw_instance_refresh(host, instance);
    instance->file->is_stopped |= is_fatal;
    for (size_t side = 0; is_fatal && side < RW_COUNT(instance->file->groups); side++) {
        const rw_instance_list *others = &instance->file->groups[side].instances;
        for (uint32_t place = 0; place < others->count; place++) {
            if (others->items[place])
                rw_instance_stop(host, others->items[place], false);
        }
    }
}

/* Notices */

static rw_instance *allocate(rw_script_host *host) {
    rw_instance *instance = host->spare;
    if (instance) {
        host->spare = instance->next;
        return instance;
    }
    instance = rw_arena_alloc(&host->arena, sizeof *instance);
    if (!instance || !rw_array_push(host->allocator, &host->instances, instance))
        return NULL;
    *instance = (rw_instance){.id = host->instances.count};
    return instance;
}

static void note_lineage(rw_script_host *host, rw_instance *instance) {
    const rw_instance *maker = host->maker;
    if (!maker || maker->born != instance->born)
        return;
    instance->lineage = maker->lineage + 1;
    instance->lineage_started =
        maker->lineage ? maker->lineage_started : rw_engine_work_clock(host->engine);
}

static rw_instance *create(rw_script_host *host, rw_node node, const rw_scripts *scripts,
                           uint32_t index) {
    rw_script_file *file = rw_host_file(host, rw_scripts_source(scripts, index));
    rw_instance *instance = file ? allocate(host) : NULL;
    if (!instance)
        return NULL;
    *instance = (rw_instance){.owner = {.node = node},
                              .file = file,
                              .id = instance->id,
                              .is_stopped = file->is_stopped,
                              .index = index,
                              .class_name = "",
                              .born = host->time->frame};
    if (!rw_host_join_group(host, instance))
        return NULL;
    if (*rw_scripts_class(scripts, index))
        rw_intern_retain(instance->class_name = rw_scripts_class(scripts, index));
    note_lineage(host, instance);
    rw_instance_mark(host, instance);
    host->language.is_idle = false;
    return instance;
}

static bool is_still_there(const rw_instance *instance, const rw_scripts *scripts) {
    return scripts && instance->index < scripts->sources.count &&
           strcmp(instance->file->path, rw_scripts_source(scripts, instance->index)) == 0 &&
           strcmp(instance->class_name, rw_scripts_class(scripts, instance->index)) == 0;
}

/* Those of an earlier node in the slot go too, if this one has scripts. */
static void drop_departed(rw_script_host *host, rw_node node, const rw_scripts *scripts) {
    for (rw_instance **link = &host->by_slot.items[node.index]; *link;) {
        rw_instance *instance = *link;
        if (rw_node_equal(instance->owner.node, node) ? is_still_there(instance, scripts)
                                                      : !scripts) {
            link = &instance->next;
            continue;
        }
        *link = instance->next;
        instance->next = host->departed;
        host->departed = instance;
        if (instance->has_ended)
            continue;
        instance->is_active = false;
        rw_instance_refresh(host, instance);
        rw_instance_note_chore(host, instance, RW_CHORE_END);
    }
}

static void follow(rw_script_host *host, rw_instance *instance, const rw_scripts *scripts) {
    rw_node node = instance->owner.node;
    const char *params = ((const char *const *)scripts->params.items)[instance->index];
    uint32_t hash = *params ? rw_interned_header(params)->hash : 0;
    if (hash != instance->params_hash && instance->stage != RW_INSTANCE_UNLOADED)
        rw_instance_note_chore(host, instance, RW_CHORE_PARAMS);
    instance->params_hash = hash;
    instance->has_params = *params != '\0';
    instance->is_active =
        rw_node_takes_part(host->world, node) && rw_scripts_enabled(scripts, instance->index) &&
        rw_node_enabled(host->world, node, rw_engine_library(host->engine)->script);
    rw_owner_hold(&host->tasks, &instance->owner, !instance->is_active);
    rw_instance_refresh(host, instance);
    if (instance->is_active && instance->stage == RW_INSTANCE_UNLOADED)
        rw_instance_note_chore(host, instance, RW_CHORE_LOAD);
}

static bool match(rw_script_host *host, rw_node node, const rw_scripts *scripts, uint32_t index) {
    if (!rw_array_reserve(host->allocator, &host->by_slot, node.index + 1))
        return false;
    while (host->by_slot.count <= node.index)
        host->by_slot.items[host->by_slot.count++] = NULL;
    rw_instance **link = &host->by_slot.items[node.index];
    while (*link && (*link)->index < index)
        link = &(*link)->next;
    if (!*link || (*link)->index != index) {
        rw_instance *instance = create(host, node, scripts, index);
        if (!instance)
            return false;
        instance->next = *link;
        *link = instance;
    }
    follow(host, *link, scripts);
    return true;
}

void rw_host_read_notices(rw_script_host *host) {
    rw_language *language = &host->language;
    for (uint32_t i = 0; i < language->notices.count; i++) {
        rw_notice notice = language->notices.items[i];
        const rw_scripts *scripts =
            notice.kind == RW_NOTICE_DETACHED
                ? NULL
                : rw_node_get(host->world, notice.node, rw_engine_library(host->engine)->script);
        if (notice.node.index < host->by_slot.count)
            drop_departed(host, notice.node, scripts);
        for (uint32_t index = 0; scripts && index < scripts->sources.count; index++) {
            if (rw_language_runs(language, rw_scripts_source(scripts, index)) &&
                !match(host, notice.node, scripts, index))
                rw_instance_report_memory(host, notice.node);
        }
    }
    language->notices.count = 0;
}

/* Frames */

/* To one that a pause stops, the frame in which that ends is still the one in which it began. */
static void make_due(rw_script_host *host) {
    bool began_paused = host->time->game_frame != host->time->frame;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < host->undue.count; i++) {
        rw_instance *instance = host->undue.items[i];
        bool is_waiting = instance->stage == RW_INSTANCE_READY && !instance->has_ended;
        if (is_waiting && began_paused && !rw_node_when_paused(host->world, instance->owner.node)) {
            host->undue.items[kept++] = instance;
            continue;
        }
        instance->queued--;
        if (is_waiting) {
            instance->stage = RW_INSTANCE_DUE;
            rw_instance_refresh(host, instance);
        }
    }
    host->undue.count = kept;
}

void rw_host_begin_frame(rw_script_host *host) {
    host->maker = NULL;
    make_due(host);
    for (rw_instance **link = &host->departed; *link;) {
        rw_instance *instance = *link;
        if (instance->queued > 0 || !instance->has_ended) {
            link = &instance->next;
            continue;
        }
        *link = instance->next;
        rw_owner_release(&host->tasks, &instance->owner);
        if (*instance->class_name)
            rw_intern_release(&host->world->ecs.strings, instance->class_name);
        instance->is_gone = true;
        rw_instance_mark(host, instance);
    }
}
