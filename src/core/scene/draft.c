/* Reads a scene file record by record, so that only one node's values exist at a time. */
#include "core/scene/draft.h"

#include "core/base/columns.h"
#include "core/base/path.h"
#include "core/base/spelling.h"
#include "core/text/parse.h"

void rw_draft_free(rw_prefab *prefab) {
    rw_draft *draft = prefab->draft;
    if (!draft)
        return;
    const rw_allocator *allocator = prefab->arena.allocator;
    rw_importer_free(&draft->importer, allocator);
    rw_author_free(&draft->author);
    rw_source_free(&draft->source);
    rw_array_free(allocator, &draft->nodes);
    rw_free(allocator, draft);
    prefab->draft = NULL;
}

rw_status rw_draft_abandon(rw_prefab *prefab, rw_status status) {
    /* What it holds may be at fault, and be mended. */
    rw_prefab kept = {.inner = prefab->inner};
    prefab->inner = (rw_prefab){0}.inner;
    rw_prefab_forget(prefab);
    prefab->inner = kept.inner;
    /* A cycle or a limit is the fault of the whole chain: alone, this file may be fine. */
    if (status == RW_INVALID)
        prefab->state = RW_PREFAB_BROKEN;
    return status;
}

bool rw_draft_reserve(rw_prefab *prefab, uint32_t count) {
    rw_template *compiled = &prefab->compiled;
    rw_draft *draft = prefab->draft;
    if (count <= draft->node_capacity)
        return true;
    uint32_t capacity = draft->node_capacity * 2 > count ? draft->node_capacity * 2 : count;
    if (!rw_column_resize(prefab->arena.allocator, &compiled->nodes,
                          compiled->count * sizeof *compiled->nodes,
                          capacity * sizeof *compiled->nodes))
        return false;
    draft->node_capacity = capacity;
    return true;
}

const char *rw_draft_label(const rw_author *author, const rw_value *name, const rw_value *id) {
    const rw_value *candidates[] = {name, id};
    for (size_t i = 0; i < RW_COUNT(candidates); i++) {
        const rw_value *value = candidates[i];
        const char *text = NULL;
        if (value && value->kind == RW_VALUE_STRING)
            text = value->text;
        else if (value && value->kind == RW_VALUE_INT)
            rw_read_text(&author->reader, value, "id", &text);
        if (text && *text)
            return text;
    }
    return "(unnamed)";
}

const char *rw_draft_subject(const rw_prefab *prefab, uint32_t index) {
    const rw_template_node *node = &prefab->compiled.nodes[index];
    if (node->name)
        return node->name;
    return node->id ? node->id : "(unnamed)";
}

static rw_status add_node(rw_prefab *prefab, uint32_t offset) {
    rw_template *compiled = &prefab->compiled;
    if (compiled->count > RW_MAX_NODES) {
        rw_author_report(&prefab->draft->author, RW_ERROR, offset,
                         "a world holds at most 16 million nodes");
        return RW_LIMIT;
    }
    if (!rw_draft_reserve(prefab, compiled->count + 1) ||
        !rw_array_push(prefab->arena.allocator, &prefab->draft->nodes,
                       (rw_draft_node){.offset = offset}))
        return RW_NO_MEMORY;
    compiled->nodes[compiled->count++] = rw_template_blank_node();
    return RW_OK;
}

static rw_status read_id(rw_prefab *prefab, uint32_t index, const rw_value *value) {
    rw_author *author = &prefab->draft->author;
    rw_template_node *node = &prefab->compiled.nodes[index];
    const char *id = "";
    rw_status status =
        value->kind == RW_VALUE_NULL ? RW_OK : rw_read_text(&author->reader, value, "id", &id);
    if (status != RW_OK || *id == '\0')
        return status;
    if (!rw_template_set_text(rw_world_ecs(author->reader.world), &node->id, id))
        return RW_NO_MEMORY;
    size_t length = strlen(id);
    uint32_t *earlier = rw_map_get(&prefab->ids, id, length);
    if (!earlier)
        return rw_map_put(prefab->arena.allocator, &prefab->ids, node->id, length, index)
                   ? RW_OK
                   : RW_NO_MEMORY;
    uint32_t first_offset = prefab->draft->nodes.items[*earlier & ~RW_REPEATED].offset;
    rw_author_report(author, RW_WARNING, value->start,
                     "the id '%.200s' is repeated: the node on line %u has it too", id,
                     rw_source_locate(author->source, first_offset).line);
    *earlier |= RW_REPEATED;
    return RW_OK;
}

