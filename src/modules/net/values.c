#include "modules/net/values.h"

#include "core/base/path.h"
#include "rowan/extend/schema.h"
#include "rowan/extend/value.h"

#include <math.h>

/* The tags that mean something to a script. A list carries the index of its own, plus 1. */
static const struct {
    const char *tag;
    uint32_t count;
} vectors[] = {{"vec2", 2}, {"vec3", 3}, {"vec4", 4}, {"quat", 4}, {"color", 4}};

typedef struct packer {
    rw_buffer *out;
    const rw_net_ids *ids;
    uint32_t values_left;
} packer;

typedef struct unpacker {
    rw_wire *wire;
    const rw_net_ids *ids;
    rw_arena *arena;
    uint32_t values_left;
} unpacker;

static bool is_vector(const rw_value *list, size_t vector) {
    bool fits = list->count == vectors[vector].count;
    for (const rw_value *member = list->first; fits && member; member = member->next)
        fits = member->kind == RW_VALUE_FLOAT || member->kind == RW_VALUE_INT;
    return fits;
}

static size_t vector_code(const rw_value *list) {
    for (size_t i = 0; list->tag && i < RW_COUNT(vectors); i++) {
        if (strcmp(list->tag, vectors[i].tag) == 0 && is_vector(list, i))
            return i + 1;
    }
    return 0;
}

static const char *pack(packer *self, const rw_value *value, int depth);

static const char *pack_members(packer *self, const rw_value *container, int depth) {
    if (depth == RW_MAX_MESSAGE_DEPTH)
        return "it is nested more than 16 deep";
    if (container->kind == RW_VALUE_ARRAY)
        rw_put_count(self->out, vector_code(container));
    rw_put_count(self->out, container->count);
    const char *fault = NULL;
    for (const rw_value *member = container->first; member && !fault; member = member->next) {
        if (container->kind == RW_VALUE_TABLE) {
            rw_put_byte(self->out, member->key_kind);
            rw_put_bytes(self->out, member->key,
                         member->key_length ? member->key_length : strlen(member->key));
        }
        fault = pack(self, member, depth + 1);
    }
    return fault;
}

static const char *pack(packer *self, const rw_value *value, int depth) {
    if (self->values_left-- == 0)
        return "it has more than 4,096 values";
    rw_value_kind kind = value->kind == RW_VALUE_DATE ? RW_VALUE_STRING : value->kind;
    rw_put_byte(self->out, kind);
    switch (kind) {
    case RW_VALUE_BOOL:
        rw_put_byte(self->out, value->boolean);
        return NULL;
    case RW_VALUE_INT:
        rw_put_signed(self->out, value->integer);
        return NULL;
    case RW_VALUE_FLOAT:
        rw_put_double(self->out, value->number);
        return isfinite(value->number) ? NULL : "it holds nan or an infinity";
    case RW_VALUE_STRING:
        rw_put_bytes(self->out, value->text, value->count ? value->count : strlen(value->text));
        return NULL;
    case RW_VALUE_NODE:
        rw_put_count(self->out, rw_net_ids_id(self->ids, value->node));
        return NULL;
    case RW_VALUE_ARRAY:
    case RW_VALUE_TABLE:
        return pack_members(self, value, depth);
    default:
        return NULL;
    }
}

const char *rw_put_value(rw_buffer *out, const rw_net_ids *ids, const rw_value *value) {
    packer self = {out, ids, RW_MAX_MESSAGE_VALUES};
    return pack(&self, value ? value : &(rw_value){.kind = RW_VALUE_NULL}, 0);
}

static rw_value *unpack(unpacker *self, int depth);

static void unpack_member(unpacker *self, rw_value *container, int depth) {
    rw_value label = {0};
    if (container->kind == RW_VALUE_TABLE) {
        label.key_kind = (uint8_t)rw_get_count(self->wire, RW_VALUE_FLOAT);
        label.key = rw_get_bytes(self->wire, self->arena, &label.key_length);
    }
    rw_value *member = unpack(self, depth + 1);
    if (rw_value_append(container, label.key, member)) {
        member->key_kind = label.key_kind;
        member->key_length = label.key_length;
    }
}

static void unpack_members(unpacker *self, rw_value *container, int depth) {
    rw_wire *wire = self->wire;
    size_t code = container->kind == RW_VALUE_ARRAY ? rw_get_count(wire, RW_COUNT(vectors)) : 0;
    uint64_t count = rw_get_count(wire, self->values_left);
    rw_wire_expect(wire, depth < RW_MAX_MESSAGE_DEPTH);
    for (uint64_t i = 0; i < count && !wire->failed; i++)
        unpack_member(self, container, depth);
    if (code > 0 && rw_wire_expect(wire, is_vector(container, code - 1)))
        container->tag = vectors[code - 1].tag;
}

