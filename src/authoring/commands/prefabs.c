/* The commands that write prefab files. */
#include "authoring/check/file_names.h"
#include "authoring/commands/fragment.h"
#include "authoring/document/convert.h"
#include "core/base/path.h"
#include "rowan/transform.h"

/* What a reference of the scene is called inside an instance. */
typedef struct inward {
    rw_session *session;
    const rw_entry *entry;
    const char *outsider; /* one that is not inside */
} inward;

static const char *name_inside(void *context, const char *text) {
    inward *job = context;
    rw_owner owner = rw_owner_of(job->session, rw_sync_resolve(job->session, text, NULL));
    const rw_template *compiled = &job->entry->prefab->compiled;
    const rw_template_node *node =
        &compiled->nodes[owner.member ? owner.member - 1 : compiled->root];
    if (owner.entry == job->entry && (node->id || node->name))
        return node->id ? node->id : node->name;
    job->outsider = owner.entry ? text : job->outsider;
    return NULL;
}

/* A holder is applied key by key, so that the prefab keeps what the override does not mention. */
static void copy_fields(rw_fields *to, const char *target, const rw_fields *from,
                        const char *stem) {
    for (uint32_t i = 0; i < from->count; i++) {
        const rw_field *field = &from->items[i];
        const char *key = field->key;
        bool lacks_stem =
            rw_key_is_within(key, "script.params") || strcmp(key, "script.enabled") == 0;
        if (lacks_stem && !target && stem)
            key = rw_arena_format(to->arena, "%s%s", stem, key + strlen("script"));
        if (field->kind == RW_FIELD_SCRIPTS) {
            rw_fields_set(to, target, key, field->meaning);
            return;
        }
        if (!rw_field_holds(field) ||
            (field->kind == RW_FIELD_SCRIPT && !rw_fields_find(to, target, key)))
            rw_fields_set(to, target, key, field->meaning);
        else if (field->kind == RW_FIELD_COMPONENT && !rw_fields_find(to, target, key))
            rw_fields_set(to, target, key, &(rw_value){.kind = RW_VALUE_TABLE});
    }
}

static const char *first_script_key(const rw_fields *fields) {
    for (uint32_t i = 0; i < fields->count; i++) {
        if (fields->items[i].kind == RW_FIELD_SCRIPT && !fields->items[i].target)
            return fields->items[i].key;
    }
    return NULL;
}

/* A node of the prefab that is an instance in turn takes the value as its own override. */
static rw_status write_fields(rw_document *document, uint32_t index, const rw_fields *given) {
    rw_piece *record = index ? rw_next_record(&document->head) : NULL;
    while (record && --index > 0)
        record = rw_next_record(record);
    rw_excerpt excerpt;
    rw_excerpt_start(&excerpt, document);
    rw_status status = rw_document_evict_guests(document, record);
    if (status == RW_OK)
        status = rw_excerpt_open(&excerpt, record);
    if (status == RW_OK) {
        rw_fields *fields = &excerpt.fields;
        const char *key = given->items[0].key;
        bool is_own = rw_node_key(key) && !rw_fields_find(fields, "", key);
        const char *target = rw_fields_find(fields, NULL, "prefab") && !is_own ? "" : NULL;
        copy_fields(fields, target, given, first_script_key(fields));
        status = rw_excerpt_commit(&excerpt);
    }
    rw_excerpt_free(&excerpt);
    return status;
}

static rw_status write_file(rw_session *session, rw_node node, const rw_fields *given) {
    rw_owner owner = rw_owner_of(session, node);
    const rw_prefab *prefab = owner.entry->prefab;
    uint32_t index = owner.member ? owner.member - 1 : prefab->compiled.root;
    if (index == 0)
        return rw_refuse(session, node, "'%s' has several roots, and no node that stands for them",
                         prefab->path);
    rw_document document;
    rw_status status = rw_session_read_document(session, prefab->path, &document);
    if (status == RW_OK && document.is_imported)
        status = rw_refuse(session, node, "'%s' is in another engine's dialect; convert it first",
                           prefab->path);
    if (status == RW_OK && document.record_count + 1 != prefab->own_count)
        status = rw_refuse(session, node, "'%s' has changed on the disk", prefab->path);
    if (status == RW_OK)
        status = write_fields(&document, index, given);
    if (status == RW_OK)
        status = rw_session_put_document(session, prefab->path, &document);
    rw_document_free(&document);
    return status;
}

rw_status rw_write_into_prefab(rw_session *session, rw_node node, const rw_fields *fields,
                               const rw_field *field) {
    inward job = {session, rw_owner_of(session, node).entry, NULL};
    if (!job.entry->prefab)
        return rw_refuse(session, node, "its prefab is missing or broken");
    if (field->script && field->kind != RW_FIELD_SCRIPT && field->target &&
        !rw_inherited_script(fields, field))
        return rw_refuse(session, node, "its prefab has no script '%s'; apply that first",
                         field->script);
    rw_fields given = *fields;
    given.items = (rw_field *)field;
    given.count = 1;
    const rw_field *end = fields->items + fields->count;
    while (field + given.count < end && field[given.count].holder &&
           rw_key_is_within(field[given.count].key, field->key))
        given.count++;
    rw_map_references(session, &given, name_inside, &job);
    if (job.outsider)
        return rw_refuse(session, node, "a prefab cannot refer to '%s', which lies outside it",
                         job.outsider);
    return write_file(session, node, &given);
}

