// The blend modes that fixed blending cannot do, by the formulas of CSS.
uniform sampler2D backdrop;
uniform int blend_mode; // counted from RW_BLEND_OVERLAY

vec3 hard_light(vec3 below, vec3 above) {
    return mix(2.0 * below * above, 1.0 - 2.0 * (1.0 - below) * (1.0 - above), step(0.5, above));
}

vec3 soft_light(vec3 below, vec3 above) {
    vec3 lifted = mix(((16.0 * below - 12.0) * below + 4.0) * below, sqrt(below), step(0.25, below));
    return below + (2.0 * above - 1.0) * mix(below * (1.0 - below), lifted - below, step(0.5, above));
}

vec3 blended(vec3 below, vec3 above) {
    switch (blend_mode) {
    case 0: return hard_light(above, below);
    case 1: return min(below, above);
    case 2: return max(below, above);
    case 3: return min(below / max(1.0 - above, 1e-6), 1.0);
    case 4: return 1.0 - min((1.0 - below) / max(above, 1e-6), 1.0);
    case 5: return hard_light(below, above);
    case 6: return soft_light(below, above);
    case 7: return abs(below - above);
    default: return below + above - 2.0 * below * above;
    }
}

// Both colours are in sRGB, and multiplied by their alpha.
vec4 blended_with_backdrop(vec4 own, bool picture_is_srgb) {
    vec3 below = clamp(texelFetch(backdrop, ivec2(gl_FragCoord.xy), 0).rgb, 0.0, 1.0);
    vec3 above = clamp(own.rgb / max(own.a, 1e-6), 0.0, 1.0);
    return vec4(blended(picture_is_srgb ? below : to_srgb(below), above) * own.a, own.a);
}
