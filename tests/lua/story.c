#include "lua/story.h"

#include "core/base/files.h"
#include "lua/stage.h"
#include "platform/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    MOST_STORIES = 100,
};

typedef struct step {
    const char *story;
    const char *verb;
    char *words;
    const char *body;
} step;

static void free_places(struct criterion_test_params *list) {
    cr_free(list->params);
}

struct criterion_test_params story_list(const char *file) {
    story_place *places = cr_calloc(MOST_STORIES, sizeof *places);
    char *text = stage_read(file);
    size_t count = 0;
    for (const char *at = text, *next; at; at = next ? next + 1 : NULL) {
        if (count == MOST_STORIES)
            abort();
        next = strstr(at, "\n=== ");
        story_place *place = &places[count++];
        snprintf(place->name, sizeof place->name, "%.*s", (int)strcspn(at, "\n"), at);
        place->start = (size_t)(at - text);
        place->length = next ? (size_t)(next - at) : strlen(at);
    }
    free(text);
    /* A file that is missing still gets a test, which fails. */
    return cr_make_param_array(story_place, places, count ? count : 1, free_places);
}

static const char *next_line(const char *text) {
    text += strcspn(text, "\n");
    return text + (*text == '\n');
}

static bool ends_line(char character) {
    return character == '\n' || character == '\0';
}

static bool line_matches(const char *pattern, const char *line) {
    for (; *pattern != '*'; pattern++, line++) {
        if (ends_line(*pattern) || *pattern != *line)
            return ends_line(*pattern) && ends_line(*line);
    }
    while (!line_matches(pattern + 1, line)) {
        if (ends_line(*line++))
            return false;
    }
    return true;
}

static void expect_output(stage *game, const step *now) {
    const char *pattern = now->body;
    const char *line = rw_buffer_text(&game->output);
    while (*pattern && *line && line_matches(pattern, line)) {
        pattern = next_line(pattern);
        line = next_line(line);
    }
    cr_expect(!*pattern && !*line, "%s: %s %s\nexpected:\n%sgot:\n%.3000s", now->story, now->verb,
              now->words, now->body, rw_buffer_text(&game->output));
    rw_buffer_clear(&game->output);
}

static void run(stage *game, step *now) {
    char arguments[RW_PATH_SIZE];
    snprintf(arguments, sizeof arguments, "run --headless %s", now->words);
    int status = stage_run(game, arguments);
    if (status != 0)
        rw_buffer_format(&game->output, "exit %d\n", status);
    expect_output(game, now);
}

static void shell(stage *game, step *now) {
    int status = stage_shell(game, now->words);
    if (status != 0)
        rw_buffer_format(&game->output, "exit %d\n", status);
    expect_output(game, now);
}

static void expect_file(stage *game, step *now) {
    char *text = stage_read(now->words);
    rw_buffer_add_text(&game->output, text ? text : "(no such file)");
    expect_output(game, now);
    free(text);
}

static void play(stage *game, step *now) {
    stage_play(game, (int)strtol(now->words, NULL, 10));
    expect_output(game, now);
}

static void expect_status(stage *game, step *now) {
    cr_expect_eq(rw_engine_exit_status(game->engine), strtol(now->words, NULL, 10),
                 "%s: the status is not %s", now->story, now->words);
}

static void expect_lines(stage *game, step *now) {
    (void)game;
    char *text = stage_read(now->words);
    const char *pattern = now->body;
    for (const char *line = text; line && *line && *pattern; line = next_line(line)) {
        if (line_matches(pattern, line))
            pattern = next_line(pattern);
    }
    cr_expect(text && !*pattern, "%s: %s lacks:\n%sin:\n%.3000s", now->story, now->words, pattern,
              text ? text : "");
    free(text);
}

static void expect_same(stage *game, step *now) {
    (void)game;
    char *first = stage_read(strsep(&now->words, " "));
    char *second = stage_read(now->words);
    cr_expect(first && second && strcmp(first, second) == 0, "%s: the files differ", now->story);
    free(first);
    free(second);
}

static void rename_file(stage *game, step *now) {
    (void)game;
    const char *from = strsep(&now->words, " ");
    cr_assert(now->words && rw_move_file(from, now->words));
}

static void link_file(stage *game, step *now) {
    (void)game;
    const char *target = strsep(&now->words, " ");
    cr_assert(now->words && symlink(target, now->words) == 0);
}

static void copy_fixture(stage *game, step *now) {
    (void)game;
    char from[RW_PATH_SIZE];
    snprintf(from, sizeof from, SOURCE_FOLDER "/tests/%s", strsep(&now->words, " "));
    cr_assert_not_null(now->words);
    stage_copy(from, now->words);
}

static void take_step(stage *game, step *now) {
    static const struct {
        const char *verb;
        void (*take)(stage *game, step *now);
    } verbs[] = {{"run", run},
                 {"play", play},
                 {"$", shell},
                 {"is", expect_file},
                 {"status", expect_status},
                 {"holds", expect_lines},
                 {"same", expect_same},
                 {"copy", copy_fixture},
                 {"rename", rename_file},
                 {"link", link_file}};
    if (!now->words) {
        stage_write(game, now->verb, now->body);
        return;
    }
    for (size_t i = 0; i < RW_COUNT(verbs); i++) {
        if (strcmp(now->verb, verbs[i].verb) == 0) {
            verbs[i].take(game, now);
            return;
        }
    }
    cr_assert_fail("%s: there is no step '%s'", now->story, now->verb);
}

/* A test program on Windows has no shell, so Linux's tells those stories for it. */
static bool is_for_here(const char *name, const char *story) {
#if defined(_WIN32)
    return !strstr(name, "(Linux)") && !strstr(story, "\n--- $ ");
#elif defined(DRIVES_WINDOWS)
    return !strstr(name, "(Linux)") && strstr(story, "\n--- $ ");
#else
    (void)name, (void)story;
    return true;
#endif
}

void story_tell(const char *file, const story_place *place) {
    static const char marker[] = "\n--- ";
    char *text = stage_read(file);
    cr_assert_not_null(text, "cannot read %s", file);
    text[place->start + place->length] = '\0';
    if (!is_for_here(place->name, text + place->start)) {
        free(text);
        cr_skip();
    }
    stage game;
    stage_open(&game);
    for (const char *at = strstr(text + place->start, marker), *next; at; at = next) {
        at += strlen(marker);
        next = strstr(at, marker);
        char *body = strndup(at, next ? (size_t)(next + 1 - at) : strlen(at));
        char *copy = body;
        step now = {.story = place->name, .words = strsep(&body, "\n")};
        now.verb = strsep(&now.words, " ");
        now.body = body ? body : "";
        take_step(&game, &now);
        free(copy);
    }
    stage_close(&game);
    free(text);
}
