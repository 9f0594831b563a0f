#pragma always
in vec2 vUv;
uniform sampler2D inputBuffer;
uniform vec2 resolution;
uniform vec2 texelSize;
uniform float aspect;
uniform float time;
