// Bends a mesh's vertex by its pose, and places it by its instance.
uniform sampler2D pose_texels;
uniform sampler2D morph_texels; // two for each vertex of each target: see rw_morph
uniform ivec2 morph_counts;         // of targets and of vertices

#if SKINNED || MORPHED
#define CAP 1.0
#else
#define CAP instance_detail
#endif

vec4 texel_at(sampler2D texels, int index) {
    uint number = uint(index);
    return texelFetch(texels, ivec2(number % uint(TEXELS_IN_A_ROW), number / uint(TEXELS_IN_A_ROW)), 0);
}

// The first texels of its joints and of its weights.
ivec2 pose_firsts() {
    return ivec2(texel_at(pose_texels, int(instance_detail)).xy);
}

void add_morphs(inout vec3 position, inout vec3 normal) {
    int first_weight = pose_firsts().y;
    for (int i = 0; i < morph_counts.x; i++) {
        float weight = texel_at(pose_texels, first_weight + i / 4)[i % 4];
        if (weight == 0.0)
            continue;
        int first = 2 * (i * morph_counts.y + gl_VertexID);
        position += weight * texel_at(morph_texels, first).xyz;
        normal += weight * texel_at(morph_texels, first + 1).xyz;
    }
}

mat4x3 blended_joint() {
    int first_joint = pose_firsts().x;
    mat3x4 rows = mat3x4(0.0);
    for (int i = 0; i < 4; i++) {
        int first = first_joint + 3 * int(given_joints[i]);
        rows += given_weights[i] * mat3x4(texel_at(pose_texels, first),
                                          texel_at(pose_texels, first + 1),
                                          texel_at(pose_texels, first + 2));
    }
    return transpose(rows);
}

// Cofactors do the work of the inverse transpose, and still exist when an axis has no length.
vec3 turned_normal(mat3 axes, vec3 normal) {
    vec3 sizes = abs(axes[0]) + abs(axes[1]) + abs(axes[2]);
    axes /= max(max(sizes.x, sizes.y), max(sizes.z, 1e-30));
    vec3 x = axes[0];
    vec3 y = axes[1] * CAP;
    vec3 z = axes[2];
    return of_unit_length(mat3(cross(y, z), cross(z, x), cross(x, y)) * normal) * handedness;
}

// A capsule's texture runs evenly from pole to pole.
float stretched_v() {
    float ends = 3.14159265 * CAP;
    float side = 2.0 * (1.0 - CAP);
    return (given_uv.y * ends + (given_pole < 0.0 ? side : 0.0)) / (ends + side);
}

Placed placed_vertex() {
    vec3 position = vec3(given_position.x, mix(given_pole, given_position.y, CAP), given_position.z);
    vec3 normal = given_normal;
    mat3 axes = instance_axes;
#if MORPHED
    add_morphs(position, normal);
#endif
#if SKINNED
    mat4x3 joint = blended_joint();
    position = joint * vec4(position, 1.0);
    axes = axes * mat3(joint);
#endif
#if OUTLINE
    // An outline's width is in metres, whatever the scale.
    vec3 tangent = mat3(of_unit_length(axes[0]), of_unit_length(axes[1]), of_unit_length(axes[2])) *
                   given_tangent.xyz;
#else
    vec3 tangent = of_unit_length(axes * given_tangent.xyz);
#endif
    return Placed(instance_axes * position, turned_normal(axes, normal), tangent,
                  vec2(given_uv.x, CAP < 1.0 ? stretched_v() : given_uv.y));
}
