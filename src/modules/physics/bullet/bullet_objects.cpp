/* Objects: where they are, how they move, and what wakes them. */
#include "modules/physics/bullet/bullet.hpp"

#include <new>

namespace rw_bullet {
namespace {

/* What keeps its speed is woken by the simulation, so this only has to be above a pile's jitter. */
constexpr double sleeping_speed = 0.08;

void bounds_of(const Object &object, btVector3 &low, btVector3 &high) {
    btVector3 reach(gContactBreakingThreshold, gContactBreakingThreshold,
                    gContactBreakingThreshold);
    object.body.getCollisionShape()->getAabb(object.body.getWorldTransform(), low, high);
    low -= reach;
    high += reach;
}

void wake_around(World &world, const Object &object) {
    const btBroadphaseProxy *proxy = object.body.getBroadphaseHandle();
    if (proxy && object.kind != RW_OBJECT_SENSOR)
        wake_within(world, proxy->m_aabbMin, proxy->m_aabbMax);
}

} // namespace

Object::Object(World &home, rw_object_kind given, const rw_pose &pose)
    : body(given == RW_OBJECT_DYNAMIC ? 1 : 0, nullptr, &home.nothing), world(&home), kind(given),
      target(to_bullet(pose)) {
    body.setUserPointer(this);
    body.setCenterOfMassTransform(target);
    body.setSleepingThresholds(sleeping_speed, sleeping_speed);
    if (kind == RW_OBJECT_DYNAMIC) {
        body.setCollisionFlags(btCollisionObject::CF_CUSTOM_MATERIAL_CALLBACK);
        return;
    }
    bool moves = kind == RW_OBJECT_KINEMATIC || kind == RW_OBJECT_CHARACTER;
    body.setCollisionFlags(moves ? btCollisionObject::CF_KINEMATIC_OBJECT
                                 : btCollisionObject::CF_STATIC_OBJECT);
    body.forceActivationState(ISLAND_SLEEPING);
}

void wake_within(World &world, const btVector3 &low, const btVector3 &high) {
    if (world.dynamics.getNumCollisionObjects() == 0)
        return;
    btVector3 reach(0.05, 0.05, 0.05);
    each_object_within(world, low - reach, high + reach,
                       [](Object &other) { other.body.activate(); });
}

void move_to(World &world, Object &object, const btTransform &transform) {
    object.moved_in = world.step_count;
    object.body.setWorldTransform(transform);
    object.body.setInterpolationWorldTransform(transform);
    object.body.updateInertiaTensor();
    if (!object.body.getBroadphaseHandle())
        return;
    btVector3 low;
    btVector3 high;
    bounds_of(object, low, high);
    world.broadphase.setAabb(object.body.getBroadphaseHandle(), low, high, &world.dispatcher);
}

void Dynamics::add_body(btRigidBody &body) {
    body.setUserIndex(m_nonStaticRigidBodies.size());
    addRigidBody(&body, 1, 1);
}

void Dynamics::remove_body(btRigidBody &body) {
    btRigidBody *last = m_nonStaticRigidBodies[m_nonStaticRigidBodies.size() - 1];
    last->setUserIndex(body.getUserIndex());
    m_nonStaticRigidBodies[body.getUserIndex()] = last;
    m_nonStaticRigidBodies.pop_back();
    btCollisionWorld::removeCollisionObject(&body); // NOLINT(bugprone-parent-virtual-call)
}

/* The pair cache decides what meets, so Bullet's groups let all through. */
void enter(World &world, Object &object) {
    if (object.kind == RW_OBJECT_DYNAMIC) {
        world.dynamics.add_body(object.body);
        return;
    }
    btVector3 low;
    btVector3 high;
    bounds_of(object, low, high);
    object.body.setBroadphaseHandle(world.broadphase.createProxy(
        low, high, object.body.getCollisionShape()->getShapeType(),
        static_cast<btCollisionObject *>(&object.body), 1, 1, &world.dispatcher));
}

void forget_contacts(World &world, Object &object) {
    if (object.body.getBroadphaseHandle())
        world.pairs.cleanProxyFromPairs(object.body.getBroadphaseHandle(), &world.dispatcher);
}

/* It enters the world with its first commit, when it has its shape. */
rw_object *add(void *library, rw_object_kind kind, const rw_pose *pose, rw_layer_filter filter) {
    auto *object = new (std::nothrow) Object(world_of(library), kind, *pose);
    if (object)
        object->filter = filter;
    return reinterpret_cast<rw_object *>(object);
}

void remove(void *library, rw_object *handle) {
    World &world = world_of(library);
    std::unique_ptr<Object> object(&object_of(handle));
    wake_around(world, *object);
    if (!object->body.getBroadphaseHandle())
        return;
    if (object->kind == RW_OBJECT_DYNAMIC)
        world.dynamics.remove_body(object->body);
    else
        world.broadphase.destroyProxy(object->body.getBroadphaseHandle(), &world.dispatcher);
}

void set_filter(void *library, rw_object *handle, rw_layer_filter filter) {
    World &world = world_of(library);
    Object &object = object_of(handle);
    btBroadphaseProxy *proxy = object.body.getBroadphaseHandle();
    object.filter = filter;
    if (!proxy)
        return;
    wake_around(world, object);
    world.pairs.removeOverlappingPairsContainingProxy(proxy, &world.dispatcher);
    world.broadphase.setAabbForceUpdate(proxy, proxy->m_aabbMin, proxy->m_aabbMax,
                                        &world.dispatcher);
}

/* Contacts from the old place would hold it there. A character's moves are too short for that. */
void place(void *library, rw_object *handle, const rw_pose *pose) {
    World &world = world_of(library);
    Object &object = object_of(handle);
    wake_around(world, object);
    if (object.kind != RW_OBJECT_CHARACTER)
        forget_contacts(world, object);
    move_to(world, object, object.centred(*pose));
    wake_around(world, object);
}

void preview(void *library, rw_object *handle, const rw_pose *pose) {
    Object &object = object_of(handle);
    move_to(world_of(library), object, object.centred(*pose));
}

/* It has its velocity for the length of the step, and only then its new place. */
void steer(void *library, rw_object *handle, const rw_pose *from, const rw_pose *to,
           double seconds) {
    World &world = world_of(library);
    Object &object = object_of(handle);
    btTransform start = object.centred(*from);
    if (!(start == object.body.getWorldTransform()))
        move_to(world, object, start);
    btVector3 linear;
    btVector3 angular;
    object.target = object.centred(*to);
    btTransformUtil::calculateVelocity(start, object.target, seconds, linear, angular);
    object.body.setLinearVelocity(linear);
    object.body.setAngularVelocity(angular);
    object.body.forceActivationState(ACTIVE_TAG);
    world.steered.push_back(&object);
}

void pass_through(rw_object *handle, const rw_object *other) {
    object_of(handle).passed = other ? &object_of(other) : nullptr;
}

void set_velocity(rw_object *handle, const rw_velocity *velocity) {
    btRigidBody &body = object_of(handle).body;
    body.setLinearVelocity(to_bullet(velocity->linear) * body.getLinearFactor());
    body.setAngularVelocity(to_bullet(velocity->angular) * body.getAngularFactor());
    body.activate();
}

void wake(rw_object *handle) {
    object_of(handle).body.activate();
}

void apply_force(rw_object *handle, rw_vec3 force, rw_vec3 torque) {
    btRigidBody &body = object_of(handle).body;
    body.applyCentralForce(to_bullet(force));
    body.applyTorque(to_bullet(torque));
}

bool read(const rw_object *handle, rw_pose *pose, rw_velocity *velocity) {
    const Object &object = object_of(handle);
    btTransform transform = object.transform();
    btQuaternion turn = transform.getRotation();
    pose->position = from_bullet(transform.getOrigin());
    pose->rotation = {static_cast<float>(turn.x()), static_cast<float>(turn.y()),
                      static_cast<float>(turn.z()), static_cast<float>(turn.w())};
    *velocity = {from_bullet(object.body.getLinearVelocity()),
                 from_bullet(object.body.getAngularVelocity())};
    return object.body.isActive();
}

} // namespace rw_bullet
