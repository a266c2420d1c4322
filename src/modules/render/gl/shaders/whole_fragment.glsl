// Goes with a game's whole vertex shader that comes without a fragment shader.
#if HAS_COLOR_MAP
in vec2 fragTexCoord;
uniform sampler2D texture0;
#endif
uniform vec4 colDiffuse;

out vec4 finalColor;

void main() {
    finalColor = colDiffuse;
#if HAS_COLOR_MAP
    finalColor *= texture(texture0, fragTexCoord);
#endif
}
