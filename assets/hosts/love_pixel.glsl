#pragma always
uniform sampler2D MainTex;
in vec4 VaryingTexCoord;
in vec4 VaryingColor;
layout(location = 0) out vec4 love_PixelColor;

#pragma when_used
#define love_Canvases gl_FragData
#define love_MaxCanvases gl_MaxDrawBuffers
#define love_PixelCoord (gl_FragCoord.xy)
vec4 Texel(sampler2D picture, vec2 at, float bias) { return texture(picture, at, bias); }
vec4 Texel(samplerCube picture, vec3 at, float bias) { return texture(picture, at, bias); }
vec4 Texel(sampler3D picture, vec3 at, float bias) { return texture(picture, at, bias); }
vec4 Texel(sampler2DArray picture, vec3 at, float bias) { return texture(picture, at, bias); }
vec4 VideoTexel(vec2 at) { return texture(MainTex, at); }
