/* What the steps of an export share. Each that gives a bool is false after a report.
 *
 * The steps fill a hidden draft inside the destination, whose files then move into place. */
#ifndef RW_AUTHORING_EXPORT_EXPORTER_H
#define RW_AUTHORING_EXPORT_EXPORTER_H

#include "authoring/export/targets.h"
#include "core/base/files.h"
#include "core/base/map.h"
#include "platform/lock.h"
#include "rowan/extend/buffer.h"
#include "rowan/extend/diagnostics.h"

typedef RW_ARRAY(const char *) rw_texts;

typedef struct rw_exporter {
    const rw_export_options *options;
    const rw_files *files;
    rw_diagnostics diagnostics;
    rw_arena arena;
    char root[RW_PATH_SIZE]; /* of the project; these four are absolute, without links */
    char destination[RW_PATH_SIZE];
    char program[RW_PATH_SIZE];
    const char *players; /* the folder that has the target's player, and licences/ */
    const char *draft;   /* NULL until it has been made */
    rw_lock lock;        /* on the destination */
    bool has_made_destination;
    bool is_trusted;    /* the project */
    rw_texts written;   /* from the draft */
    rw_texts libraries; /* the file of each that is brought */
    rw_buffer located;  /* where the loader finds them */
} rw_exporter;

/* export_draft.c */

bool rw_export_fail(rw_exporter *job, const char *file, const char *format, ...) RW_PRINTF(3, 4);

/* Fails with the reason that errno gives. */
bool rw_export_cannot(rw_exporter *job, const char *action, const char *file);

/* These two note a lack of memory in the arena. The path is then "", which names no file. */
const char *rw_export_join(rw_exporter *job, const char *folder, const char *name);
void rw_export_note(rw_exporter *job, rw_texts *list, const char *text);

/* `name` is a path from the draft, which must outlive the job's steps. */
bool rw_draft_add_copy(rw_exporter *job, const char *name, const char *source, bool is_program);
bool rw_draft_add_text(rw_exporter *job, const char *name, const char *text, size_t size);

/* Whether that has been written. */
bool rw_draft_has(const rw_exporter *job, const char *name);

/* The export will not have it. */
void rw_draft_drop(rw_exporter *job, const char *name);

/* export_destination.c */
bool rw_destination_open(rw_exporter *job, const char *folder);
bool rw_destination_commit(rw_exporter *job);
void rw_destination_close(rw_exporter *job);

/* export_checks.c */
bool rw_export_check_project(rw_exporter *job, const char *path);
bool rw_export_check_copy(rw_exporter *job);

/* export_project.c */
bool rw_export_project_files(rw_exporter *job, rw_engine *engine);

/* export_linux.c and export_windows.c: each brings the program under this name, with the
 * libraries that it and the `plugins` need. Those are paths from the project's root. */
bool rw_export_for_linux(rw_exporter *job, const char *name, const rw_texts *plugins);
bool rw_export_for_windows(rw_exporter *job, rw_engine *engine, const char *name,
                           const rw_texts *plugins);

/* export_licences.c */
bool rw_export_licences(rw_exporter *job);

#endif
