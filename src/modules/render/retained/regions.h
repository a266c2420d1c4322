/* Solids that stand still, in a k-d tree of regions, so that a view takes or leaves many at once.
 * A region is built again once it has doubled. Its bounds do not shrink before that. */
#ifndef RW_MODULES_RENDER_RETAINED_REGIONS_H
#define RW_MODULES_RENDER_RETAINED_REGIONS_H

#include "rowan/extend/memory.h"
#include "rowan/maths.h"

enum {
    RW_MOST_MEMBERS = 48,
};

typedef struct rw_region_bounds {
    rw_vec3 low, high;
    /* Of round meshes, for their detail: the radius of their curves, and their longest half axis.
     */
    float least_curve, most_curve, most_reach;
} rw_region_bounds;

/* What culling reads of a solid. It lies with the others of its region, since the solids of one
 * region are far apart in memory. */
typedef struct rw_region_member {
    rw_affine box;
    float cap;
    uint32_t number;
} rw_region_member;

typedef struct rw_region {
    rw_region_bounds bounds;
    uint32_t count, built_count;
    struct rw_region *halves[2];        /* both, or for a leaf none */
    RW_ARRAY(rw_region_member) members; /* a leaf's */
    uint32_t numbers[RW_MOST_MEMBERS];  /* theirs again, to be copied at once */
    struct rw_region *parent, **root;
    int axis;
    double split;
} rw_region;

/* A drawable that stands still. Its number is that of its instance. */
typedef struct rw_resting_solid {
    uint64_t rank;
    rw_region *leaf;
    struct rw_solid_group *group;
    uint32_t next; /* of its node's, or of the free ones; plus 1, or 0 */
} rw_resting_solid;

/* `*root` may be NULL. False when memory runs out, and the tree is then only fit to be freed. */
bool rw_regions_insert(rw_region **root, const rw_allocator *allocator, rw_resting_solid *solids,
                       const rw_region_member *members, uint32_t count);
void rw_regions_remove(const rw_allocator *allocator, const rw_resting_solid *solids,
                       uint32_t number);
void rw_regions_free(rw_region **root, const rw_allocator *allocator);

#endif
