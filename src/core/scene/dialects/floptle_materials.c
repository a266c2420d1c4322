/* Materials, on a node or in a file of their own. */
#include "core/scene/dialects/floptle.h"

#include "core/base/path.h"
#include "core/base/spelling.h"
#include "core/scene/dialects/floptle_import.h"

#include <math.h>

bool rw_floptle_is_material(const rw_value *root) {
    return rw_value_get(root, "shininess") || rw_value_get(root, "specular_strength");
}

/* Whether a member has been given a counterpart, or is set so that it does nothing. */
static bool is_accounted_for(const rw_value *material, const rw_value *member) {
    static const char *const mapped[] = {
        "color", "alpha",    "texture",   "emissive",          "emissive_strength",
        "unlit", "specular", "shininess", "specular_strength", NULL};
    if (rw_is_among(member->key, mapped, NULL))
        return true;
    if (strcmp(member->key, "rim") == 0 || strcmp(member->key, "rim_strength") == 0)
        return rw_floptle_number(material, "rim_strength", 0) == 0;
    if (strcmp(member->key, "ambient") == 0)
        return rw_floptle_number(material, "ambient", 0) == 1;
    return member->kind == RW_VALUE_NULL ||
           (strcmp(member->key, "tiling") == 0 && rw_floptle_is_named(member, "Uv"));
}

/* NULL if there is nothing. */
static rw_value *remainder_of(rw_import *import, const rw_value *material) {
    rw_value *rest = rw_value_new(import->arena, RW_VALUE_TABLE);
    import->out_of_memory |= !rest;
    for (const rw_value *member = material->first; rest && member; member = member->next) {
        if (!is_accounted_for(material, member))
            rw_import_pass_on(import, rest, member->key, member);
    }
    return rest && rest->first ? rest : NULL;
}

/* The roughness whose highlight is as wide as that of a Blinn-Phong exponent. */
static double roughness_of(const rw_value *material) {
    if (!(rw_floptle_number(material, "specular_strength", 0) > 0))
        return 1;
    double exponent = fmax(rw_floptle_number(material, "shininess", 16), 0);
    return round(pow(2 / (exponent + 2), 0.25) * 1e3) / 1e3;
}

/* All but the colour. Floptle writes every field, so those that do nothing are not given, and
 * leave a model its own. */
static void describe(rw_import *import, rw_value *table, const rw_value *material) {
    rw_import_put_asset(import, table, "texture", rw_floptle_field(material, "texture"));
    const rw_value *unlit = rw_floptle_field(material, "unlit");
    if (unlit && (unlit->kind != RW_VALUE_BOOL || unlit->boolean))
        rw_import_pass_on(import, table, "unlit", unlit);
    const rw_value *emissive = rw_floptle_field(material, "emissive");
    rw_vec3 glow;
    if (emissive && (!rw_floptle_vector(emissive, &glow) || glow.x + glow.y + glow.z > 0)) {
        rw_import_put_color(import, table, "emissive", emissive, 1);
        rw_import_pass_on(import, table, "emissive_strength",
                          rw_floptle_field(material, "emissive_strength"));
    }
    rw_import_put_number(import, table, "metallic", 0);
    rw_import_put_number(import, table, "roughness", roughness_of(material));
    const rw_value *tiling = rw_floptle_field(material, "tiling");
    if (rw_floptle_is_named(tiling, "Uv")) {
        rw_import_pass_on(import, table, "uv_scale", rw_floptle_field(tiling, "count"));
        rw_import_pass_on(import, table, "uv_offset", rw_floptle_field(tiling, "offset"));
        rw_import_pass_on(import, table, "uv_rotation", rw_floptle_field(tiling, "rotation"));
    }
}

/* The matter has taken the colour. */
void rw_import_material(rw_import *import, const rw_value *material) {
    const rw_value *matter = rw_floptle_field(import->record, "matter");
    if (material->kind != RW_VALUE_TABLE ||
        (!rw_floptle_is_named(matter, "Primitive") && !rw_floptle_is_named(matter, "Mesh"))) {
        rw_import_keep_unknown(import, import->node, "material", material);
        return;
    }
    describe(import, rw_import_put_table(import, import->node, "material"), material);
    rw_value *rest = remainder_of(import, material);
    if (rest)
        rw_import_put(import, import->node, "floptle_material", rest);
}

rw_value *rw_floptle_import_material(const rw_library *library, rw_arena *arena,
                                     const rw_value *root) {
    rw_import import = {
        .arena = arena, .at = root, .project_folder = rw_path_name(library->real_root)};
    rw_value *table = rw_value_new(arena, RW_VALUE_TABLE);
    if (!table)
        return NULL;
    describe(&import, table, root);
    rw_import_put_tint(&import, table, rw_floptle_field(root, "color"),
                       rw_floptle_number(root, "alpha", 1));
    for (const rw_value *member = root->first; member; member = member->next) {
        if (!is_accounted_for(root, member))
            rw_import_pass_on(&import, table, member->key, member);
    }
    return import.out_of_memory ? NULL : table;
}
