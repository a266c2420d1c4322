// Encodes the picture here, because a driver's own sRGB encoding may be inexact.
uniform sampler2D picture;
uniform ivec2 corner; // of the picture within its target

out vec4 result;

void main() {
#if UNLIT
    result = vec4(1.0);
#else
    vec3 color = min(texelFetch(picture, ivec2(gl_FragCoord.xy) - corner, 0).rgb, 1.0);
    result = vec4(IN_SRGB == 1 ? color : to_srgb(color), 1.0);
#endif
}
