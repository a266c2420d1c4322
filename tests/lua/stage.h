/* A temporary project to write scripts into, and the two ways to run it. */
#ifndef TESTS_LUA_STAGE_H
#define TESTS_LUA_STAGE_H

#include "rowan/engine.h"
#include "rowan/extend/buffer.h"

typedef struct stage {
    char folder[64];
    rw_allocator allocator;
    rw_buffer output; /* what has been printed and reported */
    rw_engine_options options;
    rw_engine *engine;
    double clock; /* the engine's: it moves with each frame, and a little with each reading */
    long saves;
} stage;

/* Makes a project whose scene has the script main.lua, and makes it the working folder. */
void stage_open(stage *self);
void stage_close(stage *self);

/* Puts the user's config folder beside the project, and names the headers in $ROWAN_HEADERS. */
void stage_use_own_config(void);

void stage_write(stage *self, const char *path, const char *text);

/* A file, or what is in a folder but for hidden files. */
void stage_copy(const char *from, const char *to);

/* The caller frees the text. */
char *stage_read(const char *path);

/* Starts the engine with `options` if it is not yet running, and runs frames of a sixtieth. */
void stage_play(stage *self, int frames);

/* Runs the program with arguments that spaces divide, and gives its exit status. */
int stage_run(stage *self, const char *arguments);

/* The same for a line of the shell, which finds the program as `rowan`, its folder in $ROWAN_BUILD
 * and its source in $ROWAN_ROOT. It runs an exported game as `$RUN PATH$EXE`. */
int stage_shell(stage *self, const char *line);

#endif
