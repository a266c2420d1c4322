/* One record into template nodes, as core/scene/draft.c and core/scene/build.c do for a whole file.
 */
#include "authoring/session/sync.h"
#include "core/scene/draft.h"
#include "core/scene/overrides.h"

#include <stdio.h>

static void add_complaint(rw_patch *patch, rw_entry *entry, rw_complaint draft) {
    draft.message = rw_arena_string(&patch->arena, draft.message);
    rw_complaint **end = &entry->pending->complaints;
    while (*end)
        end = &(*end)->next;
    *end = draft.message ? rw_arena_copy(&patch->arena, &draft, sizeof draft) : NULL;
}

void rw_patch_complain(rw_patch *patch, rw_entry *entry, rw_severity severity, const char *format,
                       ...) {
    char message[2 * RW_PROBLEM_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);
    add_complaint(patch, entry, (rw_complaint){severity, 0, 0, message, NULL});
}

/* A record of a list is parsed below a line of its own. */
static uint32_t line_within(const rw_patch *patch, uint32_t line) {
    uint32_t above = 1 + (patch->excerpt.record && !patch->excerpt.document->has_headers);
    return line > above ? line - above : 0;
}

static void collect(void *user, const rw_diagnostic *diagnostic) {
    rw_patch *patch = user;
    add_complaint(patch, patch->entry,
                  (rw_complaint){diagnostic->severity, line_within(patch, diagnostic->line),
                                 diagnostic->column, diagnostic->message, NULL});
}

/* Records are compiled in order, so their lines are counted only once. */
static uint32_t line_of(rw_patch *patch, const rw_piece *piece) {
    if (!piece)
        return 1;
    if (!patch->counted || patch->counted->order > piece->order) {
        patch->counted = &patch->session->document.head;
        patch->counted_line = 1;
    }
    patch->counted_line += rw_document_lines_between(patch->counted, piece);
    patch->counted = piece;
    return patch->counted_line;
}

static void note_asset(void *user, const rw_value *at, const char *path, const char *key,
                       const char *property) {
    rw_author *author = user;
    (void)key, (void)property;
    rw_patch *patch = author->source->diagnostics->reporter.user;
    const rw_session *session = patch->session;
    if (rw_library_knows_asset(author->library, path))
        return;
    rw_location origin = rw_source_locate(author->source, at->start);
    origin.file = session->shown_path;
    origin.line = line_within(patch, origin.line);
    origin.line += line_of(patch, patch->entry->piece);
    rw_library_set_asset_origin(author->library, path, origin);
}

static bool leads_back(const rw_session *session, const rw_prefab *prefab, uint64_t identity,
                       bool *visited) {
    bool leads = prefab->file.identity == identity;
    visited[prefab->index] = true;
    for (uint32_t i = 0; i < prefab->inner.count && !leads; i++)
        leads = !visited[prefab->inner.items[i]] &&
                leads_back(session, session->library->prefabs.items[prefab->inner.items[i]],
                           identity, visited);
    return leads;
}

static bool holds_the_scene(rw_patch *patch, const rw_prefab *prefab) {
    const rw_session *session = patch->session;
    if (prefab == patch->last_acyclic)
        return false;
    bool *visited = rw_arena_zeroed(&patch->arena, session->library->prefabs.count);
    uint64_t identity = rw_library_file_identity(session->library, session->file->path);
    bool holds = visited && identity && leads_back(session, prefab, identity, visited);
    patch->last_acyclic = holds ? NULL : prefab;
    return holds;
}

static const rw_prefab *find_prefab(rw_patch *patch, rw_author *author, const rw_value *named) {
    rw_session *session = patch->session;
    const char *name;
    rw_prefab *prefab = NULL;
    if (rw_read_asset(&author->reader, named, "prefab", &name) != RW_OK)
        return NULL;
    rw_status status = rw_library_entry(session->library, name, &prefab);
    if (status != RW_OK && status != RW_NO_MEMORY)
        rw_author_report(author, RW_WARNING, named->start, "cannot open the prefab '%s': %s", name,
                         rw_library_failure_text(status));
    patch->failed |= status == RW_NO_MEMORY;
    if (status != RW_OK)
        return NULL;
    status = rw_draft_build(prefab);
    if (status == RW_OK && !rw_prefab_index_names(prefab))
        status = RW_NO_MEMORY;
    patch->failed |= status == RW_NO_MEMORY;
    if (status == RW_CYCLE || holds_the_scene(patch, prefab)) {
        rw_author_report(author, RW_ERROR, named->start, "prefab cycle: %s -> %s -> %s",
                         session->file->path, prefab->path, session->file->path);
        session->prefabs_are_stale = true;
        return NULL;
    }
    if (status == RW_OK && prefab->depth >= RW_MAX_PREFAB_DEPTH)
        rw_author_report(author, RW_ERROR, named->start, "prefabs are nested more than 32 deep");
    return status == RW_OK ? prefab : NULL;
}

static bool start_nodes(rw_patch *patch, rw_pending *pending) {
    const rw_template *compiled = pending->prefab ? &pending->prefab->compiled : NULL;
    uint32_t count = compiled ? compiled->count : 1;
    pending->nodes = rw_arena_alloc(&patch->arena, count * sizeof *pending->nodes);
    if (!pending->nodes)
        return false;
    pending->count = count;
    pending->root = compiled ? compiled->root : 0;
    for (uint32_t i = 0; i < count; i++)
        pending->nodes[i] =
            compiled ? rw_template_copy_node(&compiled->nodes[i]) : rw_template_blank_node();
    return true;
}

