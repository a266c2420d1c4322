/* Patches the world for the records that are stale, in time that depends on those alone. */
#include "authoring/session/sync.h"
#include "authoring/merge/compare.h"
#include "rowan/extend/sort.h"

#include <stdlib.h>

bool rw_sync_note_entry(rw_session *session, rw_entry *entry) {
    if (entry->is_stale)
        return true;
    entry->is_stale = rw_array_push(session->allocator, &session->stale, entry);
    session->world_is_stale |= !entry->is_stale;
    return entry->is_stale;
}

bool rw_sync_note_piece(rw_session *session, const rw_piece_change *change) {
    rw_piece *piece = change->piece;
    if (piece->text.start != piece->text.end)
        session->conflict_revision += memmem(piece->text.start, rw_span_length(piece->text),
                                             RW_CONFLICT_MARK, strlen(RW_CONFLICT_MARK)) != NULL;
    if (piece->kind != RW_PIECE_RECORD)
        return rw_sync_note_entry(session, &session->top);
    if (!piece->entry)
        piece->entry =
            rw_arena_copy(&session->arena, &(rw_entry){.piece = piece}, sizeof(rw_entry));
    session->world_is_stale |= !piece->entry;
    if (piece->entry && !change->is_of_text)
        piece->entry->is_unplaced = true;
    return piece->entry && rw_sync_note_entry(session, piece->entry);
}

rw_owner rw_owner_of(const rw_session *session, rw_node node) {
    if (!rw_world_has(session->world, node))
        return (rw_owner){0};
    if (node.index == RW_ROOT_SLOT)
        return (rw_owner){(rw_entry *)&session->top, 0};
    return node.index < session->owners.count ? session->owners.items[node.index] : (rw_owner){0};
}

rw_node rw_sync_resolve(const rw_session *session, const char *text, bool *is_ambiguous) {
    bool several = false;
    const rw_symbols *symbols = &session->symbols;
    const rw_entry *entry = rw_symbol_bearer(rw_symbol_find(symbols, text, strlen(text)), &several);
    rw_node node = entry ? entry->node : (rw_node){0};
    const char *slash = entry || several ? NULL : strchr(text, '/');
    if (slash)
        entry = rw_symbol_bearer(rw_symbol_find(symbols, text, (size_t)(slash - text)), NULL);
    if (slash && entry && entry->is_instance && !entry->prefab) {
        node = entry->node;
    } else if (slash && entry && entry->is_instance) {
        uint32_t index = rw_prefab_look_up(entry->prefab, slash + 1, strlen(slash + 1));
        several = index & RW_REPEATED;
        node = index && !several ? entry->members[index] : node;
    }
    if (is_ambiguous)
        *is_ambiguous = several;
    return node;
}

static bool is_in_scene(const rw_entry *entry) {
    return !entry->piece || entry->piece->previous;
}

static void note_users(rw_session *session, const rw_symbol *symbol) {
    for (const rw_symbol_link *link = symbol ? symbol->first[RW_LINK_USE] : NULL; link;
         link = link->next)
        rw_sync_note_entry(session, link->entry);
}

static void note_users_of_touched(rw_session *session) {
    for (rw_symbol *symbol; (symbol = session->symbols.touched);) {
        session->symbols.touched = symbol->next_touched;
        symbol->is_touched = false;
        bool is_ambiguous;
        const rw_entry *bearer = rw_symbol_bearer(symbol, &is_ambiguous);
        if (bearer != symbol->known_bearer || is_ambiguous != symbol->was_ambiguous)
            note_users(session, symbol);
        symbol->known_bearer = bearer;
        symbol->was_ambiguous = is_ambiguous;
    }
}

static void compile(rw_patch *patch, rw_entry *entry) {
    rw_session *session = patch->session;
    bool was_instance = entry->is_instance;
    rw_symbol_links_drop(&session->symbols, entry);
    if (!is_in_scene(entry))
        return;
    rw_patch_compile(patch, entry);
    bool has_same_members = !patch->failed && was_instance == entry->is_instance &&
                            entry->pending->prefab == entry->prefab &&
                            (!entry->prefab || entry->prefab_epoch == session->prefab_epoch);
    if (!has_same_members) {
        note_users(session, rw_entry_symbol(entry, RW_LINK_ID));
        note_users(session, rw_entry_symbol(entry, RW_LINK_NAME));
    }
}

