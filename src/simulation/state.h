/* A simulation's own state. Only src/simulation includes this. */
#ifndef RW_SIMULATION_STATE_H
#define RW_SIMULATION_STATE_H

#include "base/maths.h"
#include "base/memory.h"
#include "rowan/query.h"
#include "rowan/transform.h"
#include "runtime/services.h"
#include "runtime/touches.h"
#include "simulation/remote.h"
#include "simulation/simulation.h"
#include "tree/world.h"

typedef struct rw_actor rw_actor;

/* One of an actor's objects, and that object's user. */
typedef struct rw_limb {
    rw_actor *actor;
    rw_object *object;
    struct rw_limb *next;
    bool is_sensor;
    int layer;
    double thinnest; /* the least half extent of its solids */
} rw_limb;

typedef struct rw_patch_limb {
    rw_limb *limb; /* NULL for an empty patch */
    uint64_t mark; /* of what it was made from */
} rw_patch_limb;

/* A node with a body, or with a collider and no body at or above it. */
struct rw_actor {
    rw_node node;
    bool has_body;
    rw_body body;  /* as it was last seen; static without one */
    uint8_t locks; /* see rw_body_locks; the lists in `body` are not its own to read */
    rw_limb *main; /* what is solid of it; NULL if nothing is and it is not dynamic */
    rw_limb *sensors;
    RW_ARRAY(rw_patch_limb) patches;
    bool is_patched;   /* its patchwork is in `patches`, and not in another limb */
    rw_vec3 core;      /* the middle of its first solid, within it */
    double reach_down; /* from its origin to its lowest point */
    rw_vec3f scale;
    uint32_t nesting;     /* how many bodies are above it */
    uint32_t mover_index; /* in `movers`, from 1; 0 for a static one */

    rw_pose pose, last_pose; /* after and before the latest tick */
    rw_pose drawn_from;      /* where drawing between ticks starts */
    rw_pose target;          /* of a kinematic one */
    rw_transform local;      /* the node's, as the simulation last left it */
    rw_transform true_local; /* while `local` is a pose between two ticks */
    uint64_t parent_mark;    /* of the parent's world transform at that time */
    bool is_between_ticks;
    bool is_moved_by_frames; /* a kinematic one that was last moved outside a tick */
    bool has_moved;          /* in the latest tick */
    bool needs_sensing;      /* listed in `unsensed` */

    rw_node ground;              /* under a character */
    bool sets_across, sets_rise; /* of a character's next stride */
    rw_actor *next_spare;
};

/* What is known of a slot. */
typedef struct rw_seat {
    rw_actor *actor;
    rw_node owner;      /* the actor that has its collider */
    uint64_t placement; /* a hash of where the collider stands within that */
    bool is_outdated;   /* listed in `outdated` */
    uint8_t role;       /* an rw_body_role, if the slot's node is of this generation */
    uint32_t role_generation;
    uint32_t lost_generation; /* of the node that has been reported as beyond physics */
} rw_seat;

typedef RW_ARRAY(rw_touch) rw_touch_list;

struct rw_simulation {
    rw_engine *engine;
    rw_world *world;
    const rw_allocator *allocator;
    const rw_backend *backend;
    void *library; /* the backend's world; made for the first actor */
    rw_component body, collider, trigger, field, patchwork;
    rw_watch *body_values, *body_places, *body_moves, *body_jumps;
    rw_watch *collider_changes, *collider_moves, *field_changes, *mesh_changes;
    rw_watch *patch_changes, *patch_places, *patch_moves;

    RW_ARRAY(rw_seat) seats;
    RW_ARRAY(rw_node) outdated; /* whose actors must be made again */
    RW_ARRAY(rw_actor *) movers;
    RW_ARRAY(rw_node) unsensed; /* whose overlaps with triggers must be found again */
    uint32_t sensor_count, deepest_nesting;
    double blend; /* how far the frame is between the last two ticks */
    bool is_in_ticks, shows_between_ticks;
    bool has_failed;

    /* Pairs are sorted by their nodes, with the lower slot first. */
    rw_touch_list touching, found, merged;

    RW_ARRAY(rw_solid) solids; /* scratch */
    RW_ARRAY(rw_node) hits;    /* scratch */
    rw_actor *spare_actors;
    rw_limb *spare_limbs;
    rw_simulation *other; /* the engine's other simulation, for the rows that both share */
};

