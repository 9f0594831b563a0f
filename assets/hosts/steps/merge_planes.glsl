// fragstep's stand-in for a pass of the player's own. It joins luma and chroma.
#version 330
uniform sampler2D picture;
uniform sampler2D chroma;
uniform vec2 size;
out vec4 colour;

void main() {
  vec2 position = gl_FragCoord.xy / size;
  colour = vec4(texture(picture, position).r, texture(chroma, position).rg, 1.0);
}
