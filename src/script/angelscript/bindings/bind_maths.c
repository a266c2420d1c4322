/* Vectors, rotations and the functions of numbers. All three kinds are worked on as four doubles.
 */
#include "core/base/maths.h"
#include "script/angelscript/bindings/bindings.h"

#include <stdio.h>
#include <string.h>

typedef struct parts {
    double of[4];
} parts;

/* A method's user is its own type. */
static const rw_as_type types[] = {RW_AS_VEC2, RW_AS_VEC3, RW_AS_QUAT};

static size_t size_of(rw_as_type type) {
    return (size_t)(2 + type - RW_AS_VEC2) * sizeof(double);
}

/* A number stands for all four. */
static parts read_place(rw_as_place place) {
    parts read = {{0, 0, 0, 0}};
    if (place.type != RW_AS_DOUBLE) {
        memcpy(read.of, place.address, size_of(place.type));
        return read;
    }
    double number = RW_AS_AT(double, place.address);
    return (parts){{number, number, number, number}};
}

static rw_as_place self_place(const rw_as_frame *frame) {
    return (rw_as_place){*(const rw_as_type *)frame->user, 0, frame->self};
}

static parts own(const rw_as_frame *frame) {
    return read_place(self_place(frame));
}

static parts given(const rw_as_frame *frame, int index) {
    return read_place(frame->arguments[index]);
}

static bool give(const rw_as_frame *frame, parts result) {
    memcpy(frame->result.address, result.of, size_of(frame->result.type));
    return true;
}

static parts mix(parts first, double a, parts second, double b) {
    for (int i = 0; i < 4; i++)
        first.of[i] = first.of[i] * a + second.of[i] * b;
    return first;
}

static double dot_of(parts a, parts b) {
    return a.of[0] * b.of[0] + a.of[1] * b.of[1] + a.of[2] * b.of[2] + a.of[3] * b.of[3];
}

static parts cross_of(parts a, parts b) {
    return (parts){{a.of[1] * b.of[2] - a.of[2] * b.of[1], a.of[2] * b.of[0] - a.of[0] * b.of[2],
                    a.of[0] * b.of[1] - a.of[1] * b.of[0], 0}};
}

static parts unit_of(parts vector) {
    double length = sqrt(dot_of(vector, vector));
    for (int i = 0; i < 4 && length > 0; i++)
        vector.of[i] /= length;
    return vector;
}

static parts product_of(parts a, parts b) {
    parts product = mix(mix(b, a.of[3], a, b.of[3]), 1, cross_of(a, b), 1);
    product.of[3] = a.of[3] * b.of[3] - a.of[0] * b.of[0] - a.of[1] * b.of[1] - a.of[2] * b.of[2];
    return product;
}

static parts turn_about(parts unit, double radians) {
    double sine = sin(radians / 2);
    return (parts){{unit.of[0] * sine, unit.of[1] * sine, unit.of[2] * sine, cos(radians / 2)}};
}

static bool construct(rw_as_frame *frame) {
    parts made = frame->count == 1 ? given(frame, 0) : (parts){{0, 0, 0, 1}};
    for (int i = 0; frame->count > 1 && i < frame->count; i++)
        made.of[i] = RW_AS_ARGUMENT(double, i);
    memcpy(frame->self, made.of, size_of(self_place(frame).type));
    return true;
}

#define PARTWISE(name, expression)                                                                 \
    static bool name(rw_as_frame *frame) {                                                         \
        parts a = own(frame);                                                                      \
        parts b = given(frame, 0);                                                                 \
        for (size_t i = 0; i < size_of(self_place(frame).type) / sizeof(double); i++)              \
            a.of[i] = (expression);                                                                \
        if (frame->result.address)                                                                 \
            return give(frame, a);                                                                 \
        memcpy(frame->self, a.of, size_of(self_place(frame).type));                                \
        return true;                                                                               \
    }

/* One that returns its own object, as `+=` does, has no place for a result. */
PARTWISE(add, a.of[i] + b.of[i])
PARTWISE(subtract, a.of[i] - b.of[i])
PARTWISE(multiply, a.of[i] * b.of[i])
PARTWISE(divide, a.of[i] / b.of[i])

static bool negate(rw_as_frame *frame) {
    return give(frame, mix((parts){{0, 0, 0, 0}}, 0, own(frame), -1));
}

static bool equals(rw_as_frame *frame) {
    parts a = own(frame);
    parts b = given(frame, 0);
    RW_AS_RESULT(bool) =
        a.of[0] == b.of[0] && a.of[1] == b.of[1] && a.of[2] == b.of[2] && a.of[3] == b.of[3];
    return true;
}

static bool length(rw_as_frame *frame) {
    RW_AS_RESULT(double) = sqrt(dot_of(own(frame), own(frame)));
    return true;
}

