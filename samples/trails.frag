// A neon flower that feeds on its own last frame, written for GLSL Sandbox.
// Play it, pause, then step from the sample of backbuffer into the frame before.

#ifdef GL_ES
precision highp float;
#endif

uniform float time;
uniform vec2 resolution;
uniform sampler2D backbuffer;

vec2 rotate(vec2 point, float angle) {
    return mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * point;
}

vec3 neon(float hue) {
    vec3 colour = 0.55 + 0.45 * cos(hue + vec3(0.0, 2.1, 4.2));
    return colour * colour;
}

// The light of one ring of petals.
vec3 petals(vec2 point, float size, float phase) {
    float angle = atan(point.y, point.x);
    float outline = size * (1.0 + 0.22 * cos(6.0 * angle + phase));
    float gap = abs(length(point) - outline);
    return neon(4.0 * size + 0.6 * time + 0.5 * sin(angle) + 1.6) * 0.009 / (gap + 0.005);
}

// The last frame, a little larger, turned and faded.
vec3 echo(vec2 point) {
    vec2 source = rotate(point, 0.012) / 1.025;
    vec2 uv = 0.5 + 0.5 * source * vec2(resolution.y / resolution.x, 1.0);
    return 0.965 * texture2D(backbuffer, uv).rgb;
}

void main() {
    vec2 point = (2.0 * gl_FragCoord.xy - resolution) / resolution.y;
    vec3 light = vec3(0.01, 0.0, 0.04);
    for (int ring = 1; ring <= 5; ring++) {
        float size = 0.145 * float(ring);
        light += petals(point, size, 0.9 * float(ring) + 3.0 * sin(time + 2.0 * size));
    }
    gl_FragColor = vec4(max(1.0 - exp(-1.3 * light), echo(point)), 1.0);
}
