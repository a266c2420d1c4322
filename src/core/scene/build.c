/* Turns a draft into a template: expands its instances, and resolves parents and mentions. */
#include "core/scene/draft.h"
#include "core/scene/overrides.h"

#include <stdio.h>

static rw_prefab_instance instance_at(const rw_prefab *prefab, uint32_t index) {
    const rw_draft_node *node = &prefab->draft->nodes.items[index];
    return (rw_prefab_instance){node->prefab, prefab->compiled.nodes, index, node->first_inner};
}

static rw_node move_into_instance(void *context, rw_node member) {
    return (rw_node){rw_instance_index(context, member.index - 1) + 1, RW_GENERATION_OF_MEMBER};
}

/* Two instances of a prefab share no id: each one's nodes take its own as a prefix. */
static bool qualify_id(rw_author *author, const char *prefix, rw_template_node *node) {
    const char *id = "";
    if (prefix && node->id)
        id = rw_arena_format(author->reader.scratch, "%s/%s", prefix, node->id);
    return id && rw_template_set_text(rw_world_ecs(author->reader.world), &node->id, id);
}

static bool copy_prefab(rw_prefab *prefab, rw_prefab_instance *instance) {
    rw_author *author = &prefab->draft->author;
    rw_ecs *ecs = rw_world_ecs(author->reader.world);
    rw_template *compiled = &prefab->compiled;
    const rw_template *inner = &instance->prefab->compiled;

    rw_template_node *root = &compiled->nodes[instance->root];
    rw_template_node own = *root;
    *root = rw_template_copy_node(&inner->nodes[inner->root]);
    const char *id = own.id;
    own.id = root->id;
    root->id = id;
    rw_template_release_node(ecs, &own);
    if (!rw_template_map_nodes(ecs, &prefab->arena, root, move_into_instance, instance))
        return false;

    for (uint32_t i = 1; i < inner->count; i++) {
        if (i == inner->root)
            continue;
        rw_template_node *copy = &compiled->nodes[compiled->count++];
        *copy = rw_template_copy_node(&inner->nodes[i]);
        copy->parent = rw_instance_index(instance, copy->parent);
        if (!qualify_id(author, id, copy) ||
            !rw_template_map_nodes(ecs, &prefab->arena, copy, move_into_instance, instance))
            return false;
    }
    return true;
}

static rw_status expand(rw_prefab *prefab, uint32_t index) {
    rw_author *author = &prefab->draft->author;
    rw_draft_node *node = &prefab->draft->nodes.items[index];
    rw_status status = node->prefab ? rw_draft_build(node->prefab) : RW_INVALID;
    if (status == RW_INVALID)
        node->prefab = NULL;
    else if (status != RW_OK)
        return status;
    if (node->prefab &&
        (!rw_prefab_index_names(node->prefab) ||
         !rw_draft_reserve(prefab, prefab->compiled.count + node->prefab->compiled.count)))
        return RW_NO_MEMORY;
    node->first_inner = prefab->compiled.count;
    rw_prefab_instance instance = instance_at(prefab, index);
    if (node->prefab && !copy_prefab(prefab, &instance))
        return RW_NO_MEMORY;

    const rw_value *overrides = rw_value_get(node->record, "overrides");
    author->subject = rw_draft_label(author, rw_value_get(node->record, "name"),
                                     rw_value_get(node->record, "id"));
    status = rw_author_apply_record(author, &instance.nodes[index], node->record);
    if (status != RW_NO_MEMORY && overrides && node->prefab)
        status = rw_apply_overrides(author, &instance, overrides);
    rw_arena_reset(author->reader.scratch);
    return status == RW_NO_MEMORY ? status : RW_OK;
}

/* The instance that the part of `text` before its first slash names, or 0. */
static uint32_t find_instance(const rw_prefab *prefab, const char *text) {
    const char *slash = strchr(text, '/');
    uint32_t outer = slash ? rw_prefab_find_node(prefab, text, (size_t)(slash - text)) : 0;
    return outer && prefab->draft->nodes.items[outer].record ? outer : 0;
}

/* `INSTANCE/ID` names a node inside an instance. Where the prefab is missing, the instance's own
 * node stands in, so that the scene still opens. */
static uint32_t find_inside_instance(const rw_prefab *prefab, const char *text) {
    uint32_t outer = find_instance(prefab, text);
    rw_prefab_instance instance = instance_at(prefab, outer);
    if (!instance.prefab)
        return outer;
    const char *rest = strchr(text, '/') + 1;
    uint32_t inner = rw_prefab_look_up(instance.prefab, rest, strlen(rest));
    return inner == 0 || inner & RW_REPEATED ? inner : rw_instance_index(&instance, inner);
}

