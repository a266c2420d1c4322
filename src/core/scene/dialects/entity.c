/* Imports `[[entity]]` TOML. A value of the wrong type, and a key that the dialect does not have,
 * are passed on as they are, for the native reader to judge. */
#include "core/scene/dialects/import.h"

typedef struct entity {
    rw_importer *importer;
    rw_author *author;
    rw_arena *arena;
    rw_value *given; /* with what its asset keys stand for; each member goes once it is imported */
    rw_value *node;
    bool out_of_memory;
} entity;

/* What a key such as `shader_asset` or `shader_id` names. A material may use the others. */
static const struct asset_kind {
    const char *name;
    const char *keys[7];
} asset_kinds[] = {
    {"model", {"model", "model_size", "radius", "rings", "slices"}},
    {"shader", {"shader_vs", "shader_fs"}},
    {"texture", {"texture"}},
    {"material", {"shader_vs", "shader_fs", "texture", "uv_scale", "uv_offset", "uv_rotation"}},
};

static rw_value *take(entity *from, const char *key) {
    rw_value *member = key ? (rw_value *)rw_value_get(from->given, key) : NULL;
    if (member)
        rw_value_remove(from->given, member);
    return member;
}

/* A new value that is said to come from where `origin` stands. */
static rw_value *placed(rw_value *made, const rw_value *origin) {
    if (made) {
        made->key_start = origin->key_start;
        made->start = origin->start;
    }
    return made;
}

static rw_value *table_in(entity *from, rw_value *outer, const char *key, const rw_value *origin) {
    rw_value *table = (rw_value *)rw_value_get(outer, key);
    if (table)
        return table;
    table = placed(rw_value_new(from->arena, RW_VALUE_TABLE), origin);
    return rw_value_append(outer, key, table) ? table : NULL;
}

/* Moves a key of the entity into a component, if it is there. */
static void move_into(entity *from, const char *key, const char *component, const char *property) {
    rw_value *value = take(from, key);
    if (value)
        rw_value_append(table_in(from, from->node, component, value), property, value);
}

static void remember(entity *from, const struct asset_kind *kind, const char *key) {
    rw_arena *kept = &from->author->texts;
    rw_importer *importer = from->importer;
    rw_value *table = rw_value_new(kept, RW_VALUE_TABLE);
    for (const char *const *name = kind->keys; *name; name++) {
        const rw_value *value = rw_value_get(from->given, *name);
        if (value)
            rw_value_append(table, *name, rw_value_copy(kept, value));
    }
    from->out_of_memory |= kept->failed ||
                           !rw_array_push(kept->allocator, &importer->loaded, table) ||
                           !rw_map_keep(kept, &importer->keys, key, importer->loaded.count - 1);
}

static bool has_any(const entity *from, const struct asset_kind *kind) {
    bool has = false;
    for (const char *const *name = kind->keys; *name; name++)
        has |= rw_value_get(from->given, *name) != NULL;
    return has;
}

/* What the entity gives itself wins over what the key stands for. */
static void share_asset(entity *from, const struct asset_kind *kind, const char *suffix) {
    const rw_value *named = take(from, rw_arena_format(from->arena, "%s_%s", kind->name, suffix));
    const char *text;
    if (!named || rw_read_text(&from->author->reader, named, named->key, &text) != RW_OK)
        return;
    const char *key = rw_arena_format(from->arena, "%s %s", named->key, text);
    const uint32_t *known = key ? rw_map_find(&from->importer->keys, key) : NULL;
    const rw_value *loaded = known ? from->importer->loaded.items[*known] : NULL;
    for (const rw_value *value = loaded ? loaded->first : NULL; value; value = value->next) {
        if (!rw_value_get(from->given, value->key))
            rw_value_append(from->given, value->key, rw_value_copy(from->arena, value));
    }
    if (!loaded && key && has_any(from, kind))
        remember(from, kind, key);
    else if (!loaded)
        rw_author_report(from->author, RW_WARNING, named->start,
                         "%s: no earlier entity has loaded a %s as '%.200s'", named->key,
                         kind->name, text);
}

static void import_identity(entity *from) {
    rw_value_append(from->node, "id", take(from, "id"));
    rw_value *tag = take(from, "tag");
    if (tag && !rw_value_get(from->given, "name"))
        rw_value_append(from->node, "name", rw_value_copy(from->arena, tag));
    rw_value *tags = tag ? placed(rw_value_new(from->arena, RW_VALUE_ARRAY), tag) : NULL;
    if (rw_value_append(tags, NULL, tag))
        rw_value_append(from->node, "tags", tags);
}

static void import_turn(entity *from, const char *key, const char *native) {
    rw_value *turn = take(from, key);
    double angles[3] = {0, 0, 0};
    if (rw_value_number(turn, &angles[1])) {
        rw_value *vector = placed(rw_value_new_numbers(from->arena, NULL, angles, 3), turn);
        if (vector)
            placed(vector->first->next, turn);
        turn = vector;
    }
    rw_value_append(from->node, native, turn);
}

