/* What a node is made of, and what it carries. */
#include "core/scene/dialects/floptle_import.h"

#include "core/base/maths.h"

void rw_import_primitive_sizes(rw_import *import, rw_value *table, const rw_value *shape,
                               bool is_solid) {
    if (rw_floptle_is_named(shape, "Sphere")) {
        rw_import_put_text(import, table, "kind", "ball");
        rw_import_put_number(import, table, "radius", 0.85);
    } else if (rw_floptle_is_named(shape, "Capsule")) {
        rw_import_put_text(import, table, "kind", "capsule");
    } else if (rw_floptle_is_named(shape, "Plane") && is_solid) {
        rw_import_put_vector(import, table, "half_extents", (rw_vec3){0.7, 0.7, 0.01});
    } else if (rw_floptle_is_named(shape, "Plane")) {
        rw_import_put_text(import, table, "kind", "plane");
        rw_import_put_text(import, table, "facing", "z");
        rw_import_put_vector(import, table, "half_extents", (rw_vec3){0.7, 0.7, 0});
    } else if (!shape || rw_floptle_is_named(shape, "Cube")) {
        rw_import_put_vector(import, table, "half_extents", (rw_vec3){0.7, 0.7, 0.7});
    } else {
        rw_import_pass_on(import, table, "kind", shape);
    }
}

static void describe_visibility(rw_import *import, rw_value *table) {
    rw_import_pass_on(import, table, "visible", rw_floptle_field(import->record, "visible"));
    rw_import_pass_on(import, table, "cast_shadow",
                      rw_floptle_field(import->record, "cast_shadow"));
}

static bool read_four(const rw_value *value, double parts[4]) {
    if (!value || value->kind != RW_VALUE_ARRAY || value->count != 4)
        return false;
    const rw_value *item = value->first;
    for (size_t i = 0; i < 4; i++, item = item->next) {
        if (!rw_value_number(item, &parts[i]))
            return false;
    }
    return true;
}

/* A material's colour takes the place of the matter's own, which may be NULL. The node's `tint`
 * multiplies either. */
static void put_tint(rw_import *import, const rw_value *own) {
    const rw_value *material = rw_floptle_field(import->record, "material");
    const rw_value *color = rw_floptle_field(material, "color");
    const rw_value *tint = rw_floptle_field(import->record, "tint");
    double alpha = rw_floptle_number(material, "alpha", 1);
    double factors[4];
    rw_vec3 base = {1, 1, 1};
    color = color ? color : own;
    if (read_four(tint, factors) && (!color || rw_floptle_vector(color, &base))) {
        color = rw_value_new_vec3(import->arena, (rw_vec3){base.x * factors[0], base.y * factors[1],
                                                           base.z * factors[2]});
        import->out_of_memory |= !color;
        alpha *= factors[3];
    } else {
        rw_import_keep_unknown(import, import->node, "tint", tint);
    }
    if (color || alpha != 1)
        rw_import_put_tint(import, import->node, color, alpha);
}

static void import_primitive(rw_import *import, const rw_value *matter) {
    rw_value *shape = rw_import_put_table(import, import->node, "shape");
    rw_import_primitive_sizes(import, shape, rw_floptle_field(matter, "shape"), false);
    describe_visibility(import, shape);
    put_tint(import, rw_floptle_field(matter, "color"));
    rw_import_keep_others(import, "primitive", matter, "shape color");
}

static void import_mesh(rw_import *import, const rw_value *matter) {
    rw_value *renderer = rw_import_put_table(import, import->node, "mesh_renderer");
    rw_import_put_asset(import, renderer, "mesh", rw_floptle_field(matter, "asset_path"));
    rw_import_put_bool(import, renderer, "centered", true);
    describe_visibility(import, renderer);
    put_tint(import, NULL);
    rw_import_keep_others(import, "mesh", matter, "asset_path");
}

static void import_camera(rw_import *import, const rw_value *matter) {
    rw_value *camera = rw_import_put_table(import, import->node, "camera");
    if (rw_floptle_flag(matter, "ortho", false)) {
        rw_import_put_text(import, camera, "kind", "orthographic");
        rw_import_put_number(import, camera, "size", rw_floptle_number(matter, "ortho_height", 10));
    } else {
        double degrees = rw_floptle_number(matter, "fov_y", 1.0472) / RW_DEGREE;
        rw_import_put_number(import, camera, "fov", round(degrees * 1e3) / 1e3);
    }
    rw_import_put_bool(import, camera, "active", rw_floptle_flag(matter, "active", false));
    rw_import_keep_others(import, "camera", matter,
                          "fov_y active ortho ortho_height target=0 target_w target_h target_hz");
}

