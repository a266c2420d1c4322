/* Two ways to keep a tree in EnTT. Both hold on to their storages, so no access looks one up. */
#ifndef BENCH_ENTT_TREES_HPP
#define BENCH_ENTT_TREES_HPP

#include "inputs.hpp"
#include "peer_kernel.hpp"

#include <entt/entity/registry.hpp>

/* Calls `visit` with the components of the first `count` entities of storages that one group
 * owns. A loop over each page is quicker than the group's own iterator. */
template <class Visit, class... Storages>
void each_by_page(size_t count, Visit visit, Storages &...storages) {
    constexpr size_t page_size = ENTT_PACKED_PAGE;
    for (size_t page = 0; page * page_size < count; page++) {
        size_t rows = std::min(page_size, count - page * page_size);
        [&](auto *...columns) {
            for (size_t row = 0; row < rows; row++)
                visit(columns[row]...);
        }(storages.raw()[page]...);
    }
}

/* Links between entities, walked recursively from a list of those that have moved. */
class ListTree {
  public:
    using Handle = entt::entity;
    static constexpr const char *name = "EnTT list";

    explicit ListTree(const Parents &parents) {
        root = registry.create();
        links.emplace(root);
        locals.emplace(root, rw_identity_transform());
        worlds.emplace(root);
        handles.reserve(parents.size());
        for (uint32_t parent : parents)
            handles.push_back(
                create(parent == no_parent ? root : handles[parent], rw_identity_transform()));
        propagate();
    }

    Handle create(Handle parent, const rw_transform &local) {
        Handle node = registry.create();
        Links &own = links.emplace(node);
        locals.emplace(node, local);
        worlds.emplace(node);
        /* A parent that has moved takes the new node along. */
        if (!link(node, own, parent).is_dirty)
            touch(node, own);
        return node;
    }

    void destroy(Handle node) {
        unlink(links.get(node));
        release(node);
    }

    /* Destruction is immediate. */
    void flush() {
    }

    void set(Handle node, const rw_transform &local) {
        locals.get(node) = local;
        touch(node, links.get(node));
    }

    void reparent(Handle node, Handle parent) {
        Links &own = links.get(node);
        if (own.first == entt::null ? parent == node : is_within(parent, node))
            return;
        unlink(own);
        link(node, own, parent);
        touch(node, own);
    }

    void propagate() {
        for (Handle node : dirty) {
            Links &own = links.get(node);
            if (own.is_dirty && !has_dirty_ancestor(own))
                walk(node, own, worlds.get(own.parent));
        }
        dirty.clear();
    }

    rw_vec3 position(Handle node) {
        return worlds.get(node).position;
    }

    size_t size() const {
        return links.size() - 1;
    }

    Handle root;
    std::vector<Handle> handles;

  private:
    struct Links {
        Handle parent = entt::null, first = entt::null, previous = entt::null, next = entt::null;
        bool is_dirty = false;
    };

    void touch(Handle node, Links &own) {
        if (!own.is_dirty)
            dirty.push_back(node);
        own.is_dirty = true;
    }

    /* Returns the parent's links. */
    Links &link(Handle node, Links &own, Handle parent) {
        Links &above = links.get(parent);
        own.parent = parent;
        own.previous = entt::null;
        own.next = above.first;
        if (above.first != entt::null)
            links.get(above.first).previous = node;
        above.first = node;
        return above;
    }

    void unlink(const Links &own) {
        if (own.previous != entt::null)
            links.get(own.previous).next = own.next;
        else
            links.get(own.parent).first = own.next;
        if (own.next != entt::null)
            links.get(own.next).previous = own.previous;
    }

    void release(Handle node) {
        for (Handle child = links.get(node).first; child != entt::null;) {
            Handle next = links.get(child).next;
            release(child);
            child = next;
        }
        links.erase(node);
        locals.erase(node);
        worlds.erase(node);
        entities.erase(node);
    }

    bool is_within(Handle node, Handle top) {
        while (node != entt::null && node != top)
            node = links.get(node).parent;
        return node == top;
    }

    bool has_dirty_ancestor(const Links &own) {
        for (Handle above = own.parent; above != entt::null;) {
            const Links &other = links.get(above);
            if (other.is_dirty)
                return true;
            above = other.parent;
        }
        return false;
    }

    void walk(Handle node, Links &own, const World &parent) {
        World &world = worlds.get(node);
        compose(parent, locals.get(node), world);
        own.is_dirty = false;
        for (Handle child = own.first; child != entt::null;) {
            Links &below = links.get(child);
            walk(child, below, world);
            child = below.next;
        }
    }

    entt::registry registry;
    entt::storage_for_t<entt::entity> &entities = registry.storage<entt::entity>();
    entt::storage_for_t<Links> &links = registry.storage<Links>();
    entt::storage_for_t<rw_transform> &locals = registry.storage<rw_transform>();
    entt::storage_for_t<World> &worlds = registry.storage<World>();
    std::vector<Handle> dirty;
};

/* An owning group sorted breadth first, in which each entity points to its parent's world
 * transform. It tracks no changes, and its shape is fixed. */
class TunedTree {
  public:
    using Handle = entt::entity;
    static constexpr const char *name = "EnTT tuned";

    explicit TunedTree(const Parents &parents) {
        auto group = registry.group<rw_transform, Above, World>();
        handles.resize(parents.size());
        registry.create(handles.begin(), handles.end());
        for (Handle node : handles) {
            locals.emplace(node, rw_identity_transform());
            aboves.emplace(node);
            worlds.emplace(node);
        }
        std::vector<uint32_t> ranks = breadth_first_ranks(parents);
        /* EnTT iterates from the end, so this order is the reverse of that in memory. */
        group.sort([&](Handle first, Handle second) {
            return ranks[entt::to_entity(first)] > ranks[entt::to_entity(second)];
        });
        for (size_t i = 0; i < parents.size(); i++)
            aboves.get(handles[i]).world =
                parents[i] == no_parent ? &origin : &worlds.get(handles[parents[i]]);
        propagate();
    }

    void set(Handle node, const rw_transform &local) {
        locals.get(node) = local;
    }

    void propagate() {
        auto visit = [](const rw_transform &local, Above above, World &world) {
            compose(*above.world, local, world);
        };
        each_by_page(handles.size(), visit, locals, aboves, worlds);
    }

    rw_vec3 position(Handle node) {
        return worlds.get(node).position;
    }

    std::vector<Handle> handles;

  private:
    struct Above {
        const World *world;
    };

    /* Siblings lie together, in their parents' order, so that parents are read in sequence. */
    static std::vector<uint32_t> breadth_first_ranks(const Parents &parents) {
        std::vector<std::vector<uint32_t>> children(parents.size());
        std::vector<uint32_t> order;
        for (uint32_t i = 0; i < parents.size(); i++)
            (parents[i] == no_parent ? order : children[parents[i]]).push_back(i);
        std::vector<uint32_t> ranks(parents.size());
        for (uint32_t rank = 0; rank < order.size(); rank++) {
            ranks[order[rank]] = rank;
            const std::vector<uint32_t> &below = children[order[rank]];
            order.insert(order.end(), below.begin(), below.end());
        }
        return ranks;
    }

    World origin;
    entt::registry registry;
    entt::storage_for_t<rw_transform> &locals = registry.storage<rw_transform>();
    entt::storage_for_t<Above> &aboves = registry.storage<Above>();
    entt::storage_for_t<World> &worlds = registry.storage<World>();
};

#endif
