#if WHOLE_FRAGMENT
out vec3 fragPosition;
out vec3 fragNormal;
out vec2 fragTexCoord;
out vec4 fragColor;
#endif

uniform int cascade;

// What stands between a cascade and the sun must not be clipped, so a caster's depth is left to the
// fragment shader.
vec4 clip_position(vec3 position) {
#if CASTER
    vec3 point = (frame.cascade_matrices[cascade] * vec4(position, 1.0)).xyz;
    shaded.caster_depth = point.z * 0.5 + 0.5;
    return vec4(point.xy, 0.0, 1.0);
#else
    return frame.view_matrix * vec4(position, 1.0);
#endif
}

vec2 moved_uv(vec2 uv) {
    return vec4(uv, 1.0, 0.0) * rw_material.uv_transforms[MAP_COUNT];
}

void main() {
    fetch_instance();
    Placed placed = placed_vertex();
    Vertex v = Vertex(placed.position, placed.normal, moved_uv(placed.uv), given_color,
                      instance_origin + frame.view_position);
#if CUSTOM_VERTEX
    vertex(v);
#endif
#if OUTLINE
    v.position += placed.tangent * rw_material.outline_size;
#endif
    vec3 position = v.position + instance_origin;
    gl_Position = clip_position(position);
    shaded.position = position;
    shaded.normal = v.normal;
    shaded.color = v.color * vec4(to_linear(instance_color.rgb), 1.0);
    shaded.tangent = vec4(placed.tangent, (given_tangent.w < 0.0 ? -1.0 : 1.0) * handedness);
    shaded.uvs = vec4(v.uv, moved_uv(given_second_uv));
    shaded.opacity = instance_color.a;
#if GROUND
    shaded.altitude = height_at(grid_point());
#endif
#if WHOLE_FRAGMENT
    fragPosition = position + frame.view_position;
    fragNormal = v.normal;
    fragTexCoord = v.uv;
    fragColor = v.color;
#endif
}
