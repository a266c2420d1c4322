// Averages the samples and encodes them here, because a driver's own sRGB encoding may be inexact.
uniform sampler2DMS picture;

out vec4 result;

void main() {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < SAMPLES; i++)
        sum += texelFetch(picture, ivec2(gl_FragCoord.xy), i).rgb;
    result = vec4(to_srgb(sum / float(SAMPLES)), 1.0);
}
