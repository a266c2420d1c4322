#include "core/scene/scripts.h"

#include "core/base/files.h"
#include "core/base/map.h"
#include "core/base/spelling.h"
#include "core/text/parse.h"
#include "core/text/write.h"

#include <math.h>

#define LIST(field, item_type)                                                                     \
    {                                                                                              \
        .name = #field, .type = (item_type), .offset = offsetof(rw_scripts, field),                \
        .flags = RW_PROPERTY_LIST                                                                  \
    }

static const rw_property properties[] = {
    LIST(sources, RW_TYPE_ASSET),
    LIST(params, RW_TYPE_STRING),
    {"flags", RW_TYPE_BOOL, offsetof(rw_scripts, enabled), .flags = RW_PROPERTY_LIST},
    LIST(classes, RW_TYPE_STRING),
    LIST(referent_names, RW_TYPE_STRING),
    LIST(referents, RW_TYPE_NODE),
};

rw_status rw_scripts_register(rw_world *world, const rw_component_def *callbacks,
                              rw_component *component) {
    rw_component_def def = *callbacks;
    def.key = "script";
    def.scope = RW_SCOPE_PRIVATE;
    def.size = sizeof(rw_scripts);
    def.properties = properties;
    def.property_count = RW_COUNT(properties);
    return rw_component_register(world, &def, component);
}

/* Scripts being edited: their lists are in the scratch, and borrow their items. */
typedef struct editor {
    rw_author *author;
    rw_scripts scripts;
    size_t script_room, referent_room;
} editor;

static bool move_list(rw_arena *scratch, rw_list *list, size_t item_size, size_t room) {
    void *items = rw_arena_alloc(scratch, room * item_size);
    if (items && list->count > 0)
        memcpy(items, list->items, list->count * item_size);
    list->items = items;
    return items != NULL;
}

static bool make_room_for_scripts(editor *edit, size_t count) {
    rw_arena *scratch = edit->author->reader.scratch;
    rw_scripts *scripts = &edit->scripts;
    if (count <= edit->script_room)
        return true;
    edit->script_room = 2 * count;
    return move_list(scratch, &scripts->sources, sizeof(char *), edit->script_room) &&
           move_list(scratch, &scripts->params, sizeof(char *), edit->script_room) &&
           move_list(scratch, &scripts->classes, sizeof(char *), edit->script_room) &&
           move_list(scratch, &scripts->enabled, sizeof(bool), edit->script_room);
}

static bool add_referent(editor *edit, const char *name, rw_node node) {
    rw_arena *scratch = edit->author->reader.scratch;
    rw_scripts *scripts = &edit->scripts;
    size_t count = scripts->referents.count;
    if (count >= edit->referent_room) {
        edit->referent_room = 2 * count + 4;
        if (!move_list(scratch, &scripts->referent_names, sizeof(char *), edit->referent_room) ||
            !move_list(scratch, &scripts->referents, sizeof(rw_node), edit->referent_room))
            return false;
    }
    ((const char **)scripts->referent_names.items)[scripts->referent_names.count++] = name;
    ((rw_node *)scripts->referents.items)[scripts->referents.count++] = node;
    return true;
}

static rw_status encode_node(editor *edit, rw_value *value) {
    int64_t index = (int64_t)edit->scripts.referents.count;
    rw_value *number = rw_value_new_int(edit->author->reader.scratch, index);
    if (!number || !add_referent(edit, "", value->node))
        return RW_NO_MEMORY;
    value->kind = RW_VALUE_ARRAY;
    value->tag = "Node";
    value->first = number;
    value->last = number;
    value->count = 1;
    return RW_OK;
}

static rw_status note_possible_referent(editor *edit, const rw_value *value) {
    rw_author *author = edit->author;
    const char *name = value->text;
    rw_node node;
    rw_status status = RW_OK;
    if (value->kind == RW_VALUE_INT)
        status = rw_read_text(&author->reader, value, "params", &name);
    if (status == RW_OK)
        status = rw_author_mention(author, name, value->start, true, &node);
    return status == RW_OK && !add_referent(edit, name, node) ? RW_NO_MEMORY : status;
}

/* Readies one parameter, which is the editor's own copy, to be written as text. */
static rw_status encode(editor *edit, const char *name, rw_value *value, int depth) {
    bool is_from_file = edit->author->source != NULL;
    if (value->kind == RW_VALUE_NODE)
        return encode_node(edit, value);
    if (is_from_file && value->kind == RW_VALUE_FLOAT && isnan(value->number))
        return rw_reader_refuse(&edit->author->reader, value, name, "must be a number, not nan");
    if (is_from_file && depth <= 1 &&
        (value->kind == RW_VALUE_STRING || value->kind == RW_VALUE_INT))
        return note_possible_referent(edit, value);
    rw_status status = RW_OK;
    for (rw_value *member = rw_value_first(value); member && status == RW_OK; member = member->next)
        status = encode(edit, name, member, depth + 1);
    return status;
}

