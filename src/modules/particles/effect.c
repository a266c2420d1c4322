/* Reads `.vfx.ron` files. */
#include "modules/particles/effect.h"

#include "core/base/files.h"
#include "core/base/path.h"
#include "core/base/spelling.h"
#include "rowan/extend/assets.h"
#include "rowan/extend/engine.h"
#include "rowan/extend/models.h"

#include <stdio.h>
#include <string.h>

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

enum {
    NEWEST_FORMAT = 1,
};

static const double largest = 1e6;
static const double shortest_lifetime = 1e-3;

/* Floptle may start a path with the name of the project's own folder. */
static const char *without_project_folder(rw_engine *engine, const char *path) {
    const char *folder = rw_path_name(rw_engine_real_root(engine));
    size_t length = strlen(folder);
    char full[RW_PATH_SIZE];
    bool is_prefixed = strncmp(path, folder, length) == 0 && path[length] == '/' &&
                       rw_path_join(rw_engine_project(engine)->root, folder, full) &&
                       !rw_file_is(rw_engine_files(engine), full, RW_FILE_FOLDER);
    return is_prefixed ? path + length + 1 : path;
}

/* NULL if there is none. It lives as long as the effect. */
static const char *read_path(rw_effect_fields *fields, const char *key) {
    rw_asset_job *job = fields->file->job;
    const rw_reader *reader = &fields->file->reader;
    const rw_value *given = rw_effect_field(fields, key);
    const char *path;
    rw_status status = given ? rw_read_asset(reader, given, key, &path) : RW_NOT_FOUND;
    *fields->is_out_of_memory |= status == RW_NO_MEMORY;
    if (status != RW_OK || !*path)
        return NULL;
    path = without_project_folder(job->engine, path);
    reader->note_asset(reader->user, given, path, key, NULL);
    path = rw_arena_string(job->arena, path);
    *fields->is_out_of_memory |= !path;
    return path;
}

static void read_render(rw_effect_fields *outer, rw_track *track) {
    rw_engine *engine = outer->file->job->engine;
    const rw_value *given = rw_effect_field(outer, "render");
    rw_effect_fields fields = rw_effect_fields_of(outer, given, "render");
    if (rw_choice_of(outer, given, "render", NAMES("Billboard", "Mesh"), 0) == 0) {
        track->image = rw_image_get(rw_engine_assets(engine), read_path(&fields, "texture"));
    } else {
        track->model = read_path(&fields, "asset_path");
        rw_model_part_get(rw_engine_assets(engine), track->model);
        if (!rw_value_get(fields.table, "asset_path"))
            rw_reader_refuse(&fields.file->reader, given, "render", "a Mesh needs an `asset_path`");
    }
    rw_effect_fields_close(&fields);
}

static void read_sheet(rw_effect_fields *outer, rw_frame_sheet *sheet) {
    rw_effect_fields fields =
        rw_effect_fields_of(outer, rw_effect_field(outer, "flipbook"), "flipbook");
    *sheet = (rw_frame_sheet){1, 1, 12};
    rw_effect_field_number(&fields, "cols", 1, RW_MAX_IMAGE_SIDE, &sheet->columns);
    rw_effect_field_number(&fields, "rows", 1, RW_MAX_IMAGE_SIDE, &sheet->rows);
    rw_effect_field_number(&fields, "fps", 0, largest, &sheet->fps);
    bool loops =
        rw_effect_field_choice(&fields, "mode", NAMES("OverLife", "Loop|LoopFps|Fps"), 0) == 1;
    *sheet = (rw_frame_sheet){floor(sheet->columns), floor(sheet->rows), loops ? sheet->fps : 0};
    rw_effect_fields_close(&fields);
}

static void read_appearance(rw_effect_fields *fields, rw_track *track) {
    read_render(fields, track);
    read_sheet(fields, &track->sheet);
    track->blend = (rw_blend)rw_effect_field_choice(
        fields, "blend", NAMES("Alpha", "Additive", "Premultiplied", "Screen", "Multiply"), 0);
    track->filter =
        (rw_filter)rw_effect_field_choice(fields, "filter", rw_filter_names, RW_FILTER_LINEAR);
    track->orientation = (rw_orientation)rw_effect_field_choice(
        fields, "orient",
        NAMES("FaceCamera|Camera", "Velocity", "Vertical", "Horizontal", "WorldFixed"), 0);
    rw_effect_field_number(fields, "aspect", 0, largest, &track->aspect);
    rw_effect_field_number(fields, "stretch", 0, largest, &track->stretch);
    rw_varying_read(fields, "size", &track->size);
    rw_varying_read(fields, "rotation", &track->rotation);
    rw_varying_read(fields, "angular_velocity", &track->spin);
    rw_varying_read(fields, "color", &track->color);
}

