#include "scene/floptle.h"

#include "base/maths.h"
#include "base/path.h"
#include "text/parse.h"

/* A value of the wrong type is passed on as it is, for the native reader to complain of. */
typedef struct importer {
    rw_arena *arena;
    const rw_value *at; /* the place that new values are said to come from */
    bool out_of_memory;
    const char *project_folder;
    const rw_value *record;
    rw_value *node;
} importer;

bool rw_floptle_is_node(const rw_value *record) {
    if (rw_value_get(record, "id") || rw_value_get(record, "components"))
        return false;
    return rw_value_get(record, "matter") || rw_value_get(record, "scripts") ||
           rw_value_get(rw_value_get(record, "transform"), "translation");
}

bool rw_floptle_is_scene(const rw_value *root) {
    bool is_ron_struct = !root->tag && root->style == RW_STYLE_PARENTHESES;
    return is_ron_struct && rw_value_get(rw_value_get(root, "lighting"), "direction");
}

/* The member, unless it is None. */
static const rw_value *field(const rw_value *table, const char *key) {
    const rw_value *member = rw_value_get(table, key);
    return member && member->kind != RW_VALUE_NULL ? member : NULL;
}

static bool flag(const rw_value *table, const char *key, bool otherwise) {
    const rw_value *member = field(table, key);
    return member && member->kind == RW_VALUE_BOOL ? member->boolean : otherwise;
}

static double number(const rw_value *table, const char *key, double otherwise) {
    rw_value_number(field(table, key), &otherwise);
    return otherwise;
}

static bool is_named(const rw_value *value, const char *name) {
    if (!value)
        return false;
    const char *own = value->kind == RW_VALUE_STRING ? value->text : value->tag;
    return own && strcmp(own, name) == 0;
}

static rw_value *put(importer *import, rw_value *container, const char *key, rw_value *made) {
    if (!made || !container) {
        import->out_of_memory = true;
        return NULL;
    }
    made->key_start = import->at->key_start;
    made->start = import->at->start;
    rw_value_append(container, key, made);
    return made;
}

static rw_value *put_table(importer *import, rw_value *container, const char *key) {
    return put(import, container, key, rw_value_new(import->arena, RW_VALUE_TABLE));
}

static void put_text(importer *import, rw_value *table, const char *key, const char *text) {
    put(import, table, key, text ? rw_value_new_string(import->arena, text) : NULL);
}

static void put_number(importer *import, rw_value *table, const char *key, double value) {
    put(import, table, key, rw_value_new_float(import->arena, value));
}

static void put_bool(importer *import, rw_value *table, const char *key, bool value) {
    put(import, table, key, rw_value_new_bool(import->arena, value));
}

static void put_vector(importer *import, rw_value *table, const char *key, rw_vec3 vector) {
    double numbers[] = {vector.x, vector.y, vector.z};
    put(import, table, key, rw_value_new_numbers(import->arena, NULL, numbers, 3));
}

/* Does nothing for NULL. */
static void pass_on(importer *import, rw_value *table, const char *key, const rw_value *value) {
    if (value && !rw_value_append(table, key, rw_arena_copy(import->arena, value, sizeof *value)))
        import->out_of_memory = true;
}

static void keep_unknown(importer *import, rw_value *table, const char *name,
                         const rw_value *value) {
    char *key = rw_arena_format(import->arena, "floptle_%s", name);
    import->out_of_memory |= !key;
    if (key)
        pass_on(import, table, key, value);
}

static bool read_vector(const rw_value *value, rw_vec3 *vector) {
    return value && value->kind == RW_VALUE_ARRAY && value->count == 3 &&
           rw_value_number(value->first, &vector->x) &&
           rw_value_number(value->first->next, &vector->y) &&
           rw_value_number(value->last, &vector->z);
}

/* Floptle's colours may be brighter than white. */
static void put_color(importer *import, rw_value *table, const char *key, const rw_value *value,
                      double alpha) {
    rw_vec3 color;
    if (!read_vector(value, &color)) {
        pass_on(import, table, key, value);
        return;
    }
    double channels[] = {color.x, color.y, color.z, alpha};
    for (size_t i = 0; i < RW_COUNT(channels); i++)
        channels[i] = fmin(fmax(channels[i], 0), 1);
    put(import, table, key, rw_value_new_numbers(import->arena, NULL, channels, 4));
}

