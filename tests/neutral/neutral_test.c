/* A neutral change changes nothing. Each seed is a small random game of tests/neutral/game, in 2D
 * if it is odd. It is run plainly and then under each change, and the two records are compared.
 *
 * A line of a record is a kind, a key and numbers. NEUTRAL_SEEDS=FIRST-LAST tries other games. */
#include "lua/stage.h"
#include "rowan/extend/memory.h"

#include <criterion/criterion.h>
#include <criterion/parameterized.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    USUAL_SEEDS = 6,
};

/* How far each kind of line may differ. One that is ignored may also be missing. */
typedef struct slack {
    double calm, chaos, motion, touch, moment;
} slack;

#define IGNORED INFINITY

typedef struct change {
    const char *name;
    const char *arguments; /* of `rowan run` */
    const char *scripted;  /* of changes.lua */
    double frame;          /* the longest, if that is not one tick */
    rw_vec3 mirror, origin;
    bool has_pools;
    bool has_own_reference; /* it is compared with a run that has only its arguments */
} change;

static const change plain = {.name = "nothing"};

static const change changes[] = {
    {"threads", "--threads 4", .scripted = "'ballast'"},
    {"pools", .has_pools = true},
    {"pauses", .scripted = "'pauses'"},
    {"pauses at 24 fps", "--frame-rate 24", "'pauses'", .has_own_reference = true},
    {"pauses at 144 fps", "--frame-rate 144", "'pauses'", .has_own_reference = true},
    {"rewrites", .scripted = "'rewrites'"},
    {"24 fps", "--frame-rate 24", .frame = 1.0 / 24},
    {"59 fps", "--frame-rate 59", .frame = 1.0 / 59},
    {"144 fps", "--frame-rate 144", .frame = 1.0 / 60},
    {"uneven frames", "--frame-rate uneven", .frame = 0.05},
    {"rewrites at 144 fps", "--frame-rate 144", "'rewrites'", .frame = 1.0 / 60},
    {"a mirror in X", .mirror = {-1, 1, 1}},
    {"a mirror in Y", .mirror = {1, -1, 1}},
    {"a mirror in Z", .mirror = {1, 1, -1}},
    {"a distant origin", .origin = {3e6, -1e5, 2e4}},
};

static bool has_frame_physics(int seed) {
    return seed / 2 % 3 == 2;
}

static slack slack_of(const change *made, int seed) {
    /* What the game moves by frames goes at most this fast, and may start a frame late too. */
    const double fastest = 4;
    if (made->mirror.x != 0 || made->origin.x != 0)
        return (slack){0.01, IGNORED, IGNORED, IGNORED, 0};
    if (made->frame > 0 && has_frame_physics(seed))
        return (slack){2 * fastest * made->frame, IGNORED, IGNORED, IGNORED, made->frame};
    return (slack){.moment = made->frame};
}

static void write_prefab(stage *game, const char *path, const change *made, const char *keys) {
    char text[512];
    snprintf(text, sizeof text, "%s\n[[nodes]]\n%s\n",
             made->has_pools ? "pool = { capacity = 2 }" : "", keys);
    stage_write(game, path, text);
}

static void write_run(stage *game, int seed, const change *made) {
    rw_vec3 mirror = made->mirror.x != 0 ? made->mirror : (rw_vec3){1, 1, 1};
    char text[512];
    snprintf(text, sizeof text,
             "return { seed = %d, has_frame_physics = %s, changes = { %s },\n"
             "  mirror = vec3(%g, %g, %g), origin = vec3(%g, %g, %g) }\n",
             seed, has_frame_physics(seed) ? "true" : "false", made->scripted ? made->scripted : "",
             mirror.x, mirror.y, mirror.z, made->origin.x, made->origin.y, made->origin.z);
    stage_write(game, "scripts/run.lua", text);
    snprintf(text, sizeof text,
             "gravity = [0, %g, 0]\nlayers = ['Ghosts']\nno_collide = [['Ghosts', 'Ghosts']]\n",
             -9.81 * mirror.y);
    stage_write(game, "project.toml", text);
    write_prefab(game, "prefabs/shot3d.toml", made,
                 "body = {}\ncollider = { kind = 'ball', radius = 0.1 }");
    write_prefab(game, "prefabs/shot2d.toml", made,
                 "body2d = {}\ncollider2d = { kind = 'ball', radius = 0.1 }");
    write_prefab(game, "prefabs/spark.toml", made, "script = 'scripts/spark.lua'");
}

