#pragma parameter DARKNESS "Scanline darkness" 0.5 0.0 1.0 0.05

varying vec2 uv;

#if defined(VERTEX)

attribute vec4 VertexCoord;
attribute vec2 TexCoord;
uniform mat4 MVPMatrix;

void main() {
  gl_Position = MVPMatrix * VertexCoord;
  uv = TexCoord;
}

#elif defined(FRAGMENT)

uniform sampler2D Texture;
uniform vec2 TextureSize;
uniform float DARKNESS;

void main() {
  float fromMiddle = abs(2.0 * fract(uv.y * TextureSize.y) - 1.0);
  gl_FragColor = vec4(texture2D(Texture, uv).rgb * (1.0 - DARKNESS * fromMiddle), 1.0);
}

#endif
