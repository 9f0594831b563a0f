#pragma when_named
uniform int PASSINDEX;
uniform vec2 RENDERSIZE;
uniform float TIME;
uniform float TIMEDELTA;
uniform int FRAMEINDEX;
uniform vec4 DATE;
varying vec2 isf_FragNormCoord;

#pragma when_used
#define vv_FragNormCoord isf_FragNormCoord
#define isf_FragCoord floor(isf_FragNormCoord * RENDERSIZE)
#define IMG_SIZE(image) _##image##_imgSize
// It has no parameters, since VDMX also takes a bias after the coordinate.
#define IMG_NORM_PIXEL texture2D
#define IMG_PIXEL(image, at) texture2D(image, (at) / vec2(textureSize(image, 0)))
#define IMG_THIS_NORM_PIXEL(image) texture2D(image, isf_FragNormCoord)
#define IMG_THIS_PIXEL(image) texture2D(image, isf_FragNormCoord)
