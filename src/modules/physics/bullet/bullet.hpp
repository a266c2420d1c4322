/* What the files of the Bullet adapter share. */
#ifndef RW_MODULES_PHYSICS_BULLET_BULLET_HPP
#define RW_MODULES_PHYSICS_BULLET_BULLET_HPP

#include "modules/physics/backend.h"

#include <BulletCollision/CollisionShapes/btEmptyShape.h>
#include <btBulletDynamicsCommon.h>

#include <memory>
#include <vector>

static_assert(sizeof(btScalar) == sizeof(double), "Bullet must be built in doubles");

namespace rw_bullet {

constexpr int substeps = 2;
/* How deep things rest in each other, so that their contacts last. */
constexpr double slop = 0.0005;

inline btVector3 to_bullet(rw_vec3 vector) {
    return {vector.x, vector.y, vector.z};
}

inline rw_vec3 from_bullet(const btVector3 &vector) {
    return {vector.x(), vector.y(), vector.z()};
}

inline btTransform to_bullet(const rw_pose &pose) {
    btQuaternion turn(pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w);
    return btTransform(turn.normalized(), to_bullet(pose.position));
}

/* A solid as Bullet has it. */
struct Geometry {
    Geometry(const rw_solid &solid, rw_object_kind kind);

    std::unique_ptr<btTriangleMesh> triangles;
    std::unique_ptr<btCollisionShape> shape;
    btVector3 origin{0, 0, 0}; /* of the shape, within the solid */
};

struct Object;
struct World;

/* It is the user pointer of its shape. */
struct Fixture {
    Object *object;
    void *user;
    Geometry geometry;
    btTransform offset; /* of the shape, within the object */
    rw_surface surface;
    int index;           /* among the object's fixtures, and the children of its compound */
    uint64_t altered_in; /* the step for which its earlier contact points no longer hold */
    Fixture *next_detached = nullptr;
};

/* Bullet's own goes through every child for its bounds. */
struct Compound : btCompoundShape {
    void fit_bounds();
    void keep_shallow(int child);
};

struct Object {
    Object(World &home, rw_object_kind given, const rw_pose &pose);

    bool is_ground() const {
        return kind == RW_OBJECT_STATIC || kind == RW_OBJECT_KINEMATIC;
    }

    /* From the object's pose to that of its centre. */
    btTransform centred(const rw_pose &pose) const {
        btTransform transform = to_bullet(pose);
        transform.setOrigin(transform * centre);
        return transform;
    }

    btTransform transform() const {
        const btTransform &middle = body.getWorldTransform();
        return btTransform(middle.getBasis(), middle * -centre);
    }

    btRigidBody body;
    World *world;
    rw_object_kind kind;
    rw_layer_filter filter{};
    std::vector<std::unique_ptr<Fixture>> fixtures;
    /* Bullet wants a shape about the centre of mass. So the fixtures are in one compound, and that
     * in another, which alone changes when the centre does. A lone fixture needs neither. */
    std::unique_ptr<Compound> inner, outer;
    btVector3 centre{0, 0, 0};
    btVector3 centre_shift{0, 0, 0}; /* before the step `shifted_in` */
    uint64_t shifted_in = 0;
    uint64_t moved_in = 0; /* the latest step that had begun when it was last put somewhere */
    std::vector<Object *> partners; /* in its pairs */
    btTransform target;             /* of one that is being steered */
    const Object *passed = nullptr; /* which it does not stop; only ever compared */
};

/* Each backend has types of its own, so those of the interface stay incomplete here. */
inline Object &object_of(const rw_object *object) {
    return *reinterpret_cast<Object *>(const_cast<rw_object *>(object));
}

inline Fixture &fixture_of(const rw_fixture *fixture) {
    return *reinterpret_cast<Fixture *>(const_cast<rw_fixture *>(fixture));
}

inline Object &object_of(const btCollisionObject *body) {
    return *static_cast<Object *>(body->getUserPointer());
}

inline Object &object_of(const btBroadphaseProxy *proxy) {
    return object_of(static_cast<const btCollisionObject *>(proxy->m_clientObject));
}

struct Pairs : btHashedOverlappingPairCache {
    btBroadphasePair *addOverlappingPair(btBroadphaseProxy *first,
                                         btBroadphaseProxy *second) override;
    void *removeOverlappingPair(btBroadphaseProxy *first, btBroadphaseProxy *second,
                                btDispatcher *dispatcher) override;
    void removeOverlappingPairsContainingProxy(btBroadphaseProxy *proxy,
                                               btDispatcher *dispatcher) override;
    void cleanProxyFromPairs(btBroadphaseProxy *proxy, btDispatcher *dispatcher) override;
};

struct Broadphase : btDbvtBroadphase {
    using btDbvtBroadphase::btDbvtBroadphase;
    btBroadphaseProxy *createProxy(const btVector3 &low, const btVector3 &high, int type,
                                   void *user, int group, int mask,
                                   btDispatcher *dispatcher) override;
    void setAabb(btBroadphaseProxy *proxy, const btVector3 &low, const btVector3 &high,
                 btDispatcher *dispatcher) override;
    void calculateOverlappingPairs(btDispatcher *dispatcher) override;
    void keep_shallow(btBroadphaseProxy *handle);

