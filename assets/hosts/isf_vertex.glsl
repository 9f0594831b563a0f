in vec2 fragstep_position;
void isf_vertShaderInit() {
  gl_Position = vec4(fragstep_position, 0.0, 1.0);
  isf_FragNormCoord = fragstep_position * 0.5 + 0.5;
}
#define vv_vertShaderInit isf_vertShaderInit