static inline rw_actor *rw_actor_of(const rw_simulation *simulation, rw_node node) {
    rw_actor *actor =
        node.index < simulation->seats.count ? simulation->seats.items[node.index].actor : NULL;
    return actor && rw_node_equal(actor->node, node) ? actor : NULL;
}

static inline bool rw_layers_meet(const rw_simulation *simulation, int first, int second) {
    return rw_engine_project(simulation->engine)->collides_with[first] >> second & 1;
}

/* Reports, once, that memory has run out, unless `is_fine`. Returns `is_fine`. */
bool rw_simulation_check(rw_simulation *simulation, bool is_fine);

/* actors.c: makes actors from nodes. */
uint8_t rw_body_locks(const rw_body *body); /* three bits for the position, then three for turns */
rw_seat *rw_seat_of(rw_simulation *simulation, rw_node node); /* NULL when memory runs out */
void rw_actors_outdate(rw_simulation *simulation, rw_node node);
void rw_actors_outdate_collider(rw_simulation *simulation, rw_node node);
uint64_t rw_collider_placement(const rw_world *world, rw_node collider, rw_node owner);
void rw_actors_rebuild(rw_simulation *simulation);
void rw_actor_remove(rw_simulation *simulation, rw_actor *actor);
rw_limb *rw_limb_add(rw_simulation *simulation, rw_actor *actor, rw_object_def *def, int layer);
void rw_limb_drop(rw_simulation *simulation, rw_limb *limb);

/* patches.c. The first two are for an actor whose node has a patchwork. */
void rw_patches_add_solids(rw_simulation *simulation, const rw_actor *actor);
void rw_patches_mend(rw_simulation *simulation, rw_actor *actor);
void rw_patches_drop(rw_simulation *simulation, rw_actor *actor);

/* solids.c: a collider or a height field as a solid within `frame`. False if it has no form. */
bool rw_solid_of_collider(rw_simulation *simulation, rw_node node, const rw_pose *frame,
                          rw_solid *solid);
void rw_solid_of_field(rw_simulation *simulation, rw_node node, const rw_pose *frame,
                       rw_solid *solid);

/* sync.c: takes in what the game has changed. */
void rw_simulation_sync(rw_simulation *simulation);

/* poses.c: between actors and their nodes. */
double rw_simulation_reach(const rw_simulation *simulation); /* from the origin */
bool rw_pose_equal(const rw_pose *first, const rw_pose *second);
rw_vec3 rw_pose_point(const rw_pose *pose, rw_vec3 point);
rw_vec3 rw_pose_inverse_point(const rw_pose *pose, rw_vec3 point);
bool rw_node_pose(rw_simulation *simulation, rw_node node, rw_pose *pose, rw_vec3f *scale);
void rw_actor_place(rw_simulation *simulation, rw_actor *actor, const rw_pose *pose);
uint64_t rw_affine_mark(const rw_affine *affine);
void rw_actor_note_node(rw_simulation *simulation, rw_actor *actor);
void rw_actor_place_sensors(rw_simulation *simulation, rw_actor *actor, bool is_jump);
void rw_actor_restore(rw_world *world, rw_actor *actor);
void rw_poses_write(rw_simulation *simulation);
void rw_poses_interpolate(rw_simulation *simulation);
void rw_poses_restore(rw_simulation *simulation);

/* step.c */
void rw_simulation_step(rw_simulation *simulation, double seconds);

/* character.c. A rehearsal changes only the actor's pose, velocity and ground. */
rw_vec3 rw_simulation_gravity(const rw_simulation *simulation);
void rw_character_move(rw_simulation *simulation, rw_actor *actor, double seconds);
void rw_character_rehearse(rw_simulation *simulation, rw_actor *actor, double seconds);

/* remote.c */
rw_body rw_body_in_role(const rw_simulation *simulation, rw_node node);
void rw_character_note_write(const rw_simulation *simulation, rw_actor *actor, rw_vec3 velocity);

/* contacts.c: which pairs touch, and the enters, stays and exits that follow. */
void rw_contacts_note(rw_simulation *simulation, const rw_actor *actor, const rw_hit *hit,
                      bool is_trigger);
void rw_contacts_update(rw_simulation *simulation);
void rw_contacts_end_of_absent(rw_simulation *simulation);

/* queries.c */
rw_status rw_forces_register(rw_simulation *simulation);

#endif