/* Sets `*found` to the node's index, with RW_REPEATED if there are several, or to 0. */
static rw_status find_node(rw_prefab *prefab, const char *text, uint32_t *found) {
    size_t length = strlen(text);
    *found = rw_prefab_look_up(prefab, text, length);
    if (*found)
        return RW_OK;
    if (!rw_prefab_index_names(prefab))
        return RW_NO_MEMORY;
    *found = rw_prefab_look_up(prefab, text, length);
    if (!*found)
        *found = find_inside_instance(prefab, text);
    return RW_OK;
}

static void complain_of_reference(rw_prefab *prefab, const char *role, const char *text,
                                  uint32_t offset, uint32_t found, rw_severity if_missing) {
    rw_author *author = &prefab->draft->author;
    if (found) {
        bool is_id = rw_map_find(&prefab->ids, text) != NULL;
        rw_author_report(author, RW_ERROR, offset, "%s '%.200s' is ambiguous: %s", role, text,
                         is_id ? "that id is repeated" : "several nodes have that name; use an id");
        return;
    }
    const rw_prefab *inner = instance_at(prefab, find_instance(prefab, text)).prefab;
    rw_speller speller = {.typed = inner ? strchr(text, '/') + 1 : text};
    rw_author_offer_nodes(author, inner ? inner : prefab, &speller);
    const char *hint = rw_speller_hint(&speller);
    if (strchr(speller.typed, '/'))
        hint = "; it is not a path, and only INSTANCE/ID reaches into a prefab, by one level";
    rw_author_report(author, if_missing, offset, "%s '%.200s' is no node's id or name%s%s%s", role,
                     text, inner ? " in " : "", inner ? inner->path : "", hint);
}

static rw_status resolve_parents(rw_prefab *prefab) {
    rw_draft *draft = prefab->draft;
    for (uint32_t i = 1; i < prefab->own_count; i++) {
        const rw_draft_node *node = &draft->nodes.items[i];
        uint32_t parent = node->parent_index;
        draft->author.subject = rw_draft_subject(prefab, i);
        if (parent >= prefab->own_count) {
            rw_author_report(&draft->author, RW_ERROR, node->parent_offset,
                             "the parent is not an index into the list of %u nodes",
                             prefab->own_count - 1);
            parent = 0;
        }
        if (node->parent && find_node(prefab, node->parent, &parent) != RW_OK)
            return RW_NO_MEMORY;
        if (node->parent && (parent == 0 || parent & RW_REPEATED)) {
            complain_of_reference(prefab, "the parent", node->parent, node->parent_offset, parent,
                                  RW_ERROR);
            parent = 0;
        }
        prefab->compiled.nodes[i].parent = parent;
    }
    return RW_OK;
}

static rw_node to_member(void *context, rw_node node) {
    const rw_author *author = context;
    if (node.generation != RW_GENERATION_OF_MENTION)
        return node;
    uint32_t member = author->mentions.items[node.index - 1].node;
    return member ? (rw_node){member, RW_GENERATION_OF_MEMBER} : (rw_node){0};
}

static void complain_of_mention(rw_prefab *prefab, const rw_mention *mention, uint32_t found) {
    char role[128] = "the node";
    if (mention->key)
        snprintf(role, sizeof role, "%.100s: the node", mention->key);
    complain_of_reference(prefab, role, mention->text, mention->offset, found, RW_WARNING);
}

static rw_status resolve_mentions(rw_prefab *prefab) {
    rw_author *author = &prefab->draft->author;
    for (uint32_t i = 0; i < author->mentions.count; i++) {
        rw_mention *mention = &author->mentions.items[i];
        uint32_t found;
        if (find_node(prefab, mention->text, &found) != RW_OK)
            return RW_NO_MEMORY;
        author->subject = *mention->by ? mention->by : NULL;
        if (found && !(found & RW_REPEATED))
            mention->node = found + 1;
        else if (!mention->is_optional)
            complain_of_mention(prefab, mention, found);
    }
    for (uint32_t i = 0; author->mentions.count > 0 && i < prefab->compiled.count; i++) {
        if (!rw_template_map_nodes(rw_world_ecs(author->reader.world), &prefab->arena,
                                   &prefab->compiled.nodes[i], to_member, author))
            return RW_NO_MEMORY;
    }
    return RW_OK;
}

typedef struct family {
    uint32_t first, next;
    uint32_t visit; /* 1 once it is in the order; else the search for cycles that met it */
} family;