static rw_value *unpack(unpacker *self, int depth) {
    rw_wire *wire = self->wire;
    rw_value_kind kind = (rw_value_kind)rw_get_count(wire, RW_VALUE_TABLE);
    rw_value *value = rw_value_new(self->arena, kind);
    if (!rw_wire_expect(wire, value && kind != RW_VALUE_DATE && self->values_left > 0))
        return NULL;
    self->values_left--;
    if (kind == RW_VALUE_BOOL) {
        value->boolean = rw_get_bool(wire);
    } else if (kind == RW_VALUE_INT) {
        value->integer = rw_get_signed(wire);
    } else if (kind == RW_VALUE_FLOAT) {
        value->number = rw_get_double(wire);
    } else if (kind == RW_VALUE_STRING) {
        value->text = rw_get_bytes(wire, self->arena, &value->count);
    } else if (kind == RW_VALUE_NODE) {
        value->node = rw_net_ids_node(self->ids, rw_get_count(wire, RW_LARGEST_COUNT));
        value->kind = value->node.generation ? RW_VALUE_NODE : RW_VALUE_NULL;
    } else if (kind != RW_VALUE_NULL) {
        unpack_members(self, value, depth);
    }
    return wire->failed ? NULL : value;
}

rw_value *rw_get_value(rw_wire *wire, const rw_net_ids *ids, rw_arena *arena) {
    unpacker self = {wire, ids, arena, RW_MAX_MESSAGE_VALUES};
    return unpack(&self, 0);
}

static void put_item(rw_buffer *out, const rw_net_ids *ids, rw_type type, const void *item) {
    const rw_color *color = item;
    switch (type) {
    case RW_TYPE_INT:
        rw_put_signed(out, *(const int64_t *)item);
        break;
    case RW_TYPE_BOOL:
        rw_put_byte(out, *(const bool *)item);
        break;
    case RW_TYPE_STRING:
    case RW_TYPE_ASSET:
        rw_put_text(out, *(const char *const *)item);
        break;
    case RW_TYPE_ENUM:
        rw_put_count(out, (uint64_t) * (const int32_t *)item);
        break;
    case RW_TYPE_COLOR:
        rw_put_float(out, color->r);
        rw_put_float(out, color->g);
        rw_put_float(out, color->b);
        rw_put_float(out, color->a);
        break;
    case RW_TYPE_NODE:
        rw_put_count(out, rw_net_ids_id(ids, *(const rw_node *)item));
        break;
    default:
        for (size_t i = 0; i < rw_type_doubles(type); i++)
            rw_put_double(out, ((const double *)item)[i]);
    }
}

void rw_put_property(rw_buffer *out, const rw_net_ids *ids, const rw_property *property,
                     const void *data) {
    rw_list list = rw_property_items(property, data);
    if (property->given_offset)
        rw_put_byte(out, rw_property_is_given(property, data));
    if (property->flags & RW_PROPERTY_LIST)
        rw_put_count(out, list.count);
    for (size_t i = 0; i < list.count; i++)
        put_item(out, ids, property->type,
                 (const char *)list.items + i * rw_type_size(property->type));
}

static const char *get_asset(rw_wire *wire, rw_arena *arena) {
    const char *path = rw_get_text(wire, arena);
    char clean[RW_PATH_SIZE];
    return rw_wire_expect(wire, !*path || rw_path_clean(path, clean) == RW_OK) ? path : "";
}

static void get_item(unpacker *self, rw_type type, void *item) {
    rw_wire *wire = self->wire;
    rw_color *color = item;
    switch (type) {
    case RW_TYPE_INT:
        *(int64_t *)item = rw_get_signed(wire);
        break;
    case RW_TYPE_BOOL:
        *(bool *)item = rw_get_bool(wire);
        break;
    case RW_TYPE_STRING:
        *(const char **)item = rw_get_text(wire, self->arena);
        break;
    case RW_TYPE_ASSET:
        *(const char **)item = get_asset(wire, self->arena);
        break;
    case RW_TYPE_ENUM:
        *(int32_t *)item = (int32_t)rw_get_count(wire, INT32_MAX);
        break;
    case RW_TYPE_COLOR:
        color->r = rw_get_float(wire);
        color->g = rw_get_float(wire);
        color->b = rw_get_float(wire);
        color->a = rw_get_float(wire);
        break;
    case RW_TYPE_NODE:
        *(rw_node *)item = rw_net_ids_node(self->ids, rw_get_count(wire, RW_LARGEST_COUNT));
        break;
    default:
        for (size_t i = 0; i < rw_type_doubles(type); i++)
            ((double *)item)[i] = rw_get_double(wire);
    }
}

void rw_get_property(rw_wire *wire, const rw_net_ids *ids, rw_arena *arena,
                     const rw_property *property, void *data) {
    unpacker self = {.wire = wire, .ids = ids, .arena = arena};
    void *field = (char *)data + property->offset;
    if (property->given_offset)
        rw_property_mark(property, data, rw_get_bool(wire));
    if (!(property->flags & RW_PROPERTY_LIST)) {
        get_item(&self, property->type, field);
        return;
    }
    /* Each item takes a byte at least, so a packet cannot ask for much more than its own size. */
    size_t count = rw_get_count(wire, wire->left);
    size_t size = rw_type_size(property->type);
    char *items = rw_arena_alloc(arena, count * size);
    if (!rw_wire_expect(wire, items != NULL))
        return;
    for (size_t i = 0; i < count; i++)
        get_item(&self, property->type, items + i * size);
    *(rw_list *)field = (rw_list){items, count};
}
