// What holds for a whole frame, and for one material: see blocks.h. Positions are offsets from the
// view's, and colours are linear.
layout(std140) uniform Frame {
    mat4 view_matrix;
    mat4 cascade_matrices[MAX_CASCADES];
    vec4 cascade_ranges[MAX_CASCADES]; // the depths where it fades and ends; a texel in metres
    vec4 lamps[3 * MAX_LAMPS];         // see rw_shader_lamp
    vec3 view_position;
    bool blends_srgb;
    vec3 view_forward;
    bool orthographic;
    vec3 ambient;
    int lamp_count;
    vec3 sun_color;
    int cascade_count;
    vec3 sun_direction;
    int tiles_across;
    vec4 view_remainder; // of its position, which floats have rounded
} frame;

layout(std140) uniform RwMaterial {
    vec4 color;
    vec3 emissive;
    float metallic;
    vec3 outline_color;
    float outline_size;
    float roughness;
    float normal_scale;
    float occlusion_strength;
    float alpha_cutoff;
    mat2x4 uv_transforms[MAP_COUNT + 1]; // each map's, and then the one before them all
} rw_material;

// From a cascade's square, -1 to 1, to its tile of the map, 0 to 1.
vec2 to_tile(int index, vec2 point) {
    vec2 tile = vec2(index % 2, index / 2);
    return (tile + point * 0.5 + 0.5) / float(frame.tiles_across);
}

// Zero stays zero.
vec3 of_unit_length(vec3 vector) {
    vec3 size = abs(vector);
    vector /= max(max(size.x, size.y), max(size.z, 1e-30));
    return vector / max(length(vector), 1e-6);
}
