#version 450

#pragma parameter DARKNESS "Scanline darkness" 0.5 0.0 1.0 0.05

layout(std140, set = 0, binding = 0) uniform UBO {
  mat4 MVP;
  vec4 SourceSize;
  float DARKNESS;
} global;

#pragma stage vertex
layout(location = 0) in vec4 Position;
layout(location = 1) in vec2 TexCoord;
layout(location = 0) out vec2 uv;

void main() {
  gl_Position = global.MVP * Position;
  uv = TexCoord;
}

#pragma stage fragment
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 FragColor;
layout(set = 0, binding = 2) uniform sampler2D Source;

void main() {
  float fromMiddle = abs(2.0 * fract(uv.y * global.SourceSize.y) - 1.0);
  FragColor = vec4(texture(Source, uv).rgb * (1.0 - global.DARKNESS * fromMiddle), 1.0);
}
