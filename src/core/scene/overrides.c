#include "core/scene/overrides.h"

#include "core/base/path.h"
#include "core/base/spelling.h"

#include <stdio.h>
#include <stdlib.h>

uint32_t rw_instance_index(const rw_prefab_instance *instance, uint32_t index) {
    uint32_t root = instance->prefab->compiled.root;
    if (instance->first_inner == 0)
        return index;
    /* Node 0 is the root too where the prefab has several, and otherwise stands above it. */
    if (index == root || index == 0)
        return instance->root;
    return instance->first_inner + index - 1 - (root != 0 && index > root);
}

uint32_t rw_prefab_find_node(const rw_prefab *prefab, const char *text, size_t length) {
    uint32_t found = rw_prefab_look_up(prefab, text, length);
    return found & RW_REPEATED ? 0 : found;
}

/* `{ key = member }`, at the place of the override. */
static rw_value *wrap(rw_arena *scratch, const char *key, const rw_value *member) {
    rw_value *table = rw_value_new(scratch, RW_VALUE_TABLE);
    if (!member || !rw_value_append(table, key, rw_arena_copy(scratch, member, sizeof *member)))
        return NULL;
    table->key_start = member->key_start;
    table->start = member->start;
    return table;
}

/* Cuts `*path` at its first dot, and gives the part before it. */
static const char *take_part(char **path) {
    char *part = *path;
    char *dot = strchr(part, '.');
    *path = dot ? dot + 1 : NULL;
    if (dot)
        *dot = '\0';
    return part;
}

static void warn_of_lost_target(rw_author *author, const rw_value *override, const char *kind,
                                const char *name, const char *hint) {
    rw_author_report(author, RW_WARNING, override->key_start,
                     "the override '%.200s' has no effect: the prefab has no %s '%.200s' there%s",
                     override->key, kind, name, hint);
}

/* A script keeps its parameters as one text. So overrides of single ones wait, and go in together.
 */
typedef struct waiting_params {
    rw_template_node *node;
    size_t script;
    rw_value params;
    struct waiting_params *next; /* of the same node */
} waiting_params;

typedef struct overriding {
    rw_author *author;
    rw_map places; /* in `waiting`, by the bytes of a node's address */
    RW_ARRAY(waiting_params *) waiting;
} overriding;

static const uint32_t *place_of(const overriding *job, const rw_template_node *node) {
    return rw_map_get(&job->places, (const void *)&node, sizeof(void *));
}

static waiting_params **waiting_of(const overriding *job, const rw_template_node *node) {
    const uint32_t *place = place_of(job, node);
    return place ? &job->waiting.items[*place] : NULL;
}

static rw_status put_off_param(overriding *job, rw_template_node *node, size_t script,
                               const char *name, const rw_value *value) {
    rw_arena *scratch = job->author->reader.scratch;
    const uint32_t *place = place_of(job, node);
    waiting_params *first = place ? job->waiting.items[*place] : NULL;
    waiting_params *found = first;
    while (found && found->script != script)
        found = found->next;
    if (!found) {
        waiting_params fresh = {node, script, {.kind = RW_VALUE_TABLE}, first};
        found = rw_arena_copy(scratch, &fresh, sizeof fresh);
        if (!found)
            return RW_NO_MEMORY;
        if (place)
            job->waiting.items[*place] = found;
        else if (!rw_array_push(scratch->allocator, &job->waiting, found) ||
                 !rw_map_put(scratch->allocator, &job->places, (const void *)&found->node,
                             sizeof(void *), job->waiting.count - 1))
            return RW_NO_MEMORY;
    }
    return rw_value_append(&found->params, name, rw_arena_copy(scratch, value, sizeof *value))
               ? RW_OK
               : RW_NO_MEMORY;
}

/* `first` may be NULL. */
static rw_status apply_waiting(rw_author *author, waiting_params **first) {
    rw_status worst = RW_OK;
    for (; first && *first; *first = (*first)->next) {
        const rw_value *table = wrap(author->reader.scratch, "params", &(*first)->params);
        rw_part *part = rw_template_edit_part(rw_world_ecs(author->reader.world), author->arena,
                                              (*first)->node, author->library->script);
        if (!rw_author_goes_on(&worst,
                               table && part
                                   ? rw_scripts_merge(author, table, (*first)->script, part->data)
                                   : RW_NO_MEMORY))
            break;
    }
    return worst;
}