    int built_at[2] = {0, 0}; /* each tree's fewest leaves since it was last built whole */
};

struct Dispatcher : btCollisionDispatcher {
    using btCollisionDispatcher::btCollisionDispatcher;
    bool needsResponse(const btCollisionObject *first, const btCollisionObject *second) override;
};

struct Solver : btSequentialImpulseConstraintSolver {
    void convertContacts(btPersistentManifold **manifolds, int count,
                         const btContactSolverInfo &info) override;
};

struct Dynamics : btDiscreteDynamicsWorld {
    using btDiscreteDynamicsWorld::btDiscreteDynamicsWorld;
    void solveConstraints(btContactSolverInfo &info) override;
    /* A body's user index is its place in the list, which Bullet would search. */
    void add_body(btRigidBody &body);
    void remove_body(btRigidBody &body);
};

/* One that is near a probe. */
struct Triangle {
    btVector3 corners[3], normal;
    double bound;  /* the least that its gap, or its fraction of a sweep, can be */
    size_t number; /* in the order in which they were found */
};

/* The triangles within a box of a mesh. A character asks about one place several times in a tick.
 */
struct Patch {
    struct Member {
        Triangle triangle;
        btVector3 low, high;
    };
    const btConcaveShape *mesh = nullptr; /* null once any shape has been made or changed */
    btVector3 low, high;
    std::vector<Member> members;
};

/* Objects that are not dynamic are only in the broadphase. Bullet goes through its own list of
 * objects several times in each step, and so never sees them. */
struct World {
    explicit World(rw_vec3 gravity);
    ~World();

    btEmptyShape nothing;
    btDefaultCollisionConfiguration configuration;
    Dispatcher dispatcher{&configuration};
    Pairs pairs;
    Broadphase broadphase{&pairs};
    Solver solver;
    Dynamics dynamics{&dispatcher, &broadphase, &solver, &configuration};
    std::vector<Object *> steered;
    std::vector<Triangle> triangles; /* of the query in hand */
    Patch patch;

    /* Contact points still name these, until the next step has gone through them. */
    Fixture *detached = nullptr;
    bool has_altered_fixtures = false;

