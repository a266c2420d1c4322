/* Drawables that stand still, with their instances. Each belongs to a group, as moving shapes do.
 */
#ifndef RW_MODULES_RENDER_RETAINED_RESTING_H
#define RW_MODULES_RENDER_RETAINED_RESTING_H

#include "modules/render/list/instances.h"
#include "modules/render/retained/regions.h"

/* The bins into which a draw list puts an instance, to be seen and to cast its shadow. */
typedef struct rw_bin_pair {
    struct rw_bin *seen, *casting;
} rw_bin_pair;

/* Solids that are drawn alike, but for their detail and whether they are mirrored. */
typedef struct rw_solid_group {
    rw_record record;
    rw_draw_kind kind;
    rw_pass_traits traits;
    rw_record *material; /* that it uses, or NULL; by the time it lets go, an asset may be gone */
    const rw_resolved_material *base; /* as its model has it */
    rw_mesh_levels levels;
    rw_region *regions[2];                  /* the second has the mirrored ones */
    RW_ARRAY(rw_region_member) arrivals[2]; /* that are not yet in those */

    /* The draw list's own, since the `epoch` of its bins. */
    uint64_t epoch;
    rw_bin_pair bins[2][RW_MESH_LEVELS];
} rw_solid_group;

/* Empty when zeroed. */
typedef struct rw_resting {
    rw_records groups;
    RW_ARRAY(rw_resting_solid) solids;
    RW_ARRAY(rw_instance) instances;     /* one for each of those */
    uint32_t first_free;                 /* plus 1, or 0 */
    uint32_t count;                      /* of those in use */
    uint64_t version;                    /* rises with each change */
    rw_spans written;                    /* the instances that are new since rw_resting_start */
    RW_ARRAY(rw_solid_group *) awaiting; /* that have arrivals */
} rw_resting;

/* The group has one more user, until rw_group_leave. NULL when memory runs out. */
rw_solid_group *rw_group_join(rw_resting *resting, const rw_render_list *list,
                              const rw_drawable *drawable);
void rw_group_leave(rw_solid_group *group);

/* Changes come between these two, and all removals before any addition. `first` starts the chain
 * of a node's solids, and is 0 for none. False when memory runs out; it must then be cleared. */
void rw_resting_start(rw_resting *resting, const rw_allocator *allocator);
void rw_resting_remove(rw_resting *resting, const rw_allocator *allocator, uint32_t first);
bool rw_resting_add(rw_resting *resting, const rw_render_list *list, const rw_drawable *drawable,
                    uint32_t *first);
bool rw_resting_finish(rw_resting *resting, const rw_allocator *allocator);

/* Frees all, and takes every group's users with it. */
void rw_resting_clear(rw_resting *resting, const rw_allocator *allocator);

#endif