static void import_point_light(rw_import *import, const rw_value *matter) {
    rw_value *light = rw_import_put_table(import, import->node, "light");
    rw_import_put_color(import, light, "color", rw_floptle_field(matter, "color"), 1);
    rw_import_put_number(import, light, "intensity", rw_floptle_number(matter, "intensity", 1));
    rw_import_put_number(import, light, "range", rw_floptle_number(matter, "range", 10));
    const rw_value *spot = rw_floptle_field(matter, "spot");
    if (spot) {
        rw_import_put_text(import, light, "kind", "spot");
        rw_import_pass_on(import, light, "angle", rw_floptle_field(spot, "angle"));
    }
    if (!rw_floptle_is_named(rw_floptle_field(matter, "shape"), "Point"))
        rw_import_keep_unknown(import, import->node, "light_shape",
                               rw_floptle_field(matter, "shape"));
    rw_import_keep_others(import, "spot", spot, "angle");
    rw_import_keep_others(import, "light", matter, "color intensity range spot shape shadows=0");
}

void rw_import_matter(rw_import *import, const rw_value *matter) {
    const char *kind = matter->kind == RW_VALUE_STRING ? matter->text : matter->tag;
    if (rw_floptle_is_named(matter, "Primitive"))
        import_primitive(import, matter);
    else if (rw_floptle_is_named(matter, "Mesh"))
        import_mesh(import, matter);
    else if (rw_floptle_is_named(matter, "Camera"))
        import_camera(import, matter);
    else if (rw_floptle_is_named(matter, "PointLight"))
        import_point_light(import, matter);
    else if (!rw_floptle_is_named(matter, "Empty"))
        rw_import_keep_unknown(import, import->node, kind ? kind : "matter", matter);
}

void rw_import_particles(rw_import *import, const rw_value *particles) {
    const rw_value *asset = rw_floptle_field(particles, "asset");
    rw_value *emitter = rw_import_put_table(import, import->node, "particle_emitter");
    rw_value file = asset ? *asset : (rw_value){0};
    if (file.kind == RW_VALUE_STRING && *file.text && !rw_ends_with(file.text, ".ron")) {
        file.text = rw_arena_format(import->arena, "%s.vfx.ron", file.text);
        import->out_of_memory |= !file.text;
        file.count = file.text ? (uint32_t)strlen(file.text) : 0;
    }
    if (asset && !import->out_of_memory)
        rw_import_put_asset(import, emitter, "effect", &file);
    rw_import_pass_on(import, emitter, "auto_play", rw_floptle_field(particles, "play_on_start"));
    rw_import_keep_others(import, "particles", particles, "asset play_on_start");
}

static bool read_rotation(const rw_value *value, rw_quat *rotation) {
    double parts[4];
    return read_four(value, parts) &&
           rw_quat_normalize((rw_vec4){parts[0], parts[1], parts[2], parts[3]}, rotation);
}

void rw_import_attachment(rw_import *import, const rw_value *attachment) {
    const rw_value *offset = rw_floptle_field(attachment, "offset");
    const rw_value *turn = rw_floptle_field(offset, "rotation");
    rw_value *table = rw_import_put_table(import, import->node, "bone_attachment");
    rw_import_pass_on(import, table, "bone", rw_floptle_field(attachment, "bone"));
    rw_import_pass_on(import, table, "offset", rw_floptle_field(offset, "translation"));
    rw_import_pass_on(import, table, "scale", rw_floptle_field(offset, "scale"));
    rw_quat rotation;
    if (turn && read_rotation(turn, &rotation))
        rw_import_put_vector(import, table, "rotation_degrees",
                             rw_vec3_times(rw_quat_to_euler(rotation), 1 / RW_DEGREE));
    else
        rw_import_pass_on(import, table, "rotation_degrees", turn);
    rw_import_keep_others(import, "attachment", attachment, "bone offset");
}
