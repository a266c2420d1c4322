/* Makes live nodes what their template nodes say. */
#include "authoring/session/sync.h"
#include "core/tree/labels.h"

#include <stdio.h>

static rw_node create(rw_patch *patch, rw_node parent, rw_owner owner) {
    rw_session *session = patch->session;
    rw_node node = rw_node_create(session->world, parent, NULL);
    if (rw_node_is_null(node) ||
        !rw_array_reserve(session->allocator, &session->owners, (size_t)node.index + 1)) {
        patch->failed = true;
        return (rw_node){0};
    }
    while (session->owners.count <= node.index)
        session->owners.items[session->owners.count++] = (rw_owner){0};
    session->owners.items[node.index] = owner;
    session->world->links[node.index].marks |= RW_MARK_AUTHORED;
    return node;
}

void rw_patch_drop_node(rw_patch *patch, rw_node node) {
    if (!rw_node_is_null(node))
        patch->failed |= !rw_array_push(patch->session->allocator, &patch->old, node);
}

void rw_patch_drop_members(rw_patch *patch, rw_entry *entry) {
    for (uint32_t i = 0; i < entry->member_count; i++) {
        if (!rw_node_equal(entry->members[i], entry->node))
            rw_patch_drop_node(patch, entry->members[i]);
    }
    entry->member_count = 0;
    entry->prefab = NULL;
}

/* A prefab's own children stand before those that the scene adds. */
static void make_members(rw_patch *patch, rw_entry *entry) {
    rw_session *session = patch->session;
    const rw_template *compiled = &entry->pending->prefab->compiled;
    if (compiled->count > entry->member_room) {
        entry->members = rw_arena_alloc(&session->arena, compiled->count * sizeof(rw_node));
        entry->member_room = entry->members ? compiled->count : 0;
        patch->failed |= !entry->members;
    }
    rw_node added = rw_node_first_child(session->world, entry->node);
    for (uint32_t place = 0; place < compiled->count && !patch->failed; place++) {
        uint32_t index = compiled->order[place];
        uint32_t parent = compiled->nodes[index].parent;
        if (index == 0 || index == compiled->root) {
            entry->members[index] = entry->node;
            continue;
        }
        entry->members[index] = create(patch, entry->members[parent], (rw_owner){entry, index + 1});
        if (parent == compiled->root)
            rw_node_move_before(session->world, entry->members[index], added);
    }
    entry->member_count = patch->failed ? 0 : compiled->count;
}

void rw_patch_make_nodes(rw_patch *patch, rw_entry *entry) {
    rw_session *session = patch->session;
    if (rw_node_is_null(entry->node)) {
        entry->node = create(patch, rw_world_root(session->world), (rw_owner){entry, 0});
        entry->is_unplaced = true;
    }
    if (entry->prefab == entry->pending->prefab && entry->prefab_epoch == session->prefab_epoch)
        return;
    rw_patch_drop_members(patch, entry);
    entry->prefab = entry->pending->prefab;
    entry->prefab_epoch = session->prefab_epoch;
    if (entry->prefab && !patch->failed)
        make_members(patch, entry);
}

rw_node rw_patch_resolve(rw_patch *patch, rw_entry *entry, const char *role, const char *text,
                         rw_severity if_missing) {
    bool is_ambiguous;
    rw_node node = rw_sync_resolve(patch->session, text, &is_ambiguous);
    if (is_ambiguous)
        rw_patch_complain(patch, entry, RW_ERROR, "%s '%.200s' is ambiguous: several nodes have it",
                          role, text);
    else if (rw_node_is_null(node))
        rw_patch_complain(patch, entry, if_missing, "%s '%.200s' is no node's id or name", role,
                          text);
    return node;
}

typedef struct referents {
    const rw_node *members, *mentioned;
} referents;

static rw_node to_handle(void *context, rw_node node) {
    const referents *known = context;
    bool is_member = node.generation == RW_GENERATION_OF_MEMBER;
    return (is_member ? known->members : known->mentioned)[node.index - 1];
}

static rw_node *resolve_mentions(rw_patch *patch, rw_entry *entry) {
    const rw_pending *pending = entry->pending;
    rw_node *nodes = rw_arena_alloc(&patch->arena, pending->mention_count * sizeof *nodes);
    for (uint32_t i = 0; nodes && i < pending->mention_count; i++) {
        const rw_mention *mention = &pending->mentions[i];
        char role[128];
        snprintf(role, sizeof role, "%.100s%sthe node", mention->key ? mention->key : "",
                 mention->key ? ": " : "");
        nodes[i] = mention->is_optional
                       ? rw_sync_resolve(patch->session, mention->text, NULL)
                       : rw_patch_resolve(patch, entry, role, mention->text, RW_WARNING);
    }
    return nodes;
}

