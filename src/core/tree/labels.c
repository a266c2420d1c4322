#include "core/tree/labels.h"

#include "core/ecs/watch.h"

#include <string.h>

void rw_labels_announce(rw_world *world, uint32_t slot) {
    if (world->ecs.watched_events & RW_WATCH_LABELS)
        rw_watches_notify_node(&world->ecs, RW_WATCH_LABELS, slot);
}

static rw_labels *open_labels(rw_world *world, uint32_t slot) {
    if (!(world->links[slot].marks & RW_MARK_LABELLED)) {
        world->links[slot].marks |= RW_MARK_LABELLED;
        world->labels[slot] = (rw_labels){0};
    }
    return &world->labels[slot];
}

/* Those of a node that is dead or has none are empty. */
static const rw_labels *labels_of(const rw_world *world, rw_node node) {
    static const rw_labels none;
    bool has_some = rw_world_has(world, node) && world->links[node.index].marks & RW_MARK_LABELLED;
    return has_some ? &world->labels[node.index] : &none;
}

static void drop_name(rw_world *world, rw_labels *labels) {
    if (!labels->name)
        return;
    if (labels->previous_named)
        world->labels[labels->previous_named].next_named = labels->next_named;
    else
        rw_interned_header(labels->name)->first_named = labels->next_named;
    if (labels->next_named)
        world->labels[labels->next_named].previous_named = labels->previous_named;
    rw_intern_release(&world->ecs.strings, labels->name);
}

void rw_labels_take_name(rw_world *world, uint32_t slot, const char *name) {
    rw_labels *labels = open_labels(world, slot);
    drop_name(world, labels);
    labels->name = name;
    if (!name)
        return;
    rw_interned *header = rw_interned_header(name);
    labels->previous_named = 0;
    labels->next_named = header->first_named;
    if (header->first_named)
        world->labels[header->first_named].previous_named = slot;
    header->first_named = slot;
}

void rw_labels_take_id(rw_world *world, uint32_t slot, const char *id) {
    rw_labels *labels = open_labels(world, slot);
    rw_intern_release(&world->ecs.strings, labels->id);
    labels->id = id;
}

const char *rw_node_name(const rw_world *world, rw_node node) {
    const char *name = labels_of(world, node)->name;
    return name ? name : "";
}

const char *rw_node_id(const rw_world *world, rw_node node) {
    const char *id = labels_of(world, node)->id;
    return id ? id : "";
}

rw_status rw_node_set_name(rw_world *world, rw_node node, const char *name) {
    if (!rw_world_has(world, node))
        return RW_DEAD_NODE;
    const char *interned = NULL;
    if (name && *name) {
        interned = rw_intern_text(&world->ecs.strings, name);
        if (!interned)
            return RW_NO_MEMORY;
    }
    rw_labels_take_name(world, node.index, interned);
    rw_labels_announce(world, node.index);
    return RW_OK;
}

bool rw_labels_reserve_tags(rw_world *world, uint32_t more) {
    size_t wanted = (size_t)1 + world->tag_links_in_use + world->promised_tags + more;
    return rw_array_reserve(&world->ecs.allocator, &world->tag_links, wanted);
}

/* Makes a link in the tag's list. The caller puts it in the node's. */
static uint32_t link_tag(rw_world *world, uint32_t slot, const char *tag) {
    rw_tag_link *links = world->tag_links.items;
    uint32_t link = world->free_tag_link;
    if (link) {
        world->free_tag_link = links[link].next_of_node;
    } else {
        link = world->tag_links_in_use + 1;
        world->tag_links.count = link + 1;
    }
    world->tag_links_in_use++;
    rw_interned *header = rw_interned_header(tag);
    links[link] = (rw_tag_link){.tag = tag, .slot = slot, .next_tagged = header->first_tagged};
    if (header->first_tagged)
        links[header->first_tagged].previous_tagged = link;
    header->first_tagged = link;
    return link;
}

