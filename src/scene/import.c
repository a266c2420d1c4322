#include "scene/import.h"

#include "scene/floptle.h"

const char *const rw_node_lists[] = {"nodes", "entity", NULL};

static bool is_entity(const rw_record *record) {
    return record->list && record->list[0] == 'e';
}

static bool is_floptle_node(const rw_record *record) {
    const rw_value *value = record->value;
    return !value->tag && !record->root->tag &&
           (value->style & RW_STYLE_MASK) == RW_STYLE_PARENTHESES && rw_floptle_is_node(value);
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
    return rw_floptle_import_node(author, record->arena, record->value, top);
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
    rw_array_free(allocator, &importer->loaded);
}
