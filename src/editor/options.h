/* What the editor is opened with. */
#ifndef RW_EDITOR_OPTIONS_H
#define RW_EDITOR_OPTIONS_H

#include "rowan/engine.h"

typedef struct rw_editor rw_editor;

typedef struct rw_editor_options {
    rw_engine_options
        engine; /* for the scene and for Play; its reporter also hears of every fault */
    /* A file that is kept listing the widgets on the screen, for tests that drive a mouse; or NULL.
     */
    const char *widget_list;
    /* With no window, the panels are laid out but nothing is drawn, read or remembered. */
    bool has_no_window;
} rw_editor_options;

#endif
