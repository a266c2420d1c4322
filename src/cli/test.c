/* `rowan test`: each run of each gameplay test is a `rowan run` of its own. */
#include "cli/cli.h"
#include "cli/junit.h"
#include "core/base/files.h"
#include "core/base/path.h"
#include "core/base/spelling.h"
#include "core/base/workers.h"
#include "engine/project/project_root.h"
#include "platform/folders.h"
#include "platform/process.h"
#include "platform/threads.h"

#include <stdio.h>
#include <string.h>

enum {
    DEFAULT_TIMEOUT = 120,
    OUTPUT_KEPT = 16 << 10, /* the error that ends a test comes last */
};

static const char default_seconds[] = "600";

/* The first is the plain run, in which a frame is one tick. */
static const char *const frame_rates[] = {NULL, "24", "59", "144", "uneven"};

typedef struct test_run {
    uint32_t test;
    const char *frame_rate;
    rw_process_result result;
    rw_buffer output;
} test_run;

typedef struct test {
    const char *name;  /* from the project's root */
    const char *path;  /* from the working folder, as is the next */
    const char *input; /* NULL if it has none */
    uint32_t first_run, run_count, runs_done;
} test;

typedef struct suite {
    const rw_command_line *line;
    rw_allocator allocator;
    rw_arena arena;
    char program[RW_PATH_SIZE];
    const char *seconds;
    double timeout;
    RW_ARRAY(test) tests;
    RW_ARRAY(test_run) runs;

    rw_mutex lock; /* of the rest, of `runs_done`, and of stdout */
    uint32_t reported, failed;
    double seconds_spent;
    rw_buffer cases; /* as JUnit's */
} suite;

static bool add_test(suite *all, const char *folder, const char *file) {
    rw_files files = rw_default_files();
    test found = {.name = rw_arena_format(&all->arena, "tests/%s", file),
                  .path = rw_arena_format(&all->arena, "%s/%s", folder, file),
                  .input = rw_arena_format(&all->arena, "%s/%.*s.input", folder,
                                           (int)(strrchr(file, '.') - file), file),
                  .first_run = all->runs.count};
    if (all->arena.failed)
        return false;
    const char *only = rw_command_line_option(all->line, "--only");
    if ((only && !strstr(found.name, only)) || rw_file_is(&files, found.path, RW_FILE_FOLDER))
        return true;
    if (!rw_file_is(&files, found.input, RW_FILE_REGULAR))
        found.input = NULL;
    /* An input file counts in frames, so it means something else at another rate. */
    bool varies = rw_command_line_option(all->line, "--vary") && !found.input;
    for (; found.run_count < (varies ? RW_COUNT(frame_rates) : 1); found.run_count++) {
        test_run run = {.test = all->tests.count,
                        .frame_rate = frame_rates[found.run_count],
                        .output.allocator = &all->allocator};
        if (!rw_array_push(&all->allocator, &all->runs, run))
            return false;
    }
    return rw_array_push(&all->allocator, &all->tests, found);
}

static bool is_script(const char *file) {
    return rw_ends_with(file, ".lua") || rw_ends_with(file, ".luau") || rw_ends_with(file, ".as");
}

/* False after a report, also if there is none. */
static bool find_tests(suite *all) {
    rw_files files = rw_default_files();
    const char *path = rw_command_line_path(all->line);
    rw_project_root root;
    char folder[RW_PATH_SIZE];
    rw_listing listing = {0};
    rw_status status = rw_find_project_root(&files, path, &root);
    if (status == RW_OK)
        status = rw_path_join(root.folder, "tests", folder)
                     ? rw_folder_list(&files, &all->arena, folder, &listing)
                     : RW_LIMIT;
    for (uint32_t i = 0; status == RW_OK && i < listing.count; i++) {
        if (is_script(listing.names[i]) && !add_test(all, folder, listing.names[i]))
            status = RW_NO_MEMORY;
    }
    const char *only = rw_command_line_option(all->line, "--only");
    if (status != RW_OK)
        fprintf(stderr, "%s: error: cannot look for tests: %s\n", path, rw_status_text(status));
    else if (all->tests.count == 0 && only)
        fprintf(stderr, "%s: error: no test has '%s' in its name\n", folder, only);
    else if (all->tests.count == 0)
        fprintf(stderr, "%s: error: no test found: it has no .lua or .as file\n", folder);
    return status == RW_OK && all->tests.count > 0;
}