static bool has_stem(const char *path, const char *name) {
    char stem[RW_PATH_SIZE];
    char wanted[RW_PATH_SIZE];
    rw_path_stem(path, stem);
    snprintf(wanted, sizeof wanted, "%.*s", (int)strcspn(name, "#"), name);
    return rw_same_letters(stem, name) || rw_same_letters(stem, wanted);
}

bool rw_scripts_find(const rw_scripts *scripts, const char *name, size_t *index) {
    const char *number = name ? strchr(name, '#') : NULL;
    long long wanted = number ? strtoll(number + 1, NULL, 10) : 1;
    for (*index = 0; scripts && *index < scripts->sources.count; ++*index) {
        if (!name || (has_stem(rw_scripts_source(scripts, *index), name) && --wanted <= 0))
            return true;
    }
    return false;
}

static bool starts_with_script_property(const char *path) {
    char name[16];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(path, "."), path);
    return rw_same_name(name, "params") || rw_same_name(name, "enabled") ||
           rw_same_name(name, "source") || rw_same_name(name, "class");
}

size_t rw_override_stem_length(const char *path) {
    size_t length = 0;
    for (const char *part = path; !starts_with_script_property(part); part = path + length + 1) {
        length = (size_t)(part - path) + strcspn(part, ".");
        if (path[length] == '\0')
            break;
    }
    return length;
}

bool rw_override_gives_script(const char *name, const rw_value *value) {
    const rw_value *source =
        value->kind == RW_VALUE_TABLE ? rw_value_get_loosely(value, "source") : value;
    char clean[RW_PATH_SIZE];
    return source && source->kind == RW_VALUE_STRING &&
           rw_path_clean(source->text, clean) == RW_OK && has_stem(clean, name);
}

/* `path` is `[STEM.]params.NAME`, `[STEM.]enabled` or a start of those. */
static rw_status override_script(overriding *job, rw_template_node *node, char *path,
                                 const rw_value *override) {
    rw_author *author = job->author;
    rw_arena *scratch = author->reader.scratch;
    size_t length = rw_override_stem_length(path);
    const char *stem = length ? path : NULL;
    if (stem) {
        bool is_all = path[length] == '\0';
        path[length] = '\0';
        path = is_all ? NULL : path + length + 1;
    }
    const char *property = path ? take_part(&path) : NULL;
    const rw_part *old = rw_template_part(node, author->library->script);
    size_t index = 0;
    bool is_new = !rw_scripts_find(old ? old->data : NULL, stem, &index);
    if (is_new && (property || !stem || !rw_override_gives_script(stem, override))) {
        warn_of_lost_target(author, override, stem ? "script" : "component", stem ? stem : "script",
                            "");
        return RW_OK;
    }
    if (path && rw_same_name(property, "params"))
        return put_off_param(job, node, index, path, override);
    rw_status status = apply_waiting(author, waiting_of(job, node));
    if (status != RW_OK)
        return status;
    const rw_value *value = path ? wrap(scratch, path, override) : override;
    if (property || override->kind == RW_VALUE_STRING)
        value = wrap(scratch, property ? property : "source", value);
    rw_part *part = rw_template_edit_part(rw_world_ecs(author->reader.world), author->arena, node,
                                          author->library->script);
    if (!value || !part)
        return RW_NO_MEMORY;
    if (value->kind != RW_VALUE_TABLE)
        return rw_reader_refuse(&author->reader, value, override->key,
                                "expected a path or a table, not %s", rw_value_kind_text(value));
    return is_new ? rw_scripts_read(author, value, true, part->data)
                  : rw_scripts_merge(author, value, index, part->data);
}

/* TOML reads an unquoted `script.params.speed = 2` as tables within tables. */
static rw_status override_scripts_by_table(overriding *job, rw_template_node *node,
                                           const rw_value *table) {
    rw_status worst = RW_OK;
    for (const rw_value *member = table->first; member; member = member->next) {
        char *path = rw_arena_string(job->author->reader.scratch, member->key);
        if (!rw_author_goes_on(&worst,
                               path ? override_script(job, node, path, member) : RW_NO_MEMORY))
            break;
    }
    return worst;
}

