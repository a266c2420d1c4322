#include "modules/net/wire.h"

#include "core/base/maths.h"

#include <string.h>

enum {
    STEPS_IN_A_METRE = 1024,
    ROTATION_BITS = 15,
    ROTATION_BYTES = 6, /* three of those, and two bits to say which part is left out */
    ROTATION_MIDDLE = (1 << (ROTATION_BITS - 1)) - 1,
};

static const double farthest_rounded = 1e12;

bool rw_wire_end(rw_wire *wire) {
    return rw_wire_expect(wire, wire->left == 0);
}

static void put_fixed(rw_buffer *out, uint64_t bits, size_t size) {
    uint8_t bytes[sizeof bits];
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)(bits >> 8 * i);
    rw_buffer_add(out, bytes, size);
}

static uint64_t get_fixed(rw_wire *wire, size_t size) {
    if (!rw_wire_expect(wire, size <= wire->left))
        return 0;
    uint64_t bits = 0;
    for (size_t i = 0; i < size; i++)
        bits |= (uint64_t)wire->at[i] << 8 * i;
    wire->at += size;
    wire->left -= size;
    return bits;
}

void rw_put_byte(rw_buffer *out, unsigned byte) {
    put_fixed(out, byte, 1);
}

uint8_t rw_get_byte(rw_wire *wire) {
    return (uint8_t)get_fixed(wire, 1);
}

bool rw_get_bool(rw_wire *wire) {
    return rw_get_count(wire, 1);
}

void rw_put_count(rw_buffer *out, uint64_t count) {
    uint8_t bytes[10];
    size_t size = 0;
    for (; count >= 0x80; count >>= 7)
        bytes[size++] = (uint8_t)(count | 0x80);
    bytes[size++] = (uint8_t)count;
    rw_buffer_add(out, bytes, size);
}

uint64_t rw_get_count(rw_wire *wire, uint64_t most) {
    uint64_t count = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        uint8_t byte = rw_get_byte(wire);
        count |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80)
            return rw_wire_expect(wire, count <= most && (shift < 63 || byte <= 1)) ? count : 0;
    }
    rw_wire_expect(wire, false);
    return 0;
}

/* The sign is the lowest bit, so that a small number of either sign is short. */
void rw_put_signed(rw_buffer *out, int64_t number) {
    rw_put_count(out, number < 0 ? ~((uint64_t)number << 1) : (uint64_t)number << 1);
}

int64_t rw_get_signed(rw_wire *wire) {
    uint64_t folded = rw_get_count(wire, UINT64_MAX);
    return folded & 1 ? -(int64_t)(folded >> 1) - 1 : (int64_t)(folded >> 1);
}

void rw_put_word(rw_buffer *out, uint64_t word) {
    put_fixed(out, word, sizeof word);
}

uint64_t rw_get_word(rw_wire *wire) {
    return get_fixed(wire, sizeof(uint64_t));
}

void rw_put_double(rw_buffer *out, double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    put_fixed(out, bits, sizeof bits);
}

double rw_get_double(rw_wire *wire) {
    double number;
    uint64_t bits = get_fixed(wire, sizeof bits);
    memcpy(&number, &bits, sizeof number);
    return rw_wire_expect(wire, isfinite(number)) ? number : 0;
}

void rw_put_float(rw_buffer *out, float number) {
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    put_fixed(out, bits, sizeof bits);
}

float rw_get_float(rw_wire *wire) {
    float number;
    uint32_t bits = (uint32_t)get_fixed(wire, sizeof bits);
    memcpy(&number, &bits, sizeof number);
    return rw_wire_expect(wire, isfinite(number)) ? number : 0;
}

void rw_put_vec3(rw_buffer *out, rw_vec3 vector) {
    rw_put_double(out, vector.x);
    rw_put_double(out, vector.y);
    rw_put_double(out, vector.z);
}

rw_vec3 rw_get_vec3(rw_wire *wire) {
    rw_vec3 vector;
    vector.x = rw_get_double(wire);
    vector.y = rw_get_double(wire);
    vector.z = rw_get_double(wire);
    return vector;
}

void rw_put_bytes(rw_buffer *out, const void *bytes, size_t size) {
    rw_put_count(out, size);
    rw_buffer_add(out, bytes, size);
}

const char *rw_get_bytes(rw_wire *wire, rw_arena *arena, uint32_t *size) {
    *size = 0;
    uint32_t length = (uint32_t)rw_get_count(wire, UINT32_MAX);
    if (!rw_wire_expect(wire, length <= wire->left))
        return "";
    const char *copy = rw_arena_text(arena, (const char *)wire->at, length);
    if (!rw_wire_expect(wire, copy != NULL))
        return "";
    wire->at += length;
    wire->left -= length;
    *size = length;
    return copy;
}

void rw_put_text(rw_buffer *out, const char *text) {
    rw_put_bytes(out, text, strlen(text));
}

const char *rw_get_text(rw_wire *wire, rw_arena *arena) {
    uint32_t size;
    const char *text = rw_get_bytes(wire, arena, &size);
    return rw_wire_expect(wire, strlen(text) == size) ? text : "";
}

void rw_put_next_id(rw_buffer *out, uint64_t *last, uint64_t id) {
    rw_put_signed(out, (int64_t)id - (int64_t)*last);
    *last = id;
}

