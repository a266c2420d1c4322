// Places a mesh's vertex by its instance. Positions are offsets from the view's position.
layout(location = 0) in vec4 vertex; // w is the pole that it moves toward in a capsule
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in mat3 axes;
layout(location = 5) in vec3 origin;
layout(location = 6) in vec4 srgb_color;
layout(location = 7) in float cap;
layout(location = 8) in float cascade;

vec3 placed_position() {
    return axes * vec3(vertex.x, mix(vertex.w, vertex.y, cap), vertex.z) + origin;
}

float largest_part(vec3 vector) {
    vec3 size = abs(vector);
    return max(max(size.x, size.y), max(size.z, 1e-30));
}

// Of unit length, or zero; it points inward if the instance is mirrored.
// Cofactors do the work of the inverse transpose, and still exist when an axis has no length.
vec3 placed_normal() {
    float size = largest_part(abs(axes[0]) + abs(axes[1]) + abs(axes[2]));
    vec3 x = axes[0] / size;
    vec3 y = axes[1] / size * cap;
    vec3 z = axes[2] / size;
    vec3 normal = mat3(cross(y, z), cross(z, x), cross(x, y)) * vertex_normal;
    normal /= largest_part(normal);
    return normal / max(length(normal), 1e-6);
}
