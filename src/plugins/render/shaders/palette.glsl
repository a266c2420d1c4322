// The colour of ground by its height, blended in linear colour.
uniform vec4 palette[MAX_PALETTE];
uniform int color_count;

in float altitude; // from 0 to 1

vec3 ground_color() {
    float place = clamp(altitude, 0.0, 1.0) * float(color_count - 1);
    int below = int(place);
    int above = min(below + 1, color_count - 1);
    return mix(to_linear(palette[below].rgb), to_linear(palette[above].rgb), fract(place));
}
