// Finds what a surface is made of, and lights it.
uniform sampler2D metal_rough_map;
uniform sampler2D normal_map;
uniform sampler2D occlusion_map;
uniform sampler2D emissive_map;
uniform vec4 ground_palette[MAX_PALETTE];
uniform int ground_color_count;
uniform sampler2D ground_paint; // premultiplied

out vec4 shown_color;

// The first row's last number says which of the two sets of coordinates the map takes.
vec2 uv_of_map(int map) {
    mat2x4 rows = rw_material.uv_transforms[map];
    return vec4(rows[0].w > 0.0 ? shaded.uvs.zw : shaded.uvs.xy, 1.0, 0.0) * rows;
}

vec3 color_of_ground() {
    float place = clamp(shaded.altitude, 0.0, 1.0) * float(ground_color_count - 1);
    int below = int(place);
    int above = min(below + 1, ground_color_count - 1);
    vec3 bare = mix(to_linear(ground_palette[below].rgb), to_linear(ground_palette[above].rgb),
                    fract(place));
    vec4 paint = texture(ground_paint, shaded.uvs.xy);
    return mix(bare, to_linear(min(paint.rgb / max(paint.a, 0.001), 1.0)), paint.a);
}

// These two are on the side that is seen.

vec3 normal_of_triangle() {
    return of_unit_length(
        cross(of_unit_length(dFdx(shaded.position)), of_unit_length(dFdy(shaded.position))));
}

// A mesh without normals has flat faces.
vec3 normal_of_mesh(vec3 flat_normal) {
    vec3 given = gl_FrontFacing || GROUND == 1 ? shaded.normal : -shaded.normal;
    return of_unit_length(dot(given, given) > 0.0 ? given : flat_normal);
}

// Without tangents, the way that the map's coordinates run on screen gives them. Seen from behind,
// a bump is a dent: the whole normal is turned round, and not only the mesh's part of it.
vec3 bumped_normal(vec3 normal) {
    vec2 uv = uv_of_map(MAP_NORMAL);
    vec3 bump = texture(normal_map, uv).xyz * 2.0 - 1.0;
    vec3 toward_eye = dot(normal, normal_of_triangle()) < 0.0 ? -normal : normal;
    vec3 past_y = cross(dFdy(shaded.position), toward_eye);
    vec3 past_x = cross(toward_eye, dFdx(shaded.position));
    vec3 rightward = past_y * dFdx(uv.x) + past_x * dFdy(uv.x);
    vec3 upward = -(past_y * dFdx(uv.y) + past_x * dFdy(uv.y));
    if (dot(shaded.tangent.xyz, shaded.tangent.xyz) > 0.0) {
        rightward = shaded.tangent.xyz;
        upward = cross(shaded.normal, rightward) * shaded.tangent.w;
    }
    vec3 aside = of_unit_length(rightward) * bump.x + of_unit_length(upward) * bump.y;
    aside = gl_FrontFacing || GROUND == 1 ? aside : -aside;
    return of_unit_length(aside * rw_material.normal_scale + normal * bump.z);
}

Surface described_surface(vec3 bare_normal) {
    vec4 color = shaded.color * rw_material.color;
#if HAS_COLOR_MAP
    color *= texture(color_map, uv_of_map(MAP_COLOR));
#endif
#if GROUND
    color.rgb *= color_of_ground();
#endif
    Surface s = Surface(color.rgb, color.a, rw_material.emissive, rw_material.metallic, rw_material.roughness,
                        bare_normal, shaded.position + frame.view_position,
                        frame.orthographic ? -frame.view_forward : of_unit_length(-shaded.position),
                        shaded.uvs.xy);
#if HAS_METAL_ROUGH_MAP
    vec4 finish = texture(metal_rough_map, uv_of_map(MAP_METAL_ROUGH));
    s.metallic *= finish.b;
    s.roughness *= finish.g;
#endif
#if HAS_NORMAL_MAP
    s.normal = bumped_normal(bare_normal);
#endif
#if HAS_EMISSIVE_MAP
    s.emissive *= texture(emissive_map, uv_of_map(MAP_EMISSIVE)).rgb;
#endif
    return s;
}

float occlusion_of_surface() {
#if HAS_OCCLUSION_MAP
    return mix(1.0, texture(occlusion_map, uv_of_map(MAP_OCCLUSION)).r, rw_material.occlusion_strength);
#else
    return 1.0;
#endif
}

void main() {
    vec3 flat_normal = normal_of_triangle();
    vec3 bare_normal = normal_of_mesh(flat_normal);
    float occlusion = occlusion_of_surface();
    Surface s = described_surface(bare_normal);
#if CUSTOM_FRAGMENT
    fragment(s);
    s.normal = of_unit_length(s.normal);
#endif
#if MASKED
    if (s.alpha < rw_material.alpha_cutoff)
        discard;
#endif
#if CASTER
    gl_FragDepth = clamp(shaded.caster_depth, 0.0, 1.0);
    vec3 light = vec3(0.0);
#elif OUTLINE
    vec3 light = rw_material.outline_color;
#elif UNLIT
    vec3 light = s.albedo + s.emissive;
#else
    vec3 lift = shadow_lift(bare_normal, GROUND == 1 ? bare_normal : flat_normal);
    vec3 light = lit_color(s, shaded.position, lift, occlusion) + s.emissive;
#endif
    // Clamping each sample keeps the edges of overlit surfaces smooth.
    light = clamp(light, 0.0, 1.0);
    float alpha = shaded.opacity * (BLENDED == 1 ? clamp(s.alpha, 0.0, 1.0) : 1.0);
    shown_color = vec4(frame.blends_srgb ? to_srgb(light) : light, alpha);
}
