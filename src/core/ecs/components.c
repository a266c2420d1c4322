#include "core/ecs/components.h"

#include "core/ecs/archetype.h"
#include "core/ecs/schema.h"
#include "core/ecs/watch.h"
#include "rowan/extend/changes.h"

static void call(rw_ecs *ecs, const rw_schema *schema, rw_component_callback *callback,
                 rw_node node, void *data) {
    if (callback)
        callback(rw_ecs_world(ecs), node, data, schema->def.user);
}

static bool is_active(const rw_archetype *archetype, const rw_column *column, uint32_t row) {
    return row < archetype->active_count && !column->disabled;
}

void rw_ecs_announce_change(rw_ecs *ecs, const rw_schema *schema, rw_node node, void *data) {
    rw_watches_notify(schema, RW_WATCH_VALUE, node.index);
    call(ecs, schema, schema->def.change, node, data);
}

static void announce_attach(rw_ecs *ecs, const rw_archetype *archetype, const rw_column *column,
                            uint32_t row) {
    const rw_schema *schema = ecs->schemas.items[column->component];
    rw_node node = archetype->nodes[row];
    rw_watches_notify(schema, RW_WATCH_VALUE, node.index);
    call(ecs, schema, schema->def.attach, node, rw_column_cell(column, row));
    if (is_active(archetype, column, row))
        call(ecs, schema, schema->def.activate, node, rw_column_cell(column, row));
}

static void announce_activity(rw_ecs *ecs, const rw_archetype *archetype, const rw_column *column,
                              uint32_t row) {
    const rw_schema *schema = ecs->schemas.items[column->component];
    rw_node node = archetype->nodes[row];
    bool active = is_active(archetype, column, row);
    rw_watches_notify(schema, RW_WATCH_VALUE, node.index);
    call(ecs, schema, active ? schema->def.activate : schema->def.deactivate, node,
         rw_column_cell(column, row));
}

static void announce_detach(rw_ecs *ecs, const rw_archetype *archetype, const rw_column *column,
                            uint32_t row) {
    const rw_schema *schema = ecs->schemas.items[column->component];
    rw_node node = archetype->nodes[row];
    if (is_active(archetype, column, row))
        call(ecs, schema, schema->def.deactivate, node, rw_column_cell(column, row));
    call(ecs, schema, schema->def.detach, node, rw_column_cell(column, row));
}

void rw_ecs_announce_row(rw_ecs *ecs, rw_node node) {
    const rw_archetype *archetype = rw_ecs_archetype_of(ecs, node.index);
    if (!archetype->has_callbacks && !ecs->watched_events)
        return;
    uint32_t row = ecs->entities.places[node.index].row;
    for (uint32_t i = 0; i < archetype->column_count; i++)
        announce_attach(ecs, archetype, &archetype->columns[i], row);
}

/* The functions that end in `_now` run under the one lock that their caller has taken. */

static void overwrite(rw_ecs *ecs, const rw_schema *schema, rw_node node, void *cell,
                      const void *data) {
    rw_schema_release(ecs, schema, cell);
    rw_copy_struct(cell, data, schema->def.size);
    rw_ecs_announce_change(ecs, schema, node, cell);
}

static rw_status set_now(rw_ecs *ecs, rw_node node, rw_component component, const void *data) {
    const rw_schema *schema = ecs->schemas.items[component];
    const rw_entity_place *place = &ecs->entities.places[node.index];
    rw_archetype *from = ecs->archetypes.items[place->archetype];
    const rw_column *column = rw_archetype_column(from, component);
    if (column) {
        overwrite(ecs, schema, node, rw_column_cell(column, place->row), data);
        return RW_OK;
    }
    bool is_stripped = place->flags & RW_ENTITY_STRIPPED;
    rw_archetype *to = is_stripped ? NULL : rw_archetype_toggle(ecs, from, component);
    if (!to || !rw_archetype_reserve(ecs, to, 1)) {
        rw_schema_release(ecs, schema, data);
        return is_stripped ? RW_DEAD_NODE : RW_NO_MEMORY;
    }
    uint32_t row = rw_archetype_move(ecs, node.index, to);
    column = rw_archetype_column(to, component);
    rw_copy_struct(rw_column_cell(column, row), data, column->size);
    if (schema->has_callbacks || schema->watches)
        announce_attach(ecs, to, column, row);
    return RW_OK;
}

