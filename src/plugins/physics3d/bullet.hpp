/* What the files of the Bullet adapter share. */
#ifndef RW_PLUGINS_PHYSICS3D_BULLET_HPP
#define RW_PLUGINS_PHYSICS3D_BULLET_HPP

#include "simulation/backend.h"

#include <btBulletDynamicsCommon.h>

#include <memory>
#include <vector>

static_assert(sizeof(btScalar) == sizeof(double), "Bullet must be built in doubles");

namespace rw_bullet {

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

/* An object's solids as one shape, about their centre of mass. */
struct Form {
    explicit Form(const rw_object_def &def);

    struct Part {
        std::unique_ptr<btTriangleMesh> triangles;
        std::unique_ptr<btCollisionShape> shape;
        btTransform offset; /* from the centre */
    };

    std::vector<Part> parts;
    std::unique_ptr<btCollisionShape> compound;
    btCollisionShape *shape = nullptr;
    btVector3 centre{0, 0, 0}; /* within the object */
};

} // namespace rw_bullet

struct rw_object {
    explicit rw_object(const rw_object_def &def);

    /* From the object's pose to that of its centre. */
    btTransform centred(const rw_pose &pose) const {
        btTransform transform = rw_bullet::to_bullet(pose);
        transform.setOrigin(transform * form.centre);
        return transform;
    }

    rw_bullet::Form form;
    btRigidBody body;
    rw_object_kind kind;
    void *user;
    btTransform target; /* of one that is being steered */
};

namespace rw_bullet {

struct Dynamics : btDiscreteDynamicsWorld {
    using btDiscreteDynamicsWorld::btDiscreteDynamicsWorld;
    void solveConstraints(btContactSolverInfo &info) override;
};

/* Objects that are not dynamic are only in the broadphase. Bullet goes through its own list of
 * objects several times in each step, and so never sees them. */
struct World {
    explicit World(rw_vec3 gravity);

    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    Dynamics dynamics{&dispatcher, &broadphase, &solver, &configuration};
    std::vector<rw_object *> steered;

    struct Contact {
        void *first;
        rw_hit second;
    };
    std::vector<Contact> contacts; /* of the latest step */
    int substeps_left = 0;
};

/* Calls `visit` with each object whose bounds meet a box. */
template <class Visit>
void each_within(World &world, const btVector3 &low, const btVector3 &high, Visit visit) {
    struct Callback : btBroadphaseAabbCallback {
        explicit Callback(Visit &given) : visit(given) {
        }
        bool process(const btBroadphaseProxy *proxy) override {
            auto *body = static_cast<btCollisionObject *>(proxy->m_clientObject);
            visit(*static_cast<rw_object *>(body->getUserPointer()));
            return true;
        }
        Visit &visit;
    } callback(visit);
    world.broadphase.aabbTest(low, high, callback);
}

void overlap(void *library, const rw_probe *probe, double margin);
void sweep(void *library, const rw_probe *probe, rw_vec3 motion);

/* Bullet's callback for a new contact. */
bool smooth_seam(btManifoldPoint &point, const btCollisionObjectWrapper *first, int, int,
                 const btCollisionObjectWrapper *second, int, int);

} // namespace rw_bullet

#endif
