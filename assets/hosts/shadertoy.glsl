#pragma always
uniform vec3 iResolution;
uniform float iTime;
uniform float iTimeDelta;
uniform int iFrame;
uniform float iFrameRate;
uniform vec4 iMouse;
uniform vec4 iDate;
uniform float iSampleRate;
uniform float iChannelTime[4];
uniform vec3 iChannelResolution[4];

// The site's earlier names, which old pastes still use.
#pragma when_used
uniform float iGlobalTime;
uniform int iGlobalFrame;

// A channel's type changes with the texture that is bound to the channel.
#pragma always
uniform sampler2D iChannel0;
uniform sampler2D iChannel1;
uniform sampler2D iChannel2;
uniform sampler2D iChannel3;

#pragma when_used
void st_assert(bool holds) {}
void st_assert(bool holds, int kind) {}
