// fragstep's stand-in for a pass of the player's own. It converts from BT.709.
#version 330
uniform sampler2D picture;
uniform vec2 size;
out vec4 colour;

void main() {
  vec3 planes = texture(picture, gl_FragCoord.xy / size).rgb;
  vec2 blueAndRed = planes.x + (planes.yz - 0.5) * vec2(1.8556, 1.5748);
  float green = (planes.x - dot(blueAndRed, vec2(0.0722, 0.2126))) / 0.7152;
  colour = vec4(blueAndRed.y, green, blueAndRed.x, 1.0);
}
