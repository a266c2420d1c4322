// Flat faces, as the models have, and bare rock where they are steep.
void fragment(inout Surface s) {
    s.normal = normalize(cross(dFdx(s.position), dFdy(s.position)));
    float bare = smoothstep(0.8, 0.72, s.normal.y);
    s.albedo = mix(s.albedo, vec3(0.33, 0.29, 0.32), bare);
}
