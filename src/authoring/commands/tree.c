/* The commands that add, remove and move nodes. */
#include "authoring/commands/naming.h"
#include "authoring/document/formatting.h"
#include "core/base/path.h"
#include "core/scene/draft.h"
#include "core/tree/transforms.h"
#include "rowan/extend/assets.h"
#include "rowan/extend/engine.h"
#include "rowan/terrain.h"
#include "rowan/transform.h"

#include <rowan_switches.h>

static void put_text(rw_fields *fields, const char *key, const char *text) {
    if (text)
        rw_fields_add(fields, key, rw_value_new_string(fields->arena, text));
}

rw_status rw_insert_record(rw_session *session, const rw_value *record, rw_piece *previous,
                           rw_piece **made) {
    rw_buffer text = {.allocator = session->allocator};
    if (session->scratch.failed)
        return RW_NO_MEMORY;
    rw_document_format(&session->document, record, "", &text);
    rw_status status =
        text.failed ? RW_NO_MEMORY
                    : rw_document_insert(&session->document, rw_buffer_span(&text), previous, made);
    rw_buffer_free(&text);
    return status;
}

rw_fields rw_new_record(rw_session *session, const char *id, const char *name, const char *prefab) {
    rw_syntax syntax = session->document.syntax;
    rw_fields fields = {session->library, &session->scratch, syntax, RW_SUBJECT_NODE,
                        .record = rw_blank_record(&session->scratch, syntax)};
    if (fields.record) {
        put_text(&fields, "id", id);
        put_text(&fields, "name", name && *name ? name : NULL);
        put_text(&fields, "prefab", prefab);
        rw_fields_list(&fields);
    }
    return fields;
}

static rw_status add_record(rw_session *session, const char *name, const char *prefab,
                            rw_node parent, rw_piece **made) {
    const rw_value *reference;
    rw_status status = name ? rw_protect_name(session, name) : RW_NO_MEMORY;
    if (status == RW_OK)
        status = rw_reference_to(session, parent, &reference);
    if (status != RW_OK)
        return status;
    rw_fields fields = rw_new_record(session, rw_new_id(session, name), name, prefab);
    if (reference && fields.record)
        rw_fields_set(&fields, NULL, "parent", reference);
    return rw_insert_record(session, fields.record, rw_last_piece_under(session, parent), made);
}

static rw_status end_with_node(rw_session *session, rw_mark start, const char *label,
                               rw_status status, rw_piece *record, rw_node *made) {
    status = rw_command_end(session, start, label, status);
    if (made)
        *made = status == RW_OK ? rw_session_node(session, (rw_ref){record, 0}) : (rw_node){0};
    return status;
}

rw_status rw_edit_add(rw_session *session, const char *name, rw_node parent, rw_node *made) {
    rw_mark start = rw_command_begin(session);
    rw_piece *record = NULL;
    rw_status status = add_record(session, name, NULL, parent, &record);
    return end_with_node(session, start, "Add", status, record, made);
}

static rw_status find_prefab(rw_session *session, const char *name, rw_prefab **prefab) {
    char hint[RW_PATH_SIZE] = "";
    rw_status status = rw_library_resolve(session->library, "prefabs", name, hint);
    if (status != RW_OK && status != RW_NO_MEMORY)
        return rw_refuse(session, (rw_node){0}, "cannot open the prefab '%s': %s%s", name,
                         rw_library_failure_text(status), status == RW_NOT_FOUND ? hint : "");
    if (status == RW_OK)
        status = rw_library_entry(session->library, name, prefab);
    if (status == RW_OK)
        status = rw_draft_build(*prefab);
    if (status != RW_OK && status != RW_NO_MEMORY)
        return rw_refuse(session, (rw_node){0}, "cannot place '%s': its file has faults", name);
    return status;
}

rw_status rw_edit_place(rw_session *session, const char *prefab, rw_node parent, rw_node *made) {
    rw_mark start = rw_command_begin(session);
    rw_piece *record = NULL;
    rw_prefab *found = NULL;
    rw_status status = find_prefab(session, prefab, &found);
    if (status == RW_OK && found) {
        const char *name = found->compiled.nodes[found->compiled.root].name;
        name = rw_free_name(session, parent, name ? name : found->name, NULL);
        status = add_record(session, name, found->path, parent, &record);
    }
    return end_with_node(session, start, "Place", status, record, made);
}

rw_status rw_remove_subtree(rw_session *session, rw_node top) {
    const rw_world *world = session->world;
    rw_status status = RW_OK;
    for (uint32_t slot = top.index; slot && status == RW_OK;) {
        rw_owner owner = session->owners.items[slot];
        bool is_gone = !owner.member && !owner.entry->piece->previous;
        if (!owner.member && !is_gone)
            status = rw_document_remove(&session->document, owner.entry->piece);
        slot =
            is_gone ? rw_tree_skip(world, slot, top.index) : rw_tree_next(world, slot, top.index);
    }
    return status;
}

rw_status rw_edit_delete(rw_session *session, rw_nodes nodes) {
    rw_mark start = rw_command_begin(session);
    rw_nodes tops;
    rw_status status = rw_find_tops(session, nodes, "deleted", &tops);
    for (uint32_t i = 0; status == RW_OK && i < tops.count; i++)
        status = rw_remove_subtree(session, tops.items[i]);
    return rw_command_end(session, start, "Delete", status);
}

rw_status rw_edit_rename(rw_session *session, rw_node node, const char *name) {
    rw_value value = {.kind = RW_VALUE_STRING, .text = name, .count = (uint32_t)strlen(name)};
    return rw_edit_set(session, node, "name", &value);
}

