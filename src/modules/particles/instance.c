#include "modules/particles/instance.h"

#include "core/base/hash.h"
#include "core/base/maths.h"

/* What each of a particle's chances is for. */
enum {
    FOR_LIFE,
    FOR_AROUND,
    FOR_ASIDE,
    FOR_DEPTH,
    FOR_PLACE,
    FOR_VELOCITY,
    FOR_SIZE,
    FOR_ROTATION,
    FOR_SPIN,
    FOR_COLOR,
    FOR_COUNT,
    FOR_INTERVAL,
};

enum {
    MOST_LOOPS_A_STEP = 1000,
};

/* Sums of frame times are a hair off. A birth that is due at the very end of a step waits. */
static const double rounding_slack = 1e-9;

bool rw_effect_instance_open(rw_effect_instance *instance, const rw_allocator *allocator,
                             const rw_effect *effect, const rw_transform *placement) {
    *instance = (rw_effect_instance){
        .placement = *placement,
        .tracks = rw_alloc_zeroed(allocator, effect->track_count * sizeof(rw_particles))};
    instance->effect = instance->tracks ? effect : NULL;
    return instance->tracks != NULL;
}

void rw_effect_instance_free(rw_effect_instance *instance, const rw_allocator *allocator) {
    for (uint32_t i = 0; instance->effect && i < instance->effect->track_count; i++)
        rw_array_free(allocator, &instance->tracks[i]);
    rw_free(allocator, instance->tracks);
    *instance = (rw_effect_instance){0};
}

void rw_effect_instance_start(rw_effect_instance *instance, uint64_t seed) {
    instance->seed = rw_hash_word(seed, instance->effect->seed);
    instance->start_time = instance->time;
    instance->is_emitting = true;
}

uint32_t rw_effect_instance_count(const rw_effect_instance *instance) {
    uint32_t count = 0;
    for (uint32_t i = 0; instance->effect && i < instance->effect->track_count; i++)
        count += instance->tracks[i].count;
    return count;
}

/* Tips +Y so far from upright, toward an angle around it. */
static rw_quat tipped(double aside, double around) {
    double sine = sin(aside / 2);
    return (rw_quat){(float)(sine * cos(around)), 0, (float)(-sine * sin(around)),
                     (float)cos(aside / 2)};
}

/* Each birthplace is filled evenly. */
static void place_within(const rw_birthplace *place, rw_particle *particle) {
    double around = 2 * RW_PI * rw_chance(particle->seed, FOR_AROUND);
    double aside = rw_chance(particle->seed, FOR_ASIDE);
    double depth = rw_chance(particle->seed, FOR_DEPTH);
    particle->heading = (rw_quat){.w = 1};
    if (place->kind == RW_FROM_EDGE) {
        particle->origin.x = (depth - 0.5) * place->length;
    } else if (place->kind == RW_FROM_CONE) {
        double turn = 2 * RW_PI * rw_chance(particle->seed, FOR_PLACE);
        particle->heading = tipped(acos(1 - aside * (1 - cos(place->angle * RW_DEGREE))), around);
        particle->origin =
            rw_vec3_times((rw_vec3){sin(turn), 0, cos(turn)}, place->radius * sqrt(depth));
    } else if (place->kind != RW_FROM_POINT) {
        bool is_ring = place->kind == RW_FROM_RING;
        double reach = place->radius * (is_ring || place->is_shell ? 1 : cbrt(depth));
        particle->heading = tipped(is_ring ? RW_PI / 2 : acos(1 - 2 * aside), around);
        particle->origin = rw_quat_rotate(particle->heading, (rw_vec3){0, reach, 0});
    }
}

static double mean_scale(const rw_transform *placement) {
    rw_vec3f scale = placement->scale;
    return (fabsf(scale.x) + fabsf(scale.y) + fabsf(scale.z)) / 3;
}

static rw_vec3 turned_and_scaled(const rw_transform *placement, rw_vec3 vector) {
    rw_vec3f scale = placement->scale;
    return rw_quat_rotate(placement->rotation,
                          (rw_vec3){vector.x * scale.x, vector.y * scale.y, vector.z * scale.z});
}

/* The births of one track within one step, which has already been added to the instance's time. */
typedef struct stepping {
    const rw_effect_instance *instance;
    const rw_allocator *allocator;
    double seconds;
    rw_vec3 emitter_velocity;
    uint32_t *births_left;
    const rw_track *track;
    rw_particles *particles;
    bool failed;
} stepping;

