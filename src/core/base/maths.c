#include "core/base/maths.h"

#include "core/base/number.h"

rw_transform rw_identity_transform(void) {
    return (rw_transform){.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
}

bool rw_quat_normalize(rw_vec4 numbers, rw_quat *unit) {
    double length = sqrt(numbers.x * numbers.x + numbers.y * numbers.y + numbers.z * numbers.z +
                         numbers.w * numbers.w);
    if (!(length > 0) || !isfinite(length))
        return false;
    /* What is already as close as floats can be stays as written, so that saves repeat. */
    if (fabs(length - 1) < 1e-7)
        length = 1;
    *unit = (rw_quat){(float)(numbers.x / length), (float)(numbers.y / length),
                      (float)(numbers.z / length), (float)(numbers.w / length)};
    return true;
}

rw_quat rw_quat_from_euler(rw_vec3 radians) {
    rw_vec3 half = rw_vec3_times(radians, 0.5);
    rw_vec3 sine = {sin(half.x), sin(half.y), sin(half.z)};
    rw_vec3 cosine = {cos(half.x), cos(half.y), cos(half.z)};
    return (rw_quat){(float)(sine.x * cosine.y * cosine.z - cosine.x * sine.y * sine.z),
                     (float)(cosine.x * sine.y * cosine.z + sine.x * cosine.y * sine.z),
                     (float)(cosine.x * cosine.y * sine.z - sine.x * sine.y * cosine.z),
                     (float)(cosine.x * cosine.y * cosine.z + sine.x * sine.y * sine.z)};
}

static double wrap_angle(double radians) {
    return remainder(radians, 2 * RW_PI);
}

rw_vec3 rw_quat_to_euler(rw_quat rotation) {
    /* Half-angle sums stay accurate next to the poles, where the usual arcsine does not. */
    double x = rotation.x;
    double y = rotation.y;
    double z = rotation.z;
    double w = rotation.w;
    double above = hypot(w + y, z - x);
    double below = hypot(w - y, z + x);
    double half_sum = atan2(z + x, w - y);
    double half_difference = atan2(z - x, w + y);
    if (below < 1e-7)
        half_sum = -half_difference;
    if (above < 1e-7)
        half_difference = -half_sum;
    rw_vec3 angles = {wrap_angle(half_sum - half_difference), 2 * atan2(above, below) - RW_PI / 2,
                      wrap_angle(half_sum + half_difference)};

    /* Every rotation has two spellings. A turn of 120 degrees about Y should read back as that,
     * and not as (180, 60, 180), so take the one with the smaller angles. */
    rw_vec3 other = {wrap_angle(angles.x + RW_PI), wrap_angle(RW_PI - angles.y),
                     wrap_angle(angles.z + RW_PI)};
    if (fabs(other.x) + fabs(other.y) + fabs(other.z) <
        fabs(angles.x) + fabs(angles.y) + fabs(angles.z) - 1e-6)
        angles = other;
    return rw_vec3_add(angles, (rw_vec3){0, 0, 0}); /* no negative zeros */
}

rw_quat rw_quat_multiply(rw_quat second, rw_quat first) {
    rw_vec4 a = {second.x, second.y, second.z, second.w};
    rw_vec4 b = {first.x, first.y, first.z, first.w};
    return (rw_quat){(float)(a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y),
                     (float)(a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x),
                     (float)(a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w),
                     (float)(a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z)};
}

rw_vec3 rw_quat_rotate(rw_quat rotation, rw_vec3 vector) {
    rw_vec3 axis = {rotation.x, rotation.y, rotation.z};
    double square = rw_vec3_dot(axis, axis) + (double)rotation.w * rotation.w;
    rw_vec3 twist = rw_vec3_times(rw_vec3_cross(axis, vector), 2 / square);
    return rw_vec3_add(rw_vec3_add(vector, rw_vec3_times(twist, rotation.w)),
                       rw_vec3_cross(axis, twist));
}

/* The rotation that takes X, Y and Z to three right-handed unit axes at right angles. */
static rw_quat quat_from_axes(const rw_vec3 axes[3]) {
    rw_vec3 x = axes[0];
    rw_vec3 y = axes[1];
    rw_vec3 z = axes[2];
    /* Each case is the quaternion times its largest part, which avoids a small divisor. */
    rw_vec4 scaled;
    if (x.x + y.y + z.z > 0)
        scaled = (rw_vec4){y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z};
    else if (x.x >= y.y && x.x >= z.z)
        scaled = (rw_vec4){1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y};
    else if (y.y >= z.z)
        scaled = (rw_vec4){x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z};
    else
        scaled = (rw_vec4){x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x};
    rw_quat rotation = {0, 0, 0, 1};
    rw_quat_normalize(scaled, &rotation);
    return rotation;
}

/* A unit vector at right angles to the unit vector `axis`, as near to `wanted` as can be. */
static rw_vec3 at_right_angles(rw_vec3 axis, rw_vec3 wanted) {
    rw_vec3 side = rw_vec3_cross(axis, rw_vec3_normalized(wanted));
    if (rw_vec3_length(side) < 1e-6)
        side = rw_vec3_cross(axis, fabs(axis.z) < 0.9 ? (rw_vec3){0, 0, -1} : (rw_vec3){0, 1, 0});
    return rw_vec3_normalized(rw_vec3_cross(side, axis));
}

rw_quat rw_quat_looking(rw_vec3 direction, rw_vec3 up) {
    rw_vec3 back = rw_vec3_normalized(rw_vec3_times(direction, -1));
    rw_vec3 top = at_right_angles(back, up);
    return quat_from_axes((rw_vec3[]){rw_vec3_cross(top, back), top, back});
}

rw_vec3 rw_affine_vector(const rw_affine *affine, rw_vec3 vector) {
    rw_vec3 x = rw_vec3_times(rw_vec3_from_floats(affine->x_axis), vector.x);
    rw_vec3 y = rw_vec3_times(rw_vec3_from_floats(affine->y_axis), vector.y);
    rw_vec3 z = rw_vec3_times(rw_vec3_from_floats(affine->z_axis), vector.z);
    return rw_vec3_add(rw_vec3_add(x, y), z);
}

rw_vec3 rw_affine_point(const rw_affine *affine, rw_vec3 point) {
    return rw_vec3_add(rw_affine_vector(affine, point), affine->position);
}

bool rw_affine_inverse_vector(const rw_affine *affine, rw_vec3 vector, rw_vec3 *result) {
    rw_vec3 x = rw_vec3_from_floats(affine->x_axis);
    rw_vec3 y = rw_vec3_from_floats(affine->y_axis);
    rw_vec3 z = rw_vec3_from_floats(affine->z_axis);
    double volume = rw_vec3_dot(x, rw_vec3_cross(y, z));
    /* Axes that were flattened further up the tree miss a plane only by the rounding of floats. */
    if (!(fabs(volume) > 2e-7 * rw_vec3_length(x) * rw_vec3_length(y) * rw_vec3_length(z)))
        return false;
    *result = (rw_vec3){rw_vec3_dot(vector, rw_vec3_cross(y, z)) / volume,
                        rw_vec3_dot(vector, rw_vec3_cross(z, x)) / volume,
                        rw_vec3_dot(vector, rw_vec3_cross(x, y)) / volume};
    return true;
}

bool rw_affine_inverse_point(const rw_affine *affine, rw_vec3 point, rw_vec3 *result) {
    return rw_affine_inverse_vector(affine, rw_vec3_subtract(point, affine->position), result);
}

static double volume_of(const rw_vec3 axes[3]) {
    return rw_vec3_dot(axes[0], rw_vec3_cross(axes[1], axes[2]));
}

/* Replaces right-handed axes with the nearest rotation: each step averages the matrix with the
 * transpose of its inverse. */
static void straighten(rw_vec3 axes[3]) {
    for (int step = 0; step < 40; step++) {
        double volume = volume_of(axes);
        rw_vec3 before[3] = {axes[0], axes[1], axes[2]};
        double movement = 0;
        for (int i = 0; i < 3; i++) {
            rw_vec3 normal = rw_vec3_cross(before[(i + 1) % 3], before[(i + 2) % 3]);
            axes[i] = rw_vec3_times(rw_vec3_add(before[i], rw_vec3_times(normal, 1 / volume)), 0.5);
            movement += rw_vec3_length(rw_vec3_subtract(axes[i], before[i]));
        }
        if (movement < 1e-9)
            break;
    }
}

/* Makes a rotation out of unit axes that lie in a plane or are zero. */
static void complete(rw_vec3 axes[3], rw_quat fallback) {
    static const rw_vec3 units[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    int kept = 0;
    while (kept < 2 && rw_vec3_length(axes[kept]) == 0)
        kept++;
    if (rw_vec3_length(axes[kept]) == 0)
        axes[kept] = rw_quat_rotate(fallback, units[kept]);
    int second = (kept + 1) % 3;
    int third = (kept + 2) % 3;
    rw_vec3 wanted = axes[second];
    if (rw_vec3_length(wanted) == 0)
        wanted = rw_vec3_cross(axes[third], axes[kept]);
    if (rw_vec3_length(wanted) == 0)
        wanted = rw_quat_rotate(fallback, units[second]);
    axes[second] = at_right_angles(axes[kept], wanted);
    axes[third] = rw_vec3_cross(axes[kept], axes[second]);
}

/* Which axis to flip when the hint has the wrong handedness: the one that leaves the rotation
 * nearest to the hint's. */
static int axis_to_mirror(const rw_vec3 units[3], rw_quat rotation) {
    static const rw_vec3 originals[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    int chosen = 0;
    double least = INFINITY;
    for (int i = 0; i < 3; i++) {
        double agreement = rw_vec3_dot(units[i], rw_quat_rotate(rotation, originals[i]));
        if (agreement < least - 1e-6) {
            least = agreement;
            chosen = i;
        }
    }
    return chosen;
}

double rw_fit_axes(const rw_vec3 axes[3], rw_transform *fit) {
    double scale[3] = {fit->scale.x, fit->scale.y, fit->scale.z};
    rw_vec3 units[3];
    for (int i = 0; i < 3; i++) {
        double sign = scale[i] < 0 ? -1 : 1;
        scale[i] = sign * rw_vec3_length(axes[i]);
        units[i] = rw_vec3_times(rw_vec3_normalized(axes[i]), sign);
    }
    double shear = 0;
    for (int i = 0; i < 3; i++)
        shear = fmax(shear, fabs(rw_vec3_dot(units[i], units[(i + 1) % 3])));

    if (volume_of(units) < -1e-6) {
        int mirrored = axis_to_mirror(units, fit->rotation);
        units[mirrored] = rw_vec3_times(units[mirrored], -1);
        scale[mirrored] = -scale[mirrored];
    }
    if (volume_of(units) > 1e-6)
        straighten(units);
    else
        complete(units, fit->rotation);
    fit->rotation = quat_from_axes(units);
    fit->scale = (rw_vec3f){(float)scale[0], (float)scale[1], (float)scale[2]};
    return shear;
}

rw_affine rw_affine_of_transform(const rw_transform *transform) {
    rw_quat turn = transform->rotation;
    rw_vec3f scale = transform->scale;
    return (rw_affine){transform->position,
                       rw_vec3_to_floats(rw_quat_rotate(turn, (rw_vec3){scale.x, 0, 0})),
                       rw_vec3_to_floats(rw_quat_rotate(turn, (rw_vec3){0, scale.y, 0})),
                       rw_vec3_to_floats(rw_quat_rotate(turn, (rw_vec3){0, 0, scale.z}))};
}

static rw_vec3f map_axis(const rw_affine *affine, rw_vec3f axis) {
    return rw_vec3_to_floats(rw_affine_vector(affine, rw_vec3_from_floats(axis)));
}

rw_affine rw_affine_compose(const rw_affine *outer, const rw_affine *inner) {
    return (rw_affine){rw_affine_point(outer, inner->position), map_axis(outer, inner->x_axis),
                       map_axis(outer, inner->y_axis), map_axis(outer, inner->z_axis)};
}

bool rw_affine_is_mirror(const rw_affine *affine) {
    rw_vec3 normal =
        rw_vec3_cross(rw_vec3_from_floats(affine->x_axis), rw_vec3_from_floats(affine->y_axis));
    return rw_vec3_dot(normal, rw_vec3_from_floats(affine->z_axis)) < 0;
}

rw_vec3 rw_vec3_widen(rw_vec3f vector) {
    return (rw_vec3){rw_widen_float(vector.x), rw_widen_float(vector.y), rw_widen_float(vector.z)};
}

rw_quat rw_quat_from_axis_angle(rw_vec3 axis, double radians) {
    rw_vec3 part = rw_vec3_times(rw_vec3_normalized(axis), sin(radians / 2));
    rw_quat turn = {0, 0, 0, 1};
    if (rw_vec3_length(axis) > 0)
        rw_quat_normalize((rw_vec4){part.x, part.y, part.z, cos(radians / 2)}, &turn);
    return turn;
}

double rw_quat_dot(rw_quat a, rw_quat b) {
    return (double)a.x * b.x + (double)a.y * b.y + (double)a.z * b.z + (double)a.w * b.w;
}

rw_quat rw_quat_slerp(rw_quat from, rw_quat to, double share) {
    double cosine = rw_quat_dot(from, to);
    double angle = acos(fmin(fabs(cosine), 1));
    double kept = angle > 1e-6 ? sin((1 - share) * angle) : 1 - share;
    double taken = copysign(1, cosine) * (angle > 1e-6 ? sin(share * angle) : share);
    rw_quat_normalize((rw_vec4){kept * from.x + taken * to.x, kept * from.y + taken * to.y,
                                kept * from.z + taken * to.z, kept * from.w + taken * to.w},
                      &to);
    return to;
}
