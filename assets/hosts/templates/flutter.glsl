#version 460 core
// A Flutter FragmentProgram. Set the uniforms with setFloat, in the order in which they are declared.
#include <flutter/runtime_effect.glsl>

uniform vec2 uSize;
uniform float uTime;

out vec4 fragColor;

void main() {
    vec2 uv = FlutterFragCoord().xy / uSize;
    float wave = 0.5 + 0.5 * sin(20.0 * uv.x - 2.0 * uTime);
    fragColor = vec4(uv, wave, 1.0);
}
