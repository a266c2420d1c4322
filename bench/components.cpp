/* Workloads on components: iterate and add-remove. */
#include "rowan_tree.hpp"
#include "workloads.hpp"

#if HAS_ENTT
#include "entt_trees.hpp"
#endif

#include <memory>

namespace {

constexpr uint32_t iterated_count = 1000000;
constexpr uint32_t toggled_count = 100000;
constexpr uint32_t extra_kinds = 6; /* whose subsets make 64 archetypes */
constexpr double step = 1.0 / 60;

struct Place {
    rw_vec3 position;
};

struct Velocity {
    rw_vec3 value;
};

/* `Moved` is a Place or an rw_transform. */
template <class Moved> void advance(Moved &moved, const Velocity &velocity) {
    moved.position.x += velocity.value.x * step;
    moved.position.y += velocity.value.y * step;
    moved.position.z += velocity.value.z * step;
}

rw_component register_value(rw_world *world, const std::string &key, rw_type type, size_t size) {
    rw_property property = {};
    property.name = "value";
    property.type = type;
    rw_component_def def = {};
    def.key = key.c_str();
    def.size = size;
    def.properties = &property;
    def.property_count = 1;
    rw_component component = 0;
    require(rw_component_register(world, &def, &component) == RW_OK, "registering a component");
    return component;
}

/* Nodes that each have a place. */
struct RowanCrowd {
    explicit RowanCrowd(uint32_t count) : tree(Parents(count, no_parent)) {
        for (rw_node node : tree.handles)
            rw_node_set(tree.world, node, place, nullptr);
    }

    /* Gives each node a velocity, and a random subset of the extra components. */
    void scatter() {
        rw_component extras[extra_kinds];
        for (uint32_t i = 0; i < extra_kinds; i++)
            extras[i] = register_value(tree.world, "extra" + std::to_string(i), RW_TYPE_INT, 8);
        Random random(3);
        for (rw_node node : tree.handles) {
            Velocity value = {random.vector(-9, 9)};
            rw_node_set(tree.world, node, velocity, &value);
            for (rw_component extra : extras) {
                if (random.below(2))
                    rw_node_set(tree.world, node, extra, nullptr);
            }
        }
    }