static rw_status remove_now(rw_ecs *ecs, rw_node node, rw_component component) {
    rw_archetype *from = rw_ecs_archetype_of(ecs, node.index);
    const rw_column *column = rw_archetype_column(from, component);
    if (!column)
        return RW_NOT_FOUND;
    rw_archetype *to = rw_archetype_toggle(ecs, from, component);
    if (!to || !rw_archetype_reserve(ecs, to, 1))
        return RW_NO_MEMORY;
    const rw_schema *schema = ecs->schemas.items[component];
    uint32_t row = ecs->entities.places[node.index].row;
    rw_watches_notify(schema, RW_WATCH_LOSS, node.index);
    if (schema->has_callbacks)
        announce_detach(ecs, from, column, row);
    if (schema->has_references)
        rw_schema_release(ecs, schema, rw_column_cell(column, row));
    rw_archetype_move(ecs, node.index, to);
    return RW_OK;
}

static rw_status enable_now(rw_ecs *ecs, rw_node node, rw_component component, bool enabled) {
    rw_archetype *from = rw_ecs_archetype_of(ecs, node.index);
    const rw_column *column = rw_archetype_column(from, component);
    if (!column)
        return RW_NOT_FOUND;
    if (column->disabled != enabled)
        return RW_OK;
    rw_archetype *to = rw_archetype_flip_enabled(ecs, from, component);
    if (!to || !rw_archetype_reserve(ecs, to, 1))
        return RW_NO_MEMORY;
    uint32_t row = rw_archetype_move(ecs, node.index, to);
    if (row < to->active_count)
        announce_activity(ecs, to, rw_archetype_column(to, component), row);
    return RW_OK;
}

static void sync_activity_now(rw_ecs *ecs, uint32_t slot) {
    rw_entity_place place = ecs->entities.places[slot];
    rw_archetype *archetype = ecs->archetypes.items[place.archetype];
    bool active = !(place.flags & RW_ENTITY_INACTIVE);
    if (archetype->index == 0 || active == (place.row < archetype->active_count))
        return;
    rw_archetype_flip_activity(ecs, archetype, place.row);
    uint32_t row = ecs->entities.places[slot].row;
    for (uint32_t i = 0; i < archetype->column_count; i++) {
        if (!archetype->columns[i].disabled)
            announce_activity(ecs, archetype, &archetype->columns[i], row);
    }
}

typedef struct deferred_call {
    rw_deferred_function *run;
    void *data;
} deferred_call;

static rw_status run_now(rw_ecs *ecs, rw_command command) {
    if (!rw_entity_is_live(&ecs->entities, command.node)) {
        if (command.kind == RW_COMMAND_SET)
            rw_schema_release(ecs, ecs->schemas.items[command.component], command.data);
        return RW_DEAD_NODE;
    }
    switch (command.kind) {
    case RW_COMMAND_SET:
        return set_now(ecs, command.node, command.component, command.data);
    case RW_COMMAND_REMOVE:
        return remove_now(ecs, command.node, command.component);
    case RW_COMMAND_ENABLE:
    case RW_COMMAND_DISABLE:
        return enable_now(ecs, command.node, command.component, command.kind == RW_COMMAND_ENABLE);
    case RW_COMMAND_SYNC_ACTIVITY:
        sync_activity_now(ecs, command.node.index);
        break;
    case RW_COMMAND_CALL: {
        const deferred_call *later = command.data;
        later->run(command.node, later->data);
        break;
    }
    }
    return RW_OK;
}

rw_status rw_ecs_run_commands(rw_ecs *ecs) {
    rw_status status = RW_OK;
    while (ecs->commands_begun < ecs->commands.count || ecs->must_sync_all) {
        if (ecs->must_sync_all) {
            ecs->must_sync_all = false;
            for (uint32_t slot = 1; slot < ecs->entities.top; slot++)
                sync_activity_now(ecs, slot);
            continue;
        }
        /* A command's target may have gone while it waited, which is nobody's mistake. */
        if (run_now(ecs, ecs->commands.items[ecs->commands_begun++]) == RW_NO_MEMORY)
            status = RW_NO_MEMORY;
    }
    for (uint32_t i = 0; i < ecs->commands.count; i++)
        ecs->entities.places[ecs->commands.items[i].node.index].flags &= ~RW_ENTITY_HAS_COMMANDS;
    ecs->commands.count = 0;
    ecs->commands_begun = 0;
    rw_arena_reset(&ecs->command_data);
    ecs->locks--;
    return status;
}