static void read_birthplace(rw_effect_fields *outer, rw_birthplace *place) {
    const rw_value *given = rw_effect_field(outer, "shape");
    rw_effect_fields fields = rw_effect_fields_of(outer, given, "shape");
    int kind =
        rw_choice_of(outer, given, "shape", NAMES("Point", "Cone", "Sphere", "Edge", "Ring"), 0);
    *place =
        (rw_birthplace){(rw_birthplace_kind)kind, kind == RW_FROM_CONE ? 0 : 0.5, 1, 25, false};
    if (kind == RW_FROM_EDGE)
        rw_effect_field_number(&fields, "length", 0, largest, &place->length);
    else if (kind != RW_FROM_POINT)
        rw_effect_field_number(&fields, "radius", 0, largest, &place->radius);
    if (kind == RW_FROM_CONE)
        rw_effect_field_number(&fields, "angle", 0, 180, &place->angle);
    if (kind == RW_FROM_SPHERE)
        rw_effect_field_bool(&fields, "shell", &place->is_shell);
    rw_effect_fields_close(&fields);
}

static void read_motion(rw_effect_fields *fields, rw_track *track) {
    read_birthplace(fields, &track->birthplace);
    track->is_in_world = rw_effect_field_choice(fields, "space", NAMES("Local", "World"), 0) == 1;
    rw_varying_read(fields, "velocity", &track->velocity);
    rw_effect_field_number(fields, "gravity", -largest, largest, &track->gravity);
    rw_effect_field_number(fields, "drag", 0, largest, &track->drag);
    rw_effect_field_number(fields, "inherit_velocity", -largest, largest,
                           &track->inherited_velocity);
}

static void set_rate(rw_emission *emission, double rate, double length) {
    emission->count = 1;
    emission->interval = rate > 0 ? 1 / rate : 0;
    /* None is born at the very end, where the next clip takes over. */
    emission->pulses = ceil(length * rate - 1e-6);
}

static void read_burst(rw_effect_fields *fields, rw_emission *emission) {
    emission->count = 1;
    emission->pulses = 1;
    emission->interval = 0.1;
    rw_effect_field_number(fields, "count", 0, largest, &emission->count);
    rw_effect_field_number(fields, "count_jitter", 0, 1, &emission->count_jitter);
    rw_effect_field_number(fields, "pulses", 0, 1e4, &emission->pulses);
    rw_effect_field_number(fields, "interval", 0, largest, &emission->interval);
    rw_effect_field_number(fields, "interval_jitter", 0, 1, &emission->interval_jitter);
    emission->pulses = floor(emission->pulses);
}

/* What the older form keeps on the track. `life` is 0 unless it is given. */
typedef struct older_form {
    double rate, life, life_jitter;
} older_form;

static void read_clip(const rw_effect_fields *track, const rw_value *given, const older_form *older,
                      rw_emission *emission) {
    rw_effect_fields fields = rw_effect_fields_of(track, given, "clips");
    rw_effect_field_number(&fields, "start", 0, largest, &emission->start);
    double end = emission->start + 1;
    rw_effect_field_number(&fields, "end", emission->start, largest, &end);
    const rw_value *emit = rw_effect_field(&fields, "emit");
    double length = end - emission->start;
    double rate = emit ? 10 : older->rate;
    emission->life = emit || older->life == 0 ? length : older->life;
    emission->life_jitter = older->life_jitter;
    rw_effect_field_number(&fields, "lifetime_jitter", 0, 1, &emission->life_jitter);
    rw_effect_fields_close(&fields);

    rw_effect_fields details = rw_effect_fields_of(track, emit, "emit");
    if (rw_choice_of(track, emit, "emit", NAMES("Rate", "Burst"), 0) == 1) {
        read_burst(&details, emission);
    } else {
        rw_effect_field_number(&details, "rate", 0, largest, &rate);
        set_rate(emission, rate, length);
    }
    rw_effect_fields_close(&details);
}

static void read_older_burst(const rw_effect_fields *track, const rw_value *given,
                             const older_form *older, rw_emission *emission) {
    rw_effect_fields fields = rw_effect_fields_of(track, given, "bursts");
    emission->life = older->life > 0 ? older->life : 1;
    emission->life_jitter = older->life_jitter;
    rw_effect_field_number(&fields, "t", 0, largest, &emission->start);
    read_burst(&fields, emission);
    rw_effect_fields_close(&fields);
}

static void read_emissions(rw_effect_fields *fields, rw_track *track) {
    older_form older = {0};
    rw_effect_field_number(fields, "rate", 0, largest, &older.rate);
    rw_effect_field_number(fields, "particle_lifetime", 0, largest, &older.life);
    rw_effect_field_number(fields, "lifetime_jitter", 0, 1, &older.life_jitter);
    uint32_t clip_count;
    uint32_t burst_count;
    const rw_value *clip = rw_effect_field_list(fields, "clips", &clip_count);
    const rw_value *burst = rw_effect_field_list(fields, "bursts", &burst_count);
    rw_emission *emissions =
        rw_effect_fields_allocate(fields, ((size_t)clip_count + burst_count) * sizeof *emissions);
    track->emissions = emissions;
    for (; emissions && clip; clip = clip->next)
        read_clip(fields, clip, &older, &emissions[track->emission_count++]);
    for (; emissions && burst; burst = burst->next)
        read_older_burst(fields, burst, &older, &emissions[track->emission_count++]);
}

