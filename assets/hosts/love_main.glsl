void main() {
#if !HOST_DEFINES_effect
  love_PixelColor = texture(MainTex, VaryingTexCoord.xy) * VaryingColor;
#elif HOST_PARAMETERS_effect == 0
  HOST_ENTRY();
#else
  love_PixelColor = HOST_ENTRY(VaryingColor, MainTex, VaryingTexCoord.xy, gl_FragCoord.xy);
#endif
}
