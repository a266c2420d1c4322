// How much of the sun reaches a point.
uniform sampler2DShadow shadow_map;

// Nine bilinear taps that add up to a tent, five texels wide.
float filtered_shadow(vec2 point, float depth) {
    float size = float(textureSize(shadow_map, 0).x);
    vec2 texels = point * size + 0.5;
    vec2 corner = floor(texels) - 0.5;
    vec2 part = fract(texels);
    vec2 weights[3] = vec2[](4.0 - 3.0 * part, vec2(7.0), 1.0 + 3.0 * part);
    vec2 offsets[3] =
        vec2[]((3.0 - 2.0 * part) / weights[0] - 2.0, (3.0 + part) / 7.0, part / weights[2] + 2.0);
    float sum = 0.0;
    for (int y = 0; y < 3; y++) {
        for (int x = 0; x < 3; x++) {
            vec2 tap = (corner + vec2(offsets[x].x, offsets[y].y)) / size;
            sum += weights[x].x * weights[y].y * textureLod(shadow_map, vec3(tap, depth), 0.0);
        }
    }
    return sum / 144.0;
}

// In texels: far enough that the whole filter clears the point's own triangle. The smooth normal
// keeps the edge of the shade smooth, but the triangle's own says how steep it is.
vec3 shadow_lift(vec3 smooth_normal, vec3 flat_normal) {
    float slope = max(length(cross(smooth_normal, frame.sun_direction)),
                      length(cross(flat_normal, frame.sun_direction)));
    return 3.0 * slope * of_unit_length(smooth_normal + flat_normal) - frame.sun_direction;
}

float lit_in_cascade(int index, vec3 point, vec3 lift) {
    lift *= frame.cascade_ranges[index].z;
    vec3 mapped = (frame.cascade_matrices[index] * vec4(point + lift, 1.0)).xyz;
    return filtered_shadow(to_tile(index, mapped.xy), mapped.z * 0.5 + 0.5);
}

float sunlight_at(vec3 point, vec3 lift, float depth) {
    int index = 0;
    while (index < frame.cascade_count && depth > frame.cascade_ranges[index].y)
        index++;
    // At most two turns: the point's own cascade, then the one that it fades into.
    float shade = 0.0;
    for (float left = 1.0; index < frame.cascade_count && left > 0.0; index++) {
        vec2 fading = frame.cascade_ranges[index].xy;
        float passed_on = smoothstep(fading.x, fading.y, depth);
        shade += left * (1.0 - passed_on) * (1.0 - lit_in_cascade(index, point, lift));
        left *= passed_on;
    }
    return 1.0 - shade;
}
