// The names that shaders expect from three.js's <packing>, each as the plain formula that the name stands for.
vec3 packNormalToRGB(vec3 n) { return 0.5 + 0.5 * normalize(n); }
vec3 unpackRGBToNormal(vec3 c) { return c * 2.0 - 1.0; }
// The camera looks down -z. Depth is 0 at the near plane, z = -n, and 1 at the far plane, z = -f.
float viewZToOrthographicDepth(float z, float n, float f) { return (z + n) / (n - f); }
float orthographicDepthToViewZ(float d, float n, float f) { return d * (n - f) - n; }
float viewZToPerspectiveDepth(float z, float n, float f) { return f * (z + n) / (z * (f - n)); }
float perspectiveDepthToViewZ(float d, float n, float f) { return n * f / (d * (f - n) - f); }
// A depth in 0..1 as digits in base 256, the most significant first. The last channel holds the fraction that is left.
vec2 packDepthToRG(float d) {
  if (d >= 1.0) return vec2(1.0);
  float scaled = 256.0 * max(d, 0.0);
  return vec2(floor(scaled) / 255.0, fract(scaled));
}
vec3 packDepthToRGB(float d) {
  vec2 first = packDepthToRG(d);
  return vec3(first.x, packDepthToRG(first.y));
}
vec4 packDepthToRGBA(float d) {
  vec2 first = packDepthToRG(d);
  return vec4(first.x, packDepthToRGB(first.y));
}
float unpackRGToDepth(vec2 c) { return (255.0 * c.x + c.y) / 256.0; }
float unpackRGBToDepth(vec3 c) { return unpackRGToDepth(vec2(c.x, unpackRGToDepth(c.yz))); }
float unpackRGBAToDepth(vec4 c) { return unpackRGToDepth(vec2(c.x, unpackRGBToDepth(c.yzw))); }
// Two numbers in 0..1, each as a whole number of 255ths and the fraction of a 255th that is left.
vec4 pack2HalfToRGBA(vec2 v) { return vec4(floor(255.0 * v) / 255.0, fract(255.0 * v)).xzyw; }
vec2 unpackRGBATo2Half(vec4 c) { return c.xz + c.yw / 255.0; }
