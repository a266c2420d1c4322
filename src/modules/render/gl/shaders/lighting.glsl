// glTF's metallic-roughness model, scaled so that a light of intensity 1 shows the full colour of a
// surface that faces it.

// Ground has no highlight.
const float dielectric_reflectance = GROUND == 1 ? 0.0 : 0.04;

// The share of a rough metal's light that bounces more than once, which one lobe would lose.
float scattered_share(Surface s) {
    return 0.65 * s.roughness * s.roughness * s.roughness;
}

// GGX, with Smith's height-correlated shadowing and Schlick's Fresnel term.
vec3 mirrored_share(Surface s, vec3 to_light, float facing) {
    vec3 halfway = of_unit_length(s.to_eye + to_light);
    float width = max(s.roughness * s.roughness, 0.004);
    float squared = width * width;
    float aligned = clamp(dot(s.normal, halfway), 0.0, 1.0);
    float spread = aligned * aligned * (squared - 1.0) + 1.0;
    float seen = max(dot(s.normal, s.to_eye), 1e-3);
    float unhidden = 0.5 / mix(2.0 * facing * seen, facing + seen, width);
    vec3 head_on = mix(vec3(dielectric_reflectance), s.albedo, s.metallic);
    float grazing = pow(1.0 - clamp(dot(s.to_eye, halfway), 0.0, 1.0), 5.0);
    vec3 fresnel = mix(head_on, min(50.0 * head_on, 1.0), grazing);
    return fresnel * (squared / (spread * spread) * unhidden);
}

vec3 reflected_light(Surface s, vec3 to_light) {
    float facing = max(dot(s.normal, to_light), 0.0);
    vec3 diffuse = s.albedo * mix(1.0, scattered_share(s), s.metallic);
    return (diffuse + mirrored_share(s, to_light, facing)) * facing;
}

// Brightest from above. The slight difference between X and Z shows a box's edges in the shade.
float ambient_on(vec3 normal) {
    return 0.75 + 0.25 * normal.y - 0.1 * normal.x * normal.x;
}

// A polished surface shows that light as a bright sky over a dark ground.
vec3 from_all_around(Surface s) {
    vec3 mirrored = reflect(-s.to_eye, s.normal);
    float blur = 0.05 + s.roughness;
    float sky = mix(0.4, 1.6, smoothstep(-blur, blur, mirrored.y));
    float polish = 1.0 - smoothstep(0.0, 0.5, s.roughness);
    float grazing = pow(1.0 - clamp(dot(s.normal, s.to_eye), 0.0, 1.0), 5.0);
    float sheen = polish * mix(dielectric_reflectance, 1.0, grazing);
    float on_metal = mix(sky, ambient_on(s.normal), s.roughness);
    vec3 body = s.albedo * mix(ambient_on(s.normal), on_metal, s.metallic);
    return frame.ambient * mix(body, vec3(sky), sheen);
}

vec3 from_lamp(int index, Surface s, vec3 position) {
    vec4 place = frame.lamps[3 * index];
    vec4 glow = frame.lamps[3 * index + 1];
    vec4 aim = frame.lamps[3 * index + 2];
    vec3 offset = position - place.xyz;
    vec3 way = place.w > 0.0 ? of_unit_length(offset) : aim.xyz;
    float nearness = max(1.0 - length(offset * place.w), 0.0);
    float cone = smoothstep(0.0, 1.0, dot(way, aim.xyz) * glow.w + aim.w);
    return glow.rgb * (nearness * nearness * cone) * reflected_light(s, -way);
}

vec3 lit_color(Surface s, vec3 position, vec3 lift, float occlusion) {
    vec3 light = from_all_around(s) * occlusion;
    if (dot(s.normal, frame.sun_direction) < 0.0) {
        float lit = sunlight_at(position, lift, dot(position, frame.view_forward));
        light += frame.sun_color * lit * reflected_light(s, -frame.sun_direction);
    }
    for (int i = 0; i < frame.lamp_count; i++)
        light += from_lamp(i, s, position);
    return light;
}