static const char *read_placing(rw_author *author, const rw_value *record, const char *key) {
    const rw_value *value = rw_value_get(record, key);
    const char *text = "";
    if (value && value->kind != RW_VALUE_NULL)
        rw_read_text(&author->reader, value, key, &text);
    return text;
}

static rw_status compile_node(rw_patch *patch, rw_author *author, const rw_value *record) {
    rw_pending *pending = patch->entry->pending;
    const rw_value *named = rw_draft_prefab_key(record);
    patch->entry->is_instance = named != NULL;
    pending->prefab = named ? find_prefab(patch, author, named) : NULL;
    const char *parent = read_placing(author, record, "parent");
    pending->parent = *parent ? rw_arena_string(&patch->arena, parent) : NULL;
    if (!start_nodes(patch, pending) ||
        !rw_template_set_text(rw_world_ecs(author->reader.world), &pending->nodes[pending->root].id,
                              read_placing(author, record, "id")))
        return RW_NO_MEMORY;
    if (record->kind != RW_VALUE_TABLE && record->kind != RW_VALUE_NULL)
        return rw_reader_refuse(&author->reader, record, "nodes", "expected a node's table");
    rw_status status = record->kind == RW_VALUE_TABLE
                           ? rw_author_apply_record(author, &pending->nodes[pending->root], record)
                           : RW_OK;
    const rw_value *overrides = rw_value_get(record, "overrides");
    rw_prefab_instance instance = {pending->prefab, pending->nodes, pending->root, 0};
    if (status != RW_NO_MEMORY && overrides && pending->prefab)
        status = rw_apply_overrides(author, &instance, overrides);
    return status;
}

static rw_status compile_top(rw_patch *patch, rw_author *author, const rw_value *root) {
    rw_pending *pending = patch->entry->pending;
    rw_prefab scene = {.library = author->library, .arena.allocator = patch->arena.allocator};
    if (!start_nodes(patch, pending))
        return RW_NO_MEMORY;
    rw_status status = rw_read_scene_keys(author, &scene, pending->nodes, root);
    rw_arena_free(&scene.arena);
    return status;
}

static void bind_use(rw_patch *patch, const char *text) {
    rw_symbols *symbols = &patch->session->symbols;
    const char *slash = strchr(text, '/');
    patch->failed |= !rw_symbol_link_add(symbols, patch->entry, RW_LINK_USE, text, strlen(text));
    if (slash)
        patch->failed |=
            !rw_symbol_link_add(symbols, patch->entry, RW_LINK_USE, text, (size_t)(slash - text));
}

static void keep_mentions(rw_patch *patch, const rw_author *author) {
    rw_pending *pending = patch->entry->pending;
    rw_mention *kept =
        rw_arena_copy(&patch->arena, author->mentions.items, author->mentions.count * sizeof *kept);
    for (uint32_t i = 0; kept && i < author->mentions.count; i++) {
        kept[i].text = rw_arena_string(&patch->arena, kept[i].text);
        if (kept[i].key)
            kept[i].key = rw_arena_string(&patch->arena, kept[i].key);
        bind_use(patch, author->mentions.items[i].text);
    }
    pending->mentions = kept;
    pending->mention_count = author->mentions.count;
}

static void bind_identity(rw_patch *patch) {
    rw_symbols *symbols = &patch->session->symbols;
    rw_entry *entry = patch->entry;
    const rw_template_node *root = &entry->pending->nodes[entry->pending->root];
    if (entry->pending->parent)
        bind_use(patch, entry->pending->parent);
    if (root->name)
        patch->failed |=
            !rw_symbol_link_add(symbols, entry, RW_LINK_NAME, root->name, strlen(root->name));
    if (root->id)
        patch->failed |=
            !rw_symbol_link_add(symbols, entry, RW_LINK_ID, root->id, strlen(root->id));
}

void rw_patch_compile(rw_patch *patch, rw_entry *entry) {
    rw_session *session = patch->session;
    rw_excerpt *excerpt = &patch->excerpt;
    patch->entry = entry;
    entry->pending = rw_arena_copy(&patch->arena, &(rw_pending){0}, sizeof(rw_pending));
    if (!entry->pending || rw_excerpt_parse(excerpt, entry->piece) != RW_OK) {
        patch->failed = true;
        return;
    }
    rw_diagnostics diagnostics = {.reporter = {collect, patch}};
    rw_source *source = &excerpt->editor.source;
    rw_author author;
    source->diagnostics = &diagnostics;
    rw_author_init(&author, session->library, &patch->arena, source);
    author.reader.note_asset = note_asset;
    const rw_value *value = rw_excerpt_value(excerpt);
    rw_status status =
        entry->piece ? compile_node(patch, &author, value) : compile_top(patch, &author, value);
    patch->failed |= status == RW_NO_MEMORY || author.reader.scratch->failed;
    if (!patch->failed) {
        keep_mentions(patch, &author);
        bind_identity(patch);
    }
    rw_arena_reset(author.reader.scratch);
    rw_author_free(&author);
    source->diagnostics = &excerpt->editor.unheard;
    patch->failed |= patch->arena.failed;
}
