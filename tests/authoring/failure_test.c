/* Memory that runs out, and disks that fail, at each point in turn. */
#include "authoring/desk.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

WORKSHOP_SUITE(edit_failures);

static const char *const scene = "scenes/headers.toml";

/* Without scripts' own memory, and quick to set up. */
static rw_session_options lean_options(void) {
    rw_session_options options = desk_options(shop);
    options.engine.plugins = workshop_plugins();
    return options;
}

Test(edit_failures, each_allocation_of_opening) {
    desk_furnish();
    workshop_write("scenes/entities.toml",
                   "[[entity]]\ntag = 'A'\nmodel = 'cube'\nmodel_id = 1\ncolor = 0xFF\n"
                   "[[entity]]\nmodel_id = 1\nscript = 'a.lua'\nscript_var_x = '1'\n");
    const char *paths[] = {scene, "scenes/lines.ron", "scenes/entities.toml"};
    rw_session_options options = lean_options();
    for (size_t i = 0; i < RW_COUNT(paths); i++) {
        rw_session *session;
        shop->memory = (test_memory){0};
        cr_assert_eq(rw_session_open(paths[i], &options, &session), RW_OK);
        size_t count = shop->memory.calls;
        char *expected = desk_dump(rw_session_engine(session));
        rw_session_close(session);
        for (size_t failing = 1; failing <= count; failing++) {
            shop->memory = (test_memory){.fail_at = failing};
            rw_status status = rw_session_open(paths[i], &options, &session);
            shop->memory.fail_at = 0;
            char *dump = status == RW_OK ? desk_dump(rw_session_engine(session)) : NULL;
            cr_assert(dump ? strcmp(dump, expected) == 0 : status == RW_NO_MEMORY,
                      "%s, allocation %zu: %d", paths[i], failing, status);
            free(dump);
            rw_session_close(session);
            cr_assert_eq(shop->memory.live, 0, "%s, allocation %zu", paths[i], failing);
        }
        free(expected);
    }
}

/* The text, and the world that goes with it. */
static char *state_of(rw_session *session) {
    char *text = desk_text(session);
    char *dump = desk_dump(rw_session_engine(session));
    char *state;
    cr_assert_gt(asprintf(&state, "%s\n%s", text, dump), 0);
    free(text);
    free(dump);
    return state;
}

static char *run_failing(const char *line, size_t failing, size_t *calls) {
    rw_session_options options = lean_options();
    rw_session *session;
    cr_assert_eq(rw_session_open(scene, &options, &session), RW_OK);
    char *before = state_of(session);
    size_t start = shop->memory.calls;
    shop->memory.fail_at = failing ? start + failing : 0;
    rw_status status = rw_edit_run(session, line);
    shop->memory.fail_at = 0;
    *calls = shop->memory.calls - start;
    char *after = state_of(session);
    cr_assert(status == RW_OK || (failing && strcmp(before, after) == 0),
              "%s, allocation %zu: %s\n%s", line, failing, shop->log.text, after);
    rw_session_close(session);
    cr_assert_eq(shop->memory.live, 0, "%s, allocation %zu", line, failing);
    shop->log = (test_log){0};
    free(before);
    if (status == RW_OK)
        return after;
    free(after);
    return NULL;
}

Test(edit_failures, each_allocation_of_a_command_leaves_all_or_nothing) {
    static const char *const lines[] = {
        "set Post/Glass light.range 2",
        "rename Floor/Lamp Torch",
        "reparent Floor/Lamp Post/Glass",
        "duplicate Floor/Lamp/Bulb Post",
        "delete Floor",
        "paste prefabs/pair.ron Floor",
        "save-prefab Floor/Lamp/Bulb bulb",
        "apply-override Post light.range",
        "set-project layers ['Air']",
    };
    desk_furnish();
    for (size_t i = 0; i < RW_COUNT(lines); i++) {
        size_t count;
        size_t unused;
        char *expected = run_failing(lines[i], 0, &count);
        for (size_t failing = 1; failing <= count; failing += 1 + (failing > 200) * 6) {
            char *state = run_failing(lines[i], failing, &unused);
            cr_assert(!state || strcmp(state, expected) == 0, "%s, allocation %zu:\n%s", lines[i],
                      failing, state);
            free(state);
        }
        free(expected);
    }
}