static rw_value *parse_params(rw_arena *arena, const char *text) {
    size_t length = strlen(text);
    if (length == 0)
        return rw_value_new(arena, RW_VALUE_TABLE);
    rw_diagnostics unheard = {0};
    rw_source source = {.allocator = arena->allocator,
                        .diagnostics = &unheard,
                        .name = "params",
                        .text = rw_arena_alloc(arena, length + RW_FILE_PADDING),
                        .length = (uint32_t)length};
    if (!source.text)
        return NULL;
    memcpy(source.text, text, length);
    memset(source.text + length, 0, RW_FILE_PADDING);
    rw_value *table = NULL;
    rw_status status = rw_parse(&source, RW_SYNTAX_RON, NULL, arena, &table);
    source.text = NULL;
    rw_source_free(&source);
    return status == RW_OK ? table : NULL;
}

/* Gives each key the place of its first member, and the value of its last. */
static bool merge_repeats(rw_arena *scratch, rw_value *table) {
    enum {
        FEW = 16 /* which need no map, and so no memory */
    };
    rw_value **kept = rw_arena_alloc(scratch, table->count * sizeof(rw_value *));
    rw_map places = {0};
    rw_value merged = {.kind = RW_VALUE_TABLE};
    bool has_memory = kept != NULL;
    for (rw_value *member = table->first, *next; member && has_memory; member = next) {
        next = member->next;
        const uint32_t *place = rw_map_find(&places, member->key);
        if (table->count <= FEW) {
            rw_value_put(&merged, member->key, member);
        } else if (place) {
            member->next = kept[*place]->next;
            *kept[*place] = *member;
        } else {
            kept[merged.count] = member;
            has_memory = rw_map_put(scratch->allocator, &places, member->key, strlen(member->key),
                                    merged.count);
            rw_value_append(&merged, member->key, member);
        }
    }
    rw_map_free(scratch->allocator, &places);
    table->first = merged.first;
    table->last = merged.last;
    table->count = merged.count;
    return has_memory;
}

static rw_status merge_params(editor *edit, const rw_value *given, const char **text) {
    rw_author *author = edit->author;
    rw_arena *scratch = author->reader.scratch;
    if (given->kind == RW_VALUE_NULL || (rw_value_has_members(given) && !given->first))
        return RW_OK;
    if (given->kind != RW_VALUE_TABLE)
        return rw_reader_refuse(&author->reader, given, "script.params", "expected a table, not %s",
                                rw_value_kind_text(given));
    rw_value *table = parse_params(scratch, *text);
    for (const rw_value *member = given->first; member; member = member->next) {
        rw_value *copy = table ? rw_value_copy(scratch, member) : NULL;
        rw_status status = copy ? encode(edit, member->key, copy, 0) : RW_NO_MEMORY;
        if (status != RW_OK)
            return status;
        rw_value_append(table, copy->key, copy);
    }
    if (!merge_repeats(scratch, table))
        return RW_NO_MEMORY;
    rw_buffer *buffer = &author->library->text;
    rw_buffer_clear(buffer);
    rw_ron_value(buffer, table);
    *text = buffer->failed ? NULL : rw_arena_text(scratch, buffer->bytes, buffer->length);
    return *text ? RW_OK : RW_NO_MEMORY;
}

static rw_status read_member(editor *edit, const rw_value *member, size_t index) {
    static const char *const keys[] = {"source", "class", "params", "enabled"};
    const rw_reader *reader = &edit->author->reader;
    rw_scripts *scripts = &edit->scripts;
    if (rw_same_name(member->key, "source"))
        return rw_read_asset(reader, member, "script.source",
                             (const char **)scripts->sources.items + index);
    if (rw_same_name(member->key, "class"))
        return rw_read_text(reader, member, "script.class",
                            (const char **)scripts->classes.items + index);
    if (rw_same_name(member->key, "params"))
        return merge_params(edit, member, (const char **)scripts->params.items + index);
    if (rw_same_name(member->key, "enabled"))
        return rw_read_bool(reader, member, "script.enabled",
                            (bool *)scripts->enabled.items + index);
    rw_speller speller = {.typed = member->key};
    for (size_t i = 0; i < RW_COUNT(keys); i++)
        rw_speller_offer(&speller, keys[i]);
    rw_author_report(edit->author, RW_WARNING, member->key_start,
                     "script has no property '%.100s'%s", member->key, rw_speller_hint(&speller));
    return RW_OK;
}

static rw_status read_members(editor *edit, const rw_value *table, size_t index) {
    rw_status worst = RW_OK;
    for (const rw_value *member = table->first; member; member = member->next) {
        if (!rw_author_goes_on(&worst, read_member(edit, member, index)))
            break;
    }
    return worst;
}

