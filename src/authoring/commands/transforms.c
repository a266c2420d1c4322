/* Transforms that were computed, written as a person would: 1.5, and not 1.5000001. */
#include "authoring/commands/naming.h"
#include "core/base/maths.h"
#include "rowan/transform.h"

#include <float.h>

static const double turn_slack = 4e-7; /* in a part of a unit quaternion */

/* The number of the fewest decimals within `slack`. */
static rw_value *tidy_number(rw_arena *arena, double number, double slack) {
    double unit = 1;
    for (int decimals = 0; decimals < 16 && fabs(number * unit) < 0x1p53; decimals++) {
        double rounded = round(number * unit) / unit;
        if (fabs(rounded - number) <= slack)
            return decimals ? rw_value_new_float(arena, rounded)
                            : rw_value_new_int(arena, (int64_t)rounded);
        unit *= 10;
    }
    return rw_value_new_float(arena, number);
}

/* A part that is as good as it was stays exactly that. NULL if all do. */
static rw_value *tidy_vector(rw_arena *arena, rw_vec3 old, rw_vec3 vector, rw_vec3 slack) {
    const double parts[][3] = {
        {old.x, vector.x, slack.x}, {old.y, vector.y, slack.y}, {old.z, vector.z, slack.z}};
    rw_value *list = rw_value_new(arena, RW_VALUE_ARRAY);
    bool differs = false;
    for (size_t i = 0; i < RW_COUNT(parts); i++) {
        bool is_same = fabs(parts[i][0] - parts[i][1]) <= parts[i][2];
        differs |= !is_same;
        rw_value_append(list, NULL,
                        tidy_number(arena, parts[i][!is_same], is_same ? 0 : parts[i][2]));
    }
    return differs ? list : NULL;
}

static bool is_same_turn(rw_quat first, rw_quat second) {
    double sign =
        first.x * second.x + first.y * second.y + first.z * second.z + first.w * second.w < 0 ? -1
                                                                                              : 1;
    return fabs(first.x - sign * second.x) <= turn_slack &&
           fabs(first.y - sign * second.y) <= turn_slack &&
           fabs(first.z - sign * second.z) <= turn_slack &&
           fabs(first.w - sign * second.w) <= turn_slack;
}

/* Angles in that unit, or NULL if they cannot say this turn well enough. */
static rw_value *as_angles(rw_arena *arena, rw_quat turn, double unit) {
    rw_vec3 exact = rw_vec3_times(rw_quat_to_euler(turn), 1 / unit);
    static const double slacks[] = {1e-3, 6e-7, 1e-7};
    for (size_t i = 0; i < RW_COUNT(slacks); i++) {
        double slack = slacks[i] / unit;
        rw_value *list =
            tidy_vector(arena, (rw_vec3){NAN, NAN, NAN}, exact, (rw_vec3){slack, slack, slack});
        rw_vec3 angles;
        if (list && list->count == 3 && rw_value_number(list->first, &angles.x) &&
            rw_value_number(list->first->next, &angles.y) &&
            rw_value_number(list->last, &angles.z) &&
            is_same_turn(turn, rw_quat_from_euler(rw_vec3_times(angles, unit))))
            return list;
    }
    return NULL;
}

static void write_rotation(rw_fields *fields, const char *target, rw_quat turn) {
    const char *key =
        rw_fields_find(fields, target, "rotation_euler") ? "rotation_euler" : "rotation_degrees";
    rw_value *value = NULL;
    if (!rw_fields_find(fields, target, "rotation"))
        value = as_angles(fields->arena, turn, strcmp(key, "rotation_euler") == 0 ? 1 : RW_DEGREE);
    if (!value) {
        const float parts[] = {turn.x, turn.y, turn.z, turn.w};
        key = "rotation";
        value = rw_value_new(fields->arena, RW_VALUE_ARRAY);
        for (size_t i = 0; i < RW_COUNT(parts); i++)
            rw_value_append(value, NULL, tidy_number(fields->arena, parts[i], turn_slack / 8));
    }
    rw_fields_set(fields, target, key, value);
}

