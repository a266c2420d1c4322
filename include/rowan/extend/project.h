/* What the project file, project.toml or project.ron, says. */
#ifndef ROWAN_EXTEND_PROJECT_H
#define ROWAN_EXTEND_PROJECT_H

#include "rowan/extend/arena.h"
#include "rowan/extend/diagnostics.h"
#include "rowan/input.h"

typedef struct rw_action {
    const char *name;
    const rw_key *keys;
    uint32_t key_count;
} rw_action;

typedef struct rw_named_file {
    const char *name;
    rw_location origin;
} rw_named_file;

typedef struct rw_project {
    rw_arena arena;
    const char *root;        /* the folder, as short as the path that led to it allows */
    const char *scene;       /* the one to start with, from the root; NULL if there is none */
    const char *entry_scene; /* as the file has it, or "" */
    const char *why_no_scene;
    rw_location scene_origin;
    const char *title;
    const char *program;                   /* of a game in C, from the root; else NULL */
    uint32_t collides_with[RW_MAX_LAYERS]; /* for each layer, a bit for each that it touches */
    rw_vec3 gravity;
    double tick_rate;
    size_t asset_budget; /* the bytes that assets which are not in use may keep */
    rw_named_file *autoloads, *plugins;
    uint32_t autoload_count, plugin_count;
    rw_action *actions;
    uint32_t action_count;
    rw_vec2 window_size;
    rw_vec2 ui_size; /* zero if not set */
    bool fullscreen;
    bool has_title;
    rw_named_file icon; /* its name is NULL if there is none */
} rw_project;

#endif
