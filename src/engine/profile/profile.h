/* The time of scripts, and why they are slow. When memory runs out, a figure is merely not shown.
 */
#ifndef RW_ENGINE_PROFILE_PROFILE_H
#define RW_ENGINE_PROFILE_PROFILE_H

#include "engine/profile/state.h"

/* A number for a script file, which lasts as long as the engine. 0 if it is not to be timed. */
uint32_t rw_profile_script(rw_engine *engine, const char *path);

/* Charges the time from now on to that script, or for 0 to none, and gives the one before. A
 * language says which file it is about to run. The engine switches back when the language has
 * returned. */
uint32_t rw_profile_switch(rw_engine *engine, uint32_t script);

/* Before the start, for a game whose profile nobody will read: timing each file reads the clock for
 * each event's listener. */
void rw_profile_skip_scripts(rw_engine *engine);
bool rw_profile_times_scripts(const rw_engine *engine);

/* Copies the texts. */
void rw_profile_note_slow_hook(rw_engine *engine, rw_slow_hook note);

/* For a script that has been changed. */
void rw_profile_forget_slow_hooks(rw_engine *engine, const char *script);

void rw_profile_free(rw_engine *engine);

#endif