static void put_first(const rw_template *compiled, family *families, uint32_t index) {
    family *parent = &families[compiled->nodes[index].parent];
    families[index].next = parent->first;
    parent->first = index;
}

/* From last to first, so that an instance's own children come before those added to it. */
static void link_families(const rw_prefab *prefab, family *families) {
    for (uint32_t i = prefab->own_count; i-- > 1;)
        put_first(&prefab->compiled, families, i);
    for (uint32_t i = 1; i < prefab->own_count; i++) {
        rw_prefab_instance instance = instance_at(prefab, i);
        const rw_template *inner = instance.prefab ? &instance.prefab->compiled : NULL;
        for (uint32_t j = inner ? inner->count : 0; j-- > 1;) {
            if (inner->order[j] != inner->root)
                put_first(&prefab->compiled, families,
                          rw_instance_index(&instance, inner->order[j]));
        }
    }
}

static void report_cycle(rw_prefab *prefab, uint32_t start) {
    const rw_template_node *nodes = prefab->compiled.nodes;
    while (start >= prefab->own_count)
        start = nodes[start].parent;
    rw_buffer *text = &prefab->library->text;
    rw_buffer_clear(text);
    uint32_t at = start;
    do {
        rw_buffer_format(text, "%.60s -> ", rw_draft_subject(prefab, at));
        at = nodes[at].parent;
    } while (at != start && text->length < 400);
    prefab->draft->author.subject = rw_draft_subject(prefab, start);
    rw_author_report(&prefab->draft->author, RW_ERROR,
                     prefab->draft->nodes.items[start].parent_offset, "parent cycle: %s%.60s",
                     rw_buffer_text(text), at == start ? rw_draft_subject(prefab, start) : "...");
}

static void report_cycles(rw_prefab *prefab, family *families) {
    for (uint32_t i = 1; i < prefab->own_count; i++) {
        uint32_t at = i;
        for (; !families[at].visit; at = prefab->compiled.nodes[at].parent)
            families[at].visit = i + 1;
        if (families[at].visit == i + 1)
            report_cycle(prefab, at);
    }
}

static rw_status put_in_order(rw_prefab *prefab) {
    rw_template *compiled = &prefab->compiled;
    compiled->order = rw_arena_alloc(&prefab->arena, compiled->count * sizeof(uint32_t));
    family *families = rw_alloc_zeroed(prefab->arena.allocator, compiled->count * sizeof *families);
    if (!compiled->order || !families) {
        rw_free(prefab->arena.allocator, families);
        return RW_NO_MEMORY;
    }
    link_families(prefab, families);
    uint32_t count = 0;
    uint32_t at = 0;
    do {
        compiled->order[count++] = at;
        families[at].visit = 1;
        uint32_t next = families[at].first;
        for (; !next && at; at = compiled->nodes[at].parent)
            next = families[at].next;
        at = next;
    } while (at);
    if (count < compiled->count)
        report_cycles(prefab, families);
    uint32_t first_root = families[0].first;
    compiled->root = families[first_root].next ? 0 : first_root;
    rw_free(prefab->arena.allocator, families);
    return RW_OK;
}

static rw_status build(rw_prefab *prefab) {
    rw_ecs *ecs = rw_world_ecs(prefab->draft->author.reader.world);
    rw_status status = RW_OK;
    for (uint32_t i = 1; i < prefab->own_count && status == RW_OK; i++) {
        if (prefab->draft->nodes.items[i].record)
            status = expand(prefab, i);
    }
    if (status == RW_OK)
        status = resolve_parents(prefab);
    if (status == RW_OK)
        status = resolve_mentions(prefab);
    if (status == RW_OK)
        status = put_in_order(prefab);
    if (status != RW_OK)
        return status;
    if (prefab->library->on_expanded)
        prefab->library->on_expanded(prefab->library->asset_user, prefab);
    if (prefab->draft->author.failed)
        return RW_INVALID;
    bool sealed = rw_template_set_text(ecs, &prefab->compiled.nodes[0].name, prefab->name) &&
                  rw_template_seal(ecs, &prefab->compiled);
    return sealed ? RW_OK : RW_NO_MEMORY;
}

rw_status rw_draft_build(rw_prefab *prefab) {
    /* One that ran out of memory since its user was read starts again. */
    rw_status status = rw_draft_read(prefab, NULL);
    if (status != RW_OK || prefab->state == RW_PREFAB_BUILT)
        return status;
    status = build(prefab);
    if (status != RW_OK)
        return rw_draft_abandon(prefab, status);
    rw_draft_free(prefab);
    prefab->state = RW_PREFAB_BUILT;
    return RW_OK;
}
