/* A node's patchwork. At rest each patch is a limb of its own, so that changing a tile does not
 * remake a level. One that moves, or is a trigger, is all one limb. */
#include "base/hash.h"
#include "runtime/patchwork.h"
#include "simulation/state.h"

/* A mirror turns an edge round, or its outside would change sides. */
static rw_solid solid_of(const rw_patchwork *work, const rw_patch_piece *piece,
                         rw_vec3f node_scale) {
    rw_vec2 scale = {work->scale.x * node_scale.x, work->scale.y * node_scale.y};
    rw_solid solid = {.kind = piece->is_edge ? RW_SOLID_EDGE : RW_SOLID_POLYGON,
                      .offset.rotation.w = 1,
                      .half_extents = {RW_LARGEST_SOLID, RW_LARGEST_SOLID, RW_LARGEST_SOLID},
                      .friction = work->friction,
                      .restitution = work->restitution,
                      .density = 1,
                      .one_way = piece->one_way};
    for (size_t i = 0; i < RW_COUNT(solid.corners); i++) {
        rw_vec2 corner = piece->corners[scale.x * scale.y < 0 ? 3 - i : i];
        solid.corners[i] = (rw_vec2){corner.x * scale.x, corner.y * scale.y};
    }
    return solid;
}

static bool is_sound(const rw_solid *solid) {
    const rw_vec2 *corners = solid->corners;
    for (size_t i = 0; i < RW_COUNT(solid->corners); i++) {
        if (!(fabs(corners[i].x) <= RW_LARGEST_SOLID && fabs(corners[i].y) <= RW_LARGEST_SOLID))
            return false;
    }
    return solid->kind != RW_SOLID_EDGE ||
           hypot(corners[2].x - corners[1].x, corners[2].y - corners[1].y) > 1e-6;
}

static void add_solids(rw_simulation *simulation, const rw_actor *actor, const rw_patchwork *work,
                       const rw_ground_patch *patch) {
    for (uint32_t i = 0; i < patch->count; i++) {
        rw_solid solid = solid_of(work, &patch->pieces[i], actor->scale);
        if (is_sound(&solid))
            rw_simulation_check(simulation,
                                rw_array_push(simulation->allocator, &simulation->solids, solid));
    }
}

static const rw_patchwork *patchwork_of(const rw_simulation *simulation, const rw_actor *actor) {
    return rw_node_get(simulation->world, actor->node, simulation->patchwork);
}

void rw_patches_add_solids(rw_simulation *simulation, const rw_actor *actor) {
    const rw_patchwork *work = patchwork_of(simulation, actor);
    uint32_t count;
    const rw_ground_patch *patches = work->patches(work->user, actor->node, &count);
    for (uint32_t i = 0; i < count; i++)
        add_solids(simulation, actor, work, &patches[i]);
}

static void keep_first(rw_simulation *simulation, rw_actor *actor, uint32_t count) {
    while (actor->patches.count > count) {
        rw_limb *limb = actor->patches.items[--actor->patches.count].limb;
        if (limb)
            rw_limb_drop(simulation, limb);
    }
}

void rw_patches_drop(rw_simulation *simulation, rw_actor *actor) {
    keep_first(simulation, actor, 0);
    rw_array_free(simulation->allocator, &actor->patches);
    actor->is_patched = false;
}

static rw_limb *make_limb(rw_simulation *simulation, rw_actor *actor, const rw_patchwork *work,
                          const rw_ground_patch *patch) {
    simulation->solids.count = 0;
    add_solids(simulation, actor, work, patch);
    rw_object_def def = {.kind = RW_OBJECT_FIXED,
                         .solids = simulation->solids.items,
                         .solid_count = simulation->solids.count};
    int layer = simulation->world->links[actor->node.index].layer;
    return def.solid_count > 0 ? rw_limb_add(simulation, actor, &def, layer) : NULL;
}

void rw_patches_mend(rw_simulation *simulation, rw_actor *actor) {
    const rw_patchwork *work = patchwork_of(simulation, actor);
    const double settings[] = {work->scale.x, work->scale.y, work->friction, work->restitution};
    uint64_t mark = rw_hash_bytes(0, settings, sizeof settings);
    uint32_t count;
    const rw_ground_patch *patches = work->patches(work->user, actor->node, &count);
    actor->is_patched = true;
    keep_first(simulation, actor, count);
    if (!rw_simulation_check(simulation,
                             rw_array_reserve(simulation->allocator, &actor->patches, count)))
        return;
    while (actor->patches.count < count)
        actor->patches.items[actor->patches.count++] = (rw_patch_limb){0};
    for (uint32_t i = 0; i < count; i++) {
        rw_patch_limb *own = &actor->patches.items[i];
        if (own->mark == mark + patches[i].version)
            continue;
        if (own->limb)
            rw_limb_drop(simulation, own->limb);
        *own = (rw_patch_limb){make_limb(simulation, actor, work, &patches[i]),
                               mark + patches[i].version};
    }
}