static rw_status defer(rw_ecs *ecs, rw_command command) {
    rw_entity_place *place = &ecs->entities.places[command.node.index];
    if (place->flags & RW_ENTITY_HAS_COMMANDS)
        command.previous = ecs->last_commands[command.node.index];
    if (!rw_array_push(&ecs->allocator, &ecs->commands, command))
        return RW_NO_MEMORY;
    if (command.kind == RW_COMMAND_SET || command.kind == RW_COMMAND_REMOVE) {
        place->flags |= RW_ENTITY_HAS_COMMANDS;
        ecs->last_commands[command.node.index] = ecs->commands.count;
    }
    return RW_OK;
}

rw_status rw_node_defer(rw_world *world, rw_node node, rw_deferred_function *run, const void *data,
                        size_t size) {
    rw_ecs *ecs = rw_world_ecs(world);
    deferred_call later = {run, rw_arena_copy(&ecs->command_data, data, size)};
    void *staged = later.data ? rw_arena_copy(&ecs->command_data, &later, sizeof later) : NULL;
    return staged ? defer(ecs, (rw_command){RW_COMMAND_CALL, 0, node, staged, 0}) : RW_NO_MEMORY;
}

static rw_status unlock_after(rw_ecs *ecs, rw_status status) {
    rw_status later = rw_ecs_unlock(ecs);
    return status != RW_OK ? status : later;
}

/* The last waiting command that adds or removes the component, or NULL. */
static const rw_command *last_command(const rw_ecs *ecs, rw_node node, rw_component component) {
    if (!(ecs->entities.places[node.index].flags & RW_ENTITY_HAS_COMMANDS))
        return NULL;
    for (uint32_t number = ecs->last_commands[node.index]; number > ecs->commands_begun;) {
        const rw_command *command = &ecs->commands.items[number - 1];
        if (command->component == component)
            return command;
        number = command->previous;
    }
    return NULL;
}

const void *rw_ecs_get_latest(const rw_ecs *ecs, rw_node node, rw_component component) {
    const rw_command *command = last_command(ecs, node, component);
    return command ? command->data : rw_node_get((const rw_world *)ecs, node, component);
}

static rw_status set_while_locked(rw_ecs *ecs, rw_node node, rw_component component,
                                  const void *data) {
    const rw_schema *schema = ecs->schemas.items[component];
    void *cell = (void *)rw_node_get(rw_ecs_world(ecs), node, component);
    if (cell && !last_command(ecs, node, component)) {
        overwrite(ecs, schema, node, cell, data);
        return RW_OK;
    }
    void *staged = rw_arena_copy(&ecs->command_data, data, schema->def.size);
    if (staged && defer(ecs, (rw_command){RW_COMMAND_SET, component, node, staged, 0}) == RW_OK)
        return RW_OK;
    rw_schema_release(ecs, schema, data);
    return RW_NO_MEMORY;
}

rw_status rw_ecs_set_owned(rw_ecs *ecs, rw_node node, rw_component component, const void *data) {
    if (ecs->locks > 0)
        return set_while_locked(ecs, node, component, data);
    rw_ecs_lock(ecs);
    return unlock_after(ecs, set_now(ecs, node, component, data));
}

static bool allows(const rw_ecs *ecs, const rw_schema *schema, const void *data) {
    char problem[RW_PROBLEM_SIZE];
    const rw_property *fault = schema ? rw_schema_find_fault(schema, data, problem) : NULL;
    if (schema && !fault)
        return true;
    rw_diagnostics told = {.reporter = ecs->refusals};
    if (fault)
        rw_report(&told, RW_ERROR, (rw_location){0}, "%s.%s %s", schema->def.key, fault->name,
                  problem);
    else
        rw_report(&told, RW_ERROR, (rw_location){0}, "there is no such component");
    return false;
}