/* A new prefab */

typedef struct outward {
    rw_session *session;
    const rw_fragment *fragment;
    const char *instance;
} outward;

static const char *name_outside(void *context, const char *text) {
    const outward *job = context;
    const rw_symbol *symbol = rw_symbol_find(&job->session->symbols, text, strlen(text));
    const rw_entry *bearer = rw_symbol_bearer(symbol, NULL);
    bool is_inside = bearer && !bearer->piece->previous &&
                     !rw_node_equal(bearer->node, job->fragment->tops.items[0]);
    return is_inside ? rw_arena_format(&job->session->scratch, "%s/%s", job->instance, text) : NULL;
}

/* The subtree has left the document, but the symbols do not know that yet. */
static rw_status redirect_users(outward *job) {
    rw_status status = RW_OK;
    for (uint32_t i = 0; i < job->fragment->sources.count; i++) {
        for (const rw_symbol_link *own = job->fragment->sources.items[i].piece->entry->links; own;
             own = own->next_of_entry) {
            const rw_symbol_link *use =
                own->kind == RW_LINK_USE ? NULL : own->symbol->first[RW_LINK_USE];
            for (; use && status == RW_OK; use = use->next) {
                if (!use->entry->piece || use->entry->piece->previous)
                    status = rw_remap_record(job->session, use->entry->piece, name_outside, job);
            }
        }
    }
    return status;
}

typedef struct crossing {
    rw_session *session;
    rw_node top;
    const char *instance;
} crossing;

typedef struct depth_check {
    rw_session *session;
    rw_node top;
    const char *too_deep;
} depth_check;

static const char *find_too_deep(void *context, const char *text) {
    depth_check *job = context;
    rw_node node = strchr(text, '/') ? rw_sync_resolve(job->session, text, NULL) : (rw_node){0};
    if (rw_owner_of(job->session, node).member &&
        rw_lies_within(job->session->world, node, job->top))
        job->too_deep = rw_arena_string(&job->session->scratch, text);
    return job->too_deep ? text : NULL;
}

/* `INSTANCE/ID` reaches one level deep, and an instance in the subtree will lie two deep. */
static rw_status refuse_deep_references(rw_session *session, rw_node top) {
    depth_check job = {session, top, NULL};
    rw_excerpt excerpt;
    rw_excerpt_start(&excerpt, &session->document);
    rw_status status = RW_OK;
    for (rw_piece *record = &session->document.head;
         status == RW_OK && (record = rw_next_record(record));) {
        if (!memchr(record->text.start, '/', rw_span_length(record->text)) ||
            rw_lies_within(session->world, record->entry->node, top))
            continue;
        status = rw_excerpt_open(&excerpt, record);
        if (status == RW_OK)
            rw_map_references(session, &excerpt.fields, find_too_deep, &job);
        if (job.too_deep)
            status = rw_refuse(session, record->entry->node,
                               "it refers to '%s', which it could not reach inside the new prefab",
                               job.too_deep);
    }
    rw_excerpt_free(&excerpt);
    return status;
}

static const char *blank_outsider(void *context, const char *text) {
    const crossing *job = context;
    rw_node node = rw_sync_resolve(job->session, text, NULL);
    return rw_node_is_null(node) || rw_lies_within(job->session->world, node, job->top) ? NULL : "";
}

/* Gives what the instance's own record must say for the same node. */
static const char *name_from_scene(void *context, const char *text) {
    const crossing *job = context;
    rw_node node = rw_sync_resolve(job->session, text, NULL);
    if (!rw_lies_within(job->session->world, node, job->top))
        return NULL;
    return rw_node_equal(node, job->top)
               ? job->instance
               : rw_arena_format(&job->session->scratch, "%s/%s", job->instance, text);
}

/* A copy of one field's value, with its references mapped. */
static const rw_value *mapped_value(crossing *job, const rw_fields *fields, rw_field field,
                                    rw_reference_map *map) {
    rw_fields single = *fields;
    single.items = &field;
    single.count = 1;
    field.value = rw_value_copy(fields->arena, field.value);
    if (field.value)
        rw_map_references(job->session, &single, map, job);
    return field.value;
}

static rw_status hand_over(crossing job, rw_node node, rw_fields *from, rw_fields *instance) {
    const rw_world *world = job.session->world;
    const char *own_name =
        *rw_node_id(world, node) ? rw_node_id(world, node) : rw_node_name(world, node);
    const char *target = rw_node_equal(node, job.top) ? "" : own_name;
    for (uint32_t i = from->count; i-- > 0;) {
        if (i >= from->count || from->items[i].kind == RW_FIELD_PLACING ||
            rw_field_holds(&from->items[i]))
            continue;
        rw_field field = from->items[i];
        const rw_value *inside_only = mapped_value(&job, from, field, blank_outsider);
        if (!inside_only || rw_value_equal(inside_only, field.value))
            continue;
        if ((field.target && *field.target) || (!*target && !rw_node_equal(node, job.top)))
            return rw_refuse(
                job.session, node,
                "its '%s' refers to a node outside the new prefab, and no override could keep that",
                field.key);
        rw_fields_set(instance, target, rw_arena_format(instance->arena, "%s", field.key),
                      mapped_value(&job, from, field, name_from_scene));
        rw_fields_unset(from, field.target, field.key);
    }
    return RW_OK;
}