    struct Contact {
        void *first;
        rw_hit second;
    };
    std::vector<Contact> contacts; /* of the latest step */
    int substeps_left = 0;
    uint64_t step_count = 0;
};

inline World &world_of(void *world) {
    return *static_cast<World *>(world);
}

/* Calls `visit` with each object whose bounds meet a box. */
template <class Visit>
void each_object_within(World &world, const btVector3 &low, const btVector3 &high, Visit visit) {
    struct Callback : btBroadphaseAabbCallback {
        explicit Callback(Visit &given) : visit(given) {
        }
        bool process(const btBroadphaseProxy *proxy) override {
            visit(object_of(proxy));
            return true;
        }
        Visit &visit;
    } callback(visit);
    world.broadphase.aabbTest(low, high, callback);
}

/* For a search in the tree of an object's compound. */
template <class Visit> struct FixtureVisitor : btDbvt::ICollide {
    FixtureVisitor(const Object &searched, Visit &given)
        : object(searched), transform(searched.transform()), visit(given) {
    }
    void Process(const btDbvtNode *leaf) override {
        const Fixture &fixture = *object.fixtures[leaf->dataAsInt];
        visit(fixture, transform * fixture.offset);
    }
    const Object &object;
    btTransform transform;
    Visit &visit;
};

/* Calls `visit` with each fixture that may meet a box, and where its shape stands. */
template <class Visit>
void each_fixture_within(World &world, const btVector3 &low, const btVector3 &high, Visit visit) {
    each_object_within(world, low, high, [&](const Object &object) {
        if (object.fixtures.size() == 1)
            visit(*object.fixtures[0], object.transform() * object.fixtures[0]->offset);
        if (object.fixtures.size() <= 1)
            return;
        FixtureVisitor<Visit> visitor(object, visit);
        btVector3 own_low;
        btVector3 own_high;
        btTransformAabb(low, high, 0, visitor.transform.inverse(), own_low, own_high);
        const btDbvt &tree = *object.inner->getDynamicAabbTree();
        tree.collideTV(tree.m_root, btDbvtVolume::FromMM(own_low, own_high), visitor);
    });
}

/* bullet_fixtures.cpp */
rw_fixture *attach(void *library, rw_object *handle, const rw_fixture_def *def);
void detach(void *library, rw_fixture *handle);
bool update(void *library, rw_fixture *handle, const rw_fixture_def *def, unsigned changes);
void commit(void *library, rw_object *handle, const rw_dynamics *dynamics);

/* bullet_objects.cpp */
rw_object *add(void *library, rw_object_kind kind, const rw_pose *pose, rw_layer_filter filter);
void remove(void *library, rw_object *handle);
void set_filter(void *library, rw_object *handle, rw_layer_filter filter);
void place(void *library, rw_object *handle, const rw_pose *pose);
void preview(void *library, rw_object *handle, const rw_pose *pose);
void steer(void *library, rw_object *handle, const rw_pose *from, const rw_pose *to,
           double seconds);
void pass_through(rw_object *handle, const rw_object *other);
void set_velocity(rw_object *handle, const rw_velocity *velocity);
void wake(rw_object *handle);
void apply_force(rw_object *handle, rw_vec3 force, rw_vec3 torque);
bool read(const rw_object *handle, rw_pose *pose, rw_velocity *velocity);
void enter(World &world, Object &object);
void move_to(World &world, Object &object, const btTransform &transform);
void wake_within(World &world, const btVector3 &low, const btVector3 &high);
void forget_contacts(World &world, Object &object);

/* bullet_contacts.cpp. The first is Bullet's callback for a new contact point. */
bool prepare_point(btManifoldPoint &point, const btCollisionObjectWrapper *first, int, int,
                   const btCollisionObjectWrapper *second, int, int);
void mend_points(World &world);
void note_contacts(World &world, bool only_new);

/* bullet_seams.cpp */
struct Side {
    const btCollisionObjectWrapper &wrapper;
    const Fixture &fixture;
};
void smooth_seam(btManifoldPoint &point, const Side &first, const Side &second);

/* bullet_trees.cpp. Due when a leaf has been put into a tree, or has moved. */
void keep_shallow(btDbvt &tree, btDbvtNode *leaf);

/* bullet_triangles.cpp. The other two serve where the first is true. */
bool is_round_on_triangles(const btCollisionShape &shape, const btCollisionShape &other);
bool sweep_triangles(World &world, const btConvexShape &shape, const btTransform &from,
                     const btVector3 &motion, btConcaveShape &mesh, const btTransform &place,
                     rw_hit &hit);

/* Stands in for a mesh or a terrain, until the next query. `transform` is within that. */
struct NearTriangles : btConcaveShape {
    NearTriangles(World &world, const btCollisionShape &shape, const btTransform &transform,
                  double margin, const btConcaveShape &all);
    void processAllTriangles(btTriangleCallback *callback, const btVector3 &,
                             const btVector3 &) const override;
    void getAabb(const btTransform &place, btVector3 &low, btVector3 &high) const override {
        whole.getAabb(place, low, high);
    }
    const btVector3 &getLocalScaling() const override {
        return whole.getLocalScaling();
    }
    const char *getName() const override {
        return "NearTriangles";
    }
    void setLocalScaling(const btVector3 &) override {
    }
    void calculateLocalInertia(btScalar, btVector3 &) const override {
    }

    std::vector<Triangle> &found;
    const btConcaveShape &whole;
};

/* bullet_queries.cpp */
void overlap(void *library, const rw_probe *probe, double margin);
void sweep(void *library, const rw_probe *probe, rw_vec3 motion);

} // namespace rw_bullet

#endif
