/* A simulation's own state. Only src/modules/physics includes this. */
#ifndef RW_MODULES_PHYSICS_STATE_H
#define RW_MODULES_PHYSICS_STATE_H

#include "modules/physics/limits.h"
#include "modules/physics/pose.h"
#include "rowan/extend/engine.h"
#include "rowan/extend/memory.h"
#include "rowan/extend/prediction.h"
#include "rowan/extend/tree.h"
#include "rowan/physics.h"
#include "rowan/query.h"
#include "rowan/transform.h"

typedef struct rw_simulation rw_simulation;
typedef struct rw_sim_body rw_sim_body;

/* Something that the game moves, and that the ticks follow. */
typedef struct rw_track {
    rw_pose previous, pose; /* before and after the latest tick */
    rw_pose target;         /* where the game has put it */
    double due;             /* the game time by which the ticks bring it there */
} rw_track;

/* What a node asks of one of its shapes. */
typedef struct rw_shape_def {
    rw_node node;      /* that has the collider, the height field or the tile map */
    rw_node owner;     /* that is told of its touches: its body's, or else `node` */
    rw_node trigger;   /* `node`, if that is a trigger of its own below the owner; else null */
    rw_sim_body *body; /* NULL for what is static */
    bool is_sensor;
    int layer;
    rw_solid solid;
    rw_surface surface;
    double density;
    rw_pose offset;     /* within the body, or without one in the world */
    rw_vec3f scale;     /* that the solid was made at */
    uint64_t placement; /* a hash of the local transforms between the body and the node */
} rw_shape_def;

/* A collider, a height field or a chunk of a tile map. It is the user of its fixture. */
typedef struct rw_sim_shape {
    rw_shape_def def;
    uint64_t serial; /* rises with each shape and body that is made */
    rw_fixture *fixture;
    /* NULL while the fixture is on the body's object. What is static, a sensor or a chunk has its
     * own, and so has a collider that the game moves within a kinematic body. */
    rw_object *object;
    rw_track slide;     /* the offset, as the ticks follow it */
    uint64_t slid_in;   /* the tick that `slide.previous` is of */
    uint32_t chunk;     /* its number in the tile map */
    bool is_live;       /* a shape's memory is kept for the next */
    bool is_sliding;    /* listed in `sliding`, as it may be when it is not live */
    bool needs_sensing; /* likewise, in `unsensed` */
    struct rw_sim_shape *next, *previous; /* of the same body */
    struct rw_sim_shape *next_chunk;
} rw_sim_shape;

/* Over a body's solid shapes, within the body: their weight, and its first and second moments. */
typedef struct rw_mass_sums {
    double weight;
    rw_vec3 first, second;
    double heaviest;   /* the most that `weight` has been since they were last summed afresh */
    uint32_t removals; /* in that time */
} rw_mass_sums;

/* The characters that stand on a dynamic body. */
typedef struct rw_load {
    double mass;
    rw_vec3 moment;  /* about the centre of mass, in the world */
    rw_vec3 inertia; /* along the body's axes */
} rw_load;

/* A node with a body. It lasts, with its object, for as long as its kind does. */
struct rw_sim_body {
    rw_node node;
    uint64_t serial;
    rw_body_kind kind;
    rw_velocity velocity;
    double given_mass, max_slope, step_height;
    bool has_gravity;
    uint8_t locks; /* three bits for the position, then three for turns */
    int layer;
    bool is_trigger;

    rw_object *object; /* NULL for a static one */
    rw_sim_shape *shapes;
    uint32_t shape_count;
    uint32_t nesting;     /* how many bodies are above it */
    rw_node carrier;      /* of a kinematic one: the nearest dynamic body or character above it */
    uint32_t mover_index; /* in `movers`, from 1; 0 for a static one */

    rw_track track;
    rw_pose drawn_from; /* where interpolation starts */
    rw_vec3f scale;
    rw_transform local;      /* the node's, as the simulation last left it */
    uint64_t parent_mark;    /* of the parent's world transform at that time */
    double moved_at;         /* when the game last moved it outside a tick */
    bool is_moved_by_frames; /* a kinematic one that was last moved outside a tick */
    bool is_previewed;       /* queries find it at its target */
    bool has_moved;          /* in the latest tick */

