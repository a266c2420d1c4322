/* The pairs of objects whose bounds meet. Each object lists its own, since Bullet would go through
 * all those of the world for every object that is removed. */
#include "modules/physics/bullet/bullet.hpp"

#include <algorithm>

namespace rw_bullet {
namespace {

/* Only a pair with a dynamic object has anything to solve. */
bool meet(const Object &first, const Object &second) {
    return (first.filter.layer_bit & second.filter.collides_with) != 0 &&
           (first.kind == RW_OBJECT_DYNAMIC || second.kind == RW_OBJECT_DYNAMIC) &&
           first.kind != RW_OBJECT_SENSOR && second.kind != RW_OBJECT_SENSOR;
}

void strike(Object &object, const Object &partner) {
    auto place = std::find(object.partners.rbegin(), object.partners.rend(), &partner);
    *place = object.partners.back();
    object.partners.pop_back();
}

} // namespace

btBroadphasePair *Pairs::addOverlappingPair(btBroadphaseProxy *first, btBroadphaseProxy *second) {
    if (!meet(object_of(first), object_of(second)))
        return nullptr;
    int count = getNumOverlappingPairs();
    btBroadphasePair *pair = btHashedOverlappingPairCache::addOverlappingPair(first, second);
    if (getNumOverlappingPairs() > count) {
        object_of(first).partners.push_back(&object_of(second));
        object_of(second).partners.push_back(&object_of(first));
    }
    return pair;
}

void *Pairs::removeOverlappingPair(btBroadphaseProxy *first, btBroadphaseProxy *second,
                                   btDispatcher *dispatcher) {
    if (findPair(first, second)) {
        strike(object_of(first), object_of(second));
        strike(object_of(second), object_of(first));
    }
    return btHashedOverlappingPairCache::removeOverlappingPair(first, second, dispatcher);
}

void Pairs::removeOverlappingPairsContainingProxy(btBroadphaseProxy *proxy,
                                                  btDispatcher *dispatcher) {
    const std::vector<Object *> &partners = object_of(proxy).partners;
    while (!partners.empty())
        removeOverlappingPair(proxy, partners.back()->body.getBroadphaseHandle(), dispatcher);
}

void Pairs::cleanProxyFromPairs(btBroadphaseProxy *proxy, btDispatcher *dispatcher) {
    for (Object *other : object_of(proxy).partners)
        cleanOverlappingPair(*findPair(proxy, other->body.getBroadphaseHandle()), dispatcher);
}

} // namespace rw_bullet