static bool normalized(rw_as_frame *frame) {
    return give(frame, unit_of(own(frame)));
}

static bool dot(rw_as_frame *frame) {
    RW_AS_RESULT(double) = dot_of(own(frame), given(frame, 0));
    return true;
}

static bool cross(rw_as_frame *frame) {
    parts product = cross_of(own(frame), given(frame, 0));
    if (frame->result.type != RW_AS_DOUBLE)
        return give(frame, product);
    RW_AS_RESULT(double) = product.of[2];
    return true;
}

static bool widen(rw_as_frame *frame) {
    return give(frame, own(frame));
}

static bool lerp(rw_as_frame *frame) {
    double amount = RW_AS_ARGUMENT(double, 1);
    return give(frame, mix(own(frame), 1 - amount, given(frame, 0), amount));
}

static bool turn_toward(rw_as_frame *frame) {
    double cosine = dot_of(own(frame), given(frame, 0));
    double b = RW_AS_ARGUMENT(double, 1);
    double a = 1 - b;
    if (fabs(cosine) < 0.9999) {
        double angle = acos(fabs(cosine));
        a = sin(a * angle);
        b = sin(b * angle);
    }
    return give(frame, unit_of(mix(own(frame), a, given(frame, 0), cosine < 0 ? -b : b)));
}

static bool compose(rw_as_frame *frame) {
    return give(frame, product_of(own(frame), given(frame, 0)));
}

static bool turn_vector(rw_as_frame *frame) {
    parts rotation = own(frame);
    parts vector = given(frame, 0);
    parts across = cross_of(rotation, vector);
    return give(frame,
                mix(vector, 1, mix(across, rotation.of[3], cross_of(rotation, across), 1), 2));
}

static bool inverse(rw_as_frame *frame) {
    parts rotation = own(frame);
    return give(frame,
                (parts){{-rotation.of[0], -rotation.of[1], -rotation.of[2], rotation.of[3]}});
}

static bool from_euler(rw_as_frame *frame) {
    parts angles = given(frame, 0);
    return give(frame, product_of(product_of(turn_about((parts){{0, 0, 1, 0}}, angles.of[2]),
                                             turn_about((parts){{0, 1, 0, 0}}, angles.of[1])),
                                  turn_about((parts){{1, 0, 0, 0}}, angles.of[0])));
}

static bool from_axis_angle(rw_as_frame *frame) {
    parts axis = unit_of(given(frame, 0));
    return give(frame, turn_about(axis, dot_of(axis, axis) > 0 ? RW_AS_ARGUMENT(double, 1) : 0));
}

static bool distance(rw_as_frame *frame) {
    rw_vec3 ends[2];
    for (int i = 0; i < 2; i++) {
        if (!rw_as_place_of(frame->host, RW_AS_ARGUMENT(rw_as_value, i), &ends[i]))
            return rw_as_blame(frame->host, "distance");
    }
    RW_AS_RESULT(double) = rw_vec3_length(rw_vec3_subtract(ends[0], ends[1]));
    return true;
}

/* Numbers */

typedef struct number_function {
    const char *name;
    double (*of_one)(double);
    double (*of_two)(double, double);
} number_function;

static double to_radians(double degrees) {
    return degrees * RW_DEGREE;
}

static double to_degrees(double radians) {
    return radians / RW_DEGREE;
}

static bool compute(rw_as_frame *frame) {
    const number_function *function = frame->user;
    double first = RW_AS_ARGUMENT(double, 0);
    RW_AS_RESULT(double) = function->of_one ? function->of_one(first)
                                            : function->of_two(first, RW_AS_ARGUMENT(double, 1));
    return true;
}

static bool clamp(rw_as_frame *frame) {
    RW_AS_RESULT(double) =
        rw_clamp(RW_AS_ARGUMENT(double, 0), RW_AS_ARGUMENT(double, 1), RW_AS_ARGUMENT(double, 2));
    return true;
}

static bool pi(rw_as_frame *frame) {
    RW_AS_RESULT(double) = RW_PI;
    return true;
}

static bool draw(rw_as_frame *frame) {
    double share = rw_engine_random(frame->host->engine);
    if (frame->count == 0) {
        RW_AS_RESULT(double) = share;
        return true;
    }
    double least = RW_AS_ARGUMENT(int, 0);
    double most = RW_AS_ARGUMENT(int, 1);
    RW_AS_RESULT(int) = least <= most ? (int)(least + floor(share * (most - least + 1))) : 0;
    return least <= most || rw_as_refuse(frame->host, "random: the interval is empty");
}

