#version 330 core
// A vertex shader. The mesh gives the attributes, and the camera gives the matrices.

in vec3 position;
in vec2 uv;
out vec2 vUv;

uniform mat4 modelViewMatrix;
uniform mat4 projectionMatrix;

void main() {
    vUv = uv;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
}
