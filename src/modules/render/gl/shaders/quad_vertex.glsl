// Each instance is a strip of four vertices: see rw_quad_instance.
layout(location = 0) in mat4x3 corners;
layout(location = 4) in vec4 quad_source;
layout(location = 5) in vec4 quad_color;
layout(location = 6) in vec4 quad_shape;
layout(location = 7) in vec4 quad_clip;

uniform mat4 view_matrix;
uniform vec2 nudge; // in clip space

out vec2 place; // from 0 to 1 across the source
out vec2 pixel; // of a quad on the screen
flat out vec4 source;
flat out vec4 color;
flat out vec4 shape;
flat out vec4 clip;

void main() {
    vec3 corner = corners[gl_VertexID];
    place = vec2(gl_VertexID % 2, gl_VertexID / 2);
    pixel = corner.xy;
    source = quad_source;
    color = quad_color;
    shape = quad_shape;
    clip = quad_clip;
    gl_Position = view_matrix * vec4(corner, 1.0);
    gl_Position.xy += nudge * gl_Position.w;
}
