#include "plugins/physics3d/bullet.hpp"

#include <new>

namespace rw_bullet {
namespace {

/* Bullet's own, 0.8 m/s, would stop what is merely slow. */
constexpr double sleeping_speed = 0.08;

/* The least with which a stack of twenty boxes stands, and falls asleep. */
constexpr int substeps = 2;
constexpr int solver_iterations = 20;

btScalar combine_friction(const btCollisionObject *first, const btCollisionObject *second) {
    return btSqrt(first->getFriction() * second->getFriction());
}

btScalar combine_restitution(const btCollisionObject *first, const btCollisionObject *second) {
    return btMax(first->getRestitution(), second->getRestitution());
}

btRigidBody::btRigidBodyConstructionInfo describe(const rw_object_def &def, const Form &form) {
    double mass = def.kind != RW_OBJECT_DYNAMIC ? 0 : def.mass > 0 ? def.mass : 1;
    btVector3 inertia(mass / 6, mass / 6, mass / 6);
    if (mass > 0 && def.solid_count > 0)
        form.shape->calculateLocalInertia(mass, inertia);
    btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, form.shape, inertia);
    if (def.solid_count > 0) {
        info.m_friction = def.solids[0].friction;
        info.m_restitution = def.solids[0].restitution;
    }
    info.m_linearSleepingThreshold = def.has_gravity ? sleeping_speed : 1e-4;
    info.m_angularSleepingThreshold = def.has_gravity ? sleeping_speed : 1e-4;
    return info;
}

btVector3 velocity_at(const btCollisionObject *object, const btManifoldPoint &point) {
    const btRigidBody *body = btRigidBody::upcast(object);
    return body->getVelocityInLocalPoint(point.getPositionWorldOnB() -
                                         body->getCenterOfMassPosition());
}

btVector3 freedom(const bool locks[3]) {
    return {locks[0] ? 0.0 : 1.0, locks[1] ? 0.0 : 1.0, locks[2] ? 0.0 : 1.0};
}

World &world_of(void *world) {
    return *static_cast<World *>(world);
}

void wake_around(World &world, const rw_object &object) {
    const btBroadphaseProxy *proxy = object.body.getBroadphaseHandle();
    btVector3 reach(0.05, 0.05, 0.05);
    if (object.kind != RW_OBJECT_SENSOR)
        each_within(world, proxy->m_aabbMin - reach, proxy->m_aabbMax + reach,
                    [](rw_object &other) { other.body.activate(); });
}

void bounds_of(const rw_object &object, btVector3 &low, btVector3 &high) {
    btVector3 reach(gContactBreakingThreshold, gContactBreakingThreshold,
                    gContactBreakingThreshold);
    object.form.shape->getAabb(object.body.getWorldTransform(), low, high);
    low -= reach;
    high += reach;
}

void move_to(World &world, rw_object &object, const btTransform &transform) {
    object.body.setWorldTransform(transform);
    object.body.setInterpolationWorldTransform(transform);
    object.body.updateInertiaTensor();
    btVector3 low;
    btVector3 high;
    bounds_of(object, low, high);
    world.broadphase.setAabb(object.body.getBroadphaseHandle(), low, high, &world.dispatcher);
}

void *create(rw_vec3 gravity) {
    try {
        return new World(gravity);
    } catch (const std::bad_alloc &) {
        return nullptr;
    }
}

void destroy(void *world) {
    delete static_cast<World *>(world);
}

void enter(World &world, rw_object &object, const rw_object_def &def) {
    bool is_solid = def.kind != RW_OBJECT_SENSOR && def.solid_count > 0;
    auto group = static_cast<int>(is_solid ? def.layer_bit : 0);
    auto mask = static_cast<int>(is_solid ? def.collides_with : 0);
    if (def.kind == RW_OBJECT_DYNAMIC) {
        world.dynamics.addRigidBody(&object.body, group, mask);
        return;
    }
    btVector3 low;
    btVector3 high;
    bounds_of(object, low, high);
    object.body.setBroadphaseHandle(world.broadphase.createProxy(
        low, high, object.form.shape->getShapeType(),
        static_cast<btCollisionObject *>(&object.body), group, mask, &world.dispatcher));
    wake_around(world, object);
}

rw_object *add(void *world, const rw_object_def *def) {
    try {
        auto object = std::make_unique<rw_object>(*def);
        enter(world_of(world), *object, *def);
        return object.release();
    } catch (const std::bad_alloc &) {
        return nullptr;
    }
}

/* Contacts from the old place would hold it there. Bullet's own way goes through every pair. */
void forget_pairs(World &world, rw_object &object) {
    btBroadphaseProxy *proxy = object.body.getBroadphaseHandle();
    btVector3 reach(1, 1, 1);
    each_within(world, proxy->m_aabbMin - reach, proxy->m_aabbMax + reach, [&](rw_object &other) {
        btOverlappingPairCache *pairs = world.broadphase.getOverlappingPairCache();
        btBroadphasePair *pair =
            &other == &object ? nullptr : pairs->findPair(proxy, other.body.getBroadphaseHandle());
        if (pair)
            pairs->cleanOverlappingPair(*pair, &world.dispatcher);
    });
}

void remove(void *library, rw_object *object) {
    World &world = world_of(library);
    wake_around(world, *object);
    if (object->kind == RW_OBJECT_DYNAMIC)
        world.dynamics.removeRigidBody(&object->body);
    else
        world.broadphase.destroyProxy(object->body.getBroadphaseHandle(), &world.dispatcher);
    delete object;
}

void place(void *library, rw_object *object, const rw_pose *pose) {
    World &world = world_of(library);
    wake_around(world, *object);
    if (object->kind != RW_OBJECT_WALKER && object->kind != RW_OBJECT_SENSOR)
        forget_pairs(world, *object);
    move_to(world, *object, object->centred(*pose));
    wake_around(world, *object);
}

/* It has its velocity for the length of the step, and only then its new place. */
void steer(void *library, rw_object *object, const rw_pose *pose, double seconds) {
    World &world = world_of(library);
    btVector3 linear;
    btVector3 angular;
    object->target = object->centred(*pose);
    btTransformUtil::calculateVelocity(object->body.getWorldTransform(), object->target, seconds,
                                       linear, angular);
    object->body.setLinearVelocity(linear);
    object->body.setAngularVelocity(angular);
    object->body.forceActivationState(ACTIVE_TAG);
    world.steered.push_back(object);
}

void *user_of(const btCollisionObject *body) {
    return static_cast<const rw_object *>(body->getUserPointer())->user;
}

/* Any point of a manifold is a touch: counting only those that press would enter twice in a
 * landing. Before the last substep only new ones count, since a bounce may be over by then. */
void note_contacts(World &world, bool only_new) {
    for (int i = 0; i < world.dispatcher.getNumManifolds(); i++) {
        const btPersistentManifold *manifold = world.dispatcher.getManifoldByIndexInternal(i);
        if (manifold->getNumContacts() == 0 ||
            (only_new && manifold->getContactPoint(0).getLifeTime() > 1))
            continue;
        const btManifoldPoint &point = manifold->getContactPoint(0);
        rw_hit hit = {user_of(manifold->getBody1()),
                      from_bullet(point.getPositionWorldOnB()),
                      from_bullet(point.m_normalWorldOnB),
                      -point.getDistance(),
                      0,
                      false};
        world.contacts.push_back({user_of(manifold->getBody0()), hit});
    }
}

void after_substep(btDynamicsWorld *dynamics, btScalar seconds) {
    World &world = world_of(dynamics->getWorldUserInfo());
    note_contacts(world, --world.substeps_left > 0);
    for (rw_object *object : world.steered) {
        btTransform further;
        object->body.predictIntegratedTransform(seconds, further);
        move_to(world, *object, further);
    }
}

void step(void *library, double seconds) {
    World &world = world_of(library);
    world.contacts.clear();
    world.substeps_left = substeps;
    world.dynamics.stepSimulation(seconds, substeps, seconds / substeps);
    for (rw_object *object : world.steered) {
        move_to(world, *object, object->target);
        object->body.setLinearVelocity({0, 0, 0});
        object->body.setAngularVelocity({0, 0, 0});
        object->body.forceActivationState(ISLAND_SLEEPING);
    }
    world.steered.clear();
}

void set_velocity(rw_object *object, const rw_velocity *velocity) {
    btRigidBody &body = object->body;
    body.setLinearVelocity(to_bullet(velocity->linear) * body.getLinearFactor());
    body.setAngularVelocity(to_bullet(velocity->angular) * body.getAngularFactor());
    body.activate();
}

void push(rw_object *object, rw_vec3 amount, const rw_vec3 *point, bool is_impulse) {
    btRigidBody &body = object->body;
    btVector3 arm = point ? to_bullet(*point) - body.getCenterOfMassPosition() : btVector3(0, 0, 0);
    body.activate();
    if (is_impulse)
        body.applyImpulse(to_bullet(amount), arm);
    else
        body.applyForce(to_bullet(amount), arm);
}

bool read(const rw_object *object, rw_pose *pose, rw_velocity *velocity) {
    const btTransform &transform = object->body.getWorldTransform();
    btQuaternion turn = transform.getRotation();
    pose->position = from_bullet(transform * -object->form.centre);
    pose->rotation = {static_cast<float>(turn.x()), static_cast<float>(turn.y()),
                      static_cast<float>(turn.z()), static_cast<float>(turn.w())};
    *velocity = {from_bullet(object->body.getLinearVelocity()),
                 from_bullet(object->body.getAngularVelocity())};
    return object->body.isActive();
}

double mass(const rw_object *object) {
    return object->body.getMass();
}

void contacts(void *library, void (*found)(void *context, void *first, const rw_hit *second),
              void *context) {
    for (const World::Contact &contact : world_of(library).contacts)
        found(context, contact.first, &contact.second);
}

/* Only a pair with a dynamic object has anything to solve. */
struct PairFilter : btOverlapFilterCallback {
    bool needBroadphaseCollision(btBroadphaseProxy *first,
                                 btBroadphaseProxy *second) const override {
        auto is_dynamic = [](const btBroadphaseProxy *proxy) {
            return !static_cast<const btCollisionObject *>(proxy->m_clientObject)
                        ->isStaticOrKinematicObject();
        };
        return (first->m_collisionFilterGroup & second->m_collisionFilterMask) != 0 &&
               (is_dynamic(first) || is_dynamic(second));
    }
};

} // namespace

