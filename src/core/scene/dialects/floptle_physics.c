/* Bodies and colliders. */
#include "core/scene/dialects/floptle_import.h"

#include <math.h>

/* In Floptle only a box follows the node's scale; in Rowan every collider does. */
static void describe_body_collider(rw_import *import, rw_value *collider, const rw_value *body) {
    rw_vec3 scale = {1, 1, 1};
    rw_floptle_vector(rw_floptle_field(rw_floptle_field(import->record, "transform"), "scale"),
                      &scale);
    double across = fmax(fmax(fabs(scale.x), fabs(scale.z)), 1e-6);
    double along = fmax(fabs(scale.y), 1e-6);
    if (rw_floptle_flag(body, "boxed", false)) {
        rw_import_pass_on(import, collider, "half_extents", rw_floptle_field(body, "half_extents"));
    } else if (rw_floptle_flag(body, "capsule", false)) {
        rw_import_put_text(import, collider, "kind", "capsule");
        rw_import_put_number(import, collider, "radius",
                             rw_floptle_number(body, "radius", 0.5) / across);
        rw_import_put_number(import, collider, "height",
                             rw_floptle_number(body, "height", 2) / along);
    } else {
        rw_import_put_text(import, collider, "kind", "ball");
        rw_import_put_number(import, collider, "radius",
                             rw_floptle_number(body, "radius", 0.5) / fmax(across, along));
    }
    rw_import_put_number(import, collider, "friction", rw_floptle_number(body, "friction", 0.3));
    rw_import_pass_on(import, collider, "restitution", rw_floptle_field(body, "restitution"));
}

/* The axes that are given as locked, and those that `added` locks too. */
static void put_locks(rw_import *import, rw_value *body, const char *key, const rw_value *given,
                      const bool added[3]) {
    if (!added[0] && !added[2]) {
        rw_import_pass_on(import, body, key, given);
        return;
    }
    rw_value *locks = rw_import_put(import, body, key, rw_value_new(import->arena, RW_VALUE_ARRAY));
    const rw_value *item = rw_value_first(given);
    for (int axis = 0; axis < 3; axis++, item = item ? item->next : NULL)
        rw_import_put_bool(import, locks, NULL,
                           added[axis] || (item && item->kind == RW_VALUE_BOOL && item->boolean));
}

void rw_import_rigidbody(rw_import *import, const rw_value *rigidbody) {
    bool is_flat = rw_floptle_flag(rigidbody, "two_d", false);
    rw_value *body = rw_import_put_table(import, import->node, "body");
    rw_import_pass_on(import, body, "kind", rw_floptle_field(rigidbody, "mode"));
    rw_import_pass_on(import, body, "mass", rw_floptle_field(rigidbody, "mass"));
    rw_import_pass_on(import, body, "gravity", rw_floptle_field(rigidbody, "gravity"));
    put_locks(import, body, "lock_position", rw_floptle_field(rigidbody, "lock_pos"),
              (const bool[]){false, false, is_flat});
    put_locks(import, body, "lock_rotation", rw_floptle_field(rigidbody, "lock_rot"),
              (const bool[]){is_flat, is_flat, false});
    rw_import_keep_others(
        import, "rigidbody", rigidbody,
        "mode mass gravity lock_pos lock_rot two_d boxed capsule half_extents "
        "radius height friction restitution align_up=0 assembly=0 pushbox_only=0");
    describe_body_collider(import, rw_import_put_table(import, import->node, "collider"),
                           rigidbody);
}

void rw_import_collidable(rw_import *import, const rw_value *collidable) {
    const rw_value *matter = rw_floptle_field(import->record, "matter");
    if (collidable->kind != RW_VALUE_BOOL || !collidable->boolean ||
        rw_floptle_field(import->record, "rigidbody") || rw_value_get(import->node, "collider"))
        return;
    if (rw_floptle_is_named(matter, "Primitive"))
        rw_import_primitive_sizes(import, rw_import_put_table(import, import->node, "collider"),
                                  rw_floptle_field(matter, "shape"), true);
    else if (rw_floptle_is_named(matter, "Mesh"))
        rw_import_put_text(import, rw_import_put_table(import, import->node, "collider"), "kind",
                           "mesh");
    else
        rw_import_keep_unknown(import, import->node, collidable->key, collidable);
}
