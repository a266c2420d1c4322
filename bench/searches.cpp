/* Finding nodes, and long lists of siblings. These are measured for their growth alone. */
#include "rowan_tree.hpp"
#include "workloads.hpp"

#include <memory>

namespace {

constexpr uint32_t node_count = 100000;

std::string name_of(uint32_t number) {
    return "Node " + std::to_string(number);
}

/* Siblings with a name each. One in a hundred has a tag. */
std::shared_ptr<RowanTree> labelled_siblings(uint32_t count) {
    auto tree = std::make_shared<RowanTree>(Parents(count, no_parent));
    for (uint32_t i = 0; i < count; i++) {
        rw_node_set_name(tree->world, tree->handles[i], name_of(i).c_str());
        if (i % 100 == 0)
            rw_node_add_tag(tree->world, tree->handles[i], "rare");
    }
    return tree;
}

Contestant finding(uint32_t count, bool by_path) {
    auto tree = labelled_siblings(count);
    return {.name = "Rowan", .run = [=](int) {
                for (uint32_t i = 0; i < count; i += 10) {
                    std::string name = name_of(i);
                    rw_node found = by_path ? rw_node_find(tree->world, tree->root, name.c_str())
                                            : rw_world_find(tree->world, name.c_str());
                    require(rw_node_equal(found, tree->handles[i]), "finding a node");
                }
            }};
}

Contestant finding_tagged(uint32_t count) {
    auto tree = labelled_siblings(count);
    return {.name = "Rowan", .run = [=](int) {
                rw_nodes found = {};
                for (int i = 0; i < 10; i++)
                    rw_world_find_tagged(tree->world, "rare", &found);
                require(found.count == count / 100, "finding the tagged nodes");
            }};
}

/* Each sibling is made, moved to the front, and destroyed. */
Contestant shuffling(uint32_t count) {
    auto tree = std::make_shared<RowanTree>();
    return {.name = "Rowan", .run = [=](int) {
                tree->handles.clear();
                for (uint32_t i = 0; i < count; i++)
                    tree->handles.push_back(rw_node_create(tree->world, tree->root, "Twin"));
                for (uint32_t i = 1; i < count; i++)
                    rw_node_move_before(tree->world, tree->handles[i], tree->handles[i - 1]);
                require(rw_node_equal(rw_world_find(tree->world, "Twin"), tree->handles.back()),
                        "reversing the siblings");
                for (rw_node node : tree->handles)
                    tree->destroy(node);
                tree->flush();
            }};
}

} // namespace

std::vector<Growing> growing_searches() {
    return {{"find by name", node_count, [](uint32_t count) { return finding(count, false); }},
            {"find by path", node_count, [](uint32_t count) { return finding(count, true); }},
            {"find tagged", node_count, finding_tagged},
            {"siblings", node_count, shuffling}};
}
