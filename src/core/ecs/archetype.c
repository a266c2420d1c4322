#include "core/ecs/archetype.h"

#include "core/base/columns.h"
#include "core/ecs/schema.h"

#include <string.h>

void rw_archetype_free(rw_ecs *ecs, rw_archetype *archetype) {
    for (uint32_t i = 0; i < archetype->column_count; i++)
        rw_column_free(&ecs->allocator, archetype->columns[i].data);
    rw_column_free(&ecs->allocator, archetype->nodes);
    rw_free(&ecs->allocator, archetype->edges);
    rw_free(&ecs->allocator, archetype);
}

static bool cover_all_components(rw_ecs *ecs, rw_archetype *archetype) {
    uint32_t count = ecs->schemas.count;
    rw_edge *edges = rw_alloc_zeroed(&ecs->allocator, count * sizeof *edges);
    if (!edges)
        return false;
    if (archetype->edges)
        memcpy(edges, archetype->edges, archetype->edge_count * sizeof *edges);
    rw_free(&ecs->allocator, archetype->edges);
    archetype->edges = edges;
    archetype->edge_count = count;
    return true;
}

static void lay_out_columns(rw_ecs *ecs, rw_archetype *archetype, const uint32_t *terms,
                            uint32_t count) {
    archetype->columns = (rw_column *)(archetype + 1);
    archetype->column_count = count;
    for (uint32_t i = 0; i < count; i++) {
        rw_component component = terms[i] >> 1;
        const rw_schema *schema = ecs->schemas.items[component];
        archetype->columns[i] =
            (rw_column){.component = component, .disabled = terms[i] & 1, .size = schema->def.size};
        archetype->edges[component].column = i + 1;
        archetype->has_references |= schema->has_references;
        archetype->has_callbacks |= schema->has_callbacks;
    }
}

rw_archetype *rw_archetype_find(rw_ecs *ecs, const uint32_t *ascending_terms, uint32_t count) {
    if (count == 0 && ecs->archetypes.count > 0)
        return ecs->archetypes.items[0];
    size_t key_size = count * sizeof(uint32_t);
    const uint32_t *known = rw_map_get(&ecs->archetype_keys, ascending_terms, key_size);
    if (known)
        return ecs->archetypes.items[*known];

    uint32_t index = ecs->archetypes.count;
    const void *key = rw_arena_copy(&ecs->definitions, ascending_terms, key_size);
    if (!key || !rw_array_reserve(&ecs->allocator, &ecs->archetypes, index + 1))
        return NULL;
    rw_archetype *archetype =
        rw_alloc_zeroed(&ecs->allocator, sizeof *archetype + count * sizeof(rw_column));
    if (!archetype)
        return NULL;
    if (!cover_all_components(ecs, archetype) ||
        !rw_map_put(&ecs->allocator, &ecs->archetype_keys, key, key_size, index)) {
        rw_archetype_free(ecs, archetype);
        return NULL;
    }
    archetype->index = index;
    lay_out_columns(ecs, archetype, ascending_terms, count);
    ecs->archetypes.items[ecs->archetypes.count++] = archetype;
    return archetype;
}

/* The archetype like `from` in which `component` has the term `term`, or none if that is 0. */
static rw_archetype *find_neighbour(rw_ecs *ecs, const rw_archetype *from, rw_component component,
                                    uint32_t term) {
    uint32_t terms[RW_MAX_COMPONENTS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < from->column_count; i++) {
        const rw_column *column = &from->columns[i];
        if (term && column->component >= component) {
            terms[count++] = term;
            term = 0;
        }
        if (column->component != component)
            terms[count++] = rw_archetype_term(column->component, column->disabled);
    }
    if (term)
        terms[count++] = term;
    return rw_archetype_find(ecs, terms, count);
}

rw_archetype *rw_archetype_toggle(rw_ecs *ecs, rw_archetype *from, rw_component component) {
    if (component >= from->edge_count && !cover_all_components(ecs, from))
        return NULL;
    rw_edge *edge = &from->edges[component];
    if (edge->toggled)
        return ecs->archetypes.items[edge->toggled - 1];
    uint32_t term = edge->column ? 0 : rw_archetype_term(component, false);
    rw_archetype *to = find_neighbour(ecs, from, component, term);
    if (to)
        edge->toggled = to->index + 1;
    return to;
}

