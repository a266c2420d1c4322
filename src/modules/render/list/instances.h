/* A drawable in two parts: what it shares with the others of its draw call, and what is its own. */
#ifndef RW_MODULES_RENDER_LIST_INSTANCES_H
#define RW_MODULES_RENDER_LIST_INSTANCES_H

#include "modules/render/list/render_list.h"

/* It has no padding, so its bytes are a key. Its pointers live as long as the drawable's. */
typedef struct rw_draw_kind {
    const rw_resolved_material *resolved;
    const rw_primitive *primitive; /* of a model, else NULL */
    const rw_ground *ground;       /* of patches, else NULL */
    uint64_t model_version;
    rw_mesh_key mesh;
    bool mirrored, is_skinned;
} rw_draw_kind;

/* What decides the passes that draw it. It has no padding either. */
typedef struct rw_pass_traits {
    float margin; /* by which its outline may reach beyond its box */
    bool casts_shadow, is_blended, is_outlined;
    bool is_unbounded; /* there is no telling where a vertex shader puts things */
} rw_pass_traits;

/* The texels that attributes.glsl reads. It does not depend on a view: its position is a sum of two
 * floats, which is exact enough anywhere in the world. */
typedef struct rw_instance {
    struct {
        rw_vec3f axis;
        float remainder; /* of one coordinate of the position */
    } x, y, z;
    rw_vec3f position;
    float detail; /* a bent model's `pose`, a patch's place in its ground, or else the `cap` */
    rw_color color;
} rw_instance;

enum {
    RW_INSTANCES_IN_A_ROW = 512, /* of their texture */
    RW_PATCHES_IN_A_ROW = 1024,  /* as their places count */
};

/* With its mesh in full detail. */
rw_draw_kind rw_kind_of(const rw_render_list *list, const rw_drawable *drawable);
rw_pass_traits rw_traits_of(const rw_drawable *drawable);
rw_instance rw_instance_of(const rw_drawable *drawable);

typedef double rw_double2 __attribute__((vector_size(16)));
typedef uint64_t rw_bits2 __attribute__((vector_size(16)));

/* The nearest numbers that floats hold. It goes by the bits, since GCC 12 drops a conversion to
 * float and back where it uses vectors. */
static inline rw_double2 rw_float_parts(rw_double2 numbers) {
    return (rw_double2)(((rw_bits2)numbers + (1U << 28)) & (UINT64_MAX << 29));
}

static inline void rw_instance_place(rw_instance *instance, rw_vec3 position) {
    rw_double2 xy = {position.x, position.y};
    rw_double2 rounded = rw_float_parts(xy);
    rw_double2 rest = xy - rounded;
    double z = rw_float_parts((rw_double2){position.z})[0];
    instance->position = (rw_vec3f){(float)rounded[0], (float)rounded[1], (float)z};
    instance->x.remainder = (float)rest[0];
    instance->y.remainder = (float)rest[1];
    instance->z.remainder = (float)(position.z - z);
}

static inline rw_vec3 rw_instance_position(const rw_instance *instance) {
    return (rw_vec3){(double)instance->position.x + instance->x.remainder,
                     (double)instance->position.y + instance->y.remainder,
                     (double)instance->position.z + instance->z.remainder};
}

/* Some items of an array. */
typedef struct rw_span {
    uint32_t first, count;
} rw_span;

typedef RW_ARRAY(rw_span) rw_spans;

/* It lengthens the last one if it starts at most `gap` items past that. False when memory runs out.
 */
bool rw_spans_add(rw_spans *spans, const rw_allocator *allocator, rw_span span, uint32_t gap);

#endif