Test(edit_failures, each_allocation_of_saving_a_prefab_leaves_its_instances_sound) {
    static const char prefab[] =
        "[[nodes]]\nname = 'Lamp'\n[[nodes]]\nname = 'Bulb'\nparent = 'Lamp'\n";
    rw_session_options options = lean_options();
    for (size_t failing = 1, calls = 1; failing <= calls; failing++) {
        workshop_write("prefabs/lamp.toml", prefab);
        workshop_write("scenes/a.toml",
                       "[[nodes]]\nid = 'one'\nprefab = 'lamp'\n[[nodes]]\nparent = 'one/Bulb'\n");
        rw_session *session;
        cr_assert_eq(rw_session_open("prefabs/lamp.toml", &options, &session), RW_OK);
        cr_assert_eq(rw_edit_run(session, "delete Lamp/Bulb"), RW_OK);
        size_t start = shop->memory.calls;
        shop->memory.fail_at = start + failing;
        bool is_saved = rw_session_save(session) == RW_OK;
        shop->memory.fail_at = 0;
        calls = is_saved && shop->memory.calls - start < failing ? 0 : failing + 1;
        rw_session_close(session);
        /* Opening the project finishes a save that was stopped half way. */
        cr_assert_eq(rw_session_open("scenes/a.toml", &options, &session), RW_OK);
        cr_assert(rw_session_was_sound(session), "allocation %zu: %s", failing, shop->log.text);
        char *text = desk_text(session);
        cr_assert(!is_saved || !strstr(text, "Bulb"), "allocation %zu: %s", failing, text);
        free(text);
        rw_session_close(session);
        cr_assert_eq(shop->memory.live, 0, "allocation %zu", failing);
        shop->log = (test_log){0};
    }
}

/* A disk that fails one call, or with `crashes` that one and all after it. A failed write leaves
 * half its bytes. */
typedef struct failing_disk {
    rw_files real;
    size_t calls, fail_at;
    bool crashes, has_failed;
} failing_disk;

static bool fails(failing_disk *disk) {
    bool does = ++disk->calls == disk->fail_at || (disk->crashes && disk->has_failed);
    disk->has_failed |= does;
    return does;
}

#define PASS_ON(call, ...)                                                                         \
    return fails(user) ? RW_IO : ((failing_disk *)user)->real.call(NULL, __VA_ARGS__)

static rw_status disk_stat(void *user, const char *path, rw_file_info *info) {
    PASS_ON(stat, path, info);
}

static rw_status disk_read(void *user, const char *path, void *bytes, size_t *size) {
    PASS_ON(read, path, bytes, size);
}

static rw_status disk_write(void *user, const char *path, const void *bytes, size_t size) {
    failing_disk *disk = user;
    bool had_crashed = disk->crashes && disk->has_failed;
    bool does_fail = fails(disk);
    rw_status status =
        had_crashed ? RW_IO : disk->real.write(NULL, path, bytes, does_fail ? size / 2 : size);
    return does_fail ? RW_NO_SPACE : status;
}

static rw_status disk_rename(void *user, const char *from, const char *to) {
    PASS_ON(rename, from, to);
}

static rw_status disk_remove(void *user, const char *path) {
    PASS_ON(remove, path);
}

static rw_status disk_make_folder(void *user, const char *path) {
    PASS_ON(make_folder, path);
}

static rw_status disk_resolve(void *user, const char *path, char resolved[RW_PATH_SIZE]) {
    PASS_ON(resolve, path, resolved);
}

/* Every file of the project with its contents, hidden ones too. */
static char *list_files(void) {
    rw_allocator allocator = rw_default_allocator();
    rw_buffer out = {.allocator = &allocator};
    const char *paths[] = {scene, "project.toml", "prefabs/lamp.toml", "new/folder/bulb.toml",
                           "terrain.png"};
    for (size_t i = 0; i < RW_COUNT(paths); i++) {
        char draft[64];
        snprintf(draft, sizeof draft, "%s.rowan-new", paths[i]);
        char *text = desk_read(paths[i]);
        rw_buffer_format(&out, "%s: %s%s\n", paths[i], text,
                         access(draft, F_OK) == 0 ? " and a draft" : "");
        free(text);
    }
    return out.bytes;
}

