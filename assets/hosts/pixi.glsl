in vec2 vTextureCoord;
uniform sampler2D uSampler;
uniform sampler2D uTexture;
out vec4 finalColor;
uniform vec4 uInputSize;
uniform vec4 uInputPixel;
uniform vec4 uInputClamp;
uniform vec4 uOutputFrame;
