/* What every script language needs, written once: its files, its instances and their order, their
 * turns, timers and subscriptions, params, views, reports and hot reload. A language has one host,
 * and keeps only its code and its objects.
 *
 * An instance is made with its node. It is loaded when that first takes part or is called, is then
 * ready, and from the next frame on is due for the frame's hooks.
 *
 * Outside a reload the host runs no script code. It hands out chores, which the language takes one
 * by one, so Lua can drive it through the FFI, and a script's error never unwinds it. */
#ifndef RW_SCRIPT_HOST_HOST_H
#define RW_SCRIPT_HOST_HOST_H

#include "engine/languages.h"
#include "engine/tasks/tasks.h"
#include "rowan/extend/engine.h"
#include "rowan/extend/operations.h"
#include "rowan/extend/source.h"
#include "rowan/touches.h"

/* The touch hooks are in the order of rw_touch_stage. */
typedef enum rw_hook {
    RW_ON_READY,
    RW_ON_UPDATE,
    RW_ON_FIXED_UPDATE,
    RW_ON_LATE_UPDATE,
    RW_ON_EVENT,
    RW_ON_DESTROY,
    RW_ON_COLLISION,
    RW_ON_TRIGGER = RW_ON_COLLISION + 3,
    RW_HOOK_COUNT = RW_ON_TRIGGER + 3,
} rw_hook;

/* A hook's name, and any other under which it is given the node first. */
extern const char *const rw_hook_names[RW_HOOK_COUNT][2];

typedef struct rw_instance rw_instance;
typedef struct rw_script_file rw_script_file;
typedef RW_ARRAY(rw_instance *) rw_instance_list;
typedef RW_ARRAY(rw_script_file *) rw_script_file_list;

/* The instances of one file, either on the root or elsewhere, in the order of their creation. */
typedef struct rw_script_group {
    rw_script_file *file;
    bool is_on_root, is_listed;
    rw_instance_list instances; /* NULL where one has ended */
    uint32_t gaps;
} rw_script_group;

/* A file on disk that a compilation has read, or tried to. */
typedef struct rw_script_input {
    const char *path;
    uint64_t version, seen_version; /* 0 if it is not there */
} rw_script_input;

/* It lives as long as the host. Lua declares the fields down to `is_stopped` too. */
struct rw_script_file {
    const char *path;  /* from the project's root, unless `is_anywhere` */
    const char *shown; /* in diagnostics */
    uint32_t id;
    uint32_t hooks;  /* a bit for each that an instance has had; the language sets them */
    bool is_stopped; /* by a limit, until it is saved again */

    bool is_test, is_anywhere;
    bool is_rejected;              /* its last reload has failed */
    bool is_affected, was_stopped; /* during a reload */
    uint32_t account;              /* in the profile; 0 until it has one */
    void *code, *old_code;         /* for the language */
    RW_ARRAY(rw_script_input) inputs;
    rw_script_file_list users; /* they are reloaded with it */
    rw_script_group groups[2];
};

typedef enum rw_instance_stage {
    RW_INSTANCE_UNLOADED,
    RW_INSTANCE_LOADING,
    RW_INSTANCE_LOADED,
    RW_INSTANCE_QUEUED, /* for `on_ready` */
    RW_INSTANCE_READY,
    RW_INSTANCE_DUE,
} rw_instance_stage;

typedef enum rw_chore_kind {
    RW_CHORE_END,    /* run `on_destroy` */
    RW_CHORE_PARAMS, /* the node has been given others: apply rw_instance_params */
    RW_CHORE_LOAD,   /* run its file, between rw_instance_begin_load and rw_instance_end_load */
    RW_CHORE_READY,  /* run `on_ready(false)` */
    RW_CHORE_READY_AGAIN, /* run `on_ready(true)` */
    RW_CHORE_RUNAWAY,     /* report RW_RUNAWAY_FORMAT, and stop its file */
    RW_CHORE_AFTER_END,   /* the host does these two itself */
    RW_CHORE_AFTER_LOAD,
} rw_chore_kind;

