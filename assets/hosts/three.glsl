in vec2 vUv;
out vec4 pc_fragColor;