/* Bullet takes a contact's gap off a bounce and adds its depth, so heights would wander by metres.
 */
void Dynamics::solveConstraints(btContactSolverInfo &info) {
    for (int i = 0; i < m_dispatcher1->getNumManifolds(); i++) {
        btPersistentManifold &manifold = *m_dispatcher1->getManifoldByIndexInternal(i);
        for (int j = 0;
             j < manifold.getNumContacts() && manifold.getContactPoint(j).m_combinedRestitution > 0;
             j++) {
            btManifoldPoint &point = manifold.getContactPoint(j);
            btVector3 closing =
                velocity_at(manifold.getBody1(), point) - velocity_at(manifold.getBody0(), point);
            if (closing.dot(point.m_normalWorldOnB) > info.m_restitutionVelocityThreshold)
                point.m_distance1 = 0;
        }
    }
    btDiscreteDynamicsWorld::solveConstraints(info);
}

World::World(rw_vec3 gravity) {
    static PairFilter filter;
    /* Bullet multiplies both, so nothing would bounce on a plain floor. These are its globals. */
    gCalculateCombinedFrictionCallback = combine_friction;
    gCalculateCombinedRestitutionCallback = combine_restitution;
    gContactAddedCallback = smooth_seam;
    broadphase.getOverlappingPairCache()->setOverlapFilterCallback(&filter);
    dynamics.setInternalTickCallback(after_substep, this);
    dynamics.setGravity(to_bullet(gravity));
    dynamics.setForceUpdateAllAabbs(false);
    dynamics.getDispatchInfo().m_enableSatConvex = true;
    dynamics.getSolverInfo().m_numIterations = solver_iterations;
    dynamics.getSolverInfo().m_restitutionVelocityThreshold = 1;
}

