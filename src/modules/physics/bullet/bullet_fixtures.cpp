/* An object's fixtures as one shape about its centre of mass, changed one at a time. */
#include "modules/physics/bullet/bullet.hpp"

#include <new>

namespace rw_bullet {
namespace {

btTransform shape_offset(const Geometry &geometry, const rw_pose &offset) {
    btTransform transform = to_bullet(offset);
    transform.setOrigin(transform * geometry.origin);
    return transform;
}

btTransform shift_by(const btVector3 &motion) {
    return btTransform(btMatrix3x3::getIdentity(), motion);
}

void wake_around(World &world, const Fixture &fixture) {
    if (fixture.object->kind == RW_OBJECT_SENSOR)
        return;
    btVector3 low;
    btVector3 high;
    fixture.geometry.shape->getAabb(fixture.object->transform() * fixture.offset, low, high);
    wake_within(world, low, high);
}

void add_child(Object &object, const Fixture &fixture) {
    object.inner->addChildShape(fixture.offset, fixture.geometry.shape.get());
    object.inner->keep_shallow(fixture.index);
}

void make_compounds(Object &object) {
    auto inner = std::make_unique<Compound>();
    object.outer = std::make_unique<Compound>();
    object.inner = std::move(inner);
    for (const auto &fixture : object.fixtures)
        add_child(object, *fixture);
    object.outer->addChildShape(btTransform::getIdentity(), object.inner.get());
}

/* The last takes its place, as in the compound. */
std::unique_ptr<Fixture> take_out(Object &object, int index) {
    if (object.inner)
        object.inner->removeChildShapeByIndex(index);
    std::swap(object.fixtures[index], object.fixtures.back());
    object.fixtures[index]->index = index;
    std::unique_ptr<Fixture> fixture = std::move(object.fixtures.back());
    object.fixtures.pop_back();
    return fixture;
}

void put_in(Object &object, std::unique_ptr<Fixture> fixture) {
    fixture->index = static_cast<int>(object.fixtures.size());
    object.fixtures.push_back(std::move(fixture));
    if (object.inner)
        add_child(object, *object.fixtures.back());
}

/* Bullet keeps an algorithm for each pair, which fits only the kinds of shape that it was made for.
 */
void set_shape(World &world, Object &object, btCollisionShape *shape) {
    if (shape->getShapeType() != object.body.getCollisionShape()->getShapeType())
        forget_contacts(world, object);
    object.body.setCollisionShape(shape);
}

void replace_geometry(World &world, Fixture &fixture, Geometry geometry) {
    Object &object = *fixture.object;
    btCollisionShape *shape = geometry.shape.get();
    bool is_same_type = shape->getShapeType() == fixture.geometry.shape->getShapeType();
    shape->setUserPointer(&fixture);
    if (object.body.getCollisionShape() == fixture.geometry.shape.get())
        set_shape(world, object, shape);
    std::swap(fixture.geometry, geometry);
    if (!object.inner)
        return;
    object.inner->getChildList()[fixture.index].m_childShape = shape;
    if (!is_same_type)
        put_in(object, take_out(object, fixture.index));
}

bool stands_alone(const Object &object) {
    if (object.fixtures.size() != 1)
        return false;
    const btTransform &offset = object.fixtures[0]->offset;
    return offset.getBasis() == btMatrix3x3::getIdentity() &&
           offset.getOrigin().distance2(object.centre) < 1e-18;
}

btCollisionShape *arrange(World &world, Object &object) {
    if (object.fixtures.empty())
        return &world.nothing;
    if (stands_alone(object))
        return object.fixtures[0]->geometry.shape.get();
    object.inner->fit_bounds();
    object.outer->updateChildTransform(0, shift_by(-object.centre));
    return object.outer.get();
}

btVector3 freedom(const bool locks[3]) {
    return {locks[0] ? 0.0 : 1.0, locks[1] ? 0.0 : 1.0, locks[2] ? 0.0 : 1.0};
}

void set_dynamics(World &world, Object &object, const rw_dynamics &dynamics) {
    btRigidBody &body = object.body;
    body.setLinearFactor(freedom(dynamics.lock_position));
    body.setAngularFactor(freedom(dynamics.lock_rotation));
    body.setMassProps(dynamics.mass, to_bullet(dynamics.inertia));
    body.setFlags(body.getFlags() | BT_DISABLE_WORLD_GRAVITY);
    body.setGravity(dynamics.has_gravity ? world.dynamics.getGravity() : btVector3(0, 0, 0));
}

btVector3 centre_of(const Object &object, const rw_dynamics *dynamics) {
    if (dynamics)
        return to_bullet(dynamics->centre);
    bool is_at_rest = object.kind == RW_OBJECT_STATIC || object.kind == RW_OBJECT_SENSOR;
    return is_at_rest && !object.fixtures.empty() ? object.fixtures[0]->offset.getOrigin()
                                                  : btVector3(0, 0, 0);
}

} // namespace

void Compound::fit_bounds() {
    m_localAabbMin = m_dynamicAabbTree->m_root->volume.Mins();
    m_localAabbMax = m_dynamicAabbTree->m_root->volume.Maxs();
}

void Compound::keep_shallow(int child) {
    rw_bullet::keep_shallow(*m_dynamicAabbTree, getChildList()[child].m_node);
}

rw_fixture *attach(void *library, rw_object *handle, const rw_fixture_def *def) {
    Object &object = object_of(handle);
    world_of(library).patch.mesh = nullptr;
    try {
        Geometry geometry(*def->solid, object.kind);
        btTransform offset = shape_offset(geometry, def->offset);
        std::unique_ptr<Fixture> made(
            new Fixture{&object, def->user, std::move(geometry), offset, def->surface, 0, 0});
        Fixture &fixture = *made;
        fixture.geometry.shape->setUserPointer(&fixture);
        /* A commit cannot fail, so what it may need is made here. */
        if (!object.inner && (!object.fixtures.empty() || !(offset == btTransform::getIdentity())))
            make_compounds(object);
        put_in(object, std::move(made));
        wake_around(world_of(library), fixture);
        return reinterpret_cast<rw_fixture *>(&fixture);
    } catch (const std::bad_alloc &) {
        return nullptr;
    }
}

void detach(void *library, rw_fixture *handle) {
    World &world = world_of(library);
    Fixture &fixture = fixture_of(handle);
    Object &object = *fixture.object;
    wake_around(world, fixture);
    if (object.body.getCollisionShape() == fixture.geometry.shape.get())
        set_shape(world, object, &world.nothing);
    fixture.altered_in = world.step_count + 1;
    fixture.next_detached = world.detached;
    world.detached = take_out(object, fixture.index).release();
    world.has_altered_fixtures = true;
}

bool update(void *library, rw_fixture *handle, const rw_fixture_def *def, unsigned changes) {
    World &world = world_of(library);
    Fixture &fixture = fixture_of(handle);
    Object &object = *fixture.object;
    world.patch.mesh = nullptr;
    wake_around(world, fixture);
    if (changes == RW_CHANGED_SURFACE) {
        fixture.surface = def->surface;
        return true;
    }
    try {
        if (!object.inner && ((changes & RW_CHANGED_OFFSET) || def->solid->kind >= RW_SOLID_MESH))
            make_compounds(object);
        if (changes & RW_CHANGED_SOLID)
            replace_geometry(world, fixture, Geometry(*def->solid, object.kind));
    } catch (const std::bad_alloc &) {
        return false;
    }
    fixture.surface = def->surface;
    fixture.offset = shape_offset(fixture.geometry, def->offset);
    if (object.inner) {
        object.inner->updateChildTransform(fixture.index, fixture.offset, false);
        object.inner->keep_shallow(fixture.index);
    }
    fixture.altered_in = world.step_count + 1;
    world.has_altered_fixtures = true;
    wake_around(world, fixture);
    return true;
}

void commit(void *library, rw_object *handle, const rw_dynamics *dynamics) {
    World &world = world_of(library);
    Object &object = object_of(handle);
    btTransform transform = object.body.getWorldTransform();
    btVector3 shift = centre_of(object, dynamics) - object.centre;
    if (!shift.isZero()) {
        transform.setOrigin(transform * shift);
        if (object.shifted_in != world.step_count + 1)
            object.centre_shift.setZero();
        object.centre += shift;
        object.centre_shift += shift;
        object.shifted_in = world.step_count + 1;
        world.has_altered_fixtures = true;
    }
    if (dynamics)
        set_dynamics(world, object, *dynamics);
    set_shape(world, object, arrange(world, object));
    move_to(world, object, transform);
    if (!object.body.getBroadphaseHandle())
        enter(world, object);
}

} // namespace rw_bullet
