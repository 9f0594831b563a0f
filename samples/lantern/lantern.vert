#version 330 core
// Squashes a sphere into a lantern.

in vec3 position;
in vec3 normal;

uniform mat4 model;
uniform mat4 view;
uniform mat4 projection;

out vec3 place;
out vec3 facing;
out vec2 around;

const vec3 SQUASH = vec3(1.0, 0.82, 1.0);

// The direction from the lantern's axis to a point.
vec2 bearingOf(vec3 point) {
    return normalize(point.xz);
}

void main() {
    vec4 world = model * vec4(position * SQUASH, 1.0);
    place = world.xyz;
    facing = mat3(model) * (normal / SQUASH);
    around = bearingOf(position);
    gl_Position = projection * view * world;
}