static void warn_if_set(rw_effect_fields *fields, const rw_track *track, const char *key) {
    const rw_value *flag = rw_effect_field(fields, key);
    if (!track->model && flag && flag->kind == RW_VALUE_BOOL && flag->boolean)
        rw_source_report(
            &fields->file->source, RW_WARNING, flag->start,
            "'%s' has no counterpart in Rowan: billboards are unlit, and cast no shadow", key);
}

static void pass_over_the_rest(rw_effect_fields *fields, const rw_track *track) {
    uint32_t count;
    const rw_value *lane = rw_effect_field_list(fields, "automation", &count);
    if (lane)
        rw_source_report(&fields->file->source, RW_WARNING, lane->start,
                         "automation has no counterpart in Rowan, and does nothing");
    rw_effect_field(fields, "name");
    warn_if_set(fields, track, "lit");
    warn_if_set(fields, track, "cast_shadows");
}

static void read_track(const rw_effect_fields *effect, const rw_value *given, rw_track *track) {
    rw_effect_fields fields = rw_effect_fields_of(effect, given, "tracks");
    *track = (rw_track){.aspect = 1,
                        .stretch = 1,
                        .velocity = rw_constant(3, (rw_numbers){{0, 1, 0}}),
                        .size = rw_constant(1, (rw_numbers){{0.25}}),
                        .rotation = rw_constant(3, (rw_numbers){0}),
                        .spin = rw_constant(3, (rw_numbers){0}),
                        .color = rw_constant(4, (rw_numbers){{1, 1, 1, 1}})};
    bool is_enabled = true;
    read_appearance(&fields, track);
    read_motion(&fields, track);
    read_emissions(&fields, track);
    rw_effect_field_bool(&fields, "enabled", &is_enabled);
    track->emission_count = is_enabled ? track->emission_count : 0;
    pass_over_the_rest(&fields, track);
    rw_effect_fields_close(&fields);
}

static void warn_of_older_form(rw_source *source, const rw_value *track) {
    while (track && !rw_value_get(track, "rate"))
        track = track->next;
    if (track)
        rw_source_report(source, RW_WARNING, rw_value_get(track, "rate")->key_start,
                         "`rate` on a track is an older form; give each clip its own `emit`");
}

static void read_effect(rw_effect_fields *fields, rw_effect *effect) {
    double seed = 0;
    double order = 0;
    effect->lifetime = 1;
    rw_effect_field_number(fields, "lifetime", shortest_lifetime, largest, &effect->lifetime);
    rw_effect_field_number(fields, "seed", 0, 0x1p63, &seed);
    rw_effect_field_number(fields, "order", -1e15, 1e15, &order);
    effect->seed = (uint64_t)seed;
    effect->order = (int64_t)order;
    effect->loops = rw_effect_field_choice(fields, "playback", NAMES("OneShot", "Looping"), 0) == 1;
    effect->persists = rw_effect_field_choice(fields, "end", NAMES("Destroy", "Persist"), 0) == 1;
    const rw_value *given = rw_effect_field_list(fields, "tracks", &effect->track_count);
    rw_track *tracks = rw_effect_fields_allocate(fields, effect->track_count * sizeof *tracks);
    effect->tracks = tracks;
    warn_of_older_form(&fields->file->source, given);
    for (; tracks && given; given = given->next)
        read_track(fields, given, tracks++);
    rw_effect_field(fields, "name");
    rw_effect_field(fields, "format");
    rw_effect_field(fields, "gravity_mode");
    rw_effect_fields_close(fields);
}

static rw_status load(rw_asset_job *job) {
    rw_asset_table file;
    rw_status status = rw_asset_table_open(&file, job, NEWEST_FORMAT);
    bool is_out_of_memory = false;
    rw_effect effect = {.path = job->path};
    if (status == RW_OK)
        read_effect(&(rw_effect_fields){&file, file.root, .is_out_of_memory = &is_out_of_memory},
                    &effect);
    rw_asset_table_close(&file);
    if (status != RW_OK || job->is_reported)
        return status != RW_OK ? status : RW_INVALID;
    job->result = rw_arena_copy(job->arena, &effect, sizeof effect);
    return job->result && !is_out_of_memory ? RW_OK : RW_NO_MEMORY;
}

const rw_effect *rw_effect_get(rw_engine *engine, const char *name) {
    static const rw_asset_kind kind = {.noun = "effect", .load = load};
    if (!name || !*name)
        return NULL;
    bool is_file = rw_ends_with(name, ".ron");
    char path[RW_PATH_SIZE];
    snprintf(path, sizeof path, "%s%s%s", is_file || strpbrk(name, "/\\") ? "" : "vfx/", name,
             is_file ? "" : ".vfx.ron");
    return rw_asset_get(rw_engine_assets(engine), &kind, path, name);
}
