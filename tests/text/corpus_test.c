/* Other projects' files, where a copy of them lies beside the repository. */
#include "text/parsed.h"

#include "core/base/files.h"
#include "core/base/path.h"
#include "core/base/spelling.h"

#include <criterion/criterion.h>

#define CORPUS SOURCE_FOLDER "/../shared/corpus"

static void check_file(const rw_files *files, const char *path, rw_status expected) {
    parsed file = {0};
    parsed_start(&file);
    file.source.name = path;
    rw_status status = rw_source_read(&file.source, files, path);
    if (status == RW_OK) {
        rw_syntax syntax = rw_detect_syntax(&file.source);
        status = rw_parse(&file.source, syntax, NULL, &file.arena, &file.root);
        file.source.name = "unnamed";
        cr_expect(expected != RW_OK || rw_detect_syntax(&file.source) == syntax, "%s", path);
    }
    cr_expect_eq(status, expected, "%s %s", path, file.log.text);
    cr_expect_eq(file.log.errors, expected == RW_INVALID, "%s", path);
    parsed_free(&file);
}

/* Gives how many files it checked. */
static int check_folder(const char *folder, const char *extension, rw_status expected) {
    rw_files files = rw_default_files();
    if (!rw_file_is(&files, folder, RW_FILE_FOLDER))
        cr_skip("there is no corpus at %s", folder);
    rw_allocator allocator = rw_default_allocator();
    rw_arena arena = {.allocator = &allocator};
    rw_listing listing;
    cr_assert_eq(rw_folder_list(&files, &arena, folder, &listing), RW_OK);
    int count = 0;
    for (uint32_t i = 0; i < listing.count; i++) {
        char path[RW_PATH_SIZE];
        cr_assert(rw_path_join(folder, listing.names[i], path));
        if (rw_file_is(&files, path, RW_FILE_FOLDER)) {
            count += check_folder(path, extension, expected);
        } else if (rw_ends_with(path, extension)) {
            check_file(&files, path, expected);
            count++;
        }
    }
    rw_arena_free(&arena);
    return count;
}

Test(text_corpus, the_valid_files_of_toml_test_are_read) {
    int count = check_folder(CORPUS "/toml-test/valid", ".toml", RW_OK);
    cr_expect_gt(count, 0);
}

Test(text_corpus, the_invalid_files_of_toml_test_are_refused) {
    int count = check_folder(CORPUS "/toml-test/invalid", ".toml", RW_INVALID);
    cr_expect_gt(count, 0);
}

Test(text_corpus, every_ron_file_is_read) {
    int count = check_folder(CORPUS, ".ron", RW_OK);
    cr_expect_gt(count, 0);
}
