#include "engine/operations/reference.h"

#include "core/ecs/convert.h"
#include "core/text/write.h"
#include "engine/state.h"

static bool put_text(rw_arena *arena, rw_value *table, const char *key, const char *text) {
    return !text || rw_value_append(table, key, rw_value_new_string(arena, text));
}

static rw_value *describe_components(const rw_ecs *ecs, rw_arena *arena, rw_scope scope) {
    rw_value *table = rw_value_new(arena, RW_VALUE_TABLE);
    for (uint32_t i = 1; i < ecs->schemas.count; i++) {
        const rw_schema *schema = ecs->schemas.items[i];
        if (schema->def.scope == scope &&
            !rw_value_append(table, schema->def.key, rw_schema_to_value(arena, schema)))
            return NULL;
    }
    return table;
}

static rw_value *describe_parameter(rw_arena *arena, const rw_api_parameter *parameter) {
    rw_value *table = rw_value_new(arena, RW_VALUE_TABLE);
    bool fine = put_text(arena, table, "name", parameter->name) &&
                put_text(arena, table, "type", parameter->type_text) &&
                rw_value_append(table, "optional", rw_value_new_bool(arena, parameter->optional));
    return fine ? table : NULL;
}

static rw_value *describe_entry(rw_arena *arena, const rw_api_entry *entry) {
    static const char *const forms[] = {"function", "method", "property"};
    rw_value *table = rw_value_new(arena, RW_VALUE_TABLE);
    rw_value *parameters = rw_value_new(arena, RW_VALUE_ARRAY);
    /* A name is as a script writes it: after a node or a vector, or on its own. */
    bool is_qualified =
        *entry->owner && entry->form != RW_API_METHOD && strcmp(entry->owner, "Node") != 0;
    const char *name =
        is_qualified ? rw_arena_format(arena, "%s.%s", entry->owner, entry->name) : entry->name;
    bool fine = name && put_text(arena, table, "name", name) &&
                put_text(arena, table, "owner", entry->owner) &&
                put_text(arena, table, "form", forms[entry->form]) &&
                put_text(arena, table, "signature", entry->row->signature) &&
                rw_value_append(table, "parameters", parameters);
    for (uint32_t i = 0; fine && i < entry->parameter_count; i++)
        fine = rw_value_append(parameters, NULL, describe_parameter(arena, &entry->parameters[i]));
    if (fine && entry->result.type != RW_API_NONE)
        fine = rw_value_append(table, "result", describe_parameter(arena, &entry->result));
    if (fine && entry->has_reason)
        fine = rw_value_append(table, "has_reason", rw_value_new_bool(arena, true));
    const char *function = entry->row->c;
    fine = fine && rw_value_append(table, "c",
                                   function ? rw_value_new_string(arena, function)
                                            : rw_value_new(arena, RW_VALUE_NULL));
    return fine && put_text(arena, table, "doc", entry->row->doc) ? table : NULL;
}

void rw_reference_json(const rw_engine *engine, rw_buffer *out) {
    const rw_ecs *ecs = &engine->world->ecs;
    rw_arena arena = {.allocator = out->allocator};
    rw_value *root = rw_value_new(&arena, RW_VALUE_TABLE);
    rw_value *api = rw_value_new(&arena, RW_VALUE_ARRAY);
    bool fine =
        rw_value_append(root, "components", describe_components(ecs, &arena, RW_SCOPE_NODE)) &&
        rw_value_append(root, "scene", describe_components(ecs, &arena, RW_SCOPE_SCENE)) &&
        rw_value_append(root, "api", api);
    for (uint32_t i = 0; fine && i < engine->api.count; i++)
        fine = rw_value_append(api, NULL, describe_entry(&arena, &engine->api.items[i]));
    if (fine)
        rw_json_value(out, root, (rw_json_options){.indented = true});
    rw_buffer_add_char(out, '\n');
    out->failed |= !fine;
    rw_arena_free(&arena);
}

/* In a Markdown table a bar ends the cell, even within code. */
static void add_cell_text(rw_buffer *out, const char *text) {
    for (; text && *text; text++) {
        if (*text == '|')
            rw_buffer_add_char(out, '\\');
        rw_buffer_add_char(out, *text == '\n' ? ' ' : *text);
    }
}

