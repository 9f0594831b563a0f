#version 330 core
// Places a mesh before the camera, and finds each vertex in the shadow map.

in vec3 position;
in vec3 normal;

uniform mat4 model;
uniform mat4 view;
uniform mat4 projection;
uniform mat4 worldToSun;

out vec3 facing;
out vec3 inShadowMap;

void main() {
    vec4 world = model * vec4(position, 1.0);
    facing = mat3(model) * normal;
    inShadowMap = (worldToSun * world).xyz * 0.5 + 0.5;
    gl_Position = projection * view * world;
}
