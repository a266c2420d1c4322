/* An effect file, checked. */
#ifndef RW_MODULES_PARTICLES_EFFECT_H
#define RW_MODULES_PARTICLES_EFFECT_H

#include "modules/particles/curves.h"
#include "rowan/extend/canvas.h"

/* A clip of a track. Particles are born in `pulses` of `count`, `interval` apart, from `start`. A
 * rate is pulses of one. Each jitter is a share, either way. */
typedef struct rw_emission {
    double start, interval, life;
    double pulses, count;
    double count_jitter, interval_jitter, life_jitter;
} rw_emission;

typedef enum rw_birthplace_kind {
    RW_FROM_POINT,
    RW_FROM_CONE,
    RW_FROM_SPHERE,
    RW_FROM_EDGE,
    RW_FROM_RING,
} rw_birthplace_kind;

typedef struct rw_birthplace {
    rw_birthplace_kind kind;
    double radius, length;
    double angle; /* from a cone's axis to its side, in degrees */
    bool is_shell;
} rw_birthplace;

typedef enum rw_orientation {
    RW_TOWARD_CAMERA,
    RW_ALONG_VELOCITY,
    RW_UPRIGHT, /* toward the camera, about Y alone */
    RW_LEVEL,
    RW_FIXED,
} rw_orientation;

typedef struct rw_frame_sheet {
    double columns, rows;
    double fps; /* 0 spreads the frames over a life */
} rw_frame_sheet;

typedef struct rw_track {
    const rw_image *image; /* may be NULL */
    const char *model;     /* NULL for billboards */
    rw_blend blend;
    rw_filter filter;
    rw_orientation orientation;
    double aspect, stretch;
    rw_frame_sheet sheet;

    bool is_in_world; /* else its particles move with the emitter */
    rw_birthplace birthplace;
    const rw_emission *emissions;
    uint32_t emission_count;

    double gravity, drag, inherited_velocity;
    rw_varying velocity, size, rotation, spin, color;
} rw_track;

typedef struct rw_effect {
    const char *path;
    double lifetime;
    bool loops, persists;
    uint64_t seed;
    int64_t order;
    const rw_track *tracks;
    uint32_t track_count;
} rw_effect;

/* By its path, or by a bare name within `vfx/`. NULL for no name, and for a file that fails, which
 * is reported once. It lives as long as any asset. */
const rw_effect *rw_effect_get(rw_engine *engine, const char *name);

#endif