#define RW_RUNAWAY_FORMAT "new scripts have spawned each other for more than %g s within one frame"

typedef struct rw_chore {
    rw_instance *instance;
    rw_chore_kind kind;
} rw_chore;

/* One script of one node. Once it is gone, it and its id serve for another. Lua declares the fields
 * down to `is_changed` too. */
struct rw_instance {
    rw_owner owner; /* it has the node, and says whether the instance is running */
    rw_script_file *file;
    uint32_t id;
    uint32_t place; /* in its group */
    uint8_t stage;
    uint8_t chore;   /* that it was last handed out for */
    bool is_due;     /* for the frame's hooks, unless a pause stops it */
    bool is_stopped; /* by a fault */
    bool has_ended;  /* its functions can still be called while its node has the script */
    bool is_gone;
    bool has_params; /* that its node gives */
    bool is_active, was_ready, is_changed;

    uint32_t index;         /* among the node's scripts */
    const char *class_name; /* interned, or else "" */
    uint32_t params_hash;
    uint32_t queued;           /* how many of the host's lists have it */
    rw_listener listener;      /* its `on_event` */
    uint64_t owed;             /* for rw_pause_gives_turn */
    void *object, *old_object; /* for the language */
    rw_instance *next;         /* of its node, by rising index; or of those that have left theirs */
    rw_instance *next_changed;

    uint64_t born;          /* the frame */
    uint32_t lineage;       /* how many instances of that frame have made each other, down to it */
    double lineage_started; /* on the work clock */
    rw_instance *outer;     /* the host's `maker` before it began to load */
};

/* What a language does for a reload, in this order. A false is a fault, which ends the attempt. */
typedef struct rw_reloader {
    /* Sets aside what a file has made. If `has_changed`, it also compiles the file afresh. */
    bool (*renew_file)(void *user, rw_script_file *file, bool has_changed);
    /* May be NULL. Runs a file that others have used. */
    bool (*rerun_file)(void *user, rw_script_file *file);
    /* Sets aside an instance's object and makes another, with the params that are to stay. */
    bool (*renew_instance)(void *user, rw_instance *instance);
    bool (*run_ready)(void *user, rw_instance *instance, bool is_reloaded);
    /* For each that has been renewed: drops what was set aside, or else brings it back. */
    void (*resolve_instance)(void *user, rw_instance *instance, bool keeps_new);
    void (*resolve_file)(void *user, rw_script_file *file, bool keeps_new);
    /* All is in place again. */
    void (*conclude)(void *user, rw_script_file *changed, bool has_succeeded);
} rw_reloader;

/* How far a phase has come. */
typedef struct rw_turn {
    rw_hook hook;
    uint32_t news;         /* the index of the event or the touch in hand */
    uint32_t group, place; /* the second is in that group of the audience, or on a node */
    bool has_begun;        /* to call the event's subscribers */
} rw_turn;

typedef struct rw_script_host rw_script_host;

/* The user of one of a language's systems. */
typedef struct rw_script_system {
    rw_script_host *host;
    rw_phase phase;
} rw_script_system;

struct rw_script_host {
    /* The language sets these, but for `language.params` and `call`, which lead to the next three.
     * All are given `language.user`, which begins with the host. */
    rw_language language;
    bool (*open)(void *user); /* makes its machine if need be; false after a report */
    rw_value *(*params)(void *user, rw_arena *arena, const rw_instance *instance);
    bool (*call)(void *user, rw_script_request *call,
                 rw_instance *instance);                           /* true if it has run */
    void (*run_phase)(void *user, rw_phase phase, double seconds); /* not while it is idle */
    const rw_reloader *reloader;

    rw_engine *engine;
    rw_world *world;
    const rw_time *time;
    const rw_allocator *allocator;
    rw_arena arena;
    rw_script_system systems[RW_PHASE_COUNT];
    rw_tasks tasks;

