/* Stories: small games, written out as text, with what they must print.
 *
 * A `.stories` file holds many. `=== NAME` starts one, in an empty project whose scene has the
 * script main.lua. Each step is a line that starts with `--- `, and the lines below it:
 *
 *   --- PATH          saves the lines as that file
 *   --- run ARGS      `rowan run --headless ARGS`; the lines are its output, errors included, and
 *                     then `exit N` unless that is 0
 *   --- play N        runs N frames in this process with hot reload, starting the game if need be;
 *                     the lines are what they print and report
 *   --- $ COMMAND     the same as `run`, for a line of the shell
 *   --- is PATH       the file has exactly these lines
 *   --- status N      the exit status that `play` has come to
 *   --- holds PATH    the file has these lines, in this order, among others
 *   --- same A B      the files are equal
 *   --- copy A B      copies the file tests/A, or what is in that folder, to B
 *   --- rename A B
 *   --- link A B      makes B a symbolic link to A
 *
 * In expected lines `*` stands for any text. A story whose name has `(Linux)` is not for Windows.
 */
#ifndef TESTS_LUA_STORY_H
#define TESTS_LUA_STORY_H

#include <criterion/criterion.h>
#include <criterion/parameterized.h>

typedef struct story_place {
    char name[128];
    size_t start, length;
} story_place;

struct criterion_test_params story_list(const char *file);
void story_tell(const char *file, const story_place *place);

/* A test for each story of tests/FOLDER/TOPIC.stories. */
#define STORY_FILE(folder, topic) SOURCE_FOLDER "/tests/" #folder "/" #topic ".stories"
#define STORIES(folder, topic)                                                                     \
    ParameterizedTestParameters(folder, topic) {                                                   \
        return story_list(STORY_FILE(folder, topic));                                              \
    }                                                                                              \
    ParameterizedTest(story_place *place, folder, topic) {                                         \
        story_tell(STORY_FILE(folder, topic), place);                                              \
    }

#endif
