// A p5.js filter, for createFilterShader. tex0 holds the canvas.
// Drop a picture on the window to filter it.
precision highp float;

varying vec2 vTexCoord;

uniform sampler2D tex0;
uniform vec2 canvasSize;

void main() {
    vec4 colour = texture2D(tex0, vTexCoord);
    float stripes = 0.5 + 0.5 * sin(0.2 * vTexCoord.y * canvasSize.y);
    gl_FragColor = mix(colour, vec4(vTexCoord, 1.0, 1.0), 0.6 * stripes);
}
