// Averages the samples and encodes them here, because a driver's own sRGB encoding may be inexact.
#if MULTISAMPLED
uniform sampler2DMS picture;
#else
uniform sampler2D picture; // whose level 0 is read as its one sample
#endif
uniform int samples;
uniform ivec2 corner; // of the picture within its target
uniform bool blends_srgb;

out vec4 result;

void main() {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < samples; i++)
        sum += min(texelFetch(picture, ivec2(gl_FragCoord.xy) - corner, i).rgb, 1.0);
    sum /= float(samples);
    result = vec4(blends_srgb ? sum : to_srgb(sum), 1.0);
}
