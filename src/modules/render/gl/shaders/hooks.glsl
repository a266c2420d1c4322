// All that a game's own `vertex` or `fragment` can see. Directions are along the world's axes, and
// colours are linear.
struct Vertex {
    vec3 position; // in metres from `origin`
    vec3 normal;
    vec2 uv;
    vec4 color;
    vec3 origin; // in the world
};

struct Surface {
    vec3 albedo;
    float alpha;
    vec3 emissive;
    float metallic;
    float roughness;
    vec3 normal;
    vec3 position; // in the world
    vec3 to_eye;
    vec2 uv;
};

uniform float time;
uniform vec4 params;
uniform sampler2D color_map;

void vertex(inout Vertex v);
void fragment(inout Surface s);
