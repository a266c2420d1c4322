// The sky above the horizon and the sea below it, which meet in one haze.
// `params.x` goes from 0 in the evening to 1 at dusk.

const float ISLAND_SIZE = 96.0;

vec3 linear(vec3 color) {
    return pow(color, vec3(2.2));
}

float chance(vec2 cell) {
    return fract(sin(dot(cell, vec2(12.9898, 78.233))) * 43758.5453);
}

float noise(vec2 at) {
    vec2 cell = floor(at), share = smoothstep(0.0, 1.0, fract(at));
    return mix(mix(chance(cell), chance(cell + vec2(1, 0)), share.x),
               mix(chance(cell + vec2(0, 1)), chance(cell + 1.0), share.x), share.y);
}

vec3 sky(vec3 ray, vec3 haze) {
    vec3 color = mix(haze, vec3(0.95, 0.62, 0.62), smoothstep(0.0, 0.11, ray.y));
    color = mix(color, vec3(0.36, 0.42, 0.76), smoothstep(0.03, 0.36, ray.y));

    vec2 above = ray.xz / (ray.y + 0.12) + 0.02 * time;
    float cloud = 0.7 * noise(1.1 * above) + 0.3 * noise(3.5 * above);
    float cover = smoothstep(0.58, 0.66, cloud) * smoothstep(0.03, 0.12, ray.y);
    color = mix(color, vec3(1.0, 0.84, 0.74), 0.7 * cover);

    for (float range = 1.0; range < 3.0; range++) {
        vec2 along = ray.xz * (3.0 + 3.0 * range) + 5.0 * range;
        float peak = (0.1 * noise(along) + 0.02 * noise(4.0 * along) - 0.03) / range;
        float land = smoothstep(0.001, -0.001, ray.y - peak);
        color = mix(color, vec3(0.55, 0.44, 0.68), 0.35 * land);
    }
    return color;
}

vec3 sea(vec2 at, vec3 ray, vec3 haze) {
    float shallow = texture(color_map, clamp(at / ISLAND_SIZE + 0.5, 0.01, 0.99)).a;
    float ripple = noise(at * vec2(0.5, 1.1) + 0.3 * time) * noise(at * 0.7 - 0.2 * time);
    vec3 color = mix(vec3(0.13, 0.38, 0.62), vec3(0.32, 0.8, 0.78), shallow * shallow);
    color += 0.12 * smoothstep(0.45, 0.5, ripple);

    float surf = shallow + 0.05 * ripple;
    float breaker = smoothstep(0.75, 0.9, sin(45.0 * surf - 1.5 * time)) * smoothstep(0.7, 0.95, surf);
    color = mix(color, vec3(1.0, 0.96, 0.9), max(smoothstep(0.96, 0.975, surf), 0.7 * breaker));
    return mix(color, haze, 0.85 * pow(1.0 + ray.y, 22.0));
}

void fragment(inout Surface s) {
    vec3 ray = -s.to_eye, haze = vec3(1.0, 0.8, 0.58);
    vec3 color = ray.y > 0.0 ? sky(ray, haze) : sea(s.position.xz, ray, haze);
    s.albedo = linear(color * mix(vec3(1.0), vec3(0.55, 0.5, 0.75), params.x));
}
