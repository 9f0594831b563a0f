// A pixel shader for LÖVE. Drop a picture on the window to filter it.

vec4 effect(vec4 colour, Image picture, vec2 uv, vec2 pixel) {
    number fade = 1.0 - 0.8 * distance(uv, vec2(0.5));
    return Texel(picture, uv) * colour * vec4(vec3(fade), 1.0);
}
