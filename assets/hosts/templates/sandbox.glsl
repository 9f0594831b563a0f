// For GLSL Sandbox. The mouse runs from 0 to 1.
precision highp float;

uniform vec2 resolution;
uniform vec2 mouse;
uniform float time;

void main() {
    vec2 uv = gl_FragCoord.xy / resolution;
    float rings = 0.5 + 0.5 * sin(30.0 * distance(uv, mouse) - 2.0 * time);
    gl_FragColor = vec4(uv, rings, 1.0);
}