static bool find_program(suite *all) {
    rw_files files = rw_default_files();
    const char *own = rw_command_line_option(all->line, "--program");
    if (own ? files.resolve(files.user, own, all->program) == RW_OK : rw_program_path(all->program))
        return true;
    fprintf(stderr, "%s: error: cannot find the program\n", own ? own : "rowan");
    return false;
}

/* `--trust` has been remembered by now, so each process finds the project trusted. */
static void start(const suite *all, test_run *run) {
    const test *subject = &all->tests.items[run->test];
    const char *options[][2] = {{"--test", subject->path},
                                {"--seconds", all->seconds},
                                {"--input", subject->input},
                                {"--frame-rate", run->frame_rate}};
    const char *words[2 * RW_COUNT(options) + 7] = {all->program};
    size_t count = 1;
    if (!rw_command_line_option(all->line, "--program"))
        words[count++] = "run";
    words[count++] = "--headless";
    for (size_t i = 0; i < RW_COUNT(options); i++) {
        if (options[i][1]) {
            words[count++] = options[i][0];
            words[count++] = options[i][1];
        }
    }
    if (all->line->engine.world.strict)
        words[count++] = "--strict";
    words[count++] = "--";
    words[count] = rw_command_line_path(all->line);
    run->result = rw_process_run_for(words, all->timeout, OUTPUT_KEPT, &run->output);
}

static bool has_passed(const test_run *run) {
    return run->result.ending == RW_PROCESS_EXITED && run->result.code == 0;
}

static void describe_failure(const suite *all, const test_run *run, rw_buffer *out) {
    const char *indent = run->frame_rate ? "    " : "  ";
    if (run->frame_rate)
        rw_buffer_format(out, "  with --frame-rate %s:\n", run->frame_rate);
    if (run->result.has_dropped_output)
        rw_buffer_format(out, "%s(earlier output is left out)\n", indent);
    const char *text = rw_buffer_text(&run->output);
    for (const char *end = text + run->output.length; text < end;) {
        const char *line_end = memchr(text, '\n', (size_t)(end - text));
        size_t length = (size_t)((line_end ? line_end : end) - text);
        rw_buffer_add_text(out, indent);
        rw_buffer_add(out, text, length);
        rw_buffer_add_char(out, '\n');
        text += length + (line_end != NULL);
    }
    int code = run->result.code;
    if (run->result.ending == RW_PROCESS_TIMED_OUT)
        rw_buffer_format(out, "%sthe test was stopped after %g s of real time; see --timeout\n",
                         indent, all->timeout);
    else if (run->result.ending == RW_PROCESS_SIGNALLED)
        rw_buffer_format(out,
                         code < 0 ? "%sthe game crashed with exception %X\n"
                                  : "%sthe game was ended by signal %d\n",
                         indent, code);
    else if (run->result.ending == RW_PROCESS_NOT_STARTED)
        rw_buffer_format(out, "%scannot start '%s' (errno %d)\n", indent, all->program, code);
    else if (code != RW_EXIT_FAULT || run->output.length == 0)
        rw_buffer_format(out, "%sthe game quit with status %d\n", indent, code);
}

/* A test that fails in its plain run shows only that run's errors. */
static void report(suite *all, const test *subject) {
    rw_buffer rates = {.allocator = &all->allocator};
    rw_buffer details = {.allocator = &all->allocator};
    rw_junit_case result = {.name = subject->name, .details = &details};
    test_run *runs = &all->runs.items[subject->first_run];
    for (test_run *run = runs; run < runs + subject->run_count; run++) {
        result.seconds += run->result.seconds;
        if (!has_passed(run) && (run == runs || has_passed(runs)))
            describe_failure(all, run, &details);
        if (!has_passed(run) && subject->run_count > 1)
            rw_buffer_format(&rates, "%s%s", result.failure ? ", " : "at frame rates: ",
                             run->frame_rate ? run->frame_rate : "default");
        if (!has_passed(run))
            result.failure = rates.length ? rw_buffer_text(&rates) : "failed";
        rw_buffer_free(&run->output);
    }
    printf("%s %s%s%s\n", result.failure ? "FAIL" : "ok  ", subject->name, rates.length ? " " : "",
           rw_buffer_text(&rates));
    fwrite(rw_buffer_text(&details), 1, details.length, stdout);
    fflush(stdout);
    rw_junit_add(&all->cases, &result);
    all->failed += result.failure != NULL;
    all->seconds_spent += result.seconds;
    rw_buffer_free(&rates);
    rw_buffer_free(&details);
}