static void compile_all(rw_patch *patch) {
    rw_session *session = patch->session;
    for (uint32_t done = 0; done < session->stale.count && !patch->failed;) {
        while (done < session->stale.count && !patch->failed) {
            if (done % 512 == 511)
                rw_session_progress(session, "Building the scene", done, session->stale.count);
            compile(patch, session->stale.items[done++]);
        }
        note_users_of_touched(session);
    }
    patch->failed |= session->world_is_stale;
}

/* The tree */

/* The entry whose own node this is; NULL inside an instance. */
static const rw_entry *entry_at(const rw_session *session, uint32_t slot) {
    rw_owner owner = session->owners.items[slot];
    return owner.member ? NULL : owner.entry;
}

static bool stands_after(const rw_session *session, uint32_t slot, const rw_entry *entry) {
    const rw_entry *other = entry_at(session, slot);
    return other && other->piece->previous &&
           (other->is_unplaced || other->piece->order > entry->piece->order);
}

/* Among siblings the unplaced ones are last, and the rest are in the file's order. This walks the
 * siblings and the records above side by side, and so costs the shorter way. */
static uint32_t find_next_sibling(const rw_session *session, const rw_entry *entry) {
    const rw_world *world = session->world;
    uint32_t parent = world->parents[entry->node.index];
    const rw_piece *above = entry->piece->previous;
    uint32_t slot = world->links[parent].first;
    for (; !stands_after(session, slot, entry); slot = world->links[slot].next) {
        if (above && above->entry && world->parents[above->entry->node.index] == parent)
            return world->links[above->entry->node.index].next;
        above = above ? above->previous : NULL;
    }
    return slot;
}

static void place(rw_patch *patch, rw_entry *entry) {
    rw_world *world = patch->session->world;
    if (!entry->is_unplaced)
        return;
    uint32_t next = find_next_sibling(patch->session, entry);
    rw_node_move_before(world, entry->node, rw_world_node_at(world, next));
    entry->is_unplaced = false;
}

static rw_node find_parent(rw_patch *patch, rw_entry *entry) {
    const char *text = entry->pending->parent;
    rw_node parent =
        text ? rw_patch_resolve(patch, entry, "the parent", text, RW_ERROR) : (rw_node){0};
    return rw_node_is_null(parent) ? rw_world_root(patch->session->world) : parent;
}

/* One that would make a cycle waits under the root, since a later move may undo that. */
static void attach(rw_patch *patch, rw_entry *entry) {
    rw_session *session = patch->session;
    rw_world *world = session->world;
    rw_node parent = find_parent(patch, entry);
    entry->is_unplaced |= world->parents[entry->node.index] != parent.index;
    if (!entry->is_unplaced ||
        rw_node_set_parent(world, entry->node, parent, RW_KEEP_LOCAL) != RW_CYCLE)
        return;
    rw_node_set_parent(world, entry->node, rw_world_root(world), RW_KEEP_LOCAL);
    patch->failed |= !rw_array_push(session->allocator, &session->in_cycles, entry);
}

static void attach_the_waiting(rw_patch *patch) {
    rw_session *session = patch->session;
    uint32_t left = 0;
    for (uint32_t i = 0; i < session->in_cycles.count; i++) {
        rw_entry *entry = session->in_cycles.items[i];
        rw_node parent = find_parent(patch, entry);
        if (rw_node_set_parent(session->world, entry->node, parent, RW_KEEP_LOCAL) != RW_CYCLE)
            continue;
        rw_patch_complain(patch, entry, RW_ERROR, "parent cycle: '%.200s' lies inside this node",
                          entry->pending->parent);
        session->in_cycles.items[left++] = entry;
    }
    session->in_cycles.count = left;
}

static void retire(rw_patch *patch, rw_entry *entry) {
    rw_patch_drop_members(patch, entry);
    rw_patch_drop_node(patch, entry->node);
    entry->node = (rw_node){0};
    entry->is_instance = false;
}

static void for_each_record(rw_patch *patch, void (*step)(rw_patch *patch, rw_entry *entry)) {
    const rw_session *session = patch->session;
    for (uint32_t i = 0; i < session->stale.count && !patch->failed; i++) {
        rw_entry *entry = session->stale.items[i];
        if (entry->piece && entry->piece->previous)
            step(patch, entry);
    }
}

static int compare_orders(const void *first, const void *second) {
    const rw_piece *one = (*(rw_entry *const *)first)->piece;
    const rw_piece *other = (*(rw_entry *const *)second)->piece;
    if (!one || !other)
        return (one != NULL) - (other != NULL);
    return RW_COMPARE(one->order, other->order);
}

