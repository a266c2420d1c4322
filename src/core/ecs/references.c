/* Counts the strings and lists that components refer to. */
#include "core/ecs/schema.h"

enum {
    SHORT_LIST = 32,
};

static bool own_text(rw_ecs *ecs, const char **text) {
    *text = rw_intern_text(&ecs->strings, *text ? *text : "");
    return *text != NULL;
}

static void release_texts(rw_ecs *ecs, const char *const *texts, size_t count) {
    for (size_t i = 0; i < count; i++)
        rw_intern_release(&ecs->strings, texts[i]);
}

static bool own_list_of_texts(rw_ecs *ecs, rw_list *list) {
    const char *nearby[SHORT_LIST];
    size_t size = list->count * sizeof(const char *);
    const char **texts = list->count <= SHORT_LIST ? nearby : rw_alloc(&ecs->allocator, size);
    if (!texts)
        return false;
    memcpy(texts, list->items, size);
    size_t owned = 0;
    while (owned < list->count && own_text(ecs, &texts[owned]))
        owned++;
    list->items = owned == list->count ? rw_intern(&ecs->strings, texts, size) : NULL;
    if (!list->items)
        release_texts(ecs, texts, owned);
    if (texts != nearby)
        rw_free(&ecs->allocator, texts);
    return list->items != NULL;
}

bool rw_property_own(rw_ecs *ecs, const rw_property *property, void *data) {
    void *field = (char *)data + property->offset;
    if (!(property->flags & RW_PROPERTY_LIST))
        return !rw_type_is_text(property->type) || own_text(ecs, field);
    rw_list *list = field;
    if (list->count == 0) {
        list->items = NULL;
        return true;
    }
    if (rw_type_is_text(property->type))
        return own_list_of_texts(ecs, list);
    list->items = rw_intern(&ecs->strings, list->items, list->count * rw_type_size(property->type));
    return list->items != NULL;
}

bool rw_schema_own(rw_ecs *ecs, const rw_schema *schema, void *data) {
    for (size_t i = 0; schema->has_references && i < schema->def.property_count; i++) {
        if (rw_property_own(ecs, &schema->def.properties[i], data))
            continue;
        while (i-- > 0)
            rw_property_release(ecs, &schema->def.properties[i], data);
        return false;
    }
    return true;
}

void rw_property_retain(const rw_property *property, const void *data) {
    rw_list list = rw_property_items(property, data);
    if (property->flags & RW_PROPERTY_LIST)
        rw_intern_retain(list.items);
    for (size_t i = 0; rw_type_is_text(property->type) && i < list.count; i++)
        rw_intern_retain(((const char *const *)list.items)[i]);
}

void rw_schema_retain(const rw_schema *schema, const void *data) {
    for (size_t i = 0; schema->has_references && i < schema->def.property_count; i++)
        rw_property_retain(&schema->def.properties[i], data);
}

void rw_property_release(rw_ecs *ecs, const rw_property *property, const void *data) {
    rw_list list = rw_property_items(property, data);
    if (rw_type_is_text(property->type))
        release_texts(ecs, list.items, list.count);
    if (property->flags & RW_PROPERTY_LIST)
        rw_intern_release(&ecs->strings, list.items);
}

void rw_schema_release(rw_ecs *ecs, const rw_schema *schema, const void *data) {
    for (size_t i = 0; schema->has_references && i < schema->def.property_count; i++)
        rw_property_release(ecs, &schema->def.properties[i], data);
}

static bool map_list(rw_ecs *ecs, rw_list *list, rw_node (*map)(void *context, rw_node node),
                     void *context) {
    if (list->count == 0)
        return true;
    rw_node nearby[SHORT_LIST];
    size_t size = list->count * sizeof(rw_node);
    rw_node *nodes = list->count <= SHORT_LIST ? nearby : rw_alloc(&ecs->allocator, size);
    if (!nodes)
        return false;
    memcpy(nodes, list->items, size);
    for (size_t i = 0; i < list->count; i++) {
        if (nodes[i].index)
            nodes[i] = map(context, nodes[i]);
    }
    const void *mapped = rw_intern(&ecs->strings, nodes, size);
    if (nodes != nearby)
        rw_free(&ecs->allocator, nodes);
    if (!mapped)
        return false;
    rw_intern_release(&ecs->strings, list->items);
    list->items = mapped;
    return true;
}

bool rw_schema_map_nodes(rw_ecs *ecs, const rw_schema *schema, void *data,
                         rw_node (*map)(void *context, rw_node node), void *context) {
    for (size_t i = 0; schema->has_nodes && i < schema->def.property_count; i++) {
        const rw_property *property = &schema->def.properties[i];
        void *field = (char *)data + property->offset;
        if (property->type != RW_TYPE_NODE)
            continue;
        if (property->flags & RW_PROPERTY_LIST) {
            if (!map_list(ecs, field, map, context))
                return false;
        } else if (((rw_node *)field)->index) {
            *(rw_node *)field = map(context, *(rw_node *)field);
        }
    }
    return true;
}
