#include "authoring/commands/naming.h"

#include "core/base/hash.h"
#include "core/base/path.h"
#include "core/scene/overrides.h"

#include <stdlib.h>

static rw_symbol *symbol_of(const rw_session *session, const char *text) {
    return rw_symbol_find(&session->symbols, text, strlen(text));
}

const char *rw_new_id(rw_session *session, const char *name) {
    enum {
        LONGEST_STEM = 16,
        RANDOM_LETTERS = 8
    };
    static const char letters[] = "0123456789abcdefghjkmnpqrstvwxyz";
    char id[LONGEST_STEM + RANDOM_LETTERS + 2];
    size_t length = 0;
    for (const char *at = name ? name : ""; *at && length < LONGEST_STEM; at++) {
        if (((*at | 0x20) >= 'a' && (*at | 0x20) <= 'z') || (*at >= '0' && *at <= '9'))
            id[length++] = (char)(*at | 0x20);
    }
    id[length] = '-';
    length += length > 0;
    do {
        session->random += 0x9E3779B97F4A7C15U;
        uint64_t bits = rw_hash_word(0, session->random);
        for (size_t i = 0; i < RANDOM_LETTERS; i++, bits >>= 5)
            id[length + i] = letters[bits & 31];
    } while (rw_symbol_find(&session->symbols, id, length + RANDOM_LETTERS));
    return rw_arena_text(&session->scratch, id, length + RANDOM_LETTERS);
}

static bool is_taken(rw_session *session, rw_node parent, const char *name, const rw_map *taken) {
    bool is_path = *name == '\0' || strchr(name, '/') || strspn(name, ".") == strlen(name);
    return (taken && rw_map_find(taken, name)) ||
           (!is_path && !rw_node_is_null(rw_node_find(session->world, parent, name)));
}

const char *rw_free_name(rw_session *session, rw_node parent, const char *name,
                         const rw_map *taken) {
    size_t length = strlen(name);
    size_t stem = length;
    while (stem > 0 && length - stem < 9 && name[stem - 1] >= '0' && name[stem - 1] <= '9')
        stem--;
    long long number = stem < length ? strtoll(name + stem, NULL, 10) : 1;
    const char *free_name = name;
    /* The steps grow, so that a long run of numbered siblings is soon passed. */
    for (long tries = 0; *name && free_name && is_taken(session, parent, free_name, taken);
         tries++) {
        number += 1 + tries / 64 * (tries / 64);
        free_name = rw_arena_format(&session->scratch, "%.*s%0*lld", (int)stem, name,
                                    (int)(length - stem), number);
    }
    return free_name;
}

rw_status rw_require_node(rw_session *session, rw_node node, const char *verb, rw_owner *owner) {
    *owner = rw_owner_of(session, node);
    if (session->world_is_stale)
        return RW_NO_MEMORY;
    if (!owner->entry)
        return rw_refuse(session, node, "that node is not in the scene");
    if (verb && !owner->entry->piece)
        return rw_refuse(session, node, "the root cannot be %s", verb);
    if (verb && owner->member)
        return rw_refuse(session, node,
                         "it lies inside an instance of '%s', so it cannot be %s here; do that in "
                         "the prefab, or set its 'active' to false",
                         owner->entry->prefab->path, verb);
    return RW_OK;
}

rw_status rw_record_set(rw_session *session, rw_piece *record, const char *key,
                        const rw_value *value) {
    rw_excerpt excerpt;
    rw_excerpt_start(&excerpt, &session->document);
    rw_status status = rw_excerpt_open(&excerpt, record);
    if (status == RW_OK && value)
        rw_fields_set(&excerpt.fields, NULL, key, value);
    else if (status == RW_OK)
        rw_fields_unset(&excerpt.fields, NULL, key);
    if (status == RW_OK)
        status = rw_excerpt_commit(&excerpt);
    rw_excerpt_free(&excerpt);
    return status;
}