static rw_status add_script(editor *edit, const rw_value *value) {
    const rw_reader *reader = &edit->author->reader;
    rw_scripts *scripts = &edit->scripts;
    size_t index = scripts->sources.count;
    if (!make_room_for_scripts(edit, index + 1))
        return RW_NO_MEMORY;
    const char **source = (const char **)scripts->sources.items + index;
    *source = "";
    ((const char **)scripts->params.items)[index] = "";
    ((const char **)scripts->classes.items)[index] = "";
    ((bool *)scripts->enabled.items)[index] = true;
    bool is_table = value->kind == RW_VALUE_TABLE;
    rw_status status = is_table ? read_members(edit, value, index)
                                : rw_read_asset(reader, value, "script", source);
    if (status == RW_OK && is_table && **source == '\0')
        return rw_reader_refuse(reader, value, "script", "it needs a source: the path of its file");
    if (status == RW_OK && **source) {
        scripts->sources.count++;
        scripts->params.count++;
        scripts->classes.count++;
        scripts->enabled.count++;
    }
    return status;
}

static rw_status commit(editor *edit, rw_scripts *scripts) {
    rw_ecs *ecs = rw_world_ecs(edit->author->reader.world);
    const rw_schema *schema = ecs->schemas.items[edit->author->library->script];
    if (!rw_schema_own(ecs, schema, &edit->scripts))
        return RW_NO_MEMORY;
    rw_schema_release(ecs, schema, scripts);
    *scripts = edit->scripts;
    return RW_OK;
}

rw_status rw_scripts_read(rw_author *author, const rw_value *value, bool append,
                          rw_scripts *scripts) {
    editor edit = {.author = author};
    if (append)
        edit.scripts = *scripts;
    rw_status worst = RW_OK;
    if (value->kind != RW_VALUE_ARRAY)
        worst = add_script(&edit, value);
    for (const rw_value *item = value->kind == RW_VALUE_ARRAY ? value->first : NULL; item;
         item = item->next) {
        if (!rw_author_goes_on(&worst, add_script(&edit, item)))
            break;
    }
    return worst == RW_OK ? commit(&edit, scripts) : worst;
}

rw_status rw_scripts_merge(rw_author *author, const rw_value *table, size_t index,
                           rw_scripts *scripts) {
    editor edit = {.author = author, .scripts = *scripts};
    if (!make_room_for_scripts(&edit, scripts->sources.count))
        return RW_NO_MEMORY;
    rw_status status = read_members(&edit, table, index);
    return status == RW_OK ? commit(&edit, scripts) : status;
}

static void decode(const rw_scripts *scripts, rw_value *value) {
    if (!rw_value_has_members(value))
        return;
    const rw_value *index = value->count == 1 ? value->first : NULL;
    if (value->tag && strcmp(value->tag, "Node") == 0 && index && index->kind == RW_VALUE_INT &&
        (uint64_t)index->integer < scripts->referents.count) {
        value->kind = RW_VALUE_NODE;
        value->tag = NULL;
        value->node = ((const rw_node *)scripts->referents.items)[index->integer];
        return;
    }
    for (rw_value *member = value->first; member; member = member->next)
        decode(scripts, member);
}

rw_value *rw_scripts_params(rw_arena *arena, const rw_scripts *scripts, size_t index) {
    rw_value *table = parse_params(arena, ((const char *const *)scripts->params.items)[index]);
    if (table)
        decode(scripts, table);
    return table;
}

rw_node rw_scripts_referent(const rw_scripts *scripts, const char *name) {
    const char *const *names = scripts->referent_names.items;
    const rw_node *nodes = scripts->referents.items;
    for (size_t i = scripts->referents.count; *name && i-- > 0;) {
        if (!rw_node_is_null(nodes[i]) && strcmp(names[i], name) == 0)
            return nodes[i];
    }
    return (rw_node){0};
}

rw_value *rw_scripts_to_value(rw_arena *arena, const rw_scripts *scripts) {
    rw_value *list = rw_value_new(arena, RW_VALUE_ARRAY);
    for (size_t i = 0; i < scripts->sources.count; i++) {
        rw_value *entry = rw_value_new(arena, RW_VALUE_TABLE);
        const char *class_name = rw_scripts_class(scripts, i);
        if (!rw_value_append(entry, "source",
                             rw_value_new_string(arena, rw_scripts_source(scripts, i))) ||
            (*class_name &&
             !rw_value_append(entry, "class", rw_value_new_string(arena, class_name))) ||
            !rw_value_append(entry, "enabled",
                             rw_value_new_bool(arena, rw_scripts_enabled(scripts, i))) ||
            !rw_value_append(entry, "params", rw_scripts_params(arena, scripts, i)) ||
            !rw_value_append(list, NULL, entry))
            return NULL;
    }
    return list;
}