/* A prefab cannot refer to what lies outside it, so those values become the instance's overrides.
 */
static rw_status keep_outward_references(crossing job, rw_fragment *fragment, rw_fields *instance) {
    rw_excerpt excerpt;
    rw_excerpt_start(&excerpt, &fragment->document);
    rw_piece *record = &fragment->document.head;
    rw_status status = RW_OK;
    for (uint32_t i = 0; status == RW_OK && (record = rw_next_record(record)); i++) {
        status = rw_excerpt_open(&excerpt, record);
        if (status == RW_OK)
            status = hand_over(job, fragment->sources.items[i].piece->entry->node, &excerpt.fields,
                               instance);
        if (status == RW_OK)
            status = rw_excerpt_commit(&excerpt);
    }
    rw_excerpt_free(&excerpt);
    return status;
}

static rw_status put_instance(rw_session *session, rw_fragment *fragment, const char *path,
                              rw_piece **made) {
    rw_world *world = session->world;
    rw_node node = fragment->tops.items[0];
    const char *name = rw_node_name(world, node);
    const char *id = *rw_node_id(world, node) ? rw_node_id(world, node) : rw_new_id(session, name);
    const rw_value *parent;
    rw_status status = rw_reference_to(session, rw_node_parent(world, node), &parent);
    rw_fields fields = rw_new_record(session, id, name, path);
    if (status != RW_OK || session->scratch.failed)
        return status == RW_OK ? RW_NO_MEMORY : status;
    if (parent)
        rw_fields_set(&fields, NULL, "parent", parent);
    rw_transform local = rw_node_transform(world, node);
    rw_transform in_prefab = local;
    in_prefab.position = (rw_vec3){0, 0, 0};
    rw_write_transform(&fields, (const char *[3]){NULL}, &in_prefab, &local, 0);
    status = keep_outward_references((crossing){session, node, id}, fragment, &fields);
    if (status == RW_OK)
        status =
            rw_insert_record(session, fields.record, rw_owner_of(session, node).entry->piece, made);
    if (status == RW_OK)
        status = rw_remove_subtree(session, node);
    return status == RW_OK ? redirect_users(&(outward){session, fragment, id}) : status;
}

static rw_status choose_path(rw_session *session, const char *given, const char **path) {
    char clean[RW_PATH_SIZE];
    if (rw_path_clean(given, clean) != RW_OK || *clean == '\0')
        return rw_refuse(session, (rw_node){0}, "'%s' is not a file inside the project", given);
    bool has_extension = rw_path_is_toml_or_ron(clean);
    const char *extension = session->document.syntax == RW_SYNTAX_TOML ? ".toml" : ".prefab.ron";
    *path = rw_arena_format(&session->scratch, "%s%s%s",
                            has_extension || strchr(clean, '/') ? "" : "prefabs/", clean,
                            has_extension ? "" : extension);
    if (*path && rw_path_within("components", *path))
        return rw_refuse(session, (rw_node){0}, "'%s' would be taken for a component's schema",
                         *path);
    if (*path && rw_why_no_name_here(*path))
        return rw_refuse(session, (rw_node){0}, "Windows cannot hold the name '%s': %s", *path,
                         rw_why_no_name_here(*path));
    if (*path && !rw_library_is_free(session->library, *path))
        return rw_refuse(session, (rw_node){0}, "there is already a file '%s'", *path);
    return *path ? RW_OK : RW_NO_MEMORY;
}

rw_status rw_edit_make_prefab(rw_session *session, rw_node node, const char *path, rw_node *made) {
    rw_mark start = rw_command_begin(session);
    rw_buffer bytes = {.allocator = session->allocator};
    rw_piece *record = NULL;
    rw_fragment fragment;
    rw_status status = rw_fragment_take(&fragment, session, (rw_nodes){&node, 1}, RW_CUT_TO_ORIGIN);
    if (status == RW_OK)
        status = choose_path(session, path, &path);
    if (status == RW_OK)
        status = refuse_deep_references(session, node);
    if (status == RW_OK)
        status = put_instance(session, &fragment, path, &record);
    if (status == RW_OK)
        status = rw_document_encode_as(&fragment.document, path, &bytes);
    if (status == RW_OK)
        status = rw_session_put_file(session, path, rw_buffer_text(&bytes), bytes.length);
    rw_fragment_free(&fragment);
    rw_buffer_free(&bytes);
    status = rw_command_end(session, start, "Save as prefab", status);
    if (made)
        *made = status == RW_OK ? rw_session_node(session, (rw_ref){record, 0}) : (rw_node){0};
    return status;
}
