// An Effect of the postprocessing library, which declares resolution, aspect, time and inputBuffer.

void mainImage(const in vec4 inputColor, const in vec2 uv, out vec4 outputColor) {
    float vignette = 1.0 - smoothstep(0.3, 0.8, length(uv - 0.5));
    outputColor = vec4(inputColor.rgb * vignette, inputColor.a);
}
