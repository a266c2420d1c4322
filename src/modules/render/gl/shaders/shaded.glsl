// What passes from surface_vertex.glsl to surface_fragment.glsl.
BETWEEN Shaded {
    // Not centroid: llvmpipe then moves it off the surface, which shadows the seams between
    // triangles.
    vec3 position;
    centroid BETWEEN vec3 normal;
    centroid BETWEEN vec4 color;
    vec4 tangent;
    vec4 uvs;
    flat BETWEEN float opacity; // the node's own, which counts whatever the material says
    float altitude;             // of ground, from 0 to 1
#if CASTER
    float caster_depth;
#endif
} shaded;
