/* As much of Criterion as the tests use, for Windows, for which Debian has none. runner.c runs each
 * test in a process of its own, as Criterion does. */
#ifndef TESTS_WINDOWS_CRITERION_CRITERION_H
#define TESTS_WINDOWS_CRITERION_CRITERION_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct criterion_test_params {
    size_t size;
    void *params;
    size_t length;
    void (*cleanup)(struct criterion_test_params *);
};

/* With no body, it holds a suite's `init` and `fini`. */
typedef struct test_entry {
    const char *suite, *name;
    void (*body)(void);
    void (*body_with)(void *param);
    struct criterion_test_params (*list_params)(void);
    void (*init)(void), (*fini)(void);
    double timeout;
    struct test_entry *next;
} test_entry;

void add_test_entry(test_entry *entry);
void fail_check(bool is_fatal, const char *file, int line, const char *check, const char *format,
                ...);
_Noreturn void skip_test(void);
bool are_near(double first, double second, double most);
bool are_same_text(const char *first, const char *second);

#define CR_ENTER(id, ...)                                                                          \
    __attribute__((constructor)) static void enter_##id(void) {                                    \
        static test_entry entry = {__VA_ARGS__};                                                   \
        add_test_entry(&entry);                                                                    \
    }

#define TestSuite(group, ...) CR_ENTER(group, .suite = #group, __VA_ARGS__) struct test_entry
#define Test(group, id, ...)                                                                       \
    static void group##_##id##_body(void);                                                         \
    CR_ENTER(group##_##id, #group, #id, .body = group##_##id##_body, __VA_ARGS__)                  \
    static void group##_##id##_body(void)

#define ParameterizedTestParameters(group, id)                                                     \
    static struct criterion_test_params group##_##id##_params(void)
#define ParameterizedTest(param, group, id)                                                        \
    static void group##_##id##_body(param);                                                        \
    CR_ENTER(group##_##id, #group, #id, .body_with = (void (*)(void *))group##_##id##_body,        \
             .list_params = group##_##id##_params)                                                 \
    static void group##_##id##_body(param)
#define cr_make_param_array(type, ...) ((struct criterion_test_params){sizeof(type), __VA_ARGS__})

#define CR_CHECK(is_fatal, is_true, ...)                                                           \
    ((is_true) ? (void)0 : fail_check(is_fatal, __FILE__, __LINE__, #is_true, "" __VA_ARGS__))

#define cr_assert(is_true, ...) CR_CHECK(true, is_true, __VA_ARGS__)
#define cr_assert_fail(...) cr_assert(false, __VA_ARGS__)
#define cr_assert_not(a, ...) cr_assert(!(a), __VA_ARGS__)
#define cr_assert_null(a, ...) cr_assert((a) == NULL, __VA_ARGS__)
#define cr_assert_not_null(a, ...) cr_assert((a) != NULL, __VA_ARGS__)
#define cr_assert_eq(a, b, ...) cr_assert((a) == (b), __VA_ARGS__)
#define cr_assert_neq(a, b, ...) cr_assert((a) != (b), __VA_ARGS__)
#define cr_assert_lt(a, b, ...) cr_assert((a) < (b), __VA_ARGS__)
#define cr_assert_leq(a, b, ...) cr_assert((a) <= (b), __VA_ARGS__)
#define cr_assert_gt(a, b, ...) cr_assert((a) > (b), __VA_ARGS__)
#define cr_assert_geq(a, b, ...) cr_assert((a) >= (b), __VA_ARGS__)
#define cr_assert_float_eq(a, b, most, ...) cr_assert(are_near(a, b, most), __VA_ARGS__)
#define cr_assert_str_eq(a, b, ...) cr_assert(are_same_text(a, b), __VA_ARGS__)
#define cr_assert_str_empty(a, ...) cr_assert_str_eq(a, "", __VA_ARGS__)
#define cr_assert_arr_eq(a, b, size, ...) cr_assert(memcmp(a, b, size) == 0, __VA_ARGS__)

#define cr_expect(is_true, ...) CR_CHECK(false, is_true, __VA_ARGS__)
#define cr_expect_fail(...) cr_expect(false, __VA_ARGS__)
#define cr_expect_not(a, ...) cr_expect(!(a), __VA_ARGS__)
#define cr_expect_null(a, ...) cr_expect((a) == NULL, __VA_ARGS__)
#define cr_expect_not_null(a, ...) cr_expect((a) != NULL, __VA_ARGS__)
#define cr_expect_eq(a, b, ...) cr_expect((a) == (b), __VA_ARGS__)
#define cr_expect_neq(a, b, ...) cr_expect((a) != (b), __VA_ARGS__)
#define cr_expect_lt(a, b, ...) cr_expect((a) < (b), __VA_ARGS__)
#define cr_expect_leq(a, b, ...) cr_expect((a) <= (b), __VA_ARGS__)
#define cr_expect_gt(a, b, ...) cr_expect((a) > (b), __VA_ARGS__)
#define cr_expect_geq(a, b, ...) cr_expect((a) >= (b), __VA_ARGS__)
#define cr_expect_float_eq(a, b, most, ...) cr_expect(are_near(a, b, most), __VA_ARGS__)
#define cr_expect_str_eq(a, b, ...) cr_expect(are_same_text(a, b), __VA_ARGS__)
#define cr_expect_str_empty(a, ...) cr_expect_str_eq(a, "", __VA_ARGS__)
#define cr_expect_arr_eq(a, b, size, ...) cr_expect(memcmp(a, b, size) == 0, __VA_ARGS__)

#define cr_skip(...) skip_test()
#define cr_skip_test cr_skip
#define cr_log_info(...) fprintf(stderr, __VA_ARGS__)
#define cr_log_warn cr_log_info
#define cr_log_error cr_log_info
#define cr_malloc malloc
#define cr_calloc calloc
#define cr_free free

#endif