static void import_color(entity *from) {
    rw_value *color = take(from, "color");
    if (color && color->kind == RW_VALUE_INT &&
        (color->integer < 0 || color->integer > UINT32_MAX)) {
        rw_reader_refuse(&from->author->reader, color, "color",
                         "expected a number like 0xRRGGBBAA");
        return;
    }
    if (color && color->kind == RW_VALUE_INT) {
        const char *text = rw_arena_format(from->arena, "#%08x", (unsigned)color->integer);
        color = text ? placed(rw_value_new_string(from->arena, text), color) : NULL;
    }
    rw_value_append(from->node, "color", color);
}

static void halve(rw_value *number) {
    double full;
    if (rw_value_number(number, &full)) {
        number->kind = RW_VALUE_FLOAT;
        number->number = full / 2;
    }
}

static void import_model(entity *from) {
    static const char *const shapes[][2] = {
        {"cube", "cuboid"}, {"sphere", "ball"}, {"plane", "plane"}};
    rw_value *model = (rw_value *)rw_value_get(from->given, "model");
    const char *kind = NULL;
    for (size_t i = 0; model && model->kind == RW_VALUE_STRING && i < RW_COUNT(shapes); i++)
        kind = rw_same_letters(model->text, shapes[i][0]) ? shapes[i][1] : kind;
    if (!kind) {
        move_into(from, "model", "mesh_renderer", "mesh");
        return;
    }
    rw_value_assign(model, placed(rw_value_new_string(from->arena, kind), model));
    move_into(from, "model", "shape", "kind");
    rw_value *size = (rw_value *)rw_value_get(from->given, "model_size");
    halve(size);
    for (rw_value *side = rw_value_first(size); side; side = side->next)
        halve(side);
    move_into(from, "model_size", "shape", "half_extents");
    move_into(from, "radius", "shape", "radius");
    move_into(from, "rings", "shape", "rings");
    move_into(from, "slices", "shape", "slices");
}

static void import_material(entity *from) {
    static const char *const keys[] = {"texture",   "uv_scale",  "uv_offset",   "uv_rotation",
                                       "shader_vs", "shader_fs", "outline_size"};
    for (size_t i = 0; i < RW_COUNT(keys); i++)
        move_into(from, keys[i], "material", keys[i]);
}

static void import_script(entity *from) {
    static const char prefix[] = "script_var_";
    const rw_value *source = rw_value_get(from->given, "script");
    if (!source || source->kind != RW_VALUE_STRING || source->count == 0)
        return;
    move_into(from, "script", "script", "source");
    move_into(from, "script_class", "script", "class");
    move_into(from, "script_enabled", "script", "enabled");
    rw_value *members = from->given->first;
    *from->given = (rw_value){.kind = RW_VALUE_TABLE};
    rw_value *params = NULL;
    for (rw_value *member = members, *next; member; member = next) {
        next = member->next;
        if (!rw_has_prefix(member->key, prefix)) {
            rw_value_append(from->given, member->key, member);
            continue;
        }
        if (!params)
            params = table_in(from, table_in(from, from->node, "script", source), "params", member);
        rw_value_append(params, member->key + strlen(prefix), member);
    }
}

rw_value *rw_entity_import_node(rw_importer *importer, rw_author *author, const rw_record *record) {
    entity from = {importer,
                   author,
                   record->arena,
                   record->value,
                   placed(rw_value_new(record->arena, RW_VALUE_TABLE), record->value),
                   false};
    if (!from.node)
        return NULL;
    for (size_t i = 0; i < RW_COUNT(asset_kinds); i++) {
        share_asset(&from, &asset_kinds[i], "asset");
        share_asset(&from, &asset_kinds[i], "id");
    }
    import_identity(&from);
    import_turn(&from, "rotation", "rotation_euler");
    import_turn(&from, "rotation_deg", "rotation_degrees");
    import_model(&from);
    import_color(&from);
    import_material(&from);
    import_script(&from);
    for (rw_value *member = from.given->first, *next; member; member = next) {
        next = member->next;
        rw_value_append(from.node, member->key, member);
    }
    return from.out_of_memory || from.arena->failed ? NULL : from.node;
}

rw_value *rw_entity_import_scene(rw_arena *arena, const rw_value *root) {
    rw_value *scene = rw_value_new(arena, RW_VALUE_TABLE);
    for (const rw_value *member = root->first; member; member = member->next) {
        bool is_script = strcmp(member->key, "scene_script") == 0;
        if (strcmp(member->key, "entity") != 0 || member->kind != RW_VALUE_ARRAY)
            rw_value_append(scene, is_script ? "script" : member->key,
                            rw_arena_copy(arena, member, sizeof *member));
    }
    return arena->failed ? NULL : scene;
}
