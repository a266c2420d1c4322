// Follows a game's whole fragment shader, whose `main` has been renamed, and takes its colour from
// sRGB to what the picture holds.
#undef main
uniform bool picture_is_srgb;

vec3 to_linear(vec3 color);

void main() {
    whole_main();
    WHOLE_OUTPUT = clamp(WHOLE_OUTPUT, 0.0, 1.0);
    if (!picture_is_srgb)
        WHOLE_OUTPUT.rgb = to_linear(WHOLE_OUTPUT.rgb);
}
