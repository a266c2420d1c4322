/* A teammate's changes arrive on the disk under an open session. */
#include "authoring/desk.h"
#include "authoring/session/external_changes.h"
#include "rowan/rowan.h"

#include <stdlib.h>

#define SCENE "scenes/main.toml"
#define PREFAB "prefabs/lamp.toml"
#define NODE(name) "[[nodes]]\nid = '" name "'\nname = '" name "'\n"

WORKSHOP_SUITE(edit_pulls);

static void run(rw_session *session, const char *line) {
    cr_assert_eq(rw_edit_run(session, line), RW_OK, "%s: %s", line, shop->log.text);
}

static void pull(rw_session *session, const char *path, const char *text, rw_absorption expected) {
    workshop_write(path, text);
    cr_assert_eq(rw_session_absorb(session), expected, "%s", shop->log.text);
}

static void expect_saved(rw_session *session, const char *path, const char *expected) {
    cr_assert_eq(rw_session_save(session), RW_OK, "%s", shop->log.text);
    char *text = desk_read(path);
    cr_assert(strcmp(text, expected) == 0, "got:\n%s\nexpected:\n%s", text, expected);
    free(text);
}

Test(edit_pulls, undo_takes_back_the_users_edits_and_no_others) {
    workshop_write(SCENE, NODE("A"));
    rw_session *session = desk_open(shop, SCENE);
    run(session, "set A scale 2");
    expect_saved(session, SCENE, NODE("A") "scale = 2\n");
    pull(session, SCENE, NODE("A") "scale = 2\n" NODE("B"), RW_ABSORBED_RELOAD);
    run(session, "set B active false");
    pull(session, SCENE, NODE("A") "scale = 2\ntags = ['x']\n" NODE("B"), RW_ABSORBED_MERGE);
    run(session, "undo");
    cr_expect_not(rw_session_is_modified(session));
    run(session, "undo");
    cr_expect(rw_session_is_modified(session));
    cr_expect_null(rw_session_undo_label(session));
    expect_saved(session, SCENE, NODE("A") "tags = ['x']\n" NODE("B"));
    run(session, "redo");
    run(session, "redo");
    expect_saved(session, SCENE,
                 NODE("A") "scale = 2\ntags = ['x']\n" NODE("B") "active = false\n");
    rw_session_close(session);
}

Test(edit_pulls, undo_leaves_what_the_teammate_has_made_of_a_saved_edit) {
    workshop_write(SCENE, NODE("A") "scale = 1\n" NODE("B"));
    rw_session *session = desk_open(shop, SCENE);
    run(session, "set A scale 2");
    run(session, "set B scale 2");
    cr_assert_eq(rw_session_save(session), RW_OK);
    pull(session, SCENE, NODE("A") "scale = 3\n", RW_ABSORBED_RELOAD);
    run(session, "undo");
    run(session, "undo");
    expect_saved(session, SCENE, NODE("A") "scale = 3\n");
    rw_session_close(session);
}

Test(edit_pulls, undoing_an_edit_that_conflicts_ends_the_conflict) {
    workshop_write(SCENE, NODE("A") "scale = 1\n");
    rw_session *session = desk_open(shop, SCENE);
    run(session, "set A scale 2");
    run(session, "set A active false");
    pull(session, SCENE, NODE("A") "scale = 3\n", RW_ABSORBED_CONFLICTS);
    run(session, "undo");
    char *text = desk_text(session);
    cr_expect(strstr(text, "ours is 2, theirs is 3") && !strstr(text, "active"), "%s", text);
    free(text);
    run(session, "undo");
    expect_saved(session, SCENE, NODE("A") "scale = 3\n");
    rw_session_close(session);
}

Test(edit_pulls, a_prefab_merges_and_is_undone_as_the_scene_is) {
    workshop_write(PREFAB, NODE("Lamp") "light = { range = 1 }\n");
    workshop_write(SCENE, NODE("A") "prefab = 'lamp'\n");
    rw_session *session = desk_open(shop, SCENE);
    run(session, "set A light.range 5");
    run(session, "apply-override A light.range");
    pull(session, PREFAB, NODE("Lamp") "light = { range = 1, intensity = 2 }\n", RW_ABSORBED_MERGE);
    expect_saved(session, PREFAB, NODE("Lamp") "light = { range = 5, intensity = 2 }\n");
    pull(session, PREFAB, NODE("Lamp") "light = { range = 5, intensity = 3 }\n",
         RW_ABSORBED_RELOAD);
    run(session, "undo");
    expect_saved(session, PREFAB, NODE("Lamp") "light = { range = 1, intensity = 3 }\n");
    run(session, "redo");
    pull(session, PREFAB, NODE("Lamp") "light = { range = 6, intensity = 3 }\n",
         RW_ABSORBED_CONFLICTS);
    expect_saved(session, PREFAB,
                 "# MERGE CONFLICT: light.range: ours is 5, theirs is 6, the base was 1\n" NODE(
                     "Lamp") "light = { range = 5, intensity = 3 }\n");
    rw_session_close(session);
}

