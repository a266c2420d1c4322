#include "core/scene/dialects/floptle.h"

#include "core/base/color.h"
#include "core/base/maths.h"
#include "core/base/path.h"
#include "core/scene/dialects/floptle_import.h"

/* A native node may have an id and a translation too, but none of the others. */
bool rw_floptle_is_node(const rw_value *record) {
    if (rw_value_get(record, "components"))
        return false;
    return rw_value_get(record, "matter") || rw_value_get(record, "scripts") ||
           rw_value_get(record, "parent_id") ||
           (!rw_value_get(record, "id") &&
            rw_value_get(rw_value_get(record, "transform"), "translation"));
}

bool rw_floptle_is_scene(const rw_value *root) {
    bool is_ron_struct = !root->tag && root->style == RW_STYLE_PARENTHESES;
    return is_ron_struct && rw_value_get(rw_value_get(root, "lighting"), "direction");
}

static double encoded(double linear) {
    return fmin(rw_to_srgb(fmax(linear, 0)), 1);
}

/* For the sky and the ambient light, which are amounts of light. Read as sRGB, they would be black.
 */
static void put_light(rw_import *import, rw_value *table, const char *key, rw_vec3 linear) {
    rw_import_put_vector(import, table, key,
                         (rw_vec3){encoded(linear.x), encoded(linear.y), encoded(linear.z)});
}

/* Of two pairs with one name, the first is taken. */
static void import_pairs(rw_import *import, rw_value *params, rw_map *taken,
                         const rw_value *pairs) {
    for (const rw_value *pair = pairs && pairs->kind == RW_VALUE_ARRAY ? pairs->first : NULL; pair;
         pair = pair->next) {
        if (pair->kind != RW_VALUE_ARRAY || pair->count != 2 ||
            pair->first->kind != RW_VALUE_STRING)
            continue;
        const char *name = pair->first->text;
        if (rw_map_find(taken, name))
            continue;
        import->out_of_memory |=
            !rw_map_put(import->arena->allocator, taken, name, strlen(name), 0);
        rw_import_pass_on(import, params, name, pair->last);
    }
}

static void import_params(rw_import *import, rw_value *params, const rw_value *script) {
    rw_map taken = {0};
    import_pairs(import, params, &taken, rw_floptle_field(script, "refs"));
    import_pairs(import, params, &taken, rw_floptle_field(script, "strs"));
    import_pairs(import, params, &taken, rw_floptle_field(script, "params"));
    rw_map_free(import->arena->allocator, &taken);
}

static void import_scripts(rw_import *import, const rw_value *scripts) {
    if (scripts->kind != RW_VALUE_ARRAY) {
        rw_import_keep_unknown(import, import->node, "scripts", scripts);
        return;
    }
    rw_value *list = scripts->first ? rw_import_put(import, import->node, "script",
                                                    rw_value_new(import->arena, RW_VALUE_ARRAY))
                                    : NULL;
    for (const rw_value *script = scripts->first; script; script = script->next) {
        const rw_value *kind = rw_floptle_field(script, "kind");
        import->at = kind ? kind : script;
        rw_value *entry = rw_import_put_table(import, list, NULL);
        if (kind && kind->kind == RW_VALUE_STRING)
            rw_import_put_text(import, entry, "source",
                               rw_arena_format(import->arena, "scripts/%s.lua", kind->text));
        rw_import_pass_on(import, entry, "enabled", rw_floptle_field(script, "enabled"));
        import_params(import, rw_import_put_table(import, entry, "params"), script);
        rw_import_keep_others(import, "script", script, "kind enabled params refs strs");
    }
}

static void import_trigger(rw_import *import, const rw_value *trigger) {
    if (trigger->kind != RW_VALUE_BOOL || trigger->boolean)
        rw_import_pass_on(import, import->node, "trigger", trigger);
}

static void import_as_is(rw_import *import, const rw_value *member) {
    rw_import_pass_on(import, import->node, member->key, member);
}

/* A shape or a mesh has already taken these. */
static void import_visibility(rw_import *import, const rw_value *member) {
    const rw_value *matter = rw_floptle_field(import->record, "matter");
    if (!rw_floptle_is_named(matter, "Primitive") && !rw_floptle_is_named(matter, "Mesh"))
        rw_import_keep_unknown(import, import->node, member->key, member);
}

static void import_net(rw_import *import, const rw_value *net) {
    rw_value *networked = rw_import_put_table(import, import->node, "networked");
    rw_import_pass_on(import, networked, "transform", rw_floptle_field(net, "transform"));
    rw_import_pass_on(import, networked, "predicted", rw_floptle_field(net, "predicted"));
    if (rw_floptle_flag(net, "animator", false)) {
        rw_value *keys = rw_value_new(import->arena, RW_VALUE_ARRAY);
        rw_import_put_text(import, rw_import_put(import, networked, "components", keys), NULL,
                           "animator");
    }
    rw_import_keep_others(
        import, "net", net,
        "transform predicted animator interp=1 physics=0 rollback=0 always_relevant");
}

static void import_disabled(rw_import *import, const rw_value *disabled) {
    if (disabled->kind == RW_VALUE_BOOL)
        rw_import_put_bool(import, import->node, "active", !disabled->boolean);
    else
        rw_import_pass_on(import, import->node, "active", disabled);
}

