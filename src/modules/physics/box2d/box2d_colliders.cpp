/* From the simulation's solids to pieces, one collider at a time. */
#include "modules/physics/box2d/box2d.hpp"

#include <algorithm>
#include <new>

namespace rw_box2d {
namespace {

std::vector<Piece> pieces_of(Collider &collider, const rw_fixture_def &def) {
    const rw_solid &solid = *def.solid;
    std::vector<Piece> pieces;
    if (solid.kind != RW_SOLID_CHUNK) {
        pieces.push_back(
            {&collider, rw_outline_of(&def), def.surface.one_way != 0, {}, b2_nullNode});
        return pieces;
    }
    pieces.reserve(solid.piece_count);
    for (uint32_t i = 0; i < solid.piece_count; i++) {
        Piece piece = {&collider, {}, false, {}, b2_nullNode};
        if (rw_outline_of_chunk(&def, i, &piece.outline, &piece.one_way))
            pieces.push_back(piece);
    }
    return pieces;
}

void fit_pieces(World &world, Collider &collider, const rw_solid &solid) {
    Object &object = *collider.object;
    object.thinnest = std::min({object.thinnest, solid.half_extents.x, solid.half_extents.y});
    for (Piece &piece : collider.pieces)
        fit(world, piece);
    wake_around(world, collider);
}

/* One search spares a chunk one for each of its pieces. */
bool is_near_dynamic_object(World &world, const Collider &collider) {
    b2AABB bounds = world.bounds_of(in_world(collider.pieces[0]), 0);
    for (const Piece &piece : collider.pieces)
        bounds.Combine(world.bounds_of(in_world(piece), 0));
    bool is_near = false;
    each_piece_within(world, bounds, [&](const Piece &other) {
        is_near = is_near || object_of(other).kind == RW_OBJECT_DYNAMIC;
    });
    return is_near;
}

} // namespace

void wake_around(World &world, const Collider &collider) {
    if (collider.object->kind == RW_OBJECT_SENSOR ||
        (collider.pieces.size() > 1 && !is_near_dynamic_object(world, collider)))
        return;
    for (const Piece &piece : collider.pieces) {
        each_piece_within(world, world.bounds_of(in_world(piece), 0), [](const Piece &other) {
            if (object_of(other).kind == RW_OBJECT_DYNAMIC)
                object_of(other).body->SetAwake(true);
        });
    }
}

rw_fixture *attach(void *library, rw_object *handle, const rw_fixture_def *def) {
    Object &object = object_of(handle);
    try {
        auto made = std::make_unique<Collider>(
            Collider{&object, def->user, def->surface, {}, object.colliders.size()});
        made->pieces = pieces_of(*made, *def);
        object.colliders.push_back(std::move(made));
    } catch (const std::bad_alloc &) {
        return nullptr;
    }
    Collider &collider = *object.colliders.back();
    if (object.holder)
        object.holder->pieces += collider.pieces.size();
    fit_pieces(world_of(library), collider, *def->solid);
    return reinterpret_cast<rw_fixture *>(&collider);
}

void detach(void *library, rw_fixture *handle) {
    World &world = world_of(library);
    Collider &collider = collider_of(handle);
    auto &colliders = collider.object->colliders;
    wake_around(world, collider);
    drop_fixtures(world, collider);
    colliders.back()->index = collider.index;
    std::swap(colliders[collider.index], colliders.back());
    colliders.pop_back();
}

bool update(void *library, rw_fixture *handle, const rw_fixture_def *def, unsigned changes) {
    World &world = world_of(library);
    Collider &collider = collider_of(handle);
    wake_around(world, collider);
    if (def->solid->kind != RW_SOLID_CHUNK) {
        collider.pieces[0].outline = rw_outline_of(def);
        collider.pieces[0].one_way = def->surface.one_way != 0;
    } else if (changes & RW_CHANGED_SOLID) {
        try {
            std::vector<Piece> pieces = pieces_of(collider, *def);
            drop_fixtures(world, collider);
            collider.pieces.swap(pieces);
        } catch (const std::bad_alloc &) {
            return false;
        }
    }
    collider.surface = def->surface;
    if (changes != RW_CHANGED_SURFACE)
        fit_pieces(world, collider, *def->solid);
    return true;
}

} // namespace rw_box2d
