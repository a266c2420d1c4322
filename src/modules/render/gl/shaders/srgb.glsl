// The exact sRGB curve, both ways.
vec3 to_linear(vec3 color) {
    vec3 curved = pow((color + 0.055) / 1.055, vec3(2.4));
    return mix(curved, color / 12.92, lessThanEqual(color, vec3(0.04045)));
}

vec3 to_srgb(vec3 color) {
    vec3 curved = 1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055;
    return mix(curved, color * 12.92, lessThanEqual(color, vec3(0.0031308)));
}
