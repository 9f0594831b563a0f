#pragma always
in vec2 vUv;
uniform sampler2D inputBuffer;
uniform vec2 resolution;
uniform vec2 texelSize;
uniform float aspect;
uniform float time;
uniform sampler2D depthBuffer;
uniform float cameraNear;
uniform float cameraFar;

#pragma when_used
#define packFloatToRGBA packDepthToRGBA
#define unpackRGBAToFloat unpackRGBAToDepth
vec4 sRGBToLinear(vec4 c) { return sRGBTransferEOTF(c); }

// Depth is the red channel of the picture that is bound to depthBuffer.
float readDepth(vec2 at) { return texture2D(depthBuffer, at).r; }
float getViewZ(float d) {
  #ifdef PERSPECTIVE_CAMERA
  return perspectiveDepthToViewZ(d, cameraNear, cameraFar);
  #else
  return orthographicDepthToViewZ(d, cameraNear, cameraFar);
  #endif
}

// The hexagonal model of colour. Hue is in turns, chroma is the largest channel less the smallest, and value is the
// largest channel.
vec3 RGBToHCV(vec3 c) {
  float most = max3(c);
  float chroma = most - min(c.r, min(c.g, c.b));
  if (chroma <= 0.0) return vec3(0.0, 0.0, most);
  float sixths = 4.0 + (c.r - c.g) / chroma;
  if (most == c.g) sixths = 2.0 + (c.b - c.r) / chroma;
  if (most == c.r) sixths = (c.g - c.b) / chroma;
  return vec3(fract(sixths / 6.0), chroma, most);
}
vec3 RGBToHSL(vec3 c) {
  vec3 hcv = RGBToHCV(c);
  float lightness = hcv.z - 0.5 * hcv.y;
  return vec3(hcv.x, hcv.y / (2.0 * min(lightness, 1.0 - lightness) + EPSILON), lightness);
}
// A channel is full within a sixth of a turn of its own hue, and fades out over the next sixth.
vec3 HueToRGB(float hue) {
  vec3 sixthsAway = abs(6.0 * hue - vec3(hue < 0.5 ? 0.0 : 6.0, 2.0, 4.0));
  return clamp(2.0 - sixthsAway, 0.0, 1.0);
}
vec3 HSLToRGB(vec3 hsl) { return hsl.z + hsl.y * min(hsl.z, 1.0 - hsl.z) * (2.0 * HueToRGB(hsl.x) - 1.0); }
