/* A session on a workshop's project, and the scenes that the editing tests share. */
#ifndef TESTS_EDIT_DESK_H
#define TESTS_EDIT_DESK_H

#include "authoring/commands/commands.h"
#include "scene/workshop.h"

typedef struct desk_sample {
    const char *path, *text;
} desk_sample;

/* One scene in every form that a file can have; ending with a NULL path. */
extern const desk_sample desk_samples[];

/* The components, scripts and prefabs that the samples use. */
void desk_furnish(void);

/* With the shop's memory and log, and a fixed seed. */
rw_session_options desk_options(workshop *shop);
rw_session *desk_open(workshop *shop, const char *path);

/* The caller frees these. */
char *desk_read(const char *path);
char *desk_text(const rw_session *session);
char *desk_dump(rw_engine *engine);

/* The dump of a scene as the loader reads it from the disk, or with `session` from its unsaved. */
char *desk_load(const char *path, rw_session *session);

/* A command that may well be refused, on the session's nodes as they are. */
void desk_random_command(rw_session *session, uint64_t *seed, char line[512]);

#endif
