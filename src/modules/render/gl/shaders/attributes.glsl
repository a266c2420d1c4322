// A stream that a mesh does not have is zero, but for its colour, which is white.
layout(location = 0) in vec3 given_position;
layout(location = 1) in vec3 given_normal;
layout(location = 2) in vec4 given_tangent; // for an outline, the way outward instead
layout(location = 3) in vec2 given_uv;
layout(location = 4) in vec2 given_second_uv;
layout(location = 5) in vec4 given_color;
layout(location = 6) in vec4 given_joints;
layout(location = 7) in vec4 given_weights;
layout(location = 8) in float given_pole; // that it moves toward in a capsule

layout(location = 9) in int instance_number;

uniform sampler2D instance_texels;
uniform float handedness; // -1 for mirrored instances

// See rw_instance.
mat3 instance_axes;
vec3 instance_origin; // from the view's position
float instance_detail;
vec4 instance_color;

void fetch_instance() {
    uint number = uint(instance_number);
    ivec2 first = ivec2(number % uint(INSTANCES_IN_A_ROW) * 5u, number / uint(INSTANCES_IN_A_ROW));
    vec4 x = texelFetch(instance_texels, first, 0);
    vec4 y = texelFetch(instance_texels, first + ivec2(1, 0), 0);
    vec4 z = texelFetch(instance_texels, first + ivec2(2, 0), 0);
    vec4 rounded = texelFetch(instance_texels, first + ivec2(3, 0), 0);
    instance_axes = mat3(x.xyz, y.xyz, z.xyz);
    // The clamp changes nothing, but keeps a compiler from adding in another order.
    instance_origin = clamp(rounded.xyz - frame.view_position, -3e38, 3e38) +
                      (vec3(x.w, y.w, z.w) - frame.view_remainder.xyz);
    instance_detail = rounded.w;
    instance_color = texelFetch(instance_texels, first + ivec2(4, 0), 0);
}

// A vertex along the world's axes, from its instance's origin.
struct Placed {
    vec3 position;
    vec3 normal; // of unit length, or zero
    vec3 tangent;
    vec2 uv;
};
