/* Keeps Bullet's trees of bounds shallow. It puts each leaf beside the nearest, so leaves that come
 * row by row would grow a tree into a list. */
#include "modules/physics/bullet/bullet.hpp"

#include <algorithm>
#include <cmath>

namespace rw_bullet {
namespace {

/* Bullet moves fewer proxies than this to its other tree without harm. */
constexpr int many_proxies = 256;

bool is_too_deep(int depth, size_t leaves) {
    return depth > 12 + 1.5 * std::log2(static_cast<double>(leaves));
}

struct Parts {
    void add(btDbvtNode *node) {
        size_t visited = branches.size();
        (node->isleaf() ? leaves : branches).push_back(node);
        for (; visited < branches.size(); visited++) {
            for (btDbvtNode *child : {branches[visited]->childs[0], branches[visited]->childs[1]})
                (child->isleaf() ? leaves : branches).push_back(child);
        }
    }

    std::vector<btDbvtNode *> leaves, branches;
};

struct Leaf {
    btVector3 centre;
    size_t number; /* settles ties */
    btDbvtNode *node;
};

/* Halves them along their longest axis, with branches from `spare`. */
// NOLINTNEXTLINE(misc-no-recursion): as deep as the logarithm of their number
btDbvtNode *build(Leaf *first, Leaf *end, std::vector<btDbvtNode *> &spare) {
    if (end - first == 1)
        return first->node;
    btVector3 low = first->centre;
    btVector3 high = first->centre;
    for (const Leaf *leaf = first; leaf < end; leaf++) {
        low.setMin(leaf->centre);
        high.setMax(leaf->centre);
    }
    int axis = (high - low).maxAxis();
    Leaf *middle = first + (end - first) / 2;
    std::nth_element(first, middle, end, [axis](const Leaf &one, const Leaf &other) {
        return one.centre[axis] != other.centre[axis] ? one.centre[axis] < other.centre[axis]
                                                      : one.number < other.number;
    });
    btDbvtNode *branch = spare.back();
    spare.pop_back();
    branch->childs[0] = build(first, middle, spare);
    branch->childs[1] = build(middle, end, spare);
    branch->childs[0]->parent = branch->childs[1]->parent = branch;
    Merge(branch->childs[0]->volume, branch->childs[1]->volume, branch->volume);
    return branch;
}

void rebuild(btDbvt &tree, btDbvtNode *top, Parts &parts) {
    std::vector<Leaf> leaves;
    leaves.reserve(parts.leaves.size());
    for (btDbvtNode *node : parts.leaves)
        leaves.push_back({node->volume.Center(), leaves.size(), node});
    btDbvtNode *parent = top->parent;
    btDbvtNode *&link = parent ? parent->childs[parent->childs[1] == top] : tree.m_root;
    link = build(leaves.data(), leaves.data() + leaves.size(), parts.branches);
    link->parent = parent;
}

/* Leaves that are put in one by one end up under branches that overlap, which slows every search.
 */
void rebuild_if_doubled(btDbvt &tree, int &built_at) {
    built_at = std::min(built_at, tree.m_leaves);
    if (tree.m_leaves < std::max(many_proxies, 2 * built_at))
        return;
    built_at = tree.m_leaves;
    try {
        Parts parts;
        parts.add(tree.m_root);
        rebuild(tree, tree.m_root, parts);
    } catch (const std::bad_alloc &) { // NOLINT(bugprone-empty-catch): the tree is only slower
    }
}

void link_into(btDbvtProxy *&list, btDbvtProxy *proxy) {
    proxy->links[0] = nullptr;
    proxy->links[1] = list;
    if (list)
        list->links[0] = proxy;
    list = proxy;
}

} // namespace

/* As in a scapegoat tree: the smallest subtree in which the leaf is too deep is built anew. */
void keep_shallow(btDbvt &tree, btDbvtNode *leaf) {
    int depth = 0;
    for (const btDbvtNode *node = leaf; node->parent; node = node->parent)
        depth++;
    if (depth <= 12 || !is_too_deep(depth, static_cast<size_t>(tree.m_leaves)))
        return;
    try {
        Parts parts;
        parts.add(leaf);
        btDbvtNode *top = leaf;
        for (depth = 0; top->parent && !is_too_deep(depth, parts.leaves.size()); depth++) {
            parts.add(top->parent->childs[top->parent->childs[0] == top]);
            top = top->parent;
            parts.branches.push_back(top);
        }
        rebuild(tree, top, parts);
    } catch (const std::bad_alloc &) { // NOLINT(bugprone-empty-catch): the tree is only slower
    }
}

void Broadphase::keep_shallow(btBroadphaseProxy *handle) {
    const auto *proxy = static_cast<btDbvtProxy *>(handle);
    rw_bullet::keep_shallow(m_sets[proxy->stage == STAGECOUNT], proxy->leaf);
}

btBroadphaseProxy *Broadphase::createProxy(const btVector3 &low, const btVector3 &high, int type,
                                           void *user, int group, int mask,
                                           btDispatcher *dispatcher) {
    btBroadphaseProxy *proxy =
        btDbvtBroadphase::createProxy(low, high, type, user, group, mask, dispatcher);
    keep_shallow(proxy);
    return proxy;
}

void Broadphase::setAabb(btBroadphaseProxy *proxy, const btVector3 &low, const btVector3 &high,
                         btDispatcher *dispatcher) {
    auto changes = [this] {
        return m_updates_done + static_cast<unsigned>(m_sets[1].m_leaves) * 2;
    };
    unsigned before = changes();
    btDbvtBroadphase::setAabb(proxy, low, high, dispatcher);
    if (changes() != before)
        keep_shallow(proxy);
}

/* What has stood still for two substeps goes to the second tree. Bullet would do that unseen, and
 * even to what the game moves in every tick. */
void Broadphase::calculateOverlappingPairs(btDispatcher *dispatcher) {
    btDbvtProxy *&resting = m_stageRoots[(m_stageCurrent + 1) % STAGECOUNT];
    int count = 0;
    for (const btDbvtProxy *proxy = resting; proxy && count < many_proxies; proxy = proxy->links[1])
        count++;
    while (count == many_proxies && resting) {
        btDbvtProxy *proxy = resting;
        resting = proxy->links[1];
        const Object &object = object_of(proxy);
        if (object.moved_in + 1 >= object.world->step_count) {
            proxy->stage = m_stageCurrent;
            link_into(m_stageRoots[m_stageCurrent], proxy);
            continue;
        }
        link_into(m_stageRoots[STAGECOUNT], proxy);
        m_sets[0].remove(proxy->leaf);
        proxy->leaf =
            m_sets[1].insert(btDbvtVolume::FromMM(proxy->m_aabbMin, proxy->m_aabbMax), proxy);
        proxy->stage = STAGECOUNT;
        keep_shallow(proxy);
        m_needcleanup = true;
    }
    rebuild_if_doubled(m_sets[0], built_at[0]);
    rebuild_if_doubled(m_sets[1], built_at[1]);
    btDbvtBroadphase::calculateOverlappingPairs(dispatcher);
}

} // namespace rw_bullet
