#ifndef FRAGSTEP_FLUTTER
#define FRAGSTEP_FLUTTER
#if defined(GL_ES) || __VERSION__ >= 130
precision highp float;
#endif
vec2 FlutterFragCoord() { return gl_FragCoord.xy; }
#endif
