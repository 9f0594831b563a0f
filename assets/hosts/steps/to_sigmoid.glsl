// fragstep's stand-in for a pass of the player's own. It applies the inverse of a logistic curve.
#version 330
uniform sampler2D picture;
uniform vec2 size;
out vec4 colour;

void main() {
  const float centre = 0.75, slope = 6.5;
  vec2 ends = 1.0 / (1.0 + exp(slope * (centre - vec2(0.0, 1.0))));
  colour = texture(picture, gl_FragCoord.xy / size);
  colour.rgb = centre - log(1.0 / mix(vec3(ends.x), vec3(ends.y), clamp(colour.rgb, 0.0, 1.0)) - 1.0) / slope;
}
