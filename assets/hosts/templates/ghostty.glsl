// A custom shader for Ghostty. iChannel0 is the terminal, and a cursor is its left, top, width and height.

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec4 terminal = texture(iChannel0, fragCoord / iResolution.xy);
    vec2 centre = iCurrentCursor.xy + iCurrentCursor.zw * vec2(0.5, -0.5);
    float glow = exp(-distance(fragCoord, centre) / 40.0 - 2.0 * (iTime - iTimeCursorChange));
    fragColor = vec4(terminal.rgb + glow * iCurrentCursorColor.rgb, terminal.a);
}
