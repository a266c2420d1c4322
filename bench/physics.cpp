/* Whole frames of falling boxes, beside the same steps in bare Bullet. */
#include "game.hpp"
#include "workloads.hpp"

#include <btBulletDynamicsCommon.h>

#include <memory>

namespace {

constexpr uint32_t usual_count = 2000;
constexpr int layers = 5;
constexpr int frames = 240;

/* Columns of boxes with gaps between them, so that they fall, land and settle. */
std::vector<rw_vec3> starting_places(uint32_t count = usual_count) {
    uint32_t columns = count / layers;
    auto side = static_cast<uint32_t>(std::ceil(std::sqrt(columns)));
    std::vector<rw_vec3> places;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t layer = i / columns;
        uint32_t row = i % columns / side;
        places.push_back({i % columns % side * 1.5, 2 + layer * 1.25, row * 1.5});
    }
    return places;
}

/* Contacts are solved in another order, so only where the boxes come to rest must agree. */
std::vector<double> rounded_heights(std::vector<double> heights) {
    for (double &height : heights)
        height = std::round(height * 4) / 4;
    return heights;
}

Contestant rowan(uint32_t count) {
    std::string scene =
        "[[nodes]]\nposition = [0, -0.5, 0]\ncollider = { half_extents = [100, 0.5, 100] }\n";
    for (rw_vec3 place : starting_places(count)) {
        scene += "[[nodes]]\nbody = {}\ncollider = {}\nposition = [" + std::to_string(place.x) +
                 ", " + std::to_string(place.y) + ", " + std::to_string(place.z) + "]\n";
    }
    auto folder = std::make_shared<Folder>();
    folder->write("main.toml", scene);
    auto engine = std::make_shared<Engine>();
    auto prepare = [engine, folder](int) {
        engine->reset();
        *engine = start_game(folder->path / "main.toml");
    };
    auto run = [engine](int) { run_frames(*engine, frames); };
    auto result = [engine] {
        rw_world *world = rw_engine_world(engine->get());
        std::vector<double> heights;
        rw_node node = rw_node_first_child(world, rw_world_root(world));
        while (!rw_node_is_null(node = rw_node_next_sibling(world, node)))
            heights.push_back(rw_node_world_position(world, node).y);
        return rounded_heights(heights);
    };
    return {"Rowan", run, prepare, result};
}

/* With the substeps, solver settings, margins, friction and sleeping speeds that Rowan uses. */
class BareWorld {
  public:
    BareWorld() {
        world.setGravity({0, -9.81, 0});
        world.getSolverInfo().m_numIterations = 20;
        world.getSolverInfo().m_linearSlop = 0.0005;
        world.getSolverInfo().m_splitImpulsePenetrationThreshold = 0;
        world.getSolverInfo().m_warmstartingFactor = 1;
        world.setForceUpdateAllAabbs(false);
        ground.setMargin(0.01);
        box.setMargin(0.01);
        add(ground, 0, {0, -0.5, 0});
        for (rw_vec3 place : starting_places())
            add(box, 1, place);
    }

    BareWorld(const BareWorld &) = delete;

    void step() {
        world.stepSimulation(1.0 / 60, 2, 1.0 / 120);
    }

    std::vector<double> heights() const {
        std::vector<double> found;
        for (size_t i = 1; i < bodies.size(); i++)
            found.push_back(bodies[i]->getCenterOfMassPosition().y());
        return found;
    }

  private:
    void add(btBoxShape &shape, double mass, rw_vec3 place) {
        btVector3 inertia;
        shape.calculateLocalInertia(mass, inertia);
        btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, &shape, inertia);
        info.m_startWorldTransform.setOrigin({place.x, place.y, place.z});
        info.m_linearSleepingThreshold = 0.08;
        info.m_angularSleepingThreshold = 0.08;
        world.addRigidBody(bodies.emplace_back(std::make_unique<btRigidBody>(info)).get());
    }

    btBoxShape ground{{100, 0.5, 100}};
    btBoxShape box{{0.5, 0.5, 0.5}};
    std::vector<std::unique_ptr<btRigidBody>> bodies;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};
};

Contestant bullet() {
    auto bare = std::make_shared<std::unique_ptr<BareWorld>>();
    auto run = [bare](int) {
        for (int frame = 0; frame < frames; frame++)
            (*bare)->step();
    };
    return {"Bullet", run, [bare](int) { *bare = std::make_unique<BareWorld>(); },
            [bare] { return rounded_heights((*bare)->heights()); }};
}

} // namespace

void measure_physics() {
    std::vector<Figure> figures = race({rowan(usual_count), bullet()}, 3);
    for (Figure &figure : figures)
        figure.value /= frames;
    print_figures("physics", figures, 0.85);
}

std::vector<Growing> growing_physics() {
    return {{"physics, 240 frames", usual_count, rowan, true}};
}