static void change_world(rw_patch *patch) {
    rw_session *session = patch->session;
    rw_sort(session->stale.items, session->stale.count, sizeof(rw_entry *), compare_orders);
    for (uint32_t i = 0; i < session->stale.count; i++) {
        if (!is_in_scene(session->stale.items[i]))
            retire(patch, session->stale.items[i]);
    }
    for_each_record(patch, rw_patch_make_nodes);
    for_each_record(patch, attach);
    if (patch->failed)
        return;
    attach_the_waiting(patch);
    for (uint32_t i = 0; i < patch->old.count; i++)
        rw_node_destroy(session->world, patch->old.items[i]);
    rw_world_flush(session->world);
    for_each_record(patch, place);
    for_each_record(patch, rw_patch_impose);
    if (session->top.is_stale && !patch->failed)
        rw_patch_impose(patch, &session->top);
}

/* Complaints */

static bool is_known(const char *complaints, const char *message) {
    size_t length = strlen(message);
    for (const char *at = complaints; at && (at = strstr(at, message)); at++) {
        if ((at == complaints || at[-1] == '\n') && at[length] == '\n')
            return true;
    }
    return false;
}

static void report(rw_session *session, const rw_entry *entry, const rw_complaint *complaint) {
    uint32_t line = entry->piece ? rw_document_line(&session->document, entry->piece) : 1;
    rw_location at = {session->shown_path, line + complaint->line, complaint->column};
    if (entry->piece)
        rw_report(&session->diagnostics, complaint->severity, at, "node '%.200s': %s",
                  rw_node_name(session->world, entry->node), complaint->message);
    else
        rw_report(&session->diagnostics, complaint->severity, at, "%s", complaint->message);
}

/* Finding a line takes time, so only the first few are reported. */
static void settle_complaints(rw_patch *patch, rw_entry *entry, unsigned *reports_left) {
    rw_session *session = patch->session;
    rw_buffer text = {.allocator = session->allocator};
    for (const rw_complaint *complaint = entry->pending->complaints; complaint;
         complaint = complaint->next) {
        rw_buffer_format(&text, "%s\n", complaint->message);
        bool is_due = reports_left[complaint->severity] > 0 &&
                      !is_known(entry->complaints, complaint->message);
        if (is_due) {
            reports_left[complaint->severity]--;
            report(session, entry, complaint);
        }
    }
    if (!entry->complaints || strcmp(entry->complaints, rw_buffer_text(&text)) != 0)
        entry->complaints =
            text.length ? rw_arena_text(&session->arena, text.bytes, text.length) : NULL;
    patch->failed |= text.failed || (text.length && !entry->complaints);
    rw_buffer_free(&text);
}

static void finish(rw_patch *patch) {
    enum {
        MOST_REPORTS = 20
    };
    rw_session *session = patch->session;
    unsigned most = patch->is_loud ? MOST_REPORTS : 0;
    unsigned reports_left[] = {[RW_WARNING] = most, [RW_ERROR] = most};
    for (uint32_t i = 0; i < session->stale.count; i++) {
        rw_entry *entry = session->stale.items[i];
        if (entry->pending && !patch->failed)
            settle_complaints(patch, entry, reports_left);
        for (uint32_t j = 0; entry->pending && j < entry->pending->count; j++)
            rw_template_release_node(&session->world->ecs, &entry->pending->nodes[j]);
        entry->pending = NULL;
        entry->is_stale = false;
    }
    session->stale.count = 0;
}

rw_status rw_sync_patch(rw_session *session, bool is_loud) {
    if (session->stale.count == 0)
        return session->world_is_stale ? RW_NO_MEMORY : RW_OK;
    rw_patch patch = {session, {.allocator = session->allocator}, .is_loud = is_loud};
    uint32_t errors = session->diagnostics.errors;
    for (; session->in_cycles.count > 0; session->in_cycles.count--)
        rw_sync_note_entry(session, session->in_cycles.items[session->in_cycles.count - 1]);
    rw_excerpt_start(&patch.excerpt, &session->document);
    compile_all(&patch);
    if (!patch.failed)
        change_world(&patch);
    patch.failed |= patch.arena.failed;
    finish(&patch);
    rw_excerpt_free(&patch.excerpt);
    rw_array_free(session->allocator, &patch.old);
    rw_arena_free(&patch.arena);
    session->world_is_stale = patch.failed;
    if (patch.failed)
        return RW_NO_MEMORY;
    return session->diagnostics.errors > errors ? RW_INVALID : RW_OK;
}
