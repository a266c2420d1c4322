#include "editor/changes.h"

#include "authoring/document/fields.h"
#include "core/base/path.h"
#include "core/scene/scripts.h"
#include "editor/log.h"
#include "editor/properties.h"
#include "editor/selection.h"

bool rw_play_allows(rw_editor *editor, const char *what) {
    if (editor->game) {
        const char *message =
            rw_editor_format(editor, "%s must wait until Play has stopped%s", what,
                             strstr(what, "Placing") ? "; in a game, scripts call spawn()" : "");
        rw_console_report(editor, &(rw_diagnostic){.severity = RW_WARNING, .message = message});
    }
    return !editor->game;
}

void rw_begin_gesture(rw_editor *editor, const char *label) {
    if (!editor->is_in_gesture)
        rw_session_begin_group(editor->session, label);
    editor->is_in_gesture = true;
}

void rw_end_gesture(rw_editor *editor) {
    if (editor->is_in_gesture)
        rw_session_end_group(editor->session);
    editor->is_in_gesture = false;
}

static void set_tags(rw_world *world, rw_node node, rw_list tags) {
    for (const char *tag; (tag = rw_node_next_tag(world, node, &(uint32_t){0}));)
        rw_node_remove_tag(world, node, tag);
    for (size_t i = 0; i < tags.count; i++)
        rw_node_add_tag(world, node, ((const char *const *)tags.items)[i]);
}

/* The scene's own reader makes sense of the value, on a node that has nothing else. */
static void change_live_key(rw_author *author, rw_node node, const char *key,
                            const rw_value *value) {
    rw_world *world = author->library->world;
    rw_template_node read = rw_template_blank_node();
    read.local = rw_node_transform(world, node);
    if (rw_author_apply_key(author, &read, key, value) == RW_OK && !author->failed) {
        if (strcmp(key, "name") == 0)
            rw_node_set_name(world, node, read.name);
        else if (strcmp(key, "tags") == 0)
            set_tags(world, node, read.tags);
        else if (strcmp(key, "layer") == 0)
            rw_node_set_layer(world, node, read.layer);
        else if (strcmp(key, "active") == 0)
            rw_node_set_active(world, node, !read.own_traits);
        else if (strcmp(key, "when_paused") == 0)
            rw_node_set_when_paused(world, node, read.own_traits);
        else
            rw_node_set_transform(world, node, &read.local);
    }
    rw_template_release_node(&world->ecs, &read);
}

static size_t index_of_script(const rw_scripts *scripts, const char *stem) {
    size_t index = 0;
    for (char own[RW_PATH_SIZE]; index < scripts->sources.count; index++) {
        rw_path_stem(rw_scripts_source(scripts, index), own);
        if (strcmp(own, stem) == 0)
            break;
    }
    return index;
}

/* `table` has the properties, or for scripts a table for one stem. */
static void change_live_component(rw_author *author, rw_node node, rw_component component,
                                  const rw_value *table) {
    rw_world *world = author->library->world;
    const rw_schema *schema = rw_ecs_schema(&world->ecs, component);
    const void *old = rw_node_get(world, node, component);
    bool enabled = !old || rw_node_enabled(world, node, component);
    rw_component_room data;
    memcpy(&data, old ? old : schema->def.defaults, schema->def.size);
    rw_schema_retain(schema, &data);
    rw_scripts *scripts = (rw_scripts *)&data;
    size_t index =
        component == author->library->script ? index_of_script(scripts, table->first->key) : 0;
    if (component != author->library->script)
        rw_read_component(&author->reader, schema, table, &data, &enabled);
    else if (index < scripts->sources.count)
        rw_scripts_merge(author, table->first, index, scripts);
    else
        rw_scripts_read(author, table->first, true, scripts);
    if (!author->failed && rw_node_set(world, node, component, &data) == RW_OK)
        rw_node_set_enabled(world, node, component, enabled);
    rw_schema_release(&world->ecs, schema, &data);
}

static bool change_live(rw_editor *editor, rw_node node, const char *key, const rw_value *value) {
    const char *parts[RW_MAX_KEY_PARTS];
    size_t count = rw_key_split(&editor->frame, key, parts);
    rw_component component = count ? rw_component_find(editor->world, parts[0]) : 0;
    if (!value)
        return count == 1 && component ? rw_node_remove(editor->world, node, component) == RW_OK
                                       : rw_play_allows(editor, "That");
    for (size_t i = count; value && i-- > 1;) {
        rw_value *table = rw_value_new(&editor->frame, RW_VALUE_TABLE);
        value =
            rw_value_append(table, parts[i], rw_arena_copy(&editor->frame, value, sizeof *value))
                ? table
                : NULL;
    }
    rw_author author;
    rw_author_init(&author, rw_engine_library(editor->game), &editor->frame, NULL);
    if (value && component)
        change_live_component(&author, node, component, value);
    else if (value)
        change_live_key(&author, node, key, value);
    if (author.failed)
        rw_editor_say(editor, RW_INK_ERROR, "%s", author.first_fault);
    rw_arena_reset(author.reader.scratch);
    rw_author_free(&author);
    editor->viewport.drawn_signature = 0;
    return !author.failed;
}

bool rw_change(rw_editor *editor, rw_node node, const char *key, const rw_value *value) {
    if (value && strcmp(key, "rotation_degrees") == 0)
        editor->last_angles = rw_value_vector(value);
    if (editor->game)
        return change_live(editor, node, key, value);
    rw_begin_gesture(editor, key);
    rw_status status = value ? rw_edit_set(editor->session, node, key, value)
                             : rw_edit_unset(editor->session, node, key);
    editor->restless_frames = 2;
    return status == RW_OK;
}

void rw_change_selected(rw_editor *editor, const char *key, const rw_value *value) {
    rw_nodes nodes = rw_inspected(editor);
    for (uint32_t i = 0; i < nodes.count && rw_change(editor, nodes.items[i], key, value); i++)
        continue;
}

void rw_change_transform(rw_editor *editor, rw_node node, const rw_transform *local) {
    if (editor->game) {
        rw_node_set_transform(editor->world, node, local);
        editor->viewport.drawn_signature = 0;
    } else {
        rw_edit_set_transform(editor->session, node, local);
    }
}

rw_nodes rw_inspected(rw_editor *editor) {
    rw_node root = rw_world_root(editor->world);
    if (rw_selected(editor).count > 0 && !rw_is_selected(editor, root))
        return rw_selected(editor);
    const rw_node *kept = rw_arena_copy(&editor->frame, &root, sizeof root);
    return (rw_nodes){kept, kept != NULL};
}