static bool bind_numbers(rw_as_host *host) {
    static const number_function functions[] = {
        {"sin", sin, NULL},     {"cos", cos, NULL},        {"tan", tan, NULL},
        {"asin", asin, NULL},   {"acos", acos, NULL},      {"atan", atan, NULL},
        {"sqrt", sqrt, NULL},   {"exp", exp, NULL},        {"log", log, NULL},
        {"floor", floor, NULL}, {"ceil", ceil, NULL},      {"round", round, NULL},
        {"abs", fabs, NULL},    {"rad", to_radians, NULL}, {"deg", to_degrees, NULL},
        {"atan2", NULL, atan2}, {"pow", NULL, pow},        {"min", NULL, fmin},
        {"max", NULL, fmax}};
    bool is_fine = true;
    for (size_t i = 0; is_fine && i < RW_COUNT(functions); i++) {
        char declaration[64];
        snprintf(declaration, sizeof declaration, "double %s(double%s)", functions[i].name,
                 functions[i].of_two ? ", double" : "");
        is_fine = rw_as_bind_rows(host, &(rw_as_row){"", declaration, compute, &functions[i]}, 1);
    }
    return is_fine;
}

static bool declare_fields(rw_as_host *host) {
    static const char *const owners[] = {"vec2", "vec3", "quat"};
    static const char *const fields[] = {"const double x", "const double y", "const double z",
                                         "const double w"};
    bool is_fine = true;
    for (size_t owner = 0; owner < RW_COUNT(owners); owner++) {
        for (size_t i = 0; i < owner + 2; i++)
            is_fine &=
                rw_as_declare_field(host->machine, owners[owner], fields[i], i * sizeof(double));
    }
    return is_fine;
}

/* clang-format off */
#define COMMON_ROWS(T, type)                                                                       \
    {T, "void construct()", construct, type},                                                      \
    {T, "bool opEquals(const " T " &in) const", equals, type},                                     \
    {T, T " opNeg() const", negate, type},                                                         \
    {T, "double length() const", length, type},                                                    \
    {T, T " normalized() const", normalized, type},                                                \
    {T, "double dot(const " T " &in) const", dot, type}

#define OPERATOR_ROWS(T, type, name, operand, run)                                                 \
    {T, T " " name "(" operand ") const", run, type},                                              \
    {T, T " &" name "Assign(" operand ")", run, type}

#define VECTOR_ROWS(T, type)                                                                       \
    COMMON_ROWS(T, type),                                                                          \
    OPERATOR_ROWS(T, type, "opAdd", "const " T " &in", add),                                       \
    OPERATOR_ROWS(T, type, "opSub", "const " T " &in", subtract),                                  \
    OPERATOR_ROWS(T, type, "opMul", "const " T " &in", multiply),                                  \
    OPERATOR_ROWS(T, type, "opMul", "double", multiply),                                           \
    OPERATOR_ROWS(T, type, "opDiv", "const " T " &in", divide),                                    \
    OPERATOR_ROWS(T, type, "opDiv", "double", divide),                                             \
    {T, "void construct(double) explicit", construct, type},                                       \
    {T, T " opMul_r(double) const", multiply, type},                                               \
    {T, T " lerp(const " T " &in, double) const", lerp, type}
/* clang-format on */

bool rw_as_bind_maths(rw_as_host *host) {
    static const rw_as_row rows[] = {
        VECTOR_ROWS("vec2", &types[0]),
        {"vec2", "void construct(double, double)", construct, &types[0]},
        {"vec2", "double cross(const vec2 &in) const", cross, &types[0]},
        {"vec2", "vec3 opImplConv() const", widen, &types[0]},
        VECTOR_ROWS("vec3", &types[1]),
        {"vec3", "void construct(double, double, double)", construct, &types[1]},
        {"vec3", "vec3 cross(const vec3 &in) const", cross, &types[1]},
        {"vec3", "vec2 opConv() const", widen, &types[1]},
        COMMON_ROWS("quat", &types[2]),
        {"quat", "void construct(double, double, double, double)", construct, &types[2]},
        {"quat", "quat opMul(const quat &in) const", compose, &types[2]},
        {"quat", "vec3 opMul(const vec3 &in) const", turn_vector, &types[2]},
        {"quat", "quat inverse() const", inverse, &types[2]},
        {"quat", "quat lerp(const quat &in, double) const", turn_toward, &types[2]},
        {"quat::", "quat from_euler(const vec3 &in)", .run = from_euler},
        {"quat::", "quat fromEuler(const vec3 &in)", .run = from_euler},
        {"quat::", "quat from_axis_angle(const vec3 &in, double)", .run = from_axis_angle},
        {"quat::", "quat fromAxisAngle(const vec3 &in, double)", .run = from_axis_angle},
        {"", "double distance(const Value &in, const Value &in)", .run = distance},
        {"", "double clamp(double, double least, double most)", .run = clamp},
        {"", "double get_pi() property", .run = pi},
        {"", "double random()", .run = draw},
        {"", "int random(int least, int most)", .run = draw},
    };
    return declare_fields(host) && bind_numbers(host) &&
           rw_as_bind_rows(host, rows, RW_COUNT(rows));
}
