// A Julia set, written for glslViewer and The Book of Shaders.
// Each pixel goes round its loop a different number of times: try the profile, or z's history.

#ifdef GL_ES
precision highp float;
#endif

uniform vec2 u_resolution;
uniform float u_time;

const int MOST_TURNS = 200;

vec2 square(vec2 z) {
    return vec2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y);
}

// The turns that z takes to escape, with a fraction that hides the steps between them.
float escapeTime(vec2 z, vec2 c) {
    for (int turn = 0; turn < MOST_TURNS; turn++) {
        z = square(z) + c;
        float size = dot(z, z);
        if (size > 256.0) return float(turn) + 4.0 - log2(log2(size));
    }
    return float(MOST_TURNS);
}

vec3 palette(float heat) {
    vec3 colour = mix(vec3(0.02, 0.02, 0.09), vec3(0.05, 0.32, 0.6), smoothstep(0.05, 0.36, heat));
    colour = mix(colour, vec3(0.93, 0.96, 0.92), smoothstep(0.3, 0.55, heat));
    colour = mix(colour, vec3(1.0, 0.6, 0.12), smoothstep(0.5, 0.75, heat));
    return mix(colour, vec3(0.3, 0.03, 0.12), smoothstep(0.72, 1.0, heat));
}

void main() {
    vec2 start = 0.92 * (2.0 * gl_FragCoord.xy - u_resolution) / u_resolution.y;
    vec2 c = vec2(-0.79, 0.158) + 0.012 * vec2(sin(0.4 * u_time), sin(0.27 * u_time));
    float turns = escapeTime(start, c);
    gl_FragColor = vec4(palette(sqrt(turns / float(MOST_TURNS))), 1.0);
}
