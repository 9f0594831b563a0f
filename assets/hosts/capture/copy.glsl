// The program copied pixels here, with no shader of its own. This one does the same.
precision highp float;
uniform highp SAMPLER source;
uniform vec4 from;  // Two opposite corners of each rectangle, in pixels.
uniform vec4 to;
#if !DEPTH
out highp TEXEL copied;
#endif

void main() {
  vec2 place = from.xy + (gl_FragCoord.xy - to.xy) * ((from.zw - from.xy) / (to.zw - to.xy));
  vec2 size = vec2(textureSize(source, 0));
  if (any(lessThan(place, vec2(0.0))) || any(greaterThanEqual(place, size))) discard;
  bool isScaled = abs(from.zw - from.xy) != abs(to.zw - to.xy);
  highp TEXEL texel = isScaled ? textureLod(source, place / size, 0.0) : texelFetch(source, ivec2(place), 0);
#if DEPTH
  gl_FragDepth = texel.r;
#else
  copied = texel;
#endif
}