extern "C" const rw_backend rw_bullet_backend = {
    false,        false, create, add,  destroy, remove,   place,   steer,
    set_velocity, push,  read,   mass, step,    contacts, overlap, sweep,
};

} // namespace rw_bullet

using namespace rw_bullet;

rw_object::rw_object(const rw_object_def &def)
    : form(def), body(describe(def, form)), kind(def.kind), user(def.user),
      target(centred(def.pose)) {
    body.setUserPointer(this);
    body.setCenterOfMassTransform(target);
    if (kind == RW_OBJECT_DYNAMIC) {
        body.setLinearFactor(freedom(def.lock_position));
        body.setAngularFactor(freedom(def.lock_rotation));
        body.setFlags(body.getFlags() | (def.has_gravity ? 0 : BT_DISABLE_WORLD_GRAVITY));
        return;
    }
    bool moves = kind == RW_OBJECT_STEERED || kind == RW_OBJECT_WALKER;
    body.setCollisionFlags(moves ? btCollisionObject::CF_KINEMATIC_OBJECT
                                 : btCollisionObject::CF_STATIC_OBJECT);
    if (!form.shape->isConvex())
        body.setCollisionFlags(body.getCollisionFlags() |
                               btCollisionObject::CF_CUSTOM_MATERIAL_CALLBACK);
    body.forceActivationState(ISLAND_SLEEPING);
}
