// Golfed code reuses these letters for locals, and may still read the host's first.
#pragma when_named
uniform vec2 r;
uniform vec2 m;
uniform float t;
uniform float f;
uniform float s;
uniform sampler2D b;
out vec4 o;

#pragma when_used
uniform sampler2D b0;
uniform sampler2D b1;
layout(location = 0) out vec4 o0;
layout(location = 1) out vec4 o1;
#define FC gl_FragCoord

#pragma when_named
const float PI = 3.141592653589793;
const float PI2 = 6.283185307179586;
const float F4 = 0.309016994374947451;

vec3 hsv(float hue, float saturation, float value) {
  vec3 pure = clamp(abs(fract(hue + vec3(3.0, 2.0, 1.0) / 3.0) * 6.0 - 3.0) - 1.0, 0.0, 1.0);
  return value * mix(vec3(1.0), pure, saturation);
}

mat2 rotate2D(float angle) {
  vec2 right = vec2(cos(angle), sin(angle));
  return mat2(right, -right.y, right.x);
}

// Rodrigues' formula.
mat3 rotate3D(float angle, vec3 axis) {
  vec3 unit = normalize(axis);
  vec3 turn = unit * sin(angle);
  mat3 along = mat3(unit * unit.x, unit * unit.y, unit * unit.z) * (1.0 - cos(angle));
  return along + mat3(cos(angle)) + mat3(0.0, turn.z, -turn.y, -turn.z, 0.0, turn.x, turn.y, -turn.x, 0.0);
}

float fsnoise(vec2 at) { return fract(43758.5453 * sin(dot(at, vec2(12.9898, 78.233)))); }
float fsnoiseDigits(vec2 at) { return fract(437.585453 * sin(dot(at, vec2(0.129898, 0.78233)))); }

// Simplex noise with the constants of McEwan and others, "Efficient computational noise in GLSL" (2012).
#define FRAGSTEP_WRAP(n) (n - 289.0 * floor(n * (1.0 / 289.0)))
float mod289(float n) { return FRAGSTEP_WRAP(n); }
vec2 mod289(vec2 n) { return FRAGSTEP_WRAP(n); }
vec3 mod289(vec3 n) { return FRAGSTEP_WRAP(n); }
vec4 mod289(vec4 n) { return FRAGSTEP_WRAP(n); }
float permute(float n) { return mod289(n * (34.0 * n + 1.0)); }
vec3 permute(vec3 n) { return vec3(permute(n.x), permute(n.y), permute(n.z)); }
vec4 permute(vec4 n) { return vec4(permute(n.xyz), permute(n.w)); }
float taylorInvSqrt(float square) { return 1.79284291400159 - square * 0.85373472095314; }
vec4 taylorInvSqrt(vec4 squares) { return 1.79284291400159 - squares * 0.85373472095314; }

// What one corner of a simplex adds at `offset` from it.
float fragstep_corner(vec4 gradient, vec4 offset, float reach) {
  float weight = max(reach - dot(offset, offset), 0.0);
  weight *= weight;
  return weight * weight * taylorInvSqrt(dot(gradient, gradient)) * dot(gradient, offset);
}

// In each of these, `rank` orders the axes, and each corner takes one more step along them.
float snoise2D(vec2 at) {
  const float unskew = 0.211324865405187;
  vec2 cell = floor(at + dot(at, vec2(0.366025403784439)));
  vec2 inside = at - cell + dot(cell, vec2(unskew));
  vec2 rank = vec2(inside.x > inside.y, inside.x <= inside.y);
  float sum = 0.0;
  for (float corner = 0.0; corner < 3.0; corner++) {
    vec2 steps = step(2.0 - corner, rank);
    vec2 node = mod289(cell) + steps;
    float line = 2.0 * fract(permute(permute(node.y) + node.x) * 0.024390243902439) - 1.0;
    vec4 gradient = vec4(line - floor(line + 0.5), abs(line) - 0.5, 0.0, 0.0);
    sum += fragstep_corner(gradient, vec4(inside - steps + corner * unskew, 0.0, 0.0), 0.5);
  }
  return 130.0 * sum;
}

float snoise3D(vec3 at) {
  const float seventh = 0.142857142857;
  vec3 cell = floor(at + dot(at, vec3(1.0 / 3.0)));
  vec3 inside = at - cell + dot(cell, vec3(1.0 / 6.0));
  vec3 leadsNext = step(inside.yzx, inside);
  vec3 rank = leadsNext + 1.0 - leadsNext.zxy;
  float sum = 0.0;
  for (float corner = 0.0; corner < 4.0; corner++) {
    vec3 steps = step(3.0 - corner, rank);
    vec3 node = mod289(cell) + steps;
    float hash = permute(permute(permute(node.z) + node.y) + node.x);
    hash -= 49.0 * floor(hash * seventh * seventh);
    float row = floor(hash * seventh);
    vec2 grid = vec2(row, hash - 7.0 * row) * (2.0 * seventh) + (0.5 * seventh - 1.0);
    float height = 1.0 - abs(grid.x) - abs(grid.y);
    if (height <= 0.0) grid -= 2.0 * floor(grid) + 1.0;
    sum += fragstep_corner(vec4(grid, height, 0.0), vec4(inside - steps + corner / 6.0, 0.0), 0.6);
  }
  return 42.0 * sum;
}

vec4 grad4(float hash, vec4 scales) {
  vec3 grid = floor(7.0 * fract(hash * scales.xyz)) * scales.z - 1.0;
  float height = 1.5 - dot(abs(grid), vec3(1.0));
  if (height < 0.0) grid += 1.0 - 2.0 * step(0.0, grid);
  return vec4(grid, height);
}

float snoise4D(vec4 at) {
  const float unskew = 0.138196601125011;
  vec4 cell = floor(at + dot(at, vec4(F4)));
  vec4 inside = at - cell + dot(cell, vec4(unskew));
  vec4 rank = vec4(0.0);
  for (int one = 0; one < 3; one++) {
    for (int other = one + 1; other < 4; other++) rank[inside[one] >= inside[other] ? one : other] += 1.0;
  }
  float sum = 0.0;
  for (float corner = 0.0; corner < 5.0; corner++) {
    vec4 steps = step(4.0 - corner, rank);
    vec4 node = mod289(cell) + steps;
    float hash = permute(permute(permute(permute(node.w) + node.z) + node.y) + node.x);
    sum += fragstep_corner(grad4(hash, 1.0 / vec4(294.0, 49.0, 7.0, 1.0)), inside - steps + corner * unskew, 0.6);
  }
  return 49.0 * sum;
}