/* Why no override can have this key, or NULL. */
static const char *refusal_of_key(const char *key, const char *rest, const rw_value *override) {
    if (rw_same_name(key, "parent"))
        return "a node cannot be moved inside an instance; move it in the prefab";
    if (rw_same_name(key, "id") || rw_same_name(key, "prefab") || rw_same_name(key, "overrides"))
        return "an override cannot change which nodes an instance has; change the prefab";
    if (!rest && rw_value_is_none(override))
        return "an override cannot delete anything; set a node's 'active' or a component's "
               "'enabled' to false";
    if (rest && (rw_same_name(key, "rotation_degrees") || rw_same_name(key, "rotation_euler") ||
                 rw_same_name(key, "rotation") || rw_same_name(key, "rot")))
        return "a rotation is overridden whole";
    return NULL;
}

static rw_status override_node(overriding *job, rw_template_node *node, char *path,
                               const rw_value *override) {
    rw_author *author = job->author;
    const char *key = take_part(&path);
    if (path && rw_same_name(key, "transform") && strchr(path, '.'))
        key = take_part(&path);
    const char *refusal = refusal_of_key(key, path, override);
    if (refusal)
        return rw_reader_refuse(&author->reader, override, override->key, "%s", refusal);
    rw_component component = rw_component_find(author->library->world, key);
    if (component == author->library->script && path)
        return override_script(job, node, path, override);
    if (component == author->library->script && override->kind == RW_VALUE_TABLE &&
        !rw_value_get_loosely(override, "source"))
        return override_scripts_by_table(job, node, override);
    if (!path) {
        rw_status status = apply_waiting(author, waiting_of(job, node));
        return status == RW_OK ? rw_author_apply_key(author, node, key, override) : status;
    }
    if (component && !rw_template_part(node, component)) {
        warn_of_lost_target(author, override, "component", key, "");
        return RW_OK;
    }
    const rw_value *table = wrap(author->reader.scratch, path, override);
    return table ? rw_author_apply_key(author, node, key, table) : RW_NO_MEMORY;
}

static rw_status complain_of_node(rw_author *author, const rw_prefab *prefab, const char *id,
                                  const rw_value *override) {
    const char *slash = strchr(id, '/');
    if (slash && rw_prefab_find_node(prefab, id, (size_t)(slash - id)))
        return rw_reader_refuse(&author->reader, override, override->key,
                                "an override reaches one level: it names a node of '%s' by its id "
                                "alone, and one for a nested instance belongs in that file",
                                prefab->path);
    if (rw_prefab_look_up(prefab, id, strlen(id)))
        return rw_reader_refuse(&author->reader, override, override->key,
                                "several nodes of '%s' are called '%.200s'; give each its own id",
                                prefab->path, id);
    rw_speller speller = {.typed = id};
    rw_author_offer_nodes(author, prefab, &speller);
    warn_of_lost_target(author, override, "node", id, rw_speller_hint(&speller));
    return RW_OK;
}

static rw_status apply_override(overriding *job, const rw_prefab_instance *instance,
                                const rw_value *override) {
    rw_author *author = job->author;
    char *path = rw_arena_string(author->reader.scratch, override->key);
    if (!path)
        return RW_NO_MEMORY;
    char *slash = strrchr(path, '/');
    if (!slash)
        return override_node(job, &instance->nodes[instance->root], path, override);
    *slash = '\0';
    uint32_t target = rw_prefab_find_node(instance->prefab, path, strlen(path));
    if (!target)
        return complain_of_node(author, instance->prefab, path, override);
    return override_node(job, &instance->nodes[rw_instance_index(instance, target)], slash + 1,
                         override);
}

rw_status rw_apply_overrides(rw_author *author, const rw_prefab_instance *instance,
                             const rw_value *overrides) {
    if (overrides->kind == RW_VALUE_NULL || (rw_value_has_members(overrides) && !overrides->first))
        return RW_OK;
    if (overrides->kind != RW_VALUE_TABLE)
        return rw_reader_refuse(&author->reader, overrides, "overrides", "expected a table, not %s",
                                rw_value_kind_text(overrides));
    overriding job = {.author = author};
    rw_status worst = RW_OK;
    bool goes_on = true;
    for (const rw_value *member = overrides->first; member && goes_on; member = member->next)
        goes_on = rw_author_goes_on(&worst, apply_override(&job, instance, member));
    for (uint32_t i = 0; i < job.waiting.count && goes_on; i++)
        goes_on = rw_author_goes_on(&worst, apply_waiting(author, &job.waiting.items[i]));
    rw_map_free(author->reader.scratch->allocator, &job.places);
    rw_array_free(author->reader.scratch->allocator, &job.waiting);
    return worst;
}
