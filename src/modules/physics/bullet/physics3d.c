#include "modules/physics/bullet/physics3d.h"

#include "modules/physics/simulation.h"
#include "rowan/extend/memory.h"
#include "rowan/extend/schema.h"

extern const rw_backend rw_bullet_backend;

#define SIZE .flags = RW_PROPERTY_POSITIVE | RW_PROPERTY_MAX, .max = RW_LARGEST_SOLID

static const char *const body_kinds[] = {"dynamic", "kinematic", "static", "character", NULL};
static const char *const collider_kinds[] = {"cuboid|box", "ball|sphere", "capsule", "mesh", NULL};

static const rw_property body_properties[] = {
    {"kind", RW_TYPE_ENUM, offsetof(rw_body, kind), RW_PROPERTY_SHORTHAND, .alias = "mode",
     .options = body_kinds,
     .doc = "A dynamic body is simulated. A kinematic one follows its node, and pushes and carries "
            "others. A script drives a character by `velocity`."},
    {"mass", RW_TYPE_FLOAT, offsetof(rw_body, mass), RW_RANGE(1e-6, RW_HEAVIEST_BODY),
     .kinds = "dynamic character", .doc = "In kilograms."},
    {"gravity", RW_TYPE_BOOL, offsetof(rw_body, gravity), .kinds = "dynamic character",
     .doc = "Whether the project's gravity pulls it."},
    {"velocity", RW_TYPE_VEC3, offsetof(rw_body, velocity),
     RW_RANGE(-RW_FASTEST_BODY, RW_FASTEST_BODY), .kinds = "dynamic kinematic character",
     .doc = "In the world, in metres a second. Each tick writes it back."},
    {"angular_velocity", RW_TYPE_VEC3, offsetof(rw_body, angular_velocity),
     RW_RANGE(-RW_FASTEST_BODY, RW_FASTEST_BODY), .kinds = "dynamic kinematic",
     .doc = "About the world's axes, in radians a second."},
    {"lock_position", RW_TYPE_BOOL, offsetof(rw_body, lock_position),
     RW_PROPERTY_LIST | RW_PROPERTY_AXES, .kinds = "dynamic",
     .doc = "The world's axes that it cannot move along, as in `[false, true, false]`; `true` is "
            "all."},
    {"lock_rotation", RW_TYPE_BOOL, offsetof(rw_body, lock_rotation),
     RW_PROPERTY_LIST | RW_PROPERTY_AXES, .kinds = "dynamic",
     .doc = "Those that it cannot turn about."},
    {"max_slope", RW_TYPE_FLOAT, offsetof(rw_body, max_slope), RW_RANGE(0, 89),
     .kinds = "character", .doc = "The steepest ground that a character walks up, in degrees."},
    {"step_height", RW_TYPE_FLOAT, offsetof(rw_body, step_height), RW_RANGE(0, 1000),
     .kinds = "character",
     .doc = "The highest step that a character walks up, and the deepest that it keeps to."},
    {"grounded", RW_TYPE_BOOL, offsetof(rw_body, grounded), RW_PROPERTY_READONLY,
     .kinds = "character", .doc = "Whether a character stands on something."},
};

static const rw_property collider_properties[] = {
    {"kind", RW_TYPE_ENUM, offsetof(rw_collider, kind), RW_PROPERTY_SHORTHAND, .alias = "source",
     .options = collider_kinds,
     .doc =
         "A mesh is its triangles on a static or kinematic body, and otherwise their convex hull."},
    {"half_extents", RW_TYPE_VEC3, offsetof(rw_collider, half_extents), SIZE, .kinds = "cuboid",
     .doc = "Half the size of a cuboid."},
    {"radius", RW_TYPE_FLOAT, offsetof(rw_collider, radius), SIZE, .alias = "r",
     .kinds = "ball capsule", .doc = "Of a ball or a capsule."},
    {"height", RW_TYPE_FLOAT, offsetof(rw_collider, height), SIZE, .alias = "h", .kinds = "capsule",
     .doc = "Of the whole capsule, along Y."},
    {"mesh", RW_TYPE_ASSET, offsetof(rw_collider, mesh), .kinds = "mesh",
     .doc = "A glTF file; by default that of the node's `mesh_renderer`."},
    {"friction", RW_TYPE_FLOAT, offsetof(rw_collider, friction), RW_RANGE(0, 10),
     .doc = "Two combine as their geometric mean."},
    {"restitution", RW_TYPE_FLOAT, offsetof(rw_collider, restitution), RW_RANGE(0, 1),
     .doc = "How much speed a bounce keeps. Of two, the larger counts."},
    {"collidable", RW_TYPE_BOOL, offsetof(rw_collider, collidable),
     .doc = "False leaves it out of physics."},
};

static rw_status setup(rw_engine *engine, void *state) {
    static const rw_body body = {.gravity = true, .mass = 1, .max_slope = 45, .step_height = 0.3};
    static const rw_collider collider = {.collidable = true,
                                         .half_extents = {0.5, 0.5, 0.5},
                                         .radius = 0.5,
                                         .height = 2,
                                         .friction = 0.5,
                                         .density = 1};
    const rw_simulation_def def = {
        .name = "physics3d",
        .backend = &rw_bullet_backend,
        .body = {.key = "body",
                 .doc = "Makes one rigid thing of the colliders at and below the node.",
                 .aliases = (const char *const[]){"RigidBody", "body3d", NULL},
                 .defaults = &body,
                 .properties = body_properties,
                 .property_count = RW_COUNT(body_properties)},
        .collider = {.key = "collider",
                     .doc =
                         "A solid shape, times the node's scale. It belongs to the nearest `body` "
                         "at or above it, and is static without one.",
                     .aliases = (const char *const[]){"collider3d", NULL},
                     .defaults = &collider,
                     .properties = collider_properties,
                     .property_count = RW_COUNT(collider_properties)},
        .kind_with_body = "capsule",
    };
    return rw_simulation_create(engine, &def, state);
}

const rw_plugin rw_physics3d_plugin = {"physics3d", sizeof(rw_simulation *), setup,
                                       rw_simulation_teardown};
