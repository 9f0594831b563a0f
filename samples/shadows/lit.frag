#version 330 core
// Sunlight, less what the shadow map hides. Set `bias` to 0 to see shadow acne.

in vec3 facing;
in vec3 inShadowMap;

uniform sampler2D shadowMap;
uniform vec3 toSun;
uniform vec3 paint;
uniform float bias;

out vec4 colour;

// The share of the four nearest texels that let the sun reach this point.
float sunlightAt(vec3 point) {
    vec2 texel = 1.0 / vec2(textureSize(shadowMap, 0));
    float light = 0.0;
    for (int corner = 0; corner < 4; corner++) {
        vec2 offset = vec2(corner % 2, corner / 2) - 0.5;
        float nearest = texture(shadowMap, point.xy + offset * texel).r;
        if (point.z - bias <= nearest) light += 0.25;
    }
    return light;
}

void main() {
    vec3 normal = normalize(facing);
    float sun = max(dot(normal, toSun), 0.0) * sunlightAt(inShadowMap);
    vec3 sky = vec3(0.24, 0.28, 0.38) * (0.7 + 0.3 * normal.y);
    colour = vec4(paint * (sky + vec3(0.9, 0.83, 0.7) * sun), 1.0);
}
