#version 330
// For raylib's default vertex shader. colDiffuse is the tint of the material.

in vec2 fragTexCoord;
out vec4 finalColor;

uniform vec4 colDiffuse;

void main() {
    float rings = 0.5 + 0.5 * sin(30.0 * length(fragTexCoord - 0.5));
    finalColor = vec4(fragTexCoord, rings, 1.0) * colDiffuse;
}