static double to_srgb(double linear) {
    linear = fmin(fmax(linear, 0), 1);
    return linear <= 0.0031308 ? 12.92 * linear : fmin(1.055 * pow(linear, 1 / 2.4) - 0.055, 1);
}

/* For the sky and the ambient light, which are amounts of light. Read as sRGB, they would be black.
 */
static void put_light(importer *import, rw_value *table, const char *key, rw_vec3 linear) {
    put_vector(import, table, key,
               (rw_vec3){to_srgb(linear.x), to_srgb(linear.y), to_srgb(linear.z)});
}

/* The sizes of a primitive, for its `shape` and for its `collider`. */
static void describe_primitive(importer *import, rw_value *table, const rw_value *shape,
                               bool is_solid) {
    if (is_named(shape, "Sphere")) {
        put_text(import, table, "kind", "ball");
        put_number(import, table, "radius", 0.85);
    } else if (is_named(shape, "Capsule")) {
        put_text(import, table, "kind", "capsule");
    } else if (is_named(shape, "Plane") && is_solid) {
        put_vector(import, table, "half_extents", (rw_vec3){0.7, 0.7, 0.01});
    } else if (is_named(shape, "Plane")) {
        put_text(import, table, "kind", "plane");
        put_text(import, table, "facing", "z");
        put_vector(import, table, "half_extents", (rw_vec3){0.7, 0.7, 0});
    } else if (!shape || is_named(shape, "Cube")) {
        put_vector(import, table, "half_extents", (rw_vec3){0.7, 0.7, 0.7});
    } else {
        pass_on(import, table, "kind", shape);
    }
}

static void describe_visibility(importer *import, rw_value *table) {
    pass_on(import, table, "visible", field(import->record, "visible"));
    pass_on(import, table, "cast_shadow", field(import->record, "cast_shadow"));
}

static void import_primitive(importer *import, const rw_value *matter) {
    rw_value *shape = put_table(import, import->node, "shape");
    describe_primitive(import, shape, field(matter, "shape"), false);
    describe_visibility(import, shape);
    const rw_value *material = field(import->record, "material");
    const rw_value *color = field(material, "color");
    put_color(import, import->node, "color", color ? color : field(matter, "color"),
              number(material, "alpha", 1));
}

static void put_asset(importer *import, rw_value *table, const char *key, const rw_value *path) {
    size_t length = strlen(import->project_folder);
    if (path && path->kind == RW_VALUE_STRING && length > 0 &&
        strncmp(path->text, import->project_folder, length) == 0 && path->text[length] == '/')
        put_text(import, table, key, path->text + length + 1);
    else
        pass_on(import, table, key, path);
}

static void import_mesh(importer *import, const rw_value *matter) {
    rw_value *renderer = put_table(import, import->node, "mesh_renderer");
    put_asset(import, renderer, "mesh", field(matter, "asset_path"));
    put_bool(import, renderer, "centered", true);
    describe_visibility(import, renderer);
}

static void import_camera(importer *import, const rw_value *matter) {
    rw_value *camera = put_table(import, import->node, "camera");
    put_number(import, camera, "fov",
               round(number(matter, "fov_y", 1.0472) / RW_DEGREE * 1e3) / 1e3);
    put_bool(import, camera, "active", flag(matter, "active", false));
}

static void import_point_light(importer *import, const rw_value *matter) {
    rw_value *light = put_table(import, import->node, "light");
    put_color(import, light, "color", field(matter, "color"), 1);
    put_number(import, light, "intensity", number(matter, "intensity", 1));
    put_number(import, light, "range", number(matter, "range", 10));
}

static void import_matter(importer *import, const rw_value *matter) {
    const char *kind = matter->kind == RW_VALUE_STRING ? matter->text : matter->tag;
    if (is_named(matter, "Primitive"))
        import_primitive(import, matter);
    else if (is_named(matter, "Mesh"))
        import_mesh(import, matter);
    else if (is_named(matter, "Camera"))
        import_camera(import, matter);
    else if (is_named(matter, "PointLight"))
        import_point_light(import, matter);
    else if (!is_named(matter, "Empty"))
        keep_unknown(import, import->node, kind ? kind : "matter", matter);
}

