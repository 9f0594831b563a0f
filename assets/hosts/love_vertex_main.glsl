void main() {
  VaryingTexCoord = VertexTexCoord;
  VaryingColor = VertexColor * ConstantColor;
  gl_Position = HOST_ENTRY(FRAGSTEP_CLIP_FROM_LOCAL, VertexPosition);
}
