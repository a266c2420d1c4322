#include "authoring/document/node_index.h"

#include "authoring/commands/naming.h"

void rw_roster_free(rw_roster *roster) {
    rw_map_free(roster->arena.allocator, &roster->ids);
    rw_map_free(roster->arena.allocator, &roster->names);
    rw_arena_free(&roster->arena);
}

uint32_t rw_roster_find(const rw_roster *roster, const char *text, size_t length) {
    const uint32_t *index = rw_map_get(&roster->ids, text, length);
    index = index ? index : rw_map_get(&roster->names, text, length);
    return index ? *index : 0;
}

static const char *keep_key(rw_roster *roster, const rw_value *record, const char *key) {
    const rw_value *value = rw_value_get(record, key);
    if (value && value->kind == RW_VALUE_INT)
        return rw_arena_format(&roster->arena, "%lld", (long long)value->integer);
    bool is_text = value && value->kind == RW_VALUE_STRING && *value->text;
    return is_text ? rw_arena_text(&roster->arena, value->text, value->count) : NULL;
}

static void index_text(rw_roster *roster, rw_map *map, const char *text, uint32_t index) {
    uint32_t *earlier = text ? rw_map_get(map, text, strlen(text)) : NULL;
    if (earlier)
        *earlier = 0;
    else if (text)
        roster->arena.failed |=
            !rw_map_put(roster->arena.allocator, map, text, strlen(text), index);
}

/* An instance that gives no name has that of its prefab's root. */
static const char *inherited_name(rw_roster *roster, rw_excerpt *excerpt) {
    const rw_prefab *prefab = rw_excerpt_open(excerpt, excerpt->record) == RW_OK
                                  ? rw_prefab_of_fields(&excerpt->fields)
                                  : NULL;
    const char *name = prefab ? prefab->compiled.nodes[prefab->compiled.root].name : NULL;
    return name ? rw_arena_string(&roster->arena, name) : NULL;
}

static void add_node(rw_roster *roster, rw_excerpt *excerpt) {
    const rw_value *value = rw_excerpt_value(excerpt);
    rw_listed_node *node = &roster->nodes[++roster->count];
    *node = (rw_listed_node){excerpt->record,
                             keep_key(roster, value, "id"),
                             keep_key(roster, value, "name"),
                             keep_key(roster, value, "parent"),
                             0,
                             ""};
    if (!node->name && (rw_value_get(value, "prefab") || rw_value_get(value, "source")))
        node->name = inherited_name(roster, excerpt);
    index_text(roster, &roster->ids, node->id, roster->count);
    index_text(roster, &roster->names, node->name, roster->count);
}

static void find_parent(const rw_roster *roster, rw_listed_node *node) {
    const char *text = node->parent_text;
    node->parent = rw_roster_find(roster, text, strlen(text));
    const char *slash = node->parent ? NULL : strchr(text, '/');
    if (slash)
        node->parent = rw_roster_find(roster, text, (size_t)(slash - text));
    if (slash && node->parent)
        node->inside = slash;
}

rw_status rw_roster_read(rw_roster *roster, rw_document *document) {
    *roster = (rw_roster){.arena.allocator = document->arena.allocator};
    roster->nodes =
        rw_arena_alloc(&roster->arena, (document->record_count + 1) * sizeof *roster->nodes);
    if (!roster->nodes)
        return RW_NO_MEMORY;
    roster->nodes[0] = (rw_listed_node){.inside = ""};
    rw_excerpt excerpt;
    rw_excerpt_start(&excerpt, document);
    rw_status status = RW_OK;
    for (rw_piece *record = &document->head;
         status == RW_OK && (record = rw_next_record(record));) {
        status = rw_excerpt_parse(&excerpt, record);
        if (status == RW_OK)
            add_node(roster, &excerpt);
    }
    rw_excerpt_free(&excerpt);
    for (uint32_t i = 1; i <= roster->count; i++) {
        if (roster->nodes[i].parent_text)
            find_parent(roster, &roster->nodes[i]);
    }
    return roster->arena.failed ? RW_NO_MEMORY : status;
}