/* Tests are reported by name, whichever ends first. */
static void run_and_report(void *user, uint32_t number) {
    suite *all = user;
    start(all, &all->runs.items[number]);
    rw_mutex_lock(&all->lock);
    all->tests.items[all->runs.items[number].test].runs_done++;
    for (; all->reported < all->tests.count; all->reported++) {
        const test *next = &all->tests.items[all->reported];
        if (next->runs_done < next->run_count)
            break;
        report(all, next);
    }
    rw_mutex_unlock(&all->lock);
}

static bool write_junit(const suite *all, const char *path) {
    rw_buffer text = {.allocator = &all->allocator, .failed = all->cases.failed};
    rw_junit_begin(&text, all->tests.count, all->failed, all->seconds_spent);
    rw_buffer_add(&text, rw_buffer_text(&all->cases), all->cases.length);
    rw_junit_end(&text);
    return rw_cli_emit(&text, path);
}

static bool read_limits(suite *all, uint32_t *jobs) {
    double seconds = 0;
    double count = rw_processor_count() > 2 ? rw_processor_count() : 2;
    const char *given = rw_command_line_option(all->line, "--seconds");
    all->seconds = given ? given : default_seconds;
    all->timeout = DEFAULT_TIMEOUT;
    bool fine = rw_command_line_amount(all->line, "--seconds", 0.001, &seconds) &&
                rw_command_line_amount(all->line, "--timeout", 0.001, &all->timeout) &&
                rw_command_line_amount(all->line, "--jobs", 1, &count);
    *jobs = fine && count < RW_MAX_THREADS ? (uint32_t)count : RW_MAX_THREADS;
    return fine;
}

static int run(const rw_command_line *line) {
    suite all = {.line = line, .allocator = rw_default_allocator()};
    rw_mutex_init(&all.lock);
    all.arena.allocator = all.cases.allocator = &all.allocator;
    rw_workers workers = {0};
    if (!read_limits(&all, &workers.threads))
        return RW_EXIT_USAGE;
    bool fine = find_program(&all) && find_tests(&all);
    if (fine)
        rw_workers_run(&workers, &all.allocator, all.runs.count, run_and_report, &all);
    printf("%u passed, %u failed\n", all.reported - all.failed, all.failed);
    const char *junit = rw_command_line_option(line, "--junit");
    fine &= !junit || write_junit(&all, junit);
    rw_workers_free(&workers, &all.allocator);
    rw_buffer_free(&all.cases);
    rw_array_free(&all.allocator, &all.runs);
    rw_array_free(&all.allocator, &all.tests);
    rw_arena_free(&all.arena);
    return fine && all.failed == 0 ? RW_EXIT_FINE : RW_EXIT_FAULT;
}

static void print_details(void) {
    puts("\nEach .lua and .as file in tests/ runs headless, in a process of its own. Subfolders\n"
         "are left out. NAME.input beside a test is its input, and such a test is not varied.");
}

static const rw_option options[] = {
    {"--only", "TEXT", "Run the tests that have this in their name"},
    {"--vary", NULL, "Run each again at 24, 59 and 144 frames a second, and with uneven frames"},
    {"--program", "FILE", "Run them in the game's own program, which calls rw_main"},
    {"--junit", "FILE", "Save the results as JUnit XML"},
    {"--seconds", "N", "Fail a test after N seconds of frames (600)"},
    {"--timeout", "SECONDS", "Fail a test after this much real time (120)"},
    {"--jobs", "N", "How many run at once; by default one for each processor, and at least 2"},
    {0},
};

const rw_cli_command rw_test_command = {"test",
                                        "[PATH]",
                                        0,
                                        1,
                                        "Run a project's gameplay tests",
                                        .options = options,
                                        .run = run,
                                        .print_details = print_details,
                                        .flags = RW_COMMAND_LOADS_PLUGINS};