/* It is born where the emitter was at that moment, so that a quick one leaves an even trail. */
static void release_into_world(const stepping *work, rw_particle *particle) {
    const rw_transform *placement = &work->instance->placement;
    rw_vec3 back = rw_vec3_times(work->emitter_velocity, particle->birth - work->instance->time);
    particle->origin = rw_vec3_add(rw_vec3_add(placement->position, back),
                                   turned_and_scaled(placement, particle->origin));
    particle->heading = rw_quat_multiply(placement->rotation, particle->heading);
    particle->scale = (float)mean_scale(placement);
    particle->inherited_velocity =
        rw_vec3_to_floats(rw_vec3_times(work->emitter_velocity, work->track->inherited_velocity));
}

static double jittered(double value, double jitter, uint64_t seed, uint64_t use) {
    return value * (1 + jitter * (2 * rw_chance(seed, use) - 1));
}

static bool is_alive(const rw_particle *particle, double time) {
    return time - particle->birth < particle->life * (1 - 1e-6);
}

static void emit_pulse(stepping *work, const rw_emission *emission, uint64_t seed, double birth) {
    double count = round(jittered(emission->count, emission->count_jitter, seed, FOR_COUNT));
    for (uint64_t i = 0; (double)i<count && * work->births_left> 0 && !work->failed; i++) {
        --*work->births_left;
        rw_particle particle = {.scale = 1, .birth = birth, .seed = rw_hash_word(seed, ~i)};
        particle.life =
            (float)jittered(emission->life, emission->life_jitter, particle.seed, FOR_LIFE);
        if (!is_alive(&particle, work->instance->time))
            continue;
        place_within(&work->track->birthplace, &particle);
        if (work->track->is_in_world)
            release_into_world(work, &particle);
        work->failed = !rw_array_push(work->allocator, work->particles, particle);
    }
}

/* For one loop of the timeline, which starts at `origin` in the instance's time. */
static void emit_clip(stepping *work, const rw_emission *emission, uint64_t seed, double origin) {
    double from = work->instance->time - work->seconds - origin - rounding_slack;
    double to =
        fmin(work->instance->time - origin, work->instance->effect->lifetime) - rounding_slack;
    /* Jitter moves a pulse by less than one interval. */
    double skipped =
        emission->interval > 0 ? floor((from - emission->start) / emission->interval) : 0;
    for (uint64_t pulse = (uint64_t)rw_clamp(skipped - 1, 0, emission->pulses);
         (double)pulse<emission->pulses && * work->births_left> 0 && !work->failed; pulse++) {
        uint64_t own = rw_hash_word(seed, pulse);
        double shift =
            pulse > 0 ? jittered(1, emission->interval_jitter, own, FOR_INTERVAL) - 1 : 0;
        double time = emission->start + ((double)pulse + shift) * emission->interval;
        if (emission->start + fmax((double)pulse - 1, 0) * emission->interval >= to)
            break;
        if (time >= from && time < to)
            emit_pulse(work, emission, own, origin + time);
    }
}

static void emit_track(stepping *work, uint64_t seed) {
    const rw_effect_instance *instance = work->instance;
    double lifetime = instance->effect->lifetime;
    double elapsed = instance->time - instance->start_time;
    double last = instance->effect->loops ? floor(elapsed / lifetime) : 0;
    double first = fmin(floor(fmax(elapsed - work->seconds - rounding_slack, 0) / lifetime), last);
    for (int back = (int)fmin(last - first, MOST_LOOPS_A_STEP); back >= 0; back--) {
        double loop = last - back;
        uint64_t own = rw_hash_word(seed, (uint64_t)fmod(loop, 0x1p53));
        for (uint32_t i = 0; i < work->track->emission_count; i++)
            emit_clip(work, &work->track->emissions[i], rw_hash_word(own, i),
                      instance->start_time + loop * lifetime);
    }
}

static void drop_the_dead(rw_particles *particles, double time) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < particles->count; i++) {
        if (is_alive(&particles->items[i], time))
            particles->items[kept++] = particles->items[i];
    }
    particles->count = kept;
}

