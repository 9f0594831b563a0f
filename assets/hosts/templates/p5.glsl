// A p5.js filter, for createFilterShader. tex0 holds the canvas.
precision highp float;

varying vec2 vTexCoord;

uniform sampler2D tex0;
uniform vec2 canvasSize;

void main() {
    // Each row of pixels moves sideways by up to 8 pixels.
    float shift = 8.0 * sin(0.1 * vTexCoord.y * canvasSize.y) / canvasSize.x;
    gl_FragColor = texture2D(tex0, vTexCoord + vec2(shift, 0.0));
}
