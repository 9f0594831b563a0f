// Turns (x, y, 1) in pixels into a direction through the face that is being drawn.
uniform highp mat3 fragstep_face;
void main() {
  HOST_OUTPUT = vec4(0.0);
  HOST_ENTRY(HOST_OUTPUT, gl_FragCoord.xy, vec3(0.0), normalize(fragstep_face * vec3(gl_FragCoord.xy, 1.0)));
}