/* The record's id as its text spells it now, or NULL. */
static rw_status read_id(rw_session *session, rw_piece *record, const rw_value **id) {
    rw_excerpt excerpt;
    rw_excerpt_start(&excerpt, &session->document);
    rw_status status = rw_excerpt_parse(&excerpt, record);
    const rw_value *found = status == RW_OK ? rw_value_get(rw_excerpt_value(&excerpt), "id") : NULL;
    bool is_usable =
        found && (found->kind == RW_VALUE_INT || (found->kind == RW_VALUE_STRING && found->count));
    *id = is_usable ? rw_value_copy(&session->scratch, found) : NULL;
    rw_excerpt_free(&excerpt);
    return session->scratch.failed ? RW_NO_MEMORY : status;
}

static rw_status give_id(rw_session *session, rw_piece *record, const char *text,
                         const rw_value **id) {
    *id = text ? rw_value_new_string(&session->scratch, text) : NULL;
    return *id ? rw_record_set(session, record, "id", *id) : RW_NO_MEMORY;
}

static bool is_bearer(const rw_symbol *symbol, const rw_entry *entry) {
    return symbol && rw_symbol_bearer(symbol, NULL) == entry;
}

static rw_status reference_to_record(rw_session *session, rw_entry *entry,
                                     const rw_value **reference) {
    const rw_symbol *id = rw_entry_symbol(entry, RW_LINK_ID);
    const rw_symbol *name = rw_entry_symbol(entry, RW_LINK_NAME);
    rw_status status = read_id(session, entry->piece, reference);
    bool is_repeated =
        id && !is_bearer(id, entry) && *reference &&
        ((*reference)->kind == RW_VALUE_INT || strcmp((*reference)->text, id->text) == 0);
    if (status != RW_OK || (*reference && !is_repeated))
        return status;
    if (!is_bearer(name, entry))
        return give_id(session, entry->piece, rw_new_id(session, name ? name->text : NULL),
                       reference);
    *reference = rw_value_new_string(&session->scratch, name->text);
    return *reference ? RW_OK : RW_NO_MEMORY;
}

const char *rw_label_in_prefab(const rw_prefab *prefab, uint32_t index) {
    const char *labels[] = {prefab->compiled.nodes[index].id, prefab->compiled.nodes[index].name};
    for (size_t i = 0; i < RW_COUNT(labels) && index < prefab->own_count; i++) {
        if (labels[i] && rw_prefab_find_node(prefab, labels[i], strlen(labels[i])) == index)
            return labels[i];
    }
    return NULL;
}

static rw_status require_label(rw_session *session, rw_node node, const char **label) {
    rw_owner owner = rw_owner_of(session, node);
    const rw_prefab *prefab = owner.entry->prefab;
    *label = rw_label_in_prefab(prefab, owner.member - 1);
    if (*label)
        return RW_OK;
    if (owner.member > prefab->own_count)
        return rw_refuse(session, node,
                         "it lies inside an instance within '%s', and a scene reaches only one "
                         "level into a prefab; change it in that file",
                         prefab->path);
    return rw_refuse(session, node, "it has no id or name of its own in '%s'; give it an id there",
                     prefab->path);
}

rw_status rw_reference_to(rw_session *session, rw_node node, const rw_value **reference) {
    rw_owner owner;
    const char *label = NULL;
    *reference = NULL;
    rw_status status = rw_require_node(session, node, NULL, &owner);
    if (status == RW_OK && owner.member)
        status = require_label(session, node, &label);
    if (status != RW_OK || !owner.entry->piece)
        return status;
    status = reference_to_record(session, owner.entry, reference);
    const rw_value *outer = *reference;
    if (status != RW_OK || !label || !outer)
        return status;
    if (outer->kind == RW_VALUE_STRING && strchr(outer->text, '/'))
        return rw_refuse(session, node, "its instance needs an id without a slash");
    const char *text =
        outer->kind == RW_VALUE_INT
            ? rw_arena_format(&session->scratch, "%lld/%s", (long long)outer->integer, label)
            : rw_arena_format(&session->scratch, "%s/%s", outer->text, label);
    *reference = text ? rw_value_new_string(&session->scratch, text) : NULL;
    return *reference ? RW_OK : RW_NO_MEMORY;
}

