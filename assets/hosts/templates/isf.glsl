/*{
    "ISFVSN": "2",
    "DESCRIPTION": "Ripples a picture",
    "INPUTS": [
        {"NAME": "inputImage", "TYPE": "image"},
        {"NAME": "depth", "LABEL": "Depth", "TYPE": "float", "DEFAULT": 0.02, "MIN": 0.0, "MAX": 0.1},
        {"NAME": "tint", "LABEL": "Tint", "TYPE": "color", "DEFAULT": [1.0, 0.9, 0.8, 1.0]}
    ]
}*/

void main() {
    vec2 uv = isf_FragNormCoord;
    uv.x += depth * sin(20.0 * uv.y + 2.0 * TIME);
    gl_FragColor = tint * IMG_NORM_PIXEL(inputImage, uv) * vec4(vec3(0.7 + 0.3 * uv.x), 1.0);
}
