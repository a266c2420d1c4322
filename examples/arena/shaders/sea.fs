// The texture's alpha says how shallow the water is. `params.x` goes from 0 to 1 as dusk falls.

const float ISLAND_SIZE = 96.0;
const vec3 HAZE = vec3(1.0, 0.8, 0.58);

void fragment(inout Surface s) {
    vec2 at = s.position.xz;
    float shallow = textureLod(color_map, clamp(at / ISLAND_SIZE + 0.5, 0.01, 0.99), 0.0).a;
    float ripple = sin(0.9 * at.x + 2.0 * sin(0.7 * at.y + 0.5 * time)) *
                   sin(2.1 * at.y + 2.0 * sin(0.43 * at.x) - 0.8 * time);
    vec3 color = mix(vec3(0.13, 0.38, 0.62), vec3(0.32, 0.8, 0.78), shallow * shallow);
    color += 0.3 * min(s.to_eye.y, 0.3) * smoothstep(0.75, 0.85, ripple);

    float surf = shallow + 0.012 * ripple;
    float breaker = smoothstep(0.75, 0.9, sin(45.0 * surf - 1.5 * time));
    float foam = max(smoothstep(0.945, 0.96, surf), 0.7 * breaker * smoothstep(0.7, 0.95, surf));
    color = mix(color, vec3(1.0, 0.96, 0.9), foam);
    color = mix(color, HAZE, 0.85 * pow(1.0 - s.to_eye.y, 22.0));
    s.albedo = pow(color * mix(vec3(1.0), vec3(0.55, 0.5, 0.75), params.x), vec3(2.2));
}