bool rw_lies_within(const rw_world *world, rw_node node, rw_node top) {
    uint32_t slot = world->links[top.index].first || rw_node_equal(node, top) ? node.index : 0;
    while (slot && slot != top.index)
        slot = world->parents[slot];
    return slot != 0;
}

static rw_status change_parent(rw_session *session, rw_node node, rw_node parent) {
    rw_world *world = session->world;
    if (rw_lies_within(world, parent, node))
        return rw_refuse(session, node, "that would make a parent cycle: '%s' lies inside it",
                         rw_node_name(world, parent));
    rw_transform old = rw_node_transform(world, node);
    rw_status status = rw_transforms_refit(world, node.index, parent.index);
    rw_transform local = rw_node_transform(world, node);
    world->transforms.locals[node.index] = old;
    if (status != RW_OK)
        return rw_refuse(session, node, "it cannot keep its place under a parent of zero scale");
    double slack = rw_position_slack(world, parent, local.position) +
                   rw_position_slack(world, rw_node_parent(world, node), old.position);
    const rw_value *reference;
    status = rw_reference_to(session, parent, &reference);
    if (status == RW_OK)
        status =
            rw_record_set(session, rw_owner_of(session, node).entry->piece, "parent", reference);
    return status == RW_OK ? rw_set_transform_within(session, node, &local, slack) : status;
}

/* That of the sibling that will stand before the node; NULL if none with a record will. */
static const rw_piece *piece_before(const rw_session *session, rw_node node, rw_node parent,
                                    rw_node before) {
    const rw_links *links = session->world->links;
    uint32_t first = links[parent.index].first;
    uint32_t slot = before.index;
    do
        slot = slot == first ? 0 : links[slot ? slot : first].previous;
    while (slot == node.index);
    rw_owner owner = slot ? session->owners.items[slot] : (rw_owner){0};
    return owner.entry && !owner.member ? owner.entry->piece : NULL;
}

/* The record stays where it is if that will do. */
static rw_status change_order(rw_session *session, rw_node node, rw_node parent, rw_node before) {
    rw_piece *record = rw_owner_of(session, node).entry->piece;
    rw_owner next = rw_owner_of(session, before);
    if (next.member)
        return rw_refuse(session, node,
                         "it cannot stand before '%s': an instance's own children come first",
                         rw_node_name(session->world, before));
    const rw_piece *previous = piece_before(session, node, parent, before);
    const rw_piece *following = next.entry ? next.entry->piece : NULL;
    if ((!previous || previous->order < record->order) &&
        (!following || record->order < following->order))
        return RW_OK;
    return rw_document_move(&session->document, record,
                            following ? following->previous : rw_last_piece_under(session, parent));
}

rw_status rw_edit_move(rw_session *session, rw_node node, rw_node parent, rw_node before) {
    rw_mark start = rw_command_begin(session);
    rw_world *world = session->world;
    rw_owner owner;
    rw_status status = rw_require_node(session, parent, NULL, &owner);
    if (status == RW_OK)
        status = rw_require_node(session, node, "moved", &owner);
    before = rw_node_equal(before, node) ? rw_node_next_sibling(world, node) : before;
    if (status == RW_OK && !rw_node_is_null(before) &&
        !rw_node_equal(rw_node_parent(world, before), parent))
        status = rw_refuse(session, before, "it is not a child of the new parent");
    if (status == RW_OK && !rw_node_equal(rw_node_parent(world, node), parent))
        status = change_parent(session, node, parent);
    if (status == RW_OK)
        status = change_order(session, node, parent, before);
    return rw_command_end(session, start, "Move", status);
}

/* Parents come first in a plan, and each has moved by the time that its children do. */
static rw_status lift(rw_session *session, rw_node node, rw_vec3 position) {
    rw_world *world = session->world;
    rw_mark start = rw_command_begin(session);
    rw_node parent = rw_node_parent(world, node);
    rw_affine above = rw_node_world_affine(world, parent);
    rw_transform local = rw_node_transform(world, node);
    rw_status status = RW_OK;
    if (!rw_affine_inverse_point(&above, position, &local.position))
        status = rw_refuse(session, node, "it cannot be moved under a parent of zero scale");
    if (status == RW_OK)
        status = rw_set_transform_within(session, node, &local, 1e-6);
    return rw_command_end(session, start, "", status);
}

rw_status rw_edit_recover(rw_session *session, rw_nodes *moved) {
    rw_mark start = rw_command_begin(session);
    rw_recovery_plan plan = {0};
    uint32_t errors = rw_engine_diagnostics(session->engine)->errors;
    rw_assets_want(rw_engine_assets(session->engine));
#if ROWAN_WITH_TERRAIN
    rw_status status =
        session->world_is_stale ? RW_NO_MEMORY : rw_terrain_plan_recovery(session->engine, &plan);
#else
    rw_status status = RW_INVALID;
#endif
    if (status == RW_INVALID || rw_engine_diagnostics(session->engine)->errors > errors)
        status =
            rw_refuse(session, (rw_node){0}, "cannot recover without the terrain and the models");
    for (uint32_t i = 0; status == RW_OK && i < plan.nodes.count; i++)
        status = lift(session, plan.nodes.items[i], plan.positions[i]);
    status = rw_command_end(session, start, "Recover from terrain", status);
    if (moved)
        *moved = status == RW_OK ? plan.nodes : (rw_nodes){0};
    return status;
}