static bool addresses(const rw_entry *entry, const char *target, uint32_t member) {
    uint32_t root = entry->prefab ? entry->prefab->compiled.root : 0;
    uint32_t wanted = member ? member - 1 : root;
    if (*target == '\0' || !entry->prefab)
        return *target == '\0' && !member;
    return wanted != 0 && rw_prefab_find_node(entry->prefab, target, strlen(target)) == wanted;
}

static bool concerns(const rw_field *field, const char *key) {
    return strcmp(field->key, key) == 0 || rw_key_is_within(field->key, key) ||
           (rw_field_holds(field) && rw_key_is_within(key, field->key)) ||
           (rw_key_is_rotation(key) && rw_key_is_rotation(field->key));
}

rw_status rw_choose_target(rw_session *session, rw_node node, const rw_fields *fields,
                           const char *key, const char **target) {
    rw_owner owner = rw_owner_of(session, node);
    bool is_own = !owner.member && (rw_node_key(key) || strcmp(key, "id") == 0 ||
                                    strcmp(key, "parent") == 0 || strcmp(key, "prefab") == 0);
    *target = NULL;
    for (uint32_t i = 0; owner.entry->is_instance && i < fields->count; i++) {
        const rw_field *field = &fields->items[i];
        if (concerns(field, key) && field->target &&
            addresses(owner.entry, field->target, owner.member))
            *target = field->target;
        is_own |= concerns(field, key) && !field->target && !owner.member;
    }
    if (*target || is_own || !owner.entry->is_instance)
        return RW_OK;
    *target = "";
    return owner.member ? require_label(session, node, target) : RW_OK;
}

/* Other files may override a node of this one by its name. */
static bool may_be_a_prefab(const rw_session *session) {
    const char *path = session->file->path;
    return !rw_path_within("scenes", path) || rw_ends_with(path, ".prefab.ron");
}

typedef struct renaming {
    const char *old, *new;
} renaming;

static const char *follow_renaming(void *context, const char *text) {
    const renaming *names = context;
    return strcmp(text, names->old) == 0 ? names->new : NULL;
}

/* A node with no id takes the name as its id, which no other file can tell from it. */
rw_status rw_protect_name(rw_session *session, const char *name) {
    const rw_symbol *symbol = symbol_of(session, name);
    rw_entry *bearer = rw_symbol_bearer(symbol, NULL);
    if (!bearer || symbol->first[RW_LINK_ID] ||
        (!symbol->first[RW_LINK_USE] && !may_be_a_prefab(session)))
        return RW_OK;
    const rw_value *id;
    rw_status status = read_id(session, bearer->piece, &id);
    if (status != RW_OK || !id)
        return status == RW_OK ? give_id(session, bearer->piece, name, &id) : status;
    const rw_symbol *own = rw_entry_symbol(bearer, RW_LINK_ID);
    if (own && !is_bearer(own, bearer))
        status = give_id(session, bearer->piece, name, &id);
    renaming names = {name, id && id->kind == RW_VALUE_STRING ? id->text : own ? own->text : name};
    for (const rw_symbol_link *use = symbol->first[RW_LINK_USE]; use && status == RW_OK;
         use = use->next) {
        if (strcmp(names.old, names.new) != 0)
            status = rw_remap_record(session, use->entry->piece, follow_renaming, &names);
    }
    return status;
}

/* The last child's own last child, and so on, while each stands later in the file. */
rw_piece *rw_last_piece_under(const rw_session *session, rw_node parent) {
    const rw_world *world = session->world;
    rw_piece *last = rw_owner_of(session, parent).entry->piece;
    for (uint32_t slot = parent.index; last && world->links[slot].first;) {
        slot = world->links[world->links[slot].first].previous;
        rw_piece *piece = session->owners.items[slot].entry->piece;
        last = piece->order > last->order ? piece : last;
    }
    return last;
}
