/* Follows the tutorial, as one script of the shell. */
#include "lua/stage.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

/* A block of a file starts with a comment that names it. */
static void add_block(rw_buffer *script, const char *language, const char *text) {
    if (strcmp(language, "sh") == 0) {
        rw_buffer_format(script, "%s\n", text);
        return;
    }
    const char *name = strchr(text, ' ') + 1;
    rw_buffer_format(script, "cat > %.*s <<'END'\n%s\nEND\n", (int)strcspn(name, "\n"), name, text);
}

Test(tutorial, can_be_followed_to_the_end) {
    stage game;
    stage_open(&game);
    rw_buffer script = {.allocator = &game.allocator};
    char *page = stage_read(SOURCE_FOLDER "/docs/tutorial.md");
    for (char *fence = strstr(page, "\n```"); fence;) {
        char *text = fence + strlen("\n```");
        char *language = strsep(&text, "\n");
        char *end = strstr(text, "\n```");
        cr_assert_not_null(end);
        *end = '\0';
        add_block(&script, language, text);
        fence = strstr(end + 1, "\n```");
    }
    stage_write(&game, "../tutorial.sh", rw_buffer_text(&script));
    cr_expect_eq(stage_shell(&game, "cd .. && grep -v '# opens a window' tutorial.sh > steps.sh && "
                                    "sh -e steps.sh && test -s comet.tar.gz"),
                 0, "%s", rw_buffer_text(&game.output));
    free(page);
    rw_buffer_free(&script);
    stage_close(&game);
}
