// A PixiJS 8 filter. Colours are premultiplied by their alpha.
// Drop a picture on the window to filter it.

in vec2 vTextureCoord;
out vec4 finalColor;

uniform sampler2D uTexture;

void main() {
    vec4 colour = texture(uTexture, vTextureCoord);
    vec3 tint = vec3(vTextureCoord, 1.0) * colour.a;
    finalColor = vec4(mix(colour.rgb, tint, 0.5), colour.a);
}
