/* The arithmetic of numbers and vectors. */
#ifndef ROWAN_VECTOR_H
#define ROWAN_VECTOR_H

#include "rowan/maths.h"

#include <math.h>

#ifdef __cplusplus
extern "C" {
#endif

#define RW_PI 3.14159265358979323846
#define RW_DEGREE (RW_PI / 180)

/* NaN gives `least`. */
static inline double rw_clamp(double number, double least, double most) {
    return fmin(fmax(number, least), most);
}

/* a + b */
static inline rw_vec2 rw_vec2_add(rw_vec2 a, rw_vec2 b) {
    rw_vec2 result = {a.x + b.x, a.y + b.y};
    return result;
}

/* a - b */
static inline rw_vec2 rw_vec2_subtract(rw_vec2 a, rw_vec2 b) {
    rw_vec2 result = {a.x - b.x, a.y - b.y};
    return result;
}

/* vector * factor */
static inline rw_vec2 rw_vec2_times(rw_vec2 vector, double factor) {
    rw_vec2 result = {vector.x * factor, vector.y * factor};
    return result;
}

/* `from` at 0, and `to` at 1. */
static inline rw_vec2 rw_vec2_lerp(rw_vec2 from, rw_vec2 to, double share) {
    return rw_vec2_add(from, rw_vec2_times(rw_vec2_subtract(to, from), share));
}

/* The product of their lengths and the cosine of the angle between them. */
static inline double rw_vec2_dot(rw_vec2 a, rw_vec2 b) {
    return a.x * b.x + a.y * b.y;
}

/* The z of the cross product. */
static inline double rw_vec2_cross(rw_vec2 a, rw_vec2 b) {
    return a.x * b.y - a.y * b.x;
}

/* The distance from the origin. */
static inline double rw_vec2_length(rw_vec2 vector) {
    return sqrt(rw_vec2_dot(vector, vector));
}

/* Zero stays zero. */
static inline rw_vec2 rw_vec2_normalized(rw_vec2 vector) {
    double length = rw_vec2_length(vector);
    if (!(length > 0))
        return vector;
    rw_vec2 result = {vector.x / length, vector.y / length};
    return result;
}

/* Drops z. */
static inline rw_vec2 rw_vec3_xy(rw_vec3 vector) {
    rw_vec2 result = {vector.x, vector.y};
    return result;
}

/* a + b */
static inline rw_vec3 rw_vec3_add(rw_vec3 a, rw_vec3 b) {
    rw_vec3 result = {a.x + b.x, a.y + b.y, a.z + b.z};
    return result;
}

/* a - b */
static inline rw_vec3 rw_vec3_subtract(rw_vec3 a, rw_vec3 b) {
    rw_vec3 result = {a.x - b.x, a.y - b.y, a.z - b.z};
    return result;
}

/* vector * factor */
static inline rw_vec3 rw_vec3_times(rw_vec3 vector, double factor) {
    rw_vec3 result = {vector.x * factor, vector.y * factor, vector.z * factor};
    return result;
}

/* base + direction * amount */
static inline rw_vec3 rw_vec3_add_times(rw_vec3 base, rw_vec3 direction, double amount) {
    return rw_vec3_add(base, rw_vec3_times(direction, amount));
}

/* `from` at 0, and `to` at 1. */
static inline rw_vec3 rw_vec3_lerp(rw_vec3 from, rw_vec3 to, double share) {
    return rw_vec3_add(from, rw_vec3_times(rw_vec3_subtract(to, from), share));
}

/* The product of their lengths and the cosine of the angle between them. */
static inline double rw_vec3_dot(rw_vec3 a, rw_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/* At right angles to both, by the right hand: X and Y give Z. */
static inline rw_vec3 rw_vec3_cross(rw_vec3 a, rw_vec3 b) {
    rw_vec3 result = {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    return result;
}

/* The distance from the origin. */
static inline double rw_vec3_length(rw_vec3 vector) {
    return sqrt(rw_vec3_dot(vector, vector));
}

/* The length of a - b. */
static inline double rw_vec3_distance(rw_vec3 a, rw_vec3 b) {
    return rw_vec3_length(rw_vec3_subtract(a, b));
}

/* Zero stays zero. */
static inline rw_vec3 rw_vec3_normalized(rw_vec3 vector) {
    double length = rw_vec3_length(vector);
    if (!(length > 0))
        return vector;
    rw_vec3 result = {vector.x / length, vector.y / length, vector.z / length};
    return result;
}

#ifdef __cplusplus
}
#endif

#endif
