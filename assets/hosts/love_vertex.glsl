// The draw is a picture that fills the canvas, so its corners are in pixels from the top left.
#pragma always
in vec2 a_texcoord;
vec4 VertexTexCoord = vec4(a_texcoord.x, 1.0 - a_texcoord.y, 0.0, 1.0);
vec4 VertexPosition = vec4(VertexTexCoord.xy * love_ScreenSize.xy, 0.0, 1.0);
vec4 VertexColor = vec4(1.0);
vec4 ConstantColor = vec4(1.0);
out vec4 VaryingTexCoord;
out vec4 VaryingColor;
#define FRAGSTEP_CLIP_FROM_LOCAL ClipSpaceFromLocal

#pragma when_used
#define love_Position gl_Position
#define love_VertexID gl_VertexID
#define love_InstanceID gl_InstanceID
