// For glslViewer, glslCanvas and The Book of Shaders.
#ifdef GL_ES
precision highp float;
#endif

uniform vec2 u_resolution;
uniform float u_time;

void main() {
    vec2 uv = gl_FragCoord.xy / u_resolution;
    float wave = 0.5 + 0.5 * sin(20.0 * uv.x - 2.0 * u_time);
    gl_FragColor = vec4(uv, wave, 1.0);
}