    rw_mass_sums sums;
    rw_dynamics dynamics;     /* without the load */
    const rw_sim_shape *core; /* the heaviest shape, which is kept from passing through things */
    rw_vec3 force, torque;    /* for the next tick */
    uint64_t pushed_in;       /* the frame of the latest force from outside a tick, from 1 */
    double pushed_at;         /* the game time of that frame */
    double frame_ticks;       /* for how many ticks such a force counts in that frame */
    bool is_pushed;           /* since the latest tick */
    rw_velocity shove;        /* what characters add to its velocity in the next tick */
    uint64_t shoved_in;       /* the latest tick that began with that */
    rw_load load, next_load;
    double fall_share;   /* of gravity's pull, how much it gave way to in the latest tick */
    uint64_t gripped_in; /* the latest tick in which friction has held it */
    double coasting;     /* for how long it has not slowed down */

    /* See bracing.c. */
    double borrowed, next_borrowed; /* mass; negative if it is lent */
    uint32_t first_link;            /* in `links`, from 1 */
    const rw_sim_body *searched_for;
    bool is_trapped;

    rw_node ground, ground_collider; /* under a character */
    bool is_grounded;
    double time_to_land;         /* of a dynamic body that has just been a character */
    bool sets_across, sets_rise; /* of a character's next stride */
    rw_sim_body *next_spare;
};

enum {
    RW_DIRTY_BODY = 1 << 0,
    RW_DIRTY_BODY_MOVE = 1 << 1,
    RW_DIRTY_BODY_JUMP = 1 << 2,
    RW_DIRTY_COLLIDER = 1 << 3,
    RW_DIRTY_COLLIDER_JUMP = 1 << 4,
    RW_DIRTY_GROUND = 1 << 5,
    RW_DIRTY_OBJECT = 1 << 6, /* the body's fixtures or dynamics, which wait for a commit */
    RW_DIRTY_LISTED = 1 << 7, /* in `dirty` */
};

/* What is known of a slot. */
typedef struct rw_sim_entry {
    rw_sim_body *body;
    rw_sim_shape *collider;
    rw_sim_shape *ground;           /* its height field, or its first chunk */
    struct rw_chunk_shapes *chunks; /* an index of those; out of date without `ground` */
    uint8_t dirt;                   /* RW_DIRTY_ bits */
    uint8_t role;                   /* an rw_body_role, if the slot's node is of this generation */
    uint32_t role_generation;
    uint32_t reported_generation; /* of the node that has been reported as left out */
} rw_sim_entry;

/* Two shapes that touch. The normal points toward the first. */
typedef struct rw_contact {
    rw_sim_shape *shapes[2];
    rw_vec3 point, normal;
} rw_contact;

/* A contact as one of its bodies has it. */
typedef struct rw_link_to {
    rw_sim_body *other; /* NULL unless it is dynamic */
    rw_vec3 direction;
    uint32_t next;
} rw_link_to;

/* A touch as the game knows it: one for two owners, and one more for each trigger of their own. The
 * owner with the lower slot is first. */
typedef struct rw_pair {
    rw_node owners[2], triggers[2], colliders[2];
    bool is_trigger;
    rw_vec3 point, normal;
} rw_pair;

typedef struct rw_pair_key {
    uint64_t words[2]; /* the less significant first */
    uint32_t contact;
} rw_pair_key;

typedef struct rw_known_slot {
    uint64_t serial;
    uint32_t slot;
} rw_known_slot;

typedef RW_ARRAY(rw_pair) rw_pair_list;
typedef RW_ARRAY(rw_pair_key) rw_pair_keys;

struct rw_simulation {
    rw_engine *engine;
    rw_world *world;
    const rw_allocator *allocator;
    const rw_backend *backend;
    void *library; /* the backend's world; made for the first object */
    rw_component body, collider, trigger, field, collision_chunks;
    rw_watch *body_changes, *body_moves, *body_jumps;
    rw_watch *collider_changes, *collider_moves, *collider_jumps, *mesh_changes;
    rw_watch *ground_changes, *ground_moves;

    RW_ARRAY(rw_sim_entry) entries;
    RW_ARRAY(uint32_t) dirty;
    RW_ARRAY(rw_sim_body *) movers;
    RW_ARRAY(rw_sim_shape *) sliding;  /* whose offsets are on their way to a target */
    RW_ARRAY(rw_sim_shape *) unsensed; /* whose overlaps with triggers must be found again */
    uint32_t sensor_count, deepest_nesting;
    uint64_t tick, last_serial;
    double late_lag, late_lag_at; /* see kinematics.c */
    bool is_stepping;
    bool has_failed, has_reported_width;

    RW_ARRAY(rw_contact) contacts; /* of the tick in hand */
    RW_ARRAY(rw_contact) overlaps; /* with triggers; each holds until one of its shapes is sensed */
    rw_pair_list touching, merged; /* sorted */
    rw_pair_keys keys, sorted_keys;

    RW_ARRAY(rw_link_to) links; /* of the latest tick; none if all masses are alike */
    bool is_strained;           /* a heavy body that is awake presses on a light one */

