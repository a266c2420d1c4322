#include "cli/cli.h"
#include "editor/editor.h"
#include "platform/files.h"
#include "platform/random.h"
#include "runner/temporary.h"

#include <stdlib.h>

static int run(const rw_command_line *line) {
    char temporary[RW_PATH_SIZE];
    rw_temporary_folder_name(temporary);
    const char *save_folder = rw_command_line_option(line, "--save-dir");
    rw_editor_options options = {line->engine, .widget_list = getenv("ROWAN_WIDGET_LIST")};
    options.engine.seed = rw_unpredictable_number();
    options.engine.save_folder = save_folder ? save_folder : temporary;
    rw_editor *editor;
    if (rw_editor_open(rw_command_line_path(line), &options, &editor) != RW_OK)
        return RW_EXIT_FAULT;
    while (rw_editor_frame(editor))
        continue;
    rw_editor_close(editor);
    rw_remove_tree(temporary);
    return RW_EXIT_FINE;
}

static const rw_option options[] = {
    {"--save-dir", "DIR", "Where Play keeps save games; by default, a temporary folder"},
    {0},
};

const rw_cli_command rw_edit_command = {"edit",
                                        "[PATH]",
                                        0,
                                        1,
                                        "Open the editor; also --editor",
                                        .options = options,
                                        .run = run,
                                        .flags = RW_COMMAND_LOADS_PLUGINS};
