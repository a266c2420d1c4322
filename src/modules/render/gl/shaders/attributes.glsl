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

// See rw_instance.
layout(location = 9) in mat3 instance_axes;
layout(location = 12) in vec3 instance_origin;
layout(location = 13) in vec4 instance_color;
layout(location = 14) in vec3 instance_traits;
layout(location = 15) in vec2 instance_firsts;

#define CAP instance_traits.x
#define CASCADE int(instance_traits.y)
#define HANDEDNESS instance_traits.z

// A vertex along the world's axes, from its instance's origin.
struct Placed {
    vec3 position;
    vec3 normal; // of unit length, or zero
    vec3 tangent;
    vec2 uv;
};