uint64_t rw_get_next_id(rw_wire *wire, uint64_t *last) {
    *last += (uint64_t)rw_get_signed(wire);
    return *last;
}

rw_vec4 rw_part_of(const rw_transform *transform, rw_part_kind part) {
    rw_quat turn = transform->rotation;
    if (part == RW_PART_ROTATION)
        return (rw_vec4){turn.x, turn.y, turn.z, turn.w};
    rw_vec3 vector =
        part == RW_PART_POSITION ? transform->position : rw_vec3_from_floats(transform->scale);
    return (rw_vec4){vector.x, vector.y, vector.z, 0};
}

void rw_part_assign(rw_transform *transform, rw_part_kind part, rw_vec4 value) {
    if (part == RW_PART_POSITION)
        transform->position = (rw_vec3){value.x, value.y, value.z};
    else if (part == RW_PART_ROTATION)
        transform->rotation = (rw_quat){value.x, value.y, value.z, value.w};
    else
        transform->scale = (rw_vec3f){value.x, value.y, value.z};
}

bool rw_parts_equal(rw_vec4 first, rw_vec4 second) {
    return first.x == second.x && first.y == second.y && first.z == second.z && first.w == second.w;
}

static double squared_length(rw_vec4 value) {
    return value.x * value.x + value.y * value.y + value.z * value.z + value.w * value.w;
}

void rw_put_part(rw_buffer *out, rw_part_kind part, rw_vec4 value) {
    if (part == RW_PART_POSITION) {
        rw_put_vec3(out, (rw_vec3){value.x, value.y, value.z});
        return;
    }
    rw_put_float(out, (float)value.x);
    rw_put_float(out, (float)value.y);
    rw_put_float(out, (float)value.z);
    if (part == RW_PART_ROTATION)
        rw_put_float(out, (float)value.w);
}

rw_vec4 rw_get_part(rw_wire *wire, rw_part_kind part) {
    if (part == RW_PART_POSITION) {
        rw_vec3 position = rw_get_vec3(wire);
        return (rw_vec4){position.x, position.y, position.z, 0};
    }
    rw_vec4 value = {0};
    value.x = rw_get_float(wire);
    value.y = rw_get_float(wire);
    value.z = rw_get_float(wire);
    if (part == RW_PART_ROTATION) {
        value.w = rw_get_float(wire);
        rw_wire_expect(wire, fabs(squared_length(value) - 1) < 0.01);
    }
    return value;
}

bool rw_part_can_be_rounded(rw_part_kind part, rw_vec4 value) {
    return part != RW_PART_POSITION || squared_length(value) < farthest_rounded * farthest_rounded;
}

/* The largest part is left out, since it follows from the rest. Those lie within ±1/√2. */
static void put_rounded_rotation(rw_buffer *out, rw_vec4 value) {
    const double parts[] = {value.x, value.y, value.z, value.w};
    unsigned largest = 0;
    for (unsigned i = 1; i < 4; i++)
        largest = fabs(parts[i]) > fabs(parts[largest]) ? i : largest;
    double factor = copysign(M_SQRT2, parts[largest]);
    uint64_t bits = largest;
    for (unsigned i = 0; i < 4; i++) {
        double share = rw_clamp(parts[i] * factor, -1, 1);
        if (i != largest)
            bits = bits << ROTATION_BITS | (uint64_t)lround((share + 1) * ROTATION_MIDDLE);
    }
    put_fixed(out, bits, ROTATION_BYTES);
}

static rw_vec4 get_rounded_rotation(rw_wire *wire) {
    uint64_t bits = get_fixed(wire, ROTATION_BYTES);
    unsigned largest = bits >> 3 * ROTATION_BITS & 3;
    double parts[4];
    double rest = 1;
    for (unsigned i = 4; i-- > 0;) {
        if (i == largest)
            continue;
        parts[i] = ((double)(bits & ((1U << ROTATION_BITS) - 1)) / ROTATION_MIDDLE - 1) / M_SQRT2;
        rest -= parts[i] * parts[i];
        bits >>= ROTATION_BITS;
    }
    parts[largest] = rw_wire_expect(wire, rest > 0) ? sqrt(rest) : 0;
    return (rw_vec4){parts[0], parts[1], parts[2], parts[3]};
}

void rw_put_rounded_part(rw_buffer *out, rw_part_kind part, rw_vec4 value) {
    if (part == RW_PART_POSITION) {
        rw_put_signed(out, llround(value.x * STEPS_IN_A_METRE));
        rw_put_signed(out, llround(value.y * STEPS_IN_A_METRE));
        rw_put_signed(out, llround(value.z * STEPS_IN_A_METRE));
    } else if (part == RW_PART_ROTATION) {
        put_rounded_rotation(out, value);
    } else {
        rw_put_part(out, part, value);
    }
}

rw_vec4 rw_get_rounded_part(rw_wire *wire, rw_part_kind part) {
    if (part == RW_PART_ROTATION)
        return get_rounded_rotation(wire);
    if (part == RW_PART_SCALE)
        return rw_get_part(wire, part);
    rw_vec4 position = {0};
    position.x = (double)rw_get_signed(wire) / STEPS_IN_A_METRE;
    position.y = (double)rw_get_signed(wire) / STEPS_IN_A_METRE;
    position.z = (double)rw_get_signed(wire) / STEPS_IN_A_METRE;
    return position;
}
