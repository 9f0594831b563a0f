// The fragmentShader of a three.js ShaderMaterial, whose vertex shader sets vUv = uv.

uniform float time;
varying vec2 vUv;

void main() {
    float rings = 0.5 + 0.5 * sin(30.0 * length(vUv - 0.5) - 2.0 * time);
    gl_FragColor = vec4(vUv, rings, 1.0);
}
