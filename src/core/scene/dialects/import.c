#include "core/scene/dialects/import.h"

#include "core/scene/dialects/floptle.h"

const char *const rw_node_lists[] = {"nodes", "entity", NULL};

static bool is_entity(const rw_record *record) {
    return record->list && record->list[0] == 'e';
}

static bool is_floptle_node(const rw_record *record) {
    const rw_value *value = record->value;
    return !value->tag && !record->root->tag &&
           (value->style & RW_STYLE_MASK) == RW_STYLE_PARENTHESES &&
           (rw_floptle_is_node(value) || rw_floptle_is_scene(record->root));
}

static bool is_entity_scene(const rw_value *root) {
    const rw_value *list = rw_value_get(root, "entity");
    return rw_value_get(root, "scene_script") || (list && list->kind == RW_VALUE_ARRAY);
}

bool rw_is_imported_node(const rw_record *record) {
    return is_entity(record) || is_floptle_node(record);
}

bool rw_is_imported_scene(const rw_value *root) {
    return is_entity_scene(root) || rw_floptle_is_scene(root);
}

typedef struct id_gathering {
    rw_importer *importer;
    rw_arena *keys;
    uint32_t count;
} id_gathering;

static rw_status note_id(void *user, const rw_record *record) {
    id_gathering *work = user;
    const rw_value *id = rw_value_get(record->value, "id");
    uint32_t index = work->count++;
    if (!id || id->kind != RW_VALUE_INT ||
        rw_map_get(&work->importer->indices, &id->integer, sizeof id->integer))
        return RW_OK;
    const void *key = rw_arena_copy(work->keys, &id->integer, sizeof id->integer);
    bool is_kept = key && rw_map_put(work->keys->allocator, &work->importer->indices, key,
                                     sizeof id->integer, index);
    return is_kept ? RW_OK : RW_NO_MEMORY;
}

/* A parent may come later in the file, so that is read once more for its ids. The first reading
 * reports any fault. False when memory runs out. */
static bool gather_ids(rw_importer *importer, rw_author *author) {
    rw_diagnostics unheard = {0};
    rw_source source = {.allocator = author->texts.allocator,
                        .diagnostics = &unheard,
                        .text = importer->source->text,
                        .length = importer->source->length};
    rw_arena arena = {.allocator = source.allocator};
    id_gathering work = {importer, &author->texts, 0};
    const rw_parse_options options = {rw_node_lists, note_id, &work};
    rw_value *root;
    rw_status status = rw_parse(&source, RW_SYNTAX_RON, &options, &arena, &root);
    source.text = NULL;
    rw_source_free(&source);
    rw_arena_free(&arena);
    importer->has_indices = true;
    return status != RW_NO_MEMORY;
}

static const rw_value *import_floptle_node(rw_importer *importer, rw_author *author,
                                           const rw_record *record, rw_template_node *top) {
    const rw_value *parent = rw_value_get(record->value, "parent_id");
    const uint32_t *index = NULL;
    if (parent && parent->kind == RW_VALUE_INT) {
        if (!importer->has_indices && !gather_ids(importer, author))
            return NULL;
        index = rw_map_get(&importer->indices, &parent->integer, sizeof parent->integer);
    }
    return rw_floptle_import_node(author, record->arena, record->value,
                                  index ? (int64_t)*index : -1, top);
}

const rw_value *rw_import_node(rw_importer *importer, rw_author *author, const rw_record *record,
                               rw_template_node *top) {
    if (is_entity(record)) {
        author->imported = true;
        return rw_entity_import_node(importer, author, record);
    }
    importer->is_floptle = importer->is_floptle || is_floptle_node(record);
    if (!importer->is_floptle)
        return record->value;
    author->imported = true;
    return import_floptle_node(importer, author, record, top);
}

const rw_value *rw_import_scene(rw_importer *importer, rw_author *author, rw_arena *arena,
                                const rw_value *root) {
    importer->is_floptle = importer->is_floptle || rw_floptle_is_scene(root);
    author->imported = author->imported || rw_is_imported_scene(root);
    if (importer->is_floptle)
        return rw_floptle_import_scene(arena, root);
    return is_entity_scene(root) ? rw_entity_import_scene(arena, root) : root;
}

void rw_importer_free(rw_importer *importer, const rw_allocator *allocator) {
    rw_map_free(allocator, &importer->keys);
    rw_map_free(allocator, &importer->indices);
    rw_array_free(allocator, &importer->loaded);
}
