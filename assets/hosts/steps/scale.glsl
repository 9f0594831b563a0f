// fragstep's stand-in for a pass of the player's own. It stretches a picture.
#version 330
uniform sampler2D picture;
uniform vec2 shift;
uniform vec2 size;
out vec4 colour;

void main() {
  colour = texture(picture, gl_FragCoord.xy / size + shift);
}
