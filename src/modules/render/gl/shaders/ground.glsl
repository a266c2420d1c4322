// Takes the place of instance.glsl for one patch of a height field, whose vertices count cells in X
// and Z. Every patch has the axes of the whole field: a cell along X, the height of 1, and a cell
// along Z. So neighbours compute the very same positions along their edge.
uniform sampler2D ground_heights;

// A patch that reaches past the field is folded onto its edge.
ivec2 within_field(ivec2 point) {
    return clamp(point, ivec2(0), textureSize(ground_heights, 0) - 1);
}

ivec2 grid_point() {
    int place = int(instance_detail);
    ivec2 first = ivec2(place % PATCHES_IN_A_ROW, place / PATCHES_IN_A_ROW) * PATCH_CELLS;
    return within_field(first + ivec2(given_position.xz));
}

float height_at(ivec2 point) {
    return texelFetch(ground_heights, point, 0).r;
}

// The rise over one cell, from the neighbours on either side.
float rise_at(ivec2 point, ivec2 way) {
    ivec2 before = within_field(point - way);
    ivec2 after = within_field(point + way);
    return (height_at(after) - height_at(before)) / length(vec2(after - before));
}

// Blending in the rows beside it softens the steps of an 8-bit map.
vec3 tangent_at(ivec2 point, ivec2 way) {
    float sum =
        rise_at(point - way.yx, way) + 2.0 * rise_at(point, way) + rise_at(point + way.yx, way);
    return normalize(instance_axes * vec3(way.x, sum / 4.0, way.y));
}

Placed placed_vertex() {
    ivec2 point = grid_point();
    vec3 across = tangent_at(point, ivec2(1, 0));
    return Placed(instance_axes * vec3(point.x, height_at(point), point.y),
                  normalize(cross(tangent_at(point, ivec2(0, 1)), across)), across,
                  vec2(point) / vec2(textureSize(ground_heights, 0) - 1));
}
