/* The input's part of an engine. */
#ifndef RW_ENGINE_INPUT_STATE_H
#define RW_ENGINE_INPUT_STATE_H

#include "core/base/map.h"
#include "rowan/extend/input.h"

typedef struct rw_motion {
    rw_vec2 movement, wheel;
} rw_motion;

typedef struct rw_input {
    const rw_time *time;
    RW_ARRAY(rw_input_event) queue;
    uint32_t kept;        /* how many of those are from before the latest frame */
    rw_control *controls; /* the keys, then the actions */
    RW_ARRAY(rw_action) actions;
    rw_map names;    /* of controls, as usually spelled */
    rw_map misspelt; /* the names that C has asked for in vain */
    rw_key twins[4][2];
    rw_vec2 pointer, screen;
    rw_motion since_frame, since_tick[RW_TICK_KIND_COUNT];
    rw_mouse_mode mode;
    rw_input_filter *filter;
    void *filter_user;
    bool in_tick;
    rw_tick_kind tick_kind;
    bool has_frame_edges, has_tick_edges[RW_TICK_KIND_COUNT];
} rw_input;

#endif
