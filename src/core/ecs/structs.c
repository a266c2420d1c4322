/* Reads values into a struct that belongs to no node. */
#include "core/ecs/convert.h"

static void copy_texts(rw_arena *arena, const char **texts, size_t count) {
    for (size_t i = 0; texts && i < count; i++)
        texts[i] = rw_arena_string(arena, texts[i]);
}

static void copy_references(rw_arena *arena, const rw_property *property, void *data) {
    void *field = (char *)data + property->offset;
    size_t count = 1;
    if (property->flags & RW_PROPERTY_LIST) {
        rw_list *list = field;
        count = list->count;
        field =
            count ? rw_arena_copy(arena, list->items, count * rw_type_size(property->type)) : NULL;
        list->items = field;
    }
    if (rw_type_is_text(property->type))
        copy_texts(arena, field, count);
}

rw_status rw_read_struct(const rw_reader *reader, rw_component component, const rw_value *value,
                         rw_arena *arena, void *data) {
    rw_ecs *ecs = rw_world_ecs(reader->world);
    const rw_schema *schema = rw_ecs_schema(ecs, component);
    rw_component_room owned;
    memcpy(&owned, data, schema->def.size);
    if (!rw_schema_own(ecs, schema, &owned))
        return RW_NO_MEMORY;
    rw_status status = rw_read_component(reader, schema, value, &owned, &(bool){true});
    memcpy(data, &owned, schema->def.size);
    for (size_t i = 0; i < schema->def.property_count; i++)
        copy_references(arena, &schema->def.properties[i], data);
    rw_schema_release(ecs, schema, &owned);
    return arena->failed ? RW_NO_MEMORY : status;
}
