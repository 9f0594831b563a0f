// The names that shaders expect from three.js's <packing>, each as the plain formula that the name stands for.
vec3 packNormalToRGB(vec3 n) { return 0.5 + 0.5 * normalize(n); }
vec3 unpackRGBToNormal(vec3 c) { return c * 2.0 - 1.0; }
// The camera looks down -z. Depth is 0 at the near plane, z = -n, and 1 at the far plane, z = -f.
float viewZToOrthographicDepth(float z, float n, float f) { return (z + n) / (n - f); }
float orthographicDepthToViewZ(float d, float n, float f) { return d * (n - f) - n; }
float viewZToPerspectiveDepth(float z, float n, float f) { return f * (z + n) / (z * (f - n)); }
float perspectiveDepthToViewZ(float d, float n, float f) { return n * f / (d * (f - n) - f); }
