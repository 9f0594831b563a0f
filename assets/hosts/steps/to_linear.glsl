// fragstep's stand-in for a pass of the player's own. It undoes the gamma of BT.1886.
#version 330
uniform sampler2D picture;
uniform vec2 size;
out vec4 colour;

void main() {
  colour = texture(picture, gl_FragCoord.xy / size);
  colour.rgb = pow(clamp(colour.rgb, 0.0, 1.0), vec3(2.4));
}
