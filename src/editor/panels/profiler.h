/* The panel that shows where a game's frames go: the figures of `--stats`, for the latest frames.
 */
#ifndef RW_EDITOR_PANELS_PROFILER_H
#define RW_EDITOR_PANELS_PROFILER_H

#include "editor/state.h"

void rw_profiler_show(rw_editor *editor);
void rw_profiler_read(rw_editor *editor); /* after a frame of the game */
void rw_profiler_forget(rw_editor *editor);

#endif
