/* A git.exe for rowan.exe to run. It hands its words to Linux's git, with their paths as that knows
 * them. Wine starts such a program but cannot wait for it, so the answer comes in files. */
#include "core/base/files.h"
#include "platform/clock.h"
#include "platform/files.h"
#include "platform/process.h"
#include "platform/terminal.h"
#include "platform/windows/system.h"
#include "rowan/extend/memory.h"

#include <stdlib.h>
#include <string.h>

static void add_word(rw_buffer *words, const char *word) {
    bool is_command = strncmp(word, "'Z:/", 4) == 0;
    if (is_command)
        rw_buffer_add_text(words, "wine ");
    word += strncmp(word, "Z:/", 3) == 0 ? 2 : 0;
    rw_buffer_add(words, word, strlen(word) + 1);
}

int main(int count, char **given) {
    rw_streams_open();
    rw_allocator allocator = rw_default_allocator();
    rw_files files = rw_default_files();
    rw_arena arena = {.allocator = &allocator};
    rw_buffer words = {.allocator = &allocator};
    for (int i = 1; i < count; i++)
        add_word(&words, given[i]);
    const char *folder = rw_arena_format(&arena, "/tmp/rowan-git-%ld", rw_process_own_id());
    rw_remove_tree(folder);
    rw_file_replace(&files, rw_arena_format(&arena, "%s/words", folder), words.bytes, words.length);
    char *line = rw_arena_format(
        &arena,
        "sh -c \"xargs -0 git < $0/words > $0/printed 2> /dev/null; echo $? > $0/soon; "
        "mv $0/soon $0/status\" %s",
        folder);
    if (!CreateProcessA("/bin/sh", line, NULL, NULL, FALSE, 0, NULL, NULL,
                        &(STARTUPINFOA){.cb = sizeof(STARTUPINFOA)}, &(PROCESS_INFORMATION){0}))
        return 127;
    char *status;
    char *printed;
    size_t size;
    while (rw_file_read(&files, &allocator, rw_arena_format(&arena, "%s/status", folder), &status,
                        &size) != RW_OK)
        rw_sleep(0.01);
    if (rw_file_read(&files, &allocator, rw_arena_format(&arena, "%s/printed", folder), &printed,
                     &size) == RW_OK)
        fwrite(printed, 1, size, stdout);
    rw_remove_tree(folder);
    return (int)strtol(status, NULL, 10);
}
