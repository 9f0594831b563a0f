// fragstep's stand-in for a pass of the player's own. It takes the chroma of BT.709, in full range.
#version 330
uniform sampler2D picture;
uniform vec2 size;
out vec4 colour;

void main() {
  vec3 rgb = texture(picture, gl_FragCoord.xy / size).rgb;
  float luma = dot(rgb, vec3(0.2126, 0.7152, 0.0722));
  colour = vec4((rgb.br - luma) / vec2(1.8556, 1.5748) + 0.5, 0.0, 1.0);
}
