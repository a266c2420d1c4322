/* A project in a temporary folder, and an engine that has opened it. */
#ifndef TESTS_SCENE_WORKSHOP_H
#define TESTS_SCENE_WORKSHOP_H

#include "rowan/extend/buffer.h"
#include "rowan/rowan.h"
#include "support/doubles.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

typedef struct workshop {
    char folder[64];
    test_memory memory;
    test_log log;
    rw_engine *engine;
    rw_world *world;
    rw_library *library;
    char *text; /* the last that a function below gave */
} workshop;

/* Makes the folder, and makes it the working folder, so that diagnostics have short paths. */
void workshop_start(workshop *shop);

/* Removes the folder, and expects every allocation to have been freed. */
void workshop_end(workshop *shop);

/* These make the file's folders. */
FILE *workshop_create(const char *path);
void workshop_write(const char *path, const char *text);

/* Only the renderer's components. */
const rw_plugin *const *workshop_plugins(void);

/* A new engine, with the renderer's components, no nodes and an empty log. */
rw_status workshop_open(workshop *shop, const char *path);
void workshop_close(workshop *shop);

/* Loads a file into a new engine. */
rw_status workshop_load(workshop *shop, const char *path);

/* Writes scenes/main.toml or scenes/main.ron, and loads it. */
rw_status workshop_toml(workshop *shop, const char *text);
rw_status workshop_ron(workshop *shop, const char *text);

/* The node at a path, which must exist. */
rw_node workshop_node(workshop *shop, const char *path);

/* Every node's path in scene order, with spaces between. */
const char *workshop_paths(workshop *shop);

/* `component.property` of a node as JSON, with a node as its path; "absent" without the component.
 * For `script` alone, the list of scripts. */
const char *workshop_value(workshop *shop, const char *path, const char *key);

const char *workshop_dump(workshop *shop);

/* What Criterion's assertions say on a failure names the caller's line, so these are macros. */
#define expect_text(whole, part) cr_expect(strstr(whole, part), "no \"%s\" in: %s", part, whole)
#define expect_said(shop, part) expect_text((shop)->log.text, part)
#define expect_silence(shop) cr_expect_str_eq((shop)->log.text, "", "%s", (shop)->log.text)
#define expect_same(text, expected)                                                                \
    cr_expect(strcmp(text, expected) == 0, "%s is not %s", text, expected)
#define expect_value(shop, path, key, expected)                                                    \
    expect_same(workshop_value(shop, path, key), expected)

void workshop_expect_place(workshop *shop, const char *path, rw_vec3 world_position);

/* Declares a suite whose tests each have a fresh `shop`. Criterion gives each its own process. */
#define WORKSHOP_SUITE(name)                                                                       \
    static workshop shop[1];                                                                       \
    static void start_shop(void) {                                                                 \
        workshop_start(shop);                                                                      \
    }                                                                                              \
    static void end_shop(void) {                                                                   \
        workshop_end(shop);                                                                        \
    }                                                                                              \
    TestSuite(name, .init = start_shop, .fini = end_shop)

#endif