/* Drops the link that `*place`, in a node's list, points to. */
static void unlink_tag(rw_world *world, uint32_t *place) {
    rw_tag_link *links = world->tag_links.items;
    uint32_t index = *place;
    rw_tag_link *link = &links[index];
    *place = link->next_of_node;
    if (link->previous_tagged)
        links[link->previous_tagged].next_tagged = link->next_tagged;
    else
        rw_interned_header(link->tag)->first_tagged = link->next_tagged;
    if (link->next_tagged)
        links[link->next_tagged].previous_tagged = link->previous_tagged;
    rw_intern_release(&world->ecs.strings, link->tag);
    link->next_of_node = world->free_tag_link;
    world->free_tag_link = index;
    world->tag_links_in_use--;
}

void rw_labels_take_first_tag(rw_world *world, uint32_t slot, const char *tag) {
    rw_labels *labels = open_labels(world, slot);
    uint32_t link = link_tag(world, slot, tag);
    world->tag_links.items[link].next_of_node = labels->first_tag;
    labels->first_tag = link;
}

/* Where the node's list points to the tag, or the end of the list. */
static uint32_t *place_of_tag(rw_world *world, uint32_t slot, const char *tag) {
    uint32_t *place = &open_labels(world, slot)->first_tag;
    while (*place && strcmp(world->tag_links.items[*place].tag, tag) != 0)
        place = &world->tag_links.items[*place].next_of_node;
    return place;
}

rw_status rw_node_add_tag(rw_world *world, rw_node node, const char *tag) {
    if (!rw_world_has(world, node))
        return RW_DEAD_NODE;
    if (!tag || !*tag)
        return RW_INVALID;
    if (rw_node_has_tag(world, node, tag))
        return RW_OK;
    const char *interned =
        rw_labels_reserve_tags(world, 1) ? rw_intern_text(&world->ecs.strings, tag) : NULL;
    if (!interned)
        return RW_NO_MEMORY;
    uint32_t *end = place_of_tag(world, node.index, tag);
    *end = link_tag(world, node.index, interned);
    rw_labels_announce(world, node.index);
    return RW_OK;
}

rw_status rw_node_remove_tag(rw_world *world, rw_node node, const char *tag) {
    if (!rw_world_has(world, node))
        return RW_DEAD_NODE;
    if (!rw_node_has_tag(world, node, tag))
        return RW_OK;
    unlink_tag(world, place_of_tag(world, node.index, tag));
    rw_labels_announce(world, node.index);
    return RW_OK;
}

bool rw_node_has_tag(const rw_world *world, rw_node node, const char *tag) {
    const rw_tag_link *links = world->tag_links.items;
    for (uint32_t at = labels_of(world, node)->first_tag; tag && at; at = links[at].next_of_node) {
        if (strcmp(links[at].tag, tag) == 0)
            return true;
    }
    return false;
}

bool rw_labels_has_tag(const rw_world *world, uint32_t slot, const char *interned) {
    if (!(world->links[slot].marks & RW_MARK_LABELLED))
        return false;
    const rw_tag_link *links = world->tag_links.items;
    for (uint32_t at = world->labels[slot].first_tag; at; at = links[at].next_of_node) {
        if (links[at].tag == interned)
            return true;
    }
    return false;
}

const char *rw_node_next_tag(const rw_world *world, rw_node node, uint32_t *cursor) {
    uint32_t link = cursor ? labels_of(world, node)->first_tag : 0;
    if (link && *cursor)
        link = *cursor < world->tag_links.count ? world->tag_links.items[*cursor].next_of_node : 0;
    if (!link)
        return NULL;
    *cursor = link;
    return world->tag_links.items[link].tag;
}

void rw_labels_clear(rw_world *world, uint32_t slot) {
    rw_labels *labels = &world->labels[slot];
    drop_name(world, labels);
    rw_intern_release(&world->ecs.strings, labels->id);
    while (labels->first_tag)
        unlink_tag(world, &labels->first_tag);
    world->links[slot].marks &= (uint8_t)~RW_MARK_LABELLED;
}
