// Fills a quad. The image and the result both have their colours multiplied by their alpha.
uniform sampler2D image;
uniform vec4 image_size; // in texels, and then one over that

in vec4 places;
flat in vec4 color;
#if HAS_COLOR_MAP
flat in vec4 limits;
#endif
#if SHAPED
in vec2 place;
flat in vec4 shape; // half its size, the radius of its corners and the width of its rim
#endif
#if ON_SCREEN
flat in vec4 clip;
#endif

out vec4 result;

#if HAS_COLOR_MAP
vec2 within_source(vec2 texel) {
    return clamp(texel, limits.xy, limits.zw);
}

// A cell has no mipmaps, so one that is drawn small takes up to 4 by 4 taps across the pixel.
vec4 averaged(vec2 texel, vec2 size) {
    mat2 pixel_axes = mat2(dFdx(texel), dFdy(texel));
    vec2 taps = clamp(round(vec2(length(pixel_axes[0]), length(pixel_axes[1]))), 1.0, 4.0);
    vec4 sum = vec4(0.0);
    for (float y = 0.5; y < taps.y; y++) {
        for (float x = 0.5; x < taps.x; x++) {
            vec2 tap = texel + pixel_axes * (vec2(x, y) / taps - 0.5);
            sum += textureLod(image, within_source(tap) / size, 0.0);
        }
    }
    return sum / (taps.x * taps.y);
}

vec4 sampled() {
    vec2 size = image_size.xy;
    vec2 texel = places.xy;
    if (MIPMAPPED == 1)
        return texture(image, texel / size);
    if (FILTERED == 1)
        return averaged(texel, size);
    return texture(image, (floor(within_source(texel)) + 0.5) * image_size.zw);
}
#endif

#if SHAPED
float coverage() {
    vec2 corner = abs(place * 2.0 - 1.0) * shape.xy - shape.xy + shape.z;
    float outside = length(max(corner, 0.0)) + min(max(corner.x, corner.y), 0.0) - shape.z;
    float step = ON_SCREEN == 1 ? 1.0 : max(length(vec2(dFdx(outside), dFdy(outside))), 1e-9);
    float within_edge = shape.z > 0.0 ? clamp(0.5 - outside / step, 0.0, 1.0) : 1.0;
    float within_rim = shape.w > 0.0 ? clamp(0.5 - (outside + shape.w) / step, 0.0, 1.0) : 0.0;
    return within_edge - within_rim;
}
#endif

vec4 in_linear(vec4 premultiplied) {
    float scale = max(max(premultiplied.a, premultiplied.r), max(premultiplied.g, premultiplied.b));
    return vec4(to_linear(premultiplied.rgb / max(scale, 1e-6)) * scale, premultiplied.a);
}

void main() {
    result = color;
#if SHAPED
    result *= coverage();
#endif
#if HAS_COLOR_MAP
    result *= sampled();
#endif
#if BLENDED
    result = blended_with_backdrop(result, IN_SRGB == 1);
#endif
    if (IN_SRGB == 0)
        result = in_linear(result);
#if ON_SCREEN
    if (any(lessThan(places.zw, clip.xy)) || any(greaterThan(places.zw, clip.zw)))
        result = vec4(0.0);
#endif
#if CUT
    gl_FragDepth = clamp(places.z, 0.0, 1.0);
#endif
}
