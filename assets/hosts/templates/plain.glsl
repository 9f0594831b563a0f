#version 330 core
// A fragment shader for OpenGL. With no vertex shader, uv runs from 0 to 1 over the picture.

in vec2 uv;
out vec4 result;

void main() {
    float rings = 0.5 + 0.5 * sin(30.0 * length(uv - 0.5));
    result = vec4(uv, rings, 1.0);
}
