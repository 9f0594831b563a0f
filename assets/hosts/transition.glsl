#pragma always
uniform float progress;
uniform float ratio;
uniform sampler2D from;
uniform sampler2D to;
in vec2 _uv;

#pragma when_used
vec4 getFromColor(vec2 uv) { return texture2D(from, uv); }
vec4 getToColor(vec2 uv) { return texture2D(to, uv); }
