/* Contact points: whose they are, and how their two surfaces meet. */
#include "modules/physics/bullet/bullet.hpp"

#include <BulletCollision/CollisionDispatch/btCollisionObjectWrapper.h>

#include <cstring>
#include <utility>

namespace rw_bullet {
namespace {

/* Bullet never reads a point's two numbers for each side again, so they hold its fixture. */
void set_fixture(int &part, int &index, const Fixture *fixture) {
    int halves[2] = {0, 0};
    static_assert(sizeof halves >= sizeof fixture, "a pointer must fit in two ints");
    std::memcpy(halves, &fixture, sizeof fixture);
    part = halves[0];
    index = halves[1];
}

const Fixture &fixture_in(int part, int index) {
    const int halves[2] = {part, index};
    const Fixture *fixture = nullptr;
    std::memcpy(&fixture, halves, sizeof fixture);
    return *fixture;
}

const Fixture &first_of(const btManifoldPoint &point) {
    return fixture_in(point.m_partId0, point.m_index0);
}

const Fixture &second_of(const btManifoldPoint &point) {
    return fixture_in(point.m_partId1, point.m_index1);
}

/* A triangle is wrapped within its mesh. */
const Fixture &fixture_around(const btCollisionObjectWrapper *wrapper) {
    while (!wrapper->getCollisionShape()->getUserPointer())
        wrapper = wrapper->m_parent;
    return *static_cast<const Fixture *>(wrapper->getCollisionShape()->getUserPointer());
}

btVector3 velocity_at(const btRigidBody &body, const btManifoldPoint &point) {
    return body.getVelocityInLocalPoint(point.getPositionWorldOnB() -
                                        body.getCenterOfMassPosition());
}

btScalar pull_along(const btRigidBody &body, const btVector3 &normal) {
    return btFabs(body.getTotalForce().dot(normal)) * body.getInvMass();
}

/* Bullet takes a contact's gap off a bounce and adds its depth, so heights would wander by metres.
 * So a point bounces whole, in the substep in which it would close. */
void decide_bounce(btManifoldPoint &point, const btRigidBody &first, const btRigidBody &second,
                   btScalar seconds) {
    const btVector3 &normal = point.m_normalWorldOnB;
    btScalar closing = (velocity_at(second, point) - velocity_at(first, point)).dot(normal);
    btScalar pull = btMax(pull_along(first, normal), pull_along(second, normal));
    if (closing > rw_least_bounce(pull, substeps * seconds) &&
        point.m_distance1 < (closing + pull * seconds) * seconds)
        point.m_distance1 = -slop;
    else
        point.m_combinedRestitution = 0;
}

bool is_pushed(const btCollisionObject *object) {
    const btRigidBody &body = *btRigidBody::upcast(object);
    return body.getInvMass() > 0 &&
           !(body.getTotalForce() * body.getInvMass() - body.getGravity()).fuzzyZero();
}

btVector3 shift_of(const World &world, const btCollisionObject *body) {
    const Object &object = object_of(body);
    return object.shifted_in == world.step_count ? object.centre_shift : btVector3(0, 0, 0);
}

} // namespace

bool prepare_point(btManifoldPoint &point, const btCollisionObjectWrapper *first, int, int,
                   const btCollisionObjectWrapper *second, int, int) {
    Side sides[] = {{*first, fixture_around(first)}, {*second, fixture_around(second)}};
    set_fixture(point.m_partId0, point.m_index0, &sides[0].fixture);
    set_fixture(point.m_partId1, point.m_index1, &sides[1].fixture);
    smooth_seam(point, sides[0], sides[1]);
    return true;
}

void mend_points(World &world) {
    for (int i = 0; world.has_altered_fixtures && i < world.dispatcher.getNumManifolds(); i++) {
        btPersistentManifold &manifold = *world.dispatcher.getManifoldByIndexInternal(i);
        for (int j = manifold.getNumContacts(); j-- > 0;) {
            btManifoldPoint &point = manifold.getContactPoint(j);
            point.m_localPointA -= shift_of(world, manifold.getBody0());
            point.m_localPointB -= shift_of(world, manifold.getBody1());
            if (first_of(point).altered_in == world.step_count ||
                second_of(point).altered_in == world.step_count)
                manifold.removeContactPoint(j);
        }
    }
    world.has_altered_fixtures = false;
    while (world.detached)
        delete std::exchange(world.detached, world.detached->next_detached);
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
        rw_hit hit{};
        hit.user = second_of(point).user;
        hit.point = from_bullet(point.getPositionWorldOnB());
        hit.normal = from_bullet(point.m_normalWorldOnB);
        hit.depth = -point.getDistance();
        world.contacts.push_back({first_of(point).user, hit});
    }
}

bool Dispatcher::needsResponse(const btCollisionObject *first, const btCollisionObject *second) {
    return object_of(first).passed != &object_of(second) &&
           object_of(second).passed != &object_of(first);
}

/* Bullet takes a body that is locked along every axis for a static one, though it may still turn.
 * Its locks keep it from moving by this mass.
 *
 * Its friction overlooks the step's torque, and so lets whatever is pushed off its centre slip. */
void Solver::convertContacts(btPersistentManifold **manifolds, int count,
                             const btContactSolverInfo &info) {
    for (int i = 0; i < m_tmpSolverBodyPool.size(); i++) {
        btSolverBody &body = m_tmpSolverBodyPool[i];
        if (body.m_originalBody && body.m_originalBody->getInvMass() > 0 &&
            body.m_invMass.fuzzyZero())
            body.m_invMass.setX(2 * SIMD_EPSILON);
        body.m_angularVelocity += body.m_externalTorqueImpulse;
        body.m_externalTorqueImpulse.setZero();
    }
    /* Friction acts only along the way that the forces point, so what they pin to a wall could
     * slide along that. A second direction everywhere would cost half as much again. */
    btContactSolverInfo thorough = info;
    thorough.m_solverMode |= SOLVER_USE_2_FRICTION_DIRECTIONS;
    for (int i = 0; i < count; i++) {
        bool has_force = is_pushed(manifolds[i]->getBody0()) || is_pushed(manifolds[i]->getBody1());
        convertContact(manifolds[i], has_force ? thorough : info);
    }
}

void Dynamics::solveConstraints(btContactSolverInfo &info) {
    for (int i = 0; i < m_dispatcher1->getNumManifolds(); i++) {
        btPersistentManifold &manifold = *m_dispatcher1->getManifoldByIndexInternal(i);
        const btRigidBody &first = *btRigidBody::upcast(manifold.getBody0());
        const btRigidBody &second = *btRigidBody::upcast(manifold.getBody1());
        /* The points of sleepers are as they were last left. */
        if (!first.isActive() && !second.isActive())
            continue;
        for (int j = 0; j < manifold.getNumContacts(); j++) {
            btManifoldPoint &point = manifold.getContactPoint(j);
            const rw_surface *one = &first_of(point).surface;
            const rw_surface *other = &second_of(point).surface;
            point.m_combinedFriction = rw_mixed_friction(one, other);
            point.m_combinedRestitution = rw_mixed_restitution(one, other);
            if (point.m_combinedRestitution > 0)
                decide_bounce(point, first, second, info.m_timeStep);
        }
    }
    btDiscreteDynamicsWorld::solveConstraints(info);
}

} // namespace rw_bullet