    RowanTree tree;
    rw_component place = register_value(tree.world, "place", RW_TYPE_VEC3, sizeof(Place));
    rw_component velocity = register_value(tree.world, "velocity", RW_TYPE_VEC3, sizeof(Velocity));
};

void advance_places(rw_world *, const rw_batch *batch, void *) {
    const auto *velocities = static_cast<const Velocity *>(batch->columns[0]);
    auto *places = static_cast<Place *>(batch->columns[1]);
    for (size_t i = 0, count = batch->nodes.count; i < count; i++)
        advance(places[i], velocities[i]);
}

void advance_transforms(rw_world *world, const rw_batch *batch, void *) {
    const auto *velocities = static_cast<const Velocity *>(batch->columns[0]);
    rw_transform *locals = rw_world_edit_transforms(world, batch->nodes);
    for (size_t i = 0, count = batch->nodes.count; i < count; i++)
        advance(locals[batch->nodes.items[i].index], velocities[i]);
}

void advance_node(rw_node, rw_transform *local, void *const *components, void *) {
    advance(*local, *static_cast<const Velocity *>(components[0]));
}

enum class Loop {
    places,
    transforms,
    transforms_by_batch,
    system, /* transforms, and then their propagation */
};

Contestant rowan_iterating(Loop loop, uint32_t count = iterated_count) {
    auto crowd = std::make_shared<RowanCrowd>(count);
    crowd->scatter();
    bool on_transforms = loop != Loop::places;
    rw_term terms[] = {{crowd->velocity, RW_REQUIRED, false}, {crowd->place, RW_REQUIRED, true}};
    rw_query *query = nullptr;
    require(rw_query_create(crowd->tree.world, terms, on_transforms ? 1 : 2, &query) == RW_OK,
            "making a query");
    auto run = [=](int) {
        if (loop == Loop::transforms || loop == Loop::system)
            rw_query_move(query, advance_node, nullptr);
        else
            rw_query_each(query, on_transforms ? advance_transforms : advance_places, nullptr);
        if (loop == Loop::system)
            crowd->tree.propagate();
    };
    auto result = [=] {
        std::vector<double> numbers;
        for (rw_node node : crowd->tree.handles) {
            const void *place = rw_node_get(crowd->tree.world, node, crowd->place);
            numbers.push_back(on_transforms ? crowd->tree.position(node).z
                                            : static_cast<const Place *>(place)->position.z);
        }
        return numbers;
    };
    return {"Rowan", run, [crowd](int) { crowd->tree.propagate(); }, result};
}

Contestant rowan_toggling(uint32_t count) {
    auto crowd = std::make_shared<RowanCrowd>(count);
    auto counts = std::make_shared<std::vector<double>>();
    auto run = [=](int round) {
        Velocity value = {{static_cast<double>(round), 0, 0}};
        uint32_t added = 0;
        uint32_t removed = 0;
        for (rw_node node : crowd->tree.handles)
            added += rw_node_set(crowd->tree.world, node, crowd->velocity, &value) == RW_OK;
        for (rw_node node : crowd->tree.handles)
            removed += rw_node_remove(crowd->tree.world, node, crowd->velocity) == RW_OK;
        *counts = {static_cast<double>(added), static_cast<double>(removed)};
    };
    return {.name = "Rowan", .run = run, .result = [counts] { return *counts; }};
}

#if HAS_ENTT

template <class Moved> struct EnttCrowd {
    explicit EnttCrowd(uint32_t count) : entities(count) {
        registry.create(entities.begin(), entities.end());
        registry.insert<Moved>(entities.begin(), entities.end());
    }

    void scatter() {
        Random random(3);
        for (entt::entity entity : entities) {
            velocities.emplace(entity, random.vector(-9, 9));
            for (uint32_t extra = 0; extra < extra_kinds; extra++) {
                if (random.below(2))
                    registry.storage<int64_t>(extra).emplace(entity);
            }
        }
    }

    entt::registry registry;
    std::vector<entt::entity> entities;
    entt::storage_for_t<Moved> &moved = registry.storage<Moved>();
    entt::storage_for_t<Velocity> &velocities = registry.storage<Velocity>();
};

template <class Moved> Contestant entt_iterating() {
    auto crowd = std::make_shared<EnttCrowd<Moved>>(iterated_count);
    auto group = crowd->registry.template group<Moved, Velocity>();
    crowd->scatter();
    auto run = [=](int) {
        auto visit = [](Moved &moved, const Velocity &velocity) { advance(moved, velocity); };
        each_by_page(group.size(), visit, crowd->moved, crowd->velocities);
    };
    auto result = [crowd] {
        std::vector<double> numbers;
        for (entt::entity entity : crowd->entities)
            numbers.push_back(crowd->moved.get(entity).position.z);
        return numbers;
    };
    return {.name = "EnTT group", .run = run, .result = result};
}

/* As in TunedTree, each entity points to its parent's world transform. */
Contestant entt_system() {
    struct Above {
        const World *world;
    };
    static const World origin;
    auto crowd = std::make_shared<EnttCrowd<rw_transform>>(iterated_count);
    auto group = crowd->registry.group<rw_transform, Velocity, Above, World>();
    auto *aboves = &crowd->registry.storage<Above>();
    auto *worlds = &crowd->registry.storage<World>();
    for (entt::entity entity : crowd->entities) {
        crowd->moved.get(entity) = rw_identity_transform();
        aboves->emplace(entity, &origin);
        worlds->emplace(entity);
    }
    crowd->scatter();
    auto run = [=](int) {
        auto move = [](rw_transform &local, const Velocity &velocity) { advance(local, velocity); };
        auto place = [](const rw_transform &local, Above above, World &world) {
            compose(*above.world, local, world);
        };
        each_by_page(group.size(), move, crowd->moved, crowd->velocities);
        each_by_page(group.size(), place, crowd->moved, *aboves, *worlds);
    };
    auto result = [=] {
        std::vector<double> numbers;
        for (entt::entity entity : crowd->entities)
            numbers.push_back(worlds->get(entity).position.z);
        return numbers;
    };
    return {.name = "EnTT group", .run = run, .result = result};
}

Contestant entt_toggling() {
    auto crowd = std::make_shared<EnttCrowd<Place>>(toggled_count);
    auto counts = std::make_shared<std::vector<double>>();
    auto run = [=](int round) {
        Velocity value = {{static_cast<double>(round), 0, 0}};
        for (entt::entity entity : crowd->entities)
            crowd->velocities.emplace(entity, value);
        auto added = static_cast<double>(crowd->velocities.size());
        for (entt::entity entity : crowd->entities)
            crowd->velocities.erase(entity);
        *counts = {added, added - static_cast<double>(crowd->velocities.size())};
    };
    return {.name = "EnTT", .run = run, .result = [counts] { return *counts; }};
}

#endif

template <class Moved> void race_iteration(const char *label, Loop loop, double target) {
    std::vector contestants{rowan_iterating(loop)};
#if HAS_ENTT
    contestants.push_back(entt_iterating<Moved>());
#endif
    print_figures(label, race(contestants, 31), target);
}

} // namespace

void measure_iterate() {
    race_iteration<Place>("iterate", Loop::places, 1.0);
    race_iteration<rw_transform>("iterate transforms", Loop::transforms, 0.8);
    race_iteration<rw_transform>("iterate transforms by batch", Loop::transforms_by_batch, 0);
}

void measure_system() {
    std::vector contestants{rowan_iterating(Loop::system)};
#if HAS_ENTT
    contestants.push_back(entt_system());
#endif
    print_figures("system", race(contestants, 31), 1.2);
}

void measure_add_remove() {
    std::vector contestants{rowan_toggling(toggled_count)};
#if HAS_ENTT
    contestants.push_back(entt_toggling());
#endif
    print_figures("add-remove", race(contestants, 31), 0.33);
}

std::vector<Growing> growing_components() {
    return {{"iterate", iterated_count,
             [](uint32_t count) { return rowan_iterating(Loop::places, count); }},
            {"add-remove", toggled_count, rowan_toggling}};
}
