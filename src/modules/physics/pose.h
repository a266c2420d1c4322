/* The arithmetic of rigid poses and velocities. */
#ifndef RW_MODULES_PHYSICS_POSE_H
#define RW_MODULES_PHYSICS_POSE_H

#include "core/base/maths.h"
#include "modules/physics/backend.h"

static inline bool rw_pose_equal(const rw_pose *first, const rw_pose *second) {
    return rw_vec3_equal(first->position, second->position) &&
           rw_quat_equal(first->rotation, second->rotation);
}

static inline rw_vec3 rw_pose_point(const rw_pose *pose, rw_vec3 point) {
    return rw_vec3_add(pose->position, rw_quat_rotate(pose->rotation, point));
}

static inline rw_vec3 rw_pose_inverse_point(const rw_pose *pose, rw_vec3 point) {
    return rw_quat_rotate(rw_quat_inverse(pose->rotation), rw_vec3_subtract(point, pose->position));
}

/* `inner`, which is given within `outer`. */
static inline rw_pose rw_pose_compose(const rw_pose *outer, const rw_pose *inner) {
    return (rw_pose){rw_pose_point(outer, inner->position),
                     rw_quat_multiply(outer->rotation, inner->rotation)};
}

/* The short way round. At 1, and in a part that does not change, it is `to` exactly. */
static inline rw_pose rw_pose_blend(const rw_pose *from, const rw_pose *to, double amount) {
    if (amount == 1)
        return *to;
    rw_quat a = from->rotation;
    rw_quat b = to->rotation;
    double rest = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 0 ? amount - 1 : 1 - amount;
    rw_pose pose = {rw_vec3_lerp(from->position, to->position, amount), b};
    if (!rw_quat_equal(a, b))
        rw_quat_normalize((rw_vec4){a.x * rest + b.x * amount, a.y * rest + b.y * amount,
                                    a.z * rest + b.z * amount, a.w * rest + b.w * amount},
                          &pose.rotation);
    return pose;
}

static inline rw_velocity rw_velocity_add(rw_velocity first, rw_velocity second) {
    return (rw_velocity){rw_vec3_add(first.linear, second.linear),
                         rw_vec3_add(first.angular, second.angular)};
}

static inline bool rw_velocity_equal(rw_velocity first, rw_velocity second) {
    return rw_vec3_equal(first.linear, second.linear) &&
           rw_vec3_equal(first.angular, second.angular);
}

/* `arm` runs from the centre of mass to the point. */
static inline rw_vec3 rw_velocity_at(rw_velocity velocity, rw_vec3 arm) {
    return rw_vec3_add(velocity.linear, rw_vec3_cross(velocity.angular, arm));
}

/* The axis of the turn from one rotation to the other, times its angle. */
static inline rw_vec3 rw_turn_between(rw_quat from, rw_quat to) {
    rw_quat turn = rw_quat_multiply(to, rw_quat_inverse(from));
    rw_vec3 axis = {turn.x, turn.y, turn.z};
    double angle = 2 * atan2(rw_vec3_length(axis), fabsf(turn.w));
    return rw_vec3_times(rw_vec3_normalized(axis), turn.w < 0 ? -angle : angle);
}

#endif
