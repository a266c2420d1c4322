#include "editor/panels/hierarchy_rows.h"

#include "core/base/hash.h"
#include "core/tree/world.h"
#include "editor/selecting.h"
#include "editor/selection.h"

/* An instance starts closed, and any other node open. A game does not know its instances, so there
 * only the first two levels start open. */
static bool starts_open(const rw_editor *editor, rw_node node) {
    if (editor->game)
        return rw_node_parent(editor->world, node).index <= RW_ROOT_SLOT;
    return !rw_session_prefab(editor->session, node);
}

bool rw_row_is_open(const rw_editor *editor, rw_node node) {
    return starts_open(editor, node) != rw_has_mark(&editor->hierarchy.flipped, node);
}

void rw_row_set_open(rw_editor *editor, rw_node node, bool is_open) {
    editor->hierarchy.is_stale |= rw_row_is_open(editor, node) != is_open;
    rw_set_mark(editor->allocator, &editor->hierarchy.flipped, node,
                starts_open(editor, node) != is_open);
}

static bool is_found(const rw_world *world, rw_node node, const char *search) {
    bool found = rw_matches_search(rw_node_name(world, node), search);
    uint32_t cursor = 0;
    for (const char *tag; !found && (tag = rw_node_next_tag(world, node, &cursor));)
        found = rw_matches_search(tag, search);
    rw_component component = found ? 0 : rw_component_find(world, search);
    return found || (component && rw_node_get(world, node, component));
}

/* A search shows a flat list. */
static void list_rows(rw_editor *editor) {
    rw_hierarchy *hierarchy = &editor->hierarchy;
    const rw_world *world = editor->world;
    bool is_search = hierarchy->search[0] != '\0';
    uint32_t depth = 0;
    hierarchy->rows.count = 0;
    for (uint32_t slot = RW_ROOT_SLOT; slot;) {
        rw_node node = rw_world_node_at(world, slot);
        if (!is_search || (slot != RW_ROOT_SLOT && is_found(world, node, hierarchy->search)))
            (void)rw_array_push(editor->allocator, &hierarchy->rows,
                                (rw_tree_row){node, is_search ? 0 : depth});
        uint32_t next = world->links[slot].first;
        next = next && (is_search || rw_row_is_open(editor, node)) ? next : 0;
        for (depth++; !next && slot != RW_ROOT_SLOT; slot = world->parents[slot], depth--)
            next = world->links[slot].next;
        slot = next;
    }
}

/* Every attachment takes a new rank, and every other change of the document's tree changes the
 * count. A game can detach and reorder too, so its rows are listed now and then regardless, and
 * never for more than a small share of the time. */
void rw_rows_refresh(rw_editor *editor) {
    rw_hierarchy *hierarchy = &editor->hierarchy;
    const rw_world *world = editor->world;
    uint64_t signature = rw_hash_word(world->last_rank, world->ecs.entities.live);
    signature = rw_hash_word(signature, hierarchy->search[0] ? editor->revision : 0);
    signature = rw_hash_bytes(signature, hierarchy->search, strlen(hierarchy->search));
    if (!hierarchy->is_stale &&
        (editor->game ? editor->now < hierarchy->next_listing : signature == hierarchy->signature))
        return;
    double start = rw_editor_clock(editor);
    list_rows(editor);
    hierarchy->next_listing = start + 200 * (rw_editor_clock(editor) - start);
    hierarchy->signature = signature;
    hierarchy->is_stale = false;
}

uint32_t rw_row_of(const rw_editor *editor, rw_node node) {
    uint32_t index = 0;
    while (index < editor->hierarchy.rows.count &&
           !rw_node_equal(editor->hierarchy.rows.items[index].node, node))
        index++;
    return index;
}

void rw_rows_select_all(rw_editor *editor) {
    const rw_hierarchy *hierarchy = &editor->hierarchy;
    rw_select(editor, (rw_nodes){0});
    for (uint32_t i = hierarchy->search[0] == '\0'; i < hierarchy->rows.count; i++)
        rw_select_also(editor, hierarchy->rows.items[i].node);
    editor->selection.wants_showing = false;
}

void rw_rows_step(rw_editor *editor, int down, int right) {
    const rw_hierarchy *hierarchy = &editor->hierarchy;
    rw_node node = rw_primary(editor);
    uint32_t index = rw_row_of(editor, node);
    bool has_children = !rw_node_is_null(rw_node_first_child(editor->world, node));
    if (hierarchy->rows.count == 0)
        return;
    if (index == hierarchy->rows.count)
        rw_select_node(editor, hierarchy->rows.items[0].node);
    else if (right && has_children && rw_row_is_open(editor, node) != (right > 0))
        rw_row_set_open(editor, node, right > 0);
    else if (right < 0 && index > 0)
        rw_select_node(editor, rw_node_parent(editor->world, node));
    else if (down && index + (uint32_t)down < hierarchy->rows.count)
        rw_select_node(editor, hierarchy->rows.items[index + (uint32_t)down].node);
}
