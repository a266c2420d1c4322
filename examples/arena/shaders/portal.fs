// A whirl, on a plane.
void fragment(inout Surface s) {
    vec2 at = 2.0 * s.uv - 1.0;
    float out_from_eye = length(at);
    float arms = sin(3.0 * atan(at.y, at.x) + 11.0 * out_from_eye + 3.0 * time);
    float glow = out_from_eye * (0.55 + 0.45 * smoothstep(-0.3, 0.6, arms));
    s.albedo = mix(vec3(0.03, 0.0, 0.12), vec3(0.7, 0.16, 1.0), glow * glow * 1.4);
    if (at.y < -0.3 && length(vec2(at.x, (at.y + 0.3) / 0.7)) > 1.0)
        discard;
}
