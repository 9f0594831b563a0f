void main() {
  HOST_OUTPUT = vec4(0.0);
  HOST_ENTRY(HOST_OUTPUT, gl_FragCoord.xy);
}