Test(edit_pulls, the_project_file_merges_by_its_keys) {
    workshop_write("project.toml", "title = 'Old'\n");
    workshop_write(SCENE, NODE("A"));
    rw_session *session = desk_open(shop, SCENE);
    run(session, "set-project title 'Mine'");
    run(session, "set-project tick_rate 30");
    pull(session, "project.toml", "title = 'Yours'\nlayers = ['Ground']\n", RW_ABSORBED_CONFLICTS);
    run(session, "set A layer 'Ground'");
    run(session, "resolve project.toml title theirs");
    expect_saved(session, "project.toml",
                 "title = 'Yours'\ntick_rate = 30\nlayers = [\"Ground\"]\n");
    rw_session_close(session);
}

Test(edit_pulls, a_file_that_cannot_be_merged_stays_the_teammates) {
    workshop_write("map.raw", "base");
    workshop_write(SCENE, NODE("A"));
    rw_session *session = desk_open(shop, SCENE);
    cr_assert_eq(rw_edit_write_file(session, "map.raw", "mine", 4), RW_OK);
    pull(session, "map.raw", "theirs", RW_ABSORBED_FAILURE);
    cr_assert_eq(rw_session_save(session), RW_EXISTS);
    cr_assert_eq(rw_session_set_aside(session, &(bool){false}), RW_OK);
    expect_saved(session, "map.raw.mine", "mine");
    run(session, "undo");
    expect_saved(session, "map.raw", "theirs");
    rw_session_close(session);
}

Test(edit_pulls, a_move_before_a_pull_is_undone_in_what_was_pulled) {
    workshop_write("a.lua", "");
    workshop_write(SCENE, NODE("A") "script = 'a.lua'\n");
    rw_session *session = desk_open(shop, SCENE);
    cr_assert_eq(rw_edit_move_file(session, "a.lua", "b.lua"), RW_OK);
    pull(session, SCENE, NODE("A") "script = 'b.lua'\n" NODE("B") "script = 'b.lua'\n",
         RW_ABSORBED_RELOAD);
    run(session, "undo");
    expect_saved(session, SCENE, NODE("A") "script = 'a.lua'\n" NODE("B") "script = 'a.lua'\n");
    rw_session_close(session);
}

Test(edit_pulls, random_edits_among_pulls_are_all_undone_and_all_redone) {
    desk_furnish();
    for (uint64_t round = 0, seed = 1; round < 3; round++) {
        for (const desk_sample *sample = desk_samples; sample->path; sample++) {
            workshop_write(sample->path, sample->text);
            rw_session *session = desk_open(shop, sample->path);
            uint32_t nodes = rw_world_node_count(rw_engine_world(rw_session_engine(session)));
            for (int step = 0; step < 24; step++) {
                char line[512];
                desk_random_command(session, &seed, line);
                rw_edit_run(session, line);
                if (step % 8 == 3)
                    cr_assert_eq(rw_session_save(session), RW_OK);
                if (step % 6 != 5)
                    continue;
                rw_session_options options = desk_options(shop);
                options.engine.seed = seed;
                rw_session *teammate;
                cr_assert_eq(rw_session_open(sample->path, &options, &teammate), RW_OK);
                snprintf(line, sizeof line, "add Pulled%d", step);
                run(teammate, line);
                cr_assert_eq(rw_session_save(teammate), RW_OK);
                rw_session_close(teammate);
                cr_assert_neq(rw_session_absorb(session), RW_ABSORBED_FAILURE, "%s",
                              shop->log.text);
                nodes++;
            }
            char *last = desk_text(session);
            for (int pass = 0; pass < 2; pass++) {
                while (rw_session_undo_label(session)) {
                    shop->log = (test_log){0};
                    cr_assert_eq(rw_session_undo(session), RW_OK, "%s", shop->log.text);
                    cr_assert_null(strstr(shop->log.text, "stays as it is"));
                }
                char *first = desk_text(session);
                cr_assert_eq(rw_world_node_count(rw_engine_world(rw_session_engine(session))),
                             nodes, "%s", first);
                cr_assert(strstr(first, "Pulled5") && strstr(first, "Pulled23"), "%s", first);
                while (rw_session_redo(session) == RW_OK)
                    continue;
                char *again = desk_text(session);
                cr_assert_str_eq(again, last);
                free(first);
                free(again);
            }
            free(last);
            rw_session_close(session);
        }
    }
}
