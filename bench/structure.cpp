/* Workloads that change a tree's shape: churn and reparent. */
#include "rowan_tree.hpp"
#include "workloads.hpp"

#if HAS_ENTT
#include "entt_trees.hpp"
#endif

#include <memory>

namespace {

constexpr uint32_t usual_count = 100000;
constexpr uint32_t nodes_for_a_change = 10;
constexpr int rounds = 41;

/* The five nodes of a churned tree: a root, two children, and a child of each. */
constexpr uint32_t small_tree[] = {no_parent, 0, 1, 0, 3};

rw_transform offset(uint32_t number) {
    return {{static_cast<double>(number), 1, 0}, {0, 0, 0, 1}, {1, 1, 1}};
}

template <class Tree> struct Churner {
    using Handle = typename Tree::Handle;

    explicit Churner(uint32_t count = usual_count) : tree(bushy_tree(count)) {
    }

    /* Returns the root and the last leaf. */
    std::pair<Handle, Handle> make(const rw_transform &local) {
        Handle nodes[std::size(small_tree)];
        nodes[0] = tree.create(tree.root, local);
        for (uint32_t i = 1; i < std::size(small_tree); i++)
            nodes[i] = tree.create(nodes[small_tree[i]], offsets[i]);
        return {nodes[0], nodes[4]};
    }

    rw_vec3 leaf_position(std::pair<Handle, Handle> made) {
        return tree.position(made.second);
    }

    Tree tree;
    rw_transform offsets[5] = {offset(0), offset(1), offset(2), offset(3), offset(4)};
};

std::string pooled_prefab_text(size_t capacity) {
    std::string text = "pool = { capacity = " + std::to_string(capacity) + " }\n";
    for (uint32_t i = 0; i < std::size(small_tree); i++) {
        text += "[[nodes]]\nid = \"n" + std::to_string(i) + "\"\n";
        text += "position = [" + std::to_string(i) + ", 1, 0]\n";
        if (small_tree[i] != no_parent)
            text += "parent = \"n" + std::to_string(small_tree[i]) + "\"\n";
    }
    return text;
}

void *count_and_reallocate(void *user, void *block, size_t size) {
    *static_cast<size_t *>(user) += size > 0;
    rw_allocator system = rw_default_allocator();
    return system.reallocate(system.user, block, size);
}

rw_world_options counting_options(size_t *allocations) {
    rw_world_options options = rw_default_world_options();
    options.allocator = {count_and_reallocate, allocations};
    return options;
}

struct PooledChurner {
    using Handle = rw_node;

    explicit PooledChurner(uint32_t count = usual_count) : tree(bushy_tree(count), &options) {
        folder.write("tree.toml", pooled_prefab_text(count / nodes_for_a_change));
        require(rw_library_create(tree.world, folder.path.c_str(), &library) == RW_OK &&
                    rw_library_prefab(library, "tree.toml", &prefab) == RW_OK,
                "loading the prefab");
        allocations = 0;
    }

    ~PooledChurner() {
        rw_library_destroy(library);
    }

    std::pair<Handle, Handle> make(const rw_transform &local) {
        Handle root = {};
        rw_prefab_spawn(prefab, tree.root, &local, &root);
        return {root, {}};
    }

    rw_vec3 leaf_position(std::pair<Handle, Handle> made) {
        rw_node second =
            rw_node_next_sibling(tree.world, rw_node_first_child(tree.world, made.first));
        return tree.position(rw_node_first_child(tree.world, second));
    }

    size_t allocations = 0;
    rw_world_options options = counting_options(&allocations);
    RowanTree tree;
    Folder folder;
    rw_library *library = nullptr;
    rw_prefab *prefab = nullptr;
};

template <class Maker> Contestant churn(const std::shared_ptr<Maker> &maker, const Poses &poses) {
    using Made = std::pair<typename Maker::Handle, typename Maker::Handle>;
    size_t live_count = maker->tree.size();
    size_t change_count = live_count / nodes_for_a_change;
    auto made = std::make_shared<std::vector<Made>>(change_count);
    auto samples = std::make_shared<std::vector<double>>();
    auto run = [=, &poses](int round) {
        for (uint32_t i = 0; i < change_count; i++)
            (*made)[i] = maker->make(poses[i + round]);
        maker->tree.propagate();
        samples->clear();
        for (uint32_t i = 0; i < change_count; i += 500)
            samples->push_back(maker->leaf_position((*made)[i]).x);
        for (const Made &one : *made)
            maker->tree.destroy(one.first);
        maker->tree.flush();
        require(maker->tree.size() == live_count, "destroying every new node");
    };
    return {.name = maker->tree.name, .run = run, .result = [samples] { return *samples; }};
}

void race_churn(const char *label, const Contestant &rowan, [[maybe_unused]] const Poses &poses) {
    std::vector contestants{rowan};
#if HAS_ENTT
    contestants.push_back(churn(std::make_shared<Churner<ListTree>>(), poses));
#endif
    print_figures(label, race(contestants, rounds), 2.5);
}

template <class Tree> Contestant reparenting(const Parents &parents, const Poses &poses) {
    auto tree = std::make_shared<Tree>(parents);
    set_every_local(*tree, poses, 0);
    /* Left alone, random moves would make the tree deeper with each round. */
    auto restore = [tree, parents](int) {
        for (size_t i = 0; i < parents.size(); i++)
            tree->reparent(tree->handles[i], i ? tree->handles[parents[i]] : tree->root);
        tree->propagate();
    };
    auto run = [tree, live_count = static_cast<uint32_t>(parents.size())](int round) {
        Random random(round);
        for (uint32_t i = 0; i < live_count / nodes_for_a_change; i++) {
            auto node = tree->handles[random.below(live_count)];
            tree->reparent(node, tree->handles[random.below(live_count)]);
        }
        tree->propagate();
    };
    return {Tree::name, run, restore, [tree] { return world_positions(*tree); }};
}

} // namespace

void measure_churn() {
    Poses poses;
    race_churn("churn", churn(std::make_shared<Churner<RowanTree>>(), poses), poses);
    auto pooled = std::make_shared<PooledChurner>();
    race_churn("churn pooled", churn(pooled, poses), poses);
    print_amount("churn pooled", static_cast<double>(pooled->allocations), "heap allocations", 0);
}

void measure_reparent() {
    Poses poses;
    Parents parents = bushy_tree(usual_count);
    std::vector contestants{reparenting<RowanTree>(parents, poses)};
#if HAS_ENTT
    contestants.push_back(reparenting<ListTree>(parents, poses));
#endif
    print_figures("reparent", race(contestants, rounds), 4);
}

std::vector<Growing> growing_structure() {
    static const Poses poses;
    return {
        {"churn", usual_count,
         [](uint32_t count) { return churn(std::make_shared<Churner<RowanTree>>(count), poses); }},
        {"churn pooled", usual_count,
         [](uint32_t count) { return churn(std::make_shared<PooledChurner>(count), poses); }},
        {"reparent", usual_count,
         [](uint32_t count) { return reparenting<RowanTree>(bushy_tree(count), poses); }}};
}