/* It wins over the older `parent`, and becomes an index like that. */
static void import_parent_id(rw_import *import, const rw_value *id) {
    if (import->parent_index >= 0)
        rw_import_put(import, import->node, "parent",
                      rw_value_new_int(import->arena, import->parent_index));
    else
        rw_import_keep_unknown(import, import->node, "unknown_parent_id", id);
}

static void import_parent(rw_import *import, const rw_value *index) {
    if (import->parent_index < 0)
        import_as_is(import, index);
}

static const struct {
    const char *key;
    void (*run)(rw_import *import, const rw_value *member);
} node_fields[] = {
    {"name", import_as_is},
    {"transform", import_as_is},
    {"id", import_as_is},
    {"parent", import_parent},
    {"parent_id", import_parent_id},
    {"disabled", import_disabled},
    {"layer", import_as_is},
    {"tags", import_as_is},
    {"matter", rw_import_matter},
    {"material", rw_import_material},
    {"particles", rw_import_particles},
    {"attachment", rw_import_attachment},
    {"scripts", import_scripts},
    {"rigidbody", rw_import_rigidbody},
    {"collidable", rw_import_collidable},
    {"mesh_collider", rw_import_collidable},
    {"audio", rw_import_audio},
    {"net", import_net},
    {"ui", rw_import_ui},
    {"ui_layer", rw_import_ui_layer},
    {"trigger", import_trigger},
    {"visible", import_visibility},
    {"cast_shadow", import_visibility},
    {"tint", import_visibility},
};

static void import_field(rw_import *import, const rw_value *member) {
    import->at = member;
    for (size_t i = 0; i < RW_COUNT(node_fields); i++) {
        if (strcmp(member->key, node_fields[i].key) == 0) {
            node_fields[i].run(import, member);
            return;
        }
    }
    rw_import_keep_unknown(import, import->node, member->key, member);
}

static void import_skybox(rw_import *import, rw_author *author, const rw_value *skybox,
                          rw_template_node *top) {
    rw_component component = rw_component_find(author->library->world, "lighting");
    import->at = skybox;
    rw_value *lighting = rw_value_new(import->arena, RW_VALUE_TABLE);
    rw_vec3 color = {0.5, 0.5, 0.52};
    rw_vec3 tint = {1, 1, 1};
    rw_floptle_vector(rw_floptle_field(skybox, "color"), &color);
    rw_floptle_vector(rw_floptle_field(skybox, "tint"), &tint);
    put_light(import, lighting, "background",
              (rw_vec3){color.x * tint.x, color.y * tint.y, color.z * tint.z});
    if (!lighting ||
        (component && rw_author_apply_component(author, top, component, lighting) == RW_NO_MEMORY))
        import->out_of_memory = true;
}

rw_value *rw_floptle_import_node(rw_author *author, rw_arena *arena, const rw_value *record,
                                 int64_t parent_index, rw_template_node *top) {
    rw_import import = {.arena = arena,
                        .project_folder = rw_path_name(author->library->real_root),
                        .record = record,
                        .parent_index = parent_index,
                        .node = rw_value_new(arena, RW_VALUE_TABLE)};
    if (!import.node)
        return NULL;
    import.node->start = record->start;
    for (const rw_value *member = record->first; member; member = member->next) {
        if (member->kind != RW_VALUE_NULL)
            import_field(&import, member);
    }
    if (rw_floptle_is_named(rw_floptle_field(record, "matter"), "Skybox"))
        import_skybox(&import, author, rw_floptle_field(record, "matter"), top);
    return import.out_of_memory ? NULL : import.node;
}

static void import_lighting(rw_import *import, rw_value *scene, const rw_value *given) {
    rw_value *lighting = rw_import_put_table(import, scene, "lighting");
    rw_value *rest = rw_value_new(import->arena, RW_VALUE_TABLE);
    rw_import_put_number(import, lighting, "directional_intensity",
                         rw_floptle_number(given, "intensity", 1));
    for (const rw_value *member = given->first; member; member = member->next) {
        rw_vec3 vector;
        import->at = member;
        if (strcmp(member->key, "direction") == 0 && rw_floptle_vector(member, &vector)) {
            rw_import_put_vector(import, lighting, "directional_direction",
                                 rw_vec3_times(vector, -1));
        } else if (strcmp(member->key, "color") == 0) {
            rw_import_put_color(import, lighting, "directional_color", member, 1);
        } else if (strcmp(member->key, "ambient") == 0 && rw_floptle_vector(member, &vector)) {
            put_light(import, lighting, "ambient_color", vector);
            rw_import_put_number(import, lighting, "ambient_intensity", 1);
        } else if (strcmp(member->key, "intensity") != 0) {
            rw_import_pass_on(import, rest, member->key, member);
        }
    }
    import->at = given;
    if (!rest || rest->first)
        rw_import_put(import, scene, "floptle_lighting", rest);
}

rw_value *rw_floptle_import_scene(rw_arena *arena, const rw_value *root) {
    rw_import import = {.arena = arena};
    rw_value *scene = rw_value_new(arena, RW_VALUE_TABLE);
    for (const rw_value *member = root->first; scene && member; member = member->next) {
        import.at = member;
        if (strcmp(member->key, "lighting") == 0 && member->kind == RW_VALUE_TABLE)
            import_lighting(&import, scene, member);
        else if (member->kind != RW_VALUE_NULL)
            rw_import_pass_on(&import, scene, member->key, member);
    }
    return import.out_of_memory ? NULL : scene;
}