/* Of two pairs with one name, the first is taken. */
static void import_pairs(importer *import, rw_value *params, rw_map *taken, const rw_value *pairs) {
    for (const rw_value *pair = pairs && pairs->kind == RW_VALUE_ARRAY ? pairs->first : NULL; pair;
         pair = pair->next) {
        if (pair->kind != RW_VALUE_ARRAY || pair->count != 2 ||
            pair->first->kind != RW_VALUE_STRING)
            continue;
        const char *name = pair->first->text;
        if (rw_map_get(taken, name, strlen(name)))
            continue;
        import->out_of_memory |=
            !rw_map_put(import->arena->allocator, taken, name, strlen(name), 0);
        pass_on(import, params, name, pair->last);
    }
}

static void import_params(importer *import, rw_value *params, const rw_value *script) {
    rw_map taken = {0};
    import_pairs(import, params, &taken, field(script, "refs"));
    import_pairs(import, params, &taken, field(script, "strs"));
    import_pairs(import, params, &taken, field(script, "params"));
    rw_map_free(import->arena->allocator, &taken);
}

static void import_scripts(importer *import, const rw_value *scripts) {
    if (scripts->kind != RW_VALUE_ARRAY) {
        keep_unknown(import, import->node, "scripts", scripts);
        return;
    }
    rw_value *list = scripts->first ? put(import, import->node, "script",
                                          rw_value_new(import->arena, RW_VALUE_ARRAY))
                                    : NULL;
    for (const rw_value *script = scripts->first; script; script = script->next) {
        const rw_value *kind = field(script, "kind");
        import->at = kind ? kind : script;
        rw_value *entry = put_table(import, list, NULL);
        if (kind && kind->kind == RW_VALUE_STRING)
            put_text(import, entry, "source",
                     rw_arena_format(import->arena, "scripts/%s.lua", kind->text));
        pass_on(import, entry, "enabled", field(script, "enabled"));
        import_params(import, put_table(import, entry, "params"), script);
    }
}

/* In Floptle only a box follows the node's scale; in Rowan every collider does. */
static void describe_body_collider(importer *import, rw_value *collider, const rw_value *body) {
    rw_vec3 scale = {1, 1, 1};
    read_vector(field(field(import->record, "transform"), "scale"), &scale);
    double across = fmax(fmax(fabs(scale.x), fabs(scale.z)), 1e-6);
    double along = fmax(fabs(scale.y), 1e-6);
    if (flag(body, "boxed", false)) {
        pass_on(import, collider, "half_extents", field(body, "half_extents"));
    } else if (flag(body, "capsule", false)) {
        put_text(import, collider, "kind", "capsule");
        put_number(import, collider, "radius", number(body, "radius", 0.5) / across);
        put_number(import, collider, "height", number(body, "height", 2) / along);
    } else {
        put_text(import, collider, "kind", "ball");
        put_number(import, collider, "radius", number(body, "radius", 0.5) / fmax(across, along));
    }
    put_number(import, collider, "friction", number(body, "friction", 0.3));
    pass_on(import, collider, "restitution", field(body, "restitution"));
}

static void import_rigidbody(importer *import, const rw_value *rigidbody) {
    rw_value *body = put_table(import, import->node, "body");
    pass_on(import, body, "kind", field(rigidbody, "mode"));
    pass_on(import, body, "mass", field(rigidbody, "mass"));
    pass_on(import, body, "gravity", field(rigidbody, "gravity"));
    pass_on(import, body, "lock_position", field(rigidbody, "lock_pos"));
    pass_on(import, body, "lock_rotation", field(rigidbody, "lock_rot"));
    describe_body_collider(import, put_table(import, import->node, "collider"), rigidbody);
}

static void import_collidable(importer *import, const rw_value *collidable) {
    const rw_value *matter = field(import->record, "matter");
    if (collidable->kind != RW_VALUE_BOOL || !collidable->boolean ||
        field(import->record, "rigidbody") || rw_value_get(import->node, "collider"))
        return;
    if (is_named(matter, "Primitive"))
        describe_primitive(import, put_table(import, import->node, "collider"),
                           field(matter, "shape"), true);
    else if (is_named(matter, "Mesh"))
        put_text(import, put_table(import, import->node, "collider"), "kind", "mesh");
    else
        keep_unknown(import, import->node, collidable->key, collidable);
}

static void import_trigger(importer *import, const rw_value *trigger) {
    if (trigger->kind != RW_VALUE_BOOL || trigger->boolean)
        pass_on(import, import->node, "trigger", trigger);
}

static void import_as_is(importer *import, const rw_value *member) {
    pass_on(import, import->node, member->key, member);
}

