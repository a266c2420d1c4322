// Each instance names its cascade and is clipped to that tile, so one call fills them all.
void main() {
    int index = int(cascade);
    vec3 point = (cascade_matrices[index] * vec4(placed_position(), 1.0)).xyz;
    gl_ClipDistance[0] = 1.0 + point.x;
    gl_ClipDistance[1] = 1.0 - point.x;
    gl_ClipDistance[2] = 1.0 + point.y;
    gl_ClipDistance[3] = 1.0 - point.y;
    gl_Position = vec4(to_map(index, point.xy) * 2.0 - 1.0, point.z, 1.0);
}
