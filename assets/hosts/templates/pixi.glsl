// A PixiJS 8 filter. Colours are premultiplied by their alpha.

in vec2 vTextureCoord;
out vec4 finalColor;

uniform sampler2D uTexture;

void main() {
    vec4 colour = texture(uTexture, vTextureCoord);
    float grey = dot(colour.rgb, vec3(0.2126, 0.7152, 0.0722));
    finalColor = vec4(mix(colour.rgb, vec3(grey), vTextureCoord.x), colour.a);
}
