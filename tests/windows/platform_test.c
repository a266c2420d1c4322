/* What only Windows does to a program. */
#include "core/base/files.h"
#include "lua/stage.h"
#include "platform/clock.h"
#include "platform/lock.h"
#include "platform/process.h"
#include "platform/threads.h"
#include "platform/windows/command_line.h"

#include <criterion/criterion.h>
#include <errno.h>
#include <shellapi.h>

static HANDLE hold_open(const char *path) {
    HANDLE file = CreateFileA(path, GENERIC_READ, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL);
    cr_assert_neq(file, INVALID_HANDLE_VALUE);
    return file;
}

static void close_soon(void *file) {
    rw_sleep(0.2);
    CloseHandle(file);
}

static void expect_only(const char *text) {
    rw_files files = rw_default_files();
    rw_allocator allocator = rw_default_allocator();
    rw_arena arena = {.allocator = &allocator};
    rw_listing listing;
    cr_assert_eq(rw_folder_list(&files, &arena, "saves", &listing), RW_OK);
    cr_expect_eq(listing.count, 1);
    cr_expect_str_eq(stage_read("saves/slot"), text);
}

Test(windows, a_file_that_another_program_has_open_is_replaced_whole_or_not_at_all) {
    stage game;
    stage_open(&game);
    rw_files files = rw_default_files();
    stage_write(&game, "saves/slot", "first");
    rw_thread scanner;
    cr_assert(rw_thread_start(&scanner, close_soon, hold_open("saves/slot")));
    cr_expect_eq(rw_file_replace(&files, "saves/slot", "second", 6), RW_OK);
    rw_thread_join(&scanner);
    expect_only("second");

    HANDLE held = hold_open("saves/slot");
    cr_expect_eq(rw_file_replace(&files, "saves/slot", "third", 5), RW_DENIED);
    expect_only("second");
    CloseHandle(held);
    stage_close(&game);
}

Test(windows, a_lock_is_on_the_folder_however_it_is_spelled) {
    stage game;
    stage_open(&game);
    rw_lock first;
    rw_lock second;
    cr_assert(rw_lock_take(&first, "scenes", 0) && first.is_held);
    cr_expect_not(rw_lock_take(&second, "..\\GAME/Scenes\\", 0.02));
    rw_lock_release(&first);
    cr_expect(rw_lock_take(&second, "scenes", 0) && second.is_held);
    rw_lock_release(&second);
    stage_close(&game);
}

Test(windows, a_word_reaches_a_program_as_it_is) {
    const char *words[] = {"cmd",        "",        "a b",        "\"", "\\",
                           "a\\\"b\\\\", "\\\\ \\", "%PATH% & é", NULL};
    static rw_windows_command command;
    cr_assert_eq(rw_windows_command_of(words, &command), 0);
    int count;
    wchar_t **split = CommandLineToArgvW(command.line, &count);
    cr_assert_eq(count, RW_COUNT(words) - 1);
    for (int i = 1; i < count; i++) {
        char word[64];
        cr_assert(rw_narrow(split[i], word, sizeof word));
        cr_expect_str_eq(word, words[i]);
    }
}

Test(windows, a_project_cannot_pass_its_own_program_off_or_have_a_name_run_as_code) {
    stage game;
    stage_open(&game);
    stage_write(&game, "tool.cmd", "@echo %1\r\n");
    cr_expect_eq(rw_process_run_for((const char *[]){"tool", NULL}, 60, 100, &game.output).code,
                 ENOENT);
    cr_expect(rw_process_run((const char *[]){"./tool", "a & echo b", NULL}, false, &game.output));
    cr_expect_str_eq(rw_buffer_text(&game.output), "\"a & echo b\"\r\n");
    cr_expect_eq(
        rw_process_run_for((const char *[]){"./tool", "%PATH%", NULL}, 60, 100, &game.output).code,
        EINVAL);
    stage_close(&game);
}