rw_status rw_node_set(rw_world *world, rw_node node, rw_component component, const void *data) {
    rw_ecs *ecs = rw_world_ecs(world);
    const rw_schema *schema = rw_ecs_schema(ecs, component);
    if (!rw_entity_is_live(&ecs->entities, node))
        return RW_DEAD_NODE;
    if ((!schema || (data && schema->def.property_count > 0)) && !allows(ecs, schema, data))
        return RW_INVALID;
    /* `data` may be another node's cell, which a move would pull away. */
    rw_component_room copy;
    rw_copy_struct(&copy, data ? data : schema->def.defaults, schema->def.size);
    if (schema->has_references && !rw_schema_own(ecs, schema, &copy))
        return RW_NO_MEMORY;
    if (schema->has_optionals)
        rw_schema_settle_given(ecs, schema, rw_ecs_get_latest(ecs, node, component), &copy);
    return rw_ecs_set_owned(ecs, node, component, &copy);
}

const void *rw_node_get(const rw_world *world, rw_node node, rw_component component) {
    const rw_ecs *ecs = rw_world_ecs(world);
    if (!rw_entity_is_live(&ecs->entities, node))
        return NULL;
    const rw_column *column = rw_archetype_column(rw_ecs_archetype_of(ecs, node.index), component);
    return column ? rw_column_cell(column, ecs->entities.places[node.index].row) : NULL;
}

static rw_status run_or_defer(rw_ecs *ecs, rw_command command) {
    if (ecs->locks == 0) {
        rw_ecs_lock(ecs);
        return unlock_after(ecs, run_now(ecs, command));
    }
    if (!rw_entity_is_live(&ecs->entities, command.node))
        return RW_DEAD_NODE;
    if (!rw_ecs_get_latest(ecs, command.node, command.component))
        return RW_NOT_FOUND;
    return defer(ecs, command);
}

rw_status rw_node_remove(rw_world *world, rw_node node, rw_component component) {
    return run_or_defer(rw_world_ecs(world),
                        (rw_command){RW_COMMAND_REMOVE, component, node, NULL, 0});
}

rw_status rw_node_set_enabled(rw_world *world, rw_node node, rw_component component, bool enabled) {
    rw_command_kind kind = enabled ? RW_COMMAND_ENABLE : RW_COMMAND_DISABLE;
    return run_or_defer(rw_world_ecs(world), (rw_command){kind, component, node, NULL, 0});
}

bool rw_node_enabled(const rw_world *world, rw_node node, rw_component component) {
    const rw_ecs *ecs = rw_world_ecs(world);
    if (!rw_entity_is_live(&ecs->entities, node))
        return false;
    const rw_column *column = rw_archetype_column(rw_ecs_archetype_of(ecs, node.index), component);
    return column && !column->disabled;
}

void rw_ecs_set_active(rw_ecs *ecs, uint32_t slot, bool active) {
    rw_entity_place *place = &ecs->entities.places[slot];
    if (active)
        place->flags &= ~RW_ENTITY_INACTIVE;
    else
        place->flags |= RW_ENTITY_INACTIVE;
    rw_command sync = {.kind = RW_COMMAND_SYNC_ACTIVITY,
                       .node = rw_entity_at(&ecs->entities, slot)};
    if (place->archetype != 0 && defer(ecs, sync) != RW_OK)
        ecs->must_sync_all = true;
}

void rw_ecs_strip(rw_ecs *ecs, uint32_t slot) {
    ecs->entities.places[slot].flags |= RW_ENTITY_STRIPPED;
    const rw_archetype *archetype = rw_ecs_archetype_of(ecs, slot);
    if (archetype->index == 0)
        return;
    uint32_t row = ecs->entities.places[slot].row;
    for (uint32_t i = archetype->column_count; archetype->has_callbacks && i-- > 0;)
        announce_detach(ecs, archetype, &archetype->columns[i], row);
    for (uint32_t i = 0; archetype->has_references && i < archetype->column_count; i++) {
        const rw_column *column = &archetype->columns[i];
        rw_schema_release(ecs, ecs->schemas.items[column->component], rw_column_cell(column, row));
    }
    if (ecs->watched_events & RW_WATCH_DEATH)
        rw_watches_notify_node(ecs, RW_WATCH_DEATH, slot);
    rw_archetype_move(ecs, slot, ecs->archetypes.items[0]);
}