    rw_script_file_list files; /* by id, which is the order in which they were first wanted */
    rw_map file_ids;
    RW_ARRAY(rw_script_group *) order;    /* the first `listed` run; the others are new */
    RW_ARRAY(rw_script_group *) audience; /* those that have the hook in hand */
    uint32_t listed;
    bool has_gaps;

    rw_instance_list instances; /* by id, from 1 */
    rw_instance_list by_slot;   /* the first of each node */
    rw_instance *departed, *spare, *changed;
    rw_instance *maker; /* whose chore is in hand, and so who has made any new instance */

    RW_ARRAY(rw_chore) noticed; /* in order */
    RW_ARRAY(rw_chore) chores;  /* a stack */
    rw_instance_list unready, undue;
    uint32_t next_unready;

    rw_turn turn;

    rw_map reported;
    rw_arena reported_texts;

    double next_poll;
    rw_instance_list *loaded_on_trial; /* while a reload is tried */
};

/* systems.c */

/* During a plugin's setup. Adds the language, and systems of that name. */
rw_status rw_host_init(rw_script_host *host, rw_engine *engine, const char *name);
void rw_host_free(rw_script_host *host);

/* Reports something unless its place has been, since a line that fails for many nodes is one fault.
 * One that `is_distinct` is told from others there by its message. One that is not counted is
 * always shown, and leaves the exit status alone. A reload forgets what has been reported. */
void rw_host_report(rw_script_host *host, rw_severity severity, rw_location place,
                    const char *message, bool is_distinct, bool is_counted);
void rw_host_forget_reports(rw_script_host *host);

/* hooks.c */

/* For one of the frame's hooks, begin, and then take each instance until that gives NULL. A
 * language may go through `order` itself, and ask the last only while a pause is on or is being
 * finished. */
void rw_host_begin_hook(rw_script_host *host, rw_hook hook, bool on_root, bool elsewhere);
rw_instance *rw_host_next_due(rw_script_host *host);
bool rw_instance_has_turn(rw_script_host *host, rw_instance *instance);

/* The index of one of this frame's events, and the id of the task or else the instance that gets
 * it. Lua declares it too. */
typedef struct rw_delivery {
    uint32_t event, task, instance;
} rw_delivery;

/* In RW_PHASE_EVENTS, take each until this gives false. */
bool rw_host_next_delivery(rw_script_host *host, rw_delivery *next);

/* Take each until this gives NULL: an instance that may have the hook for a touch. */
rw_instance *rw_host_next_touch(rw_script_host *host, const rw_touch **touch, rw_hook *hook);

/* files.c */

/* `path` is clean. These give NULL after a report. */
rw_script_file *rw_host_file(rw_script_host *host, const char *path);

/* A file that the user has named: from the working folder, or else from the project's root. */
rw_script_file *rw_host_test_file(rw_script_host *host, const char *path);

/* That of the project's file at `path`, or of `file` itself; 0 if it is not there. */
uint64_t rw_host_version(const rw_script_host *host, const rw_script_file *file, const char *path);

/* Reads a file, or one that it includes, and watches that for changes. Reading the file itself
 * forgets what was read before. */
rw_status rw_host_read(rw_script_host *host, rw_script_file *file, const char *path,
                       rw_source *source);

/* Has `user` reloaded whenever `file` is, or turns up. Call it once for each pair. */
void rw_host_add_user(rw_script_host *host, rw_script_file *file, rw_script_file *user);

/* Has the profile count the time from now on for a file. */
void rw_host_charge(rw_script_host *host, rw_script_file *file);

/* groups.c */

/* Brings `order` up to date: the scene's own scripts, and then the files as they came into the
 * scene. No loop over it may be under way. At a scene's end, `drops_empty` makes the files without
 * instances lose their places. The second only takes in new groups. */