static bool impose_tags(rw_world *world, rw_node node, rw_list tags) {
    const char *const *wanted = tags.items;
    uint32_t cursor = 0;
    size_t same = 0;
    const char *tag;
    while ((tag = rw_node_next_tag(world, node, &cursor)) && same < tags.count &&
           tag == wanted[same])
        same++;
    if (!tag && same == tags.count)
        return true;
    while ((tag = rw_node_next_tag(world, node, &(uint32_t){0})))
        rw_node_remove_tag(world, node, tag);
    if (!rw_labels_reserve_tags(world, (uint32_t)tags.count))
        return false;
    for (size_t i = tags.count; i-- > 0;) {
        rw_intern_retain(wanted[i]);
        rw_labels_take_first_tag(world, node.index, wanted[i]);
    }
    return true;
}

static bool impose_keys(rw_world *world, rw_node node, const rw_template_node *wanted) {
    if (rw_labels_name(world, node.index) != wanted->name) {
        rw_intern_retain(wanted->name);
        rw_labels_take_name(world, node.index, wanted->name);
    }
    world->transforms.locals[node.index] = wanted->local;
    rw_transforms_touch(world, node.index);
    return impose_tags(world, node, wanted->tags) &&
           rw_node_set_layer(world, node, wanted->layer) == RW_OK &&
           rw_node_set_active(world, node, !(wanted->own_traits & RW_TRAIT_INACTIVE)) == RW_OK &&
           rw_node_set_when_paused(world, node, wanted->own_traits & RW_TRAIT_WHEN_PAUSED) == RW_OK;
}

/* A component that the node has, but its template does not; or 0. */
static rw_component find_surplus(const rw_library *library, rw_node node,
                                 const rw_template_node *wanted) {
    const rw_ecs *ecs = &library->world->ecs;
    const rw_archetype *archetype = rw_ecs_archetype_of(ecs, node.index);
    for (uint32_t i = 0; i < archetype->column_count; i++) {
        rw_component component = archetype->columns[i].component;
        bool is_authored = component == library->script ||
                           ecs->schemas.items[component]->def.scope != RW_SCOPE_PRIVATE;
        if (is_authored && !rw_template_part(wanted, component))
            return component;
    }
    return 0;
}

static bool impose_parts(const rw_library *library, rw_node node, const rw_template_node *wanted) {
    rw_world *world = library->world;
    bool fine = true;
    for (rw_component surplus; fine && (surplus = find_surplus(library, node, wanted));)
        fine = rw_node_remove(world, node, surplus) == RW_OK;
    for (uint32_t i = 0; fine && i < wanted->part_count; i++) {
        const rw_part *part = &wanted->parts[i];
        fine = rw_node_set(world, node, part->component, part->data) != RW_NO_MEMORY &&
               rw_node_set_enabled(world, node, part->component, !part->disabled) != RW_NO_MEMORY;
    }
    return fine;
}

/* Inside an instance an id has the instance's own before it. */
static bool impose_id(rw_patch *patch, rw_node node, const rw_pending *pending, uint32_t index) {
    rw_world *world = patch->session->world;
    const char *id = pending->nodes[pending->root].id;
    const char *own = pending->nodes[index].id;
    if (index != pending->root)
        id = id && own ? rw_arena_format(&patch->arena, "%s/%s", id, own) : NULL;
    const char *interned = id ? rw_intern_text(&world->ecs.strings, id) : NULL;
    rw_labels_take_id(world, node.index, interned);
    return !id || interned;
}

void rw_patch_impose(rw_patch *patch, rw_entry *entry) {
    rw_session *session = patch->session;
    rw_pending *pending = entry->pending;
    referents known = {entry->members, resolve_mentions(patch, entry)};
    bool fine = known.mentioned != NULL;
    for (uint32_t i = pending->root != 0; fine && i < pending->count; i++) {
        rw_template_node *wanted = &pending->nodes[i];
        rw_node node = i == pending->root ? entry->node : entry->members[i];
        fine =
            rw_template_map_nodes(&session->world->ecs, &patch->arena, wanted, to_handle, &known) &&
            impose_id(patch, node, pending, i) && impose_keys(session->world, node, wanted) &&
            impose_parts(session->library, node, wanted);
    }
    patch->failed |= !fine;
}