/* A 2D position that is still flat keeps its two numbers. */
static void keep_flat(const rw_fields *fields, const char *target, const char *key, rw_value *list,
                      double flat) {
    const rw_field *field = rw_fields_find(fields, target, key);
    double z;
    if (field && field->value->kind == RW_VALUE_ARRAY && field->value->count == 2 &&
        list->count == 3 && rw_value_number(list->last, &z) && z == flat)
        rw_value_remove(list, list->last);
}

static void write_position(rw_fields *fields, const char *target, rw_vec3 old, rw_vec3 position,
                           double slack) {
    rw_value *list = tidy_vector(fields->arena, old, position, (rw_vec3){slack, slack, slack});
    if (list) {
        keep_flat(fields, target, "position", list, 0);
        rw_fields_set(fields, target, "position", list);
    }
}

static void write_scale(rw_fields *fields, const char *target, rw_vec3f old, rw_vec3f scale) {
    rw_vec3 slack = {4e-7 * fabsf(scale.x), 4e-7 * fabsf(scale.y), 4e-7 * fabsf(scale.z)};
    rw_value *list = tidy_vector(fields->arena, rw_vec3_widen(old), rw_vec3_widen(scale), slack);
    if (list) {
        keep_flat(fields, target, "scale", list, 1);
        rw_fields_set(fields, target, "scale", list);
    }
}

void rw_write_transform(rw_fields *fields, const char *const targets[3], const rw_transform *old,
                        const rw_transform *local, double slack) {
    write_position(fields, targets[0], old->position, local->position, slack);
    if (!is_same_turn(old->rotation, local->rotation))
        write_rotation(fields, targets[1], local->rotation);
    write_scale(fields, targets[2], old->scale, local->scale);
}

/* World axes are floats, so anything but a parent that only moves costs digits. */
double rw_position_slack(rw_world *world, rw_node parent, rw_vec3 local) {
    rw_affine above = rw_node_world_affine(world, parent);
    bool only_moves = above.x_axis.x == 1 && above.y_axis.y == 1 && above.z_axis.z == 1;
    double size = rw_vec3_length(local);
    return 4 * DBL_EPSILON * (size + rw_vec3_length(above.position)) +
           (only_moves ? 0 : 3e-7 * size);
}

rw_status rw_set_transform_within(rw_session *session, rw_node node, const rw_transform *local,
                                  double slack) {
    static const char *const keys[] = {"position", "rotation", "scale"};
    const char *targets[RW_COUNT(keys)];
    rw_excerpt excerpt;
    rw_excerpt_start(&excerpt, &session->document);
    rw_status status = rw_excerpt_open(&excerpt, rw_owner_of(session, node).entry->piece);
    for (size_t i = 0; i < RW_COUNT(keys) && status == RW_OK; i++)
        status = rw_choose_target(session, node, &excerpt.fields, keys[i], &targets[i]);
    if (status == RW_OK) {
        rw_transform old = rw_node_transform(session->world, node);
        rw_write_transform(&excerpt.fields, targets, &old, local, slack);
        status = rw_excerpt_commit(&excerpt);
    }
    rw_excerpt_free(&excerpt);
    return status;
}

rw_status rw_edit_set_transform(rw_session *session, rw_node node, const rw_transform *local) {
    rw_mark start = rw_command_begin(session);
    rw_owner owner;
    rw_status status = rw_require_node(session, node, NULL, &owner);
    if (status == RW_OK && !owner.entry->piece)
        status = rw_refuse(session, node, "the root cannot be moved");
    if (status == RW_OK)
        status = rw_set_transform_within(session, node, local,
                                         4 * DBL_EPSILON * rw_vec3_length(local->position));
    return rw_command_end(session, start, "Transform", status);
}