    /* Scratch. */
    RW_ARRAY(rw_sim_body *) trapped;
    RW_ARRAY(rw_known_slot) known;
    RW_ARRAY(rw_node) newcomers, hits;

    rw_sim_body *spare_bodies;
    rw_sim_shape *spare_shapes;
};

/* That of RW_BUILTIN_BODY or RW_BUILTIN_BODY2D, whose user it is. NULL if the engine lacks it. */
static inline rw_simulation *rw_simulation_of(const rw_engine *engine, rw_builtin body) {
    const rw_component_def *def =
        rw_component_definition(rw_engine_world(engine), rw_engine_builtin(engine, body));
    return def ? def->user : NULL;
}

static inline rw_velocity rw_body_given_velocity(const rw_body *given) {
    return (rw_velocity){given->velocity, given->angular_velocity};
}

static inline void rw_body_put_velocity(rw_body *given, rw_velocity velocity) {
    given->velocity = velocity.linear;
    given->angular_velocity = velocity.angular;
}

static inline rw_sim_body *rw_sim_body_of(const rw_simulation *simulation, rw_node node) {
    rw_sim_body *body =
        node.index < simulation->entries.count ? simulation->entries.items[node.index].body : NULL;
    return body && rw_node_equal(body->node, node) ? body : NULL;
}

static inline rw_sim_shape *rw_shape_of(const rw_simulation *simulation, rw_node collider) {
    rw_sim_shape *shape = collider.index < simulation->entries.count
                              ? simulation->entries.items[collider.index].collider
                              : NULL;
    return shape && rw_node_equal(shape->def.node, collider) ? shape : NULL;
}

static inline bool rw_shape_is_dynamic(const rw_sim_shape *shape) {
    return shape->def.body && shape->def.body->kind == RW_BODY_DYNAMIC;
}

/* A kinematic body goes wherever its carrier does, and would drive that before it for ever. */
static inline bool rw_shape_is_carried_by(const rw_sim_shape *shape, const rw_sim_body *body) {
    return shape->def.body && rw_node_equal(shape->def.body->carrier, body->node);
}

static inline bool rw_layers_meet(const rw_simulation *simulation, int first, int second) {
    return rw_engine_project(simulation->engine)->collides_with[first] >> second & 1;
}

static inline rw_layer_filter rw_filter_of(const rw_simulation *simulation, int layer) {
    return (rw_layer_filter){1U << layer,
                             rw_engine_project(simulation->engine)->collides_with[layer]};
}

/* simulation.c */
/* Reports, once, that memory has run out, unless `is_fine`. Returns `is_fine`. */
bool rw_simulation_check(rw_simulation *simulation, bool is_fine);
rw_vec3 rw_simulation_gravity(const rw_simulation *simulation);
rw_sim_entry *rw_sim_entry_at(rw_simulation *simulation, uint32_t slot); /* NULL without memory */
rw_object *rw_simulation_add_object(rw_simulation *simulation, rw_object_kind kind,
                                    const rw_pose *pose, int layer);

/* sync.c: takes in what the game has changed. */
void rw_simulation_sync(rw_simulation *simulation);
void rw_simulation_mark(rw_simulation *simulation, uint32_t slot, uint8_t dirt);
void rw_simulation_mark_subtree(rw_simulation *simulation, uint32_t top);

/* nodes.c: between the simulation and the tree. */
bool rw_slot_has(const rw_simulation *simulation, uint32_t slot, rw_component component);
bool rw_slot_takes_part(const rw_simulation *simulation, uint32_t slot);
uint32_t rw_slot_of_body_over(const rw_simulation *simulation, uint32_t slot); /* or at; else 0 */
double rw_simulation_reach(const rw_simulation *simulation);                   /* from the origin */
bool rw_simulation_reports(rw_simulation *simulation, rw_node node); /* true once for a node */
bool rw_node_pose(rw_simulation *simulation, rw_node node, rw_pose *pose, rw_vec3f *scale);
bool rw_scale_differs(rw_vec3f first, rw_vec3f second);
uint64_t rw_parent_mark(rw_simulation *simulation, rw_node node);
void rw_nodes_write(rw_simulation *simulation);
void rw_nodes_interpolate(rw_simulation *simulation, double blend);

/* bodies.c */
void rw_body_update(rw_simulation *simulation, uint32_t slot);
bool rw_body_was_moved(rw_simulation *simulation, const rw_sim_body *body); /* by the game */
void rw_body_take_move(rw_simulation *simulation, rw_sim_body *body, bool is_jump);
void rw_body_note_node(rw_simulation *simulation, rw_sim_body *body);
void rw_body_place(rw_simulation *simulation, rw_sim_body *body, const rw_pose *pose);
void rw_body_remove(rw_simulation *simulation, rw_sim_body *body);

