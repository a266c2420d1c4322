/* Numbers, texts and transforms as bytes. Everything is little-endian, and whole numbers take seven
 * bits a byte. */
#ifndef RW_MODULES_NET_WIRE_H
#define RW_MODULES_NET_WIRE_H

#include "modules/net/protocol.h"
#include "rowan/extend/arena.h"
#include "rowan/extend/buffer.h"
#include "rowan/maths.h"

/* Ids, times and counters stay below this, so that no sum of two overflows. */
#define RW_LARGEST_COUNT (UINT64_C(1) << 53)

/* A reader's first fault is remembered, and every later read gives zero. So a decoder checks before
 * it acts, and not after each read. */
typedef struct rw_wire {
    const uint8_t *at;
    size_t left;
    bool failed;
} rw_wire;

/* Fails the reader unless `holds`. Returns whether it is still sound. */
static inline bool rw_wire_expect(rw_wire *wire, bool holds) {
    if (!holds)
        *wire = (rw_wire){.failed = true};
    return holds && !wire->failed;
}

/* Whether all has been read, with no fault. */
bool rw_wire_end(rw_wire *wire);

void rw_put_byte(rw_buffer *out, unsigned byte);
uint8_t rw_get_byte(rw_wire *wire);
bool rw_get_bool(rw_wire *wire);

void rw_put_count(rw_buffer *out, uint64_t count);
uint64_t rw_get_count(rw_wire *wire, uint64_t most);

void rw_put_signed(rw_buffer *out, int64_t number);
int64_t rw_get_signed(rw_wire *wire);

void rw_put_word(rw_buffer *out, uint64_t word);
uint64_t rw_get_word(rw_wire *wire);

/* A number that is not finite is a fault. */
void rw_put_double(rw_buffer *out, double number);
double rw_get_double(rw_wire *wire);
void rw_put_float(rw_buffer *out, float number);
float rw_get_float(rw_wire *wire);
void rw_put_vec3(rw_buffer *out, rw_vec3 vector);
rw_vec3 rw_get_vec3(rw_wire *wire);

/* Both readers give a terminated copy, and never NULL. A text may not hold a zero. */
void rw_put_bytes(rw_buffer *out, const void *bytes, size_t size);
const char *rw_get_bytes(rw_wire *wire, rw_arena *arena, uint32_t *size);
void rw_put_text(rw_buffer *out, const char *text);
const char *rw_get_text(rw_wire *wire, rw_arena *arena);

/* An id in a list, as its distance from the one before, which is kept in `*last`. */
void rw_put_next_id(rw_buffer *out, uint64_t *last, uint64_t id);
uint64_t rw_get_next_id(rw_wire *wire, uint64_t *last);

/* One part of a transform, as four numbers. */
rw_vec4 rw_part_of(const rw_transform *transform, rw_part_kind part);
void rw_part_assign(rw_transform *transform, rw_part_kind part, rw_vec4 value);
bool rw_parts_equal(rw_vec4 first, rw_vec4 second);

void rw_put_part(rw_buffer *out, rw_part_kind part, rw_vec4 value);
rw_vec4 rw_get_part(rw_wire *wire, rw_part_kind part);

/* The same in fewer bytes: a position to a millimetre, and a rotation to 0.01 degrees. */
bool rw_part_can_be_rounded(rw_part_kind part, rw_vec4 value);
void rw_put_rounded_part(rw_buffer *out, rw_part_kind part, rw_vec4 value);
rw_vec4 rw_get_rounded_part(rw_wire *wire, rw_part_kind part);

#endif
