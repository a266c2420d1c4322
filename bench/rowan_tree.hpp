/* Rowan behind the interface that the workloads ask of every tree. */
#ifndef BENCH_ROWAN_TREE_HPP
#define BENCH_ROWAN_TREE_HPP

#include "inputs.hpp"
#include "race.hpp"
#include "rowan/rowan.h"

class RowanTree {
  public:
    using Handle = rw_node;
    static constexpr const char *name = "Rowan";

    explicit RowanTree(const Parents &parents = {}, const rw_world_options *options = nullptr)
        : world(rw_world_create(options)) {
        require(world != nullptr, "making a world");
        root = rw_world_root(world);
        handles.reserve(parents.size());
        for (uint32_t parent : parents)
            handles.push_back(
                rw_node_create(world, parent == no_parent ? root : handles[parent], nullptr));
        propagate();
    }

    RowanTree(const RowanTree &) = delete;

    ~RowanTree() {
        rw_world_destroy(world);
    }

    Handle create(Handle parent, const rw_transform &local) {
        Handle node = rw_node_create(world, parent, nullptr);
        set(node, local);
        return node;
    }

    void destroy(Handle node) {
        rw_node_destroy(world, node);
    }

    void flush() {
        rw_world_flush(world);
    }

    void set(Handle node, const rw_transform &local) {
        rw_node_set_transform(world, node, &local);
    }

    /* A move that would make a cycle is refused. */
    void reparent(Handle node, Handle parent) {
        rw_node_set_parent(world, node, parent, RW_KEEP_LOCAL);
    }

    void propagate() {
        rw_world_propagate(world);
    }

    rw_vec3 position(Handle node) {
        return rw_node_world_position(world, node);
    }

    size_t size() const {
        return rw_world_node_count(world);
    }

    rw_world *world;
    Handle root;
    std::vector<Handle> handles;
};

template <class Tree> void set_every_local(Tree &tree, const Poses &poses, size_t round) {
    size_t pose = round;
    for (auto handle : tree.handles)
        tree.set(handle, poses[pose++]);
}

template <class Tree> std::vector<double> world_positions(Tree &tree) {
    std::vector<double> numbers;
    for (auto handle : tree.handles) {
        rw_vec3 position = tree.position(handle);
        numbers.insert(numbers.end(), {position.x, position.y, position.z});
    }
    return numbers;
}

#endif
