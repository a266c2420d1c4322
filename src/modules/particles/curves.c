#include "modules/particles/curves.h"

#include "core/base/hash.h"
#include "core/base/maths.h"

#include <math.h>

static const double largest = 1e9;

rw_varying rw_constant(size_t width, rw_numbers value) {
    return (rw_varying){value, value, .width = width};
}

double rw_chance(uint64_t seed, uint64_t use) {
    return (double)(rw_hash_word(rw_hash_word(seed, use + 1), 0) >> 11) * 0x1p-53;
}

static rw_numbers between(const rw_numbers *from, const rw_numbers *to, double share) {
    rw_numbers mixed;
    for (size_t i = 0; i < RW_COUNT(mixed.items); i++)
        mixed.items[i] = from->items[i] + (to->items[i] - from->items[i]) * share;
    return mixed;
}

/* A cubic Hermite spline differs from the straight line by how its slopes differ from the line's.
 */
static rw_numbers eased(const rw_curve_key *key, size_t width, double life) {
    const rw_curve_key *next = key + 1;
    double span = next->life - key->life;
    double share = key->easing == RW_EASING_STEP ? 0 : (life - key->life) / span;
    rw_numbers value = between(&key->value, &next->value, share);
    if (key->easing == RW_EASING_BEZIER) {
        double rise = next->value.items[width - 1] - key->value.items[width - 1];
        double leaving = (key->slope_out * span - rise) * (1 - share);
        double arriving = (next->slope_in * span - rise) * share;
        value.items[width - 1] += (leaving - arriving) * share * (1 - share);
    }
    return value;
}

static rw_numbers curve_at(const rw_varying *varying, double life) {
    const rw_curve_key *first = varying->keys;
    const rw_curve_key *last = first + varying->key_count - 1;
    double span = last->life - first->life;
    if (varying->repeats && span > 0)
        life -= span * floor((life - first->life) / span);
    if (!(life > first->life && life < last->life))
        return life < last->life ? first->value : last->value;
    while (last - first > 1) {
        const rw_curve_key *middle = first + (last - first) / 2;
        *(middle->life <= life ? &first : &last) = middle;
    }
    return eased(first, varying->width, life);
}

rw_numbers rw_varying_at(const rw_varying *varying, uint64_t seed, double life) {
    if (varying->keys)
        return curve_at(varying, life);
    rw_numbers value = varying->low;
    for (size_t i = 0; i < varying->width; i++) {
        double range = varying->high.items[i] - varying->low.items[i];
        if (range != 0)
            value.items[i] += range * rw_chance(seed, varying->width == 3 ? i : 0);
    }
    return value;
}

rw_numbers rw_varying_sum(const rw_varying *varying, uint64_t seed, double life) {
    if (!varying->keys) {
        rw_numbers value = rw_varying_at(varying, seed, 0);
        return between(&(rw_numbers){0}, &value, life);
    }
    double place = rw_clamp(life, 0, 1) * RW_CURVE_SUMS;
    size_t step = (size_t)fmin(place, RW_CURVE_SUMS - 1);
    return between(&varying->sums[step], &varying->sums[step + 1], place - (double)step);
}

/* `F32(1)`, `Vec3((1, 2, 3))` and the like, or the bare numbers. One number serves for a rotation
 * about Z, and three for a colour. */
static void read_value(const rw_effect_fields *fields, const rw_value *value, const char *subject,
                       size_t width, rw_numbers *numbers) {
    const rw_reader *reader = &fields->file->reader;
    while (value->kind == RW_VALUE_ARRAY && value->count == 1)
        value = value->first;
    rw_numbers read = {.items[3] = 1};
    if (width == 4 || !rw_value_number(value, &read.items[width - 1])) {
        if (width == 1)
            rw_reader_refuse(reader, value, subject, "expected a number");
        if (width == 1 || rw_read_numbers(reader, value, subject, read.items, 3, width) != RW_OK)
            return;
    }
    for (size_t i = 0; i < width; i++) {
        if (!(fabs(read.items[i]) <= largest)) {
            rw_reader_refuse(reader, value, subject, "expected numbers from %g to %g", -largest,
                             largest);
            return;
        }
    }
    *numbers = read;
}

