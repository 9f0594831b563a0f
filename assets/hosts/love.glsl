#pragma always
uniform vec4 love_ScreenSize;

#pragma when_used
uniform mat4 ViewSpaceFromLocal;
uniform mat4 ClipSpaceFromView;
uniform mat4 ClipSpaceFromLocal;
uniform mat3 ViewNormalFromLocal;
#define TransformMatrix ViewSpaceFromLocal
#define ProjectionMatrix ClipSpaceFromView
#define TransformProjectionMatrix ClipSpaceFromLocal
#define NormalMatrix ViewNormalFromLocal

// These are no macros, because shaders often call a parameter `texture`.
vec4 Texel(sampler2D picture, vec2 at) { return texture(picture, at); }
vec4 Texel(samplerCube picture, vec3 at) { return texture(picture, at); }
vec4 Texel(sampler3D picture, vec3 at) { return texture(picture, at); }
vec4 Texel(sampler2DArray picture, vec3 at) { return texture(picture, at); }
float Texel(sampler2DShadow picture, vec3 at) { return texture(picture, at); }
float Texel(samplerCubeShadow picture, vec4 at) { return texture(picture, at); }
float Texel(sampler2DArrayShadow picture, vec4 at) { return texture(picture, at); }

// The sRGB curves, exact and approximate. Alpha stays as it is.
#define FRAGSTEP_EACH_CHANNEL(f) vec3 f(vec3 c) { return vec3(f(c.r), f(c.g), f(c.b)); } vec4 f(vec4 c) { return vec4(f(c.rgb), c.a); }
float gammaToLinearPrecise(float c) {
  return c > 0.04045 ? pow((c + 0.055) / 1.055, 2.4) : c / 12.92;
} FRAGSTEP_EACH_CHANNEL(gammaToLinearPrecise)
float linearToGammaPrecise(float c) {
  return c >= 0.0031308 ? pow(c, 1.0 / 2.4) * 1.055 - 0.055 : 12.92 * c;
} FRAGSTEP_EACH_CHANNEL(linearToGammaPrecise)
float gammaToLinearFast(float c) {
  return ((0.305306011 * c + 0.682171111) * c + 0.012522878) * c;
} FRAGSTEP_EACH_CHANNEL(gammaToLinearFast)
float linearToGammaFast(float c) {
  return c > 0.0 ? max(pow(c, 1.0 / 2.4) * 1.055 - 0.055, 0.0) : 0.0;
} FRAGSTEP_EACH_CHANNEL(linearToGammaFast)
#define gammaToLinear gammaToLinearFast
#define linearToGamma linearToGammaFast

// Gamma-correct rendering is off by default, so these leave their arguments as they are.
#define gammaCorrectColor
#define gammaCorrectColorPrecise
#define gammaCorrectColorFast
#define unGammaCorrectColor
#define unGammaCorrectColorPrecise
#define unGammaCorrectColorFast