bool rw_effect_instance_step(rw_effect_instance *instance, const rw_allocator *allocator,
                             const rw_transform *placement, double seconds, uint32_t *births_left) {
    const rw_effect *effect = instance->effect;
    rw_vec3 move = rw_vec3_subtract(placement->position, instance->placement.position);
    instance->placement = *placement;
    if (!(seconds > 0))
        return true;
    instance->time += seconds;
    stepping work = {instance, allocator, seconds, rw_vec3_times(move, 1 / seconds),
                     .births_left = births_left};
    bool ends = instance->is_emitting && !effect->loops &&
                instance->time - instance->start_time >= effect->lifetime - rounding_slack;
    for (uint32_t i = 0; i < effect->track_count; i++) {
        work.track = &effect->tracks[i];
        work.particles = &instance->tracks[i];
        drop_the_dead(work.particles, instance->time);
        if (ends && !effect->persists)
            work.particles->count = 0;
        else if (instance->is_emitting)
            emit_track(&work, rw_hash_word(instance->seed, i));
    }
    instance->is_emitting &= !ends;
    return !work.failed;
}

static rw_vec3 vector_of(rw_numbers numbers) {
    return (rw_vec3){numbers.items[0], numbers.items[1], numbers.items[2]};
}

static float channel_of(double number) {
    return (float)rw_clamp(number, 0, 1);
}

/* Under drag, a push at birth leaves `kept` of its speed and has gone `gone` times as far as in a
 * second without; a steady pull has given `gone` of speed, and `fallen` of distance. */
typedef struct dragging {
    double kept, gone, fallen;
} dragging;

static dragging drag_over(double drag, double age) {
    if (drag * age < 1e-6)
        return (dragging){1, age, age * age / 2};
    double gone = -expm1(-drag * age) / drag;
    return (dragging){1 - drag * gone, gone, (age - gone) / drag};
}

/* A velocity that follows a curve is the whole of its own story, so drag leaves it alone. */
static void fly(const rw_track *track, const rw_particle *particle, dragging drag,
                rw_particle_state *state) {
    uint64_t seed = rw_hash_word(particle->seed, FOR_VELOCITY);
    rw_vec3 velocity = vector_of(rw_varying_at(&track->velocity, seed, state->life_share));
    rw_vec3 travel = rw_vec3_times(velocity, drag.gone);
    if (track->velocity.keys)
        travel = rw_vec3_times(vector_of(rw_varying_sum(&track->velocity, seed, state->life_share)),
                               particle->life);
    else
        velocity = rw_vec3_times(velocity, drag.kept);
    rw_vec3 inherited = rw_vec3_from_floats(particle->inherited_velocity);
    travel = rw_quat_rotate(particle->heading, rw_vec3_times(travel, particle->scale));
    velocity = rw_quat_rotate(particle->heading, rw_vec3_times(velocity, particle->scale));
    state->position =
        rw_vec3_add(particle->origin, rw_vec3_add(travel, rw_vec3_times(inherited, drag.gone)));
    state->velocity = rw_vec3_add(velocity, rw_vec3_times(inherited, drag.kept));
}

static void dress(const rw_track *track, const rw_particle *particle, rw_particle_state *state) {
    uint64_t seed = particle->seed;
    double share = state->life_share;
    rw_numbers color = rw_varying_at(&track->color, rw_hash_word(seed, FOR_COLOR), share);
    rw_numbers turn = rw_varying_at(&track->rotation, rw_hash_word(seed, FOR_ROTATION), share);
    rw_numbers spun = rw_varying_sum(&track->spin, rw_hash_word(seed, FOR_SPIN), share);
    rw_numbers size = rw_varying_at(&track->size, rw_hash_word(seed, FOR_SIZE), share);
    state->size = fmax(size.items[0], 0) * particle->scale;
    state->rotation = rw_vec3_add(vector_of(turn), rw_vec3_times(vector_of(spun), particle->life));
    state->color = (rw_color){channel_of(color.items[0]), channel_of(color.items[1]),
                              channel_of(color.items[2]), channel_of(color.items[3])};
}

rw_particle_state rw_particle_now(const rw_effect_instance *instance, const rw_track *track,
                                  const rw_particle *particle) {
    double age = fmax(instance->time - particle->birth, 0);
    rw_particle_state state = {.age = age, .life_share = age / particle->life};
    dragging drag = drag_over(track->drag, age);
    fly(track, particle, drag, &state);
    dress(track, particle, &state);
    if (!track->is_in_world) {
        const rw_transform *placement = &instance->placement;
        state.position =
            rw_vec3_add(placement->position, turned_and_scaled(placement, state.position));
        state.velocity = turned_and_scaled(placement, state.velocity);
        state.size *= mean_scale(placement);
    }
    state.position.y -= track->gravity * drag.fallen;
    state.velocity.y -= track->gravity * drag.gone;
    return state;
}
