#version 330 core
// Places a mesh as the sun sees it. Only its depths are kept.

in vec3 position;

uniform mat4 model;
uniform mat4 worldToSun;

void main() {
    gl_Position = worldToSun * model * vec4(position, 1.0);
}
