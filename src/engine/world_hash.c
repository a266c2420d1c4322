#include "engine/world_hash.h"

#include "core/base/hash.h"
#include "core/tree/world.h"

static uint64_t add_text(uint64_t hash, const char *interned) {
    return rw_hash_word(hash, interned ? rw_interned_header(interned)->hash : 0);
}

static uint64_t add_component(uint64_t hash, const rw_schema *schema, const void *data) {
    for (size_t i = 0; i < schema->def.property_count; i++) {
        const rw_property *property = &schema->def.properties[i];
        rw_list list = rw_property_items(property, data);
        if (property->given_offset)
            hash = rw_hash_word(hash, rw_property_is_given(property, data));
        if (!rw_type_is_text(property->type)) {
            hash = rw_hash_bytes(hash, list.items, list.count * rw_type_size(property->type));
            continue;
        }
        for (size_t j = 0; j < list.count; j++)
            hash = add_text(hash, ((const char *const *)list.items)[j]);
    }
    return hash;
}

static uint64_t add_components(uint64_t hash, const rw_world *world, uint32_t slot) {
    const rw_archetype *archetype = rw_ecs_archetype_of(&world->ecs, slot);
    for (uint32_t i = 0; i < archetype->column_count; i++) {
        const rw_column *column = &archetype->columns[i];
        const rw_schema *schema = world->ecs.schemas.items[column->component];
        if (schema->def.scope == RW_SCOPE_PRIVATE && schema->def.property_count == 0)
            continue;
        hash = rw_hash_word(rw_hash_text(hash, schema->def.key), column->disabled);
        hash = add_component(hash, schema,
                             rw_column_cell(column, world->ecs.entities.places[slot].row));
    }
    return hash;
}

static uint64_t add_node(uint64_t hash, const rw_world *world, rw_node node) {
    const rw_links *links = &world->links[node.index];
    hash = rw_hash_word(hash, (uint64_t)node.index << 32 | world->parents[node.index]);
    hash = rw_hash_word(hash, (uint64_t)links->next << 32 | (uint64_t)links->own_traits << 8 |
                                  links->layer);
    hash = rw_hash_bytes(hash, &world->transforms.locals[node.index],
                         offsetof(rw_transform, scale) + sizeof(rw_vec3f));
    if (links->marks & RW_MARK_LABELLED)
        hash = add_text(hash, world->labels[node.index].name);
    uint32_t cursor = 0;
    for (const char *tag; (tag = rw_node_next_tag(world, node, &cursor));)
        hash = add_text(hash, tag);
    return add_components(hash, world, node.index);
}

uint64_t rw_world_hash(const rw_world *world) {
    uint64_t hash = 0;
    for (uint32_t slot = 1; slot < world->ecs.entities.top; slot++) {
        rw_node node = rw_world_node_at(world, slot);
        if (rw_world_has(world, node))
            hash = add_node(hash, world, node);
    }
    return hash;
}
