#version 330 core
out vec4 colour;

void main() {
  float distanceAway = 1.0 / gl_FragCoord.w;
  float slope = length(vec2(dFdx(distanceAway), dFdy(distanceAway))) / distanceAway;
  colour = vec4(vec3(0.25 + 0.6 / (1.0 + 400.0 * slope)), 1.0);
}
