/* What an export is asked for, and how its folder is laid out. */
#ifndef RW_AUTHORING_EXPORT_OPTIONS_H
#define RW_AUTHORING_EXPORT_OPTIONS_H

#include "rowan/engine.h"

/* The folder beside the exported program that holds the project. */
#define RW_EXPORTED_PROJECT "game"

/* Marks a folder as an export, and lists the files that are the export's own. */
#define RW_EXPORT_MANIFEST ".rowan-export"

typedef enum rw_target {
    RW_TARGET_LINUX,
    RW_TARGET_WINDOWS,
    RW_TARGET_COUNT,
#ifdef _WIN32
    RW_OWN_TARGET = RW_TARGET_WINDOWS,
#else
    RW_OWN_TARGET = RW_TARGET_LINUX,
#endif
} rw_target;

typedef struct rw_export_options {
    rw_engine_options engine; /* for the check; its reporter hears of every fault */
    /* May be NULL. `share` goes from 0 to 1. */
    void (*progress)(void *user, const char *work, double share);
    void *user;
    /* The game's own, which calls rw_main; NULL for Rowan's player. Only it knows the game's
     * components, so it does the checking, and prints what it finds to stderr. */
    const char *program;
    rw_target target;
    bool is_server; /* for a machine with no display, and with nothing but the C library */
} rw_export_options;

#endif