static rw_status read_parent(rw_draft *draft, rw_draft_node *node, const rw_value *value) {
    rw_author *author = &draft->author;
    node->parent_offset = value->start;
    if (value->kind == RW_VALUE_NULL)
        return RW_OK;
    if (draft->importer.is_floptle && value->kind == RW_VALUE_INT) {
        bool is_possible = value->integer >= 0 && value->integer < RW_MAX_NODES;
        node->parent_index = is_possible ? (uint32_t)value->integer + 1 : UINT32_MAX;
        return RW_OK;
    }
    const char *text;
    rw_status status = rw_read_text(&author->reader, value, "parent", &text);
    if (status != RW_OK || *text == '\0')
        return status;
    node->parent = rw_arena_string(&author->texts, text);
    return node->parent ? RW_OK : RW_NO_MEMORY;
}

const rw_value *rw_draft_prefab_key(const rw_value *record) {
    const rw_value *named = rw_value_get(record, "prefab");
    if (!named && record->tag && rw_same_name(record->tag, "Prefab"))
        named = rw_value_get(record, "source");
    return named && named->kind != RW_VALUE_NULL ? named : NULL;
}

/* An instance keeps its record, and its name for messages, until its prefab has been built. */
static rw_status keep_instance(rw_prefab *prefab, uint32_t index, const rw_value *record) {
    rw_draft *draft = prefab->draft;
    const rw_value *name = rw_value_get(record, "name");
    draft->nodes.items[index].record = rw_value_copy(&draft->author.texts, record);
    if (!draft->nodes.items[index].record)
        return RW_NO_MEMORY;
    if (name && name->kind == RW_VALUE_STRING &&
        !rw_template_set_text(rw_world_ecs(draft->author.reader.world),
                              &prefab->compiled.nodes[index].name, name->text))
        return RW_NO_MEMORY;
    return RW_OK;
}

/* The keys that place a node, found in one pass. */
typedef struct placing {
    const rw_value *id, *name, *parent, *overrides;
    bool may_be_instance;
} placing;

static placing find_placing(const rw_value *record) {
    placing found = {.may_be_instance = record->tag && record->tag[0] != 'N'};
    for (const rw_value *member = record->first; member; member = member->next) {
        const char *key = member->key;
        if (key[0] == 'i' && strcmp(key, "id") == 0)
            found.id = member;
        else if (key[0] == 'n' && strcmp(key, "name") == 0)
            found.name = member;
        else if (key[0] == 'p' && key[1] == 'a' && strcmp(key, "parent") == 0)
            found.parent = member;
        else if (key[0] == 'o' && strcmp(key, "overrides") == 0)
            found.overrides = member;
        found.may_be_instance |= key[0] == 'p' && key[1] == 'r';
    }
    return found;
}

/* For a record that names no prefab. */
static void check_tag(rw_author *author, const rw_value *record) {
    if (rw_same_name(record->tag, "Prefab"))
        rw_author_report(author, RW_ERROR, record->start, "a Prefab needs a source");
    else if (!rw_same_name(record->tag, "Node"))
        rw_author_report(author, RW_WARNING, record->start,
                         "expected Node(...) or Prefab(...), not %.60s(...)", record->tag);
}

static rw_status read_node(rw_prefab *prefab, const rw_value *record) {
    rw_draft *draft = prefab->draft;
    rw_author *author = &draft->author;
    uint32_t index = prefab->compiled.count - 1;
    placing found = find_placing(record);
    author->subject = rw_draft_label(author, found.name, found.id);
    rw_status worst = RW_OK;
    if (found.id)
        rw_author_goes_on(&worst, read_id(prefab, index, found.id));
    if (found.parent)
        rw_author_goes_on(&worst, read_parent(draft, &draft->nodes.items[index], found.parent));
    if (found.may_be_instance && rw_draft_prefab_key(record)) {
        rw_author_goes_on(&worst, keep_instance(prefab, index, record));
        return worst;
    }
    if (found.may_be_instance && record->tag)
        check_tag(author, record);
    if (found.overrides && !rw_value_is_none(found.overrides))
        rw_author_report(author, RW_WARNING, found.overrides->key_start,
                         "overrides have no effect on a node without a prefab");
    rw_author_goes_on(&worst,
                      rw_author_apply_record(author, &prefab->compiled.nodes[index], record));
    return worst;
}

static rw_status on_record(void *user, const rw_record *record) {
    rw_prefab *prefab = user;
    rw_author *author = &prefab->draft->author;
    const rw_value *value = record->value;
    rw_status status =
        prefab->compiled.count == 1 ? rw_check_scene_format(author, record->root) : RW_OK;
    if (status == RW_OK)
        status = add_node(prefab, value->start);
    if (status != RW_OK || value->kind == RW_VALUE_NULL)
        return status;
    if (value->kind != RW_VALUE_TABLE) {
        rw_reader_refuse(&author->reader, value, "nodes", "expected a node's table, not %s",
                         rw_value_kind_text(value));
        return RW_OK;
    }
    value = rw_import_node(&prefab->draft->importer, author, record, &prefab->compiled.nodes[0]);
    status = value ? read_node(prefab, value) : RW_NO_MEMORY;
    author->subject = NULL;
    rw_arena_reset(author->reader.scratch);
    return status == RW_NO_MEMORY ? status : RW_OK;
}