static void read_key(const rw_effect_fields *curve, const rw_value *given, size_t width,
                     double earliest, rw_curve_key *key) {
    static const char *const easings[] = {"Linear", "Bezier", "Step|Constant", NULL};
    rw_effect_fields fields = rw_effect_fields_of(curve, given, "keys");
    const rw_value *value = rw_effect_field(&fields, "v");
    if (value)
        read_value(&fields, value, "v", width, &key->value);
    else if (fields.table)
        rw_reader_refuse(&fields.file->reader, given, "keys", "a key needs its value, `v`");
    key->life = fmax(earliest, 0);
    rw_effect_field_number(&fields, "t", earliest, largest, &key->life);
    key->easing = (rw_easing)rw_effect_field_choice(&fields, "interp", easings, RW_EASING_LINEAR);
    rw_effect_field_number(&fields, "in_tan", -largest, largest, &key->slope_in);
    rw_effect_field_number(&fields, "out_tan", -largest, largest, &key->slope_out);
    rw_effect_fields_close(&fields);
}

static void add_up(const rw_varying *varying, rw_numbers *sums) {
    for (size_t step = 0; step < RW_CURVE_SUMS; step++) {
        rw_numbers middle = curve_at(varying, ((double)step + 0.5) / RW_CURVE_SUMS);
        for (size_t i = 0; i < RW_COUNT(middle.items); i++)
            sums[step + 1].items[i] = sums[step].items[i] + middle.items[i] / RW_CURVE_SUMS;
    }
}

/* A curve without keys leaves the property as it was. */
static void read_curve(const rw_effect_fields *track, const rw_value *given, rw_varying *varying) {
    static const char *const extrapolations[] = {"Clamp", "Repeat|Loop", NULL};
    rw_effect_fields fields = rw_effect_fields_of(track, given, given->key);
    uint32_t count;
    const rw_value *item = rw_effect_field_list(&fields, "keys", &count);
    varying->repeats = rw_effect_field_choice(&fields, "extrapolate", extrapolations, 0) == 1;
    rw_effect_fields_close(&fields);
    rw_curve_key *keys = rw_effect_fields_allocate(&fields, count * sizeof *keys);
    rw_numbers *sums = rw_effect_fields_allocate(&fields, (RW_CURVE_SUMS + 1) * sizeof *sums);
    if (!keys || !sums || count == 0)
        return;
    for (uint32_t i = 0; item; i++, item = item->next)
        read_key(&fields, item, varying->width, i > 0 ? keys[i - 1].life : -largest, &keys[i]);
    varying->keys = keys;
    varying->key_count = count;
    varying->sums = sums;
    add_up(varying, sums);
}

void rw_varying_read(rw_effect_fields *fields, const char *key, rw_varying *varying) {
    enum {
        RANGE,
        CURVE,
        CONSTANT,
    };
    static const char *const kinds[] = {"Range", "Curve", "Const|F32|Vec3|Rgba", NULL};
    const rw_value *given = rw_effect_field(fields, key);
    if (!given)
        return;
    int kind = given->tag ? rw_choice_of(fields, given, key, kinds, -1) : CONSTANT;
    if (kind == CURVE) {
        read_curve(fields, given, varying);
    } else if (kind == CONSTANT) {
        read_value(fields, given, key, varying->width, &varying->low);
        varying->high = varying->low;
    } else if (kind == RANGE && given->kind == RW_VALUE_ARRAY && given->count == 2) {
        read_value(fields, given->first, key, varying->width, &varying->low);
        read_value(fields, given->last, key, varying->width, &varying->high);
    } else if (kind == RANGE) {
        rw_reader_refuse(&fields->file->reader, given, key, "a Range has two ends");
    }
}