void rw_host_tidy(rw_script_host *host, bool drops_empty);
void rw_host_list_new(rw_script_host *host);

bool rw_host_join_group(rw_script_host *host, rw_instance *instance);
void rw_host_leave_group(rw_script_host *host, rw_instance *instance);

/* instances.c */

/* Keeps instances in step with `script` components. What needs script code becomes a chore. */
void rw_host_read_notices(rw_script_host *host);

/* The node's first instance at or after that index among its scripts, or NULL. */
rw_instance *rw_host_instance_from(const rw_script_host *host, rw_node node, uint32_t index);
rw_instance *rw_host_instance_at(const rw_script_host *host, rw_node node, uint32_t index);

/* Takes an instance that is new, or whose `place`, `owner.is_running`, `is_due`, `is_stopped` or
 * `is_gone` has changed, or that has been unloaded. NULL if there is none. */
rw_instance *rw_host_take_changed(rw_script_host *host);

/* Lets those that became ready in earlier frames have the frame's hooks, and those that have left
 * their nodes go. No script may be running. */
void rw_host_begin_frame(rw_script_host *host);

/* False if it is not to be loaded: it has been, or has stopped or ended. */
bool rw_instance_begin_load(rw_script_host *host, rw_instance *instance);
void rw_instance_end_load(rw_script_host *host, rw_instance *instance);

/* After a fault. Its timers and subscriptions end. A fatal one stops every instance of its file. */
void rw_instance_stop(rw_script_host *host, rw_instance *instance, bool is_fatal);

/* For the host: brings what follows from its state up to date; has it taken as changed; takes it
 * back to before its file ran; and queues a chore. */
void rw_instance_refresh(rw_script_host *host, rw_instance *instance);
void rw_instance_mark(rw_script_host *host, rw_instance *instance);
void rw_instance_unload(rw_script_host *host, rw_instance *instance);
void rw_instance_note_chore(rw_script_host *host, rw_instance *instance, rw_chore_kind kind);
void rw_instance_report_memory(rw_script_host *host, rw_node node);

/* chores.c */

/* Each begins a batch of chores, which goes ahead of those under way, and gives the `floor` that
 * ends it. The first has what the notices have caused, and the second ends the dying nodes'
 * scripts.
 */
uint32_t rw_host_begin_chores(rw_script_host *host);
uint32_t rw_host_begin_destroying(rw_script_host *host);

/* Take each until this gives NULL, and do its `chore`. To settle, pass a floor of 0 with `readies`:
 * that adds `on_ready`, and any batch that a script's error has cut short. */
rw_instance *rw_host_next_chore(rw_script_host *host, uint32_t floor, bool readies);

/* params.c */

/* The table that its node gives. NULL when memory runs out. */
rw_value *rw_instance_params(const rw_script_host *host, const rw_instance *instance,
                             rw_arena *arena);

/* The node that a param of one of `node`'s scripts names; null for a miss. */
rw_node rw_host_referent(const rw_script_host *host, rw_node node, const char *name);

/* A file has no nodes, and some dialects have only numbers or only text. This makes what a node
 * gives one of that type if it can, as from "4", "true" or, for any vector, "1, 2, 3". */
void rw_param_adapt(const rw_script_host *host, rw_node node, rw_type type, rw_arena *arena,
                    rw_value *given);

/* views.c. Each failure has set the call's message. */

rw_status rw_view_find(rw_call *call, const char *key, rw_component *component);

/* `*property` is NULL for `enabled`. */
rw_status rw_view_property(rw_call *call, rw_component component, const char *name,
                           const rw_property **property);

/* The first empties the call's arena, and gives the value as its result. */
rw_status rw_view_read(rw_call *call, rw_node node, rw_component component, const char *name);
rw_status rw_view_write(rw_call *call, rw_node node, rw_component component, const char *name,
                        rw_value *value);

/* reload.c */

/* Reloads the files that have been saved. No script may be running. */
void rw_host_reload(rw_script_host *host);

#endif
