// Takes the place of instance.glsl for one patch of a height field. Every patch has the axes of the
// whole field, so that neighbours compute the very same positions along their edge.
layout(location = 0) in vec4 vertex; // x and z count cells within the patch
layout(location = 2) in mat3 axes;   // a cell along X, the height of 1, and a cell along Z
layout(location = 5) in vec3 origin;
layout(location = 6) in vec4 srgb_color;
layout(location = 8) in float cascade;
layout(location = 9) in vec2 first_cell;

uniform sampler2D heights;

// A patch that reaches past the field is folded onto its edge.
ivec2 within_field(ivec2 point) {
    return clamp(point, ivec2(0), textureSize(heights, 0) - 1);
}

ivec2 grid_point() {
    return within_field(ivec2(first_cell + vertex.xz));
}

float height_at(ivec2 point) {
    return texelFetch(heights, point, 0).r;
}

vec3 placed_position() {
    ivec2 point = grid_point();
    return axes * vec3(point.x, height_at(point), point.y) + origin;
}

// The rise over one cell, from the neighbours on either side.
float rise(ivec2 point, ivec2 way) {
    ivec2 before = within_field(point - way);
    ivec2 after = within_field(point + way);
    return (height_at(after) - height_at(before)) / length(vec2(after - before));
}

// Blending in the rows beside it softens the steps of an 8-bit map.
vec3 tangent(ivec2 point, ivec2 way) {
    float sum = rise(point - way.yx, way) + 2.0 * rise(point, way) + rise(point + way.yx, way);
    return normalize(axes * vec3(way.x, sum / 4.0, way.y));
}

vec3 placed_normal() {
    ivec2 point = grid_point();
    return normalize(cross(tangent(point, ivec2(0, 1)), tangent(point, ivec2(1, 0))));
}
