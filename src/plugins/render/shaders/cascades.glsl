// Where the sun's cascades lie, in the world and in the shadow map.
uniform mat4 cascade_matrices[MAX_CASCADES];
uniform int tiles_across;

// From a cascade's square, -1 to 1, to its tile of the map, 0 to 1.
vec2 to_map(int index, vec2 point) {
    vec2 tile = vec2(index % 2, index / 2);
    return (tile + point * 0.5 + 0.5) / float(tiles_across);
}