static rw_session *open_and_edit(failing_disk *disk) {
    static const char *const lines[] = {"apply-override Post light.range",
                                        "save-prefab Floor/Lamp/Bulb new/folder/bulb.toml",
                                        "set-project title 'New'"};
    desk_furnish();
    workshop_write("terrain.png", "flat");
    remove("new/folder/bulb.toml");
    rmdir("new/folder");
    rmdir("new");
    rw_session_options options = lean_options();
    options.engine.world.files =
        (rw_files){disk_stat,        disk_read,       disk_write,   disk_rename, disk_remove,
                   disk_make_folder, disk->real.list, disk_resolve, disk};
    rw_session *session;
    cr_assert_eq(rw_session_open(scene, &options, &session), RW_OK);
    for (size_t i = 0; i < RW_COUNT(lines); i++)
        cr_assert_eq(rw_edit_run(session, lines[i]), RW_OK, "%s", shop->log.text);
    cr_assert_eq(rw_edit_write_file(session, "terrain.png", "hills", 5), RW_OK);
    shop->log = (test_log){0};
    return session;
}

static void expect_files(const char *one, const char *other, size_t failing) {
    char *files = list_files();
    cr_assert(strcmp(files, one) == 0 || strcmp(files, other) == 0, "call %zu:\n%s", failing,
              files);
    free(files);
}

/* After a crash the next start sees to the files. After a mere failure, saving again does. */
static void fail_each_file_call(bool crashes) {
    failing_disk disk = {.real = rw_default_files()};
    rw_session *session = open_and_edit(&disk);
    char *old = list_files();
    size_t start = disk.calls;
    cr_assert_eq(rw_session_save(session), RW_OK);
    size_t count = disk.calls - start;
    char *new = list_files();
    rw_session_close(session);
    size_t failures = 0;
    for (size_t failing = 1; failing <= count; failing++) {
        disk = (failing_disk){.real = rw_default_files(), .crashes = crashes};
        session = open_and_edit(&disk);
        disk.fail_at = disk.calls + failing;
        bool is_saved = rw_session_save(session) == RW_OK;
        failures += !is_saved;
        cr_assert(is_saved != rw_session_is_modified(session) &&
                      is_saved == (shop->log.errors == 0),
                  "call %zu", failing);
        if (!crashes)
            cr_assert_eq(rw_session_save(session), RW_OK, "call %zu: %s", failing, shop->log.text);
        rw_session_close(session);
        rw_session_close(desk_open(shop, scene));
        expect_files(new, crashes && !is_saved ? old : new, failing);
    }
    cr_expect_gt(failures, 20);
    free(old);
    free(new);
}

Test(edit_failures, a_crash_at_each_file_call_of_a_save) {
    fail_each_file_call(true);
}

Test(edit_failures, a_failure_of_each_file_call_of_a_save) {
    fail_each_file_call(false);
}

Test(edit_failures, a_file_that_has_changed_on_the_disk_is_not_overwritten) {
    desk_furnish();
    rw_session *session = desk_open(shop, scene);
    cr_assert_eq(rw_edit_run(session, "add Mine"), RW_OK);
    cr_assert_eq(rw_edit_run(session, "set-project title 'Mine'"), RW_OK);
    workshop_write(scene, "# theirs\n");
    cr_expect_eq(rw_session_save(session), RW_EXISTS);
    expect_said(shop, "error: cannot save: the file has changed on the disk");
    cr_expect(rw_session_is_modified(session));
    char *texts[] = {desk_read(scene), desk_read("project.toml")};
    expect_same(texts[0], "# theirs\n");
    expect_same(texts[1], "layers = ['Ghosts']\n");
    free(texts[0]);
    free(texts[1]);
    rw_session_close(session);
}

Test(edit_failures, a_journal_cannot_reach_outside_its_project) {
    workshop_write("outside/precious", "kept");
    workshop_write("game/scenes/main.toml", "");
    cr_assert_eq(symlink("../outside", "game/door"), 0);
    const char *paths[] = {"../outside/precious", "door/precious"};
    for (size_t i = 0; i < RW_COUNT(paths); i++) {
        FILE *journal = workshop_create("game/.rowan-journal");
        fprintf(journal, "Rowan was saving these files, and finishes at the next start.\nr%s%c%c",
                paths[i], 0, 0);
        fclose(journal);
        cr_expect_neq(workshop_open(shop, "game"), RW_OK);
        expect_said(shop, "cannot finish a save that was interrupted");
        cr_expect_eq(access("outside/precious", F_OK), 0);
    }
}
