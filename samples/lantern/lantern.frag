#version 330 core
// A paper lantern, with a planted bug: the top comes out black.
// Click a black pixel and follow the NaN. It starts in the vertex shader.

in vec3 place;
in vec3 facing;
in vec2 around;

uniform vec3 cameraPosition;

out vec4 colour;

const vec3 MOON = vec3(-0.42, 0.78, 0.46);
const float RIBS = 14.0;

// 0 on a rib, and 1 on the paper between two ribs.
float paperAt(vec2 bearing) {
    float fold = abs(sin(0.5 * RIBS * atan(bearing.y, bearing.x)));
    return 0.35 + 0.65 * sqrt(fold);
}

void main() {
    vec3 normal = normalize(facing);
    vec3 toEye = normalize(cameraPosition - place);

    // The candle shows most where the paper faces the eye.
    float candle = pow(max(dot(normal, toEye), 0.0), 2.0);
    vec3 glow = mix(vec3(0.75, 0.12, 0.05), vec3(1.0, 0.72, 0.25), candle);
    vec3 moonlight = vec3(0.1, 0.12, 0.2) * max(dot(normal, MOON), 0.0);

    colour = vec4(glow * paperAt(around) + moonlight, 1.0);
}
