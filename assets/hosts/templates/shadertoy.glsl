// Shadertoy declares iResolution, iTime, iMouse and iChannel0 to iChannel3.

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    // From -1 at the bottom to 1 at the top, with 0 in the middle.
    vec2 p = (2.0 * fragCoord - iResolution.xy) / iResolution.y;
    float rings = 0.5 + 0.5 * sin(12.0 * length(p) - 2.0 * iTime);
    vec3 colour = mix(vec3(0.1, 0.2, 0.5), vec3(1.0, 0.7, 0.3), rings);
    fragColor = vec4(colour, 1.0);
}
