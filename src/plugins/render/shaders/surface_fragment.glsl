// Lights a surface, in linear colour.
uniform vec3 view_forward;
uniform bool orthographic;
uniform vec3 ambient;
uniform vec3 sun_color;
uniform vec4 lamps[3 * MAX_LAMPS]; // see rw_shader_lamp
uniform int lamp_count;
uniform bool blends_srgb;

in vec3 position;
centroid in vec3 surface_normal;
flat in vec4 color;

out vec4 result;

const float gloss = 64.0;
const float highlight = GROUND == 1 ? 0.0 : 0.12;

vec3 albedo;

// Zero stays zero.
vec3 unit(vec3 vector) {
    return vector * inversesqrt(max(dot(vector, vector), 1e-30));
}

// Brightest from above. The slight difference between X and Z shows a box's edges in the shade.
vec3 from_all_around(vec3 normal) {
    return albedo * ambient * (0.75 + 0.25 * normal.y - 0.1 * normal.x * normal.x);
}

vec3 reflected(vec3 normal, vec3 to_eye, vec3 to_light) {
    float facing = max(dot(normal, to_light), 0.0);
    float glint = pow(clamp(dot(normal, unit(to_eye + to_light)), 0.0, 1.0), gloss);
    return (albedo + highlight * glint) * facing;
}

vec3 from_lamp(int index, vec3 normal, vec3 to_eye) {
    vec4 place = lamps[3 * index];
    vec4 glow = lamps[3 * index + 1];
    vec4 aim = lamps[3 * index + 2];
    vec3 offset = position - place.xyz;
    vec3 way = place.w > 0.0 ? unit(offset) : aim.xyz;
    float nearness = max(1.0 - length(offset * place.w), 0.0);
    float cone = smoothstep(0.0, 1.0, dot(way, aim.xyz) * glow.w + aim.w);
    return glow.rgb * (nearness * nearness * cone) * reflected(normal, to_eye, -way);
}

void main() {
    albedo = color.rgb;
#if GROUND
    albedo *= ground_color();
#endif
    vec3 normal = unit(surface_normal);
    vec3 to_eye = orthographic ? -view_forward : unit(-position);
    vec3 light = from_all_around(normal);
    if (dot(normal, sun_direction) < 0.0) {
        float lit = sunlight(position, normal, dot(position, view_forward));
        light += sun_color * lit * reflected(normal, to_eye, -sun_direction);
    }
    for (int i = 0; i < lamp_count; i++)
        light += from_lamp(i, normal, to_eye);
    // Clamping each sample keeps the edges of overlit surfaces smooth.
    light = clamp(light, 0.0, 1.0);
    result = vec4(blends_srgb ? to_srgb(light) : light, color.a);
}
