/* The world and its step. */
#include "modules/physics/bullet/bullet.hpp"

#include <new>

namespace rw_bullet {
namespace {

/* With two substeps, the least with which a stack of twenty boxes stands, and falls asleep. */
constexpr int solver_iterations = 20;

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

void after_substep(btDynamicsWorld *dynamics, btScalar seconds) {
    World &world = world_of(dynamics->getWorldUserInfo());
    bool is_last = --world.substeps_left == 0;
    note_contacts(world, !is_last);
    for (Object *object : world.steered) {
        btTransform further = object->target;
        if (!is_last)
            object->body.predictIntegratedTransform(seconds, further);
        move_to(world, *object, further);
    }
}

void *step(void *library, double seconds, bool) {
    World &world = world_of(library);
    world.step_count++;
    mend_points(world);
    world.contacts.clear();
    world.substeps_left = substeps;
    world.dynamics.stepSimulation(seconds, substeps, seconds / substeps);
    for (Object *object : world.steered) {
        object->body.setLinearVelocity({0, 0, 0});
        object->body.setAngularVelocity({0, 0, 0});
        object->body.forceActivationState(ISLAND_SLEEPING);
    }
    world.steered.clear();
    return nullptr;
}

void contacts(void *library, void (*found)(void *context, void *first, const rw_hit *second),
              void *context) {
    for (const World::Contact &contact : world_of(library).contacts)
        found(context, contact.first, &contact.second);
}

} // namespace

World::World(rw_vec3 gravity) {
    /* Bullet has one callback for the process. */
    gContactAddedCallback = prepare_point;
    dynamics.setInternalTickCallback(after_substep, this);
    dynamics.setGravity(to_bullet(gravity));
    dynamics.setForceUpdateAllAabbs(false);
    dynamics.getDispatchInfo().m_enableSatConvex = true;
    dynamics.getSolverInfo().m_numIterations = solver_iterations;
    dynamics.getSolverInfo().m_restitutionVelocityThreshold = 0;
    dynamics.getSolverInfo().m_linearSlop = slop;
    /* With less, each step starts by letting a stack sag. */
    dynamics.getSolverInfo().m_warmstartingFactor = 1;
    /* Bullet would push things out of a shallow overlap by speed, and so bounce what should not. */
    dynamics.getSolverInfo().m_splitImpulsePenetrationThreshold = 0;
}

World::~World() {
    mend_points(*this);
}

extern "C" const rw_backend rw_bullet_backend = {
    false,        false,      10,          create, add,    attach,   destroy, remove,
    detach,       set_filter, place,       update, commit, preview,  steer,   pass_through,
    set_velocity, wake,       apply_force, read,   step,   contacts, overlap, sweep,
};

} // namespace rw_bullet
