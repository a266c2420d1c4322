#include "core/scene/template.h"

#include "core/ecs/archetype.h"

static const rw_property tags_property = {.type = RW_TYPE_STRING, .flags = RW_PROPERTY_LIST};

rw_template_node rw_template_blank_node(void) {
    return (rw_template_node){.local = rw_identity_transform()};
}

rw_template_node rw_template_copy_node(const rw_template_node *original) {
    rw_template_node copy = *original;
    copy.part_capacity = 0;
    rw_intern_retain(copy.name);
    rw_intern_retain(copy.id);
    rw_intern_retain(copy.tags.items);
    for (size_t i = 0; i < copy.tags.count; i++)
        rw_intern_retain(((const char *const *)copy.tags.items)[i]);
    return copy;
}

void rw_template_release_node(rw_ecs *ecs, rw_template_node *node) {
    rw_intern_release(&ecs->strings, node->name);
    rw_intern_release(&ecs->strings, node->id);
    if (node->tags.count > 0)
        rw_property_release(ecs, &tags_property, &node->tags);
    for (uint32_t i = 0; node->part_capacity > 0 && i < node->part_count; i++) {
        const rw_part *part = &node->parts[i];
        if (part->owned)
            rw_schema_release(ecs, ecs->schemas.items[part->component], part->data);
    }
}

bool rw_template_set_text(rw_ecs *ecs, const char **field, const char *text) {
    const char *interned = *text ? rw_intern_text(&ecs->strings, text) : NULL;
    if (*text && !interned)
        return false;
    rw_intern_release(&ecs->strings, *field);
    *field = interned;
    return true;
}

bool rw_template_set_tags(rw_ecs *ecs, rw_template_node *node, rw_list tags) {
    if (!rw_property_own(ecs, &tags_property, &tags))
        return false;
    rw_property_release(ecs, &tags_property, &node->tags);
    node->tags = tags;
    return true;
}

const rw_part *rw_template_part(const rw_template_node *node, rw_component component) {
    for (uint32_t i = 0; i < node->part_count; i++) {
        if (node->parts[i].component == component)
            return &node->parts[i];
    }
    return NULL;
}

static bool make_room_for_a_part(rw_arena *arena, rw_template_node *node) {
    if (node->part_count < node->part_capacity)
        return true;
    uint32_t capacity = node->part_count + node->part_count / 2U + 3;
    rw_part *parts = rw_arena_alloc(arena, capacity * sizeof *parts);
    if (!parts)
        return false;
    for (uint32_t i = 0; i < node->part_count; i++) {
        parts[i] = node->parts[i];
        parts[i].owned &= node->part_capacity > 0;
    }
    node->parts = parts;
    node->part_capacity = (uint16_t)capacity;
    return true;
}

rw_part *rw_template_edit_part(rw_ecs *ecs, rw_arena *arena, rw_template_node *node,
                               rw_component component) {
    if (!make_room_for_a_part(arena, node))
        return NULL;
    node->archetype = NULL;
    uint32_t at = 0;
    while (at < node->part_count && node->parts[at].component < component)
        at++;
    rw_part *part = &node->parts[at];
    bool exists = at < node->part_count && part->component == component;
    if (exists && part->owned)
        return part;

    const rw_schema *schema = ecs->schemas.items[component];
    void *data = rw_arena_copy(arena, exists ? part->data : schema->def.defaults, schema->def.size);
    if (!data)
        return NULL;
    rw_schema_retain(schema, data);
    if (!exists) {
        memmove(part + 1, part, (node->part_count++ - at) * sizeof *part);
        *part = (rw_part){.component = component};
    }
    part->data = data;
    part->owned = true;
    return part;
}

static bool refers_to_nodes(const rw_schema *schema, const void *data) {
    for (size_t i = 0; schema->has_nodes && i < schema->def.property_count; i++) {
        const rw_property *property = &schema->def.properties[i];
        rw_list list = rw_property_items(property, data);
        for (size_t j = 0; property->type == RW_TYPE_NODE && j < list.count; j++) {
            if (((const rw_node *)list.items)[j].index)
                return true;
        }
    }
    return false;
}

bool rw_template_map_nodes(rw_ecs *ecs, rw_arena *arena, rw_template_node *node,
                           rw_node (*map)(void *context, rw_node node), void *context) {
    for (uint32_t i = 0; i < node->part_count; i++) {
        rw_component component = node->parts[i].component;
        const rw_schema *schema = ecs->schemas.items[component];
        if (!refers_to_nodes(schema, node->parts[i].data))
            continue;
        rw_part *part = rw_template_edit_part(ecs, arena, node, component);
        if (!part || !rw_schema_map_nodes(ecs, schema, part->data, map, context))
            return false;
    }
    return true;
}

bool rw_template_seal(rw_ecs *ecs, rw_template *compiled) {
    compiled->bare_from = 0;
    compiled->tag_count = 0;
    for (uint32_t place = 0; place < compiled->count; place++) {
        rw_template_node *node = &compiled->nodes[compiled->order[place]];
        compiled->tag_count += (uint32_t)node->tags.count;
        if (node->part_count > 0)
            compiled->bare_from = place + 1;
        if (node->archetype)
            continue;
        uint32_t terms[RW_MAX_COMPONENTS];
        for (uint32_t j = 0; j < node->part_count; j++)
            terms[j] = rw_archetype_term(node->parts[j].component, node->parts[j].disabled);
        node->archetype = rw_archetype_find(ecs, terms, node->part_count);
        if (!node->archetype)
            return false;
    }
    return true;
}
