// The names that shaders expect from three.js's <common>, each as the plain formula that the name stands for.
#define PI 3.141592653589793
#define PI2 6.283185307179586
#define PI_HALF 1.5707963267948966
#define RECIPROCAL_PI 0.3183098861837907
#define RECIPROCAL_PI2 0.15915494309189535
#define EPSILON 1e-6
#ifndef saturate
#define saturate(x) clamp(x, 0.0, 1.0)
#endif
float pow2(float x) { return x * x; }
vec3 pow2(vec3 x) { return x * x; }
float pow3(float x) { return x * x * x; }
float pow4(float x) { return pow2(pow2(x)); }
float max3(vec3 v) { return max(v.x, max(v.y, v.z)); }
float average(vec3 v) { return (v.x + v.y + v.z) / 3.0; }
// The folklore sine hash, with the angle reduced to 0..PI first.
float rand(vec2 p) { return fract(43758.5453 * sin(mod(dot(p, vec2(12.9898, 78.233)), PI))); }
#define whiteComplement(x) (1.0 - saturate(x))
float precisionSafeLength(vec3 v) { return length(v); }
vec3 transformDirection(vec3 d, mat4 m) { return normalize(d.x * m[0].xyz + d.y * m[1].xyz + d.z * m[2].xyz); }
// The inverse of a rotation is its transpose.
vec3 inverseTransformDirection(vec3 d, mat4 m) {
  return normalize(vec3(dot(d, m[0].xyz), dot(d, m[1].xyz), dot(d, m[2].xyz)));
}
// A perspective projection copies -z into w.
bool isPerspectiveMatrix(mat4 m) { return m[2].w == -1.0; }
// The longitude and latitude of a unit vector, each in 0..1.
vec2 equirectUv(vec3 d) { return 0.5 + vec2(atan(d.z, d.x) / PI2, asin(clamp(d.y, -1.0, 1.0)) / PI); }