/* The caller frees the record. */
static char *play(stage *game, int seed, const change *made) {
    char arguments[256];
    write_run(game, seed, made);
    snprintf(arguments, sizeof arguments, "run --headless --test tests/play.lua --seed %d %s", seed,
             made->arguments ? made->arguments : "--threads 1");
    rw_buffer_clear(&game->output);
    cr_assert_eq(stage_run(game, arguments), 0, "seed %d with %s: %.400s", seed, made->name,
                 rw_buffer_text(&game->output));
    return strdup(rw_buffer_text(&game->output));
}

static double slack_for(const slack *allowed, const char *line) {
    const struct {
        const char *kind;
        double slack;
    } kinds[] = {{"calm ", allowed->calm},     {"chaos ", allowed->chaos},
                 {"motion ", allowed->motion}, {"touch ", allowed->touch},
                 {"moment ", allowed->moment}, {"lapse ", 3 * allowed->moment}};
    for (size_t i = 0; i < RW_COUNT(kinds); i++) {
        if (strncmp(line, kinds[i].kind, strlen(kinds[i].kind)) == 0)
            return kinds[i].slack;
    }
    cr_assert_fail("not a line of a record: %s", line);
    return 0;
}

static const char *next_line(char **rest, const slack *allowed) {
    const char *line = strsep(rest, "\n");
    while (line && *line && slack_for(allowed, line) == IGNORED)
        line = strsep(rest, "\n");
    return line ? line : "";
}

static bool lines_agree(const char *first, const char *second, double most) {
    size_t kind = strcspn(first, " ") + 1;
    size_t head = kind + strcspn(first + kind, " ");
    if (most == 0 || strncmp(first, second, head + 1) != 0)
        return strcmp(first, second) == 0;
    for (char *one = (char *)first + head, *other = (char *)second + head; *one;) {
        if (!(fabs(strtod(one, &one) - strtod(other, &other)) <= most + 1e-9))
            return false;
    }
    return true;
}

static void compare(char *expected, char *got, int seed, const change *made) {
    slack allowed = slack_of(made, seed);
    for (int count = 0;; count++) {
        const char *first = next_line(&expected, &allowed);
        const char *second = next_line(&got, &allowed);
        if (!*first && !*second)
            return;
        if (*first && lines_agree(first, second, slack_for(&allowed, first)))
            continue;
        cr_expect_fail("seed %d with %s, after %d lines that agree:\n  %s\nbecame\n  %s", seed,
                       made->name, count, first, second);
        return;
    }
}

static void free_seeds(struct criterion_test_params *seeds) {
    cr_free(seeds->params);
}

ParameterizedTestParameters(neutral, games) {
    char *range = getenv("NEUTRAL_SEEDS");
    int first = range ? (int)strtol(range, &range, 10) : 1;
    int last = range ? abs((int)strtol(range, NULL, 10)) : USUAL_SEEDS;
    int count = last > first ? last - first + 1 : 1;
    int *seeds = cr_malloc(sizeof *seeds * (size_t)count);
    for (int i = 0; i < count; i++)
        seeds[i] = first + i;
    return cr_make_param_array(int, seeds, (size_t)count, free_seeds);
}

ParameterizedTest(int *seed, neutral, games) {
    stage game;
    stage_open(&game);
    stage_copy(SOURCE_FOLDER "/tests/neutral/game", ".");
    char *expected = play(&game, *seed, &plain);
    cr_assert_gt(strlen(expected), 100, "seed %d has recorded nothing", *seed);
    for (size_t i = 0; i < RW_COUNT(changes); i++) {
        change reference = {.name = "its arguments", .arguments = changes[i].arguments};
        char *copy =
            changes[i].has_own_reference ? play(&game, *seed, &reference) : strdup(expected);
        char *got = play(&game, *seed, &changes[i]);
        compare(copy, got, *seed, &changes[i]);
        free(got);
        free(copy);
    }
    free(expected);
    stage_close(&game);
}