/* A shape or a mesh has already taken these. */
static void import_visibility(importer *import, const rw_value *member) {
    const rw_value *matter = field(import->record, "matter");
    if (!is_named(matter, "Primitive") && !is_named(matter, "Mesh"))
        keep_unknown(import, import->node, member->key, member);
}

static const struct {
    const char *key;
    void (*run)(importer *import, const rw_value *member);
} node_fields[] = {
    {"name", import_as_is},
    {"transform", import_as_is},
    {"parent", import_as_is},
    {"layer", import_as_is},
    {"tags", import_as_is},
    {"matter", import_matter},
    {"scripts", import_scripts},
    {"rigidbody", import_rigidbody},
    {"collidable", import_collidable},
    {"mesh_collider", import_collidable},
    {"trigger", import_trigger},
    {"visible", import_visibility},
    {"cast_shadow", import_visibility},
};

static void import_field(importer *import, const rw_value *member) {
    import->at = member;
    for (size_t i = 0; i < RW_COUNT(node_fields); i++) {
        if (strcmp(member->key, node_fields[i].key) == 0) {
            node_fields[i].run(import, member);
            return;
        }
    }
    keep_unknown(import, import->node, member->key, member);
}

static void import_skybox(importer *import, rw_author *author, const rw_value *skybox,
                          rw_template_node *top) {
    rw_component component = rw_component_find(author->library->world, "lighting");
    import->at = skybox;
    rw_value *lighting = rw_value_new(import->arena, RW_VALUE_TABLE);
    rw_vec3 color = {1, 1, 1};
    rw_vec3 tint = {1, 1, 1};
    read_vector(field(skybox, "color"), &color);
    read_vector(field(skybox, "tint"), &tint);
    put_light(import, lighting, "background",
              (rw_vec3){color.x * tint.x, color.y * tint.y, color.z * tint.z});
    if (!lighting ||
        (component && rw_author_apply_component(author, top, component, lighting) == RW_NO_MEMORY))
        import->out_of_memory = true;
}

rw_value *rw_floptle_import_node(rw_author *author, rw_arena *arena, const rw_value *record,
                                 rw_template_node *top) {
    importer import = {.arena = arena,
                       .project_folder = rw_path_name(author->library->real_root),
                       .record = record,
                       .node = rw_value_new(arena, RW_VALUE_TABLE)};
    if (!import.node)
        return NULL;
    import.node->start = record->start;
    for (const rw_value *member = record->first; member; member = member->next) {
        if (member->kind != RW_VALUE_NULL)
            import_field(&import, member);
    }
    if (is_named(field(record, "matter"), "Skybox"))
        import_skybox(&import, author, field(record, "matter"), top);
    return import.out_of_memory ? NULL : import.node;
}

static void import_lighting(importer *import, rw_value *scene, const rw_value *given) {
    rw_value *lighting = put_table(import, scene, "lighting");
    rw_value *rest = rw_value_new(import->arena, RW_VALUE_TABLE);
    put_number(import, lighting, "directional_intensity", number(given, "intensity", 1));
    for (const rw_value *member = given->first; member; member = member->next) {
        rw_vec3 vector;
        import->at = member;
        if (strcmp(member->key, "direction") == 0 && read_vector(member, &vector)) {
            put_vector(import, lighting, "directional_direction", rw_vec3_times(vector, -1));
        } else if (strcmp(member->key, "color") == 0) {
            put_color(import, lighting, "directional_color", member, 1);
        } else if (strcmp(member->key, "ambient") == 0 && read_vector(member, &vector)) {
            put_light(import, lighting, "ambient_color", vector);
            put_number(import, lighting, "ambient_intensity", 1);
        } else if (strcmp(member->key, "intensity") != 0) {
            pass_on(import, rest, member->key, member);
        }
    }
    import->at = given;
    if (!rest || rest->first)
        put(import, scene, "floptle_lighting", rest);
}

rw_value *rw_floptle_import_scene(rw_arena *arena, const rw_value *root) {
    importer import = {.arena = arena};
    rw_value *scene = rw_value_new(arena, RW_VALUE_TABLE);
    for (const rw_value *member = root->first; scene && member; member = member->next) {
        import.at = member;
        if (strcmp(member->key, "lighting") == 0 && member->kind == RW_VALUE_TABLE)
            import_lighting(&import, scene, member);
        else if (member->kind != RW_VALUE_NULL)
            pass_on(&import, scene, member->key, member);
    }
    return import.out_of_memory ? NULL : scene;
}
