// An effect may move the coordinate with mainUv, colour the pixel with mainImage, or do both.
void main() {
  HOST_OUTPUT = vec4(0.0);
  vec2 fragstep_uv = vUv;
#if HOST_PARAMETERS_mainUv > 0
  mainUv(fragstep_uv);
#endif
#if HOST_PARAMETERS_mainImage > 3
  mainImage(texture2D(inputBuffer, fragstep_uv), fragstep_uv, texture2D(depthBuffer, fragstep_uv).r, HOST_OUTPUT);
#elif HOST_PARAMETERS_mainImage > 0
  mainImage(texture2D(inputBuffer, fragstep_uv), fragstep_uv, HOST_OUTPUT);
#else
  HOST_OUTPUT = texture2D(inputBuffer, fragstep_uv);
#endif
}
