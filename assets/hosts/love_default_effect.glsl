vec4 effect(vec4 colour, Image picture, vec2 uv, vec2 pixel) {
  return colour * Texel(picture, uv);
}
