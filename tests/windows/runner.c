/* `rowan-tests.exe [PATTERN]` runs the tests whose SUITE/NAME matches, each in a child process. */
#include "platform/files.h"
#include "platform/folders.h"
#include "platform/process.h"
#include "platform/terminal.h"
#include "platform/threads.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdarg.h>
#include <stdatomic.h>

enum {
    SKIPPED = 77,
    MOST_CASES = 4096,
    MOST_THREADS = 16,
};

typedef struct test_case {
    const test_entry *test;
    size_t param;
} test_case;

static test_entry *entries;
static bool has_failed;
static test_case cases[MOST_CASES];
static size_t case_count;
static atomic_size_t next_case, passed, skipped;

void add_test_entry(test_entry *entry) {
    entry->next = entries;
    entries = entry;
}

void fail_check(bool is_fatal, const char *file, int line, const char *check, const char *format,
                ...) {
    char text[8192];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    printf("%s:%d: %s\n", file, line, *text ? text : check);
    has_failed = true;
    if (is_fatal)
        exit(1);
}

void skip_test(void) {
    exit(has_failed ? 1 : SKIPPED);
}

bool are_near(double first, double second, double most) {
    return fabs(first - second) <= most;
}

bool are_same_text(const char *first, const char *second) {
    return first && second && strcmp(first, second) == 0;
}

static int run_here(const char *suite, const char *name, size_t param) {
    test_entry own = {0};
    test_entry shared = {0};
    for (const test_entry *entry = entries; entry; entry = entry->next) {
        if (strcmp(entry->suite, suite) == 0 && (!entry->name || strcmp(entry->name, name) == 0))
            *(entry->name ? &own : &shared) = *entry;
    }
    struct criterion_test_params params =
        own.list_params ? own.list_params() : (struct criterion_test_params){0};
    void (*before[])(void) = {shared.init, own.init, own.body};
    void (*after[])(void) = {own.fini, shared.fini};
    for (size_t i = 0; i < 3; i++) {
        if (before[i])
            before[i]();
    }
    if (own.body_with)
        own.body_with((char *)params.params + param * params.size);
    for (size_t i = 0; i < 2; i++) {
        if (after[i])
            after[i]();
    }
    return has_failed || !own.name;
}

static void run_cases(void *program) {
    rw_allocator allocator = rw_default_allocator();
    for (size_t i; (i = next_case++) < case_count;) {
        const test_entry *test = cases[i].test;
        char param[24];
        snprintf(param, sizeof param, "%zu", cases[i].param);
        rw_buffer output = {.allocator = &allocator};
        rw_process_result result = rw_process_run_for(
            (const char *[]){program, test->suite, test->name, param, NULL}, 300, 6000, &output);
        bool has_exited = result.ending == RW_PROCESS_EXITED;
        if (has_exited && result.code == 0)
            passed++;
        else if (has_exited && result.code == SKIPPED)
            skipped++;
        else
            printf("FAILED %s %s %s (%#x after %.0f s)\n%s\n", test->suite, test->name, param,
                   result.code, result.seconds, rw_buffer_text(&output));
        fflush(stdout);
        rw_buffer_free(&output);
    }
}

static void list_cases(const char *pattern) {
    for (const test_entry *entry = entries; entry; entry = entry->next) {
        char name[512];
        snprintf(name, sizeof name, "%s/%s", entry->suite, entry->name);
        if (!entry->name || !rw_path_matches(pattern, name))
            continue;
        size_t count = entry->list_params ? entry->list_params().length : 1;
        for (size_t i = 0; i < count; i++) {
            cr_assert_lt(case_count, MOST_CASES);
            cases[case_count++] = (test_case){entry, i};
        }
    }
}

int main(int count, char **words) {
    rw_streams_open();
    if (count == 4)
        return run_here(words[1], words[2], strtoul(words[3], NULL, 10));
    char program[RW_PATH_SIZE];
    cr_assert(rw_program_path(program));
    list_cases(count > 1 ? words[1] : "*/*");
    rw_thread threads[MOST_THREADS];
    uint32_t thread_count =
        rw_processor_count() < MOST_THREADS ? rw_processor_count() : MOST_THREADS;
    for (uint32_t i = 0; i < thread_count; i++)
        cr_assert(rw_thread_start(&threads[i], run_cases, program));
    for (uint32_t i = 0; i < thread_count; i++)
        rw_thread_join(&threads[i]);
    size_t failed = case_count - passed - skipped;
    printf("%zu passed, %zu skipped, %zu failed\n", (size_t)passed, (size_t)skipped, failed);
    return failed > 0 || (passed == 0 && count == 1);
}