static rw_status read_top(rw_prefab *prefab, rw_arena *arena, const rw_value *root) {
    rw_author *author = &prefab->draft->author;
    if (root->kind == RW_VALUE_NULL || (root->kind == RW_VALUE_ARRAY && !root->first))
        return RW_OK;
    if (root->kind != RW_VALUE_TABLE || (root->tag && !rw_same_name(root->tag, "Scene")))
        return rw_reader_refuse(&author->reader, root, "not a scene",
                                "expected Scene(nodes: [...]), or a list of nodes");
    root = rw_import_scene(&prefab->draft->importer, author, arena, root);
    if (!root)
        return RW_NO_MEMORY;
    return rw_read_scene_keys(author, prefab, &prefab->compiled.nodes[0], root);
}

static rw_status parse(rw_prefab *prefab) {
    rw_draft *draft = prefab->draft;
    rw_status status = rw_source_read(&draft->source, &prefab->library->world->files, draft->file);
    if (status != RW_OK && status != RW_INVALID && status != RW_NO_MEMORY) {
        rw_report(draft->source.diagnostics, RW_ERROR, (rw_location){.file = draft->file},
                  "cannot read the file: %s", rw_library_failure_text(status));
        return RW_INVALID;
    }
    rw_arena arena = {.allocator = prefab->arena.allocator};
    rw_parse_options options = {
        .record_lists = rw_node_lists, .on_record = on_record, .user = prefab};
    rw_value *root = NULL;
    if (status == RW_OK)
        status =
            rw_parse(&draft->source, rw_detect_syntax(&draft->source), &options, &arena, &root);
    /* The faults of values are in `failed`, and building goes on to find the rest. */
    if (status == RW_OK && read_top(prefab, &arena, root) == RW_NO_MEMORY)
        status = RW_NO_MEMORY;
    rw_arena_free(&arena);
    return status;
}

static rw_status open_draft(rw_prefab *prefab) {
    rw_library *library = prefab->library;
    rw_draft *draft = rw_alloc_zeroed(prefab->arena.allocator, sizeof *draft);
    if (!draft)
        return RW_NO_MEMORY;
    prefab->draft = draft;
    prefab->file = (rw_prefab_file){rw_library_file_identity(library, prefab->path),
                                    .read_version = rw_library_file_version(library, prefab->path)};
    draft->source = (rw_source){.allocator = prefab->arena.allocator,
                                .diagnostics = &library->world->ecs.diagnostics,
                                .name = draft->file};
    draft->importer.source = &draft->source;
    rw_author_init(&draft->author, library, &prefab->arena, &draft->source);
    rw_path_stem(prefab->path, draft->file);
    prefab->name = rw_arena_string(&prefab->arena, draft->file);
    if (!rw_path_join(library->root, prefab->path, draft->file))
        draft->file[0] = '\0';
    return prefab->name ? add_node(prefab, 0) : RW_NO_MEMORY;
}

rw_status rw_draft_read(rw_prefab *prefab, const rw_prefab *wanted_by) {
    if (prefab->state != RW_PREFAB_UNREAD)
        return prefab->state == RW_PREFAB_BROKEN ? RW_INVALID : RW_OK;
    prefab->state = RW_PREFAB_READING;
    prefab->wanted_by = wanted_by;
    prefab->inner.count = 0;
    rw_status status = open_draft(prefab);
    if (status == RW_OK)
        status = parse(prefab);
    if (status == RW_OK)
        status = rw_draft_read_prefabs(prefab);
    if (status != RW_OK)
        return rw_draft_abandon(prefab, status);
    prefab->state = RW_PREFAB_READ;
    prefab->wanted_by = NULL;
    return RW_OK;
}

void rw_prefab_forget(rw_prefab *prefab) {
    rw_ecs *ecs = &prefab->library->world->ecs;
    rw_draft_free(prefab);
    for (uint32_t i = 0; i < prefab->compiled.count; i++)
        rw_template_release_node(ecs, &prefab->compiled.nodes[i]);
    rw_column_free(&ecs->allocator, prefab->compiled.nodes);
    rw_map_free(&ecs->allocator, &prefab->ids);
    rw_map_free(&ecs->allocator, &prefab->names);
    rw_arena_free(&prefab->arena);
    rw_array_free(&ecs->allocator, &prefab->inner);
    rw_prefab_disown(prefab);
}
