// Fills a quad. The image and the result both have their colours multiplied by their alpha.
uniform sampler2D image;
uniform bool has_image;
uniform int sampling; // see rw_sampling
uniform bool is_on_screen;
uniform bool blends_srgb;

in vec2 place;
in vec2 pixel;
flat in vec4 source;
flat in vec4 color;
flat in vec4 shape; // half its size, the radius of its corners and the width of its rim
flat in vec4 clip;

out vec4 result;

// Staying half a texel inside the source keeps a sheet's other cells out.
vec2 within_source(vec2 texel, vec2 size) {
    vec2 inset = min(vec2(0.5), (source.zw - source.xy) / 2.0);
    return clamp(clamp(texel, source.xy + inset, source.zw - inset), vec2(0.5), size - 0.5);
}

// A cell has no mipmaps, so one that is drawn small takes up to 4 by 4 taps across the pixel.
vec4 averaged(vec2 texel, vec2 size) {
    mat2 pixel_axes = mat2(dFdx(texel), dFdy(texel));
    vec2 taps = clamp(round(vec2(length(pixel_axes[0]), length(pixel_axes[1]))), 1.0, 4.0);
    vec4 sum = vec4(0.0);
    for (float y = 0.5; y < taps.y; y++) {
        for (float x = 0.5; x < taps.x; x++) {
            vec2 tap = texel + pixel_axes * (vec2(x, y) / taps - 0.5);
            sum += textureLod(image, within_source(tap, size) / size, 0.0);
        }
    }
    return sum / (taps.x * taps.y);
}

vec4 sampled() {
    vec2 size = vec2(textureSize(image, 0));
    vec2 texel = mix(source.xy, source.zw, place);
    if (sampling == 2)
        return texture(image, texel / size);
    if (sampling == 1)
        return averaged(texel, size);
    return texelFetch(image, ivec2(within_source(texel, size)), 0);
}

float coverage() {
    vec2 corner = abs(place * 2.0 - 1.0) * shape.xy - shape.xy + shape.z;
    float outside = length(max(corner, 0.0)) + min(max(corner.x, corner.y), 0.0) - shape.z;
    float step = is_on_screen ? 1.0 : max(length(vec2(dFdx(outside), dFdy(outside))), 1e-9);
    float within_edge = shape.z > 0.0 ? clamp(0.5 - outside / step, 0.0, 1.0) : 1.0;
    float within_rim = shape.w > 0.0 ? clamp(0.5 - (outside + shape.w) / step, 0.0, 1.0) : 0.0;
    return within_edge - within_rim;
}

vec4 in_linear(vec4 premultiplied) {
    float scale = max(max(premultiplied.a, premultiplied.r), max(premultiplied.g, premultiplied.b));
    return vec4(to_linear(premultiplied.rgb / max(scale, 1e-6)) * scale, premultiplied.a);
}

void main() {
    result = vec4(color.rgb * color.a, color.a) * coverage();
    if (has_image)
        result *= sampled();
#if BLENDED
    result = blended_with_backdrop(result, blends_srgb);
#endif
    if (!blends_srgb)
        result = in_linear(result);
    if (is_on_screen && (any(lessThan(pixel, clip.xy)) || any(greaterThan(pixel, clip.zw))))
        result = vec4(0.0);
}