rw_archetype *rw_archetype_flip_enabled(rw_ecs *ecs, rw_archetype *from, rw_component component) {
    bool disabled = rw_archetype_column(from, component)->disabled;
    return find_neighbour(ecs, from, component, rw_archetype_term(component, !disabled));
}

bool rw_archetype_grow(rw_ecs *ecs, rw_archetype *archetype, size_t wanted) {
    size_t capacity = archetype->capacity < 4 ? 8 : (size_t)archetype->capacity * 2;
    if (capacity < wanted)
        capacity = wanted;
    if (!rw_column_resize(&ecs->allocator, &archetype->nodes, archetype->count * sizeof(rw_node),
                          capacity * sizeof(rw_node)))
        return false;
    for (uint32_t i = 0; i < archetype->column_count; i++) {
        rw_column *column = &archetype->columns[i];
        if (!rw_column_resize(&ecs->allocator, &column->data, archetype->count * column->size,
                              capacity * column->size))
            return false;
    }
    archetype->capacity = (uint32_t)capacity;
    return true;
}

static void copy_row(rw_ecs *ecs, rw_archetype *archetype, uint32_t from, uint32_t to) {
    if (from == to)
        return;
    for (uint32_t i = 0; i < archetype->column_count; i++) {
        const rw_column *column = &archetype->columns[i];
        rw_copy_struct(rw_column_cell(column, to), rw_column_cell(column, from), column->size);
    }
    archetype->nodes[to] = archetype->nodes[from];
    ecs->entities.places[archetype->nodes[to].index].row = to;
}

static uint32_t open_row(rw_ecs *ecs, rw_archetype *archetype, bool active) {
    uint32_t row = archetype->count++;
    if (!active)
        return row;
    copy_row(ecs, archetype, archetype->active_count, row);
    return archetype->active_count++;
}

static void close_row(rw_ecs *ecs, rw_archetype *archetype, uint32_t row) {
    if (row < archetype->active_count) {
        copy_row(ecs, archetype, --archetype->active_count, row);
        row = archetype->active_count;
    }
    copy_row(ecs, archetype, --archetype->count, row);
}

uint32_t rw_archetype_move(rw_ecs *ecs, uint32_t slot, rw_archetype *to) {
    rw_entity_place *place = &ecs->entities.places[slot];
    rw_archetype *from = ecs->archetypes.items[place->archetype];
    uint32_t old_row = place->row;
    /* A row changes sides in rw_archetype_flip_activity alone, where callbacks hear of it. */
    bool active = from->index ? old_row < from->active_count : !(place->flags & RW_ENTITY_INACTIVE);
    uint32_t row = 0;
    if (to->index) {
        row = open_row(ecs, to, active);
        to->nodes[row] = rw_entity_at(&ecs->entities, slot);
        for (uint32_t i = 0; i < from->column_count; i++) {
            const rw_column *source = &from->columns[i];
            const rw_column *target = rw_archetype_column(to, source->component);
            if (target)
                rw_copy_struct(rw_column_cell(target, row), rw_column_cell(source, old_row),
                               source->size);
        }
    }
    if (from->index)
        close_row(ecs, from, old_row);
    place->archetype = to->index & 0x0FFFFFFF;
    place->row = row;
    return row;
}

static void swap_bytes(char *first, char *second, size_t size) {
    char held[256];
    for (size_t at = 0; at < size; at += sizeof held) {
        size_t step = size - at < sizeof held ? size - at : sizeof held;
        memcpy(held, first + at, step);
        memcpy(first + at, second + at, step);
        memcpy(second + at, held, step);
    }
}

void rw_archetype_flip_activity(rw_ecs *ecs, rw_archetype *archetype, uint32_t row) {
    bool active = row < archetype->active_count;
    uint32_t border = active ? --archetype->active_count : archetype->active_count++;
    if (border == row)
        return;
    for (uint32_t i = 0; i < archetype->column_count; i++) {
        const rw_column *column = &archetype->columns[i];
        swap_bytes(rw_column_cell(column, row), rw_column_cell(column, border), column->size);
    }
    swap_bytes((char *)&archetype->nodes[row], (char *)&archetype->nodes[border], sizeof(rw_node));
    ecs->entities.places[archetype->nodes[row].index].row = row;
    ecs->entities.places[archetype->nodes[border].index].row = border;
}
