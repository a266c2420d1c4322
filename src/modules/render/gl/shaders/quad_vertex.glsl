// Each four vertices are a quad: see rw_quad_instance.
uniform sampler2D quad_texels;
uniform vec4 image_size;
uniform mat4 view_matrix;
uniform vec2 nudge; // in clip space
uniform bool orthographic;

// Each of these costs every triangle its setup, so a program has only those that it reads.
out vec4 places; // the texel; then the pixel of a quad on the screen, or a depth
flat out vec4 color;
#if HAS_COLOR_MAP
flat out vec4 limits; // of the texels that may be read
#endif
#if SHAPED
out vec2 place; // from 0 to 1 across it
flat out vec4 shape;
#endif
#if ON_SCREEN
flat out vec4 clip;
#endif

vec4 quad_texel(int index) {
    uint quad = uint(gl_VertexID) / 4u;
    uint row = uint(QUADS_IN_A_ROW);
    return texelFetch(quad_texels, ivec2(quad % row * 7u + uint(index), quad / row), 0);
}

void main() {
    vec3 corner = quad_texel(gl_VertexID & 3).xyz;
    vec2 side = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1);
    vec2 texel = vec2(0.0);
    color = quad_texel(5);
    color.rgb *= color.a;
#if HAS_COLOR_MAP
    // Staying half a texel inside the source keeps a sheet's other cells out.
    vec4 source = quad_texel(4);
    vec2 inset = min(vec2(0.5), (source.zw - source.xy) / 2.0);
    limits = clamp(source + vec4(inset, -inset), vec4(0.5), image_size.xyxy - 0.5);
    texel = mix(source.xy, source.zw, side);
#endif
#if SHAPED
    place = side;
    shape = vec4(quad_texel(0).w, quad_texel(1).w, quad_texel(2).w, quad_texel(3).w);
#endif
#if ON_SCREEN
    clip = quad_texel(6);
#endif
    gl_Position = view_matrix * vec4(corner, 1.0);
    gl_Position.xy += nudge * gl_Position.w;
    places = vec4(texel, ON_SCREEN == 1 ? corner.xy : vec2(gl_Position.z * 0.5 + 0.5));
    // The canvas takes quads that are nearer to such a view than its near side.
    if (orthographic)
        gl_Position.z = clamp(gl_Position.z, -1.0, 1.0);
}
