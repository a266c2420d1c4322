#include "authoring/document/node_index.h"

void rw_node_index_free(rw_node_index *node_index) {
    rw_map_free(node_index->arena.allocator, &node_index->ids);
    rw_map_free(node_index->arena.allocator, &node_index->names);
    rw_arena_free(&node_index->arena);
}

uint32_t rw_node_index_find(const rw_node_index *node_index, const char *text, size_t length) {
    const uint32_t *index = rw_map_get(&node_index->ids, text, length);
    index = index ? index : rw_map_get(&node_index->names, text, length);
    return index ? *index : 0;
}

static const char *keep_key(rw_node_index *node_index, const rw_value *record, const char *key) {
    const rw_value *value = rw_value_get(record, key);
    if (value && value->kind == RW_VALUE_INT)
        return rw_arena_format(&node_index->arena, "%lld", (long long)value->integer);
    bool is_text = value && value->kind == RW_VALUE_STRING && *value->text;
    return is_text ? rw_arena_text(&node_index->arena, value->text, value->count) : NULL;
}

static void index_text(rw_node_index *node_index, rw_map *map, const char *text, uint32_t index) {
    uint32_t *earlier = text ? rw_map_find(map, text) : NULL;
    if (earlier)
        *earlier = 0;
    else if (text)
        node_index->arena.failed |=
            !rw_map_put(node_index->arena.allocator, map, text, strlen(text), index);
}

/* An instance that gives no name has that of its prefab's root. */
static const char *inherited_name(rw_node_index *node_index, rw_excerpt *excerpt) {
    const rw_prefab *prefab = rw_excerpt_open(excerpt, excerpt->record) == RW_OK
                                  ? rw_prefab_of_fields(&excerpt->fields)
                                  : NULL;
    const char *name = prefab ? prefab->compiled.nodes[prefab->compiled.root].name : NULL;
    return name ? rw_arena_string(&node_index->arena, name) : NULL;
}

static void add_node(rw_node_index *node_index, rw_excerpt *excerpt) {
    const rw_value *value = rw_excerpt_value(excerpt);
    rw_listed_node *node = &node_index->nodes[++node_index->count];
    *node = (rw_listed_node){excerpt->record,
                             keep_key(node_index, value, "id"),
                             keep_key(node_index, value, "name"),
                             keep_key(node_index, value, "parent"),
                             0,
                             ""};
    if (!node->name && (rw_value_get(value, "prefab") || rw_value_get(value, "source")))
        node->name = inherited_name(node_index, excerpt);
    index_text(node_index, &node_index->ids, node->id, node_index->count);
    index_text(node_index, &node_index->names, node->name, node_index->count);
}

static void find_parent(const rw_node_index *node_index, rw_listed_node *node) {
    const char *text = node->parent_text;
    node->parent = rw_node_index_find(node_index, text, strlen(text));
    const char *slash = node->parent ? NULL : strchr(text, '/');
    if (slash)
        node->parent = rw_node_index_find(node_index, text, (size_t)(slash - text));
    if (slash && node->parent)
        node->inside = slash;
}

rw_status rw_node_index_read(rw_node_index *node_index, rw_document *document) {
    *node_index = (rw_node_index){.arena.allocator = document->arena.allocator};
    node_index->nodes = rw_arena_alloc(&node_index->arena,
                                       (document->record_count + 1) * sizeof *node_index->nodes);
    if (!node_index->nodes)
        return RW_NO_MEMORY;
    node_index->nodes[0] = (rw_listed_node){.inside = ""};
    rw_excerpt excerpt;
    rw_excerpt_start(&excerpt, document);
    rw_status status = RW_OK;
    for (rw_piece *record = &document->head;
         status == RW_OK && (record = rw_next_record(record));) {
        status = rw_excerpt_parse(&excerpt, record);
        if (status == RW_OK)
            add_node(node_index, &excerpt);
    }
    rw_excerpt_free(&excerpt);
    for (uint32_t i = 1; i <= node_index->count; i++) {
        if (node_index->nodes[i].parent_text)
            find_parent(node_index, &node_index->nodes[i]);
    }
    return node_index->arena.failed ? RW_NO_MEMORY : status;
}
