uniform mat4 view_matrix;
uniform float handedness; // -1 for mirrored instances

// Not centroid: llvmpipe then moves it off the surface, which shadows the seams between triangles.
out vec3 position;
centroid out vec3 surface_normal;
flat out vec4 color;
#if GROUND
out float altitude;
#endif

void main() {
    position = placed_position();
    surface_normal = placed_normal() * handedness;
    color = vec4(to_linear(srgb_color.rgb), srgb_color.a);
#if GROUND
    altitude = height_at(grid_point());
#endif
    gl_Position = view_matrix * vec4(position, 1.0);
}