/* colliders.c and ground.c: from components to shapes. */
void rw_collider_update(rw_simulation *simulation, uint32_t slot);
bool rw_collider_was_moved(const rw_simulation *simulation, const rw_sim_shape *shape);
void rw_ground_update(rw_simulation *simulation, uint32_t slot);
void rw_ground_remove(rw_simulation *simulation, uint32_t slot);
double rw_scaled_size(double size, double scale);

/* shapes.c. The first makes, changes or remakes a shape, and gives NULL when memory runs out. */
rw_sim_shape *rw_shape_update(rw_simulation *simulation, rw_sim_shape *shape,
                              const rw_shape_def *def);
bool rw_shape_is_as(const rw_sim_shape *shape, const rw_shape_def *def); /* density apart */
void rw_shape_remove(rw_simulation *simulation, rw_sim_shape *shape);
void rw_shapes_remove_with_body(rw_simulation *simulation, rw_sim_body *body);
void rw_shape_set_offset(rw_simulation *simulation, rw_sim_shape *shape, const rw_pose *offset);
void rw_shape_follow(rw_simulation *simulation, rw_sim_shape *shape);
rw_pose rw_shape_pose(const rw_sim_shape *shape);
rw_pose rw_shape_previous_pose(const rw_simulation *simulation, const rw_sim_shape *shape);
rw_pose rw_shape_pose_within_tick(const rw_simulation *simulation, const rw_sim_shape *shape,
                                  double share); /* of one that has a body */
rw_pose rw_shape_object_pose(const rw_sim_shape *shape);
double rw_shape_thinnest(const rw_simulation *simulation, const rw_sim_shape *shape);

/* mass.c. `sign` is 1 to count a shape, and -1 to take it out again. */
void rw_mass_count(const rw_simulation *simulation, const rw_sim_shape *shape, int sign);
void rw_mass_commit(rw_simulation *simulation, rw_sim_body *body);
void rw_mass_commit_load(rw_simulation *simulation, rw_sim_body *body);
double rw_body_mass(const rw_sim_body *body);
rw_vec3 rw_body_centre(const rw_sim_body *body); /* of mass, in the world */
/* What an impulse at a point adds to a dynamic body's velocity. */
rw_velocity rw_body_response(const rw_simulation *simulation, const rw_sim_body *body,
                             rw_vec3 impulse, rw_vec3 point);

/* bracing.c: after a step, from its contacts. */
void rw_bracing_update(rw_simulation *simulation, double seconds);

/* kinematics.c */
void rw_kinematic_retarget(rw_simulation *simulation, rw_sim_body *body, const rw_pose *target);
void rw_kinematic_slide(rw_simulation *simulation, rw_sim_shape *shape, const rw_pose *offset);
void rw_kinematic_preview_shape(rw_simulation *simulation, const rw_sim_shape *shape);
void rw_kinematics_steer(rw_simulation *simulation, double seconds);
void rw_kinematics_preview(rw_simulation *simulation);

/* forces.c */
void rw_body_spend_forces(rw_simulation *simulation, rw_sim_body *body);

/* step.c and tunnelling.c */
void rw_simulation_step(rw_simulation *simulation, double seconds);
void rw_simulation_pass_through(rw_simulation *simulation, rw_object *object, rw_node node);
void rw_body_stop_if_tunnelling(rw_simulation *simulation, rw_sim_body *body);

/* character.c. A rehearsal changes only the character's pose, velocity and ground. */
void rw_character_move(rw_simulation *simulation, rw_sim_body *body, double seconds);
void rw_character_note_ground(rw_simulation *simulation, rw_sim_body *body);
void rw_character_rehearse(rw_simulation *simulation, rw_sim_body *body, double seconds);

/* remote.c */
rw_body_kind rw_body_kind_in_role(const rw_simulation *simulation, rw_node node);
void rw_character_note_write(const rw_simulation *simulation, rw_sim_body *body, rw_vec3 velocity);

/* sensors.c */
void rw_sensors_note(rw_simulation *simulation, rw_sim_shape *shape);
void rw_sensors_update(rw_simulation *simulation);

/* touches.c: which pairs touch, and the enters, stays and exits that follow. */
void rw_touches_note(rw_simulation *simulation, rw_sim_shape *shape, const rw_hit *hit);
void rw_touches_gather(rw_simulation *simulation); /* the library's */
void rw_touches_update(rw_simulation *simulation);
void rw_touches_end_of_dying(rw_simulation *simulation);

#endif
