// An Effect of the postprocessing library, which declares resolution, aspect, time and inputBuffer.
// Drop a picture on the window to filter it.

void mainImage(const in vec4 inputColor, const in vec2 uv, out vec4 outputColor) {
    float edge = smoothstep(0.2, 0.7, length(uv - 0.5));
    outputColor = vec4(mix(inputColor.rgb, vec3(1.0, 0.6, 0.2), edge), inputColor.a);
}
