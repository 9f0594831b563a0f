// What three.js's renderer declares before every fragment shader, the effects of postprocessing included.
#pragma when_named
uniform mat4 viewMatrix;
uniform vec3 cameraPosition;
uniform bool isOrthographic;
#pragma when_used

// The weights are those of ITU-R BT.709.
float luminance(vec3 c) { return dot(c, vec3(0.2126, 0.7152, 0.0722)); }

// The sRGB curve of IEC 61966-2-1, in both directions.
float fragstep_encodeSrgb(float x) { return x <= 0.0031308 ? 12.92 * x : 1.055 * pow(x, 1.0 / 2.4) - 0.055; }
float fragstep_decodeSrgb(float x) { return x <= 0.04045 ? x / 12.92 : pow((x + 0.055) / 1.055, 2.4); }
vec4 sRGBTransferOETF(vec4 c) {
  return vec4(fragstep_encodeSrgb(c.r), fragstep_encodeSrgb(c.g), fragstep_encodeSrgb(c.b), c.a);
}
vec4 sRGBTransferEOTF(vec4 c) {
  return vec4(fragstep_decodeSrgb(c.r), fragstep_decodeSrgb(c.g), fragstep_decodeSrgb(c.b), c.a);
}
vec4 LinearTransferOETF(vec4 c) { return c; }

// The pass draws into a linear target.
vec4 linearToOutputTexel(vec4 c) { return c; }
