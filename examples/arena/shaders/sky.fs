// An evening sky, with clouds and far mountains. It meets shaders/sea.fs in one haze.

const vec3 HAZE = vec3(1.0, 0.8, 0.58);

// From 0 to 1, in hills about 2 wide.
float hills(vec2 at) {
    vec2 waves = sin(vec2(1.7, 2.3) * at + vec2(1.3, 1.9) * sin(vec2(1.0, 0.8) * at.yx));
    return 0.5 + 0.25 * (waves.x + waves.y);
}

void fragment(inout Surface s) {
    vec3 ray = -s.to_eye;
    vec3 color = mix(HAZE, vec3(0.95, 0.62, 0.62), smoothstep(0.0, 0.11, ray.y));
    color = mix(color, vec3(0.36, 0.42, 0.76), smoothstep(0.03, 0.36, ray.y));

    vec2 above = ray.xz / (max(ray.y, 0.0) + 0.12) + 0.02 * time;
    float cloud = 0.72 * hills(2.0 * above) + 0.28 * hills(6.5 * above);
    float cover = smoothstep(0.62, 0.7, cloud) * smoothstep(0.03, 0.12, ray.y);
    color = mix(color, vec3(1.0, 0.84, 0.74), 0.7 * cover);

    for (float range = 1.0; range < 3.0; range++) {
        vec2 along = ray.xz * (4.0 + 5.0 * range) + 5.0 * range;
        float peak = (0.07 * hills(along) + 0.015 * hills(4.0 * along) - 0.02) / range;
        color = mix(color, vec3(0.55, 0.44, 0.68), 0.35 * smoothstep(-0.001, 0.001, peak - ray.y));
    }
    s.albedo = pow(color, vec3(2.2));
}