static void add_type(rw_buffer *out, const rw_property *property) {
    if (property->flags & RW_PROPERTY_LIST)
        rw_buffer_add_text(out, "list of ");
    if (!property->options)
        rw_buffer_add_text(out, rw_type_name(property->type));
    for (size_t i = 0; property->options && property->options[i]; i++)
        rw_buffer_format(out, "%s`%s`", i ? ", " : "", property->options[i]);
    if (property->flags & RW_PROPERTY_POSITIVE)
        rw_buffer_add_text(out, ", above 0");
    if (property->flags & RW_PROPERTY_MIN) {
        rw_buffer_add_text(out, ", at least ");
        rw_json_double(out, property->min);
    }
    if (property->flags & RW_PROPERTY_MAX) {
        rw_buffer_add_text(out, ", at most ");
        rw_json_double(out, property->max);
    }
}

static void add_property(rw_buffer *out, const rw_property *property, const void *defaults) {
    rw_buffer_format(out, "| `%s`%s%s%s | ", property->name,
                     property->flags & RW_PROPERTY_SHORTHAND ? " (shorthand)" : "",
                     property->flags & RW_PROPERTY_READONLY ? " (read-only)" : "",
                     property->given_offset ? " (optional)" : "");
    add_type(out, property);
    rw_buffer_add_text(out, " | `");
    rw_arena arena = {.allocator = out->allocator};
    rw_value *value = rw_property_to_value(&arena, property, defaults);
    if (value)
        rw_json_value(out, value, (rw_json_options){0});
    out->failed |= !value;
    rw_arena_free(&arena);
    rw_buffer_add_text(out, "` | ");
    add_cell_text(out, property->doc);
    rw_buffer_add_text(out, " |\n");
}

static void add_component(rw_buffer *out, const rw_component_def *def) {
    rw_buffer_format(out, "\n## `%s`\n\n%s", def->key,
                     def->doc ? def->doc : "One of the game's own.");
    if (def->scope == RW_SCOPE_SCENE)
        rw_buffer_add_text(out, " It is a key of the scene, not of a node.");
    for (size_t i = 0; def->aliases && def->aliases[i]; i++)
        rw_buffer_format(out, " Also read as `%s`.", def->aliases[i]);
    rw_buffer_add_char(out, '\n');
    if (def->property_count > 0)
        rw_buffer_add_text(out, "\n| Property | Type | Default | |\n|---|---|---|---|\n");
    for (size_t i = 0; i < def->property_count; i++)
        add_property(out, &def->properties[i], def->defaults);
}

void rw_reference_components_page(const rw_engine *engine, rw_buffer *out) {
    const rw_ecs *ecs = &engine->world->ecs;
    rw_buffer_add_text(out, "# Components\n\n`rowan schema --components` writes this page. Every "
                            "component also has `enabled`.\n");
    for (uint32_t i = 1; i < ecs->schemas.count; i++) {
        if (ecs->schemas.items[i]->def.scope != RW_SCOPE_PRIVATE)
            add_component(out, &ecs->schemas.items[i]->def);
    }
}

void rw_reference_api_page(const rw_engine *engine, rw_buffer *out) {
    rw_buffer_add_text(out,
                       "# Script API\n\n`rowan schema --api` writes this page. A `?` marks what "
                       "may be nil. Every name also works in camelCase.\n");
    const char *heading = "";
    for (uint32_t i = 0; i < engine->api.count; i++) {
        const rw_api_entry *entry = &engine->api.items[i];
        if (strcmp(entry->heading, heading) != 0)
            rw_buffer_format(out, "\n## %s\n\n| | |\n|---|---|\n", entry->heading);
        heading = entry->heading;
        if (!entry->row->doc)
            continue;
        rw_buffer_add_text(out, "| `");
        add_cell_text(out, entry->row->signature);
        rw_buffer_add_text(out, "` | ");
        add_cell_text(out, entry->row->doc);
        bool is_readonly = entry->form == RW_API_PROPERTY && entry->row->run && !entry->row->write;
        rw_buffer_add_text(out, is_readonly ? " Read-only. |\n" : " |\n");
    }
}
